"""The daily round, folded into a sentence or two."""

from collections import Counter
from collections.abc import Iterable

from sim import events
from sim.report.text.terms import Terms
from sim.report.text.words import clauses, counted, listed, number, sentence
from sim.views.day import DayView


def routine(today: DayView, happened: Iterable[events.Event]) -> str:
    """One day's work and what came of it. Day 0 has none."""
    if not today.day or not today.colony.population:
        return ""
    terms, tallies = Terms.of(today.scenario), Routines()
    tallies.add(terms, happened)
    home = tallies.places[""]
    told = [home.at_work(terms), *(tally.output(terms) for tally in tallies.places.values())]
    return " ".join(filter(None, told))


def by_place(happened: Iterable[events.Event]) -> dict[str, list[events.Event]]:
    """Home's first."""
    places: dict[str, list[events.Event]] = {"": []}
    for event in happened:
        places.setdefault(event.place, []).append(event)
    return places


class Routines:
    """Each place's own."""

    def __init__(self) -> None:
        self.places = {"": Routine("")}

    def add(self, terms: Terms, happened: Iterable[events.Event]) -> None:
        for place, its in by_place(happened).items():
            self._of(place).add(terms, its)
            for event in its:
                if isinstance(event, events.Delivered) and event.outpost:
                    outpost = self._of(event.outpost)
                    for _, _, item, count in event.moves:
                        (outpost.received if place else outpost.sent)[item] += count

    def _of(self, place: str) -> "Routine":
        if place not in self.places:
            self.places[place] = Routine(place)
        return self.places[place]


class Routine:
    """The routine of a day, or of many, at one place."""

    def __init__(self, place: str) -> None:
        self.place = place
        self.on_road = False  # by the end
        self.hands: Counter[str] = Counter()  # days of work, by activity
        self.got: Counter[str] = Counter()
        self.made: Counter[str] = Counter()
        self.received: Counter[str] = Counter()  # from home, by porter
        self.sent: Counter[str] = Counter()
        self.laid_up: set[str] = set()
        self.restless: set[str] = set()
        self.spoiled = self.missed = self.miles = 0

    def add(self, terms: Terms, happened: Iterable[events.Event]) -> None:
        for event in happened:
            self.on_road = event.on_road
            if isinstance(event, events.Work):
                self.hands[event.activity] += 1
                if isinstance(event, events.Yielding) and event.count:
                    into = self.got if isinstance(event, events.Gathered) else self.made
                    into[event.item] += event.count
            elif isinstance(event, events.Spoiled):
                self.spoiled += sum(terms.meals.get(item, 0) * n for _, _, item, n in event.moves)
            elif isinstance(event, events.WentHungry):
                self.missed += 1
            elif isinstance(event, events.LaidUp):
                self.laid_up.add(event.who)
            elif isinstance(event, events.GrewRestless):
                self.restless.add(event.who)
            elif isinstance(event, events.Travelled):
                self.miles += event.miles
            elif isinstance(event, events.Gleaned) and event.count:
                self.got[event.item] += event.count

    def at_work(self, terms: Terms) -> str:
        """For one day, as in "Six foraged and one cut wood"."""
        ranked = self.hands.most_common()
        parts = [f"{number(count)} {terms.did(name)}" for name, count in ranked]
        if len(parts) > 5:
            parts[4:] = [f"{number(sum(count for _, count in ranked[4:]))} did other work"]
        return sentence(listed(parts) or "nobody worked")

    def output(self, terms: Terms) -> str:
        parts = [f"walked {counted(self.miles, 'mile')}"] if self.miles else []
        for verb, counts in (("brought in", self.got), ("made", self.made)):
            if goods := _best(terms, counts):
                parts.append(f"{verb} {goods}")
        if self.on_road and self.spoiled:
            parts.append(f"lost {counted(self.spoiled, 'meal')} to spoilage")
        if self.on_road and self.missed:
            parts.append(f"missed {counted(self.missed, 'supper')}")
        who = self.place or "the colony"
        if self.miles and not self.on_road:
            who = f"the founders of {who}"
        return sentence(f"{who} {clauses(parts)}") if parts else ""

    def porterage(self, terms: Terms) -> str:
        sent, received = _best(terms, self.sent), _best(terms, self.received)
        ways = [
            sent and f"{sent} home from {self.place}",
            received and f"{received} to {self.place}",
        ]
        return sentence(f"porters carried {', and '.join(filter(None, ways))}") if any(ways) else ""

    def hardships(self) -> str:
        """A party's are told with its output."""
        if self.on_road:
            return ""
        parts = {
            f"spoilage took {counted(self.spoiled, 'meal')}": self.spoiled,
            f"settlers missed {counted(self.missed, 'supper')}": self.missed,
            f"sickness or injury laid up {counted(len(self.laid_up), 'person')}": self.laid_up,
            f"talk of leaving spread to {counted(len(self.restless), 'person')}": self.restless,
        }
        told = "; ".join(text for text, count in parts.items() if count)
        if told and self.place:
            told = f"at {self.place}, {told}"
        return sentence(told)


def _best(terms: Terms, counts: dict[str, int]) -> str:
    """The three that are worth most, and nothing that is secret."""
    known = [(item, count) for item, count in counts.items() if item not in terms.secrets]
    ranked = sorted(known, key=lambda pair: -pair[1] * terms.worth(pair[0]))
    best = [terms.amount(count, item) for item, count in ranked[:3]]
    return listed([*best, "more"] if ranked[3:] else best)
