"""The shapes in which the other modules give text, for an interface to lay out."""

from typing import TYPE_CHECKING

from sim.report.terminal.rows import Paragraph as Paragraph
from sim.report.terminal.rows import Printed as Printed
from sim.report.terminal.rows import Row as Row

if TYPE_CHECKING:  # they are slow to load, and the shop needs neither
    from sim.report.briefing import Briefing as Briefing
    from sim.report.saga.chronicle import Passage as Passage
