"""How the colony stands: its people, its food, and what it lacks."""

from collections import Counter
from collections.abc import Iterator
from typing import Any

import attrs

from sim.core.units import WHOLE
from sim.log.book import Book
from sim.report.text.people import Person, living
from sim.report.text.sentences import NAMED
from sim.report.text.terms import Terms
from sim.report.text.words import agreeing, counted, listed, number, sentence, several
from sim.scenario.model.scenario import Scenario
from sim.views.scene import table
from sim.world.goods import COIN

TREND = 90  # days over which a rise or fall in the food is worth telling


@attrs.frozen
class Today:
    book: Book
    terms: Terms
    players: bool
    people: list[Person]
    present: list[Person]

    @classmethod
    def of(cls, book: Book, players: bool) -> "Today":
        people = living(book)
        present = [person for person in people if not person["away"]]
        return cls(book, Terms.of(book.scenario), players, people, present)

    @property
    def day(self) -> int:
        return self.book.day

    @property
    def scenario(self) -> Scenario:
        return self.book.scenario

    @property
    def colony(self) -> dict[str, Any]:
        return self.book.values.get("colony", {})

    @property
    def store(self) -> dict[str, int]:
        return self.book.holdings.get("store", {})

    def values(self, kind: str, name: str) -> dict[str, Any]:
        return self.book.values.get(f"{kind}:{name}", {})

    def in_camp(self, item: str) -> int:
        return self.store.get(item, 0) + sum(p.holdings.get(item, 0) for p in self.present)

    def may_tell(self, item: str) -> bool:
        spec = self.scenario.items.get(item)
        return spec is not None and not (self.players and spec.secret)


def are(people: list[Person], most: int = NAMED) -> str:
    """As in "Ada is" and "Ada and Bram are"."""
    return f"{listed([person.name for person in people], most)} {'are' if people[1:] else 'is'}"


def people(today: Today, told: int) -> Iterator[str]:
    """`told` is how many deaths and departures the briefing has told of."""
    terms, heads = today.terms, len(today.people)
    if not heads:
        yield "Nobody is left." if today.colony.get("arrivals") else "Nobody lives here yet."
        return
    if all(person["player"] for person in today.people) and today.colony.get("arrivals", 0) > heads:
        yield f"No settlers remain: only {are(today.people)} left."
        return
    hungry = sorted((p for p in today.present if p.hungry), key=lambda p: -p["hunger"])
    if hungry:
        worst, famine = hungry[0], "there is famine: " * today.colony.get("famine", 0)
        who = "everybody is" if len(hungry) == len(today.present) > 1 else are(hungry, 2)
        days = counted(worst.hungry, "day")
        how = f"; {worst.name} is the worst off, {days}" if hungry[1:] else f", {days}"
        near = worst.hungry + 4 >= today.scenario.rules.hunger.deadly_after
        yield sentence(f"{famine}{who} hungry{how} behind on food{' and near death' * near}")
    ill = [person for person in today.people if person["ailment"]]
    well = "" if hungry or ill else ", all fed and well" if heads > 1 else ", fed and well"
    yield f"The colony has {counted(heads, 'person')}{well}."
    if ill:
        ailments = Counter(person["ailment"] for person in ill).most_common()
        what = listed((terms.ailment(name) for name, _ in ailments), last="or")
        yield f"{are(ill, 3)} laid up" + ("." if today.players else f" with {what}.")
    if away := [person for person in today.people if person["away"]]:
        yield f"{are(away)} away."
    dead, left = today.colony.get("deaths", 0), today.colony.get("departures", 0)
    if dead + left > told:
        yield f"Since the founding, {toll(dead, left)}."


def toll(dead: int, left: int) -> str:
    fates = ((dead, "died"), (left, "left"))
    return listed(f"{number(n)} {'has' if n == 1 else 'have'} {fate}" for n, fate in fates if n)


