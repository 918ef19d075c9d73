"""Illness, injury, recovery, and the two ways of leaving the colony."""

from sim import events
from sim.core.dice import Purpose
from sim.engine import store
from sim.engine.folk import care, households, purse, ties
from sim.events import reasons
from sim.rules.checks import saves, total
from sim.rules.food import hunger_penalty
from sim.scenario.model.names import NeedName
from sim.world.effects import exposure, read_camp
from sim.world.people.settler import Fate, Settler
from sim.world.people.ties import age_of, household_of
from sim.world.places.place import Place


def illness_risk(place: Place, housed: bool) -> int:
    """Tonight's, for somebody who is fed."""
    return place.content.illness + place.content.illness_per_cold * exposure(place, housed)


def risk_of_lacks(per_lack: list[tuple[NeedName, int]], settler: Settler) -> int:
    """What going without water or the like adds to tonight's."""
    risk = 0
    for need, each in per_lack:
        risk += each * settler.without.get(need, 0) // 100
    return risk


def fall_ill(place: Place, settler: Settler) -> None:
    """Which ailment it is goes by each one's share of tonight's risk."""
    cold = exposure(place, settler.housed)
    ailments = place.content.scenario.ailments
    risks = [
        ailment.chance
        + ailment.per_cold * cold
        + ailment.per_hunger * settler.hunger // 100
        + risk_of_lacks(list(ailment.per_lack.items()), settler)
        for ailment in ailments.values()
    ]
    if sum(risks):
        name = list(ailments)[settler.dice.weighted(risks)]
        spec = ailments[name]
        cause = ""
        if cold and spec.per_cold:
            cause = "cold"
        elif settler.hunger and spec.per_hunger:
            cause = "hunger"
        for need in place.content.needs:
            if need.name in settler.without and need.name in spec.per_lack:
                cause = need.lack
        lay_up(place, settler, name, 0, cause, place.day + 1)


def lay_up(
    place: Place, settler: Settler, ailment: str, days: int, cause: str, morning: int
) -> None:
    """To bed from that morning for `days`, or with 0 for as long as its dice say."""
    spec = place.content.scenario.ailments.get(ailment)
    dice = settler.dice
    dice.aim(place.day, Purpose("ailment"))
    days = max(1, days or (total(dice, spec.days) if spec is not None else 0))
    settler.ailment = ailment
    settler.well_on = morning + days
    place.world.rescheduled.append(settler)
    if place.ledger.listening:
        kind = events.FellIll if spec is not None and not spec.injury else events.Injured
        place.tell(kind(who=settler.name, ailment=ailment, days=days, cause=cause, dice=dice.seen))
    care.visit_the_sick(place, settler, days, cause)


def end_ailment(place: Place, settler: Settler) -> None:
    """Most simply get up. A grave case is a Constitution save, made harder by hunger and cold."""
    spec = place.content.scenario.ailments.get(settler.ailment)
    dice = settler.dice
    dice.aim(place.day, Purpose("crisis"))
    recovered = events.Recovered(who=settler.name, ailment=settler.ailment)
    if spec is None or settler.player or not dice.chance(spec.grave):
        recover(place, settler, recovered)
        return
    cold = exposure(place, settler.housed)
    hunger = hunger_penalty(place.content.rules.hunger, settler.hunger)
    bonus = settler.abilities["con"] + place.conditions.care + hunger - cold
    rules, nurse = place.content.households, None
    if rules is not None:
        nurse = care.nurse_of(place, settler)
        bonus += (0 if nurse is None else rules.ties.nursing) + (rules.frail if settler.old else 0)
    saved = saves(dice, place.content.checks, bonus)
    outcome: events.Recovered | events.Died = recovered
    if not (saved or spared(place, settler)):
        outcome = events.Died(who=settler.name, cause=settler.ailment)
    outcome.dice, outcome.bonus, outcome.target = dice.seen, bonus, place.content.checks.save
    outcome.cold, outcome.hunger = cold, settler.hunger // 100
    if nurse is not None:
        outcome.nurse = nurse.name
    if isinstance(outcome, events.Died):
        die(place, settler, outcome)
        close_ranks(place)
    else:
        outcome.grave = True
        recover(place, settler, outcome)
        if rules is not None:
            care.pulled_through(place, settler, nurse)


