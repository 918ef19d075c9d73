"""Daily needs besides food. Amounts are in hundredths of a unit, and a lack in those of a day."""

from typing import Final

from sim.core.dice import Dice
from sim.rules.food import lack_after, perishes

MILD: Final = 3  # days: the most that the lack of a thing which cannot kill comes to
HARDINESS: Final = 5  # per cent longer that somebody lasts, for each point of Constitution


def units_on(day: int, daily: int) -> int:
    """Fractions of a unit add up over the days without being kept."""
    return daily * day // 100 - daily * (day - 1) // 100


def days_of(units: int, heads: int, daily: int) -> int:
    return 100 * units // max(1, heads * daily) if heads else 0


def units_for(days: int, heads: int, daily: int) -> int:
    return -(-days * heads * daily // 100)


def lack_after_day(deadly_after: int, lack: int, share: int) -> int:
    """After a day with `share` per cent of what they need. It goes as hunger does."""
    worst = 2 * deadly_after or MILD
    return min(lack_after(lack, 100, share, 1, worst), 100 * (worst + deadly_after))


def dies_of_lack(dice: Dice, deadly_after: int, before: int, after: int, con: int) -> bool:
    """With none at all, death is equally likely on each day from `deadly_after` to twice that."""
    grace = min(con * HARDINESS, 50) * deadly_after
    return deadly_after > 0 and perishes(
        dice, deadly_after, 2 * deadly_after, before - grace, after - grace
    )
