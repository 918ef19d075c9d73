"""The kinds of thread."""

from collections import Counter
from typing import ClassVar

from sim import events
from sim.events import reasons
from sim.report.saga.beats import Beat, is_raid, losses
from sim.report.saga.wording import gist, headline, lowered, stakes
from sim.report.text.terms import Terms
from sim.report.text.words import an, capital, listed, the
from sim.scenario.model import ties
from sim.views.day import DayView
from sim.views.settler import SettlerView
from sim.world.goods import SETTLER

Fate = events.Died | events.Left


class Pattern:
    """One thread as it is being found. It is made from its first beat, and then takes that too."""

    kind: ClassVar[str]
    cools: ClassVar[int] = 180  # days without a step, after which nothing more belongs to it
    appeal: ClassVar[float] = 1

    def __init__(self, terms: Terms, first: Beat) -> None:
        self.terms, self.first, self.place = terms, first, first.event.place
        self.beats: list[Beat] = []
        self.over = False

    @staticmethod
    def begins(terms: Terms, beat: Beat) -> bool:
        raise NotImplementedError

    def follows(self, beat: Beat) -> bool:
        raise NotImplementedError

    def title(self) -> str:
        raise NotImplementedError

    def full_title(self) -> str:
        """For where its steps do not follow at once."""
        return self.title()

    def waits_on(self, today: DayView) -> str:
        """Why it is still open, as a sentence. Nothing, if it is not."""
        return ""

    def led_to_it(self, beat: Beat) -> bool:
        return False

    def take(self, beat: Beat) -> None:
        self.beats.append(beat)

    def listens_for(self) -> list[str]:
        """The settlers of whom a beat must name one, or "" for any beat."""
        return [""]

    def is_warm(self, day: int) -> bool:
        return not self.over and day - self.beats[-1].day <= self.cools

    def is_a_story(self) -> bool:
        return len({beat.day for beat in self.beats}) > 1

    def people(self) -> list[str]:
        return [name for name, _ in Counter(n for b in self.beats for n in b.names).most_common()]

    def outline(self) -> list[Beat]:
        """The steps that a short telling needs."""
        return self.beats

    def label(self, beat: Beat) -> str:
        """A step in a few words, to follow the title."""
        return headline(self.terms, beat) or gist(self.terms, beat)

    def _when(self) -> str:
        """As in "winter of 412"."""
        date = self.terms.scenario.date(max(1, self.first.day))
        seasons = self.terms.scenario.seasons
        return f"{date.month.season} of {date.year}" if seasons else f"year {date.year}"

    def _at(self) -> str:
        return f" at {self.place}" if self.place else ""


def _here(today: DayView, name: str) -> SettlerView | None:
    person = today.colony.everyone.get(name)
    return person if isinstance(person, SettlerView) else None


def _gone(beat: Beat) -> set[str]:
    return {event.who for event in beat.fates}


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
        return self._between_them(beat) or (isinstance(event, Fate) and len(beat.names) < 4)

    def led_to_it(self, beat: Beat) -> bool:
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
            not isinstance(beat.event, events.OfMatter) or beat.deed or _gone(beat)
            for beat in self.beats
        )

    def title(self) -> str:
        return capital(getattr(self.first.event, "title", ""))

    def waits_on(self, today: DayView) -> str:
        for matter in self._open.values():
            return f"It is to be decided by {self.terms.near(matter.due, today.day)}."
        brewing = any(sequel.id in self._ids for sequel in today.colony.sequels)
        return "More may come of it." if brewing else ""

    def outline(self) -> list[Beat]:
        raised = [it for it in self.beats[:-1] if isinstance(it.event, events.MatterRaised)]
        return [beat for beat in self.beats if beat not in raised]

    def label(self, beat: Beat) -> str:
        event = beat.event
        if not isinstance(event, events.OfMatter):
            return super().label(beat)
        title = lowered(event.title, beat.names)
        if not isinstance(event, events.MatterDecided):
            return title
        choice = f'"{event.label}"{", which failed" * event.failed}'
        return choice if capital(event.title) == self.title() else f"{title}, {choice}"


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

    def listens_for(self) -> list[str]:
        return list(self.two)

    def follows(self, beat: Beat) -> bool:
        if any(set(two) == set(self.two) for two in self._two_in(beat)):
            return True
        if isinstance(beat.event, events.MatterDecided):
            return set(self.two) <= set(beat.line.names)
        return bool(self._ties) and not _gone(beat).isdisjoint(self.two)

    def take(self, beat: Beat) -> None:
        super().take(beat)
        for event in beat.all(events.Tying):
            if {event.who, event.to} == set(self.two):
                if event.kind in (ties.PARTNER, ties.FRIEND, ties.RIVAL):
                    self._ties -= {ties.FRIEND, ties.RIVAL}
                (self._ties.add if isinstance(event, events.Tied) else self._ties.discard)(
                    event.kind
                )
        if born := beat.all(events.Born):
            self._ties.add(ties.PARTNER)
            self._children += [event.who for event in born]
        self.over = not _gone(beat).isdisjoint(self.two)

    def is_a_story(self) -> bool:
        """It takes a turn of its own: not a loan that is repaid, nor a run of births."""
        own = [beat for beat in self.beats if not isinstance(beat.event, events.OfMatter)]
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
        return listed(map(_of_tie, beat.all(events.Tying)[:1])).removesuffix("quits")

    def waits_on(self, today: DayView) -> str:
        if not all(_here(today, name) for name in self.two):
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
        return lowered(super().label(beat), beat.names)


