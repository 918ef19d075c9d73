"""What a hook is made from: a place today, and what has lately happened there."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import NamedTuple, TypeVar

from sim import events
from sim.events import Event
from sim.report.saga.beats import Beat
from sim.report.text.terms import Terms
from sim.report.text.today.people import titled
from sim.views.changes import Changes
from sim.views.day import DayView
from sim.views.job import JobView
from sim.views.place import PlaceView
from sim.views.settler import SettlerView

WEEK, FORTNIGHT = 7, 14
WARM = 21  # days for which a thing is news, and a trail can be followed
SMALL, MIDDLING, SERIOUS, GRAVE = range(1, 5)
_E = TypeVar("_E", bound=Event)


class Hook(NamedTuple):
    gravity: int
    age: int  # in days, of what it comes of; 0 for a danger that is live
    text: str
    secret: bool = False

    @property
    def urgency(self) -> int:
        """Ten days take a thing down one step."""
        return 10 * self.gravity - self.age

    @property
    def pressing(self) -> bool:
        return self.gravity == GRAVE and self.age < WEEK


class Scene:
    """`recalled` are the beats of the last months. `then` has the debts and the close of the day
    that was `WARM` days ago, and nothing in a younger colony, where all is new."""

    def __init__(
        self, today: DayView, place: PlaceView, recalled: Sequence[Beat], then: Sequence[Event]
    ) -> None:
        self.today, self.day, self.place = today, today.day, place
        self.scenario, self.terms = today.scenario, Terms.of(today.scenario)
        self.recalled = [beat for beat in recalled if beat.event.place == place.key]
        self.folk = {person.name: person for person in place.present if not person.player}
        self.is_new = today.day < WARM
        self._then = then

    def lately(self, kind: type[_E], days: int = WARM) -> Iterator[tuple[_E, int, Beat]]:
        """Each event of a kind that is still news, the latest first, with its age."""
        for beat in reversed(self.recalled):
            if self.day - beat.day >= days:
                return
            for event in beat.all(kind):
                yield event, self.day - beat.day, beat

    @cached_property
    def debts_then(self) -> dict[str, int]:
        return {e.who: e.arrears or 0 for e in self._then if isinstance(e, events.PaidBudget)}

    @cached_property
    def stocks_then(self) -> dict[str, int]:
        """Of the sites whose stock was on the move."""
        closings = [event for event in self._then if isinstance(event, events.DayEnded)]
        return Changes(closings[0]).stocks if closings else {}

    def date(self, day: int) -> str:
        return self.terms.near(day, self.day)

    def titled(self, person: SettlerView) -> str:
        return titled(self.terms, person)

    @cached_property
    def jobs(self) -> list[tuple[SettlerView, JobView]]:
        return [(person, person.job) for person in self.folk.values()]

    def at_work(self, activity: str) -> list[SettlerView]:
        return [person for person, job in self.jobs if job.activity == activity]

    def best_at(self, *activities: str) -> SettlerView | None:
        """Whoever is fit and best trained at any of them."""
        specs = self.scenario.activities
        scores = {
            person.name: person.abilities.get(specs[name].ability or "", 0)
            for name in activities
            for person in self.folk.values()
            if name in specs and name in person.trained and not (person.ailment or person.child)
        }
        return self.folk[max(scores, key=scores.__getitem__)] if scores else None

    def guide(self) -> SettlerView | None:
        """Whoever knows the land best."""
        specs = self.scenario.activities.items()
        scouts = [name for name, spec in specs if spec.kind == "scout"]
        hunters = [name for name, spec in specs if spec.yields in self.terms.meals]
        return self.best_at(*scouts) or self.best_at(*hunters)
