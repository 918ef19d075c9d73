"""A scenario made ready to play. No game changes it, so one serves every future of a batch."""

import sys
from typing import Final

from sim.core.units import WHOLE, Money, per_cent
from sim.rules.numbers import CheckRules, CraftRules, LandRules, Rules
from sim.scenario.conditions import Condition, named_in, present, read_condition
from sim.scenario.model.households import HouseholdsSpec
from sim.scenario.model.names import ItemName, NeedName
from sim.scenario.model.scenario import Scenario
from sim.scenario.model.specs import (
    ItemSpec,
    SiteSpec,
    TraitSpec,
)
from sim.scenario.model.stages import GrowthSpec, in_order
from sim.world.entries import (
    FORTUNE_DAYS,
    KINDS,
    LABOUR,
    LOGGED_AS,
    Activity,
    BudgetLine,
    Fortune,
    Necessity,
    Recipe,
    Trait,
)
from sim.world.goods import FINE, Account, Item
from sim.world.matters import Scene, rota_of, scene_of, sets_keys


class Content:
    def __init__(self, scenario: Scenario) -> None:
        self.scenario = scenario
        rules, policy = scenario.rules, scenario.policy
        self.rules: Rules = rules
        self.checks: CheckRules = rules.check
        self.land: LandRules = rules.land
        self.crafting: CraftRules = rules.craft

        # Numbers that are read every day, where compiled code can reach them quickly.
        self.die: int = rules.check.die
        self.training: int = (rules.check.training_die + 1) // 2  # what it adds, roughly
        self.craft_worth: int = rules.craft.worth
        self.low_food: int = rules.work.low_food
        self.reserve: int = policy.reserve
        self.ration_below: int = policy.ration_below
        self.rations = per_cent(policy.rations)
        self.dread_days: int = rules.discontent.dread_days
        self.leave_at: int = rules.discontent.leave_at
        self.learn_days: int = rules.people.learn_days
        self.pot_limit: int = rules.people.pot_limit
        self.live_well: int = rules.people.live_well
        self.spared: int = rules.land.spared
        self.stint: int = rules.work.stint
        self.poor_day: int = 100 * rules.work.poor_day
        self.foul: int = -rules.work.stay_in
        self.horizon: int = rules.work.horizon
        self.reckoning_every: int = rules.people.reckoning_every
        self.work_meal = per_cent(rules.meals.work)
        self.rest_meal = per_cent(rules.meals.rest)
        self.year = scenario.calendar.year_length
        self.years_differ = scenario.calendar.has_leap_years
        self.households: HouseholdsSpec | None = scenario.households
        self.child_meal = per_cent(scenario.households.child_meal) if scenario.households else 0
        self.player_meal = per_cent(rules.meals.player)
        self.porters: bool = policy.porters
        self.relief: bool = policy.relief
        self.arrears_limit: int = policy.arrears_limit
        self.remits: bool = policy.remit
        self.works_off: bool = policy.arrears == "work"
        ailments = list(scenario.ailments.values())
        self.illness: int = sum([ailment.chance for ailment in ailments])
        self.illness_per_cold: int = sum([ailment.per_cold for ailment in ailments])
        self.illness_per_hunger: int = sum([ailment.per_hunger for ailment in ailments])
        self.illness_per_lack: list[tuple[NeedName, int]] = [
            each for ailment in ailments for each in ailment.per_lack.items()
        ]

        self.items: dict[str, Item] = {}  # made as they are first used: catalogues can be long
        self.staples = [self.new_item(name, slot) for slot, name in enumerate(staples(scenario))]
        foods = [item for item in self.staples if item.meals]
        self.foods = sorted(foods, key=lambda food: -food.spoils)  # in the order eaten
        self.kinds: dict[str, list[str]] = {}
        self.kept: list[Item] = []  # items with a `keep`, and exports
        self.comforts: list[Item] = []
        self.fuel: list[Item] = []
        self.animals: list[Item] = []  # that can be eaten
        self.town = [self.item(name) for name in scenario.store.town]
        self.sort_items()
        self.needs = [self.new_need(name) for name in scenario.needs]
        self.need_of = {need.item.name: need for need in self.needs}  # by item

        self.activities = {name: self.new_activity(name) for name in scenario.activities}
        wages = [each.wage for each in self.activities.values() if each.kind == LABOUR]
        self.public_wage: int = max(wages, default=0)
        self.recipes = [self.new_recipe(name) for name in scenario.recipes]
        tools = [each.tool for each in self.activities.values() if each.tool is not None]
        self.tools = list(dict.fromkeys(tools))
        self.traits = {name: self.new_trait(spec) for name, spec in scenario.traits.items()}
        self.trades = [each for each in self.activities.values() if each.spec.trade]
        self.trade_weights: list[int] = [each.spec.trade_weight for each in self.trades]
        self.outdoor_work = [each.name for each in self.activities.values() if each.outdoors]

        self.food_plots = {
            site.building: None
            for site in scenario.sites.values()
            if site.building and self.yield_of(site).meals
        }
        self.vital_sites = {  # which give food or a need
            name: None
            for name, site in scenario.sites.items()
            if self.yield_of(site).meals or self.yield_of(site).name in self.need_of
        }
        self.stages: list[str] = in_order(scenario.stages)
        self.stage_when = [
            [self.condition(text) for text in scenario.stages[name].when] for name in self.stages
        ]
        self.growth: GrowthSpec = scenario.growth or GrowthSpec()
        self.sought_when = {
            name: [self.condition(text) for text in spec.when]
            for name, spec in scenario.sites.items()
        }
        self.fortunes = [self.new_fortune(name) for name in scenario.fortunes]
        self.rota = rota_of(scenario)
        self.matters_set_keys = sets_keys(scenario)
        self.scenes: dict[str, Scene] = {}  # made as they are first used
        self.built_when = {
            name: self.conditions(spec.from_population, spec.when)
            for name, spec in scenario.buildings.items()
        }

        self.lines: list[BudgetLine] = []
        self.food_line: BudgetLine | None = None
        for name in sorted(scenario.budget, key=lambda name: scenario.budget[name].order):
            self.add_line(name)
        self.has_fractions = any(line.hundredths % 100 for line in self.lines)
        self.pots = [line for line in self.lines if line.pot]
        to_treasury = [line for line in self.lines if line.spec.to == "treasury"]
        self.budget = sum([line.hundredths for line in self.lines]) // 100  # a day's
        self.dues = sum([line.hundredths for line in to_treasury]) // 100

    def item(self, name: str) -> Item:
        item = self.items.get(name)
        return self.new_item(name, -1) if item is None else item

    def scene(self, name: str) -> Scene:
        if name not in self.scenes:
            self.scenes[name] = scene_of(self.scenario, name)
        return self.scenes[name]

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
        held = [(item, counts[item.slot]) for item in self.staples if counts[item.slot]]
        if account.goods:
            for name in sorted(account.goods):
                held.append((self.item(name), account.goods[name]))
        return held

    def no_staples(self) -> list[int]:
        return [0] * len(self.staples)

    def yield_of(self, site: SiteSpec) -> Item:
        return self.item(site.yields or self.activities[site.activity].spec.yields or "")

    def counted(self, goods: dict[ItemName, int]) -> list[tuple[Item, int]]:
        return [(self.item(name), count) for name, count in goods.items()]

    def meals_in(self, goods: dict[ItemName, int]) -> int:
        return sum([count * self.item(name).meals for name, count in goods.items()])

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
            keeps=spec.spoils * self.low_food < self.rules.work.rots,
            breaks=spec.breaks,
            export=spec.export,
            sort=spec.kind or name,
            lasts=spec.lasts,
            load=spec.load,
            carries=spec.carries,
            lot=spec.lot,
            appeals=spec.appeals,
            slot=slot,
        )
        return self.items.setdefault(name, item)

    def sort_items(self) -> None:
        for name, spec in self.scenario.items.items():
            if spec.kind and spec.cost and not spec.secret:
                self.kinds.setdefault(spec.kind, []).append(name)
            if spec.keep or spec.export:
                self.kept.append(self.item(name))
            if spec.meat and not spec.secret and self.meals_in(spec.meat):
                self.animals.append(self.item(name))
            if spec.used:
                self.comforts.append(self.item(name))
            if spec.fuel:
                self.fuel.append(self.item(name))

    def new_need(self, name: str) -> Necessity:
        spec = self.scenario.needs[name]
        reserve = self.scenario.policy.reserve if spec.reserve is None else spec.reserve
        item, lack = self.item(spec.item), spec.lack_of(name)
        return Necessity(
            name, spec, item, lack, spec.daily, spec.deadly_after, reserve, spec.travels
        )

    def new_activity(self, name: str) -> Activity:
        spec = self.scenario.activities[name]
        kind = KINDS.index(spec.kind)
        tool = self.item(spec.tool) if spec.tool else None
        return Activity(
            name=name,
            spec=spec,
            kind=kind,
            event=spec.event or LOGGED_AS[kind],
            ability=sys.intern(spec.ability),  # so that a settler's table finds it by identity
            modifier=spec.modifier,
            per=spec.per,
            prizes=dict(sorted(spec.prizes.items())),
            wage=spec.wage,
            outdoors=spec.outdoors,
            tool=tool,
            needs_tool=spec.needs_tool and tool is not None,
            with_tool=spec.with_tool,
            without_tool=spec.without_tool,
            danger=spec.danger if spec.injury else 0,
            is_post=kind == LABOUR and spec.building is not None,
        )

    def new_trait(self, spec: TraitSpec) -> Trait:
        likes = [
            (activity.name, liking)
            for work, liking in spec.likes.items()
            for activity in self.activities.values()
            if work == activity.name or (work == "outdoors" and activity.outdoors)
        ]
        return Trait(spec, likes)

    def new_recipe(self, name: str) -> Recipe:
        spec = self.scenario.recipes[name]
        inputs = self.counted(spec.from_)
        set_cost = sum([item.cost * count for item, count in inputs])
        product = self.item(spec.makes or name)
        return Recipe(name, spec, self.activities[spec.activity], product, inputs, set_cost)

    def condition(self, text: str) -> Condition:
        return read_condition(text, self.scenario, named_in(self.scenario))

    def conditions(self, from_population: int, when: tuple[str, ...]) -> list[Condition]:
        return [present(max(1, from_population)), *[self.condition(text) for text in when]]

    def new_fortune(self, name: str) -> Fortune:
        spec = self.scenario.fortunes[name]
        likeliest = spec.chance // FORTUNE_DAYS
        for factor in [*spec.odds.values(), *spec.guarded_by.values()]:
            likeliest = likeliest * max(factor, WHOLE) // WHOLE
        odds = [(self.condition(text), int(factor)) for text, factor in spec.odds.items()]
        when = self.conditions(spec.from_population, spec.when)
        return Fortune(name, spec, when, odds, min(likeliest, WHOLE))

    def add_line(self, name: str) -> None:
        spec = self.scenario.budget[name]
        rate = per_cent(self.scenario.policy.tax_rate) if spec.tax else 100
        buys = [item for kind in spec.buys for item in self.named(kind) if item.cost]
        line = BudgetLine(
            name=name,
            spec=spec,
            number=len(self.lines),
            hundredths=spec.amount * rate,
            owed=spec.owed,
            rent=spec.rent,
            food=spec.to == "food" and self.food_line is None,
            pot=spec.to in ("food", "savings"),
            outside=spec.to == "outside",
            buys=buys,
            wares=set(buys),
            cheapest=min([item.cost for item in buys], default=0),
            dearest_first=sorted(buys, key=lambda item: -item.cost),
        )
        self.lines.append(line)
        if line.food:
            self.food_line = line


def staples(scenario: Scenario) -> list[str]:
    """What changes hands daily: food, raw materials and tools."""
    names: list[str] = [name for name, spec in scenario.items.items() if spec.meals]
    for activity in scenario.activities.values():
        names += [name for name in (activity.yields, activity.tool) if name]
    names += [site.yields for site in scenario.sites.values() if site.yields]
    return list(dict.fromkeys(names))


_RECENT: Final[list[Content]] = []


def content_of(scenario: Scenario) -> Content:
    """The last few are kept, since a batch plays its variants by turns."""
    for content in _RECENT:
        if content.scenario is scenario:
            return content
    content = Content(scenario)
    _RECENT.insert(0, content)
    del _RECENT[32:]
    return content
