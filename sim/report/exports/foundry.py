"""A run as a journal and roll tables for Foundry VTT's Import Data, in version 12's shape."""

import html
import re
from collections.abc import Iterable, Iterator
from itertools import groupby
from pathlib import Path
from typing import Any, NamedTuple

import orjson

from sim.report.pages.cards import Bond, Card
from sim.report.pages.history import History
from sim.report.saga.recap import Recap
from sim.report.saga.threads import Thread
from sim.report.text.terms import Terms
from sim.report.text.today import places, standing
from sim.report.text.words import capital, flagged, listed, marked, stopped
from sim.views.matters import MatterView
from sim.views.place import PlaceView

STATS = {"coreVersion": "12.331"}  # a later Foundry migrates it, and an earlier one refuses it
OWN_PAGES = 60  # settlers; more than these share a page for each letter
HTML = 1  # among the formats of a page's text
# Foundry looks for @UUID[...], [[1d6]], links and other games' &Reference[...] in the text as it
# is shown, so an entity hides nothing from it. An invisible word joiner does.
_ENRICHED = re.compile(r"(?<=\S)(?=\[)|(?<=@)(?=\w)|(?<=:)(?=//)")
_CONTROLS = re.compile(r"[\s\x00-\x1f\x7f-\x9f]+")
_ANGLES = str.maketrans("<>", "‹›")


def _plain(words: object) -> str:
    return _ENRICHED.sub("\u2060", _CONTROLS.sub(" ", str(words)).strip())


def text(words: object) -> str:
    """As HTML that is shown as typed."""
    return html.escape(_plain(words), quote=False)


def name(words: str) -> str:
    """A document's name is not HTML, and yet some of Foundry's windows take it for that."""
    return _plain(words).translate(_ANGLES) or "Unnamed"


def _tag(tag: str, *words: object) -> str:
    return "".join(f"<{tag}>{text(each)}</{tag}>" for each in words if each)


def _list(items: Iterable[str]) -> str:
    inner = _tag("li", *items)
    return inner and f"<ul>{inner}</ul>"


def _table(header: Iterable[str], rows: Iterable[Iterable[object]]) -> str:
    body = "".join(f"<tr>{''.join(f'<td>{text(cell)}</td>' for cell in row)}</tr>" for row in rows)
    head = f"<thead><tr>{_tag('th', *header)}</tr></thead>"
    return body and f"<table>{head}<tbody>{body}</tbody></table>"


def _sections(sections: dict[str, str], level: int = 2) -> str:
    return "".join(_tag(f"h{level}", title) + body for title, body in sections.items() if body)


class Page(NamedTuple):
    title: str
    content: str
    level: int = 1


def write_foundry(history: History, recap: Recap, folder: Path) -> None:
    """Import Data takes one document from a file. The `recap` is of what the players may know."""
    documents = {"journal": _Journal(history, recap).document()}
    if recap.rumours:
        documents["rumours"] = _rumours(recap)
    for file, document in documents.items():
        data = orjson.dumps(document | {"_stats": STATS}, option=orjson.OPT_INDENT_2)
        (folder / f"foundry-{file}.json").write_bytes(data + b"\n")


def _rumours(recap: Recap) -> dict[str, Any]:
    """A draw goes to the chat, so even the GM's table holds nothing secret."""
    return {
        "name": name(f"Rumours in {recap.colony}"),
        "description": text(f"What people are saying, as of day {recap.day:,}."),
        "formula": f"1d{len(recap.rumours)}",
        "replacement": True,
        "displayRoll": True,
        "results": [
            {"type": "text", "text": text(told), "range": [n, n], "weight": 1, "drawn": False}
            for n, told in enumerate(recap.rumours, 1)
        ],
    }


