"""A workbook is read as the GM sees it, and our own CSV comes back as it went."""

import csv
from pathlib import Path

import pytest
from openpyxl import Workbook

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
