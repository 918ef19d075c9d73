"""Players learn nothing secret. For a deeper search: FRONTIER_EXAMPLES=300 pytest THIS_FILE."""

import contextlib
import copy
import io
import re
import shutil
from pathlib import Path
from unittest import mock

import attr
import pandas as pd
import pytest
from colonies import BASES, DAYS, NAMED, colonies, examples, happenings, is_plainly_off, seeds
from hypothesis import given
from hypothesis import strategies as st

from sim import api, events
from sim.api.players import known
from sim.log.book import Book
from sim.log.run import Run
from sim.report.exports.folder import RECEIPT
from sim.scenario.load import read_event, resolve
from sim.scenario.model.commands import Schedulable, verbs_of
from sim.views.screen.days import Screen, days_for_players
from sim.world.fields import fields_of

HOARD = 700_000_000  # whatever is worked out from so much is still far past any honest figure
# Every name that begins with "zz" is a secret, and so is every number of seven digits or more.
PLANTED = {
    "items": {"zzbeast": {"cost": 5, "rarity": "none", "meat": {"provender": 9_000_000}}},
    "sites": {
        "zzcave": {"activity": "forage", "stock": 900, "regrows": 90, "secret": True},
        "zzgarden": {"activity": "forage", "stock": 900, "regrows": 90, "building": "zzlair"},
    },
    "buildings": {"zzlair": {"labour": 20, "priority": 0}},
    "fortunes": {
        "zzomen": {"text": "zztext", "days": 3, "gives": {"rations": HOARD}, "damages": 1},
        "zzplague": {"ailment": "zzcurse", "strikes": "60%", "loses": {"food": "30%"}},
        "thieves": {"loses": {"coin": "50%", "food": "50%"}},
    },
    "ailments": {"zzcurse": {"days": 2, "grave": "60%"}},
    "traits": {"zztrait": {}},
    "weather": {"murk": {}},
    "matters": {
        "zzplot": {
            "text": "zzwhisper of {one}",
            "days": 2,
            "cast": {"one": []},
            "options": {"zzact": {"text": "zzdeed", "then": "zzplot", "after": 1}},
        },
        "pilfering": {
            "text": "Something is missing",
            "truth": "zzculprit is {zzthief}",
            "chance": "100%",
            "days": 3,
            "cast": {"zzthief": []},
            "hidden": ["zzthief"],
            "events": [{"do": "give", "to": "{zzthief}", "items": {"zzbeast": 1}}],
            "options": {"shrug": {"truth": "zzsequel"}},
        },
    },
}
who, holder = st.sampled_from(NAMED), st.sampled_from(["store", "square", *NAMED])

company = st.lists(who, min_size=1, max_size=2, unique=True)
kind_of_tie = st.sampled_from(["partner", "parent", "friend", "rival", "creditor"])
few = st.integers(0, 2)


def one_of(*options):
    return st.one_of([st.fixed_dictionaries({k: _drawn(v) for k, v in o.items()}) for o in options])


def _drawn(value):
    return value if isinstance(value, st.SearchStrategy) else st.just(value)


