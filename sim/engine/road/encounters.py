"""What a party meets. What comes of it for players' characters is left to the GM."""

from typing import Final

from sim import events
from sim.core.dice import Purpose
from sim.core.units import WHOLE
from sim.engine.road.march import OPEN_GROUND, Spot
from sim.engine.road.parties import names_of
from sim.rules.checks import total
from sim.world.places.place import Place

ENCOUNTER: Final = Purpose("encounter", 1)
MET: Final = Purpose("what is met")
LATELY: Final = 30  # days for which what has been met is rolled again
ROLLS: Final = 4  # at most, so that what a table makes rare stays so


def meet(party: Place, trail: list[Spot]) -> None:
    """Roll for an encounter, on the last ground of the day where nobody lives."""
    world, dice = party.world, party.dice
    settled = [place.at for place in world.places.values() if place.settled and place.at]
    wild = [spot for spot in trail if spot[0] not in settled]
    if not wild:
        return
    at, terrain = wild[-1]
    scenario = party.content.scenario
    if not dice.risks(party.day, ENCOUNTER, scenario.terrain.get(terrain, OPEN_GROUND).encounter):
        return
    dice.aim(party.day, MET)
    members = names_of(party.settlers)
    met = events.Encountered(members=members, at=at, terrain=terrain, dice=dice.seen)
    has_players = any(settler.player for settler in party.settlers)
    is_news = has_players or not party.journey.errand  # but for a load that porters lose
    table = {name: spec.weight_in(terrain) for name, spec in scenario.encounters.items()}
    if not sum(table.values()):
        if is_news:
            party.tell(met)
        return
    met.encounter = something_new(party, table) if is_news else roll_on(party, table)
    if not met.encounter:
        return
    spec = scenario.encounters[met.encounter]
    met.count = max(1, total(dice, spec.count))
    met.text = spec.text.replace("{count}", str(met.count))
    if is_news:
        world.remember(f"met {met.encounter}")
        party.tell(met)
    elif not dice.chance(party.content.rules.outposts.mishaps):
        return
    if spec.loses and not has_players:
        for item, count in party.content.held(party.store):
            party.ledger.use(party.store, "world:road", item, count * spec.loses // WHOLE)
        if party.ledger.moves:
            party.tell(events.LostLoad(members=members, text=met.text))


def roll_on(party: Place, table: dict[str, int]) -> str:
    return list(table)[party.dice.weighted(list(table.values()))]


def something_new(party: Place, table: dict[str, int]) -> str:
    """Failing that, the first roll that was not met yesterday or today. Else the day is quiet."""
    only_one = len([weight for weight in table.values() if weight]) == 1
    stale = ""
    for _ in range(ROLLS):
        name = roll_on(party, table)
        last = party.world.lasts.get(f"met {name}", 0)
        if only_one or not last or party.day - last > LATELY:
            return name
        if not stale and party.day - last > 1:
            stale = name
    return stale
