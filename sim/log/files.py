"""Writing files so that nothing is overwritten or left half written."""

import contextlib
import glob
import itertools
import os
import re
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import BinaryIO

import orjson

from sim.core.errors import Refusal

JOURNAL = "futures.jsonl"  # of a batch that is not finished
RESULTS = ("events.jsonl", JOURNAL, "report.html", "runs.csv", "summary.json")
PATIENCE = 30  # seconds to wait for another command to finish with a run


def new_folder(name: str, out: str | Path | None = None) -> Path:
    """Make and return a folder for new results: `out`, or else `runs/NAME-1`, `runs/NAME-2`...

    `out` may exist already, but is refused if it holds a run's or a batch's results.
    """
    if out is None:
        return _numbered(Path("runs"), name)
    folder = Path(out)
    make_folder(folder)
    for result in RESULTS:
        if (folder / result).exists():
            raise Refusal(
                f"{folder} already holds {result}, and nothing is overwritten. "
                "Give --out a new folder."
            )
    return folder


def make_folder(folder: Path) -> Path:
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except (FileExistsError, NotADirectoryError):
        raise Refusal(f"A file is in the way of the folder {folder}. Give --out another.") from None
    return folder


def _numbered(parent: Path, name: str) -> Path:
    make_folder(parent)
    spellable = os.fsdecode(name.lower().encode(sys.getfilesystemencoding(), "ignore"))
    stem = "-".join(re.findall(r"\w+", spellable))[:40] or "run"
    numbers = itertools.count(1)
    while True:
        folder = parent / f"{stem}-{next(numbers)}"
        with contextlib.suppress(FileExistsError):
            folder.mkdir()
            return folder


@contextlib.contextmanager
def draft_of(path: Path) -> Iterator[Path]:
    """A spare path beside `path`, which takes its place if the block ends well."""
    draft = path.with_name(f".{path.stem[:40]}.{os.urandom(6).hex()}.draft")
    try:
        yield draft
        draft.replace(path)
    except BaseException:
        draft.unlink(missing_ok=True)
        raise


@contextlib.contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """A file to write, which becomes `path` whole or not at all."""
    with draft_of(path) as draft, draft.open("wb") as file:
        yield file
        file.flush()
        os.fsync(file.fileno())


def write_atomically(path: Path, content: str | bytes) -> None:
    """Write `path` whole or not at all. Text is saved as UTF-8, with its line ends as given."""
    with replacing(path) as file:
        file.write(content.encode("utf-8") if isinstance(content, str) else content)


@contextlib.contextmanager
def fit_for_json(where: str) -> Iterator[None]:
    """Refuse what cannot be written: numbers that are each within the limits can still multiply."""
    try:
        yield
    except orjson.JSONEncodeError as error:
        if "64-bit" in str(error):
            raise Refusal(
                f"{where} a number grows past the limit of 18 digits, so nothing more is written. "
                "Lower the largest costs and counts."
            ) from None
        if "UTF-8" in str(error):
            raise Refusal(
                "A name or a note holds bytes that are not text. Type it again."
            ) from None
        raise


def chunks(path: Path, start: int, end: int) -> Iterator[bytes]:
    """The bytes of a file from `start` to `end`, a little at a time."""
    with path.open("rb") as file:
        file.seek(start)
        while chunk := file.read(min(1 << 20, end - file.tell())):
            yield chunk


def copy_lines(path: Path, start: int, end: int, to: BinaryIO) -> None:
    """Copy a stretch of a file safely to the disk, and end its last line if it is left open."""
    chunk = b"\n"
    for chunk in chunks(path, start, end):
        to.write(chunk)
    to.write(b"" if chunk.endswith(b"\n") else b"\n")
    to.flush()
    os.fsync(to.fileno())


@contextlib.contextmanager
def locked(path: Path) -> Iterator[None]:
    """Be the only writer of `path`. The system frees the lock of a command that was killed."""
    import filelock

    try:
        held = filelock.FileLock(path.with_suffix(".lock")).acquire(timeout=PATIENCE)
    except filelock.Timeout:
        raise Refusal(
            f"Another command is still writing {path}. Try again when it has finished."
        ) from None
    with held:
        for left in path.parent.glob(f".{glob.escape(path.stem)}.{'?' * 12}.draft"):
            left.unlink()  # by a command that was killed
        yield
