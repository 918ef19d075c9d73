"""From a record's one line to its request, and back.

A request is plain data: an event as `[[events]]` has it, or a player's work, purchase or sale.
It is logged with the record, so that the record can be made again after a rewind.
"""

import re
from collections.abc import Callable, Mapping, Sequence
from typing import get_args

from sim.campaign.lines import idiom
from sim.campaign.lines.phrases import (
    Lexicon,
    Words,
    count_of,
    days_at_end,
    is_count,
    is_number,
    leading,
    named,
    split,
    words_of,
)
from sim.core.errors import Refusal
from sim.core.matching import close, find, match, unknown
from sim.core.money import format_money, parse_money
from sim.log.book import Book, Entry
from sim.rules.numbers import Challenge
from sim.scenario.load import read_event, to_data
from sim.scenario.model.commands import Schedulable, verbs_of

_NO_ORDER = ("none", "free", "nothing")
_DICE = r"(?:^| )(?:(?:and )?roll(?:ed|s|ing)? (?:an? )?)?(\d{1,9}(?:(?:[ ,+]|and)+\d{1,9})*)$"
_EVERYONE = ("everyone", "everybody", "all")


def read_requests(book: Book, line: Sequence[str], options: Entry) -> list[Entry]:
    """As `read_request`, for a line as people say it. There is one for each settler named."""
    if not (words := words_of(line)):
        raise Refusal('Say what happened, as in "give Ada 5 rations".')
    words, day = idiom.timed(book, words)
    if day is not None:
        if options.get("day") is not None:
            raise Refusal("The day is given twice. Leave out --day.")
        options = options | {"day": day}
    return [read_request(book, each, options) for each in idiom.lines(Lexicon(book), words, _VERBS)]


def read_request(book: Book, words: Words, options: Entry) -> Entry:
    """The request in a verb and its words, with options such as `day`. Raises Refusal."""
    request = _read_words(book, words)
    given = {key: part for key, part in options.items() if part or (key, part) == ("day", 0)}
    if request.pop("share", False) and "day" in given:
        raise Refusal("Nobody knows how much there will be on that day. Give a number.")
    if request["do"] in verbs_of(Schedulable):
        if request.get("note") and "note" in given:
            raise Refusal("The note is given twice. Leave out --note.")
        request = to_data(read_event(book.scenario, request | given, book.day))
        check_to_come(request, book.day)
        return request
    if challenges := given.pop("challenges", None) if request["do"] == "work" else None:
        request["challenges"] = [match(c, get_args(Challenge), "challenge") for c in challenges]
    for key in given:
        raise Refusal(f'"{words[0]}" has no use for --{key.removesuffix("s")}. Leave it out.')
    return request


def check_to_come(event: Entry, today: int) -> None:
    if event.get("day", today + 1) <= today:
        raise Refusal(
            f"The morning of day {event['day']} is past: the run stands at the end of day {today}. "
            "Give a later day, or none to have it happen now."
        )


def _read_words(book: Book, words: Words) -> Entry:
    activities = book.scenario.activities
    verb = find(words[0], _VERBS)
    try:
        if verb is not None:
            return {"do": verb, **_VERBS[verb][0](Lexicon(book), words[1:], verb)}
        activity, rest = leading(words, activities, "activity")
    except Refusal as refusal:
        if verb is None:
            verbs = dict.fromkeys([*_VERBS, *activities, "list", "undo", "redo"])
            raise Refusal(unknown(words[0], verbs, "verb")) from None
        raise Refusal(f"{refusal}\nThe line reads: {verb} {_VERBS[verb][1]}") from None
    return _work(Lexicon(book), rest, activity)


def _only(found: tuple[str, Words]) -> str:
    name, rest = found
    if rest:
        raise Refusal(f'"{" ".join(rest)}" is not understood after "{name}".')
    return name


def _transfer(lexicon: Lexicon, words: Words, verb: str) -> Entry:
    head, phrases = split(words, "to", "from")
    request = {side: _only(lexicon.holder(phrase)) for side, phrase in phrases.items()}
    side = "to" if verb == "give" else "from"
    if side not in request and head and not _is_amount(head[0]):
        request[side], head = lexicon.holder(head)
    if head and find(head[0], ("all", "half")) and not find(" ".join(head), lexicon.scenario.items):
        if verb == "give" and "from" not in request:
            raise Refusal(f'Say whose, as in "{" ".join(head)} from store".')
        return request | lexicon.share(head, request.get("from", "store")) | {"share": True}
    return request | lexicon.goods(head)


def _is_amount(word: str) -> bool:
    return word[0].isdigit() or is_count(word) or word.lower() in ("all", "half")


