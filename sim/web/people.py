"""People and history."""

import re
from itertools import groupby

from starlette.exceptions import HTTPException
from starlette.responses import Response

from sim import api
from sim.api import Refusal
from sim.api.commands import Set
from sim.api.live import panels
from sim.api.live.past import Past, Tale, tales_of_today
from sim.api.runs import past_day
from sim.web.asking import Ask, about, change, page
from sim.web.drawing import spokes

FOUND = 200  # lines of a search, the latest first
THREADS = 12  # unless all are asked for
_KINDS = {"dead": "died", "death": "died", "deaths": "died", "birth": "born", "births": "born"}


def people(ask: Ask) -> Response:
    today = ask.now.today
    return ask.show("people.html", living=panels.living(today), gone=panels.gone(today))


def _named(ask: Ask) -> str:
    if ask["name"] not in ask.now.today.colony.everyone:
        raise HTTPException(404)
    return ask["name"]


def person(ask: Ask) -> Response:
    name, today, past = _named(ask), ask.now.today, ask.campaign.kept(Past)
    portrait, told = panels.person(ask.now, name), past.told(ask.now)
    here = next((it for it in today.colony.settlers if it.name == name), None)
    return ask.show(
        "person.html",
        portrait=portrait,
        here=here,
        pack=panels.belongings(today, here) if here else "",
        spokes=spokes(portrait.ties),
        past=past,
        told=told,
        life=past.life(name) if told else [],
        fresh=[it for it in ask.now.once(tales_of_today) if name in it.names],
        threads=[it for it in told.threads if name in it.who][:THREADS] if told else [],
    )


def set_abilities(ask: Ask) -> Response:
    name = _named(ask)
    had = next((it.abilities for it in ask.now.today.colony.settlers if it.name == name), {})
    scores = {ability: ask.number(ability) or 0 for ability in had}
    changes = [Set(who=name, key=key, value=n) for key, n in scores.items() if n != had[key]]
    if not changes:
        raise Refusal("Those are their abilities already.")
    return ask.said(api.submit(ask.campaign, changes))


def why(ask: Ask) -> Response:
    return ask.show("why.html", why=api.why(ask.campaign, _named(ask)))


def history(ask: Ask) -> Response:
    past, today = ask.campaign.kept(Past), ask.now.today
    told = past.told(ask.now)
    tales = [*(told.tales if told else []), *ask.now.once(tales_of_today)]
    months = told.months if told else []
    asked = ask.number("day")
    nth = sum(it.first <= (today.day if asked is None else asked) for it in months[1:])
    if ask["find"]:
        tales = _matching(tales, ask["find"])
    else:
        first = months[nth].first if nth else 0
        until = months[nth + 1].first if months[nth + 1 :] else today.day + 1
        tales = [it for it in tales if first <= it.day < until]
    shown = tales[-FOUND:] if ask["find"] else tales
    days = [(day, list(its)) for day, its in groupby(shown, lambda it: it.day)]
    return ask.show(
        "history.html",
        past=past,
        told=told,
        months=months,
        nth=nth,
        days=days[::-1],
        count=len(tales),
        threads=told.threads[: None if ask["threads"] else THREADS] if told else [],
    )


def _matching(tales: list[Tale], typed: str) -> list[Tale]:
    """By whole words, so that "Ned" does not find "happened"."""
    for word in typed.casefold().split()[:8]:
        whole, kind = re.compile(rf"(?<!\w){re.escape(word)}(e?s)?(?!\w)"), _KINDS.get(word, word)
        tales = [
            it
            for it in tales
            if it.kind == kind or (word in (text := _searched(it)) and whole.search(text))
        ]
    return tales


def _searched(tale: Tale) -> str:
    """With those who are only among its "five others", and without the words of a near death."""
    text = tale.text.replace("nearly died", "nearly").replace("death's door", "door")
    return " ".join((text, *tale.names)).casefold()


def recap(ask: Ask) -> Response:
    with about("since"):
        since = past_day(ask.campaign.log, ask["since"] or None)
        return ask.show("recap.html", recap=api.recap(ask.campaign, since))


ROUTES = [
    page("/c/{campaign}/people", people),
    page("/c/{campaign}/person", person),
    change("/c/{campaign}/abilities", set_abilities),
    page("/c/{campaign}/why", why),
    page("/c/{campaign}/history", history),
    page("/c/{campaign}/recap", recap),
]
