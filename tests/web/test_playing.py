"""Playing from the screen: each page, and what each form does to the log."""

import html
import io
import re
import time
import zipfile

import pytest
import segno
from screens import PAGES, words

from sim import api
from sim.api.commands import VERBS
from sim.api.live import forecasts, panels
from sim.api.live.players import sight
from sim.scenario.model.shapes import record
from sim.web.screen import Door


def texts(served):
    return [it["text"] for it in api.records(served.run)]


def settled(served, page, **query):
    """Once its work in the background is done."""
    while "data-waiting" in (answer := served.get(page, **query)).text:
        time.sleep(0.02)
    return answer


def test_users_text_stays_text_on_every_page(served):
    name = '<i>Al & "Bo"</i>'
    served.post("submit", do="arrive", **{"settlers.name": name, "settlers.player": "on"})
    served.post("submit", do="note", note="</script><i>x</i>")
    served.post("show")
    answers = [settled(served, page) for page in PAGES]
    answers += [served.get("person", name=name), served.players.get("/")]
    for answer in answers:
        assert answer.status_code == 200 and "<i>" not in answer.text
    assert name in words(served.get("people"))


def test_every_key_of_every_verb_has_a_field(served):
    for do, kind in VERBS.items():
        form = served.get("record", do=do).text.partition('id="form"')[2]
        names = {name.partition(".")[0] for name in re.findall(r'name="([\w.]+)"', form)}
        assert names >= record(kind).fields.keys(), do
    assert '<option value="Bram">' in served.get("record", do="heal").text
    assert '<option value="policy.rations">' in served.get("record", do="set").text


@pytest.mark.parametrize(
    ("fields", "lines"),
    [
        (
            {"do": "give", "to": ["Ada", "Bram"], "items": ["wood", ""], "items:amount": ["2", ""]},
            ["give 2 wood to Ada", "give 2 wood to Bram"],
        ),
        ({"do": "travel", "who": "the party", "days": "2"}, ["travel the party for 2 days"]),
        ({"do": "tie", "who": "Ada", "to": "Kael", "as": "rival"}, ["tie Ada and Kael as rival"]),
        (
            {"do": "work", "who": "Kael", "activity": "forage", "faces": "15"},
            ["forage Kael rolled 15"],
        ),
        ({"do": "cheer", "who": "Everyone", "by": "2"}, ["cheer everyone by 2"]),
        ({"do": "set", "who": "Ada", "key": "wis", "value": "3"}, ["set Ada wis=3"]),
        ({"do": "kill", "who": "Ada", "day": "9", "secret": "on"}, ["kill Ada --day 9 --secret"]),
    ],
)
def test_a_form_makes_the_record_that_its_line_would(served, fields, lines):
    assert f"Record 1: {lines[0]}" in words(served.post("submit", **fields))
    assert texts(served) == lines


@pytest.mark.parametrize(
    ("fields", "field"),
    [
        ({"do": "heal", "by": "Ada"}, "who"),
        ({"do": "forgive"}, "who"),
        ({"do": "heal", "who": "Zebedee"}, "who"),
        ({"do": "give", "coin": "3 groats"}, "coin"),
        ({"do": "give", "items": "unicorn", "items:amount": "1"}, "items"),
        ({"do": "arrive", "settlers.name": "Cora", "settlers.wis": "wise"}, "settlers.wis"),
    ],
)
def test_a_forms_fault_names_its_field(served, fields, field):
    assert f'data-field="{field}"' in served.post("submit", **fields).text
    assert not texts(served)


def test_a_line_is_read_with_the_very_dice_that_it_will_have(served):
    read = words(served.get("read", line="- hunt kael", more=1))
    assert "Reads as hunt Kael" in read and "1 more line to go" in read
    assert not texts(served)
    done = words(served.post("take", line="- hunt kael"))
    assert texts(served) == ["hunt Kael"]
    assert done.removeprefix("Record 1: hunt Kael").partition(" Undo")[0] in read


def test_a_line_that_is_not_understood_offers_one_that_is(served):
    assert (
        'data-offer="give 5 rations to Ada"' in served.get("read", line="gvie Ada 5 rations").text
    )
    assert served.post("take", line="undo").status_code == 422


