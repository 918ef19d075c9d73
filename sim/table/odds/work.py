"""The odds of a day's work."""

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction

from sim.agents import choosing
from sim.agents.survey import can_be_done, survey
from sim.core.errors import Refusal
from sim.core.matching import find
from sim.core.money import format_money
from sim.core.units import WHOLE
from sim.engine.commands.table_work import jobs_named
from sim.engine.turns.work import bonus_for, carried
from sim.rules.checks import every_check
from sim.rules.food import hunger_penalty
from sim.table.odds.answer import Character, Odds, blank
from sim.table.odds.chances import bench_day, check_dice, failed_save, hauls, mapped, shares
from sim.table.stand_in import settler_meant
from sim.world.effects import lack_penalty
from sim.world.entries import BUILD, GATHER, LABOUR, PRESERVE, SCOUT, Activity
from sim.world.goods import FINE
from sim.world.people.settler import ABILITIES, Settler
from sim.world.places.jobs import Job
from sim.world.places.place import Place
from sim.world.setup import new_settler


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
    odds = blank(place, activity.name, settler.name, job.site.name if job.site else "")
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
        odds.dice = check_dice(place.content.checks, trained)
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
    checks = _checks(odds, place, settler)
    activity, site, product = job.activity, job.site, job.product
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
                bare = f"The site has {f'only {most}' if most else 'nothing'} left."
                laden = f"No more than {most} can be carried home."
                odds.notes.append(bare if most == site.stock else laden)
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
    whole = format_money(pattern.cost, odds.coins)
    if begun:
        done = format_money(begun, odds.coins)
        odds.notes.append(f"The piece in hand stands at {done} of {whole}.")
    elif odds.mean < 1:
        odds.notes.append(f"One is finished when {whole} has been made.")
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
        odds.notes.append(f"{settler.name} has no {tool.name}, which this work needs.")
    if activity.kind != BUILD and not can_be_done(job):
        odds.notes.append("The colony cannot do this yet: it lacks the site or the building.")
