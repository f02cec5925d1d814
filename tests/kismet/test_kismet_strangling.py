import pytest


@pytest.mark.parametrize(
    ("options", "stages"),
    [
        ('--dice "roll=6 fortitude=6"', 1),
        ('--dice "roll=5 fortitude=6"', 0),
        ('--dice "roll=10 fortitude=9"', 2),
        ('--dice "roll=10 fortitude=10"', 0),
        ('--dice "roll=10 fortitude=9" --victim-mod 7', 0),  # 15 against 16
        ('--dice "roll=2 fortitude=1" --victim-mod 7', 1),
        ('--dice "roll=3 fortitude=6" --attack 3', 1),
        ('--dice "roll=7 penalty=2 fortitude=6" --penalty', 0),
        ("--result roll=critical-pass", 2),
    ],
)
def test_strangling_costs_exhaustion_and_no_hp(game, giles, options, stages):
    game.run(f"kismet condition add Giles grappled\nkismet strangle Azag Giles {options}")
    assert (giles("exhaustion"), giles("hp")) == (stages, 10)


def test_the_victim_must_be_someone_else_and_grappled(game):
    assert "condition add" in str(game.refused("kismet strangle Azag Giles"))
    game.rejected("kismet strangle Azag Azag --sneak")


def test_a_sneak_has_one_free_critical_and_the_victim_weakens(game, giles):
    game.do("kismet strangle Azag Giles --sneak")
    game.refused("kismet strangle Azag Giles --sneak")
    game.do('kismet strangle Azag Giles --dice "roll=4 fortitude=6"')  # 4 against 6 - 2
    assert giles("exhaustion") == 3
    game.do('kismet strangle Azag Giles --dice "roll=10 fortitude=6"')
    assert giles("status") == "must Trust Fate"


def test_the_shakes_hinder_brawn_but_not_an_attack_roll(game, giles):
    game.run("kismet disease add Azag the-shakes --lth 1\nkismet condition add Giles Grappled")
    assert game.do('kismet strangle Azag Giles --dice "roll=7 penalty=2 fortitude=6"')["total"] == 4
    assert game.do('kismet strangle Azag Giles --attack 0 --dice "roll=7 fortitude=6"')["total"] == 6
