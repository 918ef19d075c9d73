"""Hooks, headlines, threads, lives and the recap, in small colonies whose fate is scripted."""

import json
import re
from collections import Counter
from itertools import groupby
from pathlib import Path

import browser
import pytest
from vale import BARREN, FED, flat, on, section
from weekly import alarms, briefings, identity

from sim import api
from sim.log.run import Run


@pytest.fixture
def play(frontier):
    def play(text, days):
        Path("s.toml").write_text(text, encoding="utf-8")
        return api.run("s.toml", days, 1, out="run", page=False)

    return play


def test_stale_hooks_go_and_grave_news_is_in_the_next_briefing(play):
    script = "".join(on(day, "fortune", fortune="raid") for day in (10, 45, 47))
    script += on(60, "kill", who="Cora") + "".join(
        on(46, "note", note=f"Omen {n} " * 30) for n in range(9)
    )
    play(FED + script, 0)
    stood, alarmed = Counter(), []
    for colony, told in briefings("run"):
        stood.update(identity(colony, hook) for hook in told.get("hooks", ()))
        for word in alarms(colony):
            alarmed.append(word)
            assert word.lower() in " ".join([*told["people"], *told.get("changed", ())]).lower()
            assert word in " ".join(told["hooks"][:2])
    assert alarmed == ["raid", "raid", "raid", "Cora"]
    assert len(stood) > 4 and max(stood.values()) <= 4


def test_a_hook_says_who_what_by_when_and_what_to_do(play):
    play(FED + on(30, "fortune", fortune="raid"), 31)
    assert re.match(
        r"The raiders of 30 Thaw wounded Ada, Bram and two others and took \d+ rations\. "
        "The party could track them until 21 Sowing",
        section("hooks"),
    )


def test_a_long_famine_changes_its_hook_lapses_and_is_back_when_a_life_is_near(play):
    play(BARREN.replace("40, fatal_at = 41", "90, fatal_at = 91"), 14)
    stages = []
    for colony, told in briefings("run", 11):
        assert colony.summary["population"] == 2 and "famine" in str(told).lower()
        peril = r"(In the famine|The famine drags on), \w+ could starve (as soon as \d|any day)"
        found = re.match(peril, told.get("hooks", [""])[0])
        stages.append(found and found[1])
    assert [stage for stage, _ in groupby(stages)] == [
        "In the famine", "The famine drags on", None, "The famine drags on",
    ]  # fmt: skip


def test_a_briefing_reads_only_the_last_months_of_the_log(play, monkeypatch):
    run = play(FED.replace("9000", "90000"), 900).run
    api.advance("run", 7)
    read, text = [], Run.text
    monkeypatch.setattr(Run, "text", lambda *args: (read.append(it) or it for it in text(*args)))
    assert section("people")
    assert 0 < sum(map(len, read)) < run.size / 3


def test_a_month_of_famine_is_never_quiet(frontier, play):
    play(BARREN.replace("40, fatal_at = 41", "90, fatal_at = 91"), 90)
    out = frontier("replay", "run").out
    assert "Sowing 412: The famine goes on." in out and "quiet" not in out
    notes = api.export("run", "markdown", "notes").folder
    assert "## Blossom 412\n\n**The famine goes on**" in (notes / "Chronicle.md").read_text()


def test_a_month_in_which_most_rest_to_save_food_says_so(frontier):
    lean = ["sites.the trout stream=false"]
    run = api.run("exiles", 150, 4, lean, out="run", page=False).run
    resting = Counter()
    for book, _ in run.days():
        reasons = [its.get("reason") for its in book.settlers.values() if "fate" not in its]
        month = book.scenario.date(max(1, book.day)).month.name
        resting[month] += 2 * reasons.count("saving_food") > len(reasons)
    out = flat(frontier("replay", "run").out)
    assert out.count("rested to save food") == len(+resting) > 0


def test_a_matter_its_sequel_and_a_banishment_are_one_thread(frontier, play):
    play(FED + on(3, "matter", kind="theft"), 10)
    assert api.threads("run") == []  # as yet it is only an incident
    while not api.status("run").matters:
        api.advance("run", 7)
    [thread] = api.threads("run")
    thief = api.status("run").matters[0]["who"][0]
    assert (thread.title, thread.open, len(thread.steps)) == ("A theft", True, 3)
    assert re.fullmatch(rf'A theft: ".*" \(8 Thaw\); and now {thief} again\.', section("threads"))
    api.advance("run", 7)
    [thread] = frontier("replay", "run", "--threads", "--json").json["threads"]
    assert not thread["open"] and thread["who"][0] == thief
    assert [step["text"] for step in thread["steps"][1:]] == [
        f"{thief} was let off.",
        f"[{thief} again] {thief} was caught a second time.",
        f"{thief} was turned out of the gate. {thief} left for good: banished.",
    ]


