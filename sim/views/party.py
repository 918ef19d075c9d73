"""A party on the road."""

from functools import cached_property

from sim.core.units import per_cent
from sim.rules.food import days_of_food
from sim.views.place import PlaceView
from sim.views.saved import Flag, Saved, Values, View
from sim.views.stall import with_specs
from sim.world import loads


class JourneyView(View):
    """Its fields are those of `sim.world.journey.Journey`."""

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
        return len(self.present) * per_cent(self.scenario.rules.meals.work) + self.fodder

    @property
    def food_days(self) -> int:
        """With its animals fed too."""
        return days_of_food(self.meals, 1, self.appetite) if self.present else 0

    @cached_property
    def pace(self) -> loads.Pace:
        well = [person.abilities["str"] for person in self.present if not person.ailment]
        ill = len(well) < len(self.present)
        return loads.pace_of(self.scenario.rules, self._carried, well, ill, self.journey.unfed)
