"""The briefing: one screen of what a GM must know today."""

import re
import textwrap
from collections.abc import Callable, Iterable, Iterator
from itertools import islice

import attrs

from sim import events
from sim.events import CommandFailed, Died, Encountered, Event, GotLost, Left
from sim.log.run import RECENT, Run
from sim.report.hooks import hooks
from sim.report.recall import Recall
from sim.report.saga.beats import Beat, beats_in, is_raid
from sim.report.saga.threads import moved
from sim.report.text.sentences import telling_of
from sim.report.text.sentences.telling import FRESH, NEWS
from sim.report.text.story import Line, notable
from sim.report.text.terms import Terms
from sim.report.text.today.coming import coming
from sim.report.text.today.growth import stage
from sim.report.text.today.matters import to_decide
from sim.report.text.today.needs import standing
from sim.report.text.today.people import vanished, warned
from sim.report.text.today.places import outposts, road
from sim.report.text.today.standing import food, money, people, scarce, toll
from sim.report.text.words import capital, clipped, counted, number, sentence
from sim.views.changes import Changes
from sim.views.day import DayView

LINES, WIDTH = 27, 70  # of the sections' text, so that with headings it fits 80 columns
LONGEST = 3 * WIDTH - 20  # of one sentence: a GM's note may run to pages
FAILURES = 3  # told in full; any more are counted
MEETINGS = 4  # likewise
MATTERS = 10  # lines
CHANGES = 7  # the most that are told
DETAILS = 4  # lines of news, past which a detail is not added to them
_ITEMISED = ("road", "met", "outposts", "decide", "failed", "changed", "threads", "hooks")
Loss = Died | Left
Meeting = Encountered | GotLost
Raised = dict[int, events.MatterRaised]  # by number


@attrs.frozen
class Section:
    key: str  # such as "people" or "food"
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
    weekday: str = ""  # if the calendar has weeks, and today lies in one

    @property
    def dateline(self) -> str:
        return ", ".join(filter(None, [self.weekday, self.date]))


def briefing(
    today: DayView,
    happened: Iterable[Event],
    recall: Recall | None = None,
    beats_in: Callable[[Terms, Iterable[Event]], Iterable[Beat]] = beats_in,
) -> Briefing:
    """Today's briefing, on the events since the last advance began.

    Threads and hooks look further back, at what is in `recall`. Hooks and what is coming are for
    the GM alone. Whoever gives many briefings can bring a `beats_in` that remembers.
    """
    terms, colony, home = Terms.of(today.scenario), today.colony, today.colony.home
    happened = list(happened)
    # The log's figure is of everybody's food, and so is home's only while nobody is elsewhere.
    elsewhere = colony.is_spread or any(event.place for event in happened)
    before = None if elsewhere else next(filter(None, map(_food_days, happened)), None)
    recall = recall or Recall(happened, [])
    recalled = list(beats_in(terms, recall.news))
    happened = [event for event in happened if _is_news(event, today.day)]
    lines = notable(terms, happened)
    losses = [line for line in lines if isinstance(line.last, Loss)]
    losses.sort(key=lambda it: (today.day - it.day >= 7, -it.weight, -len(it.names), -it.day))
    lost = sum(len(line.names) for line in losses)
    famine = any(place.famine for place in colony.places)
    hook_lines, news_lines = (4, 4) if colony.is_spread or colony.matters else (6, 3)
    missing = vanished(today, today.since - 1)  # with the records made before the advance
    parts = {
        "people": _fit(
            [*_losses(today, losses), missing, *people(colony, lost)], 9 if famine else 7
        ),
        "stage": _fit(stage(colony), 3),
        "road": _some(list(road(colony)), 6, "party", "frontier party RUN"),
        "met": _meetings(today, [line for line in lines if isinstance(line.last, Meeting)]),
        "food": _fit(food(home, before, colony.is_spread), 4),
        "needs": _needs(today),
        "scarce": _fit(scarce(home), 3),
        "money": _fit([money(home)], 2),
        "outposts": _some(list(outposts(colony)), 4, "outpost", "frontier status RUN --json"),
        "decide": _matters(today),
        "failed": _failures(today, [n for n in lines if isinstance(n.last, CommandFailed)]),
        "changed": [],
        "threads": [],
        "coming": [] if today.players else _fit(coming(today), 3),
        "hooks": [],
    }

    def room() -> int:
        return LINES - sum(_height(part, key in _ITEMISED) for key, part in parts.items())

    if not today.players:
        parts["hooks"] = _hooks(today, recalled, recall, min(hook_lines, room() - news_lines))
    threads = moved(today, recalled, max(today.since, today.day - RECENT + 1))
    spare = min(4, room() - 2 * news_lines + 2)
    parts["threads"] = _fit(islice(threads, 2), max(spare, 3 * (room() > 0)), itemised=True)
    news = [line for line in lines if not isinstance(line.last, Loss | Meeting | CommandFailed)]
    raised = {it.id: it for it in recall.news if isinstance(it, events.MatterRaised)}
    quiet = ["There is no other news."] if today.day and not losses and colony.settlers else []
    parts["changed"] = _changes(today, news, raised, max(news_lines, room())) or quiet
    sections = tuple(
        Section(
            key, _heading(today, key), tuple(warned(today, text) for text in part), key in _ITEMISED
        )
        for key, part in parts.items()
        if part
    )
    date, sky = terms.date(today.day), terms.sky(today.sky)
    return Briefing(today.scenario.name, today.day, date, sky, sections, terms.weekday(today.day))


