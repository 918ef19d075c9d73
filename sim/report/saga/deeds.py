"""What the players did at the table. In a settler's day, a purchase or a day's work is no news."""

from collections.abc import Sequence

from sim import events
from sim.events import Event
from sim.report.text.sentences.telling import NEWS
from sim.report.text.sentences.trade import trade_told
from sim.report.text.story import Line, line_of
from sim.report.text.terms import Terms, account
from sim.report.text.words import capital, stopped
from sim.views.day import DayView
from sim.views.settler import SettlerView


def deeds(today: DayView, happened: Sequence[Event]) -> list[Line]:
    """A line for each day's work of a player's character, and for each round of trades."""
    trades: dict[tuple[str, str, bool], list[events.Traded]] = {}
    lines, terms = [], Terms.of(today.scenario)
    for event in _at_the_table(today, happened):
        if isinstance(event, events.Traded):
            trades.setdefault((event.buyer, event.seller, event.secret), []).append(event)
        elif isinstance(event, events.Work) and _is_player(today, event.who):
            lines.append(line_of(terms, [event])._replace(weight=NEWS))
    lines += [_bargain(terms, each) for each in trades.values()]
    return sorted(lines, key=lambda line: happened.index(line.events[0]))


def is_theirs(today: DayView, line: Line) -> bool:
    """Whether news that is told anyway was the doing of a player's character."""
    if isinstance(line.last, events.MatterDecided):
        return not line.last.by and _has_players(today)
    if isinstance(line.last, events.Handed) and not (line.last.from_ and line.last.to):
        return False  # loot or a loss, which befell them
    if isinstance(line.last, events.Given) and not _is_player(today, account(line.last.from_)):
        return False  # and so did a gift
    kinds = events.Handed | events.SetOut | events.Reached | events.Encountered
    if not isinstance(line.last, kinds | events.Discovered | events.OutpostFounded):
        return False
    return any(_is_player(today, name) for name in line.names)


def _at_the_table(today: DayView, happened: Sequence[Event]) -> Sequence[Event]:
    """Records follow the day's end. The players' days do not show it, but have no other trades."""
    if today.players:
        return happened if _has_players(today) else ()
    for back, event in enumerate(reversed(happened)):
        if isinstance(event, events.DayEnded):
            return happened[len(happened) - back :]
    return ()


def _has_players(today: DayView) -> bool:
    return any(person.player for person in today.colony.settlers)


def _is_player(today: DayView, name: str) -> bool:
    person = today.colony.everyone.get(name)
    return isinstance(person, SettlerView) and person.player


def _bargain(terms: Terms, trades: list[events.Traded]) -> Line:
    line, last = line_of(terms, trades)._replace(weight=NEWS), trades[-1]
    goods: dict[str, int] = {}
    for trade in trades:
        goods[trade.item] = goods.get(trade.item, 0) + trade.count
    price = terms.money(sum(trade.price for trade in trades))
    clause = stopped(f"{trade_told(last, terms.amounts(goods))} for {price}")
    return line._replace(clause=clause, text=capital(clause, line.names))
