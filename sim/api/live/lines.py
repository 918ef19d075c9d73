"""How a line would be read and what it would do, quickly enough to show while it is typed."""

import attrs

from sim import events
from sim.api.echoes import agreeing
from sim.api.live.campaign import Standing
from sim.campaign import cuts
from sim.campaign.lines.asking import Keeping, read_keeping, read_line
from sim.campaign.lines.writing import text_of
from sim.campaign.records import check_to_come
from sim.campaign.writer import resume
from sim.core.errors import Refusal
from sim.log.book import Entry
from sim.report.text.story import each_with_dice
from sim.scenario.load import to_data
from sim.scenario.model.commands import Schedulable


@attrs.frozen
class Reading:
    lines: list[str]  # as the records will have them, with every name in full
    outcome: list[str]
    keeping: Keeping | None = None  # if it is "list", "undo" or "redo"


def reading(now: Standing, line: str) -> Reading:
    """It is tried on a game that is in memory alone. Raises what `record` would."""
    if keeping := read_keeping([line], []):
        return Reading([], [], keeping)
    commands, heard, later = read_line(now.lexicon, [line]), list[Entry](), []
    game, first = resume(now.run.book, heard.append), cuts.next_id(now.run)
    for number, command in enumerate(commands, first):
        check_to_come(command, now.run.day)
        game.apply(command, occasion=str(number))
        if isinstance(command, Schedulable) and command.day:
            later = [f"It waits for the morning of {now.terms.date(command.day)}."]
    told = [events.read(it) for it in heard if it["event"] != events.PartyArrived.name]
    outcome = later or each_with_dice(now.terms, told)
    lines = [agreeing(now.terms, text_of(now.lexicon, it), to_data(it)) for it in commands]
    return Reading(lines, outcome)


def is_keeping(line: str) -> bool:
    return read_keeping([line], []) is not None


def offered_line(refusal: Refusal) -> str:
    """The line that a refusal offers in place of the one that was typed, if it offers any."""
    if refusal.command[:1] != ("record",):
        return ""
    return " ".join(f'"{it}"' if " " in it and '"' not in it else it for it in refusal.command[2:])
