"""What no single value shows: parts of a scenario that do not fit together."""

import contextlib
from collections.abc import Iterator
from typing import Any

import attrs

from sim import events
from sim.core.errors import Refusal
from sim.core.matching import find, fold, unknown
from sim.events import wants
from sim.rules.numbers import Roll
from sim.scenario.checks import calendars, maps, places, ties
from sim.scenario.conditions import named_in, read_condition
from sim.scenario.model import limits
from sim.scenario.model.commands import Arrive, Command, Order, Transfer
from sim.scenario.model.scenario import Scenario
from sim.scenario.model.specs import BandSpec, SettlerSpec
from sim.scenario.model.stages import in_order
from sim.scenario.toml.faults import Fault, Key


def coins(worth: dict[str, int]) -> Iterator[Fault]:
    if 1 not in worth.values():
        yield ("coins",), "The smallest coin must be worth 1, and the others so many of it."
    for name in worth:
        if any(letter.isnumeric() for letter in name):
            yield ("coins", name), "A coin's name cannot hold a digit. Rename it."


def scenario(it: Scenario, whole: bool) -> Iterator[Fault]:
    """Unless it is `whole`, entries that could not be read are missing, and tables may be None."""
    if it.name == "":
        yield ("name",), "The name is empty. Give the colony one."
    if it.rules:
        yield from _rules(it)
    for key in ("given", "family"):
        if it.names and not any(getattr(it.names, key)):
            yield ("names", key), "Settlers are named from this list, so it needs a name or more."
    for name in it.items:
        if fold(name) == "coin":
            yield ("items", name), '"coin" is what the log calls money. Give the item another name.'
    if find("store", it.markets):
        yield ("markets", "store"), '"store" is the common store. Give the market another name.'
    yield from _households(it)
    yield from _needs(it)
    yield from _activities(it)
    yield from _recipes(it)
    yield from _bands(it)
    for table in ("weather", "fortunes", "ailments", "activities"):
        for name, entry in getattr(it, table).items():
            yield from _rolls(entry, (table, name), days=table in ("weather", "ailments"))
    yield from _people(it)
    if whole:
        yield from _whole(it)


def _needs(it: Scenario) -> Iterator[Fault]:
    used: dict[str, str] = {}
    for name, need in it.needs.items():
        item = it.items.get(need.item)
        if fold(name) == "food" or (item and item.meals):
            mend = "Give the need a name and an item of its own, with no `meals`."
            yield ("needs", name), f"Food is a need already. {mend}"
        elif item and item.secret:
            yield ("needs", name, "item"), "Everybody uses it daily, so it cannot be `secret`."
        elif used.setdefault(need.item, name) != name:
            mend = "Add the two together."
            yield ("needs", name, "item"), f'The need "{used[need.item]}" uses that item. {mend}'


def conditions(it: Scenario) -> Iterator[Fault]:
    """Of a whole scenario, but for those of its matters."""
    tables: dict[str, dict[str, Any]] = {
        "fortunes": it.fortunes,
        "buildings": it.buildings,
        "stages": it.stages,
        "sites": it.sites,
    }
    for table, entries in tables.items():
        for name, entry in entries.items():
            typed = [(key, text) for key in ("when", "odds") for text in getattr(entry, key, ())]
            for key, text in typed:
                try:
                    read_condition(text, it, named_in(it))
                except Refusal as refusal:
                    yield (table, name, key), f'The condition "{text}" is not understood. {refusal}'
    yield from _stages(it)


def _stages(it: Scenario) -> Iterator[Fault]:
    for name in in_order(it.stages)[1:]:
        if not it.stages[name].when:
            mend = 'Say when, as in when = ["at least 300 alive"].'
            yield ("stages", name), f"Only the least stage is had for nothing. {mend}"
        for text in it.stages[name].when:
            with contextlib.suppress(Refusal):  # which is told with all other conditions
                asked = read_condition(text, it, named_in(it))
                if (asked.measure, asked.subject) == ("stage", name) and not asked.met_by(-1):
                    yield ("stages", name, "when"), f'"{text}" waits for this very stage. Drop it.'


