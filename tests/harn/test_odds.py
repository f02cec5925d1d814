from collections import Counter, defaultdict
from fractions import Fraction
from math import comb

import pytest

from ledger.model.answers import AnswerSource, NeedsAnswer, TypedAnswers
from ledger.model.table import Table
from ledger.syntax.catalogue import CATALOGUE
from ledger.syntax.words import split


def exact(chances):
    return {key: Fraction(each["exact"]) for key, each in chances.items() if each["decimal"]}


def every(sides):
    return lambda _: [([face], Fraction(1, sides)) for face in range(1, sides + 1)]


def either(good, bad, chance):
    """One face on each side of a threshold stands for all the rest."""
    return lambda _: [([good], chance), ([bad], 1 - chance)]


def fp_dice(fp):
    def rolls(count):
        hit = Fraction(10 - fp, 10)
        return [
            (
                [fp + 1] * hits + [fp] * (count - hits),
                comb(count, hits) * hit**hits * (1 - hit) ** (count - hits),
            )
            for hits in range(count + 1)
        ]

    return rolls


def play_out(game, line, faces, measure):
    """Run the real command down every path that its dice can take."""
    command, tally = CATALOGUE.parse(split(line)).build(game.state), Counter()
    paths = [({}, Fraction(1))]
    while paths:
        dice, chance = paths.pop()
        table = Table(game.state.clone(), AnswerSource(TypedAnswers(dice=dice)))
        try:
            command.decide(table)
        except NeedsAnswer as asked:
            count = int(asked.question.partition("(")[2].partition("d")[0])
            paths += [
                ({**dice, asked.label: [str(face) for face in roll]}, chance * odds)
                for roll, odds in faces[asked.label](count)
            ]
        else:
            tally[measure(table)] += chance
    return dict(tally)


def brans(table):
    return table.state.called("Bran").sheets["harn"]


def test_fate_odds_match_the_command(game):
    game.do("harn runecast Torvald Bran --scale near --dice 1")
    odds = game.ask("harn odds fate Bran dodge")
    line, faces = "harn fate Bran dodge --test-was F", {"fate": every(100)}
    assert exact(odds["levels"]) == play_out(game, line, faces, lambda t: t.facts["level"])
    lost = play_out(game, line, faces, lambda t: 4 - brans(t).fp)
    assert Fraction(odds["expected_fp_lost"]["exact"]) == lost[1] == Fraction(64 + 4, 100)


@pytest.mark.parametrize(
    "before",
    [
        "harn sheet Ylsa --skill astrology=54",
        "harn sheet Bran --skill astrology=50\nharn attune Bran --dice 1\n"
        "harn past rite Orsin Bran --date today --increase 2",
    ],
)
def test_astromancy_odds_match_the_command(game, before):
    game.run(before)
    faces = {
        "test": every(100),
        "sr": either(6, 7, Fraction(6, 10)),
        "will": either(70, 71, Fraction(70, 100)),
        "empathy": either(60, 61, Fraction(60, 100)),
        "blindness": every(1),
        "fp": fp_dice(4),
    }
    played = play_out(game, "harn astromancy Ylsa Bran", faces, lambda t: str(brans(t).fp - 4))
    odds = game.ask("harn odds astromancy Ylsa Bran")
    assert exact(odds["fp_gained"]) == played
    assert Fraction(odds["expected_fp"]["exact"]) == sum(int(fp) * chance for fp, chance in played.items())


def test_the_chance_that_a_second_reading_counts(game):
    game.run(
        'harn tarot Torvald Bran --dice "test=52 d12=1 d6=1"\nharn runecast Torvald Bran --scale near --dice 1'
    )
    # Against EML 60 there are 12 criticals; the plain successes above 52 are 53, 54 and 56 to 59.
    assert game.ask("harn odds tarot Orsin Bran")["counts"]["exact"] == "9/50"
    assert game.ask("harn odds runecast Orsin Bran --scale near")["counts"]["exact"] == "3/25"
    assert "may again" in game.ask("harn odds tarot Torvald Bran")["barred"][0]


