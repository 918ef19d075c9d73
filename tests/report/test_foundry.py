"""The Foundry export, against version 12's fields as foundry-vtt-types 12.331.5 declares them."""

import json
import re
from html.parser import HTMLParser
from pathlib import Path

import pytest

from sim import api
from sim.scenario.load import resolve


def whole(least=None, most=None):
    return lambda it: type(it) is int and (least or it) <= it <= (most or it)


def not_blank(it):
    return isinstance(it, str) and bool(it.strip())


def ascending_pair(it):
    return [type(each) for each in it] == [int, int] and it[0] <= it[1]


# A key that begins with "!" is required. Keys that are not here are not Foundry's, or not ours.
STATS = {"!coreVersion": lambda it: re.fullmatch(r"12\.\d+", it)}
PAGE = {
    "!name": not_blank,
    "type": lambda it: it in ("text", "image", "pdf", "video"),
    "title": {"show": bool, "!level": whole(1, 6)},
    "text": {"content": str, "markdown": str, "format": lambda it: it in (1, 2)},
    "sort": whole(),
}
JOURNAL = {"!name": not_blank, "pages": [PAGE], "sort": whole(), "!_stats": STATS}
RESULT = {
    "type": lambda it: it in ("text", "document", "pack"),
    "text": str,
    "!weight": lambda it: type(it) is int and it > 0,
    "range": ascending_pair,
    "drawn": bool,
}
TABLE = {
    "!name": not_blank,
    "description": str,
    "results": [RESULT],
    "formula": str,
    "replacement": bool,
    "displayRoll": bool,
    "!_stats": STATS,
}
# Links to documents, embeds, inline rolls, web links, and the forms that game systems add.
ENRICHERS = re.compile(r"[@&]\w+\[|\[\[|https?://", re.I)
HOSTILE = "@UUID[Actor.x]{y} [[/r 1d20]] [[[1]]] &Reference[prone] https://a.example <b>&amp;"


def faults(schema, value, path=""):
    if isinstance(schema, dict):
        fields = {key.lstrip("!"): each for key, each in schema.items()}
        yield from (f"{path} lacks {k}" for k in schema if k[0] == "!" and k[1:] not in value)
        for key, each in value.items():
            yield from faults(fields.get(key, lambda _: False), each, f"{path}.{key}")
    elif isinstance(schema, list):
        for each in value:
            yield from faults(schema[0], each, f"{path}[]")
    elif not (type(value) is schema if isinstance(schema, type) else schema(value)):
        yield path


class Shown(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.texts, self.tags, self.open = [], set(), []
        self.feed(html)
        assert not self.open

    def handle_starttag(self, tag, attributes):
        assert not attributes
        self.tags.add(tag)
        self.open.append(tag)

    def handle_endtag(self, tag):
        assert self.open.pop() == tag

    def handle_data(self, data):
        self.texts.append(data)


def exported(run, players=False):
    files = api.export(run, "foundry", Path(run).parent / f"out-{players}", players=players).files
    return {file.stem.removeprefix("foundry-"): json.loads(file.read_bytes()) for file in files}


def pages(documents):
    return {page["name"]: page["text"]["content"] for page in documents["journal"]["pages"]}


@pytest.fixture(scope="module")
def marches(tmp_path_factory):
    run = api.run("the-marches", 45, 3, out=tmp_path_factory.mktemp("x") / "run", page=False).folder
    api.record(run, "note zzwhisper", secret=True)
    api.record(run, "set name=zzhaven", secret=True)
    return run


def test_the_schema_finds_faults():
    page = {"name": " ", "title": {"level": 7}, "body": ""}
    assert list(faults(JOURNAL, {"name": "A", "pages": [page]})) == [
        " lacks !_stats", ".pages[].name", ".pages[].title.level", ".pages[].body",
    ]  # fmt: skip


@pytest.mark.parametrize("players", [False, True])
def test_a_journal_and_a_roll_table_in_foundrys_shape(marches, players):
    documents, colony = exported(marches, players), api.status(marches, players=players)
    assert [*faults(JOURNAL, documents["journal"]), *faults(TABLE, documents["rumours"])] == []
    told, results = pages(documents), documents["rumours"]["results"]
    assert {"Briefing", "To read aloud", "Places", "People", "Kael"} <= told.keys()
    assert "<th>Price</th>" in told["Prices: supply ship"]
    assert ("Open matters" in told) == bool(colony.matters)
    assert [Shown(it["text"]).texts[0] for it in results] == list(api.recap(marches).rumours)
    assert [it["range"] for it in results] == [[n + 1, n + 1] for n in range(len(results))]
    assert documents["rumours"]["formula"] == f"1d{len(results)}"
    assert ("zzwhisper" in json.dumps(documents)) != players
    assert not re.findall(r"\bzz", json.dumps(documents["rumours"]))


def test_users_text_stays_text(tmp_path):
    data = {
        "name": HOSTILE,
        "settlers": [{"name": HOSTILE, "note": HOSTILE, "carries": {HOSTILE: 1}}, {"count": 3}],
        "items": {HOSTILE: {"cost": 1, "rarity": "widespread"}},
        "markets": {f"{HOSTILE} fair": {"every": 1, "purse": 9}},
        "matters": {"odd": {"text": HOSTILE.replace("{y}", ""), "options": {"[[a]]": {}}}},
        "events": [{"day": 2, "do": "matter", "kind": "odd"}],
    }
    run = api.run(resolve(data), 2, 1, out=tmp_path / "run", page=False).folder
    documents = exported(run)
    told = pages(documents)
    assert "Open matters" in told
    results = [it["text"] for it in documents.get("rumours", {}).get("results", [])]
    shown = [Shown(html) for html in [*told.values(), *results]]
    names = [*told, *(document["name"] for document in documents.values())]
    texts = [text for page in shown for text in page.texts]
    assert [text for text in texts + names if ENRICHERS.search(text)] == []
    assert "b" not in {tag for page in shown for tag in page.tags}
    assert [name for name in names if "<" in name] == []
    assert HOSTILE in [text.replace("\u2060", "") for text in texts]


def test_a_towns_people_share_pages_and_none_is_left_out(tmp_path):
    colony = api.run(resolve({"name": "Town", "settlers": [{"count": 70}]}), 0, out=tmp_path / "r")
    told = pages(exported(colony.folder))
    people = "".join(html for name, html in told.items() if name.startswith("People: "))
    assert len(re.findall("<h2>", people)) == 70
    assert len(told) < 35


def test_an_edited_file_is_kept(marches, frontier):
    frontier("export", marches, "--to", "foundry", "--out", "f")
    Path("f/foundry-journal.json").write_text("{}")
    assert "Kept" in frontier("export", marches, "--to", "foundry", "--out", "f").err
    assert Path("f/foundry-journal.json").read_text() == "{}"
    assert frontier("export", marches, "--to", "foundry", "--out", "f", "--players").code == 2