class _Journal:
    def __init__(self, history: History, recap: Recap) -> None:
        self._history, self._recap, self._today = history, recap, history.today
        self._terms = Terms.of(self._today.scenario)
        self._cards = sorted(history.cards(), key=lambda card: card.name.casefold())
        self._living = [card for card in self._cards if card.went is None]
        self._colony = self._today.scenario.name

    def document(self) -> dict[str, Any]:
        pages = [*self._news(), *self._places(), *self._prices(), *self._people()]
        return {
            "name": name(self._colony if self._history.players else f"{self._colony} (GM)"),
            "pages": [
                {
                    "name": name(page.title),
                    "type": "text",
                    "sort": 100_000 * nth,
                    "title": {"show": True, "level": page.level},
                    "text": {"format": HTML, "content": page.content},
                }
                for nth, page in enumerate((page for page in pages if page.content), 1)
            ],
        }

    def _dated(self, day: int, words: str) -> str:
        return f"{self._history.dates[day]}: {words}"

    def _news(self) -> Iterator[Page]:
        briefing, matters = self._history.briefing(), self._today.colony.matters
        when = "; ".join(filter(None, [self._terms.dated(briefing.day), briefing.sky]))
        sections = {
            part.heading: _list(part.sentences)
            if part.itemised
            else _tag("p", " ".join(part.sentences))
            for part in briefing.sections
            if not (matters and part.heading == "Decide")  # they have a page, with room for all
        }
        yield Page("Briefing", _tag("p", stopped(when)) + _sections(sections))
        aloud = f"<blockquote>{_tag('p', self._recap.text)}</blockquote>"
        yield Page("To read aloud", _tag("p", self._recap.heading) + aloud)
        yield Page("Open matters", "".join(map(self._matter, matters)))
        threads = self._history.threads.told(self._today)
        sections = {
            heading: "".join(self._thread(it) for it in threads if it.open is state)
            for heading, state in (("Open", True), ("Closed", False))
        }
        yield Page("Threads", _sections(sections))

    def _matter(self, matter: MatterView) -> str:
        truth = matter.truth and f"Secret: {stopped(matter.truth)}"
        due = f"To be settled by {self._terms.near(matter.due, self._today.day)}:"
        return (
            _tag("h2", flagged(f"{matter.id}. {matter.title}", matter.secret))
            + _tag("p", stopped(matter.text), truth, due)
            + _list(f"{label} ({option})" for option, label in matter.options.items())
        )

    def _thread(self, thread: Thread) -> str:
        steps = _list(self._dated(step.day, step.text) for step in thread.steps)
        return _tag("h3", thread.title) + steps + _tag("p", thread.stands)

    def _places(self) -> Iterator[Page]:
        colony = self._today.colony
        others = [places.outpost(place) for place in colony.places[1:]]
        sections = {
            "Outposts": _list(others),
            "Caches": _list(map(places.cache, colony.caches)),
            "The land": _list(self._history.timeline.on("land", self._today.day)),
        }
        home = f"{self._colony} is home."
        if not others:
            home += " It has no outposts."
        yield Page("Places", _tag("p", home) + _sections(sections))
        yield Page(self._colony, self._place(colony.home), 2)
        for place, told in zip(colony.places[1:], others, strict=True):
            yield Page(place.name, _tag("p", told) + self._place(place), 2)

    def _place(self, place: PlaceView) -> str:
        state = [*standing.food(place, None, False), *standing.scarce(place), standing.money(place)]
        built = [it for it in place.buildings if it.standing or it.planned]
        folk = [card.name for card in self._living if card.place == place.key]
        return _tag("p", " ".join(filter(None, state))) + _sections(
            {
                "Who lives here": _tag("p", ", ".join(folk)),
                "Buildings": _table(
                    ("Building", "Standing", "Damaged", "Planned"),
                    ((it.name, it.standing, it.damaged, it.planned) for it in built),
                ),
                "In the store": _table(("Item", "Count"), sorted(place.goods.items())),
            }
        )

    def _prices(self) -> Iterator[Page]:
        money, markets = self._terms.money, self._today.scenario.markets
        for market, (day, wares) in self._history.timeline.stalls.items():
            if market in markets:
                rows = (
                    (item, stock, f"{money(price)} for {lot:,}" if lot > 1 else money(price))
                    for item, (stock, lot, price, _) in sorted(wares.items())
                )
                last = "At its last visit, on" if day < self._today.day else "On"
                table = _table(("For sale", "Stock", "Price"), rows)
                when = _tag("p", f"{last} {self._terms.dated(day)}.")
                yield Page(
                    f"Prices: {market}", when + (table or _tag("p", "Nothing was for sale."))
                )

    def _people(self) -> Iterator[Page]:
        rows = (
            (it.name, "" if it.age is None else it.age, it.nature, it.place or "home")
            for it in self._living
        )
        gone = _list(card.headline for card in self._cards if card.went is not None)
        roster = _table(("Name", "Age", "Who they are", "Where"), rows)
        yield Page("People", roster + _sections({"Gone": gone}))
        if len(self._living) <= OWN_PAGES:
            yield from (Page(card.name, self._person(card, 2), 2) for card in self._living)
            return
        for letter, cards in groupby(self._living, lambda card: card.name.casefold()[0]):
            people = _sections({card.name: self._person(card, 3) for card in cards})
            yield Page(f"People: {letter.upper()}", people, 2)

    def _person(self, card: Card, level: int) -> str:
        aged = "" if card.age is None else f"aged {card.age}"
        nature = capital(", ".join(filter(None, [card.nature, aged])))
        about = [
            nature,
            card.trained and f"Trained in {card.trained}",
            f"Lives with {listed(card.household)}" if card.household else "",
            card.want and f"Wants {card.want}",
        ]
        scores = [f"{score:+}" if score else 0 for score in card.abilities.values()]
        goods = [self._terms.amount(count, item) for item, count in card.goods.items()]
        if card.coin:
            goods.append(self._terms.money(card.coin))
        life = (self._dated(it.day, marked(it.text, it.secret)) for it in card.life)
        sections = {
            "Today": _tag("p", card.headline) + _list(card.why),
            "Ties": _list(map(self._tie, card.ties)),
            "Belongings": _tag("p", goods and stopped(capital(", ".join(goods)))),
            "Life story": _list(life),
        }
        return (
            _tag("p", " ".join(stopped(each) for each in about if each))
            + _tag("blockquote", card.note and marked(card.note, card.secret))
            + _table(map(str.upper, card.abilities), [scores])
            + _sections(sections, level)
        )

    def _tie(self, tie: Bond) -> str:
        since = "" if tie.since is None else f", since {self._history.dates[tie.since]}"
        asides = "; ".join(filter(None, [tie.because, "secret" if tie.secret else ""]))
        return f"{capital(tie.what)}: {tie.to}{since}" + (f" ({asides})" if asides else "")
