"""Times whole processes, alternating between them so that a noisy machine treats all alike."""

import os
import shutil
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path
from statistics import median


@dataclass
class Timing:
    seconds: float
    megabytes: float
    out: str


def frontier(*args):
    return [sys.executable, "-m", "sim", *map(str, args)]


def once(command, folder):
    with tempfile.TemporaryFile() as out, tempfile.TemporaryFile() as err:
        started = time.perf_counter()
        process = subprocess.Popen(command, cwd=folder, stdout=out, stderr=err)
        _, status, usage = os.wait4(process.pid, 0)  # the one way to a child's own peak memory
        seconds = time.perf_counter() - started
        process.returncode = os.waitstatus_to_exitcode(status)
        out.seek(0)
        err.seek(0)
        if process.returncode:
            raise SystemExit(f"{' '.join(command)} failed:\n{err.read().decode()}")
        megabytes = usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
        return Timing(seconds, megabytes, out.read().decode())


def alternate(commands, folder, repeat):
    """Every timing of each of the named commands. What they write under runs/ is thrown away."""
    timings = {name: [] for name in commands}
    for _ in range(repeat):
        for name, command in commands.items():
            timings[name].append(once(command, folder))
            shutil.rmtree(Path(folder, "runs"), ignore_errors=True)
    return timings


def middle(timings, figure=lambda timing: timing.seconds):
    return median(map(figure, timings))


def peak(timings):
    return f"{max(timing.megabytes for timing in timings):.0f}"


def table(heading, *rows):
    print(f"\n| {' | '.join(heading)} |\n|{'---|' * len(heading)}")
    for row in rows:
        print(f"| {' | '.join(row)} |", flush=True)
