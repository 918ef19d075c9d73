"""Hooks of what has befallen one person, or passed between two."""

from collections.abc import Iterator

from sim import events
from sim.events import reasons, wants
from sim.report.hooks.scene import (
    FORTNIGHT,
    GRAVE,
    MIDDLING,
    SERIOUS,
    SMALL,
    WARM,
    WEEK,
    Hook,
    Scene,
)
from sim.report.saga.kin import nearest
from sim.report.text.folk import wish_of
from sim.report.text.reasons import mood
from sim.report.text.words import as_grievance, counted, listed, with_verb
from sim.scenario.model import ties

_WOULD_STAY = {
    reasons.HUNGER: "Food",
    reasons.DREAD: "A fuller store",
    reasons.COLD: "Fuel or a blanket",
    reasons.NO_ROOF: "A roof",
    reasons.DEBT: "Paid work",
    reasons.GRIEF: "Company",
}


def death(scene: Scene) -> Iterator[Hook]:
    deaths = list(scene.lately(events.Died, FORTNIGHT))
    for event, age, beat in deaths[:1]:
        opening = with_verb([each.who for each, _, _ in deaths], "is", 2) + " dead"
        left = [
            (dead.who, kind, name)
            for dead, _, _ in deaths
            for kind, name in nearest(scene.today, dead.who)
            if name in scene.folk
        ]
        orphans = [name for _, kind, name in left if kind == ties.CHILD and scene.folk[name].child]
        by = scene.date(event.day + FORTNIGHT)
        if orphans:
            rest = f"{listed(orphans, 2)} will need providing for. The party could stand by them"
        elif left:
            dead, kind, name = left[0]
            rest = f"{name}, {dead}'s {kind}, would have the party see to a memorial by {by}"
        else:
            rest = f"nobody here is kin. The party could see to the grave by {by}, and send word"
        yield Hook(GRAVE, age, f"{opening}, and {rest}", beat.secret)


def leaver(scene: Scene) -> Iterator[Hook]:
    for event, age, beat in scene.lately(events.Left, FORTNIGHT):
        turned_out = event.cause.startswith(("expelled", "banished", "driven out"))
        went = "was turned out" if turned_out else "left"
        text = f"{event.who} {went} on {scene.date(event.day)}"
        missed = [name for _, name in nearest(scene.today, event.who) if name in scene.folk]
        if event.arrears:
            text += f" owing {scene.terms.money(event.arrears)}"
        if missed:
            text += f", and {missed[0]} would have news"
        catch = f"The party could catch up with {event.who} by {scene.date(event.day + FORTNIGHT)}"
        yield Hook(SERIOUS if missed else MIDDLING, age, f"{text}. {catch}", beat.secret)


def restless(scene: Scene) -> Iterator[Hook]:
    """It is news when they first talk of it, and again when the way is about to open."""
    lean, ages = scene.terms.lean(scene.day), {}
    shut = lean.until if lean and lean.first <= scene.day else 0
    people = [person for person in scene.folk.values() if person.restless]
    if shut and shut - scene.day <= WEEK:
        ages = {person.name: 0 for person in people}
    ages |= {event.who: age for event, age, _ in scene.lately(events.GrewRestless)}
    for person in [person for person in people if person.name in ages]:
        feeling = mood(scene.terms, person.grievance, scene.day)
        feeling = feeling or (person.grievance and f"sore{as_grievance(person.grievance)}")
        who = f"{scene.titled(person)}{feeling and f', {feeling},'}"
        when = f"when the way opens on {scene.date(shut)}" if shut else "any week now"
        more = f", and {counted(len(people) - 1, 'other')} might follow" if len(people) > 1 else ""
        remedy = f"{_WOULD_STAY.get(person.grievance, 'A kindness')} might keep {person.name}"
        gravity = SERIOUS if len(people) > 2 else MIDDLING
        yield Hook(gravity, ages[person.name], f"{who} may leave {when}{more}. {remedy}")


def debt(scene: Scene) -> Iterator[Hook]:
    """It is news when it shoots past a fifth of what the colony allows, or nears expulsion."""
    policy = scene.scenario.policy
    limit = policy.arrears_limit
    for person in sorted(scene.folk.values(), key=lambda person: -person.arrears):
        owed, before = person.arrears, scene.debts_then.get(person.name, 0)
        expelled = policy.arrears == "expel"
        shot_up = 5 * before < limit <= 5 * owed and owed > 2 * before
        if not shot_up and not (expelled and 5 * before < 4 * limit <= 5 * owed):
            continue
        text = f"{scene.titled(person)} owes {scene.terms.money(owed)}"
        if owed < limit:
            day = scene.day + 1 + (limit - owed) * min(WARM, scene.day) // (owed - before)
            fate = "be turned out" if expelled else "pass the colony's limit"
            if day < scene.day + 180:
                text += f", and at this rate will {fate} by {scene.date(day)}"
        gravity = SERIOUS if expelled else MIDDLING if 2 * owed > limit else SMALL
        yield Hook(gravity, 7, f"{text}. The party could hire {person.name}")


