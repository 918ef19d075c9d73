"""A campaign as one file: a zip of its log and of what has been cut from it. Its exports too."""

import filecmp
import io
import itertools
import re
import shutil
import zipfile
import zlib
from pathlib import Path
from typing import BinaryIO

from sim.api.live.campaign import Campaign
from sim.api.live.library import Library
from sim.api.pages import export
from sim.campaign.writer import remember
from sim.core.errors import Refusal
from sim.log.run import LOG, Run

UNPACKED_MB = 1000
_OWN = re.compile(r"events(\.cut-[1-9][0-9]{0,8})?\.jsonl")


def packed(campaign: Campaign) -> bytes:
    run, whole = campaign.now().run, io.BytesIO()
    with zipfile.ZipFile(whole, "w", zipfile.ZIP_DEFLATED, compresslevel=3) as archive:
        with archive.open(LOG, "w", force_zip64=True) as log:
            log.writelines(run.text())
        for cut in run.cuts:
            archive.write(cut.path, cut.path.name)
    return whole.getvalue()


def exported(library: Library, campaign: Campaign, to: str, players: bool) -> bytes:
    """A zip of what `export` would write."""
    whole = io.BytesIO()
    with library.draft() as draft, zipfile.ZipFile(whole, "w", zipfile.ZIP_DEFLATED) as archive:
        for file in export(campaign.log, to, draft, players).files:
            archive.write(file, file.relative_to(draft))
    return whole.getvalue()


def unpack(library: Library, file: BinaryIO) -> Path:
    """Into a new folder, once its whole log has been checked. One that is here already is found."""
    with library.draft() as draft:
        try:
            _extract(file, draft)
        except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError):
            raise Refusal("This is no campaign's file, or it is damaged.") from None
        try:
            run = Run.replay(draft)
            name = run.book.scenario.name
        except Refusal as refusal:
            raise Refusal(refusal.what.replace(str(draft / "x")[:-1], "")) from None
        remember(run)
        with library.adding:
            for other in library.campaigns():
                if filecmp.cmp(other.log, draft / LOG, shallow=False):
                    return other.folder
            first = library.folder_for(name)
            others = (first.with_name(f"{first.name}-{n}") for n in itertools.count(2))
            free = (it for it in itertools.chain([first], others) if not it.exists())
            return draft.rename(next(free))


def _extract(file: BinaryIO, folder: Path) -> None:
    """Only a log and its cuts are taken, as plain files, and no path in the zip is followed."""
    with zipfile.ZipFile(file) as archive:
        members = [(it.filename.rpartition("/")[2], it) for it in archive.infolist()]
        own = [(name, it) for name, it in members if _OWN.fullmatch(name)]
        if [name for name, _ in own].count(LOG) != 1:
            raise Refusal("This does not hold one campaign.", mend="Choose a file from Download.")
        if sum(it.file_size for _, it in own) > UNPACKED_MB * 10**6:
            raise Refusal(f"It unpacks to more than the limit of {UNPACKED_MB:,} MB.")
        for name, member in own:
            with archive.open(member) as source, (folder / name).open("wb") as target:
                shutil.copyfileobj(source, target)
