import pytest

ATTACK = "guardians attack Mei Bandit"


@pytest.fixture
def duel(table):
    game = table(warrior=2, yang=4)
    game.run("guardians item add Mei steel-sword\nguardians item add Bandit leather-armour")
    return game


@pytest.mark.parametrize(("extra", "damage", "injury"), [(0, 9, "minor"), (3, 12, "major")])
def test_a_sword_against_leather(duel, extra, damage, injury):
    duel.do(f"rules set guardians.extra-damage {extra}")
    entry = duel.do(f"{ATTACK} --dice 'hit=fire-6 damage=air-5'")
    assert (entry["total"], entry["successes"], entry["damage"], entry["outcome"]) == (10, 2, damage, injury)
    assert duel.value("Bandit", f"guardians.{injury}") == 1


def test_the_same_attack_defended(duel):
    duel.do("rules set guardians.extra-damage 3")
    entry = duel.do(f"{ATTACK} --defend --dice 'hit=fire-6 defence=water-3 damage=air-5'")
    assert (entry["difficulty"], entry["successes"], entry["outcome"]) == (7, 1, "minor")


def defences(game, options):
    """The modifier on each of the Bandit's defences, made with an 8 against attacks that do no harm."""
    lines = [
        f"{ATTACK} --defend {each} --mod -20 --dice 'hit={suit}-1 defence={suit}-8' --force again"
        for suit, each in zip(("air", "fire", "water"), options, strict=False)
    ]
    return [game.do(line)["difficulty"] - 4 - 8 for line in lines]


def test_defence_penalties_in_the_order_chosen(duel):
    duel.do("guardians round start")
    assert defences(duel, ["--penalty 3", "--penalty 6", ""]) == [-3, -6, 0]


def test_defences_with_the_fast_action_given_up(duel):
    duel.run("guardians round start\nguardians forgo Bandit")
    assert defences(duel, ["", "", ""]) == [3, 0, -3]


def test_a_penalty_is_used_once(duel):
    duel.do("guardians round start")
    defences(duel, [""])
    duel.run("character add Lin\nguardians sheet Lin --aspect yin")
    assert duel.refused("guardians attack Lin Bandit --penalty 0").rule == "guardians.defence-penalty"


def test_difficulty_is_at_least_one(duel):
    entry = duel.do(f"{ATTACK} --penalty 6 --hit-only --dice 'hit=fire-6 defence=air-1'")
    assert (entry["difficulty"], entry["successes"]) == (1, 10)


def test_the_damage_card_can_wait_and_take_focus(duel):
    duel.run(f"guardians focus Mei\n{ATTACK} --focus damage --hit-only --dice fire-6")
    duel.do("guardians draw Mei --dice air-1")
    assert duel.do("guardians strike Mei --boost 1")["damage"] == 1 + 2 + 4 + 2 + 1 - 2
    assert "no hit waiting" in str(duel.rejected("guardians strike Mei"))


def test_fury_is_paid_on_a_hit_and_hinders_only_next_round(duel, chi):
    duel.do(f"{ATTACK} --fury --mod -9 --dice air-1")
    assert chi(duel)[1] == 4
    duel.do("guardians round start")
    assert duel.do(f"{ATTACK} --fury --dice 'hit=fire-6 damage=fire-1'")["damage"] == 7
    assert duel.do("guardians act Bandit 4 --dice air-8")["total"] == 7
    duel.do("guardians round start")
    assert duel.do("guardians act Bandit 4 --speed free --dice fire-8")["total"] == 4
    assert duel.do("guardians attack Bandit Mei --hit-only --dice water-8")["total"] == 7
    duel.do("guardians round start")
    assert duel.do("guardians act Bandit 4 --dice earth-8")["total"] == 7


@pytest.mark.parametrize(
    ("options", "cards", "hit", "damage"),
    [
        ("--magic projection", "hit=primal-1 damage=arcana-1", 4, 4),
        ("--magic earth", "hit=primal-1 damage=arcana-1", 8, 6),
        ("--magic air", "hit=primal-1 damage=arcana-1", 8, 4),
        ("--magic fire", "hit=primal-1 damage=arcana-1", 4, 8),
        ("--magic water", "hit=primal-1 damage=arcana-1", 4, 6),
        ("--charge earth", "hit=primal-6 damage=primal-1", 6, 5),
        ("--charge earth", "hit=earth-6 damage=primal-3", 6, 3),
        ("--charge air", "hit=air-1 damage=air-3", 5, 3),
        ("--charge fire", "hit=primal-6 damage=fire-4", 6, 9),
        ("--charge fire", "hit=primal-6 damage=fire-3", 6, 3),
        ("--charge water", "hit=primal-3 damage=fire-3", 9, 3),
        ("--charge water --defend", "hit=primal-7 defence=air-1 damage=fire-3", 7, 3),
    ],
)
def test_elemental_attacks_and_charges(table, options, cards, hit, damage):
    entry = table(magician=3, yang=2).do(f"{ATTACK} {options} --dice '{cards}'")
    assert (entry["total"], entry["damage"]) == (hit, damage)


def test_an_elemental_attack_takes_only_its_own_charge(table):
    assert table(magician=3, yang=2).refused(f"{ATTACK} --magic air --charge fire").rule == "guardians.charge"


@pytest.mark.parametrize(("element", "penalty"), [("air", 3), ("water", 2)])
def test_storm_and_deluge_last_this_round_and_the_next(table, element, penalty):
    game = table(magician=3, yang=2)
    game.run("guardians item add Bandit shortbow\nguardians round start")
    game.do(f"{ATTACK} --magic {element} --result hit=1 --result damage=none")
    totals = []
    for suit in ("air", "fire", "water"):
        totals.append(game.do(f"guardians attack Bandit Mei --hit-only --dice {suit}-8")["total"])
        game.do("guardians round start")
    assert totals == [10 - penalty, 10 - penalty, 10]


def test_signature_moves_in_attack_and_defence(table, chi):
    game = table(warrior=3, yang=4)
    game.do("guardians move add Mei Crane --hit 3 --damage 5")
    game.do("guardians move add Mei Willow --evasion 2 --protection 6")
    entry = game.do(
        "guardians attack Bandit Mei --defence-move willow --mod 2 "
        "--dice 'hit=air-8 defence=air-1 damage=fire-8'"
    )
    assert (entry["difficulty"], entry["damage"], entry["outcome"]) == (4 + 1 + 3 + 2, 2, "unhurt")
    entry = game.do(f"{ATTACK} --move crane --dice 'hit=fire-1 damage=water-1'")
    assert (entry["total"], entry["damage"], chi(game)[1]) == (7, 9, 0)