class _Stricken(Pattern):
    """Of a fortune, and of those whom it laid up."""

    def __init__(self, terms: Terms, first: Beat) -> None:
        super().__init__(terms, first)
        self.fortune: str = getattr(first.event, "fortune", "")
        self.abed: set[str] = set()

    def follows(self, beat: Beat) -> bool:
        event = beat.event
        if isinstance(event, events.FortuneStruck):
            return (event.fortune, event.place) == (self.fortune, self.place)
        if not isinstance(event, events.Crisis) or self.abed.isdisjoint(beat.names):
            return False
        self.abed -= set(beat.names)
        return not isinstance(event, events.Recovered) or event.grave or event.healed

    def take(self, beat: Beat) -> None:
        super().take(beat)
        self.abed.update(event.who for event in beat.all(events.LaidUp))


class Raids(_Stricken):
    kind, cools = "raids", 360

    @staticmethod
    def begins(terms: Terms, beat: Beat) -> bool:
        return is_raid(terms, beat.event)

    def _guards(self) -> list[str]:
        spec = self.terms.scenario.fortunes.get(self.fortune)
        return list(spec.guarded_by) if spec else []

    def follows(self, beat: Beat) -> bool:
        built = {it.building for it in beat.all(events.BuildingFinished) if it.place == self.place}
        return not built.isdisjoint(self._guards()) or super().follows(beat)

    def title(self) -> str:
        dates = [self.terms.scenario.date(max(1, beat.day)) for beat in self.beats]
        raids = sum(is_raid(self.terms, beat.event) for beat in self.beats)
        years = " to ".join(dict.fromkeys([str(dates[0].year), str(dates[-1].year)]))
        return f"The raid{'s' * (raids > 1)} of {years}{self._at()}"

    def waits_on(self, today: DayView) -> str:
        place = today.colony.everywhere.get(self.place)
        if place is None or not place.settlers:
            return ""
        lacks = [it.name for it in place.buildings if it.name in self._guards() and not it.standing]
        return f"They may come again, and there is no {lacks[0]}." if lacks else ""

    def label(self, beat: Beat) -> str:
        if not is_raid(self.terms, beat.event):
            return super().label(beat)
        hurt = listed([event.who for event in beat.all(events.LaidUp)], 2)
        return f"a raid{hurt and f' that wounds {hurt}'}"


class Sickness(_Stricken):
    kind, cools = "sickness", 45

    @staticmethod
    def begins(terms: Terms, beat: Beat) -> bool:
        struck = isinstance(beat.event, events.FortuneStruck) and beat.all(events.LaidUp)
        return bool(struck) and not is_raid(terms, beat.event)

    def is_a_story(self) -> bool:
        return len(self.beats) > 2 or any(map(_gone, self.beats))

    def title(self) -> str:
        return f"{capital(the(self.fortune))}{self._at()} in the {self._when()}"

    def waits_on(self, today: DayView) -> str:
        ill = [name for name in sorted(self.abed) if (it := _here(today, name)) and it.ailment]
        return f"{listed(ill, 3)} {'are' if ill[1:] else 'is'} still in bed." if ill else ""

    def label(self, beat: Beat) -> str:
        ill = listed([event.who for event in beat.all(events.LaidUp)], 2)
        return f"it strikes {ill}" if ill else super().label(beat)


