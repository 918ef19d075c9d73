"""The thread of a time when water, air or the like was short."""

from sim import events
from sim.report.saga.beats import Beat, losses
from sim.report.saga.threads.pattern import Pattern
from sim.report.text.terms import Terms
from sim.views.day import DayView

_TURNS = events.NeedRationed | events.RanOut | events.NeedRestored | events.NeedEased


class Scarcity(Pattern):
    """What took it, its rationing, and whom the lack of it killed or drove off."""

    kind, cools = "scarcity", 60

    @property
    def need(self) -> str:
        return str(getattr(self.first.event, "need", ""))

    @staticmethod
    def begins(terms: Terms, beat: Beat) -> bool:
        return (
            isinstance(beat.event, events.NeedRationed | events.RanOut) and not beat.event.on_road
        )

    def follows(self, beat: Beat) -> bool:
        event, scenario = beat.event, self.terms.scenario
        if event.place != self.place:
            return False
        if isinstance(event, events.Died | events.Left):
            ailment = scenario.ailments.get(event.cause)
            of_it = ailment is not None and self.need in ailment.per_lack
            return of_it or self.terms.lacks.get(event.cause) == self.need
        return isinstance(event, _TURNS) and event.need == self.need

    def led_to_it(self, beat: Beat) -> bool:
        spec = self.terms.scenario.needs.get(self.need)
        here = beat.event.place == self.place
        return here and spec is not None and spec.item in losses(self.terms, beat.event)

    def is_a_story(self) -> bool:
        grave = (events.RanOut, events.Died, events.Left)
        return super().is_a_story() and any(isinstance(it.event, grave) for it in self.beats)

    def title(self) -> str:
        return f"Short of {self.need}{self._at()} in the {self._when()}"

    def waits_on(self, today: DayView) -> str:
        if not (place := self._peopled(today)):
            return ""
        if self.need in place.out_of:
            return f"There is still too little {self.need} to go round."
        return f"The rationing of {self.need} goes on." if self.need in place.rationed else ""
