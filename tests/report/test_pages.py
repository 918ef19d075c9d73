"""A run's page and a market's price list, in a real browser."""

import re
from pathlib import Path

import pytest
from browser import SLIDE, chromium, opened

from sim import api
from sim.core.money import format_money

TRAP = '</script><img src=x onerror="window.hit=1"><a href="//x">%{y}'
COLONY = f"""
name = '{TRAP}'
extends = "northern-frontier"
start_date = "10 Mist 412"
store = {{ treasury = "20 gp", stock = {{ rations = 500, '{TRAP} pie' = 50 }} }}
items.'{TRAP} pie' = {{ cost = 4, meals = 1, rarity = "W" }}
markets.'{TRAP} fair' = {{ every = 5, purse = 300 }}
settlers = [
    {{ name = "Ada", wis = 3, carries = {{ lantern = 1 }}, note = "A surveyor" }},
    {{ name = "Bram" }}, {{ name = '{TRAP}', note = '{TRAP}' }}, {{ count = 10 }},
]
events = [
    {{ day = 9, do = "kill", who = "Bram", cause = "a falling elm" }},
    {{ day = 12, do = "note", note = '{TRAP}' }},
    {{ day = 15, do = "arrive", settlers = [{{ name = "Łucja" }}] }},
]
"""


@pytest.fixture(scope="module")
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    folder = tmp_path_factory.mktemp("pages")
    (folder / "colony.toml").write_text(COLONY, encoding="utf-8")
    api.run(folder / "colony.toml", 25, seed=4, out=folder / "run")
    api.record(folder / "run", "give", "store", "7", "gp")
    api.advance(folder / "run", 5)
    api.view(folder / "run")
    return folder / "run"


@pytest.fixture(scope="module")
def page(browser, run):
    with opened(browser, run / "report.html") as page:
        yield page


def rows(page, table):
    return [row.split("\t") for row in page.locator(f"{table} tbody tr").all_inner_texts()]


@pytest.mark.parametrize("day", [0, 8, 9, 15, 25, 30])
def test_figures_equal_replay(page, run, frontier, day):
    state = frontier("replay", run, "--day", day, "--json").json
    page.fill("#slider", str(day))
    for key in ("day", "population", "deaths", "food_days"):
        assert page.inner_text(f"#{key}") == f"{state['summary'][key]:,}"
    coins = {"gp": 100, "sp": 10, "cp": 1}
    assert page.inner_text("#treasury") == format_money(state["summary"]["treasury"], coins)
    store = {item: f"{n:,}" for item, n in state["holdings"]["store"].items() if item != "coin"}
    assert dict(rows(page, "#store table:first-child")) == store
    assert page.locator("#crews li:not(:has-text('Hungry')) button").count() == int(
        page.inner_text("#population")
    )


def test_the_stall_is_the_one_that_shop_shows(page, run, frontier):
    stock = frontier("shop", run, "--market", f"{TRAP} fair", "--json").json["stock"]
    page.fill("#slider", "30")
    shown = {ware.split("\n")[0].split(" ×")[0]: ware for ware, *_ in rows(page, "#stalls")}
    assert stock
    for ware in stock:
        dice = shown[ware["item"]].split("\n")[1].split()
        assert dice[:12] == list(map(str, sorted(ware["dice"])))[:12]


def test_keys_and_play_move_the_day(page):
    page.fill("#slider", "10")
    page.keyboard.press("ArrowLeft")
    assert "a falling elm" in page.inner_text("#story")
    page.keyboard.press("Shift+ArrowRight")
    assert page.inner_text("#day") == "19"
    page.fill("#slider", "27")
    page.click("#play")
    page.wait_for_function(
        "() => $('day').textContent === '30' && $('play').textContent === 'Play'"
    )


def test_the_picture_follows_the_day(page):
    page.fill("#slider", "8")
    assert "the graves" not in page.text_content("#picture")
    page.fill("#slider", "25")
    assert "the graves 1" in page.text_content("#picture")
    assert "winter" in page.get_attribute("#picture", "class")
    renewed = page.inner_html("#picture")
    page.evaluate("$('picture').replaceChildren(); Day.go(25)")
    assert page.inner_html("#picture") == renewed


def test_search_finds_a_day(page):
    page.fill("#search", "LUCJA nowhere")
    assert page.inner_text("#matches") == "Nothing found"
    page.fill("#search", "Falling ELM")
    assert page.locator("#annals li").count() == 1
    page.click("#annals li [data-day]")
    assert page.inner_text("#day") == "9"
    page.fill("#search", "")
    assert "The colony brought in" not in page.inner_text("#annals")
    page.click("#annals summary")
    page.wait_for_selector("#annals details li:has-text('The colony brought in')")


def test_a_card_opens_by_keyboard_and_says_why(page, run):
    page.fill("#slider", "30")
    page.fill("#who", "bram")
    page.locator("#roster button:has(b:text-is('Bram'))").press("Enter")
    assert api.why(run, "Bram").headline in page.inner_text("#card")
    page.keyboard.press("Escape")
    page.fill("#who", "")
    page.click("#roster button:has(b:text-is('Ada'))")
    assert page.inner_text("#card .scores div:has-text('wis') dd") == "+3"
    card = page.inner_text("#card")
    assert all(words in card for words in ("A surveyor", "lodging", "was a founder of the colony"))
    page.keyboard.press("Escape")


