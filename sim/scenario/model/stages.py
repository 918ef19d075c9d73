"""What a colony can grow into."""

import attrs


@attrs.frozen(kw_only=True)
class StageSpec:
    when: tuple[str, ...] = ()  # conditions, which must all hold
    order: int = 100  # the highest that holds is the colony's; equals go as they are written


def in_order(stages: dict[str, StageSpec]) -> list[str]:
    """Their names, from the least to the greatest."""
    return sorted(stages, key=lambda name: stages[name].order)
