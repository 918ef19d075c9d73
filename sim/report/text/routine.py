"""The daily round: a sentence for each small thing, and a tally that folds many into one."""

from collections import Counter
from collections.abc import Callable, Iterable

from sim.log.book import Entry
from sim.report.text.terms import Terms, account
from sim.report.text.words import counted, listed, number, sentence, several, the

_CHALLENGES = {
    "untrained": "lacking the training",
    "hourly": "in haste",
    "quality": "aiming for quality",
}


def work(terms: Terms, event: Entry) -> str:
    """A day's work of any activity, known by its fields."""
    who, did = event["who"], terms.did(event["activity"])
    if "used" in event:
        return _bench(terms, event)
    if "count" in event:
        where = f" at {the(event['site'])}" if "site" in event else ""
        if not event["count"]:
            return f"{who} {did}{where}, {_empty_handed(terms, event)}"
        behind = event.get("left_behind")
        more = f", leaving {behind:,} more that could not be carried" if behind else ""
        haul = terms.amount(event["count"], event["item"])
        return f"{who} {did}{where} and came away with {haul}{more}"
    if "points" in event:
        task = f"{'repairs to' if event['repair'] else 'the new'} "
        task += the(event["building"]) if event["repair"] else event["building"]
        if not event["points"]:
            return f"{who} got nowhere with {task}"
        return f"{who} put {counted(event['points'], 'point')} of work into {task}"
    if "clue" in event:
        return f"{who} {did} and found {'a clue' if event['clue'] else 'nothing'}"
    return f"{who} {did}" + (f" for {terms.money(event['wage'])}" if event.get("wage") else "")


def picked_bare(terms: Terms, event: Entry) -> bool:
    """Whether a check that was good enough brought nothing, since the site had nothing left."""
    spec = terms.scenario.activities.get(event["activity"])
    if spec is None or "site" not in event or event["count"] or "left_behind" in event:
        return False
    return bool(event["check"] >= (spec.per or min(spec.prizes)))


def _empty_handed(terms: Terms, event: Entry) -> str:
    if event.get("left_behind"):
        return "but could not carry any of it home"
    if picked_bare(terms, event):
        return "but found the place picked bare"
    return "but came away with nothing"


def _bench(terms: Terms, event: Entry) -> str:
    who, item = event["who"], event["item"]
    if challenges := event.get("challenges"):
        who += f", {listed(_CHALLENGES.get(name, name) for name in challenges)},"
    made = f"made {terms.amount(event['count'], item)}" if event["count"] else ""
    if event.get("ruined"):
        waste = f"wasting materials worth {terms.money(event['used'])}"
        if made:
            return f"{who} {made} and then ruined the next piece"
        return f"{who} ruined the day's work on {terms.one(item)}, {waste}"
    if "progress" in event:
        done = f"{100 * event['progress'] // event['cost']}% done"
        if made:
            return f"{who} {made}, with the next {done}"
        return f"{who} worked on {terms.one(item)}, now {done}"
    return f"{who} {made or f'tried to make {terms.one(item)}, and got nowhere'}"


def task(terms: Terms, event: Entry) -> str:
    """The job that an event names: "foraging at the birch woods", "making axes"."""
    spec = terms.scenario.activities.get(event["activity"])
    if "building" in event:
        return f"working on {the(event['building'])}"
    if "item" in event and spec and spec.kind in ("craft", "preserve"):
        return f"making {terms.some(event['item'])}"
    return terms.doing(event["activity"]) + (f" at {the(event['site'])}" if "site" in event else "")


def _chose(terms: Terms, event: Entry) -> str:
    spec, because = terms.scenario.activities.get(event["activity"]), terms.because(event["reason"])
    if not spec or spec.kind != "rest":
        return f"{event['who']} turned to {task(terms, event)}, {because}"
    if because.startswith("laid up"):
        return f"{event['who']} was {because}"
    return f"{event['who']} {terms.did(event['activity'])}, {because}"


def _ate(terms: Terms, event: Entry) -> str:
    return f"{event['who']} ate {event['item']}" + ", on relief" * ("relief" in event)


def _goods(terms: Terms, event: Entry) -> str:
    moved: Counter[str] = Counter()
    for _, _, item, count in event.get("moves", ()):
        moved[item] += count
    return terms.amounts(moved) or "nothing"


def _spoiled(terms: Terms, event: Entry) -> str:
    where = f"{event['who']}'s pack" if "who" in event else account(event["account"])
    return f"{_goods(terms, event)} spoiled in {where}"


def _traded(terms: Terms, event: Entry) -> str:
    seller, buyer = account(event["seller"]), account(event["buyer"])
    goods, price = terms.amount(event["count"], event["item"]), terms.money(event["price"])
    if event["buyer"].startswith("settler:") or event["seller"].startswith(("market:", "world:")):
        return f"{buyer} bought {goods} from {seller} for {price}"
    return f"{seller} sold {goods} to {buyer} for {price}"


def _paid_budget(terms: Terms, event: Entry) -> str:
    lines = {**event["lines"], "arrears": event.get("repaid", 0)}
    paid = [f"{terms.money(n)} for {line.replace('_', ' ')}" for line, n in lines.items() if n]
    owed = f", and owed {terms.money(event['arrears'])}" if event.get("arrears") else ""
    return f"{event['who']} {f'paid or put by {listed(paid)}' if paid else 'paid nothing'}{owed}"


def _price(terms: Terms, entry: Entry) -> str:
    lot = f"for {entry['lot']:,}" if entry["lot"] > 1 else "each"
    return f"{terms.some(entry['item'])} at {terms.money(entry['price'])} {lot}"


