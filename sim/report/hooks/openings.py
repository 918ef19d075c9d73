"""Hooks of work and trade. What has long been so is told only when there is an occasion for it."""

from collections.abc import Iterator

from sim import events
from sim.report.hooks.scene import MIDDLING, SMALL, WARM, WEEK, Hook, Scene
from sim.report.text import words
from sim.report.text.words import an, doing, listed, the, with_verb


def _trader_due(scene: Scene) -> str:
    """A trader who seldom calls is due within the week, and would get the custom."""
    for stall in scene.place.stalls:
        spec, due = stall.spec, stall.due
        calls = not spec.seasons or scene.scenario.season(due) in spec.seasons
        if spec.every >= 4 * WEEK and calls and not spec.secret and 0 < due - scene.day <= WEEK:
            return f"before {the(stall.name)} comes on {scene.date(due)}"
    return ""


def _new_month(scene: Scene) -> str:
    date = scene.terms.date_of(scene.day)
    return f"in {date.month.name}" if date.day <= WEEK and date.month.days >= 4 * WEEK else ""


def _new_season(scene: Scene) -> str:
    """That which began in this last week, if it is one for getting about."""
    spec = scene.scenario.seasons.get(scene.today.sky.season)
    began = any(scene.lately(events.SeasonBegan, WEEK))
    return scene.today.sky.season if began and spec and not spec.lean else ""


def idle_craft(scene: Scene) -> Iterator[Hook]:
    """Somebody whose trade has nothing to work on."""
    scenario, store, terms = scene.scenario, scene.place.store, scene.terms
    if not scene.day or not (scene.is_new or _new_season(scene)):
        return
    for name, activity in scenario.activities.items():
        recipes = [recipe for recipe in scenario.recipes.values() if recipe.activity == name]
        lacks = [[item for item in recipe.from_ if not store.get(item)] for recipe in recipes]
        if activity.kind == "craft" and lacks and all(lacks) and (hand := scene.best_at(name)):
            wanted = " or ".join([*dict.fromkeys(terms.some(lack[0]) for lack in lacks)][:2])
            who = " the ".join(filter(None, [hand.name, activity.trade]))
            offer = f"would make the party {terms.one(recipes[0].makes or '')} for some"
            yield Hook(SMALL, 3, f"{who} has no {wanted} to work with, and {offer}")


def missing_tool(scene: Scene) -> Iterator[Hook]:
    broken = {event.item: age for event, age, _ in scene.lately(events.ToolBroke)}
    for name, activity in scene.scenario.activities.items():
        item, hands = activity.tool, scene.at_work(name)
        if not item or not hands or not (item in broken or scene.is_new):
            continue
        count, who = scene.place.in_camp(item), with_verb([hand.name for hand in hands], "is", 2)
        if count < min(2, len(hands)):
            has = f"one {item} between them" if count else f"no {item}"
            work = f"{who} {scene.terms.doing(name)} with {has}"
            yield Hook(SMALL, broken.get(item, 5), f"{work}. The party could lend or sell one")


def stripped_site(scene: Scene) -> Iterator[Hook]:
    if scene.terms.seasons(scene.day)[0].lean:
        return  # it is the season that has emptied it
    for site in scene.place.sites:
        before = site.capacity if scene.is_new else scene.stocks_then.get(site.name, 0)
        hands = [hand.name for hand, job in scene.jobs if job.site == site.name]
        spent = 5 * site.stock < site.capacity <= 3 * before
        if spent and hands and not site.spec.building:
            text = f"{with_verb(hands, 'has', 2)} all but stripped"
            yield Hook(SMALL, 5, f"{text} {the(site.name)}. The party could scout for new ground")


def unfound_site(scene: Scene) -> Iterator[Hook]:
    season = _new_season(scene)
    if not season and not scene.is_new:
        return
    guide = scene.guide()
    for site in sorted(scene.place.sites, key=lambda site: site.spec.hidden - site.clues):
        if not site.known:
            text = f"nobody has yet found {the(site.name)}, good for {doing(site.spec.activity)}"
            if guide:
                named = words.season(season)
                when = f" {'this' if named == season else 'in'} {named}" if season else ""
                text += f". {scene.titled(guide)} would go looking with the party{when}"
            yield Hook(SMALL, 4, text)


