"""Measures what the shipped colonies come to, and prints the tables in docs/frontier.md.

It plays some thousands of futures, so it is run by hand: python tests/balance.py
"""

from statistics import mean, median, stdev

from joblib import Parallel, delayed

from sim.engine.game import Game
from sim.scenario.load import resolve

SEEDS = [f"unseen {number}" for number in range(400)]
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


def first_winter(changes, seed):
    """Days of food as winter begins, people dead or gone, deaths, and people left."""
    game = Game.found(resolve({"name": "Lever", "extends": "first-winter", **changes}), seed)
    game.play(270)
    larder = game.summary()["food_days"]
    game.play(90)
    return larder, len(game.world.gone), game.summary()["deaths"], game.summary()["population"]


def river_town(seed):
    """The state at the end of years 5 and 10."""
    game = Game.found(resolve({"name": "Ten years", "extends": "river-town"}), seed)
    years = []
    for _ in range(2):
        game.play(1800)
        summary, world = game.summary(), game.world
        heads = max(1, summary["population"])
        prices = [
            price / (world.content.item(name).cost * world.content.item(name).spec.lot)
            for market in world.markets()
            for name, price in market.prices.items()
        ]
        stores = sum(item.cost * count for item, count in world.content.held(world.home.store))
        years.append(
            {
                "Population": summary["population"],
                "Treasury a head, cp": summary["treasury"] / heads,
                "Stores a head, cp": stores / heads,
                "Arrears a head, cp": sum(settler.arrears for settler in world.settlers()) / heads,
                "Price, times reference cost": mean(prices) if prices else None,
            }
        )
    return years


def with_interval(differences):
    return f"{mean(differences):+.1f} ± {1.96 * stdev(differences) / len(differences) ** 0.5:.1f}"


def main():
    with Parallel(n_jobs=-1) as parallel:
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
        towns = parallel(delayed(river_town)(seed) for seed in SEEDS[:40])
    print(f"\n| `river-town`, mean of {len(towns)} futures | Year 5 | Year 10 |\n|---|---|---|")
    for key in towns[0][0]:
        means = [mean(t[year][key] for t in towns if t[year][key] is not None) for year in (0, 1)]
        print(f"| {key} | {means[0]:.1f} | {means[1]:.1f} |")


if __name__ == "__main__":
    main()
