"""What is coming: the GM's schedule, traders, seasons, returns and buildings."""

from collections.abc import Iterator

from sim.log.book import Book
from sim.report.text.standing import Today
from sim.report.text.terms import Terms
from sim.report.text.words import agreeing, clipped, counted, listed, number, sentence, several, the
from sim.scenario.model.scenario import Event
from sim.views.scene import table
from sim.world.goods import COIN


def coming(today: Today) -> Iterator[str]:
    """The schedule first, then the rest by date, then what is being built."""
    terms = today.terms
    days = _scheduled(today.book)
    soonest = list(days)
    for day in soonest[: 2 if len(days) == 2 else 1]:
        what = listed([_planned(terms, event) for event in days[day]], 1, "other event")
        yield sentence(f"{_when(today, day)}, {what}")
    if len(days) > 2:
        later = number(sum(len(days[day]) for day in soonest[1:]))
        yield sentence(f"{later} more events are scheduled, the next {_when(today, soonest[1])}")
    if today.people:
        dated = sorted([*_traders(today), *_sky(today), *_returns(today)])
        yield from [sentence(text) for _, text in dated[:2]]
        yield _projects(today)
        yield from [sentence(text) for _, text in dated[2:8]]


def schedule(book: Book) -> list[tuple[str, str]]:
    """Each of the GM's events that is still to come, soonest first: its date, and what it is."""
    terms, days = Terms.of(book.scenario), _scheduled(book)
    return [(terms.dated(day), _planned(terms, event)) for day in days for event in days[day]]


def _scheduled(book: Book) -> dict[int, list[Event]]:
    days: dict[int, list[Event]] = {}
    for event in book.scenario.events:
        if event.day is not None and event.day > book.day:
            days.setdefault(event.day, []).append(event)
    return dict(sorted(days.items()))


def _planned(terms: Terms, event: Event) -> str:
    """A scheduled event, in the present tense, or in the GM's own note."""
    goods = terms.amounts(dict([*event.items.items(), (COIN, event.coin)]), 2)
    newcomers = [entry.name or several(entry.count, "settler") for entry in event.settlers]
    alone = sum(entry.count or 1 for entry in event.settlers) == 1
    who, to, source = event.who, _party(event.to), _party(event.from_)
    texts = {
        "give": f"{to} gets {goods}" + f" from {source}" * bool(event.from_),
        "take": f"{source} loses {goods}" + f" to {to}" * bool(event.to),
        "arrive": f"{listed(newcomers, 3, 'other party')} {'arrives' if alone else 'arrive'}",
        "leave": f"{who} leaves for good",
        "away": f"{who} goes away",
        "return": f"{who} comes back",
        "kill": f"{who} dies",
        "injure": f"{who} is laid up",
        "heal": f"{who} is healed",
        "spare": f"{who} is spared",
        "discover": f"the colony finds {the(event.site or '')}",
        "build": f"the colony {'gains' if event.done else 'starts on'} "
        + several(max(1, event.count), event.building or "building"),
        "order": f"an order is given for {terms.doing(event.job)}"
        if event.job
        else "orders are lifted",
        "set": f"{event.key} is set to {event.value}" + f" for {who}" * bool(who),
        "fortune": f"fortune brings {the(event.fortune or '')}",
    }
    note = f'"{clipped(event.note.rstrip("."), 70)}"' if event.note else ""
    text = texts.get(event.do, "")
    asides = "; ".join(filter(None, [text and note, "secret" * event.secret]))
    return (text or note) + f" ({asides})" * bool(asides)


def _party(name: str) -> str:
    return "the store" if name.casefold() in ("", "store") else name


def _when(today: Today, day: int) -> str:
    wait = day - today.day
    if wait <= 1:
        return "tomorrow"
    return f"in {counted(wait, 'day')}" if wait <= 10 else f"on {today.terms.near(day, today.day)}"


def _traders(today: Today) -> Iterator[tuple[int, str]]:
    for name, spec in today.scenario.markets.items():
        market = today.values("market", name)
        due = market.get("due", 0)
        if leaves := market.get("leaves"):
            yield today.day, f"{the(name)} is here, and will be gone {_when(today, leaves)}"
            continue
        for _ in range(today.scenario.calendar.year_length):
            if not spec.seasons or today.scenario.date(due).month.season in spec.seasons:
                late = f", {counted(market['late'], 'day')} late" if market.get("late") else ""
                verb = "is due" if spec.stays else "restocks"
                yield due, f"{the(name)} {verb} {_when(today, due)}{late}"
                break
            due += spec.every


def _sky(today: Today) -> Iterator[tuple[int, str]]:
    for season in today.terms.seasons(today.day)[1:2]:
        if season.name and not season.lean:  # a lean one is told with the food
            begins = agreeing(season.name, "begins")
            yield season.first, f"{season.name} {begins} {_when(today, season.first)}"
    for name, over in table(today.colony, "fortunes").items():
        yield over, f"{the(name)} will pass {_when(today, over)}"


def _returns(today: Today) -> Iterator[tuple[int, str]]:
    for key, what in (("back_on", "is due back"), ("well_on", "should be up")):
        for person in sorted((p for p in today.people if p[key]), key=lambda p: p[key])[:1]:
            # An absence is the GM's doing, and matters more than a sickbed.
            rank = today.day if key == "back_on" else person[key] + 30
            yield rank, f"{person.name} {what} {_when(today, person[key])}"


def _projects(today: Today) -> str:
    parts = []
    for name, spec in today.scenario.buildings.items():
        building = today.values("building", name)
        if count := building.get("planned"):
            done = 100 * building.get("progress", 0) // (count * spec.labour)
            parts.append(f"{several(count, name)} ({f'{done}% done' if done else 'not begun'})")
    return f"The colony is building {listed(parts, 3)}." if parts else ""