def new_find(scene: Scene) -> Iterator[Hook]:
    for event, age, beat in scene.lately(events.Discovered, 2 * WEEK):
        worked = any(hand.job.site == event.site for hand in scene.folk.values())
        if event.who in scene.folk and not worked:
            text = f"{event.who} has found {the(event.site)}, and nobody works there yet"
            first = f"The party could have the first {doing(event.activity)} there"
            yield Hook(MIDDLING, age + 5, f"{text}. {first}", beat.secret)


def purchase(scene: Scene) -> Iterator[Hook]:
    terms, store = scene.terms, scene.place.store
    seldom = any(stall.spec.every >= 4 * WEEK for stall in scene.place.stalls)
    if not (by := _trader_due(scene) if seldom else _new_month(scene)):
        return
    wishing = [one for one in scene.folk.values() if one.wish and not store.get(one.wish)]
    for person in sorted(wishing, key=lambda person: -terms.worth(person.wish)):
        if person.wealth >= terms.worth(person.wish) and person.wish not in terms.secrets:
            has = f"{scene.titled(person)} has {terms.money(person.wealth)}"
            sell = f"The party could make the sale {by}"
            yield Hook(SMALL, 6, f"{has} to spend on {terms.one(person.wish)}. {sell}")


def roofless(scene: Scene) -> Iterator[Hook]:
    come = {event.who: age for event, age, _ in scene.lately(events.Arrived)}
    out = [name for name, person in scene.folk.items() if name in come and not person.housed]
    homes = [each for each in scene.place.buildings if each.spec.beds and each.planned]
    if out and homes:
        lean = scene.terms.lean(scene.day)
        soon = lean is not None and lean.first - scene.day < 3 * WARM
        text = f"{with_verb(out, 'has', 2)} come to no roof"
        if lean and soon and lean.first > scene.day:
            text += f", with {lean.name} due on {scene.date(lean.first)}"
        help_ = f"The party could help to raise {an(homes[0].name)}"
        yield Hook(MIDDLING if soon else SMALL, come[out[0]], f"{text}. {help_}")


def stalled_building(scene: Scene) -> Iterator[Hook]:
    """The first of a kind of building has been begun, and the store has too little for it."""
    buildings = {each.name: each for each in scene.place.buildings}
    for event, age, beat in scene.lately(events.BuildingBegun):
        building = buildings.get(event.building)
        if building is None or building.standing or not building.planned:
            continue
        for item, count in building.spec.materials.items():
            lack = count * (100 - building.next_done) // 100 - scene.place.store.get(item, 0)
            hands = [one.name for one in scene.folk.values() if one.job.building == building.name]
            if lack > 0:
                who = f"{listed(hands, 2)} cannot finish it" if hands else "it cannot be finished"
                begun = f"{an(building.name)} was begun on {scene.date(event.day)}"
                needs = f"without {scene.terms.amount(lack, item)}, which the party could find"
                yield Hook(SMALL, age // 2, f"{begun}, and {who} {needs}", beat.secret)


def skilled_hand(scene: Scene) -> Iterator[Hook]:
    """Somebody who has just learned a trade or, in a new colony, the best at one."""
    for event, age, beat in scene.lately(events.Learned, WEEK):
        if event.who in scene.folk and (trade := scene.terms.trade(event.activity)):
            text = f"{event.who} has just become {an(trade)}, and is keen to prove it"
            yield Hook(
                SMALL, age + 7, f"{text}. The party could find {event.who} a task", beat.secret
            )
    for name, activity in scene.scenario.activities.items() if scene.is_new else ():
        best = scene.best_at(name) if activity.trade else None
        if best and (score := best.abilities.get(activity.ability or "", 0)) > 1:
            text = f"{best.name} is the best {activity.trade} here ({score:+}), and would be missed"
            yield Hook(SMALL, 12 - score, f"{text}. The party could hire {best.name} for a journey")


SORTS = (
    roofless,
    new_find,
    stalled_building,
    missing_tool,
    stripped_site,
    idle_craft,
    unfound_site,
    purchase,
    skilled_hand,
)
