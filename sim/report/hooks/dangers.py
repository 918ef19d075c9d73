"""Hooks of what threatens the colony, or has just struck it."""

from collections.abc import Iterator

from sim import events
from sim.core.units import WHOLE
from sim.report.hooks.scene import GRAVE, MIDDLING, SERIOUS, WARM, Hook, Scene
from sim.report.saga.beats import is_raid, losses
from sim.report.text.today.needs import going_short, there_is
from sim.report.text.today.places import whereabouts
from sim.report.text.today.standing import are
from sim.report.text.words import agreeing, an, counted, listed, number, the, times, verb_for
from sim.rules.needs import units_for
from sim.views.settler import SettlerView

LONG_FAMINE = 21  # days
SEASON = 90  # days within which one raid recalls another


def stranded(scene: Scene) -> Iterator[Hook]:
    """Want never kills a player's character, but it does kill those who go with them."""
    party = scene.place
    hungry = [person for person in scene.folk.values() if person.hungry]
    rescue = "" if party.has_players else ". The party could bring some"
    for name in party.out_of:
        if peril := _peril_without(scene, name):
            out = f"{are(party.present, 2)} out of {name} {whereabouts(party)}"
            yield Hook(GRAVE, 0, f"{out}, and {peril}{rescue}")
    if hungry and not party.food_days:
        out = f"{are(party.present, 2)} out of food {whereabouts(party)}"
        yield Hook(GRAVE, 0, f"{out}, and {_peril(scene, hungry)}{rescue}")


def _days_left(scene: Scene, person: SettlerView) -> int:
    return scene.scenario.rules.hunger.deadly_after + person.abilities["con"] - person.hungry


def _peril(scene: Scene, hungry: list[SettlerView]) -> str:
    """Who could starve first, and how soon if nothing at all is eaten."""
    first = min(hungry, key=lambda person: _days_left(scene, person))
    days = _days_left(scene, first)
    when = f"as soon as {scene.date(scene.day + days)}" if days > 0 else "any day now"
    return f"{first.name} could starve {when}"


def _peril_without(scene: Scene, name: str) -> str:
    """Who could die first for lack of a need, and how soon if there is none at all."""
    spec = scene.scenario.needs.get(name)
    if not (spec and spec.deadly_after and scene.folk):
        return ""
    first = min(scene.folk.values(), key=lambda it: (-it.days_without(name), it.abilities["con"]))
    days = max(1, spec.deadly_after - first.days_without(name)) + scene.place.days_of(name)
    return (
        f"{first.name} could die of {spec.lack_of(name)} as soon as {scene.date(scene.day + days)}"
    )


def _unfound_source(scene: Scene, item: str) -> str:
    for site in scene.place.sites:
        yields = site.spec.yields or scene.scenario.activities[site.spec.activity].yields
        if yields == item and not (site.known or site.spec.secret):
            return site.name
    return ""


def going_without(scene: Scene) -> Iterator[Hook]:
    """Water, air or the like has run out, or soon will."""
    place = scene.place
    for name in place.needs if scene.folk else ():
        spec, units = scene.scenario.needs[name], place.stock_of(name)
        week = units_for(7, len(place.present), place.daily_use(name)) - units
        if week <= 0:
            continue
        bring = f"The party could bring the {scene.terms.amount(week, spec.item)} that a week lacks"
        if source := _unfound_source(scene, spec.item):
            bring += f", or find {source}"
        reserve = scene.scenario.policy.reserve if spec.reserve is None else spec.reserve
        there = there_is(place, name)
        low = place.days_of(name) < scene.scenario.rules.work.low_food
        if low and (peril := _peril_without(scene, name)):
            yield Hook(GRAVE, 0, f"{there}, and {peril}. {bring}")
        elif going_short(place, name):
            for _, age, _ in scene.lately(events.RanOut) if name in place.out_of else ():
                yield Hook(MIDDLING, age, f"{spec.lack_of(name)} is wearing people down. {bring}")
        elif spec.deadly_after and 2 * place.days_of(name) < reserve and name not in place.rationed:
            out = scene.date(scene.day + place.days_of(name) + 1)
            yield Hook(SERIOUS, 0, f"the {name} in hand would be gone by {out}. {bring}")
        for event, age, _ in scene.lately(events.NeedRationed) if name in place.rationed else ():
            if event.need == name:
                it_is = "it is" if agreeing(name, "is") == "is" else "they are"
                yield Hook(SERIOUS, age, f"{there}, and {it_is} rationed. {bring}")


