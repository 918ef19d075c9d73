"""Writing a log: whole days and records, added to its end."""

import contextlib
import io
import os
from collections.abc import Iterator, Sequence
from pathlib import Path

import orjson
import structlog

from sim import __version__
from sim.events import DayEnded, EngineChanged, RunStarted, ScenarioChanged
from sim.log.book import CLOSERS, Book, Entry
from sim.log.files import chunks, fit_for_json, open_to_read, patiently, share_like
from sim.log.formats import FORMAT, barred_to_format_1
from sim.log.replay import wording
from sim.log.run import Run


class _Lines(bytearray):
    """What structlog logs to. Its own loggers would flush the file at every line.

    The lines are joined at once, since each that orjson makes holds far more memory than it fills.
    """

    info = bytearray.extend

    def __bool__(self) -> bool:
        return True  # or structlog would take an empty one for none, and print


class _Logger(structlog.BoundLoggerBase):
    def write(self, event: Entry) -> None:
        """As `_proxy_to_logger`, which would copy the event twice more."""
        line, _ = self._process_event("info", None, event)
        self._logger.info(*line)


def _render(_: object, __: str, event: structlog.typing.EventDict) -> bytes:
    """Unlike structlog's renderer, raises for an unknown object, and does not log its repr."""
    return orjson.dumps(event, option=orjson.OPT_APPEND_NEWLINE)


def _logger(lines: _Lines, *leading: str) -> _Logger:
    """A logger that no global setting can reach. The `leading` keys come first on each line."""
    logger: _Logger = structlog.wrap_logger(
        lines, [_render], _Logger, dict, cache_logger_on_first_use=False, logger_factory_args=()
    ).bind(**dict.fromkeys(leading))
    return logger


def begin(path: Path, seed: str, scenario: Entry, as_written: Sequence[Entry] = ()) -> Run:
    """Write a log that is only its header."""
    header: Entry = {"format": FORMAT, "seed": seed, "engine": __version__, "scenario": scenario}
    if as_written:
        header["as_written"] = as_written
    lines = _Lines()
    with fit_for_json("In the scenario"):
        _logger(lines, "event").write({"event": RunStarted.name, **header})
    path.write_bytes(lines)
    return Run.begin(path, header, bytes(lines))


def _taking_over(book: Book, day: int) -> list[Entry]:
    """The lines with which this version begins in another's log.

    Changes are logged against the scenario as this version reads it, with the rules that are
    newer than the log. So the stored one is brought up to that first.
    """
    from sim.scenario.load import to_data

    line = EngineChanged(engine=__version__, format=FORMAT).entry(day)
    lines = [barred_to_format_1(line) if book.format == 1 else line]
    stored, read = book.scenario_data, to_data(book.scenario)
    changes = [{"key": [key], "new": read[key]} for key in read if read[key] != stored.get(key)]
    changes += [{"key": [key]} for key in stored if key not in read]
    if changes:
        lines.append(ScenarioChanged(changes=changes).entry(day))
    return lines


class Scribe:
    """Hears a game's events, and keeps `run` up with them. The file changes only on `write`."""

    def __init__(self, run: Run, file: io.FileIO) -> None:
        self.run = run
        self.heard: list[Entry] = []  # of the day or record in hand, or else of the last
        self.resuming = False  # the next day is the first of an advance
        self._closed = True
        self._file = file
        self._lines = _Lines()
        self._log = _logger(self._lines, "seq", "day", "event")
        self._written = run.size
        file.seek(run.size - 1)
        self._line_end = b"" if file.read(1) == b"\n" else b"\n"  # an editor may take off the last

    def hear(self, event: Entry) -> None:
        """The game's listener."""
        if self._closed:
            self.heard, self._closed = [], False
        self.heard.append(event)
        if event["event"] in CLOSERS:
            with fit_for_json(f"On day {event['day']}"):
                self._close(event)

    def forget(self) -> None:
        """Drop what has been heard of a record that will not be closed."""
        self._closed = True

    def _close(self, closer: Entry) -> None:
        book, events, write = self.run.book, self.heard, self._log.write
        if (book.engine, book.format) != (__version__, FORMAT):
            events = _taking_over(book, closer["day"]) + events
        if self.resuming and closer["event"] == DayEnded.name:
            closer["resumed"], self.resuming = True, False
        closer["seal"] = book.seal_after(events)
        for seq, event in enumerate(events, book.seq + 1):
            event["seq"] = seq
            book.apply(event)
        closer["digest"] = book.digest()
        for event in events[:-1]:
            write(event)
        header = self.run.text(0, 1) if closer["seq"] == len(events) else ()
        closer["wording"] = wording([*header, bytes(self._lines)])
        write(closer)
        text = self._line_end + self._lines
        self.run.unwritten += text
        self.run.reach(text)
        self._lines.clear()
        self._closed, self._line_end = True, b""

    def write(self, *, sync: bool = False) -> None:
        """Add the finished days and records to the file: all of them or, on a failure, none."""
        file, unwritten = self._file, self.run.unwritten
        adding = self.run.size > self._written
        if adding and file.seek(0, os.SEEK_END) > self._written:
            self._set_aside(file.tell())
            file.truncate(self._written)
            file.seek(self._written)
        try:
            rest = bytes(unwritten)
            while rest:
                rest = rest[file.write(rest) :]
            if sync:
                os.fsync(file.fileno())
        except OSError:
            if adding:
                file.truncate(self._written)
            raise
        unwritten.clear()
        self._written = self.run.size

    def _set_aside(self, end: int) -> None:
        """What follows the last line that counts is an unfinished write. Keep it all the same."""
        log = self.run.path
        path = log.with_suffix(".unfinished")
        with open_to_read(log) as file, path.open("ab") as aside:
            share_like(path, log)
            aside.writelines(chunks(file, self._written, end))


@contextlib.contextmanager
def writing(run: Run) -> Iterator[Scribe]:
    """A scribe whose work is safe on the disk once the block has ended well."""
    with patiently(lambda: run.path.open("r+b", buffering=0)) as file:
        scribe = Scribe(run, file)
        yield scribe
        scribe.write(sync=True)
