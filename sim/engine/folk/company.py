"""Friends and rivals, made and lost over the day's work and the last roof."""

from sim.engine.folk import ties, wishes
from sim.events import wants
from sim.scenario.model.households import TieRules
from sim.scenario.model.ties import FRIEND, RIVAL
from sim.world.entries import BUILD, LABOUR, REST
from sim.world.people.settler import Settler
from sim.world.people.ties import are_kin, at_hand, has_tie, living_ties, read_tie, tie_key, tied_to
from sim.world.places.place import Place


def keep_company(place: Place, rules: TieRules, settler: Settler) -> None:
    """One roll says whether anything could come of this turn, so most turns look at nobody."""
    dice = settler.dice
    eager = 3 if settler.want == wants.FRIEND else 1
    if dice.chance(eager * rules.befriends):
        mate = workmate(place, settler)
        if mate is not None and ties.could_befriend(rules, settler, mate):
            # Each friend that either has makes another less likely.
            had = len(tied_to(settler, FRIEND)) + len(tied_to(mate, FRIEND))
            if not clash(place, settler, mate) and dice.below(1 + had * had) == 0:
                ties.tie(place.world, settler, mate, FRIEND, together(place, settler, mate))
                wishes.grant(place.world, settler, wants.FRIEND)
                wishes.grant(place.world, mate, wants.FRIEND)
    elif dice.chance(rules.quarrels) and len(settler.rivals) < rules.rivals:
        quarrel(place, rules, settler)
    if settler.rivals:
        mend_quarrels(place, rules, settler)


def workmate(place: Place, settler: Settler) -> Settler | None:
    """Somebody with whom they have been at the same work for some days, or on the road."""
    job, lately = settler.job, place.day - 3
    if place.settled and (job.activity.kind == REST or not 0 < settler.since <= lately):
        return None
    mates = [
        each
        for each in place.present
        if (not place.settled or (each.job is job and 0 < each.since <= lately))
        and each is not settler
        and not (each.child or each.player)
    ]
    return mates[settler.dice.below(len(mates))] if mates else None


def clash(place: Place, one: Settler, other: Settler) -> str:
    """As in "Ada is careful, and Bram reckless". Nothing, if no traits of theirs are opposites."""
    for mine in one.traits:
        for theirs in other.traits:
            if ties.are_opposite(place, mine, theirs):
                return f"{one.name} is {mine}, and {other.name} {theirs}"
    return ""


def together(place: Place, one: Settler, other: Settler) -> str:
    if not place.settled:
        return "they were on the road together"
    days = place.day + 1 - max(one.since, other.since)
    if one.hunger >= 100 and other.hunger >= 100:
        return f"they {work_of(one)} on empty stomachs"
    if place.conditions.cold and one.job.activity.outdoors:
        return f"they {work_of(one)} together in the cold"
    return f"they {work_of(one)} together" + (f" for {days // 7} weeks" if days >= 21 else "")


def work_of(settler: Settler) -> str:
    """As in "they fished at the salmon stream"."""
    job = settler.job
    if job.activity.kind == BUILD and job.building is not None:
        return f"worked on the {job.building.name}"
    if job.recipe is not None and job.product is not None and job.product.spec.lot > 1:
        return f"made {job.product.name}"
    past = job.activity.spec.past or "worked"
    return past if job.site is None or job.site.building else f"{past} at {job.site.name}"


def quarrel(place: Place, rules: TieRules, settler: Settler) -> None:
    """Over the last roof on a cold night, or with a workmate."""
    other, because = None, ""
    if not settler.housed and place.conditions.cold and place.settled:
        housed = [each for each in place.present if each.housed and not each.child]
        if housed:
            other = max(housed, key=lambda each: each.number)
            because = f"{other.name} got the last bed, and {settler.name} slept out in the cold"
    else:
        other = workmate(place, settler)
        grounds = [] if other is None else grounds_between(place, settler, other)
        because = grounds[settler.dice.below(len(grounds))] if grounds else ""
    if other is not None and because and ties.could_quarrel(rules, settler, other):
        ties.tie(place.world, settler, other, RIVAL, because)


