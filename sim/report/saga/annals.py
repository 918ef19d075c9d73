"""Months with their headlines, and years told in a few lines."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

import attrs

from sim import events
from sim.core.calendar import Date
from sim.events import reasons
from sim.report.following import Passing
from sim.report.saga.beats import Beat
from sim.report.saga.headlines import headline
from sim.report.saga.stakes import stakes, topic
from sim.report.saga.wording import in_full, led_by, some_of
from sim.report.text.reasons import mood
from sim.report.text.terms import Terms
from sim.report.text.words import an, as_cause, capital, counted, listed, marked, number, stopped
from sim.scenario.model import ties
from sim.views.day import DayView

TOLD = 5  # things in a year, besides what is too grave to leave out
MATTERS = 2  # of those, since each takes some sentences
GRAVE, FAIR = 7, 2  # stakes
SOBER = 3.5  # stakes from which news never yields a headline to a light matter


class Item(NamedTuple):
    """Something that could be told of a month or a year."""

    stakes: float
    day: int
    topic: tuple[str, ...]
    headline: str
    gist: str
    secret: bool = False
    names: tuple[str, ...] = ()
    light: bool = False  # its headline is the title of a matter that was not grave


@attrs.frozen
class Month:
    first: int
    last: int
    name: str  # with its year
    headline: str
    lean_times: str  # what it was like to live through, if that was hard


@attrs.frozen
class Year:
    first: int
    last: int
    name: str
    headline: str
    sentences: tuple[str, ...]


class Annals:
    """`see` each day from 0. It keeps no more than a year in hand."""

    unkept = ("_today",)

    def __init__(self) -> None:
        self.years: list[Year] = []  # that are over
        self._months: list[Month] = []
        self._told: Counter[tuple[str, ...]] = Counter()  # how often each topic has come up
        self._known: set[object] = set()  # the people and topics that the years have told of
        self._raised: dict[int, Beat] = {}  # the matters that are open
        self._month, self._year = _Month(0), _Year(0)

    def follow(self, day: Passing) -> None:
        self.see(day.today, day.beats)

    def see(self, today: DayView, beats: list[Beat]) -> Month | None:
        """Gives the month, if this is its last day."""
        self._today, terms = today, Terms.of(today.scenario)
        self._month.see(today)
        for beat in beats:
            self._year.count(beat)
            if isinstance(beat.event, events.MatterRaised):
                self._raised[beat.event.id] = beat
            if (worth := stakes(terms, beat)) > 0:
                item = self._item(terms, beat, worth)
                self._month.items.append(item)
                if item.stakes >= FAIR and not isinstance(beat.event, events.MatterRaised):
                    self._year.items.append(item)
        tomorrow, new_year = terms.date_of(today.day + 1), terms.ends_year(today.day)
        if not today.day or not (new_year or self._month.ends_before(tomorrow)):
            return None
        month = self._month.told(today)
        self._months.append(month)
        self._year.items += self._month.hardships()[:1]
        self._month = _Month(today.day + 1)
        if new_year:
            self.years += self._year.told(today, self._known)
            self._year = _Year(today.day + 1, self._year.built)
        return month

    def _item(self, terms: Terms, beat: Beat, worth: float) -> Item:
        """The first of anything is more of a story, and the tenth less."""
        about = topic(beat)
        before = self._told[about]
        self._told[about] += 1
        if worth < 5 and not beat.deed:
            worth *= 1.25 if not before else max(0.6, 1 - before / 15)
        if isinstance(beat.event, events.BuildingFinished) and before:
            worth = 1
        elif len(beat.names) < 4 and not self._known.isdisjoint(beat.names):
            worth += 0.6
        if isinstance(beat.event, events.MatterDecided) and about in self._known and not beat.fates:
            worth /= 3  # it would be told in much the same words
        title, told = capital(headline(terms, beat), beat.names), in_full(terms, beat, self._raised)
        raised = beat.event
        if isinstance(beat.event, events.MatterDecided):
            raised = self._raised.pop(beat.event.id, beat).event
            worth += 1.5 * getattr(raised, "grave", 0) + bool(getattr(raised, "after", 0))
        light = isinstance(raised, events.MatterRaised) and not raised.grave
        return Item(worth, beat.day, about, title, told, beat.secret, beat.names, light)

    def month_so_far(self) -> Month | None:
        return self._month.told(self._today) if self._month.first <= self._today.day else None

    def months(self) -> list[Month]:
        return [*self._months, *filter(None, [self.month_so_far()])]

    def all_years(self) -> list[Year]:
        """With this one, as far as it has gone."""
        if self._year.first > self._today.day:
            return self.years
        hardships = self._month.hardships()[:1]
        return [*self.years, *self._year.told(self._today, set(self._known), hardships)]


class _Month:
    def __init__(self, first: int) -> None:
        self.first, self.items = first, list[Item]()
        self._days: Counter[tuple[str, str]] = Counter()  # of each hardship, at each place
        self._resting = (0, 0)  # the most who did so to save food, and of how many
        self._last = first
        self._has_month = False  # and not only festivals

    def ends_before(self, date: Date) -> bool:
        """A festival is told with the month before it, or else with the month after."""
        return self._has_month and date.opens_month and not date.month.festival

    def see(self, today: DayView) -> None:
        date = Terms.of(today.scenario).date_of(today.day)
        if not (self._has_month and date.month.festival):
            self._has_month, self._last = not date.month.festival, today.day
        for place in today.colony.places:
            if place.secret or not place.settlers:
                continue
            for hardship in ("famine", "fireless", "rationing"):
                self._days[hardship, place.key] += getattr(place, hardship)
        folk = [person for person in today.colony.home.settlers if not person.child]
        resting = sum([person.reason == reasons.SAVING_FOOD for person in folk])
        if 2 * resting > len(folk):
            self._days["resting", ""] += 1
            self._resting = max(self._resting, (resting, len(folk)))

    def hardships(self) -> list[Item]:
        """What went on, though nothing may have happened. The worst comes first."""
        items = []
        for (hardship, place), days in self._days.items():
            worth, title, told = _HARDSHIPS[hardship]
            at = f" at {place}" if place else ""
            if days >= (1 if hardship == "famine" else 3):
                worth *= min(1, 0.5 + days / 20)
                items.append(Item(worth, self._last, (hardship,), title + at, told + at))
        return sorted(items, reverse=True)

    def told(self, today: DayView) -> Month:
        date = Terms.of(today.scenario).date_of(self._last)
        items = self.items + [
            item for item in self.hardships() if not _is_told(item.topic[0], self.items)
        ]
        title = _headline(items) or ("A quiet month" if today.colony.population else "")
        resting, of = self._resting
        lean = ""
        if days := self._days["resting", ""]:
            most = "everybody" if resting == of else f"as many as {number(resting)} of {number(of)}"
            lean = f"On {counted(days, 'day')}, {most} rested to save food."
        return Month(self.first, today.day, f"{date.month.name} {date.year_name}", title, lean)


_HARDSHIPS = {
    "famine": (7.5, "The famine goes on", "the famine went on"),
    "fireless": (4.4, "Nights without a fire", "there was no fuel for the fires"),
    "rationing": (3.9, "Short rations", "rations were short"),
    "resting": (3.5, "Most lie idle to save food", "most lay idle to save food"),
}
_NEWS_OF = {
    "famine": (events.FamineBegan.name, events.FamineEnded.name),
    "fireless": (events.FiresWentOut.name,),
    "rationing": (events.RationingBegan.name, events.RationingEnded.name),
}


def _is_told(hardship: str, items: list[Item]) -> bool:
    """Whether its beginning or its end is among the items."""
    return any(item.topic[0] in _NEWS_OF.get(hardship, ()) for item in items)


def _best(items: list[Item], most: int) -> list[Item]:
    """In the order of their days. Each that is taken makes others of its kind less wanted."""
    left, taken = list(items), list[Item]()
    kinds: Counter[object] = Counter()

    def worth(item: Item) -> float:
        return float(item.stakes * 0.8 ** kinds[item.topic[0]] * 0.4 ** kinds[item.topic])

    while left:
        best = max(left, key=worth)
        if taken and worth(best) < (GRAVE if len(taken) >= most else FAIR):
            break
        left.remove(best)
        taken.append(best)
        kinds.update([best.topic[0], best.topic])
    return sorted(taken, key=lambda item: (item.day, items.index(item)))


def _headline(items: list[Item]) -> str:
    """Of the one or two things that mattered most. A secret makes none, so that it can be shown."""
    titled = {item.headline: item for item in sorted(items) if item.headline and not item.secret}
    best = _best(sorted(_of_one_mood(list(titled.values())), key=lambda item: item.day), 2)
    top = max((item.stakes for item in best), default=0)
    kept = [item for item in best if item.stakes >= min(top, max(FAIR, top / 3))]
    kept = sorted(sorted(kept, reverse=True)[:3], key=lambda item: item.day)
    text = " ".join(stopped(item.headline) for item in kept)
    return text if text.endswith("...") else text.removesuffix(".")


def _of_one_mood(items: list[Item]) -> list[Item]:
    """Beside other news, a title such as "A run of luck" would read as a remark on it."""
    light, news = [it for it in items if it.light], [it for it in items if not it.light]
    if light and news and max(news).stakes < min(SOBER, max(light).stakes):
        return light
    return news or light


class _Year:
    def __init__(self, first: int, built: set[str] | None = None) -> None:
        self.first, self.items = first, list[Item]()
        self.built = built or set()  # every kind of building that there has been
        self._new: list[str] = []
        self._counts: Counter[str] = Counter()

    def count(self, beat: Beat) -> None:
        for event in beat.all(events.Event):
            if isinstance(event, events.BuildingFinished) and event.building not in self.built:
                self.built.add(event.building)
                self._new.append(event.building)
            elif isinstance(event, events.Tied):
                self._counts[event.kind] += 1
            elif event.day:
                self._counts[event.event] += 1

    def told(self, today: DayView, known: set[object], more: Sequence[Item] = ()) -> list[Year]:
        """Nothing, if nobody was there. Whom and what it tells of are added to `known`."""
        if not today.colony.population and not self._counts.keys() & {"died", "left"}:
            return []
        terms = Terms.of(today.scenario)
        items, sentences = _gathered(terms, [*self.items, *more]), []
        built = events.BuildingFinished.name  # those are told with the reckoning
        matters = sorted(item for item in items if item.topic[0] == events.MatterDecided.name)
        passed = [item for item in matters[:-MATTERS] if item.stakes < GRAVE + 1]
        items = [item for item in items if item not in passed]
        for item in _best([item for item in items if item.topic[0] != built], TOLD):
            text = led_by(capital(terms.date_of(item.day).in_month), item.gist, item.names)
            sentences.append(marked(text, item.secret))
            known.update([*item.names[:3], item.topic])
        year, title = terms.year(self.first), _headline(items) or "A quiet year"
        sentences.append(self._reckoning(today))
        return [Year(self.first, today.day, year, title, tuple(sentences))]

    def _reckoning(self, today: DayView) -> str:
        counts, colony = self._counts, today.colony
        sums = [counted(counts[key], noun) for key, noun in _COUNTED.items() if counts[key]]
        stage = f"{an(colony.home.stage)} of " if colony.home.stage else ""
        now = f"{stage}{counted(colony.population, 'person')}" if colony.population else "nobody"
        new = listed(self._new, 8, "other building")
        left = f"The year saw {listed(sums)}, and left {now}." if sums else f"That left {now}."
        return f"The colony built its first {new}. {left}" if new else left


_COUNTED = {
    ties.PARTNER: "wedding",
    events.Born.name: "birth",
    events.Arrived.name: "newcomer",
    events.Died.name: "death",
    events.Left.name: "departure",
}


def _gathered(terms: Terms, items: list[Item]) -> list[Item]:
    """A year's hardships are told once each, and so are all its dead of one cause."""
    alike: dict[object, list[Item]] = {}
    for item in items:
        summed = item.topic[0] in (*_HARDSHIPS, events.Died.name, events.Left.name)
        alike.setdefault((item.topic, item.secret) if summed else item, []).append(item)
    gathered = [_toll(terms, its) for its in alike.values()]
    causes = {item.topic[-1] for item in gathered if item.topic[0] == events.Died.name}

    def is_retold(item: Item) -> bool:
        if item.topic[0] != events.FortuneStruck.name:
            return _is_told(item.topic[0], items)
        spec = terms.scenario.fortunes.get(item.topic[-1])
        return bool(spec and not spec.loses and spec.ailment in causes)

    return [item for item in gathered if not is_retold(item)]


