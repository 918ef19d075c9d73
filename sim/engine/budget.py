"""The daily budget."""

from sim.engine import store
from sim.world.settler import Settler
from sim.world.world import World


def set_amounts(world: World) -> None:
    day = world.day
    for line in world.lines:
        line.today = line.hundredths * day // 100 - line.hundredths * (day - 1) // 100


def pay_budget(world: World, settler: Settler, food_bill: int) -> None:
    """Pay each line in its order while money lasts. `food_bill` was paid at supper."""
    food_line = world.food_line
    on_the_line = 0
    if food_line is not None:
        on_the_line = food_bill
        if food_bill > food_line.today:
            on_the_line = food_line.today
            draw(settler, food_line.name, food_bill - on_the_line)
    free = settler.coin + settler.tally - settler.put_by
    if free < 0:
        make_ends_meet(world, settler, -free)
        free = 0
    lines: dict[str, int] | None = {} if world.ledger.listening else None
    dues = repaid = 0
    for line in world.lines:
        due = line.today
        if line.owed:
            if line.rent and not settler.housed:
                due = 0
            if due > free and not world.census.remitted:
                settler.arrears += due - free
        elif settler.arrears and free:
            repaid = repay(settler, free)
            free -= repaid
        elif not free and lines is None:
            continue
        if line.food:
            due -= on_the_line
        paid = due if due < free else free
        if line.pot:
            if paid:
                settler.pots[line.name] = settler.pots.get(line.name, 0) + paid
                settler.put_by += paid
        elif line.outside:
            paid = min(paid, settler.coin)
            world.ledger.pay_out(settler, "world:outside", paid)
        else:
            dues += paid
        free -= paid
        if lines is not None:
            lines[line.name] = paid + on_the_line if line.food else paid
    if settler.arrears and free:
        repaid = repay(settler, free)
    store.charge(world, settler, dues + repaid)
    if lines:
        fields: dict[str, object] = {"who": settler.name, "lines": lines}
        if repaid or settler.arrears:
            fields.update(repaid=repaid, arrears=settler.arrears)
        world.ledger.tell("paid_budget", fields)


def repay(settler: Settler, free: int) -> int:
    repaid = min(settler.arrears, free)
    settler.arrears -= repaid
    return repaid


def draw(settler: Settler, pot: str, amount: int) -> int:
    """Free up to `amount` from a pot, and give how much."""
    saved = settler.pots.get(pot, 0)
    amount = min(amount, saved)
    if amount:
        settler.pots[pot] = saved - amount
        settler.put_by -= amount
    return amount


def make_ends_meet(world: World, settler: Settler, short: int) -> None:
    """Food or materials have taken more than was free: raid the pots, then owe the rest."""
    for line in world.lines:
        if line.pot and short:
            short -= draw(settler, line.name, short)
    settler.arrears += short
    settler.tally += short
