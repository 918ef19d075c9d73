"""What a GM may not have meant by a record, while there is still time to mend it."""

import re
from collections.abc import Iterator, Sequence

from sim import events
from sim.core.matching import either
from sim.report.text.terms import Terms
from sim.report.text.today.needs import lasts
from sim.report.text.words import counted
from sim.views.day import DayView
from sim.views.party import PartyView


def cautions(today: DayView, happened: Sequence[events.Event]) -> Iterator[str]:
    explained = any(isinstance(event, events.Noted) for event in happened)
    for event in happened:
        if isinstance(event, events.Taken) and not (event.to or event.secret or explained):
            yield from _on_cache(today, event.from_)
        if isinstance(event, events.MatterRaised):
            yield from _on_cast(event)
        party = today.colony.everywhere.get(event.place)
        if isinstance(event, events.SetOut) and isinstance(party, PartyView) and not event.errand:
            yield from _on_food(today, party)
            yield from _on_needs(party)


def _on_cast(raised: events.MatterRaised) -> Iterator[str]:
    names = raised.cast | raised.hidden
    for role, condition in raised.unmet.items():
        wanted = re.sub(r"\{(\w+)\}", lambda it: names.get(it[1], it[1]), condition)
        yield f'The {role} is meant to be "{wanted}", and that is not true of {names[role]}.'
    if raised.unmet:
        yield "Tell it in your own words, or undo this."
    yield f"It is matter {raised.id}. Choose {either(raised.options)}."


def _on_cache(today: DayView, account: str) -> Iterator[str]:
    """With no taker, goods leave the game, though a party stands beside them."""
    for cache in [cache for cache in today.colony.caches if cache.account == account]:
        there = [p for p in today.colony.parties if (p.at, p.out) == (cache.at, cache.out)]
        for taker in [person.name for party in there for person in party.present][:1]:
            yield f'Nobody has it now. For {taker} to have it, undo this and add "to {taker}".'


def _they_have(party: PartyView) -> str:
    return "They have" if party.people[1:] else f"{party.people[0].name} has"


def _on_needs(party: PartyView) -> Iterator[str]:
    for name in party.needs:
        if party.days_short_of(name):
            has = lasts(name, party.days_of(name), party.stock_of(name))
            days = counted(party.due - party.day, "day")
            yield f"{_they_have(party)} {has}, for a journey of {days}."


def _on_food(today: DayView, party: PartyView) -> Iterator[str]:
    if party.meals and not party.days_short:
        return
    days = party.due - party.day
    has = f"only {counted(party.meals, 'meal')}" if party.meals else "no food"
    way = f"a journey of {counted(days, 'day')}" if days > 0 else "the road"
    yield f"{_they_have(party)} {has} for {way}."
    lacking = -(-max(1, days) * party.appetite // 100) - party.meals
    items, terms = today.scenario.items, Terms.of(today.scenario)
    for place in today.colony.places if not party.out else ():
        foods = [name for name in terms.meals if name in place.store and place.at == party.at]
        for food in sorted(foods, key=lambda name: items[name].spoils):
            if (count := -(-lacking // items[food].meals)) <= place.store[food]:
                line = f"give {party.people[0].name} {count} {food} from {place.key or 'store'}"
                yield f"To pack enough, record: {line}"
                return
