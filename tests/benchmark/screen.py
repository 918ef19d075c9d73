"""Times the GM's screen through a real server: `python tests/benchmark/screen.py RUN`.

The run is added to, so give it a copy.
"""

import contextlib
import json
import re
import statistics
import subprocess
import sys
import time
from collections import defaultdict
from pathlib import Path

import httpx

PAGES = ["", "record", "party", "shop", "odds", "people", "history", "forecasts"]
ASKED = ["recap", "preview?days=7", "undoing", "rewinding?to_day=5", "party?at=0505"]


@contextlib.contextmanager
def serving(folder):
    command = [sys.executable, "-m", "sim", "serve", folder, "--port", "0", "--no-open", "--json"]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as server:
        try:
            yield json.loads(server.stdout.readline())
        finally:
            server.terminate()


def client_of(url):
    origin = url.partition("/?")[0]
    client = httpx.Client(base_url=origin, headers={"Origin": origin}, timeout=300, trust_env=False)
    client.get(url)
    return client


def until(client, address, pattern, present):
    while bool(re.search(pattern, client.get(address).raise_for_status().text)) != present:
        time.sleep(0.05)


def timings(run, repeat=7):
    """Median seconds, by what was asked. Each page is the first to be asked for after a record."""
    seconds, base = defaultdict(list), f"/c/{run.name}/"

    @contextlib.contextmanager
    def timed(name):
        began = time.perf_counter()
        yield
        seconds[name].append(time.perf_counter() - began)

    with serving(run.parent) as links:
        gm, players = client_of(links["url"]), client_of(links["players_url"])
        with timed("The first page after starting"):
            stamp = re.search('data-stamp="(.*?)"', gm.get(base).text)[1]
        with timed("Reading the history, once"):
            until(gm, f"{base}history", "data-waiting", False)
        person = re.search(r'href="/c/[^"]*/(person[^"]*)"', gm.get(f"{base}people").text)[1]

        def change(name, path, **fields):
            nonlocal stamp
            with timed(name):
                answer = gm.post(base + path, data={"stamp": stamp, **fields}).raise_for_status()
            stamp = answer.headers["X-Stamp"]

        change("Advancing a week", "advance", days=7)  # or a recap would be of all the years
        for _ in range(repeat):
            for page in [*PAGES, person, person.replace("person", "why", 1), *ASKED]:
                change("A record", "take", line="give the store 5 rations")
                with timed(f"Page: {page.partition('?name')[0] or 'today'}"):
                    gm.get(base + page).raise_for_status()
            with timed("Reading a line"):
                gm.get(f"{base}read", params={"line": "give the store 5 rations"})
        for _ in range(repeat):
            change("Advancing a week", "advance", days=7)
            with timed("Page: today, after a week"):
                gm.get(base).raise_for_status()
            with timed("Page: recap, after a week"):
                gm.get(f"{base}recap").raise_for_status()
        for _ in range(3):
            change("A record", "take", line="give the store 5 rations")
            change("Undoing it", "undo")
        gm.post(f"{base}show")
        with timed("The players' page, the first time"):
            until(players, "/", 'id="news"', True)
        for _ in range(repeat):
            change("A record", "take", line="give the store 5 rations")
            with timed("The players' page"):
                players.get("/").raise_for_status()
        for _ in range(3):
            with timed("A forecast's first figures"):
                gm.post(f"{base}forecast", data={"runs": 1}).raise_for_status()
                until(gm, f"{base}forecasts", 'class="lead"', True)
    return {name: statistics.median(each) for name, each in seconds.items()}


if __name__ == "__main__":
    for name, took in timings(Path(sys.argv[1]).resolve()).items():
        print(f"{name:<36}{took:8.3f}")
