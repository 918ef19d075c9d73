"""How an event is declared.

    @event("tool_broke", seen=True)
    class ToolBroke(Event):
        '''What the manual says of it.'''

        who: Seen[Who]
        item: Seen[ItemName]
        left: int

Players learn of an event only if it is `seen`, and then only its `Seen` fields. A field that is at
its default is left out of the log.
"""

from collections.abc import Callable, Sequence
from functools import cache
from typing import (
    Annotated,
    Any,
    ClassVar,
    NamedTuple,
    Self,
    TypeVar,
    dataclass_transform,
    get_args,
    get_origin,
)

Entry = dict[str, Any]  # one line of a log
Move = Sequence[Any]  # from, to, item, count
Rolled = dict[str, list[int]]  # every face, by kind of die, in the order rolled


class Names(NamedTuple):
    """Marks a field that holds names of this kind, so that secret ones can be kept from players."""

    kind: str


_T = TypeVar("_T")
_SEEN = "seen"
Seen = Annotated[_T, _SEEN]
Who = Annotated[str, Names("settler")]
AccountName = Annotated[str, Names("account")]  # "store", "settler:Ada"; empty is outside
ActivityName = Annotated[str, Names("activity")]
AilmentName = Annotated[str, Names("ailment")]
BuildingName = Annotated[str, Names("building")]
FortuneName = Annotated[str, Names("fortune")]
ItemName = Annotated[str, Names("item")]
MarketName = Annotated[str, Names("market")]
NeedName = Annotated[str, Names("need")]
SiteName = Annotated[str, Names("site")]
Cause = Annotated[str, Names("cause")]  # an identifier, a name of any kind, or the GM's own words


class Field(NamedTuple):
    name: str
    type: Any
    optional: bool
    seen: bool
    names: str  # the kind of thing that it names, if it does


@dataclass_transform(kw_only_default=True, eq_default=False)
class Typed:
    """Has type checkers read a subclass's fields as the keywords that make one.

    These are not attrs classes, which would cost a command's start-up a quarter more, and a copy
    of every line that is read.
    """


class Event(Typed):
    """Its attributes are the very keys of its line in the log. Treat one as read-only."""

    # As `event` declares them.
    name: ClassVar[str] = ""
    seen: ClassVar[bool] = False
    called: ClassVar[str] = ""
    also: ClassVar[tuple[str, ...]] = ()
    since: ClassVar[int] = 0
    defaults: ClassVar[Entry] = {}

    event: str = ""  # its name in the log, which for a day's work the activity gives
    seq: int = 0
    day: int = 0
    place: str = ""  # where it happened; empty is home, or nowhere in particular
    on_road: bool = False  # that place is a party
    secret: bool = False  # it comes of one of the GM's secrets
    matter: int = 0  # or of the matter with this id
    unseen: bool = False  # it is no secret itself, but names somebody who came in secret
    moves: Sequence[Move] = ()

    def __init__(self, **fields: Any) -> None:
        for key, default in self.defaults.items():
            if key in fields and fields[key] == default:
                del fields[key]
        self.__dict__ = fields

    @classmethod
    def of(cls, entry: Entry) -> Self:
        """The event of a line that is known to be of this kind."""
        made = cls.__new__(cls)
        made.__dict__ = entry
        return made

    def entry(self, day: int) -> Entry:
        """Its line, for that day."""
        return {"day": day, "event": self.name, **self.__dict__}

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self.__dict__})"


KINDS: dict[str, type[Event]] = {}  # by name, in the order declared
_E = TypeVar("_E", bound=Event)


def event(
    name: str, *, seen: bool = False, called: str = "", also: tuple[str, ...] = (), since: int = 1
) -> Callable[[type[_E]], type[_E]]:
    """Declare a kind of event.

    `called` is the GM's word for it, as in `--until death`. `also` are the names that the core
    rules' activities log it under. `since` is the log format that brought it. A scenario's
    activities may not take a name of format 1, but may already have a later one.
    """

    def declare(kind: type[_E]) -> type[_E]:
        kind.name = kind.event = name
        kind.seen, kind.called, kind.also, kind.since = seen, called, also, since
        keys = [*_annotations(kind), "place", "on_road", "secret", "matter", "unseen"]
        optional = [key for key in keys if hasattr(kind, key)]
        kind.defaults = {key: getattr(kind, key) for key in optional}
        KINDS[name] = kind
        return kind

    return declare


def _annotations(kind: type[Event]) -> dict[str, Any]:
    own = reversed(kind.__mro__[: kind.__mro__.index(Event)])
    return {key: hint for each in own for key, hint in each.__annotations__.items()}


@cache
def fields_of(kind: type[Event]) -> tuple[Field, ...]:
    """Those that are its own, and not every event's."""
    fields = []
    for name, hint in _annotations(kind).items():
        plain, *marks = get_args(hint) if get_origin(hint) is Annotated else (hint,)
        names = [mark.kind for mark in marks if isinstance(mark, Names)]
        fields.append(Field(name, plain, name in kind.defaults, _SEEN in marks, "".join(names)))
    return tuple(fields)
