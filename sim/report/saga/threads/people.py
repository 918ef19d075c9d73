"""Threads that are about particular people."""

import re

from sim import events
from sim.events import reasons
from sim.report.saga.beats import Beat
from sim.report.saga.stakes import stakes
from sim.report.saga.threads.pattern import HARD_TIMES, Fate, Pattern, gone_in, still_here
from sim.report.saga.wording import lowered, untitled
from sim.report.text.terms import Terms
from sim.report.text.words import capital, listed
from sim.scenario.model import ties
from sim.views.day import DayView
from sim.world.goods import SETTLER


class Affair(Pattern):
    """A matter and its sequels, what drove its people to it, and what soon became of them."""

    kind, cools = "matter", 1500

    def __init__(self, terms: Terms, first: Beat) -> None:
        super().__init__(terms, first)
        self._open: dict[int, events.MatterRaised] = {}
        self._ids: set[int] = set()
        self._cast = set(first.line.names)
        self._last = first.day  # on which one of its matters was raised or settled

    @staticmethod
    def begins(terms: Terms, beat: Beat) -> bool:
        return isinstance(beat.event, events.MatterRaised | events.MatterDecided)

    def follows(self, beat: Beat) -> bool:
        event = beat.event
        if isinstance(event, events.OfMatter):
            return event.id in self._ids or getattr(event, "after", 0) in self._ids
        if beat.day - self._last > 60 or self._cast.isdisjoint(beat.names):
            return False
        if isinstance(event, Fate):
            return len(beat.names) < 4 and not self._is_the_common_lot(event)
        return self._between_them(beat)

    def _is_the_common_lot(self, fate: Fate) -> bool:
        """Whether it came of the times or of ill health, and so not of the matter."""
        if any(it.who == fate.who for beat in self.beats for it in beat.all(events.LaidUp)):
            return False
        ills = (*self.terms.scenario.ailments, *self.terms.lacks, reasons.OLD_AGE)
        return fate.cause in (*HARD_TIMES, *ills)

    def led_to_it(self, beat: Beat) -> bool:
        if isinstance(beat.event, events.FortuneStruck):  # as a raid leads to the raiders' trail
            named = re.search(rf"\b{re.escape(beat.event.fortune)}", self.first.line.text, re.I)
            return bool(named) and self.first.day - beat.day < 20
        if self._cast.isdisjoint(beat.names) or isinstance(beat.event, events.OfMatter):
            return False
        troubled = isinstance(beat.event, events.GrewRestless) and len(beat.names) < 3
        return troubled or self._between_them(beat)

    def _between_them(self, beat: Beat) -> bool:
        return isinstance(beat.event, events.Tying) and self._cast.issuperset(beat.names)

    def take(self, beat: Beat) -> None:
        super().take(beat)
        event = beat.event
        if isinstance(event, events.OfMatter):
            self._ids.add(event.id)
            self._cast.update(beat.line.names)
            self._last = beat.day
            self._open.pop(event.id, None)
            if isinstance(event, events.MatterRaised):
                self._open[event.id] = event

    def is_a_story(self) -> bool:
        """One matter that was settled with nothing before or after it is only an incident."""
        return len(self._ids) > 1 or any(
            not isinstance(beat.event, events.OfMatter) or beat.deed or beat.fates
            for beat in self.beats
        )

    def title(self) -> str:
        return capital(getattr(self.first.event, "title", ""))

    def waits_on(self, today: DayView) -> str:
        for matter in self._open.values():
            return f"It is to be decided by {self.terms.near(matter.due, today.day)}."
        brewing = any(sequel.id in self._ids for sequel in today.colony.sequels)
        return "More may come of it." if brewing else ""

    def steps(self) -> list[tuple[int, str]]:
        """Only a sequel needs its title."""
        told = []
        for beat in self.beats:
            sequel = isinstance(beat.event, events.MatterRaised) and beat is not self.first
            told.append((beat.day, beat.text if sequel else untitled(beat.text, beat.event)))
        return told

    def outline(self) -> list[Beat]:
        raised = [it for it in self.beats[:-1] if isinstance(it.event, events.MatterRaised)]
        return [beat for beat in self.beats if beat not in raised]

    def label(self, beat: Beat) -> str:
        event = beat.event
        if isinstance(event, events.Tying) and all(name in self.title() for name in beat.names):
            return _of_tie(event)
        if not isinstance(event, events.OfMatter) or isinstance(event, events.MatterLapsed):
            return super().label(beat)
        title = lowered(event.title, beat.names)
        if not isinstance(event, events.MatterDecided):
            return title
        choice = _choice(event)
        return choice if capital(event.title) == self.title() else f"{title}, {choice}"


