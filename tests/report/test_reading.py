"""The briefing, the story and why, as a GM reads them."""

import json
import re
import tracemalloc
from pathlib import Path

import attrs
import pytest

from sim import api, events
from sim.log.run import Run
from sim.report.briefing import briefing
from sim.report.text import story
from sim.report.text.routine import routine
from sim.report.text.terms import Terms
from sim.report.why.witness import Witness
from sim.views.day import viewed
from sim.views.screen.days import days_for_players

# Nobody can find food here, so what happens hangs on no die.
BARREN = """
name = "Barren"
start_date = "1 Thaw 412"
store = { treasury = "3 gp", stock = { rations = 6 } }
sites.heath = { activity = "forage", stock = 1 }
sites.moor = { activity = "hunt", stock = 1 }
items.rations = { spoils = "0%" }

[[settlers]]
name = "Ada"
job = "rest"

[[settlers]]
name = "Ada Thorn"
job = "rest"
"""
THRIVING = """
name = "Thriving"
start_date = "1 Thaw 412"
store = { treasury = "30 gp", stock = { rations = 300 } }
items.rations = { spoils = "0%" }

[[settlers]]
name = "Ada"
wis = 2
trained = ["forage"]
job = "forage"
purse = "20 gp"

[[settlers]]
name = "Bram"
job = "rest"
"""
WINTER = """
[calendar]
months = [
    { name = "Thaw", days = 30, season = "summer" },
    { name = "Frost", days = 200, season = "winter" },
]
[seasons]
summer = {}
winter = { lean = true }
"""


def event(day, do, **fields):
    lines = [f"{key.rstrip('_')} = {json.dumps(value)}" for key, value in fields.items()]
    return "\n".join(["\n[[events]]", f"day = {day}", f'do = "{do}"', *lines, ""])


def flat(text):
    return " ".join(text.split())


@pytest.fixture
def play(frontier, monkeypatch):
    """Plays a scenario into the folder "run", and gives what was printed."""
    monkeypatch.setenv("COLUMNS", "80")

    def play(text, days):
        Path("s.toml").write_text(text, encoding="utf-8")
        done = frontier("run", "s.toml", "--days", days, "--seed", 1, "--out", "run")
        assert done.code == 0, done.err
        return done.out

    return play


def sections(frontier):
    told = frontier("status", "run", "--json").json["briefing"]
    return {section["key"]: " ".join(section["sentences"]) for section in told["sections"]}


def logged(kind):
    return list(Run.open("run").events(kinds=[kind]))


def test_the_briefing_leads_with_the_dead_and_the_hungry(frontier, play):
    out = play(BARREN + event(2, "kill", who="Ada Thorn", cause="a rockfall"), 16)
    assert flat(out).startswith(
        "Barren, 16 Thaw 412 (day 16) People On 2 Thaw, Ada Thorn died: a rockfall."
    )
    told = sections(frontier)
    assert "Ada is hungry" in told["people"]
    assert told["food"] == "There is no food at all. The stock is down from three days on 1 Thaw."


def test_food_is_weighed_against_the_lean_season(frontier, play):
    play(THRIVING + WINTER, 0)
    assert sections(frontier)["food"] == (
        "There is food for 150 days: 300 rations. Winter begins in 31 days and lasts 200; "
        "the food in hand covers that only if people mostly rest."
    )
    frontier("record", "run", "take 200 rations")
    assert "150 days short" in sections(frontier)["food"]


def test_a_failure_and_a_death_are_reported_however_long_the_advance(frontier, play):
    play(THRIVING + event(2, "kill", who="Bram") + event(3, "heal", who="Bram"), 100)
    told = sections(frontier)
    assert told["people"].startswith("On 2 Thaw, Bram was killed.")
    assert told["failed"].startswith('On 3 Thaw, the scheduled "heal" could not happen. Bram died')
    frontier("advance", "run", "--days", 1)
    told = sections(frontier)
    assert "failed" not in told
    assert "Since the founding, one has died." in told["people"]


def test_status_gives_the_whole_schedule(frontier, play):
    play(THRIVING + "".join(event(n, "note", note=f"Omen {n}") for n in range(2, 8)), 1)
    assert sections(frontier)["coming"].startswith('Tomorrow, "Omen 2". Five more events')
    assert '7 Thaw 412 (day 7): "Omen 7".' in frontier("status", "run").out


