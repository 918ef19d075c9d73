"""What is told must be true, and must make sense to somebody who has read nothing else."""

import re
from pathlib import Path

import pytest
from vale import BARREN, FED, flat, on, section

from sim import api
from sim.report.text.words import as_cause
from sim.scenario.toml.files import SHIPPED

FEVER = "\n[ailments.fever]\ndays = 5\n"


@pytest.fixture
def play(frontier):
    def play(text, days):
        Path("s.toml").write_text(text, encoding="utf-8")
        api.run("s.toml", days, 1, out="run", page=False)
        return lambda command, *more: flat(frontier(command, "run", *more).out)

    return play


@pytest.mark.parametrize("players", [[], ["--players"]])
def test_why_tells_the_matter_that_cost_somebody_their_place(play, players):
    say = play(FED + on(3, "matter", kind="again"), 9)
    thief = re.search(r"(\w+) left for good", say("replay"))[1]
    assert say("why", thief, *players) == (
        f"On 8 Thaw 412 (day 8), {thief} left for good: banished. "
        f"On 3 Thaw: [{thief} again] {thief} was caught a second time. "
        f"On 8 Thaw: [{thief} again] {thief} was turned out of the gate."
    )


def test_why_lays_only_the_gms_own_doing_to_the_gm(play):
    say = play(
        """
        name = "Vale"
        extends = "northern-frontier"
        store.stock.rations = 9000
        settlers = [{ name = "Ada" }, { name = "Bram" }, { name = "Cora" }]
        """
        + on(2, "kill", who="Bram", cause="a fall")
        + "".join(on(day, "upset", who="Cora", by=100, cause="a slight") for day in range(3, 40)),
        100,
    )
    assert "from the table" in say("why", "Bram")
    assert re.search(r"left for good: a slight\. .*Cora.* first talked of", say("why", "Cora"))


def test_why_needs_no_more_for_old_age(play):
    old = FED.replace('name = "Ada",', 'name = "Ada", age = 95,')
    say = play('parts = ["households"]\nhouseholds.old_age = "100%"\n' + old, 40)
    assert re.fullmatch(r"On [^.]+, Ada died of old age, aged 9\d\.", say("why", "Ada"))


def test_an_age_comes_before_the_gms_words_for_a_death(play):
    aged = FED.replace('name = "Ada",', 'name = "Ada", age = 30,')
    say = play('parts = ["households"]\n' + aged + on(2, "kill", who="Ada", cause="a fall"), 3)
    assert "Ada died, aged 30: a fall." in say("replay")


def test_two_days_of_hunger_are_not_every_day(play):
    assert "Ada went hungry on 1 and 2 Thaw." in play(BARREN.replace("= 6", "= 0"), 2)("why", "Ada")


def test_a_briefing_tells_the_latest_of_many_deaths_and_still_the_famine(play):
    names = [f"Old Goodman Number {name}" for name in "ABCDEFG"]
    more = "".join(f', {{ name = "{name}", job = "rest" }}' for name in names)
    deaths = [
        on(10 + n, "kill", who=name, cause=f"by the {n}th wolf of a long and very hard night")
        for n, name in enumerate(names)
    ]
    play(BARREN.replace(" }]\n", f" }}{more}]\n") + "".join(deaths), 38)
    told = section("people")
    assert names[-1] in told and names[0] not in told
    assert "There is famine" in told and "The colony has two people" in told


def test_a_week_with_a_death_was_not_quiet(play):
    idle = FED.replace('job = "forage"', 'job = "rest"')
    say = play(idle + on(9, "kill", who="Dirk"), 14)
    assert "From 1 to 7 Thaw: The colony went on quietly" in say("replay")
    assert "From 8 to 14 Thaw: The colony was left with four people" in say("replay")


