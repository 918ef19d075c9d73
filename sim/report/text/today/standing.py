"""How the colony stands: its people, its food, and what it lacks."""

from collections import Counter
from collections.abc import Iterator

from sim.core.units import WHOLE
from sim.report.text.sentences.telling import NAMED
from sim.report.text.terms import Terms, days_between
from sim.report.text.words import (
    agreeing,
    counted,
    listed,
    load,
    number,
    sentence,
    several,
    verb_for,
    with_verb,
)
from sim.views.colony import ColonyView
from sim.views.place import PlaceView, Shortage
from sim.views.settler import SettlerView

TREND = 90  # days over which a rise or fall in the food is worth telling


def are(people: list[SettlerView], most: int = NAMED) -> str:
    """As in "Ada is" and "Ada and Bram are"."""
    return with_verb([person.name for person in people], "is", most)


def people(colony: ColonyView, told: int) -> Iterator[str]:
    """`told` is how many deaths and departures the briefing has told of."""
    place, everybody = colony.home, sorted(colony.settlers, key=lambda person: person.number)
    terms, heads = Terms.of(place.scenario), len(everybody)
    if not heads:
        yield "Nobody is left." if colony.arrivals else "Nobody lives here yet."
        return
    troubles = list(_characters([person for person in everybody if person.player]))
    if all(person.player for person in everybody) and colony.arrivals > heads:
        yield f"No settlers remain: only {are(everybody)} left."
        yield from troubles
        return
    hunger = [_hunger(each, colony.is_spread) for each in colony.everywhere.values()]
    yield from troubles
    yield from hunger
    ill = [person for person in everybody if person.ailment]
    well = ", all fed and well" if heads > 1 else ", fed and well"
    lacking = any(
        person.days_without(name) for name in place.scenario.needs for person in everybody
    )
    away = [person for person in everybody if person.away]
    if any(hunger) or troubles or ill or lacking or away:
        well = ""
    at_home = len(place.present)
    spread = f"; {number(at_home) if at_home else 'none'} {verb_for(at_home, 'is')} at home"
    children = sum(person.child for person in everybody)
    young = f" ({counted(children, 'child')})" if children else ""
    count = counted(heads, "person") + young
    yield f"The colony has {count}{well}{spread if colony.is_spread else ''}."
    if ill:
        ailments = Counter(person.ailment for person in ill).most_common()
        what = listed((terms.ailment(name) for name, _ in ailments), last="or")
        yield f"{are(ill, 3)} laid up with {what}."
    if away:
        yield f"{are(away)} away."
    dead, left = colony.deaths, colony.departures
    if dead + left > told:
        yield f"Since the founding, {toll(dead, left)}."


def _behind(hungry: list[SettlerView], fellows: bool) -> str:
    """`fellows` share their food, and so are often just as hungry as each other."""
    worst = max(hungry, key=lambda person: person.hunger)
    alike = not hungry[1:] or (fellows and all(each.hungry == worst.hungry for each in hungry))
    days = f"{counted(worst.hungry, 'day')} behind on food"
    return f", {days}" if alike else f"; {worst.name} is the worst off, {days}"


def _hunger(place: PlaceView, spread: bool) -> str:
    """That of its settlers, whom it can kill."""
    hungry = [person for person in place.present if person.hungry and not person.player]
    if not hungry:
        return ""
    hungry.sort(key=lambda person: -person.hunger)
    who = "everybody is" if len(hungry) == len(place.present) > 1 else are(hungry, 2)
    famine, where = "there is famine: " if place.famine else "", ""
    if not place.settled:
        who, where = are(hungry, 2), "on the road, "
    elif spread:
        where = f"at {place.key or 'home'}, "
    near = hungry[0].hungry + 4 >= place.scenario.rules.hunger.deadly_after
    peril = " and near death" if near else ""
    secret = " (secret)" if place.secret else ""
    return sentence(f"{where}{famine}{who} hungry{_behind(hungry, spread)}{peril}{secret}")


def _characters(players: list[SettlerView]) -> Iterator[str]:
    """What comes of their hunger and their loads is left to the GM."""
    if hungry := [person for person in players if person.hungry]:
        yield f"{are(hungry)} hungry{_behind(hungry, True)}."
    if laden := [person for person in players if person.load > person.limit]:
        most = laden[0]
        how = "" if laden[1:] else f", with {load(most.load)} against a limit of {load(most.limit)}"
        yield f"{are(laden)} overloaded{how}."


