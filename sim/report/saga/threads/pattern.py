"""How a kind of thread is declared: what begins one, what may follow, and what may have led to it.

A new kind is a subclass, listed in `PATTERNS`.
"""

from collections import Counter
from typing import ClassVar

from sim import events
from sim.events import reasons
from sim.report.saga.beats import Beat
from sim.report.saga.headlines import headline
from sim.report.saga.wording import gist
from sim.report.text.terms import Terms
from sim.report.text.words import season
from sim.views.day import DayView
from sim.views.place import PlaceView
from sim.views.settler import SettlerView

Fate = events.Died | events.Left
HARD_TIMES = ("starvation", reasons.HUNGER, reasons.DREAD, reasons.COLD)  # causes of a fate


class Pattern:
    """One thread as it is being found. It is made from its first beat, and then takes that too."""

    kind: ClassVar[str]
    cools: ClassVar[int] = 180  # days without a step, after which nothing more belongs to it
    appeal: ClassVar[float] = 1
    unkept = ("terms",)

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

    def steps(self) -> list[tuple[int, str]]:
        """The day and the words of each."""
        return [(beat.day, beat.text) for beat in self.beats]

    def outline(self) -> list[Beat]:
        """The steps that a short telling needs."""
        return self.beats

    def label(self, beat: Beat) -> str:
        """A step in a few words, to follow the title."""
        return headline(self.terms, beat) or gist(self.terms, beat)

    def _when(self, beat: Beat | None = None) -> str:
        """As in "winter of 412", for a beat or else the first."""
        date = self.terms.date_of((beat or self.first).day)
        named = self.terms.scenario.seasons and date.season
        name = season(date.season).removeprefix("the ")
        return f"{name} of {date.year_name}" if named else f"year {date.year_name}"

    def _peopled(self, today: DayView) -> PlaceView | None:
        """Its place, if anybody still lives there."""
        place = today.colony.everywhere.get(self.place)
        return place if place and place.settlers else None

    def _at(self) -> str:
        return f" at {self.place}" if self.place else ""


def still_here(today: DayView, name: str) -> SettlerView | None:
    person = today.colony.everyone.get(name)
    return person if isinstance(person, SettlerView) else None


def gone_in(beat: Beat) -> set[str]:
    return {event.who for event in beat.fates}
