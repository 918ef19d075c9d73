"""The names that are taken, and new ones for a colony that has families."""

from sim.core.dice import Dice
from sim.scenario.model.households import HouseholdsSpec
from sim.scenario.model.names import HOME_WORDS
from sim.world.world import World


def names_of_people(world: World) -> list[str]:
    """Of all who are here, were here or are to come, and any names that have been given up."""
    to_come = [entry.name for entry in world.scenario.newcomers if entry.name]
    return [*world.by_name, *world.gone, *world.renamed, *to_come]


def names_in_use(world: World) -> list[str]:
    """`give` and `take` reach a place by its name, so nothing else that they reach may have it."""
    scenario = world.scenario
    places = [*world.places, *scenario.places, *HOME_WORDS, scenario.name]
    return [*places, *scenario.markets, *names_of_people(world)]


def open_names(world: World, names: list[str]) -> list[str]:
    """Those of these people whom the players know, as they know them: to name something after."""
    return [world.openly_called(name) for name in names if name not in world.unseen]


class Namer:
    """Kin share a family name, and few share a given one. It remembers each name that it gives."""

    def __init__(self, world: World, rules: HouseholdsSpec, reserved: list[str]) -> None:
        names = world.content.scenario.names
        self.own, self.more, self.families = names.given, rules.names, names.family
        self.taken: dict[str, None] = {}
        self.living: dict[str, int] = {}  # how many bear each word
        self.former: dict[str, None] = {}  # the given names of those who are gone
        for name in [*world.by_name, *reserved]:
            self.take(name)
        for name in [*world.gone, *world.places, *world.content.scenario.markets]:
            self.taken[name.casefold()] = None
            self.former[name.casefold().partition(" ")[0]] = None

    def take(self, name: str) -> str:
        self.taken[name.casefold()] = None
        for word in name.casefold().split():
            self.living[word] = self.living.get(word, 0) + 1
        return name

    def family(self, dice: Dice) -> str:
        """One that nobody has, while there are such."""
        return self.rarest(dice, self.families)

    def given(self, dice: Dice) -> str:
        """One that nobody has had; else one that nobody has now; else one of the rarest."""
        for names in (self.own, self.more):
            for _ in range(12 if names else 0):
                name = names[dice.below(len(names))]
                if name.casefold() not in self.living and name.casefold() not in self.former:
                    return name
        return self.rarest(dice, (*self.own, *self.more))

    def rarest(self, dice: Dice, names: tuple[str, ...]) -> str:
        # Somebody who goes by one word alone should be the only one to have it.
        counts = [
            2 * self.living.get(name.casefold(), 0) + int(name.casefold() in self.taken)
            for name in names
        ]
        least = min(counts)
        rare = [name for nth, name in enumerate(names) if counts[nth] == least]
        return rare[dice.below(len(rare))]

    def name(self, dice: Dice, family: str) -> str:
        """With no `family`, a given name alone while that is clear."""
        tries = 0
        while True:
            tries += 1
            given = self.given(dice)
            clear = given.casefold() not in self.living and given.casefold() not in self.taken
            name = f"{given} {family}" if family else given
            if not family and not clear:
                name = f"{given} {self.family(dice)}"
            if tries > 12:
                name += f" {2 + dice.below(tries * tries)}"
            if name.casefold() not in self.taken:
                return self.take(name)

    def namesake(self, of: str, family: str) -> str:
        """For a child who is named for one of the dead. Nothing, if that would not be clear."""
        given = of.partition(" ")[0]
        name = f"{given} {family}" if family else f"Young {given}"
        known = given in self.own or given in self.more or given == of
        if not known or given.casefold() in self.living or name.casefold() in self.taken:
            return ""
        return self.take(name)

    def family_of(self, names: list[str]) -> str:
        """That of the first of these who has one."""
        for name in names:
            words = name.split()
            if len(words) == 2 and not words[1].isdigit() and words[0] not in ("Old", "Young"):
                return words[1]
        return ""
