"""The parts of a line that a GM types: names, goods and numbers, matched forgivingly."""

import re
from collections.abc import Iterable, Sequence

from sim.core.errors import Refusal
from sim.core.matching import find, match
from sim.core.money import coin_named, parse_money, parse_number
from sim.log.book import Book, Entry
from sim.scenario.model import limits
from sim.scenario.model.commands import Arrive

Words = list[str]
_LONGEST_NAME = 6  # words, unless it is quoted
_NUMBER = re.compile(r"[+-]?\d[\d.,/]*")
_SMALL = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_SPELT = {"a": "1", "an": "1"} | {word: str(count) for count, word in enumerate(_SMALL, 1)}
_UNITS = {"day": 1, "week": 7, "fortnight": 14}
_ENDINGS = (("s", ""), ("es", ""), ("ies", "y"), ("ves", "f"), ("ves", "fe"))
_STORE = ("colony", "treasury", "stores", "settlement")


def words_of(line: Sequence[str]) -> Words:
    """The words of a line. One that came in one piece is split, but for what is in quotes."""
    if sum(map(len, line)) > limits.TEXT:
        raise Refusal(f"The line is past the limit of {limits.TEXT:,} characters.")
    if len(line) == 1:
        line = [quoted or bare for quoted, bare in re.findall(r'"([^"]*)"|(\S+)', line[0])]
    return [word.strip() for word in line if word.strip()]


def split(words: Words, *keywords: str) -> tuple[Words, dict[str, Words]]:
    """The words before any of the keywords, and the words after each."""
    head: Words = []
    phrases: dict[str, Words] = {}
    current = head
    for word in words:
        if word.lower() in phrases:
            raise Refusal(f'"{word}" comes twice. Put quotes around a name that has it.')
        if word.lower() in keywords:
            current = phrases[word.lower()] = []
        else:
            current.append(word)
    for keyword, phrase in phrases.items():
        if not phrase:
            raise Refusal(f'Something is missing after "{keyword}".')
    return head, phrases


def is_number(word: str) -> bool:
    return _NUMBER.fullmatch(word) is not None


def is_count(word: str) -> bool:
    """In figures or in words."""
    return is_number(word) or word.lower() in _SPELT


def count_of(word: str) -> int:
    number = parse_number(_SPELT.get(word.lower(), word))
    if number.denominator != 1 or not 1 <= number <= limits.COUNT:
        raise Refusal(f'"{word}" must be a whole number from 1 to {limits.COUNT:,}.')
    return int(number)


def days_at_end(words: Words) -> tuple[Words, int] | None:
    """The words before a closing "for 3 days" or "a week", and its days."""
    parts = " ".join(words).split()
    unit = _UNITS.get(parts[-1].lower().removesuffix("s")) if parts else None
    if not (unit and parts[1:] and is_count(parts[-2])):
        return None
    before = parts[:-3] if find(" ".join(parts[-3:-2]), ["for"]) else parts[:-2]
    return before, unit * count_of(parts[-2])


def named(words: Words, names: Iterable[str], what: str) -> str:
    """The name that all of the words mean."""
    if not words:
        raise Refusal(f"Say which {what}.")
    names, typed = list(names), " ".join(words)
    bare = re.sub("^(an?|the) ", "", typed, flags=re.IGNORECASE)
    singulars = (re.sub(f"{end}$", one, bare, flags=re.IGNORECASE) for end, one in _ENDINGS)
    exact = (find(guess, names) for guess in (typed, bare, *singulars))
    return next(filter(None, exact), None) or match(bare, names, what)


def leading(words: Words, names: Iterable[str], what: str) -> tuple[str, Words]:
    """The longest name that the words begin with, and the words after it."""
    names = list(names)
    for length in range(min(len(words), _LONGEST_NAME), 1, -1):
        typed = " ".join(words[:length])
        if (name := find(typed, names)) is not None:
            return name, words[length:]
        if not any(map(is_number, words[:length])):
            try:
                return match(typed, names, what), words[length:]
            except Refusal:
                continue
    return named(words[:1], names, what), words[1:]


