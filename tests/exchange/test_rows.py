import io
import zipfile
from datetime import datetime

import pytest
from openpyxl import Workbook

from ledger import BadInput, Refused
from tests.support import options, play

PARTY = """
init Test --game harn --date "1 Kelen 720"
character add Bran
character add Zoë
harn sheet Bran --sunsign Hirin --skill dodge=50 --fp 1
harn sheet Zoë --sunsign Tai --fp 1
"""
CHANGES = "Date,Character,Points,Note\n7 Kelen 720,Bran,-3,Fell\n3 Kelen 720,Bran,2,Won\n3 Kelen 720,Zoë,1,\n"
SIGNED = "harn fp gain|spend"


@pytest.fixture
def game():
    return play(PARTY)


@pytest.fixture
def rows(game, tmp_path):
    def rows(content, command=SIGNED, *mappings, switches=(), into=game, **given):
        path = tmp_path / "rows.csv"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        words = [*(f"--map={each}" for each in mappings), *options(**given, **dict.fromkeys(switches, True))]
        return into.do(["import", "rows", str(path), f"--as={command}", *words])

    return rows


def workbook(**sheets):
    book, data = Workbook(), io.BytesIO()
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book.save(data)
    return data.getvalue()


def fate(game):
    return game.value("Bran", "harn.fp"), game.value("Zoë", "harn.fp")


SAVED = {
    "clean": CHANGES,
    "marked": CHANGES.encode("utf-8-sig"),
    "utf-16 tabs": CHANGES.replace(",", "\t").encode("utf-16"),
    "windows": CHANGES.replace("\n", "\r\n"),
    "semicolons": "sep=;\n" + CHANGES.replace(",", ";").replace(";2;", ";2,00;"),
    "titled": "Fate, by date\n\n" + CHANGES.replace("\n", "\n,,,\n") + "Total,,0\n",
    "typed": CHANGES.upper()
    .replace("-3", "−3")
    .replace(",2,", ", +2 ,")
    .replace("FELL", "“Fell”")
    .replace("WON", "Won"),
    "numeric dates": CHANGES.replace("7 Kelen 720", "720/3/7"),
    "xlsx": workbook(Key=[["Notes"]], Fate=[line.split(",") for line in CHANGES.splitlines()]),
}


@pytest.mark.parametrize("saved", SAVED)
def test_a_file_is_the_same_however_it_was_saved(game, rows, saved):
    assert rows(SAVED[saved])["entries"] == [6, 8]
    assert fate(game) == (0, 2)
    assert game.show()["date"] == "7 Kelen 720"
    assert rows(CHANGES)["skipped"] == 3


def test_identical_rows_count_and_only_new_ones_are_added(game, rows):
    rows("who,points\nBran,1\nBran,1")
    done = rows("who,points\nBran,1\nBran,1\nBran,1")
    assert (done["imported"], done["skipped"], fate(game)) == (1, 2, (4, 1))
    game.do("undo")
    assert rows("who,points\nBran,1\nBran,1\nBran,1")["imported"] == 1
    assert rows("who,points\nZoë,1\nBran,1", again=True)["imported"] == 2


def test_a_date_without_a_year_is_not_imported_again_next_year(game, rows):
    rows("date,who,points\n3 Kelen,Bran,1")
    game.do("time advance 360d")
    assert rows("date,who,points\n3 Kelen,Bran,1")["skipped"] == 1


def test_a_dry_run_records_nothing(game, rows):
    assert rows(CHANGES, dry_run=True)["entries"] == [6, 8]
    assert game.latest == 5


def test_all_bad_rows_are_listed_and_none_is_recorded(game, rows):
    with pytest.raises(BadInput) as caught:
        rows("Date,Who,Points\n2 Kelen,Bran,1\n2 Kelen,Brann,1\n31 Kelen,Bran,1\n,Bran,1\n2 Kelen,Bran,1,5")
    causes = ["row 3: There is no character", "row 4: There is no day 31", "row 5: Its date", 'row 6: "5"']
    assert [cause in line for cause, line in zip(causes, str(caught.value).splitlines(), strict=False)] == [
        True
    ] * 4
    assert game.latest == 5


def test_sheets_add_their_characters(game, rows):
    text = 'Name,Aura,attr.will,Skill Dodge,Hair\n"Odo ""Ash"" Venn",12,9,53,red\n--npc,,,40,\nbran,14,,,'
    done = rows(text, "harn sheet --sunsign Lado", "Aura=attr.aura", npc=True)
    assert game.value('Odo "Ash" Venn', "harn.attributes") == {"Aura": 12, "Will": 9}
    assert game.value("--npc", "harn.skills") == {"Dodge": 40}
    assert [each.npc for each in game.state.characters.values()] == [False, False, True, True]
    assert "Hair" in done["left_out"][0]


def test_a_date_column_goes_to_the_commands_own_date(game, rows):
    rows("Reader,Querent,Date,Increase\nZoë,Bran,20 Peonu 720,2", "harn past astromancy")
    assert "20 Kelen 720" in [due["date"] for due in game.due()]
    assert game.show()["date"] == "1 Kelen 720"