def _choice(event: events.MatterDecided) -> str:
    return f'"{event.label}"' + (", which failed" if event.failed else "")


_MADE = {
    ties.PARTNER: "a wedding",
    ties.FRIEND: "friendship",
    ties.RIVAL: "a quarrel",
    ties.CREDITOR: "a loan",
    ties.DEBTOR: "a loan",
    ties.SAVIOUR: "a life saved",
    ties.SAVED: "a life saved",
}
_ENDED = {ties.PARTNER: "a parting", ties.RIVAL: "peace", ties.FRIEND: "friends no more"}


def _of_tie(event: events.Tying) -> str:
    made = isinstance(event, events.Tied)
    return _MADE.get(event.kind, "kin") if made else _ENDED.get(event.kind, "quits")


class Pair(Pattern):
    """Two people: a friendship, a wedding, a child, a death; or a loan, a quarrel and a peace."""

    kind, cools, appeal = "pair", 3600, 0.9

    def __init__(self, terms: Terms, first: Beat) -> None:
        super().__init__(terms, first)
        self.two = self._two_in(first)[0]
        self._ties: set[str] = set()
        self._children: list[str] = []

    @staticmethod
    def _two_in(beat: Beat) -> list[tuple[str, ...]]:
        tied = [(event.who, event.to) for event in beat.all(events.Tying)]
        parents = [tuple(it.parents) for it in beat.all(events.Born) if len(it.parents) == 2]
        return [*tied, *parents]

    @staticmethod
    def begins(terms: Terms, beat: Beat) -> bool:
        return bool(Pair._two_in(beat))

    def _ties_in(self, beat: Beat) -> list[events.Tying]:
        return [it for it in beat.all(events.Tying) if {it.who, it.to} == set(self.two)]

    def listens_for(self) -> list[str]:
        return list(self.two)

    def follows(self, beat: Beat) -> bool:
        if any(set(two) == set(self.two) for two in self._two_in(beat)):
            return True
        if isinstance(beat.event, events.MatterDecided) and set(self.two) <= set(beat.line.names):
            return True
        return bool(self._ties) and not gone_in(beat).isdisjoint(self.two)

    def take(self, beat: Beat) -> None:
        super().take(beat)
        for event in self._ties_in(beat):
            if event.kind in (ties.PARTNER, ties.FRIEND, ties.RIVAL):
                self._ties -= {ties.FRIEND, ties.RIVAL}
            if isinstance(event, events.Tied):
                self._ties.add(event.kind)
            else:
                self._ties.discard(event.kind)
        if born := beat.all(events.Born):
            self._ties.add(ties.PARTNER)
            self._children += [event.who for event in born]
        self.over = not gone_in(beat).isdisjoint(self.two)

    def is_a_story(self) -> bool:
        """It takes a turn of its own: not a loan that is repaid, nor a run of births."""
        own = [beat for beat in self.beats if isinstance(beat.event, events.Tying | events.Born)]
        turns = {self.label(it) if it.all(events.Tying) else it.event.event for it in self.beats}
        weighty = sum(stakes(self.terms, beat) >= 2 for beat in self.beats)
        enough = ties.PARTNER in self._ties or weighty + len(turns) > 3
        return super().is_a_story() and bool(own) and len(turns) > 1 and enough

    def people(self) -> list[str]:
        return [*self.two, *self._children]

    def title(self) -> str:
        return listed(self.two)

    def full_title(self) -> str:
        turns = dict.fromkeys(filter(None, map(self._turn, self.beats)))
        return f"{self.title()}: {', '.join([*turns][-4:])}"

    def _turn(self, beat: Beat) -> str:
        if beat.fates:
            return "a death" if beat.all(events.Died) else "a leaving"
        if beat.all(events.Born):
            return "children" if self._children[1:] else "a child"
        return listed(map(_of_tie, self._ties_in(beat)[:1])).removesuffix("quits")

    def waits_on(self, today: DayView) -> str:
        if not all(still_here(today, name) for name in self.two):
            return ""
        if ties.RIVAL in self._ties:
            return "They are still at odds."
        if not self._ties.isdisjoint([ties.CREDITOR, ties.DEBTOR]):
            return "The debt is still owed."
        moving = today.day - self.beats[-1].day < today.scenario.calendar.year_length
        if moving and ties.PARTNER in self._ties:
            return "They keep house together."
        return "They are friends." if moving and ties.FRIEND in self._ties else ""

    def label(self, beat: Beat) -> str:
        event = beat.event
        if isinstance(event, events.Tying):
            return _of_tie(event)
        if isinstance(event, events.Born):
            return f"a child, {event.who}"
        if isinstance(event, events.MatterDecided) and all(it in event.title for it in self.two):
            return _choice(event)  # its title would only name them again
        return lowered(super().label(beat), beat.names)


