"""How a place stands for water, air or whatever else its people need."""

from collections.abc import Iterator

from sim.report.text.terms import Terms
from sim.report.text.today.standing import are
from sim.report.text.words import agreeing, counted, food_for, in_figures, sentence
from sim.views.place import PlaceView
from sim.views.settler import SettlerView


def lasts(name: str, days: int, units: int) -> str:
    """As in "water for three days"."""
    if days:
        return f"{name} for {counted(days, 'day')}"
    return f"less than a day's {name}" if units else f"no {name}"


def in_units(terms: Terms, name: str, units: int) -> str:
    """As in "40 air tanks", or "40 units" where the need has just been named."""
    item = terms.scenario.needs[name].item
    return in_figures(units, "unit") if item == name else terms.amount(units, item)


def there_is(place: PlaceView, name: str) -> str:
    """As in "there is water for three days" and "there are no batteries"."""
    return f"there {agreeing(name, 'is')} {lasts(name, place.days_of(name), place.stock_of(name))}"


def held(place: PlaceView) -> list[str]:
    """How long the food and each need last. What it has none of comes last, to be read aright."""
    food = food_for(place.food_days) if place.meals else "no food"
    needs = [lasts(name, place.days_of(name), place.stock_of(name)) for name in place.needs]
    return sorted([food, *needs], key=lambda text: text.startswith("no "))


def going_short(place: PlaceView, name: str) -> list[SettlerView]:
    """Those who are a day or more behind, the worst off first."""
    short = [person for person in place.present if person.days_without(name)]
    return sorted(short, key=lambda person: -person.days_without(name))


def suffering(place: PlaceView, name: str) -> str:
    """As in "everybody is two days behind on water"."""
    short = going_short(place, name)
    if not short:
        return ""
    worst, deadly = short[0].days_without(name), place.scenario.needs[name].deadly_after
    who = "everybody is" if len(short) == len(place.present) > 1 else are(short, 2)
    if not deadly:
        return f"{who} the worse for {place.scenario.needs[name].lack_of(name)}"
    days = counted(worst, "day")
    if short[-1].days_without(name) < worst:
        days = f"up to {days}"
    elif worst >= 3 * deadly:  # it is counted no further
        days = f"at least {days}"
    dying = worst + 1 >= deadly and not all(person.player for person in short)
    return f"{who} {days} behind on {name}{', and near death' if dying else ''}"


def standing(place: PlaceView, name: str, spread: bool) -> Iterator[str]:
    """For a briefing. If the colony is `spread` over several places, it says which this is."""
    terms = Terms.of(place.scenario)
    if not place.present:
        return
    units = place.stock_of(name)
    where = f"at {place.key or 'home'}, " if spread else ""
    stock = f": {in_units(terms, name, units)}" if units else ""
    yield sentence(f"{where}{there_is(place, name)}{stock}")
    if worst := suffering(place, name):
        yield sentence(worst)
    if name in place.rationed and units:
        yield sentence(f"{name} {agreeing(name, 'is')} rationed")
    if not place.daily_use(name):
        yield "None is needed just now."
    yield _against_the_lean(place, name)


def _against_the_lean(place: PlaceView, name: str) -> str:
    """Only the GM knows what the council means to lay in."""
    lean, spec = Terms.of(place.scenario).lean(place.day), place.scenario.needs[name]
    wanted = place.wanted(spec.item)
    if lean is None or 10 * place.stock_of(name) >= 9 * wanted:
        return ""
    if 2 * (lean.first - place.day) > place.scenario.calendar.year_length:
        return ""
    aim = f"before {lean.name}" if lean.first > place.day else f"to see out {lean.name}"
    return f"The colony wants {wanted:,} {aim}."
