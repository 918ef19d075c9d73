"""What 600 scheduled records cost beside 600 gifts: `python tests/measure_records.py KIND`.

KIND is gift, note or set. A scenario other than `exiles`, and another count, may follow.
"""

import sys
import tempfile
import time
import tracemalloc
from pathlib import Path

from sim import api

DAYS = 60
LINES = {"gift": "give store {} gp", "note": "note Omen {}", "set": "set policy.reserve={}"}


def measure(folder, kind, scenario="exiles", count=600):
    run = folder / "run"
    log = Path(api.run(scenario, 1, seed=7, out=run))
    size = log.stat().st_size

    def make():
        for n in range(int(count)):
            api.record(run, LINES[kind].format(n + 1), day=None if kind == "gift" else 2 + n % DAYS)

    def open_it():
        return api.status(run).book.scenario

    def timed(name, step):
        start = time.process_time()
        step()
        print(f"{name}: {time.process_time() - start:.3f} s")

    timed("make", make)
    print(f"log: {(log.stat().st_size - size) / 1000:.0f} KB")
    timed("open", open_it)
    for cache in run.glob("*.cache"):
        cache.unlink()
    timed("open without caches", open_it)
    tracemalloc.start()
    open_it()
    print(f"memory to do so: {tracemalloc.get_traced_memory()[1] / 1e6:.1f} MB")
    tracemalloc.stop()
    timed("play", lambda: api.advance(run, DAYS))
    timed("verify", lambda: api.verify(run))
    timed("export", lambda: api.export(run, to="markdown", out=folder / "out", players=True))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        measure(Path(scratch), *sys.argv[1:])
