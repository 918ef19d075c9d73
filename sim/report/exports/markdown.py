"""A run as Markdown notes that link up in Obsidian."""

import re
from collections.abc import Iterable, Iterator

from sim.report.exports.file_names import FileNames
from sim.report.pages.cards import Bond, Card
from sim.report.pages.history import History, Tale
from sim.report.saga.threads import Thread
from sim.report.text.sentences.telling import NEWS
from sim.report.text.terms import Terms
from sim.report.text.today import places, standing
from sim.report.text.words import capital, flagged, listed, marked, stopped
from sim.views.matters import MatterView
from sim.views.place import PlaceView

LINKED = 8  # settlers after one line of the chronicle
# What Markdown or Obsidian would act on: anywhere, as a bare link, and at the start of a line.
_MARKUP = re.compile(r"[\\`*_\[\]{}#|~=$%^@]|:(?=[/:])|(?<=www)\.|^[-+]|(?<=\d)[.)](?= )")
_CONTROLS = re.compile(r"[\s\x00-\x1f\x7f-\x9f]+")
_ENTITIES = str.maketrans({"&": "&amp;", "<": "&lt;", ">": "&gt;"})


def text(words: object) -> str:
    """On one line, and shown as typed."""
    return _MARKUP.sub(r"\\\g<0>", _CONTROLS.sub(" ", str(words)).strip()).translate(_ENTITIES)


def _table(header: Iterable[str], rows: Iterable[Iterable[object]]) -> str:
    lines = [list(map(text, row)) for row in (header, *rows)]
    lines.insert(1, ["---", *["---:"] * (len(lines[0]) - 1)])
    return "\n".join(f"| {' | '.join(line)} |" for line in lines) if lines[2:] else ""


def _list(items: Iterable[str]) -> str:
    return "\n".join(f"- {item}" for item in items)


def _note(title: str, opening: Iterable[str], sections: dict[str, str]) -> str:
    parts = [f"## {heading}\n\n{body}" for heading, body in sections.items() if body]
    return "\n\n".join([f"# {text(title)}", *filter(None, opening), *parts]) + "\n"


