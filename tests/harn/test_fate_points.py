import pytest


@pytest.mark.parametrize(
    ("answer", "line", "fp"),
    [
        ("--dice Bran=4", "Bran's 4 did not beat 4 FP.", 4),
        ("--dice Bran=7", "Bran's 7 beats 4 FP (+1).", 5),
        ("--result Bran=1", "Bran's roll is given as beating 4 FP.", 5),
    ],
)
def test_the_roll_at_session_end(game, answer, line, fp):
    game.do("session start")
    assert game.do(f"session end {answer}")["working"] == [line]
    assert game.value("Bran", "harn.fp") == fp


def test_nobody_rolls_at_five_fp_or_when_absent(game):
    game.run("session start\nsession end --absent Bran\nharn fp gain Bran 1\nsession start")
    assert "not needed" in str(game.rejected("session end --dice Bran=10"))
    assert game.refused("harn fp roll Bran").rule == "harn.increase-limit"
    assert game.value("Bran", "harn.fp") == 5


def test_the_books_fp_run_seven_five_four_five_whatever_the_rune_piece_holds(game):
    game.run("""
        harn fp gain Bran 3
        session start
        harn fp spend Bran 2
        session end
        check Bran harn.fp 5
        session start
        harn fp spend Bran 1
        harn object add Medallion --kind piece --rune Weapon --attune Bran
        session end --dice Bran=6
    """)
    assert game.value("Bran", "harn.fp") == 5


def test_an_extra_roll_and_spending_too_much(game):
    assert game.refused("harn fp spend Bran 5").rule == "harn.no-fp"
    game.do("harn fp roll Bran --dice 5")
    assert game.value("Bran", "harn.fp") == 5


def test_the_monthly_rule_moves_the_roll_to_each_new_month(game):
    game.run("rules set harn.fp-increase month\nharn fp spend Bran 4\nsession start\nsession end")
    assert game.value("Bran", "harn.fp") == 0
    game.do("time advance 20d")
    assert game.refused("harn fp month").rule == "harn.not-due"
    game.do("time advance 1d")
    game.do("harn fp month --dice Bran=1")
    assert game.value("Bran", "harn.fp") == 1
    entry = game.do("time advance 60d --roll")
    assert [each["date"] for each in entry["rolls"]] == ["1 Larane 720", "1 Agrazhar 720"]


def test_months_played_under_the_session_rule_are_not_owed(game):
    game.run("time advance 90d\nsession start\nsession end --dice Bran=1\nrules set harn.fp-increase month")
    assert [due["date"] for due in game.due()] == ["1 Azura 720"]