def quarrel(scene: Scene) -> Iterator[Hook]:
    for event, age, beat in scene.lately(events.Tied, FORTNIGHT):
        one, two = scene.folk.get(event.who), (event.who, event.to)
        if not one or event.to not in scene.folk or event.kind != ties.RIVAL:
            continue
        if any((tie.kind, tie.to) == (ties.RIVAL, event.to) for tie in one.ties):
            why = event.because.partition(", for ")[0]
            why = f": {why}" if 0 < len(why) < 70 else ""
            text = f"{listed(two)} have shunned each other since {scene.date(event.day)}{why}"
            yield Hook(MIDDLING, age + 3, f"{text}. The party could settle it", beat.secret)


def grudge(scene: Scene) -> Iterator[Hook]:
    """What somebody has just come to feel about a player's character."""
    for event, age, beat in scene.lately(events.Remembered):
        if event.who in scene.folk and event.deed:
            felt, could = (
                ("forgotten", "ask a favour") if event.kind else ("forgiven", "make amends")
            )
            text = f"{event.who} has not {felt} how {event.deed}. {event.by} could {could}"
            yield Hook(MIDDLING + (not event.kind), age, text, beat.secret)


def family(scene: Scene) -> Iterator[Hook]:
    """A birth that is at hand, or a wedding that is just past."""
    lean = scene.terms.lean(scene.day)
    for person in scene.folk.values():
        if 0 < person.due_on - scene.day <= FORTNIGHT and person.due_with:
            due = scene.date(person.due_on)
            text = f"{person.name} and {person.due_with} expect a child by {due}"
            if not person.housed:
                yield Hook(
                    SERIOUS, 3, f"{text}, and have no roof. The party could help to raise one"
                )
            elif person.hungry or (lean and lean.first <= person.due_on):
                yield Hook(MIDDLING, 3, f"{text}, in a lean time. The party could bring them food")
            else:
                yield Hook(SMALL, 0, f"{text}. One of the party could be asked to stand sponsor")
    for event, age, beat in scene.lately(events.Tied, WEEK):
        if event.kind == ties.PARTNER and event.who in scene.folk and event.to in scene.folk:
            wishes = [each for name in (event.who, event.to) if (each := scene.folk[name].wish)]
            gift = f"{scene.terms.one(wishes[0])} would be" if wishes else "anything would be"
            text = f"{event.who} and {event.to} are newly wed, and taking gifts this week"
            yield Hook(SMALL, age, f"{text}. From the party, {gift} long remembered", beat.secret)


# What the party could do about each kind of want.
_HELP = {
    wants.ROOF: "The party could lend a hand with the building",
    wants.TRADE: "One of the party could give lessons",
    wants.THING: "The party could bring one back, to sell or to give",
    wants.DEBT: "The party could offer paid work",
    wants.DISCOVERY: "The party could take {who} along",
    wants.ROAD: "The party could take {who} along",
    wants.BUILDING: "The party could put in a day's work on it",
    wants.PEACE: "The party could carry the first word",
    wants.OUTDO: "The party could find {who} a risky venture",
    wants.STONE: "The party could haul it, or pay for it",
    wants.REPAY: "The party could think of a way",
}


def new_want(scene: Scene) -> Iterator[Hook]:
    for person in scene.folk.values():
        age, (kind, subject) = scene.day - person.wanted_on, wants.parts(person.want)
        if not person.want or age >= FORTNIGHT or subject in scene.terms.secrets:
            continue
        who = scene.titled(person)
        if kind == wants.PARTNER and subject:
            others = [it.name for it in scene.folk.values() if it.want == person.want]
            rival = next((f", and so is {name}" for name in others if name != person.name), "")
            text = f"{who} is courting {subject}{rival}. The party could put in a word"
            yield Hook(SMALL, age - 3 * bool(rival), text)
        elif kind in _HELP:
            help_ = _HELP[kind].format(who=person.name)
            yield Hook(SMALL, age, f"{who} now wants {wish_of(scene.terms, person)}. {help_}")


SORTS = (death, leaver, restless, grudge, quarrel, family, debt, new_want)
