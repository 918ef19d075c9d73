"""Hooks for play, each drawn from something that is true of the colony today."""

from collections.abc import Iterator

from sim.core.units import WHOLE
from sim.log.book import Entry
from sim.report.text.sentences import mood
from sim.report.text.standing import Today
from sim.report.text.words import counted, doing, listed, number, sentence, the

WARM = 60  # days for which a trail can still be followed


def hooks(today: Today, events: list[Entry]) -> Iterator[str]:
    """The best of each sort, the most pressing sort first."""
    if today.present:
        yield _trail(today, events)
        for sort in (_grudge, _idle_craft, _tool, _sickbed, _land, _hidden, _wish, _best_hand):
            yield next(sort(today), "")


def _trail(today: Today, events: list[Entry]) -> str:
    for event in reversed(events):
        if today.day - event["day"] > WARM:
            break
        when = today.terms.near(event["day"], today.day)
        if event["event"] == "caravan_lost":
            return f"Nobody knows what became of {the(event['market'])} that was due on {when}."
        if event["event"] == "left" and event["arrears"]:
            went = "was turned out" if event["cause"] == "expelled for debt" else "went off"
            return f"{event['who']} {went} on {when} owing {today.terms.money(event['arrears'])}."
    return ""


def _grudge(today: Today) -> Iterator[str]:
    terms = today.terms
    person = max(today.present, key=lambda p: (p["restless"], p["arrears"], p["discontent"]))
    owes = f"owes {terms.money(person['arrears'])}" * bool(person["arrears"])
    if person["restless"]:
        grievance = person["grievance"]
        feeling = "" if owes and grievance == "debt" else mood(terms, grievance, today.day)
        parts = [owes, feeling and f"is {feeling}", "is thinking of leaving"]
        others = sum(p["restless"] for p in today.present) - 1
        more = f"; {counted(others, 'other')} might follow" * bool(others)
        yield f"{person.titled(terms)} {listed(parts)}{more}."
    elif 5 * person["arrears"] >= today.scenario.policy.arrears_limit and owes:
        yield f"{person.titled(terms)} {owes}, and would welcome paid work."


def _idle_craft(today: Today) -> Iterator[str]:
    """Somebody whose trade has nothing to work on."""
    scenario = today.scenario
    for name, activity in scenario.activities.items():
        recipes = [recipe for recipe in scenario.recipes.values() if recipe.activity == name]
        lacks = [[item for item in r.from_ if not today.store.get(item)] for r in recipes]
        if activity.kind == "craft" and lacks and all(lacks) and today.day:
            wanted = " or ".join([*dict.fromkeys(today.terms.some(lack[0]) for lack in lacks)][:2])
            for person in today.present:
                if person[f"trained:{name}"] and not person["player"]:
                    who = " the ".join(filter(None, [person.name, activity.trade]))
                    yield f"{who} has no {wanted} to work with."


def _tool(today: Today) -> Iterator[str]:
    jobs = [str(person["job"]).partition(":")[0] for person in today.present]
    for name, activity in today.scenario.activities.items():
        if activity.tool and (hands := jobs.count(name)):
            count, tools = today.in_camp(activity.tool), today.terms.some(activity.tool)
            who = f"{counted(hands, 'person')} {'are' if hands > 1 else 'is'}"
            work = f"{who} {today.terms.doing(name)}"
            if not count:
                yield sentence(f"{work}, and the colony has no {tools}")
            elif count == 1 and hands > 1:
                yield sentence(f"{work} with one {activity.tool} between them")


def _sickbed(today: Today) -> Iterator[str]:
    for person in sorted(today.present, key=lambda person: -person["hunger"]):
        spec = today.scenario.ailments.get(person["ailment"])
        if (
            spec
            and not person["player"]
            and (20 * spec.grave >= WHOLE or person.hungry > 2)
            and spec.grave
        ):
            ailment = today.terms.ailment(person["ailment"])
            crisis = today.terms.near(person["well_on"], today.day)
            yield f"{person.name} could die of {ailment} on {crisis}, unless a healer comes first."


def _land(today: Today) -> Iterator[str]:
    if today.terms.seasons(today.day)[0].lean:
        return  # it is the season that has emptied it
    for name, spec in today.scenario.sites.items():
        site = today.values("site", name)
        if site.get("known") and not spec.building and 5 * site.get("stock", 0) < spec.stock:
            yield f"There is little left to find at {the(name)}; new ground is needed."


def _hidden(today: Today) -> Iterator[str]:
    sites = {name: today.values("site", name) for name in today.scenario.sites}
    unknown = [name for name, site in sites.items() if not site.get("known")]
    for name in sorted(unknown, key=lambda name: -sites[name].get("clues", 0)):
        spec, clues = today.scenario.sites[name], sites[name].get("clues")
        place = f"{the(name)}, good for {doing(spec.activity)}"
        if clues:
            yield f"Scouts have {number(clues)} of the {number(spec.hidden)} clues to {place}."
        else:
            yield f"Nobody has yet found {place}."


def _wish(today: Today) -> Iterator[str]:
    terms = today.terms
    wishing = [p for p in today.present if p["wish"] and not today.store.get(p["wish"])]
    for person in sorted(wishing, key=lambda person: -terms.worth(person["wish"])):
        if person.wealth >= terms.worth(person["wish"]):
            yield (
                f"{person.titled(terms)} has {terms.money(person.wealth)}, "
                f"and is looking to buy {terms.one(person['wish'])}."
            )


def _best_hand(today: Today) -> Iterator[str]:
    hands = [
        (person[f"abilities:{activity.ability}"], person.name, activity)
        for name, activity in today.scenario.activities.items()
        for person in today.present
        if activity.trade and person[f"trained:{name}"] and not person["player"]
    ]
    if hands:
        score, name, activity = max(hands, key=lambda hand: hand[0])
        if score > 1:
            yield f"{name} is the best {activity.trade} here ({score:+}), and would be missed."
