"""The state of a colony as its log tells it."""

import hashlib
import zlib
from collections.abc import Iterable
from functools import lru_cache
from typing import TYPE_CHECKING, Any

import attrs
import orjson

from sim.events import Renamed, bookkeeping
from sim.events.base import KINDS
from sim.events.base import Entry as Entry
from sim.log.changes import changed
from sim.log.formats import TAKEOVER

if TYPE_CHECKING:
    from sim.scenario.model.scenario import Scenario

# The log's own kinds of line, by name. The book enters only the moves and values of the others.
OWN = {name: kind for name, kind in KINDS.items() if kind.__module__ == bookkeeping.__name__}
CLOSERS = tuple(name for name, kind in OWN.items() if issubclass(kind, bookkeeping.Closing))
_RECORD = {"id": int, "seq": int, "day": int, "text": str, "request": dict}


def as_record(closer: Entry) -> Entry | None:
    """The id, seq, day, text and request of a `recorded` line, if it is one of the GM's."""
    if all(type(closer.get(key)) is kind for key, kind in _RECORD.items()):
        return {key: closer[key] for key in _RECORD}
    return None


@lru_cache(maxsize=4)  # one command, or a program's many, may open the same run again and again
def _stored(text: bytes) -> "Scenario":
    from sim.scenario.load import from_data

    return from_data(orjson.loads(text))


