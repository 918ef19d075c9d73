"""What a settler may want, as the log has it: a kind, and perhaps a subject after a colon.

The words for them are in `sim.report.text.folk`.
"""

from typing import Final

ROOF: Final = "roof"
PARTNER: Final = "partner"  # once they are courting, the one whom they court
CHILD: Final = "child"
TRADE: Final = "trade"  # an activity
THING: Final = "thing"  # an item
DEBT: Final = "debt"  # a creditor, or else the store
REPAY: Final = "repay"  # the one to whom they owe their life
SAVINGS: Final = "savings"  # a sum
DISCOVERY: Final = "discovery"
ROAD: Final = "road"
BUILDING: Final = "building"  # a building
FRIEND: Final = "friend"
PEACE: Final = "peace"  # a rival
OUTDO: Final = "outdo"  # a rival
STONE: Final = "stone"  # one of the dead
RAISE: Final = "raise"  # a child
TEACH: Final = "teach"  # a pupil
QUIET: Final = "quiet"

KINDS: Final = (
    ROOF, PARTNER, CHILD, TRADE, THING, DEBT, REPAY, SAVINGS, DISCOVERY, ROAD, BUILDING, FRIEND,
    PEACE, OUTDO, STONE, RAISE, TEACH, QUIET,
)  # fmt: skip
FOR_MONEY: Final = (THING, DEBT, REPAY, SAVINGS, OUTDO, STONE)  # they work more, and spend less


def parts(want: str) -> tuple[str, str]:
    kind, _, subject = want.partition(":")
    return kind, subject
