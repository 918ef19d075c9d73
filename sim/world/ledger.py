"""The ledger: every item and coin that moves goes through it, so nothing comes from nowhere."""

from collections.abc import Callable

from sim.events import Entry, Event, names_any
from sim.world.goods import COIN, Account, Item

Listener = Callable[[Entry], None]


class Ledger:
    """Makes moves, and with a listener gathers them for the next event that is told.

    Callers build an event only `if ledger.listening`. A count of 0 is no move.
    """

    def __init__(self, listener: Listener | None) -> None:
        self.listener = listener
        self.listening = listener is not None
        self.moves: list[tuple[str, str, str, int]] = []
        self.day = 0
        self.secret = False  # while a secret plays out, its events are marked
        self.matter = 0  # and so are a matter's, with its id
        self.unseen: list[str] = []  # the world's own list: events that name them are marked

    def move(self, giver: Account, taker: Account, item: Item, count: int) -> None:
        if count:
            giver.remove(item, count)
            taker.add(item, count)
            if self.listening:
                self.moves.append((giver.account, taker.account, item.name, count))

    def bring(self, source: str, taker: Account, item: Item, count: int) -> None:
        if count:
            taker.add(item, count)
            if self.listening:
                self.moves.append((source, taker.account, item.name, count))

    def use(self, giver: Account, sink: str, item: Item, count: int) -> None:
        if count:
            giver.remove(item, count)
            if self.listening:
                self.moves.append((giver.account, sink, item.name, count))

    def serve(self, giver: Account, eater: Account, food: Item) -> None:
        """One unit of food is handed over, if it is not their own, and eaten."""
        giver.staples[food.slot] = giver.staples[food.slot] - 1
        giver.meals -= food.meals
        if self.listening:
            if giver is not eater:
                self.moves.append((giver.account, eater.account, food.name, 1))
            self.moves.append((eater.account, "world:eaten", food.name, 1))

    def pay(self, giver: Account, taker: Account, amount: int) -> None:
        if amount:
            giver.coin -= amount
            taker.coin += amount
            if self.listening:
                self.moves.append((giver.account, taker.account, COIN, amount))

    def pay_in(self, source: str, taker: Account, amount: int) -> None:
        if amount:
            taker.coin += amount
            if self.listening:
                self.moves.append((source, taker.account, COIN, amount))

    def pay_out(self, giver: Account, sink: str, amount: int) -> None:
        if amount:
            giver.coin -= amount
            if self.listening:
                self.moves.append((giver.account, sink, COIN, amount))

    def reopen(self, old: str, new: str, held: dict[str, int]) -> None:
        """An account has a new name, so to the log all that it holds moves."""
        if self.listening:
            self.moves.extend([(old, new, name, count) for name, count in held.items()])

    def tell(self, event: Event) -> None:
        """Hand the listener an event, with the moves made since the last."""
        if self.listener is None:
            return
        told = event.entry(self.day)
        if self.secret:
            told["secret"] = True
        elif self.unseen and not event.secret and names_any(event, self.unseen):
            told["unseen"] = True
        if self.matter:
            told["matter"] = self.matter
        if self.moves:
            told["moves"] = self.moves
            self.moves = []
        self.listener(told)
