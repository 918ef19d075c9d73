"""Finding who and what the GM has named, with a refusal that helps when there is no such thing."""

import re
from collections.abc import Sequence

from sim.core.errors import Refusal
from sim.core.hexes import read_hex
from sim.core.matching import find, fitting, match
from sim.core.money import format_money
from sim.scenario.model.names import HOME_WORDS
from sim.world.goods import FINE, Account, Item
from sim.world.map.atlas import Atlas
from sim.world.people.settler import Settler
from sim.world.places.land import Site
from sim.world.places.market import Market
from sim.world.places.place import Place
from sim.world.world import World


def find_settler(world: World, name: str) -> Settler:
    return (
        world.by_name.get(name)
        or world.by_name[living(world, name, list(world.by_name), "settler")]
    )


def living(world: World, name: str, names: list[str], what: str) -> str:
    """The dead are matched too, or an event for one of them might fall on a namesake."""
    names = sorted(names) + sorted(world.gone)
    if world.renamed and not find(name, names):  # it may have been written before a renaming
        name = place_now(world, name)
        former = [find(name, world.renamed) or ""] if fitting(name, names) else world.renamed
        if len(fits := fitting(name, former)) == 1:
            name = world.renamed[fits[0]]
    found = match(name, names, what)
    if fate := world.gone.get(found):
        raise Refusal(f"{found} {fate.fate} on day {fate.fate_day} ({fate.cause}).")
    return found


def place_now(world: World, name: str) -> str:
    """An outpost may have been renamed, and a party goes by its leader's present name."""
    outpost = world.renamed.get(find(name, world.renamed) or "", "")
    if outpost and outpost in world.places:
        return outpost
    leader, party, rest = name.partition("'s party")
    former = find(leader, world.renamed) if party else None
    return world.renamed[former] + party + rest if former else name


def find_item(world: World, name: str) -> Item:
    fine = {item for account in world.accounts() for item in account.goods if item.startswith(FINE)}
    return world.content.item(
        match(name, dict.fromkeys([*world.content.scenario.items, *sorted(fine)]), "item")
    )


def find_market(world: World, name: str) -> Market:
    markets = {market.name: market for market in world.markets()}
    return markets[match(name, markets, "market")]


def open_market(world: World, name: str) -> Market:
    market = find_market(world, name)
    if not market.held:
        raise Refusal(f'"{market.name}" is not held until the stage "{market.spec.stage}".')
    if not market.open:
        raise Refusal(f'"{market.name}" is not here today. It is due on day {market.due}.')
    return market


def find_account(world: World, name: str) -> Account:
    """The store, a settler, a market or a place's store, by its name or by its account's."""
    accounts: dict[str, Account] = {market.name: market for market in world.markets()}
    accounts |= {place.name: place.store for place in world.places.values() if place.name}
    accounts |= {**world.by_name, "store": world.home.store}
    in_full = {account.account: account for account in accounts.values()}
    if exact := find(name, in_full):
        return in_full[exact]
    if find(name, HOME_WORDS) and not find(name, accounts):
        return world.home.store
    return accounts[living(world, name, list(accounts), "settler, market or store")]


def called(account: Account) -> str:
    """To begin a sentence."""
    if isinstance(account, Settler):
        return account.name
    name = account.account.partition(":")[2] or "the store"
    return name[:1].upper() + name[1:]


def require(world: World, account: Account, goods: list[tuple[Item, int]], coin: int) -> None:
    """Refuse unless the account holds all of it."""
    for item, count in goods:
        if account.count(item) < count:
            raise Refusal(f"{called(account)} has {account.count(item)} {item.name}, not {count}.")
    if account.coin < coin:
        has, wanted = (
            format_money(sum_, world.content.scenario.coins) for sum_ in (account.coin, coin)
        )
        raise Refusal(f"{called(account)} has {has} in coin, not {wanted}.")


def is_the_party(world: World, name: str) -> bool:
    return bool(find(name, ["the party"])) and not find(name, world.by_name)


