"""Shocks and windfalls that fall on a whole place."""

from sim import events
from sim.core.dice import DANGER, Purpose
from sim.core.units import WHOLE
from sim.engine.building import damage
from sim.engine.health import lay_up
from sim.engine.renown import change_renown
from sim.rules.checks import total
from sim.scenario.model import limits
from sim.scenario.model.specs import FortuneSpec
from sim.world.effects import coverage, read_sky
from sim.world.entries import FORTUNE_DAYS, Fortune
from sim.world.goods import COIN
from sim.world.measures import all_hold, holds
from sim.world.places.place import Hazard, Place


def next_omen(place: Place, after: int) -> int:
    """The next day on which any fortune could strike. Addressed dice can be read ahead."""
    hazards = [hazard for hazard in place.hazards if hazard.fortune.likeliest]
    for day in range(after + 1, after + FORTUNE_DAYS):
        for hazard in hazards:
            if hazard.dice.risks(day, DANGER, hazard.fortune.likeliest):
                return day
    return after + FORTUNE_DAYS


def tempt_fortune(place: Place) -> None:
    for hazard in place.hazards:
        fortune, dice = hazard.fortune, hazard.dice
        if not fortune.likeliest:
            continue
        # Rolled against its worst odds first, so that the real ones are seldom worked out.
        if dice.risks(place.day, DANGER, fortune.likeliest) and dice.chance(
            WHOLE * daily_odds(place, fortune) // fortune.likeliest
        ):
            strike(place, hazard, place.day)


def end_fortunes(place: Place) -> None:
    """On the night of their last day."""
    fortunes = place.fortunes
    for name in sorted(fortunes):
        if fortunes[name] <= place.day + 1:
            end_fortune(place, name)


def end_fortune(place: Place, name: str) -> None:
    del place.fortunes[name]
    read_sky(place)
    place.ledger.secret = place.content.scenario.fortunes[name].secret
    place.tell(events.FortuneEnded(fortune=name))
    place.ledger.secret = False


def daily_odds(place: Place, fortune: Fortune) -> int:
    spec = fortune.spec
    if fortune.name in place.fortunes or not all_hold(place, fortune.when):
        return 0
    if spec.seasons and place.world.sky.season not in spec.seasons:
        return 0
    odds = spec.chance // FORTUNE_DAYS
    for condition, factor in fortune.odds:
        if holds(place, condition):
            odds = odds * factor // WHOLE
    return odds * unguarded(place, spec) // WHOLE


def unguarded(place: Place, spec: FortuneSpec) -> int:
    """The share of a fortune's odds and harm that the colony's buildings leave."""
    left = WHOLE
    for name, factor in spec.guarded_by.items():
        covered = coverage(place.buildings[name], len(place.present))
        left = left * (WHOLE - (WHOLE - factor) * covered // 100) // WHOLE
    return left


def shares_lost(place: Place, spec: FortuneSpec) -> list[tuple[str, int]]:
    """The share that a fortune takes of each item in the store, and of its coin, in turn."""
    harm, shares = unguarded(place, spec), []
    for name, share in spec.loses.items():
        names = [COIN] if name == COIN else [item.name for item in place.content.named(name)]
        shares += [(each, min(WHOLE, share * harm // WHOLE)) for each in names]
    return shares


def strike(place: Place, hazard: Hazard, morning: int, days: int = 0) -> None:
    fortune, dice, ledger, store = hazard.fortune, hazard.dice, place.ledger, place.store
    spec = fortune.spec
    was_secret = ledger.secret
    ledger.secret = was_secret or spec.secret
    dice.aim(place.day, Purpose("outcome"))
    place.world.remember(f"fortune {fortune.name}")
    if place.secret or ledger.secret:
        place.world.remember_as_secret(f"fortune {fortune.name}")
    harm = unguarded(place, spec)
    rolled = max(0, total(dice, spec.days))  # even if not needed, so that the rest roll the same
    if days:
        dice.seen = {}
    days = days or rolled
    if days:
        place.fortunes[fortune.name] = morning + days
        read_sky(place)
    for name, lost in shares_lost(place, spec):
        if name == COIN:
            ledger.pay_out(store, "world:fortune", store.coin * lost // WHOLE)
        else:
            item = place.content.item(name)
            ledger.use(store, "world:fortune", item, store.count(item) * lost // WHOLE)
    for gift, roll in spec.gives.items():
        ledger.bring("world:fortune", store, place.content.item(gift), max(0, total(dice, roll)))
    place.tell(
        events.FortuneStruck(
            fortune=fortune.name, text=spec.text, good=spec.good, days=days, dice=dice.seen
        )
    )
    change_renown(place.world, 0 if place.name else spec.renown, fortune.name)
    dice.seen = {}
    for _ in range(min(total(dice, spec.damages), limits.BLOWS)):
        buildings = list(place.buildings.values())
        standing = [building.working() for building in buildings]
        if not sum(standing):
            break
        if dice.chance(harm):
            damage(place, buildings[dice.weighted(standing)], fortune.name)
    if spec.ailment:
        struck = Purpose(f"struck by {fortune.name}")
        for settler in place.present:
            settler.dice.aim(place.day, struck)
            exposed = not settler.player and not settler.ailment
            if settler.child and place.content.scenario.ailments[spec.ailment].injury:
                continue  # they are kept out of harm's way
            if exposed and settler.dice.chance(spec.strikes * harm // WHOLE):
                lay_up(place, settler, spec.ailment, 0, fortune.name, morning)
    ledger.secret = was_secret