def _heading(today: DayView, key: str) -> str:
    """A scenario's only need heads its own section, if its name fits the margin."""
    needs = list(today.scenario.needs)
    if key == "needs" and len(needs) == 1 and len(needs[0]) < 9:
        return capital(needs[0])
    return key.title()


def _needs(today: DayView) -> list[str]:
    """Those that will run out soonest come first."""
    home, spread = today.colony.home, today.colony.is_spread
    names = sorted(home.needs, key=home.days_of)
    told = [_fit(standing(home, name, spread and name == names[0]), 3) for name in names]
    return _fit((text for its in told for text in its), 5)


def _hooks(today: DayView, recalled: list[Beat], recall: Recall, lines: int) -> list[str]:
    """A grave one that is new this week is never crowded out by another."""
    kept: list[str] = []
    for hook in hooks(today, recalled, recall.then):
        text = clipped(hook.text, LONGEST)
        pressing = hook.pressing and lines > 2
        if pressing or _height([*kept, text], itemised=True) <= max(3, lines):
            kept.append(text)
    return kept


def _food_days(event: Event) -> tuple[int, int] | None:
    """The day, and the days of food at its end, if this event is where that changed."""
    days = Changes(event).food_days if isinstance(event, events.Closing) else None
    return None if days is None else (event.day, days)


def _is_news(event: Event, today: int) -> bool:
    briefed = telling_of(type(event)).briefed
    return briefed is not None and briefed(event, today - event.day)


def news_since(run: Run, first: int, heard: list[Event] | None = None) -> Iterator[Event]:
    """The events for a briefing on the days from `first` on, read as cheaply as may be.

    If the last advance began before that, its deaths, departures and failures are still told.
    `heard` spares a search of the log, if the news of those days is in hand.
    """

    def read(kinds: Iterable[type[Event]], first: int, last: int | None = None) -> Iterator[Event]:
        return map(events.read, run.events(first, last, kinds={kind.name for kind in kinds}))

    today = DayView.of(run.book)
    fates = {person.fate_day for person in today.colony.gone}
    due = {event.day or 0 for event in today.scenario.events}
    for day in sorted(fates | due):
        if today.since <= day < first:
            yield from read([Died, Left, CommandFailed], day, day)
    yield from islice(filter(_food_days, read([events.DayEnded], first, first + FRESH)), 1)
    briefed = [kind for kind in events.KINDS.values() if telling_of(kind).briefed]
    yield from read(briefed, first) if heard is None else heard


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


def _dated(today: DayView, line: Line) -> str:
    """Dates are left off what was spread over months, and off the founding."""
    timely = line.day > 0 and (line.day - line.since <= 2 * FRESH or isinstance(line.last, Loss))
    text = line.dated(Terms.of(today.scenario), today.day) if timely else line.text
    return line.marked(clipped(text, LONGEST - 10))


def _losses(today: DayView, lines: list[Line]) -> list[str]:
    """The deaths and departures of these days; if they are too many to tell, their sum first."""
    told = [_dated(today, line) for line in lines[:6]]
    cut = any(
        line.names[1:] and text.endswith("...") for line, text in zip(lines, told, strict=False)
    )
    if len(lines) <= 4 and not cut and _height(told) <= 4:
        return told
    dead, left = (sum(len(n.names) for n in lines if type(n.last) is kind) for kind in (Died, Left))
    when = "Of late" if dead + left < len(today.colony.gone) else "In all"
    # Where "... and 13 others went too" is cut short, it ends with the sentence before.
    told = [re.sub(r"(?<=\.) [^.]+\.\.\.$", "", text) for text in told]
    return _fit([f"{when}, {toll(dead, left)}.", *told], 4)


def _failures(today: DayView, lines: list[Line]) -> list[str]:
    told = _fit((_dated(today, line) for line in lines[:FAILURES]), 4, itemised=True)
    return _with_the_rest(told, len(lines), f"frontier replay RUN --event {CommandFailed.name}")


