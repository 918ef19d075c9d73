"""The daily round, folded into a sentence or two."""

from collections.abc import Iterable

from sim import events
from sim.report.text.terms import Terms
from sim.report.text.words import counted, listed, number, sentence
from sim.views.day import DayView


def routine(today: DayView, happened: Iterable[events.Event]) -> str:
    """One day's work and what came of it. Day 0 has none."""
    if not today.day or not today.colony.population:
        return ""
    terms, tally = Terms.of(today.scenario), Routine()
    tally.add(terms, happened)
    return f"{tally.at_work(terms)} {tally.output(terms)}".strip()


class Routine:
    """The routine of a day, or of many."""

    def __init__(self) -> None:
        self.hands: dict[str, int] = {}  # days of work, by activity
        self.got: dict[str, int] = {}
        self.made: dict[str, int] = {}
        self.laid_up: set[str] = set()
        self.restless: set[str] = set()
        self.spoiled = self.missed = 0

    def add(self, terms: Terms, happened: Iterable[events.Event]) -> None:
        hands = self.hands
        for event in happened:
            if isinstance(event, events.Work):
                hands[event.activity] = hands.get(event.activity, 0) + 1
                if isinstance(event, events.Yielding) and event.count:
                    into = self.got if isinstance(event, events.Gathered) else self.made
                    into[event.item] = into.get(event.item, 0) + event.count
            elif isinstance(event, events.Spoiled):
                self.spoiled += sum(terms.meals.get(item, 0) * n for _, _, item, n in event.moves)
            elif isinstance(event, events.WentHungry):
                self.missed += 1
            elif isinstance(event, events.LaidUp):
                self.laid_up.add(event.who)
            elif isinstance(event, events.GrewRestless):
                self.restless.add(event.who)

    def at_work(self, terms: Terms) -> str:
        """For one day, as in "Six foraged and one cut wood"."""
        ranked = sorted(self.hands.items(), key=lambda pair: -pair[1])
        parts = [f"{number(count)} {terms.did(name)}" for name, count in ranked]
        if len(parts) > 5:
            parts[4:] = [f"{number(sum(count for _, count in ranked[4:]))} did other work"]
        return sentence(listed(parts) or "nobody worked")

    def output(self, terms: Terms) -> str:
        parts = []
        for verb, counts in (("brought in", self.got), ("made", self.made)):
            if counts := {item: n for item, n in counts.items() if item not in terms.secrets}:
                ranked = sorted(counts.items(), key=lambda pair: -pair[1] * terms.worth(pair[0]))
                best = [terms.amount(count, item) for item, count in ranked[:3]]
                parts.append(f"{verb} {listed([*best, 'more' * (len(ranked) > 3)])}")
        return sentence(f"the colony {', and '.join(parts)}") if parts else ""

    def hardships(self) -> str:
        parts = {
            f"spoilage took {counted(self.spoiled, 'meal')}": self.spoiled,
            f"settlers missed {counted(self.missed, 'supper')}": self.missed,
            f"sickness or injury laid up {counted(len(self.laid_up), 'person')}": self.laid_up,
            f"talk of leaving spread to {counted(len(self.restless), 'person')}": self.restless,
        }
        return sentence("; ".join(text for text, count in parts.items() if count))
