"""`advance`, `record` and `update`."""

from pathlib import Path

import pytest
from camp import CAMP, digests, files, found, held, listed, read, record, state
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from sim import api, events

LAND = """
[sites."old creek"]
activity = "forage"
stock = 500
hidden = 99

[buildings.hut]
labour = 50

[ailments.ague]
days = "1d4"

[fortunes.wreck]
text = "A wreck"
chance = "0%"
gives = { rations = "2d6" }
"""
DEATH = '[[events]]\nday = 8\ndo = "kill"\nwho = "Ada"\n'


def told(log, kind):
    return [event for event in read(log) if event["event"] == kind]


def test_advancing_in_steps_plays_the_unbroken_run(frontier):
    whole = found(frontier, 12, out="whole")
    log = found(frontier, 0)
    for days in (1, 0, 5):
        frontier("advance", "camp", "--days", days)
    assert frontier("advance", "camp", "--json").json["summary"]["day"] == 12
    assert [{**event, "resumed": 0} for event in read(log)] == [
        {**event, "resumed": 0} for event in read(whole)
    ]


def test_a_preview_shows_the_very_days_and_changes_nothing(frontier):
    found(frontier)
    Path("gift.toml").write_text('[[events]]\ndo = "give"\ncoin = 9\n' + DEATH, encoding="utf-8")
    before = files()
    previewed = api.advance("camp", 4, events="gift.toml", seed=3, preview=True)
    assert files() == before
    played = api.advance("camp", 4, events="gift.toml", seed=3)
    assert list(previewed.events()) == list(played.events())
    assert (previewed.book, previewed.folder) == (played.book, Path("camp"))
    assert played.summary["deaths"] == 1


def test_a_new_seed_holds_from_the_next_day_on(frontier):
    plain = digests(found(frontier, 9, out="plain"))
    logs = [found(frontier, out=out) for out in ("once", "twice")]
    frontier("advance", "once", "--days", 4, "--seed", "owl")
    frontier("advance", "twice", "--days", 1, "--seed", "owl")
    assert frontier("advance", "twice", "--days", 3, "--json").json["seed"] == "owl"
    assert digests(logs[0]) == digests(logs[1]) != plain
    assert [(e["day"], e["seed"]) for e in told(logs[0], "reseeded")] == [(6, "owl")]
    assert frontier("rewind", "once", "--to-day", 5, "--json").json["seed"] == "7"


@pytest.mark.parametrize("word", ["death", "DIED", "famine,death"])
def test_an_advance_stops_on_the_day_of_a_death(frontier, word):
    found(frontier, more=DEATH)
    done = frontier("advance", "camp", "--days", 20, "--until", word, "--json").json
    assert (done["summary"]["day"], done["stopped_by"]["who"]) == (8, "Ada")


def test_an_events_file_is_scheduled_once_however_often_it_is_given(frontier):
    log = found(frontier)
    gifts = '[[events]]\nday = 9\ndo = "give"\nto = "Kael"\nitems = { lantern = 1 }\n' * 2
    Path("gifts.toml").write_text(gifts, encoding="utf-8")
    for days in (1, 5):
        assert frontier("advance", "camp", "--days", days, "--events", "gifts.toml").code == 0
    assert [event["day"] for event in told(log, "given")] == [9, 9]


@pytest.mark.parametrize(
    ("second", "says"),
    [('do = "kill"\nwho = "Bob"', "Bob"), ('day = 5\ndo = "note"\nnote = "late"', "is past")],
)
def test_one_bad_event_refuses_the_whole_file(frontier, second, says):
    found(frontier)
    text = f'[[events]]\ndo = "give"\ncoin = 5\n[[events]]\n{second}\n'
    Path("e.toml").write_text(text, encoding="utf-8")
    before = files()
    refused = frontier("advance", "camp", "--events", "e.toml")
    assert (refused.code, "e.toml, event 2" in refused.err, says in refused.err) == (2, True, True)
    assert files() == before


