"""How each settler stood on each day, which the book forgets."""

from functools import lru_cache
from typing import Any

from sim import events
from sim.report.following import Passing
from sim.report.pages.tracks import Tracks
from sim.report.saga.kin import NEAREST
from sim.report.text.folk import wish_of
from sim.report.text.terms import Terms
from sim.report.text.today.people import trades
from sim.report.text.words import clipped, introduce, listed
from sim.scenario.model import ties
from sim.views.settler import SettlerView, Tie
from sim.world.goods import SETTLER

LONGEST = 2000  # letters of one line: a GM's note may run to pages
# The saved values that each half of a past is read from. The first change often, and are cheap.
_HEALTH = {"away", "hunger", "ailment", "restless", "arrears"}
_NATURE = {"abilities", "trained", "traits", "child", "want", "household", "ties"}
_CALLED = {
    ties.LOST: "partner",
    ties.CREDITOR: "in debt to",
    ties.DEBTOR: "owed money by",
    ties.SAVIOUR: "owes a life to",
    ties.SAVED: "saved the life of",
}


class Past:
    """One settler's, up to their last day in the colony."""

    def __init__(self) -> None:
        self.health: dict[str, Any] = {}
        self.nature: dict[str, Any] = {}
        self.days = Tracks()


class Pasts:
    """Shown each day from 0. It looks only at those of whom something has changed."""

    def __init__(self) -> None:
        self.of: dict[str, Past] = {}

    def follow(self, day: Passing) -> None:
        today, terms = day.today, day.terms
        changed: dict[str, set[str]] = {}
        for closing in day.only(events.Closing):
            for entity, key, _ in closing.values:
                if field := _watched(key):
                    changed.setdefault(entity, set()).add(field)
        for person in today.colony.settlers:
            new = person.name not in self.of
            keys = _NATURE if new else changed.get(SETTLER + person.name)
            if keys:
                past = self.of[person.name] = Past() if new else self.of[person.name]
                health = _health(terms, person)
                if keys & _NATURE:
                    past.nature = _nature(terms, person)
                elif health == past.health:
                    continue  # most often a debt has only grown
                past.health = health
                past.days.note(today.day, past.health | past.nature)


@lru_cache(maxsize=4096)
def _watched(key: str) -> str:
    """The saved field that a key is of, if a past is read from it."""
    field = key.partition(":")[0]
    return field if field in _HEALTH | _NATURE else ""


def nature(terms: Terms, traits: list[str], trained: list[str], child: bool) -> dict[str, Any]:
    callings = trades(terms, trained) or (["child"] if child else [])
    return {
        "nature": introduce("", traits, callings).strip(", "),
        "trained": listed(map(terms.doing, trained)),
    }


def called(tie: Tie) -> str:
    return _CALLED.get(tie.kind, tie.kind)


def closeness(tie: Tie) -> tuple[int, int]:
    kind = ties.PARTNER if tie.kind == ties.LOST else tie.kind
    return NEAREST.index(kind) if kind in NEAREST else len(NEAREST), tie.since


def _health(terms: Terms, person: SettlerView) -> dict[str, Any]:
    troubles = {
        "away": person.away,
        "hungry": person.hungry,
        "ill": person.ailment,
        "restless": person.restless,
        "in debt": person.arrears,
    }
    health = {
        "troubles": [trouble for trouble, theirs in troubles.items() if theirs],
        "ailment": person.ailment and terms.ailment(person.ailment),
    }
    return {key: value for key, value in health.items() if value}


def _nature(terms: Terms, person: SettlerView) -> dict[str, Any]:
    known = nature(terms, person.traits, person.trained, person.child) | {
        "scores": list(person.abilities.values()),
        "child": person.child,
        "want": wish_of(terms, person),
        "household": person.household,
    }
    for tie in person.ties:
        because = clipped(tie.because, LONGEST)
        bond = (called(tie), tie.to, tie.since, because, tie.secret, closeness(tie)[0])
        known[f"tie:{tie.kind}:{tie.to}"] = bond
    return {key: value for key, value in known.items() if value}
