"""A place: people who share a store, with their buildings, sites, markets and day's plan.

Home and its outposts are settled. A party on the road has only people and baggage, and a cache only
its store.
"""

from typing import TYPE_CHECKING

import attr

from sim.core.dice import Dice, Purpose
from sim.core.units import WHOLE
from sim.events import Event
from sim.rules.food import days_of_food
from sim.rules.needs import days_of
from sim.world.content import Content
from sim.world.entities import PARTY
from sim.world.entries import Fortune, Necessity
from sim.world.fields import scratch, seen, worked_out
from sim.world.goods import Account
from sim.world.ledger import Ledger
from sim.world.people.settler import Settler
from sim.world.places.jobs import Work
from sim.world.places.journey import Journey
from sim.world.places.land import Building, Site
from sim.world.places.market import Market

if TYPE_CHECKING:
    from sim.world.world import World


@attr.s(auto_attribs=True, eq=False, slots=True)
class Hazard:
    """A fortune that could befall the place, and the place's own dice for it."""

    fortune: Fortune
    dice: Dice


@attr.s(auto_attribs=True, eq=False, slots=True)
class Conditions:
    """Worked out whenever the sky, the buildings or the people change."""

    spoilage: int = 100  # per cent
    store_spoilage: int = 100
    cold: int = 0
    travel: bool = True
    pace: int = WHOLE
    homeless: int = 0
    children: int = 0  # of those present
    care: int = 0
    comfort: int = 0
    learning: int = 100  # per cent
    needs: dict[str, int] = attr.Factory(dict)  # hundredths of a unit of each, a head and a day


@attr.s(auto_attribs=True, eq=False, slots=True)
class Census:
    """Counted each morning."""

    food: int = 0  # meals in the store and in the packs of those present
    food_goal: int = 0
    for_home: int = 0  # more meals that an outpost should get
    owed: int = 0  # by the store, on tally
    appetite: int = 0  # of everybody at yesterday's work, in hundredths of a meal
    cushion: int = 0  # the money that a common settler wants in hand
    coin_kept: int = 0
    ration: int = 100  # per cent
    wages: int = 0  # that the treasury will pay for public work today
    sparing: bool = False  # it can afford not to strip the wild land
    lean_times: bool = False  # no food to spare for work that can wait


@attr.s(auto_attribs=True, eq=False, slots=True, kw_only=True)
class Place:
    """The day's turns take a place, so that each rule is written once for all of them."""

    name: str = worked_out()
    world: "World" = worked_out()
    # The world's own, which every turn needs at hand.
    content: Content = worked_out()
    ledger: Ledger = worked_out()
    day: int = worked_out(0)

    kind: str = seen("")  # `outpost`, `party` or `cache`; empty is home
    number: int = 0  # in the order in which they came to be
    at: str = seen("")  # its hex, if there is a map
    out: int = 0  # effort from there into land that is on no map
    terrain: str = seen("")  # of that land
    secret: bool = False  # and so is all that happens there
    settled: bool = worked_out(True)
    journey: Journey = worked_out(attr.Factory(Journey))

    dice: Dice = worked_out()
    store: Account = worked_out()
    settlers: list[Settler] = worked_out(list)  # in order of arrival
    present: list[Settler] = worked_out(list)  # those who are not away
    daily_meals: int = worked_out(0)  # for them, at a full day's meal each. In hundredths
    sites: list[Site] = worked_out(list)
    to_find_first: list[Site] = worked_out(list)  # of those, the ones that are no secret
    to_find_later: list[Site] = worked_out(list)  # likewise, but far off or with a `when`
    own_sites: dict[str, Site] = worked_out(dict)  # of those, the ones that every place has
    buildings: dict[str, Building] = worked_out(dict)
    markets: list[Market] = worked_out(list)
    hazards: list[Hazard] = worked_out(list)
    work: Work = worked_out()
    conditions: Conditions = worked_out(attr.Factory(Conditions))

    fortunes: dict[str, int] = seen(dict, names="fortune")  # the morning on which each ends
    stage: str = seen("")  # empty in a scenario that has none
    leader: str = ""  # if one has been chosen
    failing_since: int = 0  # the day from which that stage's conditions have not held
    lacks: dict[str, int] = attr.Factory(dict)  # for a stage; kept for readers of the log
    comforts: list[str] = attr.Factory(list)  # of which there has lately been enough
    deterrent: str = ""  # why nobody came, when newcomers last could have
    famine: bool = seen(False)
    rationing: bool = seen(False)
    fireless: bool = seen(False)
    rationed: list[str] = seen(list, names="need")  # needs
    out_of: list[str] = seen(list, names="need")  # likewise
    wants: dict[str, int] = attr.Factory(dict)  # the stock that the council would like to hold
    pressing: dict[str, int] = seen(dict, names="item")  # 1 for wants that other work waits for
    council_on: int = 1
    for_others: dict[str, int] = attr.Factory(dict)  # the part of `wants` that porters are to take
    purpose: str = seen("", names="site")  # for which the colony founded it
    useful_on: int = 0  # when home last had a use for that
    peopled: bool = False  # somebody has lived at this outpost
    lapses_on: int = 0  # the day when it is given up, if it is still empty

    census: Census = scratch(attr.Factory(Census))
    lent: list[int] = scratch(list)  # tools that are out of the store, by slot
    raised: bool = scratch(False)  # a building was finished, and is of use from the evening

    def tell(self, event: Event) -> None:
        """Tell the ledger of something that happened here."""
        if self.name:
            event.place = self.name
            if self.kind == PARTY:
                event.on_road = True
            if self.secret:
                event.secret = True
        self.ledger.tell(event)

    def mark(self, risk: str) -> None:
        """It has struck the colony, and an outpost as well."""
        self.world.mark(risk)
        self.world.remember(risk)
        if self.name:
            self.world.mark(f"{risk} at {self.name}")

    def position(self) -> tuple[str, int]:
        return self.at, self.out

    def is_with(self, other: "Place") -> bool:
        return self.at == other.at and self.out == other.out

    def packs(self) -> list[Account]:
        """The store or baggage, and what those present carry."""
        packs = [self.store]
        packs.extend(self.present)
        return packs

    def dice_for(self, purpose: str) -> Dice:
        """The place's dice, aimed at today."""
        self.dice.aim(self.day, Purpose(purpose))
        return self.dice

    def food_days(self) -> int:
        """How long all the food here would feed those present, at a full day's meal each."""
        meals = self.store.meals
        for settler in self.present:
            meals += settler.meals
        if not self.settlers:
            return 0
        return days_of_food(meals, 1, self.daily_meals)

    def daily_use(self, need: Necessity) -> int:
        """For one person today, in hundredths of a unit."""
        return (
            self.conditions.needs.get(need.name, need.daily) if self.settled or need.travels else 0
        )

    def stock_of(self, need: Necessity) -> int:
        item = need.item
        stock = self.store.count(item)
        for settler in self.present:
            stock += settler.count(item)
        return stock

    def days_of(self, need: Necessity) -> int:
        """How long that would last those present: as today, or as usual if none is used today."""
        return days_of(self.stock_of(need), len(self.present), self.daily_use(need) or need.daily)
