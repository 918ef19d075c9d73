"""What a GM, and the players, read of parties and outposts."""

import csv
import json
import re
from collections import Counter
from pathlib import Path

import far_site
import pytest

from sim import api
from sim.views.day import DayView

LAND = "\n".join(
    f'hexes.{column:02}01 = {{ terrain = "{"forest" if column == 3 else "plains"}" }}'
    for column in range(1, 13)
)
MARCH = f"""
name = "March"
map.home = "0101"
{LAND}
terrain.plains = {{ lost = "0%", encounter = "0%" }}
terrain.forest = {{ speed = "50%", lost = "0%", encounter = "0%" }}
store = {{ treasury = "5 gp", stock = {{ rations = 400 }} }}
policy.porters = false
rules.travel.forage_below = 0
items.rations.spoils = "0%"
markets.stall = {{ every = 50, purse = "5 gp" }}
settlers = [
    {{ name = "Wren", player = true, str = 0, carries = {{ rations = 20 }} }},
    {{ name = "Kael", player = true, str = 0, carries = {{ provender = 4 }} }},
    {{ name = "Ada", job = "rest" }}, {{ name = "Bram", job = "rest" }},
    {{ name = "Cora", job = "rest" }}, {{ name = "Dirk", job = "rest" }},
]
"""


@pytest.fixture
def march(frontier):
    def begin(*lines, days=0, more=""):
        Path("march.toml").write_text(MARCH + more, encoding="utf-8")
        api.run("march.toml", 0, 987654321, out="run", page=False)
        for line in lines:
            api.record("run", line)
        api.advance("run", days)

    return begin


def told(**how):
    return {
        part.key: " ".join(part.sentences) for part in api.status("run", **how).briefing().sections
    }


def flat(outcome):
    assert outcome.code == 0, outcome.err
    return " ".join(outcome.out.split())


def story(**how):
    return " ".join(text for passage in api.story("run", **how) for text in passage.sentences)


def test_the_sheet_of_a_party_on_the_road(march, frontier):
    march("give Wren a horse", "travel the party to 1101")
    [party] = frontier("party", "run", "--json").json["parties"]
    # 24 meals, for two people and half a meal for the horse; 60 miles, of which six count twice.
    assert (party["at"], party["food_days"], party["miles"], party["due"]) == ("0101", 9, 24, 3)
    members = {m["name"]: (m["load"], m["limit"], m["hunger"]) for m in party["members"]}
    assert members == {"Wren": (20, 144, 0), "Kael": (12, 24, 0)}
    sheet = frontier("party", "run")
    assert max(map(len, sheet.out.splitlines())) < 80
    assert "Bound for 1101, 60 miles off. Due in three days" in flat(sheet)
    assert "Nine days for two people and a horse" in flat(sheet)
    assert "Provender first, at 10% a night" in flat(sheet)


@pytest.mark.parametrize(("stones", "miles"), [(0, 24), (30, 18), (60, 12), (150, 6)])
def test_they_arrive_on_the_day_that_the_sheet_gives(march, stones, miles):
    gift = [f"give Wren {stones} stones"] if stones else []
    more = "items.stones = { cost = 1, load = 1 }\nrules.meals.work = '1%'\n"
    march("take 4 provender from Kael", *gift, "travel the party to 0901", more=more)
    [party] = api.party("run").parties
    assert party["miles"] == miles
    assert api.advance("run", 30, until="reached").stopped_by["day"] == party["due"]


def test_characters_at_home_and_away_are_on_the_sheet(march):
    march("away Wren for 9 days", days=5)
    rows = {
        it["kind"]: (it["at"], [m["name"] for m in it["members"]])
        for it in api.party("run").parties
    }
    assert rows == {"home": ("0101", ["Kael"]), "away": (None, ["Wren"])}
    assert [it["food_days"] for it in api.party("run").parties if it["kind"] == "away"] == [15]


def test_hungry_characters_are_neither_well_nor_near_death(march):
    march(
        "take 20 rations from Wren",
        "take 4 provender from Kael",
        "travel the party to 0301",
        days=40,
    )
    briefing = told()
    assert briefing["people"].startswith("Wren and Kael are hungry, 40 days behind on food.")
    assert not re.search("fed and well|near death|roof", " ".join(briefing.values()))
    assert briefing["road"] == "Wren and Kael are camped in the forest at 0301, with no food."
    assert [m["hunger"] for m in api.party("run").parties[0]["members"]] == [40, 40]


