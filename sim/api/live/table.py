"""At the table: what each of the party could do with today, and what the store has to sell."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from sim.agents.survey import can_be_done
from sim.api.live.campaign import Standing
from sim.campaign.writer import resume
from sim.core.errors import Refusal
from sim.engine.commands.lookup import find_settler
from sim.engine.commands.table_work import ROLLED_AT_THE_TABLE, jobs_named, workplace
from sim.log.book import Entry
from sim.report.terminal.odds import worded as worded
from sim.table.odds.answer import Character, Odds
from sim.table.odds.work import at_work
from sim.world.world import World

MOST_COMPARED = 8  # of the players' characters


class Work(NamedTuple):
    """What an activity can be narrowed to."""

    recipes: list[str]
    sites: list[str]
    rolled: bool  # a day of it can be recorded


def work_today(now: Standing) -> tuple[dict[str, Work], dict[str, dict[str, Odds]]]:
    """What work there is, and what each of the party would make of it."""
    world = resume(now.run.book).world
    return _works(world), _days_work(world, now.lexicon.party)


def _works(world: World) -> dict[str, Work]:
    """By the activity's name, as home has them."""
    found = {}
    for name, activity in world.content.activities.items():
        jobs = jobs_named(world.home, activity, None, None)
        recipes = dict.fromkeys(job.recipe.name for job in jobs if job.recipe)
        sites = dict.fromkeys(job.site.name for job in jobs if job.site and can_be_done(job))
        found[name] = Work(list(recipes), list(sites), activity.kind in ROLLED_AT_THE_TABLE)
    return found


def _days_work(world: World, party: Sequence[str]) -> dict[str, dict[str, Odds]]:
    """By activity and then by name, whatever each can do where they are. With no players'
    characters, it is for somebody average, whose name is empty."""
    found: dict[str, dict[str, Odds]] = {}
    for who in party[:MOST_COMPARED] or [""]:
        for odds in _open_to(world, who):
            found.setdefault(odds.activity, {})[who] = odds
    return {name: each for name, each in found.items() if any(it.mean for it in each.values())}


def _open_to(world: World, who: str) -> Iterator[Odds]:
    place = workplace(world, find_settler(world, who)) if who else world.home
    character = Character(who=who or None, ability=None, trained=False, modifier=0)
    for activity in world.content.activities.values():
        if activity.kind in ROLLED_AT_THE_TABLE and any(
            map(can_be_done, jobs_named(place, activity, None, None))
        ):
            try:
                yield at_work(place, activity, character, None, None, (), None)
            except Refusal:
                continue


def store_stock(now: Standing) -> list[Entry]:
    """As a stall has its stock. The store sells at cost."""
    home = resume(now.run.book).world.home
    held = sorted(home.content.held(home.store), key=lambda it: it[0].name.casefold())
    return [
        {"item": item.name, "count": count, "lot": 1, "price": item.cost, "dice": []}
        for item, count in held
        if count
    ]
