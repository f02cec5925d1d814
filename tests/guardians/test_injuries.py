import pytest


def injuries(game):
    sheet = game.show("Mei")["guardians"]
    return sheet["minor"], sheet["major"], sheet["incapacitated"], sheet["fatally_injured"]


@pytest.mark.parametrize(
    ("value", "outcome"),
    [(3, "unhurt"), (4, "minor"), (8, "major"), (15, "incapacitating"), (16, "fatal"), (99, "fatal")],
)
def test_successes_against_resilience(table, value, outcome):
    assert table().do(f"guardians damage Mei {value}")["outcome"] == outcome


def test_injuries_cascade_up_the_ladder(table):
    game = table()
    game.run("guardians damage Mei --injury minor\n" * 6)
    assert injuries(game) == (3, 3, False, False)
    assert game.do("guardians act Mei 4 --dice air-8")["total"] == 8 - 9
    assert game.do("guardians damage Mei 4")["outcome"] == "incapacitating"
    assert game.refused("guardians act Mei 4").rule == "guardians.incapacitated"
    assert game.do("guardians damage Mei 4")["outcome"] == "fatal"
    game.run("time advance 30d")
    assert injuries(game) == (3, 3, True, True)
    game.do("guardians heal Mei --all")
    assert injuries(game) == (0, 0, False, False)


def test_second_wind_may_leave_a_fourth_minor_injury(table):
    game = table(warrior=3, yin=1)
    game.run("guardians damage Mei 4\n" * 4 + "guardians use Mei second-wind")
    assert injuries(game) == (4, 0, False, False)


def test_only_iron_will_raises_the_incapacitated(table):
    game = table()
    game.run("guardians sheet Bandit --level magician=4 --yin 4\nguardians damage Mei 12")
    heal = "--heal incapacitating --target Mei"
    assert "treats only" in str(game.rejected(f"guardians use Bandit force-of-will {heal}"))
    game.do(f"guardians use Bandit iron-will {heal}")
    assert injuries(game) == (0, 1, False, False)
    game.do("guardians use Bandit iron-will --heal major --target Mei")
    assert injuries(game) == (0, 0, False, False)


def test_a_fatal_injury_is_due_until_it_is_treated(table):
    game = table()
    game.run("guardians damage Mei 16\nguardians deadline Mei 10m")
    assert [due["character"] for due in game.due()] == ["Mei"]
    assert "00:10" in game.value("Mei", "guardians.treat_by")
    game.do("guardians heal Mei fatal --to incapacitating")
    assert (game.due(), injuries(game)) == ([], (0, 0, True, False))


def test_nothing_falls_due_for_a_retired_patient(table):
    game = table(magician=2)
    game.run("""
        guardians use Mei "Force of will" --enhance hit
        guardians damage Mei --injury fatal
        character retire Mei
    """)
    assert "Mei" not in str(game.due())
