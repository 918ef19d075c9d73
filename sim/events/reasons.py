"""Why a settler takes a job, and what they complain of, as the log has it.

A reason is an identifier, and may have a subject after a colon: "short_of:wood". The words for them
are in `sim.report.text.reasons`.
"""

import re
from typing import Final

PLAYER: Final = "player"
LAID_UP: Final = "laid_up"  # with an ailment
ORDERED: Final = "ordered"
A_CHILD: Final = "child"
MOURNING: Final = "mourning"
FOOD_RUNNING_OUT: Final = "food_running_out"
LAYING_IN: Final = "laying_in"
LARDER_LOW: Final = "larder_low"
FRESH_FOOD: Final = "fresh_food"
FOR_HOME: Final = "for_home"
WILL_ROT: Final = "will_rot"  # a food
SHORT_OF: Final = "short_of"  # an item
FOR_SALE: Final = "for_sale"  # an item
BUILDING: Final = "building"  # a building
SCOUTING: Final = "scouting"
PUBLIC_WAGE: Final = "public_wage"
POST: Final = "post"  # at a building
WORKING_OFF: Final = "working_off"
SAVING_FOOD: Final = "saving_food"
MONEY_ENOUGH: Final = "money_enough"
NO_WORK: Final = "no_work"

# Grievances. They are also the causes of leaving, which forecasts count under these names.
HUNGER: Final = "hunger"
COLD: Final = "cold"
DREAD: Final = "fear of the lean season"
NO_ROOF: Final = "no roof"
DEBT: Final = "debt"
GRIEF: Final = "grief"
ILL_NAME: Final = "the colony's ill name"

FULL: Final = "full"  # why no newcomers come, besides some of those grievances

OLD_AGE: Final = "old age"  # a cause of death that is no risk: forecasts count it apart
ORPHANED: Final = "nobody was left to raise them"

# Why the colony moves people to or from an outpost, or gives it up.
WORK_FOR_MORE: Final = "there was work for more hands"
TOO_LITTLE_WORK: Final = "there was too little work for them"
TOO_LITTLE_FOOD: Final = "there was too little food for so many"
WANTED_AT_HOME: Final = "home was short of hands"
STARVED_OUT: Final = "its people were starving"
RAN_DRY: Final = "it could not be kept in {need}"
NO_SHELTER: Final = "the cold was coming, and it had too few roofs"
TOO_FEW: Final = "too few were left to keep it up"
NO_USE: Final = "home had no more use for it"
WORKED_OUT: Final = "its site was worked out"
NOBODY_LEFT: Final = "nobody was left there"

# Format 1 gave reasons in prose.
_FORMAT_1: Final = {
    "a player's character": PLAYER,
    "laid up with (.+)": LAID_UP,
    "a standing order": ORDERED,
    "food is running out": FOOD_RUNNING_OUT,
    "food must be laid in for the lean season": LAYING_IN,
    "the larder is low": LARDER_LOW,
    "the colony needs fresh food": FRESH_FOOD,
    "(.+) will rot if it is not preserved": WILL_ROT,
    "the store is short of (.+)": SHORT_OF,
    "traders will pay for (.+)": FOR_SALE,
    "the (.+) needs builders": BUILDING,
    "there is land still to be found": SCOUTING,
    "the treasury pays for public work": PUBLIC_WAGE,
    "arrears must be worked off": WORKING_OFF,
    "resting saves food": SAVING_FOOD,
    "there is money enough in hand": MONEY_ENOUGH,
    "there is no paid work": NO_WORK,
}


def about(reason: str, subject: str) -> str:
    return f"{reason}:{subject}"


def out_of(need: str) -> str:
    """The risk of it, as the world marks it and a forecast counts it."""
    return f"out of {need}"


def parts(logged: str) -> tuple[str, str]:
    """The identifier and the subject of a reason, in a log of any format."""
    reason, _, subject = logged.partition(":")
    if not reason.isidentifier():
        for prose, meant in _FORMAT_1.items():
            if found := re.fullmatch(prose, logged):
                return meant, "".join(found.groups())
    return reason, subject
