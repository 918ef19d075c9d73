"""Events as lines of a story."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from sim import events
from sim.events import Event
from sim.report.text.dice import roll
from sim.report.text.sentences import Told, telling_of
from sim.report.text.sentences.gm import is_retold
from sim.report.text.sentences.telling import MINOR, ROUTINE, above_routine
from sim.report.text.terms import Terms
from sim.report.text.words import capital, marked, stopped, with_aside
from sim.world.goods import SETTLER

# What one record does to many people, and the fields in which their events then agree.
_AT_ONE_STROKE: dict[type[Event], tuple[str, ...]] = {
    events.Remembered: ("by", "kind"),
    events.Ordered: ("activity",),
    events.Mourned: ("dead",),
}


class Line(NamedTuple):
    """A sentence on one event, or on several of a kind."""

    last: Event  # of them
    since: int  # the day of the first
    weight: int  # 1 a detail, 2 news, 3 major, 4 grave; 0 is routine
    text: str
    clause: str  # the text as it would stand after a comma
    names: tuple[str, ...]  # every settler that it is about, named in the text or not
    secret: bool  # the GM must be warned not to read it out
    own_words: bool  # of the GM's, which may be in any tense
    events: tuple[Event, ...]

    @property
    def day(self) -> int:
        return self.last.day

    def dated(self, terms: Terms, today: int) -> str:
        """The text, opening with when it happened."""
        when = terms.span(self.since, self.day, today, "and")
        opening = f"{'On' if self.day - max(1, self.since) < 2 else 'Between'} {when}"
        return f"{opening}{':' if self.own_words else ','} {self.clause}"

    def marked(self, text: str) -> str:
        """Some wording of the line, with the warning if it needs one."""
        return marked(text, self.secret)


def notable(terms: Terms, happened: Sequence[Event], here: str = "") -> list[Line]:
    """The lines of weight 1 or more, in order. Like events of one place share one, even over
    many days."""
    groups: dict[object, list[Event]] = {}
    before = None
    for event in above_routine(happened):
        key: object = id(before if before and is_retold(terms, before, event) else event)
        before = event
        if (alike := telling_of(type(event)).alike) is not None:
            fields = (getattr(event, field) for field in alike)
            secret = event.secret or event.unseen
            key = (type(event), secret, event.place, event.on_road, event.matter, *fields)
        groups.setdefault(key, []).append(event)
    lines = (line_of(terms, group, here) for group in groups.values())
    return [line for line in lines if line.text and line.weight >= MINOR]


def line_of(terms: Terms, alike: Sequence[Event], here: str = "") -> Line:
    """The line for one event of any kind, or for several that are alike.

    It says where that was, unless that is home, or `here`, which the reader has been told of.
    """
    told = Told(terms, alike)
    telling = telling_of(type(told.last))
    weight = telling.weight if isinstance(telling.weight, int) else telling.weight(told)
    names = tuple(dict.fromkeys(name for event in alike for name in names_in(event)))
    clause = stopped(telling.text(told))
    own_words = telling.own_words is not None and telling.own_words(told)
    personal = weight == ROUTINE and names
    if clause and not personal and (where := _where(told.last, clause, here, bool(names))):
        clause, own_words = f"{where}{':' if own_words else ','} {clause}", False
    text = capital(clause, names)
    secret = not telling.backstage and (told.last.secret or _names_a_secret(told))
    return Line(
        told.last, alike[0].day, weight, text, clause, names, secret, own_words, tuple(alike)
    )


def _where(event: Event, clause: str, here: str, says_who: bool) -> str:
    says_itself = hasattr(event, "members") or isinstance(event, events.Explored)
    if event.place in ("", here) or event.place in clause or says_itself:
        return ""
    if not event.on_road:
        return f"at {event.place}"
    if says_who:
        return "on the road"
    # Several parties may be out. One that is to found an outpost has its name.
    if "'s party" in event.place:
        return f"in {event.place}"
    theirs = event.place.startswith("the people of ") or " porters" in event.place
    return f"among {event.place}" if theirs else f"on the way to {event.place}"


def names_in(event: Event) -> list[str]:
    """The settlers whom an event is about."""
    accounts = events.named(event, "account")
    sides = [name.removeprefix(SETTLER) for name in accounts if name.startswith(SETTLER)]
    others = [*getattr(event, "members", ()), *getattr(event, "parents", ())]
    return [*events.named(event, "settler"), *others, *getattr(event, "cast", {}).values(), *sides]


def with_dice(terms: Terms, event: Event, here: str = "", alike: Sequence[Event] = ()) -> str:
    """The sentence for one event, with its dice and what only the GM knows. It may be empty.

    It tells of those that are `alike` too.
    """
    aside, line = telling_of(type(event)).aside, line_of(terms, [event, *alike], here)
    asides = [
        roll(terms.scenario.rules, event),
        aside(event) if aside else "",
        "secret" if event.secret or line.secret else "",
    ]
    return with_aside(line.text, "; ".join(filter(None, asides)))


def each_with_dice(terms: Terms, happened: Iterable[Event], here: str = "") -> list[str]:
    """A sentence for each event that has one, unless the GM's own words go on to tell it."""
    told: list[list[Event]] = []
    for event in happened:
        if told and _share_a_sentence(told[-1][-1], event):
            told[-1].append(event)
            continue
        if told and is_retold(terms, told[-1][-1], event):
            told.pop()
        told.append([event])
    return [text for first, *rest in told if (text := with_dice(terms, first, here, rest))]


def _share_a_sentence(one: Event, other: Event) -> bool:
    """A sentence for each of many people would bury the rest."""
    keys = _AT_ONE_STROKE.get(type(one))
    if keys is None or type(one) is not type(other):
        return False
    return all(getattr(one, key) == getattr(other, key) for key in (*keys, "secret", "unseen"))


def _names_a_secret(told: Told[Event]) -> bool:
    """Whether their sentence could name a secret newcomer, item or market."""
    if any(event.unseen for event in told.events):
        return True
    if not told.terms.secrets:
        return False
    named = {name for e in told.events for of in ("market", "item") for name in events.named(e, of)}
    if telling_of(type(told.last)).names_moves:
        named.update(told.moved())
    return not told.terms.secrets.isdisjoint(named)
