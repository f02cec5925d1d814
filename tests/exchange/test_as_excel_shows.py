"""A workbook is read as the GM sees it, and our own CSV comes back as it went."""

import csv
import zipfile
from datetime import time, timedelta
from pathlib import Path

import pytest
from openpyxl import Workbook

from ledger import BadInput
from ledger.app.imports.number_formats import shown_number
from tests.support import play


@pytest.fixture
def begun(campaign, tmp_path):
    play("init A\ncounter add silver").save_as(tmp_path / "a.db")


def test_hidden_sheets_merged_cells_and_excels_own_spellings(campaign, begun):
    book = Workbook()
    book.active.sheet_state, seen = "hidden", book.create_sheet("Seen")
    book.active.append(["name", "amount", "note", "secret", "on"])
    book.active.append(["silver", 99])
    seen.append(["name", "amount", "note", "secret"])
    seen.append(["silver", 3.0000000000000004, "One_x000D_\nTwo", "yes"])
    seen.append(["silver", "1,200"])
    seen.merge_cells("D2:D3")
    book.active = seen
    book.save("rows.xlsx")
    campaign("import rows rows.xlsx --as 'counter gain'")
    log = campaign("log --json").json[2:]
    assert [(each["title"], each["note"], each["secret"]) for each in log] == [
        ("3 silver gained", "One\nTwo", True),
        ("1200 silver gained", None, True),
    ]


def test_a_guarded_note_comes_back_as_it_was(campaign, begun):
    campaign("counter gain silver 3 --note '-3 hp'")
    *_, row = csv.DictReader(campaign("export --format csv --semicolons").out.splitlines(), delimiter=";")
    assert row["note"] == "'-3 hp"
    Path("rows.csv").write_text(f"name,amount,note\nsilver,1,{row['note']}")
    campaign("import rows rows.csv --as 'counter gain'")
    assert campaign("log --json").json[-1]["note"] == "-3 hp"


@pytest.mark.parametrize(
    ("value", "number_format", "shown", "bare"),
    [
        (5, '"£"#,##0.00', "£5.00", "5.00"),
        (1200, "[$£-809]#,##0", "£1200", "1200"),
        (25, '0" gp"', "25 gp", "25"),
        (25, r"General\ \g\p", "25 gp", "25"),
        (0.45, "0%", "45%", "45"),
        (2.5, "0", "3", "3"),
        (2.5, "General", "2.5", "2.5"),
        (7, "000", "007", "007"),
        (12000, '0,"k"', "12k", "12000"),
        (-200, "#,##0_);[Red](#,##0)", "-200", "-200"),
        (0, '_("£"* #,##0_);_("£"* (#,##0);_("£"* "-"??_);_(@_)', "£0", "0"),
        (1, '"Yes";;"No"', "Yes", "1"),
        (5, '[>=100]0" gp";0" sp"', "5 sp", "5"),
    ],
)
def test_a_number_is_what_its_cell_shows(value, number_format, shown, bare):
    found = shown_number(value, number_format)
    assert (found, found.bare) == (shown, bare)


def imported(game, folder, command, *rows, dress=lambda sheet: None):
    book = Workbook()
    for number, row in enumerate(rows, 1):
        for column, cell in enumerate(row, 1):
            value, number_format = cell if isinstance(cell, tuple) else (cell, "General")
            book.active.cell(number, column, value).number_format = number_format
    dress(book.active)
    book.save(folder / "rows.xlsx")
    return game.do(["import", "rows", str(folder / "rows.xlsx"), "--as", command])


def test_coins_per_cents_and_durations_mean_what_they_show(tmp_path):
    game = play('init A --game harn --date "1 Kelen 720"\ncharacter add Bo\ncounter add Gold')
    imported(game, tmp_path, "purse gain Bo", ["Amount"], [(5, '"£"0.00')], [(3, '0"d"')])
    imported(game, tmp_path, "counter gain Gold", ["Amount"], [(25, '0" gp"')])
    imported(game, tmp_path, "harn sheet Bo", ["skill.dodge"], [(1, "0%")])
    imported(
        game, tmp_path, "time advance", ["Span"], [(timedelta(hours=36), "[h]:mm")], [(time(12), "h:mm")]
    )
    assert (game.state.called("Bo").purse, game.state.counters["Gold"].value) == (5 * 240 + 3, 25)
    assert (game.value("Bo", "harn.skills"), game.show()["date"]) == ({"Dodge": 100}, "3 Kelen 720")


@pytest.mark.parametrize("cell", ["#ERROR!", "#CALC!", "#N/A", "#¡VALOR!", "Err:502", (125, '0"gp "00"cp"')])
def test_a_cell_that_shows_no_value_is_a_bad_row(tmp_path, cell):
    with pytest.raises(BadInput, match="row 2: A cell holds"):
        imported(play("init A"), tmp_path, "character add", ["Name"], [cell])


def test_hidden_rows_wait_until_they_are_shown_and_hidden_columns_are_told(tmp_path):
    def hide(sheet):
        sheet.row_dimensions[3].hidden = sheet.column_dimensions["B"].hidden = True

    game, rows = play("init A\ncounter add Gold"), (["Amount", "Note"], [1, "Toll"], [10, "Hoard"])
    done = imported(game, tmp_path, "counter gain Gold", *rows, dress=hide)
    assert "rows: 3." in done["left_out"][0] and '"Note" is hidden' in done["warnings"][0]
    assert game.state.counters["Gold"].value == 1
    imported(game, tmp_path, "counter gain Gold", *rows)
    assert imported(game, tmp_path, "counter gain Gold", *rows, dress=hide)["imported"] == 0
    assert game.state.counters["Gold"].value == 11


def test_an_opendocument_file_is_called_what_it_is(tmp_path):
    with zipfile.ZipFile(path := tmp_path / "rows.ods", "w") as archive:
        archive.writestr("content.xml", "<a/>")
    assert "OpenDocument" in str(play("init A").rejected(["import", "rows", str(path), "--as", "note"]))
