"""The sheet that a GM keeps open: each party, and the players' characters wherever they are."""

import textwrap
from collections.abc import Iterator

from sim.core.units import WHOLE, per_cent
from sim.report.companies import Company, companies_of
from sim.report.terminal.rows import Paragraph, Printed, Row
from sim.report.text.sentences.road import on_ground
from sim.report.text.terms import Terms
from sim.report.text.today.needs import in_units, suffering
from sim.report.text.today.places import bound, whereabouts
from sim.report.text.words import capital, counted, listed, load, number, sentence, the
from sim.rules.travel import MILE
from sim.views.day import DayView
from sim.views.party import PartyView
from sim.views.stall import with_specs
from sim.world import loads
from sim.world.goods import COIN

WIDTH, MARGIN = 79, 10
NAMES = 24  # the widest that their column gets


def shown(today: DayView) -> Iterator[Printed]:
    terms, found = Terms.of(today.scenario), companies_of(today)
    sky = terms.sky(today.sky)
    yield Paragraph(sky and f", {sky}", f"{today.scenario.name}, {terms.dated(today.day)}")
    if not found:
        yield Paragraph("Nobody is on the road, and there are no players' characters.")
    for company in found:
        yield Row("")
        yield from company_of(terms, company)
    if today.colony.caches:
        yield Row("")
        yield Row("Caches", bold=True)
    for cache in today.colony.caches:
        secret = " (secret)" if cache.secret else ""
        what = goods_in_words(terms, cache.goods, cache.treasury) or "empty"
        yield Paragraph(f", {whereabouts(cache)}{secret}: {what}.", f"  {capital(cache.name)}", 4)


def company_of(terms: Terms, company: Company) -> Iterator[Printed]:
    place, party = company.place, company.party
    secret = " (secret)" if place.secret else ""
    if company.away:
        yield Paragraph(f" from {place.key or 'home'}{secret}", "Away")
    elif party:
        camp = "" if party.journey.marching else "camped "
        name = f"The founders of {party.name}" if party.journey.founding else capital(party.name)
        yield Paragraph(f", {camp}{whereabouts(party)}{secret}", name)
    else:
        yield Paragraph((place.at and f", {place.at}") + secret, capital(whereabouts(place)))
    lines = {
        "Way": _way(terms, party) if party else "",
        "Pace": _pace(terms, party) if party else "",
        "Food": _food(terms, company),
        "Spoils": _spoils(terms, company),
    }
    needs = [(capital(name), _need(terms, company, name)) for name in company.needs]
    for heading, text in [*lines.items(), *needs]:
        if text:
            yield Paragraph(text, f"  {heading} ".ljust(MARGIN), MARGIN)
    yield from _table(terms, company)


def _way(terms: Terms, party: PartyView) -> str:
    journey = party.journey
    if not journey.marching:
        return ""
    way = f"bound for {journey.to}" if journey.founding else bound(party)
    how = way + (", foraging as they go" if journey.foraging else "")
    if not party.due:
        return sentence(how)
    wait = party.due - party.day
    when = "tomorrow" if wait == 1 else f"in {counted(wait, 'day')}"
    due = f"{when}, on {terms.near(party.due, party.day)}"
    if journey.back_on:
        return f"{sentence(how)} Back {due}."
    left = f", {counted(round(party.miles_left), 'mile')} off" if party.miles_left else ""
    return f"{sentence(how + left)} Due {due}, if nothing delays them."


def _pace(terms: Terms, party: PartyView) -> str:
    pace, rules = party.pace, terms.scenario.rules.travel
    carried = f"{load(pace.load)} against a limit of {load(pace.limit)}"
    hungry = "Unfed animals carry nothing." if party.journey.unfed else ""
    if not pace.burdened:
        return f"They cannot move: they carry {carried}. {hungry}".strip()
    sky = party.sky
    if stops := [name for name, effect in sky.items() if not effect.travel]:
        fair = f"{pace.effort / MILE:.3g} miles a day"
        return f"Nobody can travel in {the(stops[0])}. In fair weather, {fair}. {hungry}".strip()
    ill = [person.name for person in party.present if person.ailment]
    shares = {f"a load of {carried}": pace.burdened}
    shares[f"carrying {listed(ill, 3)}"] = rules.laid_up if ill else WHOLE
    shares |= {the(name): effect.pace for name, effect in sky.items()}
    slowed = [f"{per_cent(share)}% for {why}" for why, share in shares.items() if share != WHOLE]
    text = f"{party.march / MILE:.3g} miles a day on open ground"
    whys = [f"their slowest goes {pace.miles}"] if pace.miles < rules.miles else []
    whys += [f"the pace is {listed(slowed)}"] if slowed else []
    why = sentence("; ".join(whys))
    who = "Together they carry" if party.present[1:] else "The load is"
    light = f"{who} {carried}." if pace.burdened == WHOLE else ""
    ground, going = terms.scenario.terrain.get(party.ground), ""
    if ground and ground.speed not in (0, WHOLE):
        here = f"{party.march * ground.speed / WHOLE / MILE:.0f}"
        going = f", and {here} {on_ground(party.ground, '')}"
    return " ".join(filter(None, [f"{text}{going}.", why, light, hungry]))


