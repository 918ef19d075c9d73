"""The map, and a page of several places, in a real browser."""

import re

import pytest
from browser import chromium, opened

from sim import api
from sim.core.hexes import hex_at, neighbours, steps_between
from sim.core.money import format_money
from sim.log.run import Run
from sim.views.day import viewed

TRAP = '</script><img src=x onerror="window.hit=1">'
TERRAINS = ["forest", "hills", "mountains", "swamp", "jungle", "desert", "tundra", "coast", "water"]
PEOPLE = """
name = "Hold"
beds = 0
store = { treasury = "9 gp", stock = { rations = 500 } }
settlers = [
    { name = "Wren", player = true, carries = { rations = 15 } },
    { name = "Ada", carries = { rations = 15 } }, { count = 4 },
]
"""


def typed_land():
    ground = {hex_at(column, row): "plains" for column in range(1, 13) for row in range(1, 6)}
    ground |= {hex_at(n, 5): name for n, name in enumerate([*TERRAINS, "ash"], 1)}
    hexes = {hex: f'{{ terrain = "{name}" }}' for hex, name in ground.items()}
    hexes["0602"] = f"{{ terrain = 'plains', name = '{TRAP}', features = ['tower', '{TRAP}'] }}"
    hexes["1204"] = '{ terrain = "hills", name = "The Pit", secret = true }'
    return (
        f"{PEOPLE}terrain.ash.speed = '50%'\n"
        'sites.lick = { activity = "hunt", stock = 90, at = "0904", hidden = 900 }\n'
        '[map]\nhome = "0202"\nroads = ["0202-1202"]\nrivers = ["0905-0901"]\n[hexes]\n'
    ) + "\n".join(f"{hex} = {table}" for hex, table in hexes.items())


def played(folder, scenario):
    (folder / "land.toml").write_text(scenario, encoding="utf-8")
    api.run(folder / "land.toml", 1, seed=2, out=folder / "run")
    return folder / "run"


@pytest.fixture(scope="module")
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    run = played(tmp_path_factory.mktemp("map"), typed_land())
    api.record(run, "travel", "Wren", "to", "1102")
    api.record(run, "found", "Eastcamp", "at", "0403", "with", "Ada")
    api.advance(run, 4)
    api.record(run, "cache", "Hoard", "with", "2", "rations", "from", "Wren")
    api.record(run, "give", "Eastcamp", "3", "gp")
    api.export(run, "html", run.parent / "gm")
    api.export(run, "html", run.parent / "players", players=True)
    return run


@pytest.fixture(scope="module")
def page(browser, run):
    with opened(browser, run.parent / "gm/report.html") as page:
        yield page


def point_at(page, hex):
    """Where that hex's number is."""
    page.locator(".m-frame").scroll_into_view_if_needed()
    box = page.locator(f".m-numbers text:text-is('{hex}')").bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"]


def told(page):
    return page.text_content(".m-here")


def test_the_pages_hexes_are_the_engines(page):
    hexes = ["0101", "0202", "-0103", "00-01", "104.112", "99.100", "-120.05"]
    around = "(hex) => Grid.SIDES.map((side) => Grid.name(Grid.beside(Grid.read(hex), side)))"
    apart = "([one, other]) => Grid.steps(Grid.read(one), Grid.read(other))"
    for hex in hexes:
        assert page.evaluate(around, hex) == list(neighbours(hex))
        assert page.evaluate(apart, [hex, "0507"]) == steps_between(hex, "0507")


def test_parties_and_the_veil_move_with_the_slider(page, run):
    walked = set()
    for today, _ in viewed(Run.open(run).days()):
        page.fill("#slider", str(today.day))
        shown = page.eval_on_selector_all(
            "#map [data-hex]", "(all) => all.map((g) => g.dataset.hex)"
        )
        assert sorted(shown) == sorted(party.at for party in today.colony.parties)
        assert page.locator(".m-stage .m-steps").count() == (today.day > 1)
        page.mouse.move(*point_at(page, "0803"))
        assert ("do not know it" in told(page)) == ("0803" not in today.map.explored)
        walked |= set(shown)
    assert len(walked) > 2
    assert "0803" in today.map.explored


def test_pointing_tells_what_is_there_and_text_stays_text(page):
    page.fill("#slider", "5")
    for hex, words in [
        ("0602", f"{TRAP}: plains, tower, {TRAP}, road."),
        ("0904", "lick: hunt, not found yet"),
        ("0904", "Plains, river, coast."),
        ("0403", "Eastcamp: 1 person"),
        ("1102", "Hoard: 2 rations."),
        ("1204", "GM only"),
        ("1005", "Ash, coast."),
    ]:
        page.mouse.move(*point_at(page, hex))
        assert f"Hex {hex}" in told(page) and words in told(page)
    assert page.locator("img").count() == 0


def test_every_terrain_can_be_told_apart_without_colour(page):
    drawings = page.evaluate("""() => [...document.querySelectorAll(".m-key li:has(.m-swatch)")]
        .map((li) => [li.textContent, li.querySelector(".m-pen").innerHTML])""")
    assert {name for name, _ in drawings} == {"plains", *TERRAINS, "ash"}
    assert len({drawing for _, drawing in drawings} - {""}) == len(drawings)


def test_a_river_drawn_from_its_mouth_flows_to_the_water(page):
    flow = page.evaluate("[...Land(DATA.map).flow].map(([hex, above]) => [Grid.name(hex), above])")
    assert dict(flow) == {"0902": 1, "0903": 2, "0904": 3, "0905": 4}