def test_a_rites_expected_fp(game):
    # Trance 70: 14 CS of four dice, 56 S of three, 24 F of two and 6 CF of one. Six faces beat 4 FP.
    expected = Fraction(14 * 4 + 56 * 3 + 24 * 2 + 6, 100) * Fraction(6, 10)
    assert game.ask("harn odds rite Torvald Bran")["expected_fp"]["exact"] == str(expected)


def test_a_rite_risks_aural_shock(game):
    # 6 CF against Trance 70, and then Will 50 fails half the time.
    assert game.ask("harn odds rite Torvald Bran")["aural_shock"]["exact"] == "3/100"


def test_vision_odds_worked_by_hand(game):
    game.run("harn sheet Torvald --skill prescience=54\nharn true-form Torvald Bran")
    odds = game.ask("harn odds vision Torvald Bran")
    # Index 5: 10 CS of two dice, 44 S of one, and 46 failures of none. Six faces beat 4 FP.
    two, one = Fraction(10 * 36, 10_000), Fraction(10 * 48 + 44 * 60, 10_000)
    assert exact(odds["fp_gained"]) == {"0": 1 - one - two, "1": one, "2": two}
    assert (odds["expected_fp"]["exact"], odds["barred"]) == ("48/125", [])


def test_a_visions_critical_failure_earns_nothing_whatever_its_stars(game):
    game.do("harn sheet Torvald --skill prescience=74")
    odds = game.ask("harn odds vision Torvald Bran")
    # 14 CS of four dice, 60 S of three and 20 F of two. The 6 CF have a star, but no die.
    assert Fraction(odds["expected_fp"]["exact"]) == Fraction(14 * 4 + 60 * 3 + 20 * 2, 100) * Fraction(6, 10)
    assert "does not know Bran's True Form" in odds["barred"][0]


@pytest.mark.parametrize("method", ["vision", "rite"])
def test_vision_and_rite_odds_match_the_command(game, method):
    game.run(
        "harn sheet Torvald --skill prescience=74\nharn true-form Torvald Bran\n"
        "harn past astromancy Ylsa Bran --date today --increase 1"
    )
    faces = defaultdict(lambda: fp_dice(4), test=every(100), will=every(1))
    played = play_out(game, f"harn {method} Torvald Bran", faces, lambda t: str(brans(t).fp - 4))
    assert exact(game.ask(f"harn odds {method} Torvald Bran")["fp_gained"]) == played


@pytest.mark.parametrize(("spirit", "kept"), [(0, 0), (47, Fraction(4, 10)), (105, 1)])
def test_an_outsider_keeps_each_die_of_a_rite_on_a_spirit_roll(game, spirit, kept):
    game.do(f"harn sheet Bran --skill spirit={spirit}")
    expected = Fraction(14 * 4 + 56 * 3 + 24 * 2 + 6, 100) * kept * Fraction(6, 10)
    assert game.ask("harn odds rite Torvald Bran --outsider")["expected_fp"]["exact"] == str(expected)


def test_an_outsider_must_beat_the_querent_limit_too(game):
    game.run("harn sheet Bran --skill spirit=50\nharn past astromancy Ylsa Bran --date today --increase 3")
    # Only a CS has four dice, and each must pass an SR at Index 5 and then beat 4 FP.
    one = Fraction(14, 100) * Fraction(5 * 6, 100) ** 4
    assert exact(game.ask("harn odds rite Torvald Bran --outsider")["fp_gained"]) == {"0": 1 - one, "1": one}


def test_the_odds_of_star_attunement(game):
    # EML 64 under cloud: 12 CS and 52 S. The 8 CFs fail Will 70 three times in ten.
    odds = game.ask("harn odds attune Ylsa --sky cloudy")
    assert [each["exact"] for each in odds["extra_dice"].values()] == ["9/25", "13/25", "3/25"]
    assert odds["aural_shock"]["exact"] == "3/125"
