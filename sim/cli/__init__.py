"""The command line: arguments and wiring. A command's module is imported only when it is run."""

import io
import itertools
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module
from typing import Any

import click

from sim import __version__
from sim.cli.output import in_plain_words, notice, say, say_json
from sim.core import notices
from sim.core.errors import Refusal
from sim.core.garbage import collect_seldom

# heading -> command -> (its module, its line in --help)
GROUPS = {
    "Simulate": {
        "run": ("run", "Play a scenario, and read what happened."),
        "replay": ("stories", "Tell a run's story again, from its log."),
        "batch": ("forecast", "Play many futures, and give the odds."),
        "advise": ("forecast", "Rank what the players could do to help."),
    },
    "Keep a campaign": {
        "serve": ("serve", "Open the GM's screen: all of this, in the browser."),
        "status": ("campaign", "Today's briefing, and what is scheduled."),
        "advance": ("campaign", "Move a run on by some days."),
        "record": ("records", "Note what happened at the table."),
        "update": ("campaign", "Bring new items, sites, rules or a map into a run."),
        "rewind": ("campaign", "Go back to a day, keeping what is cut."),
        "fork": ("campaign", "Branch a run into a new folder."),
        "why": ("lookups", "Trace a settler's fate to its choices and dice."),
    },
    "At the table": {
        "party": ("lookups", "Packs, loads, food and pace, wherever the party is."),
        "who": ("lookups", "A settler's age, household, ties and want."),
        "matters": ("lookups", "What is to be decided, and what each option would do."),
        "recap": ("lookups", "What to read aloud when the party comes home."),
        "shop": ("table", "Roll what a market has, or search it for an item."),
        "odds": ("table", "Exact odds for one character's day of work."),
        "route": ("table", "Plan a journey: the way, its days and its food."),
        "view": ("pages", "Open a run's page in the browser."),
        "export": ("pages", "Write pages, notes, spreadsheets and hand-outs."),
    },
    "Scenarios": {
        "new": ("scenarios", "Write a commented scenario to start from."),
        "check": ("scenarios", "Show how a scenario was understood, and any faults."),
        "scenarios": ("scenarios", "List the scenarios that come with Frontier."),
    },
}
MODULES = {name: module for group in GROUPS.values() for name, (module, _) in group.items()}
# What people take for a command, besides a record's verb, and where it is.
ELSEWHERE = {
    "undo": "record RUN undo",
    "redo": "record RUN redo",
    "forecast": "batch RUN",
    "roll": "record RUN ACTIVITY WHO",
    "help": "--help",
}


class Frontier(click.Group):
    """Finds commands by name, and turns what goes wrong into a message and an exit status."""

    def main(self, *args: Any, **kwargs: Any) -> Any:
        for stream in (sys.stdout, sys.stderr):
            if isinstance(stream, io.TextIOWrapper):
                stream.reconfigure(errors="replace")  # a cp1252 pipe has no "Ł"
        collect_seldom()
        # On Windows, Click would take a "*" or "$" in the GM's note for a pattern.
        return super().main(*args, **{"windows_expand_args": False, **kwargs})

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(MODULES)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in MODULES:
            if ctx.resilient_parsing:
                return None
            from sim.core.matching import unknown

            verbs = import_module("sim.api.commands").VERBS
            elsewhere = {verb: f"record RUN {verb} ..." for verb in verbs} | ELSEWHERE
            if cmd_name in elsewhere:
                what = f'There is no command "{cmd_name}".'
                raise Refusal(what, mend="Try", command=elsewhere[cmd_name].split())
            ctx.fail(unknown(cmd_name, MODULES, "command"))
        command: click.Command = getattr(import_module(f"sim.cli.{MODULES[cmd_name]}"), cmd_name)
        return command

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        width = max(map(len, MODULES))
        for heading, group in GROUPS.items():
            with formatter.section(heading):
                formatter.write_dl([(name.ljust(width), line) for name, (_, line) in group.items()])

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        ctx.meta["json"] = "--json" in itertools.takewhile(lambda word: word != "--", args)
        with _answering(ctx):
            return super().parse_args(ctx, args)

    def invoke(self, ctx: click.Context) -> Any:
        with _answering(ctx), _blaming_damage(list(ctx.args)), notices.heard_by(notice):
            return super().invoke(ctx)


@contextmanager
def _answering(ctx: click.Context) -> Iterator[None]:
    """Whatever goes wrong is told on standard error, and under --json on standard output too."""
    try:
        yield
        return
    except click.UsageError as error:
        if ctx.meta["json"]:
            say_json(_misuse(error).as_json())
        raise  # Click shows it, under the command's usage
    except Refusal as error:
        refusal, status = error, 2
    except BrokenPipeError:
        raise  # the reader has seen enough, and Click leaves quietly
    except OSError as error:
        refusal, status = in_plain_words(error), 1
    except (KeyboardInterrupt, click.Abort):
        refusal, status = Refusal("Stopped."), 1
    notice(str(refusal))
    if ctx.meta["json"]:
        say_json(refusal.as_json())
    raise click.exceptions.Exit(status)


def _misuse(error: click.UsageError) -> Refusal:
    name = [error.ctx.info_name] if error.ctx and error.ctx.parent else []
    return Refusal(error.format_message(), mend="For help", command=[*name, "--help"])


@contextmanager
def _blaming_damage(arguments: list[str]) -> Iterator[None]:
    """Code that tells events trusts their fields. If it trips, see whether the log was edited."""
    try:
        yield
    except (LookupError, TypeError, ValueError, AttributeError, ArithmeticError):
        import_module("sim.api.runs").blame_damage(arguments)
        raise


def _show_version(ctx: click.Context, _: click.Parameter, wanted: bool) -> None:
    if wanted:
        source = import_module("sim.core.dice").__file__ or ""
        say(f"frontier {__version__} ({'interpreted' if source.endswith('.py') else 'compiled'})")
        ctx.exit()


@click.group(
    "frontier",
    cls=Frontier,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
    invoke_without_command=True,
    subcommand_metavar="COMMAND [ARGS]...",
    epilog="Try `frontier run first-winter`, or `frontier COMMAND --help`.",
)
@click.option(
    "--version",
    is_flag=True,
    is_eager=True,
    expose_value=False,
    callback=_show_version,
    help="Show the version, and whether the engine is compiled.",
)
@click.pass_context
def main(ctx: click.Context) -> None:
    """A turn-based settlement simulator for tabletop game masters."""
    if ctx.invoked_subcommand is None:
        say(ctx.get_help())
