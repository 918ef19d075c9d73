"""Measures what the shipped colonies come to, and prints the tables in docs/measured.md.

It plays some thousands of futures, so it is run by hand: python tests/balance.py [CORES]
"""

import json
import sys
from collections import Counter
from functools import cache
from statistics import mean, median, quantiles, stdev

from joblib import Parallel, delayed

from sim.engine.game import Game
from sim.scenario.load import resolve
from sim.scenario.model.stages import character
from sim.world.entries import LABOUR

SEEDS = [f"untuned {number}" for number in range(300)]
YEARS = (1, 5, 10)
FAILED = 10  # with fewer people, figures a head mean little
REAL_WORK = "Adults at a trade, building or a post, %"
NO_PRESERVING = {"recipes": {"provisions": False, "rations": False, "quick rations": False}}
LEVERS = {
    "A smokehouse from the start": {"buildings": {"smokehouse": {"standing": 1}}},
    "The salmon stream known": {"sites": {"the salmon stream": {"hidden": 0}}},
    "+4 to hunting": {"activities": {"hunt": {"modifier": 4}}},
    "1,000 rations on day 200": {
        "events": [{"day": 200, "do": "give", "items": {"rations": 1000}}]
    },
    "No smokehouse ever": {"buildings": {"smokehouse": {"priority": 0}}},
    "No preserving": NO_PRESERVING,
    "Twice the mouths": {"events": [{"day": 130, "do": "arrive", "count": 50}]},
    "Every caravan lost": {"markets": {"supply caravan": {"lost": "100%"}}},
}


@cache
def extending(name, changes="{}"):
    """Reading a scenario takes longer than playing its first year, so each is read once."""
    return resolve({"name": "Measured", "extends": name, **json.loads(changes)})


def first_winter(changes, seed):
    """Days of food as winter begins, people dead or gone, deaths, and people left."""
    game = Game.found(extending("first-winter", json.dumps(changes)), seed)
    game.play(270)
    larder = game.summary()["food_days"]
    game.play(90)
    return larder, len(game.world.gone), game.summary()["deaths"], game.summary()["population"]


def decade(name, seed):
    """The figures at the end of each of YEARS, and what the colony has become by the last."""
    game, years = Game.found(extending(name), seed), []
    for year in YEARS:
        game.play(360 * (year - 1) - game.day)
        days = Counter()
        for _ in range(12):
            game.play(30)
            adults = [settler for settler in game.world.settlers() if not settler.child]
            days.update(is_real_work(settler.job.activity) for settler in adults)
        years.append(figures(game.world) | {REAL_WORK: 100 * days[True] / max(1, days.total())})
    home = game.world.home
    standing = {building.name: building.standing for building in home.buildings.values()}
    callings = [
        home.buildings[it].spec.calling for it in character(game.scenario.buildings, standing)
    ]
    return years, home.stage, callings[0] if callings else "none"


def is_real_work(activity):
    return activity.kind > LABOUR or activity.is_post


def figures(world):
    heads = len(world.by_name)
    if heads < FAILED:
        return {"People": heads}
    accounts = [account for account in world.accounts() if account not in world.markets()]
    goods = sum(item.cost * count for it in accounts for item, count in world.content.held(it))
    return {
        "People": heads,
        "Coin a head, cp": sum(account.coin for account in accounts) / heads,
        "Goods a head, cp": goods / heads,
        "Tallies a head, cp": sum(settler.tally for settler in world.settlers()) / heads,
        "Arrears a head, cp": sum(settler.arrears for settler in world.settlers()) / heads,
    }


def spread(values):
    cuts = quantiles(values, n=20, method="inclusive")
    return f"{cuts[9]:.0f} ({cuts[0]:.0f} to {cuts[-1]:.0f})"


def counts(names):
    return ", ".join(f"{name} {count}" for name, count in Counter(names).most_common())


def print_decades(parallel, name, futures):
    played = parallel(delayed(decade)(name, seed) for seed in SEEDS[:futures])
    years, stages, callings = zip(*played, strict=True)
    columns = " | ".join(f"Year {year}" for year in YEARS)
    print(f"\n| `{name}`, {futures} futures: median (5th to 95th percentile) | {columns} |")
    print("|---" * (1 + len(YEARS)) + "|")
    for key in dict.fromkeys(key for each in years for key in each[0]):
        cells = [[it[key] for it in year if key in it] for year in zip(*years, strict=True)]
        print(f"| {key} | {' | '.join(map(spread, cells))} |")
    people = [(each[0]["People"], each[-1]["People"]) for each in years]
    print(
        f"\nThe median colony ends {median(last / max(1, first) for first, last in people):.1f} "
        f"times as large as after its first year. {sum(last < first for first, last in people)} "
        f"end smaller, and {sum(last < FAILED for _, last in people)} with under {FAILED} people. "
        f"Stages: {counts(stages)}. Callings: {counts(callings)}."
    )


def with_interval(differences):
    return f"{mean(differences):+.1f} ± {1.96 * stdev(differences) / len(differences) ** 0.5:.1f}"


def print_first_winters(parallel):
    plain = parallel(delayed(first_winter)({}, seed) for seed in SEEDS)
    _, _, deaths, people = zip(*plain, strict=True)
    print(
        f"Over {len(SEEDS)} futures of `first-winter`, somebody dies in "
        f"{mean(count > 0 for count in deaths):.0%}, {mean(not left for left in people):.1%} "
        f"are wiped out, and the median future ends with {median(people):.0f} people."
    )
    print("\n| On the same seeds, with 95% intervals ", end="")
    print("| Days of food as winter begins | People dead or gone |")
    print("|---|---|---|")
    for name, changes in LEVERS.items():
        pulled = parallel(delayed(first_winter)(changes, seed) for seed in SEEDS)
        food, lost = ([b[k] - a[k] for a, b in zip(plain, pulled, strict=True)] for k in (0, 1))
        print(f"| {name} | {with_interval(food)} | {with_interval(lost)} |")


def main():
    with Parallel(n_jobs=int(sys.argv[1]) if sys.argv[1:] else -1) as parallel:
        print_decades(parallel, "first-winter", 100)
        print_decades(parallel, "river-town", 20)
        print()
        print_first_winters(parallel)


if __name__ == "__main__":
    import balance  # workers can find a cached function only in a module that has a name

    balance.main()
