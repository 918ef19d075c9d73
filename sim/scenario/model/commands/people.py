"""What befalls settlers."""

from collections.abc import Iterator

from sim.scenario.model.commands.base import Days, Fault, Schedulable, Where, Who, verb
from sim.scenario.model.names import AilmentName
from sim.scenario.model.specs import SettlerSpec
from sim.scenario.model.ties import TieKind

_LEAVES = "[has|have|is] leaves|leave|left|leaving|departs|depart|departed"
_GOES = "goes|go|went"
_COMERS = "{newcomers}|{folk}"
_TO_STAY = 'Do they come to stay? Only settlers "arrive". For the story alone, begin with "note".'
_FOR_GOOD = '"leave" is for good.'
_KNOWN = "The colony has somebody of that name."
_HOW_LONG = 'Is that for a while, or for good? For good, say "for good".'


@verb(
    "arrive",
    "arrive {settlers} [at {at}]",
    sayings=[
        "arrive {settlers} at {at} {belongings}",
        "{newcomers} arrives|arrive|arrived [at|in {at}] [{belongings}]",
    ],
    doubts={
        "{folk} arrive|arrived|come|came|join|joined [{note}]": _TO_STAY,
        f"{_COMERS} washes|wash|washed|comes|come|came ashore [{{note}}]": _TO_STAY,
        f"{_COMERS} washes|wash|washed|turns|turn|turned|shows|show|showed up [{{note}}]": _TO_STAY,
        f"{_COMERS} joins|join|joined the colony|settlement [{{note}}]": _TO_STAY,
    },
    aliases={"who": "name", "names": "settlers", "items": "carries", "coin": "purse"},
    since=1,
)
class Arrive(Schedulable):
    """New settlers, by name or so many rolled up. The keys are a settler's, as in a scenario.
    They come to home, or to an outpost or a party."""

    shows = "nothing: the newcomer is not counted, nor is what they bring in"

    settlers: tuple[SettlerSpec, ...] = ()
    cause: str = ""
    at: Where = ""

    def faults(self) -> Iterator[Fault]:
        if not self.settlers:
            yield "do", '"arrive" needs "name" or "count". Add it.'

    def planned(self) -> str:
        alone = sum(entry.count or 1 for entry in self.settlers) == 1
        return "{settlers} arrives[ at {at}]" if alone else "{settlers} arrive[ at {at}]"


@verb(
    "leave",
    "leave {who+} [{alone}] [{cause}]",
    sayings=[
        "leave {who+} [the colony] [for good] [{cause}]",
        f"{{who+}} {_LEAVES} [the colony] for good|ever [{{cause}}]",
        f"{{who+}} {_LEAVES} [the colony] forever|permanently [{{cause}}]",
        f"{{who+}} {_GOES}|is away|gone for good|ever [{{cause}}]",
    ],
    doubts={"away {who+} for good|ever": '"away" is for a while.'},
    since=1,
)
class Leave(Schedulable):
    """For good, with their things, and with their household unless they go `alone` or in
    secret."""

    shows = "that they are gone, but not how, nor what became of their things"

    who: Who
    cause: str = ""
    alone: bool = False

    def planned(self) -> str:
        return "{who} leaves for good"


@verb(
    "kill",
    "kill {who+} [{cause}]",
    sayings=[
        "{who+} [has|have] dies|die|died [{cause}]",
        "{who+} is killed|slain [{cause}]",
        "{who+} is dead",
        "{strangers} kills|kill|killed {who+}",
    ],
    since=1,
)
class Kill(Schedulable):
    """Their things stay in the colony."""

    shows = "that they are gone, but not how, nor what became of their things"

    who: Who
    cause: str = ""

    def planned(self) -> str:
        return "{who} dies"


