"""What an entry asks for, and says was paid or is due, agrees with the sheet."""

import pytest


@pytest.mark.parametrize(("dice", "words"), [("1,2", "at no cost"), ("1,1", "its price is paid")])
def test_a_fizzle_has_a_price_only_if_the_dice_set_one(game, dice, words):
    game.do("magic sheet Harvald --armor heavy")
    assert words in str(game.do(f"magic cast Harvald 2 --dice {dice}"))


def test_imprinting_the_same_miracles_takes_no_save(game, values):
    game.run("""
        magic item add Maren "Prayer Book"
        magic miracle learn Maren Bless
        magic miracle imprint Maren Bless --sunrise
    """)
    assert "WIL save" not in str(game.do("magic miracle imprint Maren Bless"))
    game.do("magic miracle imprint Maren Bless --dice 20")  # one that the table made still counts
    assert values("Maren", "locked_until") == ["Day 2 06:00"]
    assert game.ask("audit")["ok"]


def test_hunger_recorded_late_counts_from_its_own_day(game, values):
    game.run("rules set magic.hunger on\nmagic meal Wren\ntime advance 4d\ntime advance 0d --roll")
    assert values("Wren", "deprived fatigue") == [{"hunger": "Day 3"}, 2]


def test_hunger_counts_from_no_earlier_than_the_house_rule(game, values):
    game.run("magic meal Wren\ntime advance 4d\nrules set magic.hunger on\ntime advance 0d --roll")
    assert values("Wren", "deprived fatigue") == [{"hunger": "Day 5 12:00"}, 0]


def test_late_study_names_its_day_and_calls_no_past_day_next(game):
    game.run("magic study start Wren Woe --steps 4\ntime advance 5d")
    assert "the study of Day 1." in str(game.do("magic study day Wren Woe --dice 1,1"))
    assert "The days from Day 3 on" in str(game.do("magic study skip Wren Woe"))


def test_nothing_falls_due_for_a_retired_singer(game):
    game.run("""
        magic song learn Wren Vigilance
        magic sing Wren Vigilance --target Wren --dice 5
        magic critical save Wren --dice 20
        character retire Wren
    """)
    assert "Wren" not in str(game.due())


def test_a_miracle_says_when_its_cost_cannot_be_paid(game):
    game.do("magic damage Maren 13 --to wil")
    assert "Only 1 WIL" in str(game.do("magic miracle cast Maren Bless 1 --dice 6 --force Unprepared"))
