"""The campaign as plain tables."""

import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from tests.support import ROOT, play

STORY = """
init T --game harn --date "1 Kelen 720"                          # 1
character add Bran                                               # 2
harn sheet Bran --fp 3                                           # 3
character add Morgath --npc --secret                             # 4
character add Ylsa --npc                                         # 5
harn sheet Ylsa --skill astrology=87                             # 6
session start --played 2026-01-10                                # 7
roll 2d6 --by Bran --dice 2,5 --note "'); DROP TABLE dice; --"   # 8
harn fp spend Bran 1 --secret --note "The curse bites"           # 9
session end --dice Bran=9                                        # 10: 9 beats 2
note Forgotten --before 8                                        # 11
"""


@pytest.fixture
def exported(campaign, tmp_path):
    play(STORY).save_as(tmp_path / "game.db")

    def query(sql, options=""):
        campaign(f"export --format sqlite --out tables.db {options}")
        with closing(sqlite3.connect("tables.db")) as database:
            return database.execute(sql).fetchall()

    return query


def test_entries_are_in_story_order_with_their_sessions(exported):
    assert exported("SELECT entry, played FROM entries JOIN sessions USING (session) ORDER BY position") == [
        (number, "2026-01-10") for number in (7, 11, 8, 9, 10)
    ]
    assert exported("SELECT outcome, note FROM entries WHERE entry = 8") == [("7", "'); DROP TABLE dice; --")]


def test_dice_and_changes(exported):
    assert exported("SELECT entry, label, sides, face FROM dice ORDER BY id") == [
        (8, "roll", 6, 2),
        (8, "roll", 6, 5),
        (10, "Bran", 10, 9),
    ]
    assert exported("SELECT entry, amount, total FROM changes WHERE path = 'harn.fp' ORDER BY id") == [
        (3, 3, 3),
        (9, -1, 2),
        (10, 1, 3),
    ]
    assert exported("SELECT sheet ->> '$.harn.fp' FROM characters WHERE name = 'Bran'") == [(3,)]


def test_the_players_tables_hold_no_secret_even_over_the_gms(exported):
    assert len(exported("SELECT * FROM characters")) == 3
    assert exported("SELECT name, sheet IS NULL FROM characters", "--player") == [("Bran", 0), ("Ylsa", 1)]
    data = Path("tables.db").read_bytes()
    assert [word for word in (b"Morgath", b"curse", b"Astrology") if word in data] == []


@pytest.mark.parametrize("options", ["", "--player", "--character Bran", "--as-of entry:8"])
def test_every_reference_leads_somewhere(exported, options):
    assert exported("PRAGMA foreign_key_check", options) == []


def test_every_column_is_explained_in_the_file_and_in_the_manual(exported):
    columns = "SELECT t.name, c.name FROM sqlite_master t, pragma_table_info(t.name) c WHERE t.type = 'table'"
    assert set(exported(columns)) <= set(
        exported("SELECT table_name, column_name FROM about WHERE meaning != ''")
    )
    manual = (ROOT / "docs" / "export.md").read_text("utf-8")
    assert [pair for pair in exported(columns) if not all(f"`{name}`" in manual for name in pair)] == []


def test_it_never_replaces_a_journal_and_is_never_taken_for_one(campaign, exported, tmp_path):
    exported("SELECT 1")
    before = Path("game.db").read_bytes()
    assert "left as it is" in campaign("export --format sqlite --out game.db", expect=2).err
    assert "--out FILE" in campaign("export --format sqlite", expect=2).err
    assert Path("game.db").read_bytes() == before
    assert campaign("show --json").json["campaign"] == "T"
