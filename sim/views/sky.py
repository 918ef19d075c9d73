"""The season, the weather and fortune."""

from sim.log.book import Book
from sim.scenario.model.specs import Effects
from sim.views.saved import NOTHING, Saved, View


class SkyView(View):
    season = Saved("")
    temper = Saved("")
    weather = Saved("")

    def __init__(self, book: Book) -> None:
        self._scenario, self._values = book.scenario, book.values.get("colony", NOTHING)

    @property
    def effects(self) -> dict[str, Effects]:
        """Of the season, its temper and the weather, by what each is called."""
        it = self._scenario
        named: dict[str, Effects | None] = {
            self.season: it.seasons.get(self.season),
            f"{self.temper} {self.season}": it.tempers.get(self.temper),
            self.weather: it.weather.get(self.weather),
        }
        return {name: effect for name, effect in named.items() if effect}

    @property
    def lean(self) -> bool:
        spec = self._scenario.seasons.get(self.season)
        return bool(spec and spec.lean)

    @property
    def cold(self) -> bool:
        spec = self._scenario.seasons.get(self.season)
        return bool(spec and spec.cold > 0)

    @property
    def foul(self) -> bool:
        spec = self._scenario.weather.get(self.weather)
        return bool(spec and spec.foul)
