"""Finding who and what the GM has named, with a refusal that helps when there is no such thing."""

from sim.core.errors import Refusal
from sim.core.matching import find, match
from sim.core.money import format_money
from sim.world.goods import FINE, Account, Item
from sim.world.market import Market
from sim.world.settler import Settler
from sim.world.world import World


def find_settler(world: World, name: str) -> Settler:
    return world.by_name[living(world, name, list(world.by_name), "settler")]


def living(world: World, name: str, names: list[str], what: str) -> str:
    """The dead are matched too, or an event for one of them might fall on a namesake."""
    found = match(name, sorted(names) + sorted(world.gone), what)
    if fate := world.gone.get(found):
        raise Refusal(f"{found} {fate.fate} on day {fate.fate_day} ({fate.cause}).")
    return found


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
    if not market.open:
        raise Refusal(f"{market.name} is not here today. It is due on day {market.due}.")
    return market


def find_account(world: World, name: str) -> Account:
    """The store, a settler or a market, by its name or by its account's."""
    accounts: dict[str, Account] = {market.name: market for market in world.markets()}
    accounts |= {**world.by_name, "store": world.home.store}
    in_full = {account.account: account for account in accounts.values()}
    if exact := find(name, in_full):
        return in_full[exact]
    if find(name, ["treasury", "colony", "the store"]) and not find(name, accounts):
        return world.home.store
    return accounts[living(world, name, list(accounts), "settler, market or store")]


def called(account: Account) -> str:
    return account.name if isinstance(account, Settler | Market) else "The store"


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