def test_hooks_come_from_the_state(frontier, play):
    hidden = '[sites.pool]\nactivity = "forage"\nstock = 9\nhidden = 3\n'
    play(THRIVING.replace('"forage"\npurse', '"rest"\npurse') + hidden, 20)
    owed = Terms.of((book := Run.open("run").book).scenario).money(
        book.values["settler:Bram"]["arrears"]
    )
    hooks = sections(frontier)["hooks"]
    assert f"Bram owes {owed}" in hooks
    assert "Nobody has yet found the pool, good for foraging." in hooks


@pytest.mark.parametrize("count", [5, 1500])
def test_the_briefing_fits_one_screen(play, count):
    text = f'name = "Crowd"\nextends = "northern-frontier"\n[[settlers]]\ncount = {count}\n'
    for day in range(1, 5):
        text += event(day, "note", note=f"Word {day} " * 200) + event(day, "heal", who=f"No{day}")
        text += event(day, "fortune", fortune="raid") + event(day + 9, "note", note="Omen " * 99)
    lines = play(text, 5).splitlines()
    assert len(lines) <= 30
    assert max(map(len, lines[:-1])) < 80
    assert any(line.startswith("Failed") for line in lines)


def test_players_read_nothing_secret_or_to_come(play):
    text = THRIVING + '[sites.SECRET1]\nactivity = "forage"\nstock = 9\nhidden = 3\n'
    text += "[items.SECRET2]\ncost = 1\nmeals = 1\nsecret = true\n"
    text += (
        "[ailments.SECRET3]\ndays = 30\n[markets.SECRET4]\nstays = 9\nfirst = 1\nsecret = true\n"
    )
    text += '[[events]]\nday = 2\ndo = "give"\nitems = { SECRET2 = 900 }\n'
    text += event(2, "injure", who="Bram", ailment="SECRET3", secret=True)
    text += event(2, "heal", who="SECRET5") + event(9, "note", note="SECRET6")
    play(text, 3)
    run = Run.open("run")
    for_the_gm = str(attrs.asdict(api.replay("run").briefing()))
    assert set(re.findall(r"SECRET\d", for_the_gm)) == {f"SECRET{n}" for n in range(1, 7)}
    days = list(viewed(days_for_players(run), players=True))
    today, known = days[-1][0], [each for _, happened in days for each in happened]
    lines = [line.text for line in story.notable(Terms.of(today.scenario), known)]
    assert "SECRET" not in str([briefing(today, known), lines])


def test_the_chronicle_keeps_the_news_and_folds_the_routine(frontier, play):
    play(THRIVING + event(3, "away", who="Bram", days=2), 7)
    out = flat(frontier("replay", "run").out)
    assert "3 Thaw 412 (day 3): Bram went away for two days." in out
    hauled = sum(each["count"] for each in logged("foraged"))
    assert f"From 1 to 7 Thaw: The colony brought in {hauled} provender." in out
    assert "d20" not in out


def test_a_day_has_its_dice_and_reasons(frontier, play):
    play(THRIVING, 3)
    work = logged("foraged")[1]
    (d20,), (d6,) = work["dice"]["d20"], work["dice"]["d6"]
    assert (
        f"Foraging, under a standing order Ada foraged and came away with {work['count']} provender"
        f" (d20 {d20} + d6 {d6} + 2 = {work['check']})."
    ) in flat(frontier("replay", "run", "--day", 2).out)


def test_a_hunters_d6_is_told_as_training_or_as_yield(frontier, play):
    play(THRIVING, 0)
    frontier("record", "run", "hunt Bram rolled 16 7 2")
    frontier("record", "run", "set Bram trained=hunt")
    frontier("record", "run", "hunt Bram rolled 12 3 7 2")
    out = flat(frontier("replay", "run", "--event", "hunted").out)
    assert "9 provender (d20 16; then d10 7, d6 2)." in out
    assert "9 provender (d20 12 + d6 3 = 15; then d10 7, d6 2)." in out