@verb(
    "away",
    "away {who+} [{days}]",
    sayings=[
        "away {who+} [{days}] [{note}]",
        "{who+} away {days}",
        f"{{who+}} {_GOES}|is away [{{days}}] [{{note}}]",
        f"{{who+}} {_LEAVES} [{{note}}] {{days}}",
        "away {who+} [,] back|returning in {days}",
    ],
    doubts={
        f"{{who+}} {_LEAVES} [the colony] [{{days}}] [{{note}}]": _HOW_LONG,
        f"{{who+}} {_GOES} {{note}} [{{days}}]": "Do they go away from the colony?",
        "leave {who+} [{note}] {days}": _FOR_GOOD,
        "leave {who+} for a while|bit|time": _FOR_GOOD,
        "leave {who+} until|till {as_said} {text}": _FOR_GOOD,
    },
    since=1,
)
class Away(Schedulable):
    """For so many days, or else until they return."""

    shows = "that they are away"

    who: Who
    days: Days = 0

    def planned(self) -> str:
        return "{who} goes away[ for {days}]"


@verb(
    "return",
    "return {who+} [by {by}]",
    sayings=[
        "{by} rescues|rescued|frees|freed {who+}",
        "{who+} returns|return|returned [home]",
        "{who+} is|comes|come|came back|home",
    ],
    doubts={
        "{who+} arrives|arrive|arrived [back] [home]": _KNOWN,
        "{who+} turns|turn|turned|shows|show|showed up [{note}]": _KNOWN,
    },
    since=1,
)
class Return(Schedulable):
    """Ends an absence. With `by`, it is a rescue, and they owe the rescuer their life."""

    shows = "that they are back"

    who: Who
    by: Who = ""

    def planned(self) -> str:
        return "{who} comes back"


@verb(
    "injure",
    "injure {who+} [{ailment}|{cause}] [{days}]",
    sayings=[
        "wound {who+} [{ailment}|{cause}] [{days}]",
        "{who+} is injured|hurt|wounded [{ailment}|{cause}] [{days}]",
        "{who+} catches|catch|caught|has|have|gets|get {ailment} [{days}]",
    ],
    aliases={"what": "ailment"},
    since=1,
)
class Injure(Schedulable):
    """Lays them up, for the ailment's own days unless given. With no ailment, a plain injury."""

    shows = "that they are laid up with an unknown ailment"

    who: Who
    days: Days = 0
    cause: str = ""
    ailment: AilmentName | None = None

    def planned(self) -> str:
        return "{who} is laid up[ with {ailment}][ for {days}]"


@verb(
    "heal",
    "heal {who+} [by {by}]",
    sayings=[
        "{by} heals|healed|cures|cured {who+}",
        "cure {who+}",
        "{who+} is healed|cured",
        "{who+} recovers|recover|recovered",
    ],
    since=1,
)
class Heal(Schedulable):
    """Ends an ailment, and hunger. With `by`, they remember the healer."""

    shows = "that they are well"

    who: Who
    by: Who = ""

    def planned(self) -> str:
        return "{who} is healed"


@verb(
    "spare",
    "spare {who+} [{days}]",
    sayings=["spare {who+} for good", "{who+} is spared [{days}]"],
    since=1,
)
class Spare(Schedulable):
    """They do not die, even of a scheduled `kill`. Without days, for good."""

    calls_council = False

    who: Who
    days: Days = 0

    def planned(self) -> str:
        return "{who} is spared"


@verb(
    "tie",
    "tie {who} and {to} as {as} [because {because}]",
    sayings=[
        "{who} and {to} are|become|became {as} [because {because}]",
        "{who} {weds} {to} [because {because}]",
        "{who} and {to} [is] {weds} [because {because}]",
    ],
)
class Tie(Schedulable):
    """The second becomes the first's partner, parent, child, sibling, friend, rival, creditor,
    debtor or saviour. Partners share a household."""

    calls_council = False

    who: Who
    to: Who
    as_: TieKind
    because: str = ""

    def planned(self) -> str:
        return "{to} becomes {who}'s {as}"


@verb("untie", "untie {who} and {to} as {as} [because {because}]")
class Untie(Schedulable):
    """Ends a tie, and any debt. Of two partners, the second moves out."""

    calls_council = False
    shows = "that the tie is over, if they knew of it, but not why"

    who: Who
    to: Who
    as_: TieKind
    because: str = ""

    def planned(self) -> str:
        return "{to} is no longer {who}'s {as}"
