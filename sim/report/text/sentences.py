"""A sentence for each kind of event that is news, and how much it matters."""

import re
from collections import Counter
from collections.abc import Callable
from typing import Any

import attrs

from sim.log.book import Entry
from sim.report.text.terms import Terms, account
from sim.report.text.words import (
    an,
    counted,
    doing,
    food_for,
    introduce,
    listed,
    number,
    several,
    the,
)

ROUTINE, MINOR, NEWS, MAJOR, GRAVE = range(5)
NAMED = 4  # people in one sentence, before the rest are counted
# What people leave for, as in "worn down by ...". The fear is of what is still to come.
GRIEVANCES = {"hunger": "hunger", "cold": "the cold", "no roof": "sleeping rough", "debt": "debt"}
FEAR = "fear of the lean season"
_GOES_ON = re.compile("(after|at|because|by|during|for|from|in|of|on|to|when|while|with) ")


class Told:
    """Events of one kind that share a sentence. Indexing gives the fields of the last."""

    def __init__(self, terms: Terms, events: list[Entry]) -> None:
        self.terms, self.events, self.get = terms, events, events[-1].get
        self.names = tuple(dict.fromkeys(e["who"] for e in events if e.get("who")))

    def __getitem__(self, field: str) -> Any:
        return self.events[-1][field]

    @property
    def who(self) -> str:
        return listed(self.names, NAMED)

    @property
    def was(self) -> str:
        return "were" if self.names[1:] else "was"

    def moved(self, source: str) -> Counter[str]:
        """What these events took from an account."""
        moved: Counter[str] = Counter()
        for event in self.events:
            for origin, _, item, count in event.get("moves", ()):
                moved[item] += count * (origin == source)
        return +moved


@attrs.frozen
class Telling:
    weight: int | Callable[[Told], int]
    text: Callable[[Told], str]  # empty if there is nothing to say
    alike: tuple[str, ...] | None = None  # events that agree in these fields share a sentence


def _arrived(told: Told) -> str:
    if len(told.names) == 1:
        who = introduce(told.who, told["traits"], map(told.terms.trade, told["trained"]))
    elif len(told.names) > NAMED + 1:
        who = f"a party of {number(len(told.names))}"
        if told["day"] != told.events[0]["day"]:
            who = f"in all, {number(len(told.names))} newcomers"
    else:
        who = told.who
    if told["cause"] == "founder":
        return f"{who} {'founded' if told.names[1:] else 'was a founder of'} the colony"
    if told["cause"] == "word has spread":
        return f"{who} arrived, drawn by word of the colony"
    return f"{who} arrived" + _for(told["cause"])


def _for(cause: str) -> str:
    """A cause in the GM's own words follows a colon, unless it begins as a clause would go on."""
    return f"{'' if _GOES_ON.match(cause) else ':'} {cause}" if cause else ""


def _died(told: Told) -> str:
    cause = told["cause"]
    if cause == "starvation":
        return f"{told.who} starved to death"
    if cause == "killed" or cause.startswith("by "):
        return f"{told.who} {told.was} killed" + _for(cause * (cause != "killed"))
    if cause in told.terms.scenario.ailments:
        return f"{told.who} died of {told.terms.ailment(cause)}"
    return f"{told.who} died{_for(cause)}"


def mood(terms: Terms, cause: str, day: int) -> str:
    """As in "worn down by the cold"; nothing for a cause that is no grievance."""
    if cause == FEAR:
        lean = terms.lean(day)
        return f"afraid of starving in {the(lean.name if lean else 'lean season')}"
    return f"worn down by {GRIEVANCES[cause]}" if cause in GRIEVANCES else ""


def _restless(told: Told) -> str:
    feeling = mood(told.terms, told["cause"], told["day"])
    return f"{told.who} began to talk of leaving" + (
        f", {feeling}" if feeling else _for(told["cause"])
    )


def _left(told: Told) -> str:
    cause = told["cause"]
    if cause == "expelled for debt":
        return f"{told.who} {told.was} expelled for debt"
    if feeling := mood(told.terms, cause, told["day"]):
        return f"{told.who} left for good, {feeling}"
    return f"{told.who} left for good" + _for(cause * (cause != "their own reasons"))


