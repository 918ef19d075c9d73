"""The GM's screen in Chromium, through one real server on loopback."""

import json
import os
import shutil
import subprocess
import sys
from types import SimpleNamespace

import pytest
from browser import chromium
from playwright.sync_api import expect

from sim import api


def launch(folder, **more):
    command = [sys.executable, "-m", "sim", "serve", folder, "--port", "0", "--no-open", "--json"]
    server = subprocess.Popen(command, stdout=subprocess.PIPE, **more)
    return server, json.loads(server.stdout.readline())


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder, elsewhere = tmp_path_factory.mktemp("served"), tmp_path_factory.mktemp("elsewhere")
    server, links = launch(folder, env=os.environ | {"TMPDIR": str(elsewhere)})
    with server, chromium() as browser:
        try:
            page = browser.new_context(viewport={"width": 1280, "height": 900}).new_page()
            page.set_default_timeout(10_000)
            faults = []
            page.on("pageerror", lambda error: faults.append(str(error)))
            page.on("request", lambda it: "//127.0.0.1:" in it.url or faults.append(it.url))
            page.goto(links["url"])
            yield SimpleNamespace(
                folder=folder, elsewhere=elsewhere, page=page, root=page.url, faults=faults
            )
        finally:
            server.terminate()


@pytest.fixture
def gm(site, ford_run, request):
    """The page, with a campaign of the test's own as `run`, and `open` to go to a page of it."""
    page = site.page
    page.run = shutil.copytree(ford_run, site.folder / request.node.name[5:40])
    page.open = lambda path="": page.goto(f"{site.root}c/{page.run.name}/{path}")
    page.texts = lambda: [it["text"] for it in api.records(page.run)]
    yield page
    assert not site.faults


def test_a_campaign_is_begun_with_a_catalogue_whose_question_is_answered(site, gm):
    gm.goto(site.root)
    gm.get_by_role("textbox", name="Its name").fill("Thornwater")
    gm.get_by_label("The players' characters").first.fill("Kit")
    gm.get_by_label("Exiles Five exiles").check()
    gm.get_by_text("Drop in your own").click()
    sheet = {"name": "gear.csv", "mimeType": "text/csv", "buffer": b"Item,Cost\nSpyglass,9\n"}
    gm.locator("[name=catalogue]").set_input_files(sheet)
    gm.get_by_label("In which coin").fill("gp")
    gm.get_by_role("button", name="Begin").click()
    expect(gm.locator("#party")).to_contain_text("Kit")
    assert api.status(site.folder / "thornwater").book.scenario.items["Spyglass"].cost == 900


def test_a_double_click_advances_once_and_the_terminal_shows_in_the_page(site, gm):
    gm.open()
    gm.fill("#days", "1")
    gm.dblclick("#go", delay=150)
    expect(gm.locator("#heading")).to_contain_text("(day 4)")
    gm.fill("#until", "death")
    api.record(gm.run, "matter quarrel with Ada")
    gm.get_by_label("Choose banish").click()
    expect(gm.locator("#said")).to_contain_text("Record 2")
    expect(gm.locator("#until")).to_have_value("death")
    assert api.status(gm.run).book.day == 4


def test_a_preview_keeps_even_its_copy_in_the_folder(site, gm):
    before = site.elsewhere.stat().st_mtime_ns
    gm.open()
    gm.click("#peek")
    gm.get_by_text("Let it happen").click()
    expect(gm.locator("#heading")).to_contain_text("(day 10)")
    assert site.elsewhere.stat().st_mtime_ns == before


def test_a_rewind_says_what_it_cuts_and_the_download_opens_again(site, gm):
    gm.open()
    gm.get_by_label("Go back to").fill("1")
    gm.keyboard.press("Enter")
    expect(gm.locator("#sheet")).to_contain_text("This cuts 2 days")
    gm.get_by_role("button", name="Go back").click()
    expect(gm.locator("#heading")).to_contain_text("(day 1)")
    gm.open("files")
    with gm.expect_download() as download:
        gm.get_by_role("link", name="Download").click()
    api.advance(gm.run, 1)
    gm.goto(site.root)
    gm.locator("[name=archive]").set_input_files(download.value.path())
    gm.get_by_role("button", name="Open", exact=True).click()
    expect(gm.locator("#heading")).to_contain_text("(day 1)")