def test_a_famine_is_named_for_the_season_in_which_it_set_in(play):
    months = '{ name = "Thaw", days = 5, season = "spring" }, '
    months += '{ name = "Hay", days = 99, season = "summer" }'
    seasons = "seasons = { spring = {}, summer = {} }"
    play(f"calendar.months = [{months}]\n{seasons}\npolicy.ration_below = 9\n{BARREN}", 40)
    [thread] = api.threads("run")
    assert thread.steps[0].text.startswith("Rations were cut") and "Thaw" in thread.steps[0].date
    assert thread.title == "The famine in the summer of 412"


def test_children_who_do_no_work_were_not_resting(play):
    young = FED.replace('job = "rest", purse = "20 gp"', "age = 6")
    say = play('parts = ["households"]\n' + young, 2)
    assert "Cora and Dirk were too young to work." in say("replay", "--day", "2")


def test_a_death_of_fever_is_no_sequel_to_a_theft(play):
    once = FED.replace(', then = "again", after = 20', "") + FEVER + on(3, "matter", kind="theft")
    deaths = [on(20, "kill", who=who, cause="fever") for who in ("Ada", "Bram", "Cora")]
    play(once + "".join(deaths), 21)
    assert api.threads("run") == []


FEUD = """
[matters.feud]
title = "{one} and {two}"
cast = { one = [], two = [] }
text = "{one} hid the boots of {two}"
days = 3

[matters.feud.options.laugh]
label = "Laugh it off"
text = "Nobody minded"
events = [{ do = "tie", who = "{one}", to = "Kael", as = "saviour" }]
"""
RIVALS = on(2, "tie", who="Ada", to="Bram", as_="rival")
RIVALS += on(10, "matter", kind="feud", cast=["Ada", "Bram"])


def test_the_story_of_two_people_is_of_what_passed_between_them(play):
    play(FED + FEUD + RIVALS, 9)
    api.advance("run", 7)
    assert 'Ada and Bram: a quarrel (2 Thaw); and now "Laugh it off".' in section("threads")
    assert [it.title for it in api.threads("run") if it.kind == "pair"] == [
        "Ada and Bram: a quarrel"
    ]


def test_two_people_are_the_subject_of_one_rumour(play):
    play(FED + FEUD + RIVALS, 20)
    rumours = api.recap("run", since=18).rumours
    assert len([it for it in rumours if "Ada" in it and "Bram" in it]) == 1


def test_a_long_recap_says_each_year_once_and_varies_its_leads(play):
    days = {"Ada": 5, "Bram": 365, "Cora": 375, "Dirk": 385}
    script = [on(day, "kill", who=who, cause=f"by {who}'s bull") for who, day in days.items()]
    play(FED + "".join(script), 730)
    leads = re.findall(r"(?:^|\. )([\w ]+?),? \w+ was killed", api.recap("run", since=2).text)
    assert leads == ["In Thaw of 412", "In Thaw of 413", "Then", "Later"]


def test_who_says_a_name_once(play):
    assert play(BARREN, 9)("who", "Ada").count("Ada") == 1


def test_all_the_buildings_that_are_not_named_are_counted(play):
    kinds = "".join(f"buildings.{name}.labour = 9\n" for name in "bcdfghjk")
    script = [on(2, "build", building=name, count=2, done=True) for name in "bcdfghjk"]
    assert "and four other buildings." in play(kinds + FED + "".join(script), 3)("replay")


def test_a_route_with_no_food_needs_no_count_of_trials(play):
    theft = on(1, "take", from_="Kael", share="100%", of="food")
    say = play('name = "Vale"\nextends = "the-marches"\n' + theft, 1)
    assert say("route", "0707", "--who", "Kael").endswith("They would go hungry.")


def test_a_recap_names_whoever_was_at_the_bedside_once(play):
    fatal = 'ailments.fever = { days = 3, grave = "100%" }\nrules.check.save = 99\n'
    script = on(1, "tie", who="Ada", to="Bram", as_="partner")
    script += on(2, "injure", who="Ada", ailment="fever")
    play('parts = ["households"]\n' + fatal + FED + script, 9)
    assert "with Bram at the bedside." in api.recap("run", since=2).text