def test_an_overloaded_character_is_told_of(march):
    march("give Wren 10 rations")
    assert told()["people"].startswith("Wren is overloaded, with 30 against a limit of 24.")
    assert "well" not in told()["people"]


def test_each_place_has_its_own_food_and_money(march, frontier):
    march("give Ada 12 rations", "found Fishcamp at 0201 with Ada and Bram", days=1)
    api.record("run", "give Fishcamp 3 gp")
    status = frontier("status", "run", "--json").json
    home, camp = status["places"]
    assert camp == {
        "name": "Fishcamp",
        "at": "0201",
        "population": 2,
        "food_days": 5,
        "treasury": 300,
    }
    assert (home["name"], home["population"], status["summary"]["population"]) == ("March", 4, 6)
    assert home["treasury"] + 300 == status["summary"]["treasury"]
    assert told()["food"].startswith(f"At home, there is food for {home['food_days']} days")
    assert told()["outposts"].startswith("Fishcamp, at 0201, has two people and food for five days")


def test_the_store_is_told_of_when_nobody_is_at_home(march):
    march("travel Wren, Kael, Ada, Bram, Cora and Dirk to 0301", days=1)
    assert told()["food"] == "The store at home holds 400 rations."


def test_two_places_never_share_a_sentence(march):
    march("found Fishcamp at 0201 with Ada and Bram", days=1)
    api.record("run", "kill Ada by wolves")
    api.record("run", "kill Cora by wolves")
    assert "at Fishcamp, Ada was killed by wolves." in told()["people"]
    assert ", Cora was killed by wolves." in told()["people"]
    assert "At Fishcamp, Ada was killed by wolves. Cora was killed by wolves." in story()


def test_starving_on_the_road_has_the_journeys_causes(march):
    march("give Ada 3 rations", "travel Ada to 1101", "take 100 rations from store", days=3)
    api.record("run", "set terrain.forest.speed=0")  # or she would walk home
    api.advance("run", 42)
    why = api.why("run", "Ada")
    assert why.headline.endswith("on the road, Ada starved to death.")
    assert why.chain[0].endswith("Ada set out for 1101, with food for three days.")
    assert not re.search("store|colony|100 rations", " ".join(why.chain))
    assert "Ada set out for 1101" in story(settler="Ada")


def test_starving_at_an_outpost_has_the_outposts_causes(march):
    more = "activities.forage = false\nactivities.hunt = false\n"
    march(
        "give Ada 20 rations",
        "found Fishcamp at 0201 with Ada",
        days=2,
        more=more,
    )
    api.record("run", "take 200 rations from store")
    api.advance("run", 40, until="famine")
    chain = " ".join(api.why("run", "Ada").chain)
    assert (
        "one person at Fishcamp had food for" in chain and "the store at Fishcamp was bare" in chain
    )
    assert "200 rations" not in chain
    assert "At Fishcamp, famine set in" in story()


def test_an_encounter_is_not_crowded_out_and_is_the_gms_alone(march, frontier):
    more = 'encounters.wolves = { text = "{count} wolves circle the camp", count = "1d1+2" }\n'
    march("travel the party to 0301", days=1, more=more)
    api.record("run", "set terrain.forest.encounter=100%")
    for nth in range(12):
        api.record("run", f"give store {nth + 1} rations", day=2, note=f"A gift, number {nth}")
    met = "Wren and Kael had an encounter in the forest at 0301: 3 wolves circle the camp."
    assert f"Stopped on day 2. {met[:-1]}" in flat(
        frontier("advance", "run", "--until", "encounter")
    )
    assert told()["met"].endswith(met)
    assert "wolves" not in json.dumps(told(players=True)) + story(players=True)


def test_what_a_record_says(march, frontier):
    march()
    said = flat(frontier("record", "run", "travel Wren and Kael to 0301"))
    assert "Wren and Kael set out for 0301." in said and "joined" not in said
    said = flat(frontier("record", "run", "cache Old Oak with 2 rations from Wren"))
    assert "Wren left 2 rations at Old Oak." in said
    assert api.party("run").caches == [{"name": "Old Oak", "at": "0101", "goods": {"rations": 2}}]


