"""A forecast's headline. It says as fact only what is beyond luck."""

from sim.forecast.answer import Advice, Forecast
from sim.forecast.outlook import Outlook
from sim.report.forecast.words import RISK_NAMES, Concern, concerns, futures, odds
from sim.report.text.words import counted, food_for, sentence, with_verb

BEST, WORST = 1, -1
_HAPPENS = {
    "wipe_out": "the colony is wiped out",
    "any_death": "somebody dies",
    "famine": "there is famine",
    "departure": "somebody leaves",
}


def verdict(forecast: Forecast) -> str:
    if choice := forecast.choice:
        return f"{sentence(choice.title)} {sentence(choice.text)}"
    first, *others = forecast.variants
    if forecast.advice:
        found = _advised(forecast.advice, forecast)
    else:
        found = _compared(first, others) if others else outcome(first)
    return found + _uncounted(forecast.players)


def _uncounted(players: dict[str, bool]) -> str:
    hungry = [name for name, is_hungry in players.items() if is_hungry]
    now = f", and {with_verb(hungry, 'is', 4)} going hungry now" if hungry else ""
    return f" The players' characters are not counted{now}." if players else ""


def outcome(outlook: Outlook) -> str:
    """The gravest risks, and where a typical future ends."""
    risks = outlook.risks
    parts: list[str] = []
    wants = {key: f"the colony runs {key}" for key in risks if key not in RISK_NAMES}
    gravest = {key: _HAPPENS[key] for key in ("wipe_out", "any_death")}
    for key, happens in (gravest | wants | _HAPPENS).items():
        if risks[key].count and len(parts) < 2 and not (parts and risks["wipe_out"].p == 1):
            share = "every future" if risks[key].p == 1 else f"{odds(risks[key])} of futures"
            parts.append(f"{happens} in {share}")
            if key == "any_death" and outlook.chief_cause:
                parts[-1] += f" (chief cause: {outlook.chief_cause})"
    if parts:
        lead = ", and ".join(parts)
    else:
        lead = (
            f"nobody dies, leaves or meets famine in {futures(outlook.runs)}, "
            f"so each is {odds(risks['any_death'])} likely"
        )
    people, food = (outlook.metrics[key].p50 for key in ("population", "food_days"))
    if risks["wipe_out"].p > 0.5 or not people:
        return sentence(lead)
    end = f"{counted(people, 'person')} and {food_for(food)}"
    return f"{sentence(lead)} It typically ends with {end}."


def _compared(first: Outlook, others: list[Outlook]) -> str:
    if all(each.difference and each.difference.identical for each in others):
        return "There is no difference: on each seed, the variants end alike. " + outcome(first)
    weighed = concerns(first)
    differing = [(each, concern) for each in others if (concern := _deciding(weighed, each))]
    if not differing:
        return (
            "Any difference between the variants is lost in the noise. More --runs would narrow it."
        )
    if len(others) == 1:
        [(other, concern)] = differing
        return f'Against "{first.name}", "{other.name}" {concern.change(first, other)}.'
    return " ".join(_furthest(side, first, others, differing) for side in (BEST, WORST))


def _deciding(weighed: list[Concern], other: Outlook) -> Concern | None:
    """The weightiest concern in which a variant clearly differs from the first."""
    return next((each for each in weighed if (it := each.difference(other)) and it.clear), None)


def _furthest(
    side: int, first: Outlook, others: list[Outlook], differing: list[tuple[Outlook, Concern]]
) -> str:
    """The variant that is furthest to one side of the first, or else the first itself."""
    weighed = concerns(first)

    def lead(each: Outlook, concern: Concern) -> float:
        it = concern.difference(each)
        return side * concern.better * it.mean if it else 0

    ahead = [(each, concern) for each, concern in differing if lead(each, concern) > 0]
    if not ahead:
        return f"{_looks(side, first, len(others) - len(differing))}."
    concern = min((it for _, it in ahead), key=weighed.index)
    place = weighed.index(concern)
    found = max(
        (each for each, it in ahead if it == concern),
        key=lambda each: [lead(each, it) for it in weighed[place:]],
    )
    # Any that differs in a weightier concern is on the other side, and so no rival.
    out = {found.name, *(each.name for each, it in differing if weighed.index(it) < place)}
    gap = concern.difference(found)
    gaps = [concern.difference(each) for each in others if each.name not in out]
    rivals = sum(1 for it in gaps if gap and it and gap.overlaps(it))
    change = concern.change(first, found)
    return f'{_looks(side, found, rivals)}: against "{first.name}", it {change}.'


def _looks(side: int, outlook: Outlook, rivals: int) -> str:
    most, alike = ("best", "good") if side == BEST else ("worst", "bad")
    aside = f" ({counted(rivals, 'other')} may be as {alike})" if rivals else ""
    return f'"{outlook.name}" looks {most}{aside}'


def _advised(advice: Advice, forecast: Forecast) -> str:
    trouble = advice.trouble
    seen = f"{trouble.count or 'none'} of {futures(trouble.runs)}"
    if advice.verdict == "safe" and forecast.variants[0].risks["wipe_out"].p == 1:
        return "No settlers are left, so there is nothing to recommend."
    if advice.verdict == "safe":
        lead = "Little is" if trouble.count else "Nothing is"
        lead += " wrong, so there is nothing to recommend"
        if forecast.players:
            lead = "There is nothing to recommend for the colony's own people"
        return (
            f"{lead}. A death, a departure, a famine or a missed goal came in {seen} "
            f"({odds(trouble)})."
        )
    if advice.verdict == "helps":
        best, *rivals = (each.name for each in advice.actions if each.may_be_best)
        best = best[0].lower() + best[1:]
        if len(advice.actions) + len(advice.unproven) == 1:  # it was measured against no other
            return f"What clearly helps: {best}."
        aside = f", though {counted(len(rivals), 'other')} below may do as well" if rivals else ""
        return f"What helps most: {best}{aside}."
    if advice.verdict == "nothing helps":
        return (
            f"Nothing clearly helps. There was trouble in {seen}, and none of the "
            f"{counted(advice.candidates, 'thing')} tried looks able to prevent a third of the "
            "harm. More --runs would show smaller effects."
        )
    return (
        f"What would help is not known yet. There was trouble in {seen} ({odds(trouble)}), and it "
        "takes more futures to tell a remedy from luck."
    )
