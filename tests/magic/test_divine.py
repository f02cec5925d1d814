import pytest

from ledger.games.magic import repertoire

MIRACLES = " ".join(f'"{each.name}"' for each in repertoire.MIRACLES)


@pytest.fixture(autouse=True)
def devotee(game):
    game.run(f"""
        magic sheet Maren --slots 12
        magic devote Maren "The Lantern"
        magic item add Maren Book --kind prayer-book
        magic item add Maren Pendant --kind focus
        magic miracle learn Maren {MIRACLES}
        magic miracle imprint Maren {MIRACLES} --sunrise
    """)


def test_replenish_heals_up_to_the_maximum(game, values):
    game.run("magic damage Harvald 3\nmagic damage Wren 12")
    line = "magic miracle cast Maren Replenish 2 --target Harvald --target Wren"
    assert game.refused(f"{line} --target Maren").rule == "magic.too-many-targets"
    game.do(f"{line} --dice 4,6")
    assert values("Harvald", "hp") + values("Wren", "hp") + values("Maren", "wil hp") == [4, 10, 10, 12]


def test_the_deprived_are_not_replenished_unless_the_warden_says(game, values):
    game.run("magic damage Wren 5\nmagic deprived start Wren hunger")
    game.do("magic miracle cast Maren Replenish 1 --target Wren --dice 3")
    assert values("Wren", "hp") == [7]
    game.do("magic miracle cast Maren Replenish 1 --target Wren --dice 3 --even-if-deprived")
    assert values("Wren", "hp") == [10]


def test_bless_is_drawn_on_before_a_save(game, values):
    game.do("magic miracle cast Maren Bless 1 --dice 5")
    assert values("Maren", "wil effects.Bless.pool") == [12, 5]
    assert game.do("magic save Harvald dex --bless 5 --dice 17")["outcome"] == "pass"
    assert values("Maren", "effects.Bless.pool") == [0]
    assert game.refused("magic save Harvald dex --bless 1").rule == "magic.bless-pool"


@pytest.mark.parametrize(
    ("cast", "last_minute"),
    [
        ("Bless 1 --dice 5", "17:59"),
        ('"Elemental Protection" 2 --dice 1,2', "14:59"),
        ('"Surge of Resilience" 2 --ability wil --dice 1,2', "12:19"),
    ],
)
def test_durations(game, cast, last_minute):
    game.do(f"magic miracle cast Maren {cast}")
    game.do(f'time set "Day 1 {last_minute}"')
    assert len(game.value("Maren", "magic.effects")) == 1
    game.do("time advance 1m")
    assert game.value("Maren", "magic.effects") == {}


def test_empower_cannot_pass_the_top_face_and_ends_with_the_battle(game):
    game.do("magic miracle cast Maren Empower 2 --target Wren --dice 1,1")
    assert [game.do(f"magic attack Wren 6 --dice {die}")["total"] for die in (1, 4, 5, 6)] == [3, 6, 6, 6]
    game.do("scene end")
    assert game.do("magic attack Wren 6 --dice 1")["total"] == 1


def test_empower_reaches_sum_allies(game):
    game.do("magic miracle cast Maren Empower 1 --target Wren --target Harvald --dice 1")
    assert [list(game.value(name, "magic.effects")) for name in ("Wren", "Harvald")] == [["Empower"], []]


def test_smite_lasts_for_dice_attacks(game):
    game.do("magic miracle cast Maren Smite 2 --dice 2,3")
    assert [game.do("magic attack Maren 10 --dice 1")["total"] for _ in range(3)] == [6, 6, 1]


def test_divine_protection_makes_armor_3_for_each_targets_own_attacks(game, values):
    game.do("magic sheet Wren --armor light")
    game.do('magic miracle cast Maren "Divine Protection" 2 --target Wren --target Harvald --dice 1,1')
    game.run("magic damage Wren 4\n" * 3)
    assert values("Wren", "hp") == [12 - 1 - 1 - 3]
    assert game.value("Harvald", "magic.effects.Divine Protection.attacks") == 2


def test_surge_lifts_saves_to_the_maximum_and_leaves_the_score(game, values):
    line = 'magic miracle cast Maren "Surge of Resilience" 1 --target Harvald --ability dex --dice 6'
    assert game.refused(line).rule == "magic.undamaged"
    game.run(f"magic damage Harvald 4 --to dex\n{line}")
    assert [game.do(f"magic save Harvald dex --dice {die}")["outcome"] for die in (12, 13)] == [
        "pass",
        "fail",
    ]
    assert values("Harvald", "dex") == [8]


