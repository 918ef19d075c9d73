"""Addressed dice: a roll is a function of (seed, day, purpose, who, nth).

There is no generator state to save, and nothing that happens to Ada changes Bram's rolls.
Hashed bytes of 240 and over are dropped, which leaves digits that every common die divides evenly.
"""

from collections.abc import Sequence
from hashlib import shake_128
from typing import Final

from sim.core.errors import OutOfDice, Refusal
from sim.core.units import WHOLE

BASE: Final = 240
UNEVEN: Final = bytes(range(BASE, 256))
PAGE_DAYS: Final = 64
ROW: Final = 11  # digits a day: the lanes below, side by side


class Purpose:
    """What a roll is for. One that is rolled daily has a `width`: so many digits for each day are
    hashed a page of days at a time. Each has pages of its own, unless it has a `lane`."""

    def __init__(self, name: str, width: int = 0, lane: int = -1) -> None:
        self.name = name
        self.width = width
        self.lane = lane


# These share a page, which is full: a change to it would change every seed's rolls.
WORK: Final = Purpose("work", 4, 0)
WEAR: Final = Purpose("wear", 1, 4)
DANGER: Final = Purpose("danger", 1, 5)
HEALTH: Final = Purpose("health", 1, 6)
SPOILAGE: Final = Purpose("spoilage", 1, 7)
WHIM: Final = Purpose("whim", 1, 8)
RECKONING: Final = Purpose("reckoning", 2, 9)


def hashed_digits(address: str, count: int) -> bytes:
    """At least `count` even digits, the same for one address on every machine."""
    hashed = shake_128(address.encode("utf-8", "surrogatepass"))
    digits = b""
    size = count
    while len(digits) < count:
        size += size // 10 + 8
        digits = hashed.digest(size).translate(None, UNEVEN)
    return digits


class Dice:
    """The dice of one settler, market or other roller. `aim` them, then roll."""

    def __init__(self, seed: str, who: str, watched: bool = False) -> None:
        self.address = f"{len(seed)}:{seed}:{len(who)}:{who}"
        self.watched = watched
        self.seen: dict[str, list[int]] = {}  # since the last aim, if watched
        self.page = b""
        self.page_number = -1
        self.own_pages: dict[str, tuple[int, bytes]] = {}  # by purpose, with their numbers
        self.day = 0
        self.purpose = WORK
        self.digits = b""
        self.at = 0
        self.end = 0
        self.spills = 0

    def aim(self, day: int, purpose: Purpose) -> None:
        self.day = day
        self.purpose = purpose
        self.spills = 0
        at = 0
        if purpose.lane >= 0:
            if day // PAGE_DAYS != self.page_number:
                self.turn_page(day)
            self.digits = self.page
            at = day % PAGE_DAYS * ROW + purpose.lane
        elif purpose.width:
            self.digits = self.own_page(day // PAGE_DAYS, purpose)
            at = day % PAGE_DAYS * purpose.width
        self.at = at
        self.end = at + purpose.width
        if self.watched:
            self.seen = {}

    def turn_page(self, day: int) -> None:
        self.page_number = day // PAGE_DAYS
        self.page = hashed_digits(f"{self.address}:page {self.page_number}", PAGE_DAYS * ROW)

    def own_page(self, number: int, purpose: Purpose) -> bytes:
        kept = self.own_pages.get(purpose.name)
        if kept is not None and kept[0] == number:
            return kept[1]
        address = f"{self.address}:page {number}:{purpose.name}"
        page = hashed_digits(address, PAGE_DAYS * purpose.width)
        self.own_pages[purpose.name] = (number, page)
        return page

    def digit(self) -> int:
        if self.at == self.end:
            self.spills += 1
            address = f"{self.address}:{self.day}:{self.spills}:{self.purpose.name}"
            self.digits = hashed_digits(address, 16 if self.spills == 1 else 128)
            self.at = 0
            self.end = len(self.digits)
        self.at += 1
        return self.digits[self.at - 1]

    def below(self, count: int) -> int:
        """One of 0 to count - 1, evenly. For picks that are not shown as dice."""
        while True:
            drawn = self.digit()
            span = BASE
            while span < count:
                drawn = drawn * BASE + self.digit()
                span *= BASE
            if drawn < span - span % count:
                return drawn % count

    def roll(self, sides: int) -> int:
        at = self.at
        if at < self.end and BASE % sides == 0:
            self.at = at + 1
            face = self.digits[at] % sides + 1
        else:
            face = self.below(sides) + 1
        if self.watched:
            self.seen.setdefault(f"d{sides}", []).append(face)
        return face

    def chance(self, millionths: int) -> bool:
        """True with exactly that chance. Reads one digit, and more only to break a tie."""
        while 0 < millionths < WHOLE:
            millionths = millionths * BASE - self.digit() * WHOLE
        return millionths > 0

    def risks(self, day: int, purpose: Purpose, millionths: int) -> bool:
        """`aim` and `chance` in one. Most days, one look at a page rules a risk out."""
        first = 0
        if purpose.lane >= 0:
            if day // PAGE_DAYS != self.page_number:
                self.turn_page(day)
            first = self.page[day % PAGE_DAYS * ROW + purpose.lane]
        elif purpose.width:
            first = self.own_page(day // PAGE_DAYS, purpose)[day % PAGE_DAYS * purpose.width]
        if first * WHOLE >= millionths * BASE:
            return False
        self.aim(day, purpose)
        return self.chance(millionths)

    def weighted(self, weights: list[int]) -> int:
        """An index, picked in proportion to its weight."""
        drawn = self.below(sum(weights))
        index = 0
        while drawn >= weights[index]:
            drawn -= weights[index]
            index += 1
        return index


class RealDice(Dice):
    """Faces rolled at the table, handed out in order."""

    def __init__(self, faces: Sequence[int]) -> None:
        super().__init__("", "table", True)
        self.faces = list(faces)

    def roll(self, sides: int) -> int:
        if not self.faces:
            raise OutOfDice(sides)
        face = self.faces.pop(0)
        if not 1 <= face <= sides:
            raise Refusal(f"A d{sides} cannot show {face}. Give the dice in the order rolled.")
        self.seen.setdefault(f"d{sides}", []).append(face)
        return face
