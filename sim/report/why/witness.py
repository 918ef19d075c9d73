"""Why a settler died, left or fell into debt, or how they stand."""

from collections.abc import Iterable

import attrs

from sim.log.book import Book, Entry
from sim.report.text.people import Person
from sim.report.text.sentences import mood
from sim.report.text.story import line_of
from sim.report.text.terms import Terms
from sim.report.text.words import counted, listed, sentence, with_aside
from sim.report.why.causes import Trail
from sim.report.why.memory import Life, Past

_COLONY = frozenset(
    ("fortune", "caravan_lost", "rationing_began", "fires_went_out", "party_arrived", "taken")
) | {"season_began", "rationing_ended"}
_OWN = frozenset(("arrived", "fell_ill", "injured", "grew_restless", "forgiven", "went_away")) | {
    "cheated_death"
}
_WATCHED = frozenset(("food_days", "population", "housed"))
_HEARD = _COLONY | _OWN | {"died", "left", "noted", "went_hungry", "day_ended", "recorded"}


@attrs.frozen
class Why:
    name: str
    # died, left, gone (unseen), away, hungry, ill, restless, in debt or well: the first that fits
    state: str
    day: int  # of their fate, or today
    headline: str
    chain: tuple[str, ...]  # the causes, in the order in which to read them


class Witness:
    """Sees a run's days once, in order, and can then say why for anybody.

    It knows only what it is shown, so a cause that was kept from it is never told.
    """

    def __init__(self) -> None:
        self._past = Past()
        self._lives: dict[str, Life] = {}
        self._fates: dict[str, Why] = {}

    def see(self, book: Book, events: Iterable[Entry]) -> None:
        """Take in the next events. Of the book, only the scenario is read."""
        terms, lives, past = Terms.of(book.scenario), self._lives, self._past
        works, meals = terms.work, terms.meals
        for event in events:
            kind = event["event"]
            if kind == "paid_budget":
                if "arrears" in event:
                    self._life(event["who"]).owe(terms, event["day"], event["arrears"])
            elif kind in works:
                (lives.get(event["who"]) or self._life(event["who"])).work.append(event)
                if "used" not in event and event.get("item") in meals:
                    past.haul += event["count"] * meals[event["item"]]
            elif kind in _HEARD:
                self._hear(terms, kind, event)

    def why(self, book: Book, name: str) -> Why:
        """`book` is that of the last day seen, and `name` is exact."""
        if name in self._fates:
            return self._fates[name]
        terms, person = Terms.of(book.scenario), Person.of(book, name)
        if person.gone:
            return Why(name, "gone", book.day, f"{name} is no longer with the colony.", ())
        trail = Trail(terms, self._past, self._life(name), name, book.day)
        state, headline, chain = _standing(trail, person)
        return Why(name, state, book.day, headline, tuple(filter(None, chain)))

    def _life(self, name: str) -> Life:
        if name not in self._lives:
            self._lives[name] = Life()
        return self._lives[name]

    def _hear(self, terms: Terms, kind: str, event: Entry) -> None:
        past = self._past
        if kind in ("day_ended", "recorded"):
            for entity, key, value in event.get("values", ()):
                if key == "housed":
                    if life := self._lives.get(entity.partition(":")[2]):
                        life.roofless_since = None if value else event["day"]
                elif key in _WATCHED and entity == "colony":
                    setattr(past, key, value)
            past.close(event["day"])
        elif kind in _COLONY:
            past.events.append(event)
        elif kind == "went_hungry":
            self._life(event["who"]).miss_meal(event)
        elif kind in ("died", "left"):
            name = event["who"]
            trail = Trail(terms, past, self._life(name), name, event["day"])
            self._fates[name] = _fate(trail, event)
            del self._lives[name]
        elif kind == "noted":
            fate = self._fates.get(event.get("who", ""))
            if fate and event.get("do") in ("kill", "leave"):
                chain = (sentence(event["note"]), *fate.chain)
                self._fates[fate.name] = attrs.evolve(fate, chain=chain)
        else:
            life = self._life(event["who"])
            life.last["laid_up" if kind in ("fell_ill", "injured") else kind] = event
            if kind == "arrived":
                life.roofless_since = event["day"]
            elif kind == "forgiven":
                life.owe(terms, event["day"], 0)


def _fate(trail: Trail, event: Entry) -> Why:
    terms, name, cause = trail.terms, trail.name, event["cause"]
    line = line_of(terms, [event])
    headline = with_aside(f"On {terms.dated(line.day)}, {line.clause}", "secret" * line.hidden)
    if "target" in event:
        chain = [
            *(trail.hunger(brief=True) if event["hunger"] else []),
            *(trail.cold() if event["cold"] else []),
            *trail.ailment(),
            trail.saving_throw(event),
        ]
    elif "hunger" in event:
        deadly = terms.scenario.rules.hunger.deadly_after
        borne = f"by then {name} had borne {counted(event['hunger'], 'day')} of hunger"
        chain = [*trail.hunger(), sentence(f"{borne}, which can kill from about {deadly}")]
    elif event["event"] == "left" and cause == "expelled for debt":
        limit = terms.money(terms.scenario.policy.arrears_limit)
        owed = f"{name} owed {terms.money(event['arrears'])}, and the colony allows {limit}."
        chain = [*trail.debt(), owed]
    elif event["event"] == "left" and mood(terms, cause, line.day):
        chain = [*trail.grievance(cause), trail.restlessness()]
        if event["arrears"]:
            chain.append(f"{name} left owing {terms.money(event['arrears'])}.")
    else:
        chain = ["No dice were rolled: it came from the table, or from the GM's schedule."]
    return Why(name, event["event"], event["day"], headline, tuple(filter(None, chain)))


def _standing(trail: Trail, person: Person) -> tuple[str, str, list[str]]:
    """The state, the headline and the chain of somebody who is still with the colony."""
    terms = trail.terms
    troubles: dict[str, str] = {}
    chain: list[str] = []
    if person["away"]:
        troubles["away"] = "is away"
        chain.append(trail.dated(trail.life.last.get("went_away")))
    if person.hungry:
        troubles["hungry"] = "is going hungry"
        chain += trail.hunger()
    if person["ailment"]:
        troubles["ill"] = f"is laid up with {terms.ailment(person['ailment'])}"
        chain += trail.ailment()
    if person["restless"]:
        troubles["restless"] = "is thinking of leaving"
        chain += [*([] if chain else trail.grievance(person["grievance"])), trail.restlessness()]
    if person["arrears"]:
        troubles["in debt"] = f"owes the colony {terms.money(person['arrears'])}"
        chain += [trail.owing()] if len(chain) > 2 else trail.debt()
    if not troubles and not person["player"]:
        chain += [person.occupation(terms), trail.earnings(), trail.rolls()]
    chain += [trail.dated(trail.life.last.get("cheated_death")), person.means(terms)]
    states = [text.removeprefix("is ") for text in troubles.values() if text.startswith("is ")]
    parts = [f"is {listed(states)}" * bool(states), troubles.get("in debt", "")]
    how = (", and " if states[1:] else " and ").join(filter(None, parts))
    headline = f"{person.introduced(terms)} {how or 'is well, fed and out of debt'}."
    return next(iter(troubles), "well"), headline, list(dict.fromkeys(chain))
