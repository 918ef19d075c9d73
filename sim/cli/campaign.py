"""The commands that keep a campaign."""

from collections.abc import Sequence

import click

from sim.api import campaign
from sim.api.campaign import Changed, Entry
from sim.api.runs import past_day
from sim.cli.output import (
    afterwards,
    json_option,
    notice,
    players_option,
    run_argument,
    say,
    say_json,
)
from sim.cli.show import print_briefing, print_status
from sim.core.command_line import command
from sim.core.errors import Refusal

spare_option = click.option(
    "--spare",
    metavar="NAME",
    help="Keep this settler from dying. With no day, go back to the eve of the death and play on "
    "to today again.",
)


def say_records(changed: Changed, records: Sequence[Entry]) -> None:
    for record in records:
        text = changed.echo(record)
        if "refused" in record:
            say(f"Record {record['id']} ({text}) could not be made: {record['refused']}")
        else:
            say(f"Record {record['id']}, day {record['day']}: {text}")


def say_list(changed: Changed, records: Sequence[Entry]) -> None:
    for record in records:
        state = "" if record.get("state", "made") == "made" else f"  ({record['state']})"
        say(f"{record['id']:>4}  day {record['day']:<4} {changed.echo(record)}{state}")


def point_to_view(changed: Changed) -> None:
    say(f"See it: {command('view', changed.folder)}")


@click.command()
@run_argument
@players_option
@json_option
def status(source: str, players: bool, as_json: bool) -> None:
    """Today's briefing: what has happened since the last advance, and what is coming."""
    if players:
        known = campaign.status(source, players=True)
        if as_json:
            say_json(known.as_json())
        else:
            print_briefing(known.briefing(), source, players=True)
        return
    colony = campaign.status(source)
    if as_json:
        say_json(colony.as_json() | {"scheduled": colony.scheduled})
    else:
        print_status(colony)


@click.command()
@run_argument
@click.option("--days", type=int, help="How many more to play; else the scenario's days.")
@click.option(
    "--until",
    multiple=True,
    metavar="WHAT",
    help="Stop early, on the day of the first death, famine, departure, arrival, caravan or other "
    'event, or on which a condition holds, such as "at most 10 days of food". Or a date to play '
    "to. May be repeated.",
)
@click.option("--events", metavar="FILE", help="A TOML file of [[events]] to bring in first.")
@click.option("--preview", is_flag=True, help="Show these very days, and change nothing.")
@click.option("--seed", help="Roll with a new seed from tomorrow on.")
@click.option(
    "--redo",
    is_flag=True,
    help="Make the records and changes of seed that a rewind cut, each on its day.",
)
@json_option
def advance(
    source: str,
    days: int | None,
    until: tuple[str, ...],
    events: str | None,
    preview: bool,
    seed: str | None,
    redo: bool,
    as_json: bool,
) -> None:
    """Move a run on by some days."""
    changed = campaign.advance(
        source,
        days,
        events=events,
        preview=preview,
        seed=seed,
        until=until,
        redo=redo,
        upkeep=False,
    )
    afterwards(changed.keep_up)
    for note in changed.notes:
        notice(note)
    if as_json:
        say_json(changed.as_json())
        return
    say_records(changed, changed.records)
    print_briefing(changed.briefing(), changed.folder)
    say()
    if event := changed.stopped_by:
        held = event.get("condition")
        why = [f'At its end, "{held}" holds.'] if held else changed.tell([event])
        say(" ".join([f"Stopped on day {event['day']}.", *why]))
    if preview:
        say(f"This was a preview. The run still stands at day {changed.first - 1}.")
    else:
        point_to_view(changed)


@click.command()
@run_argument
@click.argument("file", metavar="FILE_OR_PART")
@click.option("--part", is_flag=True, help="It is the shipped part, though a file has its name.")
@json_option
def update(source: str, file: str, part: bool, as_json: bool) -> None:
    """Bring the items, markets, sites and rules of a file into a run, from today.

    The file is a catalogue, a roster, a TOML file with only what is new, or the whole scenario.
    Or name a shipped part, which adds only what the run lacks: map, stages, households or matters.
    """
    changed = campaign.update(source, file, part=part)
    if as_json:
        say_json(changed.as_json())
        return
    say_records(changed, changed.records)
    for note in changed.notes:
        say(f"  {note}")
    if changed.records:
        point_to_view(changed)


