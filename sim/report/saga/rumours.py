"""What people are saying. Each rumour is hearsay about something that the players may know."""

import re
from collections.abc import Iterator
from itertools import cycle, zip_longest

from sim import events
from sim.core.matching import mentioned
from sim.events import reasons
from sim.report.saga.beats import Beat, is_raid
from sim.report.saga.kin import nearest
from sim.report.saga.wording import gist, led_by
from sim.report.text.folk import wish_of
from sim.report.text.terms import Terms
from sim.report.text.today.people import titled
from sim.report.text.words import capital, doing, stopped, the
from sim.scenario.model import ties
from sim.views.day import DayView
from sim.views.settler import SettlerView

DICE = (12, 10, 8, 6, 4)
TALK = 90  # days for which people speak of a thing
_OF_TIES = {
    ties.RIVAL: "{who} and {to} are not on speaking terms",
    ties.FRIEND: "{who} and {to} are thick as thieves these days",
    ties.CREDITOR: "{who} is in debt to {to}, and keeps out of the way",
    ties.SAVIOUR: "{who} would do anything for {to}",
}
_OF_WANTS = (
    "what {who} wants most is {wish}",
    "{who} would give a good deal {wish}",
    "{who} means {wish}, and talks of little else",
)


def gossips(today: DayView) -> list[SettlerView]:
    """Those whom the party could meet at home or at an outpost, in the order in which they came."""
    there = [it for place in today.colony.places for it in place.present if not it.player]
    return sorted(there, key=lambda person: person.number)


def rumours(today: DayView, beats: list[Beat], told_of: list[Beat]) -> list[str]:
    """One of each sort in turn, the freshest first, for the largest die that they fill.

    A matter or a tie that the recap has `told_of` is not told again.
    """
    terms = Terms.of(today.scenario)
    recent = [beat for beat in reversed(beats) if today.day - beat.day < TALK]
    if not gossips(today):
        return []
    sorts = [
        _of_troubles(terms, today, recent),
        _of_ties(today),
        _of_matters(terms, today, [beat for beat in recent if beat not in told_of]),
        _of_people(terms, today),
        _of_wants(terms, today),
        _of_news(terms, today, recent),
        _of_means(terms, today),
    ]
    names = tuple(today.colony.everyone)
    rounds = zip_longest(*(_unlike(sort)[:3] for sort in sorts))
    said = (capital(stopped(text), names) for each in rounds for text in each if text)
    pairs = [set(beat.names) for beat in told_of if isinstance(beat.event, events.Tied)]
    told = list(_once_for_each_pair(said, names, pairs))
    return told[: next((faces for faces in DICE if faces <= len(told)), len(told))]


def _once_for_each_pair(
    said: Iterator[str], names: tuple[str, ...], pairs: list[set[str]]
) -> Iterator[str]:
    """A quarrel and the matter that it came of are one piece of gossip. `pairs` are told of."""
    heard = list(pairs)
    for text in said:
        people = mentioned(text, names)
        if all(len(people & others) < 2 for others in heard):
            heard.append(people)
            yield text


def _unlike(told: Iterator[str]) -> list[str]:
    """Without any that only says of somebody else what another has said."""
    kept: dict[str, str] = {}
    for text in told:
        kept.setdefault(" ".join(re.findall(r"\b[a-z]+", text)[:4]), text)
    return list(kept.values())


def _of_troubles(terms: Terms, today: DayView, recent: list[Beat]) -> Iterator[str]:
    here = {person.name for person in today.colony.settlers}
    for beat in recent:
        event = beat.event
        if is_raid(terms, event):
            yield "the raiders know the way now, people say, and will be back"
        elif isinstance(event, events.CaravanLost):
            yield f"{the(event.market)} that never came is lying out there somewhere, load and all"
        elif isinstance(event, events.Left):
            kin = [name for _, name in nearest(today, event.who) if name in here]
            way = "sky" if today.scenario.look == "space" else "road"
            yield f"{kin[0] if kin else 'somebody'} still watches the {way} for {event.who}"
        elif isinstance(event, events.Died):
            kin = [name for _, name in nearest(today, event.who) if name in here]
            if kin:
                yield f"{kin[0]} has not been the same since {event.who} died"
            elif event.cause != reasons.OLD_AGE:
                yield f"some say that {event.who} need not have died"
        elif isinstance(event, events.OutpostAbandoned) and event.moves:
            yield f"there are goods still lying in the store at {event.place}"


