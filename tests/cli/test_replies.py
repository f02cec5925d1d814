"""What is typed at a prompt answers the question that was asked, and no other."""

import io

import pytest

from tests.support import play

TABLE = """
init Test --game edge --game magic
character add Kael
edge sheet Kael --attr wits=2 --skill craft=2 --boons 2
magic sheet Kael --hp 20 --wil 18 --md 4
"""
# 7, 6, 3 and 2 are two successes.
ROLL, CAST = "edge roll Kael wits craft --dv 3 --trivial", "magic cast Kael 2"
CASES = [
    (ROLL, "7 6 3 2; 2; 4; 5", "boon", [4, 5]),
    (ROLL, "7 6 3 2; 2; 8", "boon", [8]),
    (ROLL, "7 6 3 2; 1; 8 9; 9", "boon", [9]),
    (ROLL, "7 6 3 2; 2; 4; 8 9; 8", "boon", [4, 8]),
    (ROLL, "7 6 3 2; 0", "boon", []),
    (f"{ROLL} --dice 7,6,3,2", "2; 4; 5", "boon", [4, 5]),
    (f"{ROLL} --dice 'pool=7,6,3,2 boon=4' --choose boon=2", "5", "boon", [4, 5]),
    (CAST, "6 6; 2; 1; 2", "extra", [1, 2]),
    (CAST, "6 6; 1; 1 2; 3", "extra", [3]),
    (f"{CAST} --dice 6,6", "2; 1; 2", "extra", [1, 2]),
]


def faces(entry, label):
    return [
        face
        for each in entry["dice"]
        if (each["label"], each["kind"]) == (label, "roll")
        for face in each["values"]
    ]


@pytest.fixture
def asking(campaign, tmp_path, monkeypatch):
    play(TABLE).save_as(tmp_path / "a.db")

    def ask(line, replies):
        monkeypatch.setattr("sys.stdin", typed := io.StringIO(replies.replace("; ", "\n") + "\n"))
        printed = campaign(f"{line} --ask --json")
        assert typed.read() == "" and "No choice" not in printed.out
        return campaign("log 5 --json").json

    return ask


@pytest.mark.parametrize(("line", "replies", "label", "taken"), CASES)
def test_as_many_dice_are_taken_as_were_chosen(asking, line, replies, label, taken):
    assert faces(asking(line, replies), label) == taken


@pytest.mark.parametrize(("line", "replies", "label", "taken"), [CASES[0], CASES[2], CASES[7]])
def test_the_screen_asks_the_same(serve, line, replies, label, taken):
    tab = (served := serve(TABLE)).form(line).press("Roll at the table")
    for reply in replies.split("; "):
        tab = tab.press(reply) if tab.soup.select(".choices") else tab.press("Next", reply=reply)
    assert faces(served.ask("log 5"), label) == taken and "No choice" not in tab.text("#done")


def test_a_second_die_follows_the_one_on_record(asking):
    asking(ROLL, "7 6 3 2; 1; 4")
    assert faces(asking("amend 5 --choose boon=2", "8"), "boon") == [4, 8]


def test_a_choice_limits_the_dice_of_a_line_and_of_an_amendment():
    game = play(TABLE)
    assert "1 value as boon" in str(game.rejected(f"{ROLL} --dice 'pool=7,6,3,2 boon=8,9' --choose boon=1"))
    game.do(f"{ROLL} --dice 'pool=7,6,3,2 boon=4,5'")
    game.do("amend 5 --choose boon=1")
    assert game.value("Kael", "edge.boons") == 1 and game.ask("audit")["differences"] == []
