"""A settler's card, as pages, notes and spreadsheets show it."""

from collections import Counter
from collections.abc import Iterable

import attrs

from sim import events
from sim.report.text.people import trades
from sim.report.text.terms import Terms
from sim.report.text.words import clipped, introduce, listed
from sim.report.why.witness import Why
from sim.views.day import DayView
from sim.views.settler import ABILITIES, SettlerView

LONGEST = 2000  # letters of one line: a GM's note may run to pages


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


class Cards:
    """Keeps what a card needs of the past, which the book does not."""

    def __init__(self) -> None:
        self._arrivals: dict[str, events.Arrived] = {}
        self._notes: dict[str, events.Noted] = {}
        self._paid: dict[str, events.PaidBudget] = {}

    def see(self, happened: Iterable[events.Event]) -> None:
        for event in happened:
            if isinstance(event, events.PaidBudget):
                self._paid[event.who] = event
            elif isinstance(event, events.Arrived):
                self._arrivals[event.who] = event
            elif isinstance(event, events.Noted) and not event.do:
                self._notes[event.who] = event

    def card(self, today: DayView, why: Why, work: Counter[str]) -> Card:
        terms, person = Terms.of(today.scenario), today.colony.everyone[why.name]
        arrival, note = self._arrivals.get(why.name), self._notes.get(why.name)
        # The book keeps nothing of those who are gone, so they are shown as they came.
        seen = person if isinstance(person, SettlerView) else arrival
        scores, traits, trained = (
            (seen.abilities, seen.traits, seen.trained) if seen else ({}, [], [])
        )
        card = Card(
            name=why.name,
            nature=introduce("", traits, trades(terms, trained)).strip(", "),
            trained=listed(map(terms.doing, trained)),
            abilities={ability: scores.get(ability, 0) for ability in ABILITIES},
            note=clipped(note.note, LONGEST) if note else "",
            secret=bool(note and note.secret),
            came=arrival.day if arrival else 0,
            went=None if isinstance(person, SettlerView) else person.fate_day,
            state=why.state,
            headline=why.headline,
            why=why.chain,
            work=work.most_common(),
        )
        if not isinstance(person, SettlerView):
            return card
        return attrs.evolve(
            card,
            player=person.player,
            place=today.colony.place_of(person).key,
            goods=dict(sorted(person.goods.items())),
            coin=person.coin,
            tally=person.tally,
            arrears=person.arrears,
            budget=self._budget(today, person),
        )

    def _budget(self, today: DayView, person: SettlerView) -> list[tuple[str, int, int, int]]:
        """Players know neither what anybody paid nor what they put by."""
        if today.players or person.player:
            return []
        paid, pots = self._paid[person.name].lines if person.name in self._paid else {}, person.pots
        return [
            (line.replace("_", " "), spec.amount, paid.get(line, 0), pots.get(line, 0))
            for line, spec in today.scenario.budget.items()
        ]
