"""Set-ups that are sound as data but cannot work in play, for `check` to point out."""

from collections.abc import Iterable, Iterator

from sim.core.matching import either
from sim.scenario.checks.mentions import strangers
from sim.scenario.conditions import named_in, read_condition
from sim.scenario.model import limits
from sim.scenario.model.commands import Build, Discover, Give
from sim.scenario.model.scenario import Scenario
from sim.scenario.model.specs import ActivitySpec, SiteSpec
from sim.scenario.model.stages import in_order


def review(
    scenario: Scenario, hex_names: Iterable[str] = (), nowhere: Iterable[str] = ()
) -> list[str]:
    """What the GM would want to know before playing, each in a sentence or two.

    Its map has hexes with those names, and no hex for the sites that are `nowhere`.
    """
    reach = _Reach(scenario, set(nowhere))
    return [
        *_food(reach),
        *_needs(reach),
        *_work(reach),
        *_people(reach),
        *_unmapped(scenario),
        *_stages(scenario),
        *strangers(scenario, hex_names),
    ]


class _Reach:
    """What the colony could ever come by, given time."""

    def __init__(self, it: Scenario, nowhere: set[str]) -> None:
        self.it, self.nowhere = it, nowhere
        self.supplied: set[str] = set(it.store.town)  # again and again
        for market in it.markets.values():
            region = it.regions[market.region].rarity if market.region else {}
            local = {str(name): rarity for name, rarity in (region | market.rarity).items()}
            self.supplied |= {
                name
                for name, item in it.items.items()
                if item.cost and local.get(name, item.rarity) != "none"
                if not market.bands or market.band_of(item)
            }
        stocks = [it.store.stock, *(place.store.stock for place in it.places.values())]
        self.given: set[str] = {item for stock in stocks for item in stock if stock[item]}
        self.given.update(item for settler in it.everyone for item in settler.carries)
        self.given.update(
            item for e in it.events if isinstance(e, Give) for item in [*e.items, *e.dice]
        )
        self.given.update(item for fortune in it.fortunes.values() for item in fortune.gives)
        self.built = {name for name, building in it.buildings.items() if building.standing}
        self.built.update(e.building for e in it.events if isinstance(e, Build) and e.done)
        self.kinds = {activity.kind for activity in it.activities.values()}
        self.discovered = {event.site for event in it.events if isinstance(event, Discover)}
        while self._grows():
            pass

    def _grows(self) -> bool:
        it, before = self.it, len(self.supplied) + len(self.given) + len(self.built)
        for name, activity in it.activities.items():
            if activity.yields and not self.hindrance(name, activity):
                self.supplied.add(activity.yields)
                sites = [site for site in it.sites.values() if site.activity == name]
                self.supplied.update(site.yields for site in sites if site.yields)
        for name, recipe in it.recipes.items():
            if recipe.makes and not self.unmakeable(name):
                lasting = all(item in self.supplied for item in recipe.from_)
                (self.supplied if lasting else self.given).add(recipe.makes)
        self.built.update(name for name in it.buildings if not self.unbuildable(name))
        return len(self.supplied) + len(self.given) + len(self.built) > before

    def _lacking(self, items: list[str]) -> str:
        lacking = [item for item in items if item not in self.supplied and item not in self.given]
        return f"nobody can gather, make or buy {either(lacking)}" if lacking else ""

    def hindrance(self, name: str, activity: ActivitySpec) -> str:
        """Why nobody can do this work, or ""."""
        if activity.needs_tool and activity.tool and (why := self._lacking([activity.tool])):
            return why
        sites = {key: site for key, site in self.it.sites.items() if site.activity == name}
        if not activity.needs_site and all(s.terrain or s.outposts for s in sites.values()):
            return ""
        if not sites:
            return "it needs a site, and there is none"
        for key, site in sites.items():
            if self._can_be_found(key, site) and site.building in (None, *self.built):
                return ""
        return "none of its sites can be found or built"

    def _can_be_found(self, name: str, site: SiteSpec) -> bool:
        mapped = self.it.map is not None
        if name in self.nowhere or ((site.terrain or site.outposts) and not mapped):
            return False
        walked_into = mapped and bool(site.at or site.terrain)
        findable = not site.secret and (not site.hidden or walked_into or "scout" in self.kinds)
        return findable or name in self.discovered

    def unmakeable(self, name: str) -> str:
        recipe = self.it.recipes[name]
        if recipe.building and recipe.building not in self.built:
            return f'it needs "{recipe.building}", which cannot be built'
        activity = self.it.activities[recipe.activity]
        return self._lacking(list(recipe.from_)) or self.hindrance(recipe.activity, activity)

    def unbuildable(self, name: str) -> str:
        if "build" not in self.kinds:
            return 'there is no activity of kind "build"'
        return self._lacking(list(self.it.buildings[name].materials))


