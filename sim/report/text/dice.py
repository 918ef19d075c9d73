"""An event's dice, and how its check adds up."""

from collections.abc import Mapping

from sim.events import Event
from sim.rules.numbers import Rules


def roll(rules: Rules, event: Event) -> str:
    """As in "d20 14 + d6 3 + 2 = 19"; nothing if no dice are known.

    Any kind of event may have `dice`, with a `check`, a `result`, or a saving throw's `bonus`.
    """
    dice = {die: list(faces) for die, faces in (getattr(event, "dice", None) or {}).items()}
    check, bonus = getattr(event, "check", None), getattr(event, "bonus", None)
    main, training = f"d{rules.check.die}", f"d{rules.check.training_die}"
    result = getattr(event, "result", None)
    if result or (dice and result is not None):  # a market with price bands has neither
        return ", ".join(filter(None, [_faces(dice), f"result {result}"]))
    if len(checks := getattr(event, "checks", ())) > 1:
        return f"checks {', '.join(map(str, checks))}; {_faces(dice).replace('+', ' ')}"
    if not dice.get(main) or (check is None and bonus is None):
        return _faces(dice)
    total = dice[main].pop(0)
    parts = [f"{main} {total}"]
    penalty = rules.craft.challenge * len(getattr(event, "challenges", ()))
    reached = total + bonus if check is None else check
    # A d6 may be for the yield. It is for training if the check does not add up without it.
    if dice.get(training) and reached - total - penalty != bonus:
        total += dice[training][0]
        parts.append(f"+ {training} {dice[training].pop(0)}")
        dice[training] = dice.pop(training)  # any more of them came after the other dice
    parts += [
        f"{'+' if n > 0 else '-'} {abs(n)}" for n in (reached - total - penalty, penalty) if n
    ]
    text = " ".join(parts) + (f" = {reached}" if len(parts) > 1 else "")
    if check is None:
        text = f"saving throw {text}, needing {getattr(event, 'target', rules.check.save)}"
    return f"{text}; then {rest}" if (rest := _faces(dice)) else text


def _faces(dice: Mapping[str, list[int]]) -> str:
    return ", ".join(
        f"{len(faces)}{die} {'+'.join(map(str, faces))}" if faces[1:] else f"{die} {faces[0]}"
        for die, faces in dice.items()
        if faces
    )
