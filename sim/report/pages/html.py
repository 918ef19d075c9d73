"""Turning a template and its data into one page that works offline."""

import functools
import re
from importlib.util import find_spec
from pathlib import Path

import jinja2
import orjson
from markupsafe import Markup

from sim import __version__
from sim.report.pages.ownership import with_checksum
from sim.report.text.words import stopped

TEMPLATES = Path(__file__).with_name("templates")
# Users' text cannot spell these: its "<" is always escaped.
_PLACES = re.compile(b"(<!-- data -->|<!-- chart library -->)")


def render(template: str, data: object = None, **context: object) -> bytes:
    """The page, in UTF-8. Text in `context` is escaped, and scripts find `data` as `DATA`."""
    page = _environment().get_template(template).render(**context).encode()
    # The two large parts go in as bytes, so that each is copied once.
    pieces = _PLACES.split(page)
    for place, piece in enumerate(pieces):
        if piece == b"<!-- data -->":
            pieces[place] = orjson.dumps(data).replace(b"<", b"\\u003c")
        elif piece == b"<!-- chart library -->":
            pieces[place] = b"<script>%b</script>" % _plotly()
    return with_checksum(b"".join(pieces))


def _plotly() -> bytes:
    """Importing plotly takes longer than writing a whole page, and only its script is needed."""
    package = find_spec("plotly")
    if package is None or package.origin is None:
        raise ModuleNotFoundError("plotly is not installed", name="plotly")
    return (Path(package.origin).parent / "package_data" / "plotly.min.js").read_bytes()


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
