"""Today: the briefing and the open matters, and moving on or back."""

from typing import Any

from starlette.responses import Response

from sim import api
from sim.api import Refusal
from sim.api.live import panels
from sim.api.live.chart import gm_chart
from sim.api.live.past import Upkeep
from sim.api.runs import past_day
from sim.web.asking import Ask, about, change, page, stream

MOST_DAYS = 3600  # in one advance
# Reasons to stop that are offered. Any other event or condition may be typed.
STOPS = ["matter raised", "encounter", "reached", "death", "famine", "caravan", "arrival"]
STOPS += ["matter raised, encounter, reached, death", "at most 10 days of food"]
ROAD_STOPS = "reached, encounter, shortage"  # in the form while the party is out in the wild


def today(ask: Ask) -> Response:
    now = ask.now
    return ask.show(
        "today.html",
        briefing=now.once(panels.briefing),
        matters=now.once(panels.matters),
        records=now.once(panels.records),
        chart=now.once(gm_chart),
        companies=panels.companies(now.today),
        stops=STOPS,
        until=usual_stops(ask),
        schedule=panels.schedule(now.today),
    )


def usual_stops(ask: Ask) -> str:
    return ROAD_STOPS if any(it.has_players for it in ask.now.today.colony.parties) else ""


def _stretch(ask: Ask) -> dict[str, Any]:
    days = ask.number("days")
    if days is None or not 1 <= days <= MOST_DAYS:
        raise Refusal(f"Give from 1 to {MOST_DAYS:,} days.", where="days")
    seed = ask["seed"] or None
    return {"days": days, "until": ask.all("until"), "redo": bool(ask["redo"]), "seed": seed}


def advance(ask: Ask) -> Response:
    with about("until"):
        changed = api.advance(ask.campaign, **_stretch(ask), upkeep=False)
        ask.campaign.kept(Upkeep).after(changed)
        return ask.said(changed, advanced=True)


def preview(ask: Ask) -> Response:
    now = ask.now
    with about("until"):
        changed = api.advance(ask.campaign, **_stretch(ask), preview=True)
    briefing = panels.sections_of(changed.briefing())
    return ask.show(
        "preview.html",
        changed=changed,
        briefing=briefing,
        stamp=now.stamp,
        other=panels.draw_seed(),
    )


def undoing(ask: Ask) -> Response:
    """What taking some records back would cut."""
    numbers, records = ask.numbers("id"), ask.now.once(panels.records)
    standing = [it for it in records if it["state"] in ("made", "scheduled")]
    latest = [it for it in standing if it["request"]["do"] != "undo"][:1]
    found = [it for it in records if it["id"] in numbers] if numbers else latest
    if not found:
        raise Refusal("There is no such record to take back.")
    found, obstacle = sorted(found, key=lambda it: it["id"]), ""
    record = found[0]
    if record["day"] < ask.now.today.day:
        try:
            api.undo(ask.campaign, *[it["id"] for it in found], preview=True)
        except Refusal as refusal:
            if "--replay" not in refusal.command:
                raise
            obstacle = refusal.what
    return ask.show("undoing.html", record=record, records=found, obstacle=obstacle)


def undo(ask: Ask) -> Response:
    return ask.said(api.undo(ask.campaign, *ask.numbers("id"), replay=bool(ask["replay"])))


def redo(ask: Ask) -> Response:
    return ask.said(api.redo(ask.campaign, ask.number("id") or 0))


def rewinding(ask: Ask) -> Response:
    """What going back would cut."""
    today = ask.now.today
    with about("to_day"):
        day = past_day(ask.campaign.log, ask["to_day"] or None)
    if day is None or not 0 <= day < today.day:
        raise Refusal(f"Give a date or a day before today, day {today.day:,}.", where="to_day")
    records = [it for it in ask.now.run.book.records if it["day"] > day]
    lost = [it for it in panels.gone(today) if it.fate_day > day]
    return ask.show("rewinding.html", day=day, records=records, lost=lost)


def rewind(ask: Ask) -> Response:
    changed = api.rewind(ask.campaign, ask.number("to_day"), spare=ask["spare"] or None)
    return ask.said(changed, moved=True)


def restore(ask: Ask) -> Response:
    return ask.said(api.restore(ask.campaign, ask.number("cut")), moved=True)


def stamp(ask: Ask) -> str:
    return ask.now.stamp


ROUTES = [
    page("/c/{campaign}/", today),
    page("/c/{campaign}/preview", preview),
    page("/c/{campaign}/undoing", undoing),
    page("/c/{campaign}/rewinding", rewinding),
    change("/c/{campaign}/advance", advance),
    change("/c/{campaign}/undo", undo),
    change("/c/{campaign}/redo", redo),
    change("/c/{campaign}/rewind", rewind),
    change("/c/{campaign}/restore", restore),
    stream("/c/{campaign}/stream", stamp),
]