class Hunger(Pattern):
    """Hard times, what brought them on, and whom they killed or drove off."""

    kind, cools = "hunger", 120
    _SIGNS = events.RationingBegan | events.FamineBegan | events.FiresWentOut | events.Slaughtered
    _CAUSES = ("starvation", reasons.HUNGER, reasons.DREAD, reasons.COLD)

    @staticmethod
    def begins(terms: Terms, beat: Beat) -> bool:
        event = beat.event
        driven = isinstance(event, Fate) and event.cause in Hunger._CAUSES
        return not event.on_road and (driven or isinstance(event, Hunger._SIGNS))

    def follows(self, beat: Beat) -> bool:
        event = beat.event
        if event.place != self.place:
            return False
        eased = isinstance(event, events.RationingEnded | events.FamineEnded | events.WipedOut)
        weakened = isinstance(event, events.Died) and (event.hunger or 0) > 2
        helped = beat.deed and self._brings_food(beat) and self._is_hard()
        return eased or weakened or helped or self.begins(self.terms, beat)

    def _brings_food(self, beat: Beat) -> bool:
        moves = (move for event in beat.line.events for move in event.moves)
        return any(to.startswith("store") and item in self.terms.meals for _, to, item, _ in moves)

    def _is_hard(self) -> bool:
        kinds = Counter(type(beat.event) for beat in self.beats)
        famine = kinds[events.FamineBegan] > kinds[events.FamineEnded]
        return famine or kinds[events.RationingBegan] > kinds[events.RationingEnded]

    def is_warm(self, day: int) -> bool:
        return self._is_hard() or super().is_warm(day)

    def led_to_it(self, beat: Beat) -> bool:
        event = beat.event
        lost = any(item in self.terms.meals for item in losses(self.terms, event))
        return event.place == self.place and (lost or isinstance(event, events.CaravanLost))

    def is_a_story(self) -> bool:
        grave = any(beat.all(events.FamineBegan) or _gone(beat) for beat in self.beats)
        return super().is_a_story() and (grave or len(self.beats) > 2)

    def title(self) -> str:
        cold = isinstance(self.first.event, events.FiresWentOut)
        cold = cold or getattr(self.first.event, "cause", "") == reasons.COLD
        if any(beat.all(events.FamineBegan) for beat in self.beats):
            return f"The famine{self._at()} in the {self._when()}"
        return f"The {'cold' if cold else 'hungry'} {self._when()}{self._at()}"

    def waits_on(self, today: DayView) -> str:
        place = today.colony.everywhere.get(self.place)
        if place is None or not place.settlers:
            return ""
        if place.famine or place.rationing:
            return "The famine goes on." if place.famine else "Rations are still short."
        return "The fires are still out." if place.fireless else ""

    def label(self, beat: Beat) -> str:
        fortune = getattr(beat.event, "fortune", "")
        return f"{the(fortune)} takes food" if fortune else super().label(beat)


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
        self.over = self.who in _gone(beat)

    def is_a_story(self) -> bool:
        moods = events.GrewRestless | events.SettledDown
        return any(not isinstance(beat.event, moods) for beat in self.beats)

    def people(self) -> list[str]:
        return [self.who]

    def title(self) -> str:
        return f"{self.who}'s debt"

    def waits_on(self, today: DayView) -> str:
        person = _here(today, self.who)
        owed = person.arrears if person else 0
        return f"{self.who} still owes {self.terms.money(owed)}." if owed else ""


class Outpost(Pattern):
    kind, cools = "outpost", 36000

    def __init__(self, terms: Terms, first: Beat) -> None:
        super().__init__(terms, first)
        self.place = getattr(first.event, "outpost", "") or first.event.place

    @staticmethod
    def begins(terms: Terms, beat: Beat) -> bool:
        return isinstance(beat.event, events.OutpostPlanned | events.OutpostFounded)

    def follows(self, beat: Beat) -> bool:
        there = beat.event.place == self.place and not isinstance(beat.event, events.MatterRaised)
        return there and stakes(self.terms, beat) >= 4.5

    def take(self, beat: Beat) -> None:
        super().take(beat)
        self.over = isinstance(beat.event, events.OutpostAbandoned)

    def is_a_story(self) -> bool:
        return len(self.beats) > 2

    def title(self) -> str:
        return self.place

    def waits_on(self, today: DayView) -> str:
        place = today.colony.everywhere.get(self.place)
        return "It still stands." if place and place.settlers else ""


class Growth(Pattern):
    kind, cools, appeal = "growth", 36000, 0.7

    @staticmethod
    def begins(terms: Terms, beat: Beat) -> bool:
        return isinstance(beat.event, events.StageReached | events.StageLost)

    def follows(self, beat: Beat) -> bool:
        return self.begins(self.terms, beat) and beat.event.place == self.place

    def title(self) -> str:
        return f"The fortunes of {self.place or 'the colony'}"

    def waits_on(self, today: DayView) -> str:
        place = today.colony.everywhere.get(self.place)
        return f"It is now {an(place.stage)}." if place and place.stage and place.settlers else ""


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
        date = self.terms.scenario.date(max(1, self.first.day))
        return f"What the players did, from {date.month.name} {date.year}"

    def waits_on(self, today: DayView) -> str:
        out = any(party.has_players for party in today.colony.parties)
        return "The party is still on the road." if out else ""


PATTERNS: tuple[type[Pattern], ...] = (
    Affair, Pair, Raids, Sickness, Hunger, Debt, Outpost, Growth, Doings,
)  # fmt: skip
