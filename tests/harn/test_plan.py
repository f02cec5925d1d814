import io
from collections import Counter
from random import Random

import pytest

from ledger import BadInput, Refused
from tests.harn import full_search
from tests.harn.full_search import Party, Reader
from tests.support import play

# Astrology 70 is EML 65 for Hirin until 20 Nolus: 13 CS in a hundred, 52 S, 28 F and 7 CF. With no
# Mathematics they are 4, 3, 2 and 1 dice, and half the CFs are lost to Will: 2.675 dice.
DICE = 2.675
TOWN = """
init Aleath --game harn --date "10 Kelen 720"
character add Ylsa --npc
harn sheet Ylsa --skill astrology=70 --skill drawing=50 --fee 60d
character add Bran
harn sheet Bran --sunsign Hirin --fp 4
"""
SEFA = "character add Sefa\nharn sheet Sefa --sunsign Hirin --fp 4\n"


def plan(game, until, more="", **viewpoint):
    return game.ask(f'harn plan --until "{until}" {more}', **viewpoint)


def brief(found):
    return [
        (each["date"].removesuffix(" 720"), each["method"], each["reader"], each["querent"])
        for each in found["steps"]
    ]


def kinds(game, kind):
    return [each for each in game.campaign.log() if each["kind"] == kind]


def test_one_reading_promises_what_its_odds_do():
    found = plan(play(TOWN), "10 Kelen")
    assert brief(found) == [("10 Kelen", "astromancy", "Ylsa", "Bran")]
    assert (found["steps"][0]["fee"], found["steps"][0]["expected"]) == (60, pytest.approx(DICE * 0.6))
    assert found["expected"] == {"Bran": pytest.approx(4 + DICE * 0.6)}
    assert found["spread"]["Bran"]["8"] == pytest.approx(0.13 * 0.6**4)


def test_it_reads_every_thirty_days_and_waits_for_the_stars_only_with_one_fee_to_spend():
    game = play(TOWN)
    assert [step[0] for step in brief(plan(game, "25 Nolus"))] == ["10 Kelen", "20 Nolus"]
    assert [step[0] for step in brief(plan(game, "25 Nolus", "--budget 100d"))] == ["20 Nolus"]
    assert brief(plan(game, "25 Nolus", "--worth 30d")) == []  # no reading adds 2 FP


def test_small_plans_are_within_one_per_cent_of_a_full_search():
    assert all(0.99 <= share <= 1.01 for share in full_search.shares_of_the_best(12))


@pytest.mark.parametrize(
    "case",
    [
        Party((Reader(50),), (("Feneri", 4, 240), ("Tai", 3, 240)), 0),
        Party((Reader(84, 180),), (("Tai", 3, 240), ("Angberelius", 4, 900), ("Hirin", 7, 240)), 30),
    ],
    ids=["the better stars", "the only one who can pay twice"],
)
def test_a_readers_days_go_where_they_add_most(case):
    assert 0.99 <= full_search.party_share(case) <= 1.001


def test_play_bears_the_promise_out():
    found = full_search.errors_in_play(TOWN + SEFA, 'harn plan --until "15 Nolus"', 25)
    assert all(errors < 3 for _, _, errors in found.values())


def test_a_reader_has_one_querent_a_day():
    game = play(TOWN + SEFA)
    assert [step[0] for step in brief(plan(game, "12 Kelen"))] == ["10 Kelen", "11 Kelen"]
    game.run("character add Orsin --npc\nharn sheet Orsin --skill astrology=60 --skill drawing=50")
    assert sorted(step[2:] for step in brief(plan(game, "10 Kelen"))) == [("Orsin", "Sefa"), ("Ylsa", "Bran")]
    game.do("harn astromancy Ylsa Sefa --result fp=0")
    assert brief(plan(game, "11 Kelen", "--for Bran --reader Ylsa"))[0][0] == "11 Kelen"


