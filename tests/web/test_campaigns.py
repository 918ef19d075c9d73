"""Beginning a campaign, and the files that go in and out."""

import io
import json
import zipfile

import pytest
from screens import Served, words

from sim import api
from sim.api.live import archive
from sim.scenario.model import limits

PRICES = b"Item,Cost,Rarity\nWarhorse,75,Very rare\nCandle,1,Common\n"
MAP = b"0101 plains\n0102 forest\n0201 hills\n0202 plains\n"


@pytest.fixture
def empty(tmp_path):
    return Served(tmp_path / "served")


def begin(served, files=None, **fields):
    fields = {"name": "Thornwater", "setting": "exiles"} | fields
    return served.gm.post("/begin", data=fields, files=files, headers={"HX-Request": "true"})


def zipped(members):
    whole = io.BytesIO()
    with zipfile.ZipFile(whole, "w") as file:
        for name, content in members.items():
            file.writestr(name, content)
    return {"archive": ("it.zip", whole.getvalue())}


def test_a_campaign_begins_with_the_tables_characters_and_size(empty):
    answer = begin(
        empty, setting="the-marches", characters=["Kit", "Mirabel", ""], size="10", seed="gull"
    )
    assert answer.headers["HX-Redirect"] == "/c/thornwater/"
    run = empty.folder / "thornwater"
    assert api.status(run).summary["population"] == 12
    assert api.status(run).seed == "gull"
    [party] = api.party(run).parties
    assert [(it["name"], it["pack"]["rations"]) for it in party["members"]] == [
        ("Kit", 8),
        ("Mirabel", 8),
    ]
    assert api.status(run).holdings["store"]["rations"] == 120  # it was 40, for four
    assert "Thornwater 10 Sowing 412 (day 0)" in words(empty.gm.get("/"))


def test_beginning_twice_overwrites_nothing(empty):
    begin(empty)
    log = (empty.folder / "thornwater/events.jsonl").read_bytes()
    assert 'data-field="name"' in begin(empty, setting="wage-earner").text
    assert (empty.folder / "thornwater/events.jsonl").read_bytes() == log


@pytest.mark.parametrize(
    ("field", "typed"),
    [
        ("name", ""),
        ("size", "2"),
        ("size", "9999"),
        ("setting", "../x"),
        ("start", "99 Never"),
        ("seed", "x" * 999),
    ],
)
def test_a_fault_in_beginning_is_beside_its_field(empty, field, typed):
    assert f'data-field="{field}"' in begin(empty, **{field: typed}).text
    assert not empty.screen.library.campaigns()


def test_a_sheets_questions_are_answered_in_the_page(empty):
    files = {"catalogue": ("prices.csv", PRICES)}
    asked = begin(empty, files, preview="yes")
    assert "In which coin is a bare price?" in words(asked)
    assert 'How rare is "very rare"?' in words(asked)
    assert str(empty.folder) not in asked.text and "file =" not in asked.text
    answers = {
        "answer:catalogue:coin:": "gp",
        "answer:catalogue:rarities:very rare": "Exceptional",
        "answer:catalogue:rarities:common": "Widespread",
    }
    assert "How it is read" in words(begin(empty, files, preview="yes", **answers))
    assert not empty.screen.library.campaigns()
    begin(empty, files, **answers)
    assert api.status(empty.folder / "thornwater").book.scenario.items["Warhorse"].cost == 7500


def test_a_calendar_is_asked_for_its_seasons_and_a_story_keeps_its_pace_in_it(empty):
    months = [{"name": name, "numberOfDays": 90} for name in ("Dawn", "Noon", "Dusk", "Night")]
    calendar = {"months": months, "weekdays": [], "leapYear": {"rule": "none"}, "year": {}}
    files = {"calendar": ("year.json", json.dumps(calendar).encode())}
    asked = {"setting": "the-marches", "start": "5 Dusk 30"}
    assert "On which date does winter begin?" in words(begin(empty, files, preview="y", **asked))
    for season, month in zip(["spring", "summer", "autumn", "winter"], months, strict=True):
        asked[f"answer:calendar:seasons:{season}"] = f"1 {month['name']}"
    begin(empty, files, **asked)
    scenario = api.status(empty.folder / "thornwater").book.scenario
    assert (str(scenario.date(1)), scenario.season(1)) == ("5 Dusk 30", "autumn")
    assert [str(scenario.date(it.day)) for it in scenario.events if it.do == "arrive"] == [
        "26 Dusk 30",
        "5 Night 30",
    ]


def test_a_roster_and_a_map_come_in_at_the_beginning(empty):
    files = {"roster": ("folk.csv", b"Name,Wis\nOttilie,+2\n"), "map": ("land.txt", MAP)}
    assert "tied to the places on its own map" in words(
        begin(empty, files, setting="the-marches", home="0101")
    )
    assert begin(empty, files, home="0101").headers["HX-Redirect"]
    assert api.route(empty.folder / "thornwater", "0201").path == ["0101", "0201"]
    assert api.who(empty.folder / "thornwater", "Ottilie").name == "Ottilie"


