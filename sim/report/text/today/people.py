"""A settler in words."""

from sim.events import reasons
from sim.report.text.reasons import reason_for
from sim.report.text.sentences.work import task
from sim.report.text.terms import Terms
from sim.report.text.today.matters import UNKNOWN_TO_PLAYERS
from sim.report.text.words import clauses, introduce, marked, with_verb
from sim.views.day import DayView
from sim.views.settler import GONE, GoneView, SettlerView


def warned(today: DayView, text: str) -> str:
    """Whatever names a secret newcomer is not to be read out."""
    has_warning = "secret)" in text or UNKNOWN_TO_PLAYERS in text
    return marked(text, True) if today.colony.gives_away(text) and not has_warning else text


def vanished(today: DayView, since: int) -> str:
    """The players hear of no secret death or leaving, but they see who is missing."""
    gone = [it.name for it in today.colony.gone if it.fate == GONE and it.fate_day >= since]
    return f"{with_verb(gone, 'is', 4)} no longer with the colony." if gone else ""


def trades(terms: Terms, trained: list[str]) -> list[str]:
    return [trade for activity in trained if (trade := terms.trade(activity))]


def titled(terms: Terms, person: SettlerView) -> str:
    """As in "Bram the smith"."""
    return " the ".join([person.name, *trades(terms, person.trained)[:1]])


def introduced(terms: Terms, person: SettlerView) -> str:
    """As in "Bram, a spendthrift smith,"."""
    if person.player:
        return f"{person.name}, a player's character,"
    return introduce(person.name, person.traits, trades(terms, person.trained))


def age_of(today: DayView, person: SettlerView | GoneView) -> int | None:
    """Today, or at the end for somebody who is gone. Nothing, if they have no age."""
    day = person.fate_day if isinstance(person, GoneView) else today.day
    return today.scenario.age(person.born_on, day) if person.born_on else None


def housemates(today: DayView, person: SettlerView) -> list[SettlerView]:
    """The others of their household, the eldest first."""
    household = today.colony.households.get(person.household, [])
    mates = sorted(household, key=lambda it: (it.child, it.born_on, it.name))
    return [mate for mate in mates if mate.name != person.name]


def occupation(terms: Terms, person: SettlerView) -> str:
    """Today's work and the reason for it; nothing if no reason is known."""
    if person.job.spec is None or person.player or not person.reason:
        return ""
    because = reason_for(terms, person.reason)
    if reasons.parts(person.reason)[0] == reasons.WORKING_OFF and not person.arrears:
        because = "and has now paid off the last of some arrears"
    return f"{person.name} spent the day {task(terms, person.job)}, {because}."


def means(terms: Terms, person: SettlerView) -> str:
    """It has no "(secret)" to warn the GM, so it names no secret item."""
    owned = {item: count for item, count in person.goods.items() if item not in terms.secrets}
    goods = sorted(owned, key=lambda item: -terms.worth(item) * owned[item])
    parts = [f"has {terms.money(person.coin)}" if person.coin else "has no coin"]
    if person.tally > 0:
        parts.append(f"is owed {terms.money(person.tally)} by the store")
    if goods:
        parts.append(f"owns {terms.amounts({item: owned[item] for item in goods}, 3)}")
    if person.wish and person.wish not in terms.secrets:
        parts.append(f"hopes to buy {terms.one(person.wish)}")
    return f"{person.name} {clauses(parts)}."
