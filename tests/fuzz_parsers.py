"""Any bytes given to a parser yield a result or a Refusal, and a result can be stored.

test_mangled.py feeds these targets seeded input. For a coverage-guided search:

    pip install atheris
    python tests/fuzz_parsers.py -max_total_time=120 -timeout=5 -max_len=1500
"""

import json
import sys
import tempfile
from contextlib import nullcontext, suppress
from pathlib import Path

if __name__ == "__main__":
    import atheris

with atheris.instrument_imports(include=["sim"]) if __name__ == "__main__" else nullcontext():
    from sim.core.errors import Refusal
    from sim.scenario.checks.review import review
    from sim.scenario.edits import with_settings
    from sim.scenario.load import from_data, load, resolve, to_data
    from sim.scenario.toml import (
        syntax,  # noqa: F401  (loaded late, so named here)
    )

SCENARIO = """\
name = "Camp"
seed = 7
start_date = "12 Harvest 412"
settlers = [{ name = "Ada", wis = 2, purse = "2 sp", carries = "5 rations" }, { count = 3 }]
[items.fish]
cost = "1,500 gp"
load = "1/4 lb."
spoils = "10%"
[activities.fish]
yields = "fish"
prizes = { 10 = "2d6+1" }
[markets.fair]
rarity = { fish = "R" }
[[events]]
date = "3 Mist"
do = "give"
items = { coin = "3 gp", axe = 1 }
[[events]]
day = 4
do = "set"
key = "policy.rations"
value = "50%"
"""
BASE = resolve({"name": "Camp", "settlers": ["Ada", {"count": 3}], "markets": {"fair": {}}})


def _scenario(raw, folder):
    (folder / "camp.toml").write_bytes(raw)
    return load(folder / "camp.toml")


def _sheet(kind):
    def read(raw, folder):
        (folder / "sheet.csv").write_bytes(raw)
        return resolve({"name": "Camp", kind: str(folder / "sheet.csv")})

    return read


def _setting(start):
    return lambda raw, _: with_settings(BASE, [start + raw.decode(errors="surrogateescape")])


# name -> (parser, sound input to start from)
TARGETS = {
    "scenario": (_scenario, SCENARIO),
    "catalogue": (
        _sheet("catalogue"),
        'Gear\nItem,Cost (gp),Weight,Rarity\nTools\nRope,"1,500",1/2 lb.,Rare\nOil,2 sp,½,w\n',
    ),
    "roster": (
        _sheet("roster"),
        "Name;Wis;Trained;Purse;Carries\nGUARDS\nAda;+2;hunt, craft;3 sp;axe x2\nZoë;14 (+2);;-;\n",
    ),
    "tables": (
        _sheet("catalogue"),
        "Item,Cost,,Weight,,Beast,Price\n,gp,sp,(cn),,Yak,12 gp/day\nCloak,,,,,Ox,3¹ gp\n"
        "  Plain,,4,2-1/4*,,Total,15 gp\n\nWagon,Armour,Cost,Unit\nWain,1,8 (new),sp\n",
    ),
    "old money": (
        lambda raw, _: resolve(
            {
                "name": "Camp",
                "coins": {"£": 240, "s": 12, "d": 1},
                "store": {"treasury": raw.decode(errors="surrogateescape")},
            }
        ),
        "£2 4/8",
    ),
    "setting": (_setting(""), 'settlers.Ada.carries={ "fine axe" = 2 }'),
    "money": (_setting("store.treasury="), "1,500 gp, 2½ sp"),
    "date": (_setting("start_date="), "12th of Harvest, 412"),
    "dice": (_setting("rules.kit.purse="), "2d6 + 1"),
    "load": (_setting("items.axe.load="), "1 1/4 lb."),
    "percent": (_setting("policy.tax_rate="), "12.5 %"),
}


def survives(parser, raw, folder):
    scenario = None
    with suppress(Refusal):
        scenario = parser(raw, folder)
    if scenario:
        review(scenario)
        stored = json.dumps(to_data(scenario), ensure_ascii=False).encode()
        assert from_data(json.loads(stored)) == scenario
    return scenario


def main():
    parsers = [parser for parser, _ in TARGETS.values()]
    with tempfile.TemporaryDirectory() as scratch:
        corpus = Path(scratch, "corpus")
        corpus.mkdir()
        for n, (name, (_, sample)) in enumerate(TARGETS.items()):
            (corpus / name).write_bytes(bytes([n]) + sample.encode())
        atheris.Setup(
            [*sys.argv, str(corpus)],
            lambda raw: raw and survives(parsers[raw[0] % len(parsers)], raw[1:], Path(scratch)),
        )
        atheris.Fuzz()


if __name__ == "__main__":
    main()
