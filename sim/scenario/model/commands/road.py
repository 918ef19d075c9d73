"""Parties, caches and outposts."""

from collections.abc import Iterator
from typing import Annotated

from sim.scenario.model.commands.base import Days, Fault, NewName, Schedulable, Where, Who, verb
from sim.scenario.model.commands.goods import Transfer
from sim.scenario.model.names import HexName, TerrainName

Destination = Annotated[str, "destination"]  # a hex, a place, a site, a cache or "home"

_GO = (
    "travels|travel|travelled|traveled|marches|march|marched|journeys|journey|heads|head|headed|"
    "walks|walk|walked|hikes|hike|rides|ride|rode|moves|move|moved"
)
_FORAGING = "[{foraging}]"
_HANDS = "{count} settlers|settler|people|others"
_FOUNDS = "founds|founded|establishes|establish|established"
_JOINS = "joins|join|joined|rejoins|rejoin|rejoined"


@verb(
    "travel",
    f"travel {{who}} to {{to}} {_FORAGING}",
    f"travel {{who}} {{days}} [in {{terrain}}] {_FORAGING}",
    sayings=[
        f"travel {{who}} [back] {{home}} {_FORAGING}",
        f"travel {{who}} {{to}} {_FORAGING}",
        f"{{who}} leaves|leave|left for {{to}} {_FORAGING}",
        f"{{who}} {_GO} [back] to|for {{to}} {_FORAGING}",
        f"{{who}} goes|go|went [back] to {{to}} {_FORAGING}",
        f"{{who}} sets|set out|off for|to {{to}} {_FORAGING}",
        f"{{who}} returns|return|returned to {{to}} {_FORAGING}",
        f"{{who}} comes|come|came back to {{to}} {_FORAGING}",
        f"send|move {{who}} [back] to {{to}} {_FORAGING}",
        f"send {{who}} [back] {{home}} {_FORAGING}",
        f"travel {{who}} in|through {{terrain}} {{days}} {_FORAGING}",
        f"{{who}} {_GO} in|through|into {{terrain}} {{days}} {_FORAGING}",
        f"{{who}} explores|explore|explored {{terrain}} {{days}} {_FORAGING}",
        f"{{who}} {_GO}|goes|go|went [back] {{home}} {_FORAGING}",
        f"{{who}} {_GO} {{days}} [in|through {{terrain}}] {_FORAGING}",
        "{who} halts|halt|halted|stops|stop|stopped|camps|camp|camped {here}",
        "{who} makes|make|made camp {here}",
    ],
    aliases={"where": "to"},
)
class Travel(Schedulable):
    """They set out next morning, and camp where they arrive. `for N days` is out and back."""

    shows = "that they are away, with any water or air; not where they go or what they find"

    who: tuple[Who, ...]
    to: Destination = ""
    days: Days = 0
    terrain: TerrainName | None = None
    foraging: bool = False  # on the march

    def faults(self) -> Iterator[Fault]:
        if not self.who:
            yield "who", "Say who travels."
        if bool(self.to) == bool(self.days):
            yield "do", '"travel" needs either "to" or "days".'
        elif self.terrain and self.to:
            yield (
                "terrain",
                'A "terrain" goes with "days". On the way "to" somewhere, the map says.',
            )

    def planned(self) -> str:
        verb = "set" if self.who[1:] else "sets"
        return f"{{who}} {verb} out for " + ("{to}" if self.to else "{days}")


@verb(
    "join",
    "join {who} to|with {to}",
    sayings=[
        "join {who} to|with {to_party}",
        "join {who_party} to|with {to}",
        f"{{who}} {_JOINS} {{to}}|{{to_party}}",
        f"{{who_party}} {_JOINS} {{to}}",
    ],
)
class Join(Schedulable):
    """Two who are together become one party, each with their companions."""

    shows = "who is with whom"

    who: Who
    to: Who

    def planned(self) -> str:
        return "{who} joins {to}"


