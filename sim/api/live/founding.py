"""Beginning a campaign from a shipped setting, with the table's own characters and files."""

import re
from collections.abc import Callable, Sequence
from functools import cache
from itertools import cycle
from pathlib import Path

import attrs

from sim.api.campaign import fork
from sim.api.live.campaign import Campaign
from sim.api.live.dropped import KINDS, Dropped
from sim.api.live.library import Library
from sim.api.recording import submit
from sim.api.runs import run
from sim.api.scenario_files import Checked, check, scenarios
from sim.core.errors import Refusal
from sim.core.matching import fold
from sim.core.units import Money
from sim.scenario.load import load, shipped
from sim.scenario.model.commands import Set
from sim.scenario.model.inline import as_toml
from sim.scenario.model.scenario import Scenario
from sim.scenario.model.specs import SettlerSpec
from sim.scenario.toml import values

MOST_SETTLERS = 2000
_FIRST = ("the-marches", "first-winter", "river-town")  # these have the most to show


@cache
def settings() -> dict[str, str]:
    """What each is about, by name."""
    about = scenarios()
    return {name: about[name] for name in dict.fromkeys([*_FIRST, *about]) if name in about}


def plan(
    name: str,
    setting: str,
    characters: Sequence[str],
    size: int | None,
    start: str,
    dropped: Dropped,
) -> Checked:
    """The scenario that it would begin with. `size` counts all but the players' characters."""
    if setting not in settings():
        raise Refusal("Choose one of these.", where="setting")
    name = _named(name, "name")
    characters = list(dict.fromkeys(_named(each, "characters") for each in characters))
    base = load(shipped()[setting])
    keys = {"name": name, "extends": setting} | ({"start_date": start} if start else {})
    try:
        checked = check(dropped.scenario_file(*KINDS, **keys))
    except Refusal as refusal:
        raise _in_a_beginners_words(refusal, setting, dropped) from None
    scenario = checked.scenario
    stand_ins = [] if "scenario" in dropped.files else [it for it in base.settlers if it.player]
    scenario = _with_characters(scenario, characters, stand_ins)
    if size is not None:
        scenario = _of_size(scenario, size, _heads(checked.scenario.settlers))
    if not scenario.settlers:
        raise Refusal("This setting has nobody in it. Say how many there are.", where="size")
    if "calendar" in dropped.files and scenario.seasons and not scenario.calendar.season_names:
        unknown = as_toml(dict.fromkeys(scenario.seasons, "..."))
        checked.warnings.append(
            f"Under [calendar], say when each season begins: seasons = {unknown}"
        )
    return attrs.evolve(checked, scenario=scenario)


def begin(library: Library, scenario: Scenario, seed: str | None) -> Path:
    return _added(
        library, scenario.name, lambda draft: run(scenario, 0, seed, out=draft, page=False)
    )


def branch(library: Library, campaign: Campaign, name: str, day: int | None) -> Path:
    """A campaign of its own, with the other's past through that day or today."""
    name = _named(name, "name")

    def fill(draft: Path) -> None:
        if fork(campaign.log, day, draft).book.scenario.name != name:
            submit(draft, [Set(key="name", value=name)])

    return _added(library, name, fill)


def _added(library: Library, name: str, fill: Callable[[Path], object]) -> Path:
    """Its folder appears whole or not at all, and never in place of another."""
    with library.adding, library.draft() as draft:
        folder = library.folder_for(name)
        if folder.exists():
            raise Refusal("There is a campaign of that name already.", where="name")
        fill(draft)
        return draft.rename(folder)


def _in_a_beginners_words(refusal: Refusal, setting: str, dropped: Dropped) -> Refusal:
    if found := re.fullmatch(r".*, start_date: (.*)", str(refusal)):
        return Refusal(found[1], where="start")
    of_setting = re.search(rf"(?m)^ *{re.escape(setting)}\.toml, line \d+, ", str(refusal))
    if of_setting and "map" in dropped.files:
        return Refusal(
            "This setting's story is tied to the places on its own map.",
            mend="For your map, choose another setting, such as First Winter.",
        )
    return refusal


def _named(typed: str, field: str) -> str:
    try:
        return values.name(typed)
    except Refusal as refusal:
        raise Refusal(str(refusal) if typed else "Give it a name.", where=field) from None


def _with_characters(
    scenario: Scenario, names: list[str], stand_ins: list[SettlerSpec]
) -> Scenario:
    """The table's own take the place of the setting's, and their packs; or else get a kit."""
    called = set(map(fold, names))
    if not names and all(it in stand_ins for it in scenario.settlers if it.player):
        return scenario
    kept = [it for it in scenario.settlers if it not in stand_ins or fold(it.name) in called]
    kept = [attrs.evolve(it, player=True) if fold(it.name) in called else it for it in kept]
    known = {fold(it.name) for it in kept}
    new = [
        SettlerSpec(name=name, player=True, purse=like.purse, carries=like.carries, kit=like.kit)
        for name, like in zip(names, cycle(stand_ins or [SettlerSpec(kit=True)]))
        if fold(name) not in known
    ]
    return attrs.evolve(scenario, settlers=(*new, *kept))


def _heads(settlers: Sequence[SettlerSpec]) -> int:
    return sum(it.count or 1 for it in settlers)


def _of_size(scenario: Scenario, size: int, before: int) -> Scenario:
    """Whoever has a name stays, and the store that was for `before` heads grows or shrinks."""
    named = [it for it in scenario.settlers if it.name]
    least = sum(not it.player for it in named)
    if not least <= size <= MOST_SETTLERS:
        why = f"{least} have names, and stay. " if least else ""
        raise Refusal(f"{why}Give a number from {least} to {MOST_SETTLERS:,}.", where="size")
    groups = sorted((it for it in scenario.settlers if not it.name), key=lambda it: it.count)[:-1]
    groups = groups if sum(it.count for it in groups) < size - least else []
    rest = size - least - sum(it.count for it in groups)
    settlers = (*named, *groups, SettlerSpec(count=rest)) if rest else (*named, *groups)
    after = _heads(settlers)

    def scaled(count: int) -> int:
        return -(-count * after // (before or after or 1))

    stock = {item: scaled(count) for item, count in scenario.store.stock.items()}
    store = attrs.evolve(
        scenario.store, stock=stock, treasury=Money(scaled(scenario.store.treasury))
    )
    return attrs.evolve(scenario, settlers=settlers, store=store)
