"""Why a settler died, left or fell into debt, or how they stand."""

from collections.abc import Iterable

import attrs

from sim import events
from sim.events import reasons
from sim.report.text.reasons import mood
from sim.report.text.story import line_of
from sim.report.text.terms import Terms
from sim.report.text.today.people import introduced, means, occupation, warned
from sim.report.text.today.places import whereabouts
from sim.report.text.words import counted, listed, load, marked, sentence
from sim.report.why.causes import Trail
from sim.report.why.memory import LATELY, MEMORY, Life, Past
from sim.views.changes import Changes
from sim.views.day import DayView
from sim.views.place import PlaceView
from sim.views.settler import SettlerView

# What befalls a whole place, and may be a link in the chain of anybody there.
_SHARED = (
    events.FortuneStruck, events.CaravanLost, events.PartyArrived, events.RationingBegan,
    events.RationingEnded, events.FiresWentOut, events.GotLost, events.OutpostFounded,
    events.NeedRationed, events.RanOut, events.MatterRaised, events.MatterDecided,
)  # fmt: skip


@attrs.frozen
class Why:
    name: str
    # died, left, gone (unseen), away, hungry, ill, restless, in debt or well: the first that fits.
    # A place is given up, empty, hungry, well or a cache.
    state: str
    day: int  # of their fate, or today
    headline: str
    chain: tuple[str, ...]  # the causes, in the order in which to read them


class Witness:
    """Sees a run's days once, in order, and can then say why for anybody.

    It knows only what it is shown, so a cause that was kept from it is never told.
    """

    def __init__(self) -> None:
        self._pasts = {"": Past()}  # by place
        self._season: list[events.Event] = []  # how this one began
        self._goals: dict[str, str] = {}  # of the parties that the colony has sent
        self._food_days = self._population = 0  # everybody's, as the log has them
        self._lives: dict[str, Life] = {}
        self._fates: dict[str, Why] = {}

    def see(self, today: DayView, happened: Iterable[events.Event]) -> None:
        """Take in the next events. They may be of any days up to `today`, but once the colony has
        other places than home, each day must be seen by itself."""
        terms, closed = Terms.of(today.scenario), None
        for event in happened:
            if isinstance(event, events.PaidBudget):
                if event.arrears is not None:
                    self._life(event.who).owe(terms, event.day, event.arrears)
            elif isinstance(event, events.Work):
                self._life(event.who).work.append(event)
                if isinstance(event, events.Gathered):
                    self._past(event.place).haul += event.count * terms.meals.get(event.item, 0)
                if terms.lacks and isinstance(event, events.Yielding):
                    self._past(event.place).note_yield(event)
            elif isinstance(event, events.Closing):
                self._close(event)
                closed = event.day
            elif isinstance(event, _SHARED):
                self._past(event.place).befell.append(event)
            elif isinstance(event, events.Died | events.Left):
                trail = self._trail(terms, event.who, event.place, event.day)
                self._fates[event.who] = _fate(trail, event, today.players)
                del self._lives[event.who]
            else:
                self._note_in_life(terms, event)
                self._note_in_place(terms, event)
        if closed == today.day and (len(self._pasts) > 1 or today.colony.is_spread):
            self._count(today)

    def why(self, today: DayView, name: str) -> Why:
        """`today` is the last day seen, and `name` is exact."""
        if name in self._fates:
            return self._fates[name]
        person = today.colony.everyone[name]
        if not isinstance(person, SettlerView):
            return Why(name, "gone", today.day, f"{name} is no longer with the colony.", ())
        place = today.colony.place_of(person)
        trail = self._trail(Terms.of(today.scenario), name, place.key, today.day)
        state, headline, chain = _standing(trail, person, place)
        return Why(name, state, today.day, warned(today, headline), tuple(filter(None, chain)))

    def trail_at(self, terms: Terms, place: str, day: int) -> Trail:
        """A place's, and nobody's in particular."""
        return Trail(terms, self._past(place), Life(), place, day)

    def _life(self, name: str) -> Life:
        if name not in self._lives:
            self._lives[name] = Life()
        return self._lives[name]

    def _past(self, place: str) -> Past:
        if place not in self._pasts:
            self._pasts[place] = Past(place)
            self._pasts[place].befell += self._season
        return self._pasts[place]

    def _trail(self, terms: Terms, name: str, place: str, day: int) -> Trail:
        """Somebody who came in hungry has the causes of the place where they went without."""
        life = self._life(name)
        missed = life.went_hungry
        if missed and day - missed.day < LATELY and missed.place in self._pasts:
            place = missed.place
        return Trail(terms, self._past(place), life, name, day)

    def _count(self, today: DayView) -> None:
        """The log has only the sum of the places' food and people."""
        for place in today.colony.everywhere.values():
            if place.settlers or not place.key:
                past = self._past(place.key)
                past.on_road = not place.settled
                past.food_days, past.population = place.food_days, len(place.settlers)
                past.close(today.day)
        for key, past in list(self._pasts.items()):
            if key and (not past.days or today.day - past.days[-1].day > MEMORY):
                del self._pasts[key]

    def _note_in_place(self, terms: Terms, event: events.Event) -> None:
        """What bears on another place than its own, or on a journey."""
        match event:
            case events.SeasonBegan():
                self._season = [event]
                for past in self._pasts.values():
                    past.befell.append(event)
            case events.Taken():
                place = event.from_.removeprefix("store:") if "store:" in event.from_ else ""
                self._past(place).befell.append(event)
            case events.SetOut():
                days = self._past(event.place).days
                if days and days[-1].day < event.day - 1:
                    del self._pasts[event.place]  # of an earlier party of the same name
                self._past(event.place).befell.append(event)
                self._past(event.place).on_road = True
                self._goals[event.place] = event.goal if event.errand else ""
            case events.LostLoad():
                goal = self._goals.get(event.place, "")
                for place in [event.place, *([goal] if goal and goal in self._pasts else [])]:
                    self._past(place).befell.append(event)
            case events.Travelled() if event.halt in ("weather", "load", "no_way"):
                self._past(event.place).befell.append(event)
            case events.Gleaned():
                self._past(event.place).haul += event.count * terms.meals.get(event.item, 0)

    def _close(self, closing: events.Closing) -> None:
        past, changes = self._pasts[""], Changes(closing)
        for name, housed in changes.roofs.items():
            if life := self._lives.get(name):
                life.roofless_since = None if housed else closing.day
        if changes.food_days is not None:
            self._food_days = changes.food_days
        if changes.population is not None:
            self._population = changes.population
        past.food_days, past.population = self._food_days, self._population
        past.close(closing.day)

    def _note_in_life(self, terms: Terms, event: events.Event) -> None:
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
            case events.SettledDown():
                self._life(event.who).grew_restless = None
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
    if event.matter:
        chain = trail.matter(event.matter)
    elif event.cause:
        chain = _death(trail, event) if isinstance(event, events.Died) else _leaving(trail, event)
    followed = isinstance(event, events.Left) and event.went_with
    of_itself = event.matter or followed or event.cause in (reasons.OLD_AGE, reasons.ORPHANED)
    if not (chain or of_itself or players):
        chain = ["No dice were rolled: it came from the table, or from the GM's schedule."]
    return Why(trail.name, event.name, event.day, headline, tuple(filter(None, chain)))


