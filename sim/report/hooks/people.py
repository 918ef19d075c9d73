"""Hooks of what has befallen one person, or passed between two."""

from collections.abc import Iterator

from sim import events
from sim.events import reasons
from sim.report.hooks.scene import GRAVE, MIDDLING, SERIOUS, SMALL, WARM, Hook, Scene
from sim.report.saga.kin import nearest
from sim.report.text.folk import wish
from sim.report.text.reasons import mood
from sim.report.text.words import counted, listed
from sim.scenario.model import ties

_WOULD_STAY = {
    reasons.HUNGER: "Food",
    reasons.DREAD: "A fuller store",
    reasons.COLD: "Fuel or a blanket",
    reasons.NO_ROOF: "A roof",
    reasons.DEBT: "Paid work",
}
FORTNIGHT = 14


def death(scene: Scene) -> Iterator[Hook]:
    deaths = list(scene.lately(events.Died, FORTNIGHT))
    for event, age, beat in deaths[:1]:
        who = listed([each.who for each, _, _ in deaths], 2)
        opening = f"{who} {'are' if deaths[1:] else 'is'} dead"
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
        went = "was turned out" if event.cause == "expelled for debt" or event.matter else "left"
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
    if shut and shut - scene.day <= 7:
        ages = {person.name: 0 for person in people}
    ages |= {event.who: age for event, age, _ in scene.lately(events.GrewRestless)}
    for person in [person for person in people if person.name in ages]:
        feeling = mood(scene.terms, person.grievance, scene.day)
        who = f"{scene.titled(person)}{feeling and f', {feeling},'}"
        when = f"when the way opens on {scene.date(shut)}" if shut else "any week now"
        more = f", and {counted(len(people) - 1, 'other')} might follow" * (len(people) > 1)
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
            text += f", and at this rate will {fate} by {scene.date(day)}" * (day < scene.day + 180)
        gravity = SERIOUS if expelled else MIDDLING if 2 * owed > limit else SMALL
        yield Hook(gravity, 7, f"{text}. The party could hire {person.name}")


def quarrel(scene: Scene) -> Iterator[Hook]:
    for event, age, beat in scene.lately(events.Tied):
        one = scene.folk.get(event.who)
        if not one or event.to not in scene.folk or event.kind != ties.RIVAL:
            continue
        if any((tie.kind, tie.to) == (ties.RIVAL, event.to) for tie in one.ties):
            why = f" ({event.because})" if 0 < len(event.because) < 60 else ""
            text = f"{event.who} and {event.to} fell out on {scene.date(event.day)}{why}"
            yield Hook(MIDDLING, age, f"{text}. Each wants the party to take a side", beat.secret)


def heart(scene: Scene) -> Iterator[Hook]:
    for event, age, beat in scene.lately(events.Wanted):
        person = scene.folk.get(event.who)
        if person and person.want == event.want:
            wanted = f"{scene.titled(person)} now wants {wish(scene.terms, event.want)}"
            yield Hook(SMALL, age, f"{wanted}, and would not forget the party's help", beat.secret)


SORTS = (death, leaver, restless, quarrel, debt, heart)
