"""What the players could do, drawn from the colony as it stands."""

from collections.abc import Iterator
from typing import Any

import attrs

from sim.agents.council import lacking
from sim.agents.survey import hidden_sites, is_sought
from sim.campaign.lines.lexicon import Lexicon
from sim.campaign.lines.writing import words_of
from sim.core.money import format_money
from sim.core.units import WHOLE
from sim.forecast.variant import Variant, Words
from sim.rules.needs import units_for
from sim.scenario.load import read_event
from sim.scenario.model.scenario import Scenario
from sim.scenario.model.specs import ActivitySpec
from sim.scenario.toml.values import percent_text
from sim.world.entities import OUTPOST
from sim.world.goods import Item
from sim.world.measures import all_hold
from sim.world.places.land import Building
from sim.world.places.place import Place
from sim.world.world import World

FORTNIGHT, MONTH, SEASON = 14, 30, 90
MOST_OF_A_SORT = 12  # buildings, sites, tools or activities


@attrs.frozen
class Remedy:
    kind: str  # of those that are of a kind, only the best is advised
    title: str
    request: dict[str, Any]  # an event, as `record` takes it
    price: str  # the cost, in words
    cost: int = 0  # the worth of what the players must find
    place: str = ""  # the outpost that it is for

    def words(self, scenario: Scenario) -> Words:
        """What follows `frontier record RUN`. A remedy names no settler."""
        lexicon = Lexicon(scenario, 0, {}, places=filter(None, [self.place]))
        return tuple(words_of(lexicon, read_event(scenario, self.request)))


def remedies(variant: Variant, world: World, heads: int) -> list[Remedy]:
    """For the colony of `world`, which will have about so many people to provide for."""
    outposts = [place for place in world.places.values() if place.kind == OUTPOST]
    survey = _Survey(variant, world.home, max(1, heads - sum(len(o.settlers) for o in outposts)))
    sorts = (
        survey.food,
        survey.needs,
        survey.supplies,
        survey.buildings,
        survey.sites,
        survey.hands,
    )
    found = [remedy for sort in sorts for remedy in list(sort())[: 2 * MOST_OF_A_SORT]]
    for outpost in outposts[:MOST_OF_A_SORT]:
        found += _for_outpost(variant, outpost)
    return [*found, *survey.policies()]


def _for_outpost(variant: Variant, outpost: Place) -> Iterator[Remedy]:
    """Goods and buildings as for home, or else to give it up."""
    name, survey = outpost.name, _Survey(variant, outpost, max(1, len(outpost.settlers)))
    for remedy in [
        *survey.food(),
        *survey.needs(),
        *survey.supplies(),
        *list(survey.buildings())[:4],
    ]:
        request = remedy.request | {"to" if remedy.request["do"] == "give" else "place": name}
        title = f"At {name}: {remedy.title[0].lower()}{remedy.title[1:]}"
        kind = f"{remedy.kind} at {name}"
        yield attrs.evolve(remedy, kind=kind, title=title, request=request, place=name)
    request = {"do": "abandon", "place": name}
    yield Remedy(f"abandon {name}", f"Give up {name}", request, "the outpost", place=name)


def _days(count: int) -> str:
    return "1 day" if count == 1 else f"{count} days"


