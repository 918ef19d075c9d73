"""The words for the reasons and grievances of `sim.events.reasons`."""

from sim.events import reasons
from sim.report.text.terms import Terms
from sim.report.text.words import the

_BECAUSE = {
    reasons.PLAYER: "as a player's character",
    reasons.LAID_UP: "laid up with {ailment}",
    reasons.A_CHILD: "being a child",
    reasons.MOURNING: "in mourning",
    reasons.ORDERED: "under a standing order",
    reasons.FOOD_RUNNING_OUT: "because food was running out",
    reasons.LAYING_IN: "because food had to be laid in for the lean season",
    reasons.LARDER_LOW: "because the larder was low",
    reasons.FRESH_FOOD: "because the colony needed fresh food",
    reasons.FOR_HOME: "because home needed food",
    reasons.WILL_ROT: "to keep {the_goods} from rotting",
    reasons.SHORT_OF: "because the store was short of {goods}",
    reasons.FOR_SALE: "because traders would pay for {goods}",
    reasons.BUILDING: "because the {name} needed builders",
    reasons.SCOUTING: "because there was land still to be found",
    reasons.PUBLIC_WAGE: "for a public wage",
    reasons.POST: "because the {name} needed hands",
    reasons.WORKING_OFF: "to work off arrears",
    reasons.SAVING_FOOD: "to save food",
    reasons.MONEY_ENOUGH: "with money enough in hand",
    reasons.NO_WORK: "because there was no paid work",
}
_WORN_DOWN_BY = {
    reasons.HUNGER: "hunger",
    reasons.COLD: "the cold",
    reasons.NO_ROOF: "sleeping rough",
    reasons.DEBT: "debt",
    reasons.ILL_NAME: "the colony's ill name",
    reasons.GRIEF: "grief",
}


def reason_for(terms: Terms, logged: str) -> str:
    """The clause for a settler's choice of work."""
    reason, name = reasons.parts(logged)
    if reason not in _BECAUSE:  # a newer Frontier gave it
        return f"for a reason of their own ({logged})"
    goods = terms.some(name) if name else ""
    subjects = {"name": name, "goods": goods, "the_goods": the(goods)}
    return _BECAUSE[reason].format(**subjects, ailment=terms.ailment(name))


def mood(terms: Terms, cause: str, day: int) -> str:
    """As in "worn down by the cold"; nothing for a cause that is no grievance."""
    if cause == reasons.DREAD:
        lean = terms.lean(day)
        return f"afraid of starving in {the(lean.name if lean else 'lean season')}"
    if cause in terms.lacks:
        return f"worn down by {cause}"
    return f"worn down by {_WORN_DOWN_BY[cause]}" if cause in _WORN_DOWN_BY else ""
