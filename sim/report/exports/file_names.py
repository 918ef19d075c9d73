"""Users' names as the names of files."""

import itertools
import re
import unicodedata

LONGEST = 48  # letters; at four bytes each, every file system takes them
_DEVICE = re.compile(r"(con|prn|aux|nul|com[\d¹²³]|lpt[\d¹²³])(?= *(\.|$))", re.IGNORECASE)


class FileNames:
    """Names that every system takes and Obsidian can link to. No two are alike in any case."""

    def __init__(self) -> None:
        self._taken: set[str] = set()

    def take(self, typed: str) -> str:
        """A name without its ending, as near to what was typed as may be."""
        kept = (
            letter if unicodedata.category(letter)[0] in "LMN" or letter in "-.,'’()" else " "
            for letter in unicodedata.normalize("NFC", typed)
        )
        stem = " ".join(re.sub(r"\.{2,}", " ", "".join(kept)).split())[:LONGEST]
        stem = stem.lstrip(" .-").rstrip(" .") or "Unnamed"
        if device := _DEVICE.match(stem):
            stem = f"{device[0]}-{stem[device.end() :]}"
        names = itertools.chain([stem], (f"{stem} {n}" for n in itertools.count(2)))
        name = next(name for name in names if name.upper().casefold() not in self._taken)
        self._taken.add(name.upper().casefold())
        return name
