"""What changed by the end of a day or a record, for those who follow a run without its books."""

from sim.events import Closing
from sim.world.goods import SETTLER


class Changes:
    """A figure that did not change is None."""

    def __init__(self, closing: Closing) -> None:
        colony: dict[str, int] = {}
        self.roofs: dict[str, bool] = {}  # whether they have one now, by settler
        self.stocks: dict[str, int] = {}  # by site
        for entity, key, value in closing.values:
            if entity == "colony":
                colony[key] = value
            elif key == "housed":
                self.roofs[entity.removeprefix(SETTLER)] = bool(value)
            elif key == "stock" and entity.startswith("site:"):
                self.stocks[entity.removeprefix("site:")] = value
        self.food_days, self.population = colony.get("food_days"), colony.get("population")
