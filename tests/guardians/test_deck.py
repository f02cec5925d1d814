from collections import Counter
from fractions import Fraction
from random import Random

import pytest

from ledger import BadInput, Refused
from ledger.games.guardians.cards import ALL_CARDS, ELEMENTS, ORDINARY, read_card
from ledger.games.guardians.draws import CardMoved, Shuffled


def deck(game):
    return game.ask("guardians deck Mei")


def assert_whole(game):
    piles = deck(game)
    assert Counter(card for cards in piles.values() for card in cards) == Counter(ALL_CARDS)
    assert {"yin", "yang"} <= {*piles["face_down"], *piles["face_up"]}


def test_fifty_cards_with_each_element_on_23():
    assert len(set(ALL_CARDS)) == 50
    assert [sum(element in card.elements for card in ORDINARY.values()) for element in ELEMENTS] == [23] * 4
    assert {card.value for card in ORDINARY.values() if card.aspect == "yin"} == {1, 3, 4, 7}


@pytest.mark.parametrize("text", ["arcana-6", "Arcana6", "the-sun", "SUN", "arcana-fire"])
def test_spellings_of_a_card(text):
    assert read_card(text) == "arcana-6"


def test_a_card_is_not_drawn_twice_even_next_session(table):
    game = table()
    game.run("session start\nguardians act Mei 4 --dice fire-6\nsession end\nsession start")
    assert "discard pile" in str(game.rejected("guardians draw Mei --dice fire-6"))
    assert "not a card" in str(game.rejected("guardians draw Mei --dice fire-9"))
    game.run("rules set guardians.session-shuffle on\nsession end")
    assert game.do("guardians draw Mei --dice fire-6")["cards"] == ["fire-6"]


@pytest.mark.parametrize(("choice", "held"), [("fill", (5, 3)), ("displace", (7, 1)), ("none", (2, 3))])
def test_yin_reshuffles_restores_and_is_replaced(table, chi, choice, held):
    game = table(magician=3, seer=1, yin=2, yang=3)
    game.run("guardians act Mei 4 --dice fire-6\nguardians draw Mei --dice air-2")
    game.do(f"guardians draw Mei --dice card=yin,fire-6 --choose regain={choice}")
    assert chi(game) == held
    assert (deck(game)["discards"], deck(game)["in_play"]) == ([], ["air-2", "fire-6"])


def test_no_draw_when_only_yin_and_yang_are_left(table):
    game = table()
    game.do("guardians draw Mei 48")
    assert "in play or set aside" in str(game.rejected("guardians draw Mei"))
    game.do("guardians shuffle")
    assert len(deck(game)["face_down"]) == 50


def test_luck_replaces_a_card_in_play_and_the_action_uses_it(table, chi):
    game = table(geomancer=1)
    game.run("guardians draw Mei --dice earth-1\nguardians luck Mei --dice air-8")
    assert game.do("guardians act Mei 4")["successes"] == 2
    assert (deck(game)["discards"], chi(game)) == (["earth-1", "air-8"], (2, 0))


def test_premonition_fixes_the_order_and_luck_can_trigger_a_revealed_yang(table, chi):
    game = table(geomancer=1, seer=2, yin=2, yang=2)
    game.do("guardians premonition Mei --dice card=earth-1,yang,air-8")
    game.do("guardians premonition Mei --dice card=air-1,air-2,air-3")
    assert deck(game)["face_up"] == ["earth-1", "yang", "air-8", "air-1", "air-2", "air-3"]
    assert "comes before" in str(game.rejected("guardians draw Mei --dice air-8"))
    assert game.do("guardians draw Mei")["cards"] == ["earth-1"]
    game.do("guardians luck Mei air-1")
    assert (deck(game)["discards"], chi(game)) == (["air-1"], (1, 0))
    game.do("guardians luck Mei yang")
    assert (len(deck(game)["face_down"]), deck(game)["in_play"], chi(game)) == (49, ["earth-1"], (0, 4))


def test_echoes_swaps_in_play_and_on_the_deck(table):
    game = table(geomancer=3)
    game.run("""
        guardians act Mei 4 --dice air-8
        guardians draw Mei --dice earth-1
        guardians echoes Mei air-8
        guardians echoes Mei earth-1 top --dice fire-2
    """)
    assert [deck(game)[pile] for pile in ("in_play", "face_up", "discards")] == [
        ["air-8"],
        ["earth-1"],
        ["fire-2"],
    ]


def test_strength_of_stone_adds_values_and_keeps_the_first_aspect(table):
    game = table(geomancer=4, yang=1)
    game.run("guardians draw Mei --dice water-3\nguardians stone Mei --dice fire-6")
    game.do("guardians luck Mei fire-6 --dice air-8")
    assert game.do("guardians act Mei 5")["total"] == 3 + 8 + 4
    assert deck(game)["in_play"] == []


def test_deja_vu_keeps_a_card_through_a_reshuffle(table):
    game = table(seer=3, yang=4)
    game.run("guardians act Mei 4 --dice air-7\nguardians act Mei 4 --dice air-8")
    assert game.refused("guardians deja-vu Mei air-7").rule == "guardians.deja-vu"
    game.run("guardians deja-vu Mei air-8\nguardians shuffle Mei\nguardians draw Mei --aside air-8")
    assert (deck(game)["in_play"], deck(game)["set_aside"]) == (["air-8"], [])
    game.run("guardians deja-vu Mei air-8\nguardians shuffle Mei --aside")
    assert len(deck(game)["face_down"]) == 50