@pytest.mark.parametrize(
    ("line", "text", "event"),
    [
        ("give ada 5 ration, an axe and 2gp", "give 5 rations, 1 axe, 2 gp to Ada", "given"),
        ("give 1,000 rations to the store", "give 1,000 rations to store", "given"),
        ("give thorn rations 3", "give 3 rations to Łucja Thorn", "given"),
        ("give łucja thorn coin=3 from ada", "give 3 cp from Ada to Łucja Thorn", "given"),
        ("give kael 2 rope, 50 ft, 1 axe", "give 2 rope, 50 ft, 1 axe to Kael", "given"),
        ("take kael 3 sp", "take 3 sp from Kael", "taken"),
        ("buy kael 2 rations for 1 sp", "buy Kael 2 rations for 1 sp", "traded"),
        ("sell kael 10 materials to stall", "sell Kael 10 materials at stall", "traded"),
        ("arrive Cora Lee WIS=2 with 1gp", "arrive Cora Lee wis=2 with 1 gp", "arrived"),
        ("arrive 3", "arrive 3", "arrived"),
        ("leave ada", "leave Ada", "left"),
        ("KILL ada an ogre", "kill Ada an ogre", "died"),
        ("away ada 3 days", "away Ada for 3 days", "went_away"),
        ("injure ada ague for 1 day", "injure Ada ague for 1 day", "fell_ill"),
        ("spare ada", "spare Ada", "spared"),
        ("discover creek", "discover old creek", "discovered"),
        ("build 2 huts --done", "build 2 hut --done", "building_finished"),
        ("order ada to craft lantern", "order Ada craft lantern", "ordered"),
        ("order ada none", "order Ada none", "ordered"),
        ("set ada wis=-1", "set Ada wis=-1", "altered"),
        ("set policy.rations = 50%", "set policy.rations=50%", "scenario_changed"),
        ("fortune wreck", "fortune wreck", "fortune"),
        ("note Wolves to the [north]", "note Wolves to the [north]", "noted"),
        ("hunt kael", "hunt Kael", "hunted"),
    ],
)  # fmt: skip
def test_every_verb_is_one_line(frontier, line, text, event):
    found(frontier, 0, more=LAND)
    made = frontier("record", "camp", *line.split(), "--json").json
    assert [(r["id"], r["text"]) for r in made["records"]] == [(1, text)]
    assert event in [each["event"] for each in made["outcome"]]
    assert frontier("advance", "camp", "--days", 2).code == 0
    assert state(frontier) == state(frontier, command="replay")


def test_who_is_away_or_hurt_can_be_brought_back(frontier):
    log = found(frontier)
    for line in ("away ada", "injure thorn for 9 days"):
        record(frontier, line)
    frontier("advance", "camp", "--days", 2)
    for line in ("return ada", "heal thorn"):
        record(frontier, line)
    frontier("advance", "camp", "--days", 1)
    assert [e["day"] for e in told(log, "foraged") + told(log, "hunted") if e["day"] > 5] == [8, 8]


@pytest.mark.parametrize(
    ("line", "item", "gain"),
    [
        ("forage kael rolled 15", "provender", 8),
        ("hunt kael 15,7,4", "provender", 11),
        ("hunt kael 9", "provender", 0),
        ("preserve kael provisions 10", "provisions", 10),
        ("craft kael goods 12", "goods", 24),
    ],
)
def test_real_dice_give_what_the_rules_say(frontier, line, item, gain):
    found(frontier, 0)
    before = held(frontier, "settler:Kael", item)
    said = frontier("record", "camp", *line.split()).out
    assert not gain or f"{gain} {item}" in said
    assert held(frontier, "settler:Kael", item) == before + gain


def test_a_record_for_a_later_date_waits_for_it(frontier):
    log = found(frontier)
    record(frontier, "give kael lantern", "--day", "8 Thaw", "--secret", "--note", "A bribe")
    assert (held(frontier, "settler:Kael", "lantern"), listed(frontier)) == (0, {1: "scheduled"})
    assert [e["day"] for e in frontier("status", "camp", "--json").json["scheduled"]] == [8]
    frontier("advance", "camp", "--days", 4)
    assert [(e["day"], e["secret"]) for e in told(log, "given")] == [(8, True)]
    assert told(log, "recorded")[0]["secret"]


