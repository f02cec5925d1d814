import io

import pytest

PURSES = """
purse gain Bran 100d
purse gain party 100d
purse gain Torvald 0
harn sheet Torvald --fee 30d --skill prescience=60
"""


def held(game):
    return [each.purse for each in (game.state.called("Bran"), game.state, game.state.called("Torvald"))]


@pytest.mark.parametrize(
    ("line", "purses"),
    [
        ("harn tarot Torvald Bran", [70, 100, 30]),
        ("harn tarot Torvald Bran --fee 0", [100, 100, 0]),
        ("harn tarot Torvald Torvald", [100, 100, 0]),
        ("harn astromancy Ylsa Bran --fee 5s --paid-by party", [100, 40, 0]),
        ("harn runecast Torvald Bran --scale near --fee 6d", [94, 100, 6]),
        ("harn rite Torvald Bran --paid-by party", [100, 70, 30]),
        ("harn vision Torvald Bran --force Dreams", [70, 100, 30]),
        ("harn engrave start Torvald Haft --kind piece --rune Weapon --craft masonry", [100, 100, 0]),
        (
            "harn engrave start Torvald Haft --kind piece --rune Weapon --craft masonry --fee 1s",
            [100, 88, 12],
        ),
        (
            "harn engrave start Torvald Haft --kind piece --rune Weapon --craft masonry --fee 1s --paid-by Bran",
            [88, 100, 12],
        ),
    ],
)
def test_any_service_is_paid_from_any_purse(game, line, purses):
    game.run(PURSES)
    game.do(line)
    assert held(game) == purses


def test_a_payer_with_nothing_to_pay_is_a_slip(game):
    assert "no fee" in game.rejected("harn astromancy Ylsa Bran --paid-by party").message


@pytest.mark.parametrize(
    ("before", "why"),
    [
        ("harn sheet Bran --fp 10", "no d10 can beat 10 FP"),
        ("harn astromancy Orsin Bran --result fp=5", "increase of 5"),
    ],
)
def test_a_reading_that_can_add_nothing_is_pointed_out(game, before, why):
    game.do(before)
    assert why in game.run("harn astromancy Ylsa Bran --fee 180d --result fp=0")["warnings"][0]


def test_the_warning_comes_before_the_fee_and_the_dice(game, campaign, tmp_path, monkeypatch):
    game.run(f"{PURSES}harn sheet Bran --fp 10")
    game.rejected("harn rite Torvald Bran --choose pay=no")
    game.save_as(tmp_path / "a.db")
    monkeypatch.setattr("sys.stdin", io.StringIO("no\n"))
    asked = campaign("harn astromancy Ylsa Bran --fee 5d --ask", expect=2).err
    assert "10 FP. Pay 5d all the same?" in " ".join(asked.split()) and "d100" not in asked
    assert campaign("show Bran --json").json["purse"] == 100
