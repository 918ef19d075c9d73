"""Everything that a log can say. Each kind of event is one class, and is declared nowhere else."""

from sim.events.asking import *  # noqa: F403
from sim.events.base import *  # noqa: F403
from sim.events.bookkeeping import *  # noqa: F403
from sim.events.colony import *  # noqa: F403
from sim.events.folk import *  # noqa: F403
from sim.events.food import *  # noqa: F403
from sim.events.gm import *  # noqa: F403
from sim.events.growth import *  # noqa: F403
from sim.events.matters import *  # noqa: F403
from sim.events.outposts import *  # noqa: F403
from sim.events.people import *  # noqa: F403
from sim.events.reading import *  # noqa: F403
from sim.events.road import *  # noqa: F403
from sim.events.trade import *  # noqa: F403
from sim.events.work import *  # noqa: F403
