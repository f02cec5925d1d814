from pathlib import Path

import pytest

from tests.support import play


def test_the_example_campaign_ends_as_it_says():
    game = play((Path(__file__).parents[2] / "campaigns/barrow-road.play").read_text())
    assert game.value("Harvald", "magic.wil") == 8


def test_a_later_score_is_the_current_one(game, values):
    game.do("magic sheet Wren --wil 7 --hp 15")
    assert values("Wren", "wil max_wil hp max_hp") == [7, 12, 15, 15]
    assert "above its maximum" in str(game.rejected("magic sheet Wren --wil 9 --max-wil 8"))


@pytest.mark.parametrize(
    ("rest", "outcome"),
    [
        ("--dice 12", "pass"),
        ("--dice 13", "fail"),
        ("--mod -20 --dice 1", "pass"),
        ("--mod 20 --dice 20", "fail"),
    ],
)
def test_saves(game, rest, outcome):
    assert game.do(f"magic save Wren wil {rest}")["outcome"] == outcome


def test_damage_meets_armor_then_hp_then_str(game, values):
    game.do("magic sheet Harvald --armor light --shield")
    assert "Critical" in game.do("magic damage Harvald 9")["warnings"][0]
    assert values("Harvald", "hp str") == [0, 7]


def test_full_slots_hold_hp_at_0(game, values):
    game.run("magic sheet Wren --gear 6\nmagic item add Wren Tent --slots 2\nmagic wound add Wren Cut")
    assert values("Wren", "hp free_slots") == [12, 1]
    game.run("magic fatigue gain Wren\nmagic rest Wren --kind short")
    assert values("Wren", "hp free_slots") == [0, 0]
    assert game.refused("magic item add Wren Rope").rule == "magic.no-room"
    game.run("magic item remove Wren tent\nmagic rest Wren --kind short")
    assert values("Wren", "hp") == [12]


@pytest.mark.parametrize(
    ("line", "after"),
    [
        ("meal Wren", [5, 6, 2]),
        ("meal Wren Wren", [5, 6, 2]),
        ("meal Wren --fancy", [5, 6, 0]),
        ("rest Wren --kind sleepless", [5, 6, 3]),
        ("rest Wren --kind short", [12, 6, 3]),
        ("rest Wren --kind perilous", [12, 6, 3]),
        ("rest Wren", [12, 6, 0]),
        ("rest Wren --kind comfortable", [12, 7, 0]),
        ("rest Wren --kind week", [12, 12, 0]),
        ("heal Wren 9 --to wil", [5, 12, 3]),
    ],
)
def test_recovery(game, values, line, after):
    game.do("magic sheet Wren --hp 5 --wil 6 --fatigue 3")
    game.do(f"magic {line}")
    assert values("Wren", "hp wil fatigue") == after


def test_comfort_may_be_a_die(game, values):
    game.run("rules set magic.comfort 1d6\nmagic sheet Wren --wil 6")
    game.do("magic rest Wren --kind comfortable --dice Wren-wil=4")
    assert values("Wren", "wil") == [10]


def test_the_deprived_regain_nothing(game, values):
    game.run("magic sheet Maren --hp 5 --wil 6\nmagic devote Maren Sun\nmagic deprived start Maren hunger")
    game.run("magic rest Maren --kind comfortable\nmagic pray Maren --dice 6")
    assert values("Maren", "hp wil") == [5, 6]
    assert game.refused("magic heal Maren 1").rule == "magic.no-recovery"


def test_two_causes_bring_one_fatigue_a_day_and_end_separately(game, values):
    game.run("magic deprived start Wren hunger\ntime advance 12h\nmagic rest Wren --kind sleepless")
    assert game.refused("magic deprived day Wren").rule == "magic.deprived-daily"
    game.do("time advance 2d --roll")
    assert values("Wren", "fatigue") == [2]
    game.do("magic meal Wren")
    assert list(game.value("Wren", "magic.deprived")) == ["sleep"]


def test_a_meal_does_not_wipe_out_days_that_were_owed(game, values):
    game.run("magic deprived start Wren hunger\ntime advance 3d\nmagic meal Wren")
    assert values("Wren", "fatigue deprived") == [3 - 1, {}]


