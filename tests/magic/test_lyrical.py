import pytest


def sing(game, song, rest="--dice 10"):
    game.do(f"magic song learn Wren {song}")
    return game.do(f"magic sing Wren {song} {rest}")


@pytest.mark.parametrize(
    ("rest", "outcome"),
    [
        ("--dice 1", "fail"),
        ("--dice 5", "fail"),
        ("--dice 6", "pass"),
        ("--dice 12", "pass"),
        ("--dice 13", "fail"),
        ("--lines --dice 2", "fail"),
        ("--lines --dice 3", "pass"),
        ("--result save=fail", "fail"),
    ],
)
def test_a_song_must_beat_its_complexity_within_wil(game, values, rest, outcome):
    assert sing(game, "Woe", f"--peril {rest}")["outcome"] == outcome
    assert values("Wren", "fatigue") == [int(outcome == "fail")]


def test_woe_helps_each_listener_and_deprives_the_singer_until_proper_sleep(game, values):
    game.run("\n".join(f"magic fatigue gain {name} 3" for name in ("Harvald", "Maren", "Wren")))
    sing(game, "Woe", '--peril --dice "save=8 Harvald=2 Maren=6"')
    assert [game.value(name, "magic.fatigue") for name in ("Harvald", "Maren", "Wren")] == [1, 0, 3]
    assert game.refused("magic sing Wren Woe").rule == "magic.true-peril"
    game.do("magic rest Wren --kind perilous")
    assert values("Wren", "deprived") == [{"woe": "Day 1 12:00"}]
    game.do("magic rest Wren")
    assert values("Wren", "deprived") == [{}]


def test_an_unknown_song_is_refused(game):
    assert game.refused("magic sing Wren Hearth").rule == "magic.unknown-song"


@pytest.mark.parametrize(
    ("song", "then", "lasts"),
    [
        ("Hearth", "magic damage Wren 0", False),
        ("Hearth", "magic attack Wren 6", False),
        ("Hearth", "scene end", False),
        ("Hearth", "magic damage Wren 1 --kind ranged", True),
        ("Hearth", "magic damage Maren 1", True),
        ("Vigilance", "time advance 9m", True),
        ("Vigilance", "time advance 10m", False),
        ('"All Seasons"', "time advance 3d", True),
        ('"All Seasons"', 'magic effect end Wren "Song of All Seasons" --everyone', False),
        ("Goodbye", "time advance 1s", False),
    ],
)
def test_what_ends_a_song(game, song, then, lasts):
    sing(game, song)
    game.do(then)
    assert bool(game.value("Maren", "magic.effects")) == lasts


def test_slaying_is_for_one_foe_and_one_round(game):
    def hit(foe):
        return game.do(f"magic attack Maren 6 --foe {foe} --dice 2")["total"]

    sing(game, "Slaying", "--subject Undead --dice 10")
    assert [hit("undead"), hit("wolf")] == [3, 2]
    game.do("time advance 10s")
    assert hit("undead") == 2


def test_iron_adds_a_die_to_one_weapon(game, values):
    sing(game, "Iron", "--target Maren --subject axe --dice 10")
    assert game.do("magic attack Maren 6 --weapon dagger --dice 2")["total"] == 2
    game.do("magic attack Maren 8 --weapon axe --target Harvald --dice 2,7")
    assert values("Harvald", "hp str") == [0, 7]


def test_silent_passing_doubles_one_event_roll(game):
    sing(game, '"Silent Passing"')
    assert [len(game.do("magic event")["faces"]) for _ in range(2)] == [2, 1]


def test_light_feet_prevents_only_strain(game, values):
    sing(game, '"Light Feet"')
    game.run("magic fatigue gain Maren 2 --strain\nmagic fatigue gain Maren 1")
    assert values("Maren", "fatigue") == [1]


def test_four_steps_in_five_days(game):
    game.do("magic study start Wren Iron --steps 4 --mod 1")
    for dice, steps in (("--dice 2,3", 0), ("--dice 4,5", 1), ("", 2), ("--dice 3,3", 3)):
        game.do(f"magic study day Wren Iron {dice}")
        assert game.value("Wren", "magic.studies.Song of Iron.steps") == steps
        assert game.refused("magic study day Wren Iron").rule == "magic.study-daily"
        game.do("time advance 1d")
    game.do("magic study day Wren Iron --dice 4,4")
    assert game.value("Wren", "magic.songs") == {"Song of Iron": {"complexity": 3}}
    assert game.due() == []


def test_study_falls_due_daily_and_days_can_be_skipped(game):
    game.do("magic study start Wren Iron --difficulty heroic --dice 1,2,3,4")
    assert game.value("Wren", "magic.studies.Song of Iron.needed") == 18
    game.do("time advance 3d --roll")
    assert [each["date"] for each in game.due()] == ["Day 5"]
    game.do("magic study skip Wren Iron --days 2")
    assert [each["date"] for each in game.due()] == ["Day 7"]


def test_a_song_of_the_wardens_own(game, values):
    game.run("magic song define Mending --complexity 9 --gives hp --amount 2\nmagic damage Maren 5")
    assert sing(game, "Mending", "--dice 9")["outcome"] == "fail"
    game.do("magic sing Wren Mending --dice 10")
    assert values("Maren", "hp") == [9]
