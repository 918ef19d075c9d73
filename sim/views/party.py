"""A party on the road."""

from functools import cached_property

from sim.core.units import WHOLE
from sim.rules.food import days_of_food
from sim.rules.travel import MILE, days_for
from sim.views.place import PlaceView
from sim.views.saved import Flag, Saved, Values, View
from sim.views.stall import with_specs
from sim.world import loads


class JourneyView(View):
    """Its fields are those of `sim.world.places.journey.Journey`."""

    marching = Flag()  # else it is in camp
    to = Saved("")
    to_out = Saved(0)
    goal = Saved("")
    progress = Saved(0)
    set_out = Saved(0)
    back_on = Saved(0)
    halts_on = Saved(0)
    foraging = Flag()
    founding = Flag()
    errand = Saved("")
    base = Saved("")  # the `key` of the place that it came from
    unfed = Flag()

    def __init__(self, values: Values) -> None:
        self._values = values


class PartyView(PlaceView):
    """Its `store` is the baggage that is nobody's own."""

    @property
    def journey(self) -> JourneyView:
        return JourneyView(self._values)

    @cached_property
    def _carried(self) -> loads.Goods:
        return [pair for pack in self.packs for pair in with_specs(self.scenario, pack)]

    @property
    def fodder(self) -> int:
        """What its animals eat, in hundredths of a meal a day."""
        return loads.fodder(self._carried)

    @property
    def appetite(self) -> int:
        """Of its people and its animals, in hundredths of a meal a day."""
        return self.scenario.meals_for(len(self.present), self.children) + self.fodder

    @property
    def food_days(self) -> int:
        """With its animals fed too."""
        return days_of_food(self.meals, 1, self.appetite) if self.present else 0

    @cached_property
    def pace(self) -> loads.Pace:
        well = [person.abilities["str"] for person in self.present if not person.ailment]
        ill = len(well) < len(self.present)
        return loads.pace_of(self.scenario.rules, self._carried, well, ill, self.journey.unfed)

    @property
    def march(self) -> int:
        """The effort of a day under today's sky."""
        sky = list(self.sky.values())
        if not all(effect.travel for effect in sky):
            return 0
        return self.pace.effort * loads.pace_under(sky) // WHOLE

    @cached_property
    def _ahead(self) -> tuple[int, float]:
        """The effort and the miles still to go. Both are 0 if the way is not known."""
        journey, atlas = self.journey, self._atlas
        if self.at == journey.to:
            effort = abs(journey.to_out - self.out)
            return effort, effort / MILE
        way = atlas.route(self.at, journey.to) if atlas and atlas.has(journey.to) else None
        if atlas is None or way is None:
            return 0, 0
        unmapped = self.out + journey.to_out
        miles = (len(way.path) - 1) * atlas.miles + unmapped / MILE
        return max(1, way.effort - journey.progress + unmapped), miles

    @property
    def miles_left(self) -> float:
        return self._ahead[1]

    @property
    def due(self) -> int:
        """The day on which it arrives, under this load and in fair weather; 0 if nobody can say."""
        journey = self.journey
        if not journey.marching or journey.back_on:
            return journey.back_on
        if not (self._ahead[0] and self.pace.effort):
            return 0
        halt = 1 if journey.halts_on > self.day else 0
        return self.day + halt + days_for(self._ahead[0], self.pace.effort)

    @property
    def days_short(self) -> int:
        """By how many days its food falls short of its arrival."""
        return max(0, self.due - self.day - self.food_days)

    def days_short_of(self, need: str) -> int:
        """Likewise."""
        return max(0, self.due - self.day - self.days_of(need)) if self.daily_use(need) else 0
