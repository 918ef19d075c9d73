"""Reads in other processes, beside rewinds, undos, restores and advances.

    python tests/stress_reads.py [READS] [SCENARIO] [DAYS]

Each reader notes how many writes had been made when a read began, and when it ended. Then the same
writes are made again with nobody else about. A read is wrong unless the run gives that very answer
at some point between the two.
"""

import contextlib
import hashlib
import itertools
import multiprocessing
import random
import re
import shutil
import sys
import tempfile
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

from click.testing import CliRunner

from sim import api
from sim.cli import main

READS = [
    "status {run} --json",
    "replay {run}",
    "replay {run} --day 2 --verify --json",
    "why {run} Watched",
    "view {run} --no-open",
    "export {run} --to csv --out {out}",
    "export {run} --to markdown --players --out {out}",
    "batch {run} --days 1 --runs 2 --seed 1 --jobs 1 --out {out}",
    "fork {run} --at-day 2 --out {out}",
    "shop {run} --json",
    "odds forage {run} --who Watched --json",
    "record {run} list",
    "rewind {run} --list",
    "advance {run} --days 1 --preview --json",
]


@dataclass
class Read:
    line: str
    answer: str
    first: int  # the states that it may be of, by the number of writes that lead to them
    last: int


def begin(run, scenario, days):
    shutil.rmtree(run, ignore_errors=True)
    api.run(scenario, 1, 7, out=run)
    api.record(run, "arrive Watched")
    api.record(run, "spare Watched")
    api.advance(run, days - 1)


def writes(run, days):
    """Endless, and the same each time. Each step is one command."""
    dice = random.Random(1)

    def latest_gift():
        made = [each for each in api.records(run) if each["state"] == "made"]
        return max([each["id"] for each in made if each["id"] > 2], default=0)

    commands = [
        lambda: api.rewind(run, dice.randrange(days // 2, days)),
        lambda: api.advance(run, 1, seed=dice.randrange(99)),
        lambda: api.advance(run, 1),
        lambda: api.record(run, f"give Watched {dice.randrange(1, 99)} cp"),
        lambda: api.undo(run, latest_gift(), replay=True),
        lambda: api.restore(run),
    ]
    while True:
        with contextlib.suppress(api.Refusal):  # there may be no such day, record or cut
            yield dice.choice(commands)()


def answer(line, run, out):
    """What a command prints and writes, summed."""
    shutil.rmtree(out, ignore_errors=True)
    words = [word.format(run=run, out=out) for word in line.split()]
    done = CliRunner().invoke(main, words)
    if done.exit_code:
        return f"{done.output.strip()} {done.exception!r}"
    files = sorted(
        file for file in Path(out).rglob("*") if file.suffix in (".csv", ".md", ".jsonl")
    )
    told = re.sub(r"out-\w+", "out", done.stdout).encode()
    if words[0] == "view":
        files, told = [Path(run, "report.html")], b""
    return hashlib.sha256(b"".join([told, *map(Path.read_bytes, files)])).hexdigest()


def read(run, number, count, made, results):
    # Only one reader writes the page, so that the page which it finds is its own.
    lines = [line for line in READS if not number or not line.startswith("view")]
    reads = []
    for line in itertools.islice(itertools.cycle(lines), number, number + count):
        first = made.value
        told = answer(line, run, run.with_name(f"out-{number}"))
        reads.append(Read(line, told, first, made.value + 1))
    results.put(reads)


def stress(folder, reads, readers, scenario, days):
    """Every read, those that were wrong, and the number of writes."""
    run = Path(folder, "run")
    begin(run, scenario, days)
    context = multiprocessing.get_context("spawn")
    made, results = context.Value("i", 0), context.Queue()
    others = [
        context.Process(target=read, args=(run, number, reads // readers, made, results))
        for number in range(readers)
    ]
    for other in others:
        other.start()
    done = []
    for _ in writes(run, days):
        made.value += 1
        finished = not any(other.is_alive() for other in others)
        while not results.empty():
            done += results.get()
        if finished:
            break

    begin(run, scenario, days)
    wrong, again = done, writes(run, days)
    for step in range(made.value + 1):
        lines = {each.line for each in wrong if each.first <= step <= each.last}
        true = {(line, answer(line, run, Path(folder, "out-0"))) for line in lines}
        wrong = [
            each
            for each in wrong
            if not (each.first <= step <= each.last and (each.line, each.answer) in true)
        ]
        next(again)
    return done, wrong, made.value


if __name__ == "__main__":
    reads, scenario, days = [*sys.argv[1:], *("1000", "first-winter", "40")[len(sys.argv) - 1 :]]
    with tempfile.TemporaryDirectory() as scratch:
        done, wrong, made = stress(scratch, int(reads), 4, scenario, int(days))
    overlaps = sum(each.last > each.first + 1 for each in done)
    refused = sum("Exit" in each.answer for each in done)
    print(f"{len(done)} reads beside {made} writes. A write ended during {overlaps} of them.")
    print(f"{refused} were refused, and {len(wrong)} were of a state that the run did not have.")
    for line, count in Counter(each.line for each in wrong).most_common():
        example = next(each.answer for each in wrong if each.line == line)
        print(f"{count:>4}  {line}: {example[:160]}")
    sys.exit(bool(wrong))
