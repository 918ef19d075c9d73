"""What all commands share: printing that is safe for users' text, and the common options."""

import re
from collections.abc import Mapping

import click

# Terminal escapes and overrides of reading direction; tabs and line ends stay.
_CONTROLS = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")

json_option = click.option(
    "--json", "as_json", is_flag=True, help="Print one JSON object and nothing else."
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
