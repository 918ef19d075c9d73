"""What each option of an open matter would do, and the exact chances. Nothing is rolled."""

from fractions import Fraction

import attrs

from sim.agents.casting import weights_of
from sim.engine.matters import deciding
from sim.engine.matters.commands import find_matter
from sim.engine.matters.effects import as_played
from sim.engine.matters.raising import words
from sim.rules.checks import every_check
from sim.scenario.model.commands import Schedulable
from sim.scenario.model.matters import OutcomeSpec
from sim.table.odds.chances import check_dice
from sim.world.matters import Matter
from sim.world.places.place import Place
from sim.world.world import World


@attrs.frozen
class Outcome:
    chance: Fraction  # if its option is taken
    text: str
    commands: list[Schedulable]
    sequels: list[str]  # the titles of those that it may lead to


@attrs.frozen
class Prospect:
    name: str
    label: str
    favour: Fraction  # the chance that the colony would choose it, as things stand today
    roll: str  # such as "d20 + d6 + 2"; empty if it takes none
    against: int
    outcomes: list[Outcome]  # one, or success and then failure


@attrs.frozen
class Choice:
    id: int
    title: str
    text: str
    judge: str  # who would decide
    prospects: list[Prospect]


def choices(world: World, only: int | None = None) -> list[Choice]:
    """For each open matter, or `only` that one. One that is about to lapse is left out."""
    matters = list(world.matters.values()) if only is None else [find_matter(world, only)]
    return [
        _choice(world.places[matter.place], matter)
        for matter in matters
        if not deciding.why_moot(world, matter)
    ]


def _choice(place: Place, matter: Matter) -> Choice:
    world = place.world
    judge, options = deciding.judge_of(place, matter), deciding.options_of(world, matter)
    weights = weights_of(place, judge, deciding.cast_of(world, matter), options)
    prospects = []
    for option, weight in zip(options, weights, strict=True):
        spec, rules = option.spec, place.content.checks
        roll, outcomes = "", [_outcome(place, matter, spec, Fraction(1))]
        if spec.roll and spec.fails:
            bonus, trained = deciding.bonus_for(place, matter, option)
            results = every_check(rules, bonus, trained)
            chance = Fraction(sum(each >= spec.roll.against for each in results), len(results))
            roll = check_dice(rules, trained)
            roll += f" {'+' if bonus > 0 else '-'} {abs(bonus)}" if bonus else ""
            outcomes = [
                _outcome(place, matter, spec, chance),
                _outcome(place, matter, spec.fails, 1 - chance),
            ]
        favour, against = Fraction(weight, sum(weights)), spec.roll.against if spec.roll else 0
        label = matter.labels[option.name]
        prospects.append(Prospect(option.name, label, favour, roll, against, outcomes))
    return Choice(matter.id, matter.title, matter.text, judge.name if judge else "", prospects)


def _outcome(place: Place, matter: Matter, spec: OutcomeSpec, chance: Fraction) -> Outcome:
    sequels = {kind: place.content.scenario.matters[kind] for kind in spec.then}
    titles = {kind: words(place, matter, it.title or kind) for kind, it in sequels.items()}
    return Outcome(
        chance,
        words(place, matter, spec.text),
        [as_played(place, matter, command) for command in spec.events],
        [
            kind if "{" in title else title
            for kind, title in titles.items()
            if not sequels[kind].off
        ],
    )
