"""Turning a template and its data into one page that works offline."""

import functools
from importlib.util import find_spec
from pathlib import Path

import jinja2
import orjson
from markupsafe import Markup

from sim import __version__

TEMPLATES = Path(__file__).with_name("templates")
_CHARTS = b"<!-- chart library -->"  # users' text cannot spell this: its "<" is always escaped


def render(template: str, data: object = None, **context: object) -> bytes:
    """The page, in UTF-8. Text in `context` is escaped, and scripts find `data` as `DATA`."""
    embedded = orjson.dumps(data).replace(b"<", b"\\u003c").decode()
    page = _environment().get_template(template).render(data=Markup(embedded), **context).encode()
    before, wanted, after = page.partition(_CHARTS)
    return b"".join((before, b"<script>", _plotly(), b"</script>", after)) if wanted else page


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
    return environment
