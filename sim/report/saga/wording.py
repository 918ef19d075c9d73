"""A beat as somebody would tell it afterwards: with names, and without figures."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping

from sim import events
from sim.report.saga.beats import Beat, losses
from sim.report.text.sentences.gm import handed
from sim.report.text.sentences.trade import trade_told
from sim.report.text.story import Line
from sim.report.text.terms import Terms
from sim.report.text.today.growth import called
from sim.report.text.words import agreeing, an, capital, clipped, listed, stopped, the
from sim.world.goods import COIN

_COMMON = re.compile(
    r"(an?|after|all|as|at|before|both|by|each|every\w*|few|for|from|half|in|it|most|no|nobody"
    r"|none|not|nothing|on|one|people|raiders|so|some\w*|that|the|their|there|they|when"
    r"|two|three|four|five|six|seven|eight|nine|ten|twelve|twenty|forty"
    r"|while|with|without|word)\b",
    re.I,
)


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
            return handed(event, _kinds(terms, {**event.items, COIN: event.coin}), "came by")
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
    if lead.startswith("In ") and text.startswith("in "):
        return stopped(f"{lead}: {capital(text)}")
    comma = "" if lead == "Then" else ","
    return stopped(f"{lead}{comma} {text}" if lead else capital(text, names))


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