@click.command()
@run_argument
@click.option("--to-day", metavar="D", help="The last day or date to keep, with its records.")
@spare_option
@click.option(
    "--restore",
    is_flag=False,
    flag_value=0,
    type=click.IntRange(0),
    metavar="[CUT]",
    help="Put back a cut; else the latest.",
)
@click.option("--list", "listing", is_flag=True, help="Show the cuts that can be put back.")
@json_option
def rewind(
    source: str,
    to_day: str | None,
    spare: str | None,
    restore: int | None,
    listing: bool,
    as_json: bool,
) -> None:
    """Go back to the end of a day. What is cut is kept, and can be restored."""
    if (to_day is not None or spare is not None) + (restore is not None) + listing > 1:
        raise Refusal("Go back, --restore or --list: one at a time.")
    if listing:
        _list_cuts(source, as_json)
    elif restore is not None:
        _say_branch(campaign.restore(source, restore or None), as_json, offer=False)
    else:
        changed = campaign.rewind(source, past_day(source, to_day), spare=spare)
        _say_branch(changed, as_json, briefed=to_day is None)


@click.command()
@run_argument
@click.option("--at-day", metavar="D", help="The last day or date to keep; else today.")
@click.option("--out", metavar="DIR", help="The folder for the branch; else a new one in ./runs.")
@spare_option
@json_option
def fork(
    source: str, at_day: str | None, out: str | None, spare: str | None, as_json: bool
) -> None:
    """Branch a run into a new folder, and leave it as it is."""
    changed = campaign.fork(source, past_day(source, at_day), out, spare=spare)
    _say_branch(changed, as_json, briefed=spare is not None and at_day is None)


def _say_branch(changed: Changed, as_json: bool, offer: bool = True, briefed: bool = False) -> None:
    for note in changed.notes:
        notice(note)
    if as_json:
        say_json(changed.as_json())
        return
    folder, today = changed.folder, changed.run.day
    say_records(changed, changed.records)
    if briefed:
        print_briefing(changed.briefing(), changed.folder)
        say()
    say(f"{folder} stands at the end of day {today}.")
    if (cut := changed.cut) and cut.through is not None:
        back = command("rewind", folder, "--restore", cut.number)
        say(f"What was cut, through day {cut.through}, is kept. To put it back: {back}")
    if offer:
        _offer_redo(changed)
    point_to_view(changed)


def _offer_redo(changed: Changed) -> None:
    folder, today = changed.folder, changed.run.day
    waiting, seeds = changed.waiting, changed.waiting_seeds
    if waiting:
        say("These records were cut:")
        say_list(changed, waiting)
    for day, seed in seeds.items():
        say(f"The change to seed {seed} on day {day} was cut.")
    last = max([today, *seeds, *(record["day"] for record in waiting)])
    if last > today:
        again = command("advance", folder, "--days", last - today, "--redo")
        say(f"To make {'each' if waiting or len(seeds) > 1 else 'it'} again on its day: {again}")
    if waiting:
        say(f"To make one again today: {command('record', folder, 'redo', waiting[0]['id'])}")


def _list_cuts(source: str, as_json: bool) -> None:
    cuts = campaign.list_cuts(source)
    if as_json:
        keys = ("number", "why", "day", "through", "records")
        say_json({"cuts": [{key: getattr(cut, key) for key in keys} for cut in cuts]})
        return
    for cut in cuts:
        several = (cut.through or 0) > cut.day + 1
        days = f"days {cut.day + 1} to {cut.through}" if several else f"day {cut.through}"
        ids = ", ".join(str(record["id"]) for record in cut.records)
        say(f"{cut.number:>4}  {days}, cut by {cut.why}" + (f"; records {ids}" if ids else ""))
    if not cuts:
        say("Nothing has been cut.")