SECRETS = {
    "give": one_of(
        {"to": holder, "items": {"rations": HOARD}},
        {"to": holder, "items": {"zzbeast": 2}},
        {"to": holder, "coin": HOARD},
        {"to": holder, "items": {"zzgem": 2}, "worth": HOARD},
    ),
    "use": one_of({"from": holder, "items": {"rations": 1}}),
    "eat": one_of({"who": who, "from": "store", "items": {"rations": 1}}),
    "rename": one_of({"who": who, "to": st.sampled_from(["zzalias", "Ada zzborn"])}),
    "weather": one_of({"weather": "murk", "days": 73}),
    "prices": one_of({"percent": "300%", "days": 73}, {"percent": "50%", "of": "zzbeast"}),
    "bring": one_of({"market": "pedlar"}),
    "hold": one_of({"market": "pedlar", "days": 73}),
    "delay": one_of({"market": "pedlar", "days": 73}),
    "market": one_of({"name": "zzsmuggler", "every": 2, "stays": few, "purse": HOARD}),
    "take": one_of({"from": holder, "items": {"rations": 1}}),
    "arrive": one_of({"name": "zzspy", "purse": HOARD, "carries": {"rations": HOARD}}),
    "leave": one_of({"who": who, "cause": "zzbribe"}),
    "kill": one_of({"who": who, "cause": "zzpoison"}),
    "away": one_of({"who": who, "days": 3}),
    "return": one_of({"who": who}),
    "injure": one_of({"who": who, "ailment": "zzcurse"}, {"who": who, "cause": "zzduel"}),
    "heal": one_of({"who": who}),
    "spare": one_of({"who": who}),
    "discover": one_of({"site": "zzcave"}, {"site": "zzglade", "activity": "forage"}),
    "build": one_of({"building": "zzlair", "done": st.booleans()}),
    "order": one_of({"who": who, "job": "forage", "site": st.sampled_from(["zzcave", "zzgarden"])}),
    "set": one_of(
        {"who": who, "key": "traits", "value": ["zztrait"]},
        {"who": who, "key": "dex", "value": 73},
        {"key": "name", "value": "zzname"},
        {"key": "items.materials.keep", "value": HOARD},
        {"key": "items.zznew", "value": {"cost": 1, "rarity": "W", "meals": 1}},
        {"key": "markets.zzfence", "value": {"every": 2, "purse": HOARD}},
        {"key": "budget.zztithe", "value": {"amount": HOARD, "to": "savings"}},
        {"key": "fortunes.thieves.text", "value": "zzwho"},
    ),
    "fortune": one_of({"fortune": st.sampled_from(["zzomen", "zzplague"])}),
    "renown": one_of({"by": 73}),
    "upset": one_of({"who": who, "by": 73, "cause": "zzslight"}),
    "cheer": one_of({"by": 73}),
    "teach": one_of({"who": who, "activity": "hunt"}),
    "forgive": one_of({}),
    "appoint": one_of({"who": who}),
    "destroy": one_of({"building": "zzlair"}),
    "damage": one_of({"building": "zzlair", "cause": "zzarson"}),
    "end": one_of({"fortune": "zzomen"}),
    "matter": one_of({"kind": "zzplot"}),
    "decide": one_of({"id": st.integers(1, 4), "option": st.sampled_from(["zzact", "shrug"])}),
    "dismiss": one_of({"id": st.integers(1, 4)}),
    "note": one_of({"who": who}),
    "tie": one_of({"who": who, "to": who, "as": kind_of_tie, "because": "zzreason"}),
    "untie": one_of({"who": who, "to": who, "as": kind_of_tie, "because": "zzreason"}),
    "travel": one_of({"who": company, "days": 3}, {"who": company, "to": "0403"}),
    "join": one_of({"who": who, "to": who}),
    "put": one_of({"who": company, "at": "0403"}),
    "cache": one_of({"name": "zzhoard", "from": who, "items": {"rations": 1}}),
    "found": one_of({"name": "zzden", "at": "0302", "who": company, "count": few}),
    "abandon": one_of({"place": "Fishcamp"}),
}
secrets = st.sampled_from(list(SECRETS)).flatmap(
    lambda do: SECRETS[do].map(lambda keys: {"do": do, **keys, "note": "zznote", "secret": True})
)


def planted(data):
    rules = data.get("rules", {})
    data["rules"] = rules | {"people": rules.get("people", {}) | {"traits": 0}}  # or it is rolled
    return data | {key: data.get(key, {}) | copy.deepcopy(table) for key, table in PLANTED.items()}


def make(run, *commands):
    """Those that cannot happen are passed over."""
    for keys in commands:
        with contextlib.suppress(api.Refusal):
            api.submit(run, [read_event(api.status(run).book.scenario, keys)])


