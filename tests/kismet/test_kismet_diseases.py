import pytest

from ledger.games.kismet.disease_table import BY_CARD, DISEASES

CHILL = '"Common Chill"'


def test_21_diseases_cover_the_22_cards(game):
    assert (len(DISEASES), sorted(BY_CARD)) == (21, list(range(22)))
    assert game.do('kismet disease expose Azag --lth 1 --dice "card=2 roll=9"')["disease"] == "Boiling Blood"


def test_only_a_worse_strain_replaces_a_disease(game, azag):
    game.run(f"kismet disease add Azag {CHILL} --lth 3\ntime advance 2h")
    game.do(f"kismet disease expose Azag {CHILL} --lth 3")
    assert azag("exhaustion") == 3
    game.do(f"kismet disease expose Azag {CHILL} --lth 4 --dice 5")
    assert (azag("exhaustion"), azag("diseases.Common Chill.next_roll")) == (4, "Day 2 12:00")
    assert game.do("kismet roll Azag brawn --dice 9")["total"] == 9 - 4 - 4


def test_a_symptom_lapses_just_before_the_daily_roll(game, azag):
    game.do(f"kismet disease add Azag {CHILL} --lth 1")
    assert game.refused(f"kismet disease roll Azag {CHILL}").rule == "kismet.infection-not-due"
    game.do("time advance 1d")
    assert game.do(f"kismet disease roll Azag {CHILL} --dice 8")["total"] == 7
    assert (azag("diseases.Common Chill.symptoms"), azag("exhaustion")) == (False, 1)
    game.run(f"time advance 1d\nkismet disease roll Azag {CHILL} --dice 7")
    assert (azag("diseases.Common Chill.symptoms"), azag("exhaustion")) == (True, 2)


def test_advancing_time_makes_each_days_roll(game, azag):
    game.run("kismet disease add Azag tremors --lth 1\ntime advance 3d --roll")
    assert azag("diseases.Tremors.next_roll") == "Day 5 12:00"


def test_rolls_at_dawn(game, azag):
    game.run("rules set kismet.infection-time dawn\nkismet disease add Azag tremors --lth 1")
    assert azag("diseases.Tremors.next_roll") == "Day 2 06:00"


def test_a_failed_roll_exposes_those_nearby(game, giles):
    game.do("kismet disease expose Azag howling-cough --lth 2 --near Giles --dice 3")
    assert [due["character"] for due in game.due()] == ["Giles", "Azag"]
    assert game.do("kismet disease expose Giles howling-cough --dice 9")["dl"] == 9
    assert (giles("exposures"), giles("diseases")) == ({}, {})


@pytest.mark.parametrize(
    ("disease", "path", "value"),
    [
        ("bile-bray", "exhaustion", 4),
        ("boiling-blood", "hp", 8),
        ("tremors", "conditions", {"Paralyzed (Tremors)": "until Day 1 14:00"}),
        ("humor-tumors", "conditions", {"Poisoned (Humor Tumors)": "until Day 1 16:00"}),
        ("stone-bones", "speed", 2),
        ("the-shakes", "speed", 2),
        ("throat-bloat", "conditions", {"Holding breath": "until in air"}),
    ],
)
def test_symptoms_and_their_end(game, giles, disease, path, value):
    game.run(f"kismet sheet Giles --armor 5\nkismet disease add Giles {disease} --lth 2")
    assert giles(path) == value
    game.do(f"kismet disease remedy Giles {disease} --rmd 2")
    assert (giles("diseases"), giles("conditions")) == ({}, {})
    assert giles("exhaustion") >= 2


@pytest.mark.parametrize(
    ("disease", "roll"), [("skin-rot", "defense Azag dodge"), ("the-shakes", "roll Azag lore")]
)
def test_penalty_dice(game, disease, roll):
    game.do(f"kismet disease add Azag {disease} --lth 1")
    assert game.do(f'kismet {roll} --dice "roll=9 penalty=3"')["total"] == 5
    assert game.do("kismet defense Azag spirit --dice 9")["total"] == 8