def find_company(world: World, names: Sequence[str], away_too: bool = False) -> list[Settler]:
    """ "The party" is the players' characters."""
    found: list[Settler] = []
    for name in names:
        if is_the_party(world, name):
            found += [settler for settler in world.settlers() if settler.player]
        else:
            found.append(find_settler(world, name))
    if not found:
        raise Refusal('"The party" is the players\' characters, and there are none.')
    for settler in found:
        if settler.away and not away_too:
            raise Refusal(
                f"{settler.name} is away.",
                mend="Bring them back first",
                command=["record", "RUN", "return", settler.name],
            )
    return list(dict.fromkeys(found))


def find_place(world: World, name: str) -> Place:
    others = [each for each in world.places if each]
    if not name or (
        find(name, [*HOME_WORDS, world.content.scenario.name]) and not find(name, others)
    ):
        return world.home
    return world.places[match(place_now(world, name), others, "outpost, cache or party")]


def find_settled(world: World, name: str) -> Place:
    place = find_place(world, name)
    if not place.settled:
        raise Refusal(f'"{place.name}" is a {place.kind}.', mend="Name home or an outpost.")
    return place


def find_site(world: World, name: str) -> Site:
    site = world.sites.get(name) or world.home.own_sites.get(name)
    if site is None or (site.spec.terrain and not site.at):
        raise Refusal(f"This land has no place for {name}.", mend='Give the site an "at".')
    return site


def need_map(world: World) -> Atlas:
    if world.atlas is None:
        raise Refusal(
            "This run has no map, so it has no hexes.",
            mend='Use "travel WHO for 6 days", or give it one',
            command=["update", "RUN", "map"],
        )
    return world.atlas


def find_destination(world: World, name: str) -> tuple[str, int, str]:
    """The hex, the effort out from it, and what it is called unless it is only a hex."""
    if re.fullmatch(r"[-\d.]{3,}", name) and not find(name, world.places):
        hex_name = read_hex(name)
        if not need_map(world).has(hex_name):
            raise Refusal(f"The map has no hex {hex_name}.")
        return hex_name, 0, ""
    spots = {site.name: world.position_of(site) for site in world.sites.values() if _lies(site)}
    if world.atlas is not None:
        spots = {label: (at, 0) for label, at in world.atlas.named().items()} | spots
    spots |= {place.name or "home": place.position() for place in world.places.values()}
    if find(name, [*HOME_WORDS, world.content.scenario.name]) and not find(name, spots):
        name = "home"
    name = match(place_now(world, name), spots, "place")
    return *spots[name], name


def _lies(site: Site) -> bool:
    return bool(site.at) or not site.spec.terrain


def place_holding(world: World, account: Account) -> Place:
    if isinstance(account, Settler):
        return world.place_of(account)
    places = world.places.values()
    return next(place for place in places if account is place.store or account in place.markets)


def where(place: Place) -> str:
    """As in "Wren is ..."."""
    if place.settled:
        return f"at {place.name or 'home'}"
    if place.out:
        return "out in the wilds"
    return f"at {place.at}" if place.at else "at home"


def check_together(world: World, accounts: Sequence[Account]) -> Place:
    """Nobody uses what is somewhere else. Gives the place of the first."""
    first = place_holding(world, accounts[0])
    for account in accounts[1:]:
        place = place_holding(world, account)
        if not place.is_with(first):
            other = called(account).replace("The store", "the store")
            raise Refusal(
                f"{called(accounts[0])} is {where(first)}, and {other} is {where(place)}.",
                mend="They must be in the same place.",
            )
    return first


def check_at_hand(world: World, person: Account, dealer: Account) -> None:
    if isinstance(person, Settler):
        find_company(world, [person.name])
    check_together(world, [person, dealer])


def store_for(world: World, account: Account) -> Account:
    """What "the store" means for somebody: that of the outpost where they are, or else home's."""
    here = place_holding(world, account)
    settled = [place for place in world.places.values() if place.settled and place.is_with(here)]
    if settled and settled[0].store is not account:
        return settled[0].store
    return world.home.store
