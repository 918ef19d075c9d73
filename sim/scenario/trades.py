"""A trade's name, such as "hunter", may stand for its activity."""

from collections.abc import Mapping
from typing import Any

from sim.core.matching import fold


def activities_of(trade: str, activities: Mapping[str, Any]) -> list[str]:
    """Those that have this trade, be they read yet or still tables."""

    def called(spec: Any) -> str:
        return str(spec.get("trade", "") if isinstance(spec, dict) else getattr(spec, "trade", ""))

    return [
        name for name, spec in activities.items() if trade and fold(called(spec)) == fold(trade)
    ]
