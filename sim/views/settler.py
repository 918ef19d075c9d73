"""A settler, and one who is gone."""

from collections.abc import Mapping
from functools import cached_property
from typing import NamedTuple, get_args

from sim.log.book import Book
from sim.rules.numbers import Ability
from sim.views.job import AT_PLAY, AWAY, ILL, IN_CAMP, PLAYER, JobView
from sim.views.saved import NOTHING, Flag, Saved, Values, View
from sim.views.stall import with_specs
from sim.world import loads
from sim.world.goods import COIN, SETTLER
from sim.world.people.ties import read_memory, read_tie

ABILITIES: tuple[str, ...] = get_args(Ability)

GONE = "gone"  # for players, the fate of somebody who died or left in secret


class Tie(NamedTuple):
    kind: str  # what the other is to them
    to: str
    since: int
    because: str
    secret: bool


class Memory(NamedTuple):
    """Of what a player's character did."""

    day: int
    by: str
    deed: str
    kind: bool


class PersonView(View):
    """What is kept of somebody whether they are here or gone."""

    born_on = Saved(0)  # 0 is no age
    arrived = Saved(0)  # the day
    want = Saved("")  # "kind" or "kind:subject": see `sim.events.wants`

    @property
    def ties(self) -> list[Tie]:
        """By kind and name."""
        held = sorted((key.partition(":"), value) for key, value in self._table("ties").items())
        return [Tie(kind, to, *read_tie(value)) for (kind, _, to), value in held]


class SettlerView(PersonView):
    """A day that is still to come, such as `well_on`, is 0 for players."""

    number = Saved(0)  # in the order in which they came
    place = Saved("")  # the `key` of the place where they belong
    player = Flag()
    reason = Saved("")  # for their job
    hunger = Saved(0)  # in hundredths of a day
    housed = Flag()
    ailment = Saved("")
    well_on = Saved(0)
    away = Flag()
    back_on = Saved(0)
    discontent = Saved(0)
    grievance = Saved("")
    restless = Flag()
    tally = Saved(0)  # what the store owes them
    arrears = Saved(0)
    wish = Saved("")
    child = Flag()
    household = Saved("")  # its head; empty for somebody who lives alone
    wanted_on = Saved(0)
    old = Flag()
    due_on = Saved(0)
    due_with = Saved("")  # the other parent of a child that they expect

    def __init__(self, book: Book, name: str, values: Values) -> None:
        self._book, self.name, self._values = book, name, values
        self.pack: Mapping[str, int] = book.holdings.get(SETTLER + name, NOTHING)  # coin too

    @property
    def age(self) -> int | None:
        return self._book.scenario.age(self.born_on, self._book.day) if self.born_on else None

    @property
    def practice(self) -> dict[str, int]:
        """Days, by activity."""
        return self._table("practice")

    @property
    def owes(self) -> dict[str, int]:
        """By creditor."""
        return self._table("owes")

    @property
    def memories(self) -> list[Memory]:
        """The oldest first."""
        kept = sorted((read_memory(key), deed) for key, deed in self._table("memories").items())
        return [Memory(day, by, deed[1:], deed[0] == "+") for (day, _, by), deed in kept]

    @property
    def abilities(self) -> dict[str, int]:
        scores = self._table("abilities")
        return {ability: scores.get(ability, 0) for ability in ABILITIES}

    @cached_property
    def trained(self) -> list[str]:
        return self._list("trained")

    @property
    def traits(self) -> list[str]:
        return self._list("traits")

    @property
    def job(self) -> JobView:
        """The one that they last took, whether or not they are at it today."""
        return JobView(self._book.scenario, self._values.get("job", IN_CAMP))

    @property
    def doing(self) -> str:
        """The name of today's job, or of what stands for one."""
        values = self._values
        if "away" in values:
            return AWAY
        if "ailment" in values:
            return ILL
        if "child" in values:
            return AT_PLAY
        return PLAYER if "player" in values else values.get("job", IN_CAMP)

    @property
    def hungry(self) -> int:
        """In whole days."""
        return self.hunger // 100

    def days_without(self, need: str) -> int:
        """By how many whole days they are behind on it."""
        return int(self._table("without").get(need, 0)) // 100

    @property
    def goods(self) -> dict[str, int]:
        return {item: count for item, count in self.pack.items() if item != COIN}

    @property
    def load(self) -> int:
        return loads.weight(with_specs(self._book.scenario, self.pack))

    @property
    def limit(self) -> int:
        """What they and their own animals carry without being slowed."""
        scenario = self._book.scenario
        return loads.limit(scenario.rules, self.abilities["str"], with_specs(scenario, self.pack))

    @property
    def coin(self) -> int:
        return self.pack.get(COIN, 0)

    @property
    def wealth(self) -> int:
        return self.pack.get(COIN, 0) + self.tally

    @property
    def pots(self) -> dict[str, int]:
        """What they have put by, for each line of the budget."""
        return self._table("pots")


class GoneView(PersonView):
    """The book keeps no more than this of somebody who has died or left."""

    fate = Saved("")
    cause = Saved("")
    fate_day = Saved(0)
    heir = Saved("")
    went_with = Saved("")  # whoever chose to go, if it was not they

    def __init__(self, name: str, values: Values) -> None:
        self.name, self._values = name, values
