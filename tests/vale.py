"""Two small colonies whose fate a test can script, and ways to read what is told of them."""

import json

from sim import api

FED = """
name = "Vale"
start_date = "1 Thaw 412"
store = { treasury = "30 gp", stock = { rations = 9000, axe = 3 } }
items.rations = { spoils = "0%" }
ailments."a wound" = { injury = true, days = 5 }
sites.pool = { activity = "forage", stock = 9, hidden = 900 }
sites.heath = { activity = "forage", stock = 9000 }
settlers = [
    { name = "Ada", job = "forage", purse = "20 gp" },
    { name = "Bram", job = "rest" },
    { name = "Cora", job = "rest", purse = "20 gp" },
    { name = "Dirk", job = "rest", purse = "20 gp" },
    { name = "Kael", player = true, purse = "20 gp" },
]

[fortunes.raid]
text = "Raiders come out of the hills"
loses = { food = "10%" }
ailment = "a wound"
strikes = "100%"

[matters.theft]
title = "A theft"
cast = { thief = [], witness = [] }
text = "{witness} found {thief} in the store at night"
days = 5
options.pardon = { text = "{thief} was let off", then = "again", after = 20 }

[matters.again]
title = "{thief} again"
cast = { thief = [] }
text = "{thief} was caught a second time"
days = 5

[matters.again.options.banish]
text = "{thief} was turned out of the gate"
events = [{ do = "leave", who = "{thief}", cause = "banished" }]
"""
BARREN = """
name = "Barren"
start_date = "1 Thaw 412"
store = { stock = { rations = 6 } }
sites.heath = { activity = "forage", stock = 1 }
sites.moor = { activity = "hunt", stock = 1 }
rules.hunger = { deadly_after = 40, fatal_at = 41 }
settlers = [{ name = "Ada", job = "rest" }, { name = "Bram", job = "rest" }]
"""


def on(day, do, **fields):
    lines = [f"{key.rstrip('_')} = {json.dumps(value)}" for key, value in fields.items()]
    return "\n".join(["\n[[events]]", f"day = {day}", f'do = "{do}"', *lines, ""])


def section(key, **how):
    parts = api.status("run", **how).briefing().sections
    return " ".join(text for part in parts if part.key == key for text in part.sentences)


def flat(text):
    return " ".join(text.split())
