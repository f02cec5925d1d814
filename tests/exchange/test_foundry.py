import json

import pytest

from ledger import BadInput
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
    assert done["left_out"] == [
        "Odo's attributes with no score: Will",
        "Odo's attributes: Smell 8",
        "Odo's items of type weapongear: Falchion",
        "Odo's other fields: biography",
    ]


def test_both_sohl_layouts_come_in(game, bring):
    done = bring([SOHL, BEING, {"name": "Chest", "type": "container"}])
    assert (game.value("Ylsa", "harn.fp"), game.value("Ylsa", "harn.sunsign")) == (3, "Feneri")
    assert game.value("Ylsa", "harn.skills") == {"Singing": 35, "Script: Runic": 20, "Prescience": 44}
    assert game.value("Pell", "harn.attributes") == {"Will": 9}
    assert "Ylsa's powers: Fire Dart 44" in done["left_out"]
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


def with_system(actor, **parts):
    return actor | {"system": actor.get("system", {}) | parts}


def being(*items, **scores):
    attributes = [item("attribute", code, shortcode=code, scoreBase=score) for code, score in scores.items()]
    return BEING | {"items": [*items, *attributes]}


def unopened(name, formula, multiple, subtype="combat", **more):
    return item(
        "skill",
        name,
        subType=subtype,
        masteryLevelBase=None,
        skillBaseFormula=formula,
        initSkillMult=multiple,
        **more,
    )


@pytest.mark.parametrize("order", [("stamina", "endurance"), ("endurance", "stamina")])
def test_hm3_stamina_outranks_endurance(game, bring, order):
    scores = {"stamina": 11, "endurance": 14, "aura": 10}
    done = bring(with_system(HM3, abilities={name: {"base": scores[name]} for name in (*order, "aura")}))
    assert game.value("Odo", "harn.attributes")["Endurance"] == 11
    assert "Odo's attributes: Endurance 14" in done["left_out"]


@pytest.mark.parametrize(
    "parts",
    [
        {"biography": born("15 Kelen 700").replace("Birthdate", "Birthday")},
        {"biography": born("15 Kelen 700").replace("Birthdate", "Date of Birth:")},
        {"biography": "<p><b>Birthday:</b> 15 Kelen 700</p><p>Tall</p>"},
        {"biography": "<p>He hates his birthday.</p>" + born("15 Kelen 700")},
        {"dossier": born("15 Kelen 700")},
        {"birthdate": "15 Kelen 700"},
    ],
)
def test_a_birth_date_is_found_wherever_the_systems_keep_it(game, bring, parts):
    bring(with_system(BEING, **parts))
    assert game.value("Pell", "harn.born") == "15 Kelen 700"


def test_a_sohl_skill_with_no_ml_opens_at_a_multiple_of_its_base(game, bring):
    skills = [
        unopened("Melee", "sb(attr.dex, attr.agl)", 2),  # 12.5 rounds toward the first: 13
        unopened("Dodge", "@agl, @dex", 2),  # and here to 12
        unopened("Singing", "sb(attr.voi, attr.dex, attr.agl)", 3, "social"),  # 35 / 3 is nearest 12
        unopened("Headbutt", "sb(attr.dex)", 1, "combattechnique"),
        unopened("Law", "sb(attr.dex, attr.agl)", 0),
        unopened("Riding", "max(attr.dex, 4) + 1", 1),
    ]
    left_out = bring(being(*skills, dex=14, agl=11, voi=10))["left_out"]
    assert game.value("Pell", "harn.skills") == {"Melee": 26, "Dodge": 24, "Singing": 36, "Headbutt": 14}
    assert game.value("campaign", "harn.skill_groups") == {"Headbutt": "combat"}
    assert "Pell's skills and powers with no ML: Law" in left_out
    assert "Pell's skills whose ML comes from a formula that cannot be read: Riding" in left_out


def test_a_sohl_power_has_the_ml_of_its_skill(game, bring):
    power = item("mysticalability", "Prescience", assocSkillCode="trnc", masteryLevelBase=0)
    bring(being(power, item("skill", "Trance", shortcode="trnc", subType="mystical", masteryLevelBase=62)))
    assert game.value("Pell", "harn.skills") == {"Trance": 62, "Prescience": 62}


@pytest.mark.parametrize(
    ("system", "fp", "listed"),
    [
        ({"charges": {"value": None, "max": 0}}, 5, "Fate without a limit"),
        ({"charges": {"value": 0, "max": None}}, 5, "Fate without a limit"),
        ({"charges": {"value": 2, "max": 2}, "assocSkillCode": "melee"}, 5, "Luck (2 FP for melee)"),
        ({"charges": {"value": 0, "max": 0}}, 0, None),
    ],
)
def test_only_counted_fate_for_every_skill_is_fp(game, bring, system, fp, listed):
    left_out = "\n".join(bring(being(item("mystery", "Luck", subType="fate", **system)))["left_out"])
    assert game.value("Pell", "harn.fp") == fp
    assert listed in left_out if listed else "Luck" not in left_out


@pytest.mark.parametrize("text", ["hirintarael", "hirinTarael", "Hîrin-Táræl"])
def test_a_sohl_cusp(game, bring, text):
    bring(being(item("trait", "Sunsign", abbrev="ss", textValue=text)))
    assert game.value("Pell", "harn.sunsign") == "Hirin-Tarael"


def objects_in(value, path=()):
    if isinstance(value, dict):
        yield path
    for key, part in (
        value.items() if isinstance(value, dict) else enumerate(value) if isinstance(value, list) else ()
    ):
        yield from objects_in(part, (*path, key))


@pytest.mark.parametrize("actor", [HM3, SOHL])
def test_a_value_added_anywhere_is_listed_or_lies_in_something_that_is(bring, actor):
    for path in objects_in({"actors": [actor]}):
        place = document = json.loads(json.dumps({"actors": [actor]}))
        names = ["novelty"]
        for step in path:
            place = place[step]
            if step in ("abilities", "charges"):
                names.append(step)
            elif isinstance(place, dict) and place.get("name") in ("Falchion", "Basic Fate"):
                names.append(place["name"])
        place["novelty"] = 7
        left_out = "\n".join(bring(document, dry_run=True)["left_out"]).lower()
        assert any(name.lower() in left_out for name in names), path


def test_a_long_list_is_cut_short_with_a_count(bring):
    (gear,) = bring(being(*(item("miscgear", f"Nail {number}") for number in range(1, 26))))["left_out"]
    assert gear.endswith("Nail 20 and 5 more")


def test_other_fields_are_listed_in_order_unless_they_hold_nothing(bring):
    actor = with_system(BEING, move={"base": 80}, fatigue="0", gender="", age=31) | {"_id": "x1"}
    assert bring(actor)["left_out"] == ["Pell's other fields: age, move and Foundry's ids and filing"]
