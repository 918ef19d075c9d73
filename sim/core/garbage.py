"""For a process that is Frontier's own: a command, or a worker of a batch."""

import atexit
import gc


def collect_seldom() -> None:
    """Most of what it makes lasts to the end of a game, so looking for garbage seldom pays."""
    gc.set_threshold(200_000)
    atexit.register(gc.freeze)
