"""Everything of which a long run keeps checkpoints."""

import contextlib
from collections.abc import Iterable

from sim.core import notices
from sim.core.errors import Refusal
from sim.log import checkpoints
from sim.log.run import Run
from sim.report.following import Follower, Reading
from sim.report.recall import Heard, matters_lately
from sim.report.saga.annals import Annals
from sim.report.saga.lives import Lives
from sim.report.saga.recap import Talk
from sim.report.saga.tales import Tales
from sim.report.saga.threads import Threads
from sim.report.why.places import PlaceWitness

KEPT_BEFORE = (2, 32, 128, 512, 2048)  # days before the end of a new run, for going back


def followers(players: bool) -> list[type[Follower]]:
    own: list[type[Follower]] = [Heard, Talk] if players else [Tales]
    return [PlaceWitness, Annals, Lives, Threads, *own]


def keep_in_passing(run: Run, shown: Iterable[Follower], last: int) -> None:
    """Keep the GM's followers that are `shown` each day of a new run, which plays to day `last`.

    That spares `read_on` a reading. Under a new name, though, the days must be told again.
    """
    long = run.size >= checkpoints.NEAR * checkpoints.STRIDE
    if long and last - run.day in KEPT_BEFORE and not run.book.renamed:
        for follower in shown:
            Reading().put(run, follower)


def read_on(run: Run, played: int) -> None:
    """Bring their checkpoints up, after so many bytes were added to the log.

    What is far behind, as after a new name, is left to the look-up that needs it.
    """
    reach = played + (checkpoints.NEAR + 1) * checkpoints.STRIDE
    # Nobody is waiting to hear of it, even if the log has been edited or removed meanwhile.
    with contextlib.suppress(Refusal, OSError), notices.heard_by(lambda _: None):
        for players in (False, True):
            behind = Reading(players=players).behind
            if behind(run, None) <= reach:
                near = [kind for kind in followers(players) if behind(run, kind) <= reach]
                Reading(near, players).through(run, run.day)
        matters_lately(run)