LOVE = (
    on(2, "tie", who="Ada", to="Bram", as_="friend", because="they shared a fire")
    + on(5, "tie", who="Ada", to="Cora", as_="rival")
    + on(25, "untie", who="Ada", to="Cora", as_="rival")
    + on(40, "tie", who="Ada", to="Bram", as_="partner")
    + on(400, "kill", who="Bram", cause="by a bear")
)


def test_changes_of_work_that_follow_on_each_other_are_told_once(play):
    jobs = {361: "hunt", 721: "gather", 1801: "craft"}
    orders = [
        f'{{ day = {day}, do = "order", who = "Ada", job = "{it}" }}' for day, it in jobs.items()
    ]
    play(
        f"""
        name = "Vale"
        store = {{ treasury = "900 gp", stock = {{ rations = 9000 }} }}
        items.rations = {{ spoils = "0%" }}
        settlers = [{{ name = "Ada", job = "forage", purse = "900 gp" }}]
        events = [{", ".join(orders)}]
        """,
        2160,
    )
    told = [text.partition(": ")[2] for it in api.life("run", "Ada") for text in it.sentences]
    assert [text for text in told if re.search("turned from|took up", text)] == [
        "Ada had by now turned from foraging to hunting, and later tried gathering.",
        "After three years of gathering, Ada took up crafting.",
    ]


def test_a_friendship_a_wedding_and_a_death_are_a_thread_and_a_life(frontier, play):
    play(FED + LOVE, 41)
    assert [it.open for it in api.threads("run", "Bram")] == [True]
    api.advance("run", 361)
    assert flat(frontier("replay", "run", "--threads", "--who", "bram").out) == (
        "Ada and Bram: friendship, a wedding, a death (closed) "
        "2 Thaw 412: Ada and Bram became friends: they shared a fire. "
        "10 Sowing 412: Ada and Bram were wed. 10 Sowing 413: Bram was killed by a bear."
    )
    life = flat(frontier("replay", "run", "--who", "Ada").out)
    assert "Ada has lived mostly by foraging. Once wed to Bram." in life
    assert "5 Thaw: Ada and Cora fell out. They made it up in Thaw." in life
    assert "Year 413 10 Sowing: Ada's partner Bram was killed by a bear." in life
    assert "provender" not in life
    assert "Bram is dead, and Ada, Bram's partner," in section("hooks")
    notes = api.export("run", "markdown", "notes").folder
    assert "a wedding, a death\n\n[[Ada]] [[Bram]]" in (notes / "Threads.md").read_text()
    assert (
        "- Partner (dead): [[Bram]], since 10 Sowing 412" in (notes / "Settlers/Ada.md").read_text()
    )


def test_a_hunger_is_told_with_those_whom_it_killed(play):
    play(BARREN, 120)
    [thread] = api.threads("run")
    assert (thread.kind, thread.open, sorted(thread.who)) == ("hunger", False, ["Ada", "Bram"])
    assert thread.steps[0].text.startswith("Famine set in")


def test_a_year_tells_its_dead_of_one_cause_once(frontier, play):
    deaths = [
        on(40 * n, "kill", who=who, cause="starvation")
        for n, who in enumerate(["Ada", "Bram", "Cora"], 1)
    ]
    play(FED + "".join(deaths), 730)
    first, second, _ = frontier("replay", "run", "--years", "--json").json["years"]
    assert first["headline"] == "The colony is founded. Starvation takes three"
    assert (
        "In Sowing, starvation took Ada, and by Highsun had taken Bram and Cora."
        in first["sentences"]
    )
    assert second["headline"] == "A quiet year"
    assert "Year 412: The colony is founded. Starvation" in flat(frontier("replay", "run").out)


