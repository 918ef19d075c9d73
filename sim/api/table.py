"""At the table: the shop, and exact odds."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

from sim.core.errors import Refusal
from sim.core.matching import find, match
from sim.log.run import Run, is_run
from sim.report.terminal.rows import Paragraph, Printed
from sim.scenario.load import load, resolve
from sim.scenario.model import limits
from sim.scenario.model.scenario import Scenario
from sim.scenario.trades import activities_of
from sim.table.stand_in import before_play, check_within

if TYPE_CHECKING:
    from sim.table.odds.answer import Odds
    from sim.table.shop import Picker
    from sim.table.stall import Stall

Source = str | Path | Scenario
CHALLENGES = ("hourly", "quality", "untrained")
SHOPPING = ("shop", "shopping", "wysiwyg", "gigo")
MOST_RESULT = 3 * limits.MODIFIER


def shop(
    source: Source,
    market: str | None = None,
    *,
    seek: str | None = None,
    modifier: int = 0,
    roll: int | None = None,
    buyer: str | None = None,
    want: Sequence[str] = (),
    picker: "Picker | None" = None,
    price_dice: Sequence[int] = (),
    consolation: bool = False,
    buy: str | None = None,
    sell: str | None = None,
    seed: str | int | None = None,
    players: bool = False,
) -> "Stall":
    """What a market has (WYSIWYG), or what a search of it finds (GIGO).

    On a scenario it is rolled afresh. On a run, looking changes nothing, and a search, a real
    `roll` or a trade such as `buy="2 rope"` is a record. `roll` has every modifier in it.
    The buyer's picks go to what they `want`, unless a `picker` is asked for each.
    For `players`, it only looks at a run's market, and gives what they know of it.
    """
    from sim.campaign.seeds import seed_for
    from sim.table import shop as visiting

    if players:
        asked = [seek, roll, buyer, picker, buy, sell, seed]
        if any(each is not None for each in asked) or modifier or want or price_dice or consolation:
            raise Refusal(
                "For the players, the shop only looks.",
                mend="Search, roll or trade without --players, and then look with it.",
            )
        return _look_for_players(source, market)
    check_within(modifier=modifier)
    check_within(MOST_RESULT, roll=roll)
    if seek is None and (price_dice or consolation):
        raise Refusal("Price dice and the consolation go with a search. Add --seek ITEM.")
    if seek is not None and (want or picker) and not consolation:
        raise Refusal("A search has no picks, unless it falls back on --consolation.")
    visit = visiting.Visit(
        market=market,
        seek=seek,
        modifier=modifier,
        roll=roll,
        buyer=buyer,
        want=[want] if isinstance(want, str) else want,
        picker=picker,
        price_dice=price_dice,
        consolation=consolation,
    )
    trades = [(verb, goods) for verb, goods in (("buy", buy), ("sell", sell)) if goods is not None]
    if isinstance(source, Scenario) or not is_run(source):
        if trades:
            typed = "SCENARIO" if isinstance(source, Scenario) else source
            set_up = ["run", typed, "--days", 0]
            raise Refusal("Only a run remembers a trade.", mend="Set one up", command=set_up)
        scenario = source if isinstance(source, Scenario) else load(source)
        stall = visiting.on_scenario(scenario, seed_for(scenario, seed), visit)
        if seed is None and scenario.seed:
            stall.notes.append("That is the scenario's own seed. For another shop, give --seed.")
    elif seed is not None:
        raise Refusal("A run rolls with its own seed. Leave out --seed.")
    elif not trades:
        stall = visiting.on_run(source, visit)
    elif trades[1:] or seek is not None or roll is not None or modifier or want or picker:
        raise Refusal("A purchase or a sale is a step of its own. Do one thing at a time.")
    else:
        stall = visiting.trade_on_run(source, *trades[0], visit)
    if roll is not None and modifier:
        stall.notes.append(f"A roll is the whole total, so {modifier:+} was not added to it.")
    return stall


def _look_for_players(source: Source, market: str | None) -> "Stall":
    from sim.api.players import known_today
    from sim.table.stall import Stall, in_order

    if isinstance(source, Scenario) or not is_run(source):
        raise Refusal("Only a run has anything that players know.", mend="Leave out --players.")
    today = known_today(Run.open(source))
    stalls = {stall.name: stall for place in today.colony.places for stall in place.stalls}
    if not stalls:
        raise Refusal("The players know of no market.")
    first = min(stalls, key=lambda name: not stalls[name].open)
    stall = stalls[first if market is None else match(market, stalls, "market")]
    stock: list[dict[str, Any]] = [
        {"item": item, "rarity": stall.rarity(item), "count": count, "lot": lot}
        | {"dice": dice, "price": price}
        for item, (count, lot, price, dice) in stall.wares.items()
    ]
    return Stall(
        market=stall.name,
        coins=today.scenario.coins,
        open=stall.open,
        stock=in_order(today.scenario, stall.spec, stock),
        by_price=bool(stall.spec.bands),
        rates=stall.rates,
        day=today.day,
    )


def odds(
    activity: str,
    source: Source | None = None,
    *,
    who: str | None = None,
    ability: int | None = None,
    trained: bool = False,
    modifier: int = 0,
    challenges: Sequence[str] = (),
    makes: str | None = None,
    site: str | None = None,
    materials: str | int | None = None,
    market: str | None = None,
    seek: str | None = None,
) -> "Odds":
    """Exact odds for one character's day at an activity, or for "shop".

    Without a scenario or a run, under the core rules. `materials` is the worth of those at hand.
    """
    from sim.core.money import parse_money
    from sim.engine.commands.lookup import find_settler
    from sim.engine.commands.table_work import workplace
    from sim.table.odds.answer import Character
    from sim.table.odds.market import at_market
    from sim.table.odds.work import at_work

    check_within(ability=ability, modifier=modifier)
    if source is None or isinstance(source, Scenario) or not is_run(source):
        scenario = source if isinstance(source, Scenario) else source and load(source)
        world = before_play(scenario or resolve({"name": "Core rules"}), "odds").world
    else:
        from sim.campaign.writer import resume

        world = resume(Run.open(source).book).world
    character = Character(who=who, ability=ability, trained=trained, modifier=modifier)
    try:
        name = find(activity, [*world.content.activities, *SHOPPING])
        meant = activities_of(activity, world.content.scenario.activities)
        if not name and len(meant) == 1:
            name = meant[0]
        name = name or match(
            activity, dict.fromkeys([*world.content.activities, "shop"]), "activity"
        )
    except Refusal as refusal:
        more = " For others, name a scenario or a run after the activity."
        raise Refusal(f"{refusal}{more if source is None else ''}") from None
    if name not in world.content.activities:
        if challenges or makes or site or materials is not None:
            raise Refusal("Challenges, recipes, sites and materials are for work, not shopping.")
        return at_market(world.home, character, market, seek)
    if market or seek:
        raise Refusal(f"A market and an item to seek are for `odds shop`, not for {name}.")
    typed = [challenges] if isinstance(challenges, str) else challenges
    taken = [match(each, CHALLENGES, "challenge") for each in typed]
    worth = None if materials is None else parse_money(materials, world.content.scenario.coins)
    place = world.home if who is None else workplace(world, find_settler(world, who))
    return at_work(place, world.content.activities[name], character, makes, site, taken, worth)


def stall_in_words(stall: "Stall") -> Iterator[Printed]:
    """As `shop` prints it, but for its notes."""
    from sim.report.terminal.stall import shown

    return shown(stall)


def picks_in_words(rarity: str, count: int, left: list[str]) -> Paragraph:
    """What a `picker` is offered."""
    from sim.report.terminal.stall import picks

    return picks(rarity, count, left)


def odds_in_words(answer: "Odds") -> Iterator[Printed]:
    """As `odds` prints them."""
    from sim.report.terminal.odds import shown

    return shown(answer)