def _with_the_rest(told: list[str], in_all: int, command: str, noun: str = "") -> list[str]:
    """With where to read of those for which there was no room."""
    if not (more := in_all - len(told)):
        return told
    rest = counted(more, f"more {noun}") if noun else f"{number(more)} more"
    return [*told, f"For {rest}: {command}"]


def _matters(today: DayView) -> list[str]:
    """The first is always told in full, and any others while they leave room for the news."""
    told = [clipped(text, 4 * LONGEST) for text in to_decide(today)]
    kept = told[:1]
    for text in told[1:]:
        if _height([*kept, text], itemised=True) <= MATTERS:
            kept.append(text)
    more = f"{counted(len(told) - len(kept), 'more matter')}, and " if len(told) > len(kept) else ""
    return [*kept, f"For {more}what each option does: frontier matters RUN"] if told else []


def _some(sentences: list[str], lines: int, noun: str, command: str) -> list[str]:
    return _with_the_rest(_fit(sentences, lines, itemised=True), len(sentences), command, noun)


def _meetings(today: DayView, lines: list[Line]) -> list[str]:
    """They wait for the GM, so no other news takes their room. The players' own come first."""
    players = {person.name for person in today.colony.settlers if person.player}
    parties = {party.key for party in today.colony.parties if party.has_players}

    def urgency(line: Line) -> tuple[bool, int]:
        return line.last.place in parties or not players.isdisjoint(line.names), line.day

    lines = [line for line in lines if urgency(line)[0] or today.day - line.day < FRESH]
    kept: dict[Line, str] = {}
    for line in sorted(lines, key=urgency, reverse=True)[:MEETINGS]:
        text = line.marked(line.dated(Terms.of(today.scenario), today.day))
        if urgency(line) == (True, today.day):  # it is about to be played
            kept[line] = clipped(text, 3 * LONGEST)
        elif _height([*kept.values(), text := clipped(text, LONGEST)], itemised=True) <= 6:
            kept[line] = text
    told = [kept[line] for line in sorted(kept, key=lambda line: (line.day, lines.index(line)))]
    return _with_the_rest(told, len(lines), "frontier replay RUN --event encounter,lost")


def _with_scene(today: DayView, line: Line, raised: Raised) -> str:
    """The end of a matter means nothing without its scene, and is old news if that is forgotten."""
    text, end = _dated(today, line), line.last
    if not isinstance(end, events.OfMatter):
        return text
    if end.id not in raised:
        return text if today.day - end.day < RECENT else ""
    scene = clipped(sentence(raised[end.id].text), 2 * LONGEST)
    return text.replace(f"[{end.title}]", f"[{end.title}] {scene}", 1)


def _changes(today: DayView, news: list[Line], raised: Raised, lines: int) -> list[str]:
    """What matters most, or is freshest, in the order in which it happened.

    There is always room for a raid, a famine, and the end of a matter that was grave.
    """
    grave = {matter.id for matter in raised.values() if matter.grave}

    def worth(line: Line) -> float:
        stirring = telling_of(type(line.last)).stirring
        if line.last.matter and isinstance(line.last, events.Handed):
            stirring -= 1.5  # the matter's own words have told of it
        stirring += 9 * alarming(line) + bool(line.names) / 4
        return line.weight + stirring - min(2, (today.day - line.day) / 90)

    def alarming(line: Line) -> bool:
        raid = is_raid(Terms.of(today.scenario), line.last)
        famine = isinstance(line.last, events.FamineBegan | events.FamineEnded | events.RanOut)
        settled = isinstance(line.last, events.MatterDecided) and line.last.id in grave
        return (raid or famine or settled) and today.day - line.day < RECENT

    def topic(line: Line) -> str:
        return telling_of(type(line.last)).topic.format_map(vars(line.last)) or line.text

    latest = {(line.last.place, topic(line)): line for line in news}
    news = [n for n in latest.values() if n.weight >= NEWS or today.day - n.since < FRESH]
    kept: dict[Line, str] = {}
    for line in sorted(news, key=worth, reverse=True)[: 2 * CHANGES]:
        text = _with_scene(today, line, raised)
        if not text:
            continue
        fits = len(kept) < CHANGES and _height([*kept.values(), text], itemised=True) <= lines
        fits = fits and (line.weight >= NEWS or len(kept) < DETAILS)
        first_of_its_kind = all(each.last.event != line.last.event for each in kept)
        if fits or (alarming(line) and first_of_its_kind):
            kept[line] = text
    return [kept[line] for line in sorted(kept, key=lambda line: (line.since, news.index(line)))]
