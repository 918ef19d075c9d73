"""A forecast's page, in real Chromium."""

import pytest
from browser import chromium, opened
from forecasts import HOLLOW, THIN, batch, save

MIDDLE_LINE = "Charts.plotted(document.querySelector('[data-band=population]')).data[5]"
TOO_WIDE = "document.documentElement.scrollWidth > innerWidth"
MARKUP = "</script><img src=x onerror=alert(1)><b>%{x}"


@pytest.fixture(scope="module")
def browser():
    with chromium() as browser:
        yield browser


def test_the_page_shows_the_figures_of_the_chosen_variant(frontier, browser):
    vary = ("--vary", "settlers.count=3,1,8")
    told = batch(frontier, save("thin.toml", THIN), *vary, "--runs", 20, "--out", "o")
    with opened(browser, "o/report.html", viewport={"width": 380, "height": 800}) as page:
        assert "settlers.count=3" in page.inner_text("#verdict")
        for variant in told["variants"]:
            page.select_option("#variant", label=variant["name"])
            assert page.evaluate(MIDDLE_LINE) == [
                it["p50"] for it in variant["bands"]["population"]
            ]
            assert variant["examples"]["grim"]["commands"][0] in page.inner_text("#futures")
            gauge = page.locator("#risks tr:visible", has_text="A death").locator(".gauge div")
            assert f"--p: {variant['risks']['any_death']['p']:.3f}" in gauge.get_attribute("style")
            assert not page.evaluate(TOO_WIDE)


def test_advice_is_on_top_and_names_stay_text(frontier, browser):
    site = f'sites."{MARKUP}" = {{ activity = "forage", stock = 900, hidden = 50 }}'
    colony = save("thin.toml", THIN.replace("Thin", MARKUP) + site)
    options = ("--runs=150", "--days=50", "--seed=1", "--jobs=1", "--out=o", "--json")
    actions = frontier("advise", colony, *options).json["advice"]["actions"]
    with opened(browser, "o/report.html", color_scheme="dark") as page:
        assert page.inner_text("h1") == MARKUP
        assert page.inner_text("#verdict").startswith(f"What helps most: find {MARKUP}, though")
        assert page.locator("#advice code").all_inner_texts() == [it["command"] for it in actions]
        assert f"Find {MARKUP}" in page.locator(".legend button").all_text_contents()
        assert page.locator("img").count() == 0


def test_advice_that_is_not_known_yet_shows_what_to_type(frontier, browser):
    options = ("--runs=100", "--days=28", "--seed=1", "--jobs=1", "--out=o", "--json")
    advice = frontier("advise", save("hollow.toml", HOLLOW), *options).json["advice"]
    with opened(browser, "o/report.html") as page:
        assert "not known yet" in page.inner_text("#verdict")
        assert page.locator("#advice code").all_inner_texts() == [advice["settle"]]


def test_one_future_of_no_days_has_a_page(frontier, browser):
    batch(frontier, save("thin.toml", THIN), "--runs", 1, "--days", 0, "--out", "o")
    with opened(browser, "o/report.html") as page:
        assert page.evaluate(MIDDLE_LINE) == [5]
        assert page.locator("#variant").count() == 0
