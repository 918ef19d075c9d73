"""The one error that users are meant to see."""

import contextlib
import os
from collections.abc import Iterator, Sequence
from typing import Any


class Refusal(Exception):
    """Bad input, and nothing was changed. It is data, so that each interface can word it.

    `what` is wrong `where`, and `mend` says what to do. If a command would do it, `command` holds
    the words that follow `frontier`, and `mend` leads up to them.
    """

    def __init__(
        self, what: str, *, where: str = "", mend: str = "", command: Sequence[object] = ()
    ) -> None:
        super().__init__(what)
        self.what, self.where, self.mend = what, where, mend
        self.command = tuple(map(str, command))

    def __str__(self) -> str:
        """As a terminal or a Python traceback shows it."""
        text = " ".join(filter(None, [self.where and f"{self.where}:", self.what, self.mend]))
        if self.command:
            from sim.core.command_line import command

            text += f": {command(*self.command)}"
        return text

    def within(self, place: object) -> "Refusal":
        """The same, said to be in a file or some larger part, such as "map.txt" for "line 3"."""
        where = ", ".join(filter(None, [str(place), self.where]))
        return Refusal(self.what, where=where, mend=self.mend, command=self.command)

    def as_json(self) -> dict[str, Any]:
        parts = {"what": self.what, "where": self.where, "mend": self.mend, "command": self.command}
        return {"error": str(self), **{key: part for key, part in parts.items() if part}}


@contextlib.contextmanager
def naming_run(run: str | os.PathLike[str]) -> Iterator[None]:
    """Put the run in the command that a refusal offers, so that it can be used as it stands."""
    try:
        yield
    except Refusal as refusal:
        if refusal.command[1:2] == ("RUN",):
            refusal.command = (refusal.command[0], os.fspath(run), *refusal.command[2:])
        raise


class OutOfDice(Refusal):
    """Real dice ran out, and one of so many `sides` is wanted next.

    It is not beside the dice, which are compiled: mypyc lays out a subclass of a plain Python class
    wrongly, and the garbage collector then crashes.
    """

    def __init__(self, sides: int) -> None:
        super().__init__(f"One more die is needed: roll a d{sides}, and give it after the others.")
        self.sides = sides
