"""Any command, written as a line and read back, is the same command."""

import random
import shlex
from typing import Any, Literal, get_args, get_origin

import pytest
from play import scenario

from sim.campaign.lines.asking import read_line
from sim.campaign.lines.lexicon import Lexicon
from sim.campaign.lines.writing import text_of, words_of
from sim.core.errors import Refusal
from sim.core.units import Money, Percent
from sim.rules.numbers import Roll
from sim.scenario.load import read_command
from sim.scenario.model.commands import VERBS
from sim.scenario.model.names import HexName
from sim.scenario.model.shapes import Lookup, Many, Record, record

PEOPLE = [
    "Ada", "Ada Thorn", "Adam", "Old Tam", "Old", "Łucja", "李明", "To", "From", "And", "Bo and Co",
    "Tam, the Younger", 'Red "Axe" Ulf', "R2 D2", "7", "Tomorrow", "the party", "Everyone", "Hunt",
    "Note", "a=b", "--secret", "O'Neil", "5 rations", "for 3 days", "Treasury", "Each",
]  # fmt: skip
THINGS = [
    "rope", "rope, 50 ft", "50 ft", "salt and pepper", "salt", "2 gp", "gp", "ten foot pole", "to",
    '6" nail', "half", "all the axes", "d6", "food", "crème brûlée", "a hut", "none", "at home",
    "rolled 12", "each", "St. John's wort", "on day 4", "[x]", "-h",
]  # fmt: skip
WORDS = [
    "wolves", "a troll", "and Ada too", "Ada", "tomorrow", "for 3 days", "in 2 weeks", "rope", "7",
    '"so" they say', "two  spaces", " lead", "line\nbreak", "--done", "x=y",
    "Übel, böse", "for good",
]  # fmt: skip
PLACES = ["Fishcamp", "the cairn", "Camp with a view", "Ada's party 2"]
SETTINGS = [
    {"key": "policy.rations", "value": "50%"},
    {"key": "policy.reserve", "value": 30},
    {"key": "policy.relief", "value": False},
    {"key": "items.rope, 50 ft.cost", "value": "2 gp"},
    {"key": "items.harp", "value": {"cost": "2 gp", "kind": 'a "b"'}},
    {"key": "about", "value": "They leave  tomorrow"},
    {"key": "goals", "value": ["at least 2 alive"]},
]


@pytest.fixture(scope="module")
def lexicon():
    def named(entry, names=THINGS):
        return dict.fromkeys(names, entry)

    awkward = scenario(
        items=named({"cost": 5}),
        activities=named({"yields": "rope", "per": 2}, ["kill", "seek", "cut reeds", "go, fish"]),
        recipes=named({"from": "materials"}),
        sites=named({"activity": "forage", "stock": 9}),
        markets=named({"every": 3}, ["the fair", "at", "for 2 gp", "Ada's stall", "9"]),
        buildings=named({"labour": 9}),
        ailments=named({}),
        fortunes=named({}),
        weather=named({}),
        matters=named({"text": "So", "options": {"go": {}}}),
        traits=named({}, ["bold", "shy, sly"]),
    )
    return Lexicon(awkward, 5, {name: name.startswith("Old") for name in PEOPLE}, places=PLACES)


def anything(shape, lexicon, dice):
    """A value of that shape, as a file has it. So a new verb is tried with no word of it here."""
    if isinstance(shape, Record):
        often = 0.4 if len(shape.fields) < 12 else 0.15
        return {
            key: anything(field.shape, lexicon, dice)
            for key, field in shape.fields.items()
            if key in shape.required or dice.random() < often
        }
    if isinstance(shape, Many):
        return [anything(shape.each, lexicon, dice) for _ in range(dice.randrange(3))]
    if isinstance(shape, Lookup):
        keys = [anything(shape.key, lexicon, dice) for _ in range(dice.randint(1, 3))]
        return {key: anything(shape.each, lexicon, dice) for key in keys}
    plain = {
        int: [n for n in (-2, 1, 1, 2, 14, 50, 1200) if shape.span[0] <= n <= shape.span[1]],
        bool: [True, False],
        str: lexicon.names.get(shape.mark, WORDS),
        Money: [0, 7, 250, 123_456],
        Percent: ["50%", "100%", "12.5%"],
        Roll: ["2d6", "d4+1", "3"],
        Any: [0],
    }
    if shape.type is HexName or shape.mark == "destination":
        return dice.choice(["0507", "104.112", *lexicon.names["destination"] * bool(shape.mark)])
    if shape.type in plain:
        return dice.choice(plain[shape.type])
    if get_origin(shape.type) is Literal:
        return dice.choice(get_args(shape.type))
    kind = shape.type.__name__.removesuffix("Name").lower()
    return dice.choice(lexicon.names.get(kind, THINGS))


def commands(do, lexicon, count):
    dice = random.Random(do)
    for _ in range(200 * count):
        data = anything(record(VERBS[do]), lexicon, dice) | {"do": do}
        if do == "set":
            own = [{"key": "wis", "value": -1}, {"key": "traits", "value": ["bold", "shy, sly"]}]
            data |= dice.choice(own if "who" in data else SETTINGS)
        for newcomer in data.get("settlers", ()):
            newcomer.pop("name", None)
            newcomer.pop("count", None)
            newcomer |= dice.choice([{"count": 3}, {"name": dice.choice(PEOPLE + WORDS[:5])}])
        try:
            yield read_command(lexicon.scenario, data)
        except Refusal:
            continue
        if not (count := count - 1):
            return
    pytest.fail(f"Too few sound commands were made for {do}.")


@pytest.mark.parametrize("do", VERBS)
def test_a_command_written_and_read_back_is_the_same(lexicon, do):
    for command in commands(do, lexicon, 20):
        text = text_of(lexicon, command)
        assert read_line(lexicon, [text]) == [command], text
        words = shlex.split(shlex.join(words_of(lexicon, command)))
        assert read_line(lexicon, words) == [command], words


@pytest.mark.parametrize("name", PEOPLE)
def test_no_name_needs_more_than_quotes(lexicon, name):
    gift = VERBS["give"](to=name, items=dict.fromkeys(THINGS[:5], 2))
    for command in (gift, VERBS["kill"](who=name, cause="a troll")):
        text = text_of(lexicon, command)
        assert not text.startswith(f"{command.do} --")
        assert read_line(lexicon, [text]) == [command]
