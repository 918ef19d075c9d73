"""What a forecast shows, as tables of words that the terminal and the page each lay out."""

import attrs

from sim.core.command_line import command
from sim.forecast.answer import Forecast, Tried
from sim.forecast.outlook import Outlook
from sim.forecast.stats import Chance
from sim.report.forecast.words import (
    FIGURE_NAMES,
    Concern,
    amount,
    concerns,
    figure_names,
    futures,
    gap,
    interval,
    odds,
    per_cent,
    risk_name,
    when,
)
from sim.report.text.prospects import in_words
from sim.report.text.terms import Terms
from sim.report.text.words import counted, food_for, in_figures, listed, sentence

NOISE = "lost in the noise"
_COSTS = ("population", "died", "left", "food_days", "treasury", "renown")
_NOUNS = {"expelled for debt": "expulsion for debt", "no roof": "having no roof"}


@attrs.frozen
class Row:
    cells: list[str]
    chance: Chance | None = None  # for the page to draw
    tone: str = ""  # "good", "danger" or "faint"


@attrs.frozen
class Listing:
    header: list[str]
    rows: list[Row]


@attrs.frozen
class Step:
    """Something to type, and why."""

    title: str
    lines: list[str]
    commands: list[str]


def risks(outlook: Outlook) -> Listing:
    rows = [
        Row([risk_name(key), odds(risk), interval(risk), when(risk, outlook)], risk)
        for key, risk in outlook.risks.items()
    ]
    return Listing(["Risk", "Chance", "95% interval", "First strikes about"], rows)


def goals(outlook: Outlook) -> Listing:
    return _chances("Goal", outlook.goals)


def at_risk(outlook: Outlook) -> Listing:
    likeliest = {name: outlook.at_risk[name] for name in outlook.likeliest}
    return _chances("Among the likeliest to die", likeliest)


def nobody_stands_out(outlook: Outlook) -> str:
    if outlook.at_risk and not outlook.likeliest:
        return "No named settler stands out as likelier to die than the rest."
    return ""


def old_age_apart(outlook: Outlook) -> str:
    if (old_age := outlook.metrics.get("old_age")) and old_age.mean:
        return "Deaths of old age are counted apart: no risk, goal or advice takes them for deaths."
    return ""


def _chances(heading: str, chances: dict[str, Chance]) -> Listing:
    rows = [Row([name, odds(it), interval(it)], it) for name, it in chances.items()]
    return Listing([heading, "Chance", "95% interval"], rows)


def causes(outlook: Outlook) -> list[tuple[str, list[tuple[str, str]]]]:
    """For deaths and for departures, the commonest causes and their shares."""
    told = []
    for fate, heading in (("died", "The deaths seen came of"), ("left", "Why people left:")):
        total = sum(outlook.causes[fate].values())
        if commonest := list(outlook.causes[fate].items())[:5]:
            shares = [(_NOUNS.get(cause, cause), per_cent(n / total)) for cause, n in commonest]
            told.append((heading, shares))
    return told


def figures(outlook: Outlook) -> Listing:
    rows = [
        Row([name, *(amount(key, value, outlook) for value in (it.p5, it.p50, it.p95, it.mean))])
        for key, name in figure_names(outlook).items()
        if (it := outlook.metrics.get(key)) and (it.mean or key not in ("born", "old_age"))
    ]
    return Listing(
        [f"By day {outlook.last_day:,}", "Low (5%)", "Middle", "High (95%)", "Mean"], rows
    )


def examples(outlook: Outlook) -> list[Step]:
    steps = []
    for kind, example in outlook.examples.items():
        it = example.figures
        facts = [counted(it["population"], "person"), counted(it["died"], "death")]
        if it["left"]:
            facts.append(counted(it["left"], "departure"))
        facts += [food_for(it["food_days"]), amount("treasury", it["treasury"], outlook)]
        if not it["population"]:
            facts = ["nobody left", *facts[1:-2]]
        steps.append(Step(f"A {kind} future", [", ".join(facts)], example.commands))
    return steps


def side_by_side(outlooks: list[Outlook]) -> Listing:
    every = {concern.key: concern for outlook in outlooks for concern in concerns(outlook)}
    goals = list(outlooks[0].goals)[:1]
    shown = [
        every[key] for key in ("any_death", "famine", "wipe_out", *goals, "died", "population")
    ]
    rows = [Row([each.name, *(concern.level(each) for concern in shown)]) for each in outlooks]
    return Listing(["Variant", *(concern.name for concern in shown)], rows)


