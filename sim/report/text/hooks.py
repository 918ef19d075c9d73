"""Hooks for play, each drawn from something that is true of the colony today."""

from collections.abc import Iterator
from itertools import islice

from sim import events
from sim.core.units import WHOLE
from sim.events import reasons
from sim.report.text.people import titled
from sim.report.text.places import whereabouts
from sim.report.text.reasons import mood
from sim.report.text.standing import are
from sim.report.text.terms import Terms
from sim.report.text.words import counted, doing, listed, number, sentence, the
from sim.views.colony import ColonyView
from sim.views.place import PlaceView

WARM = 60  # days for which a trail can still be followed


def hooks(colony: ColonyView, happened: list[events.Event]) -> Iterator[str]:
    """The best of each sort, the most pressing sort first. Where the players are comes first."""
    terms = Terms.of(colony.home.scenario)
    places = [place for place in colony.places if place.present and not place.secret]
    places.sort(key=lambda place: not place.has_players)
    yield from islice(_stranded(colony), 1)
    if places:
        yield _trail(terms, places[0], happened)
    for sort in (_grudge, _idle_craft, _tool, _sickbed, _land, _hidden, _wish, _best_hand):
        found = ((place, hook) for place in places for hook in sort(terms, place))
        for place, hook in islice(found, 1):
            placed = not place.key or place.key in hook or sort is _hidden
            yield hook if placed else f"At {place.key}: {hook}"


def _stranded(colony: ColonyView) -> Iterator[str]:
    """Settlers whom the players could help."""
    for party in colony.parties:
        starving = not party.food_days and any(person.hungry for person in party.present)
        if starving and not (party.has_players or party.secret):
            yield f"{are(party.present)} out of food {whereabouts(party)}, and would welcome help."


def _trail(terms: Terms, place: PlaceView, happened: list[events.Event]) -> str:
    for event in reversed(happened):
        if place.day - event.day > WARM:
            break
        when = terms.near(event.day, place.day)
        if isinstance(event, events.CaravanLost):
            return f"Nobody knows what became of {the(event.market)} that was due on {when}."
        if isinstance(event, events.Left) and event.arrears:
            went = "was turned out" if event.cause == "expelled for debt" else "went off"
            return f"{event.who} {went} on {when} owing {terms.money(event.arrears)}."
    return ""


def _grudge(terms: Terms, place: PlaceView) -> Iterator[str]:
    person = max(place.present, key=lambda p: (p.restless, p.arrears, p.discontent))
    owes = f"owes {terms.money(person.arrears)}" * bool(person.arrears)
    if person.restless:
        grievance = person.grievance
        feeling = "" if owes and grievance == reasons.DEBT else mood(terms, grievance, place.day)
        parts = [owes, feeling and f"is {feeling}", "is thinking of leaving"]
        others = sum(p.restless for p in place.present) - 1
        more = f"; {counted(others, 'other')} might follow" * bool(others)
        yield f"{titled(terms, person)} {listed(parts)}{more}."
    elif 5 * person.arrears >= place.scenario.policy.arrears_limit and owes:
        yield f"{titled(terms, person)} {owes}, and would welcome paid work."


def _idle_craft(terms: Terms, place: PlaceView) -> Iterator[str]:
    """Somebody whose trade has nothing to work on."""
    scenario = place.scenario
    for name, activity in scenario.activities.items():
        recipes = [recipe for recipe in scenario.recipes.values() if recipe.activity == name]
        lacks = [[item for item in r.from_ if not place.store.get(item)] for r in recipes]
        if activity.kind == "craft" and lacks and all(lacks) and place.day:
            wanted = " or ".join([*dict.fromkeys(terms.some(lack[0]) for lack in lacks)][:2])
            for person in place.present:
                if name in person.trained and not person.player:
                    who = " the ".join(filter(None, [person.name, activity.trade]))
                    yield f"{who} has no {wanted} to work with."


def _tool(terms: Terms, place: PlaceView) -> Iterator[str]:
    jobs = [person.job.activity for person in place.present]
    for name, activity in place.scenario.activities.items():
        if activity.tool and (hands := jobs.count(name)):
            count, tools = place.in_camp(activity.tool), terms.some(activity.tool)
            who = f"{counted(hands, 'person')} {'are' if hands > 1 else 'is'}"
            work = f"{who} {terms.doing(name)}"
            if not count:
                yield sentence(f"{work}, and {place.key or 'the colony'} has no {tools}")
            elif count == 1 and hands > 1:
                yield sentence(f"{work} with one {activity.tool} between them")


def _sickbed(terms: Terms, place: PlaceView) -> Iterator[str]:
    for person in sorted(place.present, key=lambda person: -person.hunger):
        spec = place.scenario.ailments.get(person.ailment)
        if (
            spec
            and not person.player
            and (20 * spec.grave >= WHOLE or person.hungry > 2)
            and spec.grave
        ):
            ailment = terms.ailment(person.ailment)
            crisis = terms.near(person.well_on, place.day)
            yield f"{person.name} could die of {ailment} on {crisis}, unless a healer comes first."


def _land(terms: Terms, place: PlaceView) -> Iterator[str]:
    if terms.seasons(place.day)[0].lean:
        return  # it is the season that has emptied it
    for site in place.sites:
        if site.known and not site.spec.building and 5 * site.stock < site.capacity:
            yield f"There is little left to find at {the(site.name)}; new ground is needed."


def _hidden(terms: Terms, place: PlaceView) -> Iterator[str]:
    unknown = [site for site in place.sites if not site.known]
    for site in sorted(unknown, key=lambda site: -site.clues):
        where = f"{the(site.name)}, good for {doing(site.spec.activity)}"
        if site.clues:
            clues = f"{number(site.clues)} of the {number(site.spec.hidden)} clues"
            yield f"Scouts have {clues} to {where}."
        else:
            yield f"Nobody has yet found {where}."


def _wish(terms: Terms, place: PlaceView) -> Iterator[str]:
    wishing = [p for p in place.present if p.wish and not place.store.get(p.wish)]
    for person in sorted(wishing, key=lambda person: -terms.worth(person.wish)):
        if person.wealth >= terms.worth(person.wish):
            yield (
                f"{titled(terms, person)} has {terms.money(person.wealth)}, "
                f"and is looking to buy {terms.one(person.wish)}."
            )


def _best_hand(terms: Terms, place: PlaceView) -> Iterator[str]:
    hands = [
        (person.abilities.get(activity.ability or "", 0), person.name, activity)
        for name, activity in place.scenario.activities.items()
        for person in place.present
        if activity.trade and name in person.trained and not person.player
    ]
    if hands:
        score, name, activity = max(hands, key=lambda hand: hand[0])
        if score > 1:
            yield f"{name} is the best {activity.trade} here ({score:+}), and would be missed."
