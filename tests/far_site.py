"""A colony with thin land at home and a rich site a day's walk off, worked in each possible way.

Run this file for the tables in docs/measured.md. Give it a number for fewer seeds than 40.
"""

import sys
from statistics import mean, stdev

from sim.engine.game import Game
from sim.scenario.load import resolve

CREW = ["Ada", "Bram", "Cora", "Dov", "Eli", "Finn", "Gil", "Hob", "Ida", "Joss", "Kit", "Liv"]
WAYS = ["walking", "founded", "from the start", "cut off"]
HEXES = {f"{column:02}{row:02}": {"terrain": "plains"} for column in range(1, 8) for row in (1, 2)}
RICH = {"stock": 3000, "regrows": 60, "room": 5, "modifier": 6, "at": "0501"}
BASES = {
    "core": {
        "days": 120,
        "sites": {
            "the rich shore": RICH | {"activity": "forage"},
            "the thin woods": {"activity": "forage", "stock": 100, "regrows": 5},
            "the thin hills": {"activity": "hunt", "stock": 100, "regrows": 5},
        },
        "store": {"treasury": 2000, "stock": {"rations": 400}},
    },
    "northern-frontier": {
        "extends": "northern-frontier",
        "days": 360,
        "sites": {"the rich shore": RICH | {"activity": "fish"}},
        "store": {"treasury": 3000, "stock": {"rations": 900, "axe": 6, "net": 4, "bow": 3}},
        "policy": {"outposts": 0},
        "rules": {"arrivals": {"every": 0}},
    },
}
PEOPLE = {"core": 50, "northern-frontier": 90}
THIN_LAND = """
map.home = "0101"
terrain.plains = { encounter = "0%", lost = "0%" }
store = { treasury = 2000, stock = { rations = 400, axe = 4 } }
activities.forage.tool = "axe"
sites.woods = { activity = "forage", stock = 100, regrows = 12 }
sites.hills = { activity = "hunt", stock = 100, regrows = 5 }
sites.shore = { activity = "forage", at = "0601", stock = 3000, regrows = 60, modifier = 8 }
names.outposts = ["{leader}'s Landing"]
"""


def colony(base, way):
    data = {"name": "Far site", "map": {"home": "0101"}, "hexes": HEXES, **BASES[base]}
    crew = [{"name": name, "carries": {"rations": 5}} for name in CREW]
    if way == "from the start":
        data["places"] = {"Fishcamp": {"at": "0501"}}
        crew = [each | {"place": "Fishcamp"} for each in crew]
    elif way != "walking":
        data["events"] = [{"day": 1, "do": "found", "name": "Fishcamp", "at": "0501", "who": CREW}]
    if way == "cut off":
        data["policy"] = data.get("policy", {}) | {"porters": False}
    return resolve(data | {"settlers": [*crew, {"count": PEOPLE[base] - len(CREW)}]})


def quarry_camp(base, porters):
    """The far site is rich in materials, and nothing to eat grows there."""
    data = {"name": "Far quarry", "map": {"home": "0101"}, "hexes": HEXES, **BASES[base]}
    sites = {"the rich shore": RICH | {"activity": "gather"}}
    if base == "core":
        sites["the woods"] = {"activity": "forage", "stock": 2000, "regrows": 60, "room": 12}
        sites["the hills"] = {"activity": "hunt", "stock": 100, "regrows": 5}
    return resolve(
        data
        | {
            "sites": sites,
            "places": {"Fishcamp": {"at": "0501", "store": {"stock": {"rations": 100}}}},
            "settlers": [{"count": 12, "place": "Fishcamp"}, {"count": 28}],
            "policy": data.get("policy", {}) | {"porters": porters},
        }
    )


def outcome(scenario, seed, days=0):
    """Days of food and the per cent who are hungry, as means over the days, and people lost."""
    game = Game.found(scenario, seed)
    food, hungry = [], []
    for _ in range(days or scenario.days):
        game.play(1)
        people = game.world.settlers()
        food.append(game.summary()["food_days"])
        hungry.append(100 * sum(each.hunger >= 100 for each in people) / max(1, len(people)))
    return {"food": mean(food), "hungry": mean(hungry), "lost": len(game.world.gone)}


def compare(name, scenario, against, seeds):
    cells = []
    outcomes = [outcome(scenario, seed) for seed in seeds]
    for key in ("food", "hungry", "lost"):
        gains = [one[key] - other[key] for one, other in zip(outcomes, against, strict=True)]
        cells.append(f"{mean(gains):+.1f} ± {1.96 * stdev(gains) / len(gains) ** 0.5:.1f}")
    print(f"| {name} | {' | '.join(cells)} |", flush=True)
    return outcomes


def main(count=40):
    seeds = [f"unseen {number}" for number in range(int(count))]
    for base in BASES:
        print(f"\n| {base} | Days of food | Hungry, % | Dead or gone |\n|---|---|---|---|")
        walking = [outcome(colony(base, "walking"), seed) for seed in seeds]
        means = [f"{mean(each[key] for each in walking):.1f}" for key in walking[0]]
        print(f"| Walking there daily | {' | '.join(means)} |")
        founded = compare("The GM founds an outpost", colony(base, "founded"), walking, seeds)
        compare("It is there from the start", colony(base, "from the start"), walking, seeds)
        compare("No porters, against the GM's outpost", colony(base, "cut off"), founded, seeds)
        supplied = [outcome(quarry_camp(base, True), seed) for seed in seeds]
        compare("No porters to a quarry camp", quarry_camp(base, False), supplied, seeds)


if __name__ == "__main__":
    main(*sys.argv[1:])
