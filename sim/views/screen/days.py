"""A run's days as the players know them. Whatever they are given is made from these alone."""

from collections.abc import Iterable, Iterator
from typing import Any

from sim import events
from sim.core.units import WHOLE
from sim.log.book import Book
from sim.log.run import Run
from sim.scenario.model.scenario import Scenario
from sim.scenario.renaming import Respelling
from sim.views.job import JobView
from sim.views.place import store_of
from sim.views.screen import declared, figures
from sim.views.screen.figures import KnownBook
from sim.views.screen.goods import KnownGoods
from sim.views.screen.land import KnownLand
from sim.views.screen.matters import hear_of_matter
from sim.views.screen.names import KnownNames
from sim.views.screen.people import KnownPeople
from sim.views.screen.places import KnownPlaces
from sim.world.goods import COIN, SETTLER
from sim.world.saving import AT, PLACE, differences

Kinds = tuple[type[events.Event], ...]


def days_for_players(run: Run) -> Iterator[tuple[Book, list[events.Entry]]]:
    """As `Run.days`, without secrets, the seed, the dice, the future and what is undiscovered."""
    screen = Screen.of(run)
    for day in range(run.day + 1):
        yield screen.day(list(run.events(day, day)))


def _only_of_schedule(event: events.ScenarioChanged) -> bool:
    return bool(event.changes) and all(each["key"] == ["events"] for each in event.changes or ())