def toll(dead: int, left: int) -> str:
    fates = ((dead, "died"), (left, "left"))
    return listed(f"{number(n)} {verb_for(n, 'has')} {fate}" for n, fate in fates if n)


def food(place: PlaceView, before: tuple[int, int] | None, spread: bool) -> Iterator[str]:
    """`before` is an earlier day, and the days of food that there were then.

    If the colony is `spread` over several places, it says which this is.
    """
    terms, days = Terms.of(place.scenario), place.food_days
    stock = terms.amounts(dict(sorted(place.food.items(), key=lambda pair: -pair[1])), 3)
    if not place.present:
        if spread:
            yield f"The store at {place.key or 'home'} holds {stock or 'no food'}."
        return
    where = f"at {place.key or 'home'}, " if spread else ""
    if days:
        held = f"there is food for {counted(days, 'day')}" + (f": {stock}" if stock else "")
    else:
        held = f"the food will not last a day: {stock}" if stock else "there is no food at all"
    yield sentence(where + held)
    yield _against_the_lean(place, days)
    if place.rationing:
        yield "People are on short rations."
    elif (share := place.scenario.policy.rations) < WHOLE:
        yield f"The rule is {100 * share // WHOLE}% of a full meal."
    then, had = before or (0, 0)
    if had and abs(days - had) > 1 and 0 < days_between(then, place.day) <= TREND:
        way = "up" if days > had else "down"
        yield f"The stock is {way} from {counted(had, 'day')} on {terms.near(then, place.day)}."
    if towns := [name for name in place.scenario.store.town if name in terms.meals]:
        yield f"The town sells {listed(map(terms.some, towns))} to whoever has the coin."


def _against_the_lean(place: PlaceView, days: int) -> str:
    lean = Terms.of(place.scenario).lean(place.day)
    if lean is None:
        return ""
    meals, wait = place.scenario.rules.meals, lean.first - place.day
    left = lean.until - max(lean.first, place.day + 1)
    if not left or 2 * wait > place.scenario.calendar.year_length:
        return ""
    if wait > 0:
        begins, lasts = agreeing(lean.name, "begins"), agreeing(lean.name, "lasts")
        when = f"{lean.name} {begins} in {counted(wait, 'day')} and {lasts} {left:,}"
    else:
        when = f"{lean.name} {agreeing(lean.name, 'has')} {counted(left, 'day')} to run"
    if not days:
        return sentence(when)
    if days >= left:
        verdict = "that much is laid in already" if wait > 0 else "the food will see it out"
    elif days * meals.work >= left * meals.rest:
        verdict = "the food in hand covers that only if people mostly rest"
    else:
        verdict = f"the food in hand is {counted(left - days, 'day')} short of that"
    return sentence(f"{when}; {verdict}")


def money(place: PlaceView) -> str:
    terms, coin, owed = Terms.of(place.scenario), place.treasury, place.owed
    if not coin and not terms.deals_in_coin:
        return ""
    text = f"The treasury holds {terms.money(coin)}" if coin else "The treasury is empty"
    return f"{text}, and owes settlers {terms.money(owed)}." if owed > coin else f"{text}."


def scarce(place: PlaceView) -> Iterator[str]:
    if not place.present:
        return
    terms = Terms.of(place.scenario)
    if place.fireless:
        yield "The fires are out, for want of fuel."

    def urgency(lack: Shortage) -> tuple[bool, int, int, int, str]:
        wanted = lack.wanted or lack.have + 1
        worth = (wanted - lack.have) * terms.worth(lack.item)
        return not lack.pressing, -worth, lack.have, wanted, lack.item

    if lacks := [_lack(terms, lack) for lack in sorted(place.shortages, key=urgency)]:
        yield f"The store is short of {listed(lacks, 3, 'other thing')}."
    roofless = place.roofless
    if roofless == len(place.present):
        yield "Nobody has a roof."
    elif roofless:
        yield f"There is no roof for {counted(roofless, 'person')}."
    if damage := repairs(place):
        yield damage


def repairs(place: PlaceView) -> str:
    damaged = {building.name: building.damaged for building in place.buildings if building.damaged}
    what = listed([several(count, name) for name, count in damaged.items()], 3)
    return sentence(f"{what} {verb_for(sum(damaged.values()), 'awaits')} repair") if what else ""


def _lack(terms: Terms, lack: Shortage) -> str:
    if not lack.have:
        return f"{terms.some(lack.item)} (none)"
    of = "in hand" if lack.wanted is None else f"of {lack.wanted:,} wanted"
    return f"{terms.some(lack.item)} ({lack.have:,} {of})"
