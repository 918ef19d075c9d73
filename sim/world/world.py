"""The whole state of a colony."""

import attr

from sim.core.dice import Dice, Purpose
from sim.core.units import WHOLE, Money
from sim.rules.numbers import CheckRules, CraftRules, LandRules, Rules
from sim.scenario.model.scenario import Scenario
from sim.scenario.model.specs import BudgetLineSpec, FortuneSpec, ItemSpec
from sim.world.goods import COIN, FINE, Account, Item
from sim.world.jobs import Activity, Job, Need
from sim.world.ledger import Ledger
from sim.world.places import Building, Market, Site
from sim.world.settler import Settler


@attr.s(auto_attribs=True, eq=False, slots=True)
class Colony:
    """What is true of the place as a whole."""

    population: int = 0
    food_days: int = 0  # as of the last time that values were recorded
    deaths: int = 0
    departures: int = 0
    arrivals: int = 0
    settler_days: int = 0
    waves: dict[str, int] = attr.Factory(dict)  # the GM's arrivals so far on the latest such day
    season: str = ""
    temper: str = ""
    weather: str = ""
    weather_until: int = 0
    fortunes: dict[str, int] = attr.Factory(dict)  # the morning on which each ends
    famine: bool = False
    rationing: bool = False
    fireless: bool = False
    wants: dict[str, int] = attr.Factory(dict)  # what the store would like to hold
    pressing: dict[str, int] = attr.Factory(dict)  # 1 for those that other work waits for
    council_on: int = 1
    made: dict[str, int] = attr.Factory(dict)  # counted until the item becomes commoner
    commoner: dict[str, int] = attr.Factory(dict)


@attr.s(auto_attribs=True, eq=False, slots=True)
class Fate:
    """All that is kept of somebody who is gone."""

    fate: str = ""  # "died" or "left"
    cause: str = ""
    fate_day: int = 0


@attr.s(auto_attribs=True, eq=False, slots=True)
class Line:
    """A budget line."""

    name: str
    spec: BudgetLineSpec
    hundredths: int  # a day, as the tax rate may leave a fraction
    owed: bool
    rent: bool
    food: bool
    pot: bool
    outside: bool
    buys: list[Item]
    cheapest: int
    dearest: int
    today: int = 0


@attr.s(auto_attribs=True, eq=False, slots=True)
class Bill:
    """How a day's money is shared among the budget lines."""

    lines: dict[str, int] = attr.Factory(dict)
    pots: list[tuple[str, int]] = attr.Factory(list)
    dues: int = 0  # to the treasury
    outside: int = 0
    unpaid: int = 0  # of what is owed
    before_arrears: int = 0  # paid before any old debt is


@attr.s(auto_attribs=True, eq=False, slots=True)
class Fortune:
    name: str
    spec: FortuneSpec
    dice: Dice
    likeliest: int  # its daily chance in the worst state


@attr.s(auto_attribs=True, eq=False, slots=True)
class Conditions:
    """Worked out from the state whenever the sky, the buildings or the people change."""

    spoilage: int = 100  # per cent
    store_spoilage: int = 100
    cold: int = 0
    travel: bool = True
    lean_from: int = 0  # the coming or present lean stretch, or 0
    lean_until: int = 0
    lean_cold: int = 0
    homeless: int = 0
    care: int = 0
    comfort: int = 0


@attr.s(auto_attribs=True, eq=False, slots=True)
class Census:
    """Counted each morning."""

    food: int = 0  # meals in the store and in the packs of those present
    food_goal: int = 0
    owed: int = 0  # by the store, on tally
    appetite: int = 0  # of everybody at yesterday's work, in hundredths of a meal
    cushion: int = 0  # the money that a common settler wants in hand
    coin_kept: int = 0
    ration: int = 100  # per cent
    wages: int = 0  # that the treasury will pay for public work today
    lean_times: bool = False  # no food to spare for work that can wait


