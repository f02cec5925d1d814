"""Recaps, threads and the briefing."""

import pytest

from tests.evening.test_writing_up import START
from tests.support import play

WEEKS = (
    START
    + """session start
thread open Letter --about Bran
thread open Plot --secret
note A letter comes --about Ylsa --thread Letter
harn test Bran dodge --dice 41
harn astromancy Ylsa Bran --on "10 Kelen" --dice "test=37 sr=8 fp=10,9,4,5" --thread Plot
session end
edge xp gain Bran 3 --note "For the rescue"
time advance 5d
session start
note The baron lies --secret --about Ylsa
thread close Letter
session end
"""
)


@pytest.fixture
def game():
    return play(WEEKS)


def test_a_recap_tells_what_happened_in_order(game):
    recap = game.ask("recap 1")
    assert recap["present"] == ["Bran", "Ylsa"]
    assert [(each["entry"], each["days_later"]) for each in recap["story"]] == [
        (8, 0),
        (9, 0),
        (10, 0),
        (12, 9),
    ]
    assert recap["story"][2]["text"] == "On Ylsa: A letter comes"
    assert recap["story"][3]["changes"][0]["text"] == "FP 4 → 7"


def test_what_was_entered_between_sessions_belongs_to_the_next(game):
    recap = game.ask("recap 2")
    assert [each["note"] for each in recap["before"]] == ["For the rescue"]
    assert any(each["path"].startswith("edge.xp") for each in recap["changes_before"])


def test_a_recap_takes_a_range_a_character_and_a_viewer(game):
    assert [each["session"] for each in game.ask("recap 1-9")] == [1, 2]
    assert [each["entry"] for each in game.ask("recap 1 --character Ylsa")["story"]] == [10, 12]
    assert [each["entry"] for each in game.ask("recap 2", player=True)["story"]] == [18]


def test_threads(game):
    assert [(each["name"], each["known_to"]) for each in game.ask("thread list")] == [("Plot", [])]
    assert [each["name"] for each in game.ask("thread list --all", player=True)] == ["Letter"]
    assert [each["entry"] for each in game.ask("log --thread letter")] == [8, 10, 18]
    assert game.ask("log 12")["thread"] == "Plot" and 12 not in [
        each["entry"] for each in game.ask("log --player")
    ]
    assert "thread open" in str(game.rejected("note Stray --thread Nothing"))
    assert play(game.ask("export --format play")["text"]).ask("thread list") == game.ask("thread list")


def test_show_has_what_was_noted_of_a_character(game):
    assert [each["text"] for each in game.show("Ylsa")["notes"]] == ["A letter comes", "The baron lies"]
    assert [each["text"] for each in game.show("Ylsa", player=True)["notes"]] == ["A letter comes"]


def test_tonight_is_one_screen(campaign, game, tmp_path):
    game.save_as(tmp_path / "a.db")
    screen = campaign("tonight").out
    for words in (
        "15 Kelen 720",
        "The baron lies (secret)",
        "Ylsa may read by Astrology: Bran from 10 Nolus 720",
        "Plot (secret)",
    ):
        assert words in screen
    assert len(screen.splitlines()) <= 24
    assert not any(word in campaign("tonight --player").out for word in ("baron", "Plot"))
