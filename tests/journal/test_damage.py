"""Journals that have been tampered with, cut, or written by something else."""

import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from sqlalchemy import inspect

from ledger.store.journal import guards, tables
from ledger.store.journal.migrate import open_journal


def sql(path, script):
    with closing(sqlite3.connect(path)) as database:
        database.executescript(script)


def unguarded(path, statement):
    """What someone who knows the triggers can do."""
    drops = "".join(f"DROP TRIGGER {each.split()[2]};" for each in guards.TRIGGERS)
    sql(path, f"{drops} {statement}; {';'.join(guards.TRIGGERS)};")


def flip(path, old, new):
    data = path.read_bytes()
    assert old in data
    path.write_bytes(data.replace(old, new))


@pytest.fixture
def uncached(monkeypatch, tmp_path):
    monkeypatch.setenv("CAMPAIGN_CACHE", str(tmp_path / "other cache"))


@pytest.mark.parametrize(
    "statement",
    [
        "UPDATE entry SET kind = 'x'",
        "DELETE FROM entry",
        "REPLACE INTO entry SELECT * FROM entry WHERE number = 2",
    ],
)
def test_the_triggers_keep_it_append_only(journal, statement):
    with pytest.raises(sqlite3.IntegrityError, match="append-only"):
        sql(journal, statement)


def test_the_migration_makes_the_table_that_the_model_describes(journal):
    with closing(open_journal(journal)) as opened, tables.modelled(opened.connection) as connection:
        made = [(each["name"], each["nullable"]) for each in inspect(connection).get_columns("entry")]
    assert made == [(each.name, each.nullable) for each in tables.EntryRow.__table__.columns]


SPOILERS = {
    "no journal": lambda path: path.write_text("Dear diary," * 100),
    "empty": lambda path: path.write_bytes(b""),
    "another database": lambda path: sql(path, "PRAGMA application_id = 0"),
    "newer": lambda path: sql(path, "PRAGMA user_version = 99"),
    "cut at a page": lambda path: path.write_bytes(path.read_bytes()[:-4096]),
    "cut inside a page": lambda path: path.write_bytes(path.read_bytes()[:-10]),
    "foreign trigger": lambda path: sql(
        path, "CREATE TRIGGER t BEFORE INSERT ON entry BEGIN SELECT RAISE(IGNORE); END"
    ),
    "missing trigger": lambda path: sql(path, "DROP TRIGGER entry_no_update"),
}


@pytest.mark.parametrize("spoil", SPOILERS.values(), ids=SPOILERS)
def test_a_spoiled_journal_is_refused_and_left_untouched(campaign, journal, spoil):
    spoil(journal)
    before = journal.read_bytes()
    for line in ("show", "note x", "verify", "backup copy.db"):
        assert campaign(line, expect=3).err
    assert journal.read_bytes() == before
    assert not Path("copy.db").exists()


@pytest.mark.parametrize("wrong", [b"Ylsa's fea", b"Ylsa's fe\xff"])
def test_flipped_bytes_are_found_and_recover_says_where_it_stopped(campaign, journal, uncached, wrong):
    flip(journal, b"Ylsa's fee", wrong)
    assert "#11" in campaign("verify", expect=3).err
    for line in ("backup copy.db", "show", "log", "note x"):
        campaign(line, expect=3)
    assert "#11" in campaign("recover rescued.db").out
    assert campaign("-f rescued.db verify --json").json["entries"] == 10


def test_a_flipped_byte_in_a_correction_is_found(campaign, journal, uncached):
    campaign("void 13")
    flip(journal, b'{"void":13}', b'{"void":13]')
    assert "#30" in campaign("log", expect=3).err


def test_recover_saves_the_start_of_a_journal_that_was_cut_short(campaign, journal):
    Path("long.play").write_text("".join(f"note 'Entry {number} of a long night'\n" for number in range(300)))
    campaign("run long.play")
    journal.write_bytes(journal.read_bytes()[:-9000])
    recovered = campaign("recover rescued.db --json").json
    assert 200 < recovered["entries"] < 329 and recovered["stopped"]
    campaign("-f rescued.db show")


def test_only_a_seal_finds_a_journal_whose_end_was_removed(campaign, journal):
    campaign("session start")
    seal = campaign("session end --json").json["seal"]
    campaign("note later")
    assert campaign(f"verify --seal {seal} --json").json["sealed_entry"] == 31
    unguarded(journal, "DELETE FROM entry WHERE number > 30")
    campaign("verify")
    assert "cut or rewritten" in campaign(f"verify --seal {seal}", expect=3).err


def test_a_missing_entry_is_named(campaign, journal):
    unguarded(journal, "DELETE FROM entry WHERE number = 7")
    assert "#7 is missing" in campaign("verify", expect=3).err


def test_backup_makes_a_verified_copy_and_never_overwrites(campaign, journal):
    campaign("backup safe/copy.db")
    assert campaign("-f safe/copy.db verify --json").json == campaign("verify --json").json
    campaign("backup safe/copy.db", expect=2)
    campaign("backup demo.db", expect=2)


def test_a_journal_is_made_in_one_commit(journal):
    # Bytes 24 to 27 of a SQLite file count its commits.
    assert int.from_bytes(journal.read_bytes()[24:28]) == 1
