"""The players get the hexes that they know, and nothing of the rest."""

import contextlib
import random
import re

import orjson
import pytest

from sim import api
from sim.core.errors import Refusal
from sim.core.hexes import hex_at, steps_between
from sim.log.run import Run
from sim.scenario.imports.drawing import unpacked
from sim.views.day import DayView, viewed
from sim.views.map import WAYS
from sim.views.screen.days import days_for_players

HEXES = [hex_at(column, row) for column in range(21, 33) for row in range(41, 50)]
HOME = "2645"
PEOPLE = """
name = "Hold"
store.stock.rations = 600
settlers = [
    { name = "Wren", player = true, carries = { rations = 20 } },
    { name = "Ada", carries = { rations = 20 } }, { count = 3 },
]
"""


def drawn_land(folder, seed, hexes=HEXES):
    """Each hex has a name, a feature and a site that no other has."""
    dice = random.Random(seed)
    lines = [f'{hex} {dice.choice(["grass", "forest", "hills"])} "zzname{hex}"' for hex in hexes]
    lines += [f"{'-'.join(dice.sample(hexes, 3))} {kind}" for kind in WAYS * 2]
    (folder / "land.txt").write_text("\n".join(lines), encoding="utf-8")
    tables = [f'[map]\nfile = "land.txt"\nhome = "{HOME}"']
    for hex in hexes:
        secret = str(hex != HOME and dice.random() < 0.15).lower()
        tables.append(f'[hexes.{hex}]\nfeatures = ["zzthing{hex}"]\nsecret = {secret}')
    for hex in dice.sample(hexes, 8):
        tables.append(
            f'[sites.zzsite{hex}]\nactivity = "hunt"\nstock = 50\nat = "{hex}"\nhidden = 900'
        )
    (folder / "land.toml").write_text(PEOPLE + "\n".join(tables), encoding="utf-8")
    return folder / "land.toml"


def handout(run):
    for to in ("html", "markdown", "csv", "foundry"):
        export = api.export(run, to, run.parent / "handout", players=True)
    return {file.name: file.read_bytes() for file in export.files}


def without_scripts(file):
    """The chart library has every number in it somewhere."""
    return re.sub(r"<script>.*?</script>", "", file.decode(), flags=re.S)


@pytest.mark.parametrize("seed", range(3))
def test_no_unknown_hex_reaches_the_players_on_random_journeys(tmp_path, seed):
    dice, run, aims = random.Random(seed), tmp_path / "run", set()
    api.run(drawn_land(tmp_path, seed), 1, seed=seed, out=run)
    for _ in range(3):
        aims.add(aim := dice.choice(HEXES))
        with contextlib.suppress(Refusal):  # they may be there already
            api.record(run, "travel", "Wren", "to", aim)
        with contextlib.suppress(Refusal):
            api.record(run, "travel", "Ada", "to", dice.choice(HEXES), secret=True)
        api.record(run, "reveal", dice.choice(HEXES))
        api.advance(run, dice.randint(1, 2))

    log = Run.open(run)
    both = zip(viewed(log.days()), viewed(days_for_players(log), players=True), strict=True)
    for (real, _), (seen, _) in both:
        known, spec = real.map.explored, seen.scenario.map
        assert seen.map.explored == known
        truth = {each.hex: each[:3] for each in real.map.hexes() if each.hex in known}
        assert {each.hex: each[:3] for each in seen.map.hexes()} == truth
        for kind in WAYS:
            steps = [step for step in real.map.steps(kind) if set(step) <= known.keys()]
            assert seen.map.steps(kind) == steps
        held = repr((seen.scenario.hexes, seen.scenario.sites, unpacked(spec.drawing)))
        assert (
            set(re.findall(r"(?<!\d)\d{4}(?!\d)", f"{held} {spec.roads} {spec.rivers}"))
            <= known.keys()
        )
        assert not (spec.file or spec.size or spec.seed)

    unknown = set(HEXES) - known.keys()
    assert 20 < len(known) < len(HEXES) - 20
    files = handout(run)
    assert all(f"zzname{hex}".encode() in files["map.html"] for hex in known)
    for name, file in files.items():
        text = without_scripts(file)
        assert not unknown & set(re.findall(r"zz[a-z]+(\d{4})", text)), name
        # Where they are bound is their own choice.
        assert not (unknown - aims) & set(re.findall(r'(?<=[" ])(\d{4})\d?(?=[" ])', text)), name


