"""Each settler's life: what made it theirs, and not the daily round."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from sim import events
from sim.events import Event
from sim.report.saga.beats import Beat
from sim.report.saga.kin import nearest
from sim.report.saga.wording import some_of
from sim.report.text.story import line_of, names_in
from sim.report.text.terms import Terms
from sim.report.text.words import clipped, counted, listed, stopped, times
from sim.scenario.model import ties
from sim.views.day import DayView
from sim.views.job import JobView

LONGEST = 2000  # letters of one moment: a GM's note may run to pages
SPELL, PAUSE = 3, 14  # missed suppers that are worth telling, and fed days that end a spell
MOODS = 180  # days for which talk of leaving is the same talk
_PASSING = events.FellIll | events.ToolBroke | events.Calamity | events.Forgiven


class Moment(NamedTuple):
    day: int
    text: str
    secret: bool = False


class Life:
    def __init__(self) -> None:
        self.moments: list[Moment] = []
        self.jobs: Counter[str] = Counter()  # weeks at each, this year
        self.trade = ""  # the work that was last told of
        self.sickbeds = 0
        self.hungry: list[int] = []  # the days of the latest spell
        self.restless = -MOODS  # the day on which that was last told
        self.stayed = True


class Lives:
    """`see` each day from 0. With `only`, it keeps no other life."""

    def __init__(self, only: str = "") -> None:
        self._only, self._lives = only, dict[str, Life]()

    def _of(self, name: str) -> Life:
        if self._only and name != self._only:
            return Life()
        return self._lives.get(name) or self._lives.setdefault(name, Life())

    def see(self, today: DayView, happened: Sequence[Event], beats: list[Beat]) -> None:
        terms = Terms.of(today.scenario)
        for beat in beats:
            for name in beat.names:
                if not self._only or name == self._only:
                    self._own(today, name, beat)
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
        if (
            today.day
            and today.scenario.date(today.day + 1).year != today.scenario.date(today.day).year
        ):
            for name, life in self._lives.items():
                if life.jobs:
                    moments, life.trade = _work(today, name, life)
                    life.moments += moments
                    life.jobs = Counter()

    def _own(self, today: DayView, name: str, beat: Beat) -> None:
        terms, life, event = Terms.of(today.scenario), self._of(name), beat.event
        theirs = [
            own
            for line in beat.lines
            if (own := [each for each in line.events if _is_theirs(name, each)])
        ]
        life.sickbeds += any(isinstance(own[0], events.LaidUp) for own in theirs)
        if isinstance(event, _PASSING) or not theirs or not _is_new(life, beat):
            return
        if isinstance(event, events.Recovered) and not (event.grave or event.healed):
            return
        if isinstance(event, events.Arrived):
            text = _came(today, name, beat, theirs[0][0])
        elif isinstance(event, events.OfMatter) and name in beat.line.names:
            text = " ".join(line.text for line in beat.lines)
        elif beat.deed or isinstance(event, events.OfMatter):
            text = " ".join(
                line.text for line in beat.lines if line is beat.line or name in line.names
            )
        elif isinstance(event, events.OutpostFounded | events.OutpostPlanned | events.HandsMoved):
            members = [name, *(each for each in event.members if each != name)]
            text = line_of(terms, [type(event).of(vars(event) | {"members": members})]).text
        else:
            text = " ".join(line_of(terms, own).text for own in theirs)
        life.moments.append(Moment(beat.day, clipped(text, LONGEST), beat.secret))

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
        moments = [*_spell(terms, name, life.hungry), *_work(today, name, life)[0], *life.moments]
        return sorted((it._replace(day=min(it.day, last)) for it in moments), key=lambda it: it.day)

    def sickbeds(self, name: str) -> str:
        count = self._of(name).sickbeds
        return f"Sickness or injury laid {name} up {times(count)} in all." if count > 1 else ""


def _is_theirs(name: str, event: Event) -> bool:
    """Whom they mourn is told with the death."""
    return name in names_in(event) and not (isinstance(event, events.Mourned) and event.who == name)


def _is_new(life: Life, beat: Beat) -> bool:
    """Talk of leaving comes and goes, and is told once for a stretch of it."""
    if isinstance(beat.event, events.GrewRestless):
        new, life.restless = beat.day - life.restless >= MOODS, beat.day
        life.stayed = not new
        return new
    if isinstance(beat.event, events.SettledDown):
        new, life.stayed = not life.stayed, True
        return new
    return True


def _came(today: DayView, name: str, beat: Beat, arrival: Event) -> str:
    terms, person = Terms.of(today.scenario), today.colony.everyone.get(name)
    text = line_of(terms, [arrival]).text.rstrip(".")
    age = getattr(person, "age", None)
    kin = [f"{kind} {other}" for kind, other in nearest(today, name) if other in beat.names]
    others = [each for each in beat.names if each != name]
    company = listed(kin, 4) if kin else some_of(others, 2)
    how = [f"aged {age}" if age else "", f"with {company}" if company else ""]
    return stopped(", ".join(filter(None, [text, *how])))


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


def _work(today: DayView, name: str, life: Life) -> tuple[list[Moment], str]:
    """The year's chief work, if it is not what it was; and that work."""
    terms, weeks = Terms.of(today.scenario), Counter[str]()
    for job, count in life.jobs.items():
        view = JobView(today.scenario, job)
        if view.spec and view.kind != "rest":
            weeks[view.activity] += count
    if not weeks.total() or (trade := weeks.most_common(1)[0][0]) == life.trade:
        return [], life.trade
    if life.trade and 2 * weeks[life.trade] > weeks[trade]:
        return [], life.trade
    doing = terms.doing(trade)
    if life.trade:
        text = f"{name} had by now turned from {terms.doing(life.trade)} to {doing}."
    else:
        text = f"{name} had found a living, mostly by {doing}."
    return [Moment(today.day, text)], trade
