"""Each settler's life: what made it theirs, and not the daily round."""

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from sim import events
from sim.events import Event, wants
from sim.report.following import Passing
from sim.report.saga.beats import Beat
from sim.report.saga.kin import nearest
from sim.report.saga.wording import some_of, untitled
from sim.report.text.folk import wish_of
from sim.report.text.story import Line, line_of, names_in
from sim.report.text.terms import Terms
from sim.report.text.today.people import introduced
from sim.report.text.words import clipped, counted, introduce, listed, times
from sim.scenario.model import ties
from sim.views.day import DayView
from sim.views.job import JobView
from sim.views.settler import SettlerView

LONGEST = 2000  # letters of one moment: a GM's note may run to pages
SPELL, PAUSE = 3, 7  # missed suppers that are worth telling, and fed days that end a spell
MOODS = 180  # days for which talk of leaving is the same talk
STEADY = 3  # years at one kind of work, after which leaving it is told by itself
_PASSING = events.ToolBroke | events.Calamity | events.Forgiven | events.Mourned
_FAMILY = {
    ties.PARENT: "Child of",
    ties.PARTNER: "Wed to",
    ties.LOST: "Once wed to",
    ties.CHILD: "Parent of",
}
_SETTLED = {ties.RIVAL: "They made it up", ties.CREDITOR: "It was paid", ties.DEBTOR: "It was paid"}


class Moment(NamedTuple):
    day: int
    text: str
    secret: bool = False


class Trade(NamedTuple):
    """A year's chief work, which was not that of the year before."""

    day: int  # the last of that year
    activity: str
    new: bool  # going back to an old one is no news


class Life:
    def __init__(self) -> None:
        self.moments: list[Moment] = []
        self.jobs: Counter[str] = Counter()  # weeks at each, this year
        self.trades: list[Trade] = []
        self.sickbeds = self.mishaps = 0
        self.hungry: list[int] = []  # the days of the latest spell
        self.restless = -MOODS  # the day on which that was last told
        self.stayed = True
        self.lived: Counter[str] = Counter()  # weeks at each activity, in all
        self.matters: dict[int, Moment] = {}  # that were raised, and not settled
        self.gained: set[str] = set()  # the kinds of want that have been told of
        self.bonds: dict[frozenset[str], Moment] = {}  # the moment that made each tie
        self.hopes: dict[type[Event], Moment] = {}  # courting, or expecting: told until it ends


