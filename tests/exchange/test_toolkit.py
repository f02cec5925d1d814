import json

import pytest

from ledger import BadInput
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
    assert (sheet.xp_spent, done["left_out"]) == (28, [])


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


def test_the_desktop_tools_text_is_kept_as_a_note_once(game, bring):
    ula = {"identity": {"name": "Ula"}, "attributes": {"body": 2}, "bonds": "1 Bond(s) taken", "talents": ""}
    done = bring(ula | {"strings": "A key\nA debt"})
    assert (game.value("Ula", "edge.attributes.body"), game.value("Ula", "edge.bonds")) == (2, [])
    assert [each["title"] for each in game.campaign.log()[-2:]] == [
        "Note on Ula: Bonds: 1 Bond(s) taken",
        "Note on Ula: Strings: A key\nA debt",
    ]
    assert (done["left_out"], bring(ula)["entry"]) == ([], done["entry"])


@pytest.mark.parametrize(
    ("equipment", "classes"),
    [
        (["Light Armor"], {"Light Armor": "light"}),
        (["Rope", {"name": "Leather armour (light)"}], {"Rope": None, "Leather armour (light)": "light"}),
        (
            ["Heavy armor", "Light crossbow"],
            {"Heavy armor": None, "Light crossbow": None, "Light armor": "light"},
        ),
    ],
)
def test_armor_among_the_equipment_is_the_armor_that_is_worn(game, bring, equipment, classes):
    done = bring({"name": "Ula", "body": 2, "armorType": "light", "equipment": equipment})
    items = game.value("Ula", "edge.items")
    assert ({name: each.get("armor") for name, each in items.items()}, done["left_out"]) == (classes, [])


def test_a_shield_and_rites_come_in(game, bring):
    rites = ["Hush", {"name": "Veil", "obligation": 2, "tier": "Standard"}]
    held = {"shieldType": "heater", "equipment": ["Oak shield"], "rites": rites}
    bring({"name": "Ula", "body": 2, "patron": "Ikasha"} | held)
    assert game.value("Ula", "edge.items") == {
        "Oak shield": {"xp": 8, "state": "Maintained", "shield": "heater"}
    }
    assert game.value("Ula", "edge.rites") == {
        "Hush": {"patron": "Ikasha", "cost": 1, "tier": "low"},
        "Veil": {"patron": "Ikasha", "cost": 2, "tier": "standard"},
    }


@pytest.mark.parametrize(
    ("extra", "listed"),
    [
        ({"newInNextVersion": {"deep": [1]}}, "newInNextVersion"),
        ({"resources": {"momentum": 2, "harm": 1, "leash": 0}}, "resources.momentum"),
        ({"attributes": {"body": 4, "wits": 2}}, "attributes.body"),
        ({"totalXp": 40, "xp": 5}, "xp"),
        ({"armorType": "mythic", "shieldType": "none"}, "armorType"),
        ({"bonds": [{"name": "Vex", "desc": "A cell"}, {"name": "Pell", "desc": "A debt"}]}, "bonds[].desc"),
        ({"talents": [{"name": "Knack", "cost": "3-5"}]}, "talents[].cost"),
        ({"assets": [{"name": "Inn"}, {"name": "Inn", "size": "major"}]}, "assets[]"),
        ({"symbolStates": {"Mab": "compromised"}}, "symbolStates"),
        ({"rites": {"Veil": {"cost": 2}}}, "rites"),
        ({"rites": ["Of no patron"]}, "rites"),
    ],
)
def test_a_value_that_is_not_read_is_listed(bring, extra, listed):
    document = {"name": "Ula", "body": 2} | extra
    assert bring(document)["left_out"] == bring(document)["left_out"] == [f"Ula: {listed}"]


def test_the_rest_of_a_backup_is_listed_by_key(bring):
    assert bring(BACKUP | {"npcs": [], "gm": {"sbBank": 3, "plan": "PRIVATE"}})["left_out"] == [
        "Kael: attributes.body, the names of complications, id, obligation and xp",
        "The backup's campaign.safety, chatMessages, gm.plan and passwordHash",
    ]


def test_a_clock_with_no_name_is_left_out(bring):
    done = bring({"characters": [{"name": "Ula", "body": 2}], "timers": [{"segments": 4}]})
    assert done["left_out"] == ["A clock with no name"]
