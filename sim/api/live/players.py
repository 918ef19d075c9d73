"""What the players know today."""

from typing import Any, NamedTuple

from sim.api.live import panels
from sim.api.live.campaign import Standing
from sim.api.live.chart import JOURNEYS, chart
from sim.api.players import known
from sim.log.run import RECENT
from sim.report.briefing import Section
from sim.report.text.terms import Terms
from sim.views.day import DayView


class Sight(NamedTuple):
    """All of it is of the players' book."""

    today: DayView
    terms: Terms
    briefing: list[Section]
    companies: list[panels.Company]
    caches: list[str]
    people: list[panels.Row]
    chart: dict[str, Any] | None


def sight(now: Standing) -> Sight:
    seen = known(now.run)
    today = DayView.of(seen.book, players=True)
    lately = [event for event in seen.news(today.day - RECENT) if event.name in JOURNEYS]
    return Sight(
        today,
        Terms.of(today.scenario),
        panels.sections_of(seen.briefing()),
        panels.companies(today),
        panels.caches(today),
        panels.living(today),
        chart(today, lately),
    )
