"""The finished futures of a batch that is under way, a line each, so that it can go on."""

import contextlib
import hashlib
from collections.abc import Iterator
from pathlib import Path

import orjson

from sim import __version__
from sim.core.errors import Refusal
from sim.forecast.future import Future
from sim.forecast.question import Question
from sim.log.files import JOURNAL, locked, new_folder, write_atomically
from sim.scenario.load import to_data


class Journal:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.end = 0  # of the sound lines

    def futures(self) -> Iterator[Future]:
        """Those that are kept, up to a line that a crash has torn."""
        with self.path.open("rb") as file:
            file.readline()
            self.end = file.tell()
            for line in file:
                try:
                    future = Future(*orjson.loads(line))
                except (ValueError, TypeError):
                    return
                if line.endswith(b"\n"):
                    self.end += len(line)
                    yield future

    def going_on(self, futures: Iterator[Future]) -> Iterator[Future]:
        """Each of the futures, once it is kept after those that were last read."""
        with self.path.open("r+b") as file:
            file.truncate(self.end)
            file.seek(self.end)
            for future in futures:
                file.write(orjson.dumps(tuple(future)) + b"\n")
                file.flush()
                yield future


def folder_for(name: str, out: str | Path | None) -> Path:
    """A new folder, or `out` if a batch is unfinished there."""
    return Path(out) if out is not None and Path(out, JOURNAL).exists() else new_folder(name, out)


@contextlib.contextmanager
def kept(folder: Path, question: Question, runs: int, words: list[str]) -> Iterator[Journal]:
    """The folder's journal, which is cleared away if the block ends well.

    `words` follow `frontier` in the command that goes on with it.
    """
    path, mark = folder / JOURNAL, _fingerprint(question, runs)
    with locked(path):
        if path.exists():
            _check_same(path, mark)
        else:
            new_folder("", folder)  # another command may have finished here while this one waited
            typed = [word.encode("utf-8", "replace").decode() for word in words]
            header = {"fingerprint": mark, "words": typed}
            write_atomically(path, orjson.dumps(header) + b"\n")
        yield Journal(path)
        path.unlink()
    with contextlib.suppress(OSError):
        path.with_suffix(".lock").unlink()


def _fingerprint(question: Question, runs: int) -> str:
    """Of all that bears on the futures, including what the files held."""
    digest = hashlib.sha256(repr((__version__, question.seed, runs)).encode("utf-8"))
    for each in question.variants:
        played = [to_data(part) for part in (each.scenario, *each.steps)]
        digest.update(repr((each.name, each.days, each.goals, played)).encode("utf-8"))
        if today := each.today:
            state = (today.day, today.holdings, today.values)
            digest.update(orjson.dumps(state, option=orjson.OPT_SORT_KEYS))
    return digest.hexdigest()


def _check_same(path: Path, mark: str) -> None:
    with path.open("rb") as file:
        line = file.readline()
    try:
        header = orjson.loads(line)
        same, words = header["fingerprint"] == mark, header.get("words", ())
    except (ValueError, TypeError, KeyError):
        raise Refusal(f"{path} is damaged.", mend="Give --out a new folder.") from None
    if not same:
        raise Refusal(
            f"{path.parent} holds an unfinished batch with other settings, or one whose scenario, "
            "run or version of Frontier has changed since.",
            mend="Give --out a new folder" + (", or finish that one" if words else "."),
            command=words,
        )
