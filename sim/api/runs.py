"""Playing a scenario, and reading a run back from its log."""

import contextlib
import os
import re
from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal, overload

import attrs

from sim.core import notices
from sim.core.errors import Refusal
from sim.log import checkpoints
from sim.log.book import Book, Entry
from sim.log.replay import Damage, first_reworded
from sim.log.run import Run, find_log, is_run

if TYPE_CHECKING:
    from sim.api.players import Known
    from sim.events import Event
    from sim.report.briefing import Briefing
    from sim.scenario.model.scenario import Scenario
    from sim.views.place import PlaceView


class Figures(ABC):
    """What is read off a book, be it the GM's or the players'."""

    __slots__ = ()

    @property
    @abstractmethod
    def book(self) -> Book: ...

    @property
    def summary(self) -> dict[str, int]:
        return self.book.summary

    @property
    def holdings(self) -> dict[str, dict[str, int]]:
        return self.book.holdings

    @property
    def stage(self) -> str | None:
        """The home colony's, if the scenario has stages."""
        from sim.views.day import DayView

        return DayView.of(self.book).colony.home.stage or None

    @property
    def places(self) -> list[Entry]:
        """Home, and then the outposts."""
        from sim.views.day import DayView

        return [_place_as_json(place) for place in DayView.of(self.book).colony.places]

    @property
    def matters(self) -> list[Entry]:
        """Those that are open."""
        from sim.views.day import DayView

        return [matter.as_json() for matter in DayView.of(self.book).colony.matters]

    @abstractmethod
    def briefing(self) -> "Briefing": ...

    def as_json(self) -> dict[str, Any]:
        return {
            "summary": self.summary,
            "holdings": self.holdings,
            "places": self.places,
            "stage": self.stage,
            "matters": self.matters,
            "briefing": attrs.asdict(self.briefing()),
        }


def _place_as_json(place: "PlaceView") -> Entry:
    entry: Entry = {
        "name": place.name,
        "at": place.at or None,
        "population": len(place.settlers),
        "food_days": place.food_days,
        "treasury": place.treasury,
    }
    if place.needs:
        entry["need_days"] = {name: place.days_of(name) for name in place.needs}
    return entry


@attrs.frozen
class Colony(Figures):
    """A run as a command leaves it. `first` is the first day that the command played or tells."""

    run: Run
    first: int = 0
    _news: "list[Event] | None" = attrs.field(default=None, kw_only=True, repr=False, eq=False)

    @property
    def book(self) -> Book:
        return self.run.book

    @property
    def folder(self) -> Path:
        return self.run.folder

    @property
    def seed(self) -> str:
        return self.book.seed

    @property
    def scheduled(self) -> list[Entry]:
        """The GM's events that are still to come, soonest first."""
        events = self.book.scenario_data.get("events", [])
        to_come = [event for event in events if event.get("day", 0) > self.book.day]
        return sorted(to_come, key=lambda event: event["day"])

    def __fspath__(self) -> str:
        """So that it can be given wherever a run's path can."""
        return str(self.run.path)

    def events(self) -> Iterator[Entry]:
        """The events from day `first` on. `run.events` has any others."""
        return self.run.events(self.first)

    def briefing(self) -> "Briefing":
        """What a GM must know today, with the news of the days from `first` on."""
        from sim.report.briefing import briefing, news_since
        from sim.report.recall import recall_of
        from sim.views.day import DayView

        news = news_since(self.run, self.first, self._news)
        return briefing(DayView.of(self.book), news, recall_of(self.run))

    def keep_up(self) -> None:
        """Bring a long run's checkpoints up, if the days from `first` on passed a milestone."""
        run, stride, near = self.run, checkpoints.STRIDE, checkpoints.NEAR
        played = run.bytes_of(self.first, run.day)
        passed = (run.size - played) // stride < run.size // stride
        # A short run that is new may be only a trial.
        long = played >= near * stride
        if passed and (self.first or long) and not run.unwritten:
            from sim.report.followers import read_on

            if long:
                notices.tell("Getting later look-ups ready. Ctrl-C skips that, and loses nothing.")
            read_on(run, played)

    def schedule_beyond(self, briefing: "Briefing") -> list[tuple[str, str]]:
        """Each scheduled event's date and what it is, or none if the briefing tells them all."""
        from sim.report.text.today.coming import schedule
        from sim.views.day import DayView

        to_come = schedule(DayView.of(self.book))
        told = " ".join(sentence for section in briefing.sections for sentence in section.sentences)
        return to_come if any(what not in told for _, what in to_come) else []

    def as_json(self) -> dict[str, Any]:
        return {"folder": str(self.folder), "seed": self.seed, **super().as_json()}


