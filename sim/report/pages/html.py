"""Turning a template and its data into one page that works offline."""

import functools
from pathlib import Path

import jinja2
import orjson
from markupsafe import Markup

from sim import __version__
from sim.report.pages.ownership import with_checksum
from sim.report.text.words import stopped

TEMPLATES = Path(__file__).with_name("templates")
_DATA = b"<!-- data -->"  # users' text cannot spell it: its "<" is always escaped


def render(template: str, data: object = None, **context: object) -> bytes:
    """The page, in UTF-8. Text in `context` is escaped, and scripts find `data` as `DATA`."""
    page = _environment().get_template(template).render(**context).encode()
    # The data goes in as bytes, so that it is copied once.
    return with_checksum(page.replace(_DATA, orjson.dumps(data).replace(b"<", b"\\u003c")))


def _asset(name: str) -> Markup:
    return Markup((TEMPLATES / name).read_text(encoding="utf-8"))


@functools.cache
def _environment() -> jinja2.Environment:
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(TEMPLATES),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.globals.update(asset=_asset, version=__version__)
    environment.filters.update(stopped=stopped)
    return environment
