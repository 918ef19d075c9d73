"""The GM's screen in Chromium, through one real server on loopback."""

import json
import os
import re
import shutil
import subprocess
import sys
from types import SimpleNamespace

import pytest
from browser import chromium
from playwright.sync_api import expect
from screens import PAGES

from sim import api


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder, elsewhere = tmp_path_factory.mktemp("served"), tmp_path_factory.mktemp("elsewhere")
    command = [sys.executable, "-m", "sim", "serve", folder, "--port", "0", "--no-open", "--json"]
    os.utime(elsewhere, ns=(0, 0))
    env = os.environ | {"TMPDIR": str(elsewhere)}
    server = subprocess.Popen(command, stdout=subprocess.PIPE, env=env)
    with server, chromium() as browser:
        try:
            page = browser.new_context(viewport={"width": 1280, "height": 900}).new_page()
            page.set_default_timeout(10_000)
            faults = []
            page.on("pageerror", lambda error: faults.append(str(error)))
            page.on("request", lambda it: "//127.0.0.1:" in it.url or faults.append(it.url))
            page.goto(json.loads(server.stdout.readline())["url"])
            yield SimpleNamespace(
                server=server,
                folder=folder,
                elsewhere=elsewhere,
                page=page,
                root=page.url,
                faults=faults,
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
    gm.keyboard.press("Enter")  # which moves on, and begins nothing
    gm.keyboard.type("Kit, Mara Voss\nOdo")
    gm.get_by_label("Exiles Five exiles").check()
    gm.get_by_text("Drop in your own").click()
    roster = {"name": "folk.csv", "mimeType": "text/csv", "buffer": b"Name\nHob\n"}
    gm.locator("[name=roster]").set_input_files(roster)  # which is read, and begins nothing
    expect(gm.locator("#as-read")).to_contain_text("Hob")
    sheet = {"name": "gear.csv", "mimeType": "text/csv", "buffer": b"Item,Cost\nSpyglass,9\n"}
    gm.locator("[name=catalogue]").set_input_files(sheet)
    gm.get_by_label("In which coin").fill("gp")
    gm.get_by_role("button", name="Begin").click()
    expect(gm.locator("#party .name")).to_have_text(["Kit", "Mara Voss", "Odo"])
    assert api.status(site.folder / "thornwater").book.scenario.items["Spyglass"].cost == 900


def test_a_dropped_file_is_only_read_until_it_is_brought_in(gm):
    gm.open("files")
    roster = {"name": "folk.csv", "mimeType": "text/csv", "buffer": b"Name\nHob\n"}
    gm.locator("[name=roster]").set_input_files(roster)
    expect(gm.locator("#as-read h3")).to_have_text("How it is read")
    assert not gm.texts()
    gm.get_by_text("Bring it in").click()
    expect(gm.locator("#as-read h3")).to_have_text("Brought in")
    assert api.who(gm.run, "Hob").fate is None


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


def test_a_page_goes_on_following_after_an_answer_breaks_off(gm):
    gm.open()
    gm.evaluate("""() => {
        const whole = Response.prototype.text;
        Response.prototype.text = async () => {
            Response.prototype.text = whole;
            throw new TypeError("Failed to fetch");
        };
        return Live.refresh();
    }""")
    api.advance(gm.run, 1)
    expect(gm.locator("#heading")).to_contain_text("(day 4)")


def test_a_preview_and_an_upload_keep_even_their_copies_in_the_folder(site, gm):
    gm.open()
    gm.click("#peek")
    gm.get_by_text("Let it happen").click()
    expect(gm.locator("#heading")).to_contain_text("(day 10)")
    big = {"name": "big.zip", "mimeType": "application/zip", "buffer": bytes(1_100_000)}
    sent = gm.request.post(
        f"{site.root}open", multipart={"archive": big}, headers={"Origin": site.root[:-1]}
    )
    assert "no campaign" in sent.text()  # it was too big to be kept in memory
    assert site.elsewhere.stat().st_mtime_ns == 0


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
    gm.check("#buyer-store")
    gm.reload()
    expect(gm.locator("#buyer-store")).to_be_checked()
    gm.get_by_role("radio", name="Kael").check()
    gm.fill("#find", "unicorn")
    expect(gm.locator(".unfound")).to_be_visible()
    gm.fill("#find", "")
    gm.locator("#item").press_sequentially("rations\n")  # which neither buys nor sells
    expect(gm.locator("#price")).to_be_focused()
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
    expect(gm.locator("#set-out")).to_have_count(0)
    gm.click("#march")
    expect(gm.locator("#said")).to_contain_text("(day 4). Stopped: Kael")
    gm.get_by_text("Change what is here").click()
    gm.get_by_label("Name").fill("Crow Knoll")
    gm.get_by_label("Terrain").select_option("hills")
    gm.get_by_label("Another feature").fill("ruin")
    gm.keyboard.press("Enter")
    expect(gm.locator("#hex h2")).to_have_text(f"Crow Knoll, {north}")
    expect(gm.locator(".m-here")).to_contain_text("Crow Knoll: hills, ruin")


def test_odds_follow_what_is_asked_and_the_day_is_recorded_with_real_dice(gm):
    gm.open("odds")
    gm.locator("tr", has_text="Forage").get_by_role("link").click()
    gm.fill("#modifier", "2")
    gm.keyboard.press("Enter")
    expect(gm.locator("#odds .lead")).to_contain_text("modifier +2")
    gm.fill("#faces", "15")
    gm.keyboard.press("Enter")
    expect(gm.locator("#said")).to_contain_text("forage Kael rolled 15 --modifier 2")


def test_the_chronicle_is_searched_by_whole_words(gm):
    api.record(gm.run, "kill Bram by a ram")
    gm.open("players")
    gm.keyboard.press("7")
    gm.get_by_label("Search the chronicle").fill("ram")  # which is in Bram's name, too
    gm.keyboard.press("Enter")
    expect(gm.locator("#chronicle h2")).to_have_text("1 line with “ram”")
    gm.locator("#chronicle").get_by_role("link", name="Bram").click()
    expect(gm.locator("#portrait")).to_contain_text("spare them")


def test_a_name_leads_to_a_life_and_a_tie_to_another_at_any_width(gm):
    gm.set_viewport_size({"width": 320, "height": 640})
    for path in sorted(PAGES, key="people".__eq__):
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


def test_what_ifs_and_a_rules_values_are_compared_and_change_nothing(gm):
    before = (gm.run / "events.jsonl").read_bytes()
    gm.open("forecasts")
    gm.get_by_text("Or try a rule").click()
    asked = {"days": "5", "runs": "6", "what_ifs": "kill Ada tomorrow", "goals": "at least 6 alive"}
    for name, typed in (asked | {"rule": "policy.rations", "values": "75%, 50%"}).items():
        gm.locator(f"[name={name}]").first.fill(typed)
    gm.keyboard.press("Enter")
    expect(gm.locator("#progress")).to_contain_text("Played 24 futures")
    rows = gm.get_by_label("Side by side").locator("tbody tr")
    expect(rows).to_have_text(
        [
            re.compile(it)
            for it in [r"As things stand\s+under", r"tomorrow\s+over", "at 75%", "at 50%"]
        ]
    )
    assert (gm.run / "events.jsonl").read_bytes() == before
    api.record(gm.run, "note Something")
    expect(gm.locator("#progress")).to_contain_text("has changed since this was asked")


def test_a_matters_options_are_weighed_and_one_is_chosen(gm):
    api.record(gm.run, "matter quarrel with Ada")
    gm.open("forecasts")
    gm.fill("[name=days]", "5")
    gm.fill("[name=runs]", "3")
    gm.get_by_text("Weigh “The missing goat”").click()
    expect(gm.locator("#progress")).to_contain_text("Played 6 futures")
    gm.get_by_label("Choose this: banish").click()
    expect(gm.locator("#said")).to_contain_text("Ada left")


def test_advice_is_taken_with_a_click(site, gm):
    (barren := site.folder / "barren.toml").write_text(
        'name = "Barren"\nsettlers = [{ count = 4, kit = false }]\n'
        "activities = { forage = false, hunt = false }"
    )
    gm.run = api.run(barren, days=0, out=site.folder / "barren", page=False).folder
    gm.open("forecasts")
    gm.fill("[name=days]", "20")
    gm.fill("[name=runs]", "150")
    gm.get_by_text("What would help?").click()
    gm.get_by_text("Do this").first.click()
    expect(gm.locator("#said")).to_contain_text("Record 1")
    assert gm.texts()[0].startswith("give")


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
    """This is the last test, since the server is everybody's."""
    gm.open()
    gm.click("#go")
    expect(gm.locator("#said")).to_contain_text("(day 10)")
    site.server.kill()
    site.server.wait()
    assert api.replay(gm.run).book.day == 10
    gm.click("#go")
    expect(gm.locator("#advance .refusal")).to_contain_text("not answering")
