"""Why an outpost is there, how it fares or why it was given up; and how a party stands."""

from sim import events
from sim.events import reasons
from sim.report.following import Passing
from sim.report.text.story import line_of, notable
from sim.report.text.terms import Terms
from sim.report.text.today import places
from sim.report.why.memory import LATELY
from sim.report.why.witness import Why, Witness
from sim.views.day import DayView
from sim.views.party import PartyView
from sim.views.place import PlaceView

NEWS = 4  # the latest pieces of a place's, that one chain tells
FRESH = 6 * LATELY  # days for which they are news
_ORIGINS = events.OutpostPlanned | events.OutpostFounded | events.SetOut | events.LeftLying
_NEWS = events.HandsMoved | events.Died | events.Left | events.LostLoad | events.FortuneStruck
_TOLD = _ORIGINS | _NEWS | events.Delivered | events.OutpostAbandoned


class _Story:
    """One place's, since it began."""

    def __init__(self) -> None:
        self.marks: dict[tuple[str, str], events.Event] = {}  # the latest of each kind and place
        self.news: list[events.Event] = []
        self.fate: Why | None = None


class PlaceWitness:
    """As `Witness`, for places as well as people."""

    def __init__(self) -> None:
        self.of_people = Witness()
        self._stories: dict[str, _Story] = {}

    def follow(self, day: Passing) -> None:
        today, terms = day.today, day.terms
        self.of_people.see(today, day.happened)
        told = day.only(_TOLD)
        for event in told:
            for name in filter(None, dict.fromkeys([event.place, getattr(event, "outpost", "")])):
                self._note(name, event)
        for event in told:
            if isinstance(event, events.OutpostAbandoned):
                line = line_of(terms, [event])
                headline = line.marked(f"On {terms.dated(line.day)}, {line.clause}")
                chain = self._chain(today, event.place, event.cause == reasons.STARVED_OUT)
                fate = Why(event.place, "given up", event.day, headline, chain)
                self._stories[event.place].fate = fate

    def _note(self, name: str, event: events.Event) -> None:
        story = self._stories.get(name)
        if story is None or (story.fate and isinstance(event, _ORIGINS)):  # the name is used again
            story = self._stories[name] = _Story()
        if isinstance(event, _NEWS):
            story.news = [*(it for it in story.news if event.day - it.day < FRESH), event]
        elif isinstance(event, _ORIGINS | events.Delivered):
            story.marks[event.name, event.place] = event

    def why(self, today: DayView, name: str) -> Why:
        place = today.colony.everywhere[name]
        if name in self._stories and (fate := self._stories[name].fate):
            return fate
        if place.settled:
            state, headline = _state(place), places.outpost(place)
        elif isinstance(place, PartyView):
            state, headline = _state(place), places.party(place)
        else:
            state, headline = "cache", places.cache(place)
        return Why(name, state, today.day, headline, self._chain(today, name, state == "hungry"))

    def _chain(self, today: DayView, name: str, hungry: bool) -> tuple[str, ...]:
        """How it began, what has befallen it, what last came and went, and why it lacks food."""
        terms, story = Terms.of(today.scenario), self._stories.get(name, _Story())
        trail, marks = self.of_people.trail_at(terms, name, today.day), list(story.marks.values())
        settled = any(isinstance(event, events.OutpostFounded) for event in marks)
        if settled or hungry:  # a hungry party's own chain begins with its setting out
            marks = [event for event in marks if not isinstance(event, events.SetOut)]
        lines = [line_of(terms, [event], name) for event in marks]
        news = [event for event in story.news if today.day - event.day < FRESH]
        lines += notable(terms, news, name)[-NEWS:]
        lines.sort(key=lambda line: (line.since, not line.last.on_road))
        links = [(line.since, line.marked(line.dated(terms, today.day))) for line in lines]
        chain = trail.shortage(False, links) if hungry else [text for _, text in links]
        return tuple(dict.fromkeys(chain))


def _state(place: PlaceView) -> str:
    if not place.present:
        return "empty"
    short = place.rationing or not place.meals or any(person.hungry for person in place.present)
    return "hungry" if short else "well"