def recover(place: Place, settler: Settler, told: events.Recovered) -> None:
    place.tell(told)
    settler.ailment = ""
    settler.well_on = settler.since = 0


def spared(place: Place, settler: Settler) -> bool:
    """Asked only when they would otherwise die."""
    if settler.spared_until < place.day:
        return False
    place.tell(events.CheatedDeath(who=settler.name))
    return True


def die(place: Place, settler: Settler, told: events.Died) -> None:
    """Call `close_ranks` once the day's losses are known."""
    if heir := purse.bequeath(place, settler):
        told.heir = heir
    if settler.born_on:
        told.age = age_of(place.world, settler)
    mourners = care.mourners_of(place, settler)
    place.world.deaths += 1
    if not settler.player and told.cause != reasons.OLD_AGE:
        place.mark("death")
        if place.secret or place.ledger.secret:
            place.world.remember_as_secret("death")
    strike_off(place, settler, "died", told.cause)
    place.world.gone[settler.name].heir = heir
    place.tell(told)
    if mourners:
        care.mourn(place, settler, mourners)


def leave(place: Place, settler: Settler, cause: str, went_with: str = "") -> None:
    """They take what they own, and as much of their tally as the treasury can pay."""
    store.redeem(place, settler, settler.tally, 0)
    for item, count in place.content.held(settler):
        place.ledger.use(settler, "world:away", item, count)
    place.ledger.pay_out(settler, "world:away", settler.coin)
    place.world.departures += 1
    if not settler.player:
        place.mark("departure")
    strike_off(place, settler, "left", cause)
    place.world.gone[settler.name].went_with = went_with
    place.tell(
        events.Left(who=settler.name, cause=cause, arrears=settler.arrears, went_with=went_with)
    )


def leave_together(place: Place, settler: Settler, cause: str, followers: list[Settler]) -> None:
    """With their household, but for a player's character. Call `close_ranks` on `place` after."""
    others = [each for each in household_of(settler) if each is not settler and not each.player]
    kept = [(each, dict(each.ties)) for each in [*others, *followers]]
    leave(place, settler, cause)
    for each, their_ties in kept:
        leave(place.world.place_of(each), each, cause, settler.name)
        place.world.gone[each.name].ties = their_ties
    for there in place.world.places.values():
        if there is not place:
            close_ranks(there)


def strike_off(place: Place, settler: Settler, fate: str, cause: str) -> None:
    settler.gone = True
    kept = place.world.gone[settler.name] = Fate(
        fate, cause, place.day, place.name, settler.born_on, dict(settler.ties)
    )
    kept.arrived, kept.want = settler.arrived, settler.want
    del place.world.by_name[settler.name]
    ties.cut_ties(place.world, settler)
    households.move_out([settler])
    if settler.well_on or settler.back_on:
        settler.well_on = settler.back_on = 0
        place.world.rescheduled.append(settler)


def close_ranks(place: Place) -> None:
    if not [settler for settler in place.settlers if settler.gone]:
        return
    had_settlers = any(not settler.player for settler in place.settlers)
    place.settlers = [settler for settler in place.settlers if not settler.gone]
    for orphan in households.see_to_orphans(place):
        leave(place, orphan, reasons.ORPHANED)
        place.settlers.remove(orphan)
    read_camp(place)
    if place.name and not place.settlers:
        place.lapses_on = place.day
    if had_settlers and all(settler.player for settler in place.world.settlers()):
        place.world.mark("wipe_out")
        place.tell(events.WipedOut())
