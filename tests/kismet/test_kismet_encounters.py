import pytest

RIVER = "kismet encounter start River --tier 2 --favorable physical,nature --unfavorable social,medicine"


def tally(game, path="River"):
    return tuple(game.value("campaign", f"kismet.encounters.{path}.{key}") for key in ("successes", "fails"))


@pytest.mark.parametrize(
    ("skill", "dl"), [("athletics", 7), ("nature", 7), ("logic", 9), ("medicine", 11), ("bluff", 11)]
)
def test_the_river_dls(game, skill, dl):
    game.do(RIVER)
    assert game.do(f"kismet encounter roll Azag {skill} --dice 5")["dl"] == dl


@pytest.mark.parametrize(
    ("roll", "expected", "pending"),
    [
        ("--dice 10", (2, 0), 1),
        ("--dice 10 --mod -9", (1, 1), -1),
        ("--dice 1", (0, 2), -1),
        ("--dice 1 --mod 6", (1, 1), 1),
    ],
)
def test_criticals(game, roll, expected, pending):
    game.run(f"{RIVER}\nkismet encounter roll Azag brawn {roll}")
    assert tally(game) == expected
    assert game.value("campaign", "kismet.encounters.River.pending") == pending


def test_a_social_encounter(game):
    game.do("kismet encounter start Dwarf --tier average --social-defense 4 --favorable leadership --hidden")
    assert game.do("kismet encounter roll Azag leadership --dice 7")["dl"] == 7
    assert game.value("campaign", "kismet.encounters.Dwarf.successes_to_win") == 6
    assert game.refused("kismet encounter roll Azag brawn").rule == "kismet.social-skills"
    assert game.value("campaign", "kismet.encounters.Dwarf.skills", player=True) == {}
    assert game.value("campaign", "kismet.encounters.Dwarf.skills") == {"Leadership": "favorable"}


def test_a_success_never_lost_is_not_recovered(game):
    game.run(f"{RIVER}\nkismet encounter roll Azag bluff --dice 2\nkismet encounter roll Azag logic --dice 9")
    assert tally(game) == (1, 1)


@pytest.mark.parametrize(("rule", "successes"), [("off", 2), ("on", 1)])
def test_tough_luck(game, rule, successes):
    game.run(
        f"rules set kismet.tough-luck {rule}\n{RIVER}\nkismet encounter roll Azag bluff --mod 5 --dice 9"
    )
    game.do("kismet encounter roll Azag logic --dice 2")
    assert tally(game) == (successes, 1)


def test_removing_a_fail_spares_whoever_caused_it(game, azag, giles):
    game.run(f"""{RIVER}
        kismet encounter roll Azag logic --dice 2
        kismet encounter roll Giles logic --dice 2
        kismet encounter roll Giles bluff --dice 10 --choose boon=fail --choose whose=Azag
        kismet encounter end won""")
    assert (azag("exhaustion"), giles("exhaustion")) == (0, 2)


def test_a_loss_sets_everyone_back_once(game, azag, giles):
    game.run(f"{RIVER}\nkismet encounter roll Azag logic --dice 1")
    assert game.do("kismet encounter roll Azag logic --dice 2 --choose Giles=blind")["outcome"] == "lost"
    assert (azag("exhaustion"), giles("conditions")) == (2, {"Blind (Set-Back)": "until Day 1 14:00"})
    assert "is over" in str(game.rejected("kismet encounter roll Azag logic --in River"))


@pytest.mark.parametrize(("choice", "outcome"), [("", "lost"), ("--choose tie=won", "won")])
def test_reaching_both_tallies(game, choice, outcome):
    game.do("kismet encounter start Door --tier 0 --successes 1 --fails 1")
    assert game.do(f"kismet encounter roll Azag logic --result roll=pass-on-1 {choice}")["outcome"] == outcome


def test_the_easiest_tier_has_no_tallies_of_its_own(game):
    assert "--successes" in str(game.rejected("kismet encounter start Door --tier 0"))


def test_rivals_keep_their_own_tallies_and_can_win(game):
    game.run(
        "kismet encounter start Maze --tier easy --rival Vex=Cult\nkismet encounter roll Vex logic --dice 10"
    )
    assert (tally(game, "Maze"), tally(game, "Maze.rivals.Cult")) == ((0, 0), (2, 0))
    assert game.do("kismet encounter ability Vex Scry")["outcome"] == "lost"


