"""Going through a run's days for whatever needs all of them, from the nearest checkpoint.

A follower is a class with a `follow` method and plain state (see `log/packing.py`). That state
must come of the days alone. It is kept as of a day that is over, so it is always shown one more
before it is asked anything.
"""

from collections.abc import Iterator, Sequence
from functools import cached_property
from types import UnionType
from typing import TYPE_CHECKING, Any, Protocol, TypeVar

from sim import events
from sim.core import notices
from sim.log import checkpoints
from sim.log.book import Book, Entry
from sim.log.checkpoints import Shelf
from sim.log.run import Run
from sim.report.text.story import Line, notable
from sim.report.text.terms import Terms
from sim.views.day import DayView

if TYPE_CHECKING:
    from sim.report.saga.beats import Beat
    from sim.views.screen.days import Screen

UNTOLD = (events.Ate, events.Chose)


class Passing:
    """A day with its records, and what more than one follower makes of it."""

    def __init__(self, book: Book, entries: list[Entry], players: bool) -> None:
        self.book, self.today = book, DayView.of(book, players)
        self.terms, self.happened = Terms.of(book.scenario), worth_reading(entries, players)
        self.kinds = set(map(type, self.happened))

    def only(self, wanted: type | UnionType | tuple[type, ...]) -> list[Any]:
        """What happened of some kinds. It is far quicker than asking each event what it is."""
        kinds = {kind for kind in self.kinds if issubclass(kind, wanted)}
        return [event for event in self.happened if type(event) in kinds] if kinds else []

    @cached_property
    def lines(self) -> list[Line]:
        return notable(self.terms, self.happened)

    @cached_property
    def beats(self) -> "list[Beat]":
        from sim.report.saga.beats import beats_of

        return beats_of(self.today, self.happened, self.lines)


def worth_reading(entries: list[Entry], players: bool) -> list[events.Event]:
    """Without meals, choices and the settlers' trades: half of a log, and part of no story.

    The trades that follow the day's end are the players' own, and so are all that they see.
    """
    end = 0 if players else len(entries)
    while end and entries[end - 1]["event"] != events.DayEnded.name:
        end -= 1
    played = events.read_all(entries[:end], but=(*UNTOLD, events.Traded))
    return played + events.read_all(entries[end:], but=UNTOLD)


class Follower(Protocol):
    def follow(self, day: Passing) -> None: ...


_F = TypeVar("_F", bound=Follower)


def followed(run: Run, kind: type[_F], players: bool = False) -> tuple[_F, DayView]:
    """A follower that has been shown every day, and the last of them."""
    reading = Reading([kind], players)
    today = reading.through(run, run.day).today
    return reading[kind], today


