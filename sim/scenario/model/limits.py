"""The stated limits, all well above real use, and the range of each number in a scenario."""

from typing import Final

from sim.core.units import WHOLE

DAYS: Final = 36_600  # a century
RUNS: Final = 1_000_000  # futures in a batch
SETTLERS: Final = 50_000
EVENTS: Final = 50_000
ITEMS: Final = 50_000
ENTRIES: Final = 1_000  # in any other named table: markets, sites, activities...
DICE: Final = 100  # in one roll
SIDES: Final = 1_000
MODIFIER: Final = 100  # either way
LIKELY_ABILITY: Final = 5  # above this it may be a score, so the GM is asked
COUNT: Final = 10**9  # of anything else
BLOWS: Final = 100_000  # that one fortune deals to buildings, whatever its `damages`
NAME: Final = 200  # characters
TEXT: Final = 20_000
FILE_BYTES: Final = 10_000_000
UNPACKED_BYTES: Final = 100_000_000  # of a workbook, which is a zip
ROWS: Final = 51_000  # of a sheet, not counting empty ones
CELLS: Final = 5_000_000  # in a sheet, from its first cell to its last
MAP_SIDE: Final = 500  # columns, and rows
HEXES: Final = 50_000  # typed under [hexes]
HEX_WORDS: Final = 50  # for one hex of a file
HEX_KINDS: Final = 20_000  # different sets of words, in one file
WAYPOINTS: Final = 100_000  # of all roads and rivers; or the hexes that they cross, if more
MAP_BYTES: Final = 40_000_000  # of a Worldographer map, unpacked
MAP_THINGS: Final = 300_000  # elements in its XML, or lines of a Text Mapper map
IN_CALENDAR: Final = 200  # weekdays, eras, and dates on which seasons begin
LEAP_RULES: Final = 20
YEARS: Final = 10**8  # either side of year 0
NESTING: Final = 20  # tables within tables, and scenarios that extend scenarios

# A whole number is from 0 to COUNT unless its key is listed here. "table.key" wins over "key".
_RANGES: Final = {
    (-MODIFIER, MODIFIER): (
        "str dex con int wis cha acquiring abilities modifier with_tool without_tool checks likes "
        "cold care comfort challenge waste_at ruin_at worked_out walk save frail nursing "
        "favoured plus against renown.by "
        "renown renown.deaths renown.departures renown.famine renown.stage"
    ),
    (1, COUNT): (
        "lot labour stock room coins widespread appropriate rare exceptional "
        "penalty_every hands_per_project worth waste from buy.count sell.count "
        "fewest fewest_porters"
    ),
    (0, COUNT): "store.stock",
    (-COUNT, COUNT): "eras.first_year bonus result",
    (1, DAYS): "markets.every horizon council_every reckoning_every upkeep_every surplus_days "
    "hold.days delay.days "
    "matters.days households.every porters_every review_every market.every",
    (1, MODIFIER): "upset.by cheer.by",
    (0, DAYS): "needs.deadly_after needs.reserve leap_days counts_from "
    "again day days every stays first journey grace",
    (1, SIDES): "die training_die price_die "  # one range cannot be a key twice
    "adult_at eldest childless_at old_at ageless_at doubles_every",
    (1, 24): "hours",
    (0, 10_000): "age",
    (1, 30): "matters.every",
    (0, 20): "scouting needs.penalty",
    (1, MAP_SIDE): "map.size",
    (1, 10_000): "miles",
    (0, SETTLERS): "count standing",
}
_RANGE_OF: Final = {key: span for span, keys in _RANGES.items() for key in keys.split()}

# A percentage is from 0% to 100,000%, but for these.
_SHARES: Final = {
    (0, WHOLE): (
        "spoils breaks activities.danger lost chance strikes loses per_cold per_hunger grave "
        "per_lack "
        "shirks pays famine_share food_share rots notable trained live_well leave_chance "
        "thin_below lingers gleaning likely encounter give.share take.share use.share eat.share "
        "old_age births each_child takes_after courts ties.parts befriends quarrels makes_peace "
        "follows outposts.porters outposts.share mishaps appeals varies slack fades "
        "wears spared land_varies"
    ),
    (WHOLE // 100, 10 * WHOLE): "meals.work rations short_rations quality road",
    (WHOLE // 100, 100 * WHOLE): "prices.percent",
    (0, 10 * WHOLE): "terrain.speed",
}
_SHARE_OF: Final = {key: span for span, keys in _SHARES.items() for key in keys.split()}


def whole_range(table: str, key: str) -> tuple[int, int]:
    """The least and the most that the whole number `key` of `table` can be."""
    return _RANGE_OF.get(f"{table}.{key}") or _RANGE_OF.get(key, (0, COUNT))


def percent_range(table: str, key: str) -> tuple[int, int]:
    return _SHARE_OF.get(f"{table}.{key}") or _SHARE_OF.get(key, (0, 1000 * WHOLE))
