MISS = "edge roll Kael wits craft --dice 2,2,2,2"
PARTIAL = "edge roll Kael wits craft --dice 7,2,2,2"


def test_failure_pays_two_boons_a_scene(game, kael):
    game.run(f"{PARTIAL}\n{MISS}\n{MISS}")
    assert kael("boons") == 2
    game.run(f"scene end\n{MISS}")
    assert kael("boons") == 4


def test_boons_lost_to_a_full_hand_still_count(game, kael):
    game.run(f"edge boon gain Kael 9\n{MISS}\nedge boon spend Kael 2\n{MISS}")
    assert kael("boons") == 3


def test_a_trivial_roll_pays_nothing(game, kael):
    game.do(f"{MISS} --trivial")
    assert kael("boons") == 0


def test_the_scene_end_trims_to_two(game, kael):
    game.run("edge boon gain Kael 5\nscene end")
    assert kael("boons") == 2


def test_a_bond_on_either_sheet_doubles_a_gift_and_outlasts_a_rename(game):
    game.run("edge boon gain Kael 5\nedge boon give Kael Vessa")
    assert game.refused("edge boon give Kael Vessa").rule == "edge.gift-limit"
    game.run("edge bond add Vessa kael\ncharacter rename Kael Kell\nedge boon give Kell Vessa")
    assert game.value("Vessa", "edge.boons") == 2
    assert game.refused("edge boon give Kell Vessa").rule == "edge.gift-limit"


def test_a_bond_pays_for_an_assist_once_a_session(game, kael):
    assert game.refused("edge bond assist Kael Vessa").rule == "edge.bond-needed"
    game.run("edge bond add Kael Vessa\nedge bond assist Kael Vessa\nscene end")
    assert game.refused("edge bond assist Kael Vessa").rule == "edge.bond-once"
    assert kael("boons") == 1


def test_conversion_counts_the_downtime_with_its_session(game, kael):
    game.run(
        "session start\nsession end\nedge boon gain Kael 4\nedge boon convert Kael 2\nedge boon gain Kael 2"
    )
    assert game.refused("edge boon convert Kael").rule == "edge.conversion-limit"
    game.run("session start\nsession end\nedge boon convert Kael")
    assert kael("xp", "boons") == (3, 0)


def test_story_beat_budgets_only_warn(game, beats):
    assert game.refused("edge beats spend 1 Noise").rule == "edge.beats-held"
    game.do("edge beats gain 30")
    assert not game.do("edge beats spend 5 Noise")["warnings"]
    assert "budget of 5" in game.do("edge beats spend 1 Noise")["warnings"][0]
    assert not game.do("edge beats spend 7 Noise --climax")["warnings"]
    assert "limit of 12" in game.do("edge beats spend 3 Noise")["warnings"][0]
    game.do("scene end")
    assert ["limit of 20" in each for each in game.do("edge beats spend 5 Noise")["warnings"]] == [True]
    assert beats() == 9


def test_complications_open_every_scene(game, beats):
    game.run("edge sheet Kael --complications 2\nsession start\nscene end\nsession end")
    assert beats() == 4


def test_traversing_the_pass_leaves_one_beat_banked(game, kael, beats):
    assert game.do("edge roll Kael body --result pool=3 --result beats=3")["outcome"] == "cost"
    game.run("edge beats spend 2 Cold\nedge fatigue gain Kael 1")
    assert (beats(), kael("fatigue")) == (1, 1)


def test_a_correction_inside_a_scene_leaves_its_end_alone(game, kael):
    entry = game.do(PARTIAL)["entry"]
    game.run("scene end")
    game.do(f"void {entry}")
    assert kael("boons") == 0


def test_a_roll_short_of_boons_counts_them_all_against_the_hand(game):
    game.do("edge boon gain Kael 1")
    for options, takes in (
        ('--dice "pool=2,3,4,5 boon=7,8"', 2),
        ('--dice "pool=2,3,4,5 boon=7,8,9"', 3),
        ('--dice "pool=2,3,4,5 position=2 boon=7" --improve', 2),
    ):
        refusal = game.refused(f"edge roll Kael wits craft {options}")
        assert f"holds 1 Boon, and this takes {takes}." in str(refusal)
