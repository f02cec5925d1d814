import pytest


@pytest.fixture(autouse=True)
def _cantor(game):
    game.run("edge sheet Kael --corruption 2\nedge song add Kael Hush")


def test_a_graceful_coda_earns_a_boon_and_takes_back_a_push(game, kael):
    push = "edge sing Kael Hush --push --result pool=clean\nedge rest"
    game.run(f"rules set edge.pushes-per-segment 2\n{push}\nedge song coda Kael Hush\n{push}")
    assert kael("boons", "corruption") == (1, 2)


def test_a_lingering_verse_marks_fatigue(game, kael):
    game.do("edge song linger Kael Hush")
    assert kael("fatigue") == 1


def test_founding_and_deepening_turn_corruption_into_obligation(game, kael):
    game.run("edge chorus found Kael Reeds --patron Mab\nedge chorus found Kael reeds")
    assert kael("corruption", "obligation") == (0, {"Mab": 2})
    assert kael("choruses") == {"Reeds": {"scale": 3, "owed_to": "Mab", "sours": 0}}
    assert game.refused("edge chorus found Kael Reeds").rule == "edge.chorus-corruption"


def test_a_chorus_helps_once_a_scene_for_obligation(game, kael):
    game.run("edge chorus found Kael Reeds\nedge chorus use Kael Reeds")
    assert game.refused("edge chorus use Kael Reeds").rule == "edge.chorus-once"
    game.run("scene end\nedge chorus use Kael Reeds")
    assert kael("obligation.Reeds") == 3


def test_a_vigil_mends_what_neglect_sours_and_four_segments_fracture(game, kael):
    game.run("edge chorus found Kael Reeds\nedge chorus neglect Kael Reeds 3")
    assert game.refused("edge chorus vigil Kael Reeds").rule == "edge.vigil-downtime"
    game.run("edge downtime start\nedge chorus vigil Kael Reeds")
    assert kael("obligation.Reeds", "choruses.Reeds.sours") == (0, 2)
    assert "fractures" in game.do("edge chorus neglect Kael Reeds 2")["warnings"][0]
    assert kael("choruses") == {}


def test_players_see_no_secret_chorus(game):
    game.run("edge chorus found Kael Reeds --secret\nedge chorus use Kael Reeds")
    assert "Reeds" not in str([game.show("Kael", player=True), game.campaign.log(player=True)])


def test_every_third_occult_story_beat_marks_corruption(game, kael, beats):
    game.run("edge sheet Kael --corruption 0\nedge beats gain 5\nedge beats occult Kael 2 Whispers")
    assert kael("corruption", "occult_beats") == (0, 2)
    game.run("edge song coda Kael Hush\nedge beats occult Kael 2 Echoes")
    assert (*kael("corruption", "occult_beats"), beats()) == (1, 0, 1)
