"""One character's exact odds: at a day's work, or at a market."""

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from typing import Any

import attrs

from sim.agents import choosing
from sim.agents.survey import can_be_done, survey
from sim.core.errors import Refusal
from sim.core.matching import find
from sim.core.units import WHOLE
from sim.engine.commands.lookup import find_item
from sim.engine.commands.stalls import acquiring
from sim.engine.commands.table_work import jobs_named
from sim.engine.turns.work import bonus_for, carried
from sim.rules.checks import every_check
from sim.rules.food import hunger_penalty
from sim.rules.shopping import RARITIES, WARE, found
from sim.table.chances import (
    MOST_TRIES,
    Chances,
    at_least,
    bench_day,
    failed_save,
    hauls,
    mapped,
    mean,
    mean_price,
    shares,
    stocked,
    successes,
    totals,
)
from sim.table.stall import band_name
from sim.table.stand_in import market_meant, settler_meant
from sim.world.catalogue import at_rate, banded, by_rarity, rarity_at, rate_of
from sim.world.effects import lack_penalty
from sim.world.entries import BUILD, GATHER, LABOUR, PRESERVE, SCOUT, Activity
from sim.world.goods import FINE, Item
from sim.world.jobs import Job
from sim.world.market import Market
from sim.world.place import Place
from sim.world.settler import ABILITIES, Settler
from sim.world.setup import new_settler


@attrs.define(kw_only=True)
class Odds:
    """Every figure is an exact fraction."""

    activity: str
    title: str
    dice: str = ""  # "d20 + d6"
    modifiers: dict[str, int] = attrs.Factory(dict)
    unit: str = ""  # what `outcomes` counts
    outcomes: Chances = attrs.Factory(dict)
    means: dict[str, Fraction] = attrs.Factory(dict)
    money: dict[str, Fraction] = attrs.Factory(dict)  # means, in the smallest coin
    chances: dict[str, Fraction] = attrs.Factory(dict)
    coin: str  # the smallest
    notes: list[str] = attrs.Factory(list)

    @property
    def mean(self) -> Fraction:
        return mean(self.outcomes)

    def as_json(self) -> dict[str, Any]:
        """Figures are decimals, and `exact` has them again as fractions."""

        def figures(shown: type[float] | type[str]) -> dict[str, Any]:
            tables = {
                name: getattr(self, name) for name in ("outcomes", "means", "money", "chances")
            }
            written = {k: {str(n): shown(p) for n, p in t.items()} for k, t in tables.items()}
            return {"mean": shown(self.mean), **written}

        return attrs.asdict(self) | figures(float) | {"exact": figures(str)}


@attrs.frozen(kw_only=True)
class Character:
    """A settler by name, or somebody with an ability of 0. The rest changes them."""

    who: str | None
    ability: int | None
    trained: bool
    modifier: int


def _blank(place: Place, activity: str, who: str, at: str) -> Odds:
    coins = place.content.scenario.coins
    title = f"{who}, " * bool(who) + activity + f" at {at}" * bool(at)
    return Odds(activity=activity, title=title, coin=min(coins, key=coins.__getitem__))


def at_work(
    place: Place,
    activity: Activity,
    character: Character,
    makes: str | None,
    site: str | None,
    challenges: Sequence[str],
    materials: int | None,
) -> Odds:
    settler = _worker(place, activity, character)
    job = _job(place, settler, activity, makes, site)
    odds = _blank(place, activity.name, settler.name, job.site.name if job.site else "")
    if job.recipe is not None:
        odds.title += f" {job.recipe.name}"
    if job.recipe is None and (challenges or materials is not None):
        raise Refusal(f"Challenges and materials belong to crafting, not to {activity.name}.")
    if activity.wage:
        odds.money["wage"] = Fraction(activity.wage)
    if activity.kind <= LABOUR:
        odds.notes.append("It takes no check.")
    else:
        trained = activity.name in settler.trained
        odds.dice = (
            f"d{place.content.checks.die}" + f" + d{place.content.checks.training_die}" * trained
        )
        odds.modifiers = _modifiers(place, settler, job) | {"modifier": character.modifier}
        if job.recipe is not None:
            _at_the_bench(odds, place, settler, job, challenges, materials)
        else:
            _outdoors(odds, place, settler, job)
    _mishaps(odds, settler, job)
    odds.modifiers = {name: bonus for name, bonus in odds.modifiers.items() if bonus}
    return odds


def _worker(place: Place, activity: Activity, character: Character) -> Settler:
    """Somebody who is not named has the tool for the work."""
    settler = settler_meant(place.world, character.who)
    if settler is None:
        settler = new_settler(place, "", "")
        settler.abilities = dict.fromkeys(ABILITIES, 0)
        settler.tool_from = settler
    else:
        settler.tool_from = choosing.tool_source(place, settler, activity)
    if character.ability is not None:
        settler.abilities[activity.ability] = character.ability
    if character.trained:
        settler.trained.append(activity.name)
    return settler


