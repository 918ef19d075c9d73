"""What the GM has befall a settler."""

from sim import events
from sim.core.errors import Refusal
from sim.core.matching import check_unused, find
from sim.core.units import WHOLE
from sim.engine import health, people
from sim.engine.commands.handler import Occasion, handler
from sim.engine.commands.lookup import find_place, find_settler
from sim.engine.folk import memory
from sim.scenario.model.commands import Arrive, Away, Heal, Injure, Kill, Leave, Return, Spare
from sim.scenario.model.specs import SettlerSpec
from sim.world.entities import CACHE
from sim.world.people.settler import FOR_GOOD, Settler
from sim.world.people.ties import dear_ones
from sim.world.world import World

PLAIN_INJURY = ("injury", 7)  # for a scenario that has no ailments of its own


@handler
def arrive(command: Arrive, world: World, occasion: Occasion) -> None:
    secret_ones = [] if command.secret or command.at else secret_newcomers(world, command)
    if secret_ones:
        bring_to_light(world, secret_ones)
        return
    known = {name.casefold(): name for name in [*world.by_name, *world.gone, *world.renamed]}
    for entry in command.settlers:
        if name := known.get(entry.name.casefold()):
            raise Refusal(f"The colony has had one {name} already. Give the newcomer another name.")
        if entry.name:
            check_unused(entry.name, world.places)
    place = find_place(world, command.at)
    if place.kind == CACHE:
        raise Refusal(f"Nobody lives at {place.name}.", mend="Name home, an outpost or a party.")
    today = str(world.day)
    nth = world.waves.get(today, 0) + any(entry.count for entry in command.settlers)
    world.waves = {today: nth}
    people.welcome(place, command.settlers, f"day {world.day} wave {nth}", command.cause)


def secret_newcomers(world: World, command: Arrive) -> list[Settler]:
    """Those whom it names, if it says nothing more and they all came in secret."""
    here = [name for name in world.unseen if name in world.by_name]
    names = [find(entry.name, here) for entry in command.settlers]
    only_names = all(entry == SettlerSpec(name=entry.name) for entry in command.settlers)
    if not (only_names and all(names)):
        return []
    return [world.by_name[name] for name in dict.fromkeys(names) if name]


def bring_to_light(world: World, settlers: list[Settler]) -> None:
    for settler in settlers:
        world.unseen.remove(settler.name)
        told = events.CameToLight(
            who=settler.name,
            player=settler.player,
            abilities=dict(settler.abilities),
            trained=list(settler.trained),
            traits=list(settler.traits),
            child=settler.child,
        )
        world.ledger.tell(told)


@handler
def leave(command: Leave, world: World, occasion: Occasion) -> None:
    fate = world.gone.get(command.who)
    if fate is not None and fate.went_with and fate.fate_day == world.day:
        return  # two of one household were named
    settler = find_settler(world, command.who)
    place = world.place_of(settler)
    cause = command.cause or "their own reasons"
    if command.alone or command.secret:
        health.leave(place, settler, cause)
    else:
        health.leave_together(place, settler, cause, [])
    health.close_ranks(place)


@handler
def kill(command: Kill, world: World, occasion: Occasion) -> None:
    settler = find_settler(world, command.who)
    place = world.place_of(settler)
    if occasion.morning == world.day > 0 and health.spared(place, settler):
        return  # sparing outranks the schedule, though not the GM's hand between days
    killer, bereaved = memory.doer_in(world, command.cause), dear_ones(world, settler)
    health.die(place, settler, events.Died(who=settler.name, cause=command.cause or "killed"))
    for each in bereaved if killer is not None and not killer.gone else []:
        assert killer is not None
        memory.remember(world, each, killer, f"{killer.name} killed {settler.name}", -memory.GREAT)
    health.close_ranks(place)


@handler
def away(command: Away, world: World, occasion: Occasion) -> None:
    settler = find_settler(world, command.who)
    people.send_away(world.place_of(settler), settler, command.days, occasion.morning)


@handler
def come_back(command: Return, world: World, occasion: Occasion) -> None:
    settler = find_settler(world, command.who)
    helper = find_settler(world, command.by) if command.by else None
    if not settler.away and not world.place_of(settler).settled:
        company = " and ".join(each.name for each in world.place_of(settler).settlers)
        raise Refusal(
            f"{settler.name} is on the road.",
            mend="To walk back",
            command=["record", "RUN", "travel", company, "to", "home"],
        )
    if not settler.away:
        raise Refusal(f"{settler.name} is not away.")
    people.come_back(world.place_of(settler), settler)
    _be_grateful(world, settler, helper, "rescued", memory.LIFE)
    world.rescheduled.append(settler)


@handler
def injure(command: Injure, world: World, occasion: Occasion) -> None:
    """Without a named ailment it only costs days: the GM did not ask for a death."""
    settler = find_settler(world, command.who)
    name, days = (command.ailment, 0) if command.ailment else PLAIN_INJURY
    health.lay_up(
        world.place_of(settler),
        settler,
        name,
        command.days or days,
        command.cause,
        occasion.morning,
    )
    if doer := memory.doer_in(world, command.cause):
        memory.remember(world, settler, doer, f"{doer.name} hurt {settler.name}", -memory.GREAT)


@handler
def heal(command: Heal, world: World, occasion: Occasion) -> None:
    settler = find_settler(world, command.who)
    if not settler.ailment and not settler.hunger and not settler.without:
        raise Refusal(f"{settler.name} is neither ill, hurt nor hungry.")
    helper = find_settler(world, command.by) if command.by else None
    spec = world.content.scenario.ailments.get(settler.ailment)
    deadly = spec is not None and 10 * spec.grave >= WHOLE
    dire = deadly or memory.is_starving(world.place_of(settler), settler)
    lacks = [need.lack for need in world.content.needs if need.name in settler.without]
    settler.ailment = settler.ailment or (lacks[0] if lacks and not settler.hunger else "hunger")
    settler.hunger, settler.without = 0, {}
    health.recover(
        world.place_of(settler),
        settler,
        events.Recovered(who=settler.name, ailment=settler.ailment, healed=True),
    )
    world.rescheduled.append(settler)
    _be_grateful(world, settler, helper, "healed", memory.LIFE if dire else memory.GREAT)


def _be_grateful(
    world: World, settler: Settler, helper: Settler | None, did: str, weight: int
) -> None:
    if helper is not None and not world.ledger.secret:
        memory.remember(world, settler, helper, f"{helper.name} {did} {settler.name}", weight)


@handler
def spare(command: Spare, world: World, occasion: Occasion) -> None:
    settler = find_settler(world, command.who)
    settler.spared_until = occasion.morning + command.days - 1 if command.days else FOR_GOOD
    world.ledger.tell(events.Spared(who=settler.name, days=command.days))
