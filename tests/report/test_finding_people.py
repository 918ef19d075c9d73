"""Finding a settler on a run's page, as they were on any day. One page serves every test."""

import pytest
from browser import DESKTOP, chromium, opened

from sim import api, events
from sim.log.run import Run
from sim.report.pages.history import History
from sim.report.saga.lives import Lives
from sim.views.day import DayView

LONG = "Wolfeschlegelsteinhausenbergerdorff the Elder of Llanfairpwllgwyngyll"
COLONY = f"""
name = "Elmstead"
extends = "northern-frontier"
start_date = "20 Wolfmoon 412"
store = {{ treasury = "12345 gp 6 sp 7 cp", stock = {{ rations = 900, wood = 900 }} }}
markets.fair = {{ every = 5, purse = 300 }}
settlers = [
    {{ name = "Ned", str = 1 }}, {{ name = "Nedda" }}, {{ name = "Ada", age = 30 }},
    {{ name = "{LONG}" }},
]
events = [
    {{ day = 2, do = "note", note = "The barn burned, and Nedda nearly died, at death's door" }},
    {{ day = 3, do = "injure", who = "Ada", ailment = "fever", days = 3 }},
    {{ day = 5, do = "set", who = "Ned", key = "str", value = 3 }},
    {{ day = 6, do = "tie", who = "Ada", to = "Nedda", as = "rival" }},
    {{ day = 9, do = "kill", who = "Ned", cause = "a falling elm" }},
    {{ day = 10, do = "untie", who = "Ada", to = "Nedda", as = "rival" }},
    {{ day = 14, do = "arrive", settlers = [{{ count = 125 }}] }},
]
"""
LAST = 14


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    folder = tmp_path_factory.mktemp("people")
    (folder / "colony.toml").write_text(COLONY, encoding="utf-8")
    api.run(folder / "colony.toml", LAST, seed=4, out=folder / "run")
    return folder / "run"


@pytest.fixture(scope="module")
def tab(run):
    with chromium() as browser, opened(browser, run / "report.html") as page:
        yield page


@pytest.fixture
def page(tab):
    yield tab
    tab.evaluate("$('card').close()")


def go(page, day):
    page.evaluate("(day) => { Day.go(day); dispatchEvent(new Event('daysettled')) }", day)


def found(page, box, words, among):
    page.fill(box, words)
    texts = page.locator(among).all_inner_texts()
    page.fill(box, "")
    return texts


def card(page, name, day):
    page.evaluate("$('card').close()")
    go(page, day)
    page.locator(f"#roster button:has(b:text-is('{name}'))").dispatch_event("click")
    return page.inner_text("#card")


def test_graves_and_the_laid_up_have_names_and_cards(page):
    go(page, 4)
    page.click("#picture .person:has-text('Ada, laid up with fever')")
    assert "Ada was laid up with fever" in page.inner_text("#card")
    page.keyboard.press("Escape")
    go(page, 9)
    page.click("#picture .grave:has-text('Ned, died 28 Wolfmoon')")
    assert "a falling elm" in page.inner_text("#card")
    page.keyboard.press("Escape")
    page.click("#picture text:has-text('the graves')")
    assert page.locator("#roster b").all_inner_texts() == ["Ned"]
    page.fill("#who", "")


@pytest.mark.parametrize("part", ["#briefing", "#story", "#annals"])
def test_a_name_is_a_link(page, part):
    go(page, 9)
    page.select_option("#year", index=0)
    page.locator(f"{part} a:text-is('Ned')").first.click()
    assert page.inner_text("#card-name") == "Ned"


def test_a_dagger_and_every_chart_lead_to_their_day(page):
    go(page, 2)
    page.click("#charts .sign:text-is('†')")
    assert (page.inner_text("#day"), page.inner_text("#card-name")) == ("9", "Ned")
    page.keyboard.press("Escape")
    plots = page.locator("#charts .u-over").all()
    assert len(plots) == 6
    for day, plot in enumerate(plots, 3):
        plot.click(position={"x": plot.bounding_box()["width"] * day / LAST, "y": 90})
        assert page.inner_text("#day") == str(day)


def test_a_chart_reads_out_a_day_and_hides_a_series(page):
    chart = page.locator(".chart").first
    plot = chart.locator(".u-over")
    plot.hover(position={"x": plot.bounding_box()["width"] * 10 / LAST, "y": 90})
    assert chart.locator(".reading").inner_text().split()[:4] == ["Day", "10", "people", "3"]
    top = "Charts.plotted(document.querySelector('.chart')).scales.y.max"
    assert page.evaluate(top) > 128
    chart.locator(".legend button:text-is('people')").click()
    assert chart.locator(".legend [aria-pressed=false]").inner_text() == "people"
    assert page.evaluate("Charts.plotted(document.querySelector('.chart')).data[1][1]") == 0


