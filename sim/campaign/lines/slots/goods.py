"""Slots for goods: "5 rations, a lantern and 2 gp", "2d6 arrows" or "half the food"."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from sim.campaign.lines.lexicon import Lexicon
from sim.campaign.lines.slots.base import Line, Reading, Slot, Style
from sim.campaign.lines.slots.names import name_words, read_name
from sim.campaign.lines.words import COMMA, Word, count_of, is_count, is_number, joined, plain
from sim.core.errors import Refusal
from sim.core.money import coin_named, format_money, parse_money, smallest_coin
from sim.log.book import Entry
from sim.scenario.model.names import EVERYTHING

_DICE = re.compile(r"\d{0,9}d\d{1,9}([+-]\d{1,9})?")
_SHARES = {"all": "100%", "half": "50%", "a third": "33.3334%", "a quarter": "25%"}
_WHOSE = ("the", "his", "her", "their", "its", "our")
_MONEY = ("money", "coin", "coins")


class Lot(NamedTuple):
    name: str  # an item; for money "coin", or with dice the coin that they count
    amount: int | str  # a count, or dice


def _read_lot(line: Line, so_far: Reading) -> Iterator[tuple[Lot, Reading]]:
    """One kind of goods, and how much of it."""
    at, word = so_far.at, line.bare(so_far.at)
    if at == len(line.words):
        line.miss(at, 'Say what, as in "5 rations" or "2 gp".')
        return
    yield from _without_count(line, so_far)
    if _DICE.fullmatch(word) or is_count(word.removesuffix("x")):
        yield from _counted(line, so_far.then(at + 1), word.removesuffix("x"))
    elif found := re.fullmatch(r"(?P<n>\d[\d.,]*)(?P<of>[^\W\d]+)|(.+)=(\d+),?", word):
        parts = Line(line.lexicon, [Word(found["of"] or found[3])])
        for lot, reading in _counted(parts, Reading(0, {}), found["n"] or found[4], sure=True):
            yield lot, so_far.then(at + 1, loose=[at] if reading.loose else [])


def _without_count(line: Line, so_far: Reading) -> Iterator[tuple[Lot, Reading]]:
    """ "Lantern" is one, and "rations 3" three. "Rations" could be any number."""
    if is_number(line.bare(so_far.at)) or line.bare(so_far.at) in ("a", "an"):
        return
    whose = line.bare(so_far.at) in _WHOSE[1:]
    for item, after in read_name(line, so_far.then(so_far.at + whose), "item"):
        if re.fullmatch(r"x?\d{1,12}", number := line.bare(after.at)) and int(number.lstrip("x")):
            yield Lot(item, int(number.lstrip("x"))), after.then(after.at + 1, marks=["last lot"])
        spec = line.lexicon.scenario.items.get(item)
        plural = re.search("[^s]s$", line.words[after.at - 1].text)
        in_bulk = plural or (spec and (spec.meals or spec.fuel or spec.lot > 1))
        doubt = f"Say how many {item}." if in_bulk else ""
        yield Lot(item, 1), after.then(after.at, doubt=doubt, marks=[f"uncounted {after.at}"])


def _counted(
    line: Line, so_far: Reading, number: str, sure: bool = False
) -> Iterator[tuple[Lot, Reading]]:
    at, coins, rolled = so_far.at, line.lexicon.scenario.coins, _DICE.fullmatch(number)
    if at == len(line.words):
        line.miss(at, f"{number} of what? Name an item or a coin after it.")
        return
    try:
        for end in range(at + 1, min(at + 3, len(line.words)) + 1):
            typed = joined(line.words[at:end])
            if line.lexicon.exactly("item", typed):
                continue
            coin, doubt = coin_named(typed, coins), ""
            if coin is None and typed.casefold() in _MONEY[1:]:
                coin = smallest_coin(coins)
                doubt = "" if sure or len(coins) == 1 else "Name the coin."
            if coin and rolled:
                yield Lot(coin, number), so_far.then(end, doubt=doubt)
            elif coin:
                figure = number if is_number(number) else count_of(number)
                lot = Lot("coin", parse_money(f"{figure} {coin}", coins))
                yield lot, so_far.then(end, doubt=doubt)
        for item, after in read_name(line, so_far, "item"):
            yield Lot(item, number if rolled else count_of(number)), after
    except Refusal as refusal:
        line.miss(len(line.words) + 1, str(refusal))


def read_lots(line: Line, so_far: Reading) -> Iterator[tuple[list[Lot], Reading]]:
    """Any number of them, with commas or "and" between, or with nothing before a figure."""
    growing: list[tuple[list[Lot], Reading]] = [([], so_far)]
    for _ in range(20 * len(line.words)):  # far more ways than any real line has
        if not growing:
            return
        before, reading = growing.pop(0)
        for lot, after in _read_lot(line, reading):
            alone = "last lot" in after.marks  # in "rope 5 axes", five of which?
            if not (alone and before):
                yield [*before, lot], after
            at = line.past_joint(after.at)
            counted = f"uncounted {at}" not in after.marks and line.bare(at)[:1].isdecimal()
            if not alone and at < len(line.words) and (at > after.at or counted):
                growing.append(([*before, lot], after.then(at)))


def as_goods(lots: list[Lot]) -> Entry | None:
    """As a command's `items`, `coin` and `dice`. None if one thing has two rolls."""
    counts: dict[str, int] = {}
    dice: dict[str, str] = {}
    for name, amount in lots:
        if isinstance(amount, int):
            counts[name] = counts.get(name, 0) + amount
        elif name in dice:
            return None
        else:
            dice[name] = amount
    goods = {"coin": counts.pop("coin", 0), "items": counts, "dice": dice}
    return {key: value for key, value in goods.items() if value}