class Reading:
    """Followers of the GM's days or of the players'. If it is kept, it goes on where it stopped."""

    def __init__(self, kinds: Sequence[type[Follower]] = (), players: bool = False) -> None:
        self._kinds, self._players = kinds, players
        self.day = -1  # the last that was read
        self._source: Book | Screen
        self._followers: dict[
            type[Follower], tuple[int, Any]
        ] = {}  # with the day that each had read to
        self._left_at: object = None

    def __getitem__(self, kind: type[_F]) -> _F:
        follower: _F = self._followers[kind][1]
        return follower

    def through(self, run: Run, last: int) -> Passing:
        """Read on, and give day `last`."""
        self._begin(run, last)
        unread = run.bytes_of(self.day + 1, last)
        if unread > 2 * checkpoints.NEAR * checkpoints.STRIDE:
            notices.tell(f"Reading {last - self.day:,} days of the log, which takes a while.")
        if unread > 2 * checkpoints.STRIDE and last >= run.day - 1:
            self._take_along(run, last)
        worth = unread >= checkpoints.WORTH and not run.unwritten
        for entries in run.by_day(self.day + 1, last):
            day = Passing(*self._take(entries, UNTOLD), self._players)
            for after, follower in self._followers.values():
                if after < self.day:
                    follower.follow(day)
            if worth and self.day < run.day:
                self._keep(run, last)
        self._left_at = self._position(run)
        return day

    def days(self, run: Run, first: int, last: int) -> Iterator[tuple[Book, list[Entry]]]:
        """As `Run.days`, for some of them. It must have no followers."""
        self._begin(run, first)
        for entries in run.by_day(self.day + 1, last):
            day = self._take(entries)
            if self.day >= first:
                yield day

    def behind(self, run: Run, kind: type[Follower] | None) -> int:
        """How many bytes of the log follow the latest checkpoint of a follower, or of the books."""
        days = self._shelf(run, kind).days(run.day - 1)
        return run.bytes_of(days[0] + 1 if days else 0, run.day)

    def put(self, run: Run, follower: Follower) -> None:
        """Keep one of the GM's that was shown each day as it was played. Today must be over."""
        self._shelf(run, type(follower)).put(run.day, ({}, follower))

    def _take(
        self, entries: list[Entry], but: Sequence[type[events.Event]] = ()
    ) -> tuple[Book, list[Entry]]:
        self.day += 1
        if not isinstance(self._source, Book):
            return self._source.day(entries, but)
        for entry in entries:
            self._source.apply(entry)
        return self._source, entries

    def _begin(self, run: Run, last: int) -> None:
        left_at, self._left_at = self._left_at, None
        goes_on = left_at and self.day < last and left_at == self._position(run)
        if not (goes_on and self._holds(run, self._premise())):
            self._followers = {kind: self._latest(run, kind, last - 1) for kind in self._kinds}
            first = min([last - 1, *(after for after, _ in self._followers.values())])
            self.day, self._source = self._latest(run, None, first)
        if not isinstance(self._source, Book):
            self._source.resume(run)

    def _take_along(self, run: Run, last: int) -> None:
        """On a long way the other followers cost little more, and spare the next look-up a wait."""
        from sim.report.followers import followers

        for kind in followers(self._players):
            after, follower = self._followers.get(kind) or self._latest(run, kind, last - 1)
            if after >= self.day:
                self._followers[kind] = after, follower

    def _latest(self, run: Run, kind: type[Follower] | None, last: int) -> tuple[int, Any]:
        """The follower of a kind, or the source, and the day through which it has read."""
        shelf = self._shelf(run, kind)
        for day in shelf.days(last):
            match shelf.get(day):
                case Book() as book:
                    return day, book
                case (premise, thing) if self._holds(run, premise):
                    return day, thing
            shelf.drop(day)
        if kind:
            return -1, kind()
        if not self._players:
            return -1, Book.begin(run.header())
        from sim.views.screen.days import Screen

        return -1, Screen.of(run)

    def _keep(self, run: Run, last: int) -> None:
        """The eve of day `last` is kept, and milestones: for followers, ever fewer of them."""
        # The GM's screen also tells of last night, for which it needs the night before.
        latest = self.day == min(last - 1, run.day - (1 if self._players else 2))
        if not (latest or checkpoints.is_milestone(run.marks, self.day)):
            return
        source, premise = self._source, self._premise()
        self._shelf(run, None).put(
            self.day, source if isinstance(source, Book) else (premise, source)
        )
        strides = run.bytes_of(self.day + 1, run.day) // checkpoints.STRIDE
        for kind, (after, follower) in self._followers.items():
            if after < self.day and (latest or strides in (0, 1, 4, 16, 64)):
                self._shelf(run, kind).put(self.day, (premise, follower))

    def _shelf(self, run: Run, kind: type[Follower] | None) -> Shelf:
        spelling = self._spelling(run)
        if not (kind or spelling or self._players):
            return run.books()
        name = f"{'players' if self._players else 'gm'}-{kind.__name__.lower() if kind else 'book'}"
        return Shelf(run.path, run.marks, name, spelling, milestones=kind is None)

    def _spelling(self, run: Run) -> str:
        """A new name is told back through all the days."""
        respellings = [run.respelling()]
        if self._players:
            from sim.views.screen.days import masks_of

            respellings.append(masks_of(run.book))
        return "".join(str(it) for it in respellings if it)

    def _premise(self) -> dict[str, bool]:
        return {} if isinstance(self._source, Book) else self._source.premise()

    def _holds(self, run: Run, premise: dict[str, bool]) -> bool:
        """A thing that has been made secret is so through all the days."""
        if not self._players:
            return True
        from sim.views.screen.names import still_holds

        return still_holds(premise, run.book.scenario)

    def _position(self, run: Run) -> object:
        return run.marks[checkpoints.end_of(run.marks, self.day)], self._spelling(run)
