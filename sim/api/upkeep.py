"""Bringing a long run's checkpoints up as it is played, so that no look-up reads far back."""

import contextlib

from sim.core.errors import Refusal
from sim.log import checkpoints
from sim.log.run import Run

SHORT = 4  # milestones of a log that a look-up can go through in about a second


def keep_up(run: Run, first: int = 0) -> None:
    """After the days from `first` were played. It works only when they passed a milestone.

    What is far behind, as after a new name, is left to the look-up that needs it.
    """
    stride, played = checkpoints.STRIDE, run.bytes_of(first, run.day)
    if run.size // stride in (*range(SHORT), (run.size - played) // stride):
        return
    with contextlib.suppress(Refusal):  # the log has been edited meanwhile
        _read_on(run, played + (SHORT + 1) * stride)


def _read_on(run: Run, reach: int) -> None:
    """With each follower that is within so many bytes of today."""
    from sim.report.following import Follower, Reading
    from sim.report.recall import Heard, matters_lately
    from sim.report.saga.annals import Annals
    from sim.report.saga.lives import Lives
    from sim.report.saga.recap import Talk
    from sim.report.saga.tales import Tales
    from sim.report.saga.threads import Threads
    from sim.report.why.places import PlaceWitness

    both: list[type[Follower]] = [PlaceWitness, Annals, Lives, Threads]
    for players, kinds in ((False, [*both, Tales]), (True, [*both, Heard, Talk])):
        behind = Reading(players=players).behind
        if behind(run, None) <= reach:
            near = [kind for kind in kinds if behind(run, kind) <= reach]
            Reading(near, players).through(run, run.day)
    matters_lately(run)