def test_a_day_in_full_goes_place_by_place(march):
    march("travel the party to 1101", "found Fishcamp at 0201 with Ada", days=2)
    day = {passage.heading: passage.sentences for passage in api.story("run", day=2)}
    assert day["Wren's party"][0] == "They walked 24 miles, ending the day on the plains at 0801."
    assert "Ada" in " ".join(day["At Fishcamp: Resting"])
    assert not any("Ada" in text for text in day.get("Resting", ()))


def test_notes_and_spreadsheets_know_the_places(march):
    march("give Ada 12 rations", "found Fishcamp at 0201 with Ada and Bram", days=2)
    api.record("run", "give Fishcamp 7 materials")
    api.export("run", "csv", "out")
    api.export("run", "markdown", "out")

    def rows(name, **where):
        with Path("out", f"{name}.csv").open(encoding="utf-8-sig", newline="") as file:
            return [row for row in csv.DictReader(file) if where.items() <= row.items()]

    today = [
        {key: type(value)(row["place" if key == "name" else key]) for key, value in place.items()}
        for row, place in zip(rows("places", day="2"), api.status("run").places, strict=True)
    ]
    assert today == api.status("run").places
    assert [row["day"] for row in rows("places", place="Fishcamp")] == ["1", "2"]
    assert [row["name"] for row in rows("settlers", place="Fishcamp")] == ["Ada", "Bram"]
    assert rows("stores", day="2", place="Fishcamp", item="materials")[0]["count"] == "7"
    assert sum(int(row["settlers"]) for row in rows("work", day="2")) == 6
    note = Path("out/Outposts/Fishcamp.md").read_text("utf-8")
    assert "- [[Bram]]" in note and "| materials | 7 |" in note and "founded Fishcamp" in note
    assert "Lives at [[Fishcamp]]." in Path("out/Settlers/Ada.md").read_text("utf-8")


def test_the_chronicle_sums_up_what_porters_carry(frontier):
    run = api.run(far_site.colony("core", "from the start"), 30, 1, out="run", page=False).run
    carried = Counter()
    for event in run.events(8, 14, kinds=["delivered"]):
        for *_, item, count in [] if event.get("place") else event["moves"]:
            carried[item] += count
    [(item, count)] = carried.most_common(1)
    assert re.search(rf"Porters carried [^.]*{count} {item}[^.]* home from Fishcamp", story())


def test_views_agree_with_the_engine(march):
    from sim.campaign.writer import resume
    from sim.engine.road.loads import days_march_of

    march(
        "give Kael 40 rations",
        "travel the party to 1101",
        "found Fishcamp at 0201 with Ada",
        days=1,
    )
    api.record("run", "injure Wren for 3 days")
    book = api.status("run").book
    colony, places = DayView.of(book).colony, resume(book).world.places
    assert {key: it.food_days for key, it in colony.everywhere.items()} == {
        key: it.food_days() for key, it in places.items()
    }
    [party] = colony.parties
    assert party.march == days_march_of(places[party.key]) < 12_000


SECRETS = [
    "give store 700000000 rations",
    "give Wren 700000000 cp",
    "give stall 3 zzgem",
    "give Kael a zzgem",
    "cache zzhoard with 2 rations from Wren",
    "found zzden at 0901 with Dirk",
    "travel Cora to 1201",
    "kill Bram by zzpoison",
    "note zzplot",
]
ASKED = [
    "status", "party", "shop", "replay", "replay --day 0", "replay --day 3",
    "replay --settler Dirk", "replay --event died,set_out,given",
    "why Bram", "why Cora", "why Dirk", "why Wren",
]  # fmt: skip


def test_no_planted_secret_is_in_anything_for_the_players(march, frontier):
    march("travel the party to 0301", more="items.zzgem = { cost = 5, secret = true }\n")
    api.record("run", "note zzsoon", day=9)
    for line in SECRETS:
        api.record("run", line, secret=True)
    api.advance("run", 4)
    planted = r"zz\w+|7\d*,?\d{3},?\d{3}|987654321|\b(0901|1201)\b|\bd20\b|secret|scheduled|seed"
    for asked in ASKED:
        command, *rest = asked.split()
        for form in ([], ["--json"]):
            shown = flat(frontier(command, "run", *rest, *form, "--players"))
            assert shown and not re.findall(planted, shown, re.I), asked
        own = [flat(frontier(command, "run", *rest, *form)) for form in ([], ["--json"])]
        assert re.search(planted, " ".join(own), re.I), asked
    assert "Cora and Dirk are away." in told(players=True)["people"]