def _whole(it: Scenario) -> Iterator[Fault]:
    yield from ties.faults(it)
    of_map = list(maps.faults(it))
    yield from of_map or places.faults(it)
    if not any(activity.kind == "rest" for activity in it.activities.values()):
        yield ("activities",), 'Settlers must be able to rest. Keep an activity of kind "rest".'
    yield from calendars.unknown_seasons(it.calendar, list(it.seasons))


def _rules(it: Scenario) -> Iterator[Fault]:
    rules = it.rules
    if not rules.people.abilities:
        yield ("rules", "people", "abilities"), "Abilities are drawn from this list. Fill it."
    if rules.hunger.fatal_at <= rules.hunger.deadly_after:
        yield ("rules", "hunger"), '"fatal_at" must be more than "deadly_after".'
    for name, group in attrs.asdict(rules, recurse=False).items():
        if name != "market":
            yield from _rolls(group, ("rules", name))
        for key, roll in attrs.asdict(group, recurse=False).items():
            counts = isinstance(roll, Roll) and key not in ("purse", "polluted")
            if counts and roll.count * roll.sides + roll.plus > limits.SIDES:
                yield ("rules", name, key), f"This roll is limited to a total of {limits.SIDES:,}."


def _rolls(entry: Any, path: tuple[Key, ...], days: bool = False) -> Iterator[Fault]:
    """Dice that count things cannot come to less than nothing, nor a spell last no time."""
    for key, value in attrs.asdict(entry, recurse=False).items():
        least = 1 if days and key == "days" else 0
        for roll in value.values() if isinstance(value, dict) else [value]:
            if isinstance(roll, Roll) and roll.count + roll.plus < least:
                yield (*path, key), f'"{roll}" can come to less than {least}. Raise it.'


def _households(it: Scenario) -> Iterator[Fault]:
    if it.households:
        if it.households.old_at <= it.households.adult_at:
            yield ("households", "old_at"), '"old_at" must be more than "adult_at".'
        for want in it.households.wants:
            if want not in wants.KINDS:
                yield ("households", "wants", want), unknown(want, wants.KINDS, "want")


def _activities(it: Scenario) -> Iterator[Fault]:
    for name, activity in it.activities.items():
        path = ("activities", name)
        if fold(name) == "outdoors":
            yield path, '"outdoors" stands for all outdoor work. Give the activity another name.'
        if activity.kind == "gather":
            if activity.yields is None:
                yield path, 'Say what it gathers, as in yields = "provender".'
            if bool(activity.per) == bool(activity.prizes):
                shapes = 'per = 2 (a unit for each 2 points) or prizes = { 10 = "d10" }'
                both = ", not both; per = 0 or prizes = {} clears one" if activity.per else ""
                yield path, f"Give either {shapes}{both}."
        elif activity.yields or activity.per or activity.prizes:
            yield path, 'Only an activity of kind "gather" has "yields", "per" or "prizes".'
        if _is_reserved(activity.event):
            yield (*path, "event"), f'The log has its own use for "{activity.event}". Change it.'
        if activity.building and activity.kind != "labour":
            mend = 'Only one of kind "labour" has a "building". Give it to a site or a recipe.'
            yield (*path, "building"), mend
        if activity.needs_tool and activity.tool is None:
            yield (*path, "needs_tool"), 'Say which, as in tool = "axe".'
    for name, site in it.sites.items():
        if site.activity in it.activities and it.activities[site.activity].kind != "gather":
            yield ("sites", name, "activity"), 'A site is for an activity of kind "gather".'


def _bands(it: Scenario) -> Iterator[Fault]:
    tables: dict[tuple[Key, ...], tuple[BandSpec, ...]] = {
        ("markets", name): market.bands for name, market in it.markets.items()
    }
    tables |= {
        ("stages", name, "market"): its.market.bands or () for name, its in it.stages.items()
    }
    for path, bands in tables.items():
        for n, band in enumerate(bands):
            yield from _rolls(band, (*path, "bands", n))
            below = bands[n - 1].up_to if n else -1
            if below is None or (band.up_to is not None and band.up_to <= below):
                mend = 'List the bands from the cheapest up, each with a higher "up_to".'
                yield (*path, "bands", n), f"No item can fall in this band. {mend}"


