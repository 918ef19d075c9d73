"""For a line that cannot be read: what can be recorded of the things that it names."""

import re

from sim.campaign.lines.lexicon import Lexicon
from sim.campaign.lines.patterns import usage_of
from sim.campaign.lines.reading import plainly
from sim.campaign.lines.slots.base import Line, Reading
from sim.campaign.lines.slots.inventions import Rate
from sim.campaign.lines.slots.numbers import read_count, read_days
from sim.campaign.lines.slots.times import days_meant
from sim.campaign.lines.words import SMALL, Word, in_quotes, is_count, joined
from sim.campaign.lines.writing import text_of
from sim.core.matching import spelt
from sim.scenario.model.commands import VERBS

NO_OTHER = "Beyond the verbs in `frontier record --help`, there is no record for it."
_MORE = "For any other verb, see `frontier record --help`."
_LONGEST_NAME, _LONGEST_LINE = 4, 40  # in words
_PRICES = "prices {percent} {for_item} {at_market} {days}"
# By the kind of thing that is named, the most telling first.
_LINES = {
    "weather": ["weather {weather} {days}"],
    "fortune": ["fortune {fortune} {days}", "end {fortune}"],
    "ailment": ["injure {settler} {ailment} {days}", "heal {settler}"],
    "market": [
        "bring {market}", "hold {market} {some_days}", "delay {market} {some_days}", _PRICES,
    ],
    "building": ["build {building}", "damage {building}", "destroy {building}"],
    "item": ["give {goods} to {holder}", "use {goods} from {holder}", _PRICES],
    "activity": ["teach {settler} {activity}", "order {settler} {activity}"],
}  # fmt: skip


def about(lexicon: Lexicon, words: list[Word]) -> str:
    """The lines that may be meant. Empty if nothing is named."""
    if len(words) > _LONGEST_LINE:
        return ""
    line = Line(lexicon, words)
    named = {kind: name for kind in (*_LINES, "settler") if (name := _first(line, kind))}
    blanks, when = _blanks(line, named), _when(line)
    for kind in (kind for kind in _LINES if kind in named):
        read = [plainly(lexicon, [f"{it.format_map(blanks)} {when}"]) for it in _LINES[kind]]
        if lines := [f"`{text_of(lexicon, commands[0])}`" for commands in read if commands]:
            work = "These lines work" if lines[1:] else "This line works"
            return f'{work} for "{named[kind]}": {", ".join(lines)}. {_MORE}'
    for word in words[1:]:
        for stem in (word.bare, re.sub("(e?s|e?d)$", "", word.bare)):
            if stem in VERBS and stem not in ("set", "note", "use"):
                return f'For "{stem}", the line reads: {usage_of(stem)}.'
    return ""


def _first(line: Line, kind: str) -> str:
    """A name in full, or by whole words of it that fit no other."""
    for at in range(len(line.words)):
        for end in range(min(at + _LONGEST_NAME, len(line.words)), at, -1):
            typed = joined(line.words[at:end])
            names, exact = line.lexicon.meant(kind, typed)
            plain = not any(
                word.bare in SMALL or is_count(word.bare) for word in line.words[at:end]
            )
            if len(names) == 1 and (exact or (plain and {*spelt(typed)} <= {*spelt(names[0])})):
                return names[0]
    return ""


def _blanks(line: Line, named: dict[str, str]) -> dict[str, str]:
    """What the line itself gives, or else an example."""
    places = range(len(line.words))
    quoted = {kind: in_quotes(name) for kind, name in named.items()}
    spans = [read_days(line, at) for at in places if line.bare(at - 1) != "in"]
    days = next((f"for {span} days" for span in spans if span), "")
    counts = [read_count(line, at) for at in places if not read_days(line, at)]
    rates = [it for at in places for it in Rate("percent", "").read(line, Reading(at, {}))]
    return {
        "settler": "",
        **quoted,
        "days": days,
        "some_days": days or "for 3 days",
        "percent": rates[0].data["percent"] if rates else "200%",
        "for_item": f"for {quoted['item']}" if "item" in named else "",
        "at_market": f"at {quoted['market']}" if "market" in named else "",
        "goods": f"{next(filter(None, counts), 1)} {quoted.get('item', '')}",
        "holder": quoted.get("settler", "store"),
    }


def _when(line: Line) -> str:
    for at in range(len(line.words)):
        for end, _ in days_meant(line, at):
            return joined(line.words[at:end])
    return ""
