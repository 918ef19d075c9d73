"""A folder of campaigns. Each is found by its key, and no key is ever made into a path."""

import contextlib
import os
import re
import shutil
import tempfile
import threading
from collections.abc import Iterator
from pathlib import Path

from sim.api.live.campaign import Campaign
from sim.log.files import make_folder
from sim.log.run import LOG
from sim.scenario.toml.files import confined_to

DEPTH = 2  # so that the runs in runs/ are found
SCRATCH = ".frontier"


class Library:
    def __init__(self, folder: str | Path) -> None:
        self.folder = make_folder(Path(folder)).resolve()
        self.adding = threading.Lock()  # held from choosing a new campaign's folder to filling it
        self._open: dict[str, Campaign] = {}

    def campaigns(self) -> list[Campaign]:
        """The one that was last played first."""
        found = {self.key_of(folder): folder for folder in self._folders(self.folder, DEPTH)}
        kept = [self._open.setdefault(key, Campaign(key, it)) for key, it in found.items()]
        return sorted(kept, key=lambda campaign: -campaign.written)

    def find(self, key: str) -> Campaign | None:
        if key not in self._open:
            self.campaigns()
        campaign = self._open.get(key)
        return campaign if campaign and self._holds_a_run(campaign.folder) else None

    def key_of(self, folder: Path) -> str:
        return "~".join(folder.relative_to(self.folder).parts) or "~"

    def folder_for(self, name: str) -> Path:
        """Where a new campaign of that name belongs, on any system."""
        stem = re.sub(r"[\W_]+", "-", name.casefold())[:60].strip("-") or "campaign"
        reserved = re.fullmatch(r"con|prn|aux|nul|(com|lpt)\d|runs", stem)
        return self.folder / (f"{stem}-campaign" if reserved else stem)

    def confined(self) -> contextlib.AbstractContextManager[None]:
        """Meanwhile, no scenario can name a file outside the folder."""
        return confined_to(self.folder)

    @property
    def scratch(self) -> Path:
        """For files that are not kept."""
        return make_folder(self.folder / SCRATCH)

    @contextlib.contextmanager
    def draft(self) -> Iterator[Path]:
        """An empty folder, which goes unless it has been moved."""
        outer = Path(tempfile.mkdtemp(dir=self.scratch))
        try:
            yield make_folder(outer / "draft")  # with the user's usual permissions
        finally:
            shutil.rmtree(outer, ignore_errors=True)

    def _folders(self, folder: Path, depth: int) -> Iterator[Path]:
        if self._holds_a_run(folder):
            yield folder
        with contextlib.suppress(OSError):
            for entry in list(os.scandir(folder)) if depth else ():
                if entry.is_dir(follow_symlinks=False) and not entry.name.startswith("."):
                    yield from self._folders(Path(entry.path), depth - 1)

    def _holds_a_run(self, folder: Path) -> bool:
        """One whose log, cuts or caches are links to somewhere else is not served."""
        try:
            own = [folder, *folder.glob("events.*")] if (folder / LOG).is_file() else []
            return bool(own) and all(it.resolve().is_relative_to(self.folder) for it in own)
        except OSError:
            return False
