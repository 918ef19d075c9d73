"""English: articles, plurals, lists and counts, for names that a GM has typed."""

import re
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache

from sim.core.money import format_money

_NUMBERS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_PLURALS = {
    "calf": "calves", "child": "children", "die": "dice", "foot": "feet", "goose": "geese",
    "knife": "knives", "leaf": "leaves", "loaf": "loaves", "mouse": "mice", "ox": "oxen",
    "person": "people", "potato": "potatoes", "shelf": "shelves", "staff": "staves",
    "tomato": "tomatoes", "tooth": "teeth", "wharf": "wharves", "wolf": "wolves",
}  # fmt: skip
_IRREGULAR = {
    "brought": "bring", "built": "build", "caught": "catch", "cut": "cut", "did": "do",
    "drew": "draw", "drove": "drive", "dug": "dig", "fed": "feed", "grew": "grow", "kept": "keep",
    "made": "make", "ran": "run", "rode": "ride", "sang": "sing", "saw": "see", "set": "set",
    "spun": "spin", "stood": "stand", "taught": "teach", "took": "take", "wove": "weave",
}  # fmt: skip
_UNCHANGED = re.compile(r"(cattle|craft|deer|elk|fish|salmon|sheep|swine|trout)$", re.I)
_STUFF = re.compile(
    r"\b(ale|algae|ammo|ammunition|armou?r|barley|beer|bread|butter|chalk|charcoal|cheese|clay"
    r"|cloth|clothing|coal|copper|corn|firewood|flour|food|fuel|gear|gold|grain|hay|honey|incense"
    r"|ink|iron|leather|linen|mail|mead|meat|medicine|milk|oil|ore|oxygen|paper|parchment|peat"
    r"|pepper|powder|rice|salt|sand|silk|silver|soap|soil|steel|sugar|tape|tar|tea|timber|tobacco"
    r"|twine|venison|water|wax|wheat|wine|wood|wool|bullion|crockery|ironware|malt"
    r"|bedding|finery|footwear|furniture|livestock)$",
    re.I,
)
_PAIRS = re.compile(r"(boots|gloves|goggles|manacles|sandals|shears|shoes|tongs|trousers)$", re.I)
_SETS = re.compile(r"(clothes|picks|robes|tools| and \w+)$", re.I)
# "jug of ale", "rope, 50 ft" and "rope (silk)" are counted by the word before the tail.
_TAIL = re.compile(r"(?: of |,| ?\().*|$", re.I | re.S)
# Coins that take a plural, after any count but 1. "gp", "gold" and words not known stay as typed.
_COINS = re.compile(
    r"(?<=\d )(?<!^1 )(?<![ -]1 )(?:[a-z]+ )?(bit|cent|coin|credit|crown|dollar|doubloon|ducat"
    r"|farthing|florin|groat|guilder|guinea|mark|penny|piece|pound|shilling|sovereign|talent)"
    r"(?= \d|$)"
)
_GOES_ON = re.compile("(after|at|because|by|during|for|from|in|of|on|over|to|when|while|with) ")
_STOP = re.compile(r"[.!?…][\"'”’]?$")
_SEASONS = re.compile(r"(spring|summer|autumn|winter|^fall)$")
_ARTICLE = re.compile(r"(an?|the) ", re.I)
_VOWEL = re.compile(r"(?!uni|use|ewe|eu|one\b)[aeiou]|hour|heir|hon[eo][sur]", re.I)


def _split(noun: str) -> tuple[str, str]:
    found = _TAIL.search(noun, 1)
    return (noun[: found.start()], found[0]) if found else (noun, "")


def is_plural(noun: str) -> bool:
    return re.search(r"[^isu']s$", _split(noun)[0], re.I) is not None


def is_stuff(noun: str) -> bool:
    """Whether it is measured and not counted, as salt is."""
    return _STUFF.search(_split(noun)[0]) is not None


def measure(noun: str) -> str:
    """The word by which one of it is counted, if it needs one: a "pair" of boots."""
    head = _split(noun)[0]
    return "pair" if _PAIRS.search(head) else "set" if _SETS.search(head) else ""


