"""What the players know each account to hold.

What a secret brings is unseen, and stays so as it changes hands, until an open record shows it.
"""

from collections import Counter, defaultdict
from collections.abc import Mapping

from sim import events
from sim.views.screen.names import KnownNames
from sim.world.goods import COIN, SETTLER

Move = tuple[str, str, str, int]
WORLD = "world:"  # before the names of sources and sinks


class KnownGoods:
    def __init__(self, names: KnownNames) -> None:
        self._names = names
        self.known: defaultdict[str, Counter[str]] = defaultdict(Counter)
        self.unseen: defaultdict[str, Counter[str]] = defaultdict(Counter)
        self._unseen_tally: Counter[str] = Counter()
        self._secrets = False  # until there has been one, nothing is unseen

    def holdings(self) -> dict[str, dict[str, int]]:
        """An empty account is left out, since it may have been opened by a secret."""
        names, items = self._names, self._names.items
        holdings = {
            account: {item: n for item, n in held.items() if n and item in items}
            for account, held in self.known.items()
            if not (names.hides_accounts and names.hides("account", account))
        }
        return {"store": {}} | {account: held for account, held in holdings.items() if held}

    def follow(
        self, event: events.Event, openly: bool, shown: bool, losses: Mapping[str, int]
    ) -> list[Move]:
        """Enter an event's moves, and give as much of them as the players know of.

        If it is done `openly` it draws on known goods first, and any others may be `shown` by it.
        `losses` are what players expect it to take, by item, when it takes a share of something:
        so the share of a secret hoard does not give the hoard away.
        """
        self._secrets = self._secrets or event.secret or self._names.hides_accounts
        if not self._secrets:
            return self._move_plainly(event)
        knowns = self._move_all(event, openly, shown, losses)
        seen = [
            (source, target, item, known)
            for (source, target, item, _), known in zip(event.moves, knowns, strict=True)
            if known and item in self._names.items
        ]
        if isinstance(event, events.Traded) and event.seller.startswith(SETTLER):
            paid = sum(move[3] for move in event.moves if move[2] == COIN)
            unseen_worth = event.price * (event.count - knowns[0]) // event.count
            self._unseen_tally[event.seller] += min(unseen_worth, event.price - paid)
        return seen

    def tally(self, account: str, real: int) -> int:
        """Less what the store owes them for unseen goods, which is drawn on last."""
        unseen = self._unseen_tally[account] = min(self._unseen_tally[account], max(0, real))
        return real - unseen

    def pass_tally(self, giver: str, taker: str, amount: int) -> None:
        """What is unseen of a tally stays so in other hands."""
        unseen = min(amount, self._unseen_tally[giver])
        self._unseen_tally[giver] -= unseen
        self._unseen_tally[taker] += amount if self._names.hides("account", giver) else unseen

    def _move_plainly(self, event: events.Event) -> list[Move]:
        seen, known, items = [], self.known, self._names.items
        for source, target, item, count in event.moves:
            if not source.startswith(WORLD):
                held = known[source]
                held[item] = held.get(item, 0) - count
            if not target.startswith(WORLD):
                held = known[target]
                held[item] = held.get(item, 0) + count
            if item in items:
                seen.append((source, target, item, count))
        return seen

    def _move_all(
        self, event: events.Event, openly: bool, shown: bool, losses: Mapping[str, int]
    ) -> list[int]:
        """Gives how much of each move the players knew of at its source.

        Each arrives before the next is taken, since one event can hand over a meal and eat it.
        """
        knowns, expected = [0] * len(event.moves), dict(losses)
        moves = list(enumerate(event.moves))
        # What comes from outside in return for something unseen is unseen too, so it comes last.
        in_return = isinstance(event, events.Traded | events.Slaughtered)
        if in_return:
            moves.sort(key=lambda numbered: numbered[1][0].startswith(WORLD))
        given = known_given = 0
        for nth, (source, target, item, count) in moves:
            known = count
            if not source.startswith(WORLD):
                # Unseen goods are used up first. Unseen coin is spent last, since coin goes round.
                first = openly or (item == COIN and not event.secret)
                known = self._take(source, item, count, expected.get(item, count if first else 0))
                if item in expected:
                    expected[item] -= known
                if item != COIN or not isinstance(event, events.Slaughtered):
                    given, known_given = given + count, known_given + known
            elif in_return and known_given < given:
                known = count * known_given // given
            knowns[nth] = known
            arriving = count if shown else known
            if event.secret or self._names.hides("account", source):
                arriving = 0
            if not target.startswith(WORLD):
                self.known[target][item] += arriving
                self.unseen[target][item] += count - arriving
        return knowns

    def conceal(self, account: str, item: str, count: int) -> None:
        """Show the account as if so much had been taken from it in secret, though it was not."""
        count = min(self.known[account][item], max(0, count - self.unseen[account][item]))
        self.known[account][item] -= count
        self.unseen[account][item] += count
        self._secrets = True

    def _take(self, source: str, item: str, count: int, wanted: int) -> int:
        """Take `count`, with as near to `wanted` known ones as can be. Gives how many were."""
        known, unseen = self.known[source], self.unseen[source]
        taken = max(count - unseen[item], min(wanted, count, known[item]))
        known[item] -= taken
        unseen[item] -= count - taken
        return taken
