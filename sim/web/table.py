"""At the table: the party and its map, the shops, and exact odds."""

import re
from collections import defaultdict
from typing import Any

from starlette.responses import Response

from sim import api
from sim.api import Refusal
from sim.api.campaign import Changed
from sim.api.commands import Set
from sim.api.journeys import route_in_words
from sim.api.live import panels, table
from sim.api.live.chart import gm_chart
from sim.api.printed import Paragraph
from sim.api.table import CHALLENGES, stall_in_words
from sim.web.asking import Ask, about, change, page
from sim.web.today import ROAD_STOPS

STORE = "store"  # among the markets


def party(ask: Ask) -> Response:
    today, companies, hex = ask.now.today, panels.companies(ask.now.today), _hex(ask)
    walkers = [it for it in companies if not it.members[0].it.away]
    going = next((it for it in walkers if it.members[0].it.name == ask["who"]), None)
    going = going or next(iter(walkers), None)
    who = [member.it.name for member in going.members] if going else []
    to = hex and (hex.name if ask.now.lexicon.landmarks.get(hex.name) == hex.hex else hex.hex)
    route, obstacle = None, ""
    try:
        route = api.route(ask.campaign, to, who=who) if hex else None
    except Refusal as refusal:
        obstacle = refusal.what
    return ask.show(
        "party.html",
        chart=ask.now.once(gm_chart),
        companies=companies,
        caches=panels.caches(today),
        hex=hex,
        to=to,
        marching=panels.marching(today),
        road_stops=ROAD_STOPS,
        walkers=walkers,
        who=who,
        route=route,
        way=list(route_in_words(route)) if route else [],
        obstacle=obstacle,
    )


def _hex(ask: Ask) -> Any:
    land = ask.now.today.map
    hexes = land.hexes() if land and ask["at"] else ()
    return next((it for it in hexes if it.hex == ask["at"]), None)


def change_hex(ask: Ask) -> Response:
    if (hex := _hex(ask)) is None:
        raise Refusal("There is no such hex.")
    wanted: dict[str, Any] = {
        key: ask[key] for key in ("terrain", "name", "note") if ask[key] != getattr(hex, key)
    }
    if ask["feature"]:
        own = ask.now.today.scenario.hexes.get(hex.hex)
        wanted["features"] = [*(own.features if own else ()), ask["feature"]]
    if bool(ask["gm_only"]) != hex.gm_only:
        wanted["secret"] = not hex.gm_only
    if not wanted:
        raise Refusal("That is how the hex is already.")
    commands = [Set(key=f"hexes.{hex.hex}.{key}", value=value) for key, value in wanted.items()]
    return ask.said(api.submit(ask.campaign, commands))


def shop(ask: Ask) -> Response:
    today = ask.now.today
    markets = [stall for place in today.colony.places for stall in place.stalls]
    here = {it.name: it.open for it in sorted(markets, key=lambda it: it.name)} | {STORE: True}
    name = min(here, key=lambda it: (it != ask["market"], not here[it]))
    stall = api.shop(ask.campaign, name) if name != STORE else None
    told = [it.text for it in stall_in_words(stall) if isinstance(it, Paragraph)] if stall else []
    return ask.show(
        "shop.html",
        here=here,
        name=name,
        market=name if stall and stall.open else "",
        stock=stall.stock if stall else ask.now.once(table.store_stock),
        told=[_with_dates(ask, text) for text in told],
        heroes=[(it, panels.belongings(today, it)) for it in today.colony.settlers if it.player],
    )


def _with_dates(ask: Ask, text: str) -> str:
    dated = ask.now.terms.dated
    return re.sub(r"\bday (\d+(,\d{3})*)", lambda it: dated(int(it[1].replace(",", ""))), text)


def visit(ask: Ask) -> Response:
    """A search, or the players' own roll for what there is."""
    if not (ask["seek"] or ask["roll"]):
        field = "seek" if "seek" in ask.typed else "roll"
        raise Refusal("This is needed.", where=field)
    faces = ask["price_dice"].replace(",", " ").split()
    if not all(face.isdecimal() and len(face) < 5 for face in faces):
        raise Refusal("Give the faces, such as 4 1 6.", where="price_dice")
    buyer = ask["who"] if ask["who"] != STORE else ""
    try:
        stall = api.shop(
            ask.campaign,
            ask["market"],
            seek=ask["seek"] or None,
            roll=ask.number("roll"),
            buyer=buyer or None,
            want=ask.all("want"),
            price_dice=list(map(int, faces)),
        )
    except Refusal as refusal:
        of_the_dice = faces and re.search("price (dice|takes)", refusal.what)
        with about("price_dice" if of_the_dice else "seek" if ask["seek"] else "roll"):
            raise
    outcome = next(it for it in stall_in_words(stall) if isinstance(it, Paragraph))
    run, notes = ask.campaign.now().run, [outcome.lead + outcome.text, *stall.notes]
    return ask.said(Changed(run, run.day, [stall.record] if stall.record else [], notes=notes))


def odds(ask: Ask) -> Response:
    works, compared = ask.now.once(table.work_today)
    workers = list(dict.fromkeys(who for each in compared.values() for who in each))
    activity = ask["activity"] or next(iter(compared), "shop")
    work = works.get(activity)
    who = ask["who"] if "who" in ask.typed else next(iter(workers), "")
    # What was typed for another activity or another character is still in the address.
    keys = ["modifier"] if who else ["modifier", "ability", "trained"]
    if not work:
        keys += ["market", "seek"]
    else:
        offered = {"makes": work.recipes, "site": work.sites}
        keys += ["materials"] if work.recipes else []
        keys += [key for key, names in offered.items() if ask[key] in names]
    asked: dict[str, Any] = defaultdict(str, {key: ask[key] for key in keys})
    asked |= {"activity": activity, "who": who}
    asked["challenges"] = ask.all("challenges") if work and work.recipes else []
    answer, obstacle = None, ""
    try:
        answer = api.odds(
            activity,
            ask.campaign,
            ability=ask.number("ability") if asked["ability"] else None,
            trained=bool(work and asked["trained"]),
            modifier=ask.number("modifier") or 0,
            challenges=asked["challenges"],
            **{
                key: asked[key] or None
                for key in ("who", "makes", "site", "materials", "market", "seek")
            },
        )
    except Refusal as refusal:
        obstacle = refusal.what
    return ask.show(
        "odds.html",
        compared=compared,
        workers=workers,
        activities=[*works, "shop"],
        challenges=CHALLENGES,
        work=work,
        asked=asked,
        odds=answer,
        worded=answer and table.worded(answer),
        obstacle=obstacle,
    )


ROUTES = [
    page("/c/{campaign}/odds", odds),
    page("/c/{campaign}/party", party),
    page("/c/{campaign}/shop", shop),
    change("/c/{campaign}/hex", change_hex),
    change("/c/{campaign}/visit", visit),
]
