"""Households, ties and wants."""

from sim import events
from sim.report.text.folk import gained, tie_ended, tie_made, wish
from sim.report.text.sentences.telling import MAJOR, MINOR, NEWS, ROUTINE, Told, tells, while_fresh
from sim.report.text.words import an, listed
from sim.scenario.model.ties import PARTNER, RIVAL, SAVED, SAVIOUR


@tells(events.Born, weight=NEWS, stirring=1)
def _born(told: Told[events.Born]) -> str:
    parents = listed(told.last.parents)
    return f"{told.who} was born{f' to {parents}' if parents else ''}"


@tells(events.CameOfAge, weight=NEWS)
def _came_of_age(told: Told[events.CameOfAge]) -> str:
    last = told.last
    trade = f", {an(told.terms.trade(last.trade))}" if last.trade else ""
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


@tells(events.Wanted, weight=MINOR, briefed=None)
def _wanted(told: Told[events.Wanted]) -> str:
    return f"{told.who} now wanted {wish(told.terms, told.last.want)}"


@tells(events.Fulfilled, weight=MINOR, briefed=while_fresh)
def _fulfilled(told: Told[events.Fulfilled]) -> str:
    return f"{told.who} {gained(told.terms, told.last.want, told.last.days)}"


@tells(events.GaveUp, weight=MINOR, briefed=None)
def _gave_up(told: Told[events.GaveUp]) -> str:
    return f"{told.who} no longer hoped {wish(told.terms, told.last.want)}"