def handout(run, formats=("html", "markdown", "csv", "foundry"), players=True):
    """Every file that the players get, less the chart library."""
    folder = Path(run).parent / "handout"
    shutil.rmtree(folder, ignore_errors=True)
    for to in formats:
        api.export(run, to, folder, players=players)
    files = [f for f in sorted(folder.rglob("*")) if f.is_file() and f.name != RECEIPT]
    texts = {f.relative_to(folder).as_posix(): f.read_text("utf-8-sig") for f in files}
    assert not re.findall(r".*,-\d+$", texts.get("holdings.csv", ""), re.M)
    if journal := texts.get("foundry-journal.json"):
        texts["foundry-journal.json"] = re.sub(r'"sort": \d+', "", journal)  # the pages' order
    if page := texts.get("report.html"):
        start = page.index("/* uPlot.")
        texts["report.html"] = page[:start] + page[page.index("</script>", start) :]
    return texts


def everything(run, **how):
    return "\n".join(f"{name}\n{text}" for name, text in handout(run, **how).items())


def giveaways(text):
    text = re.sub(r"<(style|svg)\b.*?</\1>|<!--.*?-->", "", text, flags=re.S)
    large = r"(?<![\w.,])\d{7,}|\d,\d{3},\d{3} |\d\d,\d{3} gp"
    found = re.finditer(rf"\bzz\w+|\+73\b|\bd20\b|{large}", text, re.I)
    return {each[0]: text[max(0, each.start() - 80) : each.end() + 20] for each in found}


def assert_a_checkpoint_changes_nothing(folder):
    run = Run.open(folder)
    *_, (book, told) = days_for_players(run)
    with mock.patch("sim.log.checkpoints.WORTH", 0):
        briefing = known(run).briefing()
    assert list(folder.glob(f"*.checkpoints/players-book.{run.day - 1}.*"))
    quick = known(run, first=run.day)
    assert (quick.book.holdings, quick.book.values) == (book.holdings, book.values)
    assert (quick.book.scenario, list(quick.events())) == (book.scenario, told)
    assert known(run).briefing() == briefing


def test_there_is_a_secret_for_every_verb_that_can_be_one():
    assert SECRETS.keys() == verbs_of(Schedulable).keys() - {"reveal"}


@pytest.mark.parametrize("base", ["core", "frontier"])
@examples(12)
@given(data=st.data(), seed=seeds)
def test_no_planted_name_or_number_is_in_any_players_file(tmp_path_factory, base, data, seed):
    colony = planted(data.draw(colonies(base)))
    scheduled = data.draw(st.lists(st.tuples(st.integers(0, DAYS), secrets), min_size=6))
    colony["events"] += [{"day": day, **keys} for day, keys in scheduled]
    colony["events"] = [each for each in colony["events"] if not is_plainly_off(each, colony)]
    colony["events"] += [{"day": day, "do": "fortune", "fortune": "thieves"} for day in (5, 12)]
    run = api.run(resolve(colony), 6, seed, out=tmp_path_factory.mktemp("x") / "run", page=False)
    for _ in range(2):
        make(run, *data.draw(st.lists(secrets | happenings(BASES[base]), max_size=4)))
        api.advance(run, 5)
    assert giveaways(everything(run.folder)) == {}
    assert_a_checkpoint_changes_nothing(run.folder)
    assert giveaways(everything(run.folder, formats=["csv"], players=False))


