"""The verbs of the events grammar. Each refuses before it changes anything."""

from collections.abc import Callable

from sim import events
from sim.core.errors import Refusal
from sim.engine import building, fortune, health, people
from sim.engine.commands.lookup import find_account, find_settler, require
from sim.engine.markets import price_newcomer
from sim.engine.turns import work
from sim.scenario.model.scenario import Event
from sim.world.effects import read_settler
from sim.world.goods import Account
from sim.world.market import Market
from sim.world.settler import ABILITIES, FOR_GOOD, Settler
from sim.world.world import World

OUTSIDE = "world:gm"
PLAIN_INJURY = ("injury", 7)  # for a scenario that has no ailments of its own


def changes_scenario(event: Event) -> bool:
    return event.do == "set" and not event.who


def happen_on_schedule(world: World, due: list[Event]) -> None:
    """An event that cannot happen is reported, and the day goes on."""
    for event in due:
        if not changes_scenario(event):
            try:
                happen(world, event, world.day)
            except Refusal as refusal:
                report_failure(world, event, refusal)


def report_failure(world: World, event: Event, refusal: Refusal) -> None:
    world.ledger.tell(
        events.CommandFailed(do=event.do, reason=str(refusal), note=event.note, secret=event.secret)
    )


def happen(world: World, event: Event, morning: int) -> None:
    """`morning` is the first that the event bears on: today's, or between days tomorrow's."""
    world.ledger.secret = event.secret
    try:
        VERBS[event.do](world, event, morning)
        if event.note or event.do == "note":
            world.ledger.tell(events.Noted(who=event.who, note=event.note, do=event.do))
    finally:
        world.ledger.secret = False
    if event.do not in ("note", "spare"):
        world.home.council_on = min(world.home.council_on, max(1, morning))


def transfer(world: World, event: Event, morning: int) -> None:
    giver = find_account(world, event.from_) if event.from_ else None
    taker = find_account(world, event.to) if event.to else None
    if event.do == "give":
        taker = taker or world.home.store
    else:
        giver = giver or world.home.store
    if giver is taker:
        raise Refusal("The giver and the receiver are the same. Name two.")
    goods = [(world.content.item(name), count) for name, count in event.items.items()]
    ledger = world.ledger
    if giver is not None:
        require(world, giver, goods, event.coin)
    for item, count in goods:
        if giver is not None and taker is not None:
            ledger.move(giver, taker, item, count)
        elif taker is not None:
            ledger.bring(OUTSIDE, taker, item, count)
        elif giver is not None:
            ledger.use(giver, OUTSIDE, item, count)
    if giver is not None and taker is not None:
        ledger.pay(giver, taker, event.coin)
    elif taker is not None:
        ledger.pay_in(OUTSIDE, taker, event.coin)
    elif giver is not None:
        ledger.pay_out(giver, OUTSIDE, event.coin)
    kind = events.Given if event.do == "give" else events.Taken
    items = {str(name): count for name, count in event.items.items()}
    ledger.tell(kind(from_=name_of(giver), to=name_of(taker), items=items, coin=event.coin))
    for account in (giver, taker):
        if isinstance(account, Market):
            for item, _ in goods:
                price_newcomer(world.home, account, item)


def name_of(account: Account | None) -> str:
    return "" if account is None else account.account


def arrive(world: World, event: Event, morning: int) -> None:
    known = {name.casefold(): name for name in [*world.by_name, *world.gone]}
    for entry in event.settlers:
        if name := known.get(entry.name.casefold()):
            raise Refusal(f"The colony has had a {name} already. Give the newcomer another name.")
    today = str(world.day)
    nth = world.waves.get(today, 0) + any(entry.count for entry in event.settlers)
    world.waves = {today: nth}
    people.welcome(world.home, event.settlers, f"day {world.day} wave {nth}", event.cause)


def depart(world: World, event: Event, morning: int) -> None:
    settler = find_settler(world, event.who)
    if (
        event.do == "kill"
        and morning == world.day > 0
        and health.spared(world.place_of(settler), settler)
    ):
        return  # sparing outranks the schedule, though not the GM's hand between days
    if event.do == "kill":
        health.die(
            world.place_of(settler),
            settler,
            events.Died(who=settler.name, cause=event.cause or "killed"),
        )
    else:
        health.leave(world.place_of(settler), settler, event.cause or "their own reasons")
    health.close_ranks(world.place_of(settler))


def away(world: World, event: Event, morning: int) -> None:
    settler = find_settler(world, event.who)
    people.send_away(world.place_of(settler), settler, event.days, morning)