def test_filters_combine_and_keep_to_the_one_settler(frontier, play):
    play(BARREN, 12)
    filters = ["--settler", "ada", "--event", "hunger", "--day", 12]
    [passage] = frontier("replay", "run", *filters, "--json").json["story"]
    assert passage["sentences"] == ["Ada went hungry: the store was empty."]
    assert "Thorn" not in frontier("replay", "run", "--settler", "Ada").out
    assert "nothing of the kind" in frontier("replay", "run", "--event", "died").out


@pytest.mark.parametrize(
    ("line", "mend"),
    [
        (["replay", "run", "--event", "forraged"], '"foraged"'),
        (["replay", "run", "--settler", "Brma"], '"Bram"'),
        (["why", "run", "Brma"], '"Bram"'),
    ],
)
def test_an_unknown_name_gets_a_suggestion(frontier, play, line, mend):
    play(THRIVING, 1)
    done = frontier(*line)
    assert (done.code, done.out) == (2, "")
    assert mend in done.err


def test_the_gms_own_work_and_coins_read_sensibly(frontier, play):
    play(
        """
        name = "Reef"
        coins = { shells = 1 }
        items.oyster = { cost = 2 }
        activities.dive = { yields = "oyster", prizes = { -99 = 1 }, event = "dived" }
        settlers = [{ name = "de Vries", job = "dive", carries = { rations = 9 } }]
        store = { treasury = 50 }
        """,
        1,
    )
    out = flat(frontier("replay", "run", "--settler", "de vries", "--day", 1).out)
    assert "de Vries spent the day diving and came away with an oyster (d20" in out
    assert "de Vries sold an oyster to the store for 2 shells." in out


def test_an_event_of_a_newer_engine_reads_sensibly(play):
    play(THRIVING, 0)
    newer = {"seq": 9, "day": 0, "event": "got_married", "who": "Ada", "spouse": "Bram"}
    [line] = story.notable(Terms.of(Run.open("run").book.scenario), [events.read(newer)])
    assert (line.text, line.names) == ("Ada got married: spouse Bram.", ("Ada",))


@pytest.mark.parametrize("name", ["first-winter", "market-town", "rogue-space"])
def test_all_that_happens_reads_as_whole_sentences(frontier, name):
    run = api.run(name, seed=1, out="run").run
    terms, witness, texts = Terms.of(run.book.scenario), Witness(), []
    for today, happened in viewed(run.days()):
        witness.see(today, happened)
        texts += [story.with_dice(terms, e) for e in happened if e.event != "paid_budget"]
        texts += [line.text for line in story.notable(terms, happened)] + [routine(today, happened)]
    for settler in today.colony.everyone:
        why = witness.why(today, settler)
        texts += [why.headline, *why.chain]
    slips = r"\b[Aa] [aeio]|\b(the|an?) (the|an?)\b|\bone \w+[^s]s\b(?! )|  | [,.]|\.\.$|[{}_]"
    slips += "|None(?! of)"
    for text in set(filter(None, texts)):
        assert re.fullmatch(r"\[?[A-Z0-9].*\.", text) and not re.search(slips, text), text
        assert not re.search(r"\b(he|she|his|her)\b", text) or ":" in text, text
    if name == "rogue-space":
        assert not re.search(r"\b(gp|sp|cp|provender|caravan)\b", " ".join(texts))


def test_text_from_the_gm_cannot_steer_the_terminal(frontier, play):
    out = play(THRIVING + event(1, "note", note="[bold]Beware\x1b[2J"), 1)
    for text in (out, frontier("replay", "run").out):
        assert "[bold]Beware?[2J" in text


def test_the_chronicle_holds_no_more_for_more_days(play):
    play(THRIVING, 0)
    api.advance("run", 600)  # more than is read from the log at a time
    peaks = []
    for _ in range(2):
        run = api.status("run")
        list(api.story(run))  # loads the modules, and fills the caches
        tracemalloc.start()
        assert sum(1 for _ in api.story(run)) > 5
        peaks.append(tracemalloc.get_traced_memory()[1])
        tracemalloc.stop()
        api.advance("run", 1800 if len(peaks) == 1 else 0)
    assert peaks[1] < 1.5 * peaks[0]