def test_users_text_stays_text(page, run):
    page.fill("#slider", "12")
    assert page.inner_text("h1") == TRAP
    assert TRAP in page.inner_text("#story")
    assert f"{TRAP} pie" in page.locator(".legend button").all_text_contents()
    assert page.locator("img, main a:not([data-settler])").count() == 0
    assert page.evaluate("window.hit") is None
    assert "<" not in page.text_content("#data")


def test_it_fits_a_phone_and_follows_the_theme(browser, run):
    phone = {"viewport": {"width": 360, "height": 700}, "color_scheme": "dark"}
    with opened(browser, run / "report.html", **phone) as page:
        assert page.evaluate("document.documentElement.scrollWidth") == 360
        assert page.locator(".uplot").count() == 6
        ink = "Charts.plotted(document.querySelector('.chart')).axes[0].stroke()"
        assert page.evaluate(ink) == "rgba(233,225,207,1)"
        by_night = page.evaluate(ink)
        page.click("#theme")
        assert page.evaluate(ink) != by_night


@pytest.mark.parametrize(
    ("scenario", "days", "population"),
    [
        ("", 2, "0"),
        ("settlers = [{ count = 3 }]", 0, "3"),
        ('settlers = [{ name = "A" }]\nevents = [{ day = 1, do = "kill", who = "A" }]', 3, "0"),
        ("settlers = [{ count = 400 }]", 2, "400"),
    ],
    ids=["empty", "day 0", "wiped out", "a city"],
)
def test_odd_colonies_have_a_page(browser, tmp_path, scenario, days, population):
    (tmp_path / "odd.toml").write_text(f'name = "Odd"\n{scenario}', encoding="utf-8")
    api.run(tmp_path / "odd.toml", days, seed=1, out=tmp_path / "run")
    with opened(browser, tmp_path / "run/report.html") as page:
        page.evaluate(SLIDE, 3)
        assert page.inner_text("#population") == population
        assert page.locator("#roster button, #picture .person").count() < 300


@pytest.mark.parametrize("wares", [0, 32, 128, 400])
def test_a_price_list_prints_on_one_sheet(browser, tmp_path, wares):
    items = "".join(
        f'"a thing with a long name, number {n}" = {{ cost = 1234, lot = 5, rarity = "W" }}\n'
        for n in range(wares)
    )
    scenario = f'name = "Port"\nmarkets.quay.modifier = -20\n[items]\n{items}'
    gifts = ", ".join(f'"a thing with a long name, number {n}" = 9' for n in range(wares))
    if gifts:
        scenario += f'[[events]]\nday = 1\ndo = "give"\nto = "quay"\nitems = {{ {gifts} }}'
    (tmp_path / "port.toml").write_text(scenario, encoding="utf-8")
    api.run(tmp_path / "port.toml", 1, seed=1, out=tmp_path / "run")
    api.export(tmp_path / "run", "html", tmp_path / "out")
    with opened(browser, tmp_path / "out/prices-quay.html") as page:
        assert page.locator("tbody tr").count() == wares
        page.set_viewport_size({"width": 688, "height": 900})  # A4, within its margins
        page.emulate_media(media="print")
        cut = (
            "[...document.querySelectorAll('html, td')].some((n) => n.scrollWidth > n.clientWidth)"
        )
        assert not page.evaluate(cut)
        assert page.locator("td:has-text('(lot of 5)')").count() == wares
        for paper in ("A4", "Letter"):
            assert len(re.findall(rb"/Type /Page\b", page.pdf(format=paper))) == 1


def test_view_writes_the_page_that_run_wrote_and_opens_it(frontier, monkeypatch):
    shown = []
    monkeypatch.setattr("webbrowser.open", shown.append)
    Path("colony.toml").write_text(COLONY, encoding="utf-8")
    frontier("run", "colony.toml", "--days", 25, "--out", "my run")
    page = Path("my run/report.html")
    played = page.read_bytes()
    page.unlink()
    assert frontier("view", "my run").code == 0
    assert page.read_bytes() == played
    frontier("advance", "my run", "--days", 1)
    frontier("view", "my run", "--no-open")
    assert "on day 26," in page.read_text(encoding="utf-8")
    assert shown == [page.resolve().as_uri()]


def test_a_year_of_fifty_is_small_enough_for_ten(frontier):
    frontier("run", "first-winter", "--days", 0, "--out", "none")
    frontier("run", "first-winter", "--days", 360, "--seed", 1, "--out", "year")
    none, year = (Path(name, "report.html").stat().st_size for name in ("none", "year"))
    assert year < 1_000_000
    assert none + 10 * (year - none) < 10_000_000


@pytest.mark.parametrize("system", ["light", "dark"])
def test_the_colours_follow_the_system_the_switch_and_the_printer(browser, run, system):
    inks = {"light": "rgb(43, 36, 27)", "dark": "rgb(233, 225, 207)"}
    ink = "getComputedStyle(document.body).color"
    with opened(browser, run / "report.html", color_scheme=system) as page:
        seen = [page.evaluate(ink)]
        page.click("#theme")
        seen.append(page.evaluate(ink))
        page.emulate_media(media="print")
        seen.append(page.evaluate(ink))
        styles = page.evaluate("document.querySelector('style').textContent")
    other = "dark" if system == "light" else "light"
    assert seen == [inks[system], inks[other], inks["light"]]
    assert "--night" in styles and "light-dark(" not in styles  # Safari before 17.5 lacks it
