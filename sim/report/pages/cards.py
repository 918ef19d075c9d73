"""A settler's card, as pages, notes and spreadsheets show it."""

from collections import Counter
from typing import Any, NamedTuple

import attrs

from sim import events
from sim.report.following import Passing
from sim.report.pages.pasts import LONGEST, Pasts, called, closeness, nature
from sim.report.saga.lives import Moment
from sim.report.text.folk import wish_of
from sim.report.text.terms import Terms
from sim.report.text.today.people import age_of, housemates
from sim.report.text.words import clipped
from sim.report.why.witness import Why
from sim.views.day import DayView
from sim.views.settler import ABILITIES, SettlerView, Tie


class Bond(NamedTuple):
    """A tie, as a card has it."""

    what: str  # as in "rival"
    to: str
    since: int | None  # None if they came with it
    because: str
    secret: bool


@attrs.frozen(kw_only=True)
class Card:
    name: str
    player: bool = False
    place: str = ""  # the outpost or party that they belong to; empty is home
    nature: str
    trained: str
    abilities: dict[str, int]
    note: str
    secret: bool  # the note is
    came: int
    went: int | None
    state: str
    headline: str
    why: tuple[str, ...]
    goods: dict[str, int] = attrs.Factory(dict)
    coin: int = 0
    tally: int = 0
    arrears: int = 0
    budget: list[tuple[str, int, int, int]] = attrs.Factory(list)  # a day, last paid, put by
    work: list[tuple[str, int]]  # days at each, the most first
    age: int | None  # today, or at the end
    born: bool  # in the colony
    child: bool = False
    household: list[str] = attrs.Factory(list)  # the others of it
    ties: list[Bond]
    want: str = ""  # as in "to find a partner"
    life: list[Moment]


class Cards:
    """Keeps what a card needs of the past, which the book does not."""

    def __init__(self) -> None:
        self.pasts = Pasts()
        self._arrivals: dict[str, events.Arrived | events.Born] = {}
        self._notes: dict[str, events.Noted] = {}
        self._paid: dict[str, events.PaidBudget] = {}

    def follow(self, day: Passing) -> None:
        self.pasts.follow(day)
        self._paid |= {paid.who: paid for paid in day.only(events.PaidBudget)}
        self._arrivals |= {came.who: came for came in day.only(events.Arrived | events.Born)}
        self._notes |= {note.who: note for note in day.only(events.Noted) if not note.do}

    def card(self, today: DayView, why: Why, work: Counter[str], life: list[Moment]) -> Card:
        terms, person = Terms.of(today.scenario), today.colony.everyone[why.name]
        arrival, note = self._arrivals.get(why.name), self._notes.get(why.name)
        last, came = self._last_seen(terms, why.name), arrival.day if arrival else 0
        went = None if isinstance(person, SettlerView) else person.fate_day
        card = Card(
            name=why.name,
            nature=last.get("nature", ""),
            trained=last.get("trained", ""),
            abilities=dict(zip(ABILITIES, last["scores"], strict=True)),
            note=clipped(note.note, LONGEST) if note else "",
            secret=bool(note and note.secret),
            came=came,
            went=went,
            state=why.state,
            headline=why.headline,
            why=why.chain,
            work=work.most_common(),
            age=age_of(today, person),
            born=isinstance(arrival, events.Born),
            ties=[_bond(today, tie, came) for tie in sorted(person.ties, key=closeness)],
            life=life,
        )
        if not isinstance(person, SettlerView):
            return card
        return attrs.evolve(
            card,
            player=person.player,
            child=person.child,
            household=[mate.name for mate in housemates(today, person)],
            want=wish_of(terms, person),
            place=today.colony.place_of(person).key,
            goods=dict(sorted(person.goods.items())),
            coin=person.coin,
            tally=person.tally,
            arrears=person.arrears,
            budget=self._budget(today, person),
        )

    def _last_seen(self, terms: Terms, name: str) -> dict[str, Any]:
        """Somebody who was gone by the end of their first day is shown as they came."""
        if name in self.pasts.of:
            return self.pasts.of[name].nature
        came = self._arrivals.get(name)
        scores, traits = (came.abilities, list(came.traits)) if came else ({}, [])
        child = getattr(came, "child", isinstance(came, events.Born))
        seen = nature(terms, traits, getattr(came, "trained", []), child)
        return seen | {"scores": [scores.get(ability, 0) for ability in ABILITIES]}

    def _budget(self, today: DayView, person: SettlerView) -> list[tuple[str, int, int, int]]:
        """Players know neither what anybody paid nor what they put by."""
        if today.players or person.player or person.child:
            return []
        paid, pots = self._paid[person.name].lines if person.name in self._paid else {}, person.pots
        return [
            (line.replace("_", " "), spec.amount, paid.get(line, 0), pots.get(line, 0))
            for line, spec in today.scenario.budget.items()
        ]


def _bond(today: DayView, tie: Tie, came: int) -> Bond:
    fate = getattr(today.colony.everyone.get(tie.to), "fate", "")
    gone = {"": "", "died": " (dead)"}.get(fate, " (gone)")
    since = tie.since if tie.since > came else None
    return Bond(called(tie) + gone, tie.to, since, clipped(tie.because, LONGEST), tie.secret)