@pytest.mark.parametrize(
    ("line", "first"),
    [
        ('harn past astromancy Ylsa Bran --date "20 Peonu" --increase 1', "20 Kelen"),
        ("harn injury add Bran Stun --disabling --for 2d", "13 Kelen"),
        ("harn sheet Ylsa --aural-shock 1 --attr will=14", "11 Kelen"),
    ],
)
def test_what_bars_a_reading_is_waited_out(line, first):
    game = play(TOWN + 'time set "10 Kelen 12:00"\n' + line)
    assert brief(plan(game, "30 Kelen"))[0][0] == first


def test_a_rite_is_for_all_and_visions_go_round():
    game = play(
        TOWN + SEFA + "harn sheet Ylsa --skill astrology=0 --skill trance=80\n"
        "character add Oda --npc\nharn sheet Oda --skill prescience=80\nharn true-form Oda Bran\nharn true-form Oda Sefa"
    )
    assert [step[::3] for step in brief(plan(game, "10 Nolus", "--reader Oda"))] == [
        ("10 Kelen", "Bran"),
        ("10 Nolus", "Sefa"),
    ]
    game.do('harn plan --until "11 Kelen" --reader Ylsa --record')
    (rite,) = kinds(game, "harn rite")
    assert rite["date"] == "10 Kelen 720" and {"Bran", "Sefa"} <= {*rite["characters"]}


def test_attunement_comes_first_and_cards_and_runes_last():
    game = play(
        TOWN + "harn sheet Bran --skill astrology=90\nharn sheet Ylsa --skill tarotry=60 --skill runecraft=60"
    )
    found = plan(game, "20 Kelen")
    assert [step[:2] for step in brief(found)] == [
        ("10 Kelen", "attune"),
        ("10 Kelen", "astromancy"),
        ("20 Kelen", "runecast"),
        ("20 Kelen", "tarot"),
    ]
    assert "Bran has no Drawing ML" in found["notes"][0]


def test_engraving_fills_the_days_and_an_npc_must_be_hired():
    game = play(TOWN + "harn sheet Ylsa --skill astrology=0 --skill runecraft=70\npurse gain party 100d")
    assert plan(game, "20 Larane")["engraved"] == {}
    # The fund pays for two devices. At EML 70, 70 in a hundred hold 3 FP, 24 hold 2, and half of 6 hold 1.
    assert plan(game, "20 Larane", "--engraver Ylsa=50d")["engraved"] == {"Ylsa": pytest.approx(2 * 2.61)}
    assert game.ask("harn odds engrave Ylsa")["expected_fp"]["exact"] == "261/100"
    game.do('harn plan --until "20 Larane" --engraver Ylsa=50d --rune Wolf --record')
    assert (len(kinds(game, "harn engrave end")), game.state.purse) == (2, 0)


def test_the_monthly_house_rule_is_counted():
    game = play(TOWN + "rules set harn.fp-increase month")
    assert plan(game, "1 Nolus", "--budget 0")["expected"] == {"Bran": pytest.approx(4.6)}


def test_each_lack_is_named():
    game = play(TOWN + "purse gain Bran 59d")
    assert "too little money: a purse of 59d cannot pay Ylsa's 60d fee" in plan(game, "1 Nolus")["notes"][0]
    assert "too little money" in game.rejected('harn plan --until "1 Nolus" --record').message
    with pytest.raises(BadInput, match="9 Kelen 720 is past"):
        plan(game, "9 Kelen")
    game.do("harn sheet Ylsa --skill astrology=0")
    with pytest.raises(BadInput, match="There is no reader"):
        plan(game, "1 Nolus")


def test_a_viewers_plan_is_the_same_whatever_an_npcs_skill():
    game = play(TOWN + "harn sheet Bran --skill astrology=60 --skill drawing=50")
    before = [plan(game, "1 Larane", seen_by="Bran"), plan(game, "1 Larane", player=True)]
    game.do("harn sheet Ylsa --skill astrology=0 --skill runecraft=90")
    assert before == [plan(game, "1 Larane", seen_by="Bran"), plan(game, "1 Larane", player=True)]
    assert {step["reader"] for step in before[0]["steps"]} == {"Bran"}


