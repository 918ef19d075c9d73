"""A visit to a market: rolled afresh on a scenario, and remembered on a run."""

import os
from collections.abc import Callable, Sequence
from pathlib import Path

import attrs

from sim.campaign.lines.asking import read_line
from sim.campaign.lines.lexicon import Lexicon
from sim.campaign.records import make
from sim.campaign.writer import resume, writing_to
from sim.core.command_line import command
from sim.core.errors import Refusal, naming_run
from sim.core.matching import either, match
from sim.engine import markets
from sim.engine.commands import stalls
from sim.engine.commands.lookup import find_item, open_market, place_holding
from sim.engine.game import Game
from sim.log.book import Entry
from sim.log.run import Run
from sim.rules import shopping
from sim.scenario.model.commands import Browse, Command, Seek
from sim.scenario.model.names import ItemName, MarketName
from sim.scenario.model.scenario import Scenario
from sim.scenario.model.specs import MarketSpec
from sim.table.stall import Stall, asked_for, on_show, searched, wares
from sim.table.stand_in import before_play, market_meant, settler_meant
from sim.world.catalogue import by_rarity, rarity_at
from sim.world.places.market import Market
from sim.world.world import World

ANY_MARKET = {"market": MarketSpec()}  # stands in where there is none

# Given the rarity, the picks made and to be made in it, and the types left, gives one of those.
# The buyer's picks are the even ones. None leaves the rest of that rarity to the dice.
Picker = Callable[[str, int, int, list[str]], str | None]


@attrs.frozen(kw_only=True)
class Visit:
    """What the GM asks for. See `sim.api.shop`."""

    market: str | None
    seek: str | None
    modifier: int
    roll: int | None
    buyer: str | None
    want: Sequence[str]
    picker: Picker | None
    price_dice: Sequence[int]
    consolation: bool


def on_scenario(scenario: Scenario, seed: str, visit: Visit) -> Stall:
    known = scenario.markets or ANY_MARKET
    name = match(visit.market, scenario.markets, "market") if visit.market else next(iter(known))
    heard: list[Entry] = []
    game = before_play(attrs.evolve(scenario, markets={name: known[name]}), seed, heard.append)
    stall = _stand_alone(game, heard, visit)
    if others := [other for other in known if other != name and not visit.market]:
        stall.notes.append(f"For another market, add --market {either(others)}.")
    return attrs.evolve(stall, seed=seed)


def _stand_alone(game: Game, heard: list[Entry], visit: Visit) -> Stall:
    """From a bare stall, in a game that has one market."""
    world = game.world
    [market] = world.markets()
    place = place_holding(world, market)
    if market.spec.bands:
        markets.restock(place, market)
        return _by_price(on_show(place, market, {}), world, market, visit)
    markets.clear(place, market)
    market.open, market.restocked = True, world.day
    if visit.seek is None:
        result, rolled = visit.roll, {}
        if result is None:
            bonus = stalls.acquiring(market, settler_meant(world, visit.buyer)) + visit.modifier
            result = markets.roll_search(place, market, market.dice, bonus)
            rolled = market.dice.seen
        _lay_out(world, market, result, visit)
        return _noting_wishes(on_show(place, market, rolled), world, visit)
    item = find_item(world, visit.seek)
    game.apply(_search(world, market, visit))
    stall = searched(place, market, item, next(e for e in heard[::-1] if e["event"] == "sought"))
    if visit.consolation and not stall.found and stall.result is not None:
        _lay_out(world, market, stall.result, visit)
        return attrs.evolve(stall, stock=wares(place, market))
    return stall


def _by_price(stall: Stall, world: World, market: Market, visit: Visit) -> Stall:
    if visit.roll is not None or visit.modifier or visit.want or visit.picker or visit.price_dice:
        raise Refusal(
            f'"{market.name}" is stocked by price, so no roll, bonus or pick bears on what it has.',
            mend="Leave those out.",
        )
    if visit.seek is None:
        return stall
    sought = asked_for(stall, find_item(world, visit.seek))
    instead = visit.consolation and not sought.found
    return attrs.evolve(sought, stock=stall.stock) if instead else sought


def _lay_out(world: World, market: Market, result: int, visit: Visit) -> None:
    place = place_holding(world, market)
    market.dice.aim(world.day, stalls.PICKS)
    stock = markets.pick_stock(
        place, market, result, *_wishes_and_picks(world, market, result, visit)
    )
    markets.lay_out(place, market, result, stock, {})


def _wishes_and_picks(
    world: World, market: Market, result: int, visit: Visit
) -> tuple[list[str], list[str]]:
    """The buyer's wishes, and the picks that are made by hand wherever there is a choice."""
    wishes = [find_item(world, name).name for name in visit.want]
    picks: list[str] = []
    for rarity, shelf in by_rarity(world, market).items():
        count, left = shopping.found(world.content.rules.market, result, rarity), list(shelf)
        for made in range(count if count < len(shelf) else 0):
            if visit.picker is None or (pick := visit.picker(rarity, made, count, left)) is None:
                break
            picks.append(match(pick, left, "item to pick"))
            left.remove(picks[-1])
    return wishes, picks


def _noting_wishes(stall: Stall, world: World, visit: Visit) -> Stall:
    """With a note of any wish that the roll did not grant."""
    there = {entry["item"] for entry in stall.stock}
    wishes = dict.fromkeys(find_item(world, name).name for name in visit.want)
    if missing := [name for name in wishes if name not in there]:
        stall.notes.append(f"The buyer's picks did not reach to {either(missing)}.")
    return stall


