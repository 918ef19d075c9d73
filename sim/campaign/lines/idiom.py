"""Lines as people say them, put into the grammar's order: "Ada and Bram go away tomorrow"."""

import re
from collections.abc import Collection

from sim.campaign.lines.phrases import Lexicon, Words, days_at_end, leading
from sim.core.errors import Refusal
from sim.core.matching import close, find
from sim.log.book import Book

_SYNONYMS = {"add": "give", "remove": "take", "steal": "take", "cure": "heal", "wound": "injure"}
_OF_SEVERAL = ("leave", "kill", "away", "return", "injure", "heal", "spare", "order")
_DATE = r"(?:the )?\d+(?:st|nd|rd|th)? (?:of )?(.+?)(?:,? (?:year )?\d+)?"
_BE = "(?:is|are|was|were|gets?|got)"
# What follows a name, and the line that it means. "Kael killed Ada" is no saying: Kael lives.
_SAYINGS = {
    f"die[sd]?|{_BE} dead": "kill WHO REST",
    f"{_BE} (?:killed|slain)": "kill WHO REST",
    "leaves?|left": "leave WHO REST",
    f"(?:{_BE}|go|goes|went) away": "away WHO REST",
    f"returns?|returned|(?:{_BE}|comes?|came) back": "return WHO REST",
    f"{_BE} (?:injured|hurt|wounded)": "injure WHO REST",
    f"{_BE} (?:healed|cured)|recovers?|recovered": "heal WHO REST",
    f"{_BE} spared": "spare WHO REST",
    "buys?|bought": "buy WHO REST",
    "sells?|sold": "sell WHO REST",
    "gives?|gave|pays?|paid": "give REST from WHO",
    "gets?|got|gains?|finds?|found|receives?": "give REST to WHO",
    "takes?|took|steals?|stole": "take REST to WHO",
    "loses?|lost": "take REST from WHO",
}


def timed(book: Book, words: Words) -> tuple[Words, int | str | None]:
    """The words less a closing "tomorrow", "in 3 days" or "on 4 Mist", and the day meant."""
    today, months = book.day, [month.name for month in book.scenario.calendar.months]
    last = [word.lower() for word in words[-3:]]
    if words[0].lower() in ("note", "set") or len(words) < 3:
        return words, None
    if last[2] in ("today", "tomorrow"):
        return words[:-1], None if last[2] == "today" else today + 1
    if last[:2] == ["on", "day"] and re.fullmatch(r"\d{1,9}", last[2]) and words[3:]:
        return words[:-3], int(last[2])
    if last[0] == "in" and words[3:] and (wait := days_at_end(last[1:])) and not wait[0]:
        return words[:-3], today + wait[1]
    for place, word in enumerate(words[2:], 2):
        date = re.fullmatch(_DATE, " ".join(words[place + 1 :])) if word.lower() == "on" else None
        if date and find(date[1], months):
            return words[:place], date[0]
    return words, None


def lines(lexicon: Lexicon, words: Words, verbs: Collection[str]) -> list[Words]:
    """One line for each settler meant, with the verb first. What is not understood is kept."""
    verb = _SYNONYMS.get(words[0].lower(), words[0].lower())
    if words[0].lower() not in verbs and _is_work(lexicon, words):
        return [words]
    if verb in _OF_SEVERAL and (company := lexicon.company(words[1:])) and company[0][1:]:
        return [[verb, name, *company[1]] for name in company[0]]
    if verb in verbs:
        return [[verb, *words[1:]]]
    for place, word in enumerate(words):
        if re.fullmatch("arrive[sd]?", word, re.I):
            return [["arrive", *words[:place], *words[place + 1 :]]]
    company = lexicon.company(words, holders=True)
    if company:
        return _of_subject(lexicon, *company)
    # Outsiders have no name in the colony: "raiders take half the food".
    for place, word in enumerate(words[1:3], 1):
        if re.fullmatch("takes?|took|steals?|stole", word, re.I):
            who = words[:place]
            if not close(" ".join(who), lexicon.holders):
                return [["take", *words[place + 1 :]]]
    return [words]


def _is_work(lexicon: Lexicon, words: Words) -> bool:
    try:
        leading(words, lexicon.scenario.activities, "activity")
    except Refusal:
        return False
    return True


def _of_subject(lexicon: Lexicon, names: Words, rest: Words) -> list[Words]:
    for length in (2, 1):
        for saying, line in _SAYINGS.items():
            if rest[length - 1 :] and re.fullmatch(saying, " ".join(rest[:length]), re.I):
                if names[1:] and line.split()[0] not in _OF_SEVERAL:
                    raise Refusal("Goods change hands for one settler at a time. Record each.")
                fills = ({"WHO": [name], "REST": rest[length:]} for name in names)
                return [[w for part in line.split() for w in it.get(part, [part])] for it in fills]
    rest = rest[1:] if find(" ".join(rest[:1]), ("goes", "went")) else rest
    if rest and not names[1:]:
        stem = re.sub("(ing|e?d|e?s)$", "", rest[0].lower())
        for guess in (rest[0], stem, f"{stem}e", f"{stem}ing"):
            if activity := find(guess, lexicon.scenario.activities):
                return [[activity, names[0], *rest[1:]]]
    raise Refusal(
        f'What happened to {names[0]} is not understood. Put the verb first, as in "give '
        f'{names[0]} 5 rations": `frontier record --help` has them all. "note" takes any words.'
    )
