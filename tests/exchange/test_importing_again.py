"""A file that is imported again loses nothing, counts nothing twice, and undoes no correction."""

import json

import pytest

from ledger import BadInput, Refused
from ledger.app.imports.versions import Versions
from tests.support import play

PARTY = """
init Test --game harn --game edge --date "1 Kelen 720"
character add Bran
character add Zoë
harn sheet Bran --fp 1
harn sheet Zoë --fp 1
thread open Debt
"""
SHEET = "Date,Who,Points,Note,Secret\n3 Kelen 720,Bran,2,Savd the reeve,\n5 Kelen 720,Zoë,1,wont tell,\n"


@pytest.fixture
def game():
    return play(PARTY)


@pytest.fixture
def rows(game, tmp_path):
    def rows(text, *words, name="fate.csv", command="harn fp gain|spend"):
        (tmp_path / name).write_text(text, encoding="utf-8")
        return game.do(["import", "rows", str(tmp_path / name), "--as", command, *words])

    return rows


@pytest.fixture
def bring(game, tmp_path):
    def bring(tool, document, *words):
        (tmp_path / "file.json").write_text(json.dumps(document))
        return game.do(["import", tool, str(tmp_path / "file.json"), *words])

    return bring


def fate(game):
    return game.value("Bran", "harn.fp"), game.value("Zoë", "harn.fp")


def with_bare_sources(monkeypatch):
    """As format 1 journals have them."""
    monkeypatch.setattr(
        Versions, "sources", lambda self, batch, rows: (row.bare_fingerprint for row, _ in rows)
    )


@pytest.mark.parametrize("bare", [False, True])
@pytest.mark.parametrize(
    ("old", "new", "entry", "said", "points"),
    [
        ("Savd", "Saved", 7, {"note": "Saved the reeve"}, (3, 2)),
        ("wont", "won't", 8, {"note": "won't tell"}, (3, 2)),
        ("wont tell", "", 8, {"note": None}, (3, 2)),
        ("reeve,", "reeve,yes", 7, {"secret": True}, (3, 2)),
        ("Bran,2", "Bran,4", 7, {"note": "Savd the reeve"}, (5, 2)),
        ("Bran,2", "Bran,-1", 7, {}, (0, 2)),
        ("Bran,2,Savd", "Zoë,3,Saved", 7, {"note": "Saved the reeve"}, (1, 5)),
        ("3 Kelen", "2 Kelen", 7, {"date": "2 Kelen 720"}, (3, 2)),
    ],
)
def test_an_edited_cell_is_asked_about_and_corrects_its_entry(
    game, rows, monkeypatch, bare, old, new, entry, said, points
):
    with monkeypatch.context() as patch:
        if bare:
            with_bare_sources(patch)
        rows(SHEET)
    assert rows(SHEET)["skipped"] == 2
    with pytest.raises(Refused, match=f"(?s)edit of #{entry}.*--update"):
        rows(edited := SHEET.replace(old, new))
    assert rows(edited, "--update")["corrected"] == [entry]
    assert said.items() <= game.ask(f"log {entry}").items() and fate(game) == points
    assert rows(edited)["skipped"] == 2


def test_a_rows_fingerprint_is_the_one_that_stored_journals_hold(game, rows, campaign, tmp_path):
    rows("Who,Points,Note\nBran,2,Won")
    game.save_as(tmp_path / "a.db")
    # SHA-256 of: ["harn fp gain", {"ask": ["=True"], "note": ["won"], "points": ["=2"], "who": ["bran"]}] 1
    rows("Who,Points,Note\nBran,2,Won")
    assert "row:c13df719d8441f2402ed63a26050be76" in campaign("export --format jsonl").out


def test_a_bare_row_is_known_though_its_entry_spells_it_otherwise(rows, monkeypatch):
    with monkeypatch.context() as patch:
        with_bare_sources(patch)
        rows("Who,Dice\nBran,37", command="roll d100")
    assert rows("Who,Dice\nBran,37", command="roll d100")["skipped"] == 1


@pytest.mark.parametrize("name", ["fate.csv", "mended.csv"])
def test_a_sheets_only_row_is_known_when_edited(rows, name):
    rows("Who,Points,Note\nBran,2,Savd the reeve")
    with pytest.raises(Refused, match="edit of #7"):
        rows("Who,Points,Note\nBran,2,Saved the reeve", name=name)


