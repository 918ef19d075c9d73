"""Threads of what befalls a whole place."""

from collections import Counter

from sim import events
from sim.events import reasons
from sim.report.saga.beats import Beat, is_raid, losses
from sim.report.saga.stakes import stakes
from sim.report.saga.threads.pattern import HARD_TIMES, Fate, Pattern, still_here
from sim.report.text.terms import Terms
from sim.report.text.words import an, capital, counted, listed, the, with_verb
from sim.views.day import DayView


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
        dates = [self.terms.date_of(beat.day) for beat in self.beats]
        raids = sum(is_raid(self.terms, beat.event) for beat in self.beats)
        years = " to ".join(dict.fromkeys([dates[0].year_name, dates[-1].year_name]))
        return f"The {'raids' if raids > 1 else 'raid'} of {years}{self._at()}"

    def waits_on(self, today: DayView) -> str:
        if not (place := self._peopled(today)):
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
        return len(self.beats) > 2 or any(beat.fates for beat in self.beats)

    def title(self) -> str:
        return f"{capital(the(self.fortune))}{self._at()} in the {self._when()}"

    def waits_on(self, today: DayView) -> str:
        ill = [name for name in sorted(self.abed) if (it := still_here(today, name)) and it.ailment]
        return f"{with_verb(ill, 'is', 3)} still in bed." if ill else ""

    def label(self, beat: Beat) -> str:
        ill = listed([event.who for event in beat.all(events.LaidUp)], 2)
        return f"it strikes {ill}" if ill else super().label(beat)


class Hunger(Pattern):
    """Hard times, what brought them on, and whom they killed or drove off."""

    kind, cools = "hunger", 120
    _SIGNS = events.RationingBegan | events.FamineBegan | events.FiresWentOut | events.Slaughtered

    @staticmethod
    def begins(terms: Terms, beat: Beat) -> bool:
        event = beat.event
        driven = isinstance(event, Fate) and event.cause in HARD_TIMES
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
        return super().is_warm(day) or self._is_hard()

    def led_to_it(self, beat: Beat) -> bool:
        event = beat.event
        lost = any(item in self.terms.meals for item in losses(self.terms, event))
        return event.place == self.place and (lost or isinstance(event, events.CaravanLost))

    def is_a_story(self) -> bool:
        grave = any(beat.all(events.FamineBegan) or beat.fates for beat in self.beats)
        return super().is_a_story() and (grave or len({it.event.event for it in self.beats}) > 3)

    def outline(self) -> list[Beat]:
        """Rations may be cut and restored, and the fires go out, over and over."""
        kept = []
        for beat in self.beats:
            alike = [each for each in self.beats if type(each.event) is type(beat.event)]
            again = isinstance(beat.event, events.RationingBegan | events.FiresWentOut)
            ended = isinstance(beat.event, events.RationingEnded)
            if beat is (alike[0] if again else alike[-1] if ended else beat):
                kept.append(beat)
        return kept

    def steps(self) -> list[tuple[int, str]]:
        told = []
        for beat in self.outline():
            more = sum(type(each.event) is type(beat.event) for each in self.beats) - 1
            again = more and isinstance(beat.event, events.RationingBegan | events.FiresWentOut)
            tail = f" It was to happen {counted(more, 'more time')}." if again else ""
            told.append((beat.day, beat.text + tail))
        return told

    def title(self) -> str:
        years = [self.terms.date_of(it.day).year for it in (self.first, self.beats[-1])]
        if self.beats[-1].day - self.first.day > self.terms.scenario.calendar.year_length:
            return f"The hungry years{self._at()}, {years[0]} to {years[1]}"
        cold = isinstance(self.first.event, events.FiresWentOut)
        cold = cold or getattr(self.first.event, "cause", "") == reasons.COLD
        if famines := [beat for beat in self.beats if beat.all(events.FamineBegan)]:
            return f"The famine{self._at()} in the {self._when(famines[0])}"
        return f"The {'cold' if cold else 'hungry'} {self._when()}{self._at()}"

    def waits_on(self, today: DayView) -> str:
        if not (place := self._peopled(today)):
            return ""
        if place.famine or place.rationing:
            return "The famine goes on." if place.famine else "Rations are still short."
        return "The fires are still out." if place.fireless else ""

    def label(self, beat: Beat) -> str:
        fortune = getattr(beat.event, "fortune", "")
        return f"{the(fortune)} takes food" if fortune else super().label(beat)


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
        return "It still stands." if self._peopled(today) else ""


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
        place = self._peopled(today)
        return f"It is now {an(place.stage)}." if place and place.stage else ""
