"""Ties, wants and memories: where they come from, and what they change."""

import pytest
from play import play

from sim.core.errors import Refusal
from sim.events.wants import KINDS

ON = 'parts = ["households"]\n'
FED = ON + 'store = { treasury = "90 gp", stock = { rations = 20000 } }\n'
THREE = [{"name": "Ada", "age": 30}, {"name": "Bram", "age": 30}, {"name": "Cora", "age": 30}]
KAEL = {"name": "Kael", "player": True, "purse": "9 gp", "carries": {"rations": 50}}
STILL = {"courts": "0%", "befriends": "0%", "quarrels": "0%", "makes_peace": "0%"}


def ties(game, name):
    return sorted(game.game.world.by_name[name].ties)


def wanting(want, **ties):
    return {"wants": dict.fromkeys(KINDS, 0) | {want: 1}, "ties": STILL | ties, "births": "0%"}


def test_a_tie_is_held_by_both_and_needs_no_part():
    game = play(settlers=THREE).do("tie", who="Ada", to="Bram", as_="creditor", because="a bet")
    assert game.value("Ada", "ties:creditor:Bram") == "0 a bet"
    assert ties(game, "Bram") == ["debtor:Ada"]
    game.do("tie", who="Ada", to="Cora", as_="friend").do("tie", who="Cora", to="Ada", as_="rival")
    game.do("untie", who="Bram", to="Ada", as_="debtor")
    assert ties(game, "Ada") == ["rival:Cora"]


@pytest.mark.parametrize(
    ("who", "to", "kind", "says"),
    [
        ("Ada", "Ada", "friend", "two people"),
        ("Cora", "Wren", "partner", "Wren is a child"),
        ("Cora", "Ada", "partner", "Ada has a partner already"),
        ("Cora", "Dov", "partner", "are kin"),
        ("Ada", "Bram", "sibling", "who are partners"),
        ("Ada", "Wren", "parent", "too young"),
    ],
)
def test_ties_that_cannot_be_are_refused(who, to, kind, says):
    more = [{"name": "Wren", "age": 9}, {"name": "Dov", "age": 30, "ties": {"Cora": "sibling"}}]
    game = play(settlers=THREE + more).do("tie", who="Ada", to="Bram", as_="partner")
    before = ties(game, who)
    with pytest.raises(Refusal, match=says):
        game.do("tie", who=who, to=to, as_=kind)
    assert ties(game, who) == before


def test_cousins_are_kin_though_their_parents_are_dead():
    settlers = [
        {"name": "Odo", "age": 60, "ties": {"Nan": "sibling", "Ada": "child"}},
        {"name": "Nan", "age": 60, "ties": {"Bram": "child"}},
        *THREE,
    ]
    game = play(settlers=settlers).do("kill", who="Odo").do("kill", who="Nan").resumed()
    with pytest.raises(Refusal, match="are kin"):
        game.do("tie", who="Ada", to="Bram", as_="partner")


def test_friends_are_those_who_really_worked_together():
    jobs = ("forage", "hunt")
    settlers = [{"name": f"{job} {n}", "job": job} for job in jobs for n in "abc"]
    game = play(FED, 120, settlers=settlers, households=wanting("quiet", befriends="100%"))
    friends = game.told("tied", kind="friend")
    assert len(friends) >= 2
    for tied in friends:
        job = tied["who"].split()[0]
        assert tied["to"].startswith(job) and tied["because"].startswith(f"they {job}")


def test_rivals_will_not_work_at_one_site():
    land = """
    sites.woods = { activity = "forage", stock = 9000, regrows = 900, room = 9 }
    sites.moor = { activity = "forage", stock = 9000, regrows = 900, room = 9, modifier = -1 }
    store = { treasury = "90 gp", stock = { rations = 60 } }
    policy.reserve = 200
    """
    settlers = [each | {"trained": ["forage"], "wis": 3} for each in THREE]

    def days_together(game):
        at = [
            {(e["day"], e["site"]) for e in game.told("foraged", who=n)} for n in ("Cora", "Bram")
        ]
        return len(at[0] & at[1])

    assert days_together(play(land, 20, settlers=settlers)) > 5
    rivals = play(land, settlers=settlers).do("tie", who="Cora", to="Bram", as_="rival").days(20)
    assert days_together(rivals) == 0 and rivals.told("foraged", who="Bram")


def test_a_friend_nurses_and_is_owed_a_life():
    plague = FED + 'ailments.plague = { days = 2, grave = "100%" }'
    settlers = [THREE[0] | {"con": 9, "ties": {"Cora": "friend"}}, *THREE[1:]]
    game = play(plague, settlers=settlers).do("injure", who="Ada", ailment="plague").days(4)
    [crisis] = game.told("recovered")
    assert (crisis["nurse"], crisis["bonus"]) == ("Cora", 11)
    assert "saviour:Cora" in ties(game, "Ada")
    game.do("set", who="Cora", key="con", value=9).do("injure", who="Cora", ailment="plague")
    assert "saviour:Cora" not in ties(game.days(4), "Ada")  # one life pays for another


