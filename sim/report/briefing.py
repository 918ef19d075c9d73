"""The briefing: one screen of what a GM must know today."""

import textwrap
from collections.abc import Iterable, Iterator

import attrs

from sim.log.book import Book, Entry
from sim.log.run import Run
from sim.report.hooks import hooks
from sim.report.outlook import coming
from sim.report.sentences import NEWS, TELLINGS
from sim.report.state import Today, food, people, scarce
from sim.report.story import Line, notable
from sim.report.words import an, clipped, counted, listed, number, sentence, with_aside

# The only kinds of event that a briefing reads. Illness is read from the state.
KINDS = frozenset(TELLINGS) - {
    "went_hungry", "weather_changed", "fortune_ended", "settled_down", "caravan_left", "founded",
    "grew_restless", "forgiven", "building_begun", "recorded", "caravan_delayed",
}  # fmt: skip
LINES, WIDTH = 25, 70  # of the sections' text, so that with headings it fits 80 columns
LONGEST = 3 * WIDTH - 20  # of one sentence: a GM's note may run to pages
FAILURES = 3  # told in full; any more are counted
FRESH = 14  # days for which a detail is worth a mention
_LOSSES = ("died", "left")
# Of these only the latest is news.
_PASSING = ("season_began", "rationing_began", "rationing_ended", "famine_began", "famine_ended")
# Added to the weight of what lasts, and taken from what the other sections show anyway.
_STIRRING = {"building_finished": 1.5, "arrived": 1, "discovered": 0.5, "season_began": -1}


@attrs.frozen
class Section:
    key: str  # people, food, scarce, failed, changed, coming or hooks
    heading: str
    sentences: tuple[str, ...]


@attrs.frozen
class Briefing:
    title: str  # the colony's name
    day: int
    date: str
    sky: str  # "a hard winter, blizzard"; empty in a scenario without seasons or weather
    sections: tuple[Section, ...]  # in reading order; none is empty


def briefing(book: Book, events: Iterable[Entry], players: bool = False) -> Briefing:
    """Today's briefing. `events` are those since the last advance began; only `KINDS` matter.

    For `players` it leaves out hooks, the future, hidden sites and secrets.
    """
    today = Today.of(book, players)
    events = [event for event in events if event["event"] in KINDS]
    lines = notable(book, events, players)
    losses = sorted((line for line in lines if line.kind in _LOSSES), key=lambda n: -n.weight)
    failed = [line for line in lines if line.kind == "event_failed"]
    parts = {
        "people": _fit([*_losses(today, losses), *people(today)], 7),
        "food": _fit(food(today), 4),
        "scarce": _fit(scarce(today), 3),
        "failed": _failures(today, failed),
        "changed": [],
        "coming": [] if players else _fit(coming(today), 4),
        "hooks": [] if players else _fit(hooks(today, events), 4),
    }
    news = [line for line in lines if line.kind not in (*_LOSSES, "event_failed")]
    parts["changed"] = _changes(today, news, max(2, LINES - sum(map(_height, parts.values()))))
    sections = (Section(key, key.title(), tuple(part)) for key, part in parts.items() if part)
    voice = today.voice
    return Briefing(book.scenario.name, book.day, voice.date(book.day), _sky(today), (*sections,))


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
    yield from run.events(first, kinds=KINDS)


def _sky(today: Today) -> str:
    season, temper, weather = (today.colony.get(key) for key in ("season", "temper", "weather"))
    return ", ".join(
        filter(None, [an(f"{temper} {season}") if temper and season else season, weather])
    )


def _height(sentences: list[str]) -> int:
    return len(textwrap.wrap(" ".join(sentences), WIDTH, break_on_hyphens=False))


def _fit(sentences: Iterable[str], lines: int) -> list[str]:
    """As many as there is room for. They come the most important first."""
    kept: list[str] = []
    for text in filter(None, sentences):
        if _height([*kept, text := clipped(text, LONGEST)]) <= lines:
            kept.append(text)
    return kept


def _dated(today: Today, line: Line) -> str:
    when = today.voice.span(line.since, line.day, today.day) if today.day else ""
    aside = "; ".join(filter(None, [when, "secret" * line.hidden]))
    return line.text[0] + with_aside(clipped(line.text, LONGEST - 40), aside)[1:]


def _losses(today: Today, lines: list[Line]) -> list[str]:
    """The deaths and departures of these days; if they are too many to tell, their sum first."""
    told = [_dated(today, line) for line in lines]
    if _height(told) <= 4:
        return told
    dead, left = (sum(len(n.names) for n in lines if n.kind == kind) for kind in _LOSSES)
    total = [f"{counted(dead, 'settler')} died" * bool(dead), f"{number(left)} left" * bool(left)]
    lines = sorted(lines, key=lambda line: (-line.weight, -len(line.names)))
    return _fit([sentence(listed(total)), *(_dated(today, line) for line in lines[:6])], 4)


def _failures(today: Today, lines: list[Line]) -> list[str]:
    told = [_dated(today, line) for line in lines[:FAILURES]]
    while len(told) > 1 and _height(told) > 4:
        told.pop()
    if more := len(lines) - len(told):
        told.append(f"So did {number(more)} more: see `frontier replay RUN --event event_failed`.")
    return told


def _changes(today: Today, news: list[Line], lines: int) -> list[str]:
    """What matters most, or is freshest, in the order in which it happened."""

    def worth(line: Line) -> float:
        return line.weight + _STIRRING.get(line.kind, 0) - min(1.5, (today.day - line.day) / 90)

    latest = {line.kind: line for line in news}
    news = [
        line
        for line in news
        if (line.kind not in _PASSING or line is latest[line.kind])
        and (line.weight >= NEWS or today.day - line.since < FRESH)
    ]
    kept: list[Line] = []
    for line in sorted(news, key=worth, reverse=True)[: 3 * lines]:
        more = sorted([*kept, line], key=news.index)
        if _height([_dated(today, each) for each in more]) <= lines:
            kept = more
    return [_dated(today, line) for line in kept]
