"""What is said of the colony abroad. It is reckoned in hundredths, so that small things add up."""

from typing import Final

from sim import events
from sim.core.units import WHOLE
from sim.events import reasons
from sim.world.world import World

MOST: Final = 100  # either way
MONTH: Final = 30
YEAR: Final = 360


def change_renown(world: World, by: int, cause: str) -> None:
    befall(world, 100 * by, cause)


def befall(world: World, hundredths: int, cause: str) -> None:
    before = world.renown
    drift(world, hundredths)
    if world.renown != before and world.ledger.listening:
        moved = world.renown - before
        world.ledger.tell(events.RenownChanged(by=moved, renown=world.renown, cause=cause))


def drift(world: World, hundredths: int) -> None:
    exact = max(-100 * MOST, min(100 * MOST, 100 * world.renown + world.renown_part + hundredths))
    world.renown = (exact + 50) // 100
    world.renown_part = exact - 100 * world.renown


def reckon_renown(world: World, days: int) -> None:
    """For so many days past: old news fades, and new goes out with the traders."""
    home, rules = world.home, world.content.growth.renown
    yearly = rules.comfort * len(home.comforts)
    for building in home.buildings.values():
        if building.working():
            yearly += building.spec.renown
    # What fades at each step is of a little less, so the rate is raised to make up for that.
    rate = rules.fades + rules.fades * rules.fades // (2 * WHOLE)
    faded = 100 * abs(world.renown) * rate * days // (YEAR * WHOLE)
    drift(world, 100 * yearly * days // YEAR + (faded if world.renown < 0 else -faded))
    if home.famine:
        befall(world, 100 * rules.famine * days // MONTH, "famine")
    if rules.deaths or rules.departures:
        count_losses(world, days)


def count_losses(world: World, days: int) -> None:
    """Today's wait for the next reckoning, since the GM may yet add to them."""
    rules, first = world.content.growth.renown, world.day - days
    died = left = 0
    for gone in world.gone.values():
        if first <= gone.fate_day < world.day:
            died += int(gone.fate == "died" and gone.cause != reasons.OLD_AGE)
            left += int(gone.fate == "left")
    if died or left:
        people = len(world.by_name) + died + left
        befall(world, 1000 * rules.deaths * died // people, "deaths")
        befall(world, 1000 * rules.departures * left // people, "departures")