# Within each of these, the secrets look the same from outside.
ALIKE = {
    "nothing": [
        {"do": "note", "note": "A whisper"},
        {"do": "give", "items": {"rations": 400}},
        {"do": "give", "coin": 90_000},
        {"do": "give", "to": "Ada", "items": {"zzbeast": 2}, "coin": 7},
        {"do": "give", "to": "square", "items": {"rations": 50}},
        {"do": "arrive", "count": 3},
        {"do": "spare", "who": "Bram"},
        {"do": "matter", "kind": "zzplot"},
        {"do": "teach", "who": "Ada", "activity": "hunt"},
        {"do": "appoint", "who": "Ada"},
        {"do": "rename", "who": "Ada", "to": "Red"},
        {"do": "give", "to": "Ada", "items": {"opal": 1}, "worth": 500},
        {"do": "discover", "site": "the glade", "activity": "forage"},
        {"do": "market", "name": "the fence"},
        {"do": "delay", "market": "square", "days": 5},
        {"do": "upset", "who": "Ada", "by": 50, "cause": "a slight"},
        {"do": "tie", "who": "Ada", "to": "Bram", "as": "partner", "because": "a tryst"},
        {"do": "tie", "who": "Ada", "to": "Bram", "as": "rival"},
        {"do": "set", "who": "Ada", "key": "age", "value": 70},
        {"do": "set", "who": "Ada", "key": "wis", "value": 5},
        {"do": "set", "who": "Ada", "key": "trained", "value": ["hunt"]},
        {"do": "set", "key": "policy.tax_rate", "value": "300%"},
        {"do": "set", "key": "items.rations.meals", "value": 3},
        {"do": "order", "who": "Bram", "job": "hunt"},
        {"do": "discover", "site": "zzcave"},
        {"do": "build", "building": "zzlair", "done": True},
        {"do": "fortune", "fortune": "zzomen"},
    ],
    "gone": [{"do": "kill", "who": "Ada", "cause": "poison"}, {"do": "leave", "who": "Ada"}],
    "away": [
        {"do": "away", "who": "Ada", "days": 3},
        {"do": "away", "who": "Ada"},
        {"do": "travel", "who": "Ada", "days": 9, "terrain": "swamp"},
    ],
    "laid up": [
        {"do": "injure", "who": "Ada", "ailment": "zzcurse"},
        {"do": "injure", "who": "Ada", "days": 20, "cause": "a duel"},
    ],
    "poorer": [
        {"do": "take", "from": "store", "coin": 1},
        {"do": "give", "from": "store", "to": "Piet", "coin": 1},
    ],
}


@pytest.mark.parametrize("look", ALIKE)
@examples(3)
@given(data=st.data(), seed=seeds)
def test_secrets_that_look_alike_give_the_same_bytes(tmp_path_factory, look, data, seed):
    colony = planted(data.draw(colonies(data.draw(st.sampled_from(list(BASES))))))
    colony["events"] = [each for each in colony["events"] if "Ada" not in str(each)]
    del colony["fortunes"]["zzomen"]["damages"]
    if look == "away":  # the water that a traveller takes is missed, as `travel` says
        colony["needs"] = {n: it | {"travels": False} for n, it in colony.get("needs", {}).items()}
    folder = tmp_path_factory.mktemp("alike")
    run = api.run(resolve(colony), 8, seed, out=folder / "run", page=False)
    make(run.folder, {"do": "arrive", "name": "Piet"})  # who is surely alive, and at home
    afterwards = [
        {"do": "fortune", "fortune": "thieves"},
        {"do": "set", "who": "Bram", "key": "str", "value": 3},
    ]
    handouts = []
    for nth, secret in enumerate(ALIKE[look]):
        branch = api.fork(run, out=folder / str(nth)).folder
        make(branch, secret | {"secret": True}, *afterwards)
        handouts.append(
            handout(branch, ["markdown", "csv", "html", "foundry"] if nth < 3 else ["csv"])
        )
    for secret, files in zip(ALIKE[look], handouts, strict=True):
        assert {name: handouts[0].get(name) for name in files} == files, secret


def test_a_new_event_or_field_is_hidden_until_it_is_declared_otherwise(frontier, monkeypatch):
    run = api.run("exiles", 0, 1, out="run", page=False).run
    monkeypatch.setattr("sim.events.base.KINDS", dict(events.KINDS))
    monkeypatch.setattr("sim.events.reading.KINDS", events.base.KINDS)

    @events.event("plotted", since=2)
    class Plotted(events.Event):
        who: events.Seen[events.Who]

    @events.event("sang", seen=True, since=2)
    class Sang(events.Event):
        song: events.Seen[str]
        meaning: str

    *opening, closing = run.events()
    closing["values"] += [["settler:Ada", "zzfield", 1], ["zzentity:Ada", "hunger", 1]]
    new = [Plotted(who="Ada").entry(0), Sang(song="The Heron", meaning="zzmeaning").entry(0)]
    new.append({"day": 0, "event": "zzundeclared"})
    screen = Screen(Book.begin(run.header()), run.book.scenario)
    book, told = screen.day([*opening, *new, closing])
    assert "The Heron" in str(told) and "settler:Ada" in book.values
    assert not re.search("zz|plotted", str((told, book.values)))

    @attr.s(auto_attribs=True)
    class Thing:
        plain: int = 0

    assert [(field.keeping, field.seen) for field in fields_of(Thing)] == [("saved", False)]


