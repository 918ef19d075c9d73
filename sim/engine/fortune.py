"""Shocks and windfalls that fall on the whole colony."""

from sim.agents.council import treasury_reserve
from sim.core.dice import DANGER, Purpose
from sim.core.units import WHOLE
from sim.engine.building import damage
from sim.engine.health import lay_up
from sim.rules.checks import total
from sim.world.effects import coverage, read_sky
from sim.world.goods import COIN
from sim.world.setup import FORTUNE_DAYS
from sim.world.world import Fortune, World


def next_omen(world: World, after: int) -> int:
    """The next day on which any fortune could strike. Addressed dice can be read ahead."""
    for day in range(after + 1, after + FORTUNE_DAYS):
        for fortune in world.fortunes:
            if fortune.dice.risks(day, DANGER, fortune.likeliest):
                return day
    return after + FORTUNE_DAYS


def tempt_fortune(world: World) -> None:
    for fortune in world.fortunes:
        # Rolled against its worst odds first, so that the real ones are seldom worked out.
        if fortune.dice.risks(world.day, DANGER, fortune.likeliest) and fortune.dice.chance(
            WHOLE * daily_odds(world, fortune) // fortune.likeliest
        ):
            strike(world, fortune, world.day)


def end_fortunes(world: World) -> None:
    """On the night of their last day."""
    fortunes = world.colony.fortunes
    for name in sorted(fortunes):
        if fortunes[name] <= world.day + 1:
            del fortunes[name]
            read_sky(world)
            world.ledger.secret = world.scenario.fortunes[name].secret
            world.ledger.tell("fortune_ended", {"fortune": name})
            world.ledger.secret = False


def daily_odds(world: World, fortune: Fortune) -> int:
    spec, heads = fortune.spec, len(world.present)
    if heads < max(1, spec.from_population) or fortune.name in world.colony.fortunes:
        return 0
    if spec.seasons and world.colony.season not in spec.seasons:
        return 0
    states = {
        "hungry": 4 * len([s for s in world.present if s.hunger >= 100]) >= heads,
        "homeless": 4 * world.conditions.homeless >= heads,
        "rich": world.store.coin > 2 * treasury_reserve(world),
        "cold": world.conditions.cold > 0,
    }
    odds = spec.chance // FORTUNE_DAYS
    for state, factor in spec.odds.items():
        if states[state]:
            odds = odds * factor // WHOLE
    return odds * unguarded(world, fortune) // WHOLE


def unguarded(world: World, fortune: Fortune) -> int:
    """The share of a fortune's odds and harm that the colony's buildings leave."""
    left = WHOLE
    for name, factor in fortune.spec.guarded_by.items():
        covered = coverage(world.buildings[name], len(world.present))
        left = left * (WHOLE - (WHOLE - factor) * covered // 100) // WHOLE
    return left


def strike(world: World, fortune: Fortune, morning: int) -> None:
    spec, dice, ledger, store = fortune.spec, fortune.dice, world.ledger, world.store
    was_secret = ledger.secret
    ledger.secret = was_secret or spec.secret
    dice.aim(world.day, Purpose("outcome"))
    harm = unguarded(world, fortune)
    days = max(0, total(dice, spec.days))
    if days:
        world.colony.fortunes[fortune.name] = morning + days
        read_sky(world)
    for name, share in spec.loses.items():
        lost = min(WHOLE, share * harm // WHOLE)
        if name == COIN:
            ledger.pay_out(store, "world:fortune", store.coin * lost // WHOLE)
        for item in world.named(name):
            ledger.use(store, "world:fortune", item, store.count(item) * lost // WHOLE)
    for gift, roll in spec.gives.items():
        ledger.bring("world:fortune", store, world.item(gift), max(0, total(dice, roll)))
    fields: dict[str, object] = {"fortune": fortune.name, "text": spec.text, "good": spec.good}
    ledger.tell("fortune", {**fields, "days": days, "dice": dice.seen})
    dice.seen = {}
    for _ in range(total(dice, spec.damages)):
        buildings = list(world.buildings.values())
        standing = [building.working() for building in buildings]
        if sum(standing) and dice.chance(harm):
            damage(world, buildings[dice.weighted(standing)], fortune.name)
    if spec.ailment:
        struck = Purpose(f"struck by {fortune.name}")
        for settler in world.present:
            settler.dice.aim(world.day, struck)
            exposed = not settler.player and not settler.ailment
            if exposed and settler.dice.chance(spec.strikes * harm // WHOLE):
                lay_up(world, settler, spec.ailment, 0, fortune.name, morning)
    ledger.secret = was_secret
