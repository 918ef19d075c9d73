"""The work that a place offers: its jobs, and the needs that they serve.

None of it is saved. It follows from the content and conditions, or is planned anew each morning.
Every party lays out its own, so these have constructors that compile, which attrs' do not.
"""

from typing import Final

from sim.events import reasons
from sim.world.entries import Activity, Recipe
from sim.world.goods import Item
from sim.world.places.land import Building, Site

ANY_NUMBER: Final = 1_000_000  # of hands


class Need:
    """Something that the place will pay for. Counts are of hands, and hold for `day` only."""

    def __init__(self, reason: str, item: Item | None = None) -> None:
        self.reason = reason
        self.item = item
        self.jobs: list[Job] = []
        self.day = -1
        self.manned = -1  # the last morning that found somebody at work on it
        self.asked = 0  # would meet it
        self.funded = 0  # can be spared from greater needs
        self.most = 0  # would still be of use
        self.taken = 0
        self.desperate = False
        self.unmet = False  # its jobs have no room for enough hands


class Job:
    """An activity at one site, on one recipe or on one building."""

    def __init__(
        self,
        name: str,
        activity: Activity,
        need: Need,
        product: Item | None = None,
        site: Site | None = None,
        building: Building | None = None,
        sky: int = 0,
        walk: int = 0,
    ) -> None:
        self.name = name
        self.activity = activity
        self.need = need
        self.product = product
        self.site = site
        self.building = building  # being built, or that a recipe needs
        self.recipe: Recipe | None = None
        self.specialised = False
        self.sky = sky  # to checks, from the season, weather and fortunes
        self.built = 0  # and from buildings
        self.walk = walk  # and from the land: its terrain, or a site and the way to it
        self.far = False  # its haul must be carried home
        # For `day` only:
        self.day = -1
        self.bonus = 0
        self.room = 0
        self.hands = 0
        self.output = 0  # of a common worker, in hundredths of a unit
        self.pay = 0  # and in hundredths of the smallest coin
        self.worthwhile = True  # false if the same need is far better served elsewhere


class Work:
    """All of a place's jobs and needs."""

    def __init__(self) -> None:
        self.jobs: dict[str, Job] = {}  # by name
        self.jobs_of: dict[str, list[Job]] = {}  # by activity
        self.resting: list[Job] = []
        self.food = Need("")
        self.public = Need(reasons.PUBLIC_WAGE)
        self.posts: list[Job] = []  # public work at a building
        self.scouting = Need(reasons.SCOUTING)
        self.preserving: list[Need] = []
        self.building: list[tuple[Need, Building]] = []
        self.items: dict[str, Need] = {}
        self.wanted: list[tuple[Need, Item, int]] = []  # the council's wants that could be made

    def add(self, job: Job) -> Job:
        self.jobs[job.name] = job
        self.jobs_of[job.activity.name].append(job)
        job.need.jobs.append(job)
        return job
