"""A run's days as the players know them. Whatever they are given is made from these alone."""

from collections.abc import Callable, Collection, Iterable, Iterator
from functools import cache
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
from sim.world.entities import AT, PLACE
from sim.world.goods import COIN, SETTLER
from sim.world.saving import differences

# Nine lines in ten. They move goods, and change nothing else that the screen keeps.
_HUMDRUM = (
    events.Ate, events.PaidBudget, events.Traded, events.Chose, events.Gathered, events.Crafted,
    events.Laboured, events.WentHungry, events.HandedMoney,
)  # fmt: skip
# What may differ in a settler from one day to the next. The rest is mended only when it changes.
_DAILY = ("job", "tally", "hunger", "arrears", "housed", "ailment", "place", "away")


def days_for_players(
    run: Run, but: Collection[type[events.Event]] = ()
) -> Iterator[tuple[Book, list[events.Entry]]]:
    """As `Run.days`, without secrets, the seed, the dice, the future and what is undiscovered."""
    screen = Screen.of(run)
    return (screen.day(entries, but) for entries in run.by_day())


def masks_of(book: Book) -> Respelling | None:
    """What puts the names that players know for those taken in secret."""
    known_as = book.known_as
    return Respelling.of(known_as, book.scenario, book.values, places=False) if known_as else None


def _only_of_schedule(event: events.ScenarioChanged) -> bool:
    return bool(event.changes) and all(each["key"] == ["events"] for each in event.changes or ())


class Screen:
    unkept = ("_masks",)

    def __init__(self, real: Book, last: Scenario, masks: Respelling | None = None) -> None:
        self._masks = masks
        self._real = real  # only its scenario and its values are kept up
        self._names = KnownNames(real.scenario, last)
        self._goods = KnownGoods(self._names)
        self._people = KnownPeople(real, self._names)
        self._places = KnownPlaces(real, self._names, self._people)
        self._land = KnownLand(real, self._names, self._goods)
        self._values: figures.Values = {}  # as the players knew them last night
        self._settler_days = 0
        self._at_work = False  # the last event was a builder's day
        self._lasting: figures.Values = {}  # each settler's known values, but for the daily ones
        self._edition = 0  # of the names, when those were worked out

    @classmethod
    def of(cls, run: Run) -> "Screen":
        return cls(Book.begin(run.header()), run.book.scenario, masks_of(run.book))

    def premise(self) -> dict[str, bool]:
        """What the days so far took to be secret in the end, and what not. See `still_holds`."""
        return self._names.premise()

    def resume(self, run: Run) -> None:
        """Go on with a run that began with the same days, and of which the premise holds."""
        self._masks = masks_of(run.book)
        self._names.resume(self._real.scenario, run.book.scenario)
        self._edition = self._names.edition

    def day(
        self, entries: list[events.Entry], but: Collection[type[events.Event]] = ()
    ) -> tuple[Book, list[events.Entry]]:
        """Take in a day and its records. Gives the players' book at its end, and their events.

        To save time, kinds that are of no interest can be left untold.
        """
        told = self._take_in(entries, but)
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

    def _take_in(
        self, entries: Iterable[events.Entry], but: Collection[type[events.Event]]
    ) -> list[events.Event]:
        told, at_table = [], False
        for entry in self._masks.entries(entries) if self._masks else entries:
            event = events.read(entry)
            if isinstance(event, events.CameToLight):
                event = self._people.as_arrival(event)
            if isinstance(event, events.Closing):
                self._real.apply(entry)
                at_table = at_table or isinstance(event, events.DayEnded)
                self._names.explore(self._real, event)
                self._places.close()
                for entity, key, _ in event.values:
                    if key not in _DAILY and declared.seen_field("settler", key):
                        self._lasting.pop(entity, None)
            elif isinstance(event, events.ScenarioChanged):
                self._real.apply(entry)
                if not _only_of_schedule(event):  # of which the players know nothing
                    self._names.change(self._real.scenario, event)
            elif seen := self._hear(event, at_table, event.seen and type(event) not in but):
                told.append(seen)
        return told

    def _hear(self, event: events.Event, at_table: bool, wanted: bool) -> events.Event | None:
        """The event as the players know it, if they do and it is `wanted`."""
        if isinstance(event, events.Traded):
            wanted = wanted and at_table and self._people.is_player(event.who)
        elif isinstance(event, events.PaidBudget):
            wanted = wanted and event.arrears is not None
        told = declared.seen_fields(event) if wanted else {}
        if event.place or isinstance(event, events.Handed):
            self._places.hear(event)
        told["moves"] = self._follow(event, at_table)
        at_work, self._at_work = self._at_work, type(event) is events.Built
        if type(event) not in _HUMDRUM or event.matter:
            if not self._at_work:
                self._lasting.pop(SETTLER + getattr(event, "who", ""), None)
            passed = [self._people.hear(event, told), self._land.hear(event, told, at_work)]
            wanted = hear_of_matter(event, told, self._names) and all(passed) and wanted
        if not wanted or event.secret:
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
        if self._edition != self._names.edition:
            self._lasting, self._edition = {}, self._names.edition
        known, known_job = {}, cache(self._known_job)
        for entity, values in self._real.values.items():
            kind, _, name = entity.partition(":")
            name, place = self._name_and_place(kind, name)
            if self._names.hides(kind, name) or (place and self._names.hides("place", place)):
                continue
            if kind == "settler":
                known[entity] = self._known_settler(name, values, known_job)
            else:
                known[entity] = self._seen(kind, self._mended(kind, name, place, values))
        counts = figures.counts(self._names.scenario, self._goods, known)
        self._settler_days += counts["population"] if self._real.day else 0
        counts["settler_days"] = self._settler_days
        known.setdefault("colony", {}).update({key: n for key, n in counts.items() if n})
        return {entity: values for entity, values in known.items() if values}

    def _seen(self, kind: str, mended: dict[str, Any]) -> dict[str, Any]:
        return declared.seen_values(kind, self._names.map.mend(mended), self._names)

    def _known_settler(
        self, name: str, values: dict[str, Any], known_job: Callable[[str, str], str]
    ) -> dict[str, Any]:
        entity, here = SETTLER + name, "fate" not in values
        if entity not in self._lasting:
            lasting = {key: it for key, it in values.items() if key not in _DAILY}
            self._lasting[entity] = self._seen("settler", self._people.mend(name, lasting))
        daily = {key: values[key] for key in _DAILY if key in values}
        if here:
            daily["job"] = known_job(values.get("job", ""), values.get("place", ""))
            daily["tally"] = self._goods.tally(entity, values.get("tally", 0))
            daily["ailment"] = self._people.ailment(name, values)
            daily = self._places.whereabouts(name, daily)
        return self._lasting[entity] | declared.seen_values("settler", daily, self._names)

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
