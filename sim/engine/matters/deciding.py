"""How a matter is settled, by the GM or by the colony, and what it leaves to come."""

from sim import events
from sim.agents.casting import weights_of
from sim.core.dice import Dice, Purpose
from sim.engine.matters.effects import play_out
from sim.engine.matters.raising import roller, words
from sim.rules.checks import check, total
from sim.scenario.model.matters import OutcomeSpec
from sim.world.matters import Matter, Option, Sequel
from sim.world.people.lots import Cast, holds_of, leader_of
from sim.world.people.settler import Settler
from sim.world.places.place import Place
from sim.world.world import World


def settle_matters(world: World) -> None:
    """In the morning, after the GM's events: the colony decides those that are due."""
    for number in sorted(world.matters):
        matter = world.matters[number]
        if cause := why_moot(world, matter):
            lapse(world, matter, cause)
        elif matter.due <= world.day:
            leave_to_colony(world.places[matter.place], matter)


def why_moot(world: World, matter: Matter) -> str:
    """Why there is nothing left to decide, if there is not."""
    for name in matter.settlers().values():
        if name in world.gone:
            return f"{name} {world.gone[name].fate}"
        if world.by_name[name].player or world.by_name[name].offstage:
            return f"{name} is kept out of matters"
    if matter.place not in world.places or not world.places[matter.place].settlers:
        return f"nobody is left at {matter.place or 'home'}"
    if world.content.scenario.matters[matter.scene].off:
        return "it was turned off"
    return "" if options_of(world, matter) else "its options were taken away"


def lapse(world: World, matter: Matter, cause: str) -> None:
    del world.matters[matter.id]
    told = events.MatterLapsed(
        id=matter.id, kind=matter.scene, title=matter.title, cause=cause, secret=matter.secret
    )
    world.places.get(matter.place, world.home).tell(told)


def cast_of(world: World, matter: Matter) -> Cast:
    return {role: world.by_name[name] for role, name in matter.settlers().items()}


def options_of(world: World, matter: Matter) -> list[Option]:
    options = world.content.scene(matter.scene).options
    return [options[name] for name in matter.options if name in options]


def dice_for(world: World, matter: Matter, purpose: str) -> Dice:
    """They go by the day it was raised, so the same choice comes out the same on any day."""
    dice = world.dice_of(roller(matter.scene))
    cast = [world.first_names.get(name, name) for name in matter.settlers().values()]
    dice.aim(matter.raised, Purpose(" ".join([purpose, *cast])))
    return dice


def judge_of(place: Place, matter: Matter) -> Settler | None:
    """A hidden culprit may well be the one who judges."""
    cast = cast_of(place.world, matter)
    named = cast.get(place.content.scenario.matters[matter.scene].judge)
    openly = {role: settler for role, settler in cast.items() if role in matter.cast}
    return named or leader_of(place, openly) or leader_of(place, {})


def leave_to_colony(place: Place, matter: Matter) -> None:
    world = place.world
    judge, options = judge_of(place, matter), options_of(world, matter)
    weights = weights_of(place, judge, cast_of(world, matter), options)
    option = options[dice_for(world, matter, "choice").weighted(weights)]
    by = "the colony" if judge is None else judge.name
    decide(place, matter, option, by, dice_for(world, matter, f"roll {option.name}"), world.day)


def bonus_for(place: Place, matter: Matter, option: Option) -> tuple[int, bool]:
    """What is added to the die for a risky option, and whether the training die is."""
    roll, cast = option.spec.roll, cast_of(place.world, matter)
    assert roll is not None
    bonus = sum([n for condition, n in option.plus if holds_of(place, None, cast, condition)])
    settler = cast.get(roll.by)
    if settler is None:
        return bonus, False
    return bonus + settler.abilities[roll.ability], roll.trained in settler.trained


def decide(place: Place, matter: Matter, option: Option, by: str, dice: Dice, morning: int) -> None:
    world, spec = place.world, option.spec
    told = events.MatterDecided(
        id=matter.id,
        kind=matter.scene,
        title=matter.title,
        option=option.name,
        label=matter.labels[option.name],
        text="",
        by=by,
        cast={},
        secret=matter.secret,
    )
    outcome: OutcomeSpec = spec
    if spec.roll is not None and spec.fails is not None:
        bonus, trained = bonus_for(place, matter, option)
        result = check(dice, place.content.checks, bonus, trained)
        told.dice, told.check, told.bonus = dice.seen, result, bonus
        told.target = spec.roll.against
        if result < spec.roll.against:
            outcome, told.failed = spec.fails, True
    hidden = {} if outcome.reveals else matter.hidden
    told.cast = {role: name for role, name in matter.settlers().items() if role not in hidden}
    told.text = words(place, matter, outcome.text)
    if outcome.truth:
        told.truth = words(place, matter, outcome.truth)
    del world.matters[matter.id]
    world.remember(f"matter {matter.scene}.{option.name}")
    place.tell(told)
    play_out(place, matter, outcome.events, list(hidden), morning, option.name)
    if outcome.then:
        set_sequel(world, matter, outcome)


def set_sequel(world: World, matter: Matter, outcome: OutcomeSpec) -> None:
    dice = world.dice_of(roller(matter.scene))
    dice.aim(matter.raised, Purpose("sequel"))
    if dice.chance(outcome.likely):
        world.sequels[matter.id] = Sequel(
            id=matter.id,
            first=matter.first,
            turn=matter.turn,
            names=matter.names,
            place=matter.place,
            due=max(1, world.day + total(dice, outcome.after)),
            secret=matter.secret,
            scenes=[str(kind) for kind in outcome.then],
        )