def _laid_up(told: Told) -> str:
    cause, scenario, ailment = told["cause"], told.terms.scenario, told["ailment"]
    how = {"cold": " in the cold", "hunger": ", weakened by hunger", ailment: ""}.get(cause)
    if how is None and cause in scenario.activities:
        how = f" while {told.terms.doing(cause)}"
    elif how is None:
        how = f" in {the(cause)}" if cause in scenario.fortunes else _for(cause)
    verb = "fell ill with" if told["event"] == "fell_ill" else "suffered"
    each = "each " * (verb == "suffered" and len(told.names) > 1)
    return f"{told.who} {each}{verb} {told.terms.ailment(ailment)}{how}"


def _recovered(told: Told) -> str:
    ailment = told.terms.ailment(told["ailment"])
    if told.get("healed"):
        return f"{told.who} {told.was} healed of {ailment}"
    if told.get("grave"):
        return f"{told.who} nearly died of {ailment}, but pulled through"
    return f"{told.who} recovered from {ailment}"


def _hungry(told: Told) -> str:
    poor = told["cause"] == "could not pay"
    return f"{told.who} went hungry" + (", unable to pay" if poor else f": {told['cause']}")


def _fortune(told: Told) -> str:
    terms, name = told.terms, told["fortune"]
    text = told["text"].rstrip(". ") or f"{'good' if told['good'] else 'ill'} fortune: {name}"
    lost, gained = told.moved("store"), told.moved("world:fortune")
    costs = [f"bringing {terms.amounts(gained)}"] * bool(gained)
    costs += [f"at a cost of {terms.amounts(lost)}"] * bool(lost)
    return ", ".join([text.rstrip("!") if costs else text, *costs])


def _founded(told: Told) -> str:
    stock = told.terms.amounts(told.moved("world:start"), 8)
    return stock and f"the store opened with {stock}"


def _season(told: Told) -> str:
    if not told["season"]:
        return ""
    season = an(f"{told['temper']} {told['season']}") if told["temper"] else told["season"]
    return f"it was {season}" if told["day"] == 0 else f"{season} began"


def _tool_broke(told: Told) -> str:
    left = told["left"]
    if not left:
        return f"{told.who} broke the colony's last {told['item']}"
    only = ", which left only one" * (left == 1)
    return f"{told.who} broke {told.terms.amount(len(told.events), told['item'])}{only}"


def _calamity(told: Told) -> str:
    mishap = f"{told.who}'s ruined work"
    if told["kind"] == "polluted":
        spoilt = told.terms.amount(told["count"], told["item"]) if told["count"] else "nothing else"
        return f"{mishap} spoiled {spoilt} in the store"
    if told["kind"] == "workshop":
        return f"{mishap} caused an accident in {the(told['building'])}"
    return f"{mishap} put the workbench out of use{_lasting(told)}"


def _buildings(told: Told) -> str:
    counts: Counter[str] = Counter()
    for event in told.events:
        counts[event["building"]] += max(1, event.get("count", 1))
    return listed([several(count, name) for name, count in counts.items()], 6, "other building")


def _slaughtered(told: Told) -> str:
    counts: Counter[str] = Counter()
    for event in told.events:
        counts[event["item"]] += event["count"]
    return f"with nothing else to eat, the colony slaughtered {told.terms.amounts(counts)}"


def _damaged(told: Told) -> str:
    cause, were = told["cause"], "were" if told.events[1:] else "was"
    if cause == "want of upkeep":
        return f"{_buildings(told)} fell into disrepair, for want of upkeep"
    by = the(cause) if cause in told.terms.scenario.fortunes else cause
    return f"{_buildings(told)} {were} damaged by {by}"


def _discovered(told: Told) -> str:
    if told.events[1:]:
        return f"the colony found {listed([the(e['site']) for e in told.events], 5, 'other place')}"
    return (
        f"{told.who or 'the colony'} found {the(told['site'])}, good for {doing(told['activity'])}"
    )


