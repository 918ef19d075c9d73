"""A run opened for writing: its game, resumed from the book, with a scribe listening."""

import contextlib
import os
import shutil
import tempfile
import weakref
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING

import attrs

from sim.core.errors import Refusal
from sim.engine.game import Game
from sim.events import Reseeded
from sim.log import checkpoints, cuts, snapshot
from sim.log.book import Book, Entry
from sim.log.files import PATIENCE, draft_of, locked, new_draft, new_folder, patiently, put_in_place
from sim.log.moment import moment_of
from sim.log.replay import read_header
from sim.log.run import LOG, Run, find_log
from sim.scenario.model.scenario import Scenario

if TYPE_CHECKING:
    from sim.log.scribe import Scribe


def resume(
    book: Book, listener: Callable[[Entry], None] | None = None, seed: str | None = None
) -> Game:
    """The game that goes on from a book, under its own seed unless another is given."""
    seed = book.seed if seed is None else seed
    return Game.resume(book.scenario, seed, book.day, book.holdings, book.values, listener)


class Writer:
    """Whatever `game` does between `Game.close` calls is one record in the log."""

    def __init__(self, scribe: "Scribe", rehearsing: bool = False) -> None:
        self.scribe, self._rehearsing = scribe, rehearsing
        self.run = scribe.run
        self.game = resume(self.run.book, scribe.hear)

    def start_over(self) -> None:
        """Go back to the last record's end. A refusal may leave the game part way through one."""
        self.scribe.forget()
        self.game = resume(self.run.book, self.scribe.hear)

    def play_day(self, seed: str | None = None) -> list[Entry]:
        """Play and write the next day, from which a new `seed` holds. Returns its events."""
        book = self.run.book
        if not self._rehearsing and checkpoints.is_milestone(self.run.marks, book.day):
            self.run.books().put(book.day, book)
        if seed is not None and seed != book.seed:
            self.scribe.hear(Reseeded(seed=seed).entry(book.day + 1))
            self.game = resume(book, self.scribe.hear, seed)
        self.game.play(1)
        book.know_scenario(self.game.scenario)
        if not self._rehearsing:
            self.scribe.write()
        return self.scribe.heard


@contextlib.contextmanager
def holding(source: str | Path) -> Iterator[Path]:
    """The run's log, which no other command will write meanwhile."""
    log = find_log(source)
    with moment_of(log) as now:
        read_header(now)  # leave no lock beside something that is no log
    with locked(log, cuts.clear_swaps):
        yield log


@contextlib.contextmanager
def adding_to(run: Run) -> Iterator[Writer]:
    """A writer on a run that is held already. Records are written if the block ends well."""
    from sim.log.scribe import writing

    with writing(run) as scribe:
        yield Writer(scribe)


def writing_to(
    source: str | Path, preview: bool = False
) -> contextlib.AbstractContextManager[Writer]:
    """Hold a run and add to it. After a Refusal before any day is played, it is unchanged."""
    return _rehearsal(source) if preview else _in_earnest(source)


@contextlib.contextmanager
def _in_earnest(source: str | Path) -> Iterator[Writer]:
    with holding(source) as log:
        run = Run.open(log)
        size, day = run.size, run.day
        with adding_to(run) as writer:
            yield writer
        if run.size > size:
            remember(run, played=run.day > day)


@contextlib.contextmanager
def _rehearsal(source: str | Path) -> Iterator[Writer]:
    """A writer whose lines stay in memory, as its run's `unwritten`."""
    from sim.log.scribe import Scribe

    run = Run.open(source)
    with patiently(lambda: run.path.open("rb", buffering=0)) as file:
        scribe = Scribe(run, file)
    yield Writer(scribe, rehearsing=True)


def write_aside(run: Run) -> None:
    """Give a rehearsed run a log of its own, which lasts as long as it is kept."""
    folder = tempfile.mkdtemp()
    weakref.finalize(run, shutil.rmtree, folder, ignore_errors=True)
    with (log := Path(folder, LOG)).open("wb") as file:
        file.writelines(run.text())
    run.path, run.unwritten = log, bytearray()


@contextlib.contextmanager
def rewriting(stem: Run, log: Path, added: int = 0, restored: int = 0) -> Iterator[Run]:
    """A draft that begins as `stem`, and becomes `log` in one step if the block ends well.

    In that same step, the cut of the number `added` comes to count and the `restored` one goes.
    """
    draft = new_draft(log, like=stem.path)
    swap, done = cuts.Swap(log, draft, added, restored), False
    try:
        swap.sign.open("xb").close()
        with draft.open("wb") as file:
            file.writelines(stem.text())
        kept = [cut for cut in cuts.listed(log) if cut.number != restored]
        run = attrs.evolve(stem, path=draft, cuts=kept)
        yield run
        with draft.open("ab") as file:
            os.fsync(file.fileno())
        put_in_place(draft, log, PATIENCE)  # on Windows, a reader of a long log must finish first
        done = True
    finally:
        with contextlib.suppress(OSError):
            swap.clear(done=done)
            draft.unlink(missing_ok=True)
    run.path = log
    remember(run)


def remember(run: Run, played: bool = False) -> None:
    snapshot.save(run.path, run.book, run.marks, played)


@contextlib.contextmanager
def new_log(name: str, out: str | Path | None) -> Iterator[Path]:
    """Hold the place for a new run's log."""
    log = new_folder(name, out) / LOG
    with locked(log, cuts.clear_swaps):
        if log.exists():
            raise Refusal(f"Another command has just made {log}.", mend="Give --out a new folder.")
        yield log


def found(
    scenario: Scenario,
    seed: str,
    days: int,
    out: str | Path | None,
    watch: Callable[[Run, list[Entry]], None],
    written: Scenario | None = None,
) -> Run:
    """Make a new run, and play its first days. `watch` is shown it after each, with its events.

    `written` is the scenario as its file has it, if settings have changed it.
    """
    from sim.campaign.updates import undoing_settings
    from sim.log.scribe import begin, writing
    from sim.scenario.load import to_data

    founding: list[Entry] = []
    Game.found(scenario, seed, founding.append)
    with new_log(scenario.name, out) as log:
        with draft_of(log) as draft:
            as_written = undoing_settings(scenario, written) if written else ()
            run = begin(draft, seed, to_data(scenario), as_written)
            run.book.know_scenario(scenario)
            with writing(run) as scribe:
                for event in founding:
                    scribe.hear(event)
        run.path = log
        watch(run, founding)
        with adding_to(run) as writer:
            for _ in range(days):
                watch(run, writer.play_day())
        remember(run, played=True)
    return run
