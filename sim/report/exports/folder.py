"""Writing an export into a folder, again and again, without losing what the GM has put there."""

import contextlib
import hashlib
import itertools
import shutil
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any, NamedTuple

import attrs
import orjson

from sim.core.errors import Refusal
from sim.log.files import patiently, put_in_place, share_like, spare_path, write_atomically
from sim.log.run import LOG
from sim.report.exports.file_names import FileNames
from sim.report.exports.foundry import write_foundry
from sim.report.exports.markdown import Notes
from sim.report.exports.spreadsheets import write_spreadsheets
from sim.report.pages.history import History
from sim.report.pages.page import MAP, PAGE, map_sheet, page
from sim.report.pages.prices import price_list
from sim.report.saga.recap import Recap

RECEIPT = ".frontier-export.json"  # what earlier exports wrote, to tell it from the GM's own work


@attrs.frozen
class Export:
    folder: Path
    files: list[Path]  # that are up to date
    kept: list[Path]  # edited since they were exported, and so left as they are
    moved: list[Path] = attrs.Factory(list)  # edited too, but no longer for the players to see


def _write_pages(history: History, folder: Path) -> None:
    (folder / PAGE).write_bytes(page(history))
    if history.today.map:
        (folder / MAP).write_bytes(map_sheet(history))
    names = FileNames()
    for market in history.timeline.stalls:
        if market in history.today.scenario.markets:
            (folder / f"prices-{names.take(market)}.html").write_bytes(price_list(history, market))


def _write_notes(history: History, folder: Path) -> None:
    for name, note in Notes(history):
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_bytes(note.encode())


class Telling(NamedTuple):
    """What an export is made from."""

    history: History
    recap: Callable[[], Recap]  # the players' own, whoever the export is for


FORMATS: dict[str, Callable[[Telling, Path], None]] = {
    "html": lambda it, folder: _write_pages(it.history, folder),
    "markdown": lambda it, folder: _write_notes(it.history, folder),
    "csv": lambda it, folder: write_spreadsheets(it.history, folder),
    "foundry": lambda it, folder: write_foundry(it.history, it.recap(), folder),
}


def check_folder(folder: Path, players: bool) -> None:
    """Refuse a folder in which the players' files would lie beside the GM's."""
    if folder.exists() and not folder.is_dir():
        raise Refusal(f"{folder} is a file.", mend="Give --out a folder.")
    if players and (folder / LOG).exists():
        raise Refusal(f"{folder} holds a run, with its secrets.", mend="Give --out another folder.")
    if _receipt(folder).get("players", players) != players:
        whose = "the GM's" if players else "the players'"
        raise Refusal(
            f"{folder} holds {whose} export, and the two must not mix.",
            mend="Give --out another folder.",
        )


def write_export(telling: Telling, to: str, folder: Path, private: Path) -> Export:
    """Bring the folder up to date. Only files that an export wrote, unedited, are ever replaced.

    In the players' folder, a file of another format may tell of what has since been made secret.
    So every format there is written anew, and an edited file that should go is moved to `private`.
    """
    if not telling.history.players:
        return _write_format(telling, to, folder, None)
    formats = [each for each in FORMATS if each == to or each in _receipt(folder)]
    done = [_write_format(telling, each, folder, private) for each in formats]
    return Export(
        folder,
        [file for each in done for file in each.files],
        [file for each in done for file in each.kept],
        [file for each in done for file in each.moved],
    )


def _withdraw(file: Path, private: Path) -> Path:
    names = (f"{file.stem} (from the players {n}){file.suffix}" for n in itertools.count(1))
    target = next(private / name for name in names if not (private / name).exists())
    write_atomically(target, file.read_bytes())
    patiently(file.unlink)
    return target


def _write_format(telling: Telling, to: str, folder: Path, private: Path | None) -> Export:
    receipt: dict[str, Any] = {**_receipt(folder), "players": telling.history.players}
    with _draft_folder(folder) as draft:
        FORMATS[to](telling, draft)
        new = _sums(draft)
        old: dict[str, list[str]] = receipt.get(to, {})
        there = {name: _sum(folder / name) for name in old | new if (folder / name).is_file()}
        kept = [n for n, digest in there.items() if digest not in old.get(n, []) + new.get(n, [])]
        if strangers := [name for name in kept if name not in old]:
            raise Refusal(
                f"{folder / strangers[0]} is there already, and nothing is overwritten.",
                mend="Give --out another folder.",
            )
        # Until every file is in place, either version of it is known for an export's own.
        both = {name: old.get(name, []) + new.get(name, []) for name in old | new}
        write_atomically(folder / RECEIPT, orjson.dumps(receipt | {to: both}))
        fresh = [name for name in new if name not in kept]
        for name in fresh:
            _move(draft / name, folder / name)
        for name in there.keys() - new.keys() - set(kept):
            patiently((folder / name).unlink)
        moved = []
        if private is not None:
            moved = [_withdraw(folder / name, private) for name in kept if name not in new]
            kept = [name for name in kept if name in new]
        final = new | {name: old[name] for name in kept}
        write_atomically(folder / RECEIPT, orjson.dumps(receipt | {to: final}))
    return Export(
        folder, [folder / name for name in fresh], [folder / name for name in kept], moved
    )


@contextlib.contextmanager
def _draft_folder(folder: Path) -> Iterator[Path]:
    """Not a TemporaryDirectory: on Windows, files made in one stay private wherever they go."""
    draft = spare_path(folder / "export")
    draft.mkdir()
    try:
        yield draft
    finally:
        shutil.rmtree(draft, ignore_errors=True)


def _move(draft: Path, path: Path) -> None:
    if path.is_symlink():  # it may lead to another disk
        write_atomically(path, draft.read_bytes())
        return
    path.parent.mkdir(exist_ok=True)
    share_like(draft, path)
    put_in_place(draft, path)


def _receipt(folder: Path) -> dict[str, Any]:
    """One that is damaged, or names a file outside the folder, counts as none."""
    try:
        receipt = dict(orjson.loads((folder / RECEIPT).read_bytes()))
        files = [each for to in FORMATS for each in receipt.get(to, {}).items()]
    except (FileNotFoundError, ValueError, TypeError, AttributeError):
        return {}
    sound = all(
        isinstance(sums, list) and not Path(name).anchor and ".." not in Path(name).parts
        for name, sums in files
    )
    return receipt if sound else {}


def _sum(file: Path) -> str:
    return hashlib.sha256(file.read_bytes().replace(b"\r\n", b"\n")).hexdigest()[:16]


def _sums(folder: Path) -> dict[str, list[str]]:
    files = sorted(file for file in folder.rglob("*") if file.is_file())
    return {file.relative_to(folder).as_posix(): [_sum(file)] for file in files}
