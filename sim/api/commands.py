"""The commands that `submit` takes, a class for each verb: `Give(to="Ada", coin=50)`."""

from sim.scenario.model.commands import *  # noqa: F403
from sim.scenario.model.specs import SettlerSpec as SettlerSpec