class Notes:
    """No two notes share a name, so that a link is the name alone and works in any vault."""

    def __init__(self, history: History) -> None:
        self._history, self._terms = history, Terms.of(history.today.scenario)
        self._cards = history.cards()
        names, colony = FileNames(), history.today.colony
        self._chronicle = names.take("Chronicle")
        self._colony = names.take(history.today.scenario.name)
        self._settlers = [names.take(card.name) for card in self._cards]
        self._notes = {card.name: n for card, n in zip(self._cards, self._settlers, strict=True)}
        self._threads = history.threads.told(history.today)
        self._markets = {market: names.take(market) for market in history.today.scenario.markets}
        self._outposts = {place.key: names.take(place.name) for place in colony.places[1:]}
        self._skein, self._years = names.take("Threads"), names.take("Year by year")
        self._as_of = f"[[{self._colony}]], {text(self._terms.dated(history.today.day))}"

    def __iter__(self) -> Iterator[tuple[str, str]]:
        """Each note's path and text."""
        yield f"{self._colony}.md", self._colony_note()
        yield f"{self._chronicle}.md", self._chronicle_note()
        if self._threads:
            yield f"{self._skein}.md", self._threads_note()
        if self._history.annals.years:
            yield f"{self._years}.md", self._years_note()
        for name, card in zip(self._settlers, self._cards, strict=True):
            yield f"Settlers/{name}.md", self._settler_note(card)
        for market, name in self._markets.items():
            yield f"Markets/{name}.md", self._market_note(market)
        for outpost in self._history.today.colony.places[1:]:
            yield f"Outposts/{self._outposts[outpost.key]}.md", self._outpost_note(outpost)

    def _dated(self, day: int, words: str) -> str:
        return f"**{text(self._history.dates[day])}** (day {day}): {text(words)}"

    def _link(self, name: str) -> str:
        return f"[[{self._notes[name]}]]" if name in self._notes else text(name)

    def _colony_note(self) -> str:
        history, today = self._history, self._history.today
        briefing = history.briefing()
        sections = {
            part.heading: (_list if part.itemised else " ".join)(map(text, part.sentences))
            for part in briefing.sections
        }
        if matters := today.colony.matters:  # with room for each option in full
            sections["Decide"] = "\n\n".join(map(self._matter, matters))
        store = sorted(today.colony.home.goods.items())
        works = history.timeline.on("works", today.day)
        people = sorted(zip(self._settlers, self._cards, strict=True), key=lambda pair: pair[0])
        sections |= {
            "In the store": _table(("Item", "Count"), store),
            "Buildings": _table(
                ("Building", "Standing", "Damaged", "Planned"),
                ((name, *counts[:3]) for name, counts in works.items()),
            ),
            "Known places": _list(map(text, history.timeline.on("land", today.day))),
            "Outposts": _list(
                f"[[{self._outposts[place.key]}]]: {text(places.outpost(place))}"
                for place in today.colony.places[1:]
            ),
            "Caches": _list(text(places.cache(cache)) for cache in today.colony.caches),
            "Markets": _list(f"[[{name}]]" for name in self._markets.values()),
            "Settlers": _list(
                ", ".join(filter(None, [f"[[{name}]]", text(card.nature)]))
                for name, card in people
                if card.went is None
            ),
            "Gone": _list(
                f"[[{name}]]: {text(card.headline)}"
                for name, card in people
                if card.went is not None
            ),
        }
        when = text("; ".join(filter(None, [self._terms.dated(today.day), briefing.sky])))
        others = [self._chronicle]
        if history.annals.years:
            others.append(self._years)
        if self._threads:
            others.append(self._skein)
        see = listed(f"[[{name}]]" for name in others)
        return _note(briefing.title, [f"On {when}. See the {see}."], sections)

    def _matter(self, matter: MatterView) -> str:
        today = self._history.today
        truth = matter.truth and f"Secret: {text(stopped(matter.truth))}"
        due = self._terms.near(matter.due, today.day)
        return "\n\n".join(
            filter(
                None,
                [
                    flagged(f"### {matter.id}. {text(matter.title)}", matter.secret),
                    " ".join([text(stopped(matter.text)), *map(self._link, matter.who)]),
                    truth,
                    f"By {text(due)}:",
                    _list(text(f"{label} ({name})") for name, label in matter.options.items()),
                ],
            )
        )

    def _chronicle_note(self) -> str:
        sections = {}
        for month in self._history.annals.months():
            news = _list(
                " ".join([self._dated(day, tale.marked), *self._links(tale)])
                for day in range(month.first, month.last + 1)
                for tale in self._history.tales[day]
                if tale.weight >= NEWS
            )
            headline = month.headline and f"**{text(month.headline)}**"
            parts = [headline, news, text(month.lean_times)]
            sections[text(month.name)] = "\n\n".join(filter(None, parts))
        return _note("Chronicle", [self._as_of], sections)

    def _years_note(self) -> str:
        sections = {
            text(year.name): f"**{text(year.headline)}**\n\n{_list(map(text, year.sentences))}"
            for year in self._history.annals.all_years()
        }
        return _note("Year by year", [self._as_of], sections)

    def _threads_note(self) -> str:
        sections = {
            heading: "\n\n".join(self._thread(it) for it in self._threads if it.open is state)
            for heading, state in (("Open", True), ("Closed", False))
        }
        return _note("Threads", [self._as_of], sections)

    def _thread(self, thread: Thread) -> str:
        who = " ".join(map(self._link, thread.who[:LINKED]))
        steps = _list(self._dated(step.day, step.text) for step in thread.steps)
        return "\n\n".join(
            filter(None, [f"### {text(thread.title)}", who, steps, text(thread.stands)])
        )

    def _links(self, tale: Tale) -> list[str]:
        return [f"[[{self._settlers[number]}]]" for number in tale.settlers[:LINKED]]

    def _settler_note(self, card: Card) -> str:
        money, scores = self._terms.money, card.abilities
        purse = {"coin": card.coin, "owed by the store": card.tally}
        purse["arrears"] = card.arrears
        sums = [(name, money(amount)) for name, amount in purse.items() if amount]
        opening = [
            self._as_of,
            card.note and flagged(f"> {text(card.note)}", card.secret),
            _table(map(capital, scores), [[f"{n:+}" if n else 0 for n in scores.values()]]),
            "" if card.age is None else f"Aged {card.age}.",
            self._belonging(card),
            card.want and text(f"{card.name} wants {card.want}."),
            f"Lives with {listed(map(self._link, card.household))}." if card.household else "",
            card.trained and f"Trained in {text(card.trained)}.",
        ]
        life = (self._dated(it.day, marked(it.text, it.secret)) for it in card.life)
        threads = [it for it in self._threads if card.name in it.who[:LINKED]]
        sections = {
            "Ties": _list(map(self._tie, card.ties)),
            "Life story": _list(life),
            "Threads": _list(
                f"[[{self._skein}]]: {text(it.title)}{' (open)' if it.open else ''}"
                for it in threads
            ),
            "Why": f"{text(card.headline)}\n\n{_list(map(text, card.why))}".strip(),
            "Belongings": _table(("Item", "Count"), [*sums, *card.goods.items()]),
            "Budget": _table(
                ("Line", "A day", "Last paid", "Put by"),
                ((line, *map(money, amounts)) for line, *amounts in card.budget),
            ),
        }
        return _note(card.name, opening, sections)

    def _tie(self, tie: Bond) -> str:
        since = "" if tie.since is None else f", since {self._history.dates[tie.since]}"
        asides = "; ".join(filter(None, [tie.because, "secret" if tie.secret else ""]))
        rest = text(since + (f" ({asides})" if asides else ""))
        return f"{capital(tie.what)}: {self._link(tie.to)}{'' if since else ' '}{rest}".strip()

    def _belonging(self, card: Card) -> str:
        if card.place in self._outposts:
            return f"Lives at [[{self._outposts[card.place]}]]."
        return card.place and f"On the road with {text(card.place)}."

    def _outpost_note(self, place: PlaceView) -> str:
        history = self._history
        state = [*standing.food(place, None, False), *standing.scarce(place), standing.money(place)]
        cards = zip(self._settlers, self._cards, strict=True)
        people = sorted(name for name, card in cards if card.place == place.key)
        sections = {
            "How it stands": " ".join(text(each) for each in state if each),
            "In the store": _table(("Item", "Count"), sorted(place.goods.items())),
            "Buildings": _table(
                ("Building", "Standing", "Damaged", "Planned"),
                (
                    (it.name, it.standing, it.damaged, it.planned)
                    for it in place.buildings
                    if it.standing or it.planned
                ),
            ),
            "Known places": _list(text(site.name) for site in place.sites if site.workable),
            "Markets": _list(f"[[{self._markets[stall.name]}]]" for stall in place.stalls),
            "Settlers": _list(f"[[{name}]]" for name in people),
            "Its story": _list(
                " ".join([self._dated(day, tale.marked), *self._links(tale)])
                for day, tales in enumerate(history.tales)
                for tale in tales
                if tale.place == place.key and tale.weight >= NEWS
            ),
        }
        return _note(place.name, [self._as_of, text(places.outpost(place))], sections)

    def _market_note(self, market: str) -> str:
        if market not in self._history.timeline.stalls:
            return _note(capital(market), [self._as_of, "It has not opened yet."], {})
        day, wares = self._history.timeline.stalls[market]
        rows = (
            (item, stock, lot, self._terms.money(price), " ".join(map(str, dice)))
            for item, (stock, lot, price, dice) in sorted(wares.items())
        )
        columns = 5 if any(ware.dice for ware in wares.values()) else 4
        heads = ("For sale", "Stock", "Lot of", "Price", "Dice")[:columns]
        prices = _table(heads, (row[:columns] for row in rows))
        heading = f"Prices on {text(self._terms.dated(day))}"
        return _note(capital(market), [self._as_of], {heading: prices or "Nothing was for sale."})
