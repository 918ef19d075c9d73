"""The briefing: one screen of what a GM must know today."""

import textwrap
from collections.abc import Iterable, Iterator
from itertools import islice

import attrs

from sim.log.book import Book, Entry
from sim.log.run import Run
from sim.report.text.coming import coming
from sim.report.text.hooks import hooks
from sim.report.text.sentences import NEWS, TELLINGS
from sim.report.text.standing import Today, food, money, people, scarce, toll
from sim.report.text.story import Line, notable
from sim.report.text.words import clipped, number, with_aside

# The kinds of event that can be news in a briefing. Illness is read from the state.
KINDS = frozenset(TELLINGS) - {
    "went_hungry", "weather_changed", "fortune_ended", "settled_down", "caravan_left", "founded",
    "grew_restless", "forgiven", "building_begun", "recorded", "caravan_delayed", "fell_ill",
}  # fmt: skip
LINES, WIDTH = 25, 70  # of the sections' text, so that with headings it fits 80 columns
LONGEST = 3 * WIDTH - 20  # of one sentence: a GM's note may run to pages
FAILURES = 3  # told in full; any more are counted
CHANGES = 7  # the most that are told
FRESH = 14  # days for which a detail is worth a mention
_ITEMISED = ("failed", "changed", "hooks")
_LOSSES = ("died", "left")
# Kinds of which only the latest is news, by what they are about.
_PASSING = {
    "season_began": "season", "fires_went_out": "fires", "famine_began": "famine",
    "famine_ended": "famine", "rationing_began": "rations", "rationing_ended": "rations",
}  # fmt: skip
# Added to the weight of what lasts, and taken from what the other sections show anyway.
_STIRRING = {"building_finished": 2, "arrived": 1, "discovered": 0.5, "season_began": -1}
_FLEETING = ("injured", "recovered", "tool_broke", "calamity", "became_commoner")


@attrs.frozen
class Section:
    key: str  # people, food, scarce, money, failed, changed, coming or hooks
    heading: str
    sentences: tuple[str, ...]
    itemised: bool  # a line for each sentence reads better than a paragraph


@attrs.frozen
class Briefing:
    title: str  # the colony's name
    day: int
    date: str
    sky: str  # the season and the weather, if the scenario has them
    sections: tuple[Section, ...]  # in reading order; none is empty


def briefing(book: Book, events: Iterable[Entry], players: bool = False) -> Briefing:
    """Today's briefing. `events` are those since the last advance began.

    For `players` it leaves out hooks, the future, hidden sites and secrets.
    """
    today = Today.of(book, players)
    events = list(events)
    before = next(filter(None, map(_food_days, events)), None)
    events = [event for event in events if _is_news(event, book.day)]
    lines = notable(book, events, players)
    losses = [line for line in lines if line.kind in _LOSSES]
    losses.sort(key=lambda line: (-line.weight, -len(line.names)))
    lost = sum(len(line.names) for line in losses)
    parts = {
        "people": _fit([*_losses(today, losses), *people(today, lost)], 7),
        "food": _fit(food(today, before), 4),
        "scarce": _fit(scarce(today), 3),
        "money": _fit([money(today)], 2),
        "failed": _failures(today, [line for line in lines if line.kind == "event_failed"]),
        "changed": [],
        "coming": [] if players else _fit(coming(today), 4),
        "hooks": [] if players else _fit(hooks(today, events), 4, itemised=True),
    }
    room = LINES - sum(_height(part, key in _ITEMISED) for key, part in parts.items())
    news = [line for line in lines if line.kind not in (*_LOSSES, "event_failed")]
    quiet = ["There is no other news."] * (book.day > 0 and not losses and bool(today.people))
    parts["changed"] = _changes(today, news, max(2, room)) or quiet
    sections = tuple(
        Section(key, key.title(), tuple(part), key in _ITEMISED)
        for key, part in parts.items()
        if part
    )
    terms = today.terms
    return Briefing(
        book.scenario.name, book.day, terms.date(book.day), terms.sky(today.colony), sections
    )


