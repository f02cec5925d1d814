import pytest

START = "kismet journey start Road --miles 20"


@pytest.mark.parametrize(
    ("pace", "dice", "miles"),
    [
        ("moderate", "5 5 5", 12),
        ("moderate", "10 5 5", 16),
        ("moderate", "1 5 5", 8),
        ("moderate", "10 10 1", 16),
        ("0", "1 5 5", 0),
        ("0", "5 5 5", 2),
    ],
)
def test_miles_at_the_slowest_speed(game, pace, dice, miles):
    game.do(f"{START} --with Azag --with Giles --with Vex")
    rolls = "Azag={} Giles={} Vex={}".format(*dice.split())
    assert game.do(f'kismet pace {pace} --dice "{rolls}"')["miles"] == miles


def test_half_miles_are_kept_and_the_clock_is_left_alone(game):
    before = game.ask("time show")
    game.run(f"kismet sheet Azag --speed 5\n{START} --with Azag\nkismet pace very-slow --dice Azag=2")
    journey = game.value("campaign", "kismet.journeys.Road")
    assert (journey["miles"], journey["time"], game.ask("time show")) == (2.5, "1h", before)


def test_planning(game):
    game.do(START)
    paces = game.ask("kismet odds pace")["paces"]
    plans = [(paces[name]["miles"], paces[name]["paces"]) for name in ("Easy", "Moderate", "Extreme")]
    assert plans == [(4, 5), (12, 2), (20, 1)]


def test_a_vehicle_suffers_once_a_pace(game):
    game.run(f"""{START}
        kismet vehicle add Wagon --speed 5 --ht 9 --seats 2
        kismet board Azag Wagon
        kismet board Giles Wagon""")
    assert game.do('kismet pace average --dice "Azag=2 Azag-bonus=2 Giles=3 Giles-bonus=3"')["miles"] == 10
    assert game.value("campaign", "kismet.objects.Wagon.ht") == 7
    assert game.refused("kismet board Vex Wagon").rule == "kismet.seats"


def test_one_who_cannot_walk_must_be_carried(game):
    game.run(f"{START}\nkismet condition add Azag Unconscious")
    assert game.refused("kismet pace easy").rule == "kismet.no-speed"
    game.do("kismet carry start Giles Azag")
    assert game.do("kismet pace easy --dice Giles=8")["miles"] == 6


def test_landmarks_draw_nearer(game):
    game.run(f"{START}\nkismet explore faraway --dice card=8\nkismet explore nearby Cave")
    assert game.do("kismet explore nearby --dice card=17")["outcome"] == "unknown"
    game.do("kismet pace easy --result Azag=pass --result Giles=pass")
    assert game.value("campaign", "kismet.journeys.Road.landmarks") == {"Mage's tower": "approaching"}


def test_a_mount_bears_its_rider(game):
    game.run("kismet sheet Vex --size 2\nkismet item add Vex Gear --encumbrance 25\nkismet mount Azag Vex")
    assert (game.value("Vex", "kismet.load"), game.value("Vex", "kismet.speed")) == (35, 0)
    game.do("kismet dismount Azag")
    assert game.value("Vex", "kismet.load") == 25


def test_a_riders_critical_fail_costs_the_mounts_speed(game):
    """Giles walks at 6, for 18 miles at Moderate. Azag's mount has Speed 10."""
    game.run("kismet mount Azag Vex\nkismet journey start Road --with Azag --with Giles --with Vex")
    assert game.do("kismet pace moderate --result Azag=critical-fail --result Giles=pass")["miles"] == 8


@pytest.mark.parametrize(("card", "sight"), [("3", "Traveling merchant"), ("emperor", "Bandit attack")])
def test_exploration_goes_by_the_cards_number(game, card, sight):
    game.do("kismet journey start Road")
    assert game.do(f"kismet explore faraway --dice card={card}")["outcome"] == sight
