import pytest


def test_a_full_track_becomes_one_harm_and_the_excess_is_lost(game, kael):
    game.do("edge fatigue gain Kael 2")
    assert kael("fatigue", "harm") == (2, 0)
    game.do("edge fatigue gain Kael 5")
    assert kael("fatigue", "harm") == (0, 1)


def test_harm_stops_at_three_and_rest_does_not_heal_it(game, kael):
    assert "incapacitated" in game.do("edge damage Kael 5")["warnings"][0]
    game.run("edge fatigue gain Kael 2\nedge rest Kael --kind night")
    assert kael("fatigue", "harm") == (0, 3)
    game.do("edge heal Kael 2")
    assert kael("harm") == 1


@pytest.mark.parametrize(
    ("armor", "state", "blow", "fatigue", "harm"),
    [
        ("light", "maintained", "1", 1, 0),
        ("light", "maintained", "2", 1, 1),
        ("medium", "maintained", "2", 1, 0),
        ("heavy", "maintained", "3", 2, 0),
        ("heavy", "neglected", "3", 1, 1),
        ("heavy", "compromised", "2", 0, 2),
        ("heavy", "maintained", "2 --no-armor", 0, 2),
        ("light", "neglected", "1 --convert", 2, 0),
        ("light", "maintained", "2 --resist body --dice 10,7,2", 1, 0),
        ("light", "maintained", "2 --resist body --dice 9,7,2", 1, 1),
    ],
)
def test_armor_and_resistance(game, kael, armor, state, blow, fatigue, harm):
    game.run(f"edge item add Kael Coat --armor {armor} --free\nedge state Kael Coat {state}")
    game.do(f"edge damage Kael {blow}")
    assert kael("fatigue", "harm") == (fatigue, harm)


def test_conditions_end_by_scene_time_or_hand(game, kael):
    game.run("""
        edge condition add Kael Dazzled --scene
        edge condition add Kael Chilled --for 2d
        edge condition add Kael Cursed
        scene end
    """)
    assert kael("conditions") == ["Chilled", "Cursed"]
    game.run("time advance 2d\nedge condition remove Kael cursed")
    assert kael("conditions") == []


def test_the_fear_track(game, kael):
    assert "Effect 2: Flee" in game.do("edge fear mark Kael 2 --dice 2")["working"]
    game.do("edge fear mark Kael 2")
    assert kael("fear") == "Panicked"
    game.do("edge fear clear Kael 2")
    assert kael("fear") == "Shaken"


def test_a_sheet_is_taken_as_it_stands(game, kael):
    line = "edge sheet Kael --attr wits=0 --fatigue 3 --boons 7 --xp 30 --xp-spent 35 --obligation Mab=12"
    assert len(game.do(line)["warnings"]) == 5
    assert kael("fatigue", "harm", "boons", "xp_unspent", "obligation.Mab") == (3, 0, 7, -5, 12)
    assert not game.do("edge sheet Kael --skill MELEE=3")["warnings"]
    assert kael("skills") == {"melee": 3, "craft": 2}


@pytest.mark.parametrize(
    "values", ["--attr luck=2", "--attr body=-99", "--skill body=2", "--obligation Mab=-1"]
)
def test_impossible_sheets(game, values):
    assert game.rejected(f"edge sheet Kael {values}").exit_code == 2


def test_several_rest_together_and_each_only_once(game, kael):
    game.run("edge sheet Kael --attr body=5 --fatigue 4\nedge fatigue gain Vessa\nedge rest Kael Vessa Kael")
    assert (kael("fatigue"), game.value("Vessa", "edge.fatigue")) == (2, 0)
