"""The work that a place offers: its jobs, and the needs that they serve.

None of it is saved. It follows from the content and conditions, or is planned anew each morning.
"""

from typing import Final

import attr

from sim.events import reasons
from sim.world.content import Activity, Recipe
from sim.world.goods import Item
from sim.world.land import Building, Site

ANY_NUMBER: Final = 1_000_000  # of hands


@attr.s(auto_attribs=True, eq=False, slots=True)
class Need:
    """Something that the place will pay for. Counts are of hands, and hold for `day` only."""

    reason: str
    item: Item | None = None
    jobs: "list[Job]" = attr.Factory(list)
    day: int = -1
    manned: int = -1  # the last morning that found somebody at work on it
    asked: int = 0  # would meet it
    funded: int = 0  # can be spared from greater needs
    most: int = 0  # would still be of use
    taken: int = 0
    desperate: bool = False
    unmet: bool = False  # its jobs have no room for enough hands


@attr.s(auto_attribs=True, eq=False, slots=True)
class Job:
    """An activity at one site, on one recipe or on one building."""

    name: str
    activity: Activity
    need: Need
    product: Item | None = None
    site: Site | None = None
    building: Building | None = None  # being built, or that a recipe needs
    recipe: Recipe | None = None
    specialised: bool = False
    sky: int = 0  # to checks, from the season, weather and fortunes
    built: int = 0  # and from buildings
    walk: int = 0  # and from the land: its terrain, or a site and the way to it
    far: bool = False  # its haul must be carried home
    # For `day` only:
    day: int = -1
    bonus: int = 0
    room: int = 0
    hands: int = 0
    output: int = 0  # of a common worker, in hundredths of a unit
    pay: int = 0  # and in hundredths of the smallest coin
    worthwhile: bool = True  # false if the same need is far better served elsewhere


class Work:
    """All of a place's jobs and needs."""

    def __init__(self) -> None:
        self.jobs: dict[str, Job] = {}  # by name
        self.jobs_of: dict[str, list[Job]] = {}  # by activity
        self.resting: list[Job] = []
        self.food = Need("")
        self.public = Need(reasons.PUBLIC_WAGE)
        self.scouting = Need(reasons.SCOUTING)
        self.preserving: list[Need] = []
        self.building: list[Need] = []
        self.items: dict[str, Need] = {}
        self.wanted: list[tuple[Need, Item, int]] = []  # the council's wants that could be made

    def add(self, job: Job) -> Job:
        self.jobs[job.name] = job
        self.jobs_of[job.activity.name].append(job)
        job.need.jobs.append(job)
        return job