def _caravan_arrived(told: Told) -> str:
    market = the(told["market"])
    if told.events[1:]:
        return f"{market} called {_times(len(told.events))}"
    return f"{market} arrived" + f", {counted(told['late'], 'day')} late" * bool(told["late"])


def _caravan_lost(told: Told) -> str:
    market = the(told["market"])
    if told.events[1:]:
        return f"{market} failed to come {_times(len(told.events))}"
    return f"{market} was due, but never came"


def _times(count: int) -> str:
    return "twice" if count == 2 else counted(count, "time")


def _handed(told: Told) -> str:
    goods = told.terms.amounts({**told["items"], "coin": told["coin"]}, 8) or "nothing"
    giver, taker = account(told["from"]), account(told["to"])
    if not giver or not taker:
        return f"{taker} received {goods}" if taker else f"{giver} parted with {goods}"
    if told["event"] == "taken":
        return f"{taker} took {goods} from {giver}"
    return f"{giver} gave {taker} {goods}"


def _ordered(told: Told) -> str:
    if told["activity"]:
        return f"{told.who} {told.was} given a standing order: {told.terms.doing(told['activity'])}"
    return f"{told.who} {told.was} freed from standing orders"


def _plain(value: object) -> str:
    if isinstance(value, dict):
        return listed(f"{key} {_plain(part)}" for key, part in value.items())
    if isinstance(value, list):
        return listed(map(_plain, value)) or "none"
    return str(value).lower() if isinstance(value, bool) else str(value)


def _altered(told: Told) -> str:
    key, value = told["key"], told["value"]
    if key == "player":
        return f"{told.who} {'became' if value else 'ceased to be'} a player's character"
    return f"the GM set {told.who}'s {'training' if key == 'trained' else key} to {_plain(value)}"


def _noted(told: Told) -> str:
    note: str = told["note"]
    if not note or not told.who or told.who in note:
        return note
    return f"it was noted of {told.who}: {note}" if told.get("do") else f"{told.who}: {note}"


def _changed(told: Told) -> str:
    if "key" not in told.events[-1]:
        return ""  # an update or a change of schedule: its record tells it
    return f"the GM set {told['key']} to {_plain(told['value'])}" + _for(told.get("note", ""))


def _failed(told: Told) -> str:
    note = told.get("note", "").rstrip(".")
    what = f'event "{note}"' if note else f'"{told["do"]}"'
    return f"the scheduled {what} could not happen. {told['reason']}"


def _recorded(told: Told) -> str:
    updated = told.get("request", {}).get("do") == "update"
    keys = told["text"].removeprefix("update ").split(", ") if updated else []
    names = dict.fromkeys(".".join(key.split(".")[1:]).replace(".", " ") or key for key in keys)
    return f"the GM updated the scenario: {', '.join(names)}" if updated else ""


def _commoner(told: Told) -> str:
    goods = listed([told.terms.some(event["item"]) for event in told.events], 5, "other thing")
    return f"the colony's own work made {goods} easier to come by"


def _foul(told: Told) -> int:
    spec = told.terms.scenario.weather.get(told["weather"])
    return MINOR if spec and spec.foul else ROUTINE


def _if_many(told: Told) -> int:
    return NEWS if told.names[2:] else MINOR


def _lasting(told: Told) -> str:
    return f" for {counted(told['days'], 'day')}" if told["days"] else ""


