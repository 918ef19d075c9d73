"""Where a party is bound, and how it travels."""

import attr

from sim.world.fields import seen


@attr.s(auto_attribs=True, eq=False, slots=True)
class Journey:
    """A position is a hex, and an effort `out` from it into land that is on no map."""

    marching: bool = seen(False)  # else it is in camp
    to: str = seen("")  # a hex
    to_out: int = 0
    goal: str = seen("", names="cause")  # the place or site that it makes for, if any
    progress: int = 0  # effort toward the next hex
    set_out: int = seen(0)  # its first day on the road
    back_on: int = seen(0)  # going out and back: its last
    halts_on: int = 0  # a day that is given to work
    foraging: bool = seen(False)  # on the march
    founding: bool = seen(False)  # it settles where it arrives
    errand: str = seen("")  # on which the colony sent it: `porters` or `settling`
    serves: str = seen("", names="place")  # the outpost that its errand is for
    base: str = seen("", names="place")  # the place that it came from; empty is home
    fodder: int = 0  # hundredths of a meal that its animals have left over
    short_of: list[str] = attr.Factory(list)  # `food` or needs, of which the GM has been warned
    unfed: bool = seen(False)  # its animals went short last night