class Lives:
    """`see` each day from 0."""

    def __init__(self) -> None:
        self._lives: dict[str, Life] = {}

    def _of(self, name: str) -> Life:
        return self._lives.get(name) or self._lives.setdefault(name, Life())

    def follow(self, day: Passing) -> None:
        self.see(day.today, day.happened, day.beats)

    def see(self, today: DayView, happened: Sequence[Event], beats: list[Beat]) -> None:
        terms = Terms.of(today.scenario)
        for beat in beats:
            parts = _parts_in(beat)
            for name in beat.names:
                self._note(today, name, beat, parts.get(name, []))
            self._mourn(today, beat)
        for event in happened:
            if type(event) is events.WentHungry:
                life = self._of(event.who)
                if life.hungry and event.day - life.hungry[-1] > PAUSE:
                    life.moments += _spell(terms, event.who, life.hungry)
                    life.hungry = []
                life.hungry.append(event.day)
        if today.day % 7 == 1:
            for person in today.colony.settlers:
                self._of(person.name).jobs[person.doing] += not person.child
        if terms.ends_year(today.day):
            for life in self._lives.values():
                if life.jobs:
                    life.trades += _new_trade(today, life)
                    life.lived += _weeks(today, life)
                    life.jobs = Counter()

    def _note(self, today: DayView, name: str, beat: Beat, theirs: list[list[Event]]) -> None:
        terms, life, event = Terms.of(today.scenario), self._of(name), beat.event
        life.sickbeds += any(isinstance(own[0], events.LaidUp) for own in theirs)
        theirs = [own for own in theirs if not isinstance(own[0], events.FellIll)]
        if isinstance(event, _PASSING) or not theirs or not _is_new(life, beat):
            return
        if isinstance(event, events.Remembered) and name == event.by:
            return
        if isinstance(event, events.Untied) and _settle(terms, life, event):
            return
        if isinstance(event, events.Recovered) and not (event.grave or event.healed):
            return
        if isinstance(event, events.Injured) and event.cause in terms.scenario.activities:
            life.mishaps += 1
            if life.mishaps > 1:
                return  # the summary counts them
        text = _as_it_befell(today, name, life, beat, theirs)
        moment = Moment(beat.day, clipped(text, LONGEST), beat.secret)
        if isinstance(event, events.MatterRaised) and not beat.after:
            life.matters[event.id] = moment  # it is told when it is settled
            return
        if isinstance(event, events.Wanted | events.Expecting):
            life.hopes[type(event)] = moment
            return
        life.moments.append(moment)
        if isinstance(event, events.Tied):
            life.bonds[_bond(event)] = moment
        if isinstance(event, events.GaveUp) or getattr(event, "kind", "") == ties.PARTNER:
            life.hopes.pop(events.Wanted, None)
        elif isinstance(event, events.Born):
            life.hopes.pop(events.Expecting, None)

    def _mourn(self, today: DayView, beat: Beat) -> None:
        """A death or a leaving is part of the lives of those who were close."""
        terms = Terms.of(today.scenario)
        for event in beat.fates:
            fate = line_of(terms, [event], event.place).clause.removeprefix(event.who)
            for kind, name in nearest(today, event.who):
                gone = getattr(today.colony.everyone.get(name), "fate_day", None)
                if gone is None or (gone == event.day and isinstance(event, events.Died)):
                    text = f"{name}'s {ties.counterpart(kind)} {event.who}{fate}"
                    self._of(name).moments.append(Moment(event.day, text, beat.secret))

    def told(self, today: DayView, name: str) -> list[Moment]:
        life, terms = self._of(name), Terms.of(today.scenario)
        last = getattr(today.colony.everyone.get(name), "fate_day", today.day)
        moments = [*_spell(terms, name, life.hungry), *life.moments]
        moments += _working_life(terms, name, [*life.trades, *_new_trade(today, life)])
        moments += [*life.hopes.values(), *life.matters.values()]
        return sorted((it._replace(day=min(it.day, last)) for it in moments), key=lambda it: it.day)

    def summary(self, today: DayView, name: str) -> list[str]:
        """What the life has come to, in a few sentences."""
        terms, life = Terms.of(today.scenario), self._of(name)
        person, told = today.colony.everyone[name], []
        has = "has " if isinstance(person, SettlerView) else ""
        if isinstance(person, SettlerView):
            want = person.want and f"wants {wish_of(terms, person)}"
            age = "" if person.age is None else f"is {person.age or 'not a year old'}"
            stands = listed([age, want])
            who = (
                introduce(name, person.traits, ["child"])
                if person.child
                else introduced(terms, person)
            )
            told += [f"{who} {stands}."] if stands else []
        if work := (life.lived + _weeks(today, life)).most_common(2):
            doings = [terms.doing(each) for each, weeks in work if 3 * weeks > work[0][1]]
            told.append(f"{name} {has}lived mostly by {listed(doings)}.")
        kin = {kind: [t.to for t in person.ties if t.kind == kind] for kind in _FAMILY}
        told += [f"{_FAMILY[kind]} {listed(names, 8)}." for kind, names in kin.items() if names]
        if life.sickbeds > 1:
            told.append(f"Sickness or injury {has}laid {name} up {times(life.sickbeds)}.")
        return told


def _as_it_befell(
    today: DayView, name: str, life: Life, beat: Beat, theirs: list[list[Event]]
) -> str:
    """A beat, told for one settler's life."""
    terms, event = Terms.of(today.scenario), beat.event
    if isinstance(event, events.Born) and event.who == name:
        parents = f" to {listed(event.parents)}" if event.parents else ""
        named = f", and named for {event.named_for}" if event.named_for else ""
        return f"{name} was born{parents}{named}."
    if isinstance(event, events.Arrived):
        return _came(today, name, beat, theirs[0][0])
    if isinstance(event, events.MatterDecided):
        came = [it.text for it in beat.after if name in it.names and not _is_mourning(it)]
        if raised := life.matters.pop(event.id, None):
            return " ".join([raised.text, untitled(beat.line.text, event), *came])
        return " ".join([beat.line.text, *came])
    if beat.deed or isinstance(event, events.OfMatter):
        return " ".join([beat.line.text, *(it.text for it in beat.after if name in it.names)])
    if isinstance(event, events.OutpostFounded | events.OutpostPlanned | events.HandsMoved):
        members = [name, *(each for each in event.members if each != name)]
        return line_of(terms, [type(event).of(vars(event) | {"members": members})]).text
    return " ".join(line_of(terms, own).text for own in theirs)


