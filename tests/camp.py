"""A small colony of the tests' own, and ways to look at a run from outside."""

import json
import shutil
from pathlib import Path

CAMP = """
name = "Camp"
days = 6
policy = { relief = true }
store = { treasury = "20 gp", stock = { rations = 200, materials = 100 } }

[[settlers]]
name = "Ada"
job = "forage"
purse = "1 gp"

[[settlers]]
name = "Łucja Thorn"
job = "hunt"

[[settlers]]
name = "Kael"
player = true
wis = 2
purse = "5 gp"
carries = { materials = 40, provender = 30 }

[items."rope, 50 ft"]
cost = 10

[markets.stall]
every = 3
purse = "5 gp"
"""


def found(frontier, days=5, more="", out="camp", seed=7):
    """Play the camp, and return its log."""
    Path("camp.toml").write_text(CAMP + more, encoding="utf-8")
    done = frontier("run", "camp.toml", "--days", days, "--seed", seed, "--out", out, "--json")
    assert done.code == 0, done.err
    return Path(out, "events.jsonl")


def stored(format_):
    """Copy a release's campaign to "camp", and return the states that it is known to have."""
    shutil.copytree(Path(__file__).parent / "fixtures" / f"format-{format_}", "camp")
    return json.loads(Path("camp/expected.json").read_text(encoding="utf-8"))


def read(log):
    return [json.loads(line) for line in Path(log).read_bytes().splitlines() if line.strip()]


def write(log, events, **style):
    Path(log).write_text("".join(json.dumps(e, **style) + "\n" for e in events), encoding="utf-8")


def digests(log):
    """Of the whole state, after each day and record."""
    return [(event["day"], event["digest"]) for event in read(log) if "digest" in event]


def state(frontier, run="camp", command="status"):
    told = frontier(command, run, "--json").json
    return {"summary": told["summary"], "holdings": told["holdings"]}


def held(frontier, account, item, run="camp"):
    return state(frontier, run)["holdings"].get(account, {}).get(item, 0)


def files(folder="camp"):
    return {path.name: path.read_bytes() for path in Path(folder).iterdir()}


def record(frontier, *line, run="camp"):
    """Make a record, and return it."""
    return frontier("record", run, *line, "--json").json["records"][0]


def listed(frontier, run="camp"):
    return {r["id"]: r["state"] for r in frontier("record", run, "list", "--json").json["records"]}
