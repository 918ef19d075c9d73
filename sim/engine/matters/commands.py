"""The GM's hand on matters. Importing this binds the handlers."""

from sim import events
from sim.agents.casting import can_be_cast, cast_for, misfits
from sim.core.dice import Purpose, RealDice
from sim.core.errors import Refusal
from sim.core.matching import either, match
from sim.engine.commands.handler import Occasion, handler
from sim.engine.commands.lookup import find_place, find_settler, where
from sim.engine.matters import deciding, raising
from sim.rules.checks import check
from sim.scenario.model.commands import Decide, Dismiss, Raise
from sim.world.matters import Matter, Option, Plot, Scene
from sim.world.people.lots import Cast
from sim.world.places.place import Place
from sim.world.world import World


@handler
def raise_matter(command: Raise, world: World, occasion: Occasion) -> None:
    scene = world.content.scene(command.kind)
    if scene.spec.off:
        raise Refusal(
            f'The matter "{scene.name}" is turned off.',
            mend="To turn it on",
            command=["record", "RUN", "set", f"matters.{scene.name}.off=false"],
        )
    if len(command.cast) > len(scene.roles):
        roles = f"Its roles are {either(scene.roles)}." if scene.roles else "It has no roles."
        raise Refusal(f'That is too many settlers for "{scene.name}". {roles}')
    named = [find_settler(world, name) for name in command.cast]
    given = dict(zip(scene.roles, named, strict=False))
    place = _place_for(world, scene, command.place, given)
    dice = raising.dice_of(world, scene.name)
    dice.aim(world.day, Purpose(f"cast {occasion.name}"))
    cast = cast_for(place, scene, given, dice, False)
    if cast is None and (cast := cast_for(place, scene, given, dice, True)) is None:
        raise Refusal(
            f'Nobody {where(place)} fits the roles of "{scene.name}".',
            mend=f'Name them after "with", in this order: {", ".join(scene.roles)}.',
        )
    plot = Plot(first=scene.name, secret=command.secret)
    raising.open_matter(place, scene, cast, plot, occasion.morning, misfits(place, scene, cast))


def _place_for(world: World, scene: Scene, typed: str, given: Cast) -> Place:
    if typed:
        place = find_place(world, typed)
    elif given:
        place = world.place_of(next(iter(given.values())))
    else:
        place = next(iter(raising.places_for(world, scene.spec.where or "home")), world.home)
    if len(set(given.values())) < len(given):
        raise Refusal("A settler can take only one role.")
    for settler in given.values():
        if not can_be_cast(settler):
            why = "away" if settler.away else "kept out of matters, or lives with one who is"
            raise Refusal(f"{settler.name} is {'a player character' if settler.player else why}.")
        if settler.place != place.name:
            raise Refusal(
                f"{settler.name} is {where(world.place_of(settler))}, not {where(place)}."
            )
    return place


def find_matter(world: World, number: int) -> Matter:
    if number in world.matters:
        return world.matters[number]
    what = f"Matter {number} is closed." if 0 < number <= world.matters_raised else ""
    open_ones = [f"{each.id} ({each.title})" for _, each in sorted(world.matters.items())]
    mend = f"These are open: {', '.join(open_ones)}." if open_ones else "None is open."
    raise Refusal(what or f"There is no matter {number}.", mend=mend)


def _option(world: World, matter: Matter, typed: str) -> Option:
    options = {option.name: option for option in deciding.options_of(world, matter)}
    return options[match(typed, options, "open option")]


@handler
def decide(command: Decide, world: World, occasion: Occasion) -> None:
    matter = find_matter(world, command.id)
    if cause := deciding.why_moot(world, matter):
        raise Refusal(
            f"There is nothing left to decide: {cause}.",
            mend="It will lapse by itself. To close it now",
            command=["record", "RUN", "dismiss", matter.id],
        )
    place, option = world.places[matter.place], _option(world, matter, command.option)
    dice = deciding.dice_for(world, matter, f"roll {option.name}")
    if command.faces:
        if option.spec.roll is None:
            raise Refusal(f'"{option.name}" needs no roll.', mend="Leave out the dice.")
        tried = RealDice(command.faces)  # so that a refusal comes before any change
        check(tried, place.content.checks, *deciding.bonus_for(place, matter, option))
        if tried.faces:
            raise Refusal("That is more dice than the roll needs.", mend="Leave out the last.")
        dice = RealDice(command.faces)
    deciding.decide(place, matter, option, "", dice, occasion.morning)


@handler
def dismiss(command: Dismiss, world: World, occasion: Occasion) -> None:
    if command.id in world.sequels:
        del world.sequels[command.id]
        world.ledger.tell(events.SequelDropped(id=command.id))
    else:
        deciding.lapse(world, find_matter(world, command.id), "")
