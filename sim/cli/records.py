"""`frontier record`."""

from collections.abc import Sequence

import click

from sim.api import recording
from sim.cli.campaign import point_to_view, run_argument, say_list, say_records
from sim.cli.output import json_option, say, say_json
from sim.cli.simulate import brief
from sim.core.errors import Refusal


@click.command()
@run_argument
@click.argument("line", nargs=-1, required=True, metavar="VERB ...")
@click.option("--day", metavar="DAY", help="Schedule it for the morning of this day or date.")
@click.option("--note", default="", help="A few words for the story.")
@click.option("--secret", is_flag=True, help="Keep it out of the players' hand-outs.")
@click.option("--challenge", multiple=True, metavar="hourly|quality", help="For crafting.")
@click.option("--done", is_flag=True, help="For build: it stands at once, at no cost.")
@click.option("--replay", is_flag=True, help="For undo: play the days since again, without it.")
@json_option
def record(
    source: str,
    line: tuple[str, ...],
    day: str | None,
    note: str,
    secret: bool,
    challenge: tuple[str, ...],
    done: bool,
    replay: bool,
    as_json: bool,
) -> None:
    """Note what happened at the table, in one line.

    \b
    give Ada 5 rations, 2 gp [from Bram]    take 3 sp from store [to Kael]
    buy Kael 2 rope [at caravan] [for 5 sp] sell Kael lantern [at caravan] [for 2 sp]
    forage Kael [at SITE] [rolled 14 3]     craft Kael lantern [rolled 17]
    arrive Cora wis=2 [with 5 rations]      arrive 6
    leave Ada [CAUSE]                       kill Ada [CAUSE]
    away Ada [for 5 days]                   return Ada
    injure Ada [AILMENT] [for 3 days]       heal Ada
    spare Ada [for 30 days]                 fortune NAME
    discover SITE                           build [2] BUILDING [--done]
    order Ada hunt [RECIPE] [at SITE]       order 4 forage | order Ada none
    set policy.rations=50% | set Ada wis=3  note TEXT

    Or say it: Kael buys 2 rope | the party goes away for a week | Ada dies tomorrow

    \b
    list         every record, with its id
    undo [ID]    take one back; else the latest
    redo [ID]... make again those that a rewind cut
    """
    verb, *rest = line
    verb = verb.lower()
    if replay and verb != "undo":
        raise Refusal("--replay goes only with undo.")
    if verb in ("list", "undo", "redo") and (day or note or secret or challenge or done):
        raise Refusal(f'"{verb}" has no use for the options that describe a record.')
    if verb == "list":
        _list_records(source, as_json)
        return
    if verb == "undo":
        rest = [word for word in rest if word.lower() not in ("last", "latest", "record")]
        if len(rest) > 1:
            raise Refusal("Take back one record at a time.")
        changed = recording.undo(source, *_ids(rest), replay=replay)
    elif verb == "redo":
        changed = recording.redo(source, *_ids(rest))
    else:
        changed = recording.record(
            source, *line, day=day, note=note, secret=secret, challenges=challenge, done=done
        )
    if as_json:
        say_json(changed.as_json())
        return
    if changed.undone:
        say(f"Took back record {changed.undone['id']}: {changed.undone['text']}")
        say_records([each for each in changed.records if "refused" in each])
        if changed.first <= changed.run.day and changed.cut:
            brief(changed)
    else:
        say_records(changed.records)
        if due := changed.records[0]["request"].get("day"):
            say(f"  It is scheduled for the morning of {changed.book.scenario.date(due)}.")
        for sentence in changed.tell([e for e in changed.outcome if e["event"] != "party_arrived"]):
            say(f"  {sentence}")
    point_to_view(changed)


def _ids(words: Sequence[str]) -> list[int]:
    for word in words:
        if not (word.lstrip("#").isdecimal() and len(word) < 10):
            raise Refusal(f'"{word}" is not a record\'s id. `frontier record RUN list` shows them.')
    return [int(word.lstrip("#")) for word in words]


def _list_records(source: str, as_json: bool) -> None:
    records = recording.records(source)
    if as_json:
        say_json({"records": records})
    elif records:
        say_list(records)
    else:
        say("Nothing has been recorded yet.")