def test_a_courtship_ends_in_a_wedding_and_may_make_a_rival():
    rivals = 0
    for seed in range(12):
        rules = wanting("partner", courts="10%")
        game = play(FED, 400, seed, settlers=[*THREE, KAEL | {"age": 30}], households=rules)
        for wedding in game.told("tied", kind="partner"):
            assert game.told("wanted", who=wedding["who"], want=f"partner:{wedding['to']}")
        assert not ties(game, "Kael")
        rivals += sum("both courted" in e["because"] for e in game.told("tied", kind="rival"))
    assert rivals


def test_a_friend_lends_to_clear_arrears_and_is_paid_back():
    settlers = [THREE[0] | {"ties": {"Bram": "friend"}}, THREE[1] | {"purse": "50 gp"}]
    game = play(FED, settlers=settlers, households=wanting("debt"))
    game.do("order", who="Ada", job="rest").days(60)
    [loan] = game.told("tied", kind="creditor")
    owed = game.value("Ada", "owes:Bram")
    assert owed > 75 and "Bram lent" in loan["because"]
    game.do("give", to="Ada", coin="20 gp").days(45)
    assert sum(each["amount"] for each in game.told("handed_money", cause="repayment")) == owed
    assert ties(game, "Ada") == ["friend:Bram"]


def test_one_who_owes_a_life_follows_a_leaver():
    settlers = [THREE[0], THREE[1] | {"ties": {"Ada": "saviour"}}, THREE[2]]
    rules = {"discontent": {"leave_at": 20, "leave_chance": "100%"}}
    game = play(FED, settlers=settlers, rules=rules, households=wanting("quiet", follows="100%"))
    game.do("upset", who="Ada", by=90).days(25)
    assert [each["who"] for each in game.told("left")] == ["Ada", "Bram"]


def test_somebody_who_wants_a_trade_learns_it_and_one_who_wants_a_thing_buys_it():
    settlers = [THREE[0] | {"trained": ["hunt"]}, THREE[1] | {"job": "rest"}]
    rules = {"people": {"learn_days": 20}}
    game = play(FED, 300, settlers=settlers, rules=rules, households=wanting("trade"))
    assert game.told("fulfilled", who="Bram", want="trade:hunt")
    assert game.told("tied", kind="friend", because="Ada taught Bram the hunter's trade")
    stocked = FED.replace("rations =", "sword = 9, horse = 9, shield = 9, rations =")
    rich = [each | {"purse": "4 gp"} for each in THREE]
    game = play(stocked, 200, settlers=rich, households=wanting("thing"))
    had = game.told("fulfilled")
    assert had and all(game.moved(e["want"][6:], taker=f"settler:{e['who']}") for e in had)


def test_somebody_who_longs_for_a_discovery_searches_in_their_own_time():
    land = """
    traits.bold = { danger = "200%" }
    sites.cave = { activity = "forage", stock = 50, hidden = 6 }
    """
    settlers = [THREE[0] | {"traits": ["bold"], "job": "rest"}]
    game = play(FED + land, 100, settlers=settlers, households=wanting("discovery"))
    assert game.on_days("discovered", who="Ada") == game.on_days("fulfilled", who="Ada") != []


def test_gifts_takings_and_rescues_are_remembered_but_not_secrets():
    game = play(FED, settlers=[*THREE[:2], THREE[2] | {"purse": "3 gp"}, KAEL])
    game.do("give", from_="Kael", to="Ada", coin=2)
    assert game.value("Ada", "memories:0 1 Kael") == "+Kael gave Ada 2 cp" and not ties(game, "Ada")
    assert "friend:Kael" in ties(game.days(1).do("give", from_="Kael", to="Ada", coin=2), "Ada")
    game.do("take", from_="Cora", to="Kael", coin="1 gp", secret=True)
    assert not game.told("remembered", who="Cora")
    game.do("take", from_="Cora", to="Kael", coin="1 gp")
    assert "rival:Kael" in ties(game, "Cora")
    game.do("away", who="Bram").do("return", who="Bram", by="Kael").days(45)
    assert "saviour:Kael" in ties(game, "Bram") and game.value("Bram", "want") == "repay:Kael"


def test_food_in_a_famine_and_a_days_work_are_remembered():
    idle = [each | {"job": "rest"} for each in THREE]
    game = play(ON, 5, settlers=[*idle, KAEL], policy={"relief": False})
    game.do("give", from_="Kael", to="store", items={"rations": 20})
    assert {"saved:Ada", "saved:Bram", "saved:Cora"} <= set(ties(game, "Kael"))
    game = play(FED, 2, settlers=[THREE[0] | {"job": "forage"}, KAEL])
    game.do("work", who="Kael", activity="forage")
    assert game.told("remembered", who="Ada", deed="Kael foraged alongside Ada")
