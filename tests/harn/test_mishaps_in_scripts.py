"""What the ledger's own dice bring about in a script stands."""

from random import Random

import pytest

from ledger import Campaign, Refused
from tests.support import play

TOWN = """
init T --game harn
character add Ylsa --npc
harn sheet Ylsa --skill runecraft=5 --attr will=1
character add Bran
harn sheet Bran
"""
# Each casting has about one chance in five of Aural Shock.
SCRIPT = "harn runecast Ylsa Bran --scale near\n" * 120 + "note Done"


@pytest.mark.parametrize("dice", [None, Random(1)])
def test_a_barred_script_gets_the_same_dice_again(tmp_path, dice):
    with Campaign.create(tmp_path / "a.db", TOWN, dice=dice) as opened:
        told = []
        for _ in range(2):
            with pytest.raises(Refused) as caught:
                opened.run(SCRIPT)
            told.append(str(caught.value))
    assert told[0] == told[1] and "--barred skip" in told[0]


@pytest.mark.parametrize(("how", "last"), [("skip", "note"), ("stop", "harn runecast")])
def test_the_gm_skips_the_barred_lines_or_keeps_what_came_before(campaign, tmp_path, how, last):
    play(TOWN).save_as(tmp_path / "a.db")
    (tmp_path / "s.play").write_text(SCRIPT)
    refusal = campaign("run s.play", expect=1).err
    shock, barred, *_ = campaign(f"run s.play --barred {how} --json").json["warnings"]
    assert shock.partition(":")[0] in refusal and "which bars Runecasting" in barred
    assert campaign("log --last 1 --json").json[0]["kind"] == last


def test_a_script_says_that_there_was_a_choice_of_cards(game):
    line = 'harn tarot Orsin Bran --dice "test=5 d12=1,9 d6=1,2"'
    (warning,) = game.campaign.run(line, dry_run=True)["warnings"]
    assert "There was a choice" in warning and "card=2 keeps The Wyrm" in warning
    assert game.run(f"{line} --choose card=1")["warnings"] == []
