"""What a settler sets their heart on: something that their lot lacks, and that suits their traits.

Traits count by what they do, so a scenario's own count too: a large `cushion` makes a saver, much
`danger` or little `patience` a wanderer, and much `patience` somebody who puts down roots.
"""

from sim.agents.buying import fancies, to_be_had
from sim.agents.survey import has_hidden_sites
from sim.events import wants
from sim.scenario.model.households import HouseholdsSpec
from sim.scenario.model.ties import CHILD, FRIEND, PARTNER, RIVAL, SAVIOUR
from sim.world.entities import OUTPOST
from sim.world.goods import Item
from sim.world.people.settler import Settler
from sim.world.people.ties import (
    age_of,
    at_hand,
    is_single,
    living_ties,
    read_tie,
    tie_key,
    tied_to,
)
from sim.world.places.place import Place

Options = list[tuple[str, str, int]]  # a kind, a subject, and the per cent of its usual weight


def choose_want(place: Place, rules: HouseholdsSpec, settler: Settler) -> str:
    """Never the kind that they had last. Nothing, if none fits."""
    options = (
        of_a_child(place, rules, settler)
        if settler.child
        else owed(place, settler) + of_people(place, rules, settler) + of_things(place, settler)
    )
    last = wants.parts(settler.last_want)[0]
    weights = [
        0 if kind == last and kind != wants.PARTNER else rules.wants.get(kind, 0) * share
        for kind, _, share in options
    ]
    if not sum(weights):
        return ""
    kind, subject, _ = options[settler.dice.weighted(weights)]
    return f"{kind}:{subject}" if subject else kind


def of_a_child(place: Place, rules: HouseholdsSpec, settler: Settler) -> Options:
    """From a third grown: the trade of one of their household, or now and then another."""
    if 3 * age_of(place.world, settler) < rules.adult_at:
        return []
    trades = [name for each in settler.housemates for name in each.trained[:1]]
    options = [(wants.TRADE, name, 200) for name in trades if is_a_trade(place, name)]
    return options + a_trade(place, settler)


def is_a_trade(place: Place, name: str) -> bool:
    return bool(place.content.activities[name].spec.trade)


def owed(place: Place, settler: Settler) -> Options:
    """What presses on them."""
    options: Options = []
    for saviour in living_ties(place.world, settler, SAVIOUR):
        since, _, secret = read_tie(settler.ties[tie_key(SAVIOUR, saviour.name)])
        if place.day - since < place.content.year and not (secret or saviour in settler.housemates):
            options.append((wants.REPAY, saviour.name, 1000 if saviour.player else 100))
    options += [(wants.DEBT, name, 100) for name in place.world.in_order(sorted(settler.owes))]
    if 3 * settler.arrears > place.content.arrears_limit:
        options.append((wants.DEBT, "", 100))
    if not settler.housed:
        options.append((wants.ROOF, "", 100 if place.conditions.cold or settler.housemates else 20))
    if settler.mourns and place.day - settler.mourned_on < place.content.year:
        want = f"{wants.STONE}:{settler.mourns}"
        if not any(each.want == want for each in place.world.by_name.values()):
            options.append((wants.STONE, settler.mourns, 100))
    return options


def of_people(place: Place, rules: HouseholdsSpec, settler: Settler) -> Options:
    world, age = place.world, age_of(place.world, settler)
    options: Options = []
    young = age < rules.childless_at
    if is_single(world, settler):
        options.append((wants.PARTNER, "", 100 if young else 25))
    children = [each for each in living_ties(world, settler, CHILD) if each.child]
    for partner in living_ties(world, settler, PARTNER):
        able = age_of(world, partner) < rules.childless_at and partner in settler.housemates
        if young and able and not (partner.player or settler.due_on or partner.due_on):
            options.append((wants.CHILD, "", 100 // (1 + 3 * len(children))))
    for child in children:
        if 3 * age_of(world, child) >= 2 * rules.adult_at and child in settler.housemates:
            options.append((wants.RAISE, child.name, 100))
    if not tied_to(settler, FRIEND):
        options.append((wants.FRIEND, "", 30 if settler.housemates else 100))
    for name in place.world.in_order(settler.rivals):
        rival = world.by_name[name]
        if not (rival.player or read_tie(settler.ties[tie_key(RIVAL, name)])[2]):
            options.append((wants.PEACE, name, settler.patience // 3))
            if rival.wealth() > settler.wealth():
                options.append((wants.OUTDO, name, settler.daring))
    if 4 * age >= 3 * rules.old_at and settler.trained and place.content.learn_days:
        pupil = place.present[settler.dice.below(len(place.present))]
        apt = not (pupil.child or pupil.player or settler.trained[0] in pupil.trained)
        apt = apt and age_of(world, pupil) + 10 < age and pupil.name not in settler.rivals
        if apt and is_a_trade(place, settler.trained[0]):
            options.append((wants.TEACH, pupil.name, 300 if settler.old else 100))
    return options


def of_things(place: Place, settler: Settler) -> Options:
    content = place.content
    options: Options = [(wants.QUIET, "", 600 if settler.old else 30)]
    if len(settler.trained) < 2 and not settler.old:
        options += a_trade(place, settler)
    thing = a_thing(place, settler)
    if thing is not None:
        options.append((wants.THING, thing.name, 200 if settler.cushion < 100 else 100))
    if settler.cushion > 100 and content.budget:
        step = 10 * content.budget
        goal = (settler.wealth() * 3 // 2 // step + 2) * step
        if goal <= content.year * content.budget // 3:
            options.append((wants.SAVINGS, str(goal), settler.cushion))
    if (settler.danger > 100 or settler.patience < 100) and not settler.old:
        if place.work.scouting.jobs and has_hidden_sites(place):
            options.append((wants.DISCOVERY, "", 200))
        if not place.name and any(each.kind == OUTPOST for each in place.world.places.values()):
            options.append((wants.ROAD, "", 200))
    for building in place.buildings.values():
        # Only the council's own projects: one that the GM has ordered may be a secret.
        if building.planned and not (building.ordered or building.standing or building.beds):
            options.append((wants.BUILDING, building.name, settler.patience // 2))
    return options


def a_thing(place: Place, settler: Settler) -> Item | None:
    """The dearest of a few that catch their eye, if a year's saving would stretch to it."""
    content, best = place.content, None
    lines = [line for line in content.lines if line.buys]
    least = max(3 * content.budget, settler.wealth() // 10)
    most = settler.wealth() + content.year * content.budget // 8
    for _ in range(3 if lines else 0):
        buys = lines[settler.dice.below(len(lines))].buys
        item = buys[settler.dice.below(len(buys))]
        in_reach = least <= item.cost <= most and to_be_had(place, item)
        if in_reach and not settler.count(item) and fancies(settler, item):
            best, least = item, item.cost
    return best


def a_trade(place: Place, settler: Settler) -> Options:
    """That of somebody whom they see about, if they have no dislike of the work."""
    master = place.present[settler.dice.below(len(place.present))]
    if not place.content.learn_days or not at_hand(place, master):
        return []
    for name in master.trained:
        liking = settler.likes.get(name, 0)
        if name not in settler.trained and liking >= 0 and is_a_trade(place, name):
            return [(wants.TRADE, name, (60 if settler.trained else 200) + 40 * liking)]
    return []
