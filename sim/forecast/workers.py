"""Who plays the futures: this process, one for each core, or a Dask cluster.

Futures come back in the order asked for, so nothing in a forecast depends on which it was.
"""

import contextlib
import functools
import os
import pickle
import signal
import threading
import time
import warnings
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

import sim
from sim.core.errors import Refusal
from sim.core.garbage import collect_seldom
from sim.forecast.future import Future, play
from sim.forecast.variant import Variant

Task = tuple[int, str, bool]  # which variant, the seed, and whether to keep a track
MOST_JOBS = 1024
WORTH_WORKERS = 3.0  # seconds of play; for less, starting them costs more than it saves


class Workers:
    """With `jobs` None, every core is used once the work proves long enough."""

    def __init__(self, jobs: int | None, cluster: Any = None) -> None:
        self.jobs, self.cluster = jobs, cluster
        self.hired = time.perf_counter()

    def play(
        self, variants: Sequence[Variant], tasks: Iterable[Task], count: int
    ) -> Iterator[Future]:
        """The future of each of `count` tasks."""
        tasks, began, done = iter(tasks), time.perf_counter(), 0
        while done < count and self.cluster is None and self.jobs in (None, 1):
            which, seed, tracked = next(tasks)
            yield play(variants[which], seed, tracked)
            done, now = done + 1, time.perf_counter()
            in_all = now - self.hired + (now - began) / done * (count - done)
            if not self.jobs and now - began > 0.1 and in_all > WORTH_WORKERS:
                self.jobs = -1
        if done < count:
            yield from self._shared(variants, tasks)

    def _shared(self, variants: Sequence[Variant], tasks: Iterable[Task]) -> Iterator[Future]:
        from concurrent.futures import BrokenExecutor

        import joblib

        if self.cluster is None:
            config = joblib.parallel_config("loky", initializer=_serve, initargs=(os.getpid(),))
        else:
            config = joblib.parallel_config("dask", client=self.cluster)
        parcels = [pickle.dumps(variant) for variant in variants]  # once, not for each task
        call = joblib.delayed(_play_parcel)
        calls = (call(sim.__version__, parcels[which], *rest) for which, *rest in tasks)
        with config, warnings.catch_warnings():
            warnings.filterwarnings("ignore", ".*tasks.*")  # that Ctrl-C has cut them short
            try:
                yield from joblib.Parallel(self.jobs or -1, return_as="generator")(calls)
            except BrokenExecutor:
                raise ChildProcessError("a worker was killed, perhaps for want of memory") from None


@contextlib.contextmanager
def hired(jobs: int | None, scheduler: str | None) -> Iterator[Workers]:
    """Workers on this machine, or those of the Dask scheduler at that address."""
    if jobs is not None and not (type(jobs) is int and 1 <= jobs <= MOST_JOBS):
        raise Refusal(
            f"--jobs must be from 1 to {MOST_JOBS:,}.", mend="Leave it out to use every core."
        )
    if scheduler is None:
        yield Workers(jobs)
        return
    if jobs is not None:
        raise Refusal("A cluster uses all of its workers.", mend="Leave out --jobs.")
    with _connect(scheduler) as client:
        _check_workers(client, scheduler)
        yield Workers(None, client)


def _connect(scheduler: str) -> Any:
    try:
        import distributed
    except ImportError:
        raise Refusal(
            "A cluster needs Dask.", mend='Install it: pip install "frontier-sim[dask]"'
        ) from None
    if not scheduler.strip():
        raise Refusal("Give the address that `dask scheduler` printed.")
    try:
        connect: Any = distributed.Client
        return connect(scheduler, timeout=5, set_as_default=False)
    except (OSError, ValueError):
        raise Refusal(
            f"No Dask scheduler answers at {scheduler}.",
            mend="Give the address that `dask scheduler` printed, such as tcp://HOST:8786.",
        ) from None


def _check_workers(client: Any, scheduler: str) -> None:
    def installed() -> str:  # nested, so that it is sent whole and runs without Frontier
        try:
            return str(__import__("sim").__version__)
        except (ImportError, AttributeError):
            return ""

    try:
        client.wait_for_workers(1, timeout=10)
    except TimeoutError:
        raise Refusal(
            "The cluster has no workers.", mend=f"Start one: dask worker {scheduler}"
        ) from None
    for worker, version in client.run(installed).items():
        _check_version(f"The worker at {worker}", version, sim.__version__)


def _check_version(worker: str, has: str, wanted: str) -> None:
    if has != wanted:
        what = f"has Frontier {has}, which may play differently" if has else "has no Frontier"
        raise Refusal(f"{worker} {what}.", mend=f"Install frontier-sim {wanted} on every worker.")


def _serve(parent: int) -> None:
    """Leave Ctrl-C to the command, and do not outlive it if it is killed."""

    def watch() -> None:
        while os.getppid() == parent:
            time.sleep(0.5)
        os._exit(1)

    collect_seldom()
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    # On Windows a launcher may stand between, and idle workers time out. Anywhere else, another
    # parent means that the command was killed while this worker was starting.
    if os.name != "nt" or os.getppid() == parent:
        threading.Thread(target=watch, daemon=True).start()


def _play_parcel(version: str, parcel: bytes, seed: str, tracked: bool) -> Future:
    _check_version("A worker that joined late", sim.__version__, version)
    return play(_unpack(parcel), seed, tracked)


_unpack = functools.lru_cache(maxsize=64)(pickle.loads)