def test_a_row_that_only_looks_edited_can_be_new_and_is_not_asked_about_again(game, rows):
    rows(SHEET)
    rolling = SHEET.replace("3 Kelen", "6 Kelen")
    assert "#7" in rows(rolling, "--as-new")["warnings"][0]
    rows(rolling + "7 Kelen 720,Bran,2,Savd the reeve,\n")
    assert fate(game) == (7, 2)


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("week2.csv", "Bran,1\nZoë,1"),
        ("week2.csv", "Bran,1\nZoë,1\nZoë,3"),
        ("fate.csv", "Bran,1\nZoë,1"),
        ("fate.csv", "Bran,1"),
    ],
)
@pytest.mark.parametrize("date", ["", "today,"])
def test_an_undated_row_in_next_weeks_sheet_is_asked_about(game, rows, name, text, date):
    def sheet(text):
        return "Date," * bool(date) + "Who,Points" + f"\n{text}".replace("\n", f"\n{date}")

    rows(sheet("Bran,1\nZoë,1"))
    game.do("session start")
    with pytest.raises(Refused, match=r"(?s)Row 2 repeats #7.*--again"):
        rows(sheet(text), name=name)
    rows(sheet(text), "--again", name=name)
    assert fate(game)[0] == 3 and rows(sheet(text), name=name)["imported"] == 0


@pytest.mark.parametrize("name", ["fate.csv", "week2.csv"])
def test_next_weeks_dated_rows_need_no_question(game, rows, name):
    rows(SHEET)
    done = rows("Date,Who,Points,Note\n10 Kelen 720,Bran,2,Held the gate", name=name)
    assert (done["imported"], done["warnings"], fate(game)) == (1, [], (5, 2))


def test_an_update_leaves_what_the_gm_has_corrected(game, rows):
    rows(SHEET)
    game.run('amend 7 --with "harn fp gain Bran 3" --known-to Zoë\nvoid 8')
    assert rows(SHEET)["skipped"] == 2
    edited = SHEET.replace("2,Savd the reeve,", "4,Saved the reeve,no").replace("Zoë,1", "Zoë,2")
    held, voided = rows(edited, "--update")["left_out"]
    assert 'points from "3" to "4"' in held and "voided #8" in voided
    told = game.ask("log 7")
    assert (told["note"], told["secret"], fate(game)) == ("Saved the reeve", True, (4, 1))


def test_edits_are_one_correction_which_is_whole_or_nothing(game, rows):
    rows(SHEET + "6 Kelen 720,Bran,-1,Fell,\n")
    game.do("check Bran harn.fp 2")
    edited = SHEET.replace("wont", "won't") + "2 Kelen 720,Bran,-9,Fell,\n8 Kelen 720,Zoë,1,New,\n"
    with pytest.raises(Refused, match="row 4"):
        rows(edited, "--update")
    edited = edited.replace("-9", "-1").replace("Bran,2", "Bran,3")
    with pytest.raises(Refused, match="--keep"):
        rows(edited, "--update")
    assert rows(edited, "--update", "--keep")["corrected"] == [7, 8, 9]
    assert [each["entry"] for each in game.ask("log")][6:] == [9, 7, 8, 10, 14]
    assert fate(game) == (3, 3) and rows(edited)["skipped"] == 4
    game.do("undo")
    assert fate(game) == (2, 2) and game.ask("log 8")["note"] == "wont tell"


def test_emptying_a_secret_cell_gives_nothing_away(game, rows):
    rows(SHEET.replace("reeve,", "reeve,yes"))
    assert "amend 7" in rows(SHEET, "--update")["left_out"][0]
    assert game.ask("log 7")["secret"]


def test_an_emptied_note_leaves_the_gms_note(game, rows):
    rows(sheet := "Date,Who,Points,Note,GM note\n3 Kelen 720,Bran,2,Won,A trap\n")
    rows(sheet.replace("Won", ""), "--update")
    assert {"note": None, "gm_note": "A trap"}.items() <= game.ask("log 7").items()


def test_a_sheet_that_follows_a_rename_has_nothing_new(game, rows):
    rows(SHEET)
    game.do("character rename Bran Brandon")
    assert rows(SHEET.replace("Bran", "Brandon"))["skipped"] == 2


def test_an_edited_row_keeps_the_dice_that_the_ledger_rolled(game, rows):
    rows("Who,Note\nBran,Lsten", "--roll-rest", command="roll d1000")
    dice = game.ask("log 7")["dice"]
    rows("Who,Note\nZoë,Lsten", "--roll-rest", "--update", command="roll d1000")
    assert game.ask("log 7")["dice"] == dice and "Zoë" in game.ask("log 7")["title"]


SECRETS = "Who,Points,Known to,GM notes,Thread\nBran,2,Bran,A trap,Debt\n"


@pytest.mark.parametrize("bare", [False, True])
def test_columns_of_secrecy_are_read_and_reach_rows_that_came_in_without_them(game, rows, monkeypatch, bare):
    if bare:
        with monkeypatch.context() as patch:
            with_bare_sources(patch)
            rows("Who,Points\nBran,2")
    rows(SECRETS, *["--update"] * bare)
    told = game.ask("log 7")
    assert (told["gm_note"], told["thread"], fate(game)) == ("A trap", "Debt", (3, 1))
    seen = [7 in [each["entry"] for each in game.ask(f"log --seen-by {who}")] for who in ("Bran", "Zoë")]
    assert seen == [True, False]


