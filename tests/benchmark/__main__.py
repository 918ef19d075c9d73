"""Times Frontier beside a baseline, and prints the tables in docs/speed.md. Linux and macOS.

    python tests/benchmark PATH/TO/mesa_colony.py

It measures the Frontier that this Python has installed, compiled or not.
"""

import argparse
import json
import shutil
import sys
import tempfile
from pathlib import Path

import inputs
from clock import alternate, frontier, middle, once, peak, table

HERE = Path(__file__).resolve().parent
API_BATCH = "import sim.api as api; api.batch([{!r}], runs={}, days={}, seed=1, jobs=1)"
API_RUN = "import sim.api as api; api.run({!r}, days={}, seed=1, page=False)"
API_RECORDS = """import sim.api as api
for n in range({1}):
    api.record({0!r}, "give 1 rations", day=None if n % 10 else 200 + n)"""
API_REPLAY = "import sim.api as api; api.replay({!r})"


def python(code):
    return [sys.executable, "-c", code]


def batch(scenario, runs, days=360, jobs=1):
    return frontier(
        "batch", scenario, "--runs", runs, "--days", days, "--jobs", jobs, "--seed", 1, "--json"
    )


def settler_days_a_second(timing):
    (variant,) = json.loads(timing.out)["variants"]
    return variant["runs"] * variant["metrics"]["settler_days"]["mean"] / timing.seconds