def test_a_refusal_sends_nobody_to_the_terminal(served):
    for line in ["help", "we argued about the rope for ages"]:
        for answer in [served.get("read", line=line), served.post("take", line=line)]:
            assert "the Record page" in words(answer) and "`" not in answer.text


@pytest.mark.parametrize(
    ("line", "days"), [("advance 3 days", 3), ("Next day.", 1), ("- 2 weeks pass", 14)]
)
def test_a_line_that_passes_time_leads_to_its_preview(served, line, days):
    assert f"preview?days={days}&" in served.get("read", line=line).text


def test_a_title_that_is_a_question_gets_no_full_stop(served):
    api.record(served.run, "set", "matters.quarrel.title=Whose goat?")
    read = served.get("read", line="matter quarrel with Ada")
    api.record(served.run, "matter quarrel with Ada")
    for answer in [read, settled(served, "history"), served.get("preview", days="1")]:
        assert "Whose goat? Ada has a goat" in words(answer)


def test_a_matter_shows_its_options_and_is_decided(served):
    api.record(served.run, "matter quarrel with Ada")
    today = words(served.get(""))
    assert "The missing goat" in today and "Ada leaves for good" in today and "%" in today
    served.post("submit", do="decide", id=api.status(served.run).matters[0]["id"], option="banish")
    assert api.who(served.run, "Ada").fate == "left"


def test_a_preview_changes_nothing_and_an_advance_stops_for_its_reason(served):
    api.record(served.run, "kill Bram", day=5)
    before, asked = served.log, {"days": "20", "until": "death"}
    assert "(day 5)" in words(served.get("preview", **asked))
    assert served.log == before
    assert "Stopped: Bram" in words(served.post("advance", **asked))
    assert 'data-field="until"' in served.post("advance", days="1", until="tea time").text


def test_an_advance_names_what_is_left_to_decide(served):
    api.record(served.run, "matter quarrel with Ada")
    assert "To decide The missing goat" in words(served.post("advance", days="1"))


def test_other_dice_play_the_days_that_their_preview_showed(served):
    seed = re.search(r'"seed": "(\d+)"', served.get("preview", days="1").text)[1]
    assert f'name="seed" value="{seed}"' in served.get("preview", days="1", seed=seed).text
    served.post("advance", days="1", seed=seed)
    assert api.status(served.run).seed == seed


def test_the_form_to_advance_stops_for_a_party_on_the_march_or_in_camp(served):
    assert 'name="until" value=""' in served.get("").text
    for line in ["travel Kael for 4 days", "put Kael at 0202"]:
        api.record(served.run, line)
        assert 'name="until" value="reached, encounter, shortage"' in served.get("").text


def test_a_players_abilities_are_set_on_their_page(served):
    served.post("abilities", name="Kael", dex="+3", wis="-1", con="0")
    assert texts(served) == ["set Kael dex=3", "set Kael wis=-1"]
    assert 'data-field="dex"' in served.post("abilities", name="Kael", dex="high").text


def test_odds_are_those_of_the_terminal_and_leave_out_what_was_for_another_activity(served):
    for activity, asked, stale in [
        ("hunt", {"who": "Ada", "modifier": 2}, {"ability": 4, "makes": "goods", "seek": "rope"}),
        ("craft", {"ability": 2, "trained": True, "challenges": ["hourly"]}, {"who": ""}),
        ("shop", {"who": "Kael", "market": "pedlar", "seek": "rope"}, {"materials": "2 cp"}),
    ]:
        mean = float(api.odds(activity, served.run, **asked).mean)
        told = words(served.get("odds", activity=activity, **asked, **stale))
        assert f"{mean:.3f}".rstrip("0").rstrip(".") in told.partition("On average")[2].split()[:3]
    assert "Zebedee" in words(served.get("odds", who="Zebedee")).partition("Work it out")[2]


def test_the_store_is_a_shop_too(served):
    cost = api.status(served.run).book.scenario.items["rope"].cost
    assert f"rope 3 in stock {cost} cp" in words(served.get("shop", market="store"))


