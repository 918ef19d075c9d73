"""A game watched from outside, with books of its own that are kept from the events alone."""

import json
from collections import Counter, defaultdict

import tomli

from sim.engine.game import Game
from sim.log.changes import changed
from sim.scenario.load import from_data, read_command, resolve, to_data


def scenario(text="", **keys):
    return resolve({"name": "Test", **tomli.loads(text), **keys})


def tidy(tables):
    """Without what is zero or empty, which counts as absent."""
    kept = {name: {k: v for k, v in table.items() if v} for name, table in tables.items()}
    return {name: table for name, table in kept.items() if table}


class Play:
    """Every move is audited as it is told: a whole positive count, and nobody overdrawn."""

    def __init__(self, scenario, seed="1", after=None):
        self.scenario, self.seed = scenario, str(seed)
        self.events = []
        self.holdings = defaultdict(Counter)
        self.values = defaultdict(dict)
        if after is None:
            self.game = Game.found(scenario, self.seed, self.hear)
        else:
            day, holdings, values = after.game.day, tidy(after.holdings), tidy(after.values)
            self.holdings.update({name: Counter(held) for name, held in holdings.items()})
            self.values.update(tidy(values))
            self.game = Game.resume(scenario, self.seed, day, holdings, values, self.hear)

    def hear(self, event):
        self.events.append(event)
        for giver, taker, item, count in event.get("moves", ()):
            assert type(count) is int and count > 0, event
            assert giver != taker, event
            if not giver.startswith("world:"):
                self.holdings[giver][item] -= count
                assert self.holdings[giver][item] >= 0, event
            if not taker.startswith("world:"):
                self.holdings[taker][item] += count
        for entity, key, value in event.get("values", ()):
            assert type(value) in (int, str), (entity, key, value)
            self.values[entity][key] = value
        if event["event"] == "scenario_changed":
            data = changed(to_data(self.scenario), event["changes"])
            self.scenario = from_data(json.loads(json.dumps(data)))

    def resumed(self):
        """Another game, which knows only what this one has told."""
        return Play(self.scenario, self.seed, after=self)

    def days(self, days):
        self.game.play(days)
        return self

    def do(self, verb, **keys):
        """The GM's hand between days."""
        keys = {key.removesuffix("_"): value for key, value in keys.items()}
        self.game.apply(read_command(self.game.scenario, {"do": verb, **keys}, self.game.day))
        self.game.close()
        return self

    def told(self, *kinds, **fields):
        return [
            event
            for event in self.events
            if event["event"] in kinds and all(event.get(k) == v for k, v in fields.items())
        ]

    def on_days(self, *kinds, **fields):
        return [event["day"] for event in self.told(*kinds, **fields)]

    def moved(self, item, giver=None, taker=None):
        """The total over the whole game."""
        return sum(
            move[3]
            for event in self.events
            for move in event.get("moves", ())
            if move[2] == item and giver in (None, move[0]) and taker in (None, move[1])
        )

    def has(self, who, item):
        return self.holdings[who if who == "store" or ":" in who else f"settler:{who}"][item]

    def value(self, entity, key):
        entity = entity if entity in ("colony", "map") or ":" in entity else f"settler:{entity}"
        return self.values[entity].get(key, 0)


def play(text="", days=0, seed="1", **keys):
    return Play(scenario(text, **keys), seed).days(days)