RunOrColony = str | Path | Colony


def run_of(source: RunOrColony) -> Run:
    return source.run if isinstance(source, Colony) else Run.open(source)


def run(
    scenario: "str | Path | Scenario",
    days: int | None = None,
    seed: str | int | None = None,
    settings: Sequence[str] = (),
    out: str | Path | None = None,
    page: bool = True,
    upkeep: bool = True,
) -> Colony:
    """Play days 1 to `days` of a scenario, its file or its shipped name, into a new folder.

    The page holds every day, so only without it does memory stay the same however long the run.
    Without the page or `upkeep`, checkpoints are left to the first look-up, or to `keep_up`.
    """
    from sim.campaign.advance import check_days
    from sim.campaign.seeds import seed_for
    from sim.campaign.writer import found
    from sim.report.followers import keep_in_passing
    from sim.report.pages.history import History
    from sim.report.pages.page import write_page
    from sim.scenario.edits import with_settings
    from sim.scenario.load import load

    written = None  # so that an update can tell an edit of the file from a setting
    if isinstance(source := scenario, str | Path):
        scenario = load(source, settings)
        with contextlib.suppress(Refusal):  # the settings may mend the file
            written = load(source) if settings else None
    else:
        scenario, written = with_settings(source, settings), source if settings else None
    days = check_days(scenario.days if days is None else days)
    seed = seed_for(scenario, seed)
    if not page:
        return Colony(found(scenario, seed, days, out, lambda run, events: None, written))
    history = History()

    def watch(so_far: Run, events: list[Entry]) -> None:
        history.add(so_far.book, events)
        keep_in_passing(so_far, history.followers, days)

    played = found(scenario, seed, days, out, watch, written)
    if played.book.renamed:  # what was seen as it happened has the names of the day
        history = History.of(played.days())
    write_page(played, history)
    colony = Colony(played, news=history.news)
    if upkeep:
        colony.keep_up()
    return colony


def verify(source: str | Path) -> int | None:
    """Check a whole log, and refuse it if it is damaged.

    Returns the first day whose words or dice were edited, if any. They do not bear on the state.
    """
    return first_reworded(find_log(source))


def blame_damage(arguments: Sequence[str]) -> None:
    """After a crash: raise Damage if an argument names a run whose log has been tampered with."""
    for log in [find_log(each) for each in arguments if os.path.lexists(each) and is_run(each)]:
        if (day := first_reworded(log)) is not None:
            raise Damage(log, day, "a line has been changed, and makes no sense now") from None


@overload
def replay(
    source: str | Path, day: int | None = None, *, players: Literal[False] = False
) -> Colony: ...
@overload
def replay(source: str | Path, day: int | None = None, *, players: bool) -> "Colony | Known": ...
def replay(
    source: str | Path, day: int | None = None, *, players: bool = False
) -> "Colony | Known":
    """Rebuild a colony from its log alone, as it stood at the end of `day` or stands today.

    Every day on the way is checked. For `players`, it is the colony as they know it.
    """
    if players:
        from sim.api.players import known

        return known(Run.replay(source), day, day or 0)
    return Colony(Run.replay(source, day), day or 0)


def look_back(source: str | Path, day: int | None) -> Colony:
    """As `replay`, but from the nearest checkpoint: lines that were checked before are trusted."""
    return Colony(Run.open(source, day), day or 0)


def past_day(source: str | Path, typed: str | None) -> int | None:
    """The day of a run that a number, a date, "yesterday" or "3 days ago" means.

    With no year, a date is the latest such day.
    """
    if typed is None:
        return None
    typed = typed.strip()
    if re.fullmatch(r"[+-]?\d{1,30}", typed):
        return int(typed)
    from sim.core.dates import days_ago, read_date

    run = Run.open(source)
    scenario = run.book.scenario
    today = scenario.start + max(1, run.day) - 1
    if (ago := days_ago(typed, scenario.calendar)) is not None:
        day, first = run.day - ago, 0  # day 0 is before the first morning
    else:
        day, first = read_date(typed, scenario.calendar, today, past=True) - scenario.start + 1, 1
    if day < first:
        raise Refusal(f'The run has had no "{typed}": it began on {scenario.date(1)}.')
    return day