def goods_words(data: Entry, lexicon: Lexicon, style: Style) -> list[Word]:
    """The words for the `items`, `dice` and `coin`, which it takes out of `data`."""
    counts = [(name, f"{count:,}") for name, count in data.pop("items", {}).items()]
    lots = [
        [Word(amount), *name_words(name, style)]
        for name, amount in [*counts, *data.pop("dice", {}).items()]
    ]
    if coin := data.pop("coin", 0):
        lots.append(plain(format_money(coin, lexicon.scenario.coins)))
    return [word for lot in lots for word in (COMMA, *lot)][1:]


class Goods(Slot):
    label = "GOODS"

    def read(self, line: Line, so_far: Reading) -> Iterator[Reading]:
        for lots, reading in read_lots(line, so_far):
            if goods := as_goods(lots):
                yield reading.then(reading.at, goods)
        yield from self._share(line, so_far)

    def _share(self, line: Line, so_far: Reading) -> Iterator[Reading]:
        at = so_far.at
        two = f"{line.bare(at)} {line.bare(at + 1)}"
        if line.bare(at) == EVERYTHING:
            share = "100%"
        elif two in _SHARES:
            share, at = _SHARES[two], at + 2
        elif line.bare(at) in _SHARES or re.fullmatch(r"[\d.]+%", line.bare(at)):
            share, at = _SHARES.get(line.bare(at), line.bare(at)), at + 1
        else:
            return
        at += line.bare(at) == "of"
        at += line.bare(at) in _WHOSE
        word = line.bare(at)
        if word in (*_MONEY, "food", EVERYTHING) and not line.lexicon.exactly("item", word):
            yield so_far.then(at + 1, {"share": share, "of": "coin" if word in _MONEY else word})
        elif word not in ("a", "an") and at > so_far.at:
            for item, reading in read_name(line, so_far.then(at), "item"):
                yield reading.then(reading.at, {"share": share, "of": item})

    def write(self, data: Entry, lexicon: Lexicon, style: Style) -> list[Word]:
        words = goods_words(data, lexicon, style)
        if words or "share" not in data:
            return words
        share, what = data.pop("share"), data.pop("of")
        part = next((word for word, size in _SHARES.items() if size == share), share)
        if what == EVERYTHING and not lexicon.exactly("item", what):
            return plain(what if part == "all" else f"{part} of {what}")
        part += " the" if part in ("all", "half") else " of the"
        return plain(part) + (plain("money") if what == "coin" else name_words(what, style))


class Wares(Slot):
    """So many of one item."""

    label = "N ITEM"

    def read(self, line: Line, so_far: Reading) -> Iterator[Reading]:
        for lots, reading in read_lots(line, so_far):
            if len(lots) > 1 or lots[0].name == "coin":
                line.miss(reading.at + 1, 'Name one item, and put any agreed price after "for".')
            elif isinstance(lots[0].amount, str):
                line.miss(reading.at + 1, "A trade needs a number, and not dice.")
            else:
                yield reading.then(reading.at, {"item": lots[0].name, "count": lots[0].amount})

    def write(self, data: Entry, lexicon: Lexicon, style: Style) -> list[Word]:
        return [Word(f"{data.pop('count'):,}"), *name_words(data.pop("item"), style)]