def _search(world: World, market: Market, visit: Visit) -> Seek:
    buyer = settler_meant(world, visit.buyer)
    return Seek(
        item=ItemName(find_item(world, visit.seek or "").name),
        market=MarketName(market.name),
        who=buyer.name if buyer else "",
        bonus=visit.modifier,
        result=visit.roll,
        price_dice=tuple(visit.price_dice),
    )


def on_run(source: str | Path, visit: Visit) -> Stall:
    """Only a new search or a new real roll writes to the run."""
    run = Run.open(source)
    if not run.book.scenario.markets and visit.market is None:
        return _passing_trader(run, visit)
    world = resume(run.book).world
    market = market_meant(world, visit.market)
    visit = attrs.evolve(visit, market=market.name)
    if visit.seek is not None or visit.roll is not None or not market.held:
        open_market(world, market.name)
    if market.spec.bands:
        stall = _look(run, world, market, attrs.evolve(visit, seek=None))
        return _by_price(stall, world, market, visit)
    if visit.seek is not None:
        return _seek_on_run(run, world, market, visit)
    rolled_already = market.searched.get(stalls.TABLE) == str(visit.roll)
    if visit.roll is not None and not rolled_already:
        # Picks are made before the run is held: the table may take its time over them.
        wishes, picks = _wishes_and_picks(world, market, visit.roll, visit)
        request = Browse(
            market=MarketName(market.name),
            result=visit.roll,
            wishes=tuple(map(ItemName, wishes)),
            picks=tuple(map(ItemName, picks)),
        )
        return _noting_wishes(_recorded(run.path, request, visit), world, visit)
    if market.open and visit.roll is None and (visit.modifier or visit.want or visit.picker):
        raise Refusal(
            f"{market.name} was laid out on day {market.restocked} with a result of "
            f"{market.result}, and looking never rolls. To have the players' roll and picks take "
            f"its place, give their total, as in --roll {market.result + visit.modifier}."
        )
    return _look(run, world, market, visit)


def trade_on_run(source: str | Path, verb: str, goods: str, visit: Visit) -> Stall:
    """A purchase or a sale as `record` makes it, and the stall as that leaves it."""
    book = Run.open(source).book
    world = resume(book).world
    if not world.markets():
        raise Refusal(
            "This run has no market.",
            mend="Use",
            command=["record", os.fspath(source), verb, "WHO", "GOODS"],
        )
    players = [settler.name for settler in world.settlers() if settler.player]
    if visit.buyer is None and len(players) != 1:
        raise Refusal(f"Say who is to {verb}, with --buyer NAME.")
    market = market_meant(world, visit.market).name
    line = [verb, visit.buyer or players[0], *goods.split(), "at", market]
    trade, *others = read_line(Lexicon.of(book), line)
    if others:
        raise Refusal(f'Name one buyer and one item, as in --{verb} "2 rope".')
    return _recorded(source, trade, attrs.evolve(visit, market=market))


def _seek_on_run(run: Run, world: World, market: Market, visit: Visit) -> Stall:
    request = _search(world, market, visit)
    item = world.content.item(request.item)
    if rarity_at(world, market, item.name) == "none":  # asking costs nobody their search
        place = place_holding(world, market)
        stall = searched(place, market, item, {"dice": {}, "result": visit.roll})
        return attrs.evolve(stall, day=run.day)
    key = stalls.searcher(settler_meant(world, visit.buyer), item)
    earlier, _, sought = market.searched.get(key, "").partition(" ")
    if sought == item.name and (visit.roll is None or visit.roll == int(earlier)):
        stall = _look(run, world, market, visit)
        stall.notes.append(f"This search was made already. It holds until day {market.due}.")
        return stall
    return _recorded(run.path, request, visit)


def _recorded(source: str | Path, request: Command, visit: Visit) -> Stall:
    with writing_to(source) as writer, naming_run(source):
        record = make(writer, request)
    world = writer.game.world
    stall = _look(writer.run, world, market_meant(world, visit.market), visit)
    return attrs.evolve(stall, record=record)


def _look(run: Run, world: World, market: Market, visit: Visit) -> Stall:
    """The stall, or a search that has been made of it, with the dice that the log has for it."""

    def latest(kind: str, last: int, **fields: str) -> Entry:
        events = run.events(market.restocked, last, kinds=[kind])
        return [e for e in events if (fields | {"market": market.name}).items() <= e.items()][-1]

    place = place_holding(world, market)
    if not market.open:
        stall = Stall(market=market.name, coins=world.content.scenario.coins, open=False)
    elif visit.seek is None:
        stall = on_show(place, market, latest("restocked", market.restocked)["dice"])
    else:
        item, buyer = find_item(world, visit.seek), settler_meant(world, visit.buyer)
        asker = buyer.account if buyer else stalls.PARTY
        stall = searched(
            place, market, item, latest("sought", run.day, item=item.name, buyer=asker)
        )
        if visit.consolation and not stall.found:  # a market has one WYSIWYG roll, and this is it
            stall = attrs.evolve(stall, stock=wares(place, market))
    leaves = market.leaves or None
    return attrs.evolve(stall, day=run.day, due=market.due, leaves=leaves, purse=market.coin)


def _passing_trader(run: Run, visit: Visit) -> Stall:
    """The run's own catalogue and today's dice, with nowhere to keep what comes of them."""
    book, heard = run.book, list[Entry]()
    scenario = attrs.evolve(book.scenario, markets=ANY_MARKET)
    game = Game.resume(scenario, book.seed, book.day, book.holdings, book.values, heard.append)
    stall = _stand_alone(game, heard, visit)
    stall.notes.append(
        "This run has no market, so this is a passing trader, and nothing is recorded. "
        f"To give it one: {command('record', run.folder, 'set', 'markets.pedlar={every=14}')}"
    )
    return attrs.evolve(stall, day=book.day)
