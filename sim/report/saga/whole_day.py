"""One day in full."""

import re
from collections import Counter
from collections.abc import Iterator

from sim import events
from sim.events import Event
from sim.events.reasons import A_CHILD
from sim.report.saga.chronicle import Passage, closing, is_pay, part_of
from sim.report.text.reasons import reason_for
from sim.report.text.routine import by_place
from sim.report.text.sentences.telling import Part
from sim.report.text.story import each_with_dice, notable
from sim.report.text.terms import Terms
from sim.report.text.words import capital, listed, number, sentence, the, verb_for, with_verb
from sim.views.day import DayView
from sim.views.settler import SettlerView


def whole_day(today: DayView, happened: list[Event]) -> Iterator[Passage]:
    """The day, with its dice and the reason for everybody's work."""
    terms, day = Terms.of(today.scenario), today.day
    ends = (n for n, event in enumerate(happened) if isinstance(event, events.DayEnded))
    end = next(ends, len(happened))
    played = happened[:end]
    at_table = [event for event in happened[end + 1 :] if part_of(event) is not Part.NONE]
    places = by_place(played)
    home = places.pop("")
    parts = _parts(terms, home)
    # Those who came home in the evening did not spend the day there.
    came = {name for e in home if isinstance(e, events.Joined) for name in e.members}
    people = [person for person in today.colony.home.people if person.name not in came]
    passages = [
        (terms.dated(day), _opening(terms, today, parts[Part.NEWS], bool(places))),
        *_by_reason(terms, people, home, parts[Part.WORK]),
        ("Trade", each_with_dice(terms, parts[Part.MARKET])),
        ("Evening", [*_supper(terms, home), *each_with_dice(terms, parts[Part.EVENING])]),
        *(part for place, its in places.items() for part in _elsewhere(today, place, its)),
        ("At the table", each_with_dice(terms, at_table)),
    ]
    if day and places:
        passages.append(("At the day's end", [closing(terms, today)]))
    elif day:
        next(told for _, told in reversed(passages) if told).append(closing(terms, today))
    for heading, sentences in passages:
        if sentences:
            yield Passage(day, heading, tuple(sentences), itemised=True)


def _parts(terms: Terms, played: list[Event]) -> dict[Part, list[Event]]:
    parts: dict[Part, list[Event]] = {part: [] for part in Part}
    for event in played:
        if not is_pay(terms, event):
            parts[part_of(event)].append(event)
    return parts


def _opening(terms: Terms, today: DayView, news: list[Event], spread: bool) -> list[str]:
    sky, quiet = sentence(terms.sky(today.sky)), f"There was no news{' at home' if spread else ''}."
    return [*filter(None, [sky]), *(each_with_dice(terms, news) or [quiet])]


def _elsewhere(today: DayView, place: str, played: list[Event]) -> Iterator[tuple[str, list[str]]]:
    """The day of a party or a cache under one heading, and an outpost's with its work after it."""
    terms, there = Terms.of(today.scenario), today.colony.everywhere.get(place)
    parts, on_road = _parts(terms, played), any(event.on_road for event in played)
    daytime = [*parts[Part.NEWS], *(parts[Part.WORK] if on_road else []), *parts[Part.MARKET]]
    if any(isinstance(event, events.GotLost) for event in daytime):
        daytime = [event for event in daytime if not isinstance(event, events.Travelled)]
    told = each_with_dice(terms, daytime, place)
    if on_road:  # the heading has the party's name
        told = [re.sub(f"^{re.escape(capital(the(place)))} ", "They ", text) for text in told]
    told += [*_supper(terms, played, place), *each_with_dice(terms, parts[Part.EVENING], place)]
    heading = capital(place) if played[-1].on_road else f"At {the(place)}"
    heading += " (secret)" if all(event.secret for event in played) else ""
    if not on_road:
        people = there.people if there else []
        for doing, sentences in _by_reason(terms, people, played, parts[Part.WORK]):
            yield f"{heading}: {doing}", sentences
    yield heading, told


def _by_reason(
    terms: Terms, people: list[SettlerView], played: list[Event], at_work: list[Event]
) -> Iterator[tuple[str, list[str]]]:
    """Everybody's day, under what they did and why."""
    reasons = {person.name: person.reason for person in people}
    reasons |= {event.who: event.reason for event in played if isinstance(event, events.Chose)}
    work: dict[str, list[Event]] = {}
    for event in at_work:
        work.setdefault(events.named(event, "settler")[0], []).append(event)
    jobs: dict[str, dict[str, list[str]]] = {}
    for name, its in work.items():
        activity = next(
            (event.activity for event in its if isinstance(event, events.AtJob)), "work"
        )
        because = f", {reason_for(terms, reasons[name])}" if reasons.get(name) else ""
        text = " ".join(each_with_dice(terms, its))
        # Those who did the very same, with no dice to show, share a sentence.
        plain = len(its) == 1 and isinstance(its[0], events.Laboured) and its[0].wage
        alike = jobs.setdefault(capital(terms.doing(activity)) + because, {})
        if plain:
            alike.setdefault(text.removeprefix(name), []).append(name)
        else:
            alike[text] = []
    for heading, alike in sorted(jobs.items(), key=lambda pair: (-len(pair[1]), pair[0])):
        yield heading, [_each_of(names) + text for text, names in alike.items()]
    resting: dict[str, list[str]] = {}
    for person in people:
        if person.reason and person.name not in work and not person.away and not person.player:
            resting.setdefault(person.reason, []).append(person.name)
    yield "Resting", [_rested(terms, names, reason) for reason, names in resting.items()]


def _rested(terms: Terms, names: list[str], reason: str) -> str:
    if reason == A_CHILD:
        return f"{with_verb(names, 'was', 30)} too young to work."
    return f"{listed(names, 30)} rested, {reason_for(terms, reason)}."


def _each_of(names: list[str]) -> str:
    return listed(names, 30) + (" each" if names[1:] else "")


def _supper(terms: Terms, played: list[Event], here: str = "") -> Iterator[str]:
    eaten: Counter[str] = Counter()
    spoilt: Counter[str] = Counter()
    relieved: dict[str, None] = {}
    paid = debtors = 0
    for event in played:
        if isinstance(event, events.Ate):
            eaten[event.item] += 1
            relieved |= {event.who: None} if event.relief else {}
        elif isinstance(event, events.Spoiled):
            for _, _, item, count in event.moves:
                spoilt[item] += count
        elif isinstance(event, events.PaidBudget):
            paid += sum(event.lines.values())
            debtors += bool(event.arrears)
    if eaten:
        relief = f"; {listed(relieved, 4)} could not pay, and ate on relief" if relieved else ""
        yield f"Supper took {terms.amounts(eaten)}{relief}."
    hungry = [event for event in played if isinstance(event, events.WentHungry)]
    yield from (line.text for line in notable(terms, hungry, here))
    known = any(isinstance(event, events.PaidBudget) and event.lines for event in played)
    behind = f"{number(debtors)} {verb_for(debtors, 'was')} in arrears" if debtors else ""
    if known and (paid or debtors):
        budgets = f"Settlers paid or put by {terms.money(paid)} for their budgets"
        yield sentence("; ".join(filter(None, [budgets, behind])))
    elif behind:
        yield sentence(behind)
    if spoilt:
        yield sentence(f"overnight, {terms.amounts(spoilt)} spoiled")