def famine(scene: Scene) -> Iterator[Hook]:
    place, weak = scene.place, scene.scenario.rules.hunger.famine_after
    hungry = [person for person in scene.folk.values() if person.hungry]
    if not any(person.hungry >= (1 if place.famine else weak) for person in hungry):
        return
    others = f", with {counted(len(hungry) - 1, 'other')} going hungry" if len(hungry) > 1 else ""
    famine = "in the famine, " if place.famine else ""
    peril = f"{famine}{_peril(scene, hungry)}{others}"
    began = [age for _, age, _ in scene.lately(events.FamineBegan, 2 * LONG_FAMINE)]
    if place.famine and not (began and began[0] < LONG_FAMINE):
        # A week's hunting is no answer any more. In time it is no news either, till a life is near.
        if began or min(_days_left(scene, person) for person in hungry) <= 7:
            yield _way_out(scene, hungry)
    elif place.food_days >= 7:  # it is not for want of food in the store
        yield Hook(SERIOUS, 0, f"{peril}. The party could pay for their meals, or plead for them")
    else:
        meals = counted(7 * len(place.present) - place.meals, "meal")
        get = "hunt or buy" if "hunt" in scene.scenario.activities else "bring"
        yield Hook(GRAVE, 0, f"{peril}. The party could {get} the {meals} that a week lacks")


def _way_out(scene: Scene, hungry: list[SettlerView]) -> Hook:
    strongest = min(
        scene.folk.values(), key=lambda person: (person.child, bool(person.ailment), person.hunger)
    )
    plight = f"the famine drags on, {_peril(scene, hungry)}, and {strongest.name} can still walk"
    return Hook(GRAVE, 0, f"{plight}. The party could go with {strongest.name} for relief")


