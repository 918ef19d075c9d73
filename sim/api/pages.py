"""A run's page, and its exports."""

import os
import webbrowser
from pathlib import Path

from sim.api.homecoming import recap
from sim.api.runs import Colony
from sim.core.errors import Refusal
from sim.log.files import make_folder, new_folder
from sim.log.run import Run
from sim.report.exports.folder import FORMATS as FORMATS
from sim.report.exports.folder import Export, Telling, check_folder, write_export
from sim.report.following import UNTOLD
from sim.report.pages.history import History
from sim.report.pages.page import write_page
from sim.views.screen.days import days_for_players


def view(source: str | Path, browser: bool = False, *, players: bool = False) -> Path:
    """Bring a run's `report.html` up to date and give its path. With `browser`, open it too."""
    if players:  # theirs must not lie in the run's folder, beside its secrets
        raise Refusal(
            "A run's own page is the GM's.",
            mend="For the players' page, in a folder of its own",
            command=["export", os.fspath(source), "--players"],
        )
    page = write_page(Run.open(source))
    if browser:
        webbrowser.open(page.resolve().as_uri())
    return page


def export(
    source: str | Path, to: str = "html", out: str | Path | None = None, players: bool = False
) -> Export:
    """Write a run as "html", "markdown", "csv" or "foundry". For `players`, it holds no secret."""
    if to not in FORMATS:
        raise Refusal(f'There is no format "{to}".', mend=f"Give one of {', '.join(FORMATS)}.")
    run = Run.open(source)
    if out is not None:
        check_folder(Path(out), players)
    history = History.of(days_for_players(run, UNTOLD) if players else run.days(), players)
    name = f"{history.today.scenario.name} {'players ' if players else ''}{to}"
    folder = new_folder(name) if out is None else make_folder(Path(out))
    return write_export(Telling(history, lambda: recap(Colony(run, 0))), to, folder, run.folder)
