"""What all commands share: printing that is safe for users' text, and the common options."""

import contextlib
import errno
import os
import re
from collections.abc import Callable, Mapping
from pathlib import Path

import click

from sim.core.errors import Refusal

# Terminal escapes and overrides of reading direction; tabs and line ends stay.
_CONTROLS = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")
_SHEETS = (".csv", ".tsv", ".xlsx", ".xlsm", ".xls", ".ods")

run_argument = click.argument("source", metavar="RUN")
json_option = click.option(
    "--json", "as_json", is_flag=True, help="Print one JSON object and nothing else."
)
players_option = click.option(
    "--players", is_flag=True, help="Give only what the players may know."
)
set_option = click.option(
    "--set",
    "settings",
    multiple=True,
    metavar="KEY=VALUE",
    help="Change one scenario key, as in policy.rations=50%. May be repeated.",
)


def safe(text: str) -> str:
    """The text with nothing in it that a terminal would obey."""
    return _CONTROLS.sub("?", text.replace("\r\n", "\n"))


def say(text: str = "") -> None:
    """Print to standard output, as plain text."""
    click.echo(safe(text))


def notice(text: str) -> None:
    """Print to standard error, which leaves standard output to `--json`."""
    click.echo(safe(text), err=True)


def say_json(data: Mapping[str, object]) -> None:
    """Print one JSON object, in ASCII so that it is the same through any pipe."""
    import json

    click.echo(json.dumps(data, indent=2))


def in_plain_words(error: OSError) -> Refusal:
    """What the system would not do and, if it was a matter of permission, the likely cause."""
    name, reason = error.filename2 or error.filename, error.strerror or error
    if not name:
        return Refusal(f"Could not finish: {reason}.")
    what = f"Could not use {name}: {reason}."
    if not isinstance(error, PermissionError) and error.errno != errno.EROFS:
        return Refusal(what)
    file = Path(str(name))
    there, is_sheet = os.path.lexists(file), file.suffix.lower() in _SHEETS
    folder = file.parent.absolute()
    if not os.access(folder, os.X_OK) or (there and not os.access(file, os.R_OK)):
        return Refusal(what, mend="You may not read it. Ask its owner, or change its permissions.")
    # Windows calls every folder writable. But no program can be holding a file that is not there.
    if not os.access(folder, os.W_OK) or not (there or is_sheet) or error.errno == errno.EROFS:
        return Refusal(
            f"Could not write in {folder}: the folder is read-only.",
            mend="Allow writing there, or work in another folder.",
        )
    if there and not os.access(file, os.W_OK):
        return Refusal(
            f"Could not change {name}: the file is read-only.", mend="Allow writing to it."
        )
    program = "another program, such as Excel" if is_sheet else "another program"
    return Refusal(what, mend=f"If it is open in {program}, close it and try again.")


def afterwards(chore: Callable[[], None]) -> None:
    """Once the answer is out. The command has succeeded, even if this is interrupted."""

    def at_leisure() -> None:
        with contextlib.suppress(KeyboardInterrupt):
            chore()

    click.get_current_context().call_on_close(at_leisure)