def _food_days(event: Entry) -> tuple[int, int] | None:
    """The day, and the days of food at its end, if this event is where that changed."""
    for entity, key, value in event.get("values", ()):
        if key == "food_days" and entity == "colony":
            return event["day"], value
    return None


def _is_news(event: Entry, today: int) -> bool:
    kind = event["event"]
    if kind not in KINDS:
        return False
    if kind == "recovered" and not {"grave", "healed"} & event.keys():
        return False
    if kind == "tool_broke" and event["left"] > 1:
        return False
    if kind == "season_began" and not event["day"]:
        return False
    fleeting = kind in _FLEETING or event.get("cause") == "founder"
    return not fleeting or today - event["day"] < FRESH


def news_since(run: Run, first: int) -> Iterator[Entry]:
    """The events for a briefing on the days from `first` on, read as cheaply as may be.

    If the last advance began before that, its deaths, departures and failures are still told.
    """
    book = run.book
    fates = {values.get("fate_day", 0) for values in book.values.values()}
    due = {event.get("day", 0) for event in book.scenario_data.get("events", ())}
    for day in sorted(fates | due):
        if book.since <= day < first:
            yield from run.events(day, day, kinds=(*_LOSSES, "event_failed"))
    yield from islice(filter(_food_days, run.events(first, first + FRESH, kinds=["day_ended"])), 1)
    yield from run.events(first, kinds=KINDS)


def _height(sentences: list[str], itemised: bool = False) -> int:
    """In lines, as the terminal has them."""
    blocks, indent = (sentences, "  ") if itemised else ([" ".join(sentences)], "")
    wrapper = textwrap.TextWrapper(WIDTH, subsequent_indent=indent, break_on_hyphens=False)
    return sum(len(wrapper.wrap(block)) for block in blocks)


def _fit(sentences: Iterable[str], lines: int, itemised: bool = False) -> list[str]:
    """As many as there is room for. They come the most important first."""
    kept: list[str] = []
    for text in filter(None, sentences):
        if _height([*kept, text := clipped(text, LONGEST)], itemised) <= lines:
            kept.append(text)
    return kept


def _dated(today: Today, line: Line) -> str:
    """Dates are left off what was spread over months, and off the founding."""
    timely = line.day > 0 and (line.day - line.since <= 2 * FRESH or line.kind in _LOSSES)
    text = line.dated(today.terms, today.day) if timely else line.text
    return with_aside(clipped(text, LONGEST - 10), "secret" * line.hidden)


def _losses(today: Today, lines: list[Line]) -> list[str]:
    """The deaths and departures of these days; if they are too many to tell, their sum first."""
    if len(lines) <= 4 and _height(told := [_dated(today, line) for line in lines]) <= 4:
        return told
    dead, left = (sum(len(n.names) for n in lines if n.kind == kind) for kind in _LOSSES)
    return _fit([f"In all, {toll(dead, left)}.", *(_dated(today, line) for line in lines[:6])], 4)


def _failures(today: Today, lines: list[Line]) -> list[str]:
    told = _fit((_dated(today, line) for line in lines[:FAILURES]), 4, itemised=True)
    if more := len(lines) - len(told):
        told.append(f"For {number(more)} more: frontier replay RUN --event event_failed")
    return told


def _changes(today: Today, news: list[Line], lines: int) -> list[str]:
    """What matters most, or is freshest, in the order in which it happened."""

    def worth(line: Line) -> float:
        return line.weight + _STIRRING.get(line.kind, 0) - min(2, (today.day - line.day) / 90)

    latest = {_PASSING.get(line.kind, line.text): line for line in news}
    news = [n for n in latest.values() if n.weight >= NEWS or today.day - n.since < FRESH]
    kept: dict[Line, str] = {}
    for line in sorted(news, key=worth, reverse=True)[: 2 * CHANGES]:
        text = _dated(today, line)
        if len(kept) < CHANGES and _height([*kept.values(), text], itemised=True) <= lines:
            kept[line] = text
    return [kept[line] for line in sorted(kept, key=lambda line: (line.since, news.index(line)))]
