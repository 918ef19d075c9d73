"""`replay`."""

import attrs
import click

from sim.api import runs, stories
from sim.api.players import look_back as known_on
from sim.cli.output import (
    json_option,
    notice,
    players_option,
    run_argument,
    say,
    say_json,
)
from sim.cli.show import print_story
from sim.core.errors import Refusal


@click.command()
@run_argument
@click.option("--day", "when", metavar="D", help="Stop at this day or date, and tell it in full.")
@click.option("--settler", metavar="NAME", help="Tell only this settler's story, with the dice.")
@click.option(
    "--event",
    "events",
    multiple=True,
    metavar="KIND",
    help="Tell only events of this kind, such as died or hunted. May be repeated.",
)
@click.option("--who", metavar="NAME", help="Tell this settler's life, without the daily round.")
@click.option("--years", is_flag=True, help="Tell each year in a few lines.")
@click.option("--threads", is_flag=True, help="Tell the stories that run through the years.")
@click.option("--verify", is_flag=True, help="Check the whole log, and name the first bad day.")
@players_option
@json_option
def replay(
    source: str,
    when: str | None,
    settler: str | None,
    events: tuple[str, ...],
    who: str | None,
    years: bool,
    threads: bool,
    verify: bool,
    players: bool,
    as_json: bool,
) -> None:
    """Rebuild a colony from its log alone, and tell the story."""
    if who is not None or years or threads:
        if settler is not None or events or verify or (years and (threads or who is not None)):
            raise Refusal(
                "Those options ask for different tellings.",
                mend="Give --years, --threads, --who NAME or both of the last two, "
                "with no --settler, --event or --verify.",
            )
        _history(source, runs.past_day(source, when), who, years, threads, players, as_json)
        return
    reworded = runs.verify(source) if verify else None
    day = runs.past_day(source, when)
    told_from = source if players else runs.look_back(source, day)
    passages = stories.story(told_from, day, settler, events, players=players)
    narrowed = day is not None or settler is not None or bool(events)
    if verify:
        (notice if as_json else say)("The log is sound: every day agrees with its digest.")
    if reworded is not None:
        notice(f"Day {reworded} has been edited, though in no move or value.")
    if as_json:
        told = {"story": [attrs.asdict(passage) for passage in passages]} if narrowed else {}
        checked = {"verified": True, "reworded": reworded} if verify else {}
        colony = known_on(source, day) if isinstance(told_from, str) else told_from
        say_json(colony.as_json() | told | checked)
    elif (narrowed or not verify) and not print_story(passages):
        say("The log holds nothing of the kind.")


def _history(
    source: str,
    day: int | None,
    who: str | None,
    years: bool,
    threads: bool,
    players: bool,
    as_json: bool,
) -> None:
    if day is not None and players:
        raise Refusal("The players' history is told only up to today.", mend="Leave out --day.")
    run = source if day is None else runs.look_back(source, day)
    if years:
        each_year = stories.years(run, players=players)
        data, told = {"years": list(map(attrs.asdict, each_year))}, stories.year_by_year(each_year)
    elif threads:
        found = stories.threads(run, who, players=players)
        data, told = {"threads": list(map(attrs.asdict, found))}, stories.thread_by_thread(found)
    else:
        life = stories.life(run, who or "", players=players)
        data, told = {"story": list(map(attrs.asdict, life))}, iter(life)
    if as_json:
        say_json(data)
    elif not print_story(told):
        say("No thread has formed yet: nothing that has happened has led to anything else.")
