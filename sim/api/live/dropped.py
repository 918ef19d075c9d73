"""Files that the GM has dropped in, and the questions that reading them raises."""

import re
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any, BinaryIO, NamedTuple

import attrs

from sim.api.campaign import Changed, update
from sim.api.live.campaign import Campaign, Standing
from sim.api.recording import submit
from sim.campaign.updates import read_update
from sim.core.errors import Refusal
from sim.scenario.load import read_command, read_patch
from sim.scenario.model import limits
from sim.scenario.model.inline import as_toml
from sim.scenario.toml import files

KINDS = ("roster", "catalogue", "map", "calendar", "scenario")
_SUGGESTED = re.compile(
    r'\b(roster|catalogue|calendar) = (\{(?:"[^"]*"|[^{}"]|\{(?:"[^"]*"|[^{}"])*\})*\})'
)
_SEASONS = re.compile(r"Under \[calendar\], (say when each season begins): (seasons = \{.*?\})")
_YES_OR_NO = ("yes", "no")
_WORDS: dict[str, bool] = {"yes": True, "no": False, "not read": False}
# What each key of a sheet asks, and its answers if they are few.
_ASKS: dict[str, tuple[str, tuple[str, ...]]] = {
    "coin": ("In which coin is a bare price?", ()),
    "prices": ("Is a price for each, or for the lot?", ("each", "lot")),
    "weight_unit": ("In which unit is a bare weight?", ()),
    "weights": ('What does one "{}" weigh?', ()),
    "decimal": ("Which is the decimal mark?", (".", ",")),
    "abilities": ("Are abilities scores or modifiers?", ("scores", "modifiers")),
    "headings": ("Is a row with only a name a heading?", _YES_OR_NO),
    "totals": ("Is a row called Total a total?", _YES_OR_NO),
    "sub_rows": ("Does an indented row take the name above?", _YES_OR_NO),
    "columns": ('What does the column "{}" hold? Or type: not read', ()),
    "rarities": ('How rare is "{}"?', ("Widespread", "Appropriate", "Rare", "Exceptional", "none")),
    "sheet": ("Which tabs are to be read?", ()),
    "seasons": ("On which date does {} begin?", ()),
    "encoding": ("In which code page is it?", ()),
}


class Question(NamedTuple):
    key: str  # such as "catalogue:rarities:common"
    asks: str
    choices: tuple[str, ...]
    guess: str = ""


@attrs.define
class Dropped:
    """They lie in a `folder` of their own. `answers` are by the key of their question."""

    folder: Path
    answers: Mapping[str, str]
    home: str = ""  # the hex, on a map
    files: dict[str, str] = attrs.Factory(dict)  # the name of each kind

    def add(self, kind: str, name: str, file: BinaryIO) -> None:
        """Only the last part of its name is kept, so it cannot lie anywhere else."""
        last = re.split(r"[/\\]", name)[-1]
        name = re.sub(r"[^\w. ()-]", "_", last)[-100:].strip(". ") or kind
        if len(raw := file.read(limits.FILE_BYTES + 1)) > limits.FILE_BYTES:
            most = limits.FILE_BYTES // 10**6
            raise Refusal(f"It is past the limit of {most} MB for a file.", where=kind)
        path = self.folder / name
        if path.exists() and path.read_bytes() != raw:  # one workbook may be two kinds
            path = self.folder / f"{kind} {name}"
        path.write_bytes(raw)
        self.files[kind] = path.name

    def scenario_file(self, *kinds: str, **keys: Any) -> Path:
        """A scenario that has those keys, and names the files of those kinds."""
        for kind in set(kinds) & self.files.keys():
            if kind == "scenario":
                keys["extends"] = self.files[kind]
            else:
                keys[kind] = {**self._answered(kind), "file": self.files[kind]}
        if self.home and "map" in keys:
            keys["map"]["home"] = self.home
        path = self.folder / f"~{'+'.join(self.files.values())[:150]}.toml"
        text = "".join(f"{key} = {as_toml(value)}\n" for key, value in keys.items())
        path.write_text(text, encoding="utf-8")
        return path

    def _answered(self, kind: str) -> dict[str, Any]:
        table: dict[str, Any] = {}
        for whole, text in self.answers.items():
            of, key, within = [*whole.split(":", 2), "", ""][:3]
            value: Any = [tab.strip() for tab in text.split(",")] if key == "sheet" else text
            if of == kind and key in _ASKS and text:
                value = _WORDS.get(text.casefold(), value)
                table[key] = {**table.get(key, {}), within: value} if within else value
        return table

    def plainly(self, text: str) -> str:
        """Without the folder, the scenario that was made for them, and its keys."""
        text = text.replace(str(self.folder / "x")[:-1], "")
        text = re.sub(r"~[^\n]*?\.toml(, line \d+)?(, [\w.\[\]]+)?: ", "", text)
        text = _SEASONS.sub(r"Below, \1.", text).replace("`home` under [map]", "its hex as Home")
        return _SUGGESTED.sub("the answer below", text.replace("a `start_date`", "its first day"))

    def questions(self, *texts: str) -> list[Question]:
        """Those that have been answered, and those that these refusals or notes raise."""
        guesses = dict.fromkeys((key for key, text in self.answers.items() if text), "")
        texts = tuple(_SEASONS.sub(r"calendar = {\2}", text) for text in texts)
        for kind, table in (found for text in texts for found in _SUGGESTED.findall(text)):
            guesses |= dict(_guesses(kind, files.toml_value(table)))
        asked = []
        for whole, guess in guesses.items():
            of, key, within = [*whole.split(":", 2), "", ""][:3]
            if key in _ASKS and of in self.files:
                asks, choices = _ASKS[key]
                asked.append(Question(whole, asks.replace("{}", within), choices, guess))
        return asked


def _guesses(kind: str, table: dict[str, Any]) -> Iterator[tuple[str, str]]:
    for key, value in table.items():
        for within, guess in value.items() if isinstance(value, dict) else [("", value)]:
            text = ", ".join(guess) if isinstance(guess, list) else guess or "not read"
            yield f"{kind}:{key}:{within}", "" if "..." in str(text) else str(text)


def bring_in(campaign: Campaign, dropped: Dropped, preview: bool) -> Changed:
    """Into a campaign that has begun. A roster's people arrive, so it comes by itself."""
    now = campaign.now()
    if not dropped.files:
        raise Refusal("Choose a file first.")
    if "roster" not in dropped.files:
        file = dropped.scenario_file(*KINDS)
        if preview:
            return Changed(now.run, now.run.day, notes=read_update(now.run, file).notes)
        return update(campaign.log, file)
    if len(dropped.files) > 1:
        raise Refusal("Bring a roster in by itself, after any other file.", where="roster")
    patch, assumed = read_patch(dropped.scenario_file("roster"), now.today.scenario.coins)
    arrival = {"do": "arrive", "settlers": patch.get("settlers", [])}
    command = read_command(now.today.scenario, arrival, now.run.day)
    changed = submit(campaign.log, [command], preview=preview)
    return attrs.evolve(changed, notes=[*changed.notes, *assumed])


def shipped_parts(now: Standing) -> dict[str, bool]:
    """Whether the campaign has anything of each one's kind."""
    return {part: bool(getattr(now.today.scenario, part, None)) for part in files.shipped_parts()}
