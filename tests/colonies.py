"""Hypothesis strategies for scenarios: under the core rules alone, and with every part on."""

import os
from typing import get_args

from hypothesis import HealthCheck, Phase
from hypothesis import settings as hypothesis_settings
from hypothesis import strategies as st

from sim.scenario.load import load, resolve, to_data
from sim.scenario.model.commands import Schedulable, verbs_of
from sim.scenario.model.ties import TieKind

DAYS = 16
NORTH = load("northern-frontier")
BASES = {"core": resolve({"name": "Core"}), "frontier": NORTH}
NAMED = ["Ada", "Bram", "Łucja", "Kael"]
NEWCOMERS = ["Dov", "Eli"]
HEXES = [f"{column:02}{row:02}" for column in range(1, 5) for row in range(1, 4)]

one_of = st.sampled_from
flag = st.booleans()
money = one_of([0, 3, 40, 500, 20_000])
seeds = st.integers(0, 10**6).map(str)


def examples(count):
    count = int(os.environ.get("FRONTIER_EXAMPLES", count))
    # Shrinking a whole colony takes minutes, and a failure shows its scenario anyway.
    quick = {"phases": [Phase.generate], "report_multiple_bugs": False}
    return hypothesis_settings(max_examples=count, suppress_health_check=list(HealthCheck), **quick)


def some(required=None, **optional):
    return st.fixed_dictionaries(required or {}, optional=optional)


def few(names, most=2):
    return st.lists(one_of(list(names)), max_size=most, unique=True)


def goods(base, most=5):
    names = one_of(["provender", "provisions", "rations", "materials"]) | one_of(list(base.items))
    return st.dictionaries(names, one_of([1, 2, 7, 60, 400]), min_size=1, max_size=most)


def orders(base):
    """A job, perhaps narrowed to one of its recipes or sites."""
    options = [{"job": name} for name in base.activities]
    options += [{"job": site.activity, "site": name} for name, site in base.sites.items()]
    options += [
        {"job": recipe.activity, "makes": name, "challenges": challenges}
        for name, recipe in base.recipes.items()
        for challenges in ([], ["hourly"], ["hourly", "quality"])
    ]
    return one_of(options)


@st.composite
def settler(draw, base, name):
    score = st.integers(-3, 4)
    entry = draw(
        some(
            wis=score, dex=score, int=score, con=score, acquiring=score, purse=money, kit=flag,
            trained=few(base.activities), carries=goods(base),
        )
    )  # fmt: skip
    if name == "Kael":
        return {"name": name, "player": True, **entry}
    return {"name": name, **entry, **draw(st.just({}) | orders(base))}


def settings(base):
    choices = [
        ("policy.rations", "50%"), ("policy.relief", False), ("policy.tax_rate", "250%"),
        ("items.provender.spoils", "40%"), ("items.axe.rarity", "none"), ("items.axe.cost", 7),
        ("items.rations.lot", 3), ("items.salt", {"cost": 3, "rarity": "W"}),
        ("items.cheese", {"cost": 3, "meals": 2}), ("markets.fair", {"every": 2, "purse": 300}),
        ("markets.pedlar.every", 2), ("markets.pedlar.stays", 0), ("markets.square.stays", 1),
        ("sites.pond", {"activity": "forage", "stock": 30}), ("beds", 1),
        ("policy.porters", False), ("policy.outposts", 0),
        ("budget.tithe", {"amount": 2, "to": "outside"}),
    ]  # fmt: skip
    return one_of([{"key": key, "value": value} for key, value in choices])