def test_flawless_draws_four_ordinary_cards_and_keeps_the_one_worth_most(table):
    game = table(seer=4, yin=1)
    game.do("guardians flawless Mei --dice card=water-7,yin,fire-6,earth-1,air-2")
    assert (deck(game)["in_play"], deck(game)["discards"]) == (["fire-6"], ["water-7", "earth-1", "air-2"])


def test_a_voided_draw_leaves_the_deck_whole(table):
    game = table(geomancer=3)
    drawn = game.do("guardians act Mei 4 --dice air-8")["entry"]
    game.run("guardians draw Mei --dice earth-1\nguardians echoes Mei air-8")
    game.do(f"void {drawn} --keep")
    assert (deck(game)["in_play"], deck(game)["discards"]) == (["air-8"], ["earth-1"])
    assert_whole(game)


@pytest.mark.parametrize("seed", range(3))
def test_no_card_is_lost_or_doubled_in_play(table, seed):
    rng = Random(seed)
    game = table(geomancer=6, seer=6)
    game.opened.chance = rng
    accepted = 0
    for _ in range(120):
        card = rng.choice(
            [card for pile, cards in deck(game).items() if pile != "face_down" for card in cards] or ["top"]
        )
        line = rng.choice(
            [
                "draw Mei",
                "act Mei 4",
                "discard Mei",
                "stone Mei",
                "premonition Mei",
                "flawless Mei",
                "luck Mei top",
            ]
            * 2
            + [f"luck Mei {card}", f"echoes Mei {card}", f"deja-vu Mei {card}", f"draw Mei --aside {card}"]
            * 2
            + ["shuffle Mei"]
        )
        try:
            game.do(f"guardians {line} --force test")
        except (BadInput, Refused):
            continue
        accepted += 1
        assert_whole(game)
    assert accepted > 50


def test_no_card_is_lost_or_doubled_by_events_in_any_order(table):
    rng, game = Random(1), table()
    who = game.state.called("Mei").id
    for _ in range(500):
        to = rng.choice(["face_up", "in_play", "discards", "set_aside"])
        moved = CardMoved(who=who, card=rng.choice(list(ORDINARY)), to=to, place=rng.choice([None, 0, 9]))
        (moved if rng.random() < 0.98 else Shuffled(who=who)).apply(game.state)
        assert_whole(game)


def exact(odds):
    return Fraction(odds["exact"])


def test_odds_of_a_fresh_deck(table):
    data = table(magician=3).ask("guardians odds Mei --difficulty 8 --mental")
    assert exact(data["values"]["8"]) == Fraction(1, 8)
    assert exact(data["elements"]["fire"]) == Fraction(23, 48)
    assert exact(data["special"]["yin"]) == Fraction(1, 50)
    assert exact(data["success"]) == Fraction(1, 2)


def test_odds_allow_for_discards_coming_back(table):
    game = table()
    for suit in ("earth", "air", "fire", "water", "primal", "arcana"):
        game.do(f"guardians act Mei 4 --dice {suit}-8")
    assert exact(game.ask("guardians odds Mei")["values"]["8"]) == Fraction(2, 44) * Fraction(6, 48)


def test_odds_of_a_known_card(table):
    game = table(seer=1)
    game.do("guardians premonition Mei --dice card=fire-6,yin,air-2")
    assert exact(game.ask("guardians odds Mei --difficulty 7")["success"]) == 1
    game.do("guardians act Mei 4")
    assert exact(game.ask("guardians odds Mei")["values"]["6"]) == Fraction(1, 8)


def test_the_discards_of_a_real_deck_are_copied_in_one_entry(table):
    game, line = table(), "guardians discard Mei"
    assert "--from-deck" in str(game.rejected(f"{line} fire-2"))
    game.do(f"{line} fire-2 air-3 --from-deck")
    assert len(game.state.called("Mei").sheets["guardians"].deck.face_down()) == 48
    assert "discard pile" in str(game.rejected("guardians draw Mei --dice air-3"))
    for cards, reason in (("", "Name the cards"), ("yin", "never discarded"), ("fire-2", "already")):
        assert reason in str(game.rejected(f"{line} {cards} --from-deck"))


def test_luck_and_echoes_reach_under_the_face_up_cards(table):
    game = table(geomancer=3, seer=1, yin=5, yang=1)
    game.run("""
        guardians premonition Mei --dice card=air-1,air-2,air-3
        guardians luck Mei face-down --dice card=fire-8
        guardians echoes Mei fire-8 face-down --dice card=water-1
    """)
    assert game.value("Mei", "guardians.deck.face_up") == ["air-1", "air-2", "air-3", "fire-8"]
    assert game.state.called("Mei").sheets["guardians"].deck.discards == ["water-1"]


def test_second_thoughts_after_the_card_leave_the_cost_owed(table):
    game = table(geomancer=2)
    assert not game.do("guardians second-thoughts Mei")["warnings"]
    game.do("guardians draw Mei --dice air-1")
    assert "still owed" in game.do("guardians second-thoughts Mei")["warnings"][0]
