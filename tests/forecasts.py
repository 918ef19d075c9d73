"""Small colonies to forecast, and ways to read what a batch wrote."""

import csv
import os
import shlex
from pathlib import Path

SUMMARY = ("day", "population", "deaths", "food_days", "treasury", "settler_days")

# Thin land and little in store: some futures starve and some do not.
THIN = """
name = "Thin"
days = 38
store = { treasury = "5 gp", stock = { rations = 10 } }
settlers = [{ name = "Ada" }, { name = "Bram", con = -2 }, { count = 3 }]
sites.scrub = { activity = "forage", stock = 20, regrows = 1, room = 2, modifier = -4 }
sites.heath = { activity = "hunt", stock = 10, room = 1, modifier = -5 }
buildings.wall = { labour = 50, priority = 0 }
activities.build = { kind = "build", wage = 5 }
"""

SAFE = """
name = "Safe"
days = 20
store = { stock = { rations = 500 } }
settlers = [{ name = "Ada" }, { count = 2 }]
"""

WHAT_IF = """
[[events]]
do = "arrive"
count = 2

[[events]]
do = "set"
key = "policy.reserve"
value = 20

[[events]]
day = 15
do = "give"
items = { rations = 40 }

[[events]]
day = 18
do = "set"
key = "policy.rations"
value = "75%"
"""


def save(name, text):
    Path(name).write_text(text, encoding="utf-8")
    return name


def batch(frontier, *args, seed=1):
    """The JSON of a batch on one core."""
    return frontier("batch", *args, "--seed", seed, "--jobs", 1, "--json").json


def rows(folder):
    with Path(folder, "runs.csv").open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def paste(frontier, command, *more):
    """Run a command that Frontier printed."""
    program, *words = shlex.split(command.replace("\\", "/") if os.name == "nt" else command)
    assert program == "frontier"
    outcome = frontier(*words, *more)
    assert outcome.code == 0, outcome.err
    return outcome
