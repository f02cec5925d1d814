import pytest


@pytest.fixture
def game(table):
    fight = table()
    fight.run("""
        character add Bao
        guardians sheet Bao --aspect yang
        guardians round start
        guardians declare Mei Run
        guardians declare Bandit Shoot
    """)
    return fight


def test_actions_are_placed_beside_those_declared(game):
    assert game.do("guardians declare Bao Leap --ahead-of Bandit")["order"] == ["Mei", "Bao", "Bandit"]
    assert game.do("guardians declare Mei --behind Bao")["order"] == ["Bao", "Mei", "Bandit"]
    assert game.do("guardians declare Bandit --ahead-of Bao")["order"] == ["Bandit", "Bao", "Mei"]
    assert game.do("guardians declare Bao Hide")["order"] == ["Bandit", "Bao", "Mei"]
    assert game.value("Bao", "guardians.declared") == "Hide"


@pytest.mark.parametrize(
    "line", ["Bao", "Mei --ahead-of Bao", "Mei --behind Mei", "Bao Leap --ahead-of Mei --behind Mei"]
)
def test_a_place_needs_an_action_and_one_neighbour(game, line):
    game.rejected(f"guardians declare {line}")


@pytest.mark.parametrize("end", ["round start", "battle end"])
def test_declarations_last_for_the_round(game, end):
    game.do(f"guardians {end}")
    assert game.value("Mei", "guardians.declared") is None


def test_a_secret_declaration_is_hidden(game):
    game.do("guardians declare Bao Betray --secret")
    assert "Betray" not in str(game.show(player=True))