def test_hunger_comes_by_itself_only_under_the_house_rule(game, values):
    game.do("magic meal Wren")
    assert game.due() == []
    game.run("rules set magic.hunger on\ntime advance 3d --roll")
    assert values("Wren", "deprived fatigue") == [{"hunger": "Day 3"}, 1]


def test_the_dead_regain_nothing_and_suffer_no_more(game, values):
    game.run("magic deprived start Harvald other\nmagic damage Harvald 14")  # 4 HP and 10 STR
    assert game.due() == []
    game.run("magic deprived end Harvald other\nmagic rest Harvald --kind week")
    assert values("Harvald", "hp str") == [0, 0]
    assert game.refused("magic heal Harvald 1 --to str").rule == "magic.no-recovery"


def test_the_paralysed_cannot_attack(game):
    game.do("magic damage Harvald 12 --to dex")
    assert "paralysed" in str(game.refused("magic attack Harvald 6"))


def test_a_prayer_book_is_known_by_its_name(game):
    game.do('magic item add Maren "Prayer Book"')
    assert game.value("Maren", "magic.items.Prayer Book") == {"kind": "prayer-book", "slots": 1}


def test_players_see_nothing_that_was_gained_in_secret(game):
    game.do("magic devote Wren Lantern")
    public = game.value("Wren", "magic", player=True)
    game.run("""
        magic devote Wren Worm --secret
        magic gain add Wren possession --secret
        magic miracle learn Wren Smite --secret
        magic song learn Wren Woe Iron --secret
    """)
    assert game.value("Wren", "magic", player=True) == public
    assert game.value("Wren", "magic.higher_power") == "Worm"
    assert list(game.value("Wren", "magic.songs")) == ["Song of Woe", "Song of Iron"]


def test_nothing_falls_due_for_the_dead(game):
    game.run("""
        magic study start Wren Woe --steps 4
        magic devote Wren Lantern
        magic item add Wren Rod --kind wand
        magic power spend Wren 1
        magic repair start Wren Rod
        magic sheet Wren --wil 5
        magic fatigue gain Wren 10
    """)
    assert len(game.due()) == 4  # study, prayer, repair and overload
    game.do("magic damage Wren 10 --to str")
    assert game.due() == []


@pytest.mark.parametrize("line", ["save Wren str --dice 1", "pray Wren --dice 6", "attack Wren 6"])
def test_the_dead_do_not_act(game, line):
    game.run("magic devote Wren Lantern\nmagic damage Wren 10 --to str")
    assert game.refused(f"magic {line}").rule == "magic.incapacitated"


@pytest.mark.parametrize("command", ["meal", "rest"])
def test_the_party_recovers_without_its_dead(game, values, command):
    game.run("magic fatigue gain Wren\nmagic fatigue gain Maren\nmagic damage Wren 10 --to str")
    assert "Wren is dead" in game.do(f"magic {command} Wren Maren")["warnings"][0]
    assert values("Wren", "fatigue") + values("Maren", "fatigue") == [1, 0]


def test_the_dead_hear_no_songs(game):
    game.run("magic damage Maren 10 --to str\nmagic song learn Wren Hearth\nmagic sing Wren Hearth --dice 5")
    assert [len(game.value(name, "magic.effects")) for name in ("Harvald", "Maren")] == [1, 0]


def test_a_wand_entered_as_gear_is_pointed_out(game, values):
    assert "--kind wand" in game.do('magic item add Wren "Bone Wand"')["warnings"][0]
    assert values("Wren", "md") == [0]
    assert not game.do('magic item add Wren "Ash wand" --kind wand')["warnings"]
    assert not game.do("magic item add Wren Quarterstaff")["warnings"]


@pytest.mark.parametrize("die", ["8", "d8", "1D8"])
def test_a_weapons_die_is_written_as_players_write_it(game, values, die):
    game.do(f"magic attack Maren {die} --target Wren --dice 8")
    assert values("Wren", "hp") == [12 - 8]