def test_a_refusal_for_the_players_names_no_secret(march, frontier):
    march()
    api.record("run", "arrive zzspy", secret=True)
    for asked in (["why", "run", "zzspi"], ["replay", "run", "--settler", "zzspi"]):
        assert "zzspy" in frontier(*asked).err + frontier(*asked).out
        refused = frontier(*asked, "--players")
        assert refused.code == 2 and "zzspy" not in refused.err


def test_for_the_players_the_shop_only_looks_and_the_page_is_exported(march, frontier):
    march(days=1)
    assert api.shop("run", players=True).stock == api.shop("run").stock != []
    before = Path("run/events.jsonl").read_bytes()
    assert frontier("shop", "run", "--players", "--seek", "axe").code == 2
    assert Path("run/events.jsonl").read_bytes() == before
    assert "frontier export run --players" in frontier("view", "run", "--players").err
    assert frontier("replay", "run", "--players", "--day", 5).code == 2


def test_secret_travellers_are_away_and_nowhere_else(march):
    march("travel Wren and Ada to 1201", "travel Kael to 0901 --secret", days=1)
    assert told(players=True)["people"] == (
        "The colony has six people; three are at home. Kael is away."
    )
    api.record("run", "travel Wren to 0101 --secret")
    known = told(players=True)
    assert "Wren and Kael are away" in known["people"]
    assert known["road"].startswith("Ada is ")


def test_an_outpost_does_not_count_those_who_are_away(march):
    march("give Ada 12 rations", "found Fishcamp at 0201 with Ada and Bram", days=1)
    api.record("run", "away Bram for 9 days")
    assert told()["outposts"].startswith("Fishcamp, at 0201, has one person")


def test_a_cache_is_no_gift_and_no_gossip(march, frontier):
    march(
        "give 2 rations from Wren to Ada",
        "travel Wren to 0201",
        days=1,
    )
    api.record("run", "cache hollow with 3 rations from Wren")
    recap = flat(frontier("recap", "run", "--since", 0))
    assert "People still speak of how Wren gave Ada rations." in recap
    assert "hollow" not in recap


def test_an_empty_home_has_no_gossip(march, frontier):
    everybody = "Wren, Kael, Ada, Bram, Cora and Dirk"
    march("give 2 rations from Wren to Ada", f"travel {everybody} to 1201", days=1)
    recap = flat(frontier("recap", "run", "--since", 0))
    assert "People still speak" not in recap and "Rumours" not in recap


def test_the_first_morning_is_not_an_earlier_day(frontier):
    frontier("run", "the-marches", "--seed", 2, "--days", 1, "--out", "run")
    assert told(players=True)["food"] == "There is food for 18 days: 71 rations and 4 provisions."
    assert "yesterday" not in flat(frontier("recap", "run", "--since", 0))


@pytest.mark.parametrize(
    ("until", "day"),
    [("death at Fishcamp", 4), ("a death at home", 3), ("death", 3), ("Bram dies", 4)],
)
def test_an_advance_stops_for_what_happens_at_one_place(march, until, day):
    march("give Ada 12 rations", "found Fishcamp at 0201 with Ada and Bram", days=1)
    api.record("run", "kill Cora", day=3)
    api.record("run", "kill Bram", day=4)
    assert api.advance("run", 9, until=until).book.day == day


def test_an_advance_stops_for_famine_at_an_outpost(march, frontier):
    barren = '\nsites.heath = { activity = "forage", stock = 1 }\npolicy.outposts = 0\n'
    march("found Fishcamp at 0201 with Ada and Bram", days=1, more=barren)
    stopped = api.advance("run", 30, until="famine at Fishcamp")
    began = [(it["day"], it["place"]) for it in stopped.events() if it["event"] == "famine_began"]
    assert began == [(stopped.book.day, "Fishcamp")]
    for slip in ("famine at Fishcmp", "death at Fishcmp", "at most 2 alive at Fishcmp"):
        assert 'Did you mean "Fishcamp"' in frontier("advance", "run", "--until", slip).err
