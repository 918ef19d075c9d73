"""The GM's commands, a class for each verb. `base` says how to declare one."""

# ruff: noqa: F403, I001 (no list of the verbs, and the help shows them in this order)

from sim.scenario.model.commands.base import *
from sim.scenario.model.commands.goods import *
from sim.scenario.model.commands.people import *
from sim.scenario.model.commands.colony import *
from sim.scenario.model.commands.rulings import *
from sim.scenario.model.commands.markets import *
from sim.scenario.model.commands.matters import *
from sim.scenario.model.commands.road import *
from sim.scenario.model.commands.table import *
