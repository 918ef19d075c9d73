"""What a pattern's {slots} work with: the line, a reading of its first words, and a style."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any, Literal, NamedTuple, Self

from sim.campaign.lines.lexicon import Lexicon
from sim.campaign.lines.words import Word
from sim.log.book import Entry

Message = str | Callable[[], str]  # most are never shown, and finding close names takes time


class Several(tuple[str, ...]):
    """Names in a field that holds one. Each makes a command."""


class Reading(NamedTuple):
    """One way to take the words before `at`."""

    at: int
    data: Entry  # as `[[events]]` would have it
    loose: frozenset[int] = frozenset()  # the places of free text, and of names not given in full
    doubts: tuple[Message, ...] = ()  # with any, it is only a guess to offer
    marks: frozenset[str] = frozenset()  # what later words need to know of earlier ones

    def then(
        self,
        end: int,
        data: Entry | None = None,
        *,
        loose: Iterable[int] = (),
        doubt: Message = "",
        marks: Iterable[str] = (),
    ) -> Self:
        """This reading, gone on to `end`."""
        return self._replace(
            at=end,
            data=self.data | data if data else self.data,
            loose=self.loose.union(loose),
            doubts=(*self.doubts, doubt) if doubt else self.doubts,
            marks=self.marks.union(marks),
        )


class Line:
    """The words being read. While `guessing`, slots also offer what may have been meant."""

    def __init__(self, lexicon: Lexicon, words: Sequence[Word], guessing: bool = False) -> None:
        self.lexicon, self.words, self.guessing = lexicon, words, guessing
        self.missed: tuple[int, Message] = (-1, "")
        # By place, kind and whether guessed: every pattern asks for the same few.
        self.names: dict[tuple[int, str, bool], list[tuple[str, Reading]]] = {}

    def bare(self, at: int) -> str:
        """The word there, unless it is in quotes or past the end."""
        return self.words[at].bare if 0 <= at < len(self.words) else ""

    def says(self, at: int, words: Sequence[str]) -> bool:
        """Whether these words stand there."""
        return all(self.bare(at + n) == word for n, word in enumerate(words))

    def past_joint(self, at: int) -> int:
        """The place after any comma or "and" that stands there."""
        at += self.bare(at) == ","
        return at + (self.bare(at) in ("and", "&"))

    def miss(self, at: int, message: Message) -> None:
        """Say why a reading stops there. The one that got furthest is told."""
        if at > self.missed[0]:
            self.missed = at, message


class Style(NamedTuple):
    """How a line is written. The plainest that reads back rightly is used."""

    quote_names: bool = False
    text: Literal["bare", "quoted", "option"] = "bare"


class Slot:
    """A part of a line that holds the value of a field, or of several."""

    label = ""  # in the usage

    def read(self, line: Line, so_far: Reading) -> Iterator[Reading]:
        """Every way that the next words can be this."""
        raise NotImplementedError

    def write(self, data: Entry, lexicon: Lexicon, style: Style) -> list[Word]:
        """Its words, or none if it has nothing to say. It takes what it says out of `data`."""
        return []


class FieldSlot(Slot):
    """A slot for one field."""

    def __init__(self, key: str, label: str) -> None:
        self.key, self.label = key, label

    def write(self, data: Entry, lexicon: Lexicon, style: Style) -> list[Word]:
        words = self.words(data[self.key], lexicon, style) if self.key in data else []
        if words:
            del data[self.key]
        return words

    def words(self, value: Any, lexicon: Lexicon, style: Style) -> list[Word]:
        return [Word(str(value))]


def said(message: Message) -> str:
    return message if isinstance(message, str) else message()
