"""Making records: each is a request that is carried out between days, and given an id."""

import copy
from collections.abc import Iterator, Sequence

from sim.campaign import changes, cuts
from sim.campaign.lines.lexicon import Lexicon
from sim.campaign.lines.writing import text_of
from sim.campaign.writer import Writer, resume
from sim.core.errors import Refusal
from sim.log.book import Book, Entry
from sim.log.run import Run
from sim.scenario.load import read_command, read_event, to_data
from sim.scenario.model.commands import VERBS, Command, Eat, Schedulable, Trade, Transfer
from sim.world.goods import SETTLER


def make(
    writer: Writer, request: Command | Entry, text: str = "", number: int | None = None
) -> Entry:
    """Carry a request out, and return its record. Raises Refusal with nothing changed.

    A request is a command, or the data of one. An "update", "schedule" or "undo" needs a `text`.
    """
    book = writer.run.book
    if isinstance(request, Command):
        check_to_come(request, book.day)
        text = text or text_of(Lexicon.of(book), request)
        request = to_data(request)
    text = text or text_of(Lexicon.of(book), _command_of(book, request))
    number = number or cuts.next_id(writer.run)
    try:
        _carry_out(writer, request, number)
    except Refusal:
        writer.start_over()
        raise
    secret = {"secret": True} if _is_secret(book, request) else {}
    writer.game.close(id=number, text=text, request=request, **secret)
    book.know_scenario(writer.game.scenario)
    return book.records[-1]


def check_to_come(command: Command, today: int) -> None:
    if isinstance(command, Schedulable) and command.day is not None and command.day <= today:
        raise Refusal(
            f"The morning of day {command.day} is past: the run stands at the end of day {today}.",
            mend="Give a later day, or none to have it happen now.",
        )


def remake(writer: Writer, record: Entry) -> Entry:
    """Make a record that was cut again, today, under its own id."""
    request, text = record["request"], record["text"]
    if 0 < request.get("day", 0) <= writer.run.day:  # it was scheduled for a day now past
        request, text = {key: part for key, part in request.items() if key != "day"}, ""
    return make(writer, request, text, record["id"])


def offered(run: Run, numbers: Sequence[int]) -> list[Entry]:
    """The cut records of these ids, or with none given all that are waiting."""
    waiting = cuts.waiting(run)
    ids = [record["id"] for record in waiting]
    if not waiting or any(number not in ids for number in numbers):
        choice = f"Only these are: {', '.join(map(str, ids))}." if ids else "None is."
        raise Refusal(f"No such record is waiting to be made again after a rewind. {choice}")
    return [record for record in waiting if not numbers or record["id"] in numbers]


def remake_all(writer: Writer, records: list[Entry]) -> Iterator[Entry]:
    """Each record as it was made again or, if it could not be, with the reason as `refused`."""
    for record in records:
        try:
            yield remake(writer, record)
        except Refusal as refusal:
            yield {**record, "refused": str(refusal)}


def _carry_out(writer: Writer, request: Entry, number: int) -> None:
    game, do = writer.game, request.get("do")
    if do == "update":
        game.adopt(changes.with_changes(game.scenario, request["changes"]))
    elif do == "schedule":
        events = [read_event(game.scenario, event) for event in request["events"]]
        if past := [event.day for event in events if (event.day or 0) <= game.day]:
            raise Refusal(f"It has an event for day {past[0]}, which is past.")
        game.schedule(events)
    elif do == "undo":
        _reverse(writer, standing(writer.run.book, request["id"]))
    else:
        game.apply(_command_of(writer.run.book, request), occasion=str(number))


def _command_of(book: Book, request: Entry) -> Command:
    # A format 1 log repeats the record's id in a request for work.
    return read_command(book.scenario, {k: v for k, v in request.items() if k != "occasion"})


def _is_secret(book: Book, request: Entry) -> bool:
    if request["do"] == "undo":
        return _is_secret(book, standing(book, request["id"])["request"])
    if "market" in request and book.scenario.markets[request["market"]].secret:
        return True
    return any(event.get("secret") for event in request.get("events", [request]))


def taken_back(book: Book) -> dict[int, int]:
    """For each record that was taken back on a later day, the id of the record that did it."""
    undone: dict[int, int] = {}
    for record in reversed(book.records):
        if record["request"].get("do") == "undo" and record["id"] not in undone:
            undone[record["request"]["id"]] = record["id"]
    return undone


def standing(book: Book, number: int | None) -> Entry:
    """The record of that id, or the latest, if it has not been taken back."""
    undone = taken_back(book)
    if number in undone:
        raise Refusal(f"Record {number} has been taken back already, by record {undone[number]}.")
    for record in reversed(book.records):
        latest = record["id"] not in undone and record["request"].get("do") != "undo"
        if record["id"] == number or (number is None and latest):
            return record
    which = "to take back" if number is None else number
    raise Refusal(
        f"There is no record {which}.", mend="To see them", command=["record", "RUN", "list"]
    )


def _reverse(writer: Writer, record: Entry) -> None:
    """Take back, as of today, what can be without touching the days played since."""
    request, book = record["request"], writer.run.book
    scheduled = request.get("events", [request])
    if all(event.get("day", 0) > book.day for event in scheduled):
        writer.game.adopt(changes.without_events(book.scenario, scheduled))
    elif _only_moves_goods(VERBS.get(request["do"], Command)) and "day" not in request:
        _hand_back(writer, record)
    else:
        raise _needs_replay(record, "days have been played on it since")


def _only_moves_goods(kind: type[Command]) -> bool:
    return issubclass(kind, Transfer | Trade) and kind is not Eat


def _hand_back(writer: Writer, record: Entry) -> None:
    book = writer.run.book
    moves: list[tuple[str, str, str, int]] = []
    for event in writer.run.events(record["day"], record["day"]):
        if event["seq"] == record["seq"]:
            break
        moves = [] if "digest" in event else moves + event.get("moves", [])
    # A stall has been laid out anew by now, or has prices that hang on its counts.
    gone = [SETTLER + name for name, values in book.settlers.items() if "fate" in values]
    for account in (account for move in moves for account in move[:2]):
        if account in gone or account.startswith("market:"):
            raise _needs_replay(record, f"{account.partition(':')[2]} has moved on since")
    back = [(target, source, item, count) for source, target, item, count in reversed(moves)]
    event = {"day": book.day, "event": "taken_back", "record": record["id"], "moves": back}
    event |= {"secret": True} if _is_secret(book, record["request"]) else {}
    after = copy.copy(book)
    after.holdings, after.world = copy.deepcopy((book.holdings, book.world))
    try:
        after.apply(event)
    except ValueError:
        raise _needs_replay(record, "some of what it moved has been used since") from None
    writer.game = resume(after, writer.scribe.hear)
    writer.scribe.hear(event)


def _needs_replay(record: Entry, why: str) -> Refusal:
    return Refusal(
        f"Record {record['id']} ({record['text']}) is of day {record['day']}, and {why}.",
        mend="To play those days again without it",
        command=["record", "RUN", "undo", record["id"], "--replay"],
    )