@pytest.mark.parametrize(("days", "left"), [(0, "only 1"), (3, "nothing")])
def test_odds_say_what_a_site_has_left(play, frontier, days, left):
    play(BARREN.replace('"rest"', '"forage"'), days)
    assert f"The site has {left} left." in frontier("odds", "forage", "run").out


@pytest.mark.parametrize("players", [False, True])
def test_a_briefing_tells_a_matters_scene_with_its_end(play, players):
    play(FED + on(3, "matter", kind="theft"), 9)
    told = section("changed", players=players)
    assert re.search(r"\[A theft\] \w+ found (\w+) in the store at night\. \1 was let off\.", told)


def test_a_light_matters_title_does_not_follow_a_death(play):
    death = on(4, "kill", who="Kael")
    say = play(FED + death + on(5, "matter", kind="theft"), 15)
    assert "Year 412: The colony is founded. Kael is killed. " in say("replay", "--years")
    say("record", "kill Dirk", "--day", 31)
    say("record", "matter theft", "--day", 33)
    say("advance", "--days", 40)
    say("export", "--to", "markdown", "--out", "notes")
    assert "**Dirk is killed**" in Path("notes/Chronicle.md").read_text("utf-8")


def test_a_clipped_headline_keeps_its_three_dots(play):
    say = play(FED + on(2, "note", text="The people of a far village walk in, " * 3), 30)
    assert "The people of a far village... In Thaw" in say("replay", "--years")


@pytest.mark.parametrize(
    ("cause", "told"),
    [
        ("killed by the bear", "Ada was killed by the bear."),
        ("drowned", "Ada was drowned."),
        ("in the fight at the gate", "Ada died in the fight at the gate."),
    ],
)
def test_a_cause_of_death_is_part_of_its_sentence(play, cause, told):
    assert told in play(FED + on(2, "kill", who="Ada", cause=cause), 3)("replay")


def test_every_shipped_cause_goes_on_from_its_sentence():
    """Or else says what was done to them, as in "left for good: banished"."""
    done_to_them = re.compile(r"(\w+ed|driven|lost)\b(?! (for|the))")
    files = SHIPPED.rglob("*.toml")
    text = "".join(file.read_text("utf-8") for file in files)
    causes = re.findall(r'do = "(\w+)"(?:(?!do = ).)*? cause = "([^"]+)"', text)
    assert len(causes) > 150
    for verb, cause in causes:
        if as_cause(cause).startswith(":") and cause not in ("debt", "hunger"):
            assert verb in ("leave", "kill") and done_to_them.match(cause), cause


def test_the_players_see_who_is_missing_and_not_why(play):
    say = play(FED, 2)
    say("record", "kill Bram by wolves", "--secret")
    say("record", "leave Cora", "--secret")
    say("advance", "--days", 3)
    missing = "Bram and Cora are no longer with the colony."
    assert missing in section("people", players=True)
    assert missing in say("recap", "--since", 1)
    assert missing not in section("people")
    say("advance", "--days", 3)
    assert missing not in section("people", players=True)


def test_a_recap_points_out_the_grandest_buildings_and_the_damaged(play):
    labours = {"hall": 900, "hut": 1, "pen": 2, "shed": 3, "mill": 500}
    specs = "".join(
        f"\n[buildings.{name}]\nlabour = {n}\npriority = 0" for name, n in labours.items()
    )
    built = "".join(on(2, "build", building=name, done=True) for name in labours)
    say = play(FED + specs + built + on(3, "damage", building="mill"), 3)
    seen = "You can see a new hall, a new mill, a new shed and a new pen. A mill awaits repair."
    assert seen in say("recap")


def test_a_quarrel_that_a_recap_tells_is_not_a_rumour_too(play):
    say = play(FED + on(2, "tie", who="Ada", to="Bram", as_="rival"), 3)
    told = say("recap")
    assert "Ada and Bram fell out" in told and "speaking terms" not in told
    assert "Ada and Bram are not on speaking terms" in say("recap", "--since", 3)
