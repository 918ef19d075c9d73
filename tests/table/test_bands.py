"""Markets of other games: stock by price band, and fixed prices."""

from fractions import Fraction

import pytest

from sim import api
from sim.scenario.load import resolve

BANDS = [{"up_to": "1 gp", "count": 6}, {"up_to": "100 gp", "chance": "15%"}]
ITEMS = {
    "pot": {"cost": "1 gp"},
    "harp": {"cost": "101 cp"},
    "ship": {"cost": "101 gp"},
    "relic": {"cost": 1, "rarity": "none"},
}


def borough(**market):
    market = {"prices": "fixed", "bands": BANDS, "every": 1} | market
    people = [{"name": "Kael", "player": True, "purse": "9 gp"}]
    return resolve(
        {"name": "B", "settlers": people, "items": ITEMS, "markets": {"borough": market}}
    )


def test_every_item_goes_by_the_first_band_that_fits():
    scenario = borough()
    stalls = [{it["item"]: it for it in api.shop(scenario, seed=n).stock} for n in range(200)]
    cheap = {name for name, it in scenario.items.items() if it.cost * it.lot <= 100} - {"relic"}
    for stall in stalls:
        assert {name for name, entry in stall.items() if entry["count"] == 6} == cheap
        assert not {"ship", "relic"} & stall.keys()
        assert (stall["pot"]["price"], stall["pot"]["dice"]) == (100, [])
    assert 15 <= sum("harp" in stall for stall in stalls) <= 45  # 30, give or take three sigmas


def test_bands_and_fixed_prices_can_be_had_apart():
    rolled = api.shop(borough(prices="rolled"), seed=1).stock
    assert all(len(entry["dice"]) == entry["count"] for entry in rolled)
    scenario = borough(bands=[])
    stall = api.shop(scenario, roll=12, seed=1)
    assert stall.result == 12 and stall.stock
    for entry in stall.stock:
        assert entry["price"] == scenario.items[entry["item"]].cost * entry["lot"]
    assert api.odds("shop", scenario, seek="pot").money["price, if found"] == 100


def test_the_odds_are_exact():
    scenario = borough()
    assert api.odds("shop", scenario, seek="harp").chances["nothing"] == Fraction(85, 100)
    assert api.odds("shop", scenario, seek="ship").outcomes == {0: 1}
    costs = [it.cost * it.lot for name, it in scenario.items.items() if name != "relic"]
    cheap, dear = sum(c <= 100 for c in costs), sum(100 < c <= 10_000 for c in costs)
    odds = api.odds("shop", scenario)
    assert odds.mean == cheap + Fraction(15, 100) * dear
    assert odds.outcomes[cheap] == Fraction(85, 100) ** dear
    assert odds.means["items"] == 6 * cheap + Fraction(15, 100) * dear


def test_on_a_run_a_search_finds_what_is_there_and_nothing_is_rolled(tmp_path):
    run = api.run(borough(), 1, "1", out=tmp_path / "run", page=False).folder
    api.shop(run, buy="2 pot")
    sought = api.shop(run, seek="pot")
    assert (sought.found, sought.record) == (4, None)
    assert api.shop(run, players=True).stock == api.shop(run).stock
    with pytest.raises(api.Refusal, match="stocked by price"):
        api.shop(run, roll=9)
    with pytest.raises(api.Refusal, match="stocked by price"):
        api.record(run, "seek Kael harp at borough")
    api.export(run, "html", tmp_path / "out")
    [sheet] = [f.read_text() for f in (tmp_path / "out").rglob("*borough*.html")]
    assert "Dice" not in sheet and "lowest die" not in sheet


def test_a_band_that_nothing_can_fall_in_is_refused():
    with pytest.raises(api.Refusal, match="from the cheapest up"):
        borough(bands=BANDS[::-1])
