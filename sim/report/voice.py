"""A scenario's own terms: its coins, dates, goods, work and dice."""

import re
from collections.abc import Mapping
from functools import lru_cache

from sim.log.book import Entry
from sim.money import format_money
from sim.report import words
from sim.scenario.model import Scenario
from sim.units import WHOLE
from sim.world.goods import COIN, FINE

SETTLER = "settler:"
WORK = frozenset(
    ("foraged", "hunted", "gathered", "crafted", "preserved", "built", "scouted", "laboured")
)
_PAST = {
    "is": "was",
    "needs": "needed",
    "must": "had to",
    "will": "would",
    "saves": "saved",
    "pays": "paid",
}
_PRESENT = re.compile(rf"\b({'|'.join(_PAST)})\b")


class Voice:
    """Every method takes a name that the scenario no longer has, too."""

    _last: "Voice | None" = None

    def __init__(self, scenario: Scenario) -> None:
        self.scenario = scenario
        # The kinds of event that are somebody's day of work.
        self.work = WORK | {spec.event for spec in scenario.activities.values() if spec.event}
        self.meals = {name: spec.meals for name, spec in scenario.items.items() if spec.meals}
        self.materials = {item for recipe in scenario.recipes.values() for item in recipe.from_}

    @classmethod
    def of(cls, scenario: Scenario) -> "Voice":
        """Cheap to ask for on each day of a run."""
        if cls._last is None or cls._last.scenario is not scenario:
            cls._last = cls(scenario)
        return cls._last

    def money(self, amount: int) -> str:
        return format_money(amount, self.scenario.coins)

    def date(self, day: int) -> str:
        """In full. Day 0 is dated as day 1, whose morning it is."""
        return str(self.scenario.date(max(1, day)))

    def dated(self, day: int) -> str:
        return f"{self.date(day)} (day {day:,})"

    def near(self, day: int, today: int) -> str:
        """Without the year, if it is this year or close to today."""
        date, year = self.scenario.date(max(1, day)), self.scenario.date(max(1, today)).year
        close = date.year == year or 3 * abs(today - day) < self.scenario.calendar.year_length
        return f"{date.day} {date.month.name}" if close else str(date)

    def span(self, first: int, last: int, today: int) -> str:
        """ "3 Frost", "3 to 9 Frost" or "3 Frost to 2 Thaw"."""
        start, end = self.scenario.date(max(1, first)), self.scenario.date(max(1, last))
        if start == end:
            return self.near(last, today)
        one_month = (start.month, start.year) == (end.month, end.year)
        return f"{start.day if one_month else self.near(first, today)} to {self.near(last, today)}"

    def amount(self, count: int, item: str) -> str:
        """ "9 provender", "an axe", "two pairs of boots", "3 sp"."""
        return self.money(count) if item == COIN else _amount(count, item, self._in_bulk(item))

    def amounts(self, counts: Mapping[str, int], most: int = 5) -> str:
        parts = [self.amount(count, item) for item, count in counts.items() if count]
        return words.listed(parts, most, "other thing")

    def some(self, item: str) -> str:
        """As in "short of ...": "wood", "axes"."""
        return item if self._in_bulk(item) or words.is_stuff(item) else words.plural(item)

    def one(self, item: str) -> str:
        """As in "looked for ...": "wood", "an axe"."""
        one = self.amount(1, item)
        return item if one.startswith("1 ") else one

    def worth(self, item: str) -> int:
        spec = self.scenario.items.get(item) or self.scenario.items.get(item.removeprefix(FINE))
        if spec is None:
            return 0
        fine = item not in self.scenario.items
        return spec.cost * self.scenario.rules.craft.quality // WHOLE if fine else spec.cost

    def _in_bulk(self, item: str) -> bool:
        spec = self.scenario.items.get(item) or self.scenario.items.get(item.removeprefix(FINE))
        return spec is not None and spec.lot > 1

    def did(self, activity: str) -> str:
        spec = self.scenario.activities.get(activity)
        return spec.past if spec and spec.past else f"spent the day {words.doing(activity)}"

    def trade(self, activity: str) -> str:
        """What one who is trained in it is called, if anything."""
        spec = self.scenario.activities.get(activity)
        return spec.trade if spec else ""

    def ailment(self, name: str) -> str:
        """ "fever", "a wound"."""
        spec = self.scenario.ailments.get(name)
        return words.an(name) if (spec.injury if spec else name != "hunger") else name

    def because(self, reason: str) -> str:
        """The clause for a reason that the log gives for a choice."""
        if reason == "a standing order":
            return "under a standing order"
        if reason.startswith("laid up with "):
            return f"laid up with {self.ailment(reason.removeprefix('laid up with '))}"
        if reason == "a player's character":
            return "as a player's character"
        return "because " + _PRESENT.sub(lambda verb: _PAST[verb[0]], reason)

    def roll(self, event: Entry) -> str:
        """The event's dice, and how its check adds up: "d20 14 + d6 3 + 2 = 19"."""
        rules = self.scenario.rules
        dice = {die: list(faces) for die, faces in event.get("dice", {}).items()}
        main, training = f"d{rules.check.die}", f"d{rules.check.training_die}"
        if len(event.get("checks", ())) > 1:
            return f"checks {', '.join(map(str, event['checks']))}, from {_faces(dice)}"
        if not dice.get(main) or not ("check" in event or "bonus" in event):
            return _faces(dice)
        total = dice[main].pop(0)
        parts = [f"{main} {total}"]
        penalty = rules.craft.challenge * len(event.get("challenges", ()))
        check = event.get("check", total + event.get("bonus", 0))
        # A d6 may be for the yield. It is for training if the check does not add up without it.
        if dice.get(training) and check - total - penalty != event.get("bonus"):
            total += dice[training][0]
            parts.append(f"+ {training} {dice[training].pop(0)}")
        parts += [f"{'-+'[n > 0]} {abs(n)}" for n in (check - total - penalty, penalty) if n]
        text = " ".join(parts) + (f" = {check}" if len(parts) > 1 else "")
        if "target" in event:
            text += f", needing {event['target']}"
        return f"{text}; then {rest}" if (rest := _faces(dice)) else text


def account(name: str) -> str:
    """ "Ada", "the store", "the caravan"."""
    kind, _, own = name.partition(":")
    return own if kind == "settler" else words.the(own or kind)


def _faces(dice: Mapping[str, list[int]]) -> str:
    return ", ".join(
        f"{len(faces)}{die} {' '.join(map(str, faces))}" if faces[1:] else f"{die} {faces[0]}"
        for die, faces in dice.items()
        if faces
    )


@lru_cache(maxsize=4096)
def _amount(count: int, item: str, in_bulk: bool) -> str:
    if unit := words.measure(item):
        return f"{words.several(count, unit)} of {item}"
    if count == 1 and words.is_plural(item):
        return f"1 unit of {item}"
    if in_bulk or words.is_stuff(item):
        return f"{count:,} {item}"
    return words.several(count, item)
