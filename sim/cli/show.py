"""Prose on a terminal: wrapped to its width, and as plain text."""

import re
import shutil
import textwrap
from collections.abc import Iterable
from typing import TYPE_CHECKING

import click

from sim.api.printed import Printed, Row
from sim.cli.output import safe
from sim.core.command_line import quoted

if TYPE_CHECKING:
    from sim.api.printed import Briefing, Passage
    from sim.api.runs import Colony

NARROWEST, WIDEST = 40, 100  # columns
MARGIN = 9  # for the briefing's headings


def paragraph(text: str, lead: str = "", indent: int = 0) -> None:
    """Print text after a `lead` in bold, which is dropped when it is not to a terminal."""
    width = max(NARROWEST, min(WIDEST, shutil.get_terminal_size().columns - 1))
    lead, margin = safe(lead), " " * indent
    wrapped = textwrap.fill(
        lead + safe(text), width, subsequent_indent=margin, break_on_hyphens=False
    )
    bold = len(lead.rstrip())
    click.echo(click.style(wrapped[:bold], bold=True) + wrapped[bold:] if bold else wrapped)


def print_all(blocks: Iterable[Printed]) -> None:
    for block in blocks:
        if isinstance(block, Row):
            text = safe(block.text)
            click.echo(click.style(text, bold=True) if block.bold else text)
        else:
            paragraph(*block)


def print_briefing(briefing: "Briefing", run: object, players: bool = False) -> None:
    """A command that it ends a section with names the `run`, so that it can be pasted."""
    sky = f", {briefing.sky}" if briefing.sky else ""
    paragraph(sky, f"{briefing.title}, {briefing.dateline} (day {briefing.day:,})")
    for section in briefing.sections:
        heading = section.heading
        for block in section.sentences if section.itemised else [" ".join(section.sentences)]:
            if pointer := re.fullmatch(r"(For .*: frontier \w+) RUN(.*)", block):
                block = f"{pointer[1]} {quoted(run)}{pointer[2]}"
                block += " --players" if players else ""
            paragraph(block, heading.ljust(MARGIN), MARGIN + 2 * section.itemised)
            heading = ""


def print_status(colony: "Colony") -> None:
    """The briefing, and then the whole schedule unless the briefing had room for it."""
    briefing = colony.briefing()
    print_briefing(briefing, colony.folder)
    if to_come := colony.schedule_beyond(briefing):
        click.echo()
        paragraph("", "Scheduled")
        for date, what in to_come:
            paragraph(f"{date}: {what}.", "  ", 6)


def print_story(passages: "Iterable[Passage]") -> int:
    """Print each as it comes, and give how many there were."""
    count = 0
    for passage in passages:
        if passage.title and count:
            click.echo()
        count += 1
        if passage.itemised:
            paragraph("", passage.heading, 2)
            for sentence in passage.sentences:
                paragraph(sentence, "  ", 6)
        else:
            paragraph(" ".join(passage.sentences), f"{passage.heading}: ", 4)
    return count
