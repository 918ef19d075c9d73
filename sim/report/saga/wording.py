"""How much a beat matters to the story, and two short ways to say it."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping

from sim import events
from sim.events import reasons
from sim.report.saga.beats import Beat, is_raid, losses
from sim.report.saga.deeds import trade_told
from sim.report.text.story import Line
from sim.report.text.terms import Terms, account
from sim.report.text.today.growth import called
from sim.report.text.words import agreeing, an, capital, clipped, listed, season, stopped, the
from sim.scenario.model import ties
from sim.world.goods import COIN

# Of one event, from 0 to 10. A kind that is not here goes by its weight.
_STAKES: dict[type[events.Event], float] = {
    events.WipedOut: 12,
    events.StageReached: 9,
    events.StageLost: 9,
    events.FamineBegan: 8,
    events.RanOut: 6,
    events.NeedRationed: 4,
    events.OutpostFounded: 6,
    events.OutpostAbandoned: 6,
    events.FiresWentOut: 4.5,
    events.RationingBegan: 4,
    events.FamineEnded: 4,
    events.Noted: 4,
    events.Discovered: 3,
    events.Born: 3,
    events.TakenIn: 3,
    events.Appointed: 4,
    events.Renamed: 3,
    events.MarketOpened: 3,
    events.Mourned: 0,
    events.ToolBroke: 0.3,
    events.Expecting: 1.4,
    events.Wanted: 1.1,
    events.Remembered: 0,
    events.CaravanLost: 2.2,
    events.MatterRaised: 2.5,
    events.MatterLapsed: 1,
    events.BuildingFinished: 2.5,
    events.CameOfAge: 2,
    events.Recovered: 1.8,
    events.RationingEnded: 1.5,
    events.CaravanArrived: 0.4,
    events.SeasonBegan: 0.2,
    events.Founded: 0,
    events.CommandFailed: 0,
    events.Altered: 0,
    events.Spared: 0,
    events.CheatedDeath: 0,
    events.WasPut: 0,
}
_COMMON = re.compile(
    r"(an?|after|all|as|at|before|both|by|each|every\w*|few|for|from|half|in|it|most|no|nobody"
    r"|none|not|nothing|on|one|people|raiders|so|some\w*|that|the|their|there|they|when"
    r"|two|three|four|five|six|seven|eight|nine|ten|twelve|twenty|forty"
    r"|while|with|without|word)\b",
    re.I,
)
_OF_TIES = {ties.PARTNER: 3.5, ties.RIVAL: 2, ties.SAVIOUR: 3, ties.SAVED: 3}


def stakes(terms: Terms, beat: Beat) -> float:
    after = sorted(_of_line(terms, line) for line in beat.after)
    own = _of_line(terms, beat.line) + sum(after[-3:]) / 3
    return max(own, 2) + 1 if beat.deed else own


def _of_line(terms: Terms, line: Line) -> float:
    event, more = line.last, len(line.events) - 1
    match event:
        case events.Died():
            return (4.5 if event.cause == reasons.OLD_AGE else 6) + min(more, 4)
        case events.Left():
            return (5 if event.matter else 3) + min(more / 2, 4)
        case events.Arrived():
            return 10 if event.cause == "founder" else 1.2 + min(more / 4, 3.5)
        case events.FortuneStruck():
            return 5 if is_raid(terms, event) else 2.4 if losses(terms, event) else 1.8
        case events.LaidUp():
            return 0.5 + min(more / 3, 5)
        case events.Tied():
            return _OF_TIES.get(event.kind, 1)
        case events.MatterDecided():
            return 3.6
        case events.StageReached() if event.day <= 1:
            return 0  # it began so
        case events.Noted() if not event.do:
            return 0
        case events.Recovered() if not event.grave and not event.healed:
            return 0
    return _STAKES.get(type(event), line.weight - 0.5)


def topic(beat: Beat) -> tuple[str, ...]:
    """Beats on one topic are much alike, and the second is less of a story than the first."""
    fields = ("fortune", "building", "kind", "cause", "stage", "market")
    values = (getattr(beat.event, field) for field in fields if hasattr(beat.event, field))
    return beat.event.event, str(next(values, ""))


def headline(terms: Terms, beat: Beat) -> str:
    """A few words in the present tense, with no full stop. Not every beat has any."""
    event, line = beat.event, beat.line
    names = list(dict.fromkeys(getattr(each, "who", "") for each in line.events))
    who, colony = listed(names, 2), event.place or "the colony"
    at = f" at {event.place}" if event.place and not event.on_road else ""

    def do(verb: str, plural: str = "") -> str:
        return f"{who} {plural or verb.removesuffix('s') if names[1:] else verb}"

    match event:
        case events.MatterLapsed():
            return "nothing more comes of it"
        case events.Died(cause="starvation"):
            return do("starves") + at
        case events.RanOut(need=need):
            return f"the {need} {agreeing(need, 'runs')} out{at}"
        case events.NeedRationed(need=need):
            return f"{need} {agreeing(need, 'is')} rationed{at}"
        case events.Died(cause=cause) if cause in (*terms.scenario.ailments, *terms.lacks):
            return f"{do('dies')} of {terms.ailment(cause)}"
        case events.Died(cause=cause):
            killed = cause == "killed" or cause.startswith("by ")
            return do("is killed", "are killed") if killed else do("dies")
        case events.Left(cause="expelled for debt"):
            return do("is expelled", "are expelled")
        case events.Left():
            return do("leaves")
        case events.Arrived(cause="founder"):
            return f"{colony} is founded"
        case events.Arrived():
            return f"{len(names)} newcomers arrive" if names[10:] else do("arrives")
        case events.FortuneStruck():
            text = event.text.rstrip(".! ")
            return (text if 0 < len(text) <= 48 else the(event.fortune)) + at
        case events.SeasonBegan(season=name) if name and event.day:
            return f"{season(name)} {agreeing(season(name), 'begins')}"
        case events.Renamed():
            return f"{event.was} becomes {event.became}"
        case events.Appointed():
            return f"{event.who} leads {colony}"
        case events.MatterRaised() | events.MatterDecided():
            return event.title
        case events.Noted():
            return clipped(event.note.rstrip(".! "), 70)
        case events.Born():
            return do("is born", "are born")
        case events.CameOfAge():
            return f"{do('comes')} of age"
        case events.TakenIn():
            return f"{event.by} takes in {who}"
        case events.Tied(kind=ties.PARTNER):
            return f"{event.who} weds {event.to}"
        case events.Tied(kind=ties.RIVAL):
            return f"{event.who} and {event.to} fall out"
        case events.Tied(kind=ties.SAVIOUR):
            return f"{event.to} saves {event.who}"
        case events.Tied(kind=ties.SAVED):
            return f"{event.who} saves {event.to}"
        case events.Untied(kind=ties.PARTNER | ties.RIVAL):
            ending = "part" if event.kind == ties.PARTNER else "make peace"
            return f"{event.who} and {event.to} {ending}"
        case events.Recovered():
            return do("pulls") + " through" if event.grave else ""
        case events.StageReached():
            return f"{colony} becomes {an(event.stage)}"
        case events.StageLost():
            return f"{colony} is {an(event.stage)} no more"
        case events.BuildingFinished():
            return f"a new {event.building}{at}"
        case events.Discovered():
            return f"{event.who or colony} finds {the(event.site)}"
        case events.CaravanLost():
            return f"{the(event.market)} never {agreeing(the(event.market), 'comes')}"
        case events.CaravanArrived():
            return f"{the(event.market)} {agreeing(the(event.market), 'calls')}"
        case events.OutpostFounded():
            return f"{event.place} is founded"
        case events.OutpostAbandoned():
            return f"{event.place} is given up"
        case events.SetOut():
            return f"{listed(event.members, 2)} {'take' if event.members[1:] else 'takes'} the road"
        case events.Reached(goal="home"):
            return f"{listed(event.members, 2)} {'come' if event.members[1:] else 'comes'} home"
    plain = _PLAIN.get(type(event), "")
    return plain and plain + at


_PLAIN: dict[type[events.Event], str] = {
    events.WipedOut: "the last settler is gone",
    events.FamineBegan: "famine sets in",
    events.FamineEnded: "the famine ends",
    events.RationingBegan: "rations are cut",
    events.RationingEnded: "full rations return",
    events.FiresWentOut: "the fires go out",
    events.Slaughtered: "the animals are eaten",
}


def gist(terms: Terms, beat: Beat) -> str:
    """With names and consequences but no figures, and with no last full stop.

    It is a clause in the past tense, unless it is in a scenario's or the GM's own words.
    """
    event = beat.event
    at = f"at {event.place}, " if event.place and not event.on_road else ""
    if isinstance(event, events.FortuneStruck):
        struck = _struck(terms, beat, event)
        return f"{struck}, {at[:-2]}" if at and struck[:1].isupper() else at + struck
    if isinstance(event, events.MatterRaised | events.MatterDecided):
        return lowered(event.text or event.title, beat.names)
    return _gist_of(terms, beat.line, at) or beat.line.clause.rstrip(".")


def _gist_of(terms: Terms, line: Line, at: str) -> str:
    event, names = line.last, [getattr(each, "who", "") for each in line.events]
    match event:
        case events.MatterLapsed():
            return f'nothing more came of "{event.title}"'
        case events.FamineBegan():
            return f"{at}famine set in"
        case events.RationingBegan():
            return f"{at}rations were cut"
        case events.RanOut():
            return f"{at}the {event.need} ran out"
        case events.NeedRationed():
            return f"{at}{event.need} {agreeing(event.need, 'was')} rationed"
        case events.NeedRestored():
            return f"{at}the rationing of {event.need} ended"
        case events.RationingEnded():
            return f"{at}full rations came back"
        case events.Slaughtered():
            animals = _kinds(terms, _counted(line))
            return f"{at}{animals} had to be killed for food"
        case events.Arrived(cause="founder"):
            return f"{some_of(names)} founded {event.place or 'the colony'}"
        case events.Arrived() if names[1:]:
            return f"{at}{some_of(names)} came to settle"
        case events.Died() | events.Left() if names[5:]:
            return line.clause.rstrip(".").replace(listed(names, 4), some_of(names))
        case events.StageReached():
            stage = called(terms.scenario, event.stage, event.known_for)
            return f"{event.place or 'the colony'} became {stage}"
        case events.StageLost():
            return f"{event.place or 'the colony'} was {an(event.stage)} no longer"
        case events.Discovered() if not line.events[1:]:
            return f"{event.who or 'the colony'} found {the(event.site)}"
        case events.OutpostFounded():
            return f"{some_of(event.members)} founded {event.place}"
        case events.OutpostAbandoned():
            return f"{event.place} was given up{f', for {event.cause}' if event.cause else ''}"
        case events.OutpostPlanned():
            return f"{some_of(event.members)} set out to live at {the(event.site)}"
        case events.LostLoad():
            return f"{some_of(event.members)} lost their load on the road"
        case events.CaravanArrived():
            return f"{the(event.market)} called"
        case events.Noted() if line.own_words:
            return capital(clipped(event.note.rstrip("."), 200))
        case events.Traded():
            return trade_told(event, _kinds(terms, _counted(line)))
        case events.Handed():
            goods = _kinds(terms, {**event.items, COIN: event.coin})
            giver, taker = account(event.from_), account(event.to)
            if giver and taker:
                took = isinstance(event, events.Taken)
                return (
                    f"{taker} took {goods} from {giver}"
                    if took
                    else f"{giver} gave {taker} {goods}"
                )
            return f"{taker} came by {goods}" if taker else f"{giver} parted with {goods}"
        case events.Built():
            return f"{event.who} lent a hand with {the(event.building)}"
        case events.Gathered() if event.count:
            return (
                f"{event.who} {terms.did(event.activity)}, and brought in {terms.some(event.item)}"
            )
        case events.Crafted():
            return f"{event.who} {'made' if event.count else 'worked on'} {terms.some(event.item)}"
    return ""


def _struck(terms: Terms, beat: Beat, event: events.FortuneStruck) -> str:
    lost = losses(terms, event)
    taken = {"food" if item in terms.meals else item: count for item, count in lost.items()}
    given = {item: count for giver, _, item, count in event.moves if giver == "world:fortune"}
    laid_up = beat.all(events.LaidUp)
    damaged = dict.fromkeys(each.building for each in beat.all(events.BuildingDamaged))
    hurt = "wounded" if laid_up and isinstance(laid_up[0], events.Injured) else "laid low"
    did = [
        f"took {_kinds(terms, taken)}" if taken else "",
        f"brought {_kinds(terms, given)}" if given else "",
        f"damaged {listed(map(an, damaged), 2, 'other building')}" if damaged else "",
        f"{hurt} {some_of([each.who for each in laid_up])}" if laid_up else "",
    ]
    *first, last = [each for each in did if each] or [""]
    harm = ", and ".join(filter(None, [", ".join(first), last]))
    harm = harm or _effect(terms, event)
    who = "raiders" if event.fortune == "raid" else the(event.fortune)
    return f"{who} {harm}" if harm else capital(event.text.rstrip(".")) or f"{who} came"


def _effect(terms: Terms, event: events.FortuneStruck) -> str:
    """On the work, for a fortune of the land such as a blight or a salmon run."""
    spec, activities = terms.scenario.fortunes.get(event.fortune), terms.scenario.activities
    touched = dict.fromkeys([*spec.growth, *spec.checks]) if spec and not event.matter else {}
    if not touched or len(touched) > 3 or not touched.keys() <= activities.keys():
        return ""
    return f"made for {'good' if event.good else 'poor'} {listed(map(terms.doing, touched))}"


def _counted(line: Line) -> Counter[str]:
    counts: Counter[str] = Counter()
    for event in line.events:
        if isinstance(event, events.Traded | events.Slaughtered):
            counts[event.item] += event.count
    return counts


def _kinds(terms: Terms, counts: Mapping[str, int]) -> str:
    """Without figures: "a mule, axes and coin"."""
    named = []
    for item, count in counts.items():
        if count and item in (COIN, "food"):
            named.append(item)
        elif count:
            named.append(terms.one(item) if count == 1 else terms.some(item))
    return listed([*dict.fromkeys(named)][:3]) or "nothing"


def some_of(names: Iterable[str], most: int = 3) -> str:
    """As in "Ada, Bram, Cora and others"."""
    each = list(dict.fromkeys(names))
    if len(each) <= most + 1:
        return listed(each)
    return listed([*each[:most], "many others" if len(each) > 4 * most else "others"])


def lowered(text: str, names: Iterable[str]) -> str:
    """A sentence as it would stand after a comma. Only a common word loses its capital."""
    common = _COMMON.match(text) and not text.startswith(tuple(f"{name} " for name in names))
    return text[:1].lower() + text[1:] if common else text


def led_by(lead: str, text: str, names: Iterable[str]) -> str:
    """A gist after words such as "In Thaw" or "Then", as a sentence."""
    names = tuple(names)
    if text[:1].isupper() and not text.startswith(names):
        return stopped(text if lead in ("", "Then") else f"{lead}: {text}")
    comma = "" if lead == "Then" else ","
    return stopped(f"{lead}{comma} {text}" if lead else opened(text, names))


def in_full(terms: Terms, beat: Beat, raised: Mapping[int, Beat]) -> str:
    """Its gist. A matter has what it was, if that is in `raised`, and whom it cost."""
    event = beat.event
    if not isinstance(event, events.MatterDecided):
        return gist(terms, beat)
    told = [gist(terms, beat)]
    if event.id in raised and event.text:
        told = [gist(terms, raised[event.id]), event.text]
    told += [line.text for line in beat.after if isinstance(line.last, events.Died | events.Left)]
    return " ".join(map(stopped, told)).removesuffix(".")


def untitled(text: str, event: events.Event) -> str:
    """A matter's sentence, without the title that it opens with."""
    return text.removeprefix(f"[{event.title}] ") if isinstance(event, events.OfMatter) else text


def opened(text: str, names: Iterable[str]) -> str:
    """With a capital, unless it begins with a name, which stays as typed."""
    return text if text.startswith(tuple(names)) else capital(text)
