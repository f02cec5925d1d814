import pytest

# At Fortitude -100 only a 10 passes, and the seeded dice below roll none.
FRAIL = "\n".join(f"kismet sheet {name} --defense fortitude=-100" for name in ("Azag", "Giles", "Vex"))


@pytest.mark.parametrize(
    ("disease", "tiles", "die", "exposed"),
    [
        ("tremors", 6, 2, True),
        ("tremors", 7, 2, False),
        ("howling-cough", 12, 2, True),
        ("tremors", 1, 9, False),
    ],
)
def test_a_failed_roll_exposes_those_who_stay_in_reach(game, giles, disease, tiles, die, exposed):
    game.run(
        f"kismet contact start --tiles {tiles}\nkismet disease expose Azag {disease} --lth 1 --dice {die}"
    )
    assert bool(giles("exposures")) == exposed


@pytest.mark.parametrize("secret", ["", "--secret"])
def test_time_carries_a_disease_from_one_to_the_next(game, secret):
    game.run(f"""
        {FRAIL}
        kismet contact start Vex Azag
        kismet contact start Azag Giles
        kismet disease add Vex Tremors --lth 1 --dormant {secret}
    """)
    game.do("time advance 30h --roll")
    assert game.value("Giles", "kismet.diseases.Tremors.next_roll") == "Day 3 12:00"
    assert ("Tremors" in str(game.show(player=True))) == (not secret)


@pytest.mark.parametrize(
    "parting",
    [
        "kismet contact end Azag",
        "kismet contact end Giles",
        "character retire Giles",
        "kismet sheet Giles --dead",
    ],
)
def test_it_does_not_reach_one_who_is_gone(game, giles, parting):
    game.run(f"kismet contact start\n{parting}\nkismet disease expose Azag tremors --lth 1 --dice 2")
    assert giles("exposures") == {}


def test_those_quarantined_together_stay_in_contact(game, azag, giles):
    game.run("kismet contact start Azag Giles Vex\nkismet contact end Azag Vex")
    assert (azag("contacts"), giles("contacts")) == ({"Vex": "1 tile"}, {})


def test_a_secret_companion_is_exposed_and_not_named(game):
    game.run("""
        character add Zed --secret
        kismet sheet Zed
        kismet contact start
        kismet disease expose Azag tremors --lth 1 --dice 2
        kismet initiative
    """)
    assert game.value("Zed", "kismet.exposures") == {"Tremors": "LTH 1"}
    assert "Zed" not in f"{game.show(player=True)} {game.ask('log --player')}"


def test_a_late_roll_names_its_day(game):
    game.run("kismet disease add Azag Tremors --lth 1 --dormant\ntime advance 2d")
    first, second = (str(game.do("kismet disease roll Azag Tremors --dice 10")) for _ in range(2))
    assert "fell due on Day 2 12:00. That of Day 3 12:00 is owed too." in first
    assert "fell due" not in second


def test_a_late_roll_for_sleep_names_its_day(game):
    game.run("rules set kismet.track-sleep on\nkismet rest Azag\ntime advance 2d")
    entry = game.do("kismet exhaustion resist Azag --sleepless --dice 10")
    assert "fell due on Day 2 20:00. The next is on Day 3 20:00." in str(entry)
