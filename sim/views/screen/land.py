"""What the players know of buildings, sites, stalls and fortunes."""

from collections import Counter
from typing import Any

from sim import events
from sim.log.book import Book
from sim.views.screen.goods import KnownGoods
from sim.views.screen.names import KnownNames

TENTHS = 10  # in which people judge what is left at a site


class KnownLand:
    def __init__(self, real: Book, names: KnownNames, goods: KnownGoods) -> None:
        self._real, self._names, self._goods = real, names, goods
        self._unseen_standing: Counter[str] = Counter()
        self._unseen_planned: Counter[str] = Counter()
        self._raised: set[str] = set()  # kinds of building that have been finished openly
        self._secret_fortunes: set[str] = set()
        self._price_dice: dict[tuple[str, str], int] = {}  # how many to show, by market and item
        self._at_work = False  # the last event was a builder's day

    def hear(self, event: events.Event, told: events.Entry) -> bool:
        """Take note of an event, and mend what is `told` of it. False if it must not be told."""
        at_work, self._at_work = self._at_work, isinstance(event, events.Built)
        match event:
            case events.Discovered() if not event.secret:
                self._names.hide("site", event.site, False)
            case events.FortuneStruck(fortune=name) if event.secret:
                if f"fortunes:{name}" not in self._real.values.get("colony", {}):
                    self._secret_fortunes.add(name)
            case events.FortuneStruck():
                self._secret_fortunes.discard(event.fortune)
            case events.FortuneEnded() if event.fortune in self._secret_fortunes:
                self._secret_fortunes.remove(event.fortune)
                return False
            case events.BuildingBegun() if event.secret:
                self._unseen_planned[event.building] += event.count
            case events.BuildingFinished():
                told["count"] = self._finish(event, at_work)
                return bool(told["count"])
            case events.Built(building=name):
                return self.knows_of_work_on(name)
            case (
                events.BuildingDamaged(building=name)
                | events.BuildingRepaired(building=name)
                | events.Calamity(building=name)
            ):
                return not self._stands_unseen(name)
            case events.Restocked() | events.Repriced():
                self._count_price_dice(event.market, event.stock)
        return True

    def _finish(self, event: events.BuildingFinished, by_builders: bool) -> int:
        """Gives how many of them the players know of."""
        name = event.building
        unseen = event.count if event.secret else 0
        if by_builders:
            unseen = min(event.count, self._unseen_planned[name])
            self._unseen_planned[name] -= unseen
        self._unseen_standing[name] += unseen
        if event.standing > self._unseen_standing[name]:
            self._raised.add(name)
        return event.count - unseen

    def _stands_unseen(self, building: str) -> bool:
        """Whether all that stand of that kind are secret."""
        return bool(self._unseen_standing[building]) and building not in self._raised

    def knows_of_work_on(self, building: str) -> bool:
        if not (self._unseen_planned[building] or self._unseen_standing[building]):
            return True
        known = self.building(building, self._real.values.get(f"building:{building}", {}))
        return bool(known["planned"] or known["damaged"])

    def knows_site(self, name: str) -> bool:
        spec = self._names.scenario.sites.get(name)
        needs = self._real.scenario.sites[name].building
        return spec is not None and not (needs and self._stands_unseen(needs))

    def building(self, name: str, values: dict[str, Any]) -> dict[str, Any]:
        planned = values.get("planned", 0)
        standing = values.get("standing", 0) - self._unseen_standing[name]
        known = {"standing": standing, "damaged": min(standing, values.get("damaged", 0))}
        known["planned"] = max(0, planned - self._unseen_planned[name])
        spec = self._names.scenario.buildings.get(name)
        begun = spec and known["planned"] and not self._unseen_planned[name]
        known["progress"] = min(values.get("progress", 0), spec.labour - 1) if spec and begun else 0
        return values | known

    def site(self, name: str, values: dict[str, Any]) -> dict[str, Any]:
        """People see how thin the land is, and never count it."""
        if not self.knows_site(name):
            return {}
        spec = self._names.scenario.sites[name]
        full = spec.stock
        if spec.building:
            real = self._real.values.get(f"building:{spec.building}", {})
            full *= self.building(spec.building, real)["standing"]
        tenths = min(TENTHS, round(TENTHS * values.get("stock", 0) / max(1, full)))
        return values | {"stock": full * tenths // TENTHS}

    def colony(self, values: dict[str, Any]) -> dict[str, Any]:
        """A fortune is known to be upon them, but not when it will pass."""
        mended = dict(values)
        for key in values:
            field, _, name = key.partition(":")
            if field == "fortunes":
                mended[key] = int(name not in self._secret_fortunes)
        return mended

    def _count_price_dice(self, market: str, stock: list[events.StallEntry]) -> None:
        """A price has a die for each one in stock, and so for each one that is unseen."""
        account = f"market:{market}"
        for entry in stock:
            item = entry["item"]
            self._price_dice.pop((market, item), None)
            if self._goods.unseen[account][item]:
                self._price_dice[market, item] = self._goods.known[account][item] // entry["lot"]

    def market(self, name: str, values: dict[str, Any]) -> dict[str, Any]:
        mended, held = dict(values), self._goods.known[f"market:{name}"]
        for key, value in values.items():
            field, _, item = key.partition(":")
            if field in ("prices", "price_dice") and not held[item]:
                mended[key] = 0
            elif field == "price_dice" and (name, item) in self._price_dice:
                mended[key] = _fewer_dice(value, max(1, self._price_dice[name, item]))
        return mended


def _fewer_dice(dice: str, count: int) -> str:
    """The first so many faces, with the lowest among them, since it is the price."""
    faces = dice.split()
    kept, lowest = faces[:count], min(faces, key=int)
    return " ".join(kept if lowest in kept else [*kept[:-1], lowest])
