"""Renamings, and names that the GM makes up. See `sim.scenario.renaming`."""

import attrs

from sim import events
from sim.core.errors import Refusal
from sim.core.matching import check_unused, find
from sim.engine.commands.handler import Occasion, handler
from sim.engine.commands.lookup import called, find_account, place_holding
from sim.engine.folk.names import names_of_people
from sim.scenario.inventions import Patch
from sim.scenario.model.commands import Rename
from sim.scenario.model.names import HOME_WORDS
from sim.scenario.renaming import Respelling, names_of_things
from sim.world.entities import OUTPOST
from sim.world.people.settler import Settler
from sim.world.saving import all_values, restore
from sim.world.setup import empty_world
from sim.world.world import World


def checked(world: World, command: Rename) -> Rename:
    """With the old name in full. Raises Refusal."""
    old, new = bearer_of(world, command), command.to
    if new == old and (command.secret or old not in world.known_as):
        raise Refusal(f"{old} has that name already.")
    places = [name for name in world.places if name != old or old in world.by_name]
    things = [*names_of_things(world.scenario), *places, *HOME_WORDS, "the party"]
    if old in things or not any(map(str.isalpha, old)):
        raise Refusal(f'"{old}" is the name of something else too, so their pasts are as one.')
    if not any(map(str.isalpha, new)):
        raise Refusal("A name needs a letter in it.")
    people = names_of_people(world)
    if taken := find(new, [name for name in people if world.now_called(name) != old]):
        raise Refusal(f"{taken} is, or has been, somebody else's name.", mend="Choose another.")
    if taken := find(new, things):
        raise Refusal(f'"{taken}" is the name of a thing or a place.', mend="Choose another.")
    return attrs.evolve(command, who=old)


def bearer_of(world: World, command: Rename) -> str:
    account = find_account(world, command.who)
    if isinstance(account, Settler):
        return account.name
    place = place_holding(world, account)
    if account is world.home.store:
        setting = ["record", "RUN", "set", f"name={command.to}"]
        raise Refusal("The colony's name is a setting.", mend="To change it", command=setting)
    if account is not place.store or place.kind != OUTPOST:
        raise Refusal(f"{called(account)} is neither a settler nor an outpost.")
    if place.name in world.scenario.places:
        raise Refusal(f"{place.name} is one of the scenario's own [places], and keeps its name.")
    return place.name


def renamed(old: World, command: Rename) -> World:
    """The same world, built anew with the one name for the other."""
    was, now = command.who, command.to
    values, holdings = all_values(old), old.holdings()
    respell = Respelling.of({was: now}, old.scenario, values)
    world = empty_world(old.scenario, old.seed, old.ledger)
    restore(world, old.day, respell.holdings(holdings), respell.values(values))
    world.firsts = old.firsts
    world.renamed = {
        former: now if name == was else name
        for former, name in (old.renamed | {was: now}).items()
        if former != now
    }
    if (first := world.first_names.pop(was, was)) != now:
        world.first_names[now] = first
    known_as = world.known_as.pop(was, was)
    if command.secret and known_as != now:
        world.known_as[now] = known_as
    for account, held in holdings.items():
        if respell.key(account) != account:
            old.ledger.reopen(account, respell.key(account), held)
    settler = world.by_name.get(now)
    event = events.Renamed(who=now if settler else "", was=was, became=now, secret=command.secret)
    if known_as != was:
        event.known_as = known_as
    world.places[settler.place if settler else now].tell(event)
    return world


@handler
def rename(command: Rename, world: World, occasion: Occasion) -> None:
    """It builds the world anew, so that is left to the `Game`."""


def check_inventions(world: World, patch: Patch) -> None:
    """A new thing must not be mistaken for a person or a place."""
    taken = names_of_people(world)
    for table, entries in patch.items():
        for name in entries:
            check_unused(name, [*taken, *(world.places if table == "markets" else ())])
