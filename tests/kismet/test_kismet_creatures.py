from fractions import Fraction

import pytest


@pytest.mark.parametrize(
    ("size", "weight", "capacity", "hp", "reach", "multiple"),
    [
        ("1/4", 1, 10, 13, 1, 1),
        ("1/2", 5, 15, 13, 1, 1),
        ("1", 10, 20, 13, 1, 1),
        ("2", 20, 30, 18, 2, 4),
        ("3", 30, 40, 23, 3, 9),
        ("5", 50, 60, 33, 5, 25),
    ],
)
def test_size(game, azag, giles, size, weight, capacity, hp, reach, multiple):
    game.run(f"kismet sheet Azag --size {size}\nkismet item add Azag Axe --encumbrance 3")
    game.do("kismet carry start Giles Azag")
    assert (giles("load"), azag("capacity"), azag("hp")) == (weight + 3, capacity, hp)
    if reach > 1:
        row = game.line("Azag", "kismet", "Size")
        assert f"reach {reach}," in row.text
        assert f"×{multiple} prices" in row.text


def test_the_smaller_capacity_is_a_house_rule(game, azag):
    game.run("rules set kismet.capacity-per-size 5\nkismet sheet Azag --size 3")
    assert azag("capacity") == 30


def test_overloading_stops_a_creature_until_a_pack_helps(game, azag):
    assert game.do("kismet item add Azag Anvil --encumbrance 7 --count 3")["warnings"]
    assert azag("speed") == 0
    game.do("kismet item add Azag Pack --capacity 1")
    assert azag("speed") == 4
    assert game.refused("kismet item remove Azag anvil --count 4").rule == "kismet.items-held"


def test_nobody_carries_their_own_bearer(game):
    game.run("kismet carry start Azag Giles\nkismet carry start Giles Vex")
    assert "both" in str(game.rejected("kismet carry start Vex Azag"))


@pytest.mark.parametrize(
    ("line", "total", "level"),
    [
        ("roll Azag brawn --dl 9 --mod 5 --dice 4", 9, "pass"),
        ("roll Azag brawn --dl 16 --dice 10", 15, "fail-on-10"),
        ("roll Azag brawn --dl 5 --mod 5 --dice 1", 6, "pass-on-1"),
        ('roll Azag brawn --dl 9 --mod 6 --bonus --dice "roll=2 bonus=8"', 16, "pass"),
        ('roll Azag brawn --dl 9 --mod 6 --penalty --dice "roll=9 penalty=4"', 11, "pass"),
        ("roll Azag brawn --dl 9 --bonus --penalty --dice 8", 8, "fail"),
        ("defense Azag dodge --dl 15 --dice 10", 10, "critical-pass"),
        ("defense Azag dodge --dl 5 --mod 9 --dice 1", 10, "critical-fail"),
        ("defense Azag dodge --dl 5 --result roll=fail", None, "fail"),
    ],
)
def test_rolls(game, line, total, level):
    entry = game.do(f"kismet {line}")
    assert (entry["total"], entry["level"]) == (total, level)


def test_a_second_die_that_matters_is_never_invented(game):
    assert "bonus" in str(game.rejected("kismet roll Azag brawn --dl 9 --bonus --dice 4"))


def test_a_missing_skill_says_how_to_add_it(game):
    assert "--skill" in str(game.rejected("kismet roll Azag sailing --dice 4"))


def test_odds_count_the_ten_and_the_bonus_die(game):
    assert game.report("kismet odds roll Azag brawn --dl 15").chances[0][1] == Fraction(1, 10)
    # Two d10 reach 11 in 55 ways, less the 1 and 10 that a Defense fails outright.
    assert game.report("kismet odds roll Azag dodge --dl 11 --bonus").chances[0][1] == Fraction(54, 100)


def test_resisting_gets_harder_until_a_full_sleep(game, azag):
    assert game.do("kismet exhaustion resist Azag --sleepless --dice 6")["dl"] == 7
    second = game.do("kismet exhaustion resist Azag --dice 9")
    assert (second["dl"], second["total"], azag("exhaustion"), azag("speed")) == (9, 8, 2, 2)
    game.do("kismet rest Azag --for 7h")
    assert (azag("exhaustion"), azag("resist_dl")) == (2, 11)
    game.do("kismet rest Azag")
    assert (azag("exhaustion"), azag("resist_dl")) == (1, 7)


def test_missed_nights_fall_due_under_the_house_rule(game):
    game.do("kismet rest Azag")
    assert game.due() == []
    game.run("rules set kismet.track-sleep on\ntime advance 3d")
    assert game.due()[0]["date"].startswith("Day 2")
    game.do("kismet exhaustion resist Azag --sleepless --dice 9")
    assert game.due()[0]["date"].startswith("Day 3")


def test_stage_five_means_trusting_fate(game, azag):
    game.run("kismet exhaustion gain Azag 3\nkismet exhaustion gain Azag 3")
    assert (azag("exhaustion"), azag("status")) == (5, "must Trust Fate")
    assert game.refused("kismet rest Azag").rule == "kismet.fate-owed"
    game.do("kismet fate Azag stabilize")
    assert game.refused("kismet roll Azag brawn").rule == "kismet.cannot-act"
    game.do("kismet rest Azag")
    assert (azag("exhaustion"), azag("status")) == (4, "conscious")


def test_an_overdose_kills_only_once_confirmed(game, azag, giles):
    game.do("kismet dose Azag --stages 2 --dice 3")
    assert (azag("intoxication"), azag("status")) == (2, "conscious")
    game.do("kismet dose Giles --stages 2 --dice 3 --choose death=yes")
    assert giles("status") == "dead"


def test_conditions_expire_and_a_shorter_one_does_not_cut_a_longer(game, azag):
    game.run("kismet condition add Azag paralyzed --for 2h\nkismet condition add Azag paralyzed --for 1h")
    game.do("time advance 119m")
    assert azag("speed") == 0
    game.do("time advance 1m")
    assert (azag("conditions"), azag("speed")) == ({}, 4)


def test_a_misspelled_skill_is_pointed_out(game):
    assert "Did you mean Stealth" in game.do("kismet sheet Azag --skill stelth=5")["warnings"][0]