def happenings(base):
    """Each verb's keys. Many cannot happen when their day comes, which must do no harm."""
    who = {"who": one_of(NAMED + NEWCOMERS)}
    holder = one_of(["store", "square", "pedlar", "Fishcamp", "the cairn", *NAMED, *NAMED])
    sides = st.lists(holder, min_size=2, max_size=2, unique=True)
    transfer = st.builds(
        lambda what, sides, keys: what | dict(zip(keys, sides, strict=False)),
        some({"items": goods(base, 2)}, coin=one_of([1, 50])),
        sides,
        one_of([["to"], ["from"], ["to", "from"]]),
    ).filter(lambda keys: "store" not in (keys.get("to"), keys.get("from")) or len(keys) > 3)
    days = st.integers(1, 9)
    newcomer = some({"count": st.integers(1, 4)}) | one_of(NEWCOMERS).flatmap(
        lambda name: settler(base, name)
    )
    ailment = {"ailment": one_of(list(base.ailments))} if base.ailments else {}
    personal = one_of(
        [
            ("wis", 3),
            ("trained", ["hunt"]),
            ("age", 7),
            ("age", 90),
            ("player", True),
            ("offstage", True),
            ("player", False),
        ]
    )
    company = st.lists(one_of(NAMED + NEWCOMERS), min_size=1, max_size=3, unique=True)
    somewhere = one_of([*HEXES, "home", "home", "Fishcamp", "the cairn", "Farside"])
    pair = who | {"to": one_of(NAMED), "as": one_of(["partner", "partner", *get_args(TieKind)])}
    keys = {
        "travel": some({"who": company, "to": somewhere}, foraging=flag)
        | some({"who": company, "days": days}, terrain=one_of(["forest", "desert"])),
        "join": some(who | {"to": one_of(NAMED)}),
        "put": some({"who": company, "at": somewhere}),
        "cache": some({"name": st.just("the cairn"), "from": holder, "items": goods(base, 1)}),
        "found": some({"name": st.just("Farside"), "at": one_of(HEXES), "who": company})
        | some({"name": st.just("Farside"), "at": one_of(HEXES), "count": days}, who=company),
        "abandon": some({"place": one_of(["Fishcamp", "Farside"])}),
        "reveal": some({"hexes": st.lists(one_of(HEXES), min_size=1, max_size=3, unique=True)}),
        "give": transfer
        | some({"items": goods(base, 2)})
        | some({"items": st.just({"moon pearl": 2}), "worth": st.just(900)}, to=holder),
        "take": transfer | some({"items": goods(base, 2)}),
        "arrive": some({"settlers": st.lists(newcomer, min_size=1, max_size=1)}),
        "away": some(who, days=days),
        "spare": some(who, days=days),
        "injure": some(who, days=days, **ailment),
        "order": st.builds(dict.__or__, some(who) | some({"count": days}), orders(base))
        | some(who),
        "set": settings(base)
        | st.builds(
            lambda who, pair: {**who, "key": pair[0], "value": pair[1]}, some(who), personal
        ),
        "note": some({"note": st.just("A note")}, **who),
        "renown": some({"by": one_of([-60, -5, 30])}),
        "leave": some(who, alone=flag),
        "tie": some(pair, because=st.just("they shared a boat")),
        "untie": some(pair),
        **{verb: some(who) for verb in ("kill", "return", "heal", "appoint")},
        **{verb: some({"by": one_of([5, 60])}, **who) for verb in ("upset", "cheer")},
        "forgive": some(**who),
        "rename": some(who | {"to": one_of(["Red", "Ada Ironhand", "Ada", "Zed"])}),
        "use": some({"items": goods(base, 1), "from": holder}),
        "eat": some({"items": goods(base, 1), "who": one_of(NAMED)}, **{"from": st.just("store")}),
        "prices": some(
            {"percent": one_of(["50%", "100%", "300%"])}, days=days, of=one_of(["food", "axe"])
        ),
        "market": some({"name": st.just("the tinker")}, every=days, stays=days),
        "teach": some(who | {"activity": one_of(list(base.activities))}),
    }
    if base.sites:
        new_site = some({"site": st.just("the bramble patch"), "activity": st.just("forage")})
        keys["discover"] = some({"site": one_of(list(base.sites))}, **who) | new_site
        keys["weather"] = some({"weather": one_of(list(base.weather))}, days=days)
        market = {"market": one_of(list(base.markets))}
        keys["bring"] = some(market, days=days)
        keys["hold"] = keys["delay"] = some(market | {"days": days})
        keys["build"] = some({"building": one_of(list(base.buildings))}, done=flag, count=days)
        keys["fortune"] = some({"fortune": one_of(list(base.fortunes))}, days=days)
        keys["destroy"] = keys["damage"] = some({"building": one_of(list(base.buildings))})
        keys["end"] = some({"fortune": one_of(list(base.fortunes))})
        keys["matter"] = some({"kind": one_of(list(base.matters))}, cast=company)
        keys["decide"] = some({"id": days, "option": one_of(["pay", "refuse", "keep", "go"])})
        keys["dismiss"] = some({"id": days})
        assert keys.keys() == verbs_of(Schedulable).keys()
    return one_of(list(keys)).flatmap(
        lambda verb: st.builds(
            lambda keys, secret: {"do": verb, **keys, "secret": secret and verb != "reveal"},
            keys[verb],
            flag,
        )
    )