class _Survey:
    def __init__(self, variant: Variant, place: Place, heads: int) -> None:
        self.variant, self.place, self.heads = variant, place, heads
        self.scenario = it = place.content.scenario
        self.aims = {goal.condition.subject: goal.condition.least or 0 for goal in variant.goals}
        skies = (*it.seasons.values(), *it.tempers.values(), *it.weather.values())
        self.cold = any(sky.cold > 0 for sky in (*skies, *it.fortunes.values()))
        # A large gift does most good as the lean season begins. Sooner, people only work less.
        lean = place.world.sky.lean_from
        self.lean = lean if variant.first_day + FORTNIGHT < lean < variant.last_day else None

    def money(self, amount: int) -> str:
        return format_money(amount, self.scenario.coins)

    def gift(self, kind: str, item: Item, count: int, what: str, day: int | None = None) -> Remedy:
        request = {"do": "give", "items": {item.name: count}, "to": "store"}
        title = f"Bring {what}" + (f" on day {day}" if day else "")
        cost = count * item.cost
        return Remedy(kind, title, request | ({"day": day} if day else {}), self.money(cost), cost)

    def gifts(self, large: int) -> list[tuple[int, int | None]]:
        """For how many days each provides, and when it comes: a small one now, and a larger."""
        gifts = [(FORTNIGHT, None), (MONTH, self.lean) if self.lean else (large, None)]
        return list(dict.fromkeys((min(days, self.variant.days), day) for days, day in gifts))

    def food(self) -> Iterator[Remedy]:
        for food in self.place.content.foods[-1:]:  # the one that keeps best
            daily = self.heads * self.place.content.work_meal / 100 / food.meals
            for days, day in self.gifts(SEASON):
                count = max(1, round(days * daily))
                what = f"{count:,} {food.name} ({_days(days)} of food)"
                yield self.gift("food", food, count, what, day)

    def needs(self) -> Iterator[Remedy]:
        for need in self.place.content.needs:
            for days, day in self.gifts(MONTH):
                count = units_for(days, self.heads, need.daily)
                what = f"{count:,} {need.item.name} ({_days(days)} of {need.name})"
                yield self.gift(f"need {need.name}", need.item, count, what, day)

    def supplies(self) -> Iterator[Remedy]:
        place, it = self.place, self.scenario
        for fuel in place.content.fuel[:1] if self.cold else ():
            count = max(1, 2 * MONTH * self.heads * it.rules.cold.burn // WHOLE)
            yield self.gift("fuel", fuel, count, f"{count:,} {fuel.name} to burn", self.lean)
        if place.markets or place.content.town or {"treasury", "empty_treasury"} & set(self.aims):
            coin = max(
                MONTH * self.heads * place.content.budget // 3, self.aims.get("treasury", 0), 1
            )
            request = {"do": "give", "coin": coin, "to": "store"}
            title = f"Put {self.money(coin)} in the treasury"
            yield Remedy("coin", title, request, self.money(coin), coin)
        for name, spec in self.vital_work():
            if spec.tool and self.can_work(name, spec):
                tool = place.content.item(spec.tool)
                held = sum(account.count(tool) for account in (place.store, *place.settlers))
                if (short := -(-self.heads // 3) - held) > 0:
                    what = f"tools ({tool.name} x{short})"
                    yield self.gift(f"tool {tool.name}", tool, short, what)

    def vital_work(self) -> Iterator[tuple[str, ActivitySpec]]:
        """The work that brings in food, a need, fuel against cold, or what a goal wants."""
        for name, spec in self.scenario.activities.items():
            if spec.kind == "gather" and spec.yields:
                item = self.scenario.items[spec.yields]
                needed = spec.yields in self.aims or spec.yields in self.place.content.need_of
                if item.meals or (item.fuel and self.cold) or needed:
                    yield name, spec

    def can_work(self, name: str, spec: ActivitySpec) -> bool:
        sites = [site for site in self.place.sites if site.spec.activity == name]
        return any(site.known and site.room for site in sites) or not (sites or spec.needs_site)

    def buildings(self) -> Iterator[Remedy]:
        buildings = self.place.buildings.values()
        for building in sorted(buildings, key=lambda each: each.name not in self.aims):
            if count := self.wanted(building):
                name = building.name
                what = f"the {name} (x{count})" if count > 1 else f"the {name}"
                request: dict[str, Any] = {"do": "build", "building": name}
                request |= {"count": count} if count > 1 else {}
                worth = count * sum(item.cost * units for item, units in building.materials)
                days = max(1, count * building.spec.labour // 10)
                work = "a day's work" if days == 1 else f"{days:,} days' work"
                price = f"materials worth {self.money(worth)}, and about {work}"
                cost = worth + days * self.place.content.budget
                title = f"Raise {what} for them"
                yield Remedy(f"build {name}", title, request | {"done": True}, price, cost)
                if self.place.work.building and not building.ordered:
                    title = f"Have them build {what} first"
                    yield Remedy(f"build {name}", title, request, f"the colony's own {price}")

    def wanted(self, building: Building) -> int:
        spec, name, it = building.spec, building.name, self.scenario
        if name in self.aims:
            return max(0, self.aims[name] - building.standing)
        if not all_hold(self.place, [self.place.content.condition(text) for text in spec.when]):
            return 0
        if spec.beds:
            beds = sum(each.spec.beds * each.working() for each in self.place.buildings.values())
            roofless = 0 if it.beds is None else max(0, self.heads - it.beds - beds)
            return -(-roofless // spec.beds)
        vital = [name for name, _ in self.vital_work()]
        vital += [name for name, each in it.activities.items() if each.kind == "preserve"]
        helps = (
            spec.spoilage < WHOLE
            or any(share < WHOLE for share in spec.needs.values())
            or any(activity in vital for activity in spec.growth if it.needs)
            or spec.care > 0
            or spec.comfort > 0
            or any(activity in vital for activity in spec.checks)
            or any(name in fortune.guarded_by for fortune in it.fortunes.values())
            or any(site.building == name and site.activity in vital for site in it.sites.values())
            or any(way.building == name and way.activity in vital for way in it.recipes.values())
        )
        return max(lacking(self.place, building), int(not building.standing)) if helps else 0

    def sites(self) -> Iterator[Remedy]:
        vital = dict(self.vital_work())
        for site in self.place.sites:
            if (
                not site.known
                and is_sought(self.place, site)
                and (site.spec.activity in vital or site.name in self.aims)
            ):
                request = {"do": "discover", "site": site.name}
                yield Remedy(f"site {site.name}", f"Find {site.name}", request, "an expedition")

    def hands(self) -> Iterator[Remedy]:
        place = self.place
        workers = [each for each in place.present if not (each.player or each.child)]
        if ordered := sum(1 for settler in workers if settler.order):
            request = {"do": "order", "count": ordered}
            yield Remedy("orders", "Lift all standing orders", request, "nothing")
        jobs = [name for name, spec in self.vital_work() if self.can_work(name, spec)]
        kinds = ["preserve", "scout"] if hidden_sites(place) else ["preserve"]
        jobs += [name for name, spec in self.scenario.activities.items() if spec.kind in kinds]
        if count := min(len(workers) - ordered, -(-len(workers) // 4)):
            for job in jobs:
                request = {"do": "order", "count": count, "job": job}
                title = f"Set the best {f'{count} hands' if count > 1 else 'hand'} to {job}"
                yield Remedy(f"hands {job}", title, request, "their other work")

    def policies(self) -> Iterator[Remedy]:
        policy, rules = self.scenario.policy, self.scenario.rules

        def change(kind: str, key: str, value: object, title: str, price: str) -> Remedy:
            request = {"do": "set", "key": f"policy.{key}", "value": str(value)}
            return Remedy(kind, title, request, price)

        if not policy.relief:
            yield change(
                "relief", "relief", "true", "Feed those who cannot pay", "the store's food"
            )
        if policy.rations < WHOLE:
            yield change("rations", "rations", "100%", "Serve full meals", "the store's food")
        for cut in (3 * WHOLE // 4, WHOLE // 2):
            if cut < policy.rations:
                title = f"Cut every meal to {percent_text(cut)}"
                yield change("rations", "rations", percent_text(cut), title, "constant hunger")
        if policy.ration_below < FORTNIGHT:
            what = " or ".join(["food", *self.scenario.needs])
            title = f"Ration {what} whenever less than {FORTNIGHT} days are left"
            yield change("rations", "ration_below", FORTNIGHT, title, "some hunger")
        days = policy.reserve + 20
        yield change("reserve", "reserve", days, f"Keep {days} days of food in hand", "more work")
        for need in self.place.content.needs:
            days = need.reserve + 20
            request = {"do": "set", "key": f"needs.{need.name}.reserve", "value": str(days)}
            title = f"Keep {days} days of {need.name} in hand"
            yield Remedy(f"reserve of {need.name}", title, request, "more work")
        if self.place.world.sky.lean_from:
            share = percent_text(policy.winter_reserve + WHOLE // 2)
            title = f"Lay in {share} of the lean season's needs"
            yield change("reserve", "winter_reserve", share, title, "more work")
        if policy.arrears == "expel" or (rules.discontent.leave_at and policy.arrears != "forgive"):
            yield change(
                "debts", "arrears", "forgive", "Forgive deep debts", "the debts themselves"
            )
