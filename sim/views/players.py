"""A run's days as the players may know them. Hand-outs are made from these and from nothing else.

Only the kinds of event and the values that are listed here pass, so a new one stays with the GM
until it is added. What a secret did in plain sight is shown, but never its cause.
"""

from collections import Counter
from collections.abc import Iterator
from typing import Any

import attrs

from sim.log.book import Book, Entry
from sim.log.run import Run
from sim.scenario.load import from_data
from sim.scenario.model.scenario import Scenario
from sim.views.day import DayView
from sim.views.job import JobView
from sim.views.stall import item_spec
from sim.world.goods import COIN, SETTLER

UNKNOWN = "unknown ailment"
_EVENTS = """paid_budget learned tool_broke calamity discovered went_hungry
    rationing_began rationing_ended famine_began famine_ended fires_went_out forgiven slaughtered
    caravan_arrived caravan_delayed caravan_lost caravan_left became_commoner arrived party_arrived
    fell_ill injured recovered died grew_restless settled_down left went_away returned wiped_out
    founded season_began weather_changed fortune fortune_ended building_begun building_finished
    building_repaired building_damaged given taken ordered noted"""
_VALUES = {
    "colony": """food_days settler_days season weather fortunes famine rationing fireless wants
        pressing""",
    "settler": """number arrived player abilities trained traits job reason hunger housed ailment
        away restless grievance tally arrears pots wish fate cause fate_day""",
    "site": "stock known",
    "building": "standing damaged planned progress",
    "market": "open prices price_dice",
}
EVENTS = frozenset(_EVENTS.split())
VALUES = {kind: frozenset(keys.split()) for kind, keys in _VALUES.items()}
_STILL_TO_COME: dict[str, Entry] = {"season_began": {"temper": ""}, "went_away": {"days": 0}}
# The scenario's tables, by what an event or a value calls one of their entries.
_TABLES = {
    "item": "items", "site": "sites", "market": "markets", "building": "buildings",
    "fortune": "fortunes", "activity": "activities", "ailment": "ailments", "weather": "weather",
    "season": "seasons", "trait": "traits", "line": "budget", "recipe": "recipes",
}  # fmt: skip
_NAMES = {
    "wants": "item", "pressing": "item", "prices": "item", "price_dice": "item", "wish": "item",
    "fortunes": "fortune", "trained": "activity", "traits": "trait", "pots": "line",
}  # fmt: skip


@attrs.define
class _Known(Book):
    """A book whose scenario is not stored anywhere: it is what the players know of the real one."""

    known: Scenario = attrs.field(kw_only=True)

    @property
    def scenario(self) -> Scenario:
        return self.known


def days_for_players(run: Run) -> Iterator[tuple[Book, list[Entry]]]:
    """As `Run.days`, without secrets, the seed, the future and what is undiscovered."""
    screen = _Screen(from_data(run.header()["scenario"]), run.book.scenario)
    for book, events in run.days():
        told = [seen for event in events if (seen := screen.hear(event))]
        known = screen.book(book)
        colony = [("colony", key, known.summary[key]) for key in ("food_days", "population")]
        roofs = [(SETTLER + name, "housed", housed) for name, housed in screen.roofs(events)]
        yield known, [*told, {"day": book.day, "event": "day_ended", "values": colony + roofs}]


def _patched(told: Any, old: Any, new: Any) -> Any:
    """`told`, with those changes and no others that lead from `old` to `new`."""
    if old == new:
        return told
    if attrs.has(type(new)) and type(told) is type(old) is type(new):
        parts = (attrs.asdict(each, recurse=False) for each in (told, old, new))
        return type(new)(**_patched(*parts))
    if all(isinstance(each, dict) for each in (told, old, new)):
        return {
            key: _patched(told.get(key), old.get(key), new.get(key))
            for key in told | new
            if (key in told or old.get(key) != new[key]) and (key in new or key not in old)
        }
    return new


