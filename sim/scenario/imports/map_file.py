"""Reading a map's file, whichever program saved it."""

from pathlib import Path

from sim.core.errors import Refusal
from sim.scenario.imports.drawing import Drawing
from sim.scenario.toml import files


def read_map(path: Path) -> Drawing:
    if path.suffix.lower() in (".png", ".jpg", ".jpeg", ".svg", ".pdf", ".hxm"):
        raise Refusal(
            f"{path.name} cannot be read as a map.",
            mend="Name the text that Text Mapper drew it from, or Worldographer's own .wxx file.",
        )
    try:
        if path.suffix.lower() == ".wxx":
            from sim.scenario.imports.worldographer import read_worldographer

            return read_worldographer(files.read_bytes(path))
        from sim.scenario.imports.text_mapper import read_text_mapper

        text, unicode = files.read_text(path)
        drawing = read_text_mapper(text)
        if not unicode:
            drawing.losses.append(files.as_western(text))
        return drawing
    except Refusal as refusal:
        if path.name in refusal.what:
            raise
        raise refusal.within(path.name) from None
