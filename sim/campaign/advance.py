"""Moving a run on, with the GM's events, until something calls for the players."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path

import attrs

from sim.campaign import records
from sim.campaign.stops import Stops
from sim.campaign.writer import Writer
from sim.core.errors import Refusal
from sim.log.book import Entry
from sim.scenario.load import load_events, to_data
from sim.scenario.model import limits
from sim.scenario.model.scenario import Scenario


@attrs.define
class Played:
    """What an advance did besides playing."""

    records: list[Entry] = attrs.Factory(list)  # made, or else `refused`
    stopped_by: Entry | None = None


def check_days(days: int, today: int = 0) -> int:
    if type(days) is not int or days < 0:
        raise Refusal(f"The days must be a whole number, 0 or more, not {days!r}.")
    if today + days > limits.DAYS:
        raise Refusal(f"Day {today + days:,} is past the limit of {limits.DAYS:,} days in a run.")
    return days


def bring_events(writer: Writer, file: str | Path) -> list[Entry]:
    """Record a file's events: those with no day happen now, and the rest are scheduled."""
    scenario, today = writer.game.scenario, writer.run.day
    events = load_events(scenario, file, today)
    made = []
    for number, event in enumerate(events, 1):
        try:
            records.check_to_come(event, today)
            if event.day is None:
                made.append(records.make(writer, event))
        except Refusal as refusal:
            raise refusal.within(f"{file}, event {number}") from None
    later = not_yet_scheduled([to_data(e) for e in events if e.day is not None], scenario)
    if len(later) == 1:
        made.append(records.make(writer, later[0]))
    elif later:  # as one record, which one undo takes back
        days = [event["day"] for event in later]
        text = f"schedule {len(later):,} events, for days {min(days)} to {max(days)}"
        made.append(records.make(writer, {"do": "schedule", "events": later}, text))
    return made


def not_yet_scheduled(events: list[Entry], scenario: Scenario) -> list[Entry]:
    """So that handing over the same file again does not make its events happen twice."""
    scheduled = Counter(repr(to_data(event)) for event in scenario.events)
    fresh = []
    for event in events:
        scheduled[repr(event)] -= 1
        if scheduled[repr(event)] < 0:
            fresh.append(event)
    return fresh


def play(
    writer: Writer,
    days: int,
    *,
    seeds: dict[int, str],
    redo: Sequence[Entry] = (),
    until: Stops | None = None,
) -> Played:
    """Play on. Each of `seeds` holds from its day, and each of `redo` is made on its own."""
    played, last = Played(), writer.run.day + days
    writer.scribe.resuming = True
    while True:
        today = writer.run.day
        played.records += records.remake_all(writer, [r for r in redo if r["day"] == today])
        if today == last or played.stopped_by:
            return played
        events = writer.play_day(seeds.get(today + 1))
        if until:
            played.stopped_by = until.reached(writer.game.world, events)
