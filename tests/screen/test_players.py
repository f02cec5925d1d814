"""A player's link, and what it shows. tests/party/test_planted_words.py looks for leaks."""

import json
import shutil
import socket
import stat

import httpx2
import pytest

from cli.web import network
from cli.web.network import Network
from cli.web.server import server_of
from ledger import BadInput, Campaign
from tests import random_play
from tests.screen.visiting import ALEATH, OWN
from tests.support import Playing

SECRETS = """
harn sheet Maude --sunsign Tai --fp 9
session start
harn astromancy Ylsa Bran --dice "test=37 sr=8 fp=10,9,4,5"
note "The reeve is a spy" --known-to Bran
note "The well is poisoned" --secret
note "Maude owes the guild" --known-to Maude
"""


@pytest.fixture
def table(serve):
    return serve(ALEATH + SECRETS)


def test_a_page_has_their_sheet_secrets_story_and_next_readings(table):
    page = table.visit(table.link("Bran"))
    assert "FP 7" in page.text("#sheet") and "Dodge 53" in page.text("#sheet")
    assert page.text("#secrets .words") == "Note: The reeve is a spy"
    assert "Ylsa reads the stars for Bran" in page.text("#story")
    assert "Astromancy by Ylsa again in 30 days · 10 Nolus 720" in page.text("#coming")
    assert not any(each in page.response.text for each in ("poisoned", "guild", "Astrology 84"))
    assert "Ylsa" not in table.visit(table.link("Maude")).text("#coming")


def test_view_as_shows_the_same(table):
    assert table.open("/players").follow("View as Bran").text() == table.visit(table.link("Bran")).text()


def test_a_revealed_secret_is_theirs_until_everyone_knows_it(table):
    link = table.link("Bran")
    table.open("/entries/11").follow("Reveal").press("Record", to="Bran")
    assert table.visit(link).text("#secrets .words") == "Note: The well is poisoned Note: The reeve is a spy"
    assert "poisoned" not in table.visit(table.link("Maude")).text()
    table.record("reveal 11")
    assert "poisoned" not in table.visit(link).text("#secrets") and "poisoned" in table.visit(link).text(
        "#story"
    )


def test_nothing_that_is_asked_for_changes_the_viewer(table):
    link = table.link("Bran")
    page = table.visit(link).response.text
    for query in (
        "seen_by=Maude",
        "who=6",
        "player=no",
        "as_of=entry:3",
        "as_recorded=3",
        "upto=11",
        "upto=99",
        "upto=²",
        "moves=1",
        f"token={table.screen.token}",
    ):
        assert table.visit(f"{link}?{query}").response.text == page
    for path in ("/story", "/../../story", "/%2e%2e/%2e%2e/players/6", "/6"):
        assert table.visit(link + path).status == 404
        assert table.client(OWN).get(link.replace("127.0.0.2", "127.0.0.1") + path).status_code in (403, 404)
    assert (
        table.visit("/static/../templates/player.html").status
        == table.visit("/static/%2e%2e/gate.py").status
        == 404
    )


def test_a_secret_entry_does_not_even_change_the_pages_tag(table):
    page = table.visit(table.link("Bran"))
    asked = {"if-none-match": page.response.headers["etag"]}
    table.record("note Hush --secret")
    assert page.client.get(page.response.url, headers=asked).status_code == 304
    table.record("harn fp gain Bran 1")
    assert (
        page.client.get(page.response.url, headers=asked).status_code == 200
        and "FP 8" in page.reload().text()
    )


def test_a_long_story_is_read_a_page_at_a_time(serve):
    served = serve(ALEATH + "".join(f"note 'Day {n}.'\n" for n in range(40)))
    latest = served.visit(served.link("Bran"))
    told = latest.text("#story") + latest.follow("Earlier").text("#story")
    assert [told.count(f"Day {n}.") for n in range(40)] == [1] * 40


