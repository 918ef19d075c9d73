"""What a party carries, and the pace that this leaves it."""

from sim.rules.travel import burdened, days_march, light_load
from sim.world.content import Content
from sim.world.goods import Account
from sim.world.place import Place
from sim.world.settler import Settler


def load_of(content: Content, account: Account) -> int:
    return sum([item.load * count for item, count in content.held(account)])


def hauled_by(content: Content, account: Account) -> int:
    """What the animals and carts among its goods can carry."""
    return sum([item.spec.carries * count for item, count in content.held(account)])


def limit_of(content: Content, settler: Settler) -> int:
    """What they and their own animals carry without being slowed."""
    own = light_load(content.rules.load, settler.abilities["str"])
    return own + hauled_by(content, settler)


def appetite_of_animals(content: Content, accounts: list[Account]) -> int:
    """In hundredths of a meal a day."""
    held = [pair for account in accounts for pair in content.held(account)]
    return sum([item.spec.eats * count for item, count in held]) // 10_000


def days_march_of(party: Place) -> int:
    """Its effort in a day of good weather. The load is shared, so the strong carry for the weak."""
    content, rules = party.content, party.content.rules.travel
    load = light = 0
    miles = rules.miles
    for account in party.packs():
        for item, count in content.held(account):
            spec = item.spec
            load += item.load * count
            if not (spec.eats and party.journey.unfed):
                light += spec.carries * count
            if spec.miles:
                miles = min(miles, spec.miles)
    for settler in party.present:
        if not settler.ailment:
            light += light_load(content.rules.load, settler.abilities["str"])
    shares = [burdened(rules, load, max(light, content.rules.load.carry))]
    if any(settler.ailment for settler in party.present):
        shares.append(rules.laid_up)
    return days_march(miles, shares)
