"""`frontier record`."""

import click

from sim.api import recording
from sim.api.campaign import Changed
from sim.cli.campaign import point_to_view, say_list, say_records
from sim.cli.output import json_option, run_argument, say, say_json
from sim.cli.show import print_briefing

_KEEPING = [
    ("list", "Every record, with its id."),
    ("undo [ID]", "Takes one back; else the latest."),
    ("redo [ID]...", "Makes again those that a rewind cut."),
]


class _WithVerbs(click.Command):
    def format_help_text(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        super().format_help_text(ctx, formatter)
        with formatter.section("Lines"):
            lines = [(line, does.replace("`", '"')) for line, does in recording.usage()]
            formatter.write_dl([*lines, *_KEEPING], col_max=34)


# Options that are not known here go on with the line, where any field of a command can be one.
@click.command(cls=_WithVerbs, context_settings={"ignore_unknown_options": True})
@run_argument
@click.argument("line", nargs=-1, required=True, metavar="VERB ...")
@click.option("--day", metavar="DAY", help="Schedule it for the morning of this day or date.")
@click.option("--note", default="", help="A few words for the story.")
@click.option("--secret", is_flag=True, help="Keep it out of the players' hand-outs.")
@click.option("--challenge", multiple=True, metavar="hourly|quality", help="For crafting.")
@click.option("--done", is_flag=True, help="For build: it stands at once, at no cost.")
@click.option("--replay", is_flag=True, help="For undo: play the days since again, without it.")
@click.option("--preview", is_flag=True, help="Show what it would do, and change nothing.")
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
    preview: bool,
    as_json: bool,
) -> None:
    """Note what happened at the table, in one line.

    \b
    give Ada 5 rations, a lantern and 2 gp    give the party 2d6 rations each from store
    Kael buys 2 rope at the caravan           hunt Kael rolled 15 7 4
    the party goes away for a week            bandits steal half the food tomorrow
    """
    changed = recording.record(
        source,
        *line,
        day=day,
        note=note,
        secret=secret,
        challenges=challenge,
        done=done,
        replay=replay,
        preview=preview,
    )
    if as_json:
        say_json(changed.as_json())
    elif not isinstance(changed, recording.Listed):
        _say_change(changed)
    elif changed.records:
        say_list(changed, changed.records)
    else:
        say("Nothing has been recorded yet.")


def _say_change(changed: Changed) -> None:
    if changed.undone:
        took = "Would take" if changed.preview_of else "Took"
        for record in changed.all_undone:
            say(f"{took} back record {record['id']}: {changed.echo(record)}")
        say_records(changed, [each for each in changed.records if "refused" in each])
        if changed.first <= changed.run.day and changed.cut:
            print_briefing(changed.briefing(), changed.folder)
    else:
        say_records(changed, changed.records)
        if due := changed.records[0]["request"].get("day"):
            say(f"  It is scheduled for the morning of {changed.book.scenario.date(due)}.")
        for sentence in changed.tell([e for e in changed.outcome if e["event"] != "party_arrived"]):
            say(f"  {sentence}")
        for note in changed.notes:
            say(f"  {note}")
        for sight in changed.players_see:
            say(f"  Players will see {sight}.")
    if changed.preview_of:
        say("This was a preview. Nothing has been changed.")
    else:
        point_to_view(changed)