def come_back(world: World, event: Event, morning: int) -> None:
    settler = find_settler(world, event.who)
    if not settler.away:
        raise Refusal(f"{settler.name} is not away.")
    people.come_back(world.place_of(settler), settler)
    world.rescheduled.append(settler)


def injure(world: World, event: Event, morning: int) -> None:
    """Without a named ailment it only costs days: the GM did not ask for a death."""
    settler = find_settler(world, event.who)
    name, days = (event.ailment, 0) if event.ailment else PLAIN_INJURY
    health.lay_up(world.place_of(settler), settler, name, event.days or days, event.cause, morning)


def heal(world: World, event: Event, morning: int) -> None:
    settler = find_settler(world, event.who)
    if not settler.ailment and not settler.hunger:
        raise Refusal(f"{settler.name} is neither ill, hurt nor hungry.")
    settler.ailment = settler.ailment or "hunger"
    settler.hunger = 0
    health.recover(
        world.place_of(settler),
        settler,
        events.Recovered(who=settler.name, ailment=settler.ailment, healed=True),
    )
    world.rescheduled.append(settler)


def spare(world: World, event: Event, morning: int) -> None:
    settler = find_settler(world, event.who)
    settler.spared_until = morning + event.days - 1 if event.days else FOR_GOOD
    world.ledger.tell(events.Spared(who=settler.name, days=event.days))


def discover(world: World, event: Event, morning: int) -> None:
    site = next(site for site in world.home.sites if site.name == event.site)
    if site.known:
        raise Refusal(f"The colony knows of {site.name} already.")
    work.discover(world.home, site, find_settler(world, event.who).name if event.who else "")


def build(world: World, event: Event, morning: int) -> None:
    project = world.home.buildings[event.building or ""]
    count = max(1, event.count)
    if event.done:
        project.planned = max(0, project.planned - count)
        if not project.planned:
            project.progress, project.ordered = 0, False
        building.stand(world.home, project, count)
        world.ledger.tell(
            events.BuildingFinished(building=project.name, standing=project.standing, count=count)
        )
    elif not world.home.work.building:
        raise Refusal('Nobody can build: the scenario has no activity with kind = "build".')
    else:
        # One that the colony has begun by itself is the one that is meant.
        more = count if project.ordered else max(0, count - project.planned)
        project.ordered = True
        building.begin(world.home, project, more)


def order(world: World, event: Event, morning: int) -> None:
    for settler in ordered_settlers(world, event):
        settler.order = event.job or ""
        settler.order_site = event.site or ""
        settler.order_makes = event.makes or ""
        settler.challenges = list(dict.fromkeys(event.challenges))
        settler.since = 0
        read_settler(world.content, settler)
        world.ledger.tell(events.Ordered(who=settler.name, activity=settler.order))


def ordered_settlers(world: World, event: Event) -> list[Settler]:
    if event.who:
        settler = find_settler(world, event.who)
        if settler.player and event.job:
            raise Refusal(f"{settler.name} is a player's character, and is never put to work.")
        return [settler]
    if event.job is None:
        return [settler for settler in world.settlers() if settler.order]
    activity = world.content.activities[event.job]
    free = [settler for settler in world.home.present if not settler.player and not settler.order]
    if not free:
        raise Refusal("Everybody has a standing order already. Lift one first.")
    free.sort(key=lambda s: (activity.name not in s.trained, -s.abilities[activity.ability]))
    return free[: event.count or len(free)]


def alter(world: World, event: Event, morning: int) -> None:
    settler = find_settler(world, event.who)
    if event.key in ABILITIES:
        settler.abilities[event.key] = event.value
    elif event.key == "player":
        settler.player = event.value
    else:
        setattr(settler, event.key, list(dict.fromkeys(event.value)))
    read_settler(world.content, settler)
    world.ledger.tell(events.Altered(who=settler.name, key=event.key, value=event.value))


def befall(world: World, event: Event, morning: int) -> None:
    named = next(one for one in world.home.hazards if one.name == event.fortune)
    fortune.strike(world.home, named, morning)


def note(world: World, event: Event, morning: int) -> None:
    """Its words are told by `happen`, as any event's are."""


VERBS: dict[str, Callable[[World, Event, int], None]] = {
    "give": transfer,
    "take": transfer,
    "arrive": arrive,
    "leave": depart,
    "kill": depart,
    "away": away,
    "return": come_back,
    "injure": injure,
    "heal": heal,
    "spare": spare,
    "discover": discover,
    "build": build,
    "order": order,
    "set": alter,
    "fortune": befall,
    "note": note,
}
