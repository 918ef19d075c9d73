"""What a batch says as fact holds for the whole batch, and what is plain is still said."""

import random
import re
import statistics

import pytest
from forecasts import HOLLOW, PLAGUE, SAFE, batch, drawn, pool, save

from sim.forecast.outlook import add_up
from sim.forecast.question import ask
from sim.report.forecast import tables, words
from sim.report.forecast.verdicts import outcome


def clear(outlook):
    it = outlook.difference
    gaps = [*it.metrics.values(), *it.risks.values(), *it.goals.values()] if it else []
    return any(gap.clear for gap in gaps)


def headline(frontier, *args):
    told = frontier("batch", *args, "--seed=1", "--jobs=1").out
    return " ".join(told.split("\n\n")[1].split())


@pytest.fixture(scope="module")
def hollow(tmp_path_factory):
    """Its variants with no food in store and with some, and their futures without tracks."""
    path = save(tmp_path_factory.mktemp("pool") / "hollow.toml", HOLLOW)
    variants, futures = pool(path, 150, vary=["store.stock.rations=20,0"])
    return variants, [[future._replace(track=[]) for future in row] for row in futures]


def test_variants_that_do_not_differ_are_seldom_told_apart(hollow):
    variants, futures = hollow
    alike = [row[:1] for row in futures]
    batches = (add_up(variants[:1] * 6, drawn(alike, 6 * 25, seed)) for seed in range(100))
    assert sum(any(map(clear, each.variants)) for each in batches) <= 5


def test_a_real_difference_is_found_and_its_interval_reads_the_same_way(hollow):
    variants, futures = hollow
    found = 0
    for seed in range(30):
        first, other = add_up(variants, drawn(futures, 50, seed)).variants
        found += other.difference.risks["any_death"].clear
        for row in tables.differences(first, other).rows:
            low, high = re.fullmatch(r".* \((.+) to (.+)\)", row.cells[3]).groups()
            one_side = low.startswith(("+", "just over")) or high.startswith(("-", "just under"))
            assert one_side == (row.cells[4] != tables.NOISE)
    assert found >= 24


def test_a_small_clear_difference_is_not_rounded_away(hollow):
    variants, [[future, _], *_] = hollow
    richer = future._replace(figures=future.figures | {"treasury": future.figures["treasury"] + 1})
    first, other = add_up(variants, [future, richer] * 10 + [future, future] * 990).variants
    [treasury] = [it for it in words.concerns(other) if it.key == "treasury"]
    assert treasury.difference(other).clear
    assert len(set(treasury.levels(first, other))) == 2


def test_a_catastrophe_that_no_pair_shows_is_within_the_interval(frontier):
    plague = save("plague.toml", PLAGUE)
    variants, futures = pool(plague, 200, vary=["fortunes.plague.chance=0%,15%"])
    futures = [[future._replace(track=[]) for future in row] for row in futures]
    truth = statistics.mean(b.figures["died"] - a.figures["died"] for a, b in futures)
    batches = (add_up(variants, drawn(futures, 20, seed)) for seed in range(100))
    gaps = [each.variants[1].difference.metrics["died"] for each in batches]
    assert sum(gap.mean == 0 < truth for gap in gaps) > 15
    assert sum(gap.low <= truth <= gap.high for gap in gaps) >= 95


def test_the_headline_names_the_best_and_the_worst(frontier):
    def told(rations):
        vary = f"--vary=store.stock.rations={rations}"
        text = headline(frontier, save("hollow.toml", HOLLOW), vary, "--runs=25", "--days=36")
        return text.replace("store.stock.rations=", "")

    both = told("45,0,150,200")
    assert both.startswith('"200" looks best (one other may be as good): against "45", it lowers')
    assert '. "0" looks worst' in both
    assert told("200,0,5").startswith('"200" looks best. "')


def test_among_equals_nobody_is_named_and_the_frail_one_is(frontier):
    def named(con, seed):
        folk = ", ".join(f'{{ name = "{name}", con = 4 }}' for name in ("Ada", "Cy", "Di", "Ed"))
        settlers = f'[{folk}, {{ name = "Bram", con = {con} }}, {{ count = 3, con = 4 }}]'
        text = PLAGUE.replace("[{ count = 12, con = -5 }]", settlers).replace('"15%"', '"100%"')
        [variant] = batch(frontier, save("p.toml", text), "--runs=100", seed=seed)["variants"]
        assert len(variant["at_risk"]) > 2
        return variant["likeliest"]

    assert [named(4, seed) for seed in range(3)] == [[]] * 3
    assert (
        "No named settler stands out" in frontier("batch", "p.toml", "--seed=0", "--runs=100").out
    )
    assert [named(-5, seed) for seed in range(3)] == [["Bram"]] * 3
    assert "likeliest to die: Bram (" in frontier("batch", "p.toml", "--seed=0", "--runs=100").out


def test_deaths_by_lot_seldom_single_out_a_settler_or_a_cause(frontier, hollow):
    names = [f"Hand {letter}" for letter in "ABCDEFGHIJKL"]
    folk = ", ".join(f'{{ name = "{name}" }}' for name in names)
    colony = save("s.toml", SAFE.replace('{ name = "Ada" }, { count = 2 }', folk))
    variants, future = ask([colony], None, 1, [], []).variants, hollow[1][0][0]

    def by_lot(dice):
        cause, dead = dice.choice(["cold", "fever"]), dice.choice([0, 0, 1, 1, 2, 9, 12])
        return future._replace(losses=[(it, "died", cause, 1) for it in dice.sample(names, dead)])

    dice = random.Random(1)
    found = [add_up(variants, [by_lot(dice) for _ in range(40)]).variants[0] for _ in range(200)]
    assert sum(bool(each.likeliest or "chief cause" in outcome(each)) for each in found) <= 10


def test_a_cause_that_stands_out_is_named(frontier):
    colony = save(
        "s.toml", SAFE + 'events = [{ day = 1, do = "kill", who = "Ada", cause = "ice" }]'
    )
    assert "(chief cause: ice)" in headline(frontier, colony, "--runs=10", "--days=2")
    assert "chief cause" not in headline(frontier, colony, "--runs=2", "--days=2")