def _arrival(lexicon: Lexicon, words: Words, _: str) -> Entry:
    head, phrases = split(words, "with")
    newcomer: Entry = dict(word.split("=", 1) for word in head if "=" in word)
    name = [word for word in head if "=" not in word]
    if any(word.lower() == "and" for word in name):
        raise Refusal("Record each newcomer by themselves, or put quotes around the name.")
    if any(_is_called(market, name) for market in lexicon.scenario.markets):
        raise Refusal("That is a market, and keeps its own timetable. This is for new settlers.")
    if name and is_count(name[0]):
        if find(" ".join(name[1:]).removesuffix("s"), lexicon.scenario.items):
            raise Refusal(f'"arrive" is for people. For goods: give {" ".join(name)}')
        newcomer["count"] = count_of(name[0])
    elif name:
        newcomer["name"] = " ".join(name)
    else:
        raise Refusal("Give a name, or how many come.")
    if "with" in phrases:
        keys = {"items": "carries", "coin": "purse"}
        newcomer |= {keys[key]: part for key, part in lexicon.goods(phrases["with"]).items()}
    return {"settlers": [newcomer]}


def _is_called(market: str, name: Words) -> bool:
    said = " ".join(name).casefold().removeprefix("the ").removeprefix("a ")
    return said in (market.casefold().removeprefix("the "), market.casefold().split()[-1])


def _someone(lexicon: Lexicon, words: Words, _: str) -> Entry:
    return {"who": _only(lexicon.settler(words))}


def _fate(lexicon: Lexicon, words: Words, verb: str) -> Entry:
    who, cause = lexicon.settler(words)
    if verb == "leave" and (spell := days_at_end(cause)) and not find("after", spell[0]):
        raise Refusal(f'"leave" is for good. For a while: away {who} for {spell[1]} days')
    if verb == "leave" and cause and is_count(cause[0]) and cause[0].lower() not in ("a", "an"):
        raise Refusal(f'"leave" is for leaving the colony. For goods: give GOODS from {who}')
    if verb == "leave" and find(" ".join(cause), ("for good", "the colony")):
        cause = []
    return {"who": who, "cause": " ".join(cause)}


def _spell(lexicon: Lexicon, words: Words, verb: str) -> Entry:
    """Someone, for so many days."""
    who, rest = lexicon.settler(words)
    request: Entry = {"who": who}
    if spell := days_at_end([*rest, "days"] if rest and is_number(rest[-1]) else rest):
        rest, request["days"] = spell
    if find("for", rest) or find("until", rest):
        raise Refusal('Give the time in days or weeks, at the end: "for 30 days".')
    if rest and verb == "injure":
        return request | _hurt(lexicon, rest)
    if rest and verb == "away":
        return request | {"note": " ".join(rest)}
    _only((who, rest))
    return request


def _hurt(lexicon: Lexicon, words: Words) -> Entry:
    """One of the scenario's ailments, or else the GM's own words for a plain injury."""
    ailments = lexicon.scenario.ailments
    try:
        return {"ailment": named(words, ailments, "ailment")}
    except Refusal:
        if any(close(word, ailments) for word in [" ".join(words), words[-1]]):
            raise
    return {"cause": " ".join(words)}


def _discovery(lexicon: Lexicon, words: Words, _: str) -> Entry:
    return {"site": named(words, lexicon.scenario.sites, "site")}


def _fortune(lexicon: Lexicon, words: Words, _: str) -> Entry:
    return {"fortune": named(words, lexicon.scenario.fortunes, "fortune")}


def _building(lexicon: Lexicon, words: Words, _: str) -> Entry:
    request: Entry = {}
    if words and is_count(words[0]) and not find(" ".join(words), lexicon.scenario.buildings):
        request["count"], words = count_of(words[0]), words[1:]
    return request | {"building": named(words, lexicon.scenario.buildings, "building")}


def _task(lexicon: Lexicon, recipe: Words, phrases: Mapping[str, Words]) -> Entry:
    """What is made, and where."""
    task = {"makes": named(recipe, lexicon.scenario.recipes, "recipe")} if recipe else {}
    if "at" in phrases:
        task["site"] = named(phrases["at"], lexicon.scenario.sites, "site")
    return task


def _order(lexicon: Lexicon, words: Words, _: str) -> Entry:
    head, phrases = split([word for word in words if word.lower() != "to"], "at")
    request: Entry = {}
    if head and is_number(head[0]):
        request["count"], head = count_of(head[0]), head[1:]
    elif head and find(head[0], _EVERYONE):
        head = head[1:]
    else:
        request["who"], head = lexicon.settler(head)
    if find(" ".join(head), _NO_ORDER):
        return request
    request["job"], recipe = leading(head, lexicon.scenario.activities, "activity")
    return request | _task(lexicon, recipe, phrases)


