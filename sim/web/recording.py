"""Recording: the one line, and a form for every command."""

import re
from itertools import groupby

from starlette.exceptions import HTTPException
from starlette.responses import Response

from sim import api
from sim.api import Refusal
from sim.api.live import forms, lines, panels
from sim.web.asking import Ask, about, change, page
from sim.web.today import usual_stops

LISTED = 100  # records, unless all are asked for
_TIME_PASSING = re.compile(  # "advance 3 days", "a week passes", "2 days later", "next day"
    r"(?:(?:advance|wait|the|next|a|one) )*(?:(\d{1,4}) )?(day|week)s?(?: pass\w*| later)?\.?"
)


def record_page(ask: Ask) -> Response:
    form, records = _form(ask["do"] or "give"), ask.now.once(panels.records)
    groups = groupby(forms.forms().values(), lambda it: it.group)
    return ask.show(
        "record.html",
        form=form,
        names=forms.completions(ask.now, form),
        titles={
            kind: re.sub("[{}]", "", it.title)
            for kind, it in ask.now.today.scenario.matters.items()
        },
        groups=[(group, list(its)) for group, its in groups],
        records=records if ask["all"] else records[:LISTED],
        count=len(records),
        cuts=api.list_cuts(ask.campaign) if ask.now.run.cuts else [],
    )


def _form(do: str) -> forms.Form:
    if do not in forms.forms():
        raise HTTPException(404)
    return forms.forms()[do]


def submit(ask: Ask) -> Response:
    """Any form that has a command's verb as `do`, and its keys as fields."""
    form = _form(ask["do"])
    try:
        changed = api.submit(ask.campaign, forms.commands_from(ask.now, form, ask.as_typed))
    except Refusal as refusal:
        raise forms.beside_its_field(refusal, form, ask.as_typed) from None
    return ask.said(changed)


def _line(ask: Ask) -> str:
    """Without the bullet that pasted notes may have."""
    return ask["line"].lstrip("-*•–").strip()


def read(ask: Ask) -> Response:
    line, more = _line(ask), ask.number("more")
    reading, refusal, offer = None, None, ""
    try:
        reading = lines.reading(ask.now, line) if line else None
    except Refusal as error:
        refusal, offer = error, lines.offered_line(error)
    return ask.show(
        "reading.html",
        reading=reading,
        refusal=refusal,
        offer=offer,
        more=more,
        days=_days_passing(line) if refusal else 0,
        until=usual_stops(ask),
    )


def _days_passing(line: str) -> int:
    """That is no record, but notes are full of it."""
    if not (found := _TIME_PASSING.fullmatch(line.lower())):
        return 0
    return int(found[1] or 1) * (7 if found[2] == "week" else 1)


def take(ask: Ask) -> Response:
    line = _line(ask)
    with about("line"):
        if lines.is_keeping(line):  # an undo must first say what it will cut
            raise Refusal("That makes no record. Use the button under the line.")
        return ask.said(api.record(ask.campaign, line))


ROUTES = [
    page("/c/{campaign}/record", record_page),
    page("/c/{campaign}/read", read),
    change("/c/{campaign}/submit", submit),
    change("/c/{campaign}/take", take),
]