class Debt(Pattern):
    """One settler's debt to the colony, and what it came to."""

    kind = "debt"

    def __init__(self, terms: Terms, first: Beat) -> None:
        super().__init__(terms, first)
        self.who = first.names[0]

    @staticmethod
    def begins(terms: Terms, beat: Beat) -> bool:
        return isinstance(beat.event, events.GrewRestless) and beat.event.cause == reasons.DEBT

    def listens_for(self) -> list[str]:
        return [self.who]

    def follows(self, beat: Beat) -> bool:
        event = beat.event
        helped = isinstance(event, events.Given) and event.to == SETTLER + self.who
        ended = isinstance(event, events.Forgiven | events.SettledDown | Fate)
        cast = isinstance(event, events.MatterDecided)
        return helped or ended or cast or self.begins(self.terms, beat)

    def take(self, beat: Beat) -> None:
        super().take(beat)
        self.over = self.who in gone_in(beat)

    def is_a_story(self) -> bool:
        moods = events.GrewRestless | events.SettledDown
        return any(not isinstance(beat.event, moods) for beat in self.beats)

    def people(self) -> list[str]:
        return [self.who]

    def title(self) -> str:
        return f"{self.who}'s debt"

    def waits_on(self, today: DayView) -> str:
        person = still_here(today, self.who)
        owed = person.arrears if person else 0
        return f"{self.who} still owes {self.terms.money(owed)}." if owed else ""


class Doings(Pattern):
    """What the players did, from one homecoming or long pause to the next."""

    kind, cools = "party", 45

    @staticmethod
    def begins(terms: Terms, beat: Beat) -> bool:
        return beat.deed

    def follows(self, beat: Beat) -> bool:
        home = any(getattr(each.event, "goal", "") == "home" for each in self.beats)
        self.over = beat.deed and home and isinstance(beat.event, events.SetOut)
        self.over = self.over and getattr(beat.event, "goal", "") != "home"
        return beat.deed and not self.over

    def is_a_story(self) -> bool:
        return len(self.beats) > 1

    def title(self) -> str:
        date = self.terms.date_of(self.first.day)
        return f"What the players did, from {date.month.name} {date.year_name}"

    def waits_on(self, today: DayView) -> str:
        out = any(party.has_players for party in today.colony.parties)
        return "The party is still on the road." if out else ""
