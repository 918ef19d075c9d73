"""How a matter arises: by chance, as a sequel, or at the GM's word."""

from typing import Final

from sim import events
from sim.agents.casting import can_be_cast, cast_for
from sim.core.dice import Dice, Purpose
from sim.engine.matters.effects import play_out
from sim.engine.people import roll_name
from sim.scenario.roles import PLACE, worded
from sim.world.entities import OUTPOST, PARTY
from sim.world.matters import Matter, Plot, Scene, Sequel
from sim.world.measures import all_hold
from sim.world.people.lots import Cast, holds_of
from sim.world.places.place import Place
from sim.world.world import World

OMEN: Final = Purpose("omen", 1)


def roller(kind: str) -> str:
    return f"matter:{kind.casefold()}"


def dice_of(world: World, kind: str) -> Dice:
    """Each kind has its own, so that turning one off changes no roll for another."""
    dice = world.matter_dice.get(kind)
    if dice is None:
        dice = world.matter_dice[kind] = Dice(world.seed, roller(kind))
    return dice


def raise_matters(world: World) -> None:
    """In the evening."""
    if world.sequels:
        for number in sorted(world.sequels):
            if world.sequels[number].due <= world.day:
                try_sequel(world, world.sequels[number])
    rota = world.content.rota
    look = world.day // len(rota)
    for kind, chance in rota[world.day % len(rota)]:
        if dice_of(world, kind).risks(look, OMEN, chance) and is_fresh(world, kind):
            scene = world.content.scene(kind)
            places = places_for(world, scene.spec.where or "home")
            if is_in_season(world, scene) and any(all_hold(each, scene.when) for each in places):
                try_at(places, scene, Plot(first=kind, secret=comes_of_a_secret(world, scene)))


def comes_of_a_secret(world: World, scene: Scene) -> bool:
    """As a burying would give away a secret death."""
    return any(each.most is not None and world.was_secret(each.subject) for each in scene.when)


def is_fresh(world: World, kind: str) -> bool:
    """Neither it nor anything that came of it is still going on, and it has not come of late."""
    if any(each.first == kind for each in world.matters.values()):
        return False
    if any(each.first == kind for each in world.sequels.values()):
        return False
    last = world.lasts.get(f"matter {kind}", 0)
    return not last or world.day - last > world.content.scenario.matters[kind].again


def is_in_season(world: World, scene: Scene) -> bool:
    return not scene.spec.seasons or world.sky.season in scene.spec.seasons


def places_for(world: World, where: str) -> list[Place]:
    """What befalls a party of players' characters is for the table."""
    if where == "home":
        return [world.home]
    places = [p for p in world.places.values() if p.kind == (PARTY if where == "road" else OUTPOST)]
    return [
        place
        for place in places
        if not place.secret
        if place.settled or (place.journey.marching and not any(s.player for s in place.settlers))
    ]


def try_sequel(world: World, sequel: Sequel) -> None:
    scenes = [world.content.scene(kind) for kind in sequel.scenes]
    scenes = [
        scene for scene in scenes if not scene.spec.off and has_its_cast(world, scene, sequel)
    ]
    if not scenes or world.day > sequel.due + world.content.rules.matters.waits:
        del world.sequels[sequel.id]
        return
    dice = dice_of(world, sequel.first)
    dice.aim(world.day, Purpose("which sequel"))
    first = dice.below(len(scenes))
    before = world.places.get(sequel.place, world.home)
    for scene in scenes[first:] + scenes[:first]:
        places = [before] if scene.spec.where is None else places_for(world, scene.spec.where)
        if is_in_season(world, scene) and try_at(
            [before] if before in places else places, scene, sequel
        ):
            del world.sequels[sequel.id]
            return


def has_its_cast(world: World, scene: Scene, plot: Plot) -> bool:
    """A role of its own `cast` can go to somebody new. Any other is what the story is about."""
    needed = [role for role in scene.roles if role in plot.names and role not in scene.spec.cast]
    return all(plot.names[role] in world.by_name for role in needed)


