"""Ties between a scenario's settlers that could not be."""

from collections.abc import Iterator

from sim.core.matching import find, fold, unknown
from sim.scenario.model.households import ADULT_AT
from sim.scenario.model.scenario import Scenario
from sim.scenario.model.ties import BLOOD, CHILD, PARENT, PARTNER, SIBLING, counterpart
from sim.scenario.toml.faults import Fault, Key


def faults(it: Scenario) -> Iterator[Fault]:
    """Of the founders. A newcomer's ties are judged on the day, when it is known who is there."""
    if not any(settler.ties for settler in it.settlers):
        return
    family = _Family(it)
    written = []
    for n, settler in enumerate(it.settlers):
        for typed, kind in settler.ties.items() if settler.name else ():
            path: tuple[Key, ...] = ("settlers", n, "ties", typed)
            if (other := find(typed, family.people)) is None:
                yield path, unknown(typed, family.people, "named settler")
            elif fault := family.add(settler.name, other, kind):
                yield path, fault
            else:
                written.append((path, settler.name, other, kind))
    for path, one, other, kind in written:
        if kind == PARTNER and family.are_kin(one, other):
            yield path, f"{one} and {other} are kin, and cannot be partners. Change a tie."


class _Family:
    """The ties that have been found sound so far."""

    def __init__(self, it: Scenario) -> None:
        self.people = {each.name: each for each in it.everyone if each.name}
        self.adult_at = it.households.adult_at if it.households else ADULT_AT
        self.ties: dict[str, dict[str, list[str]]] = {name: {} for name in self.people}

    def of(self, name: str, kind: str) -> list[str]:
        return self.ties[name].get(kind, [])

    def add(self, one: str, other: str, kind: str) -> str:
        """What is wrong with it, if anything is."""
        if fold(one) == fold(other):
            return f"A tie takes two people, and both of these are {one}. Name another."
        if other in self.of(one, kind):
            return ""
        for rivals in ((*BLOOD, PARTNER), ("friend", "rival"), ("creditor", "debtor")):
            for had in rivals if kind in rivals else ():
                if other in self.of(one, had):
                    return (
                        f"{other} is {one}'s {had} by another tie, and cannot be their {kind} too. "
                        "A tie says what the other person is to this one."
                    )
        if kind == PARTNER and (fault := self._unfit_to_wed(one, other)):
            return fault
        if kind in (PARENT, CHILD):
            parent, child = (other, one) if kind == PARENT else (one, other)
            if fault := self._unfit_to_be_parent(parent, child):
                return fault
        self.ties[one].setdefault(kind, []).append(other)
        self.ties[other].setdefault(counterpart(kind), []).append(one)
        return ""

    def _is_child(self, name: str) -> bool:
        age = self.people[name].age
        return age is not None and age < self.adult_at

    def _unfit_to_wed(self, one: str, other: str) -> str:
        for name in (one, other):
            if self._is_child(name):
                return f"{name} is under {self.adult_at}, and cannot be a partner. Change the tie."
            if partners := self.of(name, PARTNER):
                return f"{name} has a partner already: {partners[0]}. Keep one."
        return ""

    def _unfit_to_be_parent(self, parent: str, child: str) -> str:
        elder, younger = self.people[parent].age, self.people[child].age
        if child in self._forebears(parent):
            return f"That would make {child} their own forebear. Change a tie."
        gap = self.adult_at if elder is None or younger is None else elder - younger
        if self._is_child(parent) or 4 * gap < 3 * self.adult_at:
            return (
                f"At {elder}, {parent} is too young to be the parent of {child}. Change an age, "
                "or the tie: it says what the other person is to this one."
            )
        return ""

    def _forebears(self, name: str) -> list[str]:
        line = [name]
        for each in line:
            line += [parent for parent in self.of(each, PARENT) if parent not in line]
        return line

    def are_kin(self, one: str, other: str) -> bool:
        theirs = self._forebears(other)
        return any(
            name in theirs
            for each in self._forebears(one)
            for name in (each, *self.of(each, SIBLING))
        )