def test_a_failed_rival_does_not_hand_the_party_the_win(game):
    game.do("kismet encounter start Maze --tier easy --fails 2 --rival Vex=Cult")
    assert game.do("kismet encounter roll Vex logic --dice 1")["outcome"] == "open"
    assert game.refused("kismet encounter roll Vex logic").rule == "kismet.faction-out"


def test_several_encounters_are_told_apart(game):
    game.run(f"{RIVER}\nkismet encounter start Lich --tier difficult --with Azag")
    assert "--in" in str(game.rejected("kismet encounter ability Azag Organize"))
    game.run("kismet encounter ability Giles Swim" + "\nkismet encounter ability Azag Scry --in lich" * 9)
    assert (tally(game), tally(game, "Lich")) == ((1, 0), (9, 0))
    assert game.value("campaign", "kismet.encounters.Lich.successes_to_win") == 12


def test_a_setback_left_for_later_keeps_its_tier(game, azag, giles):
    game.run(f"{RIVER} --setback later\nkismet encounter end lost")
    assert len(game.due()) == 2
    assert game.refused("kismet setback Azag death").rule == "kismet.setback-death"
    game.run("kismet setback Azag diseased tremors\nkismet setback Giles cursed coward")
    assert (azag("diseases.Tremors.lth"), giles("curses.Coward.lth"), azag("setbacks")) == (2, 2, {})


def test_rounds_tick_a_count_down(game):
    assert game.do("kismet countdown Flood 30s")["rounds"] == 3
    game.run(f"{RIVER} --countdown flood\nkismet encounter round\nkismet encounter round")
    assert game.value("campaign", "clocks.Flood.filled") == 2


def test_unknown_is_not_no_effect_until_the_gm_says(game):
    draw = "kismet draw Azag --circumstance storm --dice card="
    assert game.do(f"{draw}justice")["effects"] == {"Storm": "no effect"}
    assert game.do(f"{draw}16")["effects"] == {"Storm": "unknown"}
    assert "not among" in str(game.rejected(f"{draw}16"))
    game.run(f"kismet table set storm tower Mud --die penalty\nkismet shuffle\n{draw}16")
    assert game.do('kismet defense Azag dodge --dice "roll=9 penalty=4"')["total"] == 5
    assert game.ask("kismet table show storm")["cards"]["0 Fool"] == "unknown"


def test_an_empty_deck_is_reshuffled(game):
    cards = [game.do("kismet draw Azag --circumstance aquatic")["card"] for _ in range(23)]
    assert sorted(cards[:22]) == list(range(22))
    assert game.value("campaign", "kismet.cards_drawn") == 1


def test_nine_of_twelve_is_open_and_fails_taken_back_cost_nothing(game, azag):
    game.do("kismet encounter start Phylactery --tier difficult")
    assert game.do("kismet encounter adjust Azag --successes 9 --fails 2")["outcome"] == "open"
    assert "--fails 0" in str(game.rejected("kismet encounter adjust Giles --fails -1"))
    assert game.do("kismet encounter adjust Azag --successes 3 --fails -2")["outcome"] == "won"
    assert azag("exhaustion") == 0


def test_one_who_has_retired_gets_no_setback(game, azag, giles):
    game.run("kismet encounter start Gate --tier easy\ncharacter retire Giles\nkismet encounter end lost")
    assert (azag("exhaustion"), giles("exhaustion")) == (1, 0)


def test_a_missing_count_down_says_how_to_start_one(game):
    error = game.rejected("kismet encounter start Vault --tier easy --countdown Guards")
    assert "kismet countdown Guards SPAN" in str(error)


def test_losing_a_race_brings_setbacks_only_for_ones_own_fails(game, azag, giles):
    game.run("""
        kismet encounter start Race --tier easy --rival Vex=Cult
        kismet encounter adjust Giles --fails 1
        kismet encounter adjust Vex --successes 3
    """)
    assert (azag("exhaustion"), giles("exhaustion")) == (0, 1)


def test_effort_goes_to_the_sides_next_skill_roll_of_any_kind(game):
    game.run("""
        kismet encounter start River --tier average --favorable physical
        kismet encounter roll Azag brawn --dice 8
    """)
    lines = ("roll Vex lore", "defense Giles dodge", "roll Giles lore", "roll Giles lore")
    assert [game.do(f"kismet {line} --dice 5")["total"] for line in lines] == [5, 5, 6, 5]
