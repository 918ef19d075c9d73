"""Why a settler died, left or fell into debt, or how they stand."""

from collections.abc import Iterable

import attrs

from sim import events
from sim.report.text.people import introduced, means, occupation
from sim.report.text.reasons import mood
from sim.report.text.story import line_of
from sim.report.text.terms import Terms
from sim.report.text.words import counted, listed, sentence
from sim.report.why.causes import Trail
from sim.report.why.memory import Life, Past
from sim.views.changes import Changes
from sim.views.day import DayView
from sim.views.settler import SettlerView

# What befalls the whole colony, and may be a link in anybody's chain.
_SHARED = (
    events.SeasonBegan, events.FortuneStruck, events.CaravanLost, events.PartyArrived, events.Taken,
    events.RationingBegan, events.RationingEnded, events.FiresWentOut,
)  # fmt: skip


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

    def see(self, today: DayView, happened: Iterable[events.Event]) -> None:
        """Take in the next events. They may be of any days up to `today`."""
        terms = Terms.of(today.scenario)
        for event in happened:
            if isinstance(event, events.PaidBudget):
                if event.arrears is not None:
                    self._life(event.who).owe(terms, event.day, event.arrears)
            elif isinstance(event, events.Work):
                self._life(event.who).work.append(event)
                if isinstance(event, events.Gathered):
                    self._past.haul += event.count * terms.meals.get(event.item, 0)
            elif isinstance(event, events.Closing):
                self._close(event)
            elif isinstance(event, _SHARED):
                self._past.befell.append(event)
            elif isinstance(event, events.Died | events.Left):
                trail = Trail(terms, self._past, self._life(event.who), event.who, event.day)
                self._fates[event.who] = _fate(trail, event, today.players)
                del self._lives[event.who]
            else:
                self._hear(terms, event)

    def why(self, today: DayView, name: str) -> Why:
        """`today` is the last day seen, and `name` is exact."""
        if name in self._fates:
            return self._fates[name]
        person = today.colony.everyone[name]
        if not isinstance(person, SettlerView):
            return Why(name, "gone", today.day, f"{name} is no longer with the colony.", ())
        trail = Trail(Terms.of(today.scenario), self._past, self._life(name), name, today.day)
        state, headline, chain = _standing(trail, person)
        return Why(name, state, today.day, headline, tuple(filter(None, chain)))

    def _life(self, name: str) -> Life:
        if name not in self._lives:
            self._lives[name] = Life()
        return self._lives[name]

    def _close(self, closing: events.Closing) -> None:
        past, changes = self._past, Changes(closing)
        for name, housed in changes.roofs.items():
            if life := self._lives.get(name):
                life.roofless_since = None if housed else closing.day
        if changes.food_days is not None:
            past.food_days = changes.food_days
        if changes.population is not None:
            past.population = changes.population
        past.close(closing.day)

    def _hear(self, terms: Terms, event: events.Event) -> None:
        match event:
            case events.WentHungry():
                self._life(event.who).miss_meal(event)
            case events.Arrived():
                self._life(event.who).arrived = event
                self._life(event.who).roofless_since = event.day
            case events.LaidUp():
                self._life(event.who).laid_up = event
            case events.Recovered():
                self._life(event.who).recovered = event
            case events.GrewRestless():
                self._life(event.who).grew_restless = event
            case events.WentAway():
                self._life(event.who).went_away = event
            case events.CheatedDeath():
                self._life(event.who).cheated_death = event
            case events.Forgiven():
                self._life(event.who).owe(terms, event.day, 0)
            case events.Noted(do="kill" | "leave") if event.who in self._fates:
                fate = self._fates[event.who]
                chain = (sentence(event.note), *fate.chain)
                self._fates[event.who] = attrs.evolve(fate, chain=chain)


def _fate(trail: Trail, event: events.Died | events.Left, players: bool) -> Why:
    line = line_of(trail.terms, [event])
    headline = line.marked(f"On {trail.terms.dated(line.day)}, {line.clause}")
    chain: list[str] = []
    if event.cause:
        chain = _death(trail, event) if isinstance(event, events.Died) else _leaving(trail, event)
    if not chain and not players:
        chain = ["No dice were rolled: it came from the table, or from the GM's schedule."]
    return Why(trail.name, event.name, event.day, headline, tuple(filter(None, chain)))


def _death(trail: Trail, event: events.Died) -> list[str]:
    if event.cold is not None:  # an ailment turned grave
        return [
            *(trail.hunger(brief=True) if event.hunger else []),
            *(trail.cold() if event.cold else []),
            *trail.ailment(),
            trail.saving_throw(event),
        ]
    if event.hunger is not None:
        deadly = trail.terms.scenario.rules.hunger.deadly_after
        borne = f"by then {trail.name} had borne {counted(event.hunger, 'day')} of hunger"
        return [*trail.hunger(), sentence(f"{borne}, which can kill from about {deadly}")]
    return []


def _leaving(trail: Trail, event: events.Left) -> list[str]:
    terms, name, owed = trail.terms, trail.name, trail.terms.money(event.arrears)
    if event.cause == "expelled for debt":
        limit = terms.money(terms.scenario.policy.arrears_limit)
        return [*trail.debt(), f"{name} owed {owed}, and the colony allows {limit}."]
    if mood(terms, event.cause, event.day):
        owing = f"{name} left owing {owed}." if event.arrears else ""
        return [*trail.grievance(event.cause), trail.restlessness(), owing]
    return []


def _standing(trail: Trail, person: SettlerView) -> tuple[str, str, list[str]]:
    """The state, the headline and the chain of somebody who is still with the colony."""
    terms = trail.terms
    troubles: dict[str, str] = {}
    chain: list[str] = []
    if person.away:
        troubles["away"] = "is away"
        chain.append(trail.dated(trail.life.went_away))
    if person.hungry:
        troubles["hungry"] = "is going hungry"
        chain += trail.hunger()
    if person.ailment:
        troubles["ill"] = f"is laid up with {terms.ailment(person.ailment)}"
        chain += trail.ailment()
    if person.restless:
        troubles["restless"] = "is thinking of leaving"
        chain += [*([] if chain else trail.grievance(person.grievance)), trail.restlessness()]
    if person.arrears:
        troubles["in debt"] = f"owes the colony {terms.money(person.arrears)}"
        chain += [trail.owing()] if len(chain) > 2 else trail.debt()
    if not troubles and not person.player:
        chain += [occupation(terms, person), trail.earnings(), trail.rolls()]
    chain += [trail.dated(trail.life.cheated_death), means(terms, person)]
    states = [text.removeprefix("is ") for text in troubles.values() if text.startswith("is ")]
    parts = [f"is {listed(states)}" * bool(states), troubles.get("in debt", "")]
    how = (", and " if states[1:] else " and ").join(filter(None, parts))
    headline = f"{introduced(terms, person)} {how or 'is well, fed and out of debt'}."
    return next(iter(troubles), "well"), headline, list(dict.fromkeys(chain))
