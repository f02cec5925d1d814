import pytest


@pytest.mark.parametrize(("tags", "dv"), [("Burning Area Force", 4), ("Ward", 2), ("[TELEPORT] Area", 4)])
def test_dv_from_tags(game, tags, dv):
    assert game.do(f"edge weave Kael {tags} --dice 7,7")["dv"] == dv


@pytest.mark.parametrize(
    ("weave", "cast", "backlash"),
    [
        ("10,2", "10,1", None),
        ("10,1", "10,1", "minor"),
        ("10,2", "7,2", "moderate"),
        ("10,2", "3,2", "major"),
    ],
)
def test_backlash_counts_the_ones_of_both_rolls(game, kael, beats, weave, cast, backlash):
    game.do(f"edge weave Kael Burning --dice {weave}")
    assert game.do(f"edge cast Kael --dice {cast}")["backlash"] == backlash
    assert (kael("woven"), beats()) == (None, [*weave.split(","), *cast.split(",")].count("1"))


def test_a_partial_weave_leaves_nothing_to_cast(game, beats):
    entry = game.do("edge weave Kael Burning Area --pool 3 --dice 7,1,1")
    assert (entry["backlash"], beats()) == ("moderate", 2)
    assert game.refused("edge cast Kael").rule == "edge.weave-first"


def test_a_push_skips_the_weave_for_fatigue(game, kael):
    assert game.do("edge cast Kael Burning --push --dice 8,7")["outcome"] == "clean"
    assert kael("fatigue") == 1