TELLINGS: dict[str, Telling] = {
    "arrived": Telling(lambda t: MAJOR if t.names[4:] else NEWS, _arrived, ("cause",)),
    "died": Telling(GRAVE, _died, ("cause",)),
    "left": Telling(MAJOR, _left, ("cause",)),
    "wiped_out": Telling(GRAVE, lambda t: "the last of the settlers was gone"),
    "cheated_death": Telling(MAJOR, lambda t: f"{t.who} should have died, but lived", ()),
    "fell_ill": Telling(_if_many, _laid_up, ("ailment", "cause")),
    "injured": Telling(
        lambda t: NEWS if t["days"] > 14 else _if_many(t), _laid_up, ("ailment", "cause")
    ),
    "recovered": Telling(
        lambda t: NEWS if t.get("grave") or t.get("healed") else MINOR,
        _recovered,
        ("ailment", "grave", "healed"),
    ),
    "grew_restless": Telling(MINOR, _restless, ("cause",)),
    "settled_down": Telling(MINOR, lambda t: f"{t.who} gave up the thought of leaving", ()),
    "went_away": Telling(NEWS, lambda t: f"{t.who} went away{_lasting(t)}", ("days",)),
    "returned": Telling(NEWS, lambda t: f"{t.who} came back", ()),
    "learned": Telling(
        MINOR, lambda t: f"{t.who} became skilled at {t.terms.doing(t['activity'])}", ("activity",)
    ),
    "went_hungry": Telling(MINOR, _hungry, ("cause",)),
    "rationing_began": Telling(
        MAJOR, lambda t: f"rations were cut, with {food_for(t['food_days'])} in hand"
    ),
    "rationing_ended": Telling(
        NEWS, lambda t: f"full rations came back, with {food_for(t['food_days'])}"
    ),
    "famine_began": Telling(
        GRAVE, lambda t: f"famine set in, with {counted(t['hungry'], 'person')} weak from hunger"
    ),
    "famine_ended": Telling(MAJOR, lambda t: "the famine ended"),
    "fires_went_out": Telling(MAJOR, lambda t: "the fires went out for want of fuel", ()),
    "slaughtered": Telling(NEWS, _slaughtered, ()),
    "forgiven": Telling(
        MINOR, lambda t: f"{t.who} was forgiven a debt of {t.terms.money(t['amount'])}"
    ),
    "tool_broke": Telling(lambda t: MINOR if t["left"] else NEWS, _tool_broke),
    "calamity": Telling(MINOR, _calamity),
    "discovered": Telling(MAJOR, _discovered, ()),
    "founded": Telling(NEWS, _founded),
    "season_began": Telling(NEWS, _season),
    "weather_changed": Telling(
        _foul,
        lambda t: f"the weather {'turned foul' if _foul(t) else 'changed'}{_for(t['weather'])}",
    ),
    "fortune": Telling(MAJOR, _fortune),
    "fortune_ended": Telling(MINOR, lambda t: f"{the(t['fortune'])} passed"),
    "building_begun": Telling(
        MINOR,
        lambda t: (
            f"the colony {'was ordered' if t['ordered'] else 'resolved'} to build {_buildings(t)}"
        ),
        ("ordered",),
    ),
    "building_finished": Telling(NEWS, lambda t: f"the colony finished {_buildings(t)}", ()),
    "building_repaired": Telling(MINOR, lambda t: f"the colony repaired {_buildings(t)}", ()),
    "building_damaged": Telling(NEWS, _damaged, ("cause",)),
    "caravan_arrived": Telling(NEWS, _caravan_arrived, ("market",)),
    "caravan_delayed": Telling(
        MINOR,
        lambda t: f"{the(t['market'])} was held up by {the(t['cause'] or 'state of the way')}",
    ),
    "caravan_lost": Telling(MAJOR, _caravan_lost, ("market",)),
    "caravan_left": Telling(MINOR, lambda t: f"{the(t['market'])} moved on"),
    "became_commoner": Telling(MINOR, _commoner, ()),
    "given": Telling(NEWS, _handed),
    "taken": Telling(NEWS, _handed),
    "ordered": Telling(NEWS, _ordered, ("activity",)),
    "altered": Telling(NEWS, _altered),
    "spared": Telling(NEWS, lambda t: f"the GM put {t.who} beyond death's reach{_lasting(t)}"),
    "noted": Telling(lambda t: MAJOR if t.get("do") else MINOR, _noted),
    "scenario_changed": Telling(NEWS, _changed),
    "event_failed": Telling(MAJOR, _failed),
    "taken_back": Telling(NEWS, lambda t: f"the GM took back record {t['record']}"),
    "recorded": Telling(NEWS, _recorded),
}
