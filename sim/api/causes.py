"""The why behind a settler's fate, or a place's."""

from sim.api.runs import RunOrColony, run_of
from sim.core.matching import find, fitting, match
from sim.report.following import followed
from sim.report.why.places import PlaceWitness
from sim.report.why.witness import Why


def why(source: RunOrColony, name: str, *, players: bool = False) -> Why:
    """The chain behind a settler's death, departure or debt, or else how they stand.

    The name may be that of an outpost, a party or a cache.
    """
    witness, today = followed(run_of(source), PlaceWitness, players)
    others = [key for key in today.colony.everywhere if key]
    renamed = today.colony.renamed
    name = renamed.get(find(name, renamed) or "", name)
    if find(name, others) or (fitting(name, others) and not fitting(name, today.colony.everyone)):
        return witness.why(today, match(name, others, "place"))
    return witness.of_people.why(today, today.colony.meant(name))
