"""Records: what happened at the table, and taking it back."""

from collections.abc import Sequence

from sim.api.campaign import Changed, Source
from sim.campaign import cuts
from sim.log.book import Entry
from sim.log.run import Run


def record(
    source: Source,
    *line: str,
    day: int | str | None = None,
    note: str = "",
    secret: bool = False,
    challenges: Sequence[str] = (),
    done: bool = False,
) -> Changed:
    """Note what happened at the table: `record(run, "give Ada 5 rations")`.

    With a `day` or a date, it is scheduled for that morning.
    """
    from sim.campaign.lines.grammar import read_requests
    from sim.campaign.records import make
    from sim.campaign.writer import writing_to

    options: Entry = {"day": day, "note": note, "secret": secret, "done": done}
    options["challenges"] = list(challenges)
    made, heard = [], []
    with writing_to(source) as writer:
        for request in read_requests(writer.run.book, line, options):
            made.append(make(writer, request))
            heard += writer.scribe.heard[:-1]
    outcome = [{k: v for k, v in e.items() if k != "scenario"} for e in heard]
    return Changed(writer.run, writer.run.day, records=made, outcome=outcome)


def records(source: Source) -> list[Entry]:
    """Every record, each with its `state`: "made", "scheduled", "taken back" or "cut"."""
    from sim.campaign.records import taken_back

    run = Run.open(source)
    undone = taken_back(run.book)

    def state(record: Entry) -> str:
        to_come = record["request"].get("day", 0) > run.day
        return "taken back" if record["id"] in undone else "scheduled" if to_come else "made"

    listed = [{**record, "state": state(record)} for record in run.book.records]
    return listed + [{**record, "state": "cut"} for record in cuts.waiting(run)]


def undo(source: Source, number: int | None = None, *, replay: bool = False) -> Changed:
    """Take back a record, or the latest. With `replay`, the days since are played without it."""
    from sim.campaign.rewind import take_back

    undone, after = take_back(source, number, replay)
    first = undone["day"] + 1 if after.cut else after.run.day
    return Changed(after.run, first, after.records, after.cut, undone)


def redo(source: Source, *numbers: int) -> Changed:
    """Make again, today, these records that were cut, or else all that are waiting."""
    from sim.campaign.records import offered, remake
    from sim.campaign.writer import writing_to

    with writing_to(source) as writer:
        made = [remake(writer, record) for record in offered(writer.run, numbers)]
    return Changed(writer.run, writer.run.day, records=made)
