"""What the players know of buildings, sites, stalls and fortunes."""

from collections import Counter
from typing import Any

from sim import events
from sim.log.book import Book
from sim.views.screen.goods import KnownGoods
from sim.views.screen.names import KnownNames
from sim.world.entities import entity_of, own

TENTHS = 10  # in which people judge what is left at a site


class KnownLand:
    def __init__(self, real: Book, names: KnownNames, goods: KnownGoods) -> None:
        self._real, self._names, self._goods = real, names, goods
        # Buildings go by the names that they are saved under, which say where they stand.
        self._unseen_standing: Counter[str] = Counter()
        self._unseen_planned: Counter[str] = Counter()
        self._raised: set[str] = set()  # those of which any has been finished openly
        self._secret_fortunes: set[tuple[str, str]] = set()  # with their places
        self._price_dice: dict[tuple[str, str], int] = {}  # how many to show, by market and item
        self._secret_rates: set[tuple[str, str]] = set()  # by market and goods

    def hear(self, event: events.Event, told: events.Entry, at_work: bool) -> bool:
        """Take note of an event, and mend what is `told` of it. False if it must not be told.

        With `at_work`, the last event was a builder's day.
        """
        place = event.place
        match event:
            case events.Discovered() if not event.secret:
                self._names.hide("site", event.site, False)
            case events.FortuneStruck(fortune=name) if event.secret:
                if f"fortunes:{name}" not in self._real.values.get(entity_of(place), {}):
                    self._secret_fortunes.add((name, place))
            case events.FortuneStruck():
                self._secret_fortunes.discard((event.fortune, place))
            case events.FortuneEnded() if (event.fortune, place) in self._secret_fortunes:
                self._secret_fortunes.remove((event.fortune, place))
                return False
            case events.OutpostAbandoned():  # another may be founded under its name
                for name in self._real.scenario.buildings:
                    self._unseen_standing[own(name, place)] = 0
                    self._unseen_planned[own(name, place)] = 0
            case events.BuildingBegun() if event.secret:
                self._unseen_planned[own(event.building, place)] += event.count
            case events.BuildingDestroyed():
                told["count"] = self._destroy(event)
                return bool(told["count"])
            case events.BuildingFinished():
                told["count"] = self._finish(event, at_work)
                return bool(told["count"])
            case events.Built(building=name):
                return self.knows_of_work_on(name, place)
            case (
                events.BuildingDamaged(building=name)
                | events.BuildingRepaired(building=name)
                | events.Calamity(building=name)
            ):
                return not self._stands_unseen(own(name, place))
            case events.Travelled(halt="lost"):
                told["halt"] = ""
            case events.PricesMoved():
                meant = [event.market] if event.market else self._real.scenario.markets
                rates, secret = {(market, event.goods) for market in meant}, self._secret_rates
                self._secret_rates = secret | rates if event.secret else secret - rates
            case events.Restocked() | events.Repriced():
                self._count_price_dice(event.market, event.stock)
        return True

    def _finish(self, event: events.BuildingFinished, by_builders: bool) -> int:
        """Gives how many of them the players know of."""
        name = own(event.building, event.place)
        unseen = event.count if event.secret else 0
        if by_builders:
            unseen = min(event.count, self._unseen_planned[name])
            self._unseen_planned[name] -= unseen
        self._unseen_standing[name] += unseen
        if event.standing > self._unseen_standing[name]:
            self._raised.add(name)
        return event.count - unseen

    def _destroy(self, event: events.BuildingDestroyed) -> int:
        """Gives how many of them the players knew of. A secret ruling takes secret ones first."""
        name = own(event.building, event.place)
        hidden = self._unseen_standing[name]
        known = self._real.values.get(f"building:{name}", {}).get("standing", 0) - hidden
        unseen = min(hidden, event.count if event.secret else max(0, event.count - max(0, known)))
        self._unseen_standing[name] -= unseen
        return event.count - unseen

    def _stands_unseen(self, building: str) -> bool:
        """Whether all that stand of that kind are secret."""
        return bool(self._unseen_standing[building]) and building not in self._raised

    def knows_of_work_on(self, building: str, place: str) -> bool:
        saved_as = own(building, place)
        if not (self._unseen_planned[saved_as] or self._unseen_standing[saved_as]):
            return True
        known = self.building(building, place)
        return bool(known["planned"] or known["damaged"])

    def knows_site(self, name: str, place: str) -> bool:
        needs = self._real.scenario.sites[name].building
        unseen = needs and self._stands_unseen(own(needs, place))
        return name in self._names.scenario.sites and not unseen

    def building(self, name: str, place: str) -> dict[str, Any]:
        saved_as = own(name, place)
        values = self._real.values.get(f"building:{saved_as}", {})
        standing = values.get("standing", 0) - self._unseen_standing[saved_as]
        known = {"standing": standing, "damaged": min(standing, values.get("damaged", 0))}
        known["planned"] = max(0, values.get("planned", 0) - self._unseen_planned[saved_as])
        spec = self._names.scenario.buildings.get(name)
        begun = spec and known["planned"] and not self._unseen_planned[saved_as]
        known["progress"] = min(values.get("progress", 0), spec.labour - 1) if spec and begun else 0
        return values | known

    def site(self, name: str, values: dict[str, Any]) -> dict[str, Any]:
        """People see how thin the land is, and never count it."""
        place = values.get("place", "")
        if not self.knows_site(name, place):
            return {}
        spec = self._names.scenario.sites[name]
        full = spec.stock * (100 + values.get("richer", 0)) // 100
        if spec.building:
            full *= self.building(spec.building, place)["standing"]
        tenths = min(TENTHS, round(TENTHS * values.get("stock", 0) / max(1, full)))
        return values | {"stock": full * tenths // TENTHS}

    def place(self, place: str, values: dict[str, Any]) -> dict[str, Any]:
        """A fortune is known to be upon them, but not when it will pass."""
        mended = dict(values)
        for key in values:
            field, _, name = key.partition(":")
            if field == "fortunes":
                mended[key] = int((name, place) not in self._secret_fortunes)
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
            if (field in ("prices", "price_dice") and not held[item]) or (
                field == "rates" and (name, item) in self._secret_rates
            ):
                mended[key] = 0
            elif field == "price_dice" and (name, item) in self._price_dice:
                mended[key] = _fewer_dice(value, max(1, self._price_dice[name, item]))
        return mended


def _fewer_dice(dice: str, count: int) -> str:
    """The first so many faces, with the lowest among them, since it is the price."""
    faces = dice.split()
    kept, lowest = faces[:count], min(faces, key=int)
    return " ".join(kept if lowest in kept else [*kept[:-1], lowest])