def _of_ties(today: DayView) -> Iterator[str]:
    here = {person.name for person in today.colony.settlers}
    held = [(tie, person.name) for person in today.colony.settlers for tie in person.ties]
    told: set[str] = set()
    for tie, name in sorted(held, key=lambda pair: (-pair[0].since, pair[1])):
        if tie.kind in _OF_TIES and tie.kind not in told and tie.to in here:
            told.add(tie.kind)
            why = f": {tie.because}" if tie.because and tie.kind != ties.FRIEND else ""
            yield _OF_TIES[tie.kind].format(who=name, to=tie.to) + why


def _of_matters(terms: Terms, today: DayView, recent: list[Beat]) -> Iterator[str]:
    """Each is how it began, so that the players must ask how it ended."""
    raised = {it.event.id: it for it in recent if isinstance(it.event, events.MatterRaised)}
    leads = cycle(("As it is told", "To hear some tell it", "So the story goes"))
    for beat in recent:
        if isinstance(beat.event, events.MatterDecided) and beat.event.id in raised:
            first = raised[beat.event.id]
            knows = [it.name for it in gossips(today) if it.name in first.line.names]
            ask = f" {min(knows)} knows how it ended." if knows else ""
            yield led_by(next(leads), gist(terms, first), first.names) + ask


def _of_people(terms: Terms, today: DayView) -> Iterator[str]:
    folk = gossips(today)
    for person in [it for it in folk if it.restless][:1]:
        yield f"{titled(terms, person)} has a bundle packed, and means to leave"
    debtor = max(folk, key=lambda person: person.arrears)
    if 10 * debtor.arrears >= today.scenario.policy.arrears_limit and debtor.arrears:
        yield f"{titled(terms, debtor)} is in debt to the store, and would take any work"
    for person in [it for it in folk if it.ailment][:1]:
        yield f"{person.name} is laid up with {terms.ailment(person.ailment)}, and asks for company"


def _of_wants(terms: Terms, today: DayView) -> Iterator[str]:
    wanting = [person for person in gossips(today) if person.want]
    kinds: set[str] = set()
    for person in sorted(wanting, key=lambda person: (-person.wanted_on, person.number)):
        if (kind := person.want.partition(":")[0]) not in kinds:
            form = _OF_WANTS[len(kinds) % len(_OF_WANTS)]
            kinds.add(kind)
            yield form.format(who=titled(terms, person), wish=wish_of(terms, person))


def _of_news(terms: Terms, today: DayView, recent: list[Beat]) -> Iterator[str]:
    here = {person.name for person in gossips(today)}
    for beat in recent:
        event = beat.event
        if isinstance(event, events.Discovered) and event.who in here:
            yield f"{event.who} swears by the {doing(event.activity)} at {the(event.site)}"
        elif isinstance(event, events.Recovered) and event.grave and event.who in here:
            yield f"{event.who} was given up for dead, and has a tale to tell of it"
        elif isinstance(event, events.Arrived) and event.day and event.who in here:
            yield f"{event.who} has not been here long, and has news of the world outside"
        elif isinstance(event, events.Learned) and event.who in here:
            yield f"{event.who} has become a fine hand at {terms.doing(event.activity)}"


def _of_means(terms: Terms, today: DayView) -> Iterator[str]:
    home = today.colony.home
    folk = [person for person in home.present if not person.player]
    wishing = [person for person in folk if person.wish]
    for person in sorted(wishing, key=lambda person: -terms.worth(person.wish))[:1]:
        yield f"{titled(terms, person)} has money put by for {terms.one(person.wish)}"
    for lack in list(home.shortages)[:1]:
        yield f"the store is crying out for {terms.some(lack.item)}"
    for person in [it for it in folk if not it.housed][:1]:
        yield f"{person.name} is sleeping rough, and is tired of it"
