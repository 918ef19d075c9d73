"""What a terminal is given to print."""

from typing import NamedTuple


class Row(NamedTuple):
    """Printed as it is, since it is set in columns."""

    text: str
    bold: bool = False


class Paragraph(NamedTuple):
    """Wrapped to the terminal's width, after a `lead` in bold."""

    text: str
    lead: str = ""
    indent: int = 0


Printed = Row | Paragraph
