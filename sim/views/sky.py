"""The season, the weather and fortune."""

from sim.log.book import Book
from sim.views.saved import NOTHING, Saved, View


class SkyView(View):
    season = Saved("")
    temper = Saved("")
    weather = Saved("")

    def __init__(self, book: Book) -> None:
        self._scenario, self._values = book.scenario, book.values.get("colony", NOTHING)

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

    @property
    def fortunes(self) -> dict[str, int]:
        """Those in force, and the first day without each. That day is not for players."""
        return self._table("fortunes")
