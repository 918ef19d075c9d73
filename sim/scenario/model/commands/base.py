'''How a command is declared.

    @verb("banish", "banish {who+} [{cause}]", sayings=["{who+} is banished [{cause}]"])
    class Banish(Schedulable):
        """What the manual says of it."""

        who: Who
        cause: str = ""

Its keys in `[[events]]`, its line in `record`, the help and the manual's tables follow from that.
What it does is its handler, in `sim.engine.commands`.

In the pattern of a line:

    word|other    One of these. "is" stands for any of is, are, was, were, gets and got
    {field}       A field, typed as its type suggests; see `sim.campaign.lines.slots`
    {field+}      One name or several, which make a command each
    [...]         May be left out. Those that stand side by side come in any order

Any field can also be typed as an option: `--cause wolves`.
'''

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Annotated, ClassVar, TypeVar, dataclass_transform

import attrs

from sim.core.frozen import frozen

Who = Annotated[str, "settler"]  # looked up when the day comes
Holder = Annotated[str, "holder"]  # likewise: "store", a settler, a market or a place
Where = Annotated[str, "place"]  # likewise: an outpost, a cache or a party; empty is home
NewName = Annotated[str, "new name"]
Days = Annotated[int, "days"]
Faces = Annotated[int, "faces"]  # of real dice
Fault = tuple[str, str]  # a key, and what is wrong with it


@frozen(kw_only=True, slots=False)
class Command:
    """Something that the GM makes happen. A field that ends in an underscore is typed without."""

    # As `verb` declares them.
    do: ClassVar[str] = ""
    lines: ClassVar[Sequence[str]] = ()
    sayings: ClassVar[Sequence[str]] = ()
    doubts: ClassVar[Mapping[str, str]] = {}
    aliases: ClassVar[Mapping[str, str]] = {}
    since: ClassVar[int] = 0

    idle: ClassVar[str] = "That changes nothing."  # the answer, if there is nothing to tell of it
    # With this key given, that one names new things of this kind.
    invents: ClassVar[tuple[str, str, str] | None] = None

    def faults(self) -> Iterator[Fault]:
        """What is wrong with it that no single field shows."""
        return iter(())


@frozen(kw_only=True, slots=False)
class Schedulable(Command):
    """A command that can wait for its day, and so can be one of a scenario's `[[events]]`."""

    calls_council: ClassVar[bool] = True  # the colony thinks again about what to build
    shows: ClassVar[str] = "nothing"  # what players see of it when it is secret

    day: int | None = None  # None: now, between days
    note: str = ""
    secret: bool = False

    def rebuilds(self) -> bool:
        """Whether the world is built anew for it, which comes before anything else in a day."""
        return False

    def planned(self) -> str:
        """How a briefing tells that it is coming. A [part] goes if its {field} is empty."""
        return f'"{self.do}" is due'


VERBS: dict[str, type[Command]] = {}  # in the order declared
_C = TypeVar("_C", bound=Command)


@dataclass_transform(kw_only_default=True, frozen_default=True, field_specifiers=(attrs.field,))
def verb(
    do: str,
    *lines: str,
    sayings: Sequence[str] = (),
    doubts: Mapping[str, str] | None = None,
    aliases: Mapping[str, str] | None = None,
    since: int = 2,
) -> Callable[[type[_C]], type[_C]]:
    """Declare a command.

    `lines` are shown in the help, and it is written as the first that can say it. `sayings` are
    read as well. `doubts` are lines that may mean it, each with the question that refuses it.
    `aliases` are other words for its keys in a file. `since` is the log format that brought it: a
    scenario's own activity outranks a verb of its name that came after the first.
    """

    def declare(kind: type[_C]) -> type[_C]:
        kind.do, kind.lines, kind.sayings, kind.since = do, lines, sayings, since
        kind.doubts, kind.aliases = doubts or {}, aliases or {}
        VERBS[do] = frozen(kind, kw_only=True, slots=False)
        return kind

    return declare


def verbs_of(family: type[_C]) -> dict[str, type[_C]]:
    """The verbs of that class, or of classes that come from it."""
    return {do: kind for do, kind in VERBS.items() if issubclass(kind, family)}
