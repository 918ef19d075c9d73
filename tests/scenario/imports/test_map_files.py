import gzip
import random
from itertools import pairwise
from pathlib import Path

import pytest

from sim.core.errors import Refusal
from sim.core.hexes import hex_at, neighbours
from sim.scenario.load import from_data, load_traced, to_data
from sim.world.map.atlas import atlas_of

pytestmark = pytest.mark.usefixtures("frontier")  # for its empty folder

MARCHES = """\
# The Marches
0101 dark-green fir-forest
0102 light-green grass village "Thornwater" 24
0103 water
0201 grey forest-hill name=“Crow Knoll” note="old"
0202 green fin
0203 water
0301 mountains "The Teeth" rotate(30)
0302 soil keep
0303 swamp
0303 tower
030301 desert
0301-0203 river "The Wend"
0102-0302-0502 trail
0101-0301 border
forest attributes fill="green"
include https://example.invalid/icons.txt
0304: hills
"""


def read(content, name="map.txt", toml=""):
    Path(name).write_bytes(content if isinstance(content, bytes) else content.encode())
    Path("it.toml").write_text(f'name = "It"\n[map]\nfile = "{name}"\n{toml}')
    scenario, notes, _ = load_traced("it.toml")
    Path(name).unlink()
    return atlas_of(from_data(to_data(scenario)), "1"), "\n".join(notes)


def test_a_text_mapper_file():
    it, notes = read(MARCHES)
    assert [it.terrain(hex) for hex in it.hexes()] == [
        "forest", "plains", "water", "hills", "plains", "water", "mountains", "hills", "swamp",
    ]  # fmt: skip
    assert {hex: it.name(hex) for hex in it.hexes() if it.name(hex)} == {
        "0102": "Thornwater",
        "0201": "Crow Knoll",
    }
    assert it.home == "0102"
    assert it.features("0102") == ("village", "trail", "coast")
    assert it.features("0303") == ("tower", "river", "coast")
    assert "fin" in it.features("0202")
    assert "forest" in it.features("0201")
    assert it.rivers() == [["0301", "0302", "0303", "0203"]]
    assert it.roads() == it.roads("trail") == [["0102", "0202", "0302"]]
    for told in ('"fin" in 0202', "map.words", "line 12 is", '"border", so line 15', "line 18 is"):
        assert told in notes


@pytest.mark.parametrize(
    ("toml", "terrain"),
    [
        ('words = { FIN = "desert" }', "desert"),
        ('[terrain.reef]\nwords = ["fins"]', "reef"),
        ('features = ["fin"]', "plains"),
    ],
)
def test_an_unknown_word_can_be_settled(toml, terrain):
    it, notes = read("0101 grass fin", toml=toml)
    assert (it.terrain("0101"), notes) == (terrain, "")


def test_negative_and_long_numbers():
    it, _ = read("-01-01 forest\n00-01 hill\n-01-01-00-01 road")
    assert it.hexes() == ["-01-01", "00-01"]
    assert it.on_road("00-01", "-01-01")
    it, _ = read("099.112 forest\n100.112 hill\n099.112-100.112 road")
    assert it.route("99.112", "100.112").effort == 5970


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_file_as_windows_saves_it(encoding):
    it, _ = read(" 0101\tForest  “Bjørn’s Wood” \r\n\r\n0102 HILLS\r\n".encode(encoding))
    assert (it.name("0101"), it.terrain("0101")) == ("Bjørn’s Wood", "forest")
    assert it.terrain("0102") == "hills"


def test_a_map_of_200_by_200_is_stored_small_and_can_be_crossed():
    dice = random.Random(1)
    kinds = ["grass", "forest", "hill", "swamp", "mountain", "grass village"]
    lines = [f"{c:03}.{r:03} {dice.choice(kinds)}" for c in range(1, 201) for r in range(1, 201)]
    it, _ = read("\n".join(lines))
    assert len(it.scenario.map.drawing) < 30_000
    assert len(it.hexes()) == 40_000
    path = it.route("0101", "200.200").path
    assert (path[0], path[-1]) == ("0101", "200.200")
    assert all(other in neighbours(one) for one, other in pairwise(path))


def wxx(columns, body="", orientation="COLUMNS", head="", wide=None, version="1.0"):
    """`columns` are of terrain numbers, and a negative one is GM-only."""
    rows = "".join(
        "<tilerow>\n"
        + "".join(f"{abs(n)}\t1\t0\t{int(n < 0)}\t0\tZ\n" for n in each)
        + "</tilerow>"
        for each in columns
    )
    names = ["Blank", "Classic/Flat Grazing Land", "Hills Forest Evergreen", "Water Sea",
             "Flat Beach", "Flat Forest Jungle Heavy", "Other Goo"]  # fmt: skip
    listed = "\t".join(f"{name}\t{n}" for n, name in enumerate(names))
    xml = (
        f"<?xml version='{version}' encoding='utf-16'?>\n{head}"
        f'<map hexOrientation="{orientation}"><terrainmap>{listed}</terrainmap>'
        f'<tiles viewLevel="WORLD" tilesWide="{wide or len(columns)}" '
        f'tilesHigh="{len(columns[0])}">{rows}</tiles>{body}</map>'
    )
    return gzip.compress(b"\xfe\xff" + xml.encode("utf-16-be"), 1)


def at(x, y):
    return f'<location viewLevel="WORLD" x="{x}" y="{y}"/>'


