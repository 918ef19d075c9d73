"""The kinds of tie. Each says what the other person is to whoever has it."""

from typing import Final, Literal

TieKind = Literal[
    "partner", "parent", "child", "sibling", "friend", "rival", "creditor", "debtor", "saviour",
    "saved",
]  # fmt: skip

PARTNER: Final = "partner"
PARENT: Final = "parent"
CHILD: Final = "child"
SIBLING: Final = "sibling"
FRIEND: Final = "friend"
RIVAL: Final = "rival"
CREDITOR: Final = "creditor"
DEBTOR: Final = "debtor"
SAVIOUR: Final = "saviour"  # they owe that one their life
SAVED: Final = "saved"
LOST: Final = "lost"  # a partner who has died or left

OF_OLD: Final = "they came together"  # the reason for a tie that is older than the colony
BLOOD: Final = (PARENT, CHILD, SIBLING)  # these outlast a death
_COUNTERPARTS: Final = {
    PARENT: CHILD, CHILD: PARENT, CREDITOR: DEBTOR, DEBTOR: CREDITOR, SAVIOUR: SAVED,
    SAVED: SAVIOUR,
}  # fmt: skip


def counterpart(kind: str) -> str:
    """What they are in turn to the other."""
    return _COUNTERPARTS.get(kind, kind)