def _is_reserved(name: str) -> bool:
    """Programs that read a log count on the fields that these events have."""
    kind = events.KINDS.get(name)
    return kind is not None and kind.since == 1 and not issubclass(kind, events.Work)


def _recipes(it: Scenario) -> Iterator[Fault]:
    for name, recipe in it.recipes.items():
        path = ("recipes", name)
        if not recipe.from_ or recipe.makes is None:
            yield path, 'Say what it is made from, as in from = "materials".'
            continue
        if recipe.makes in recipe.from_:
            yield (*path, "from"), f'"{recipe.makes}" cannot be made from itself.'
        used = {item: it.items[item] for item in (recipe.makes, *recipe.from_) if item in it.items}
        for item, spec in used.items():
            if not spec.cost:
                mend = f"Give it a cost, or drop the recipe with {name} = false under [recipes]"
                yield ("items", item, "cost"), f'The recipe "{name}" uses this item. {mend}.'
        if activity := it.activities.get(recipe.activity):
            if activity.kind not in ("craft", "preserve"):
                yield (*path, "activity"), 'This must be of kind "craft" or "preserve".'
            food = len(recipe.from_) == 1 and all(spec.meals for spec in used.values())
            if activity.kind == "preserve" and not food:
                yield path, 'Preserving turns one food into another. A food has "meals" above 0.'


def _people(it: Scenario) -> Iterator[Fault]:
    for n, settler in enumerate(it.settlers):
        for path, message in _settler(settler, it):
            yield ("settlers", n, *path), message
    for n, each in enumerate(it.events):
        if each.day is None:
            yield ("events", n), 'Say when it happens, with a "day" or a "date".'
        for path, message in command(each, it):
            yield ("events", n, *path), message
    yield from crowding(it)


def crowding(it: Scenario) -> Iterator[Fault]:
    if (heads := sum(settler.count or 1 for settler in it.everyone)) > limits.SETTLERS:
        yield ("settlers",), f"{heads:,} settlers are past the limit of {limits.SETTLERS:,}."


def command(it: Command, within: Scenario) -> Iterator[Fault]:
    for n, settler in enumerate(it.settlers if isinstance(it, Arrive) else ()):
        for path, message in _settler(settler, within):
            yield ("settlers", n, *path), message
    for item, count in it.items.items() if isinstance(it, Transfer) else ():
        if not count:
            yield ("items", item), "This must be 1 or more."


def _settler(it: SettlerSpec, within: Scenario) -> Iterator[Fault]:
    if it.name and it.count:
        yield ("count",), 'Give a "name" for one settler or a "count" to roll up, not both.'
    if it.ties and not it.name:
        yield ("ties",), 'Only a settler with a "name" has "ties". Rolled ones come with their own.'
    if it.name and find(it.name, ["store", *within.markets]):
        yield ("name",), f'"{it.name}" is the store or a market. Give the settler another name.'


def journeys(it: Scenario) -> Iterator[Fault]:
    """As `orders`: only as they are typed, and only once the map is known to be sound."""
    for n, each in enumerate(it.events):
        for path, message in places.journey(each, it):
            yield ("events", n, *path), message


def orders(it: Scenario | Command | SettlerSpec, within: Scenario) -> Iterator[Fault]:
    """Standing orders as they are typed. Those given already must not hold up a later change."""
    for key in ("settlers", "events"):
        for n, each in enumerate(getattr(it, key, ())):
            for path, message in orders(each, within):
                yield (key, n, *path), message
    if isinstance(it, SettlerSpec | Order):
        yield from _order(it, within)


def _order(it: SettlerSpec | Order, within: Scenario) -> Iterator[Fault]:
    for key, name, table in (("makes", it.makes, within.recipes), ("site", it.site, within.sites)):
        if name is not None and name in table and (job := table[name].activity) != it.job:
            yield (key,), f'"{name}" goes with job = "{job}". Change one or the other.'
    if it.challenges and it.job is None:
        yield ("challenges",), 'Challenges go with a standing order, such as job = "craft".'
