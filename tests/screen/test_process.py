"""`campaign screen` as a program. Everything here listens on loopback."""

import json
import signal
import socket
import subprocess
import sys
from contextlib import contextmanager
from types import SimpleNamespace
from urllib.parse import urlsplit

import httpx2
import pytest
from starlette.testclient import TestClient

from cli.web.app import application
from tests.screen.visiting import ALEATH, Tab
from tests.support import CAMPAIGN, play

# Another address of loopback stands for the network's.
ON_A_NETWORK = """
import cli.main, cli.web.network as network, cli.web.server as server
network._adapters = lambda: [network.Network("127.0.0.2", "lo")]
server.warm_up = lambda screen: None
cli.main.main()
"""


@contextmanager
def running(folder, *options, program=(CAMPAIGN,), environment=None):
    words = [*program, "screen", "--no-open", "--json", *options]
    with subprocess.Popen(
        words, cwd=folder, env=environment, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True
    ) as process:
        try:
            said = json.loads(process.stdout.readline())
            origin = said["url"].partition("/?")[0]
            with httpx2.Client(
                base_url=origin, headers={"origin": origin}, follow_redirects=True, trust_env=False
            ) as gm:
                yield process, said, Tab(gm, gm.get(said["url"]))
        finally:
            process.kill()


def test_a_killed_server_loses_nothing_and_its_links_last(tmp_path, monkeypatch):
    monkeypatch.setenv("TMPDIR", str(tmp_path))
    play(ALEATH).save_as(tmp_path / "a.db")
    with running(tmp_path, "--port", "0") as (process, first, tonight):
        assert list(first["players"]) == ["Bran", "Maude"] and first["url"].startswith("http://127.0.0.1:")
        with pytest.raises(ConnectionRefusedError):
            socket.create_connection(("127.0.0.2", port := urlsplit(first["url"]).port))
        assert "Confirmed" in tonight.press("Note it", text="Confirmed").text("#done")
        process.kill()
    scratch = set(tmp_path.glob("campaign-screen-*"))
    with running(tmp_path, "--port", str(port)) as (process, second, tonight):
        assert second["players"] == first["players"] and second["url"] != first["url"]
        assert "Confirmed" in tonight.text()
        process.send_signal(signal.SIGINT)
        assert process.communicate() == ("", "") and process.returncode == 0
    assert set(tmp_path.glob("campaign-screen-*")) == scratch


def test_lan_opens_the_players_pages_alone_and_says_that_it_is_not_encrypted(tmp_path):
    play(ALEATH).save_as(tmp_path / "a.db")
    with running(tmp_path, "--port", "0", "--lan", program=(sys.executable, "-c", ON_A_NETWORK)) as (
        process,
        said,
        tonight,
    ):
        link = said["players"]["Bran"]
        assert (
            link.startswith("http://127.0.0.2:")
            and "Dodge" in tonight.client.get(link, headers={"origin": link.partition("/p/")[0]}).text
        )
        assert httpx2.get(said["url"].replace("127.0.0.1", "127.0.0.2"), trust_env=False).status_code == 404
        process.terminate()
        assert "not encrypted" in process.communicate()[1] and process.returncode == 0


def test_a_port_in_use_is_told(campaign):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert "is in use" in campaign(f"screen --no-open --port {taken.getsockname()[1]}", expect=2).err


@pytest.mark.parametrize("spoiled", ["a.db", "a.db.links", "Thumbs.db"])
def test_it_starts_whatever_lies_in_the_folder(campaign, tmp_path, monkeypatch, spoiled):
    if spoiled != "Thumbs.db":
        play(ALEATH).save_as(tmp_path / "a.db")
    with (tmp_path / spoiled).open("ab") as file:
        file.truncate(200)
    pages = []
    monkeypatch.setattr("cli.web.server.warm_up", lambda screen: None)
    monkeypatch.setattr("gc.freeze", lambda: None)
    monkeypatch.setattr("cli.web.server.server_of", lambda screen: visitor(screen, pages))
    campaign("screen --no-open --port 0")
    assert pages[0].status == 200 and "Start a campaign" in pages[0].text()


def visitor(screen, pages):
    """In place of the server, it opens the address that was printed."""
    client = TestClient(application(screen), base_url=screen.own.origin)
    return SimpleNamespace(run=lambda sockets: pages.append(Tab(client, client.get(screen.url))))
