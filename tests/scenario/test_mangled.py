"""Mangled input gets a result or a Refusal, never a traceback."""

import copy
import io
import zipfile

import openpyxl
import pytest
import tomli
from fuzz_parsers import SCENARIO, TARGETS, survives
from hypothesis import given, settings
from hypothesis import strategies as st

from sim.scenario.load import from_data, resolve, to_data

SCRAPS = st.sampled_from(
    [*"\"'[]{}=,;.#\\\n\t\0-+/%0d ½²٣“é\u00a0\ufeff", "9" * 30, "1e999", "nan", "false", "#REF!"]
).map(str.encode) | st.binary(max_size=3)
EDITS = st.lists(
    st.tuples(st.integers(0, 10**6), st.integers(0, 6), SCRAPS), min_size=1, max_size=3
)
VALUES = st.recursive(
    st.sampled_from([0, -1, 10**30, 2.5, float("nan"), True, False, None, "", "axe", "1d0", "5%"]),
    lambda inner: (
        st.lists(inner, max_size=2)
        | st.dictionaries(
            st.sampled_from(["name", "do", "count", "axe", "", "1"]), inner, max_size=2
        )
    ),
    max_leaves=3,
)


def mangled(raw, edits):
    for at, length, scrap in edits:
        at %= len(raw) + 1
        raw = raw[:at] + scrap + raw[at + length :]
    return raw


def paths(data, above=()):
    for key, value in data.items() if isinstance(data, dict) else enumerate(data):
        yield (*above, key)
        if isinstance(value, dict | list) and key not in ("given", "family"):
            yield from paths(value, (*above, key))


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("mangled")


@pytest.mark.parametrize("target", TARGETS)
def test_mangled_text(folder, target):
    parser, sample = TARGETS[target]
    assert survives(parser, sample.encode(), folder)

    @given(EDITS)
    @settings(max_examples=80)
    def mangle(edits):
        survives(parser, mangled(sample.encode(), edits), folder)

    mangle()


@pytest.mark.parametrize("parser", [resolve, from_data])
def test_any_value_under_any_key(parser):
    sound = to_data(resolve(tomli.loads(SCENARIO)))

    @given(st.sampled_from(list(paths(sound))), VALUES)
    @settings(max_examples=200)
    def misplace(path, value):
        holder = data = copy.deepcopy(sound)
        for key in path[:-1]:
            holder = holder[key]
        holder[path[-1]] = value
        survives(lambda *_: parser(data), b"", None)

    misplace()


@given(edits=EDITS)
@settings(max_examples=40)
def test_a_mangled_workbook(folder, edits):
    book, sound, broken = openpyxl.Workbook(), io.BytesIO(), io.BytesIO()
    book.active.append(["Item", "Cost", "Load"])
    book.active.append(["Rope", "1 gp", 0.25])
    book.save(sound)
    with zipfile.ZipFile(sound) as old, zipfile.ZipFile(broken, "w") as new:
        for name in old.namelist():
            new.writestr(name, mangled(old.read(name), edits if "sheet1" in name else []))
    survives(TARGETS["catalogue"][0], broken.getvalue(), folder)