def test_a_market_that_is_away_is_brought_from_its_page(served):
    api.record(served.run, "market tinker like pedlar every 30 days staying 1 day")
    api.advance(served.run, 2)
    assert "Bring it today" in words(served.get("shop", market="tinker"))
    served.post("submit", do="bring", market="tinker")
    assert "Trade with the tinker" in words(served.get("shop", market="tinker"))


def test_a_hex_tells_who_is_there_already(served):
    told = words(served.get("party", at=api.status(served.run).places[0]["at"]))
    assert "They are here" in told and "Found an outpost" not in told


def test_undo_takes_back_all_that_a_line_made(served):
    before = api.status(served.run).as_json()["holdings"]
    assert "undoing?id=1,2" in served.post("take", line="give Ada and Bram 1 rope each").text
    assert "Take back records 1, 2?" in words(served.get("undoing", id="1,2"))
    served.post("undo", id="1,2")
    assert api.status(served.run).as_json()["holdings"] == before


def test_undo_and_rewind_say_what_they_will_cut(served):
    api.record(served.run, "kill Bram")
    assert "Nothing else is cut" in words(served.get("undoing"))
    api.advance(served.run, 2)
    assert "the 2 days since 3 Sowing 412 will be cut" in words(served.get("undoing", id=1))
    told = words(served.get("rewinding", to_day="2 Sowing"))
    assert "cuts 3 days and 1 record" in told and "Bram will not have died" in told
    before = served.log
    served.post("rewind", to_day="2")
    assert api.status(served.run).book.day == 2
    served.post("restore", cut="1")
    assert served.log == before
    served.post("undo", id="1", replay="yes")
    assert api.who(served.run, "Bram").fate is None


def test_the_shop_takes_real_dice_and_trades(served):
    served.post("visit", market="pedlar", who="Kael", roll="12", want="rope")
    assert "on a result of 12" in words(served.get("shop", market="pedlar"))
    for do, count in [("buy", "2"), ("sell", "1")]:
        served.post("submit", do=do, who="Kael", item="rope", count=count, market="pedlar")
    assert api.status(served.run).holdings["settler:Kael"]["rope"] == 1
    assert "(dice " in words(served.post("visit", market="pedlar", who="Kael", seek="knife"))
    assert [text.split()[0] for text in texts(served)] == ["shop", "buy", "sell", "seek"]


def test_too_few_price_dice_are_refused_beside_the_dice(served):
    asked = {"market": "pedlar", "who": "Kael", "roll": "19", "price_dice": "3"}
    assert 'data-field="price_dice"' in served.post("visit", seek="pot", **asked).text
    assert 'data-field="seek"' in served.post("visit", seek="unicorn", **asked).text


def test_history_follows_the_log_forwards_and_back(served):
    api.record(served.run, "kill Bram by wolves")
    assert "wolves" in words(settled(served, "history"))
    api.advance(served.run, 1)
    assert "1 line with “dead”" in words(settled(served, "history", find="dead"))
    life = [text for passage in api.life(served.run, "Ada") for text in passage.sentences]
    ada = served.get("person", name="Ada")
    assert life[-1].partition(": ")[2] in words(ada)
    assert 'href="/c/ford/person?name=Bram"' in ada.text.partition('class="ties')[2]
    api.rewind(served.run, 2)
    api.advance(served.run, 2)
    assert "wolves" not in words(settled(served, "history"))
    assert "One of the founders" in words(served.get("person", name="Bram"))
    api.record(served.run, "rename Bram to Abram")
    assert "founder" in words(settled(served, "person", name="Abram")).partition("Their life")[2]
    assert served.get("recap").status_code == served.get("why", name="Ada").status_code == 200


def test_a_search_finds_a_death_among_many_and_no_near_one(served):
    api.record(served.run, "note Kael nearly died, and lay at death's door")
    api.record(served.run, "arrive 9 settlers")
    names = [it.name for it in served.screen.library.find("ford").now().today.colony.settlers][-9:]
    for name in names:
        api.record(served.run, f"kill {name} by wolves")
    api.advance(served.run, 1)
    for word in ["died", "death"]:
        assert "nearly" not in words(settled(served, "history", find=word)).partition("Threads")[0]
    for name in names:
        assert "1 line with" in words(served.get("history", find=f"{name} dead")), name


