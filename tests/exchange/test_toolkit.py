import json

import pytest

from ledger.base.errors import BadInput
from tests.support import options, play

KAEL = {
    "id": "k1",
    "name": "Kael",
    "body": 2,
    "attributes": {"body": 4, "mind": 3, "soul": 2, "presence": 0},
    "skills": {"melee": 2, "lore": 0},
    "totalXp": 40,
    "xp": 5,
    "fatigue": 2,
    "obligation": 9,
    "complications": ["Hunted", {"name": "In debt"}],
    "talents": [{"name": "Second Wind", "cost": 4}],
    "symbols": ["p1"],
    "symbolStates": {"p1": "compromised"},
}
BACKUP = {
    "passwordHash": "PRIVATE",
    "chatMessages": [{"text": "PRIVATE"}],
    "campaign": {
        "safety": {"lines": "PRIVATE"},
        "state": {"campaignTimers": [{"name": "Winter", "segments": 6, "current": 0}]},
    },
    "characters": [KAEL],
    "timers": [{"name": "Alarm", "segments": 4, "current": 1}],
    "gm": {"sbBank": 3},
    "patrons": {"cosmic": [{"id": "p1", "name": "Ikasha"}], "obligation": {"default-character": {"p1": 5}}},
}


@pytest.fixture
def game():
    return play("init Test --game edge")


@pytest.fixture
def bring(game, tmp_path):
    def bring(document, **given):
        (tmp_path / "file").write_text(document if isinstance(document, str) else json.dumps(document))
        return game.do(["import", "edge", str(tmp_path / "file"), *options(**given)])

    return bring


def test_values_come_as_they_stand(game, bring):
    done = bring(BACKUP)
    sheet = game.state.called("Kael").sheets["edge"]
    assert sheet.attributes == {"body": 2, "wits": 3, "spirit": 2, "presence": 0}
    assert (sheet.fatigue, sheet.harm, sheet.obligation) == (2, 0, {"Ikasha": 5})
    assert (sheet.xp, sheet.xp_spent, sheet.complications, sheet.skills) == (40, 0, 2, {"Melee": 2})
    assert list(sheet.possessions) == ["Second Wind", "Symbol of Ikasha"]
    assert "Compromised" in json.dumps(game.show("Kael"))
    assert {name: clock.filled for name, clock in game.state.clocks.items()} == {"Alarm": 1, "Winter": 0}
    assert game.value("campaign", "edge.story_beats") == 3
    assert any("Presence 0" in warning for warning in done["warnings"])


def test_what_a_character_holds_comes_at_no_cost(game, bring):
    holds = {
        "magicPath": "runekeeper",
        "patron": "Ikasha",
        "assets": [{"name": "Safehouse", "tier": "Standard"}],
        "followers": [{"name": "Pell", "cap": 2}],
        "equipment": [{"name": "Lantern", "cost": 1.0}],
        "armorType": "light",
        "bonds": [{"name": "Vex"}],
        "repertoire": ["Hush"],
    }
    done = bring([{"name": "Kael", "body": 2, "xp": 30, "xpSpent": 28} | holds])
    sheet = game.state.called("Kael").sheets["edge"]
    prices = {name: thing.xp for name, thing in sheet.possessions.items()}
    assert prices == {"Safehouse": 8, "Pell": 4, "Lantern": 1, "Light armor": 4}
    assert (sheet.patron, list(sheet.bonds), list(sheet.songs)) == ("Ikasha", ["Vex"], ["Hush"])
    assert (sheet.xp_spent, done["left_out"]) == (28, ["Kael: magicPath"])


def test_nothing_private_reaches_the_journal_or_the_report(game, bring):
    done = bring(BACKUP)
    assert "PRIVATE" not in str([done, *game.rows()])


def test_a_later_backup_brings_only_what_changed(game, bring):
    last = bring(BACKUP)["entry"]
    assert bring(BACKUP)["entry"] == last
    later = BACKUP | {"characters": [KAEL | {"boons": 2}], "gm": {"sbBank": 4}}
    done = bring(later | {"timers": [{"name": "Alarm", "segments": 4, "current": 3}]})
    assert done["entry"] == last + 3
    assert game.value("Kael", "edge.boons") == 2
    assert (game.state.clocks["Alarm"].filled, game.value("campaign", "edge.story_beats")) == (3, 4)


@pytest.mark.parametrize(
    "document",
    [
        [{"name": "Vex", "body": 3, "patron": "Ikasha", "obligation": 2}],
        "name: Vex\nbody: 3\npatron: Ikasha\nobligation: 2\n",
        {
            "identity": {"name": "Vex", "patron": "Ikasha"},
            "attributes": {"Body": 3},
            "resources": {"obligation": 2},
        },
    ],
)
def test_each_layout_of_a_character(game, bring, document):
    bring(document)
    assert game.value("Vex", "edge.obligation") == {"Ikasha": 2}
    assert game.state.called("Vex").sheets["edge"].attributes == {"body": 3}


def test_obligation_that_could_be_anyones_is_left_out(game, bring):
    done = bring(BACKUP | {"characters": [KAEL, KAEL | {"id": "k2", "name": "Vex"}]})
    assert any("default-character" in line for line in done["left_out"])
    assert game.value("Vex", "edge.obligation") == {"Unnamed patron": 9}


def test_every_bad_character_is_listed(game, bring):
    with pytest.raises(BadInput, match=r"(?s)Vex: .*body.*Pell: .*skills"):
        bring([KAEL, {"name": "Vex", "body": "strong"}, {"name": "Pell", "body": 1, "skills": 3}])
    assert game.latest == 1