@pytest.mark.parametrize(
    ("kind", "sheet", "told"),
    [
        ("catalogue", b"Item,Cost\nAstrolabe,9 gp\n", "Astrolabe"),
        ("roster", b"Name,Wis\nOttilie,+2\n", "Ottilie"),
    ],
)
def test_a_sheet_comes_into_a_campaign_only_after_its_preview(served, kind, sheet, told):
    files, before = {kind: ("sheet.csv", sheet)}, served.log
    assert told in words(served.post("bring", files, preview="yes"))
    assert served.log == before
    served.post("bring", files)
    assert told in api.records(served.run)[0]["text"]


@pytest.mark.parametrize("key", ["extends", "roster", "map.file", "calendar.file"])
@pytest.mark.parametrize("absolute", [False, True])
def test_a_dropped_scenario_reads_nothing_outside_the_folder(served, tmp_path, key, absolute):
    contents = {"extends": 'name = "x"\n[items.Hidden]\ncost = 1', "roster": "Name\nHidden"}
    (tmp_path / "private.txt").write_text(contents.get(key, '0101 plains "Hidden"'))
    path = tmp_path / "private.txt" if absolute else "../../../../private.txt"
    files = {"scenario": ("mine.toml", f'name = "Mine"\n{key} = "{path}"'.encode())}
    for answer in [begin(served, files, preview="yes"), served.post("bring", files)]:
        assert "There is no" in words(answer) and "Hidden" not in answer.text


def test_a_dropped_files_name_leads_nowhere_and_its_size_has_a_limit(served, tmp_path, monkeypatch):
    files = {"catalogue": ("../../../../escaped.csv", b"Item,Cost\nAstrolabe,9 gp\n")}
    assert "Brought in" in words(served.post("bring", files))
    assert not list(tmp_path.rglob("escaped.csv"))
    monkeypatch.setattr(limits, "FILE_BYTES", 10)
    assert 'data-field="catalogue"' in served.post("bring", files).text


def test_a_campaign_travels_as_one_file_with_its_cuts(served, tmp_path):
    api.rewind(served.run, 2)
    files = {"archive": ("ford.zip", served.get("download").content)}
    other = Served(tmp_path / "other")
    for _ in range(2):  # a double click opens it once
        assert other.gm.post("/open", files=files).headers["HX-Redirect"] == "/c/the-ford/"
    assert (other.folder / "the-ford/events.jsonl").read_bytes() == served.log
    assert api.restore(other.folder / "the-ford").book.day == 3
    assert other.gm.post("/open", files=files).headers["HX-Redirect"] == "/c/the-ford-2/"


def test_a_branch_has_the_same_past_and_leaves_the_campaign_alone(served):
    before = served.log
    assert 'data-field="at_day"' in served.post("branch", name="Late", at_day="9").text
    assert (
        served.post("branch", name="Other", at_day="2 Sowing").headers["HX-Redirect"] == "/c/other/"
    )
    branch = api.status(served.folder / "other")
    assert (branch.book.scenario.name, branch.holdings) == (
        "Other",
        api.replay(served.run, 2).holdings,
    )
    assert 'data-field="name"' in served.post("branch", name="Other").text
    assert served.log == before
    assert {it.key for it in served.screen.library.campaigns()} == {"ford", "other"}


def test_a_part_is_added(empty):
    assert begin(empty).headers["HX-Redirect"]
    empty.run = empty.folder / "thornwater"
    assert "Add map" in words(empty.get("files"))
    empty.post("part", part="map")
    assert "Add map" not in words(empty.get("files"))


def test_an_archive_writes_only_its_log_and_only_in_the_folder(served, tmp_path):
    other = Served(tmp_path / "deep/other")
    other.gm.post("/open", files=zipped({"../../../../events.jsonl": served.log, "../x.txt": ""}))
    written = {path.relative_to(tmp_path / "deep") for path in (tmp_path / "deep").rglob("*.*")}
    assert {path.parts[1] for path in written} == {"the-ford", ".frontier"}
    assert not list(tmp_path.rglob("x.txt")) and not (tmp_path / "events.jsonl").exists()


def test_a_bad_archive_is_refused(served, monkeypatch):
    for files, told in [
        ({"archive": ("it.zip", b"no zip")}, "no campaign's file"),
        (zipped({"notes.txt": ""}), "does not hold one campaign"),
        (
            zipped({"events.jsonl": served.log.replace(b'"rations",900', b'"rations",999')}),
            "damaged",
        ),
    ]:
        assert told in words(served.gm.post("/open", files=files))
    monkeypatch.setattr(archive, "UNPACKED_MB", 0)
    assert "limit" in words(served.gm.post("/open", files=zipped({"events.jsonl": served.log})))
    assert len(served.screen.library.campaigns()) == 1


def test_a_damaged_campaign_is_listed_beside_the_sound_ones(served):
    (served.folder / "runs/torn").mkdir(parents=True)
    (served.folder / "runs/torn/events.jsonl").write_text("nonsense\n")
    listed = words(served.gm.get("/"))
    assert "The Ford" in listed and "runs~torn" in listed
    assert served.gm.get("/c/runs~torn/").status_code == 422