def _job(
    place: Place, settler: Settler, activity: Activity, makes: str | None, site: str | None
) -> Job:
    """The one named, else the one that they are at, else the likeliest."""
    jobs = jobs_named(place, activity, makes, site)
    if not jobs:
        raise Refusal(f"The scenario has no such site, recipe or building to {activity.name}.")
    jobs = [job for job in jobs if makes and job.recipe and find(makes, [job.recipe.name])] or jobs
    jobs = [job for job in jobs if can_be_done(job)] or jobs
    for job in jobs:
        survey(place, job)
    ordered = [
        job
        for job in jobs
        if (job.recipe and job.recipe.name == settler.order_makes)
        or (job.site and job.site.name == settler.order_site)
    ]
    return settler.job if settler.job in jobs else max(ordered or jobs, key=choosing.unasked_appeal)


def _modifiers(place: Place, settler: Settler, job: Job) -> dict[str, int]:
    """The engine's bonus for the day, taken apart."""
    activity = job.activity
    setting = {"the work": activity.modifier, "season and weather": job.sky, "buildings": job.built}
    parts = {activity.ability: settler.abilities[activity.ability], **setting}
    parts["the site" if job.site else "the land"] = job.bonus - sum(setting.values())
    if not settler.player:
        parts["hunger"] = hunger_penalty(place.content.rules.hunger, settler.hunger)
        lacked = [need for need in place.content.needs if need.name in settler.without]
        parts |= {need.lack: lack_penalty(need, settler) for need in lacked}
    if activity.tool is not None:
        tool = ("with " if settler.tool_from else "no ") + activity.tool.name
        parts[tool] = bonus_for(place, settler, job) - sum(parts.values())
    return parts


def _checks(odds: Odds, place: Place, settler: Settler) -> Counter[int]:
    bonus = sum(odds.modifiers.values())
    return Counter(every_check(place.content.checks, bonus, odds.activity in settler.trained))


def _outdoors(odds: Odds, place: Place, settler: Settler, job: Job) -> None:
    checks, activity, site, product = (
        _checks(odds, place, settler),
        job.activity,
        job.site,
        job.product,
    )
    if activity.kind == BUILD:
        odds.unit, odds.outcomes = "points of labour", mapped(shares(checks), lambda n: max(0, n))
    elif activity.kind == SCOUT:
        odds.unit = "clues"
        odds.outcomes = mapped(
            shares(checks), lambda check: int(check >= place.content.rules.land.clue)
        )
    elif activity.kind == GATHER and product is not None:
        odds.unit, odds.outcomes = product.name, hauls(checks, activity.per, activity.prizes)
        if site is not None:
            heavy = job.far and product.load
            most = min(site.stock, carried(place, settler, product)) if heavy else site.stock
            if most < max(odds.outcomes):
                odds.outcomes = mapped(odds.outcomes, lambda units: min(units, most))
                limit = "is left there" if most == site.stock else "can be carried home"
                odds.notes.append(f"No more than {most} {limit}.")
        odds.money["worth"] = odds.mean * product.cost
    odds.chances["nothing"] = odds.outcomes.get(0, Fraction(0))


def _at_the_bench(
    odds: Odds,
    place: Place,
    settler: Settler,
    job: Job,
    challenges: Sequence[str],
    materials: int | None,
) -> None:
    trained = odds.activity in settler.trained
    if trained and "untrained" in challenges:
        raise Refusal('The "untrained" challenge is for somebody who lacks the training.')
    if "quality" in challenges and job.activity.kind == PRESERVE:
        raise Refusal('Preserved food has no "quality" challenge. Leave it out.')
    untrained = "untrained" in challenges or (job.specialised and not trained)
    taken = choosing.challenges_named(list(challenges)) | choosing.UNTRAINED * untrained
    assert job.recipe is not None
    pattern, rules = choosing.pattern_for(place.content, job.recipe, taken), place.content.crafting
    for name in ("untrained", "hourly", "quality"):
        odds.modifiers[name] = rules.challenge * getattr(pattern, name)
    odds.unit = FINE * pattern.quality + job.recipe.product.name
    begun = settler.progress.get(odds.unit, 0)
    day = bench_day(rules, pattern, _checks(odds, place, settler), materials, begun)
    odds.outcomes = day.finished
    odds.money |= {"materials": day.used, "made": day.made, "profit": day.made - day.used}
    if pattern.challenges():
        calamity = day.ruin * failed_save(
            place.content.checks, settler.abilities[job.activity.ability]
        )
        odds.chances |= {"waste only": day.waste, "ruin": day.ruin, "calamity": calamity}
    if begun:
        odds.notes.append(f"The piece in hand stands at {begun} of {pattern.cost} {odds.coin}.")
    elif odds.mean < 1:
        odds.notes.append(f"One is finished when {pattern.cost} {odds.coin} has been made.")
    if day.made and odds.mean < 1 and not day.ruin:  # a ruin would undo earlier days too
        odds.means["days for each"] = pattern.cost / day.made
    if materials is None:
        odds.notes.append("With materials to spare.")


