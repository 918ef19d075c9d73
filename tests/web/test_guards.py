"""Each guard of the GM's screen. Nothing here listens on any address but loopback."""

import re
import shutil
import socket
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest
from screens import PAGES, words
from starlette.testclient import TestClient

from sim import api
from sim.api.live.library import Library
from sim.web import guards, players, server
from sim.web.server import GM_ROUTES


def addresses(routes, method):
    paths = [route.path for route in routes if method in route.methods]
    return [re.sub(r"{.*?}", "1", path.replace("{campaign}", "ford")) for path in paths]


def files_of(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def test_every_page_stream_and_form_needs_the_token(served):
    served.screen.closing = lambda: True
    for door, routes in [(served.screen.gm, GM_ROUTES), (served.screen.players, players.ROUTES)]:
        stranger, guesser = served.stranger(door), served.stranger(door)
        guesser.cookies[door.cookie] = door.token[:-1]
        for address in [*addresses(routes, "GET"), "/static/screen.js"]:
            assert stranger.get(address).status_code == 403
            assert guesser.get(address, params={"token": "é"}).status_code == 403
        for address in addresses(routes, "POST"):
            assert stranger.post(address).status_code == 403


def test_the_token_leaves_the_address_for_a_cookie_that_no_script_reads(served):
    door = served.screen.gm
    answer = served.stranger(door).get(f"/c/ford/?token={door.token}", follow_redirects=False)
    assert answer.headers["location"] == "/c/ford/"
    assert "HttpOnly" in answer.headers["set-cookie"]
    assert door.token not in served.get("").text
    odd = f"http://127.0.0.1:8412//elsewhere.test/?token={door.token}"
    assert served.gm.get(odd, follow_redirects=False).headers["location"] == "/elsewhere.test/"


def test_another_host_name_is_refused_even_with_the_token(served):
    del served.gm.headers["Origin"]
    assert served.gm.get("/", headers={"Host": "localhost:8412"}).status_code == 200
    assert served.gm.get("/", headers={"Host": "elsewhere.test:8412"}).status_code == 403


@pytest.mark.parametrize("origin", ["http://elsewhere.test", "http://127.0.0.1:8413", "null", None])
def test_a_change_must_come_from_the_site_itself(served, origin):
    before = served.log
    del served.gm.headers["Origin"]
    served.gm.headers.update({"Origin": origin} if origin else {})
    assert served.post("advance", days="1").status_code == 403
    assert served.log == before


def test_another_site_may_link_to_a_page_but_not_load_it(served):
    del served.gm.headers["Origin"]
    for use, status in [("document", 200), ("script", 403), ("iframe", 403)]:
        headers = {"Sec-Fetch-Site": "same-site", "Sec-Fetch-Dest": use}
        assert served.gm.get("/", headers=headers).status_code == status


def test_nothing_changes_on_a_get(served):
    served.screen.closing = lambda: True
    before = files_of(served.folder)
    asked = {"stamp": served.stamp, "days": 1, "line": "kill Ada", "name": "Ada", "to_day": 1}
    asked |= {"roll": 9, "seek": "rope", "do": "kill", "who": "Ada", "to": "csv", "dex": 3}
    for address in addresses(GM_ROUTES, "GET"):
        assert served.gm.get(address, params=asked).status_code < 500
    for address in addresses(GM_ROUTES, "POST"):
        assert served.gm.get(address, params=asked).status_code == 405
    assert files_of(served.folder) == before
    assert served.screen.shown is None and "Frontier plays the" in served.get("forecasts").text
    # Whatever is added to these must be given what it would need to change something, above.
    assert {address.rpartition("/")[2] for address in addresses(GM_ROUTES, "GET")} == {
        *PAGES,
        *["person", "why", "recap", "read", "preview", "undoing", "rewinding"],
        *["download", "export", "stream"],
    }


def test_no_script_may_be_inline_or_from_outside(served):
    for answer in [served.gm.get("/"), served.get(""), served.players.get("/"), served.get("no")]:
        policy = answer.headers["content-security-policy"]
        assert "default-src 'none'; script-src 'self';" in policy
        for script in re.findall("<script[^>]*>", answer.text):
            assert 'src="/static/' in script or 'type="application/json"' in script


def test_the_players_token_reaches_nothing_of_the_gms(served):
    gm, theirs = served.screen.gm, served.screen.players
    served.screen.shown, served.screen.closing, before = "ford", lambda: True, served.log
    intruder = served.stranger(gm)
    intruder.cookies.update({gm.cookie: theirs.token, theirs.cookie: theirs.token})
    assert intruder.get("/", params={"token": theirs.token}).status_code == 403
    own = addresses(players.ROUTES, "GET")
    for address in addresses(GM_ROUTES, "GET"):
        assert address in own or served.players.get(address).status_code == 404
    for address in addresses(GM_ROUTES, "POST") + own:
        assert served.players.post(address, data={"stamp": served.stamp}).status_code in (404, 405)
    assert served.log == before


def test_the_gms_site_answers_only_on_its_own_socket(served):
    gm = served.screen.gm
    elsewhere = TestClient(served.sites, base_url=f"http://192.168.1.20:{gm.port}")
    elsewhere.cookies[gm.cookie] = gm.token
    assert elsewhere.get("/", headers={"Host": f"127.0.0.1:{gm.port}"}).status_code == 403


@pytest.mark.parametrize("share", [False, True])
def test_only_the_players_site_is_ever_bound_beyond_loopback(tmp_path, monkeypatch, share):
    asked, really = [], socket.create_server
    monkeypatch.setattr(server, "_outward_address", lambda: "192.168.1.20")
    monkeypatch.setattr(
        socket, "create_server", lambda where: asked.append(where) or really(("127.0.0.1", 0))
    )
    screen, sockets = server.listen(Library(tmp_path), 0, share)
    for each in sockets:
        each.close()
    beyond = [("192.168.1.20", screen.players.port)] * share
    assert asked == [("127.0.0.1", 0), ("127.0.0.1", 0), *beyond]
    assert screen.gm.url.startswith("http://127.0.0.1:")
    assert ("192.168.1.20" in screen.players.url) == share
    assert screen.gm.token != screen.players.token


@pytest.mark.parametrize("address", ["127.0.0.1", "0.0.0.0", "93.184.216.34"])
def test_sharing_needs_a_private_network(monkeypatch, address):
    monkeypatch.setattr(server, "_outward_address", lambda: address)
    with pytest.raises(api.Refusal, match="no local network"):
        server.network_address()


def test_a_port_in_use_is_told(frontier):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        outcome = frontier("serve", "--no-open", "--port", taken.getsockname()[1])
    assert outcome.code == 2
    assert "is in use" in outcome.err


def test_no_address_or_link_leads_out_of_the_folder(served, tmp_path):
    outside = shutil.copytree(served.run, tmp_path / "outside")
    (served.folder / "linked").symlink_to(outside)
    (served.folder / "half").mkdir()
    (served.folder / "half/events.jsonl").symlink_to(outside / "events.jsonl")
    for key in ["linked", "half", "..~outside", "..%2Foutside", "%2E%2E"]:
        assert served.gm.get(f"/c/{key}/").status_code == 404
    assert [it.key for it in served.screen.library.campaigns()] == ["ford"]
    assert served.gm.get("/static/..%2Fguards.py").status_code == 404


def test_an_upload_has_a_limit_whether_or_not_it_says_how_long_it_is(served, monkeypatch):
    monkeypatch.setattr(guards, "MOST_BYTES", 1000)
    body = f"stamp={served.stamp}&days=1&more={'x' * 1000}".encode()
    form = {"Content-Type": "application/x-www-form-urlencoded"}
    for sent, says in [(iter([body]), {}), (body[:50], {"Content-Length": "1001"})]:
        answer = served.gm.post("/c/ford/advance", content=sent, headers=form | says)
        assert (answer.status_code, answer.text) == (413, guards.TOO_BIG)


def test_a_double_click_changes_it_once(served):
    stamp = served.stamp
    with ThreadPoolExecutor() as clicks:
        answers = clicks.map(lambda _: served.post("advance", days="1", stamp=stamp), range(3))
    assert sorted(answer.status_code for answer in answers) == [200, 409, 409]
    assert api.status(served.run).book.day == 4


def test_a_stale_tab_changes_nothing(served):
    stamp = re.search('data-stamp="(.*?)"', served.get("").text)[1]
    api.record(served.run, "note Typed in the terminal")
    before = served.log
    assert "has changed since" in words(served.post("advance", days="1", stamp=stamp))
    assert served.log == before


@pytest.mark.parametrize("days", ["soon", "0", "3601"])
def test_a_refusal_names_its_field(served, days):
    answer = served.post("advance", days=days)
    assert answer.status_code == 422
    assert 'data-field="days"' in answer.text


def test_other_commands_load_nothing_of_the_server():
    code = "import sys, sim.cli.serve; sys.exit(len({'starlette', 'sim.web'} & set(sys.modules)))"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0
