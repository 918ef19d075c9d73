"""How a party came to have too little food."""

from collections.abc import Sequence

from sim import events
from sim.report.text.story import line_of, notable
from sim.report.text.terms import Terms
from sim.report.text.words import counted, food_for
from sim.report.why.memory import LATELY, Day, Past

DELAYS = 3  # the most that one chain names
_HALTS = {"weather": "The weather", "load": "Their load", "no_way": "Want of a way on"}
Link = tuple[int, str]  # a sentence, after its day


def in_order(links: list[Link], also: Sequence[Link]) -> list[str]:
    """By their days. What both have is told once, where `links` has it."""
    merged = [*(link for link in also if link not in links), *links]
    return [text for _, text in sorted(merged, key=lambda link: link[0])]


def journey(
    terms: Terms, past: Past, days: list[Day], today: int, also: Sequence[Link]
) -> list[str]:
    """The links, in the order in which they happened. `days` are those within reach."""
    befell = [event for event in past.befell if event.day >= days[0].day - 1]
    links = _starts(terms, befell, days, today)
    delays = [event for event in befell if isinstance(event, events.GotLost | events.LostLoad)]
    for line in notable(terms, delays)[-DELAYS:]:
        links.append((line.since, line.marked(line.dated(terms, today))))
    for halt, why in _HALTS.items():
        if held := [e for e in befell if isinstance(e, events.Travelled) and e.halt == halt]:
            links.append((held[0].day, f"{why} held them up for {counted(len(held), 'day')}."))
    fed = [day.day for day in days if day.food_days > 0]
    if fed and fed[-1] < days[-1].day:
        links.append((fed[-1] + 1, f"By {terms.near(fed[-1] + 1, today)} their packs were bare."))
    chain = in_order(links, also)
    lately = days[-LATELY:]
    if len(lately) > 1:
        haul = sum(day.haul for day in lately)
        chain.append(
            f"Over the last {counted(len(lately), 'day')} they found "
            f"{counted(haul, 'meal') if haul else 'no food'}, "
            f"with {counted(lately[-1].population, 'mouth')} to feed."
        )
    return chain


def _starts(
    terms: Terms, befell: list[events.Event], days: list[Day], today: int
) -> list[tuple[int, str]]:
    """The last times that it set out, or else the first that is known of it."""
    links = []
    for event in [event for event in befell if isinstance(event, events.SetOut)][-2:]:
        had = [day for day in days if day.day == event.day]
        food = f", with {food_for(had[0].food_days)}." if had else "."
        line = line_of(terms, [event])
        links.append((event.day, line.marked(line.dated(terms, today).removesuffix(".") + food)))
    first = days[0]
    held = f"{counted(first.population, 'person')} had {food_for(first.food_days)}"
    return links or [(first.day, f"On {terms.near(first.day, today)}, {held}.")]
