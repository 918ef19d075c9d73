"""Everything of which a long run keeps checkpoints."""

from sim.log.run import Run
from sim.report.following import Follower, Reading
from sim.report.recall import Heard, matters_lately
from sim.report.saga.annals import Annals
from sim.report.saga.lives import Lives
from sim.report.saga.recap import Talk
from sim.report.saga.tales import Tales
from sim.report.saga.threads import Threads
from sim.report.why.places import PlaceWitness


def followers(players: bool) -> list[type[Follower]]:
    own: list[type[Follower]] = [Heard, Talk] if players else [Tales]
    return [PlaceWitness, Annals, Lives, Threads, *own]


def read_on(run: Run, reach: int) -> None:
    """Bring up to today each that is within so many bytes of it."""
    for players in (False, True):
        behind = Reading(players=players).behind
        if behind(run, None) <= reach:
            near = [kind for kind in followers(players) if behind(run, kind) <= reach]
            Reading(near, players).through(run, run.day)
    matters_lately(run)