def grounds_between(place: Place, one: Settler, other: Settler) -> list[str]:
    """Whatever is so of two workmates, and galls the first. Friends overlook small things."""
    activity, year, grounds = one.job.activity, place.content.year, []
    when = f"as they {work_of(one)}" if place.settled else "on the road"
    if one.hunger >= 100 and not other.hunger:
        grounds.append(f"{one.name} went hungry, and could see that {other.name} did not")
    if one.arrears > place.content.budget and other.wealth() > 3 * place.census.cushion:
        grounds.append(f"{other.name} had money to spare, and made light of {one.name}'s debts")
    if has_tie(one, FRIEND, other.name):
        return grounds
    if opposites := clash(place, one, other):
        grounds.append(f"they came to words {when}, for {opposites}")
    if not place.settled or activity.kind == LABOUR:
        return grounds
    if other.shirks > one.shirks:
        grounds.append(f"{other.name} left most of it to {one.name} {when}")
    if activity.danger and other.danger > max(100, one.danger):
        grounds.append(f"{other.name} nearly got {one.name} killed {when}")
    if activity.tool is not None and one.tool_from is None and other.tool_from is place.store:
        grounds.append(
            f"{other.name} had the store's {activity.tool.name}, and {one.name} had none"
        )
    trade = activity.spec.trade
    if trade and activity.name in other.trained:
        ability = activity.ability
        if activity.name in one.trained and one.abilities[ability] == other.abilities[ability]:
            grounds.append(f"each claims to be the better {trade}")
        elif (
            activity.name not in one.trained
            and max(other.abilities["cha"], one.abilities[ability]) < 0
        ):
            grounds.append(f"{other.name} told everybody that {one.name} was no {trade}")
    if not other.arrived and one.arrived > year and place.day - one.arrived < year:
        grounds.append(f"{other.name}, a founder, would not let {one.name} forget who came first")
    return grounds


def play(place: Place, rules: TieRules, child: Settler) -> None:
    """A child of four or more makes one friend of about the same age, who may be one for life."""
    year = place.content.year
    if place.day - child.born_on < 4 * year or not child.dice.chance(rules.befriends // 3):
        return
    for other in [] if tied_to(child, FRIEND) or not rules.friends else place.present:
        near = other.child and abs(other.born_on - child.born_on) < year and other is not child
        if near and not tied_to(other, FRIEND) and not are_kin(place.world, child, other):
            ties.tie(place.world, child, other, FRIEND, "they were always at play together")
            return


def mend_quarrels(place: Place, rules: TieRules, settler: Settler) -> None:
    """Only what they did to each other can they forgive: a player's character must make amends."""
    world = place.world
    for name in place.world.in_order(list(settler.rivals)):
        rival, want = world.by_name[name], f"{wants.PEACE}:{name}"
        since, _, secret = read_tie(settler.ties[tie_key(RIVAL, name)])
        if rival.player or secret or not at_hand(place, rival) or name in settler.owes:
            continue
        if settler.name in rival.owes or has_tie(settler, FRIEND, name):
            continue
        if settler.want == want and settler.dice.chance(8 * rules.makes_peace):
            ties.untie(world, settler, rival, RIVAL, olive_branch(place, settler, rival))
            wishes.grant(world, settler, want)
        elif place.day - since > place.content.year and settler.dice.chance(rules.makes_peace):
            hard = place.famine or place.rationing
            because = "hard times left no room for it" if hard else "the quarrel had gone stale"
            ties.untie(world, settler, rival, RIVAL, because)


def olive_branch(place: Place, settler: Settler, rival: Settler) -> str:
    """The occasion that they take."""
    name = settler.name
    if rival.ailment:
        return f"{name} came to the sickbed"
    if rival.mourns and place.day - rival.mourned_on < place.content.year // 2:
        return f"{name} had a kind word to say of {rival.mourns}"
    for each in rival.housemates:
        if each.child and place.day - each.born_on < place.content.year:
            return f"{name} came round to see the baby, {each.name}"
    for friend in living_ties(place.world, settler, FRIEND):
        if ties.is_known(settler, friend, FRIEND) and ties.is_known(rival, friend, FRIEND):
            return f"{friend.name}, a friend of both, brought them together"
    return f"{name} spoke first"