class _Screen:
    """The GM's screen. It hears every event, and keeps track of what is behind it."""

    def __init__(self, first: Scenario, last: Scenario) -> None:
        self._real = self._told = first
        self._last = last  # a thing that has since been made secret always was
        self._unseen: set[tuple[str, str]] = set()  # by kind and name
        self._unseen |= {("site", n) for n, s in first.sites.items() if s.hidden or s.secret}
        self._stood = {name for name, spec in first.buildings.items() if spec.standing}
        self._gifts: Counter[tuple[str, str]] = Counter()  # by account and item; used up first
        self._pinned: dict[str, dict[str, dict[str, Any]]] = {}  # values from before a secret
        self._shown: dict[str, dict[str, Any]] = {}
        self._settle()

    def _settle(self) -> None:
        """Work out what is hidden, and the scenario without it."""
        hidden, tables = set(self._unseen), dict[str, Any]()
        for kind, table in _TABLES.items():
            told, real, last = (getattr(s, table) for s in (self._told, self._real, self._last))
            hidden |= {(kind, name) for name in real if name not in told}
            if kind != "site":  # a secret site is known once it is found in the open
                specs = [*told.items(), *real.items(), *last.items()]
                hidden |= {(kind, name) for name, spec in specs if getattr(spec, "secret", False)}
            tables[table] = {name: told[name] for name in told if (kind, name) not in hidden}
        self._hidden = hidden
        self._words = {name for _, name in hidden}
        self._scenario = attrs.evolve(
            self._told, about="", seed=None, goals=(), settlers=(), events=(), **tables
        )

    def _hides(self, kind: str, name: object) -> bool:
        if kind == "item" and name != COIN:
            return item_spec(self._scenario, str(name)) is None
        return (kind, name) in self._hidden

    def _hides_account(self, account: str) -> bool:
        kind, _, name = account.partition(":")
        return (kind, name) in self._hidden

    def _hide(self, kind: str, name: str, hidden: bool = True) -> None:
        if hidden != ((kind, name) in self._unseen):
            self._unseen ^= {(kind, name)}
            self._settle()

    def hear(self, event: Entry) -> Entry | None:
        """The event as the players may know it, if they may."""
        kind, secret = event["event"], bool(event.get("secret"))
        if self._follow_gifts(kind, event) and kind in ("tool_broke", "calamity"):
            return None
        if kind == "scenario_changed":
            self._change(from_data(event["scenario"]), secret)
        elif secret:
            self._keep_secret(kind, event)
        else:
            self._reveal(kind, event)
            work = {"who", "activity"} <= event.keys() and ("check" in event or "wage" in event)
            if kind in EVENTS or work:
                return self._retold(kind, event)
        return None

    def _follow_gifts(self, kind: str, event: Entry) -> bool:
        """Keep what a secret brought out of sight as it changes hands. Says if any of it moved."""
        brings, moved = event.get("secret") and kind not in ("died", "left"), False
        for source, target, item, count in event.get("moves", ()):
            if unseen := min(count, self._gifts[source, item]):
                self._gifts[source, item] -= unseen
                moved = True
            if item == COIN or kind in ("given", "taken"):  # once spent or shown, it is known
                unseen = 0
            if (brings or unseen) and not target.startswith("world:"):
                self._gifts[target, item] += count if brings else unseen
        return moved

    def _change(self, new: Scenario, secret: bool) -> None:
        for name, site in new.sites.items():
            if name not in self._real.sites and (site.hidden or site.secret):
                self._unseen.add(("site", name))
            elif not (secret or site.hidden or site.secret) and site != self._real.sites.get(name):
                self._unseen.discard(("site", name))
        if not secret:
            self._told = _patched(self._told, self._real, new)
        self._real = new
        self._settle()

    def _keep_secret(self, kind: str, event: Entry) -> None:
        who = event.get("who", "")
        pinned = self._pinned.setdefault(SETTLER + who, {})
        if kind == "arrived":
            self._hide("settler", who)
        elif kind in ("died", "left"):
            pinned |= {"fate": {"fate": "gone"}, "cause": {}}
        elif kind in ("fell_ill", "injured"):
            pinned |= {"ailment": {"ailment": UNKNOWN}}
        elif kind == "recovered":
            pinned.pop("ailment", None)
        elif kind == "ordered":
            pinned["reason"] = {}
        elif kind == "altered":
            key = event["key"] if event["key"] in VALUES["settler"] else "abilities"
            shown = self._shown.get(SETTLER + who, {})
            pinned[key] = {k: v for k, v in shown.items() if k.partition(":")[0] == key}
        elif kind == "fortune":
            self._hide("fortune", event["fortune"])
        elif kind.startswith("building_") and event["building"] not in self._stood:
            self._hide("building", event["building"])

    def _reveal(self, kind: str, event: Entry) -> None:
        if kind == "discovered":
            self._hide("site", event["site"], False)
        elif kind == "fortune":
            self._hide("fortune", event["fortune"], False)
        elif kind == "building_begun":
            self._stood.add(event["building"])
            self._hide("building", event["building"], False)
        elif kind in ("ordered", "fell_ill", "injured"):
            key = "reason" if kind == "ordered" else "ailment"
            self._pinned.get(SETTLER + event["who"], {}).pop(key, None)

    def _retold(self, kind: str, event: Entry) -> Entry | None:
        told = dict(event)
        if self._hides("site", told.get("site")) and kind != "discovered":
            del told["site"]
        sides = [told[key] for key in ("from", "to") if key in told]
        if self._hides("settler", told.get("who")) or any(map(self._hides_account, sides)):
            return None
        if any(self._hides(key, told[key]) for key in _TABLES if told.get(key)):
            return None
        pinned = self._pinned.get(SETTLER + told.get("who", ""), {})
        if "ailment" in pinned and kind == "recovered":
            told["ailment"] = pinned.pop("ailment")["ailment"]
        if told.get("cause") in self._words or ("ailment" in pinned and "target" in told):
            told["cause"] = "a mishap" if kind == "building_damaged" else ""
            if kind == "died":
                self._pinned.setdefault(SETTLER + told["who"], {})["cause"] = {}
        if "moves" in told:
            told["moves"] = [move for move in told["moves"] if not self._hides("item", move[2])]
        if "items" in told:
            told["items"] = {k: n for k, n in told["items"].items() if not self._hides("item", k)}
            if not told["items"] and not told["coin"]:
                return None
        if kind == "fortune" and told["fortune"] in self._scenario.fortunes:
            told["text"] = self._scenario.fortunes[told["fortune"]].text
        if kind == "arrived":
            for key in ("traits", "trained"):
                told[key] = [name for name in told[key] if not self._hides(_NAMES[key], name)]
        return told | _STILL_TO_COME.get(kind, {})

    def roofs(self, events: list[Entry]) -> Iterator[tuple[str, int]]:
        for event in events:
            for entity, key, value in event.get("values", ()):
                if key == "housed" and not self._hides_account(entity):
                    yield entity.removeprefix(SETTLER), value

    def book(self, real: Book) -> Book:
        """The real book at the day's end, as the players may know it."""
        book = _Known("", real.engine, {}, real.day, since=real.since, known=self._scenario)
        for account, held in real.holdings.items():
            if not self._hides_account(account):
                counts = {item: n - self._gifts[account, item] for item, n in held.items()}
                book.holdings[account] = {
                    item: n for item, n in counts.items() if n > 0 and not self._hides("item", item)
                }
        for entity, values in real.values.items():
            if not self._hides_account(entity):
                book.values[entity] = self._values(entity, values)
        self._shown = book.values
        fates = Counter(v.get("fate") for e, v in book.values.items() if e.startswith(SETTLER))
        colony = book.values.setdefault("colony", {})
        colony |= {"population": fates[None], "arrivals": fates.total()}
        colony |= {"deaths": fates["died"], "departures": fates["left"]}
        (food, mouths), (all_food, all_mouths) = _larder(book), _larder(real)
        days = colony.get("food_days", 0) * food * all_mouths
        colony["food_days"] = days // max(1, all_food * mouths)
        return book

    def _values(self, entity: str, values: dict[str, Any]) -> dict[str, Any]:
        allowed, pinned = VALUES.get(entity.partition(":")[0], ()), self._pinned.get(entity, {})
        shown = {}
        for key, value in values.items():
            field, _, entry = key.partition(":")
            if field not in allowed or field in pinned:
                continue
            if field == "job":
                job = JobView(self._real, value)
                if job.target in self._words or self._hides("item", job.item or COIN):
                    value = job.activity
                if self._hides("activity", job.activity):
                    continue
            elif field == "reason":
                if "ailment" in pinned or any(word in value for word in self._words):
                    continue
            elif self._hides(_NAMES.get(field, field), entry or value):
                continue
            shown[key] = value
        for field, kept in pinned.items():
            if "fate" not in values or field in ("fate", "cause"):
                shown |= kept
        return shown


def _larder(book: Book) -> tuple[int, int]:
    """The meals in camp, and the mouths."""
    home = DayView.of(book).colony.home
    meals = sum(book.scenario.items[food].meals * count for food, count in home.food.items())
    return meals, len(home.present)