@verb(
    "put",
    "put {who} at|in|on {at}",
    sayings=["{who} is [now] at|in {at}", "{who} ends|end|ended up at|in {at}"],
    aliases={"hex": "at", "to": "at"},
)
class Put(Schedulable):
    """They are there now: lost, carried off, or brought by boat."""

    shows = "that they are away, and nothing of where"

    who: tuple[Who, ...]
    at: Destination

    def faults(self) -> Iterator[Fault]:
        if not self.who:
            yield "who", "Say who is put there."

    def planned(self) -> str:
        return "{who} will be at {at}"


@verb(
    "reveal",
    "reveal {hexes}",
    sayings=["reveal {hexes} to the players|party"],
    aliases={"hex": "hexes", "what": "hexes", "at": "hexes"},
)
class Reveal(Schedulable):
    """The players know those hexes, as from a map that they have bought."""

    calls_council = False
    idle = "The players know that land already."

    hexes: tuple[HexName, ...]

    def faults(self) -> Iterator[Fault]:
        if not self.hexes:
            yield "hexes", "Name a hex or more."
        if self.secret:
            yield "secret", "What is revealed is no secret. Leave that out."

    def planned(self) -> str:
        return "the players learn of {hexes}"


@verb(
    "cache",
    "cache {name} with {goods} from {from}",
    sayings=[
        "cache {goods} from {from} at|in|as {name}",
        "{from} caches|cached|buries|buried|hides|hid|stashes|stashed|leaves|left {goods} "
        "at|in|under|as {name}",
    ],
    aliases={"who": "from", "what": "items"},
)
class Cache(Transfer):
    """The goods are left where the giver is. `give` and `take` reach them there, by that name."""

    shows = "the giver's loss, and no cache"

    name: NewName

    def faults(self) -> Iterator[Fault]:
        yield from super().faults()
        if not self.from_:
            yield "do", '"cache" needs "from", to say whose goods are left.'
        if self.to:
            yield "to", 'The goods go to the cache. Give its "name", and leave out "to".'

    def planned(self) -> str:
        return "{from} leaves {goods} at {name}"


@verb(
    "found",
    f"found {{name}} at|in|on {{at}} with {{who}} [and {_HANDS}]",
    f"found {{name}} at|in|on {{at}} with {_HANDS}",
    sayings=[
        f"found|establish {{name}} with {{who}} [and {_HANDS}] at|in|on {{at}}",
        f"found|establish {{name}} with {_HANDS} at|in|on {{at}}",
        f"establish {{name}} at|in|on {{at}} with {{who}} [and {_HANDS}]",
        f"establish {{name}} at|in|on {{at}} with {_HANDS}",
        f"{{who}} [and {_HANDS}] {_FOUNDS} {{name}} at|in|on {{at}}",
        f"{_HANDS} found|{_FOUNDS} {{name}} at|in|on {{at}}",
        f"send {_HANDS} to found|establish {{name}} at|in|on {{at}}",
    ],
    aliases={"with": "who", "hex": "at"},
)
class Found(Schedulable):
    """They walk there, and it becomes an outpost. The colony picks and outfits N settlers."""

    shows = "that they are away, and nothing of the outpost"

    name: NewName
    at: Destination
    who: tuple[Who, ...] = ()
    count: int = 0  # settlers besides those

    def faults(self) -> Iterator[Fault]:
        if not (self.who or self.count):
            yield "do", '"found" needs "who", or a "count" of settlers. Add it.'

    def planned(self) -> str:
        hands = "one settler" if self.count == 1 else "{count} settlers"
        founders = ["{who}"] if self.who else []
        founders += [hands] if self.count else []
        return " and ".join(founders) + " will set out to found {name} at {at}"


@verb(
    "abandon",
    "abandon {place}",
    sayings=["{place} is abandoned", "{place} is given up", "give up {place}"],
    aliases={"name": "place", "what": "place"},
)
class Abandon(Schedulable):
    """Its people walk home with what they can carry, and the rest stays as a cache."""

    shows = "that its people are away, and that it is empty"

    place: Where

    def planned(self) -> str:
        return "{place} is given up"
