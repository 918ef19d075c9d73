"""Small colonies to forecast, and ways to read what a batch wrote."""

import csv
import os
import random
import shlex
from pathlib import Path

from sim.forecast.future import play, seed_of
from sim.forecast.question import ask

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

# The manual's colony. By day 28 there is famine in one future in eleven, which 70 rations end.
HOLLOW = """
name = "Hungry Hollow"
days = 45
goals = ["Ada survives"]
store = { treasury = "5 gp", stock = { rations = 45 } }
settlers = [{ name = "Ada", wis = 1 }, { name = "Bram", con = -2 }, { count = 3 }]

[sites]
scrub = { activity = "forage", stock = 20, regrows = 1, room = 2, modifier = -4 }
heath = { activity = "hunt", stock = 10, room = 1, modifier = -5 }
"the trout stream" = { activity = "forage", stock = 90, regrows = 3, hidden = 9 }
"""

# Safe, but for a plague that kills most of the colony in about one future in twenty.
PLAGUE = """
name = "Plague"
days = 10
store = { stock = { rations = 500 } }
settlers = [{ count = 12, con = -5 }]
ailments.plague = { days = 1, grave = "100%" }
fortunes.plague = { text = "Plague comes", chance = "15%", ailment = "plague", strikes = "100%" }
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


def pool(source, runs, *, days=None, vary=(), seed="pool"):
    """The variants, and for each of so many seeds their futures, to draw batches from."""
    variants = ask([source], days, seed, [], [], vary).variants
    seeds = (seed_of(seed, number) for number in range(runs))
    return variants, [[play(variant, each, True) for variant in variants] for each in seeds]


def drawn(futures, runs, seed):
    """A batch of so many seeds from a pool."""
    return [future for row in random.Random(seed).choices(futures, k=runs) for future in row]


def paste(frontier, command, *more):
    """Run a command that Frontier printed."""
    program, *words = shlex.split(command.replace("\\", "/") if os.name == "nt" else command)
    assert program == "frontier"
    outcome = frontier(*words, *more)
    assert outcome.code == 0, outcome.err
    return outcome
