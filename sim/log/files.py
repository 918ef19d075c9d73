"""Writing files so that nothing is overwritten or left half written."""

import contextlib
import errno
import glob
import itertools
import os
import re
import shutil
import sys
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import BinaryIO, TypeVar

import orjson

from sim.core.errors import Refusal

JOURNAL = "futures.jsonl"  # of a batch that is not finished
RESULTS = ("events.jsonl", JOURNAL, "report.html", "runs.csv", "summary.json")
PATIENCE = 30  # seconds to wait for another command to finish with a run
# On Windows a file that is open cannot be replaced or removed, nor one opened while it is being
# replaced. A virus scanner or a search index opens every new file for a moment.
OPEN_FILES_ARE_HELD = sys.platform == "win32"
MOMENT = 1  # second
_T = TypeVar("_T")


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
                f"{folder} already holds {result}, and nothing is overwritten.",
                mend="Give --out a new folder.",
            )
    return folder


def make_folder(folder: Path) -> Path:
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except (FileExistsError, NotADirectoryError):
        raise Refusal(
            f"A file is in the way of the folder {folder}.", mend="Give --out another."
        ) from None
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


def patiently(attempt: Callable[[], _T], seconds: float = MOMENT) -> _T:
    """Do something to a file, waiting a little if another program holds it."""
    deadline = time.monotonic() + seconds
    while True:
        try:
            return attempt()
        except PermissionError:
            if not OPEN_FILES_ARE_HELD or time.monotonic() >= deadline:
                raise
        time.sleep(0.01)


def open_to_read(path: Path) -> BinaryIO:
    return patiently(lambda: path.open("rb"))


def real(path: Path) -> Path:
    """The file that a symbolic link leads to."""
    return Path(os.path.realpath(path)) if path.is_symlink() else path


def share_like(path: Path, model: Path) -> None:
    """Give a file the permissions and the owners of another, as far as the system allows."""
    with contextlib.suppress(OSError):
        stat = model.stat()
        path.chmod(stat.st_mode & 0o777 | 0o600)
        if sys.platform != "win32":
            shutil.chown(path, group=stat.st_gid)
            shutil.chown(path, user=stat.st_uid)


def short_stem(path: Path) -> str:
    """Its drafts' names begin with this, and must not be too long for the system."""
    return path.stem[:40]


def spare_path(path: Path) -> Path:
    """A new name for a draft of `path`, beside the real file, as a rename cannot change disks."""
    return real(path).with_name(f".{short_stem(path)}.{os.urandom(6).hex()}.draft")


def put_in_place(draft: Path, path: Path, patience: float = MOMENT) -> None:
    """Have `draft` become the file at `path` in one step. A link to that file stays a link."""
    patiently(lambda: draft.replace(real(path)), patience)


def new_draft(path: Path, like: Path | None = None) -> Path:
    """An empty file to take the place of `path`, with its permissions or those of `like`."""
    if path.exists() and not os.access(path, os.W_OK):
        raise PermissionError(errno.EACCES, os.strerror(errno.EACCES), str(path))
    draft = spare_path(path)
    draft.open("xb").close()
    share_like(draft, like or path)
    return draft


@contextlib.contextmanager
def draft_of(path: Path, like: Path | None = None) -> Iterator[Path]:
    """A new draft, which takes the place of `path` if the block ends well."""
    draft = new_draft(path, like)
    try:
        yield draft
        put_in_place(draft, path)
    except BaseException:
        with contextlib.suppress(OSError):
            draft.unlink()
        raise


@contextlib.contextmanager
def replacing(path: Path, like: Path | None = None) -> Iterator[BinaryIO]:
    """A file to write, which becomes `path` whole or not at all."""
    with draft_of(path, like) as draft, draft.open("wb") as file:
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
                f"{where} a number grows past the limit of 18 digits, so nothing more is written.",
                mend="Lower the largest costs and counts.",
            ) from None
        if "UTF-8" in str(error):
            raise Refusal(
                "A name or a note holds bytes that are not text.", mend="Type it again."
            ) from None
        raise


def chunks(file: BinaryIO, start: int, end: int) -> Iterator[bytes]:
    """The bytes of a file from `start` to `end`, a little at a time."""
    file.seek(start)
    while chunk := file.read(min(1 << 20, end - file.tell())):
        yield chunk


@contextlib.contextmanager
def locked(path: Path, tidy: Callable[[Path], None] | None = None) -> Iterator[None]:
    """Be the only writer of `path`. The system frees the lock of a command that was killed.

    The drafts that such a command left are removed, once `tidy` has seen them.
    """
    import filelock

    lock = real(path).with_suffix(".lock")
    # On Windows, filelock takes a folder that cannot be written for a lock that is held.
    patiently(lambda: lock.open("ab")).close()
    try:
        held = filelock.FileLock(lock).acquire(timeout=PATIENCE)
    except filelock.Timeout:
        raise Refusal(
            f"Another command is still writing {path}.", mend="Try again when it has finished."
        ) from None
    with held:
        if tidy:
            tidy(path)
        for left in lock.parent.glob(f".{glob.escape(short_stem(path))}.{'?' * 12}.draft"):
            patiently(left.unlink)
        yield
