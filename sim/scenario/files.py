"""Finding the GM's files, and reading them as text and as TOML."""

import re
import unicodedata
from pathlib import Path
from typing import Any

from sim.errors import Refusal
from sim.scenario import limits
from sim.scenario.faults import Place
from sim.scenario.matching import close, either, find

_PACKAGE = Path(__file__).parents[1]
SHIPPED = _PACKAGE / "shipped" if (_PACKAGE / "shipped").is_dir() else _PACKAGE.parent / "scenarios"
CORE = SHIPPED / "base" / "core.toml"


def shipped() -> dict[str, Path]:
    """The scenarios that come with Frontier, by name."""
    return {path.stem: path for path in sorted(SHIPPED.glob("*.toml"))}


def find_file(typed: str, folder: Path) -> Path | None:
    """The file as Windows would find it, so that a scenario typed there works anywhere."""
    try:
        path = folder / Path(typed).expanduser()
        if path.is_file():
            return path
        path = folder / typed.replace("\\", "/")
        name = find(path.name, sorted(each.name for each in path.parent.iterdir()))
        return path.with_name(name) if name and path.with_name(name).is_file() else None
    except (OSError, ValueError, RuntimeError):
        return None


def find_scenario(typed: str, folder: Path, but: Path | None = None) -> Path:
    """A path, or else a shipped name. `but` is a file that cannot be meant: the one that asks."""
    if path := find_file(typed, folder):
        return path
    if name := find(typed.removesuffix(".toml"), shipped()):
        own = find_file(f"{typed}.toml", folder)
        if own and but and own.resolve() != but.resolve():
            return own
        return shipped()[name]
    if path := find_file(f"{typed}.toml", folder):
        return path
    near = close(typed, [*shipped(), *(path.name for path in folder.glob("*.toml"))])
    mend = (
        f"Did you mean {either(near)}?" if near else "`frontier scenarios` lists the shipped ones."
    )
    raise Refusal(f'There is no file or shipped scenario "{typed[:300]}". {mend}')


def read_bytes(path: Path) -> bytes:
    if not path.is_file():
        raise Refusal(f"There is no file {path}. Check its name and folder.")
    with path.open("rb") as file:
        raw = file.read(limits.FILE_BYTES + 1)
    if len(raw) > limits.FILE_BYTES:
        raise Refusal(f"{path} is past the limit of {limits.FILE_BYTES // 10**6} MB for a file.")
    return raw


def read_text(path: Path) -> str:
    """The file's text, with plain line ends."""
    from charset_normalizer import from_bytes

    best = from_bytes(read_bytes(path), cp_isolation=["utf_8", "utf_16", "cp1252"]).best()
    if best is None:
        raise Refusal(f"{path} is not plain text. Save it as text, in UTF-8.")
    return re.sub("\r\n?", "\n", unicodedata.normalize("NFC", str(best)))


def read_toml(path: Path) -> tuple[dict[str, Any], Place]:
    import tomli

    ours = SHIPPED.resolve() in path.resolve().parents
    text = path.read_text(encoding="utf-8") if ours else read_text(path)
    return tomli.loads(text), Place(path.name if ours else str(path), (), text, ours)


def toml_value(text: str) -> Any:
    import tomli

    try:
        return tomli.loads(f"value = {text}")["value"]
    except (ValueError, RecursionError):
        if re.fullmatch(r"\[[^\[\]{}]*\]", text):
            return text[1:-1]  # the shell took the quotes from ["forage", "hunt"]
        example = '{ cost = "3 sp", load = 1 }'
        raise Refusal(f"This is not a TOML list or table, such as {example}.") from None
