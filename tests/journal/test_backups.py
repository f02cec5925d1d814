"""The backups that nobody asks for."""

import os
import shutil
import subprocess
import sys
from datetime import UTC, datetime, timedelta
from pathlib import Path

import pytest

from ledger import Campaign, JournalError
from ledger.store.journal.backups import backups_of, is_backed_up
from ledger.store.journal.copies import STAMP
from ledger.store.journal.upkeep import verify
from tests.support import ROOT, play


@pytest.fixture
def ours(campaign, monkeypatch):
    monkeypatch.delenv("CAMPAIGN_BACKUPS")
    play("init T").save_as(path := Path("a.db").absolute())
    return path


def shelved(campaign, options=""):
    return [(each["reason"], each["entries"]) for each in campaign(f"backups --json {options}").json]


def dated(file, when, put=os.rename):
    put(file, file.with_name(f"{when:{STAMP}}-{file.name.partition('-')[2]}"))


def test_one_is_made_with_a_days_first_entry_and_when_a_session_ends(campaign, ours):
    campaign("show")
    campaign("note Tried --dry-run")
    assert shelved(campaign) == []
    campaign("note One")
    campaign("session start")
    with Campaign(ours) as opened:
        opened.run("session end\nnote Afterwards")
    assert shelved(campaign) == [("session-end", 5), ("daily", 2)]
    for backup, days in zip(backups_of(ours), (-2, 400), strict=True):  # the second by a wrong clock
        assert (backup.file.stat().st_mode & 0o777, backup.file.parent.stat().st_mode & 0o777) == (
            0o600,
            0o700,
        )
        dated(backup.file, backup.made + timedelta(days))
    campaign("note 'Days later'")
    assert ("daily", 6) in shelved(campaign)


@pytest.mark.parametrize("mishap", [Path.unlink, lambda path: path.write_bytes(b"\xff" * 9000)])
def test_a_lost_journals_message_has_the_command_that_brings_it_back(campaign, ours, mishap):
    shutil.copy(ours, "other.bak")
    campaign("note One")
    campaign("-f other.bak note Elsewhere")
    mishap(ours)
    assert shelved(campaign, "-f a.db") == [("daily", 2)]
    with pytest.raises(JournalError, match="Go back to the backup of a"):
        Campaign(ours)
    campaign(campaign("show", expect=3).err.partition("2 entries): ")[2].splitlines()[0])
    assert verify(ours)[0].number == 2


def test_those_of_a_journal_that_was_moved_can_be_found(campaign, ours):
    campaign("note One")
    ours.rename("b.db")
    assert (shelved(campaign, "-f b.db"), shelved(campaign, "-f b.db --all")) == ([], [("daily", 2)])


def test_a_failure_is_told_and_a_restore_then_keeps_its_copy_beside_the_journal(campaign, ours):
    campaign("backup early.bak")
    Path("data").write_text("A file, where the folder should be.")
    done = campaign("note One --json")
    assert done.json["entry"] == 2 and "no backup was made" in done.err
    kept = Path(campaign("restore early.bak --json").json["kept"])
    assert (kept.name, verify(kept)[0].number) == ("a.db.before-restore-1.bak", 2)


def test_damage_is_never_backed_up(campaign, ours):
    campaign("note Early")
    campaign("session start")
    ours.write_bytes(ours.read_bytes().replace(b"Early", b"Curly"))
    assert "#2 does not match its hash" in campaign("session end").err
    assert shelved(campaign) == [("daily", 2)]


def test_old_ones_are_thinned_but_never_the_last_to_hold_an_entry(campaign, ours):
    campaign("backup early.bak")
    campaign("note Regretted")
    campaign("restore early.bak")
    regretted, first = backups_of(ours)
    dated(first.file, datetime(2019, 1, 1, tzinfo=UTC))
    dated(regretted.file, datetime(2019, 1, 2, tzinfo=UTC))
    campaign("note Kept")
    sundays = [datetime(2019, 11, 3, tzinfo=UTC) + timedelta(weeks=week) for week in range(26)]
    weekly = backups_of(ours)[0].file
    for sunday in sundays:
        dated(weekly, sunday, shutil.copy)
    weekly.rename(draft := weekly.with_name(".left.draft"))
    os.utime(draft, (0, 0))
    campaign("note Today")
    latest = ["2020-04-26", "2020-04-19", "2020-04-12", "2020-04-05"]
    months, year = ["2020-03-29", "2020-02-23"], ["2019-12-29"]
    assert [f"{each.made:%F}" for each in backups_of(ours)[1:]] == [*latest, *months, *year, "2019-01-02"]
    assert not draft.exists()


def test_the_demo_and_scratch_journals_have_none(campaign, ours, monkeypatch):
    campaign("-f kept.db demo --json")
    assert backups_of(None) == []
    monkeypatch.delenv("CAMPAIGN_DATA")
    monkeypatch.setattr("ledger.store.journal.copies.user_data_path", lambda *_: Path("/home/gm/data"))
    assert not is_backed_up(ours)
    monkeypatch.delenv("CAMPAIGN_CACHE")
    assert is_backed_up(ours)


def test_the_screen_restores_one_by_a_click_and_tells_of_a_failure(campaign, ours, serve):
    campaign("note One")
    campaign("note Two")
    screen = serve(journal=ours)
    preview = (
        screen.open("/files")
        .follow("Restore one")
        .press("Preview: the backup of " + backups_of(ours)[0].when)
    )
    assert "would take out 1 entry" in preview.text("main")
    preview.press("Record this")
    assert shelved(campaign) == [("before-restore", 3), ("daily", 2)] and screen.entries == 2
    shutil.rmtree("data")
    Path("data").touch()
    assert "no backup was made" in screen.open("/do/note?text=Three").press("Record").text("body")


def test_killed_at_any_point_of_a_restore_and_its_backup_no_entry_is_lost(campaign, ours):
    campaign("backup early.bak")
    Path("two.play").write_text("note One\nnote Two")
    campaign("run two.play")
    killing = [sys.executable, "-m", "tests.journal.killed", ours, "tries", "restore", "early.bak"]
    subprocess.run(killing, check=True, capture_output=True, env=os.environ | {"PYTHONPATH": str(ROOT)})
    outcomes = set()
    for copy in Path("tries").glob("*/journal.db"):
        outcomes.add((verify(copy)[0].number, *(verify(each.file)[0].number for each in backups_of(copy))))
    # The journal's entries, and then its backup's.
    assert outcomes == {(3,), (3, 3), (1, 3)}