def try_at(places: list[Place], scene: Scene, plot: Plot) -> bool:
    """Raise it at one of them, if it fits any."""
    if not places:
        return False
    world = places[0].world
    if any(each.scene == scene.name for each in world.matters.values()):
        return False
    dice = dice_of(world, scene.name)
    dice.aim(world.day, Purpose("cast"))
    first = dice.below(len(places)) if len(places) > 1 else 0
    known = [role for role in scene.roles if plot.names.get(role, "") in world.by_name]
    given = {role: world.by_name[plot.names[role]] for role in known}
    for place in places[first:] + places[:first]:
        at_hand = all(each.place == place.name and can_be_cast(each) for each in given.values())
        if (
            at_hand
            and not all(each.player for each in place.present)
            and all_hold(place, scene.when)
        ):
            cast = cast_for(place, scene, given, dice, False)
            if cast is not None:
                open_matter(place, scene, cast, plot, world.day, {})
                return True
    return False


def open_matter(
    place: Place, scene: Scene, cast: Cast, plot: Plot, morning: int, unmet: dict[str, str]
) -> None:
    world, spec = place.world, scene.spec
    world.matters_raised += 1
    names = dict(plot.names)
    for role, settler in cast.items():
        names[role] = settler.name
    for role in spec.outsiders:
        if role not in names:
            names[role] = stranger(place, f"{scene.name} {role} {world.day}", names)
    matter = Matter(
        id=world.matters_raised,
        first=plot.first,
        turn=plot.turn if plot.id else next_turn(world, scene.name),
        names=names,
        place=place.name,
        due=world.day + spec.days,
        secret=plot.secret or place.secret,
        scene=scene.name,
        raised=world.day,
        grave=spec.grave,
        cast={role: names[role] for role in scene.roles if role not in spec.hidden},
        hidden={role: names[role] for role in scene.roles if role in spec.hidden},
    )
    matter.title = words(place, matter, spec.title or scene.name[:1].upper() + scene.name[1:])
    matter.text, matter.truth = words(place, matter, spec.text), words(place, matter, spec.truth)
    for name, option in scene.options.items():
        if all(holds_of(place, None, cast, condition) for condition in option.when):
            matter.options.append(name)
            matter.labels[name] = words(place, matter, option.spec.label or name)
    world.matters[matter.id] = matter
    world.remember(f"matter {scene.name}")
    place.tell(
        events.MatterRaised(
            id=matter.id,
            kind=scene.name,
            title=matter.title,
            text=matter.text,
            cast=dict(matter.cast),
            options=list(matter.options),
            due=matter.due,
            after=plot.id,
            grave=spec.grave,
            outsiders={role: names[role] for role in spec.outsiders},
            hidden=dict(matter.hidden),
            truth=matter.truth,
            unmet=unmet,
            secret=matter.secret,
        )
    )
    play_out(place, matter, spec.events, list(matter.hidden), morning, "raised")


def words(place: Place, matter: Matter, text: str) -> str:
    return worded(text, matter.names | {PLACE: place.name or "the colony"}, matter.turn)


def next_turn(world: World, kind: str) -> int:
    """Each seed begins with another wording, and then goes through them all."""
    if kind not in world.turns:
        dice = dice_of(world, kind)
        dice.aim(0, Purpose("wording"))
        world.turns[kind] = dice.below(60)
    world.turns[kind] += 1
    return world.turns[kind]


def stranger(place: Place, who: str, names: dict[str, str]) -> str:
    """A name that nobody has had. It is in full, so that no newcomer is likely to roll it."""
    world = place.world
    had = [*world.by_name, *world.gone, *world.renamed, *names.values()]
    had += world.content.scenario.names.given
    taken = dict.fromkeys([name.casefold() for name in had])
    # Two Kelds in the stories of one season would be taken for one another.
    plots: list[Plot] = [*world.matters.values(), *world.sequels.values()]
    casts = [names, *(plot.names for plot in plots)]
    in_play = [name.split()[0] for cast in casts for name in cast.values()]
    rolled = [roll_name(place, Dice(world.seed, f"{who} {nth}"), taken) for nth in range(4)]
    return next((name for name in rolled if name.split()[0] not in in_play), rolled[0])
