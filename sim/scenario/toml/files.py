"""Finding the GM's files, and reading them as text and as TOML."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from functools import cache
from pathlib import Path
from typing import Any

from sim.core import notices
from sim.core.errors import Refusal
from sim.core.matching import close, either, find
from sim.scenario.model import limits
from sim.scenario.toml.faults import Faults, Where

_PACKAGE = Path(__file__).parents[2]
SHIPPED = _PACKAGE / "shipped" if (_PACKAGE / "shipped").is_dir() else _PACKAGE.parent / "scenarios"
CORE = SHIPPED / "base" / "core.toml"
_UNICODE = ("utf_8", "utf_16")
WESTERN = "cp1252"
SHEET_SUFFIXES = (".csv", ".tsv", ".txt", ".xlsx", ".xlsm", ".xls", ".ods")
_fence: ContextVar[Path | None] = ContextVar("fence", default=None)


class NotText(Refusal):
    """The bytes are neither Unicode nor of the code page that was tried."""


def shipped() -> dict[str, Path]:
    """The scenarios that come with Frontier, by name."""
    return {path.stem: path for path in sorted(SHIPPED.glob("*.toml"))}


@cache
def shipped_parts() -> dict[str, list[Path]]:
    """A part is a file, or a folder of them."""
    parts = sorted((SHIPPED / "parts").iterdir())
    return {path.stem: sorted(path.glob("*.toml")) if path.is_dir() else [path] for path in parts}


def is_of_a_part(where: Where) -> bool:
    names = (path.name for paths in shipped_parts().values() for path in paths)
    return where.trusted and where.origin in names


def is_shipped(path: Path) -> bool:
    return SHIPPED.resolve() in path.resolve().parents


@contextmanager
def confined_to(folder: Path) -> Iterator[None]:
    """Meanwhile, no file is found or read but those in the folder and those that are shipped."""
    token = _fence.set(folder.resolve())
    try:
        yield
    finally:
        _fence.reset(token)


def _within_reach(path: Path) -> bool:
    if (fence := _fence.get()) is None:
        return True
    # Windows would go to the network to resolve a share's path, so that is ruled out first.
    near = path.absolute().drive in (fence.drive, SHIPPED.drive)
    return near and (path.resolve().is_relative_to(fence) or is_shipped(path))


def names_in(folder: Path) -> list[str]:
    return sorted(each.name for each in folder.iterdir())


def find_file(typed: str, folder: Path) -> Path | None:
    """The file as Windows would find it, so that a scenario typed there works anywhere."""
    try:
        path = folder / Path(typed).expanduser()
        if not _within_reach(path):
            return None
        if path.is_file():
            return path
        path = folder / typed.replace("\\", "/")
        if not _within_reach(path.parent):
            return None
        name = find(path.name, names_in(path.parent))
        return path.with_name(name) if name and path.with_name(name).is_file() else None
    except (OSError, ValueError, RuntimeError):
        return None


def find_named(typed: str, folder: Path) -> Path:
    """A file that a scenario in `folder` names."""
    if path := find_file(typed, folder):
        return path
    raise _missing(typed, "file", folder, [], f"It is looked for in {folder.resolve()}.")


def find_scenario(typed: str, folder: Path) -> Path:
    """A path, or else a shipped name, or else a path without its .toml."""
    name = find(typed.removesuffix(".toml"), shipped())
    path = find_file(typed, folder) or (shipped()[name] if name else None)
    if path := path or find_file(f"{typed}.toml", folder):
        return path
    what, mend = "scenario file or shipped scenario", "To list the shipped ones"
    raise _missing(typed, what, folder, list(shipped()), mend, ["scenarios"])


def _missing(
    typed: str, what: str, folder: Path, others: list[str], mend: str, command: Sequence[str] = ()
) -> Refusal:
    # "data\new.csv" is sound TOML, with a line break in it.
    if re.search("[\b\t\n\f\r\x1b]", typed):
        slashed = re.sub(r"\\+", "/", repr(typed)[1:-1].replace("x08", "b").replace("x0c", "f"))
        return Refusal(f'A backslash in a path must be a forward slash. Write: "{slashed[:300]}"')
    if near := close(typed, [*others, *(path.name for path in folder.glob("*.*"))]):
        mend, command = f"Did you mean {either(near)}?", ()
    return Refusal(f'There is no {what} "{typed[:300]}".', mend=mend, command=command)


def read_bytes(path: Path) -> bytes:
    if not (_within_reach(path) and path.is_file()):
        raise Refusal(f"There is no file {path}. Check its name and folder.")
    with path.open("rb") as file:
        raw = file.read(limits.FILE_BYTES + 1)
    if len(raw) > limits.FILE_BYTES:
        raise Refusal(f"{path} is past the limit of {limits.FILE_BYTES // 10**6} MB for a file.")
    return raw


def read_text(path: Path, code_page: str = WESTERN) -> tuple[str, bool]:
    """The file's text with plain line ends, and whether it was Unicode, and not the code page."""
    text, encoding = _decoded(read_bytes(path), code_page)
    if not encoding or "\0" in text:
        raise NotText(f"{path} is not plain text. Save it as text, in UTF-8.")
    text = re.sub("\r\n?", "\n", unicodedata.normalize("NFC", text))
    return text, encoding in _UNICODE or text.isascii()


