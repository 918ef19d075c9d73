"""The daily budget."""

from sim.engine import store
from sim.world.settler import Settler
from sim.world.world import Bill, World


def set_amounts(world: World) -> None:
    day = world.day
    for line in world.lines:
        today = line.hundredths * day // 100 - line.hundredths * (day - 1) // 100
        if today != line.today:
            line.today = today
            world.bills.clear()
            world.full_bill = sum([each.today for each in world.lines])


def share_out(world: World, money: int, housed: bool, on_food_line: int) -> Bill:
    """Pay each line in its order while the money lasts."""
    bill = Bill()
    pressing = True
    for line in world.lines:
        due = 0 if line.rent and not housed else line.today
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
    return bill


def bill_for(world: World, money: int, housed: bool, on_food_line: int) -> Bill:
    """There are few different bills, so each is worked out once."""
    full = world.full_bill
    if money > full:
        money = full
    key = 2 * (money * (full + 1) + on_food_line) + housed
    bill = world.bills.get(key)
    if bill is None:
        bill = world.bills[key] = share_out(world, money, housed, on_food_line)
    return bill


def pay_budget(world: World, settler: Settler, supper: int) -> None:
    """`supper` is what they have paid for food today. Old arrears come after today's dues."""
    food_line = world.food_line
    on_food_line = 0
    if food_line is not None:
        on_food_line = supper
        if supper > food_line.today:
            on_food_line = food_line.today
            draw(settler, food_line.name, supper - on_food_line)
    free = settler.coin + settler.tally - settler.put_by
    if free < 0:
        make_ends_meet(world, settler, -free)
        free = 0
    bill = bill_for(world, free, settler.housed, on_food_line)
    repaid = 0
    if settler.arrears and free > bill.before_arrears:
        repaid = min(settler.arrears, free - bill.before_arrears)
        settler.arrears -= repaid
        bill = bill_for(world, free - repaid, settler.housed, on_food_line)
    if bill.unpaid and not (world.remits and world.census.lean_times):
        settler.arrears += bill.unpaid
    pots = settler.pots
    for pot, amount in bill.pots:
        pots[pot] = pots.get(pot, 0) + amount
        settler.put_by += amount
    store.charge(world, settler, bill.dues + bill.outside + repaid)
    if bill.outside:  # collected by the store, and sent on in what coin it has
        world.ledger.pay_out(world.store, "world:outside", min(bill.outside, world.store.coin))
    if world.ledger.listening and bill.lines:
        fields: dict[str, object] = {"who": settler.name, "lines": bill.lines}
        if repaid or settler.arrears:
            fields.update(repaid=repaid, arrears=settler.arrears)
        world.ledger.tell("paid_budget", fields)


def draw(settler: Settler, pot: str, amount: int) -> int:
    """Free up to `amount` from a pot, and give how much."""
    saved = settler.pots.get(pot, 0)
    if amount > saved:
        amount = saved
    if amount:
        settler.pots[pot] = saved - amount
        settler.put_by -= amount
    return amount


def make_ends_meet(world: World, settler: Settler, short: int) -> None:
    """Food or materials have taken more than was free: raid the pots, then owe the rest."""
    for line in world.lines:
        if line.pot and short and settler.put_by:
            short -= draw(settler, line.name, short)
    settler.arrears += short
    settler.tally += short
