"""Templates, and the filters that they share. All text is escaped."""

import functools
import re
from collections.abc import Collection
from pathlib import Path
from typing import Any
from urllib.parse import quote

import jinja2
import orjson
from markupsafe import Markup, escape

from sim import __version__
from sim.api.live.chart import TEMPLATES as SAVED
from sim.api.live.panels import sentence, the
from sim.web.assets import address_of

_WORD = re.compile(r"\w+")
_OF_A_MATTER = re.compile(r"(?:^|(?<=[:.] ))\[([^]]+)\] (?=\S)")  # "[Short weight] Rowan sat up"


class Names:
    """Makes a link of every name in a text, the longest first, and sets a matter's title off."""

    def __init__(self, names: Collection[str] = (), address: str = "", own: str = "") -> None:
        """A name is added to `address`. Without one there are no links, nor on their `own` page."""
        self._own = own
        self._address, self._by_first_word = address, dict[str, list[tuple[int, str]]]()
        for name in sorted(names, key=len, reverse=True):
            if first := _WORD.search(name):
                self._by_first_word.setdefault(first[0], []).append((first.start(), name))

    def address(self, name: str) -> str:
        return self._address + quote(name, safe="")

    def link(self, name: str) -> Markup:
        if not self._address or name == self._own:
            return escape(name)
        return Markup('<a class="name" href="{}">{}</a>').format(self.address(name), name)

    def __call__(self, text: str) -> Markup:
        pieces = enumerate(_OF_A_MATTER.split(text))
        title = Markup('<b class="topic">{}</b> ').format
        return Markup("").join(
            title(sentence(it)) if n % 2 else self._linked(it) for n, it in pieces
        )

    def _linked(self, text: str) -> Markup:
        pieces, done = [], 0
        for word in _WORD.finditer(text):
            for lead, name in self._by_first_word.get(word[0], ()):
                start = word.start() - lead
                end = start + len(name)
                if start >= done and text[start:end] == name and not text[end : end + 1].isalnum():
                    pieces += [escape(text[done:start]), self.link(name)]
                    done = end
                    break
        return Markup("").join([*pieces, text[done:]])


def render(template: str, **context: Any) -> str:
    return _environment().get_template(template).render(**context)


def _uncommanded(text: str) -> str:
    """A message without the terminal's commands, or with only the line that one records."""
    text = text.replace("in `frontier record --help`", "on the Record page")
    text = text.replace("`frontier record --help`", "the Record page")
    text = re.sub(r"`([^`]+)`", r"“\1”", text)
    text = re.sub(r": frontier record ('.*?'|\".*?\"|\S+) ", ", record: ", text)
    return re.sub(r"\s*[^.]*: frontier .*", "", text)


def _as_json(data: object) -> Markup:
    """For a script element that holds data."""
    return Markup(orjson.dumps(data).decode().replace("<", "\\u003c"))


@functools.cache
def _asset(name: str) -> Markup:
    """For the saved page's templates."""
    return Markup((SAVED / name).read_text(encoding="utf-8"))


@functools.cache
def _environment() -> jinja2.Environment:
    own = jinja2.FileSystemLoader(Path(__file__).with_name("templates"))
    saved = jinja2.PrefixLoader({"saved": jinja2.FileSystemLoader(SAVED)})
    environment = jinja2.Environment(
        loader=jinja2.ChoiceLoader([saved, own]),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    environment.globals.update(
        asset=_asset, unlinked=Names(), static=address_of, version=__version__
    )
    environment.filters.update(
        json=_as_json,
        sentence=sentence,
        the=the,
        uncommanded=_uncommanded,
        figure="{:,}".format,
        capital=lambda text: text[:1].upper() + text[1:],
        counted=lambda count, one, many="": f"{count:,} {one if count == 1 else many or one + 's'}",
    )
    return environment