@pytest.mark.parametrize("players", [[], ["--players"]])
def test_what_the_players_buy_and_do_is_told(frontier, play, players):
    play(FED, 70)
    for line in ("buy Kael 2 axe for 1 gp", "forage Kael rolled 18"):
        assert frontier("record", "run", line).code == 0
    api.advance("run", 2)
    for how in ([], ["--threads"]):
        out = flat(frontier("replay", "run", *how, *players).out)
        assert "Kael bought two axes from the store for 1 gp. " in out and "Kael foraged" in out
        assert "Ada sold" not in out and "rations from the store" not in out


def test_the_recap_is_of_the_partys_absence_and_has_no_secret_and_no_figure(frontier, play):
    script = on(3, "kill", who="Dirk", cause="a fall") + on(14, "fortune", fortune="raid")
    script += on(20, "kill", who="Cora", cause="zzpoison", secret=True)
    script += on(21, "tie", who="Ada", to="Bram", as_="rival", because="zzgrudge", secret=True)
    script += on(22, "note", note="zzplot", secret=True) + on(28, "matter", kind="theft")
    play(FED.replace("days = 5\noptions", 'days = 5\ntruth = "zztruth"\noptions') + script, 10)
    frontier("record", "run", "buy Kael 1 axe")
    frontier("record", "run", "travel Kael for 20 days")
    api.advance("run", 22)
    told = frontier("recap", "run", "--json").json
    assert told == frontier("recap", "run", "--json", "--players").json
    assert told["since"] == 10 and told["rumours"]
    text = told["text"]
    assert text.startswith(
        "Soon after you left, raiders took food, and wounded Ada, Bram and Cora."
    )
    assert "Kael bought an axe from the store" in text and "in the store at night" in text
    assert not re.search(r"\d|Dirk", text) and "zz" not in json.dumps(told)
    assert "Dirk died: a fall" in api.recap("run", since=1).text
    assert "zzpoison" in flat(frontier("replay", "run").out)


@pytest.mark.parametrize(
    ("line", "mend"),
    [
        (["recap", "run", "--since", "99"], "from 0 to 2"),
        (["replay", "run", "--who", "Brma"], '"Bram"'),
        (["replay", "run", "--years", "--event", "died"], "no --settler, --event"),
    ],
)
def test_a_bad_request_is_told_how_to_mend_it(frontier, play, line, mend):
    play(FED, 2)
    done = frontier(*line)
    assert (done.code, done.out) == (2, "") and mend in flat(done.err)


def test_a_recap_tells_one_thing_from_several(play):
    gift = '{ do = "give", day = 2, to = "Ada", items = { dog = 1, axe = 3 } }'
    play(f"items.dog.cost = 9\nitems.axe.cost = 9\nevents = [{gift}]\n{FED}", 3)
    assert "a dog and axes" in api.recap("run", since=1).text


def test_the_dead_of_one_cause_leave_room_in_a_recap(play):
    deaths = [on(n, "kill", who=who, cause="starvation") for n, who in [(5, "Ada"), (25, "Bram")]]
    play(FED + "".join(deaths), 40)
    assert "One after another, Ada and Bram starved to death." in api.recap("run", since=2).text


def test_the_page_has_the_open_matter_the_threads_and_a_settlers_ties(play):
    text = FED.replace('{ name = "Dirk", job = "rest",', '{ name = "Dirk", age = 6,')
    play('parts = ["households"]\n' + text + LOVE + on(41, "matter", kind="theft"), 42)
    with browser.chromium() as chromium, browser.opened(chromium, api.view("run")) as page:
        assert "in the store at night" in page.inner_text("#matters")
        assert "children 1" in page.text_content("#picture")
        assert "Ada weds Bram" in page.inner_text("#annals")
        page.click("#skein summary:has-text('Ada and Bram')")
        page.wait_for_selector("#skein li:has-text('they shared a fire')")
        page.click("#roster button:has(b:text-is('Ada'))")
        assert "Partner: Bram, since 10 Sowing 412" in page.inner_text("#card")
        page.click("#card .ties button:text-is('Bram')")
        assert page.inner_text("#card-name") == "Bram" and "Lives with Ada" in page.inner_text(
            "#card"
        )


def test_a_sequel_recalls_its_matter_a_year_later(play):
    play(FED.replace("after = 20", "after = 360") + on(3, "matter", kind="theft"), 360)
    api.advance("run", until="matter")
    assert re.match(r'A theft: ".*" \(8 Thaw 412\); and now \w+ again', section("threads"))
