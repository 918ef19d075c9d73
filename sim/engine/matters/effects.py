"""Carrying out a matter's events, with its people and its place put in."""

from collections.abc import Sequence

import attrs

from sim import events
from sim.core.errors import Refusal
from sim.core.matching import fold
from sim.core.units import Money
from sim.engine.commands.handler import Occasion
from sim.engine.commands.lookup import find_account
from sim.engine.commands.verbs import happen
from sim.scenario.model.commands import Arrive, Schedulable, Transfer
from sim.scenario.model.names import PlaceName
from sim.scenario.roles import PLACE, reworded, roles_named, worded
from sim.world.matters import Matter
from sim.world.places.place import Place


def play_out(
    place: Place,
    matter: Matter,
    commands: Sequence[Schedulable],
    hidden: Sequence[str],
    morning: int,
    step: str,
) -> None:
    """One that names a `hidden` role is a secret. One with nothing to act on is passed over."""
    world, ledger = place.world, place.ledger
    was_secret, ledger.matter = ledger.secret, matter.id
    for nth, written in enumerate(commands):
        command = as_played(place, matter, written)
        names_hidden = bool(hidden) and any(role in hidden for role in roles_named(written))
        if was_secret or matter.secret or names_hidden:
            command = attrs.evolve(command, secret=True)
        occasion = Occasion(morning, f"{matter.scene} of day {matter.raised} {step} {nth}")
        try:
            if command.rebuilds():
                world.settings_due.append(command)
            else:
                happen(world, _within_means(place, command), occasion)
        except Refusal as refusal:
            ledger.tell(events.EffectMoot(do=command.do, reason=refusal.what))
    ledger.secret, ledger.matter = was_secret, 0


def as_played(place: Place, matter: Matter, command: Schedulable) -> Schedulable:
    names = matter.names | {PLACE: place.name or "home"}
    return _at(place, reworded(command, lambda text: worded(text, names, matter.turn)))


def _at(place: Place, command: Schedulable) -> Schedulable:
    """What names no place, or just "the store", is meant for that of the matter."""
    if not place.name:
        return command
    if isinstance(command, Transfer):
        to, from_ = (
            place.name if fold(it) == "store" else it for it in (command.to, command.from_)
        )
        return attrs.evolve(command, to=to, from_=from_)
    if isinstance(command, Arrive):
        here = PlaceName(place.name)
        settlers = tuple(attrs.evolve(one, place=one.place or here) for one in command.settlers)
        return attrs.evolve(command, settlers=settlers)
    if getattr(command, "place", None) == "":
        return attrs.evolve(command, place=place.name)  # type: ignore[call-arg]
    return command


def _within_means(place: Place, command: Schedulable) -> Schedulable:
    """Whoever is to part with more than they have parts with what they have."""
    if not (isinstance(command, Transfer) and command.from_) or command.share or command.dice:
        return command
    giver, item = find_account(place.world, command.from_), place.content.item
    items = {name: min(count, giver.count(item(name))) for name, count in command.items.items()}
    items = {name: count for name, count in items.items() if count}
    coin = Money(min(command.coin, giver.coin))
    if not (items or coin):
        raise Refusal(f"{command.from_} has none of it.")
    return attrs.evolve(command, items=items, coin=coin)
