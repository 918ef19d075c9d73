"""What there is to see in a colony on one day, read from its book."""

from typing import Any, NamedTuple

from sim.log.book import Book
from sim.scenario.model.scenario import Scenario
from sim.scenario.model.specs import ItemSpec
from sim.world.goods import FINE, SETTLER

ILL, AWAY, PLAYER, IN_CAMP = "laid up", "away", "played at the table", "in camp"


class Ware(NamedTuple):
    """`stock`, `price` and `dice` are of market items, with `lot` units in each."""

    stock: int
    lot: int
    price: int
    dice: list[int]


def table(values: dict[str, Any], key: str) -> dict[str, Any]:
    """The entries of a value that is spread over keys, such as `pots:food`."""
    return {
        name[len(key) + 1 :]: value for name, value in values.items() if name.startswith(f"{key}:")
    }


def item_spec(scenario: Scenario, name: str) -> ItemSpec | None:
    return scenario.items.get(name) or scenario.items.get(name.removeprefix(FINE))


def settlers(book: Book) -> dict[str, dict[str, Any]]:
    """The values of everybody who is still of the colony, by name."""
    return {
        entity[len(SETTLER) :]: values
        for entity, values in book.values.items()
        if entity.startswith(SETTLER) and "fate" not in values
    }


def doing(values: dict[str, Any]) -> str:
    """A settler's job as the log has it. Somebody who has none today gets ":" and the reason."""
    if "away" in values:
        return f":{AWAY}"
    if "ailment" in values:
        return f":{ILL}"
    return f":{PLAYER}" if "player" in values else values.get("job", f":{IN_CAMP}")


def split_job(scenario: Scenario, job: str) -> tuple[str, str]:
    """The activity, and the site, recipe or building if there is one. Either may hold a colon."""
    if job in scenario.activities:
        return job, ""
    for activity in scenario.activities:
        if job.startswith(f"{activity}:"):
            return activity, job[len(activity) + 1 :]
    activity, _, target = job.partition(":")
    return (activity, target) if activity else (target, "")


def job_fields(scenario: Scenario, job: str) -> dict[str, str]:
    """A job as a `chose` event would name it."""
    activity, target = split_job(scenario, job)
    spec, fields = scenario.activities.get(activity), {"activity": activity}
    if spec and spec.kind in ("craft", "preserve") and target in scenario.recipes:
        fields["item"] = scenario.recipes[target].makes or target
    elif spec and target:
        fields["building" if spec.kind == "build" else "site"] = target
    return fields


def stall(book: Book, market: str) -> dict[str, Ware]:
    """What an open market has for sale."""
    values = book.values.get(f"market:{market}", {})
    held = book.holdings.get(f"market:{market}", {})
    wares = {}
    for item, price in table(values, "prices").items() if "open" in values else ():
        spec = item_spec(book.scenario, item)
        if spec and (count := held.get(item, 0) // spec.lot):
            dice = [int(face) for face in str(values.get(f"price_dice:{item}", "")).split()]
            wares[item] = Ware(count, spec.lot, price, dice)
    return wares


def land(book: Book) -> dict[str, tuple[int, int]]:
    """The stock of each site that can be worked, and what it would hold untouched."""
    sites = {}
    for name, spec in book.scenario.sites.items():
        values, plots = book.values.get(f"site:{name}", {}), 1
        if spec.building:
            plots = book.values.get(f"building:{spec.building}", {}).get("standing", 0)
        if "known" in values and plots:
            sites[name] = (values.get("stock", 0), spec.stock * plots)
    return sites


def works(book: Book) -> dict[str, tuple[int, int, int, int]]:
    """For each kind of building: how many stand, are damaged and are planned, and the next's %."""
    buildings = {}
    for name, spec in book.scenario.buildings.items():
        get = book.values.get(f"building:{name}", {}).get
        if get("standing") or get("planned"):
            done = 100 * get("progress", 0) // max(1, spec.labour)
            buildings[name] = (get("standing", 0), get("damaged", 0), get("planned", 0), done)
    return buildings