def markets():
    usual = {"every": st.integers(1, 6), "modifier": st.integers(-8, 6), "purse": money}
    caravan = {"stays": st.integers(1, 4), "journey": st.integers(0, 4)}
    bands = [{"up_to": 30, "count": "d4"}, {"up_to": 400, "chance": "40%"}]
    square = some(usual, bands=st.just(bands), prices=st.just("fixed"))
    return some({"square": square, "pedlar": some(usual | caravan, lost=one_of(["30%"]))})


def policies():
    return some(
        relief=flag, remit=flag, rations=one_of(["10%", "60%"]), ration_below=one_of([0, 20]),
        tax_rate=one_of(["0%", "150%"]), arrears=one_of(["work", "forgive", "keep", "expel"]),
        arrears_limit=one_of([0, 6]), coin_kept=one_of([0, 30]), reserve=one_of([0, 40]),
        porters=one_of([True, True, True, False]),
    )  # fmt: skip


# The slow rules are hurried, so that a short game meets them all.
HURRIED = {
    "hunger": {"deadly_after": 4, "fatal_at": 9},
    "people": {"reckoning_every": 2},
    "work": {"council_every": 3, "stint": 2},
}
EAGER = {
    "porters_every": 1, "porters": "50%", "worth_a_day": 1, "mishaps": "100%", "empty_days": 3,
    "review_every": 2, "nearest": 1, "furthest": 200, "feeds": 1, "land_needed": "5000%",
    "days_to_settle": 0, "fewest": 2, "fewest_porters": 1, "share": "50%", "home_keeps": 2,
    "retry_after": 3,
}  # fmt: skip
LIVELY = {
    "every": 1, "adult_at": 1, "eldest": 4, "childless_at": 5, "old_at": 4, "doubles_every": 1,
    "old_age": "20%", "births": "80%",
    "ties": {
        "courts": "70%", "parts": "20%", "befriends": "50%", "quarrels": "70%",
        "makes_peace": "10%", "loan_days": 4, "keepsake": 5,
    },
}  # fmt: skip
THRIFTY = {"short_saving": {"amount": 12}, "long_saving": {"amount": 30}}


def hurried(matter):
    options = {name: {"after": 1} for name in matter.options}
    chance = {"chance": "99%", "again": 0} if matter.chance else {}
    return {"when": [], "seasons": [], "days": 2, "options": options, **chance}


def eventful(draw):
    """The frontier with a year of a few weeks, quick building, and trouble every day."""
    month = draw(st.integers(1, 3))
    months = [{**each, "days": month} for each in to_data(NORTH)["calendar"]["months"]]
    tools = [name for name, item in NORTH.items.items() if item.breaks]
    return {
        "extends": "northern-frontier",
        "calendar": {"months": months},
        "start_date": f"1 {draw(one_of(months))['name']} 412",
        "fortunes": {name: {"chance": "90%", "from_population": 0} for name in NORTH.fortunes},
        "ailments": {name: {"chance": "1%", "grave": "40%"} for name in NORTH.ailments},
        "items": {name: {"breaks": "15%"} for name in tools},
        "buildings": {
            name: {"labour": 40, "from_population": 0, "standing": draw(one_of([0, 0, 1]))}
            for name in NORTH.buildings
        },
        "households": LIVELY,
        "matters": {name: hurried(NORTH.matters[name]) for name in draw(few(NORTH.matters, 30))},
        "sites": {name: {"hidden": 1} for name, site in NORTH.sites.items() if site.hidden},
        "rules": {
            **HURRIED,
            "people": {"reckoning_every": 2, "learn_days": 4},
            "discontent": {"leave_at": draw(one_of([6, 40]))},
            "arrivals": {"every": 4, "food_days": 1},
            "building": {"upkeep_every": 5},
            "market": {"common_after": 1},
            "matters": {"every": 1},
        },
    }