def test_the_keyboard_goes_from_hex_to_hex_and_leaves_the_day(page):
    page.fill("#slider", "0")
    page.keyboard.press("Tab")
    for key in ("Home", "ArrowRight", "ArrowDown"):
        page.keyboard.press(key)
    assert "Hex 0303" in told(page)
    assert page.inner_text("#day") == "0"
    page.focus("#slider")
    page.mouse.click(*point_at(page, "0501"))
    page.keyboard.press("ArrowRight")
    assert "Hex 0501" in told(page)
    assert page.inner_text("#day") == "1"


def test_one_place_is_shown_at_a_time(page, run, frontier):
    state = frontier("replay", run, "--json").json
    page.fill("#slider", "5")
    coins = {"gp": 100, "sp": 10, "cp": 1}
    assert page.inner_text("#treasury") == format_money(state["summary"]["treasury"], coins)
    for key in ("population", "food_days"):
        assert page.inner_text(f"#{key}") == str(state["summary"][key])
    assert page.locator("#picture .person").count() == 4
    assert "4 without a roof" in page.text_content("#picture")
    assert not re.search("Wren|Ada", page.inner_text("#crews") + page.text_content("#picture"))
    assert "Wren" in page.inner_text("#abroad")
    page.click("#settlements button:text-is('Eastcamp')")
    assert page.locator("#crews button").all_inner_texts()[-1] == "Ada"
    assert page.locator("#picture .person").count() == 1
    treasury = format_money(state["holdings"]["store:Eastcamp"]["coin"], coins)
    assert f"Treasury {treasury}." in page.inner_text("#its")
    page.fill("#slider", "0")
    assert page.inner_text("#its") == "Not founded yet."
    page.click("#settlements button:text-is('Hold')")


def test_the_players_see_a_hex_from_the_day_that_they_knew_it(browser, run):
    phone = {"viewport": {"width": 320, "height": 640}, "has_touch": True, "color_scheme": "dark"}
    with opened(browser, run.parent / "players/report.html", **phone) as page:
        assert page.evaluate("document.documentElement.scrollWidth") == 320
        assert page.locator(".m-stage .m-steps").count() == 1
        assert "jungle" not in page.inner_text(".m-key")
        page.click(".m-in")
        page.touchscreen.tap(*point_at(page, "0602"))
        assert "tower" in told(page)
        page.fill("#slider", "0")
        assert told(page) == "Hex 0602Unexplored."
        assert "script" not in page.text_content(".m-stage")


@pytest.mark.parametrize("whose", ["gm", "players"])
def test_the_map_prints_on_one_sheet(browser, run, whose):
    with opened(browser, run.parent / whose / "map.html") as page:
        assert "Wren's party" in page.text_content(".m-stage")
        for paper, landscape in [("A4", False), ("Letter", False), ("A4", True), ("Letter", True)]:
            sheets = re.findall(rb"/Type /Page\b", page.pdf(format=paper, landscape=landscape))
            assert len(sheets) == 1


def test_a_large_map_opens_on_home_and_draws_what_is_in_sight(browser, tmp_path):
    run = played(tmp_path, f'{PEOPLE}[map]\nsize = [110, 110]\nseed = "wide"')
    api.export(run, "html", tmp_path / "out")
    assert (tmp_path / "out/map.html").stat().st_size < 150_000
    with opened(browser, tmp_path / "out/map.html") as page:
        numbers = page.locator(".m-numbers text")
        home, first = page.evaluate("DATA.map.home"), numbers.all_text_contents()
        assert home in first and len(first) < 1200
        x, y = point_at(page, home)
        page.mouse.move(x, y)
        page.mouse.down()
        page.mouse.move(x + 120, y + 120, steps=3)
        page.mouse.up()
        page.wait_for_function("() => !document.querySelector('.m-stage').style.transform")
        assert numbers.all_text_contents() != first
        assert point_at(page, home) == pytest.approx((x + 120, y + 120), abs=2)
        page.click(".m-back")
        assert numbers.all_text_contents() == first


def test_the_view_follows_the_players_across_a_large_map(browser, tmp_path):
    ground = "".join(f'"{hex_at(column, 1)}" = "plains"\n' for column in range(1, 121))
    run = played(tmp_path, f'{PEOPLE}map.home = "0101"\n[hexes]\n{ground}')
    api.record(run, "put", "Wren", "at", "115.01")
    with opened(browser, api.view(run)) as page:
        assert page.locator(".m-numbers text:text-is('115.01')").count() == 1
        assert page.locator(".m-numbers text:text-is('0101')").count() == 0
        page.fill("#slider", "0")
        page.wait_for_selector(".m-numbers text:text-is('0101')")


def test_with_no_map_a_party_is_still_shown(browser, tmp_path):
    run = played(tmp_path, PEOPLE)
    api.record(run, "travel", "Wren", "and", "Ada", "for", "6", "days")
    api.advance(run, 2)
    files = api.export(run, "html", tmp_path / "out").files
    assert [file.name for file in files] == ["report.html"]
    with opened(browser, files[0]) as page:
        assert page.locator("#map, [href='#map']").count() == 0
        assert page.locator("#abroad button").all_inner_texts() == ["Wren", "Ada"]
        assert "until day 7" in page.inner_text("#abroad")
        assert page.locator("#picture .person").count() == 4
