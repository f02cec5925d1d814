import pytest


def filled(game):
    return {name: clock["filled"] for name, clock in game.show()["clocks"].items()}


def test_persuasion(game):
    appeal = "edge persuade Kael Truce --dice"
    game.run(f"edge persuasion start Truce --difficulty easy --opposition 4\n{appeal} 7,7,7\n{appeal} 7,2,2")
    game.run(f"{appeal} 2,2,2 --choose miss=opposition\n{appeal} 2,2,2 --choose miss=setback")
    assert filled(game) == {"Truce": 2, "Opposition: Truce": 1}
    assert "The other side agrees" in game.do(f"{appeal} 7,7,7")["working"]
    assert filled(game) == {}


def test_a_costly_leg_ticks_the_campaign_clock(game):
    game.run("edge travel start Fen\nedge travel tick Fen 3 --costly")
    assert filled(game) == {"Fen": 3}
    game.do("edge travel tick Fen --costly")
    assert filled(game) == {"Campaign": 1}


def test_an_omen_comes_true_once(game):
    game.run("edge crown start --dice card=QH,3S,AD,7C,10H\nedge crown tick root 4\nedge crown tick root")
    assert game.value("campaign", "edge.crown.Crown") == "Ace of Diamonds"
    assert (len(filled(game)), filled(game)["Campaign"]) == (6, 1)
    assert "The Crown confrontation arrives" in game.do("edge campaign tick 7")["working"]
    game.do("edge crown end")
    assert filled(game) == {}


@pytest.mark.parametrize(
    ("typed", "reading"),
    [
        ("4h", "4 of Hearts: a subtle social"),
        ("5♠", "5 of Spades: a minor physical"),
        ("10C", "10 of Clubs: a moderate resource"),
        ("jack-of-diamonds", "Jack of Diamonds: a major arcane"),
        ("AH", "Ace of Hearts: a scene-altering social"),
    ],
)
def test_a_card_stays_out_until_the_shuffle(game, typed, reading):
    draw = f"edge deck draw --dice card={typed}"
    assert game.do(draw)["working"] == [f"{reading} complication"]
    game.rejected(draw)
    game.run(f"edge deck shuffle\n{draw}")


def test_the_deck_runs_out_and_a_fourth_draw_only_warns(game):
    assert not game.do("edge deck draw 3")["warnings"]
    assert game.do("edge deck draw 9")["warnings"]
    game.run("edge deck draw 10\n" * 4)
    assert "shuffle" in str(game.rejected("edge deck draw"))


def test_a_leg_filled_by_the_cores_command_still_ends(game):
    game.run("edge travel start Fen\nclock tick Fen 4\nedge travel tick Fen")
    assert filled(game) == {}


def test_an_extended_challenge(game):
    game.do("edge challenge start Vault --segments 4")
    roll, filled = "edge challenge roll Kael vault wits craft --result pool=", []
    for result in (
        "clean",
        "miss --choose complication=setback",
        "partial",
        "cost --choose complication=setback",
    ):
        game.do(roll + result)
        filled.append(game.value("campaign", "clocks.Vault.filled"))
    assert filled == [2, 1, 2, 3]
    assert "The task is done" in game.do(f"{roll}partial")["working"]
    assert game.show()["clocks"] == {}


def test_an_omen_comes_true_whichever_command_fills_its_clock(game):
    game.run('edge crown start\nclock tick "Foreshadow: Root" 4\nclock tick "Foreshadow: Root"')
    assert game.value("campaign", "clocks.Campaign.filled") == 1