@pytest.mark.parametrize(
    ("line", "says"),
    [
        ("record give adda 1 axe", 'Did you mean "Ada"'),
        ("record give ada 1 lanten", 'Did you mean "lantern"'),
        ("record gve ada", 'Did you mean "give"'),
        ("record give ada 2.5 rations", "whole number"),
        ("record give ada 5", "5 of what"),
        ("record give 1 axe to", 'missing after "to"'),
        ("record take 9000 rations from store", "not 9000"),
        ("record buy thorn 1 rations for 90 gp", "in coin"),
        ("record hunt kael 15 7", "One more die"),
        ("record forage kael 21", "cannot show 21"),
        ("record forage kael 3 --day 9", "no use for --day"),
        ("record note late --day 5", "is past"),
        ("record return ada soon", '"soon" is not understood'),
        ("record note \udc80", ""),
        ("record undo 4", "no record 4"),
        ("record undo four", "not a record's id"),
        ("record redo", "None is"),
        ("advance --until deth", 'Did you mean "death"'),
        ("advance --days 0 --seed 1", "1 day or more"),
        ("update nothing.toml", "nothing.toml"),
        ("rewind --to-day 6", "has not come"),
        ("rewind --to-day -1", "no day -1"),
        ("rewind", "--to-day"),
        ("rewind --spare ada", "has not died"),
        ("rewind --restore", "no cut"),
        ("fork --at-day 2 --out camp", "nothing is overwritten"),
    ],
)
def test_a_refusal_leaves_the_run_as_it_was(frontier, line, says):
    found(frontier)
    before = files()
    command, *words = line.split()
    refused = frontier(command, "camp", *words)
    assert (refused.code, refused.out) == (2, "")
    assert says in refused.err
    assert files() == before


def test_any_line_gives_a_record_or_a_refusal(frontier):
    found(frontier, 1, more=LAND)
    verbs = "give take buy sell arrive kill away injure build order set note forage craft"
    words = "ada kael store stall to from at for with and , a = wis=2 x= rations gp hut days 0 1 5"
    word = st.sampled_from([*words.split(), "1e9", "9" * 30, "½", "٣", '"', "-2"]) | st.text(
        max_size=3
    )

    @settings(max_examples=250, suppress_health_check=list(HealthCheck))
    @given(st.sampled_from(verbs.split()), st.lists(word, max_size=6))
    def check(verb, rest):
        assert frontier("record", "camp", "--", verb, *rest).code in (0, 2)

    check()
    assert frontier("replay", "camp", "--verify").code == 0


def test_an_update_holds_from_today_and_says_what_it_changed(frontier):
    log = found(frontier)
    past = log.read_bytes()
    new = (
        '[items.harp]\ncost = "2 gp"\nload = 0.5\n[items.axe]\ncost = 44\n[markets.fair]\nevery = 2'
    )
    Path("new.toml").write_text(new + LAND, encoding="utf-8")
    said = frontier("update", "camp", "new.toml").out
    assert all(part in said for part in ("items.harp: added", "axe.cost: 44 (was 30)", "fair"))
    assert "buildings.hut: added" in said
    Path("new.toml").unlink()
    record(frontier, "give kael a harp")
    frontier("advance", "camp", "--days", 4)
    assert log.read_bytes().startswith(past)
    assert min(e["day"] for e in told(log, "restocked") if e["market"] == "fair") >= 5
    assert "harp" not in api.replay("camp", 4).book.scenario.items
    played = digests(log)
    frontier("rewind", "camp", "--to-day", 4)
    frontier("advance", "camp", "--days", 5, "--redo")
    assert digests(log) == played


def test_the_scenario_itself_can_be_the_update(frontier):
    found(frontier, more=DEATH)
    before = files()
    assert "Nothing in it is new" in frontier("update", "camp", "camp.toml").out
    assert files() == before
    Path("camp.toml").write_text(CAMP + DEATH + "[items.harp]\ncost = 9", encoding="utf-8")
    was = state(frontier)
    done = frontier("update", "camp", "camp.toml", "--json").json
    assert done["records"][0]["text"] == "update items.harp"
    assert "settlers, events, store.treasury, store.stock" in done["notes"][-1]
    assert state(frontier) == was


def test_an_update_follows_extends_to_the_gms_own_files_alone(frontier):
    found(frontier)
    Path("lands").mkdir()
    world = 'extends = "northern-frontier"\ncatalogue = "gear.csv"\nitems.axe.cost = 50\n'
    Path("lands/world.toml").write_text(world + "items.goat.cost = 60", encoding="utf-8")
    Path("lands/gear.csv").write_text("Item,Cost\nharp,2 gp\n", encoding="utf-8")
    Path("new.toml").write_text('extends = "lands/world"\nitems.axe.cost = 44', encoding="utf-8")
    said = frontier("update", "camp", "new.toml").out
    scenario = api.status("camp").book.scenario
    assert [scenario.items[item].cost for item in ("harp", "goat", "axe")] == [200, 60, 44]
    assert not scenario.sites
    assert '"northern-frontier" is not brought in' in said
    assert "rarity" in said  # the catalogue has none