class World:
    """Built empty by `setup`, then filled by a founding or from recorded values."""

    def __init__(self, scenario: Scenario, seed: str, ledger: Ledger, staples: list[str]) -> None:
        self.scenario = scenario
        self.seed = seed
        self.rules: Rules = scenario.rules
        self.checks: CheckRules = scenario.rules.check
        self.land: LandRules = scenario.rules.land
        self.crafting: CraftRules = scenario.rules.craft
        self.ledger = ledger
        self.day = 0
        self.dice = self.dice_of("colony")

        self.items: dict[str, Item] = {}  # made as they are first used: catalogues can be long
        self.staples = [self.new_item(name, slot) for slot, name in enumerate(staples)]
        foods = [item for item in self.staples if item.meals]
        self.foods = sorted(foods, key=lambda food: -food.spoils)  # in the order eaten
        self.store = Account(account="store", staples=self.no_staples())
        self.colony = Colony()
        self.conditions = Conditions()
        self.census = Census()

        self.settlers: list[Settler] = []
        self.present: list[Settler] = []
        self.by_name: dict[str, Settler] = {}
        self.gone: dict[str, Fate] = {}
        self.sites: list[Site] = []
        self.buildings: dict[str, Building] = {}
        self.markets: list[Market] = []

        self.activities: dict[str, Activity] = {}
        self.jobs: dict[str, Job] = {}
        self.idle: list[Job] = []  # rest
        self.food_need = Need("")
        self.public_need = Need("the treasury pays for public work")
        self.scout_need = Need("there is land still to be found")
        self.preserve_needs: list[Need] = []
        self.item_needs: dict[str, Need] = {}
        self.wanted: list[tuple[Need, Item, int]] = []  # the wants that somebody could make
        self.build_needs: list[Need] = []
        self.tools: list[Item] = []
        self.kept: list[Item] = []  # items with a `keep`, and exports
        self.fuel: list[Item] = []
        self.animals: list[Item] = []  # that can be eaten
        self.town: list[Item] = []
        self.lines: list[Line] = []
        self.bills: dict[int, Bill] = {}  # a cache
        self.full_bill = 0
        self.fortunes: list[Fortune] = []
        self.shelves: dict[str, list[str]] = {}  # a cache of the catalogue by rarity
        self.kinds: dict[str, list[str]] = {}

        # Numbers that are read for every settler every day.
        self.stint: int = scenario.rules.work.stint
        self.poor_day: int = 100 * scenario.rules.work.poor_day
        self.foul: int = -scenario.rules.work.stay_in
        self.horizon: int = scenario.rules.work.horizon
        self.reckoning_every: int = scenario.rules.people.reckoning_every
        self.work_meal = self.rest_meal = self.player_meal = 0
        self.relief: bool = scenario.policy.relief
        self.arrears_limit: int = scenario.policy.arrears_limit
        self.remits: bool = scenario.policy.remit
        self.works_off: bool = scenario.policy.arrears == "work"
        self.budget = self.dues = 0  # a day's, in all and to the treasury
        self.food_line: Line | None = None
        self.illness = self.illness_per_cold = self.illness_per_hunger = 0

        self.raised = False  # a building was finished today, and is of use from the evening
        self.rescheduled: list[Settler] = []  # whose day of return or recovery has changed
        self.firsts: dict[str, int] = {}  # the first day of each risk since this game began

    def dice_of(self, who: str) -> Dice:
        return Dice(self.seed, who, self.ledger.listening)

    def dice_for(self, purpose: str) -> Dice:
        """The colony's dice, aimed at today."""
        self.dice.aim(self.day, Purpose(purpose))
        return self.dice

    def begin(self, day: int) -> None:
        self.day = self.ledger.day = day

    def no_staples(self) -> list[int]:
        return [0] * len(self.staples)

    def item(self, name: str) -> Item:
        item = self.items.get(name)
        return self.new_item(name, -1) if item is None else item

    def new_item(self, name: str, slot: int) -> Item:
        spec = self.scenario.items.get(name)
        if spec is None:
            plain = self.scenario.items[name.removeprefix(FINE)]
            cost = Money(-(-plain.cost * self.crafting.quality // WHOLE))
            spec = ItemSpec(cost=cost, load=plain.load, rarity=plain.rarity, lot=plain.lot)
        item = Item(
            name=name,
            spec=spec,
            cost=spec.cost,
            meals=spec.meals,
            spoils=spec.spoils,
            breaks=spec.breaks,
            export=spec.export,
            sort=spec.kind or name,
            lasts=spec.lasts,
            load=spec.load,
            slot=slot,
        )
        self.items[name] = item
        return item

    def named(self, name_or_kind: str) -> list[Item]:
        """The item of that name, or all the items of that kind."""
        if name_or_kind in self.scenario.items:
            return [self.item(name_or_kind)]
        if name_or_kind == "food":
            return list(self.foods)
        return [self.item(name) for name in self.kinds.get(name_or_kind, [])]

    def held(self, account: Account) -> list[tuple[Item, int]]:
        """What an account holds, in an order that does not depend on how it came by it."""
        counts = account.staples
        staples = [(item, counts[item.slot]) for item in self.staples if counts[item.slot]]
        return staples + [(self.item(name), account.goods[name]) for name in sorted(account.goods)]

    def accounts(self) -> list[Account]:
        accounts: list[Account] = [self.store]
        accounts.extend(self.settlers)
        accounts.extend(self.markets)
        return accounts

    def holdings(self) -> dict[str, dict[str, int]]:
        holdings = {}
        for account in self.accounts():
            held = {item.name: count for item, count in self.held(account)}
            holdings[account.account] = {**held, COIN: account.coin} if account.coin else held
        return holdings

    def food_days(self) -> int:
        """How long all the food in camp would feed those present, at a full day's meal each."""
        meals = self.store.meals
        for settler in self.present:
            meals += settler.meals
        return 100 * meals // max(1, len(self.present) * self.work_meal) if self.settlers else 0

    def mark(self, risk: str) -> None:
        if risk not in self.firsts:
            self.firsts[risk] = self.day