def _decoded(raw: bytes, code_page: str) -> tuple[str, str]:
    """The text and its encoding, if it has one."""
    if b"\0" not in raw:  # or it may be UTF-16
        with suppress(UnicodeDecodeError):
            return raw.decode("utf_8_sig"), "utf_8"
    from charset_normalizer import from_bytes

    # However odd its letters, what is sound as Unicode is Unicode: ranking by looks garbles "Ω".
    readings = from_bytes(raw, cp_isolation=[*_UNICODE, code_page], threshold=100)
    best = min(readings, key=lambda reading: reading.encoding not in _UNICODE, default=None)
    return ("", "") if best is None else (str(best), best.encoding)


def as_western(text: str, mend: str = "save it as UTF-8.") -> str:
    """Says that the text was not Unicode, and shows a piece of it by which to judge the reading."""
    pieces = re.findall(r'[^\n\t,;|"=]+', text)
    odd = [piece.strip() for piece in pieces if not piece.isascii()]
    sample = next((piece for piece in odd if re.search(r"[^\W\x00-\x7f]", piece)), odd[0])
    start = max(0, next(n for n, letter in enumerate(sample + "é") if not letter.isascii()) - 30)
    return (
        "It is not Unicode, so it was read as Windows-1252 (Western), which gives "
        f'"{sample[start : start + 60]}". If that is wrong, {mend}'
    )


def read_toml(path: Path, faults: Faults) -> tuple[dict[str, Any], Where]:
    from sim.scenario.toml import syntax

    if path.suffix.lower() in SHEET_SUFFIXES and path.suffix.lower() != ".txt":
        raise Refusal(
            f"{path} is a spreadsheet.",
            mend=f'Name it in a scenario, as catalogue = "{path.name}" or roster = "{path.name}". '
            "To write one",
            command=["new", "NAME"],
        )
    text, unicode = read_text(path)
    if not unicode:
        notices.tell(f"{path}: {as_western(text)}")
    if text.startswith(("{\\rtf", '{"')):
        raise Refusal(
            f"{path} is not TOML.",
            mend="A scenario is plain text. To write one",
            command=["new", "NAME"],
        )
    ours = is_shipped(path)
    origin = path.name if ours else str(path)
    return syntax.parse(text, origin, faults), Where(origin, (), text, ours)


def toml_value(text: str) -> Any:
    import tomli

    try:
        return tomli.loads(f"value = {text}")["value"]
    except (ValueError, RecursionError):
        if re.fullmatch(r"\[[^\[\]{}]*\]", text):
            return text[1:-1]  # the shell took the quotes from ["forage", "hunt"]
        example = '{ cost = "3 sp", load = 1 }'
        raise Refusal(f"This is not a TOML list or table, such as {example}.") from None
