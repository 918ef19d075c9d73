"""Today in pieces, for an interface to lay out as it likes."""

from collections.abc import Iterable, Iterator
from functools import partial
from itertools import groupby
from typing import NamedTuple

import attrs

from sim.api.live.campaign import Standing
from sim.api.recording import listed
from sim.campaign.seeds import draw_seed as draw_seed
from sim.campaign.writer import resume
from sim.events import Event
from sim.log.book import Entry
from sim.log.run import Run
from sim.report.briefing import Briefing, Section, news_since
from sim.report.briefing import briefing as whole_briefing
from sim.report.companies import companies_of
from sim.report.portrait import Portrait, portrait
from sim.report.recall import recall_of
from sim.report.saga.beats import Beat, beats_in
from sim.report.terminal import party
from sim.report.terminal.rows import Paragraph
from sim.report.text import prospects
from sim.report.text.terms import Terms
from sim.report.text.today.coming import schedule as schedule
from sim.report.text.today.matters import by_urgency, deadline
from sim.report.text.today.people import trades
from sim.report.text.today.places import cache
from sim.report.text.words import load
from sim.report.text.words import sentence as sentence
from sim.report.text.words import the as the
from sim.table.prospects import choices
from sim.views.day import DayView
from sim.views.matters import MatterView
from sim.views.settler import GoneView, SettlerView


def briefing(now: Standing) -> list[Section]:
    news, beats = news_since(now.run, now.run.recent_from), partial(now.kept(_Told).beats, now.run)
    return sections_of(whole_briefing(now.today, news, recall_of(now.run), beats))


class _Told:
    """The beats of each day that the last briefing recalled. Most are wanted again."""

    def __init__(self) -> None:
        self._last: tuple[object, object, dict[object, list[Beat]]] = None, None, {}

    def beats(self, run: Run, terms: Terms, news: Iterable[Event]) -> list[Beat]:
        scenario, renamed, before = self._last
        before = before if scenario is terms.scenario and renamed == run.book.renamed else {}
        ends, days = {mark.day: mark for mark in run.marks}, dict[object, list[Beat]]()
        for day, its in groupby(news, lambda event: event.day):
            happened = list(its)
            key = ends[day], len(happened)  # of an old day, only its matters are recalled
            days[key] = before[key] if key in before else list(beats_in(terms, happened))
        self._last = terms.scenario, run.book.renamed, days
        return [beat for beats in days.values() for beat in beats]


def sections_of(whole: Briefing) -> list[Section]:
    """Without the matters, which have room of their own, and the commands that tell more."""
    sections = []
    for section in whole.sections:
        told = (text.partition(": frontier ") for text in section.sentences)
        sentences = tuple(f"And {it.removeprefix('For ')}." if cut else it for it, cut, _ in told)
        sections.append(attrs.evolve(section, sentences=sentences))
    return [section for section in sections if section.key != "decide"]


class Option(NamedTuple):
    name: str
    label: str
    favour: str  # the chance that the colony would choose it
    roll: str
    effects: list[str]


class Matter(NamedTuple):
    it: MatterView
    judge: str
    deadline: str
    options: list[Option]


def matters(now: Standing) -> list[Matter]:
    """The gravest first, and then the soonest."""
    today, found = now.today, []
    if not today.colony.matters:
        return []
    weighed = {choice.id: choice for choice in choices(resume(now.run.book).world)}
    for matter in by_urgency(today):
        choice = weighed.get(matter.id)
        options = [
            Option(
                it.name,
                it.label,
                prospects.share(it.favour),
                it.roll,
                list(prospects.in_words(now.terms, it)),
            )
            for it in (choice.prospects if choice else [])
        ]
        judge = choice.judge if choice and choice.judge else "The colony"
        found.append(Matter(matter, judge, deadline(today, matter), options))
    return found


class Member(NamedTuple):
    it: SettlerView
    load: str
    pack: str


class Company(NamedTuple):
    title: str
    lines: dict[str, str]  # Way, Pace, Food and Spoils
    members: list[Member]
    baggage: str
    food_days: int


def companies(today: DayView) -> list[Company]:
    """As the party's sheet has them."""
    terms, found = Terms.of(today.scenario), []
    for it in companies_of(today):
        head, *rest = [row for row in party.company_of(terms, it) if isinstance(row, Paragraph)]
        members = [
            Member(
                p,
                f"{load(p.load)} of {load(p.limit)}",
                party.goods_in_words(terms, p.goods, p.coin),
            )
            for p in it.people
        ]
        baggage = party.goods_in_words(terms, it.party.goods, it.party.treasury) if it.party else ""
        lines = {row.lead.strip(): row.text for row in rest}
        found.append(Company(head.lead + head.text, lines, members, baggage, it.food_days))
    return found


def marching(today: DayView) -> dict[str, str]:
    """Each of those who are on the march with the players, and the hex that they are bound for."""
    parties = [it for it in today.colony.parties if it.has_players and it.journey.marching]
    return {person.name: party.journey.to for party in parties for person in party.people}


def caches(today: DayView) -> list[str]:
    return list(map(cache, today.colony.caches))


def belongings(today: DayView, person: SettlerView) -> str:
    """Without their coin."""
    return party.goods_in_words(Terms.of(today.scenario), person.goods, 0)


class Row(NamedTuple):
    """Somebody in a list of everybody."""

    name: str
    age: int | None
    what: str  # their trade; or what became of them
    doing: str
    state: list[str]


def living(today: DayView) -> list[Row]:
    """The players' characters first, and then by name."""
    terms = Terms.of(today.scenario)
    people = sorted(today.colony.settlers, key=lambda it: (not it.player, it.name.casefold()))
    return [
        Row(it.name, it.age, _what(terms, it), _doing(terms, it), list(_state(terms, it)))
        for it in people
    ]


def _what(terms: Terms, person: SettlerView) -> str:
    own = ["player's character"] if person.player else []
    own += ["child"] if person.child else []
    return ", ".join([*(own or trades(terms, person.trained)), *person.traits])


def _doing(terms: Terms, person: SettlerView) -> str:
    job = person.job
    at_work = job.spec and not (person.player or person.child or person.ailment or person.away)
    where = "away" if person.away else person.place
    return ", ".join(filter(None, [terms.doing(job.activity) if at_work else "", where]))


def _state(terms: Terms, person: SettlerView) -> Iterator[str]:
    if person.ailment:
        yield f"laid up with {terms.ailment(person.ailment)}"
    states = {"hungry": person.hungry, "restless": person.restless, "in debt": person.arrears}
    yield from (state for state, holds in states.items() if holds)


def gone(today: DayView) -> list[GoneView]:
    """The latest first."""
    return sorted(today.colony.gone, key=lambda it: -it.fate_day)


def person(now: Standing, name: str) -> Portrait:
    return portrait(now.run, now.today, name)


def records(now: Standing) -> list[Entry]:
    """As `api.records` has them, the latest first."""
    return listed(now.run)[::-1]
