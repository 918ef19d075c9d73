"""What Python users and the command line call. Bad input raises `Refusal`.

Each name's module is imported on first use, so that a look-up at the table starts at once.
"""

from importlib import import_module
from typing import Any

from sim.core.errors import Refusal as Refusal

# name -> its module in this package. No module may share a name with a function.
_HOMES = {
    "load": "scenario_files",
    "check": "scenario_files",
    "new": "scenario_files",
    "scenarios": "scenario_files",
    "run": "runs",
    "replay": "runs",
    "verify": "runs",
    "story": "stories",
    "why": "causes",
    "who": "sheet",
    "years": "stories",
    "threads": "stories",
    "life": "stories",
    "recap": "homecoming",
    "party": "sheet",
    "matters": "choices",
    "status": "campaign",
    "advance": "campaign",
    "record": "recording",
    "submit": "recording",
    "records": "recording",
    "undo": "recording",
    "redo": "recording",
    "update": "campaign",
    "rewind": "campaign",
    "restore": "campaign",
    "list_cuts": "campaign",
    "fork": "campaign",
    "view": "pages",
    "export": "pages",
    "shop": "table",
    "odds": "table",
    "route": "journeys",
    "batch": "forecast",
    "advise": "forecast",
}
__all__ = ["Refusal", "commands", *_HOMES]


def __getattr__(name: str) -> Any:
    if name == "commands":
        return import_module(f"{__name__}.commands")
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return __all__