@pytest.mark.parametrize(
    "setting", ["store.treasury=5", "store.stock.rations=5", "seed=9", "buildings.hut.standing=2"]
)
def test_what_is_only_read_on_day_0_cannot_be_set_in_vain(frontier, setting):
    log = found(frontier, more=LAND)
    before = log.read_bytes()
    for line in (("record", "camp", "set", setting), ("batch", "camp", "--set", setting)):
        done = frontier(*line)
        assert (done.code, "how a run begins" in done.err) == (2, True)
    Path("new.toml").write_text(setting, encoding="utf-8")
    assert "Nothing in it is new" in frontier("update", "camp", "new.toml").out
    assert log.read_bytes() == before


def test_a_forecast_of_a_run_varies_a_settler_but_not_the_seed(frontier):
    found(frontier)
    batch = ("batch", "camp", "--runs", 2, "--days", 4, "--jobs", 1, "--seed", 1, "--json")
    dull, wise = frontier(*batch, "--vary", "settlers.ada.wis=0,40").json["variants"]
    assert wise["metrics"]["food_days"]["mean"] > dull["metrics"]["food_days"]["mean"]
    assert frontier(*batch, "--vary", "settlers.Nobody.wis=0,4").code == 2
    assert "same seeds" in frontier(*batch, "--vary", "seed=1,2").err
    record(frontier, "set", "settlers.ada.wis=40")
    assert frontier(*batch).json["variants"][0]["metrics"] == wise["metrics"]


def test_numbers_that_multiply_past_what_a_log_holds_stop_the_run_whole(frontier):
    log = found(frontier)
    record(frontier, "set", "items.rations.cost=10000000000 gp")
    record(frontier, "set", "items.rations.lot=1000000000")
    record(frontier, "set", "items.rations.rarity=W")
    done = frontier("advance", "camp", "--days", 9)
    assert (done.code, "18 digits" in done.err) == (2, True)
    assert "digest" in read(log)[-1]
    assert frontier("replay", "camp", "--verify").code == 0


def test_no_activity_can_be_logged_as_another_kind_of_event(frontier):
    found(frontier, days=0)
    taken = [kind for kind in events.KINDS.values() if not issubclass(kind, events.Work)]
    for kind in [each.name for each in taken if each.since == 1]:
        done = frontier("record", "camp", "set", f"activities.forage.event={kind}")
        assert "its own use" in done.err, kind


def test_numbers_that_multiply_past_what_json_holds_stop_a_forecast(frontier):
    found(frontier, days=0)
    heap = ("items.goods.cost=10000000000 gp", "store.town=goods", "store.stock.goods=1000000000")
    settings = [word for setting in heap for word in ("--set", setting)]
    done = frontier("batch", "camp.toml", "--runs", 1, "--days", 12, "--jobs", 1, *settings)
    assert (done.code, "18 digits" in done.err) == (2, True)


@pytest.mark.parametrize(
    ("typed", "standard"),
    [
        ('do = "give", to = "Ada", purse = "2 gp"', 'do = "give", to = "Ada", coin = 200'),
        ('do = "take", treasury = 5', 'do = "take", coin = 5'),
        ('do = "arrive", settlers = 3', 'do = "arrive", count = 3'),
        ('do = "arrive", names = ["Y", "Z"]', 'do = "arrive", settlers = ["Y", "Z"]'),
        (
            'do = "arrive", who = ["Y", "Z"], wis = 1',
            'do = "arrive", settlers = [{ name = "Y", wis = 1 }, { name = "Z", wis = 1 }]',
        ),
        ('do = "order", who = "Ada", to = "hunt"', 'do = "order", who = "Ada", job = "hunt"'),
        (
            'do = "set", key = "settlers.Ada.wis", value = 3',
            'do = "set", who = "Ada", key = "wis", value = 3',
        ),
    ],
)
def test_an_event_in_other_words_is_the_same_event(frontier, typed, standard):
    def understood(event):
        Path("e.toml").write_text(f"events = [{{ day = 2, {event} }}]{CAMP}", encoding="utf-8")
        return frontier("check", "e.toml", "--json").json["events"]

    assert understood(typed) == understood(standard)


def test_an_order_of_long_ago_does_not_keep_a_site_from_changing(frontier):
    creek = '[sites.creek]\nactivity = "forage"\nstock = 500\n'
    log = found(frontier, more=creek + '[[settlers]]\nname = "Bo"\njob = "forage"\nsite = "creek"')
    assert frontier("check", "camp.toml", "--set", "sites.creek.activity=hunt").code == 2
    record(frontier, "set", "sites.creek.activity=hunt")
    assert frontier("advance", "camp", "--days", 4).code == 0
    there = {e["event"] for e in read(log) if e.get("site") == "creek" and e["day"] > 5}
    assert there - {"chose"} == {"hunted"}
