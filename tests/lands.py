"""Measures the first year of the colonies on the other lands, for docs/measured.md.

python tests/lands.py [FUTURES]
"""

import sys
from collections import Counter
from statistics import mean, median

from sim.engine.game import Game
from sim.events.reasons import OLD_AGE
from sim.scenario.load import load

COLONIES = ("last-well", "cold-claim")


def first_year(scenario, seed):
    """The causes of its deaths, and how many people are left."""
    game = Game.found(scenario, seed)
    game.play(360)
    dead = [each.cause for each in game.world.gone.values() if each.fate == "died"]
    return [cause for cause in dead if cause != OLD_AGE], len(game.world.by_name)


def main():
    futures = int(sys.argv[1]) if sys.argv[1:] else 200
    print("| Colony | Somebody dies | Wiped out | People left, median | The deaths come of |")
    print("|---|---|---|---|---|")
    for name in COLONIES:
        scenario = load(name)
        years = [first_year(scenario, f"untuned {number}") for number in range(futures)]
        causes = Counter(cause for dead, _ in years for cause in dead)
        chief = ", ".join(f"{it} {n / causes.total():.0%}" for it, n in causes.most_common(3))
        print(
            f"| `{name}` | {mean(bool(dead) for dead, _ in years):.0%} "
            f"| {mean(not left for _, left in years):.1%} "
            f"| {median(left for _, left in years):.0f} | {chief} |"
        )


if __name__ == "__main__":
    main()
