"""Fourteen weekly briefings, as a GM would get them.

python tests/weekly.py first-winter 101 110    measures the hooks on those seeds
"""

import re
import sys
import tempfile
from collections import Counter

from sim import api, events
from sim.report.saga.beats import is_raid
from sim.report.text.terms import Terms

WEEKS = 14
FIGURE = r"\b([\d,]+( [cgs]p)?|one|two|three|four|five|six|seven|eight|nine|ten)\b"


def briefings(run, weeks=WEEKS):
    """Each week's events, and its briefing's sentences by section."""
    for _ in range(weeks):
        colony = api.advance(run, 7)
        told = {part.key: part.sentences for part in colony.briefing().sections}
        yield colony, told


def identity(colony, hook):
    """Its first sentence, less figures and dates: a hook that only counts on is the same hook."""
    months = "|".join(month.name for month in colony.book.scenario.calendar.months)
    return " ".join(re.sub(f"{FIGURE}|{months}", "", hook.partition(". ")[0]).split())


def alarms(colony):
    """For each raid, famine or death of the week, a word that its briefing must have."""
    terms, words = Terms.of(colony.book.scenario), []
    happened = events.read_all(colony.events())
    dead = [event.who for event in happened if isinstance(event, events.Died)]
    words += dead if len(dead) < 5 else ["died"]
    words += ["famine" for event in happened if isinstance(event, events.FamineBegan)]
    return words + ["raid" for event in happened if is_raid(terms, event)]


def measure(scenario, seeds):
    stood, grave, missed, heights, bare = Counter(), 0, [], [], 0
    for seed in seeds:
        with tempfile.TemporaryDirectory() as folder:
            start = 30 + seed * 97 % 500  # so that they begin in every season
            run, hooks = api.run(scenario, start, seed, out=folder, page=False).folder, Counter()
            for colony, told in briefings(run):
                hooks.update({identity(colony, hook) for hook in told.get("hooks", ())})
                text = " ".join(each for part in told.values() for each in part).lower()
                grave += len(words := alarms(colony))
                missed += [(seed, word) for word in words if word.lower() not in text]
                bare += "hooks" not in told
                heights.append(len(text))
            stood.update(hooks.values())
            for hook in [hook for hook, count in hooks.items() if count > 4]:
                print(f"seed {seed}, {hooks[hook]} times: {hook}")
    print("Hooks, by the briefings that each stood in:", dict(sorted(stood.items())))
    print(f"Raids, famines and deaths: {grave}, of which untold: {missed}")
    print(f"Briefings: {len(heights)}, of which with no hook: {bare}")


if __name__ == "__main__":
    measure(sys.argv[1], range(int(sys.argv[2]), int(sys.argv[3]) + 1))
