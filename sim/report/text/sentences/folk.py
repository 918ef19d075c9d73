"""Households, ties and wants."""

from sim import events
from sim.events import wants
from sim.report.text.folk import UNTOLD, gained, tie_ended, tie_made, wish
from sim.report.text.sentences.telling import (
    MAJOR,
    MINOR,
    NEWS,
    ROUTINE,
    Part,
    Told,
    tells,
    while_fresh,
)
from sim.report.text.words import listed
from sim.scenario.model.ties import PARTNER, RIVAL, SAVED, SAVIOUR


@tells(events.Born, weight=NEWS, stirring=1)
def _born(told: Told[events.Born]) -> str:
    parents = listed(told.last.parents)
    named = f", named for {told.last.named_for}" if told.last.named_for else ""
    return f"{parents} had a child, {told.who}{named}" if parents else f"{told.who} was born"


@tells(events.CameOfAge, weight=NEWS)
def _came_of_age(told: Told[events.CameOfAge]) -> str:
    last = told.last
    trade = f", {told.terms.tradesman(last.trade)}" if last.trade else ""
    return f"{told.who} came of age{trade}{f' like {last.after}' if last.after else ''}"


def _weight_of_tie(told: Told[events.Tied]) -> int:
    if told.last.of_old:
        return ROUTINE
    if told.last.kind == PARTNER:
        return MAJOR
    return NEWS if told.last.kind in (RIVAL, SAVIOUR, SAVED) else MINOR


@tells(events.Tied, weight=_weight_of_tie)
def _tied(told: Told[events.Tied]) -> str:
    return tie_made(told.last)


@tells(events.Untied, weight=lambda told: NEWS if told.last.kind in (PARTNER, RIVAL) else MINOR)
def _untied(told: Told[events.Untied]) -> str:
    return tie_ended(told.last)


@tells(events.TakenIn, weight=NEWS, alike=("by",))
def _taken_in(told: Told[events.TakenIn]) -> str:
    return f"{told.last.by} took in {told.who}"


def _is_courting(want: str) -> bool:
    return want.startswith(f"{wants.PARTNER}:")


@tells(events.Wanted, weight=lambda told: MINOR if _is_courting(told.last.want) else ROUTINE)
def _wanted(told: Told[events.Wanted]) -> str:
    if _is_courting(told.last.want):
        return f"{told.who} began to court {wants.parts(told.last.want)[1]}"
    return f"{told.who} now wanted {wish(told.terms, told.last.want)}"


def _weight_of_fulfilment(told: Told[events.Fulfilled]) -> int:
    """Most are told by an event of their own, such as a wedding or a birth."""
    kind = wants.parts(told.last.want)[0]
    return NEWS if kind == wants.STONE else MINOR if kind in UNTOLD else ROUTINE


@tells(events.Fulfilled, weight=_weight_of_fulfilment, briefed=while_fresh)
def _fulfilled(told: Told[events.Fulfilled]) -> str:
    return f"{told.who} {gained(told.terms, told.last.want, told.last.days)}"


@tells(events.GaveUp, weight=lambda told: MINOR if _is_courting(told.last.want) else ROUTINE)
def _gave_up(told: Told[events.GaveUp]) -> str:
    if _is_courting(told.last.want):
        return f"{told.who} gave up courting {wants.parts(told.last.want)[1]}"
    return f"{told.who} no longer hoped {wish(told.terms, told.last.want)}"


@tells(events.Expecting, weight=MINOR)
def _expecting(told: Told[events.Expecting]) -> str:
    return f"{told.who} and {told.last.partner} were expecting a child"


@tells(events.GrewOld, weight=MINOR, alike=(), briefed=None)
def _grew_old(told: Told[events.GrewOld]) -> str:
    return f"{told.who} began to feel the years"


@tells(events.Mourned, weight=NEWS, alike=("dead",), briefed=while_fresh)
def _mourned(told: Told[events.Mourned]) -> str:
    return f"{told.who} mourned {told.last.dead}"


@tells(events.SharedFood, part=Part.EVENING, alike=("to",))
def _shared_food(told: Told[events.SharedFood]) -> str:
    return f"{told.who} shared food with {told.last.to}"


_HANDED = {
    "housekeeping": "{who} gave {to} {money} out of the household's purse",
    "loan": "{who} lent {to} {money}",
    "repayment": "{who} paid {to} back {money}",
    "estate": "{to} had {money} from the estate of {who}",
}


@tells(events.HandedMoney, part=Part.NONE)
def _handed_money(told: Told[events.HandedMoney]) -> str:
    last = told.last
    form = _HANDED.get(last.cause, "{who} gave {to} {money}")
    return form.format(who=last.who, to=last.to, money=told.terms.money(last.amount))


@tells(events.Remembered, weight=MINOR, alike=("by", "kind"))
def _remembered(told: Told[events.Remembered]) -> str:
    if told.last.kind:
        return f"{told.who} would remember what {told.last.by} had done"
    return f"{told.who} would hold it against {told.last.by}"
