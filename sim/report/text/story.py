"""Events as lines of a story: the news of a day, and its routine folded away."""

from collections.abc import Iterable

import attrs

from sim.log.book import Book, Entry
from sim.report.text.routine import SMALL, Routine, work
from sim.report.text.sentences import MINOR, TELLINGS, Told
from sim.report.text.terms import Terms
from sim.report.text.words import capital, counted, listed, stopped, with_aside
from sim.world.goods import SETTLER

# Kinds that tell of the GM's own hand, which players never read of.
_BEHIND_THE_SCREEN = frozenset(
    ("spared", "cheated_death", "altered", "scenario_changed", "event_failed", "taken_back")
) | {"recorded"}
_OF_GOODS = ("given", "taken", "founded", "fortune")
_BOOKKEEPING = ("seq", "day", "event", "who", "moves", "values", "dice", "secret")


@attrs.frozen
class Line:
    """A sentence on one event, or on several of a kind."""

    day: int
    kind: str
    weight: int  # 1 a detail, 2 news, 3 major, 4 grave; 0 is routine
    text: str
    names: tuple[str, ...] = ()  # every settler that it is about, named in the text or not
    secret: bool = False  # for the GM alone
    since: int = 0  # the day of the first of its events; `day` is that of the last
    clause: str = ""  # the text as it would stand after a comma

    def dated(self, terms: Terms, today: int) -> str:
        """The text, opening with when it happened."""
        when = terms.span(self.since, self.day, today, "and")
        opening = f"{'On' if self.day - max(1, self.since) < 2 else 'Between'} {when}"
        # The GM's own words may be in any tense.
        own_words = self.kind in ("fortune", "noted") and not self.clause.startswith("it was noted")
        return f"{opening}{':' if own_words else ','} {self.clause}"

    @property
    def hidden(self) -> bool:
        """Whether it is a secret of the story's, which a GM must be warned not to read out."""
        return self.secret and self.kind not in _BEHIND_THE_SCREEN


def notable(book: Book, events: Iterable[Entry], players: bool = False) -> list[Line]:
    """The lines of weight 1 or more, in order. Like events share one, even over many days."""
    terms = Terms.of(book.scenario)
    daily = terms.work.union(SMALL)
    groups: dict[object, list[Entry]] = {}
    for event in [e for e in events if e["event"] not in daily]:
        telling = TELLINGS.get(event["event"])
        key: object = id(event)
        if telling and telling.alike is not None:
            key = tuple(event.get(field) for field in ("event", "secret", *telling.alike))
        groups.setdefault(key, []).append(event)
    lines = (line_of(terms, group) for group in groups.values())
    return [
        line
        for line in lines
        if line.text and line.weight >= MINOR and not (players and line.secret)
    ]


def routine(book: Book, events: Iterable[Entry]) -> str:
    """One day's work and what came of it, in a sentence or two. Day 0 has none."""
    if not book.day or not book.summary["population"]:
        return ""
    terms, tally = Terms.of(book.scenario), Routine()
    tally.add(terms, events)
    return f"{tally.at_work(terms)} {tally.output(terms)}".strip()


def line_of(terms: Terms, events: list[Entry]) -> Line:
    """The line for one event of any kind, or for several that are alike."""
    event, told = events[-1], Told(terms, events)
    kind, weight = event["event"], 0
    if kind in terms.work and "activity" in event:
        text = work(terms, event)
    elif kind in SMALL:
        text = SMALL[kind](terms, event)
    elif telling := TELLINGS.get(kind):
        text = telling.text(told)
        weight = telling.weight if isinstance(telling.weight, int) else telling.weight(told)
    else:
        text, weight = (work(terms, event), 0) if _is_work(event) else (_unknown(event), MINOR)
    names = tuple(dict.fromkeys(name for each in events for name in names_in(each)))
    clause = stopped(text)
    text = clause if clause.startswith(names) else capital(clause)  # a name stays as typed
    secret = (
        bool(event.get("secret"))
        or kind in _BEHIND_THE_SCREEN
        or bool(terms.secrets and _gives_away(terms, events))
    )
    return Line(event["day"], kind, weight, text, names, secret, events[0]["day"], clause)


def names_in(event: Entry) -> list[str]:
    """The settlers whom an event is about."""
    sides = [str(event[side]) for side in ("from", "to", "buyer", "seller") if side in event]
    others = [side.removeprefix(SETTLER) for side in sides if side.startswith(SETTLER)]
    return [event["who"], *others] if event.get("who") else others


def kinds_of_event(terms: Terms) -> list[str]:
    """All that have a sentence of their own."""
    return sorted({*terms.work, *SMALL, *TELLINGS})


def with_dice(terms: Terms, event: Entry) -> str:
    """The sentence for one event, with its dice and what only the GM knows. It may be empty."""
    text = line_of(terms, [event]).text
    asides = [terms.roll(event)]
    if event["event"] in ("restocked", "sought"):
        asides = [", ".join(filter(None, [*asides, f"result {event['result']}"]))]
    elif event["event"] in ("fell_ill", "injured"):
        asides.append(f"{counted(event['days'], 'day')} in bed")
    elif event["event"] == "fortune" and event["days"]:
        asides.append(f"lasts {counted(event['days'], 'day')}")
    asides.append("secret" * bool(event.get("secret")))
    aside = "; ".join(filter(None, asides))
    return with_aside(text, aside)


def _gives_away(terms: Terms, events: list[Entry]) -> bool:
    """Whether a sentence on them could name a secret item or market."""
    named = {event.get(field) for event in events for field in ("market", "item")}
    if events[0]["event"] in _OF_GOODS:
        named |= {move[2] for event in events for move in event.get("moves", ())}
    return not terms.secrets.isdisjoint(named)


def _is_work(event: Entry) -> bool:
    """Of an activity that the scenario has since dropped."""
    return {"who", "activity"} <= event.keys() and ("check" in event or "wage" in event)


def _unknown(event: Entry) -> str:
    """An event of a newer engine, from its name and its plain fields."""
    what = f"{event.get('who', '')} {event['event'].replace('_', ' ')}".strip()
    fields = [
        f"{key.replace('_', ' ')} {value}"
        for key, value in event.items()
        if key not in _BOOKKEEPING and isinstance(value, str | int) and value != ""
    ]
    return f"{what}: {listed(fields)}" if fields else what