def _setting(lexicon: Lexicon, words: Words, _: str) -> Entry:
    before, equals, value = (part.strip() for part in " ".join(words).partition("="))
    if not (before and equals):
        raise Refusal("Write it as KEY=VALUE, such as policy.rations=50%.")
    *who, key = [before] if "." in before else before.split()
    return {"key": key, "value": value} | (_someone(lexicon, who, "") if who else {})


def _note(_: Lexicon, words: Words, __: str) -> Entry:
    return {"note": " ".join(words)}


def _trade(lexicon: Lexicon, words: Words, verb: str) -> Entry:
    side = "from" if verb == "buy" else "to"
    head, phrases = split(words, "at", side, "for")
    who, rest = lexicon.settler(head)
    goods = lexicon.goods(rest)
    if "coin" in goods or len(goods["items"]) != 1:
        raise Refusal('Name one item, and put any agreed price after "for".')
    [(item, count)] = goods["items"].items()
    request: Entry = {"who": who, "item": item, "count": count}
    if place := phrases.get("at") or phrases.get(side):
        place = place[1:] if len(place) > 1 and place[0].lower() == "the" else place
        market = named(place, [*lexicon.scenario.markets, "store"], "market")
        request |= {"market": market} if market in lexicon.scenario.markets else {}
    if "for" in phrases:
        price, each = re.subn(" (each|apiece)$", "", " ".join(phrases["for"]))
        request["price"] = parse_money(price, lexicon.scenario.coins) * (count if each else 1)
    return request


def _work(lexicon: Lexicon, words: Words, activity: str) -> Entry:
    who, rest = lexicon.settler(words)
    dice = re.search(_DICE, text := " ".join(rest), re.IGNORECASE)
    faces = [int(face) for face in re.findall(r"\d+", dice[1])] if dice else []
    recipe, phrases = split(text[: dice.start()].split() if dice else rest, "at")
    request = {"do": "work", "who": who, "activity": activity, "faces": faces}
    return request | _task(lexicon, recipe, phrases)


_VERBS: dict[str, tuple[Callable[[Lexicon, Words, str], Entry], str]] = {
    "give": (_transfer, "WHO GOODS [from WHO]"),
    "take": (_transfer, "GOODS from WHO [to WHO]"),
    "buy": (_trade, "WHO N ITEM [at MARKET] [for PRICE]"),
    "sell": (_trade, "WHO N ITEM [at MARKET] [for PRICE]"),
    "arrive": (_arrival, "NAME|N [KEY=VALUE]... [with GOODS]"),
    "leave": (_fate, "WHO [CAUSE]"),
    "kill": (_fate, "WHO [CAUSE]"),
    "away": (_spell, "WHO [for N days]"),
    "return": (_someone, "WHO"),
    "injure": (_spell, "WHO [AILMENT] [for N days]"),
    "heal": (_someone, "WHO"),
    "spare": (_spell, "WHO [for N days]"),
    "discover": (_discovery, "SITE"),
    "build": (_building, "[N] BUILDING [--done]"),
    "order": (_order, "WHO|N ACTIVITY|none [RECIPE] [at SITE]"),
    "set": (_setting, "[WHO] KEY=VALUE"),
    "fortune": (_fortune, "NAME"),
    "note": (_note, "TEXT"),
}


def describe(request: Entry, coins: Mapping[str, int]) -> str:
    """A request in the words of `record`, with every name in full."""
    get, do = request.get, request["do"]

    def phrase(pattern: str, key: str) -> str:
        return pattern.format(request[key]) if get(key) else ""

    goods = [f"{count:,} {item}" for item, count in get("items", {}).items()]
    goods += [format_money(request["coin"], coins)] if get("coin") else []
    newcomers = [each.get("name") or str(each.get("count")) for each in get("settlers", ())]
    parts = [
        get("activity", do),
        get("who"),
        "everyone" * (do == "order" and not (get("who") or get("count"))),
        phrase("{}", "count"),
        ", ".join(goods + newcomers),
        *(get(key) for key in ("item", "job", "makes", "building", "ailment", "fortune", "cause")),
        "none" if do == "order" and not get("job") else "",
        f"{request['key']}={get('value')}" if get("key") else "",
        phrase("from {}", "from"),
        phrase("to {}", "to"),
        phrase("{}" if do == "discover" else "at {}", "site"),
        phrase("at {}", "market"),
        f"for {format_money(request['price'], coins)}" if "price" in request else "",
        phrase("for {} day" + "s" * (get("days") != 1), "days"),
        "rolled " + " ".join(map(str, request["faces"])) if get("faces") else "",
        *(f"--challenge {challenge}" for challenge in get("challenges", ())),
        phrase("--done", "done"),
        phrase("--day {}", "day"),
        phrase("{}" if do == "note" else '--note "{}"', "note"),
        phrase("--secret", "secret"),
    ]
    return " ".join(filter(None, parts))