class Lexicon:
    """What can be named in a colony today."""

    def __init__(self, book: Book) -> None:
        self.book, self.scenario = book, book.scenario
        fates = book.settlers
        coming = [
            settler.name
            for event in self.scenario.events
            if isinstance(event, Arrive) and (event.day or 0) > book.day
            for settler in event.settlers
        ]
        self.gone = [name for name, values in fates.items() if "fate" in values]
        here = [name for name, values in fates.items() if "fate" not in values]
        self.settlers = list(dict.fromkeys(here + list(filter(None, coming))))
        self.holders = ["store", *self.settlers, *self.scenario.markets]

    def settler(self, words: Words) -> tuple[str, Words]:
        """The settler that the words begin with, and the rest."""
        return self._among(words, self.settlers, "settler")

    def holder(self, words: Words) -> tuple[str, Words]:
        """As `settler`, but it may be the store or a market."""
        if len(words) > 1 and words[0].lower() == "the" and not find(" ".join(words), self.holders):
            words = words[1:]
        if (
            words
            and find(words[0], _STORE)
            and not any(find(words[0], name.split()) for name in self.holders)
        ):
            return "store", words[1:]
        return self._among(words, self.holders, "settler, store or market")

    def company(self, words: Words, holders: bool = False) -> tuple[Words, Words] | None:
        """Those whom the words begin with, as in "Ada, Bram and Cora" or "the party", if any."""
        if [word.lower() for word in words[:2]] == ["the", "party"]:
            fates = self.book.settlers
            if party := [name for name in self.settlers if fates.get(name, {}).get("player")]:
                return party, words[2:]
            raise Refusal('"The party" is the players\' characters, and there are none.')
        try:
            name, rest = (self.holder if holders else self.settler)(words)
        except Refusal:
            return None
        if find(" ".join(rest[:1]), ("and", "&")):
            other, rest = self.settler(rest[1:])
            return list(dict.fromkeys([name, other])), rest
        # What follows a comma may be a cause: "Ada, old age" is not also Old Tam.
        more = self.company(rest) if words[-len(rest) - 1].endswith(",") else None
        if more and (more[0][1:] or not more[1]):
            return list(dict.fromkeys([name, *more[0]])), more[1]
        return [name], rest

    def share(self, words: Words, holder: str) -> Entry:
        """As `goods`, for words like "half the food" or "all of the money" that a holder has."""
        kind = "settler" if holder in self.settlers else "market"
        has = self.book.holdings.get(holder if holder == "store" else f"{kind}:{holder}", {})
        what = [word for word in words[1:] if not find(word, ("of", "the", "his", "her", "their"))]
        items = self.scenario.items
        if find(typed := " ".join(what), ("money", "coin", "coins")):
            wanted = ["coin"]
        elif find(typed, ["food"]) and not find(typed, items):
            wanted = [name for name, spec in items.items() if spec.meals]
        else:
            wanted = [named(what, items, "item")]
        parts = 2 if words[0].lower() == "half" else 1
        counts = {item: count for item in wanted if (count := has.get(item, 0) // parts)}
        if not counts:
            raise Refusal(f'"{" ".join(words)}" comes to nothing today.')
        return counts if "coin" in counts else {"items": counts}

    def _among(self, words: Words, names: list[str], what: str) -> tuple[str, Words]:
        # Whoever is gone counts by their full name only, and the game says what became of them.
        meant = (find(" ".join(words[:n]), self.gone) for n in range(1, _LONGEST_NAME))
        return leading(words, names + list(dict.fromkeys(filter(None, meant))), what)

    def goods(self, words: Words) -> Entry:
        """The `items` and `coin` of words like "5 rations, a lantern and 2 gp"."""
        held = (item for account in self.book.holdings.values() for item in account)
        known = [item for item in dict.fromkeys([*self.scenario.items, *held]) if item != "coin"]
        items: dict[str, int] = {}
        coin = 0
        for number, name in _lots(words, known):
            typed = " ".join(name)
            if typed.lower() in ("coin", "coins") and number:
                coin += count_of(number)
            elif number and not find(typed, known) and coin_named(typed, self.scenario.coins):
                coin += parse_money(f"{number} {typed}", self.scenario.coins)
            elif not name:
                raise Refusal(f"{number} of what? Name an item or a coin after it.")
            else:
                item = named(name, known, "item")
                items[item] = items.get(item, 0) + count_of(number or "1")
        if not (items or coin):
            raise Refusal('Say what, as in "5 rations" or "2 gp".')
        return {key: value for key, value in (("items", items), ("coin", coin)) if value}


def _lots(words: Words, known: list[str]) -> list[tuple[str, Words]]:
    """Each number, or "", with the words of the name that it counts."""
    lots: list[tuple[str, Words]] = []
    ended = True
    for piece, is_name in _pieces(words, known):
        word = piece.lower() if not is_name else ""
        if word in (",", "and"):
            ended = True
        elif is_number(word) or (ended and word in _SPELT):
            lots.append((_SPELT.get(word, word), []))
            ended = False
        elif ended:
            lots.append(("", [piece]))
            ended = False
        else:
            lots[-1][1].append(piece)
    if len(lots) == 2 and not lots[0][0] and not lots[1][1]:  # "rations 5"
        return [(lots[1][0], lots[0][1])]
    return lots


def _pieces(words: Words, known: list[str]) -> Iterable[tuple[str, bool]]:
    """Words, with "5cp" and "rations," taken apart, unless together they are an item's name."""
    confusing = re.compile(rf"\d|,|\b(and|{'|'.join(_SMALL)})\b", re.IGNORECASE)
    awkward = [name for name in known if confusing.search(name)]
    parts = [part for word in words for part in word.split()]
    while parts:
        for length in range(min(len(parts), 2 * _LONGEST_NAME), 0, -1):
            if name := find(" ".join(parts[:length]).rstrip(","), awkward):
                yield name, True
                yield from [(",", False)] * parts[length - 1].endswith(",")
                del parts[:length]
                break
        else:
            part = re.sub(r"^(.+)=(\d+)(,?)$", r"\2 \1\3", parts.pop(0))
            for piece in re.findall(r"[+-]?\d(?:[\d.,/]*\d)?|,|[^,\s]+", part):
                yield piece, False