def _food(reach: _Reach) -> Iterator[str]:
    it = reach.it
    if not any(item.meals and name in reach.supplied for name, item in it.items.items()):
        yield (
            "There is no way to get food: no work yields any, and no market sells any. "
            "The settlers will starve once their stores are eaten."
        )
    workers = [settler for settler in it.everyone if not settler.player]
    if workers and not it.markets and not any(it.items[item].meals for item in it.store.town):
        gathers = [it.activities[settler.job].yields for settler in workers if settler.job]
        if len(gathers) == len(workers) and not any(it.items[i].meals for i in gathers if i):
            yield (
                "Everyone has a standing order, none of them brings in food, and there is no "
                "market. Leave out somebody's `job`, or set it to forage or hunt."
            )


def _needs(reach: _Reach) -> Iterator[str]:
    for name, need in reach.it.needs.items():
        if need.item not in reach.supplied:
            end = "die of" if need.deadly_after else "suffer from"
            yield (
                f'There is no way to get "{need.item}": no work yields any, and no market sells '
                f"any. The settlers will {end} {need.lack_of(name)} once their stores are used."
            )


def _work(reach: _Reach) -> Iterator[str]:
    it = reach.it
    for name, activity in it.activities.items():
        if why := reach.hindrance(name, activity):
            yield f'Nobody can do the activity "{name}": {why}.'
    for name in it.recipes:
        if why := reach.unmakeable(name):
            yield f'Nobody can make the recipe "{name}": {why}.'
    for name in it.buildings:
        if name not in reach.built:
            yield f'Nobody can build "{name}": {reach.unbuildable(name)}.'
    if it.seasons and not it.calendar.season_names:
        yield "No month of the calendar has a `season`, so the seasons never come."


def _people(reach: _Reach) -> Iterator[str]:
    it = reach.it
    if not any(settler.name or settler.count for settler in it.everyone):
        yield "There are no settlers. Add [[settlers]] with a `name` or a `count`, or a `roster`."
    for settler in it.everyone:
        who = settler.name or f"The group of {settler.count}"
        abilities = settler.str_, settler.dex, settler.con, settler.int_, settler.wis, settler.cha
        if (best := max(ability or 0 for ability in abilities)) > limits.LIKELY_ABILITY:
            yield f"{who} has an ability of {best}. As a modifier, 0 is average and 4 is superb."
        if settler.player and settler.job:
            yield f"{who} is a player's character, and is never put to work, so `job` does nothing."
        if it.households and settler.age is not None and not settler.player:
            if settler.age < it.households.adult_at and settler.job:
                yield f"At {settler.age}, {who} is a child, so `job` does nothing."
            if it.households.old_at + 15 <= settler.age < it.households.ageless_at:
                yield (
                    f"At {settler.age}, {who} may soon die of old age. To prevent it, `spare` "
                    "them, or for a long-lived people change `households.ageless_at`."
                )


def _unmapped(it: Scenario) -> Iterator[str]:
    for name, site in it.sites.items() if it.map is None else ():
        if site.terrain:
            yield f'"{name}" has a `terrain`, and there is no map, so it is nowhere.'


def _stages(it: Scenario) -> Iterator[str]:
    most, asker = 0, ""
    for name in in_order(it.stages):
        asked = [read_condition(text, it, named_in(it)) for text in it.stages[name].when]
        heads = [each.least or 0 for each in asked if each.subject in ("population", "present")]
        if heads and max(heads) < most:
            yield (
                f'The stage "{name}" is above "{asker}", but asks for fewer people. If it is the '
                f"lesser, give it an `order` below {it.stages[asker].order}."
            )
        elif heads:
            most, asker = max(heads), name