def _parts_in(beat: Beat) -> dict[str, list[list[Event]]]:
    """By settler, their events in each line that has any."""
    parts: dict[str, list[list[Event]]] = {}
    for line in beat.lines:
        own: dict[str, list[Event]] = {}
        for event in line.events:
            for name in dict.fromkeys(names_in(event)):
                # Whom they mourn is told with the death.
                if not (isinstance(event, events.Mourned) and event.who == name):
                    own.setdefault(name, []).append(event)
        for name, theirs in own.items():
            parts.setdefault(name, []).append(theirs)
    return parts


def _is_new(life: Life, beat: Beat) -> bool:
    """Talk of leaving comes and goes, and is told once for a stretch of it."""
    if isinstance(beat.event, events.GrewRestless):
        new, life.restless = beat.day - life.restless >= MOODS, beat.day
        life.stayed = not new
        return new
    if isinstance(beat.event, events.SettledDown):
        new, life.stayed = not life.stayed, True
        return new
    if isinstance(beat.event, events.Fulfilled):
        kind = wants.parts(beat.event.want)[0]
        key = beat.event.want if kind in (wants.STONE, wants.OUTDO) else kind
        new = key not in life.gained and kind != wants.QUIET
        life.gained.add(key)
        return new
    return True


def _is_mourning(line: Line) -> bool:
    return isinstance(line.last, events.Mourned)


def _bond(event: events.Tying) -> frozenset[str]:
    return frozenset([event.who, event.to, event.kind, ties.counterpart(event.kind)])


def _settle(terms: Terms, life: Life, event: events.Untied) -> bool:
    """The end of a quarrel or a debt is told with its beginning, if that was."""
    made = life.bonds.pop(_bond(event), None)
    if made is None or event.kind in (ties.PARTNER, ties.FRIEND) or event.secret or event.matter:
        return False
    ending = _SETTLED.get(event.kind, "They were quits")
    date, then = terms.date_of(event.day), terms.date_of(made.day)
    when = date.in_month if date.year == then.year else f"{date.in_month} {date.year_name}"
    life.moments[life.moments.index(made)] = made._replace(text=f"{made.text} {ending} {when}.")
    return True


def _came(today: DayView, name: str, beat: Beat, arrival: Event) -> str:
    terms, person = Terms.of(today.scenario), today.colony.everyone.get(name)
    text = line_of(terms, [arrival]).text.rstrip(".")
    age = getattr(person, "age", None)
    kin = [f"{other} ({kind})" for kind, other in nearest(today, name) if other in beat.names]
    others = [each for each in beat.line.names[:20] if each != name]  # past that, they are many
    company = listed(kin, 4) if kin else some_of(others, 2)
    came = f"{name} was {age}, and came" if age else f"{name} came"
    return f"{text}. {came} {f'with {company}' if company else 'alone'}."


def _spell(terms: Terms, name: str, days: list[int]) -> list[Moment]:
    if len(days) < SPELL:
        return []
    until = terms.near(days[-1], days[0])
    return [
        Moment(
            days[0],
            f"{name} went hungry, and by {until} had missed {counted(len(days), 'supper')}.",
        )
    ]


def _weeks(today: DayView, life: Life) -> Counter[str]:
    """At each activity, this year."""
    weeks = Counter[str]()
    for job, count in life.jobs.items():
        view = JobView(today.scenario, job)
        if view.spec and view.kind != "rest":
            weeks[view.activity] += count
    return +weeks


def _new_trade(today: DayView, life: Life) -> list[Trade]:
    """This year's, if it is not what it was."""
    weeks, was = _weeks(today, life), life.trades[-1].activity if life.trades else ""
    if weeks.total() < 12 or (chief := weeks.most_common(1)[0][0]) == was:
        return []
    if 4 * weeks[was] > weeks[chief]:
        return []
    return [Trade(today.day, chief, life.lived[chief] < 12)]


def _working_life(terms: Terms, name: str, trades: list[Trade]) -> list[Moment]:
    """Changes that follow soon on each other are told together."""
    year, told = terms.scenario.calendar.year_length, list[Moment]()
    spells: list[list[Trade]] = []  # each begins with the work that was left
    for was, now in pairwise(trades):
        if now.new and spells and now.day - spells[-1][-1].day < STEADY * year:
            spells[-1].append(now)
        elif now.new:
            spells.append([was, now])
    for was, first, *later in spells:
        old, new = terms.doing(was.activity), terms.doing(first.activity)
        years = round((first.day - was.day) / year)
        if told and years >= STEADY:
            text = f"After {counted(years, 'year')} of {old}, {name} took up {new}"
        else:
            text = (
                f"{name} took up {new}" if told else f"{name} had by now turned from {old} to {new}"
            )
        more = listed([terms.doing(it.activity) for it in later])
        told.append(Moment(first.day, f"{text}{more and f', and later tried {more}'}."))
    return told