@lru_cache(maxsize=4096)
def plural(noun: str) -> str:
    head, tail = _split(_ARTICLE.sub("", noun, 1) if _ARTICLE.match(noun) else noun)
    last = head.rpartition(" ")[2]
    if is_plural(head) or _UNCHANGED.search(head) or not last[-1:].isalpha():
        return head + tail
    if odd := _PLURALS.get(last.lower()):
        return head[: len(head) - len(last) + 1] + odd[1:] + tail
    if re.search(r"[^aeiou]y$", head):
        return f"{head[:-1]}ies{tail}"
    return head + ("es" if head.endswith(("s", "x", "z", "ch", "sh")) else "s") + tail


@lru_cache(maxsize=4096)
def an(noun: str) -> str:
    if _ARTICLE.match(noun) or is_plural(noun):
        return noun
    return f"{'an' if _VOWEL.match(noun) else 'a'} {noun}"


def the(name: str) -> str:
    """With "the", unless it has an article or is a proper name."""
    return name if _ARTICLE.match(name) or not name[:1].islower() else f"the {name}"


def number(count: int) -> str:
    return _NUMBERS[count] if 0 <= count < len(_NUMBERS) else f"{count:,}"


def counted(count: int, noun: str) -> str:
    """As in "one day", "three days" and "40 days"."""
    return f"{number(count)} {noun if count == 1 else plural(noun)}"


def in_figures(count: int, noun: str) -> str:
    """As in "1 day" and "3 days", for tables and measures."""
    return f"{count:,} {noun if count == 1 else plural(noun)}"


def times(count: int) -> str:
    return "twice" if count == 2 else counted(count, "time")


def load(hundredths: int) -> str:
    """As in "24" and "3.5"."""
    return f"{hundredths / 100:,.2f}".rstrip("0").rstrip(".")


def several(count: int, noun: str) -> str:
    """As in "a cabin" and "three cabins"."""
    return an(noun) if count == 1 else counted(count, noun)


def money(amount: int, coins: Mapping[str, int]) -> str:
    """As in "2 gp 5 sp" and "2 crowns 1 penny"."""
    return _COINS.sub(lambda coin: plural(coin[0]), format_money(amount, coins))


def rates(by_goods: Mapping[str, int]) -> str:
    """A sentence for the GM's rulings on a market's prices, if there are any."""
    parts = [
        f"{rate / 10_000:g}% of normal" + ("" if what == "everything" else f" for {what}")
        for what, rate in sorted(by_goods.items(), key=lambda it: (it[0] != "everything", it[0]))
    ]
    return f"Prices are at {listed(parts)}." if parts else ""


def verb_for(count: int, verb: str) -> str:
    """The verb as it follows so many, given as it follows one: "is" or "are"."""
    if count <= 1:
        return verb
    return {"has": "have", "is": "are", "was": "were"}.get(verb) or verb.removesuffix("s")


def with_verb(names: Sequence[str], verb: str, most: int = 0) -> str:
    """As in "Ada is" and "Ada, Bram and five others are"."""
    return f"{listed(names, most)} {verb_for(len(names), verb)}"


def agreeing(name: str, verb: str) -> str:
    """As in "winter begins" and "the rains begin". `verb` is as it follows one thing."""
    many = is_plural(name) and (name[:1].islower() or _ARTICLE.match(name))
    return verb_for(2, verb) if many else verb


def season(name: str, temper: str = "") -> str:
    """As in "winter", "the rains", "the cool season" and "a hard dry season"."""
    plain = not name or _SEASONS.search(name) or _ARTICLE.match(name) or not name[0].islower()
    if not (plain or is_plural(name) or " " in name):
        name = f"{name} season"
    if temper and name:
        return an(f"{temper} {_ARTICLE.sub('', name)}")
    return name if plain else the(name)


def food_for(days: int) -> str:
    return f"food for {counted(days, 'day')}" if days else "less than a day's food"


def lasting(days: int | None) -> str:
    """As in " for three days"; nothing for no days."""
    return f" for {counted(days, 'day')}" if days else ""


def as_cause(cause: str) -> str:
    """A cause in the GM's own words follows a colon, unless it begins as a clause would go on."""
    return f"{'' if _GOES_ON.match(cause) else ':'} {cause}" if cause else ""