def test_it_is_recorded_as_one_undo_from_any_purse():
    game = play(TOWN + "purse gain party 130d\npurse gain Ylsa 0")
    before = game.show()
    done = game.do('harn plan --until "1 Agrazhar" --paid-by party --record')
    assert (done["date"], game.state.purse, game.state.called("Ylsa").purse) == ("1 Agrazhar 720", 10, 120)
    assert game.campaign.audit()["differences"] == []
    game.do("undo")
    assert game.show() == before


def test_a_question_or_a_viewer_records_nothing():
    game, line = play(TOWN), 'harn plan --until "1 Nolus" --record'
    for attempt in (game.ask, lambda line: game.do(f"{line} --player")):
        with pytest.raises(BadInput):
            attempt(line)
    assert game.latest == 5


def test_a_script_records_it_once_and_with_its_other_lines():
    game, line = play(TOWN + "purse gain Bran 60d"), 'harn plan --until "12 Kelen" --record\n'
    with pytest.raises(BadInput):
        game.run(f"{line}no such command")
    assert game.latest == 6
    assert game.campaign.run(f"{line}check Bran purse 0")["date"] == "12 Kelen 720"
    with pytest.raises(Refused, match="run already"):
        game.campaign.run(f"{line}check Bran purse 0")
    game.do("undo")
    assert game.state.called("Bran").purse == 60


def test_a_group_plans_by_its_own_clock():
    game = play(TOWN + SEFA + "party split north Sefa\ntime advance 10d --group north\nparty switch main")
    assert brief(plan(game, "25 Kelen", "--for Sefa")) == [("20 Kelen", "astromancy", "Ylsa", "Sefa")]
    game.do('harn plan --until "25 Kelen" --for Sefa --record')
    assert brief(plan(game, "25 Kelen")) == [("10 Kelen", "astromancy", "Ylsa", "Bran")]


def test_it_stops_at_a_choice_of_cards_and_goes_on_from_there():
    script, line = (
        TOWN + SEFA + "harn sheet Ylsa --skill astrology=0 --skill tarotry=95",
        'harn plan --until "12 Kelen" --record',
    )
    games = (play(script, Random(seed)) for seed in range(50))
    game = next(
        each
        for each in games
        if each.do(line)
        and len(kinds(each, "harn tarot")) == 1
        and not each.value("Ylsa", "harn.aural_shock")
    )
    game.do(f"amend {game.latest} --choose card=2")
    game.do(line)
    assert Counter(each["title"] for each in kinds(game, "harn tarot")) == {
        f"Ylsa reads the tarot for {name}": 1 for name in ("Bran", "Sefa")
    }


def test_typed_dice_stand_when_the_gm_stops(campaign, tmp_path, monkeypatch):
    play(TOWN).save_as(tmp_path / "a.db")
    # An S is three dice, of which two beat 4 FP. Then the typing ends.
    monkeypatch.setattr("sys.stdin", io.StringIO("41\n9\n10 5 4\n"))
    asked = campaign('harn plan --until "20 Nolus" --record --ask')
    assert "10 Kelen 720: Ylsa reads the stars for Bran" in asked.err and "It stopped" in asked.out
    assert campaign("show Bran --json").json["harn"]["fp"] == 6


def test_the_terminal_draws_the_steps_the_spread_and_the_strip(campaign, tmp_path):
    play(TOWN).save_as(tmp_path / "a.db")
    lines = campaign('harn plan --until "20 Nolus"').out.splitlines()
    assert f"  Bran A{'·' * 39}A" in lines and max(map(len, lines)) <= 80
    assert ["10", "Kelen", "Astromancy", "Ylsa", "Bran", "60", "37"] in (
        words[:6] + words[7:] for words in map(str.split, lines)
    )