def test_a_link_lasts_across_restarts_renames_and_undo_until_it_is_revoked(serve, tmp_path):
    brans, maudes = map((first := serve(ALEATH)).link, ("Bran", "Maude"))
    first.record("character rename Bran Brand")
    second = serve()
    assert second.visit(brans).text("h1") == "Brand"
    assert "The old link is revoked" in second.open("/players").press("Revoke").text()
    second.record("undo")
    assert [each.visit(brans).status for each in (first, second, serve())] == [404] * 3
    assert second.visit(maudes).status == first.visit(second.link("Bran")).status == 200
    assert stat.S_IMODE((tmp_path / "a.db.links").stat().st_mode) == 0o600


def test_a_link_does_not_open_another_campaign_of_the_same_name(serve, tmp_path):
    link = serve(ALEATH).link("Bran")
    (tmp_path / "a.db").unlink()
    assert serve(ALEATH.replace("Bran", "Odo")).visit(link).status == 404


def test_a_damaged_file_of_links_tells_the_player_nothing_and_the_gm_makes_new_ones(aleath, tmp_path):
    link = aleath.link("Bran")
    (tmp_path / "a.db.links").write_text("[")
    assert aleath.visit(link).status == 503 and "a.db" not in aleath.visit(link).response.text
    trouble = aleath.open("/players")
    assert "Bran" in trouble.follow("Carry on without them").text(".party")
    trouble.press("Make new links")
    new = aleath.link("Bran")
    trouble.press("Make new links")
    assert (aleath.visit(link).status, aleath.visit(new).status) == (404, 200)


def test_the_command_line_lists_and_revokes_links_while_the_screen_is_open(aleath, campaign):
    old = campaign("screen --links --json").json["players"]
    assert old["Bran"] == aleath.link("Bran").replace("127.0.0.2", "127.0.0.1")
    printed = campaign("screen --revoke bran").out
    assert "link of Bran is revoked" in printed and old["Maude"] in printed and old["Bran"] not in printed
    assert [aleath.visit(link).status for link in old.values()] == [404, 200]
    assert "is an NPC" in campaign("screen --revoke Ylsa", expect=2).err


def test_a_link_is_printed_whole_in_a_narrow_terminal(aleath, campaign, monkeypatch):
    monkeypatch.setenv("COLUMNS", "30")
    assert campaign("screen --links --json").json["players"]["Bran"] in campaign("screen --links").out


def test_an_old_secret_is_told_in_its_words_when_it_is_revealed(serve):
    served = serve(ALEATH + "note 'The well is poisoned' --secret\n" + "note Later\n" * 30 + "reveal 7")
    assert served.visit(served.link("Bran")).text("#told .words").startswith("Revealed: The well is poisoned")


def test_a_phone_has_dice_a_former_name_and_a_death(table):
    link = table.link("Bran")
    assert "Test · d100 37" in table.visit(link).text("#told")
    table.record("character rename Bran Brand")
    table.record("character die Brand")
    page = table.visit(link)
    assert "Also known as Bran" in page.text(".sky") and "Brand is dead" in page.text()
    assert "propose" not in page.response.text


def test_a_phone_has_the_world_the_items_and_search_as_its_character_knows_them(serve):
    served = serve(
        ALEATH
        + """place add Mill
        place add Crypt --known-to Maude
        item add Ring --to Maude
        item give Ring Ylsa --secret
        note "A wheel turns at the [[Mill]]"
        note "A wheel is hidden" --secret
        clock add Alarm 4"""
    )
    page = served.visit(served.link("Bran"))
    assert page.text("#world h2, #world li") == "The party Bran Maude People Ylsa Places Mill Things Ring"
    assert "Maude Ring" in page.text("#items") and "Alarm 0" in page.text("#table")
    assert "A wheel turns at the Mill" in page.follow("Mill").text()
    assert "Held by Maude" in page.follow("Ring").text()
    assert page.press("Search", words="wheel").text(".told").count("wheel") == 1
    assert (
        len({served.visit(f"{page.response.url}/about?name={each}").response.text for each in ("Crypt", "X")})
        == 1
    )