@attrs.define
class Book:
    """Holdings and values, built by `apply` from moves and values alone.

    A count of 0, and a value of 0 or "", is absent. Treat every field as read-only.
    """

    seed: str
    engine: str  # the version that wrote last
    scenario_data: dict[str, Any]
    format: int = 1  # of the last line that counts
    day: int = -1  # the last that ended
    seq: int = 0  # of the last line that counts
    seal: str = "0"
    since: int = 0  # the first day that the latest advance played
    holdings: dict[str, dict[str, int]] = attrs.Factory(dict)  # every account outside `world:`
    world: dict[str, dict[str, int]] = attrs.Factory(dict)  # totals: sources < 0 < sinks
    values: dict[str, dict[str, Any]] = attrs.Factory(dict)
    records: list[Entry] = attrs.Factory(list)  # see `as_record`
    # The scenario as it was last asked for, and the data that it was read from.
    _read: "tuple[dict[str, Any], Scenario] | None" = attrs.field(
        default=None, init=False, eq=False, repr=False
    )

    @classmethod
    def begin(cls, header: Entry) -> "Book":
        """The empty book that a `run_started` line opens."""
        return cls(header["seed"], header["engine"], header["scenario"], header["format"])

    def as_data(self) -> dict[str, Any]:
        """The keywords that make it again."""
        return attrs.asdict(self, recurse=False, filter=lambda field, _: field.init)

    @property
    def scenario(self) -> "Scenario":
        """The scenario in force, built from `scenario_data` when first asked for."""
        data, read = self.scenario_data, self._read
        if read is None or read[0] is not data:
            from sim.scenario.load import from_changed_data

            scenario = from_changed_data(data, *read) if read else _stored(orjson.dumps(data))
            read = self._read = data, scenario
        return read[1]

    def know_scenario(self, scenario: "Scenario") -> None:
        """Spare it the reading, for whoever has the scenario in force at hand."""
        self._read = self.scenario_data, scenario

    @property
    def summary(self) -> dict[str, int]:
        colony = self.values.get("colony", {})
        stores = [held for name, held in self.holdings.items() if name.partition(":")[0] == "store"]
        return {
            "day": self.day,
            "population": colony.get("population", 0),
            "deaths": colony.get("deaths", 0),
            "food_days": colony.get("food_days", 0),
            "treasury": sum(held.get("coin", 0) for held in stores),
            "settler_days": colony.get("settler_days", 0),
        }

    @property
    def settlers(self) -> dict[str, dict[str, Any]]:
        """The values of everybody who is or has been of the colony, by name."""
        return {
            name: values
            for entity, values in self.values.items()
            if (name := entity.removeprefix("settler:")) != entity
        }

    @property
    def renamed(self) -> dict[str, str]:
        """The present name, by each that a settler had before."""
        return self._of_colony("renamed:")

    @property
    def known_as(self) -> dict[str, str]:
        """The name that the players know, by each that was taken in secret."""
        return self._of_colony("known_as:")

    def _of_colony(self, table: str) -> dict[str, str]:
        colony = self.values.get("colony", {})
        return {key.removeprefix(table): it for key, it in colony.items() if key.startswith(table)}

    def apply(self, event: Entry) -> None:
        """Enter one event. Raises ValueError for a move that cannot be made."""
        if "moves" in event and event["event"] != TAKEOVER:  # see `barred_to_format_1`
            self._move(event["moves"])
        if "values" in event:
            self._set(event["values"])
        if event["event"] == Renamed.name and not self.holdings.get(
            was := f"settler:{event['was']}"
        ):
            self.holdings.pop(was, None)
        if event["event"] in OWN:
            self._note(event)

    def digest(self) -> str:
        """A fingerprint of every non-zero count and every value, whatever their order."""
        state = [
            {name: table for name, table in part.items() if table}
            for part in (self.holdings, self.world, self.values)
        ]
        return hashlib.sha256(orjson.dumps(state, option=orjson.OPT_SORT_KEYS)).hexdigest()[:16]

    def seal_after(self, events: list[Entry]) -> str:
        """A checksum of all moves, values, requests and changes so far, with those of `events`.

        It catches what a digest cannot: altered moves that cancel out by nightfall.
        """
        changes = [[event[key] for event in events if key in event] for key in _SEALED]
        text = orjson.dumps(changes, option=orjson.OPT_SORT_KEYS)
        for event in events:
            if "changes" in event or "format" in event:  # no line of format 1 has either
                text += orjson.dumps([event.get(key) for key in _SEALED_IN_ORDER])
        return f"{zlib.crc32(text, int(self.seal, 16)):08x}"

    def _account(self, name: str) -> dict[str, int]:
        return (self.world if name.startswith("world:") else self.holdings).setdefault(name, {})

    def _move(self, moves: Iterable[tuple[str, str, str, int]]) -> None:
        holdings, world = self.holdings, self.world
        for source, target, item, count in moves:
            if type(count) is not int or count <= 0:
                raise ValueError(f"{count!r} is no count of {item}")
            held = holdings.get(source) or world.get(source) or self._account(source)
            if left := held.get(item, 0) - count:
                if left < 0 and source in holdings:
                    raise ValueError(f"{source} is overdrawn by {-left} {item}")
                held[item] = left
            else:
                del held[item]
            held = holdings.get(target) or world.get(target) or self._account(target)
            if total := held.get(item, 0) + count:
                held[item] = total
            else:
                del held[item]

    def _set(self, changes: Iterable[tuple[str, str, int | str]]) -> None:
        values = self.values
        for entity, key, value in changes:
            if value:
                values.setdefault(entity, {})[key] = value
            elif entity in values:
                values[entity].pop(key, None)
                if not values[entity]:
                    del values[entity]

    def _note(self, entry: Entry) -> None:
        match OWN[entry["event"]].of(entry):
            case bookkeeping.Closing() as closer:
                self.day, self.seq, self.seal = closer.day, closer.seq, closer.seal
                if isinstance(closer, bookkeeping.DayEnded) and closer.resumed:
                    self.since = self.day
                if record := as_record(entry):
                    self.records.append(record)
            case bookkeeping.ScenarioChanged(changes=list() as changes):
                self.scenario_data = changed(self.scenario_data, changes)
            case bookkeeping.ScenarioChanged(scenario=dict() as data) if self.format == 1:
                self.scenario_data, self._read = data, None
            case bookkeeping.ScenarioChanged():
                raise ValueError("it does not say what changed")
            case bookkeeping.Reseeded(seed=seed):
                self.seed = seed
            case bookkeeping.EngineChanged() as takeover:
                self.engine, self.format = takeover.engine, max(self.format, takeover.format)


_SEALED = ("moves", "values", "id", "request")
_SEALED_IN_ORDER = ("format", "changes", "key", "value", "secret")  # the dice go by that of tables
