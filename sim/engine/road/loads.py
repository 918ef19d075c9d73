"""What a party carries, and the pace that this leaves it."""

from sim.world import loads
from sim.world.content import Content
from sim.world.goods import Account
from sim.world.people.settler import Settler
from sim.world.places.place import Place


def goods_in(content: Content, accounts: list[Account]) -> loads.Goods:
    return [(item.spec, count) for account in accounts for item, count in content.held(account)]


def load_of(content: Content, account: Account) -> int:
    return loads.weight(goods_in(content, [account]))


def limit_of(content: Content, settler: Settler) -> int:
    """What they and their own animals carry without being slowed."""
    return loads.limit(content.rules, settler.abilities["str"], goods_in(content, [settler]))


def appetite_of_animals(content: Content, accounts: list[Account]) -> int:
    """In hundredths of a meal a day."""
    return loads.fodder(goods_in(content, accounts))


def days_march_of(party: Place) -> int:
    """Its effort in a day of good weather."""
    return pace_of(party).effort


def pace_of(party: Place) -> loads.Pace:
    content = party.content
    well = [each.abilities["str"] for each in party.present if not (each.ailment or each.child)]
    goods, ill = goods_in(content, party.packs()), any(each.ailment for each in party.present)
    well = well or [each.abilities["str"] for each in party.present if not each.ailment]
    return loads.pace_of(content.rules, goods, well, ill, party.journey.unfed)
