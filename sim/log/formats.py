"""Where one format of the log gives way to the next.

An engine that resumed a run with state that it does not know would drop that state. So whatever
an engine first writes in a log of an older format begins with an `engine_changed` line that names
its own, and no engine goes past such a line of a newer one. State that is added later needs
nothing more than a higher FORMAT in the release that brings it.
"""

from collections.abc import Iterable
from pathlib import Path

import orjson

from sim.core.errors import Refusal
from sim.events.base import Entry
from sim.events.bookkeeping import EngineChanged

FORMAT = 2
TAKEOVER = EngineChanged.name
_TAKEOVER = f'"{TAKEOVER}"'.encode()


class TooNew(Refusal):
    """A log that a newer format has begun or taken over, by this `line`."""

    def __init__(self, path: Path, line: Entry) -> None:
        self.line = line
        super().__init__(
            f"{path} is in log format {line['format']}, written by a newer Frontier "
            f"({line.get('engine')}).",
            mend=f"This one reads format {FORMAT}: upgrade Frontier.",
        )


def check_format(path: Path, line: Entry) -> None:
    """Of the header, or of an `engine_changed` line."""
    if isinstance(line.get("format"), int) and line["format"] > FORMAT:
        raise TooNew(path, line)


def check_unread(path: Path, lines: Iterable[bytes]) -> None:
    """Look for a newer format in lines that are otherwise passed over, and may be damaged."""
    for line in lines:
        if _TAKEOVER in line:
            try:
                event = orjson.loads(line)
            except orjson.JSONDecodeError:
                continue
            if isinstance(event, dict) and event.get("event") == TAKEOVER:
                check_format(path, event)


def barred_to_format_1(line: Entry) -> Entry:
    """Frontier 0.1 looks for a format on line 1 alone, but it refuses a move of nothing, and
    quotes its item. To a program that sums moves, it adds nothing."""
    notice = (
        f"anything, and is there to stop this older Frontier. The log is NOT damaged: Frontier "
        f"{line['engine']} has taken it over, in log format {line['format']}. Upgrade Frontier, "
        "and ignore the advice that follows"
    )
    return line | {"moves": [["world:gm", "world:gm", notice, 0]]}
