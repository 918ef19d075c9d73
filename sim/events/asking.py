"""The events that a GM means, in `--event` and `--until`."""

from collections.abc import Iterable, Mapping

from sim.core.errors import Refusal
from sim.core.matching import match
from sim.events.base import KINDS
from sim.events.bookkeeping import RunStarted


def words_for_events(own: Iterable[str]) -> dict[str, str]:
    """Each word that may be typed, and the name in the log that it means.

    `own` are the names that a scenario's activities give to a day's work.
    """
    kinds = [kind for kind in KINDS.values() if kind is not RunStarted]  # it is of no day
    names = {name for kind in kinds for name in (kind.name, *kind.also)}.union(filter(None, own))
    called = {kind.called: kind.name for kind in kinds if kind.called}
    return called | {name: name for name in sorted(names)}


def events_meant(typed: str | Iterable[str], words: Mapping[str, str]) -> frozenset[str]:
    """The names in the log for what was typed, such as "death,caravan_lost"."""
    lists = [typed] if isinstance(typed, str) else typed
    typed_words = [word for each in lists for word in each.split(",")]
    return frozenset(name for word in typed_words for name in _meant(word, words))


def _meant(typed: str, words: Mapping[str, str]) -> list[str]:
    try:
        word = match(typed, words, "event")
    except Refusal as refusal:
        try:  # "rest" begins both "restock" and "restocked", which are one thing
            return [match(typed, dict.fromkeys(words.values()), "event")]
        except Refusal:
            raise refusal from None
    # Several kinds may be called by one word, as a stage's gain and its loss are.
    alike = [name for name, kind in KINDS.items() if kind.called == word]
    return alike if words[word] in alike else [words[word]]
