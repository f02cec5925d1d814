import pytest

from ledger.games.magic.gains import GAINS

STAFF = "magic.items.Staff.power"


@pytest.fixture
def equipped(game):
    """The chapter's Harvald, whose dice all come from a ring and a staff."""
    game.run("""
        magic sheet Harvald --md 0
        magic item add Harvald Ring --kind trinket
        magic item add Harvald Staff --kind staff --power 3
    """)
    return game


@pytest.mark.parametrize(
    ("cast", "count", "total", "fatigue", "feedback", "blast"),
    [
        ("3 --dice 4,3,3", 3, 10, 1, 6, False),
        ("3 --dice 3,5,5", 3, 13, 2, 10, True),
        ('3 --dice "cast=3,4,6 extra=4"', 4, 17, 3, 8, True),
        ("3 --dice 3,4,6", 3, 13, 2, 0, False),
        ('1 --dice "cast=6 extra=6,6,6"', 4, 24, 4, 24, True),
        ("2 --dice 3,5", 2, 8, 1, 0, False),
        ("4 --dice 2,2,5,5", 4, 14, 2, 14, True),
        ("4 --dice 2,2,2,1", 4, 7, 0, 6, False),
        ("3 --result fatigue=1 --result feedback=8", 3, None, 1, 8, True),
    ],
)
def test_what_the_dice_come_to(game, cast, count, total, fatigue, feedback, blast):
    entry = game.do(f"magic cast Harvald {cast}")
    keys = ("count", "total", "fatigue", "feedback", "blast")
    assert [entry[key] for key in keys] == [count, total, fatigue, feedback, blast]


def test_feedback_takes_hp_and_then_wil(game, values):
    entry = game.do("magic cast Harvald 3 --dice 4,3,3")
    assert values("Harvald", "hp wil fatigue md") == [0, 8, 1, 4]
    assert "Critical" in entry["warnings"][0]


def test_fatigue_that_fills_the_last_slot_sends_all_feedback_to_wil(game, values):
    game.do("magic sheet Harvald --hp 5 --wil 12 --gear 8")
    game.do("magic cast Harvald 2 --dice 4,4")
    assert values("Harvald", "free_slots hp wil") == [0, 0, 4]


def test_blast_passes_armor_and_needs_more_than_6(game, values):
    game.do("magic sheet Wren --armor heavy")
    game.do("magic cast Harvald 2 --close Wren --dice 3,3")
    assert values("Wren", "hp") == [12]
    game.do("magic cast Harvald 2 --close Wren --dice 4,4")
    assert values("Wren", "hp") == [4]


@pytest.mark.parametrize(("worn", "total"), [("light", 7), ("medium --shield", 5), ("heavy --shield", 5)])
def test_armor_lowers_the_sum_by_3_at_most(game, worn, total):
    game.do(f"magic sheet Harvald --armor {worn}")
    assert game.do("magic cast Harvald 2 --dice 3,5")["total"] == total


def test_a_fizzle_still_has_its_price(game, values):
    game.do("magic sheet Harvald --armor heavy")
    assert game.do("magic cast Harvald 2 --dice 1,1")["outcome"] == "fizzled"
    assert values("Harvald", "hp fatigue") == [2, 0]


@pytest.mark.parametrize(("die", "outcome"), [(10, "worked"), (11, "fizzled")])
def test_concentration(game, values, die, outcome):
    entry = game.do(f'magic cast Harvald 1 --distracted --dice "cast=5 concentration={die}"')
    assert [entry["outcome"], *values("Harvald", "fatigue")] == [outcome, 1]


@pytest.mark.parametrize(
    "dice", ["1 --dice 'cast=5 extra=2'", "1 --dice 'cast=6 extra=2,2'", "4 --dice 'cast=6,1,2,3 extra=2'"]
)
def test_an_extra_die_must_be_earned_and_fit_in_four(game, dice):
    assert "extra" in str(game.rejected(f"magic cast Harvald {dice}"))


def test_the_ledger_rolls_an_extra_die_when_asked(game):
    assert game.do("magic cast Harvald 1 --dice 6 --choose extra=1 --roll-rest")["count"] == 2


def test_each_die_needs_an_empty_slot(game):
    game.do("magic sheet Harvald --gear 8")
    assert game.refused("magic cast Harvald 3").rule == "magic.no-room"
    assert "extra" in str(game.rejected('magic cast Harvald 2 --dice "cast=6,1 extra=2"'))


