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


def test_two_ones_in_the_weave_lash_back_at_once_and_only_once(game):
    assert game.do("edge weave Kael Burning --pool 3 --dice 10,1,1")["backlash"] == "minor"
    assert game.do("edge cast Kael --dice 10,1")["backlash"] is None


def test_harm_breaks_a_weave_and_hinders_the_next(game, kael):
    game.run("edge weave Kael Burning --dice 7,7\nedge damage Kael 1")
    assert game.refused("edge cast Kael").rule == "edge.weave-first"
    assert game.do("edge weave Kael Burning --dice 10,7")["dv"] == 3
    assert game.do("edge cast Kael --dice 7,7")["dv"] == 2
    assert game.do("edge weave Kael Burning --dv 2 --dice 7,7")["dv"] == 2
    game.do("edge damage Kael 2")
    assert game.refused("edge weave Kael Burning").rule == "edge.harm-casting"


def test_escalating_backlash_banks_a_beat_and_opens_the_major_effects(game, kael, beats):
    game.rejected("edge backlash Kael fire --choose effect=harm")
    game.do("edge backlash Kael fire --choose effect=singed")
    assert (kael("conditions"), beats()) == (["Singed"], 0)
    game.do("edge backlash Kael fire --escalate --choose effect=harm")
    assert (kael("harm"), beats()) == (1, 1)
    game.run("edge backlash Kael water --major --choose effect=flood\n" * 2)
    game.run(
        "edge backlash Kael fate --major --choose effect=omen\nedge backlash Kael death --choose effect=shaken"
    )
    assert (game.value("campaign", "clocks.Flood.filled"), beats(), kael("fear")) == (2, 2, "Shaken")


def test_universal_rituals_take_their_costs(game, kael, beats):
    veil = game.do('edge universal Kael "quiet veil" --push --dice 10,1')
    assert (veil["dv"], veil["backlash"], beats(), kael("conditions")) == (2, "minor", 2, ["Muted"])
    thread = """edge universal Kael "Wayfinder's Thread" --dice 7,7\n"""
    game.run(f"{thread}scene end\n{thread}")
    assert kael("fatigue", "conditions", "obligation") == (0, [], {})
    game.run(thread)
    assert kael("fatigue") == 1
    game.do("edge universal Kael Purge --push --result pool=clean")
    assert kael("conditions") == ["Purge's Echo", "Weakened"]
    assert game.do("edge universal Kael Fate-Splice --result pool=clean")["dv"] == 3


def test_the_costs_that_fall_later_or_on_others(game, kael, beats):
    def perform(ritual, more=""):
        game.do(f'edge universal Kael "{ritual}" --result pool=clean {more}')

    perform("Bargain-Bead", "--choose concession=refused")
    perform("Summoner's Gate", "--spirit Imp")
    assert (beats(), kael("spirits.Imp.leash")) == (1, 3)  # Cap 1 + Spirit 2
    perform("Fate-Splice", "--with Vessa")
    perform("Dream-Way Marker", "--with Vessa")
    game.run("edge rest\ntime advance 5h")
    assert game.value("Vessa", "edge.conditions") == ["Fate-Marked", "Wakes Shaken"]
    game.run("edge rest --kind night\ntime advance 1h")
    assert (kael("conditions", "fear"), game.value("Vessa", "edge.fear")) == (([], "Shaken"), "Shaken")
