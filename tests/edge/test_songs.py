import pytest

SING = "edge sing Kael Hush --pool 2"


@pytest.fixture(autouse=True)
def song(game):
    game.do("edge song add Kael Hush --patron Mab --resonant")


@pytest.mark.parametrize(
    ("options", "fatigue", "corruption", "story_beats"),
    [
        ("--dice 10,7", 0, 0, 0),
        ("--dice 10,7 --resonate", 0, 1, 0),
        ("--dice 10,7 --push", 1, 1, 1),
        ("--dice 7,2 --resonate", 1, 0, 0),
        ("--dice 3,2", 1, 0, 1),
    ],
)
def test_what_a_song_costs(game, kael, beats, options, fatigue, corruption, story_beats):
    game.do(f"{SING} {options}")
    assert (*kael("fatigue", "corruption", "obligation"), beats()) == (fatigue, corruption, {}, story_beats)


def test_a_push_that_fills_the_clock_brings_the_last_patrons_trait(game, kael):
    game.run(f"edge corruption mark Kael 2\n{SING} --push --dice 10,7")
    assert kael("corruption", "corruption_traits") == (1, {"Mab": 1})


def test_the_floor_is_never_the_whole_clock(game, kael):
    game.run("edge sheet Kael --xp 221\nedge corruption mark Kael 3")
    assert kael("tier", "corruption") == (5, 2)


def test_repertoire_lowers_the_dv_then_adds_a_die(game):
    game.do("edge song add Kael Two")
    assert game.do("edge sing Kael Hush --dice 7")["dv"] == 2
    game.run("edge song add Kael Three\nedge song add Kael Four\nedge sheet Kael --skill lore=1 --fatigue 0")
    assert game.do("edge sing Kael Hush --dice 7,7")["outcome"] == "clean"


def test_a_high_cant_marks_corruption(game, kael):
    assert game.refused("edge song add Kael Hymn --standard").rule == "edge.low-rites-only"
    game.run('edge talent add Kael "High Cantor" --free\nedge song add Kael Hymn --standard')
    game.do("edge sing Kael Hymn --dice 10")
    assert kael("corruption") == 1


def test_fading_stops_at_the_tier_and_cleansing_does_not(game, kael):
    game.run("edge corruption mark Kael 4" + "\nedge downtime start\nedge downtime end" * 2)
    assert kael("corruption") == 1
    game.do("edge corruption cleanse Kael contrition")
    assert (kael("corruption"), sum(kael("corruption_traits").values())) == (0, 0)


def test_embracing_sets_a_lasting_floor(game, kael, beats):
    game.do("edge xp gain Kael 6")
    assert game.refused("edge corruption embrace Kael").rule == "edge.embrace-early"
    game.run("""
        edge corruption mark Kael 2
        edge corruption embrace Kael
        edge downtime start
        edge corruption cleanse Kael purification
    """)
    assert (*kael("corruption", "xp_unspent"), beats()) == (2, 0, 1)


def test_inspire_chorus_is_free_once_a_scene(game, kael):
    inspire = f"{SING} --inspire --dice 10,7"
    game.run(f"session start\n{inspire}")
    assert kael("corruption") == 0
    game.do(inspire)
    assert kael("corruption") == 1
    game.run(f"scene end\n{inspire}")
    assert kael("corruption") == 1
