from fractions import Fraction

import pytest


def odds(game, words, key):
    return Fraction(game.ask(f"magic odds {words}")[key]["exact"])


@pytest.mark.parametrize(
    ("count", "key", "exact", "printed"),
    [
        (2, "feedback", "6/36", 16),
        (3, "feedback", "96/216", 44),
        (4, "feedback", "936/1296", 72),
        (4, "fatigue_1", "15/16", 93),
        (4, "fatigue_2", "11/16", 68),
        (4, "fatigue_3", "5/16", 31),
        (4, "fatigue_4", "1/16", 6),
    ],
)
def test_the_chapters_risk_tables(game, count, key, exact, printed):
    chance = odds(game, count, key)
    assert (chance, int(chance * 100)) == (Fraction(exact), printed)


def test_blast(game):
    casts = game.ask("magic odds")["casts"]
    assert [each["blast"]["exact"] for each in casts] == ["0", "1/12", "49/216", "529/1296"]


def test_one_die_matches_only_when_its_extra_die_is_a_6_too(game):
    assert odds(game, "1 --extra", "feedback") == Fraction(1, 36)


def test_fizzles_and_counters_allow_for_armor(game):
    assert odds(game, "2 --penalty 3", "fizzle") == Fraction(3, 36)
    assert odds(game, "1 --penalty 1 --against 4", "counter") == Fraction(2, 6)