class Screen:
    def __init__(self, real: Book, last: Scenario, masks: Respelling | None = None) -> None:
        self._masks = masks  # which put the names that players know for those taken in secret
        self._real = real  # only its scenario and its values are kept up
        self._names = KnownNames(real.scenario, last)
        self._goods = KnownGoods(self._names)
        self._people = KnownPeople(real, self._names)
        self._places = KnownPlaces(real, self._names, self._people)
        self._land = KnownLand(real, self._names, self._goods)
        self._values: figures.Values = {}  # as the players knew them last night
        self._settler_days = 0

    @classmethod
    def of(cls, run: Run) -> "Screen":
        book, masks = run.book, None
        if book.known_as:
            masks = Respelling.of(book.known_as, book.scenario, book.values, places=False)
        return cls(Book.begin(run.header()), book.scenario, masks)

    def skim(self, entries: Iterable[events.Entry], wanted: Kinds = ()) -> list[events.Entry]:
        """As `day`, and much quicker: it gives only who died or left, and what else is `wanted`.

        A day's events and changes are reckoned from the night before, so they are right again
        from the second `day` after it.
        """
        told = self._take_in(entries, (events.Died, events.Left, *wanted))
        for entity, values in self._real.values.items():
            kind, _, name = entity.partition(":")
            if kind == "settler" and "fate" not in values and not self._names.hides(kind, name):
                self._goods.tally(entity, values.get("tally", 0))
                self._settler_days += 1 if self._real.day else 0
        return [event.entry(self._real.day) for event in told]

    def day(self, entries: list[events.Entry]) -> tuple[Book, list[events.Entry]]:
        """Take in a day and its records. Gives the players' book at its end, and their events."""
        told = self._take_in(entries, (events.Event,))
        before, self._values = self._values, self._known_values()
        for event in told:
            if isinstance(event, events.FamineBegan):  # it is the night's count
                event.hungry = figures.famished(self._names.scenario, self._values, event.place)
        changes = [
            change
            for entity, values in self._values.items()
            if values != before.get(entity)
            for change in differences(entity, before.get(entity, {}), values)
        ]
        real = self._real
        book = KnownBook(
            "", real.engine, {}, day=real.day, since=real.since, known=self._names.scenario
        )
        book.holdings, book.values = self._goods.holdings(), self._values
        changes += self._names.map.enter(book)
        return book, [each.entry(real.day) for each in [*told, events.DayEnded(values=changes)]]

    def _take_in(self, entries: Iterable[events.Entry], wanted: Kinds) -> list[events.Event]:
        """Gives those of the `wanted` kinds, as the players know them."""
        told, at_table = [], False
        for entry in self._masks.entries(entries) if self._masks else entries:
            event = events.read(entry)
            if isinstance(event, events.Closing):
                self._real.apply(entry)
                at_table = at_table or isinstance(event, events.DayEnded)
                self._names.explore(self._real, event)
                self._places.close()
            elif isinstance(event, events.ScenarioChanged):
                self._real.apply(entry)
                if not _only_of_schedule(event):  # of which the players know nothing
                    self._names.change(self._real.scenario, event)
            elif seen := self._hear(event, at_table, event.seen and isinstance(event, wanted)):
                told.append(seen)
        return told

    def _hear(self, event: events.Event, at_table: bool, wanted: bool) -> events.Event | None:
        """The event as the players know it, if they do and it is `wanted`."""
        if wanted and isinstance(event, events.Traded):
            wanted = at_table and self._people.is_player(event.who)
        told = declared.seen_fields(event) if wanted else {}
        self._places.hear(event)
        told["moves"] = self._follow(event, at_table)
        passed = [self._people.hear(event, told), self._land.hear(event, told)]
        passed.append(hear_of_matter(event, told, self._names))
        if not wanted or event.secret or not all(passed):
            return None
        if isinstance(event, events.Work) and not self._knows_site(event.site, event.place):
            told["site"] = ""
        if not declared.without_secret_names(event, told, self._names):
            return None
        if not figures.work_out(event, told, self._names, self._goods, self._values):
            return None
        return type(event)(**told)

    def _follow(self, event: events.Event, at_table: bool) -> list[tuple[str, str, str, int]]:
        if isinstance(event, events.Died) and event.secret:
            # A leaver is paid off, so the same must seem to be done for the dead.
            owed = self._real.values.get(SETTLER + event.who, {}).get("tally", 0)
            self._goods.conceal(store_of(event.place), COIN, owed)
        if isinstance(event, events.HandedMoney):
            self._goods.pass_tally(SETTLER + event.who, SETTLER + event.to, event.by_tally)
        if not event.moves:
            return []
        handed = isinstance(event, events.Handed)
        openly = (at_table or handed) and not event.secret
        traded = isinstance(event, events.Traded) and self._people.is_player(event.who)
        shown = openly and (handed or traded)
        return self._goods.follow(event, openly, shown, self._expected_losses(event))

    def _expected_losses(self, event: events.Event) -> dict[str, int]:
        """When a share of something is taken, that share of what the players knew of."""
        shares: list[tuple[str, int]] = []
        giver = store_of(event.place)
        if isinstance(event, events.Handed) and event.share and not event.to:
            giver, shares = event.from_, [(move[2], event.share) for move in event.moves]
        elif isinstance(event, events.FortuneStruck) and +self._goods.unseen[giver]:
            shares = self._shares_lost(event)
        losses: dict[str, int] = {}
        for item, share in shares:
            lost = losses.get(item, 0)
            losses[item] = lost + (self._goods.known[giver][item] - lost) * share // WHOLE
        return losses

    def _shares_lost(self, event: events.FortuneStruck) -> list[tuple[str, int]]:
        from sim.engine.fortune import shares_lost
        from sim.engine.game import Game

        real = self._real
        world = Game.resume(real.scenario, real.seed, max(0, real.day), {}, real.values).world
        place = world.places.get(event.place, world.home)
        return shares_lost(place, real.scenario.fortunes[event.fortune])

    def _known_values(self) -> figures.Values:
        known = {}
        for entity, values in self._real.values.items():
            kind, _, name = entity.partition(":")
            name, place = self._name_and_place(kind, name)
            if not (self._names.hides(kind, name) or self._names.hides("place", place)):
                mended = self._names.map.mend(self._mended(kind, name, place, values))
                known[entity] = declared.seen_values(kind, mended, self._names)
        counts = figures.counts(self._names.scenario, self._goods, known)
        self._settler_days += counts["population"] if self._real.day else 0
        counts["settler_days"] = self._settler_days
        known.setdefault("colony", {}).update({key: n for key, n in counts.items() if n})
        return {entity: values for entity, values in known.items() if values}

    def _name_and_place(self, kind: str, saved_as: str) -> tuple[str, str]:
        """Of a building or a site of which each outpost has its own. Either may hold an "@"."""
        if AT in saved_as and kind in ("building", "site"):
            for name in getattr(self._real.scenario, f"{kind}s"):
                place = saved_as.removeprefix(name + AT)
                if place != saved_as and PLACE + place in self._real.values:
                    return name, place
        return saved_as, ""

    def _mended(self, kind: str, name: str, place: str, values: dict[str, Any]) -> dict[str, Any]:
        match kind:
            case "settler" if "fate" in values:
                return self._people.mend(name, values)
            case "settler":
                job = self._known_job(values.get("job", ""), values.get("place", ""))
                tally = self._goods.tally(SETTLER + name, values.get("tally", 0))
                mended = self._people.mend(name, values) | {"job": job, "tally": tally}
                return self._places.whereabouts(name, mended)
            case "matter":
                return values
            case "building":
                return self._land.building(name, place)
            case "site":
                return self._land.site(name, values)
            case "market":
                return self._land.market(name, values)
        return self._land.place(name, values)

    def _knows_site(self, name: str, place: str) -> bool:
        return not name or self._land.knows_site(name, place)

    def _known_job(self, name: str, place: str) -> str:
        """The work is in plain sight, though where it is done or what it makes may not be."""
        job, hides = JobView(self._real.scenario, name), self._names.hides
        if hides("activity", job.activity):
            return ""
        secret = (
            not self._knows_site(job.site, place)
            or (job.item and (hides("recipe", job.target) or hides("item", job.item)))
            or (job.building and hides("building", job.building))
            or (job.building and not self._land.knows_of_work_on(job.building, place))
        )
        return job.activity if secret else name