@pytest.mark.parametrize("version", ["1.0", "1.1"])
def test_a_worldographer_file(version):
    body = f"""<features>
        <feature type="Classic/Settlement Village">{at(375, 600)}<label>{at(0, 0)}Ash &amp;
            Elm</label></feature>
        <feature type="Sea Cave" isGMOnly="true">{at(150, 150)}<label>Lair</label></feature>
        </features>
        <labels><label>{at(610, 170)}Far Fell</label><label>{at(9000, 0)}Key</label></labels>
        <shapes>
        <shape tags="road"><p type="m" x="150" y="140"/><p x="160" y="760"/></shape>
        <shape tags="river"><p type="m" x="600" y="150"/>
            <p type="c" x="600" y="750" cx1="290" cy1="300" cx2="290" cy2="600"/></shape>
        <shape tags="trail" isGMOnly="true"><p x="150" y="150"/><p x="375" y="300"/></shape>
        <shape tags="border"><p x="0" y="0"/><p x="600" y="0"/></shape>
        </shapes>"""
    it, notes = read(wxx([[1, 2, 3], [1, 0, 4], [-5, 6, 3]], body, version=version), "map.wxx")
    assert [it.terrain(hex) for hex in ("0101", "0102", "0103", "0203", "0301")] == [
        "plains", "hills", "water", "coast", "jungle",
    ]  # fmt: skip
    assert it.can_enter("0202")
    assert (it.name("0202"), it.name("0301"), it.name("0101")) == ("Ash & Elm", "Far Fell", "")
    assert it.features("0202")[0] == "village"
    assert (it.features("0101"), it.secrets("0101")) == (("road",), ("sea cave", "Lair"))
    assert [hex for hex in it.hexes() if it.gm_only(hex)] == ["0301"]
    assert it.roads() == [["0101", "0102", "0103"]]
    assert it.rivers() == [["0301", "0201", "0202", "0303"]]
    for told in ('"other goo" in 0302', "off the map", "GM-only roads", "no tag", "01.04 is 0205"):
        assert told in notes


def test_hexes_in_rows_keep_their_neighbours():
    centres = {
        f"{c},{r}": (150 + 300 * c + 150 * (r % 2), 150 + 225 * r)
        for c in range(4)
        for r in range(3)
    }
    labels = "".join(f"<label>{at(*centre)}{name}</label>" for name, centre in centres.items())
    columns = [[1, 1, 1], [1, 1, 1], [1, 1, 1], [1, 2, 1]]
    it, notes = read(wxx(columns, f"<labels>{labels}</labels>", "ROWS"), "map.wxx")
    assert [it.name(hex) for hex in it.hexes() if it.terrain(hex) == "hills"] == ["3,1"]
    for one in it.hexes():
        x, y = centres[it.name(one)]
        touching = {name for name, (a, b) in centres.items() if 0 < abs(a - x) + abs(b - y) <= 375}
        assert {it.name(hex) for hex in neighbours(one) if it.has(hex)} == touching
    assert "rows are read as columns" in notes


def test_blank_tiles_take_the_terrain_that_is_nearest():
    it, _ = read(wxx([[2, 0, 0, 0, 0, 0, 0, 5]]), "map.wxx")
    assert [it.terrain(hex_at(1, row)) for row in range(1, 9)] == ["hills"] * 4 + ["jungle"] * 4


REFUSED = {
    "empty": ("map.txt", lambda: "", "no hexes"),
    "binary": ("map.txt", lambda: b"\0\1\2\xff" * 9, "not plain text"),
    "picture": ("map.png", lambda: "", "cannot be read as a map"),
    "wide": ("map.txt", lambda: "001.001 hill\n600.001 hill", "limit of 500 by 500"),
    "far": ("map.txt", lambda: "0101 hill\n0101.99999 hill", "line 2: Columns and rows"),
    "long": ("map.txt", lambda: "0101 hill\n" + "01.01-900.900-" * 99 + "01.01 road", "100,000"),
    "waypoints": ("map.txt", lambda: "0101 hill\n" + "0101-" * 100_001 + "0101 road", "100,000"),
    "lines": ("map.txt", lambda: "0101 hill\n" * 300_001, "300,000 lines"),
    "things": ("map.wxx", lambda: wxx([[1]], "<p/>" * 300_000), "300,000 features"),
    "unpacked": ("map.wxx", lambda: gzip.compress(bytes(10**6)) * 500, "40 MB"),
    "tiles": ("map.wxx", lambda: wxx([[1]], wide=1920), "1,920 by 1"),
    "entities": ("map.wxx", lambda: wxx([[1]], head='<!DOCTYPE m [<!ENTITY a "b">]>'), "damaged"),
    "cut short": ("map.wxx", lambda: wxx([[1]])[:-20], "damaged"),
    "not packed": ("map.wxx", lambda: "0101 hill", "damaged"),
    "nothing packed": ("map.wxx", lambda: "", "damaged"),
    "squares": ("map.wxx", lambda: wxx([[1]], orientation="SQUARE"), "not hexes"),
}


@pytest.mark.parametrize(("name", "content", "told"), REFUSED.values(), ids=REFUSED)
def test_what_cannot_be_read_is_refused(name, content, told):
    with pytest.raises(Refusal, match=told) as refusal:
        read(content(), name)
    assert "it.toml, line 3, map.file" in str(refusal.value)
