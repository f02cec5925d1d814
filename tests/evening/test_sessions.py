"""Titles, who was absent, and what has happened since."""

import pytest

from tests.support import play

PLAYED = """init Fens --game harn --date "1 Kelen 720"
character add Bran
character add Maude
character add Zed --npc --secret
session start --title "The Drowned Bell"
note The bell is raised --about Maude
session end
session start --absent Maude --title "Bran alone"
note The ferry sinks --about Bran
note Bran takes a bribe --known-to Bran
session end --title "Zed shows his hand"
session start
note The abbey burns
purse gain Bran 6d
session end --absent Maude
"""
DOWNTIME = "purse gain Maude 1s --note Wages\nnote Wolves gather --secret\n"


@pytest.fixture(scope="module")
def game():
    return play(PLAYED + DOWNTIME)


def told(recap):
    return [beat["text"] for beat in recap["story"]]


def test_the_last_title_that_a_viewer_may_know_is_the_sessions(game):
    assert [each["title"] for each in game.ask("session list")] == [
        "The Drowned Bell",
        "Zed shows his hand",
        None,
    ]
    assert game.ask("recap 2")["title_known_to"] == []
    assert game.ask("recap 2", player=True)["title"] == "Bran alone"
    assert [each["title"] for each in game.ask("search drowned", player=True)] == [
        "Session 1 starts: The Drowned Bell"
    ]
    assert game.ask("search hand", player=True) == []


def test_a_title_comes_out_with_its_secret_and_can_be_amended():
    game = play(PLAYED + "reveal 4\namend 5 --change '--title Bells'")
    assert [each["title"] for each in game.ask("session list", player=True)] == [
        "Bells",
        "Zed shows his hand",
        None,
    ]
    assert play(game.ask("export --format play")["text"]).ask("recap 1")["title"] == "Bells"


def test_a_title_put_into_the_past_keeps_a_later_secret():
    game = play(PLAYED + "character add Yon --npc --secret\namend 5 --change '--title \"Yon waits\"'")
    assert game.ask("recap 1", player=True)["title"] is None


@pytest.mark.parametrize("format", ["html", "json", "markdown", "sqlite"])
def test_exports_have_the_titles_that_their_reader_may_know(game, tmp_path, format):
    game.ask(f"export --format {format} --player --out '{tmp_path / 'out'}'")
    written = b"".join(path.read_bytes() for path in tmp_path.rglob("*") if path.is_file())
    assert b"The Drowned Bell" in written and b"Zed" not in written


def test_one_who_is_absent_from_the_start_makes_no_rolls_at_the_end():
    game = play(PLAYED + "harn sheet Bran --fp 0\nharn sheet Maude --fp 0\nsession start --absent Maude")
    assert [each["label"] for each in game.do("session end")["dice"]] == ["Bran"]
    recap = game.ask("recap")
    assert (recap["present"], recap["absent"]) == (["Bran"], ["Maude"])
    game.do("session start")
    assert "Maude" in [each["label"] for each in game.do("session end")["dice"]]


@pytest.mark.parametrize("way", ["--character", "--seen-by"])
def test_one_who_was_away_hears_all_that_they_missed_and_may_know(game, way):
    recap = game.ask(f"recap {way} Maude")
    assert (recap["missed_by"], told(recap)) == ("Maude", ["The abbey burns", "Bran gains 6d"])
    assert [(each["session"], told(each)) for each in recap["missed"]] == [(2, ["On Bran: The ferry sinks"])]
    assert game.ask(f"recap {way} Bran")["missed"] == []


def test_since_the_last_session(game):
    since = game.ask("recap --since-last")
    assert (since["after_session"], told(since)) == (3, ["Maude gains 1s", "Wolves gather"])
    assert [each["character"] for each in since["changes"]] == ["Maude"]
    assert told(game.ask("recap --since-last", player=True)) == ["Maude gains 1s"]
    story = game.ask("export --format html --seen-by Maude")["text"].partition('id="log"')[0]
    assert all(
        words in story
        for words in ("Since session 3", "Wages", "What Maude missed", "On Maude: The bell is raised")
    )
