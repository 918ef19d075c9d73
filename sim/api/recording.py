"""Records: what happened at the table, and taking it back."""

import re
import shutil
import tempfile
import weakref
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

import attrs

from sim import events
from sim.api.campaign import Changed, Source
from sim.campaign import cuts
from sim.core.errors import Refusal, naming_run
from sim.log.book import Book, Entry
from sim.log.run import Run, find_log

if TYPE_CHECKING:
    from sim.campaign.lines.words import Options
    from sim.campaign.writer import Writer
    from sim.scenario.model.commands import Command


@attrs.frozen
class Listed(Changed):
    """The answer to "list": nothing has changed, and `records` are all that there are."""

    def as_json(self) -> dict[str, Any]:
        return {"records": self.records}


def record(
    source: Source,
    *line: str,
    day: int | str | None = None,
    note: str = "",
    secret: bool = False,
    challenges: Sequence[str] = (),
    done: bool = False,
    replay: bool = False,
    preview: bool = False,
) -> Changed:
    """Note what happened at the table: `record(run, "give Ada 5 rations")`.

    With a `day` or a date, it is scheduled for that morning. The line may also be "list", "undo"
    or "redo". A `preview` gives the same answer, and leaves the run alone.
    """
    from sim.campaign.lines.asking import read_keeping, read_line
    from sim.campaign.lines.lexicon import Lexicon

    given: dict[str, str | bool] = {"day": "" if day is None else str(day), "note": note}
    given |= {"secret": secret, "done": done, "replay": replay}
    options: Options = [(key, value) for key, value in given.items() if value]
    options += [("challenge", challenge) for challenge in challenges]
    with naming_run(source):
        keeping = read_keeping(line, options)
        if keeping is None:
            return _made(
                source, lambda it: read_line(Lexicon.of(it.run.book), line, options), preview
            )
        if keeping.verb == "undo":
            return undo(source, *keeping.ids, replay=keeping.replay, preview=preview)
        if keeping.verb == "redo":
            return redo(source, *keeping.ids, preview=preview)
    today = Run.open(source)
    return Listed(today, today.day, records=listed(today))


def submit(
    source: Source,
    commands: "Iterable[Command]",
    expected_seq: int | None = None,
    *,
    preview: bool = False,
) -> Changed:
    """Make a record of each of these `api.commands`: all of them or, on a refusal, none.

    With `expected_seq`, the `book.seq` of the run as it was last seen, a run that has changed
    since then is refused.
    """
    from sim.scenario.load import read_command, to_data
    from sim.scenario.model.commands import Command

    def checked(writer: "Writer") -> list[Command]:
        book, made = writer.run.book, []
        if expected_seq is not None and expected_seq != book.seq:
            raise Refusal("The run has changed since it was last seen.", mend="Look at it again.")
        for command in commands:
            if not (isinstance(command, Command) and command.do):
                raise Refusal(f"{command!r:.100} is no command.", mend="Use those of api.commands.")
            made.append(read_command(book.scenario, to_data(command), book.day))
        return made

    return _made(source, checked, preview)


def _made(source: Source, commands: "Callable[[Writer], list[Command]]", preview: bool) -> Changed:
    """The commands are worked out once the run is held, so that it cannot change under them."""
    from sim.campaign.records import make
    from sim.campaign.writer import writing_to

    log, made, heard = find_log(source), [], []
    with writing_to(log, preview) as writer:
        asked = commands(writer)
        for command in asked:
            made.append(make(writer, command))
            heard += writer.scribe.heard[:-1]
    outcome = [{k: v for k, v in e.items() if k != "changes"} for e in heard]
    real = log if preview else None
    run, notes = writer.run, _cautions(writer.run.book, outcome)
    notes += [command.idle for command in asked[:1] if not outcome]
    return Changed(run, run.day, records=made, outcome=outcome, notes=notes, preview_of=real)


def _cautions(book: Book, outcome: list[Entry]) -> list[str]:
    risky = (events.SetOut.name, events.Taken.name, events.MatterRaised.name)
    if not any(entry["event"] in risky for entry in outcome):
        return []  # which spares most records the views
    from sim.report.text.today.cautions import cautions
    from sim.views.day import DayView

    return list(cautions(DayView.of(book), events.read_all(outcome)))


def records(source: Source) -> list[Entry]:
    """Every record, each with its `state`: "made", "scheduled", "taken back" or "cut"."""
    return listed(Run.open(source))


def listed(run: Run) -> list[Entry]:
    from sim.campaign.records import taken_back

    undone = taken_back(run.book)

    def state(record: Entry) -> str:
        to_come = record["request"].get("day", 0) > run.day
        return "taken back" if record["id"] in undone else "scheduled" if to_come else "made"

    made = [{**record, "state": state(record)} for record in run.book.records]
    return made + [{**record, "state": "cut"} for record in cuts.waiting(run)]


def undo(
    source: Source,
    number: int | None = None,
    *more: int,
    replay: bool = False,
    preview: bool = False,
) -> Changed:
    """Take back a record, or the latest. With `replay`, the days since are played without it.

    Of several, all are taken back or, on a refusal, none.
    """
    from sim.campaign.rewind import take_back

    numbers = sorted({number or 0, *more}, reverse=True) if more else [number]

    def take_all_back(run: Source) -> Changed:
        steps = [take_back(run, each, replay) for each in numbers]
        undone, last = [record for record, _ in reversed(steps)], steps[-1][1]
        first = undone[0]["day"] + 1 if last.cut else last.run.day
        made = [record for _, after in steps for record in after.records]
        return Changed(last.run, first, made, last.cut, undone)

    if preview or more:
        rehearsed = _on_a_copy(find_log(source), take_all_back)
        if preview:
            return rehearsed
    return take_all_back(source)


def _on_a_copy(log: Path, change: Callable[[Path], Changed]) -> Changed:
    """For a preview of what rewrites the log. The copy lasts as long as the answer's `run`."""
    today, folder = Run.open(log), Path(tempfile.mkdtemp())
    try:
        with (folder / log.name).open("wb") as copy:
            copy.writelines(today.text())
        for cut in today.cuts:
            shutil.copyfile(cut.path, folder / cut.path.name)
        changed = change(folder / log.name)
    except BaseException:
        shutil.rmtree(folder, ignore_errors=True)
        raise
    weakref.finalize(changed.run, shutil.rmtree, folder, ignore_errors=True)
    return attrs.evolve(changed, preview_of=log)


def redo(source: Source, *numbers: int, preview: bool = False) -> Changed:
    """Make again, today, these records that were cut, or else all that are waiting."""
    from sim.campaign.records import offered, remake
    from sim.campaign.writer import writing_to

    log = find_log(source)
    with writing_to(log, preview) as writer:
        made = [remake(writer, record) for record in offered(writer.run, numbers)]
    return Changed(writer.run, writer.run.day, records=made, preview_of=log if preview else None)


def usage() -> list[tuple[str, str]]:
    """The lines of each verb, and what each does."""
    from sim.campaign.lines.patterns import usages_of
    from sim.scenario.model.commands import VERBS

    rows: list[tuple[str, str]] = []
    for do, kind in VERBS.items():
        paragraphs = [" ".join(part.split()) for part in re.split(r"\n\s*\n", kind.__doc__ or "")]
        rows += zip(usages_of(do), paragraphs, strict=False)
    return rows