def test_a_phone_has_the_order_of_a_fight(serve):
    served = serve(random_play.setup(["guardians"]) + "\nguardians round start")
    briefing = served.ask("tonight --player")
    (fight,) = briefing["fights"]
    page = served.visit(served.link(fight["turn"]))
    assert page.text(".turn") == "Battle · Round 1 Your turn"
    assert page.text(".order bdi") == " ".join(each["name"] for each in fight["order"])


def test_a_phone_has_a_games_lines_for_tonight_and_where_the_party_is(serve):
    served = serve(
        "init Fen --game edge\ncharacter add Eda\nedge beats gain 2\nplace add Mill\nparty go Mill"
    )
    table = served.visit(served.link("Eda")).text("#table")
    assert "The GM holds 2 Story Beats." in table and "Where Mill" in table


def test_the_likeliest_network_comes_first(monkeypatch):
    found = [
        ("10.8.0.2", "tun0"),
        ("172.17.0.1", "docker0"),
        ("169.254.3.3", "eth0"),
        ("172.20.10.2", "wlan0"),
    ]
    monkeypatch.setattr(network, "_adapters", lambda: [Network(*each) for each in found])
    assert [network.host_on(each) for each in (None, "tun0", "10.8.0.2")] == [
        "172.20.10.2",
        *["10.8.0.2"] * 2,
    ]
    with pytest.raises(BadInput, match=r"Choose among 172\.20"):
        network.host_on("eth9")
    found.clear()
    with pytest.raises(BadInput, match="on no network"):
        network.host_on(None)


def test_the_players_page_lets_phones_in_on_the_network_that_the_gm_picks(aleath, monkeypatch):
    """Other addresses of loopback stand for the networks."""
    monkeypatch.setattr(
        network, "_adapters", lambda: [Network("127.0.0.2", "Wi-Fi"), Network("127.0.0.3", "tun0")]
    )
    screen, own = aleath.screen, aleath.screen.own
    with network.listening(own.host, 0) as held:
        screen.own, screen.lan = own._replace(port=held.getsockname()[1]), None
        server_of(screen)
        screen.own = own
        page = aleath.open("/players")
        assert not page.soup.select(".qr") and page.text("h2") == "Phones off"
        page = page.press("Let phones in", network="127.0.0.3")
        link = aleath.link("Bran")
        assert page.soup.select(".qr") and link.startswith("http://127.0.0.3:")
        with httpx2.Client(trust_env=False, verify=False, timeout=30) as phone:
            assert (
                "Dodge" in phone.get(link).text
                and phone.get(f"{screen.lan.origin}/players").status_code == 404
            )
        address = screen.lan
        assert page.press("Turn phones off").text("h2") == "Phones off"
        screen.phones.close()
        with pytest.raises(ConnectionRefusedError):
            socket.create_connection(address)


def test_a_link_outlasts_a_merge_that_gives_its_character_another_number(aleath, tmp_path):
    shutil.copy(tmp_path / "a.db", desk := tmp_path / "desk.db")
    aleath.record("character add Odo")
    with aleath.terminal() as laptop, Campaign(desk) as other:
        # As the first release wrote it.
        (row,) = Playing(laptop).opened.latest.store.picked([7])
        (tmp_path / "a.db.links").write_text(json.dumps({f"7 {row.hash}": "odos"}))
        other.record("character add Wat")
        other.record(["merge", str(tmp_path / "a.db")])
        laptop.record(["merge", str(desk)])
    assert {each["name"]: each["entry"] for each in aleath.ask("character list")}["Odo"] == 8
    assert aleath.visit("/p/odos").text("h1") == "Odo" and aleath.link("Odo").endswith("/odos")
    assert aleath.visit(aleath.link("Wat")).text("h1") == "Wat"