def food(today: Today, before: tuple[int, int] | None) -> Iterator[str]:
    """`before` is an earlier day, and the days of food that there were then."""
    if not today.present:
        return
    terms, days = today.terms, today.colony.get("food_days", 0)
    held = {name: today.in_camp(name) for name in terms.meals if today.may_tell(name)}
    stock = terms.amounts(dict(sorted(held.items(), key=lambda pair: -pair[1])), 3)
    if days:
        yield f"There is food for {counted(days, 'day')}" + (f": {stock}." if stock else ".")
    else:
        yield f"The food will not last a day: {stock}." if stock else "There is no food at all."
    yield _against_the_lean(today, days)
    if today.colony.get("rationing"):
        yield "People are on short rations."
    elif (share := today.scenario.policy.rations) < WHOLE:
        yield f"The rule is {100 * share // WHOLE}% of a full meal."
    if before and abs(days - before[1]) > 1 and 0 < today.day - before[0] <= TREND:
        way = "up" if days > before[1] else "down"
        when = terms.near(before[0], today.day)
        yield f"The stock is {way} from {counted(before[1], 'day')} on {when}." if before[1] else ""
    if towns := [name for name in today.scenario.store.town if name in terms.meals]:
        yield f"The town sells {listed(map(terms.some, towns))} to whoever has the coin."


def _against_the_lean(today: Today, days: int) -> str:
    lean = today.terms.lean(today.day)
    if lean is None:
        return ""
    meals, wait = today.scenario.rules.meals, lean.first - today.day
    left = lean.until - max(lean.first, today.day + 1)
    if not left or 2 * wait > today.scenario.calendar.year_length:
        return ""
    if wait > 0:
        begins, lasts = agreeing(lean.name, "begins"), agreeing(lean.name, "lasts")
        when = f"{lean.name} {begins} in {counted(wait, 'day')} and {lasts} {left:,}"
    else:
        when = f"{lean.name} {agreeing(lean.name, 'has')} {counted(left, 'day')} to run"
    if not days:
        return sentence(when)
    if days >= left:
        verdict = "that much is laid in already" if wait > 0 else "the food will see it out"
    elif days * meals.work >= left * meals.rest:
        verdict = "the food in hand covers that only if people mostly rest"
    else:
        verdict = f"the food in hand is {counted(left - days, 'day')} short of that"
    return sentence(f"{when}; {verdict}")


def money(today: Today) -> str:
    coin = today.store.get(COIN, 0)
    if not coin and not today.terms.deals_in_coin:
        return ""
    owed = sum(max(0, person["tally"]) for person in today.people)
    text = f"The treasury holds {today.terms.money(coin)}" if coin else "The treasury is empty"
    return text + f", and owes settlers {today.terms.money(owed)}" * (owed > coin) + "."


def scarce(today: Today) -> Iterator[str]:
    if not today.present:
        return
    terms, colony, store = today.terms, today.colony, today.store
    if colony.get("fireless"):
        yield "The fires are out, for want of fuel."
    wishes = Counter(person["wish"] for person in today.present)
    pressing = table(colony, "pressing")
    lacks = {}
    for item, level in table(colony, "wants").items():
        wanted, have = level - wishes[item], store.get(item, 0)
        needed = today.may_tell(item) and not today.scenario.items[item].export
        if needed and today.day and have < (wanted if item in pressing else wanted / 2):
            lacks[item] = (item not in pressing, -(wanted - have) * terms.worth(item), have, wanted)
    parts = [
        f"{terms.some(item)} ({have:,} of {wanted:,} wanted)"
        if have
        else f"{terms.some(item)} (none)"
        for item, (_, _, have, wanted) in sorted(lacks.items(), key=lambda pair: (pair[1], pair[0]))
    ]
    if parts:
        yield f"The store is short of {listed(parts, 3, 'other thing')}."
    roofless = sum(not person["housed"] for person in today.present)
    if roofless == len(today.present):
        yield "Nobody has a roof."
    elif roofless:
        yield f"There is no roof for {counted(roofless, 'person')}."
    damaged = {n: today.values("building", n).get("damaged", 0) for n in today.scenario.buildings}
    if total := sum(damaged.values()):
        what = listed([several(count, name) for name, count in damaged.items() if count], 3)
        yield sentence(f"{what} {'await' if total > 1 else 'awaits'} repair")