def test_rebuked_enemies_must_beat_the_dice_and_stay_within_wil(game):
    enemies = "--enemy-wil 8 " * 5
    assert (
        game.do(f'magic miracle cast Maren Rebuke 2 {enemies} --dice "faith=2,2 saves=1,3,8,9"')["fled"] == 2
    )


def test_purify_grows_with_the_dice(game):
    assert "four portions" in game.do("magic miracle cast Maren Purify 2 --dice 1,1")["working"][-1]


def test_a_miracle_works_even_if_it_takes_the_last_wil(game, values):
    game.do("magic sheet Maren --wil 1")
    game.do("magic miracle cast Maren Bless 2 --dice 6,6")
    assert values("Maren", "wil effects.Bless.pool") == [0, 12]
    assert game.refused("magic miracle cast Maren Bless 1").rule == "magic.incapacitated"


@pytest.mark.parametrize(
    ("change", "rule"),
    [
        ("magic item remove Maren Pendant", "magic.focus"),
        ("magic sheet Maren --fd 1", "magic.not-enough-fd"),
        ("magic miracle imprint Maren Smite --sunrise", "magic.not-imprinted"),
    ],
)
def test_what_a_miracle_needs(game, change, rule):
    game.do(change)
    assert game.refused("magic miracle cast Maren Bless 2").rule == rule


def test_a_failed_rearranging_stands_and_locks_until_dawn(game, values):
    game.do("magic miracle imprint Maren Bless --dice 15")
    assert values("Maren", "miracles.Smite free_slots") == ["known", 10]
    game.do('time set "Day 2 05:59"')
    assert game.refused("magic miracle imprint Maren Smite").rule == "magic.imprints-locked"
    game.do("time advance 1m")
    assert game.do("magic miracle imprint Maren Smite")["working"] == ["At sunrise this takes no save."]


def test_rearranging_needs_the_book(game):
    game.do("magic item remove Maren Book")
    assert game.refused("magic miracle imprint Maren Bless").rule == "magic.prayer-book"


def test_a_miracle_is_forgotten_only_to_make_room(game, values):
    assert game.refused("magic miracle forget Maren Smite").rule == "magic.willing-drop"
    game.do("magic fatigue gain Maren 3")
    assert "must free 1 slot" in game.due()[0]["text"]
    game.do("magic miracle forget Maren Smite")
    assert values("Maren", "free_slots hp") == [0, 0]


@pytest.mark.parametrize(
    ("piety", "dice", "outcome", "wil"),
    [
        (0, "prayer=1", "displeasure", 2),
        (0, "prayer=3 wil=2", "silence", 4),
        (2, "prayer=3 wil=4", "approval", 7),
        (3, "prayer=5", "blessing", 14),
        (3, "prayer=6", "exaltation", 14),
    ],
)
def test_prayer(game, values, piety, dice, outcome, wil):
    game.do("magic sheet Maren --wil 2")
    assert game.do(f'magic pray Maren --piety {piety} --dice "{dice}"')["outcome"] == outcome
    assert values("Maren", "wil") == [wil]
    assert game.refused("magic pray Maren").rule == "magic.one-prayer"


def test_exaltation_gives_a_free_die_on_every_miracle_of_the_next_day_only(game):
    def cast(count, dice):
        entry = game.do(f"magic miracle cast Maren Purify {count} --dice {dice}")
        return entry["count"], entry["cost"]

    game.do("magic pray Maren --result prayer=exaltation")
    assert cast(1, "1") == (1, 1)
    game.do("time advance 1d")
    assert [cast(1, "1,6"), cast(0, "6"), cast(4, "1,1,1,6")] == [(2, 1), (1, 0), (4, 3)]
    game.do("time advance 12h")
    assert cast(1, "1") == (1, 1)


def test_a_miracle_of_the_wardens_own(game, values):
    game.run("""
        magic miracle define Aegis --gives armor --amount 2 --targets dice --for 10m --times sum
        magic miracle learn Maren aegis
        magic miracle imprint Maren Aegis --sunrise
        magic miracle cast Maren Aegis 2 --target Wren --result sum=7 --result cost=3
        magic damage Wren 5
    """)
    assert values("Wren", "hp effects.Aegis.until") == [9, "Day 1 13:10"]
    assert "taken" in str(game.rejected("magic miracle define bless"))
    assert "dice, sum or a number" in str(game.rejected("magic miracle define Odd --targets many"))


def test_an_empty_bless_pool_is_not_one_to_choose_between(game, values):
    game.run("""
        magic miracle cast Maren Bless 1 --dice 2
        magic save Harvald dex --bless 2 --dice 10
        magic miracle cast Wren Bless 1 --dice 5 --force "A relic."
        magic save Harvald dex --bless 3 --dice 10
    """)
    assert values("Wren", "effects.Bless.pool") == [2]