@pytest.mark.parametrize("quoted", ["“Odo Venn”", "”Odo Venn”", "„Odo Venn“"])
def test_the_command_may_have_any_languages_curly_quotes(game, rows, quoted):
    game.do('character add "Odo Venn"')
    rows("FP\n4", f"harn sheet {quoted}")
    assert game.value("Odo Venn", "harn.fp") == 4


def test_dice_are_never_invented(game, rows):
    text = "Who,Dice\nBran,37\nBran,"
    with pytest.raises(BadInput, match="row 3: The rules call for roll"):
        rows(text, "roll d100")
    rows(text, "roll d100", switches=["roll_rest"])
    assert [entry["dice"][0]["source"] for entry in game.ask("log --last 2")] == ["typed", "ledger"]


def test_a_row_on_the_day_a_session_began_needs_its_session(game, rows):
    game.run("session start\ntime advance 2d\nsession end --absent Bran --absent Zoë\ntime advance 5d")
    text = "Date,Who,Points\n1 Kelen 720,Bran,1\n5 Kelen 720,Zoë,1"
    with pytest.raises(BadInput, match="row 2: Session 1 began"):
        rows(text)
    rows(text, session=1)
    assert fate(game) == (2, 2)
    assert (
        rows("Date,Who,Points,Session\n1 Kelen 720,Bran,1,1\n5 Kelen 720,Zoë,1,\n3 Kelen 720,Zoë,2,1")[
            "skipped"
        ]
        == 2
    )
    assert fate(game) == (2, 4)


def test_a_past_row_that_changes_later_entries_needs_a_decision(game, rows):
    game.run("time advance 5d\ncheck Bran harn.fp 1")
    text = "Date,Who,Points\n2 Kelen 720,Bran,1"
    with pytest.raises(Refused, match="--keep"):
        rows(text)
    assert "1 later entry" in rows(text, switches=["keep"])["warnings"][0]
    assert fate(game) == (2, 1)


@pytest.mark.parametrize(
    ("content", "arguments", "cause"),
    [
        ("", [SIGNED], "is empty"),
        ("Who,Points", [SIGNED], "no rows"),
        ("Bran,1\nZoë,2", [SIGNED], "No column gives who and points"),
        ("Who,Name,Points\nBran,Bran,1", [SIGNED], "both give who"),
        (CHANGES, ["harn fp gain Bran", "Character=who"], "Both --as and the column"),
        (CHANGES, ["harn fp gain Bran"], "Both --as and the column"),
        (CHANGES, [SIGNED, "Pts=points"], "which the header lacks"),
        (CHANGES, [SIGNED, "Points=pionts"], "Did you mean points"),
        (CHANGES, ["harn fp gain"], r"row 2: -3 is not a gain.*gain\|spend"),
        ("Name,FP\n#REF!,1", ["harn sheet"], "row 2: A cell holds the error #REF!"),
        (CHANGES, ["undo"], "cannot be undo"),
        (CHANGES, ["character add|retire"], "not a pair"),
        ('Who,Points\n"Bran,1\nZoë,2', [SIGNED], "row 2: A cell opens a quote"),
        (b"\xd0\xcf\x11\xe0", [SIGNED], "old .xls"),
        (SAVED["xlsx"][:300], [SIGNED], "damaged"),
        (
            workbook(A=[["Who", "Points"], ["Bran", "=1+1"]]),
            [SIGNED],
            "row 2: A cell holds a formula with no saved value",
        ),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_an_unusable_file_or_command_is_refused_with_its_cause(rows, content, arguments, cause):
    with pytest.raises(BadInput, match=cause):
        rows(content, *arguments)


def test_a_workbook_that_unpacks_too_far_is_refused(rows, monkeypatch):
    monkeypatch.setattr("ledger.base.limits.FILE_BYTES", 1_000_000)
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/sharedStrings.xml", " " * 1_000_001)
    with pytest.raises(BadInput, match="unpacks"):
        rows(data.getvalue())


def test_a_workbooks_dates_and_numbers_are_read_as_shown(rows):
    game = play("init Test --calendar gregorian --date 1925-01-01\ncounter add Dollars")
    data = workbook(
        Old=[["Amount"], [9]], New=[["Date", "Amount", "Sum"], [datetime(1925, 2, 3), 4.0, "=B2"]]
    )
    rows(data, "counter gain Dollars", sheet="new", into=game)
    assert game.show()["date"] == "3 February 1925"
    assert game.state.counters["Dollars"].value == 4


def test_the_command_line_reports_in_json(game, tmp_path, campaign):
    game.save_as(tmp_path / "test.db")
    (tmp_path / "fate.csv").write_text("PC,Change,Mood\nBran,2,glad")
    done = campaign(f"import rows fate.csv --as '{SIGNED}' --map Change=points --json").json
    assert (done["entries"], done["imported"], len(done["left_out"])) == ([6, 6], 1, 1)