@pytest.mark.parametrize(
    "fields",
    [
        {"runs": forecasts.MOST_FUTURES + 1},
        {"days": forecasts.MOST_DAYS + 1},
        {"what_ifs": [f"renown {n}" for n in range(1, 8)]},
        {"values": "1, 2, 3, 4, 5, 6, 7", "rule": "policy.reserve"},
        {"values": "plenty", "rule": "policy.rations"},
        {"rule": "", "values": "50%"},
        {"what_ifs": "hunt Kael"},
        {"goals": "everybody is happy"},
    ],
)
def test_a_forecast_has_limits(served, fields):
    assert f'data-field="{next(iter(fields))}"' in served.post("forecast", **fields).text


def test_advice_that_was_never_given_is_refused(served):
    assert served.post("advice", advice="Pray").status_code == 422


def test_the_players_see_only_the_campaign_that_is_put_on_their_screen(served):
    assert "The Ford" not in served.players.get("/").text
    served.post("show")
    assert "The Ford" in words(served.players.get("/"))
    served.post("hide")
    assert "The Ford" not in served.players.get("/").text


def test_what_lies_in_a_hex_is_for_the_gm_alone(served):
    home = api.status(served.run).places[0]["at"]
    served.post("hex", at=home, terrain="hills", note="A buried crown")
    assert "A buried crown" in words(served.get("party", at=home))
    served.post("show")
    assert "hills" in (theirs := served.players.get("/").text) and "crown" not in theirs
    for to in ["html", "markdown", "csv", "foundry"]:
        with zipfile.ZipFile(
            io.BytesIO(served.get("export", to=to, **{"for": "players"}).content)
        ) as zip:
            assert zip.namelist()
            assert not any(b"buried crown" in zip.read(name) for name in zip.namelist())
    with zipfile.ZipFile(io.BytesIO(served.get("export", to="html").content)) as zip:
        assert b"buried crown" in zip.read("map.html")


def test_a_secret_gives_the_players_not_even_a_sign(served):
    api.record(served.run, "matter quarrel with Ada")
    served.post("show")
    served.screen.closing = lambda: True
    before = served.players.get("/").text, served.players.get("/stream").text
    assert "Ada has a goat" in before[0] and "by itself" not in before[0]
    api.record(served.run, "note Ada is a spy", secret=True)
    api.record(served.run, "kill Ada", day=30)
    api.record(served.run, f"set hexes.{api.status(served.run).places[0]['at']}.note=Haunted")
    assert (served.players.get("/").text, served.players.get("/stream").text) == before
    api.record(served.run, "give Kael a lantern")
    assert "a lantern" in words(served.players.get("/"))
    assert served.players.get("/stream").text != before[1]


def test_what_is_kept_in_memory_is_just_what_reading_it_all_gives(served):
    campaign, run = served.screen.library.find("ford"), served.run
    for step in [
        lambda: api.record(run, "give Kael 3 rope", secret=True),
        lambda: api.record(run, "travel Kael for 4 days"),
        lambda: api.advance(run, 3),
        lambda: api.record(run, "kill Bram", secret=True),
        lambda: api.undo(run),
        lambda: api.record(run, "give Kael a ruby worth 5 gp"),
        lambda: api.record(run, "rename Ada to Adela"),
        lambda: api.advance(run, 35),
        lambda: api.record(run, "set items.rope.secret=true"),
        lambda: api.rewind(run, 5),
    ]:
        step()
        whole = api.status(run, players=True).briefing()
        assert sight(campaign.now()).briefing == panels.sections_of(whole)
        assert panels.briefing(campaign.now()) == panels.sections_of(api.status(run).briefing())


def test_the_qr_code_is_only_there_when_the_screen_is_shared(served):
    assert "QR code of" not in served.get("players").text
    door = served.screen.players = Door(8413, ("127.0.0.1", "192.168.1.20"))
    page = served.get("players").text
    assert f"http://192.168.1.20:8413/?token={door.token}" in page
    assert segno.make(door.url).svg_data_uri(scale=6, light="#fff") in html.unescape(page)
