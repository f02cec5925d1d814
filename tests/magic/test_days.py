import pytest


@pytest.fixture(autouse=True)
def devotee(game):
    game.run("""
        magic devote Maren Lantern
        magic item add Maren "Prayer Book"
        magic miracle learn Maren Bless Smite
    """)


def test_a_declared_sunrise_ends_yesterdays_lock(game):
    game.do("magic miracle imprint Maren Bless --dice 20")
    game.refused("magic miracle imprint Maren Smite --sunrise")
    game.run('time set "Day 2"\nmagic miracle imprint Maren Smite --sunrise')
    assert game.value("Maren", "magic.miracles.Smite") == "imprinted"
    assert game.value("Maren", "magic.locked_until") is None


def test_a_prayer_after_midnight_ends_the_day_before(game):
    game.run('time set "Day 2 00:30"\nmagic pray Maren --piety 3 --dice 6')
    assert game.value("Maren", "magic.exalted_on") == ["Day 2"]
    game.refused("magic pray Maren")
    game.run('time set "Day 2 21:00"\nmagic pray Maren --dice 1\ntime set "Day 3 00:30"')
    game.refused("magic pray Maren")


def test_a_song_of_one_round_ends_at_the_singers_next_turn(game):
    game.run("""
        magic song learn Wren Slaying
        magic round start
        magic sing Wren Slaying --subject undead --dice 5
        magic turn
        magic turn
        magic turn
        magic turn
    """)
    assert list(game.value("Maren", "magic.effects")) == ["Song of Slaying"]
    game.do("magic turn")
    assert not game.value("Maren", "magic.effects")
