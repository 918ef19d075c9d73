"""People."""

import re

from sim import events
from sim.events import reasons
from sim.report.text.reasons import mood
from sim.report.text.sentences.telling import (
    GRAVE,
    MAJOR,
    MINOR,
    NAMED,
    NEWS,
    Part,
    Told,
    tells,
    while_fresh,
)
from sim.report.text.terms import Terms
from sim.report.text.words import (
    as_cause,
    as_grievance,
    counted,
    introduce,
    lasting,
    listed,
    number,
    several,
    the,
)

KILLED = re.compile(r"(killed|murdered|slain|drowned|hanged|poisoned)\b")  # it can follow "was"


@tells(
    events.Arrived,
    weight=lambda told: MAJOR if told.names[4:] else NEWS,
    alike=("cause",),
    briefed=lambda event, age: event.cause != "founder" or while_fresh(event, age),
    stirring=1,
)
def _arrived(told: Told[events.Arrived]) -> str:
    last = told.last
    if len(told.names) == 1 and last.child:
        who = f"{told.who}, a child,"
    elif len(told.names) == 1:
        who = introduce(told.who, last.traits, map(told.terms.trade, last.trained))
    elif len(told.names) > NAMED + 1:
        who = f"a party of {number(len(told.names))}"
        if last.day != told.events[0].day:
            who = f"in all, {number(len(told.names))} newcomers"
    else:
        who = told.who
    if last.cause == "founder":
        return f"{who} {'founded' if told.names[1:] else 'was a founder of'} {told.colony}"
    if last.cause == "word has spread":
        return f"{who} arrived, drawn by word of {told.colony}"
    return f"{who} arrived{as_cause(last.cause)}"


@tells(events.PartyArrived, part=Part.NONE)
def _party_arrived(told: Told[events.PartyArrived]) -> str:
    return f"{several(told.last.count, 'newcomer')} joined {told.colony}"


def _if_many(told: Told[events.LaidUp]) -> int:
    return NEWS if told.names[2:] else MINOR


def _in_bed(event: events.LaidUp) -> str:
    return f"{counted(event.days, 'day')} in bed" if event.days else ""


def _ailment_and_cause(terms: Terms, event: events.LaidUp) -> str:
    cause = event.cause
    if event.ailment in (cause, the(cause)):
        how = ""
    elif cause == reasons.HUNGER or cause in terms.lacks:
        how = f", weakened by {cause}"
    elif cause == reasons.COLD:
        how = " in the cold"
    elif cause in terms.scenario.activities:
        how = f" while {terms.doing(cause)}"
    elif cause in terms.scenario.fortunes:
        how = f" from {the(cause)}"
    else:
        how = as_cause(cause)
    return terms.ailment(event.ailment) + how


# A briefing says who is ill today.
@tells(events.FellIll, weight=_if_many, alike=("ailment", "cause"), aside=_in_bed, briefed=None)
def _fell_ill(told: Told[events.FellIll]) -> str:
    return f"{told.who} fell ill with {_ailment_and_cause(told.terms, told.last)}"


@tells(
    events.Injured,
    weight=lambda told: NEWS if told.last.days > 14 else _if_many(told),
    alike=("ailment", "cause"),
    aside=_in_bed,
    briefed=while_fresh,
)
def _injured(told: Told[events.Injured]) -> str:
    suffered = "each suffered" if told.names[1:] else "suffered"
    return f"{told.who} {suffered} {_ailment_and_cause(told.terms, told.last)}"


@tells(
    events.Recovered,
    weight=lambda told: NEWS if told.last.grave or told.last.healed else MINOR,
    alike=("ailment", "grave", "healed"),
    briefed=lambda event, age: (event.grave or event.healed) and while_fresh(event, age),
)
def _recovered(told: Told[events.Recovered]) -> str:
    ailment = told.terms.ailment(told.last.ailment)
    if told.last.healed:
        return f"{told.who} {told.was} healed of {ailment}"
    if told.last.grave:
        nursed = f", nursed by {told.last.nurse}" if told.last.nurse and not told.names[1:] else ""
        return f"{told.who} nearly died of {ailment}, but pulled through{nursed}"
    return f"{told.who} recovered from {ailment}"


@tells(events.Died, weight=GRAVE, alike=("cause",))
def _died(told: Told[events.Died]) -> str:
    last, text = told.last, _how_they_died(told)
    if told.names[1:] or last.age is None:
        return text
    aged = f"aged {last.age}" if last.age else "not a year old"
    nursed = f", with {last.nurse} at the bedside" if last.nurse else ""
    if last.cause.startswith("by ") or KILLED.match(last.cause):
        # At the end, it would seem to be the killer's age.
        return f"{told.who}, {aged},{text.removeprefix(told.who)}"
    died, colon, cause = text.partition(": ")
    return f"{died}, {aged}{nursed}{colon}{cause}"


def _how_they_died(told: Told[events.Died]) -> str:
    cause = told.last.cause
    if cause == reasons.OLD_AGE:
        return f"{told.who} died of old age"
    if cause == "starvation":
        return f"{told.who} starved to death"
    if told.last.need:
        return f"{told.who} died of {cause}"
    if KILLED.match(cause):
        return f"{told.who} {told.was} {cause}"
    if cause.startswith("by "):
        return f"{told.who} {told.was} killed {cause}"
    if cause in told.terms.scenario.ailments:
        return f"{told.who} died of {told.terms.ailment(cause)}"
    return f"{told.who} died{as_cause(cause)}"


@tells(events.CheatedDeath, weight=MAJOR, alike=(), backstage=True)
def _cheated_death(told: Told[events.CheatedDeath]) -> str:
    return f"{told.who} should have died, but lived"


@tells(events.GrewRestless, weight=MINOR, alike=("cause",), briefed=None)
def _grew_restless(told: Told[events.GrewRestless]) -> str:
    feeling = mood(told.terms, told.last.cause, told.last.day)
    why = f", {feeling}" if feeling else as_grievance(told.last.cause)
    return f"{told.who} began to talk of leaving{why}"


@tells(events.SettledDown, weight=MINOR, alike=(), briefed=None)
def _settled_down(told: Told[events.SettledDown]) -> str:
    return f"{told.who} gave up the thought of leaving"


@tells(events.Left, weight=MAJOR, alike=("cause",))
def _left(told: Told[events.Left]) -> str:
    first = [event for event in told.events if not event.went_with]
    along = listed([event.who for event in told.events if event.went_with], NAMED)
    if not first:
        leaders = listed(dict.fromkeys(event.went_with for event in told.events))
        return f"{along} left for good with {leaders}"
    text = _why_they_left(Told(told.terms, first))
    return f"{text}. {along} went too" if along else text


def _why_they_left(told: Told[events.Left]) -> str:
    cause = told.last.cause
    if cause == "expelled for debt":
        return f"{told.who} {told.was} expelled for debt"
    if feeling := mood(told.terms, cause, told.last.day):
        return f"{told.who} left for good, {feeling}"
    return f"{told.who} left for good{'' if cause == 'their own reasons' else as_cause(cause)}"


@tells(events.WentAway, weight=NEWS, alike=("days",))
def _went_away(told: Told[events.WentAway]) -> str:
    return f"{told.who} went away{lasting(told.last.days)}"


@tells(events.Returned, weight=NEWS, alike=())
def _returned(told: Told[events.Returned]) -> str:
    return f"{told.who} came back"


@tells(events.WipedOut, weight=GRAVE)
def _wiped_out(told: Told[events.WipedOut]) -> str:
    return "the last of the settlers was gone"
