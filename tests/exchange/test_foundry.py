import json

import pytest

from ledger.base.errors import BadInput
from tests.support import options, play


def item(kind, name, **system):
    return {"type": kind, "name": name, "system": system}


def born(date):
    return f"<table><tr><td><b>Birthdate</b></td>\n<td style='x'><p>{date}</p></td></tr></table>"


HM3 = {
    "name": "Odo",
    "type": "character",
    "system": {
        "sunsign": "Hirin",
        "biography": born("15&nbsp;Kelén 700"),
        "abilities": {
            "stamina": {"base": "11"},
            "aura": {"base": 13},
            "will": {"base": 0},
            "smell": {"base": 8},
        },
    },
    "items": [
        item("skill", "Hidework", type="Craft", masteryLevel=40, effectiveMasteryLevel=0),
        item("skill", "Falchion (Sword)", type="Combat", masteryLevel=61),
        item("Skill", "Survival", type="Craft", masteryLevel=30),
        item("skill", "Oratory", type="Communication", masteryLevel=22),
        item("weapongear", "Falchion"),
    ],
}
SOHL = {
    "name": "Ylsa",
    "type": "entity",
    "system": {"biography": born("15 Kelen 700")},
    "items": [
        item("trait", "Aura", intensity="attribute", abbrev="aur", textValue="16"),
        item("trait", "Basic Fate", abbrev="fate", textValue="50"),
        item("skill", "Singing", subType="craft", masteryLevelBase=35),
        item("skill", "Runic", subType="script", masteryLevelBase=20),
        item("mysticalability", "Prescience", masteryLevelBase=44),
        item("mysticalability", "Fire Dart", masteryLevelBase=44),
        item("mystery", "Premonition", subType="fate", charges={"value": 3, "max": 0}),
    ],
}
BEING = {"name": "Pell", "type": "being", "items": [item("attribute", "Will", shortcode="wil", scoreBase=9)]}


@pytest.fixture
def game():
    return play('init Test --game harn --date "1 Kelen 720"')


@pytest.fixture
def bring(game, tmp_path):
    def bring(document, **given):
        (tmp_path / "actor.json").write_text(json.dumps(document))
        return game.do(["import", "foundry", str(tmp_path / "actor.json"), *options(**given)])

    return bring


@pytest.mark.parametrize("key", ["system", "data"])
def test_an_hm3_actor_comes_in_under_the_books_names(game, bring, key):
    done = bring(json.loads(json.dumps(HM3).replace('"system"', f'"{key}"')))
    assert game.value("Odo", "harn.attributes") == {"Endurance": 11, "Aura": 13}
    skills = {"Hideworking": 40, "Melee (Falchion)": 61, "Survival": 30, "Oratory": 22}
    assert game.value("Odo", "harn.skills") == skills
    assert game.value("campaign", "harn.skill_groups") == {"Oratory": "social"}
    assert game.value("Odo", "harn.sunsign") == "Hirin"
    assert any("falls under Feneri" in warning for warning in done["warnings"])
    assert done["left_out"] == ["Odo's attributes Smell", "Odo's items of type weapongear (1)"]


def test_both_sohl_layouts_come_in(game, bring):
    done = bring([SOHL, BEING, {"name": "Chest", "type": "container"}])
    assert (game.value("Ylsa", "harn.fp"), game.value("Ylsa", "harn.sunsign")) == (3, "Feneri")
    assert game.value("Ylsa", "harn.skills") == {"Singing": 35, "Script: Runic": 20, "Prescience": 44}
    assert game.value("Pell", "harn.attributes") == {"Will": 9}
    assert "Ylsa's powers Fire Dart" in done["left_out"]
    assert "Chest" in done["left_out"][-1]


def test_a_second_run_does_not_undo_play(game, bring):
    bring(SOHL)
    game.do("harn fp spend Ylsa 1")
    assert bring([SOHL, BEING])["skipped"] == 1
    assert game.value("Ylsa", "harn.fp") == 2


def test_what_the_sheet_cannot_hold_is_left_out(game, bring):
    strange = HM3 | {"system": HM3["system"] | {"sunsign": "The Ox", "biography": born("15 Kelen")}}
    left_out = "\n".join(bring([strange, SOHL], npc=True)["left_out"])
    for what in ("Odo's sunsign", "Odo's birth date", "Ylsa's Fate Points"):
        assert what in left_out
    assert game.state.called("Ylsa").npc


@pytest.mark.parametrize(
    ("document", "cause"),
    [
        ({"name": "Elf", "type": "character", "_stats": {"systemId": "dnd5e"}}, "holds no actor"),
        ([SOHL, SOHL], "same name"),
        ([SOHL, BEING | {"name": ""}], "actor 2: It has no name"),
        ([SOHL, BEING | {"items": [item("attribute", "Will", scoreBase="high")]}], "Pell: .*scoreBase"),
    ],
)
def test_a_bad_file_records_nothing(game, bring, document, cause):
    with pytest.raises(BadInput, match=cause):
        bring(document)
    assert game.latest == 1