class Benchmark:
    def __init__(self, options, folder):
        self.folder = folder
        self.repeat = options.repeat
        self.peer = [options.peer_python, str(options.peer.resolve())]

    def time(self, commands, repeat=None):
        return alternate(commands, self.folder, repeat or self.repeat)

    def campaign(self, scenario, days):
        name = f"{Path(scenario).stem}-{days}"
        if not (self.folder / name).exists():
            once(frontier("run", scenario, "--days", days, "--seed", 1, "--out", name), self.folder)
        return name

    def throughput(self):
        """Whole processes with their outputs, against the baseline's own figure for its loop."""
        batches = {
            "`first-winter`, 160 futures": batch("first-winter", 160),
            "`river-town`, 120 futures": batch("river-town", 120),
            "`the-marches`, 160 futures": batch("the-marches", 160),
            "`last-well`, 200 futures": batch("last-well", 200),
            "`cold-claim`, 200 futures": batch("cold-claim", 200),
            "`salt-coast`, which is never profiled, 120 futures": batch(
                HERE / "salt-coast.toml", 120
            ),
            "Core rules, 50 settlers, 120 futures": batch(inputs.core_of(self.folder, 50), 120),
        }
        timings = self.time({"peer": [*self.peer, "--runs", "20"], **batches})
        peer = middle(timings["peer"], lambda t: json.loads(t.out)["settler_days_per_second"])
        rows = [("Mesa baseline, 50 settlers", f"{peer:,.0f}", "1", peak(timings["peer"]))]
        for name in batches:
            rate = middle(timings[name], settler_days_a_second)
            rows.append((name, f"{rate:,.0f}", f"{rate / peer:.2f}", peak(timings[name])))
        table(("A year, one job", "Settler-days a second", "Times the baseline", "Peak MB"), *rows)

    def jobs(self):
        timings = self.time({jobs: batch("first-winter", 1000, jobs=jobs) for jobs in (1, 2)})
        one, two = middle(timings[1]), middle(timings[2])
        row = ("`first-winter`, 1,000 futures", f"{one:.1f}", f"{two:.1f}", f"{one / two:.2f}")
        table(("Batch", "One job, s", "Two jobs, s", "Gain"), row)

    def commands(self):
        year = self.campaign("first-winter", 360)
        commands = {
            "Baseline, one year": [*self.peer, "--runs", "1"],
            "`--help`": frontier("--help"),
            "`scenarios`": frontier("scenarios"),
            "`new`": frontier("new", "runs/mine"),
            "`check first-winter`": frontier("check", "first-winter"),
            "`shop market-town`": frontier("shop", "market-town"),
            "`odds hunt`": frontier("odds", "hunt"),
            "`status`": frontier("status", year),
            "`record`": frontier("record", year, "give", "1", "rations"),
            "`run first-winter`, with log and page": frontier("run", "first-winter", "--seed", 1),
            "`api.run`, with log only": python(API_RUN.format("first-winter", 360)),
            "`api.replay`": python(API_REPLAY.format(year)),
            "`replay`": frontier("replay", year),
            "`replay --verify`": frontier("replay", year, "--verify"),
            "`why`": frontier("why", year, "Ada"),
            "`advance --preview`, a week": frontier("advance", year, "--days", 7, "--preview"),
            "`fork`": frontier("fork", year, "--at-day", 180, "--out", "runs/fork"),
            "`export --to html`": frontier("export", year, "--to", "html", "--out", "runs/html"),
            "`export --to markdown`": frontier(
                "export", year, "--to", "markdown", "--out", "runs/md"
            ),
            "`export --to csv`": frontier("export", year, "--to", "csv", "--out", "runs/csv"),
        }
        timings = self.time(commands, 2 * self.repeat + 1)
        peer = middle(timings["Baseline, one year"])
        table(
            (
                "Whole process; runs are a year of `first-winter`",
                "Seconds",
                "Times the baseline",
                "Peak MB",
            ),
            *[
                (name, f"{middle(t):.2f}", f"{middle(t) / peer:.2f}", peak(t))
                for name, t in timings.items()
            ],
        )

    def age(self):
        young, old = self.campaign("river-town", 30), self.campaign("river-town", 3600)
        everyone = json.loads(once(frontier("status", young, "--json"), self.folder).out)
        who = next(it for it in everyone["holdings"] if "settler:" in it).removeprefix("settler:")
        both_views = ["status", "party", "matters", "shop --market wharf", "who NAME", "why NAME"]
        both_views += ["replay --who NAME", "replay --years", "replay --threads", "replay --day 20"]
        lines = ["record give 1 rations", "advance --days 7", "advance --days 7 --preview", "recap"]
        lines += ["route 0505", *both_views, *(f"{line} --players" for line in both_views)]
        rows = []
        for line in lines:
            name, args = f"`{line}`", [who if word == "NAME" else word for word in line.split()]
            timings = self.time({run: frontier(args[0], run, *args[1:]) for run in (young, old)}, 5)
            month, decade = middle(timings[young]), middle(timings[old])
            rows.append((name, f"{month:.2f}", f"{decade:.2f}", f"{decade / month:.2f}"))
        table(("`river-town`", "A month old, s", "Ten years old, s", "Ratio"), *rows)

    def size(self):
        """Each batch plays about as many settler-days, so that starting up weighs on all alike."""
        cases = [(5, 360), (50, 30), (50, 360), (50, 3600), (500, 360), (2000, 360), (5000, 360)]
        batches = {
            f"{settlers:,} settlers, {days:,} days": batch(
                inputs.frontier_of(self.folder, settlers),
                max(1, 1_800_000 // (max(settlers, 25) * days)),
                days,
            )
            for settlers, days in cases
        }
        for items in (50, 5000):
            scenario = inputs.core_of(self.folder, 50, items)
            batches[f"Core rules, 50 settlers, {items:,} items"] = batch(scenario, 100)
        rates = {
            name: (middle(t, settler_days_a_second), peak(t))
            for name, t in self.time(batches).items()
        }
        usual = rates["50 settlers, 360 days"][0]
        table(
            ("Batch", "µs a settler-day", "Times 50 settlers for a year", "Peak MB"),
            *[
                (name, f"{1e6 / rate:.2f}", f"{usual / rate:.2f}", mb)
                for name, (rate, mb) in rates.items()
            ],
        )

    def places(self):
        """Each case is beside the single place that it is measured against."""
        rows = []
        for cases in (((1, 50), (10, 50)), ((1, 200), (10, 20))):
            batches = {
                (places, each): batch(
                    inputs.places_of(self.folder, places, each), 10_000 // (places * each)
                )
                for places, each in cases
            }
            timings = self.time(batches)
            rates = [middle(timings[case], settler_days_a_second) for case in cases]
            for (places, each), rate in zip(cases, rates, strict=True):
                rows.append((f"{places} of {each}", f"{1e6 / rate:.2f}", f"{rates[0] / rate:.2f}"))
        table(("Places, for a year", "µs a settler-day", "Times one place"), *rows)

    def maps(self):
        """The same ten places, with ever more land round them."""
        sizes = [(20, 15), (200, 200)]
        timings = self.time(
            {size: batch(inputs.places_of(self.folder, 10, 20, size), 20) for size in sizes}
        )
        rates = {size: middle(timings[size], settler_days_a_second) for size in sizes}
        table(
            ("Map, under ten places of 20", "µs a settler-day", "Times the smallest"),
            *[
                (f"{size[0]} by {size[1]}", f"{1e6 / rate:.2f}", f"{rates[sizes[0]] / rate:.2f}")
                for size, rate in rates.items()
            ],
        )

    def tenfold(self):
        """Each command at a usual size and at ten times that, in one respect at a time."""
        folder = self.folder
        scenarios = {
            "50 people, 500": [inputs.frontier_of(folder, n) for n in (50, 500)],
            "One place of 20, ten": [inputs.places_of(folder, n, 20) for n in (1, 10)],
            "300 hexes, 3,000": [
                inputs.places_of(folder, 2, 20, it) for it in ((20, 15), (60, 50))
            ],
            "104 matters, 1,000": [inputs.matters_of(folder, n) for n in (0, 896)],
        }
        runs = {name: [self.campaign(it, 90) for it in pair] for name, pair in scenarios.items()}
        runs["100 records, 1,000"] = [self.recorded(n) for n in (100, 1000)]
        on_a_scenario = ["check", "run --days 90 --seed 1"]
        on_a_run = ["status", "status --players", "record give 1 rations", "advance --days 7"]
        on_a_run += ["batch --days 30 --runs 20 --jobs 1", "export --to html --out runs/html"]
        rows = []
        for line in on_a_scenario + on_a_run:
            verb, *rest = line.split()
            cells = []
            for name in runs:
                pair = (scenarios if line in on_a_scenario else runs).get(name, ())
                timings = self.time({it: frontier(verb, it, *rest) for it in pair}, 3)
                cells.append(", ".join(f"{middle(timings[it]):.2f}" for it in pair))
            rows.append((f"`{line.partition(' --out')[0]}`", *cells))
        table(("Seconds, after 90 days", *runs), *rows)

    def recorded(self, count):
        """A campaign with so many gifts, of which every tenth is still to come."""
        name = f"records-{count}"
        once(
            frontier("fork", self.campaign("first-winter", 90), "--at-day", 90, "--out", name),
            self.folder,
        )
        once(python(API_RECORDS.format(name, count)), self.folder)
        return name

    def memory(self):
        timings = self.time(
            {
                "`api.run`, log only, `river-town`, one year": python(
                    API_RUN.format("river-town", 360)
                ),
                "The same, ten years": python(API_RUN.format("river-town", 3600)),
                "`run`, with the page, ten years": frontier(
                    "run", "river-town", "--days", 3600, "--seed", 1
                ),
                "`run`, 5,000 settlers, a month": frontier(
                    "run", inputs.frontier_of(self.folder, 5000), "--days", 30
                ),
                "`check`, 5,000 items": frontier("check", inputs.core_of(self.folder, 50, 5000)),
                "`shop`, 5,000 items": frontier("shop", inputs.core_of(self.folder, 50, 5000)),
                "`api.batch`, `exiles`, 1,000 futures": python(
                    API_BATCH.format("exiles", 1000, 45)
                ),
                "The same, 10,000 futures": python(API_BATCH.format("exiles", 10_000, 45)),
                "`batch first-winter`, 1,000 futures": batch("first-winter", 1000),
                "`advise first-winter`": frontier(
                    "advise", "first-winter", "--seed", 1, "--jobs", 1
                ),
            },
            1,
        )
        rows = [(name, f"{middle(t):.1f}", peak(t)) for name, t in timings.items()]
        table(("Long jobs, once each", "Seconds", "Peak MB"), *rows)

    def screen(self):
        """Requests to a server that stays open, against the baseline's whole process."""
        from screen import timings

        peer = middle(self.time({"peer": [*self.peer, "--runs", "1"]}, 5)["peer"])
        source = self.folder / self.campaign("river-town", 3600)
        run = shutil.copytree(source, self.folder / "served" / source.name)
        rows = [(name, f"{took:.3f}", f"{took / peer:.2f}") for name, took in timings(run).items()]
        table(("The screen, on ten years of `river-town`", "Seconds", "Times the baseline"), *rows)

    def slider(self):
        sys.path.append(str(HERE.parent))
        from browser import slider_cost

        rows = []
        for scenario, days in (("first-winter", 360), ("river-town", 3600)):
            run = self.campaign(scenario, days)
            page = self.folder / run / "report.html"
            cost = slider_cost(page)
            rows.append(
                (f"`{scenario}`, {days:,} days", f"{page.stat().st_size / 1e6:.1f}", f"{cost:.0f}")
            )
        table(("Page in Chromium", "MB", "A move of the slider, ms"), *rows)


def main():
    parts = ["throughput", "jobs", "commands", "age", "size", "places", "maps", "memory", "slider"]
    parts += ["screen", "tenfold"]
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("peer", type=Path, help="the baseline's script")
    parser.add_argument("--peer-python", default=sys.executable, help="a Python with Mesa 3.3.1")
    parser.add_argument("--repeat", type=int, default=3, help="rounds, of which the median counts")
    parser.add_argument("--only", nargs="+", choices=parts, default=parts)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        print(once(frontier("--version"), folder).out.strip())
        benchmark = Benchmark(options, Path(folder))
        for part in options.only:
            getattr(benchmark, part)()


if __name__ == "__main__":
    main()
