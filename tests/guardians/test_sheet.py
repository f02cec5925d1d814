import pytest

from ledger.games.guardians.skills import SKILLS
from ledger.games.guardians.storage import slots_for


def test_an_untrained_man_holds_two_yang_or_one_of_each(table, chi):
    game = table()
    assert game.value("Bandit", "guardians.slots") == {"yin": 0, "yang": 1, "either": 1}
    assert chi(game, "Bandit") == (0, 2)
    game.do("guardians chi spend Bandit yang 2")
    assert "no room for 4" in game.do("guardians chi gain Bandit yin 5")["warnings"][0]
    game.do("guardians chi gain Bandit yang 5")
    assert chi(game, "Bandit") == (1, 1)


def test_disciplines_add_their_slots_and_attributes(table):
    game = table(magician=3, seer=1)
    sheet = game.show("Mei")["guardians"]
    assert sheet["slots"] == {"yin": 4, "yang": 1, "either": 3}
    assert (sheet["yin"], sheet["yang"], sheet["evasion"], sheet["speed"]) == (7, 1, 5, 3)
    assert slots_for("yin", {"magician": 3, "seer": 1}).most("yang") == 4
    assert game.refused("guardians act Mei 4 --boost 5").rule == "guardians.boosts"
    assert game.do("guardians act Mei 4 --boost 4 --dice earth-1")["total"] == 5


def test_a_lost_level_spills_chi(table, chi):
    game = table(magician=3, seer=1)
    game.do("guardians sheet Mei --level magician=0")
    assert chi(game) == (2, 1)


def test_spending_more_than_is_held_is_a_rule(table, chi):
    game = table()
    assert game.refused("guardians chi spend Mei yin 3").rule == "guardians.chi"
    game.do("guardians chi spend Mei yin 3 --force fate")
    assert chi(game) == (0, 0)


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("guardians sheet Mei --level seer=7", "0 to 6"),
        ("guardians sheet Mei --yin 2 --yang 1", "does not fit"),
        ("guardians sheet Lin", "--aspect"),
        ("guardians draw Lin", "no guardians sheet"),
        ("guardians move add Mei Crane --hit 4 --evasion 4", "exactly 8"),
    ],
)
def test_bad_input(table, line, words):
    game = table()
    game.do("character add Lin")
    assert words in str(game.rejected(line))


def test_one_signature_move_for_each_level(table):
    game = table(warrior=3)
    for name in "ABC":
        game.do(f"guardians move add Mei {name} --hit 8")
    assert game.refused("guardians move add Mei D --damage 8").rule == "guardians.moves"
    game.run("guardians move remove Mei a\nguardians move add Mei D --damage 8")
    assert list(game.value("Mei", "guardians.moves")) == ["B", "C", "D"]


def test_the_skills_of_each_level(table):
    assert len(SKILLS) == 43  # three for all, and ten in each discipline
    known = table(geomancer=2).ask("guardians skills Mei")["skills"]
    assert list(known) == ["Meditation", "Chi flow", "Chi boost", "Luck", "Serendipity", "Second thoughts"]


def test_a_sheet_that_exists_needs_a_value_to_change(table):
    game = table()
    assert "has a sheet" in str(game.rejected("guardians sheet Mei"))
    game.do("guardians sheet Mei --yin 0")
    assert game.value("Mei", "guardians.yin") == 0
