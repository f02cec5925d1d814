import pytest

RACE = """
kismet encounter start Race --tier moderate --rival Vex=Cult
kismet initiative --dice "Azag=3 Giles=20 Vex=11"
"""


@pytest.mark.parametrize(
    ("rule", "order"), [("high", ["Vex", "Giles", "Azag"]), ("low", ["Azag", "Giles", "Vex"])]
)
def test_the_cards_set_the_order_and_a_latecomer_joins_it(game, rule, order):
    game.run(f'rules set kismet.initiative {rule}\nkismet initiative --dice "Azag=fool Giles=7"')
    assert game.do("kismet initiative Vex --dice Vex=world")["order"] == order
    assert game.value("campaign", "kismet.cards_drawn") == 3


def test_the_card_is_also_the_circumstance(game, azag, giles):
    game.do("kismet journey start Road --circumstance storm")
    game.do('kismet initiative --dice "Azag=7 Giles=3"')
    assert (azag("initiative"), azag("speed"), giles("hp")) == ("7 Chariot", 2, 0)
    game.do('kismet initiative --dice "Azag=2 Giles=8"')
    assert azag("speed") == 4


def test_a_card_in_hand_is_not_dealt_again_after_a_shuffle(game):
    game.run("kismet initiative Azag --dice Azag=7\nkismet shuffle")
    game.rejected("kismet initiative Giles --dice Giles=7")


def test_the_deck_is_shuffled_when_it_runs_out(game):
    for _ in range(8):  # 24 cards
        game.do("kismet initiative Azag Giles Vex")
    assert game.value("campaign", "kismet.cards_drawn") == 2
    assert len({game.value(name, "kismet.initiative") for name in ("Azag", "Giles", "Vex")}) == 3


def test_acting_early_or_twice_is_pointed_out(game):
    game.run(RACE)
    assert not game.do("kismet encounter ability Giles Trick")["warnings"]
    assert game.do("kismet encounter roll Azag brawn --dice 9")["warnings"] == ["Azag acts ahead of Vex."]
    assert "has had a turn" in game.do("kismet encounter ability Giles Trick")["warnings"][0]


def test_without_rivals_the_players_choose_the_order(game):
    game.run('kismet encounter start River --tier easy\nkismet initiative --dice "Azag=3 Giles=20"')
    assert not game.do("kismet encounter ability Azag Trick")["warnings"]


@pytest.mark.parametrize("end", ["kismet encounter round", "kismet encounter end abandoned", "scene end"])
def test_the_order_lapses(game, azag, end):
    game.run(f"session start\n{RACE}\n{end}")
    assert azag("initiative") is None


def test_the_retired_and_a_secret_faction_do_not_draw(game):
    game.run("""
        kismet encounter start Race --tier easy
        kismet encounter join Vex --faction Cult --secret
        character retire Giles
    """)
    assert game.do("kismet initiative --dice Azag=3")["order"] == ["Azag"]
    game.do("kismet initiative Vex --dice Vex=tower --secret")
    assert "Tower" not in str(game.show(player=True))
    assert "Cult" not in str(game.ask("log --player"))