CAMP = """
name = "Camp"
beds = 9
policy.ration_below = 40
store = { treasury = "10 gp", stock = { rations = 30 } }
settlers = [{ name = "Ada" }, { name = "Bram" }, { name = "Cole", job = "hunt" }]
items.unicorn = { cost = 900, rarity = "none", meat = { provender = 40 } }
items.bell = { cost = 5, rarity = "W" }
markets.fair = { every = 30, purse = 500 }
fortunes.thieves = { text = "Thieves came", loses = { coin = "50%" } }
"""


@pytest.fixture
def camp(frontier):
    Path("camp.toml").write_text(CAMP, encoding="utf-8")
    return api.run("camp.toml", 2, 7, out="camp", page=False).folder


def table(run, name, players=True):
    return pd.read_csv(io.StringIO(handout(run, ["csv"], players)[f"{name}.csv"]))


@pytest.mark.parametrize("line", ["give 400 rations", "arrive Dov with 400 rations"])
def test_the_end_of_rationing_has_the_days_that_players_know_of(camp, line):
    api.record(camp, line, secret=True)
    api.advance(camp, 1)
    days = table(camp, "days").food_days[2]
    assert table(camp, "days", players=False).food_days[2] > 100 > days
    assert f"Full rations came back, with food for {days} days" in everything(camp)


@pytest.mark.parametrize("line", ["fortune thieves", "raiders take half the money"])
def test_a_share_that_is_lost_is_of_what_players_know(camp, line):
    known = table(camp, "days").treasury[2]
    api.record(camp, "give 900 gp", secret=True)
    api.record(camp, line)
    assert table(camp, "days").treasury[2] == known - known // 2
    assert not re.search(r"\b4\d\d gp", everything(camp))


def test_meals_from_a_secret_hoard_leave_nobody_with_less_than_nothing(camp):
    api.record(camp, "give 4000 rations", secret=True)
    api.record(camp, "order everyone rest")
    api.advance(camp, 12)
    assert table(camp, "holdings")["count"].min() > 0


def test_a_secret_traveller_is_as_hungry_as_when_last_seen(camp):
    def hunger():
        return api.status(camp, players=True).book.settlers["Ada"]["hunger"]

    api.record(camp, "take all the food")
    api.record(camp, "order Ada, Bram and Cole rest")
    api.advance(camp, 8)
    that_night = hunger()
    api.record(camp, "travel Ada for 9 days", secret=True)
    assert hunger() == that_night
    api.advance(camp, 2)
    assert hunger() == that_night != api.status(camp).book.settlers["Ada"].get("hunger")


def test_a_secret_animal_is_eaten_in_secret(camp):
    api.record(camp, "give 2 unicorns", secret=True)
    api.record(camp, "order everyone rest")
    api.record(camp, "order Cole rest")
    api.record(camp, "take all the food")
    api.record(camp, "take all the money")
    api.advance(camp, 30)
    assert "slaughtered a unicorn" in everything(camp, players=False)
    assert not re.search("unicorn|slaughter", everything(camp))


def test_an_open_change_shows_beside_a_secret_one(camp):
    api.record(camp, "set Ada wis=5", secret=True)
    api.record(camp, "set Ada str=3")
    api.record(camp, "set name=Haven", secret=True)
    assert "Haven" not in everything(camp, formats=["markdown"])
    api.record(camp, "set name=Haven")
    ada = table(camp, "settlers").set_index("name").loc["Ada"]
    assert (ada["str"], ada["wis"]) == (3, 0)
    assert "# Haven" in everything(camp, formats=["markdown"])


def test_a_price_has_no_more_dice_than_the_stock_that_players_see(camp):
    api.record(camp, "give fair 5 bells", secret=True)
    api.advance(camp, 1)
    ours, theirs = (
        table(camp, "prices", players).set_index(["day", "item"]).loc[3, "bell"]
        for players in (False, True)
    )
    assert len(theirs.dice.split()) == theirs["count"] == ours["count"] - 5
    assert theirs.price == ours.price == 5 * int(theirs.dice.split()[0])


