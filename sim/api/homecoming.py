"""What to tell the party when it comes home."""

from sim.api.runs import RunOrColony, run_of
from sim.core.errors import Refusal
from sim.report.following import followed
from sim.report.saga.recap import Recap, Talk, recap_of


def recap(source: RunOrColony, since: int | None = None, *, players: bool = False) -> Recap:
    """A paragraph to read aloud, from day `since` or from when the party last left, and rumours.

    It holds only what the players may know, with `players` or without.
    """
    run = run_of(source)
    if since is not None and not 0 <= since <= run.day:
        mend = f"Give --since a day from 0 to {run.day}."
        raise Refusal(f"The run has had no day {since}.", mend=mend)
    past, today = followed(run, Talk, players=True)
    return recap_of(today, past, since)
