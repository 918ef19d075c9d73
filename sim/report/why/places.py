"""Why an outpost is there, how it fares or why it was given up; and how a party stands."""

from collections.abc import Iterable

from sim import events
from sim.events import reasons
from sim.report.text import places
from sim.report.text.story import line_of, notable
from sim.report.text.terms import Terms
from sim.report.why.memory import LATELY
from sim.report.why.witness import Why, Witness
from sim.views.day import DayView
from sim.views.party import PartyView
from sim.views.place import PlaceView

NEWS = 4  # the latest pieces of a place's, that one chain tells
_ORIGINS = events.OutpostPlanned | events.OutpostFounded | events.SetOut | events.LeftLying
_NEWS = events.HandsMoved | events.Died | events.Left | events.LostLoad | events.FortuneStruck


class PlaceWitness:
    """As `Witness`, for the one place of that name."""

    def __init__(self, name: str) -> None:
        self._name, self._witness = name, Witness()
        self._story: list[events.Event] = []  # since it began
        self._fate: Why | None = None

    def recall(self, happened: Iterable[events.Event]) -> None:
        """Take in events of days that are too long ago to be seen one by one."""
        for event in happened:
            if self._name not in (event.place, getattr(event, "outpost", "")):
                continue
            if isinstance(event, _ORIGINS) and self._fate:  # the name is another place's now
                self._story, self._fate = [], None
            if isinstance(event, _ORIGINS | _NEWS | events.Delivered):
                self._story.append(event)

    def see(self, today: DayView, happened: list[events.Event]) -> None:
        self._witness.see(today, happened)
        self.recall(happened)
        for event in happened:
            if isinstance(event, events.OutpostAbandoned) and event.place == self._name:
                terms = Terms.of(today.scenario)
                line = line_of(terms, [event])
                headline = line.marked(f"On {terms.dated(line.day)}, {line.clause}")
                chain = self._chain(today, event.cause == reasons.STARVED_OUT)
                self._fate = Why(self._name, "given up", event.day, headline, chain)

    def why(self, today: DayView) -> Why:
        place = today.colony.everywhere[self._name]
        if self._fate:
            return self._fate
        if place.settled:
            state, headline = _state(place), places.outpost(place)
        elif isinstance(place, PartyView):
            state, headline = _state(place), places.party(place)
        else:
            state, headline = "cache", places.cache(place)
        return Why(self._name, state, today.day, headline, self._chain(today, state == "hungry"))

    def _chain(self, today: DayView, hungry: bool) -> tuple[str, ...]:
        """How it began, what has befallen it, what last came and went, and why it lacks food."""
        terms, story = Terms.of(today.scenario), self._story
        trail = self._witness.trail_at(terms, self._name, today.day)
        latest = {(type(event), event.place): event for event in story}
        marks = [e for e in latest.values() if isinstance(e, _ORIGINS | events.Delivered)]
        settled = any(isinstance(event, events.OutpostFounded) for event in marks)
        if settled or hungry:  # a hungry party's own chain begins with its setting out
            marks = [event for event in marks if not isinstance(event, events.SetOut)]
        lines = [line_of(terms, [event], self._name) for event in marks]
        news = [e for e in story if isinstance(e, _NEWS) and today.day - e.day < 6 * LATELY]
        lines += notable(terms, news, self._name)[-NEWS:]
        lines.sort(key=lambda line: line.day)
        chain = [line.marked(line.dated(terms, today.day)) for line in lines]
        return tuple(dict.fromkeys([*chain, *(trail.shortage(False) if hungry else [])]))


def _state(place: PlaceView) -> str:
    if not place.present:
        return "empty"
    short = place.rationing or not place.meals or any(person.hungry for person in place.present)
    return "hungry" if short else "well"
