"""The GM's screen on a folder of the test's own, without a socket."""

import html
import re
import shutil

from starlette.testclient import TestClient

from sim import api
from sim.api.live.library import Library
from sim.web.screen import Door, Screen
from sim.web.server import both_sites

PAGES = [
    "",
    "record",
    "party",
    "shop",
    "odds",
    "people",
    "history",
    "forecasts",
    "players",
    "files",
]
FORD = """
name = "The Ford"
start_date = "1 Sowing 412"
extends = "northern-frontier"

[map]
size = [8, 8]

[store]
treasury = "20 gp"
stock = { rations = 900, rope = 3 }

[markets.pedlar]
every = 14
purse = "10 gp"
rarity = { rope = "W", knife = "W" }

[matters.quarrel]
title = "The missing goat"
when = ["at least 900 alive"]
cast = { thief = [] }
text = "{thief} has a goat"
truth = "It walked there by itself"

[matters.quarrel.options.banish]
events = [{ do = "leave", who = "{thief}", cause = "banished" }]

[matters.quarrel.options.pardon]
events = [{ do = "cheer", who = "{thief}", by = 2 }]

[[settlers]]
name = "Kael"
player = true
purse = "9 gp"
carries = { rations = 30 }

[[settlers]]
name = "Ada"
ties = { Bram = "partner" }

[[settlers]]
name = "Bram"

[[settlers]]
count = 3
"""


def make_ford(folder, days=3):
    """A small campaign with a map, a market and a matter to raise, as `folder`/ford."""
    (folder / "ford.toml").write_text(FORD)
    api.run(folder / "ford.toml", days=days, seed=1, out=folder / "ford", page=False)
    return folder / "ford"


def words(response):
    """What a reader sees."""
    text = re.sub(
        r"(?s)<(script|svg|datalist).*?</\1>|</?(a|b|em|strong)\b[^>]*>", "", response.text
    )
    return " ".join(html.unescape(re.sub(r"<[^>]+>", " ", text)).split())


class Served:
    """`gm` and `players` are browsers that have opened their links."""

    def __init__(self, folder, run=None):
        if run:
            shutil.copytree(run, folder / "ford")
        self.folder, self.run = folder, folder / "ford"
        self.screen = Screen(Library(folder), Door(8412), Door(8413))
        self.sites = both_sites(self.screen)
        self.gm, self.players = self.browser(self.screen.gm), self.browser(self.screen.players)

    def stranger(self, door):
        """A browser that has no token."""
        origin = f"http://127.0.0.1:{door.port}"
        return TestClient(self.sites, base_url=origin, headers={"Origin": origin})

    def browser(self, door):
        client = self.stranger(door)
        assert client.get(f"/?token={door.token}", follow_redirects=False).status_code == 303
        return client

    @property
    def log(self):
        return (self.run / "events.jsonl").read_bytes()

    @property
    def stamp(self):
        return self.screen.library.find(self.run.name).now().stamp

    def get(self, path, **query):
        """A page of the campaign."""
        return self.gm.get(f"/c/{self.run.name}/{path}", params=query)

    def post(self, path, files=None, **fields):
        """A form of an up-to-date page of the campaign."""
        data = {"stamp": self.stamp} | fields
        headers = {"HX-Request": "true"}
        return self.gm.post(f"/c/{self.run.name}/{path}", data=data, files=files, headers=headers)