def _toll(terms: Terms, items: list[Item]) -> Item:
    first, names = items[0], tuple(name for item in items for name in item.names)
    if len(names) < 3 or first.topic[0] not in (events.Died.name, events.Left.name):
        return max(items) if not names or not items[1:] else _both(terms, items)
    cause, count = first.topic[-1], number(len(names))
    who = listed(names) if len(names) < 5 else f"{count}, among them {listed(names[:3])}"
    if first.topic[0] == events.Left.name:
        why = mood(terms, cause, first.day)
        title = f"{capital(count)} leave"
        told = f"{some_of(names)} left for good{why and f', {why}'}"
    elif cause in (*terms.scenario.ailments, *terms.lacks, "starvation", reasons.OLD_AGE):
        killer = terms.ailment(cause) if cause in terms.scenario.ailments else cause
        title, told = capital(f"{killer} takes {count}"), f"{killer} took {who}"
        month = terms.date_of(items[-1].day).month.name
        if month != terms.date_of(first.day).month.name:
            told = f"{killer} took {names[0]}, and by {month} had taken {some_of(names[1:])}"
            if len(names) > 5:
                told += f": {count} in all"
    else:
        title, told = f"{capital(count)} die", f"{some_of(names)} died{as_cause(cause)}"
    worth = max(items).stakes + (0 if cause == reasons.OLD_AGE else min(4, len(names) / 3))
    return first._replace(stakes=worth, headline=title, gist=told, names=names)


def _both(terms: Terms, items: list[Item]) -> Item:
    """Two who went the same way, on different days."""
    first, second = items
    month = terms.date_of(second.day).in_month
    when = "soon after" if second.day - first.day < 30 else month
    told = f"{first.gist}. {second.names[0]} went the same way {when}"
    return first._replace(stakes=max(items).stakes + 1, gist=told, names=first.names + second.names)