@pytest.mark.parametrize(
    ("disease", "then", "name", "path", "value"),
    [
        ("ever-bleed", "damage Azag 1", "Azag", "wounds", {"Bleeding": "Medicine DL 7"}),
        ("sleeping-sickness", "disease symptom Azag {}", "Azag", "exhaustion", 2),
        ("water-blight", "disease symptom Azag {}", "Azag", "exhaustion", 2),
        ("freezing-fever", "disease symptom Azag {} --other Vex", "Vex", "wounds.Frostbite", "Medicine DL 7"),
        (
            "pestil-pox",
            "disease symptom Azag {} --other Vex --dice 6",
            "Vex",
            "conditions",
            {"Frightened (sight of Pestil-Pox)": "until Day 2 12:00"},
        ),
    ],
)
def test_symptoms_that_wait_on_something(game, disease, then, name, path, value):
    game.run(f"kismet disease add Azag {disease} --lth 1\nkismet {then.format(disease)}")
    assert game.value(name, f"kismet.{path}") == value


def test_a_weak_potion_helps_one_cure(game, azag):
    cure = f"kismet disease cure Giles Azag {CHILL}"
    game.run(f"kismet disease add Azag {CHILL} --lth 3\nkismet disease remedy Azag {CHILL} --rmd 2")
    assert game.refused(cure).rule == "kismet.unidentified"
    game.run(
        f"kismet disease remedy Azag {CHILL} --rmd 1\nkismet disease identify Giles Azag {CHILL} --dice 10"
    )
    first = game.do(f"{cure} --dice 8")
    assert (first["total"], first["dl"], game.do(f"{cure} --dice 9")["total"]) == (10, 11, 9)
    game.do(f"{cure} --dice 10")
    assert (azag("diseases"), azag("exhaustion")) == ({}, 3)


def test_a_poison_is_unknown_until_defined(game, azag):
    assert "unknown" in str(game.rejected("kismet poison expose Azag spider-bite"))
    game.run("kismet poison define spider-bite --lth 2 --for 2h --damage 3")
    game.do("kismet poison expose Azag spider-bite --dice 8")
    assert (azag("hp"), azag("conditions")) == (10, {"Poisoned (Spider Bite)": "until Day 1 14:00"})
    game.do("time advance 2h")
    assert azag("poisons") == {}


def test_a_secret_disease_still_weakens_and_the_gm_sees_why(game):
    game.do(f"kismet disease add Azag {CHILL} --lth 1 --secret")
    entry = game.do("kismet roll Azag brawn --dice 9")
    assert entry["total"] == 7
    assert "Common Chill -1" in entry["working"][0]


@pytest.mark.parametrize("disease", ["Sleeping Sickness", "Growing Gloom"])
def test_sleep_and_gloom_stop_all_action_for_an_hour_a_tier(game, azag, disease):
    game.run(f'kismet disease add Azag "{disease}" --lth 2\ntime advance 119m')
    assert (azag("speed"), game.refused("kismet roll Azag brawn").rule) == (0, "kismet.cannot-act")
    game.do("time advance 1m")
    assert (azag("speed"), game.do("kismet roll Azag brawn --dice 5")["total"]) == (2, 3)


def test_heart_rot_comes_before_an_ability_too(game):
    game.run('kismet disease add Azag "Heart Rot" --lth 2\nkismet encounter start Gate --tier easy')
    assert "DL 9" in game.do("kismet encounter ability Azag Organize")["warnings"][0]


def test_a_disease_ends_with_its_sufferer(game, azag):
    game.run("kismet disease add Azag Tremors --lth 1\nkismet sheet Azag --dead")
    assert game.due() == []
    game.run("time advance 30d\nkismet sheet Azag --no-dead")
    assert (azag("diseases"), game.due()) == ({}, [])


def test_a_dormant_disease_only_starts_the_daily_roll(game, azag):
    game.do('kismet disease add Azag "Common Chill" --lth 3 --dormant')
    assert (azag("exhaustion"), game.do("kismet roll Azag brawn --dice 5")["total"]) == (0, 5)
    assert azag("diseases.Common Chill.next_roll") == "Day 2 12:00"


def test_infection_rolls_wait_until_fate_has_been_trusted(game):
    game.run("kismet disease add Azag Tremors --lth 1 --dormant\nkismet exhaustion gain Azag 5")
    assert not game.do("time advance 3d --roll").get("rolls")
    game.do("kismet fate Azag stabilize")
    assert game.do("time advance 0d --roll")["rolls"][0]["kind"] == "kismet disease roll"


def test_nothing_falls_due_for_a_retired_sufferer(game):
    game.run("kismet disease add Giles Tremors --lth 1\ncharacter retire Giles")
    assert "Giles" not in str(game.due())


def test_a_large_patient_needs_more_doses(game):
    game.run("kismet sheet Vex --size 3\nkismet disease add Vex Tremors --lth 1")
    assert "9 doses" in game.do("kismet disease remedy Vex Tremors --rmd 1")["warnings"][0]
