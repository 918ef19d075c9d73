"""The daily budget."""

from sim import events
from sim.engine import store
from sim.world.people.settler import Settler
from sim.world.places.place import Place
from sim.world.world import Bill, World


def set_amounts(world: World) -> None:
    """Fractions of a coin add up over the days without being kept."""
    day, budget = world.day, world.budget
    if budget.amounts and not world.content.has_fractions:
        return
    amounts = [
        line.hundredths * day // 100 - line.hundredths * (day - 1) // 100
        for line in world.content.lines
    ]
    if amounts != budget.amounts:
        budget.amounts, budget.total, budget.bills = amounts, sum(amounts), {}


def share_out(world: World, money: int, housed: bool, on_food_line: int) -> Bill:
    """Pay each line in its order while the money lasts."""
    bill = Bill()
    pressing = True
    for line in world.content.lines:
        due = 0 if line.rent and not housed else world.budget.amounts[line.number]
        at_supper = on_food_line if line.food else 0
        paid = min(due - at_supper, money)
        money -= paid
        bill.lines[line.name] = at_supper + paid
        pressing = pressing and line.owed
        if pressing:
            bill.before_arrears += paid
        if line.owed:
            bill.unpaid += due - at_supper - paid
        if line.outside:
            bill.outside += paid
        elif not line.pot:
            bill.dues += paid
        elif paid:
            bill.pots.append((line.name, paid))
            bill.put_by += paid
    return bill


def bill_for(world: World, money: int, housed: bool, on_food_line: int) -> Bill:
    """There are few different bills, so each is worked out once."""
    budget = world.budget
    full = budget.total
    if money > full:
        money = full
    key = 2 * ((full - money) * (full + 1) + on_food_line) + housed  # small, for most
    bill = budget.bills.get(key)
    if bill is None:
        bill = budget.bills[key] = share_out(world, money, housed, on_food_line)
    return bill


def pay_budget(place: Place, settler: Settler, supper: int) -> None:
    """`supper` is what they have paid for food today. Old arrears come after today's dues."""
    world, food_line = place.world, place.content.food_line
    on_food_line = 0
    if food_line is not None:
        on_food_line = world.budget.amounts[food_line.number]
        if supper > on_food_line:
            draw(settler, food_line.name, supper - on_food_line)
        else:
            on_food_line = supper
    free = settler.coin + settler.tally - settler.put_by
    if free < 0:
        make_ends_meet(place, settler, -free)
        free = 0
    bill = bill_for(world, free, settler.housed, on_food_line)
    repaid = 0
    if settler.arrears and free > bill.before_arrears:
        repaid = min(settler.arrears, free - bill.before_arrears)
        settler.arrears -= repaid
        bill = bill_for(world, free - repaid, settler.housed, on_food_line)
    if bill.unpaid and not (place.content.remits and place.census.lean_times):
        settler.arrears += bill.unpaid
    pots = settler.pots
    for pot, amount in bill.pots:
        pots[pot] = pots.get(pot, 0) + amount
    settler.put_by += bill.put_by
    store.charge(place, settler, bill.dues + bill.outside + repaid)
    if bill.outside:  # collected by the store, and sent on in what coin it has
        place.ledger.pay_out(place.store, "world:outside", min(bill.outside, place.store.coin))
    if place.ledger.listening and bill.lines:
        paid = events.PaidBudget(who=settler.name, lines=bill.lines)
        if repaid or settler.arrears:
            paid.repaid, paid.arrears = repaid, settler.arrears
        place.tell(paid)


def draw(settler: Settler, pot: str, amount: int) -> int:
    """Free up to `amount` from a pot, and give how much."""
    saved = settler.pots.get(pot, 0)
    if amount > saved:
        amount = saved
    if amount:
        settler.pots[pot] = saved - amount
        settler.put_by -= amount
    return amount


def make_ends_meet(place: Place, settler: Settler, short: int) -> None:
    """Food or materials have taken more than was free: raid the pots, then owe the rest."""
    for line in place.content.pots:
        if short and settler.put_by:
            short -= draw(settler, line.name, short)
    settler.arrears += short
    settler.tally += short