def _death(trail: Trail, event: events.Died) -> list[str]:
    if event.need:
        spec = trail.terms.scenario.needs.get(event.need)
        behind = (
            f"by then {trail.name} was {counted(event.without or 1, 'day')} behind on {event.need}"
        )
        kills = f", which can kill from about {counted(spec.deadly_after, 'day')}" if spec else ""
        return [*trail.lack(event.need), sentence(behind + kills)]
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
    if mood(terms, event.cause, event.day) or trail.life.grew_restless:
        owing = f"{name} left owing {owed}." if event.arrears else ""
        return [*trail.grievance(event.cause), trail.restlessness(), owing]
    return []


def _whereabouts(person: SettlerView, place: PlaceView) -> str:
    where = whereabouts(place)
    text = f"{person.name} {'belongs' if person.away else 'is'} {where}"
    return marked(text, place.secret)


def _standing(trail: Trail, person: SettlerView, place: PlaceView) -> tuple[str, str, list[str]]:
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
    for name in place.needs:
        if person.days_without(name):
            troubles[f"short of {name}"] = f"is short of {name}"
            chain += trail.lack(name)
    if person.ailment:
        troubles["ill"] = f"is laid up with {terms.ailment(person.ailment)}"
        chain += trail.ailment()
    if person.restless:
        troubles["restless"] = "is thinking of leaving"
        chain += [*([] if chain else trail.grievance(person.grievance)), trail.restlessness()]
    if person.arrears:
        troubles["in debt"] = f"owes the colony {terms.money(person.arrears)}"
        chain += [trail.owing()] if len(chain) > 2 else trail.debt()
    if place.key:
        chain.append(_whereabouts(person, place))
    if person.player and person.load > person.limit:
        carried = f"{load(person.load)} against a limit of {load(person.limit)}"
        chain.append(f"{person.name} is overloaded, with {carried}.")
    if not troubles and not person.player and place.settled:
        chain += [occupation(terms, person), trail.earnings(), trail.rolls()]
    chain += [trail.dated(trail.life.cheated_death), means(terms, person)]
    states = [text.removeprefix("is ") for text in troubles.values() if text.startswith("is ")]
    parts = [f"is {listed(states)}" if states else "", troubles.get("in debt", "")]
    how = (", and " if states[1:] else " and ").join(filter(None, parts))
    headline = f"{introduced(terms, person)} {how or 'is well, fed and out of debt'}."
    return next(iter(troubles), "well"), headline, list(dict.fromkeys(chain))
