"""A colony with thin land at home and a rich site a day's walk off, worked in each possible way."""

from statistics import mean

from sim.engine.game import Game
from sim.scenario.load import resolve

CREW = ["Ada", "Bram", "Cora", "Dov", "Eli", "Finn", "Gil", "Hob"]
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
PEOPLE = {"core": 40, "northern-frontier": 64}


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


def outcome(scenario, seed):
    """Means over its days, for the whole colony."""
    game = Game.found(scenario, seed)
    food, hungry = [], []
    for _ in range(scenario.days):
        game.play(1)
        people = game.world.settlers()
        food.append(game.summary()["food_days"])
        hungry.append(100 * sum(each.hunger >= 100 for each in people) / max(1, len(people)))
    return {"food": mean(food), "hungry": mean(hungry), "lost": len(game.world.gone)}