def test_pasted_notes_are_taken_a_line_at_a_time_by_keyboard(gm):
    gm.open()
    gm.keyboard.press("/")
    gm.keyboard.insert_text("- give ada 2 rations\n\n- injure bram for 3 days\nundo")
    for reading in ["give 2 rations to Ada", "injure Bram for 3 days", "what that would cut"]:
        expect(gm.locator("#reading")).to_contain_text(reading)
        gm.keyboard.press("Enter")
    expect(gm.locator("#sheet")).to_contain_text("Take back record 2?")
    gm.keyboard.press("Enter")
    expect(gm.locator("#said")).to_contain_text("Took back record 2")
    expect(gm.locator("#line")).to_have_value("")
    assert gm.texts() == ["give 2 rations to Ada"]


def test_a_refusal_is_beside_its_field_and_what_was_typed_is_kept(gm):
    gm.open("record?do=give")
    gm.locator("[name=items]").fill("rope")
    gm.fill("[name=coin]", "3 groats")
    gm.click("#form .primary")
    expect(gm.locator("label:has([name=coin]) + .refusal")).to_contain_text("groats")
    expect(gm.locator("[name=coin]")).to_be_focused()
    gm.fill("[name=coin]", "3 gp")
    gm.keyboard.press("Enter")
    expect(gm.locator("#records")).to_contain_text("give 1 rope, 3 gp")
    expect(gm.locator("#form .refusal")).to_have_count(0)


def test_the_party_shops_and_goes_to_a_hex(gm):
    api.shop(gm.run, "pedlar", roll=12, want="rope")
    gm.open("shop?market=pedlar")
    gm.get_by_label("Buy rope").click()
    expect(gm.locator("#buyer")).to_contain_text("a rope")
    home = api.status(gm.run).places[0]["at"]
    north = f"{int(home) - 1:04}"
    api.record(gm.run, f"set hexes.{north}.terrain=plains")
    gm.open("party")
    gm.locator(".m-frame").press("ArrowUp")
    gm.keyboard.press("Enter")
    gm.click("#set-out")
    expect(gm.locator("#companies")).to_contain_text(f"Bound for {north}")


def test_a_name_leads_to_a_life_and_a_tie_to_another_at_any_width(gm):
    gm.set_viewport_size({"width": 320, "height": 640})
    for path in ["", "record", "party", "shop", "forecasts", "history", "people"]:
        gm.open(path)
        assert gm.evaluate("document.documentElement.scrollWidth") <= 320, path
    gm.fill("#find", "bram")
    gm.locator(".roll a:visible").click()
    gm.locator(".ties a", has_text="Ada").click()
    expect(gm.locator("#life")).to_contain_text("founder")
    gm.set_viewport_size({"width": 1280, "height": 900})


def test_a_forecast_fills_in_and_is_stopped_while_the_site_is_used(gm):
    gm.open("forecasts")
    gm.fill("[name=runs]", "5000")
    gm.get_by_text("Give the odds").click()
    expect(gm.locator("#outlook")).to_contain_text("So far")
    gm.fill("#line", "note Meanwhile")
    expect(gm.locator("#reading")).to_contain_text("Reads as")
    gm.keyboard.press("Enter")
    expect(gm.locator("#said")).to_contain_text("Meanwhile")
    gm.get_by_role("button", name="Stop").click()
    expect(gm.locator("#progress")).to_contain_text("Stopped after")
    expect(gm.locator("#outlook")).to_contain_text("Famine")


def test_the_players_screen_opens_in_one_click_and_follows(gm):
    gm.open("players")
    with gm.context.expect_page() as opened:
        gm.click("#look")
    theirs = opened.value
    expect(theirs.locator("h1")).to_have_text("The Ford")
    api.record(gm.run, "give Kael a lantern")
    expect(theirs.locator("#party")).to_contain_text("a lantern")
    theirs.close()


def test_an_inline_script_does_not_run(gm):
    gm.open("files")
    gm.evaluate("document.body.append(el('script', {}, 'window.ran = true'))")
    assert gm.evaluate("window.ran") is None


def test_killing_the_server_loses_nothing(site, gm):
    server, links = launch(gm.run)
    with server:
        try:
            gm.goto(links["url"])
            gm.get_by_role("link", name="The Ford").click()
            gm.click("#go")
            expect(gm.locator("#said")).to_contain_text("(day 10)")
        finally:
            server.kill()
    assert api.replay(gm.run).book.day == 10
    gm.click("#go")
    expect(gm.locator("#advance .refusal")).to_contain_text("not answering")
