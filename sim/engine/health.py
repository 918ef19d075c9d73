"""Illness, injury, recovery, and the two ways of leaving the colony."""

from sim.core.dice import Purpose
from sim.engine import store
from sim.rules.checks import saves, total
from sim.rules.food import hunger_penalty
from sim.world.effects import exposure, read_camp
from sim.world.settler import Settler
from sim.world.world import Fate, World


def illness_risk(world: World, housed: bool) -> int:
    """Tonight's, for somebody who is fed."""
    return world.illness + world.illness_per_cold * exposure(world, housed)


def fall_ill(world: World, settler: Settler) -> None:
    """Which ailment it is goes by each one's share of tonight's risk."""
    cold = exposure(world, settler.housed)
    ailments = world.scenario.ailments
    risks = [
        ailment.chance + ailment.per_cold * cold + ailment.per_hunger * settler.hunger // 100
        for ailment in ailments.values()
    ]
    if sum(risks):
        name = list(ailments)[settler.dice.weighted(risks)]
        spec = ailments[name]
        cause = (
            "cold"
            if cold and spec.per_cold
            else "hunger"
            if settler.hunger and spec.per_hunger
            else ""
        )
        lay_up(world, settler, name, 0, cause, world.day + 1)


def lay_up(
    world: World, settler: Settler, ailment: str, days: int, cause: str, morning: int
) -> None:
    """To bed from that morning for `days`, or with 0 for as long as its dice say."""
    spec = world.scenario.ailments.get(ailment)
    dice = settler.dice
    dice.aim(world.day, Purpose("ailment"))
    days = max(1, days or (total(dice, spec.days) if spec is not None else 0))
    settler.ailment = ailment
    settler.well_on = morning + days
    world.rescheduled.append(settler)
    fields: dict[str, object] = {"who": settler.name, "ailment": ailment, "days": days}
    event = "fell_ill" if spec is not None and not spec.injury else "injured"
    world.ledger.tell(event, {**fields, "cause": cause, "dice": dice.seen})


def end_ailment(world: World, settler: Settler) -> None:
    """Most simply get up. A grave case is a Constitution save, made harder by hunger and cold."""
    spec = world.scenario.ailments.get(settler.ailment)
    dice = settler.dice
    dice.aim(world.day, Purpose("crisis"))
    if spec is None or settler.player or not dice.chance(spec.grave):
        recover(world, settler, {})
        return
    cold = exposure(world, settler.housed)
    hunger = hunger_penalty(world.rules.hunger, settler.hunger)
    bonus = settler.abilities["con"] + world.conditions.care + hunger - cold
    saved = saves(dice, world.checks, bonus)
    fields: dict[str, object] = {"dice": dice.seen, "bonus": bonus, "target": world.checks.save}
    fields.update(cold=cold, hunger=settler.hunger // 100)
    if saved or spared(world, settler):
        recover(world, settler, {**fields, "grave": True})
    else:
        die(world, settler, settler.ailment, fields)
        close_ranks(world)


def recover(world: World, settler: Settler, fields: dict[str, object]) -> None:
    world.ledger.tell("recovered", {"who": settler.name, "ailment": settler.ailment, **fields})
    settler.ailment = ""
    settler.well_on = settler.since = 0


def spared(world: World, settler: Settler) -> bool:
    """Asked only when they would otherwise die."""
    if settler.spared_until < world.day:
        return False
    world.ledger.tell("cheated_death", {"who": settler.name})
    return True


def die(world: World, settler: Settler, cause: str, fields: dict[str, object]) -> None:
    """What they had goes to the store. Call `close_ranks` once the day's losses are known."""
    for item, count in world.held(settler):
        world.ledger.move(settler, world.store, item, count)
    world.ledger.pay(settler, world.store, settler.coin)
    world.colony.deaths += 1
    if not settler.player:
        world.mark("death")
    strike_off(world, settler, "died", cause, fields)


def leave(world: World, settler: Settler, cause: str) -> None:
    """They take what they own, and as much of their tally as the treasury can pay."""
    store.redeem(world, settler, settler.tally, 0)
    for item, count in world.held(settler):
        world.ledger.use(settler, "world:away", item, count)
    world.ledger.pay_out(settler, "world:away", settler.coin)
    world.colony.departures += 1
    if not settler.player:
        world.mark("departure")
    strike_off(world, settler, "left", cause, {"arrears": settler.arrears})


def strike_off(
    world: World, settler: Settler, fate: str, cause: str, fields: dict[str, object]
) -> None:
    settler.gone = True
    world.gone[settler.name] = Fate(fate, cause, world.day)
    del world.by_name[settler.name]
    if settler.well_on or settler.back_on:
        settler.well_on = settler.back_on = 0
        world.rescheduled.append(settler)
    world.ledger.tell(fate, {"who": settler.name, "cause": cause, **fields})


def close_ranks(world: World) -> None:
    if len(world.settlers) == len(world.by_name):
        return
    had_settlers = any(not settler.player for settler in world.settlers)
    world.settlers = [settler for settler in world.settlers if not settler.gone]
    read_camp(world)
    if had_settlers and all(settler.player for settler in world.settlers):
        world.mark("wipe_out")
        world.ledger.tell("wiped_out", {})