@pytest.mark.parametrize("header", ["Hidden", "GM only", "Is secret", "Public?", "Visibility"])
def test_a_column_that_may_hide_a_row_is_never_just_left_out(game, rows, header):
    with pytest.raises(BadInput, match="who is to know"):
        rows(text := f"Who,Points,{header}\nBran,1,yes")
    rows(text, f"--map={header}=secret")
    assert game.ask("log 7")["secret"]


def test_a_character_whom_a_row_adds_is_as_secret_as_the_row(game, rows):
    rows("Name,FP,Known to\nOdo,1,Bran", command="harn sheet")
    assert "Odo" not in str(game.ask("log --seen-by Zoë"))


def actor(dodge=50, born="15 Kelen 700"):
    skill = {"type": "skill", "name": "Dodge", "system": {"type": "Combat", "masteryLevel": dodge}}
    system = {"sunsign": "Hirin", "birthdate": born, "abilities": {"aura": {"base": 13}}}
    return {"name": "Odo", "type": "character", "system": system, "items": [skill]}


@pytest.mark.parametrize("tool", ["rows", "foundry"])
def test_a_sheet_takes_only_what_changed_in_its_file(game, rows, bring, tool):
    def load(dodge, born="15 Kelen 700"):
        if tool == "foundry":
            return bring("foundry", actor(dodge, born=born))
        return rows(
            f"Name,Sunsign,Born,attr.aura,skill.dodge\nOdo,Hirin,{born},13,{dodge}", command="harn sheet"
        )

    load(50)
    game.run("amend 8 --secret\nharn sheet Odo --attr aura=9\ncharacter rename Odo Otho")
    for dodge in (55, 50):
        assert game.ask(f"log {load(dodge)['entry']}")["secret"]
        assert game.value("Otho", "harn.skills") == {"Dodge": dodge}
    game.do("harn sheet Otho --skill dodge=60")
    assert load(50)["skipped"] == 1
    load(50, born="15 Morgat 700")
    sheet = game.state.called("Otho").sheets["harn"]
    assert (sheet.attributes, sheet.skills, sheet.sunsign) == ({"Aura": 9}, {"Dodge": 60}, ["Hirin"])
    assert len(game.state.characters) == 3


def test_fate_points_kept_in_play_outlast_a_changed_skill(game, rows):
    rows("Name,FP,skill.dodge\nBran,4,50\nZoë,4,40", command="harn sheet")
    game.run("harn fp spend Bran 1\nharn fp spend Zoë 2")
    rows("Name,FP,skill.dodge\nBran,4,55\nZoë,4,40", command="harn sheet", name="party 2.csv")
    assert (fate(game), game.value("Bran", "harn.skills")) == ((3, 2), {"Dodge": 55})


def test_a_negative_rating_in_a_file_is_no_change_by(bring):
    with pytest.raises(BadInput, match="Dodge cannot be -5"):
        bring("foundry", actor(-5))
    with pytest.raises(BadInput, match="cannot be -1"):
        bring("edge", {"name": "Vex", "body": 2, "skills": {"melee": -1}})


def backup(filled=1, melee=1, bank=2):
    vex = {"name": "Vex", "body": 3, "boons": 2, "skills": {"melee": melee}}
    return {
        "characters": [vex],
        "timers": [{"name": "Alarm", "segments": 6, "current": filled}],
        "gm": {"sbBank": bank},
    }


def test_a_later_backup_undoes_no_play(game, bring):
    bring("edge", backup())
    game.run("edge sheet Vex --boons 4\nclock tick Alarm 1\nedge beats gain 1")
    bring("edge", later := backup(filled=2, melee=2, bank=3))
    game.run("clock tick Alarm 1\nedge beats spend 2 Rain")
    assert bring("edge", later)["net_changes"] == []
    sheet = game.state.called("Vex").sheets["edge"]
    assert (sheet.boons, sheet.skills, game.state.clocks["Alarm"].filled) == (4, {"Melee": 2}, 3)
    bring("edge", backup(bank=3))
    assert (game.value("Vex", "edge.skills"), game.state.clocks["Alarm"].filled) == ({"Melee": 1}, 1)


def test_a_clock_that_the_gm_renamed_does_not_come_back(game, bring):
    bring("edge", backup())
    game.do("rename Alarm Siren")
    assert "Alarm" in bring("edge", backup(filled=2))["left_out"][0]
    assert list(game.state.clocks) == ["Siren"]
