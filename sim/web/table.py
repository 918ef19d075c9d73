"""At the table: the party and its map, and the shops."""

from typing import Any

from starlette.responses import Response

from sim import api
from sim.api import Refusal
from sim.api.campaign import Changed
from sim.api.commands import Set
from sim.api.journeys import route_in_words
from sim.api.live import panels
from sim.api.live.chart import gm_chart
from sim.api.printed import Paragraph
from sim.api.table import stall_in_words
from sim.web.asking import Ask, about, change, page


def party(ask: Ask) -> Response:
    today, companies = ask.now.today, panels.companies(ask.now.today)
    hex = _hex(ask)
    walkers = [it for it in companies if not it.members[0].it.away]
    going = next((it for it in walkers if it.members[0].it.name == ask["who"]), None)
    going = going or next(iter(walkers), None)
    who = [member.it.name for member in going.members] if going else []
    route, obstacle = None, ""
    try:
        route = api.route(ask.campaign, hex.hex, who=who) if hex else None
    except Refusal as refusal:
        obstacle = refusal.what
    return ask.show(
        "party.html",
        chart=ask.now.once(gm_chart),
        companies=companies,
        caches=panels.caches(today),
        hex=hex,
        walkers=walkers,
        who=who,
        route=route,
        way=list(route_in_words(route)) if route else [],
        obstacle=obstacle,
    )


def _hex(ask: Ask) -> Any:
    map = ask.now.today.map
    return (
        next((it for it in map.hexes() if it.hex == ask["at"]), None) if map and ask["at"] else None
    )


def change_hex(ask: Ask) -> Response:
    if (hex := _hex(ask)) is None:
        raise Refusal("There is no such hex.")
    wanted: dict[str, Any] = {
        key: ask[key] for key in ("terrain", "name") if ask[key] != getattr(hex, key)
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
    markets.sort(key=lambda it: (it.name != ask["market"], not it.open))
    stall = api.shop(ask.campaign, markets[0].name) if markets else None
    told = [it for it in stall_in_words(stall) if isinstance(it, Paragraph)] if stall else []
    heroes = [it for it in today.colony.settlers if it.player]
    return ask.show(
        "shop.html",
        markets=sorted(markets, key=lambda it: it.name),
        stall=stall,
        told=told,
        heroes=[(it, panels.belongings(today, it)) for it in heroes],
    )


def visit(ask: Ask) -> Response:
    """A search, or the players' own roll for what there is."""
    if not (ask["seek"] or ask["roll"]):
        field = "seek" if "seek" in ask.typed else "roll"
        raise Refusal("This is needed.", where=field)
    faces = ask["price_dice"].replace(",", " ").split()
    if not all(face.isdecimal() and len(face) < 5 for face in faces):
        raise Refusal("Give the faces, such as 4 1 6.", where="price_dice")
    buyer = ask["who"] if ask["who"] != "store" else ""
    with about("seek" if ask["seek"] else "roll"):
        stall = api.shop(
            ask.campaign,
            ask["market"],
            seek=ask["seek"] or None,
            roll=ask.number("roll"),
            buyer=buyer or None,
            want=ask.all("want"),
            price_dice=list(map(int, faces)),
        )
    outcome = next(it for it in stall_in_words(stall) if isinstance(it, Paragraph))
    run, notes = ask.campaign.now().run, [outcome.lead + outcome.text, *stall.notes]
    return ask.said(Changed(run, run.day, [stall.record] if stall.record else [], notes=notes))


ROUTES = [
    page("/c/{campaign}/party", party),
    page("/c/{campaign}/shop", shop),
    change("/c/{campaign}/hex", change_hex),
    change("/c/{campaign}/visit", visit),
]
