"""The list of campaigns; beginning one, and files that go in and out."""

import contextlib
from collections.abc import Iterator
from pathlib import Path
from typing import Any
from urllib.parse import quote

from starlette.responses import Response

from sim import api
from sim.api import Refusal
from sim.api.live import archive, founding
from sim.api.live.campaign import Campaign, Standing
from sim.api.live.dropped import KINDS, Dropped, bring_in, shipped_parts
from sim.api.runs import past_day
from sim.web.asking import Ask, about, action, address_of, change, page

ANSWER = "answer:"  # leads the name of a question's field


def campaigns(ask: Ask) -> Response:
    found = [(it, address_of(it.key), _opened(it)) for it in ask.screen.library.campaigns()]
    return ask.show("campaigns.html", found=found, settings=founding.settings())


def _opened(campaign: Campaign) -> Standing | str:
    """Or why it cannot be."""
    try:
        return campaign.now()
    except (Refusal, OSError) as error:
        return str(error)


@contextlib.contextmanager
def _dropped(ask: Ask) -> Iterator[Dropped]:
    """The browser sends the files anew each time, so none is kept until it is wanted."""
    answers = {key.removeprefix(ANSWER): ask[key] for key in ask.typed if key.startswith(ANSWER)}
    with ask.screen.library.draft() as folder:
        dropped = Dropped(folder, answers, ask["home"])
        for kind in KINDS:
            if sent := ask.file(kind):
                dropped.add(kind, sent.filename or kind, sent.file)
        yield dropped


def _as_read(ask: Ask, dropped: Dropped, notes: list[str], **context: Any) -> Response:
    shown: dict[str, Any] = {"fault": "", "checked": None} | context
    questions = dropped.questions(shown["fault"], *notes)
    return ask.show("as_read.html", dropped=dropped, notes=notes, questions=questions, **shown)


def _unclear(ask: Ask, dropped: Dropped, refusal: Refusal) -> Response:
    if refusal.where in ask.typed or not dropped.files:
        raise refusal
    return _as_read(ask, dropped, [], fault=str(refusal))


def begin(ask: Ask) -> Response:
    with _dropped(ask) as dropped:
        asked = ask["name"], ask["setting"], ask.all("characters"), ask.number("size")
        try:
            checked = founding.plan(*asked, ask["start"], dropped)
        except Refusal as refusal:
            return _unclear(ask, dropped, refusal)
        if ask["preview"]:
            return _as_read(ask, dropped, checked.assumed + checked.warnings, checked=checked)
    with about("seed"):
        folder = founding.begin(ask.screen.library, checked.scenario, ask["seed"] or None)
    return _go_to(ask, folder)


def branch(ask: Ask) -> Response:
    with about("at_day"):
        day = past_day(ask.campaign.log, ask["at_day"] or None)
        return _go_to(ask, founding.branch(ask.screen.library, ask.campaign, ask["name"], day))


def open_one(ask: Ask) -> Response:
    if (sent := ask.file("archive")) is None:
        raise Refusal("Choose a file first.", where="archive")
    return _go_to(ask, archive.unpack(ask.screen.library, sent.file))


def _go_to(ask: Ask, folder: Path) -> Response:
    return ask.go(f"{address_of(ask.screen.library.key_of(folder))}/")


def download(ask: Ask) -> Response:
    return _zip(ask, ".frontier", archive.packed(ask.campaign))


def export(ask: Ask) -> Response:
    to, players = ask["to"], ask["for"] == "players"
    packed = archive.exported(ask.screen.library, ask.campaign, to, players)
    return _zip(ask, f"-{'players' if players else 'gm'}-{to}", packed)


def _zip(ask: Ask, ending: str, packed: bytes) -> Response:
    name = f"{ask.campaign.folder.name}-day-{ask.now.today.day}{ending}.zip"
    headers = {"Content-Disposition": f"attachment; filename*=UTF-8''{quote(name)}"}
    return Response(packed, media_type="application/zip", headers=headers)


def files(ask: Ask) -> Response:
    return ask.show("files.html", shipped=shipped_parts(ask.now))


def bring(ask: Ask) -> Response:
    with _dropped(ask) as dropped:
        try:
            changed = bring_in(ask.campaign, dropped, preview=bool(ask["preview"]))
        except Refusal as refusal:
            return _unclear(ask, dropped, refusal)
        done = [f"Record {it['id']}: {it['text']}" for it in changed.records if not ask["preview"]]
        return _as_read(ask, dropped, [*done, *changed.tell(changed.outcome), *changed.notes])


def add_part(ask: Ask) -> Response:
    return ask.said(api.update(ask.campaign, ask["part"], part=True))


ROUTES = [
    page("/", campaigns),
    action("/begin", begin),
    action("/open", open_one),
    page("/c/{campaign}/download", download),
    page("/c/{campaign}/export", export),
    action("/c/{campaign}/branch", branch),
    page("/c/{campaign}/files", files),
    change("/c/{campaign}/bring", bring),
    change("/c/{campaign}/part", add_part),
]
