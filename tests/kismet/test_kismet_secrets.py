"""What the GM records in secret stays off the players' sheets."""

import pytest


@pytest.mark.parametrize(
    ("script", "name"),
    [
        (
            "kismet disease add Azag Tremors --lth 1 --secret\ntime advance 1d\n"
            "kismet disease roll Azag Tremors --near Giles --dice 1",
            "Tremors",
        ),
        (
            "kismet disease add Vex Tremors --lth 1 --secret\n"
            "kismet disease expose Azag Tremors --from Vex --dice 1",
            "Tremors",
        ),
        (
            "kismet poison define Arsenic --lth 1 --secret\nkismet poison expose Azag Arsenic --dice 1",
            "Arsenic",
        ),
        ("kismet journey start Coast\nkismet explore faraway Lair --secret", "Lair"),
        ("kismet draw Azag --circumstance storm --dice card=7 --secret", "Hurricane"),
        (
            "kismet encounter start Race --tier easy\nkismet encounter join Vex --faction Cult --secret",
            "Cult",
        ),
        (
            "kismet encounter start Plot --tier easy --setback later --secret\nkismet encounter end lost",
            "Plot",
        ),
        ("kismet vehicle add Hearse --speed 8 --ht 5 --secret\nkismet board Azag Hearse", "Hearse"),
    ],
)
def test_a_secret_name_stays_out_of_the_players_view(game, script, name):
    game.run(script)
    assert name in str(game.show())
    assert name not in str(game.show(player=True))


def test_a_secret_row_is_unknown_to_players_and_still_applies(game, azag):
    game.do("kismet table set Storm 16 Flood --half-speed --secret")
    assert "Flood" not in str(game.ask("kismet table show Storm --player"))
    assert "Flood" in str(game.ask("kismet table show Storm"))
    game.do("kismet draw Azag --circumstance storm --dice card=16")
    assert azag("speed") == 2


@pytest.mark.parametrize("typed", ["tormentor", "Tormentor's", "Tormentor’s Curse", "tormentor curse"])
def test_lifting_a_secret_curse_leaves_a_secret_immunity(game, azag, typed):
    game.do("kismet curse add Azag tormentor --lth 1 --holder Vex --secret")
    game.do(f'kismet curse counter Azag "{typed}" --rmd 1 --purify')
    assert azag("immunities") == {"Vex": "until Day 2 12:00"}
    assert not game.value("Azag", "kismet.immunities", player=True)


def test_a_secret_disease_does_not_hide_a_case_caught_elsewhere(game):
    game.do("kismet disease add Vex Tremors --lth 1 --secret")
    game.do("kismet disease add Azag Tremors --lth 1")
    assert "Tremors" in game.value("Azag", "kismet.diseases", player=True)


def test_a_secret_poison_can_be_given_openly(game):
    game.do("kismet poison define Arsenic --lth 1 --secret")
    game.do("kismet poison expose Azag Arsenic --dice 1 --no-secret")
    assert "Arsenic" in game.value("Azag", "kismet.poisons", player=True)
