"""Who dies and of what, and whether a settler or a cause stands out by more than luck."""

from collections import Counter

from sim.forecast.future import Future
from sim.forecast.stats import at_least
from sim.forecast.variant import Variant


class Deaths:
    """Of one variant. Deaths come in clusters, so it is futures that are counted as evidence."""

    def __init__(self, variant: Variant) -> None:
        self.variant = variant
        self.known = {name for name, player in variant.named.items() if not player}
        self.known -= set(variant.gone)
        self.unnamed: int | None = None  # founders
        self.named: Counter[str] = Counter()
        self.tolls: Counter[int] = Counter()  # futures, by how many founders and named ones died
        self.leading: Counter[str] = Counter()  # futures, by the cause that killed most

    def add(self, future: Future) -> None:
        if self.unnamed is None:
            founders = future.track[0] if future.track and not self.variant.today else 0
            self.unnamed = max(0, founders - len(self.variant.named))
        dead = {name: cause for name, fate, cause, _ in future.losses if fate == "died"}
        named = [name for name in dead if name in self.known]
        self.named.update(named)
        # Any other may have been a founder. Taking them so can only make standing out harder.
        self.tolls[len(named) + min(len(dead) - len(named), self.unnamed)] += 1
        causes = Counter(dead.values()).most_common(2)
        if len(causes) == 1 or (causes and causes[0][1] > causes[1][1]):
            self.leading[causes[0][0]] += 1

    def stands_out(self, name: str, doubt: float) -> bool:
        """Whether they die more often than if each future drew its dead by lot.

        A future in which none die, or all, says nothing. The others are taken as tries at their
        mean chance, which by Hoeffding's theorem errs towards luck.
        """
        peers = len(self.known) + (self.unnamed or 0)
        telling = {toll: times for toll, times in self.tolls.items() if 0 < toll < peers}
        if not (tries := sum(telling.values())):
            return False
        chance = sum(toll * times for toll, times in telling.items()) / peers / tries
        luck = at_least(self.named[name] - self.tolls[peers], tries, chance)
        return luck <= doubt / len(self.known)

    def chief_cause(self, causes: Counter[str], doubt: float) -> str | None:
        """The one that killed most, if it also leads in clearly more futures than any other."""
        if not causes:
            return None
        [(chief, _)] = causes.most_common(1)
        lead = self.leading[chief]
        rival = max((times for cause, times in self.leading.items() if cause != chief), default=0)
        return chief if 2 * at_least(lead, lead + rival, 0.5) <= doubt else None