@pytest.mark.parametrize("secret", [True, False])
def test_an_order_is_lifted_only_for_those_who_knew_of_it(camp, secret):
    api.record(camp, "order Ada forage", secret=secret)
    api.advance(camp, 1)
    api.record(camp, "order Ada none")
    assert ("freed from standing orders" in everything(camp)) != secret


def test_a_market_made_secret_leaves_nothing_in_the_folder(camp):
    for to in ("html", "markdown", "csv", "foundry"):
        api.export(camp, to, "handout", players=True)
    Path("handout/Markets/fair.md").write_text("My own words on the fair", encoding="utf-8")
    api.record(camp, "set markets.fair.secret=true")
    [moved] = api.export(camp, "csv", "handout", players=True).moved
    assert (moved.parent, moved.read_text("utf-8")) == (camp, "My own words on the fair")
    files = [file for file in Path("handout").rglob("*") if file.is_file()]
    assert [
        f for f in files if re.search(rb'[\["/-]fair\b', f"{f}".encode() + f.read_bytes())
    ] == []


def test_the_gm_is_warned_of_whatever_names_a_secret_newcomer(camp):
    api.record(camp, "arrive Dov", secret=True)
    api.record(camp, "arrive Dov Thorn")
    api.record(camp, "give Dov and Dov Thorn 1 bell each")
    api.record(camp, "injure Dov for 9 days")
    story = " ".join(text for passage in api.story(camp) for text in passage.sentences)
    assert "Dov received a bell (secret). Dov Thorn received a bell. " in story
    assert api.who(camp, "Dov").headline.endswith("(secret)")
    briefing = api.advance(camp, 1).briefing()
    named = [text for part in briefing.sections for text in part.sentences if "Dov is" in text]
    assert named and all(text.endswith("(secret).") for text in named)


def test_no_party_that_players_know_of_is_named_after_a_secret_newcomer(camp):
    api.record(camp, "arrive Zzdov", secret=True)
    api.record(camp, "arrive Eli")
    for line in ("travel Zzdov for 9 days", "join Eli to Zzdov"):
        api.record(camp, line)
        assert giveaways(everything(camp, formats=["csv", "markdown"])) == {}
    api.advance(camp, 1)
    assert api.status(camp, players=True).book.settlers["Eli"]["place"] == "Eli's party"
    api.record(camp, "travel Eli to home")
    api.advance(camp, 1)
    assert giveaways(everything(camp)) == {}


def test_a_party_that_goes_on_in_secret_drops_out_of_sight_and_comes_back(camp):
    def known_places():
        return [key for key in api.status(camp, players=True).book.values if "place:" in key]

    api.record(camp, "travel Ada for 20 days")
    api.advance(camp, 1)
    api.record(camp, "travel Ada for 20 days", secret=True)
    api.record(camp, "give Ada 3 bells", secret=True)
    assert known_places() == []
    api.advance(camp, 2)
    api.record(camp, "travel Ada to home")
    assert known_places() == ["place:Ada's party"]
    assert "bell" not in api.status(camp, players=True).holdings.get("settler:Ada", {})


def test_a_secret_newcomer_who_arrives_openly_is_known_from_that_day(camp):
    api.record(camp, "arrive Dov wis=2 with 3 bells", secret=True)
    api.record(camp, "injure Dov zzduel for 2 days")
    api.advance(camp, 6)
    api.record(camp, "arrive Dov")
    api.advance(camp, 2)
    seen = api.status(camp, players=True)
    assert seen.summary["population"] == api.status(camp).summary["population"] == 4
    dov = seen.book.settlers["Dov"]
    assert (dov["arrived"], dov["abilities:wis"]) == (8, 2)
    assert "Dov" not in api.replay(camp, 7, players=True).book.settlers
    assert giveaways(everything(camp)) == {}
    assert "secret" not in api.who(camp, "Dov").headline
    assert_a_checkpoint_changes_nothing(camp)
    with pytest.raises(api.Refusal, match="has had one Dov"):
        api.record(camp, "arrive Dov")