def test_a_search_goes_by_words_and_knows_what_death_is(page):
    lines = found(page, "#search", "Ned", "#annals li")
    assert any("falling elm" in line for line in lines)
    assert not any("barn" in line for line in lines)
    assert len(found(page, "#search", "barn bur", "#annals li")) == 1
    for word in ("dead", "Death"):
        assert ["falling elm" in it for it in found(page, "#search", word, "#annals li")] == [True]
    for day, told in ((4, "has fever"), (12, "had fever")):
        go(page, day)
        assert any("Ada" in it and told in it for it in found(page, "#who", "fever", "#roster > *"))
    go(page, 1)
    assert not found(page, "#who", "fever", "#roster > *")


def test_a_card_is_of_the_sliders_day(page, run):
    strength = "#card .scores div:has-text('str') dd"
    assert "falling elm" not in card(page, "Ned", 4)
    assert page.inner_text(strength) == "+1"
    assert "falling elm" in card(page, "Ned", 12)
    assert page.inner_text(strength) == "+3"
    ties = ["Rival: Nedda" in card(page, "Ada", day) for day in (5, 7, 11)]
    assert ties == [False, True, False]
    assert "Belongings" not in page.text_content("#card")
    page.click("#latest")
    assert api.why(run, "Ada").headline in page.inner_text("#card")


def test_an_export_has_the_dead_as_they_were_last_seen(run):
    cards = {it.name: it for it in History.of(Run.open(run).days()).cards()}
    assert cards["Ned"].abilities["str"] == 3


def test_back_and_reload_keep_the_day_and_the_theme(page):
    go(page, 7)
    page.fill("#search", "falling elm")
    page.click("#annals [data-day]")
    assert page.inner_text("#day") == "9"
    page.go_back()
    page.wait_for_function("() => Day.today() === 7")
    page.click("#theme")
    page.reload()
    assert page.inner_text("#day") == "7"
    assert page.get_attribute("html", "data-theme") == "dark"
    page.fill("#search", "")


def test_it_prints_every_settler_and_every_year(page):
    go(page, LAST)
    shown = (
        "[document.querySelectorAll('#roster [data-settler]').length, $('annals').children.length]"
    )
    assert page.evaluate(shown) == [120, 1]
    everybody = page.evaluate("DATA.settlers.length")
    page.evaluate("dispatchEvent(new Event('beforeprint'))")
    assert page.evaluate(shown) == [everybody, 2]
    page.evaluate("dispatchEvent(new Event('afterprint'))")
    assert page.evaluate(shown) == [120, 1]


def test_it_fits_320_pixels_with_room_to_tap(page):
    page.set_viewport_size({"width": 320, "height": 640})
    go(page, 8)
    page.wait_for_function("() => document.documentElement.scrollWidth === 320", timeout=3000)
    small = """[...document.querySelectorAll("button, nav a, summary, select, input")]
        .filter((n) => n.offsetWidth && Math.min(n.offsetWidth, n.offsetHeight) < 32)
        .map((n) => n.outerHTML)"""
    assert page.evaluate(small) == []
    figure = page.locator("#picture .person:has(+ .person)").first
    name = figure.text_content().partition(",")[0]
    figure.scroll_into_view_if_needed()
    page.mouse.click(figure.bounding_box()["x"] - 12, figure.bounding_box()["y"])  # a near miss
    assert page.locator("#crew button").count() > 1 and page.evaluate(small) == []
    page.locator("#crew button", has_text=name).click()
    assert page.inner_text("#card-name") == name
    card(page, LONG, 13)
    assert page.evaluate("$('card').scrollWidth <= $('card').clientWidth")
    assert page.evaluate(small) == []
    page.set_viewport_size(DESKTOP)


def test_somebody_hurt_at_work_counts_at_that_work(tmp_path):
    api.run("first-winter", 45, seed=10, out=tmp_path / "run", page=False)
    history, hurt = History(), 0
    for book, entries in Run.open(tmp_path / "run").days():
        history.add(book, entries)
        timeline = history.timeline
        mishaps = sum(
            it["event"] == "injured" and it.get("cause") in book.scenario.activities
            for it in entries
        )
        abed = sum(n for job, _, n in timeline.crews(book.day) if job.kind == "ill")
        assert abed <= timeline.on("figures", book.day).get("ill", 0) - mishaps
        hurt += mishaps
    assert hurt


def test_spells_of_hunger_are_told_apart(run):
    today, lives = DayView.of(Run.open(run).book, False), Lives()
    missed = [
        events.WentHungry(who="Ada", hunger=100, cause="no food", day=day)
        for day in (1, 2, 3, 12, 13, 14)
    ]
    lives.see(today, missed, [])
    assert [it.day for it in lives.told(today, "Ada") if "suppers" in it.text] == [1, 12]