def hunger_ahead(scene: Scene) -> Iterator[Hook]:
    """Hunger that can be seen coming: rations were just cut, or a lean season is at hand."""
    place, lean, rules = scene.place, scene.terms.lean(scene.day), scene.scenario.rules
    if place.famine or not scene.folk:
        return
    guide = scene.guide() if "hunt" in scene.scenario.activities else None
    help_ = f"{scene.titled(guide)} would guide a hunt" if guide else "The party could bring food"
    out = f"full meals would empty the store by {scene.date(scene.day + place.food_days + 1)}"
    for _, age, _ in scene.lately(events.RationingBegan) if place.rationing else ():
        yield Hook(SERIOUS, age, f"rations have been cut, for {out}. {help_}")
    if lean and 0 < (wait := lean.first - scene.day) < WARM:
        lasts = place.food_days * rules.meals.work // max(1, rules.meals.rest)
        if (short := lean.until - lean.first - lasts) > 7:
            begins = f"{lean.name} {agreeing(lean.name, 'begins')} on {scene.date(lean.first)}"
            lack = f"even at rest the food is {counted(short, 'day')} short of it"
            yield Hook(SERIOUS, wait // 2, f"{begins}, and {lack}. {help_}")


def cold(scene: Scene) -> Iterator[Hook]:
    if scene.place.fireless and scene.folk:
        worst = min(scene.folk.values(), key=lambda one: (one.housed, not one.ailment))
        state = "is ill" if worst.ailment else "is freezing" if worst.housed else "has no roof"
        for event, age, _ in scene.lately(events.FiresWentOut):
            out = f"the fires have been out since {scene.date(event.day)}, and {worst.name} {state}"
            yield Hook(SERIOUS, age, f"{out}. The party could bring in fuel before tonight")
            return


def raid(scene: Scene) -> Iterator[Hook]:
    terms = scene.terms
    for event, age, beat in scene.lately(events.FortuneStruck):
        if not is_raid(terms, event):
            continue
        raids = [it for it in scene.recalled if is_raid(terms, it.event)]
        count = sum(event.day - it.day < SEASON for it in raids)
        hurt = listed([each.who for each in beat.all(events.LaidUp)], 2)
        loot = terms.amounts(dict(list(losses(terms, event).items())[:2]))
        did = listed([hurt and f"wounded {hurt}", loot and f"took {loot}"]) or "got nothing"
        again = f", who have struck {times(count)} in three months," if count > 1 else ""
        guide = scene.guide()
        track = f"{guide.name} could help the party" if guide else "The party could"
        cold_on = scene.date(event.day + WARM)
        text = f"the raiders of {scene.date(event.day)}{again} {did}. {track} track them until"
        yield Hook(GRAVE, age, f"{text} {cold_on}", beat.secret)
        return


def ill_fortune(scene: Scene) -> Iterator[Hook]:
    """Any other ill fortune, while there is something to be done about it."""
    terms, place = scene.terms, scene.place
    for event, age, beat in scene.lately(events.FortuneStruck):
        spec = scene.scenario.fortunes.get(event.fortune)
        if spec is None or event.good or is_raid(terms, event):
            continue
        name, until = the(event.fortune), place.fortunes.get(event.fortune)
        meals = sum(terms.meals.get(item, 0) * n for item, n in losses(terms, event).items())
        days = meals // len(place.present)
        hands = [person for work in (*spec.checks, *spec.growth) for person in scene.at_work(work)]
        if until and hands:
            who = listed(dict.fromkeys(person.name for person in hands), 2)
            harm = f"{name} will spoil the {terms.doing(hands[0].job.activity)} for {who}"
            text = f"{harm} until {scene.date(until)}, unless the party gets to the root of it"
            yield Hook(MIDDLING, age, text, beat.secret)
        elif 4 * days >= place.food_days and days > 3:
            left = f"what is left lasts until {scene.date(scene.day + place.food_days)}"
            lost = f"{name} of {scene.date(event.day)} took {number(days)} days' food, and {left}"
            stand = {each.name for each in place.buildings if each.standing}
            guards = [guard for guard in spec.guarded_by if guard not in stand]
            remedy = f"help to raise {an(guards[0])}" if guards else "look into how it began"
            yield Hook(MIDDLING, age, f"{lost}. The party could {remedy}", beat.secret)


def sickbed(scene: Scene) -> Iterator[Hook]:
    ill = [person for person in scene.folk.values() if person.ailment]
    for person in sorted(ill, key=lambda person: (-person.hunger, person.well_on)):
        spec = scene.scenario.ailments.get(person.ailment)
        if spec and spec.grave and (20 * spec.grave >= WHOLE or person.hungry > 2):
            more = sum(each.ailment == person.ailment for each in ill) - 1
            risk = f"{person.name} could die of {scene.terms.ailment(person.ailment)}"
            text = f"{risk} on {scene.date(person.well_on)}, unless a healer comes first"
            if more:
                text += f"; {counted(more, 'other')} {verb_for(more, 'is')} as ill"
            yield Hook(SERIOUS if more > 1 or person.hungry else MIDDLING, 0, text)


def decline(scene: Scene) -> Iterator[Hook]:
    place = scene.place
    spec, age = scene.scenario.stages.get(place.stage), scene.day - place.failing_since
    if spec and place.failing_since and age < WARM:
        last = scene.date(max(place.failing_since + spec.grace, scene.day + 1))
        lose = f"the colony will be {an(place.stage)} no longer after {last}, and its market poorer"
        yield Hook(SERIOUS, age, f"{lose}, unless the party helps to make up what it lacks")


def lost_caravan(scene: Scene) -> Iterator[Hook]:
    for event, age, beat in scene.lately(events.CaravanLost):
        lost = f"{the(event.market)} of {scene.date(event.day)} never came"
        way = "route" if scene.scenario.look == "space" else "road"
        before = [it for it in scene.recalled if it.all(events.CaravanLost) and it.day < event.day]
        if before and event.day - before[-1].day <= SEASON:
            lost = (
                f"something is on the {way}: {lost}, nor did that of {scene.date(before[-1].day)}"
            )
        waiting = [person for person in scene.folk.values() if person.wish]
        who = f", and {waiting[0].name} was counting on it" if waiting else ""
        seek = f"The party could seek it and its load until {scene.date(event.day + WARM)}"
        yield Hook(SERIOUS, age, f"{lost}{who}. {seek}", beat.secret)


SORTS = (
    going_without,
    famine,
    raid,
    hunger_ahead,
    cold,
    sickbed,
    decline,
    lost_caravan,
    ill_fortune,
)
