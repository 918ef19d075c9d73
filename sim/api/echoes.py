"""A record as the GM is shown it. Its `text`, in the log and in JSON, is the line that makes it."""

import re

from sim import events
from sim.core.matching import fitting
from sim.log.book import Entry
from sim.log.run import Run
from sim.report.text.terms import Terms
from sim.report.text.words import listed, the

_CLOSINGS = {events.MatterDecided.name, events.MatterLapsed.name}


def echo(run: Run, record: Entry) -> str:
    """Its line, with nouns that agree; or prose, for what is seldom typed and says little."""
    request, terms = record["request"], Terms.of(run.book.scenario)
    if request.get("do") in ("decide", "dismiss"):
        return _with_matter(run, record)
    if request.get("do") == "browse":
        return _browsing(terms, request)
    return agreeing(terms, record["text"], request)


def agreeing(terms: Terms, line: str, request: Entry) -> str:
    """As in "1 ration", "3 axes" and "half the axes", each of which can be typed again."""
    lots = [(f"{n:,}", item, n == 1) for item, n in request.get("items", {}).items()]
    lots += [(str(roll), item, False) for item, roll in request.get("dice", {}).items()]
    if request.get("do") in ("buy", "sell"):
        count = request.get("count", 1)
        lots.append((f"{count:,}", request["item"], count == 1))
    if "share" in request:
        lots.append(("the", request.get("of", ""), False))
    for lead, item, single in lots:
        if item in terms.scenario.items and (noun := _noun(terms, item, single)) != item:
            found = re.search(rf"(?<!\S){re.escape(f'{lead} {item}')}(?![^ ,])", line)
            line = f"{line[: found.start()]}{lead} {noun}{line[found.end() :]}" if found else line
    return line


def _noun(terms: Terms, item: str, single: bool) -> str:
    """It stays as it is where a line could not read the other form, such as "oxen"."""
    noun = terms.some(item)
    if single:
        noun = item[:-1] if terms.amount(1, item) == f"1 {item[:-1]}" else item
    is_read = fitting(noun, [item]) or noun == re.sub("(?<!f)fe?$", "ves", item)
    return noun if is_read and noun not in terms.scenario.items else item


def _with_matter(run: Run, record: Entry) -> str:
    """Only the event that closed it has its title. One that is scheduled, or was cut, has none."""
    request, day = record["request"], record["day"]
    for event in run.events(day, day, kinds=_CLOSINGS) if day <= run.day else ():
        if event["id"] == request["id"] and event.get("option") == request.get("option"):
            choice = f": {event['label'].rstrip('.')}" if event.get("label") else ""
            return f"{record['text']} ({event['title']}{choice})"
    return str(record["text"])


def _browsing(terms: Terms, request: Entry) -> str:
    doing = {"wishes": "wishing for", "picks": "picking"}
    asides = [
        f", {words} {listed(map(terms.one, request[key]))}"
        for key, words in doing.items()
        if request.get(key)
    ]
    return f"shop at {the(request['market'])}, rolled {request['result']}{''.join(asides)}"