def differences(first: Outlook, other: Outlook) -> Listing:
    rows = []
    for concern in concerns(other):
        if it := concern.difference(other):
            word, tone = ("better", "good") if it.mean * concern.better > 0 else ("worse", "danger")
            word, tone = (word, tone) if it.clear else (NOISE, "faint")
            levels = concern.levels(first, other)
            rows.append(Row([concern.name, *levels, gap(concern.key, it, other), word], tone=tone))
    return Listing(["", "From", "To", "Difference (95% interval)", ""], rows)


def clear_rows(first: Outlook, other: Outlook) -> list[Row]:
    return [row for row in differences(first, other).rows if row.tone != "faint"]


def advice(forecast: Forecast) -> list[Step]:
    """The actions that proved themselves, best first."""
    actions = forecast.advice.actions if forecast.advice else []
    return [_action(each, forecast) for each in actions]


def options(forecast: Forecast) -> list[Step]:
    """For each option of a matter: what it does, and what it is likely to cost."""
    if forecast.choice is None:
        return []
    first, *others = forecast.variants
    terms, steps = Terms.of(first.variant.scenario), []
    outlooks = {each.name: each for each in others}
    for prospect in forecast.choice.prospects:
        lines = list(in_words(terms, prospect))
        if (outlook := outlooks.get(prospect.name)) is not None:
            lines.append(_against(first, outlook))
        decide = command(
            "record", first.variant.source, "decide", forecast.choice.id, prospect.name
        )
        steps.append(Step(f"{prospect.name}: {prospect.label}", lines, [decide]))
    return steps


def _good_and_bad(weighed: list[Concern], first: Outlook, other: Outlook) -> tuple[str, str]:
    """What a variant clearly changes for the better, and for the worse."""
    good: list[str] = []
    bad: list[str] = []
    for concern in weighed:
        if (it := concern.difference(other)) and it.clear:
            (good if it.mean * concern.better > 0 else bad).append(concern.change(first, other))
    return listed(good), listed(bad)


def _against(first: Outlook, other: Outlook) -> str:
    good, bad = _good_and_bad(concerns(other), first, other)
    if not (good or bad):
        return f'Against "{first.name}", any difference by day {other.last_day:,} is {NOISE}.'
    return sentence(f'against "{first.name}", it {", but ".join(filter(None, [good, bad]))}')


def option_figures(outlooks: list[Outlook]) -> Listing:
    keys = [key for key in _COSTS if key in outlooks[0].metrics]
    rows = [
        Row([each.name, *(amount(key, each.metrics[key].mean, each) for key in keys)])
        for each in outlooks
    ]
    return Listing(
        [f"Means by day {outlooks[0].last_day:,}", *(FIGURE_NAMES[key] for key in keys)], rows
    )


def settle(forecast: Forecast) -> list[Step]:
    """What to type, if advice is not known yet."""
    if not (forecast.advice and forecast.advice.settle):
        return []
    return [Step("To settle it, play more futures", [], [forecast.advice.settle])]


def _action(action: Tried, forecast: Forecast) -> Step:
    first = forecast.variants[0]
    after = next(each for each in forecast.variants[1:] if each.name == action.name)
    good, bad = _good_and_bad([it for it in concerns(after) if it.is_harm], first, after)
    if good:
        lines = [sentence(f"it {good}")]
    else:  # harm as a whole can be clear where no one kind of it is
        lines = [
            f"It lessened the harm in {action.better:,} of {futures(after.runs)}, "
            f"and added to it in {action.worse or 'none'}."
        ]
    if bad:
        lines.append(sentence(f"but it {bad}"))
    saved = gap("died", action.saved, after).replace("+", "")
    lines += [f"Harm prevented, in lives: {saved}.", f"Cost: {action.price}."]
    return Step(action.name, lines, [action.command])


def advice_notes(forecast: Forecast) -> list[str]:
    if not (it := forecast.advice):
        return []
    notes = []
    if promising := [each.name for each in it.unproven if each.saved.mean > 0]:
        notes.append(f"Tried again, but {NOISE}: {'; '.join(promising)}.")
    if it.actions:
        notes.append(
            f"Of {in_figures(it.candidates, 'thing')} tried, the best were measured again, each "
            f"alone, on {forecast.variants[0].runs:,} fresh futures. The figures are from those, "
            "with 95% intervals. As harm, a missed goal counts like a death, and a departure or a "
            "famine like half of one."
        )
        if not forecast.variants[0].variant.today:
            notes.append("For RUN, put the folder of a run of this scenario that is at day 0.")
    return notes
