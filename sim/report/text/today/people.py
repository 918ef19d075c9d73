"""A settler in words."""

from sim.events import reasons
from sim.report.text.reasons import reason_for
from sim.report.text.sentences.work import task
from sim.report.text.terms import Terms
from sim.report.text.words import introduce
from sim.views.settler import SettlerView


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
    parts = [f"has {terms.money(person.wealth) if person.wealth > 0 else 'no money'}"]
    if goods:
        parts.append(f"owns {terms.amounts({item: owned[item] for item in goods}, 3)}")
    if person.wish and person.wish not in terms.secrets:
        parts.append(f"hopes to buy {terms.one(person.wish)}")
    return f"{person.name} {', and '.join(filter(None, [', '.join(parts[:-1]), parts[-1]]))}."