def _time(days: int) -> str:
    return counted(days, "day") if days else "less than a day"


def _food(terms: Terms, company: Company) -> str:
    party, food, days = company.party, terms.amounts(company.food), company.pack_days
    lasts = capital(_time(days))
    if company.away and not food:
        return "None. They fend for themselves."
    if company.away:
        whose = " in the lightest pack" if company.people[1:] else ""
        return f"{lasts}{whose}. When a pack is empty, they fend for themselves."
    if party is None:
        store = _time(company.food_days)
        here = f"They eat with the rest, who have {store}." if company.place.meals else ""
        if len(company.people) == len(company.place.present):
            here = f"{capital(store)}, with the store." if company.place.meals else ""
        packs = f"On the road their packs would last {lasts.lower()}." if food else ""
        return " ".join(filter(None, [here or "None.", packs]))
    if not food:
        return "None."
    animals = {
        name: count
        for name in terms.scenario.items
        if terms.scenario.items[name].eats and (count := party.in_camp(name))
    }
    mouths = listed([counted(len(party.present), "person"), terms.amounts(animals)])
    short = party.days_short
    warning = f" That is {counted(short, 'day')} too little for the way." if short else ""
    return f"{lasts} for {mouths}: {food}.{warning}"


def _need(terms: Terms, company: Company, name: str) -> str:
    place, party = company.place, company.party
    days, units = place.days_of(name), place.stock_of(name)
    lasts = capital(_time(days))
    stock = in_units(terms, name, units)
    told = [f"{lasts} for {counted(len(place.present), 'person')}: {stock}." if units else "None."]
    if party and units and (short := party.days_short_of(name)):
        told.append(f"That is {counted(short, 'day')} too little for the way.")
    if worst := suffering(place, name):
        told.append(sentence(worst))
    return " ".join(told)


def _spoils(terms: Terms, company: Company) -> str:
    """The most perishable, which is also the first to be eaten."""
    for name, count in company.food.items():
        rate = min(WHOLE, terms.scenario.items[name].spoils * company.place.spoilage // 100)
        if not rate:
            break
        nightly = count * rate / WHOLE
        if nightly >= 0.75:
            toll = f"about {number(round(nightly))} of the {number(count)} tonight"
        else:
            toll = f"about one of the {number(count)} in {counted(round(1 / nightly), 'night')}"
        if 100 * rate < WHOLE and nightly < 0.05:
            return sentence(f"hardly anything: {terms.some(name)} first, and not for weeks")
        if count == 1 or nightly < 0.05:
            return sentence(f"{terms.some(name)} first, at {100 * rate / WHOLE:.2g}% a night")
        return sentence(f"{terms.some(name)} first, at {100 * rate / WHOLE:.3g}% a night: {toll}")
    return ""


def _table(terms: Terms, company: Company) -> Iterator[Row]:
    rows = [("", "Load", "Hunger", "Pack")]
    for person in company.people:
        carried = f"{load(person.load)} of {load(person.limit)}"
        hunger = counted(person.hungry, "day") if person.hungry else "-"
        pack = goods_in_words(terms, person.goods, person.coin) or "nothing"
        notes = [f"laid up with {terms.ailment(person.ailment)}"] if person.ailment else []
        if person.away and person.back_on:
            notes.append(f"back on {terms.near(person.back_on, company.place.day)}")
        over = " over" if person.load > person.limit else ""
        rows.append((person.name, carried + over, hunger, "; ".join([pack, *notes])))
    if (party := company.party) and party.store:
        weight = load(loads.weight(with_specs(terms.scenario, party.store)))
        rows.append(("Baggage", weight, "", goods_in_words(terms, party.goods, party.treasury)))
    names, weights, hungers = (max(len(row[n]) for row in rows) for n in range(3))
    names = max(MARGIN - 4, min(NAMES, names))
    for nth, (name, weight, hunger, pack) in enumerate(rows):
        if len(name) > names:
            yield Row(f"  {name}")
            name = ""
        start = f"  {name:<{names}}  {weight:<{weights}}  {hunger:<{hungers}}  "
        for line in textwrap.wrap(pack, max(20, WIDTH - len(start)), break_on_hyphens=False):
            yield Row(start + line, bold=not nth)
            start = " " * len(start)


def goods_in_words(terms: Terms, held: dict[str, int], coin: int) -> str:
    """Food first, and then the rest by name."""
    names = sorted(held, key=lambda name: (name not in terms.meals, name.casefold()))
    parts = [
        terms.amount(held[name], name) + (" (secret)" if name in terms.secrets else "")
        for name in names
    ]
    return ", ".join([*parts, terms.amount(coin, COIN)] if coin else parts)