def land(draw):
    """A small map, with a site or two on it, and perhaps an outpost."""
    ground = one_of(["plains", "forest", "mountains", "swamp", "water"])
    hexes = {name: {"terrain": draw(ground)} for name in HEXES}
    hexes["0202"] = hexes["0302"] = hexes["0403"] = {"terrain": "plains"}
    far = {"activity": "forage", "stock": 200, "regrows": 20, "at": "0403"}
    data = {"map": {"home": "0202", "miles": draw(one_of([6, 18]))}, "hexes": hexes}
    data["sites"] = {"the far shore": far | {"hidden": draw(one_of([0, 2]))}}
    data["encounters"] = {"wolves": {"text": "{count} wolves", "count": "2d4", "loses": "50%"}}
    data["rules"] = {"outposts": EAGER | {"idle_days": draw(one_of([4, 240]))}}
    if draw(flag):
        stock = {"rations": draw(one_of([4, 40, 400]))}
        data["places"] = {"Fishcamp": {"at": "0403", "store": {"stock": stock}}}
    return data


def needs(draw):
    """Water that can be drawn and kills quickly, and candles that can only be bought."""
    water = {"item": "water", "lack": "thirst", "deadly_after": draw(one_of([1, 3, 30]))}
    well = {"activity": "draw", "stock": 30, "regrows": draw(one_of([0, 4, 40])), "room": 2}
    return {
        "needs": {
            "water": water | {"daily": draw(one_of([0.3, 1, 2.5]))},
            "light": {"item": "tapers", "daily": 0.1, "travels": draw(flag)},
        },
        "items": {"water": {"cost": 1, "load": 1, "spoils": "2%"}, "tapers": {"cost": 2}},
        "activities": {"draw": {"yields": "water", "per": 1, "needs_site": True}},
        "sites": {"the spring": well},
    }


def is_plainly_off(event, data):
    """Whether it names a hex that a scenario's file may not. The GM's hand still tries those."""
    at = event.get("at") or (event["do"] == "travel" and event.get("to"))
    if "hexes" not in data:
        return event["do"] in ("found", "reveal") or at in HEXES
    if event["do"] == "put" or at not in HEXES:
        return False
    return data["hexes"][at]["terrain"] == "water" or (event["do"], at) == ("found", "0202")


@st.composite
def colonies(draw, kind):
    base = BASES[kind]
    data = eventful(draw) if base is NORTH else draw(some(rules=st.just(HURRIED)))
    settlers = [draw(settler(base, name)) for name in NAMED]
    if count := draw(st.integers(0, 8)):
        settlers.append({"count": count})
    if draw(one_of([True, True, False])):
        mapped = land(draw)
        data |= mapped | {key: data.get(key, {}) | mapped[key] for key in ("sites", "rules")}
        if "places" in data:
            settlers.append({"count": 3, "place": "Fishcamp"})
    stock = draw(goods(base, 8) | st.just(dict.fromkeys(base.items, 150)) | st.just({}))
    if draw(flag):
        data |= {key: data.get(key, {}) | table for key, table in needs(draw).items()}
        stock = stock | {"water": draw(one_of([0, 20, 600])), "tapers": 3}
    store = {"treasury": draw(money), "stock": stock, "town": draw(few(base.items))}
    schedule = st.tuples(st.integers(0, DAYS), happenings(base))
    events = [{"day": day, **keys} for day, keys in draw(st.lists(schedule, max_size=12))]
    events = [event for event in events if not is_plainly_off(event, data)]
    data |= {"settlers": settlers, "store": store, "events": events, "markets": draw(markets())}
    policy = draw(policies()) | {"outposts": draw(one_of([0, 2, 2]))}
    data |= {"policy": policy, "budget": draw(one_of([{}, THRIFTY]))}
    return {"name": "Random", **data}