def _mishaps(odds: Odds, settler: Settler, job: Job) -> None:
    """What the engine's own settlers risk, and what stands in the way today."""
    activity, tool = job.activity, job.activity.tool
    if activity.danger and not settler.player:
        odds.chances["injury"] = Fraction(
            min(WHOLE, activity.danger * settler.danger // 100), WHOLE
        )
    if tool is not None and tool.breaks and settler.tool_from and not settler.player:
        odds.chances[f"a broken {tool.name}"] = Fraction(tool.breaks, WHOLE)
    if tool is not None and activity.needs_tool and settler.tool_from is None:
        odds.notes.append(f"This work needs a {tool.name}, and {settler.name} has none.")
    if activity.kind != BUILD and not can_be_done(job):
        odds.notes.append("The colony cannot do this yet: it lacks the site or the building.")


def at_market(place: Place, character: Character, at: str | None, seek: str | None) -> Odds:
    """WYSIWYG as the rule has it, whatever the length of the catalogue; or GIGO for an item."""
    if character.trained:
        raise Refusal("Shopping has no training die. Give Acquiring as the ability.")
    rules, buyer = place.content.rules.market, settler_meant(place.world, character.who)
    market = market_meant(place.world, at) if place.markets or at else None
    odds = _blank(place, "shop", buyer.name if buyer else "", market.name if market else "")
    if market is not None and market.spec.bands:
        if character.ability is not None or character.modifier:
            raise Refusal(f'"{market.name}" is stocked by price, so no bonus bears on it.')
        return _by_price(odds, place, market, seek)
    ability = character.ability
    if ability is None:
        ability = (
            acquiring(market, buyer) if market else buyer.abilities["acquiring"] if buyer else 0
        )
    parts = {"acquiring": ability, "the market": market.spec.modifier if market else 0}
    odds.modifiers = {k: v for k, v in (parts | {"modifier": character.modifier}).items() if v}
    odds.dice = str(rules.roll)
    results = mapped(shares(totals(rules.roll)), lambda n: n + sum(odds.modifiers.values()))

    def finds(rarity: str) -> Chances:
        return mapped(results, lambda result: found(rules, result, rarity))

    if seek is None:
        odds.unit = "types"
        odds.outcomes = mapped(results, lambda n: sum(found(rules, n, each) for each in WARE))
        odds.means["items"] = sum(
            (mean(mapped(finds(r), lambda n: n * n)) for r in WARE), Fraction()
        )
        odds.chances = {f"any {RARITIES[r]}": at_least(finds(r), 1) for r in WARE}
        if any(len(shelf) < max(finds(r)) for r, shelf in by_rarity(place.world, market).items()):
            odds.notes.append("A catalogue with too few types of a rarity gives fewer than this.")
        return odds
    item = find_item(place.world, seek)
    rarity = rarity_at(place.world, market, item.name)
    odds.title += f" for {item.name} ({RARITIES.get(rarity, 'never sold here')})"
    return _of_item(odds, place, market, item, finds(rarity))


def _of_item(odds: Odds, place: Place, market: Market | None, item: Item, counts: Chances) -> Odds:
    odds.unit, odds.outcomes = "found", counts
    odds.chances["nothing"] = counts.get(0, Fraction(0))
    if any_at_all := at_least(counts, 1):
        rules, cost = place.content.rules.market, item.cost * item.spec.lot
        rate = WHOLE if market is None else rate_of(market, item)
        if market is not None and market.spec.prices == "fixed":
            odds.money["price, if found"] = Fraction(at_rate(cost, rate))
        else:
            prices = [p * mean_price(rules, cost, n, rate) for n, p in counts.items() if n]
            odds.money["price, if found"] = sum(prices) / any_at_all
    return odds


def _by_price(odds: Odds, place: Place, market: Market, seek: str | None) -> Odds:
    """What a restock brings to a market with price bands."""
    scenario = place.content.scenario
    bands = dict(banded(scenario, market.spec))
    if seek is not None:
        item = find_item(place.world, seek)
        band = bands.get(item.name)
        called = band_name(scenario, market.spec, band) if band else "never sold here"
        odds.title += f" for {item.name} ({called})"
        return _of_item(odds, place, market, item, stocked(band) if band else {0: Fraction(1)})
    sizes = Counter(bands.values())
    chances = {band: at_least(stocked(band), 1) for band in market.spec.bands if sizes[band]}
    odds.unit = "types"
    if sum(sizes[band] for band, chance in chances.items() if 0 < chance < 1) <= MOST_TRIES:
        odds.outcomes = successes([(sizes[band], chance) for band, chance in chances.items()])
    else:
        odds.means["types"] = sum((sizes[band] * p for band, p in chances.items()), Fraction())
    odds.means["items"] = sum((sizes[band] * mean(stocked(band)) for band in chances), Fraction())
    odds.chances = {
        f"each item {band_name(scenario, market.spec, band)}": p for band, p in chances.items()
    }
    return odds
