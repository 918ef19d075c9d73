"""Keeping a campaign. A run is given as its folder, its log, or what another function returned."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal, overload

import attrs

from sim.api.runs import Colony
from sim.campaign import cuts
from sim.core.command_line import command
from sim.core.errors import Refusal
from sim.log.book import Entry as Entry
from sim.log.run import Run, find_log

if TYPE_CHECKING:
    from sim.api.players import Known
    from sim.campaign.rewind import Rewound

Source = str | Path


@attrs.frozen
class Changed(Colony):
    """A run, and what a command did to it."""

    records: list[Entry] = attrs.Factory(list)  # made; one that could not be has `refused`
    outcome: list[Entry] = attrs.field(factory=list, kw_only=True)  # the events of `record`
    cut: cuts.Cut | None = None
    all_undone: list[Entry] = attrs.Factory(list)  # the records that were taken back
    stopped_by: Entry | None = None  # the event, or the `condition`, that ended an advance
    notes: list[str] = attrs.Factory(list)
    preview_of: Path | None = None  # the real log, if `run` is only a rehearsal

    @property
    def folder(self) -> Path:
        return (self.preview_of or self.run.path).parent

    @property
    def undone(self) -> Entry | None:
        """The record that was taken back, or the earliest of several."""
        return next(iter(self.all_undone), None)

    def __fspath__(self) -> str:
        if self.run.path == self.preview_of:
            from sim.campaign.writer import write_aside

            write_aside(self.run)
        return str(self.run.path)

    @property
    def waiting(self) -> list[Entry]:
        """The records that were cut, and can be made again."""
        return cuts.waiting(self.run)

    @property
    def waiting_seeds(self) -> dict[int, str]:
        """The changes of seed that were cut, by day. `advance` makes them again with `redo`."""
        return cuts.waiting_seeds(self.run)

    @property
    def players_see(self) -> list[str]:
        """What the players will see of each kind of secret that was recorded."""
        from sim.scenario.model.commands import Schedulable, verbs_of

        requests = [record["request"] for record in self.records if "refused" not in record]
        made = [each for request in requests for each in request.get("events", [request])]
        verbs = verbs_of(Schedulable)
        return list(dict.fromkeys(verbs[it["do"]].shows for it in made if it.get("secret")))

    def echo(self, record: Entry) -> str:
        """A record as the GM is shown it."""
        from sim.api.echoes import echo

        return echo(self.run, record)

    def tell(self, events: list[Entry]) -> list[str]:
        """A sentence for each of these events that has one, with its dice."""
        from sim.events import read
        from sim.report.text.story import each_with_dice
        from sim.report.text.terms import Terms

        terms = Terms.of(self.book.scenario)
        return each_with_dice(terms, [read(event) for event in events])

    def as_json(self) -> dict[str, Any]:
        cut = self.cut and {"number": self.cut.number, "file": str(self.cut.path)}
        return super().as_json() | {
            "records": self.records,
            "waiting": self.waiting,
            "cut": cut,
            "undone": self.undone,
            "players_see": self.players_see,
            "stopped_by": self.stopped_by,
            "preview": bool(self.preview_of),
            "outcome": self.outcome,
            "notes": self.notes,
        }


@overload
def status(source: Source, *, players: Literal[False] = False) -> Colony: ...
@overload
def status(source: Source, *, players: bool) -> "Colony | Known": ...
def status(source: Source, *, players: bool = False) -> "Colony | Known":
    """The run today. Its `events` are those of the latest advance, or the last 30 days of it.

    For `players`, it is the colony as they know it.
    """
    run = Run.open(source)
    if players:
        from sim.api.players import known

        return known(run)
    return Colony(run, run.recent_from)


def advance(
    source: Source,
    days: int | None = None,
    *,
    events: str | Path | None = None,
    preview: bool = False,
    seed: str | int | None = None,
    until: str | Sequence[str] = (),
    redo: bool = False,
    upkeep: bool = True,
) -> Changed:
    """Play so many more days, or through the first with an `until` event, condition or date.

    `events` is a file of them. `seed` holds from tomorrow on. `redo` makes the records that were
    cut again, each on its day, and the changes of seed too unless a `seed` is given. A `preview`
    plays the same days and leaves the run alone. Without `upkeep`, the caller may see to that
    later, with the result's `keep_up`.
    """
    from sim.campaign import advance as moving
    from sim.campaign.seeds import check_seed
    from sim.campaign.stops import read_stops
    from sim.campaign.writer import writing_to

    log = find_log(source)
    with writing_to(log, preview) as writer:
        today, scenario = writer.run.day, writer.game.scenario
        stops = read_stops(until, writer.run.book)
        given = [each for each in (days, stops.days) if each is not None]
        days = moving.check_days(min(given, default=scenario.days), today)
        if seed is not None and not days:
            raise Refusal("A new seed holds from the next day played.", mend="Give 1 day or more.")
        if seed is not None:
            seeds = {today + 1: check_seed(seed)}
        else:
            seeds = cuts.waiting_seeds(writer.run) if redo else {}
        waiting = cuts.waiting(writer.run)
        made = [] if events is None else moving.bring_events(writer, events)
        played = moving.play(writer, days, seeds=seeds, redo=waiting if redo else (), until=stops)
    passed = [str(r["id"]) for r in waiting if not redo and today <= r["day"] < writer.run.day]
    note = f"Cut records of these days were not made again: {', '.join(passed)}."
    changed = Changed(
        writer.run,
        today + 1,
        records=made + played.records,
        stopped_by=played.stopped_by,
        notes=[f"{note} To list them: {command('record', log.parent, 'list')}"] if passed else [],
        preview_of=log if preview else None,
    )
    if upkeep:
        changed.keep_up()
    return changed


def update(source: Source, file: str | Path, *, part: bool = False) -> Changed:
    """Bring what is new in a file's tables into a run, from today. See `notes`.

    In place of a file it takes the name of a shipped part, such as "map". `part` insists on that.
    """
    from sim.campaign.records import make
    from sim.campaign.updates import part_meant, read_shipped, read_update
    from sim.campaign.writer import writing_to
    from sim.report.terminal.maps import land_lines

    shipped = part_meant(source, file, part)
    with writing_to(source) as writer:
        had_map = writer.run.book.scenario.map is not None
        new = read_shipped(writer.run, shipped) if shipped else read_update(writer.run, file)
        made = [make(writer, new.request, new.text)] if new.request else []
        atlas = None if had_map or not made else writer.game.world.atlas
    notes = [*(land_lines(atlas, "A map") if atlas else []), *new.notes]
    return Changed(writer.run, writer.run.day, records=made, notes=notes)


def rewind(source: Source, to_day: int | None = None, *, spare: str | None = None) -> Changed:
    """Go back to the end of a day, keeping what is cut, and perhaps `spare` a settler from there.

    With only `spare`, go back to the eve of their death, and play on to today again.
    """
    from sim.campaign.rewind import go_back

    if to_day is None and spare is None:
        raise Refusal("Say where to go back to, with --to-day D or --spare NAME.")
    return _branched(go_back(source, to_day, spare))


def fork(
    source: Source,
    at_day: int | None = None,
    out: str | Path | None = None,
    *,
    spare: str | None = None,
) -> Changed:
    """As `rewind`, but in a new folder, leaving the run alone. With no day, it is a copy."""
    from sim.campaign.rewind import branch_off

    return _branched(branch_off(find_log(source), at_day, spare, out))


def restore(source: Source, cut: int | None = None) -> Changed:
    """Put back the cut of that number, or the latest. What it displaces is cut in its turn."""
    from sim.campaign.rewind import put_back

    return _branched(put_back(source, cut))


def list_cuts(source: Source) -> list[cuts.Cut]:
    """What `restore` can put back, oldest first."""
    return cuts.restorable(source)


def _branched(after: "Rewound") -> Changed:
    return Changed(after.run, after.run.recent_from, after.records, after.cut, notes=after.notes)
