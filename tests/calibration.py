"""Measures how often forecasts and advice are right, for the table in docs/measured.md.

It plays about 200,000 futures, so it is run by hand: python tests/calibration.py
"""

import contextlib
import functools
import random
import tempfile
from collections import Counter
from statistics import mean
from types import SimpleNamespace

from forecasts import HOLLOW, PLAGUE, drawn, pool, save

from sim import api
from sim.forecast.advice import Adviser
from sim.forecast.future import harm
from sim.forecast.outlook import add_up

NAMES = "settlers.Bram.name=Bram,Col,Dag,Eli,Fen,Gil,Hal,Ivo,Jon,Kit,Lem,Mo"
SEEDS = [f"unseen {number}" for number in range(1000)]


def differences(outlooks):
    for it in filter(None, (outlook.difference for outlook in outlooks)):
        yield from (*it.metrics.values(), *it.risks.values(), *it.goals.values())


def false_alarms():
    batches = (api.batch("hollow.toml", runs=25, seed=s, vary=NAMES, jobs=1) for s in SEEDS[:200])
    alarms = sum(any(it.clear for it in differences(each.variants)) for each in batches)
    print(f"12 variants that differ in a name, 25 futures: anything clear in {alarms} of 200")


def chance_alone():
    """Batches and advice in which each variant draws its futures from the same pool."""
    variants, futures = pool("hollow.toml", 2000, seed="unseen")
    bare = [[future._replace(track=[])] for [future] in futures]
    for width, runs in ((2, 200), (12, 100)):
        batches = (add_up(variants * width, drawn(bare, width * runs, s)) for s in SEEDS)
        alarms = sum(any(it.clear for it in differences(each.variants)) for each in batches)
        print(f"{width} variants alike, {runs} futures: anything clear in {alarms} of 1,000")

    def play(variants, tasks, count):
        for which, seed, _ in tasks:
            yield random.Random(seed + variants[which].name).choice(futures)[0]._replace(seed=seed)

    adviser = functools.partial(Adviser, SimpleNamespace(play=play), variants[0])
    advised = sum(bool(adviser(seed, 800, lambda *_: None).advise().actions) for seed in SEEDS)
    print(f"Remedies that do nothing: one is advised in {advised} of 1,000")


def coverage():
    variants, futures = pool("plague.toml", 2000, vary=["fortunes.plague.chance=0%,15%"])
    bare = [[future._replace(track=[]) for future in row] for row in futures]
    whole = add_up(variants, [future for row in bare for future in row]).variants
    truths = whole[1].difference.metrics
    print(f"The plague kills in {whole[1].risks['any_death'].p:.1%} of futures")
    for runs in (20, 200):
        held = Counter()
        for seed in SEEDS:
            found = add_up(variants, drawn(bare, runs, seed)).variants[1].difference.metrics
            held.update(key for key, it in found.items() if it.low <= truths[key].mean <= it.high)
        print(f"  {runs} pairs, intervals of 1,000 that hold the truth: {dict(held)}")


def cures():
    _, futures = pool("hollow.toml", 4000, days=28, seed="unseen")
    truth = mean(harm(future) for [future] in futures) / 2
    print(f"By day 28 the hollow's harm is {truth:.4f} lives")
    for runs in (800, 100):
        found = [
            api.advise("hollow.toml", runs=runs, days=28, seed=seed, jobs=1).advice
            for seed in SEEDS[:100]
        ]
        claims = [it.saved.mean for each in found for it in each.actions if "give" in it.record]
        told = f", said to save {mean(claims):.4f}" if claims else ""
        verdicts = dict(Counter(each.verdict for each in found))
        print(f"  --runs {runs}: {verdicts}; rations are advised in {len(claims)} of 100{told}")


def winter():
    api.run("first-winter", 270, 1, out="winter")
    stored = api.status("winter").book.holdings["store"]["rations"]
    api.record("winter", f"take {stored} rations")
    found = [api.advise("winter", runs=100, days=90, seed=s, jobs=1).advice for s in SEEDS[:20]]
    cured = sum("rations" in each.actions[0].record for each in found if each.actions)
    print(f"first-winter with its rations taken, --runs 100: food comes first in {cured} of 20")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        save("hollow.toml", HOLLOW)
        save("plague.toml", PLAGUE)
        for measure in (coverage, chance_alone, cures, winter, false_alarms):
            measure()
