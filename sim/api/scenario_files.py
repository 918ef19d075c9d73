"""Loading, checking, starting and listing scenarios."""

import re
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

import attrs

from sim.core.errors import Refusal
from sim.core.matching import find, match
from sim.scenario.load import load as load
from sim.scenario.load import load_traced, resolve, shipped, to_data
from sim.scenario.model.scenario import Scenario
from sim.scenario.toml import files, values
from sim.scenario.toml.faults import Faults

if TYPE_CHECKING:
    from sim.world.map.atlas import Atlas

_ZERO_IF_LEFT_OUT = ("str", "dex", "con", "int", "wis", "cha", "acquiring", "purse")


@attrs.frozen
class Checked:
    scenario: Scenario
    assumed: list[str]  # in reading its sheets
    warnings: list[str]  # set-ups that cannot work
    atlas: "Atlas | None" = None
    spots: dict[str, str] = attrs.Factory(dict)  # the hex of each site that the map places

    def text(self, whole: bool = False) -> str:
        """As `check` prints it. With `whole`, it lists every settler, item and event."""
        from sim.report.terminal.scenario import checked

        return checked(self.scenario, self.assumed, self.warnings, whole, self.atlas, self.spots)

    def as_json(self) -> dict[str, Any]:
        """Every key of the resolved scenario. In a group of settlers, null is what is rolled."""
        data = to_data(self.scenario, in_full=True)
        for settler in data["settlers"]:
            if settler["name"]:
                settler |= {key: settler[key] or 0 for key in _ZERO_IF_LEFT_OUT}
                settler |= {key: settler[key] or [] for key in ("trained", "traits")}
        if self.atlas:
            from sim.report.terminal.maps import map_data

            data["map"] = map_data(self.atlas, data["map"])
        return data | {"assumed": self.assumed, "warnings": self.warnings}


def check(source: str | Path, settings: Sequence[str] = ()) -> Checked:
    """The scenario as it was understood. Its faults, if it has any, are raised all at once."""
    from sim.forecast.goals import check_goals
    from sim.report.terminal.maps import EXAMPLE_SEED, map_assumed, map_warnings
    from sim.report.terminal.places import place_warnings, sites_assumed
    from sim.scenario.checks.review import review
    from sim.world.map.atlas import atlas_of
    from sim.world.map.siting import misplaced, seed_of_land

    scenario, assumed, refuse = load_traced(source, settings)
    check_goals(scenario, str(source))
    seed = seed_of_land(scenario, scenario.seed or EXAMPLE_SEED)
    atlas = atlas_of(scenario, seed)
    if atlas is None:
        return Checked(scenario, assumed, review(scenario))
    refuse(misplaced(atlas))
    spots = _spots_of_sites(atlas, seed)
    assumed += [*map_assumed(atlas), *sites_assumed(atlas, spots)]
    warnings = review(scenario, atlas.named(), [name for name in spots if not spots[name]])
    warnings += [*map_warnings(atlas), *place_warnings(atlas)]
    return Checked(scenario, assumed, warnings, atlas, spots)


def _spots_of_sites(atlas: "Atlas", seed: str) -> dict[str, str]:
    from sim.engine.road.land import lay_sites
    from sim.world.ledger import Ledger
    from sim.world.setup import empty_world

    world = empty_world(atlas.scenario, seed, Ledger(None))
    world.map_seed, world.home.at = seed, atlas.home
    sites = [site for site in world.sites.values() if site.spec.at or site.spec.terrain]
    lay_sites(world, atlas, sites)
    return {site.name: site.at for site in sites}


def new(name: str, base: str | None = None) -> Path:
    """Write a starter scenario as NAME.toml, extending a shipped `base`. It never overwrites."""
    from sim.scenario.toml.starter import starter

    typed = Path(values.name(name))
    title = values.name(re.sub(r"(?i)\.toml$", "", typed.name))
    stem = re.sub(r'[<>:"\\|?*]', "", title).strip(". ")
    if not stem or re.fullmatch(r"(?i)con|prn|aux|nul|(com|lpt)\d", stem):
        raise Refusal(
            f'"{title}" cannot be the name of a file on every computer.', mend="Choose another."
        )
    path = typed.with_name(f"{stem}.toml")
    if path.exists() or (path.parent.is_dir() and find(path.name, files.names_in(path.parent))):
        raise Refusal(
            f"{path} is there already, and is left as it is.", mend="Choose another name."
        )
    extends = match(base, shipped(), "shipped scenario") if base else None
    text = starter(
        title, str(path), load(shipped()[extends]) if extends else resolve({"name": title}), extends
    )
    path.parent.mkdir(parents=True, exist_ok=True)
    file = path.open("x", encoding="utf-8")
    try:
        with file:
            file.write(text)
    except BaseException:
        path.unlink()
        raise
    return path


def scenarios() -> dict[str, str]:
    """What each shipped scenario is about, by name."""
    return {
        name: str(files.read_toml(path, Faults())[0].get("about", ""))
        for name, path in shipped().items()
    }


def listing(about: dict[str, str]) -> str:
    """What `scenarios` gives, in columns."""
    from sim.report.terminal.scenario import shelf

    return shelf(about)
