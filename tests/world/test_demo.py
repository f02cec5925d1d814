"""What a table asks, put to the demo by one command each. The answers are read from campaigns/demo.play."""

import csv
import io
import sqlite3
from contextlib import closing

import pytest
from bs4 import BeautifulSoup

from tests.support import ROOT, play


@pytest.fixture(scope="module")
def demo():
    return play((ROOT / "campaigns" / "demo.play").read_text("utf-8"))


def holders(found):
    return [each["holder"] for each in found["holders"]]


def test_who_holds_this_and_who_did_a_month_ago(demo):
    assert holders(demo.ask("show clapper")) == ["Salters' Hall"]
    assert holders(demo.ask("show clapper --as-of '14 Nolus 720'")) == ["Bran"]


def test_whom_we_met_there_and_where_we_are(demo):
    assert demo.ask("show 'Gannet Ferry'")["met"] == ["Odo", "Wren"]
    assert demo.ask("tonight")["where"] == ["Salters' Hall", "Aleath"]


def test_what_bran_thinks_that_we_have(demo):
    truth = {"Silver candlestick": "party", "Bearded axe": "Torvald"}
    assert {each["name"]: each["holder"] for each in demo.campaign.items()} == truth
    believed = demo.campaign.items(seen_by="Bran")
    assert {each["name"]: each["holder"] for each in believed} == truth | {"Dyke key": "Sefa"}
    assert [each["name"] for each in demo.campaign.items("Odo")] == ["Dyke key"]


def test_who_played_last_time_and_what_maude_missed(demo):
    last = demo.ask("recap")
    assert last["present"][:3] == ["Bran", "Sefa", "Torvald"] and last["absent"] == ["Maude"]
    missed = demo.ask("recap --seen-by Maude")
    assert missed["missed_by"] == "Maude" and "Hawise found them" in str(missed["story"])
    assert "high street" not in str(missed)


def test_a_session_is_no_part_of_the_story_of_one_who_missed_it(demo):
    assert "Assessor" not in str(demo.ask("show Bran --all")["notes"])


def test_the_json_export_has_the_world_for_its_viewer(demo):
    for viewer, holder, in_band in (("", "Odo", ["Col", "Odo"]), ("--seen-by Bran", "Sefa", ["Col"])):
        found = demo.ask(f"export --format json {viewer}")
        assert [each["holder"] for each in found["items"] if each["name"] == "Dyke key"] == [holder]
        assert [tie["a"] for tie in found["ties"] if tie["b"] == "The Grey Herons"] == in_band
        assert found["where"] == ["Salters' Hall", "Aleath"]
    (ferry,) = (each for each in found["subjects"] if each["name"] == "Gannet Ferry")
    assert ferry["mentions"] == demo.ask("show 'Gannet Ferry' --seen-by Bran")["mentions"] != []


def test_the_tables_have_the_world(demo, tmp_path):
    demo.ask(["export", "--player", "--out", str(tmp_path / "a.sqlite")])
    with closing(sqlite3.connect(tmp_path / "a.sqlite")) as file:
        journey = file.execute("SELECT b FROM ties WHERE a = 'Bronze clapper' ORDER BY id").fetchall()
        assert journey == [("Bran",), ("Torvald",), ("Salters' Hall",)]
        assert file.execute("SELECT holder FROM items WHERE name = 'Dyke key'").fetchall() == [("Sefa",)]
        assert file.execute("SELECT name FROM threads WHERE closed IS NULL").fetchall() == [
            ("Who rings the bell?",)
        ]
        assert file.execute("PRAGMA foreign_key_check").fetchall() == []
    rows = {row["title"]: row for row in csv.DictReader(io.StringIO(demo.ask("export --format csv")["text"]))}
    assert (rows["Torvald spends 4s"]["place"], rows["Sir Emeric gets Torn leaf"]["place"]) == (
        "Saltmere",
        "The Three Eels",
    )
    assert rows["Saltmere gains Chapel bell"]["subjects"].count("Chapel bell") == 1


def test_every_name_in_a_handout_leads_to_its_place_in_the_page(demo):
    page = BeautifulSoup(demo.ask("export --format html --seen-by Sefa")["text"], "html.parser")
    headings = [each.text for each in page.select("#world h2")]
    assert headings == ["Inventory", "Threads", "Who’s who", "Places", "Factions", "Things"]
    named = {each["id"]: each.parent.h3.text for each in page.select(".subject > div")}
    led = {each.text: named[each["href"][1:]] for each in page.select("a.mention")}
    assert (led["The warden"], led["clapper"], led["Pike"]) == (
        "Hawise Corl",
        "Bronze clapper",
        "Serjeant Pike",
    )
    assert "ten pounds" in page.text and "third call" not in page.text and "lifted it" not in page.text
