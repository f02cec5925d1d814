import json
from dataclasses import replace

from ledger.story.order import StoryOrder
from tests.moves.corrections import flip

# EML 95, so 97 fails, and Index 5 less 1 is SV 4.
AMBIGUOUS = "harn sheet Ylsa --skill astrology=59"
READING = 'harn astromancy Ylsa Torvald --mod 100 --dice "test=97 empathy=52"'


def test_an_empathy_test_that_now_fails_is_listed(game):
    game.do(AMBIGUOUS)
    played, now = flip(
        game, "harn sheet Ylsa --attr empathy=11", READING, "harn sheet Ylsa --attr empathy=10"
    )
    assert played["outcome"] == "ambiguity, Empathy passed"
    assert now["outcome"] == "ambiguity, Empathy failed"
    assert "Ylsa's Empathy 50: EML 50. Rolled 52: F." in now["working"]


def test_a_secondary_roll_that_now_fails_is_listed(game):
    game.do(AMBIGUOUS)
    sheet = "harn sheet Ylsa --skill mathematics="
    _, now = flip(game, f"{sheet}50", 'harn astromancy Ylsa Torvald --dice "test=11 sr=5"', f"{sheet}49")
    assert "Mathematics SR: 5 against Index 4 fails." in now["working"]


def test_a_spirit_roll_that_now_fails_is_listed(game):
    """Index 7 on an S is three stars."""
    rite = 'harn rite Torvald --outsider Bran --dice "test=41 Bran-spirit=4,9,9 Bran=1"'
    played, now = flip(game, "harn sheet Bran --skill spirit=40", rite, "harn sheet Bran --skill spirit=30")
    assert played["outcome"] == "dice earned, 1 Spirit SR passed"
    assert now["outcome"] == "dice earned, 0 Spirit SRs passed"


def test_a_fate_roll_that_no_longer_wins_the_opposed_test_is_listed(game):
    """Bran's F becomes S, which beats an F and loses to a CS."""
    opposed = 'harn opposed Bran dodge Torvald melee --dice "test=61 rival={}"'
    played, now = flip(game, opposed.format(81), "harn fate Bran dodge --result S", opposed.format(10))
    assert (played["winner"], now["winner"]) == ("Bran", "Torvald")


def test_a_fate_roll_that_now_earns_fewer_stars_is_listed(game):
    test = "harn test Bran dodge --sv --dice 91 --ml "
    played, now = flip(game, f"{test}60", "harn fate Bran dodge --result S", f"{test}40")
    assert (played["successes"], now["successes"]) == (2, 0)


def test_players_are_not_told_an_npcs_stars(game):
    entry = game.do("harn test Torvald melee --sv --persuade Bran --dice 41")
    assert entry["stars"] == 3
    assert not {"successes", "stars", "sv"} & game.ask(f"log {entry['entry']}", player=True).keys()


def test_an_entry_stored_without_an_outcome_is_judged_by_its_level(game):
    game.run(f"{AMBIGUOUS}\n{READING}")
    *_, entry = StoryOrder.of(game.opened.store)

    def stored(level):
        return replace(entry, working_text=json.dumps({"facts": {"level": level}}))

    assert entry.has_verdict_of(stored("F"))
    assert not entry.has_verdict_of(stored("S"))