def as_grievance(cause: str) -> str:
    """As in " over the flogging", whether or not it was given with its first word."""
    return as_cause(cause if _GOES_ON.match(cause) else cause and f"over {cause}")


def typed_value(value: object) -> str:
    """A value that the GM has set."""
    if isinstance(value, dict):
        return listed(f"{key} {typed_value(part)}" for key, part in value.items())
    if isinstance(value, list):
        return listed(map(typed_value, value)) or "none"
    return str(value).lower() if isinstance(value, bool) else str(value)


def listed(parts: Iterable[str], most: int = 0, rest: str = "other", last: str = "and") -> str:
    """As in "a, b and c". Past `most`, the rest are counted: "a, b and 40 others"."""
    kept = [part for part in parts if part]
    if most and len(kept) > most + 1:
        kept[most:] = [counted(len(kept) - most, rest)]
    return f" {last} ".join(filter(None, [", ".join(kept[:-1]), *kept[-1:]]))


def clauses(parts: Sequence[str]) -> str:
    """As `listed`, with a comma before the "and", since each part may hold a list of its own."""
    return ", and ".join(filter(None, [", ".join(parts[:-1]), *parts[-1:]]))


@lru_cache(maxsize=4096)
def doing(verb: str) -> str:
    """Gives "foraging" for "forage" and "tending bees" for "tend bees". "Pottery" stays."""
    if re.search(r"\w{3}ing\b|\w{2}(ery|ory|[dlnt]ry|my|ion|ce work)$|work$", verb):
        return verb
    word, space, rest = verb.partition(" ")
    if re.search(r"(^[^aeiou]+[aeiou][bdgmnpt]|cut|patrol)$", word):
        word += word[-1]
    return re.sub(r"(?<=[^eoy])e$", "", word) + "ing" + space + rest


def doing_from(past: str) -> str:
    """Gives "cutting wood" for "cut wood", or nothing if a verb in it is not known."""
    parts = []
    for part in past.split(" and "):
        verb, space, rest = part.partition(" ")
        if verb in _IRREGULAR:
            parts.append(doing(_IRREGULAR[verb]) + space + rest)
        elif verb.endswith("oed") and len(verb) <= len("shoed"):  # but not "echoed"
            parts.append(doing(verb[:-1]) + space + rest)
        elif re.search(r"\w[^e]ed$", verb):
            stem = f"{verb[:-3]}y" if verb.endswith("ied") else verb[:-2]
            parts.append(f"{stem}ing{space}{rest}")
        else:
            return ""
    return " and ".join(parts)


def capital(text: str, names: tuple[str, ...] = ()) -> str:
    """If it begins with one of the `names`, that stays as it was typed."""
    return text if text.startswith(names) else text[:1].upper() + text[1:]


def stopped(text: str) -> str:
    """On one line, and with a full stop."""
    text = " ".join(text.split())
    return text + ("" if not text or _STOP.search(text[-2:]) else ".")


def sentence(text: str, names: tuple[str, ...] = ()) -> str:
    return capital(stopped(text), names)


def with_aside(text: str, aside: str) -> str:
    """A sentence that ends in brackets."""
    return f"{re.sub(r'(?<![.])[.]$', '', text)} ({aside})." if text and aside else stopped(text)


def marked(text: str, secret: bool) -> str:
    """A sentence, with a warning if it must not be read out."""
    return with_aside(text, "secret" if secret else "")


def flagged(label: str, secret: bool) -> str:
    """As `marked`, for a name or a heading, which takes no full stop."""
    return f"{label} (secret)" if secret else label


def clipped(text: str, most: int) -> str:
    return text if len(text) <= most else text[: most - 3].rsplit(" ", 1)[0].rstrip(",;:.") + "..."


def introduce(name: str, traits: Iterable[str], trades: Iterable[str]) -> str:
    """A name as the subject of a sentence: "Bram, an idle smith,"."""
    nature, trade = ", ".join(traits), listed(trades)
    if not nature and not trade:
        return name
    kind = f"{nature} {trade or 'settler'}".strip()
    return f"{name}, {an(kind)},"
