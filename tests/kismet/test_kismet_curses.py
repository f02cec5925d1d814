import pytest

from ledger.games.kismet.curse_table import CURSES, curse_called

TORMENT = "kismet curse trigger Azag tormentor --lth 1 --holder Vex --dice 2"


def test_all_eleven_answer_to_their_titles():
    assert [curse_called(curse.title) for curse in CURSES.values()] == list(CURSES)
    assert (len(CURSES), sum(bool(curse.counter) for curse in CURSES.values())) == (11, 4)


def test_renegers_guilt_grows_daily_and_goes_at_once(game, azag):
    game.run("kismet item add Azag Gear --encumbrance 15\nkismet curse add Azag reneger --lth 2")
    assert azag("load") == 17
    game.do("time advance 24h")
    assert (azag("load"), azag("speed")) == (19, 4)
    assert "Speed falls to 0" in game.due()[0]["text"]
    game.do("time advance 24h")
    assert (azag("load"), azag("speed")) == (21, 0)
    game.do("kismet curse counter Azag reneger")
    assert azag("load") == 15


def test_a_tormentor_shares_damage_and_conditions(game, azag):
    game.run(f"kismet sheet Vex --armor 3\nkismet sheet Azag --armor 6\n{TORMENT}\nkismet damage Vex 7")
    assert (game.value("Vex", "kismet.hp"), azag("hp")) == (16, 9)
    game.do("kismet condition add Vex Blind")
    assert list(azag("conditions")) == ["Blind (Tormentor's Curse)"]


def test_two_who_torment_each_other_are_hurt_once(game, azag):
    game.run(f"{TORMENT}\nkismet curse add Vex tormentor --lth 1 --holder Azag\nkismet damage Vex 4")
    assert (game.value("Vex", "kismet.hp"), azag("hp")) == (16, 9)


def test_breaking_a_tormentors_curse_gives_a_days_immunity(game, azag):
    game.run(f"{TORMENT}\nkismet curse counter Azag tormentor --rmd 1 --purify\ntime advance 23h")
    assert game.refused(TORMENT).rule == "kismet.curse-immunity"
    game.run(f"time advance 1h\n{TORMENT}")
    assert list(azag("curses")) == ["Tormentor (Vex)"]


@pytest.mark.parametrize(("lth", "dl"), [(1, 7), (3, 11)])
def test_identifying(game, lth, dl):
    game.do(f"kismet curse add Azag coward --lth {lth}")
    assert game.do("kismet curse identify Giles Azag coward --dice 5")["dl"] == dl


def test_only_a_strong_enough_counter_curse_ends_its_condition(game, azag):
    game.do("kismet curse add Azag voyeur --lth 2 --sense deaf")
    assert "Lift the curse" in str(game.rejected("kismet condition remove Azag deaf"))
    assert game.refused("kismet curse counter Azag voyeur --rmd 2").rule == "kismet.unidentified"
    game.do("kismet curse identify Giles Azag voyeur --dice 9")
    assert game.refused("kismet curse counter Azag voyeur --rmd 1").rule == "kismet.weak-counter"
    game.do("kismet curse counter Azag voyeur --rmd 3")
    assert azag("conditions") == {}


def test_a_gazer_can_do_nothing_but_stare(game):
    game.do("kismet curse add Azag gazer --lth 1")
    assert game.refused("kismet roll Azag brawn").rule == "kismet.cannot-act"
    game.do("kismet curse counter Azag gazer")
    assert game.do("kismet roll Azag brawn --dice 5")["total"] == 5


def test_guilt_stacks_and_each_grows_on_its_own_day(game, azag):
    game.run("kismet curse add Azag reneger --lth 2\ntime advance 12h\nkismet curse add Azag reneger --lth 3")
    assert (azag("load"), azag("curses.Reneger.lth")) == (5, 3)
    game.do("time advance 12h")
    assert azag("load") == 7
    game.do("time advance 12h")
    assert azag("load") == 10


def test_the_stronger_curse_counts(game, azag):
    for lth in (1, 5, 2):
        game.do(f"kismet curse add Azag gossiper --lth {lth}")
    assert azag("curses.Gossiper.lth") == 5
