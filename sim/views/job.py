"""A job, and the parts of its name."""

from sim.scenario.model.scenario import Scenario

# What stands for the job of somebody who has none today. No activity's name begins with a colon.
ILL, AWAY, PLAYER, IN_CAMP = ":laid up", ":away", ":played at the table", ":in camp"
AT_PLAY = ":at play"


class JobView:
    """`name` is as the log has it: an activity, and perhaps ":" and a site, recipe or building."""

    def __init__(self, scenario: Scenario, name: str) -> None:
        self._scenario, self.name = scenario, name
        self.activity, self.target = _split(scenario, name)
        # None if it is no work, or if the scenario has since dropped the activity.
        self.spec = None if name.startswith(":") else scenario.activities.get(self.activity)

    @property
    def kind(self) -> str:
        """That of its activity, or else "ill", "away" or "rest"."""
        return self.spec.kind if self.spec else {ILL: "ill", AWAY: "away"}.get(self.name, "rest")

    @property
    def item(self) -> str:
        """What is made."""
        recipe = self._scenario.recipes.get(self.target)
        return (
            (recipe.makes or self.target) if recipe and self.kind in ("craft", "preserve") else ""
        )

    @property
    def building(self) -> str:
        return self.target if self.kind == "build" else ""

    @property
    def site(self) -> str:
        return self.target if self.spec and not self.item and not self.building else ""


def _split(scenario: Scenario, job: str) -> tuple[str, str]:
    """Either part may itself hold a colon."""
    if job in scenario.activities:
        return job, ""
    for activity in scenario.activities:
        if job.startswith(f"{activity}:"):
            return activity, job[len(activity) + 1 :]
    activity, _, target = job.partition(":")
    return (activity, target) if activity else (target, "")
