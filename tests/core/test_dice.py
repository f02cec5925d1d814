import pytest
from hypothesis import given
from hypothesis import strategies as st

from ledger import BadInput
from ledger.base.dice.fairness import p_value
from ledger.base.dice.notation import parse_dice
from tests.support import play


@pytest.fixture
def game():
    return play("init T\ncharacter add Bran")


@pytest.mark.parametrize(
    ("expression", "dice", "total"),
    [
        ('"3D6 + 2"', "1,2,3", 8),
        ("d%", "00", 100),
        ("d10", "0", 10),
        ("4d6kh3", "1,6,5,4", 15),
        ("1+2d20kl1", "17,4", 5),
        ("-1d6+10", "4", 6),
        ("d8-d4", "'7 3'", 4),
    ],
)
def test_totals(game, expression, dice, total):
    assert game.do(f"roll {expression} --dice {dice}")["total"] == total


@pytest.mark.parametrize(
    "line",
    [
        "50000000d8",
        "0d6",
        "d0",
        "2d6kh3",
        "3d",
        "'2 d6'",
        "d10 --dice 11",
        "d6 --dice 0",
        "2d6 --dice 3",
        "d6 --dice 3,4",
        "d6 --dice fp=3",
        "d6 --result 7",
    ],
)
def test_impossible_rolls(game, line):
    assert game.rejected(f"roll {line}").message


def test_each_die_is_marked_with_its_source(game):
    assert [die["source"] for die in game.do("roll 2d6")["dice"]] == ["ledger"]
    assert [die["source"] for die in game.do("roll d6+d8 --dice 3 --roll-rest")["dice"]] == [
        "typed",
        "ledger",
    ]
    assert game.do("roll 2d6 --result 9")["dice"] == [
        {"label": "roll", "kind": "result", "source": "result", "values": ["9"]}
    ]


def test_once_some_dice_are_given_none_is_invented(game):
    assert "1d8" in str(game.rejected("roll d6+d8 --dice 3"))


@pytest.mark.parametrize(
    "dice", ['"old tom=6 Guard 2=1"', '"Old Tom=6" --dice "guard 2=1"', '"Old Tom=6, Guard 2=1"']
)
def test_a_label_may_be_a_name_with_spaces(dice):
    cast = "".join(f'character add "{name}"\nharn sheet "{name}" --fp 1\n' for name in ("Old Tom", "Guard 2"))
    game = play(f"init T --game harn\n{cast}session start")
    game.do(f"session end --dice {dice}")
    assert (game.value("Old Tom", "harn.fp"), game.value("Guard 2", "harn.fp")) == (2, 1)


@pytest.mark.parametrize(
    ("line", "total"),
    [
        ("4d6dl1 --dice 1,4,5,6", 15),
        ("4d6dh1 --dice 1,4,5,6", 10),
        ("4d6k3 --dice 1,4,5,6", 15),
        ("3d6! --dice 6,2,6,6,1,3", 24),
        ("4dF --dice +,+,0,-", 1),
        ("4dF --dice=-1,-1,0,1", -1),
        ("3d6*10 --dice 1,2,3", 60),
        ("3d6x10 --dice 1,2,3", 60),
        ("(2d6+6)*5 --dice 3,4", 65),
        ("2+d6*3 --dice 4", 14),
        ("d6/2 --dice 5", 2),
        ("6d10>=6 --dice 1,5,6,7,10,2", 3),
        ("2d6r1 --dice 1,4,1,5", 9),
        ("2d6ro1 --dice 1,4,1", 5),
        ("2x4d6kh3 --dice 1,2,3,4,6,6,6,1", 27),
        ("3d6 + 2 --dice 1,2,3", 8),
        ("(2d6+6)*5 --result 90", 90),
    ],
)
def test_the_notation_of_other_rollers(game, line, total):
    assert game.do(f"roll {line}")["total"] == total
    assert "total" in game.do(f"roll {line.split(' --')[0]}")
    assert game.campaign.audit()["ok"]


def test_a_single_total_is_tested_against_its_target(game):
    assert [game.do(f"roll d100<=65 --dice {die}")["outcome"] for die in (65, 66)] == ["success", "failure"]


def test_d66_says_how_to_ask_for_the_table_roll(game):
    assert "66 sides" in game.do("roll d66 --dice 40")["warnings"][0]


@pytest.mark.parametrize(
    "text", ["d1!", "d6r7", "d6/0", "4d6dl4", "(d6", "1001xd6", "999999999*999999999*d6"]
)
def test_what_cannot_be_rolled(game, text):
    game.rejected(f"roll {text}")


@given(
    st.from_regex(
        r"(2x)?-?(\(d6\+1\)|4d6(dl1|kl2|!|r1)?|3|dF)([-+*/](\(2-d4\)|d%|7)){0,3}(>=3)?", fullmatch=True
    )
)
def test_printing_then_parsing_is_the_identity(text):
    assert parse_dice(str(parse_dice(text))) == parse_dice(text)


@given(st.text() | st.text("0123456789dDkhlrxF!%+-*/()<= "))
def test_any_text_is_dice_or_is_refused_cleanly(text):
    try:
        assert parse_dice(text)
    except BadInput as error:
        assert error.message


@pytest.mark.parametrize(
    ("counts", "p"),
    [
        ([10] * 6, 1.0),
        ([60, 40], 0.0455),  # statistic 4 with 1 degree of freedom: two standard deviations
        ([20, 5, 5], 0.00055),  # statistic 15 with 2: exp(-7.5)
        ([5, 8, 9, 8, 10, 20], 0.0199),  # statistic 13.4 with 5, where tables put 13.388 at 0.02
    ],
)
def test_chi_squared(counts, p):
    assert p_value(counts, len(counts)) == pytest.approx(p, rel=0.01)


def test_the_spread_keeps_typed_and_rolled_dice_apart_and_knows_when_there_are_too_few(game):
    game.run(
        f"roll 30d6 --by Bran --dice {','.join('6' * 30)}\nroll 29d6 --by Bran\nroll 30d6 --dice {','.join('123456' * 5)}"
    )
    verdicts = {(each["character"], each["source"]): each["verdict"] for each in game.ask("audit --dice")}
    assert verdicts == {
        ("Bran", "typed"): "uneven",
        ("Bran", "ledger"): "too few to tell (needs 30)",
        (None, "typed"): "looks fair",
    }