def test_maps_that_differ_only_in_unknown_hexes_give_the_same_bytes(tmp_path):
    known = "2645 grass\n2644 grass\n2646 forest\n2545 hills\n2546 grass\n2745 grass\n2746 water\n"
    lands = [
        "2643 grass\n2647 grass\n2445 grass\n2643-2645-2746 river\n2445-2545-2645-2646 trail",
        '2643 water\n2647 swamp keep "Far Keep"\n2445 water\n2543 desert\n2744 grass\n0101 jungle\n'
        "2645-2746 river\n2744-2644-2645 river\n2647-2645 trail\n2645-2545 trail\n2543-2643 road",
    ]
    handouts = []
    for nth, land in enumerate(lands):
        folder = tmp_path / str(nth)
        folder.mkdir()
        (folder / "land.txt").write_text(known + land, encoding="utf-8")
        scenario = f'{PEOPLE}rules.travel.scouting = 1\n[map]\nfile = "land.txt"\nhome = "{HOME}"'
        (folder / "land.toml").write_text(scenario, encoding="utf-8")
        api.run(folder / "land.toml", 3, seed=1, out=folder / "run")
        handouts.append(handout(folder / "run"))
    assert b'"river":"26444 26453"' in handouts[0]["map.html"]
    assert handouts[0] == handouts[1]


def rolled(tmp_path, more=""):
    land = f'{PEOPLE}{more}\n[map]\nsize = [37, 23]\nseed = "zzseed"'
    (tmp_path / "land.toml").write_text(land, encoding="utf-8")
    api.run(tmp_path / "land.toml", 1, seed=1, out=tmp_path / "run")
    return tmp_path / "run"


def last_seen(run):
    *_, (today, _) = viewed(days_for_players(Run.open(run)), players=True)
    return today


def test_known_hexes_add_nothing_to_the_values_that_are_gone_over_daily(tmp_path):
    run = rolled(tmp_path)
    before = api.status(run).book.values["colony"].keys()
    api.record(run, "reveal 0101 0102 0103")
    assert api.status(run).book.values["colony"].keys() == before
    assert last_seen(run).map.explored.keys() >= {"0101", "0102", "0103"}


def test_a_rolled_land_keeps_its_seed_and_size(tmp_path):
    run = rolled(tmp_path)
    today = last_seen(run)
    assert (today.scenario.map.size, today.scenario.map.seed, today.map.map_seed) == ((), None, "")
    sheet = handout(run)["map.html"].decode()
    data = orjson.loads(re.search(r'application/json">(.*?)</script>', sheet)[1])["map"]
    assert len("".join(cells for *_, cells in data["columns"]).replace(" ", "")) == len(
        today.map.explored
    )
    assert "zzseed" not in sheet


def test_a_secret_change_to_a_known_hex_is_not_seen(tmp_path):
    run = rolled(tmp_path)
    home = last_seen(run).map.at
    api.record(run, "set", f"hexes.{home}.name=zzopen")
    assert last_seen(run).scenario.hexes[home].name == "zzopen"
    api.record(run, "set", f"hexes.{home}.name=zzhidden", secret=True)
    assert last_seen(run).scenario.hexes[home].name == "zzopen"


def test_a_known_site_does_not_give_away_a_hex_that_is_the_gms(tmp_path):
    pond = '[sites.pond]\nactivity = "hunt"\nstock = 9\nat = "3019"\n[hexes.3019]\nsecret = true'
    run = rolled(tmp_path, pond)
    today = last_seen(run)
    assert today.scenario.sites["pond"].at is None
    assert [(site.name, site.at) for site in today.colony.home.sites] == [("pond", "")]
    assert "3019" not in without_scripts(handout(run)["report.html"])


def test_a_map_may_come_late(tmp_path):
    (tmp_path / "land.toml").write_text(PEOPLE, encoding="utf-8")
    run = tmp_path / "run"
    api.run(tmp_path / "land.toml", 2, seed=1, out=run)
    (tmp_path / "land.toml").write_text(f"{PEOPLE}map.size = [9, 9]", encoding="utf-8")
    api.update(run, tmp_path / "land.toml")
    days = [dict(book.scenario.hexes) for book, _ in days_for_players(Run.open(run))]
    assert days[:2] == [{}, {}]
    assert days[2].keys() == last_seen(run).map.explored.keys() != set()
    assert "map.html" in handout(run)


@pytest.mark.parametrize("scenario", ["first-winter", "the-marches"])
def test_players_are_given_a_route_though_the_scenario_speaks_of_hidden_sites(frontier, scenario):
    run = api.run(scenario, 3, seed=3, out="run", page=False)
    api.record(run, "arrive name=Zorya player=true")
    api.record(run, "give Zorya 9 rations")
    home = run.places[0]["at"]
    hexes = DayView.of(api.status(run, players=True).book, players=True).map.hexes()
    to = next(it.hex for it in hexes if steps_between(home, it.hex) == 1 and it.terrain != "water")
    assert api.route(run, to, who="Zorya", players=True).path == [home, to]
