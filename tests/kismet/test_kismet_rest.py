from random import Random

import pytest

from tests.support import play


class Twos(Random):
    def randint(self, low, high):
        return 2


def sick(script):
    return play(f"init T --game kismet\ncharacter add Azag\nkismet sheet Azag --hp 9\n{script}", Twos())


def test_a_long_rest_takes_off_each_day_what_the_disease_puts_on():
    """2 stages on each failed roll, and 3 sleeps between them. The last roll comes as the rest ends."""
    game = sick('kismet disease add Azag "Brain Rot" --lth 2\nkismet rest Azag --for 3d')
    game.do("time advance 3d --roll")
    assert game.value("Azag", "kismet.exhaustion") == 2
    assert game.value("Azag", "kismet.status") == "conscious"


def test_sleep_is_not_saved_up_nor_counted_ahead_of_a_roll():
    game = sick('kismet disease add Azag "Brain Rot" --lth 1\nkismet exhaustion gain Azag 3')
    game.do("kismet rest Azag --for 40h")
    assert game.value("Azag", "kismet.exhaustion") == 1  # 4, less the 3 sleeps before the roll
    game.refused("kismet sleep Azag")
    game.do("time advance 33h --roll")
    assert game.value("Azag", "kismet.exhaustion") == 1  # +1 at 24 h, -1 at 32 h


def test_the_same_hours_cannot_be_slept_twice(game, azag):
    game.run("kismet exhaustion gain Azag 3\nkismet rest")
    assert game.refused("kismet rest").rule == "kismet.still-resting"
    game.run("time advance 8h\nkismet rest")
    assert azag("exhaustion") == 1


@pytest.mark.parametrize(("first", "status"), [("", "dead"), ("kismet breath end Azag", "unconscious")])
def test_one_who_suffocates_dies_a_round_later(game, azag, first, status):
    game.run(f"kismet breath hold Azag --rounds 4 --dice 2\n{first}\ntime advance 9s --roll")
    assert azag("status") == "unconscious"
    game.do("time advance 1s --roll")
    assert azag("status") == status


def test_a_long_rest_with_no_roll_in_it_is_settled_at_once(game):
    """So `audit` finds it as it was first recorded."""
    game.run("kismet exhaustion gain Azag\nkismet rest Azag --for 3d")
    assert "kismet.rest-left" not in str(game.rows()[-1])


def test_suffocating_by_name_alone_points_to_the_rule(game):
    assert "kismet breath hold Azag" in game.run("kismet condition add Azag drowning")["warnings"][0]
