"""Telling a page that Frontier wrote, and may write again, from somebody's own work."""

import re
import zlib
from pathlib import Path

from sim.core.errors import Refusal
from sim.log.files import open_to_read, write_atomically

_CHECKSUM = re.compile(rb"<!-- frontier (\w+) -->")
_FOOTER_OF_0_1 = re.compile(rb'Made with Frontier 0\.1\.0\.</footer>\s*<script id="data"')
_OF_A_RUN = b'<input id="slider"'


def with_checksum(page: bytes) -> bytes:
    """The page, with a last line by which any edit will show."""
    return b"%b\n<!-- frontier %b -->\n" % (page, _checksum(page))


def replace_page(path: Path, page: bytes) -> None:
    """Write a page, unless that would lose anything but an earlier page of its kind."""
    if path.is_file():
        with open_to_read(path) as file:
            old = file.read()
        if old and not (_is_untouched(old) and (_OF_A_RUN in old) == (_OF_A_RUN in page)):
            raise Refusal(
                f"{path} is not as Frontier wrote it, and nothing is overwritten.",
                mend="Rename it or move it away, and try again.",
            )
    write_atomically(path, page)


def _is_untouched(page: bytes) -> bool:
    if found := _CHECKSUM.search(page):
        return found[1] == _checksum(page[: found.start()] + page[found.end() :])
    return bool(_FOOTER_OF_0_1.search(page))  # it wrote no checksum


def _checksum(page: bytes) -> bytes:
    """Git and some editors change line ends unasked."""
    return b"%08x" % zlib.crc32(page.replace(b"\r", b"").rstrip())
