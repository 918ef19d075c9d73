"""A scenario as it was understood."""

import textwrap
from collections.abc import Iterator, Sequence

from sim.report.terminal.calendars import calendar_lines
from sim.report.terminal.maps import map_lines
from sim.report.terminal.places import Spots, place_rows, site_rows
from sim.report.text.words import in_figures, money
from sim.scenario.load import to_data
from sim.scenario.model.commands import Arrive, Schedulable
from sim.scenario.model.scenario import Scenario
from sim.scenario.model.shapes import is_named, record
from sim.scenario.model.specs import MarketSpec, NeedSpec, SettlerSpec
from sim.scenario.toml.values import LONG_FORMS
from sim.world.catalogue import banded
from sim.world.map.atlas import Atlas

_SHOWN = 25
_WIDTH = 100
_SHOWN_APART = ("items", "markets", "terrain", "hexes", "places")
_RARITIES = {short: word for word, short in LONG_FORMS.items()} | {"none": "never sold"}


def checked(
    scenario: Scenario,
    assumed: list[str],
    warnings: list[str],
    whole: bool,
    atlas: Atlas | None,
    spots: Spots,
) -> str:
    """Unless it is wanted `whole`, a long list is cut short."""
    most = None if whole else _SHOWN
    lines = list(_understood(scenario, most))
    if atlas:
        lines += ["\nMap", *(_wrapped("  ", line) for line in map_lines(atlas))]
        lines += _section("Places", place_rows(atlas), most)
        lines += _section("Sites on the map", site_rows(atlas, spots), most)
    for heading, remarks in (("Assumed", assumed), ("Look at these", warnings)):
        if remarks:
            lines += [f"\n{heading}", *(_wrapped("  - ", remark) for remark in remarks)]
    lines.append("\nIt will run, but see above." if warnings else "\nNo faults found.")
    return "\n".join(lines)


def shelf(about: dict[str, str]) -> str:
    """Scenarios by name, with what each is about."""
    indent = max(map(len, about), default=0) + 2
    return "\n".join(
        _wrapped(name.ljust(indent), " ".join(text.split())) for name, text in about.items()
    )


def _understood(it: Scenario, most: int | None) -> Iterator[str]:
    seed = f", seed {it.seed}" if it.seed else ""
    first = ", ".join(filter(None, [it.date(1).weekday, str(it.date(1))]))
    yield f"{it.name}: {in_figures(it.days, 'day')} from {first}{seed}"
    if remarks := list(calendar_lines(it.calendar)):
        yield from ("\nCalendar", *(_wrapped("  ", line) for line in remarks))
    heads = sum(1 if settler.name else settler.count for settler in it.settlers)
    yield from _section(f"Settlers ({heads:,})", [_settler(s, it) for s in it.settlers], most)
    stock = _counts({str(item): count for item, count in it.store.stock.items()}) or "no stock"
    yield "\nStore\n" + _wrapped("  ", f"{money(it.store.treasury, it.coins)}; {stock}")
    items = [
        (name, money(item.cost, it.coins), f"load {item.load / 100:g}", _RARITIES[item.rarity])
        for name, item in it.items.items()
    ]
    # A scenario's own items come after its bases', and are the ones that the GM is checking.
    yield from _section(f"Items ({len(items):,})", items, most, last=True)
    yield from _section("Needs", [_need(*each) for each in it.needs.items()], most)
    yield from _section("Markets", [_market(*each, it) for each in it.markets.items()], most)
    events = [_event(event, it) for event in sorted(it.events, key=lambda event: event.day or 0)]
    yield from _section("Events", events, most)
    yield ""
    for key, field in record(Scenario).fields.items():
        if is_named(field.shape) and key not in _SHOWN_APART and getattr(it, field.name):
            yield _wrapped(f"{key.capitalize():12}", ", ".join(getattr(it, field.name)))


def _settler(it: SettlerSpec, scenario: Scenario) -> tuple[str, str]:
    facts = []
    for key, field in record(SettlerSpec).fields.items():
        value = getattr(it, field.name)
        if value and key not in ("name", "count", "note", "secret"):
            if key == "purse":
                value = money(value, scenario.coins)
            facts.append(_fact(key, f"{value:+}" if type(value) is int and key != "age" else value))
    return it.name or f"{it.count:,} rolled up", "; ".join(facts)


def _need(name: str, need: NeedSpec) -> tuple[str, str, str]:
    kills = f"kills from day {need.deadly_after} without" if need.deadly_after else "never kills"
    return name, f"{need.daily / 100:g} {need.item} a day each", f"{need.lack_of(name)} {kills}"


def _market(name: str, market: MarketSpec, it: Scenario) -> tuple[str, ...]:
    every = "every day" if market.every == 1 else f"every {market.every} days"
    stage = f", from the stage {market.stage}" if market.stage else ""
    return name, every, f"purse {money(market.purse, it.coins)}{stage}", _stocking(market, it)


def _stocking(market: MarketSpec, it: Scenario) -> str:
    """How it differs from WYSIWYG with rolled prices, if it does."""
    parts = ["fixed prices"] if market.prices == "fixed" else []
    if market.bands:
        stocked = len(banded(it, market))
        parts.append(f"{stocked:,} of {len(it.items):,} items fall in its price bands")
    return "; ".join(parts)


def _event(it: Schedulable, scenario: Scenario) -> tuple[str, str, str]:
    data = to_data(it)
    if "coin" in data:
        data["coin"] = money(data["coin"], scenario.coins)
    if isinstance(it, Arrive):
        data["settlers"] = [
            settler.name or f"{settler.count:,} rolled up" for settler in it.settlers
        ]
    facts = [_fact(key, value) for key, value in data.items() if key not in ("day", "do")]
    return f"day {it.day}", it.do, textwrap.shorten("; ".join(facts), 200, placeholder="...")


def _fact(key: str, value: object) -> str:
    if isinstance(value, dict):
        value = _counts(value)
    elif isinstance(value, list | tuple):
        value = ", ".join(map(str, value))
    return key if value is True else f"{key} {value}"


def _counts(counts: dict[str, int]) -> str:
    return ", ".join(f"{count} {item}" for item, count in counts.items())


def _section(
    heading: str, rows: Sequence[tuple[str, ...]], most: int | None, last: bool = False
) -> Iterator[str]:
    """Rows in columns: the first `most` of them, or the `last`."""
    shown = rows[-most:] if most and last else rows[:most]
    if shown:
        yield f"\n{heading}"
    widths = [max(map(len, column)) for column in zip(*shown, strict=True)]
    for *cells, end in shown:
        yield _wrapped(
            "  " + "".join(c.ljust(w + 2) for c, w in zip(cells, widths, strict=False)), end
        )
    if len(rows) > len(shown):
        yield f"  and {len(rows) - len(shown):,} more, which --all lists"


def _wrapped(start: str, text: str) -> str:
    lines = textwrap.wrap(
        text, max(_WIDTH - len(start), 40), break_on_hyphens=False, break_long_words=False
    )
    return (start + ("\n" + " " * len(start)).join(lines)).rstrip()
