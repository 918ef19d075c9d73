"""What the shipped matters come to, for docs/measured.md. It takes minutes unless compiled.

python tests/shipped_matters.py often [FIRST_SEED]
python tests/shipped_matters.py options [DAYS] [SEEDS]
"""

import statistics
import sys
from collections import Counter
from itertools import pairwise, permutations

from sim import events
from sim.core.errors import Refusal
from sim.engine.game import Game
from sim.forecast.differences import Gaps
from sim.scenario.load import load
from sim.scenario.model.commands import Decide, Raise
from sim.world.saving import all_values

SCENARIO = load("first-winter")
# News of somebody by name: not a day's work, an illness, or a mood.
NEWS = (
    "matter_raised", "matter_decided", "born", "tied", "untied", "died", "left", "came_of_age",
    "fulfilled", "discovered",
)  # fmt: skip


def often(first=5000):
    kinds, yearly, gaps = Counter(), [], []
    for seed in range(first, first + 10):
        told = []

        def hear(entry, told=told):
            if entry["event"] in NEWS:
                told.append(entry)

        game = Game.found(SCENARIO, str(seed), hear)
        people = []
        for _ in range(3 * 12):
            game.play(30)
            people.append(len(game.world.by_name))
        raised = [each for each in told if each["event"] == events.MatterRaised.name]
        kinds.update(each["kind"] for each in raised)
        counts = [sum((each["day"] - 1) // 360 == year for each in raised) for year in range(3)]
        yearly += counts
        days = [0, *(each["day"] for each in told if each.get("who") or each.get("cast")), game.day]
        gaps.append(max(after - before for before, after in pairwise(days)))
        heads = [round(statistics.mean(people[month : month + 12])) for month in (0, 12, 24)]
        print(f"Seed {seed}: people {heads}, matters {counts}, longest wait {gaps[-1]} days")
    print(f"A year: mean {statistics.mean(yearly):.1f}, from {min(yearly)} to {max(yearly)}")
    print(f"Years with fewer than 12: {sum(count < 12 for count in yearly)} of {len(yearly)}")
    [(commonest, count)] = kinds.most_common(1)
    print(f"{len(kinds)} kinds; the commonest is {commonest}, at {count / kinds.total():.1%}")
    print(f"The longest wait for news of a named person: {max(gaps)} days")


def figures(world):
    """More is better in each."""
    goods = sum(item.cost * n for item, n in world.content.held(world.home.store) if not item.meals)
    return {
        "people": len(world.by_name),
        "hands": sum(not each.ailment for each in world.home.present),
        "food": sum(account.meals for account in world.accounts()),
        "treasury": world.treasury(),
        "goods": goods,
        "renown": world.renown,
        "content": -sum(each.discontent for each in world.by_name.values()),
    }


def outcomes(start, kind, days, seeds):
    """By option, each seed's figures. All start from the same colony, with the same cast."""
    day, holdings, values = start
    game = Game.resume(SCENARIO, "0", day, holdings, values)
    game.apply(Raise(kind=kind))
    number, state = game.world.matters_raised, (game.holdings(), all_values(game.world))
    found = {}
    for option in game.world.matters[number].options:
        for seed in range(seeds):
            future = Game.resume(SCENARIO, f"paired {seed}", day, *state)
            future.apply(Decide(id=number, option=option))
            future.play(days)
            found.setdefault(option, []).append(figures(future.world))
    return found


def beats(one, other):
    """The figures in which it is better, beyond luck."""
    gaps = {key: [a[key] - b[key] for a, b in zip(one, other, strict=True)] for key in one[0]}
    return {key for key, each in gaps.items() if sum(each) > 0 and Gaps(*each).luck() < 0.05}


def options(days=30, seeds=20):
    game = Game.found(SCENARIO, "5000")
    game.play(500)
    start, tally = (game.day, game.holdings(), all_values(game.world)), Counter()
    for kind in SCENARIO.matters:
        try:
            found = outcomes(start, kind, days, seeds)
        except Refusal:
            tally["could not be cast"] += 1
            continue
        wins = {pair: beats(*map(found.get, pair)) for pair in permutations(found, 2)}
        best = [
            name
            for name in found
            if all(wins[name, other] and not wins[other, name] for other in found if other != name)
        ]
        verdict = (
            "one is best" if best else "a trade" if any(wins.values()) else "lost in the noise"
        )
        tally[verdict] += 1
        print(f"{kind}: {verdict}", *best, flush=True)
    print(dict(tally))


if __name__ == "__main__":
    {"often": often, "options": options}[sys.argv[1]](*map(int, sys.argv[2:]))