def test_ring_and_staff_give_three_dice_and_nothing_stacks(equipped, values):
    equipped.do("magic item add Harvald Amulet --kind trinket")
    equipped.do("magic item add Harvald Wand --kind wand")
    assert equipped.refused("magic cast Harvald 4").rule == "magic.not-enough-md"
    assert values("Harvald", "md") == [3]
    equipped.do("magic item ready Harvald wand")
    assert values("Harvald", "md") == [2]
    equipped.do("magic item stow Harvald Wand")
    assert values("Harvald", "md") == [1]


def test_power_absorbs_feedback_and_nothing_else(equipped, values):
    entry = equipped.do("magic cast Harvald 3 --dice 3,5,5 --choose power=2")
    assert (entry["total"], entry["blast"]) == (13, False)
    assert values("Harvald", "hp fatigue md items.Staff.power") == [4, 2, 3, 1]
    assert equipped.refused("magic nullify Harvald 3").rule == "magic.not-enough-power"


def test_power_pays_for_whole_sets_and_the_worst_first(equipped):
    equipped.do("magic sheet Harvald --md 1")
    assert "not open" in str(equipped.rejected("magic cast Harvald 3 --dice 2,2,2 --choose power=2"))
    assert equipped.do("magic cast Harvald 4 --dice 2,2,5,5 --choose power=most")["feedback"] == 4


def test_a_drained_staff_mends_at_one_power_a_day(equipped, values):
    equipped.do("magic nullify Harvald 3")
    assert values("Harvald", "md items.Staff.power") == [1, 0]
    equipped.do("magic repair start Harvald Staff")
    assert equipped.refused("magic repair day Harvald").rule == "magic.repair-daily"
    equipped.do("time advance 1d --roll")
    assert values("Harvald", "md items.Staff.power") == [3, 1]
    equipped.do("time advance 9d --roll")
    assert equipped.value("Harvald", STAFF) == 3
    assert equipped.due() == []


def test_breaking_off_a_repair_keeps_the_days_done(equipped):
    equipped.run("magic power spend Harvald 3\nmagic repair start Harvald Staff\ntime advance 2d12h")
    equipped.do("magic repair end Harvald")
    assert equipped.value("Harvald", STAFF) == 2


@pytest.mark.parametrize(("against", "outcome"), [(7, "cancelled"), (8, "failed")])
def test_a_counterspell_wins_ties_after_armor(game, values, against, outcome):
    game.do("magic sheet Harvald --shield")
    assert game.do(f"magic counterspell Harvald 2 --against {against} --dice 3,5")["outcome"] == outcome
    assert values("Harvald", "fatigue") == [1]


def test_sixteen_gains_count_once_each_and_robes_need_no_armor(game, values):
    game.run("\n".join(f"magic gain add Wren {gain}" for gain in GAINS))
    assert values("Wren", "md") == [16]
    assert game.refused("magic gain add Wren pact").rule == "magic.gain-once"
    game.do("magic sheet Wren --armor light")
    assert values("Wren", "md") == [15]


def test_the_cap_holds_for_extra_dice_too(game):
    game.do("rules set magic.md-cap 1")
    assert game.refused("magic cast Harvald 2").rule == "magic.md-cap"
    assert "extra" in str(game.rejected('magic cast Harvald 1 --dice "cast=6 extra=1"'))


def test_exhausted_dice_come_back_with_sleep(game, values):
    game.do("rules set magic.exhaust-md on")
    game.do("magic cast Harvald 3 --dice 1,4,5")
    game.do("magic rest Harvald --kind short")
    assert values("Harvald", "md") == [2]
    game.do("magic rest Harvald")
    assert values("Harvald", "md") == [4]


def test_amending_a_cast_reworks_its_price(game, values):
    entry = game.do("magic cast Harvald 3 --dice 4,3,3")["entry"]
    game.do(f"amend {entry} --dice cast=4,5,1")
    assert values("Harvald", "hp wil fatigue") == [4, 10, 2]


def test_voiding_the_staff_is_refused_while_a_repair_names_it(game):
    entry = game.do("magic item add Harvald Staff --kind staff")["entry"]
    game.run("magic power spend Harvald 1\nmagic repair start Harvald Staff")
    assert "Staff" in str(game.refused(f"void {entry} --keep"))


@pytest.mark.parametrize(
    ("choice", "hp"),
    [("", [12, 12]), ("--choose close=party", [4, 4]), ("--choose close=some --choose Wren=yes", [12, 4])],
)
def test_a_blast_asks_who_is_close(game, choice, hp):
    game.do(f"magic cast Harvald 2 --dice 4,4 {choice}")
    assert [game.value(name, "magic.hp") for name in ("Maren", "Wren")] == hp
