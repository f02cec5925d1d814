"""Backups, restoring, and copies that take the place of an open journal."""

import os
import shutil
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import pytest

from ledger import Campaign, JournalError
from ledger.store.journal import connection
from ledger.store.journal.file import Journal
from ledger.store.journal.migrate import open_journal
from tests.support import play


@pytest.fixture
def ours(campaign):
    """Three entries, of which the backup has two."""
    play("init T\nnote One").save_as(path := Path("a.db"))
    campaign("backup bk.db")
    campaign("note Two")
    return path


def notes(path):
    with Campaign(path) as opened:
        assert opened.ask("verify")["ok"]
        return [entry["title"].removeprefix("Note: ") for entry in opened.log()[1:]]


def leave_unfinished_work(path):
    """As a kill does, when a long script has begun to spill into the file."""
    files = [path, Path(f"{path}-journal")]
    with closing(sqlite3.connect(path, isolation_level=None)) as database:
        database.executescript("PRAGMA cache_size=1; BEGIN; CREATE TABLE spill AS SELECT zeroblob(200000)")
        held = [file.read_bytes() for file in files]
    for file, data in zip(files, held, strict=True):
        file.write_bytes(data)


@pytest.mark.parametrize("put", [shutil.copyfile, os.replace])
def test_an_open_campaign_follows_a_copy_with_as_many_commits(ours, put):
    shutil.copy(ours, "other.db")
    with Campaign(ours) as opened, Campaign("other.db") as other:
        opened.record("note Here")
        other.record("note Away")
        assert opened.log()[-1]["title"] == "Note: Here"
        put("other.db", ours)
        assert opened.log()[-1]["title"] == "Note: Away"
        opened.record("note Last")
    assert notes(ours) == ["One", "Two", "Away", "Last"]


def test_an_open_campaign_outlasts_the_moment_when_its_file_is_empty(ours):
    with Campaign(ours) as opened:
        ours.write_bytes(b"")
        with pytest.raises(JournalError):
            opened.record("note Lost")
        shutil.copyfile("bk.db", ours)
        assert opened.record("note Last")["entry"] == 3


def test_nothing_is_written_over_a_copy_that_arrives_during_a_command(ours):
    with (
        closing(open_journal(ours)) as journal,
        pytest.raises(JournalError, match="replaced"),
        journal.writing(),
    ):
        shutil.copyfile("bk.db", ours)
        journal.append([])
    assert ours.read_bytes() == Path("bk.db").read_bytes()


@pytest.mark.parametrize("copy", ["bk.db", "bk.jsonl"])
def test_restore_says_what_it_takes_out_keeps_it_and_is_followed(campaign, ours, copy):
    campaign("-f bk.db export --out bk.jsonl")
    assert "would take out 1 entry (#3," in " ".join(campaign(f"restore {copy} --dry-run").out.split())
    with Campaign(ours) as opened:
        assert len(opened.log()) == 3
        kept = campaign(f"restore {copy} --json").json["kept"]
        assert campaign(f"restore {copy} --json").json["kept"] is None
        opened.record("note Anew")
    assert (notes(ours), notes(kept)) == (["One", "Anew"], ["One", "Two"])
    campaign(f"restore {kept}")
    assert notes(ours) == ["One", "Two"]


MISHAPS = {
    "killed": lambda path: None,
    "copied over": lambda path: shutil.copyfile("bk.db", path),
    "missing": Path.unlink,
    "wiped": lambda path: path.write_bytes(b"\xff" * 9000),
}


@pytest.mark.parametrize("mishap", MISHAPS.values(), ids=MISHAPS)
def test_restore_is_safe_beside_unfinished_work(campaign, ours, mishap):
    leave_unfinished_work(ours)
    mishap(ours)
    campaign("restore bk.db")
    assert not Path("a.db-journal").exists()
    assert notes(ours) == notes("bk.db") == ["One"]


@pytest.mark.parametrize(
    "spoil", [lambda data: data.replace(b"Two", b"Too"), lambda data: data[:-9], lambda _: b""]
)
def test_a_damaged_journal_names_restore_which_keeps_its_bytes(campaign, ours, spoil):
    ours.write_bytes(damaged := spoil(ours.read_bytes()))
    assert "restore FILE" in campaign("verify", expect=3).err
    assert Path(campaign("restore bk.db --json").json["kept"]).read_bytes() == damaged
    assert notes(ours) == ["One"]


def test_restore_refuses_a_bad_copy_and_heeds_a_no(campaign, ours, monkeypatch):
    play("init Other").save_as(Path("other.bak"))
    Path("bad.bak").write_bytes(Path("bk.db").read_bytes().replace(b"One", b"Uno"))
    campaign("export --out tables.sqlite")
    before = ours.read_bytes()
    assert "another campaign" in campaign("restore other.bak", expect=1).err
    assert "bad.bak was changed or damaged" in campaign("restore bad.bak", expect=2).err
    assert "no campaign journal" in campaign("restore tables.sqlite", expect=2).err
    monkeypatch.setattr("cli.terminal.is_interactive", lambda: True)
    assert "lacks 1 entry" in campaign("restore bk.db", expect=2).err
    assert ours.read_bytes() == before


def test_threads_share_a_campaign(ours):
    with Campaign(ours) as opened, ThreadPoolExecutor(3) as pool:
        recorded = pool.map(opened.record, ["note Again"] * 6)
        assert sorted(entry["entry"] for entry in recorded) == [4, 5, 6, 7, 8, 9]


def test_a_lock_is_never_called_damage(campaign, ours, monkeypatch):
    monkeypatch.setattr(connection, "PATIENCE_SECONDS", 0.01)
    with closing(sqlite3.connect(ours, isolation_level=None)) as other:
        other.execute("BEGIN EXCLUSIVE")
        for line in ("show", "verify", "backup new.db", "recover new.db", "restore bk.db"):
            assert "locked by another program" in campaign(f"-f a.db {line}", expect=3).err


@pytest.mark.parametrize(
    ("code", "cause"),
    [
        ("IOERR_READ", "could not be read"),
        ("IOERR_RDLOCK", "cannot be locked"),
        ("NOMEM", "could not be used"),
    ],
)
def test_a_failed_read_gives_its_cause(campaign, ours, monkeypatch, code, cause):
    def fail(journal, *_):
        error = sqlite3.OperationalError("disk I/O error")
        error.sqlite_errorname = f"SQLITE_{code}"
        with connection.explained(journal.path):
            raise error

    monkeypatch.setattr(Journal, "_all", fail)
    for line in ("show", "verify", "recover new.db"):
        assert cause in campaign(line, expect=3).err