def test_why_somebody_starved(frontier, play):
    play(BARREN + '[[events]]\nday = 2\ndo = "take"\nitems = { rations = 2 }\n', 60)
    death = next(each for each in logged("died") if each["who"] == "Ada")
    missed = [each["day"] for each in logged("went_hungry") if each["who"] == "Ada"]
    why = frontier("why", "run", "ada", "--json").json
    assert (why["state"], why["day"]) == ("died", death["day"])
    assert why["headline"].endswith(f"(day {death['day']}), Ada starved to death.")
    chain = " ".join(why["chain"])
    assert "On 2 Thaw, the store parted with 2 rations." in chain
    assert "the store was bare" in chain
    assert f"Ada went hungry every day from {missed[0]} " in chain
    assert f"{death['hunger']} days of hunger" in chain
    assert len(frontier("why", "run", "Ada").out.splitlines()) <= 16


def test_why_names_the_failed_hunts_and_the_lost_caravan(frontier, play):
    text = BARREN.replace('job = "rest"', 'job = "hunt"').replace("sites.moor", "#")
    text += '[activities.hunt]\nmodifier = -30\n[markets.caravan]\nstays = 1\nlost = "100%"\n'
    play(text, 60)
    last = [each for each in logged("hunted") if each["who"] == "Ada"][-1]
    chain = " ".join(api.why("run", "Ada").chain)
    assert "Ada's last 14 tries at hunting came to nothing." in chain
    assert f"d20 {last['dice']['d20'][0]} - {-last['bonus']} = {last['check']}." in chain
    assert "the caravan was due, but never came" in chain


def test_why_somebody_is_in_debt(play):
    play(THRIVING, 10)
    why = api.why("run", "Bram")
    assert (why.state, why.headline) == ("in debt", "Bram owes the colony 4 sp.")
    assert why.chain[:3] == (
        "The debt goes back to 1 Thaw.",
        "Each day costs 4 cp in taxes and lodging, before food.",
        "The debt grew by 4 sp in ten days without work.",
    )
    assert api.why("run", "Ada").headline == "Ada, a forager, is well, fed and out of debt."


def test_why_a_fever_killed(play):
    ailment = '[ailments.ague]\ndays = 2\ngrave = "100%"\n[rules.check]\nsave = 40\n'
    play(THRIVING + ailment + event(2, "injure", who="Ada", ailment="ague"), 9)
    [d20] = logged("died")[0]["dice"]["d20"]
    assert api.why("run", "Ada").chain == (
        "On 2 Thaw, Ada fell ill with ague.",
        f"The case turned grave, and Ada failed the saving throw: d20 {d20}, needing 40.",
    )


def test_a_witness_never_tells_a_cause_that_was_kept_from_it(play):
    play(THRIVING + event(2, "kill", who="Bram", cause="poison", secret=True), 3)
    witness = Witness()
    for today, happened in viewed(Run.open("run").days()):
        witness.see(today, [each for each in happened if not each.secret])
    why = witness.why(today, "Bram")
    assert (why.headline, why.chain) == ("Bram is no longer with the colony.", ())
    assert api.why("run", "Bram").headline.endswith("Bram died: poison (secret).")


def test_the_command_and_a_single_pass_agree_on_a_long_run(frontier):
    run, witness = api.run("first-winter", 400, seed=2, out="run").run, Witness()
    for today, happened in viewed(run.days()):
        witness.see(today, happened)
    whys = {why.state: why for name in today.colony.everyone if (why := witness.why(today, name))}
    assert whys
    for why in whys.values():
        assert api.why("run", why.name) == why


def test_a_challenge_shows_in_the_sum(frontier, play):
    play(THRIVING, 0)
    frontier("record", "run", "give Bram 40 materials")
    frontier("record", "run", "craft Bram lantern rolled 7 15", "--challenge", "quality")
    assert (
        "Bram, aiming for quality, ruined the day's work on a fine lantern, wasting materials "
        "worth 4 cp (d20 7 - 5 = 2). Bram kept the ruined work from doing more harm "
        "(saving throw d20 15, needing 10)."
    ) in flat(frontier("replay", "run", "--day", 0).out)


def test_why_somebody_was_expelled(play):
    play(THRIVING + '[policy]\narrears = "expel"\narrears_limit = 5\n', 20)
    why = api.why("run", "Bram")
    assert why.headline.endswith("Bram was expelled for debt.")
    assert why.chain[0] == "The debt goes back to 1 Thaw."
    assert why.chain[-1].endswith("and the colony allows 5 cp.")