def _restocked(terms: Terms, event: Entry) -> str:
    market, stock = the(event["market"]), event["stock"]
    if not stock:
        return f"{market} had nothing to sell"
    best = sorted(stock, key=lambda entry: -terms.worth(entry["item"]))[:3]
    wares = listed(_price(terms, entry) for entry in best)
    if len(stock) == len(best):
        return f"{market} laid out {wares}"
    return f"{market} laid out {number(len(stock))} kinds of goods, among them {wares}"


def _repriced(terms: Terms, event: Entry) -> str:
    prices = listed([_price(terms, entry) for entry in event["stock"]], 4, "other thing")
    return f"{the(event['market'])} priced {prices}"


def _sought(terms: Terms, event: Entry) -> str:
    found = f"{number(event['found'])} on offer" if event["found"] else "none"
    wanted = terms.some(event["item"])
    return f"{account(event['buyer'])} asked {the(event['market'])} for {wanted}, and found {found}"


def _balked(terms: Terms, event: Entry) -> str:
    asked = f"{terms.money(event['price'])} for {terms.one(event['item'])}"
    return (
        f"{account(event['buyer'])} would not pay {the(event['market'])} {asked} "
        f"worth {terms.money(event['cost'])}"
    )


def _wore_out(terms: Terms, event: Entry) -> str:
    spec = terms.scenario.items.get(event["item"])
    alive = spec is not None and spec.kind in ("livestock", "mount")
    return f"{event['who']} {'lost' if alive else 'wore out'} {terms.amount(1, event['item'])}"


SMALL: dict[str, Callable[[Terms, Entry], str]] = {
    "chose": _chose,
    "idled": lambda v, e: f"{e['who']} idled the day away instead of {task(v, e)}",
    "calamity_averted": lambda v, e: f"{e['who']} kept the ruined work from doing more harm",
    "ate": _ate,
    "spoiled": _spoiled,
    "burned_fuel": lambda v, e: f"the fires burned {_goods(v, e)}",
    "traded": _traded,
    "paid_budget": _paid_budget,
    "redeemed": lambda v, e: f"the store paid {e['who']} {v.money(e['amount'])} that it owed",
    "lived_well": lambda v, e: f"{e['who']} spent {v.money(e['amount'])} on good living",
    "wore_out": _wore_out,
    "restocked": _restocked,
    "stall_cleared": lambda v, e: f"{the(e['market'])} cleared away its old stock",
    "repriced": _repriced,
    "sought": _sought,
    "balked": _balked,
    "kept_up": lambda v, e: f"{e['building']} upkeep took {_goods(v, e)}",
    "party_arrived": lambda v, e: f"{several(e['count'], 'newcomer')} joined the colony",
    "day_ended": lambda v, e: "the day ended",
    "reseeded": lambda v, e: "the dice were given a new seed",
    "engine_changed": lambda v, e: f"Frontier {e['engine']} took over the run",
}


class Routine:
    """The routine of a day, or of many."""

    def __init__(self) -> None:
        self.hands: dict[str, int] = {}  # days of work, by activity
        self.got: dict[str, int] = {}
        self.made: dict[str, int] = {}
        self.laid_up: set[str] = set()
        self.restless: set[str] = set()
        self.spoiled = self.missed = 0

    def add(self, terms: Terms, events: Iterable[Entry]) -> None:
        hands, works = self.hands, terms.work
        for event in events:
            kind = event["event"]
            if kind in works:
                activity = event["activity"]
                hands[activity] = hands.get(activity, 0) + 1
                if count := event.get("count"):
                    into = self.made if "used" in event else self.got
                    into[event["item"]] = into.get(event["item"], 0) + count
            elif kind == "spoiled":
                self.spoiled += sum(terms.meals.get(m[2], 0) * m[3] for m in event.get("moves", ()))
            elif kind == "went_hungry":
                self.missed += 1
            elif kind in ("fell_ill", "injured"):
                self.laid_up.add(event["who"])
            elif kind == "grew_restless":
                self.restless.add(event["who"])

    def at_work(self, terms: Terms) -> str:
        """For one day, as in "Six foraged and one cut wood"."""
        ranked = sorted(self.hands.items(), key=lambda pair: -pair[1])
        parts = [f"{number(count)} {terms.did(name)}" for name, count in ranked]
        if len(parts) > 5:
            parts[4:] = [f"{number(sum(count for _, count in ranked[4:]))} did other work"]
        return sentence(listed(parts) or "nobody worked")

    def output(self, terms: Terms) -> str:
        parts = []
        for verb, counts in (("brought in", self.got), ("made", self.made)):
            if counts := {item: n for item, n in counts.items() if item not in terms.secrets}:
                ranked = sorted(counts.items(), key=lambda pair: -pair[1] * terms.worth(pair[0]))
                best = [terms.amount(count, item) for item, count in ranked[:3]]
                parts.append(f"{verb} {listed([*best, 'more' * (len(ranked) > 3)])}")
        return sentence(f"the colony {', and '.join(parts)}") if parts else ""

    def hardships(self) -> str:
        parts = {
            f"spoilage took {counted(self.spoiled, 'meal')}": self.spoiled,
            f"settlers missed {counted(self.missed, 'supper')}": self.missed,
            f"sickness or injury laid up {counted(len(self.laid_up), 'person')}": self.laid_up,
            f"talk of leaving spread to {counted(len(self.restless), 'person')}": self.restless,
        }
        return sentence("; ".join(text for text, count in parts.items() if count))
