"""Which journal a command means, and the other files that the command line keeps."""

import io
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from cli.context import journals_here
from cli.terminal.shell_prompt import ShellHistory
from tests.support import ROOT, play


@pytest.fixture
def begun(campaign):
    play("init T").save_as(path := Path("campaigns/T.db"))
    return path


def test_copies_in_the_working_folder_are_passed_over(campaign, begun, tmp_path, monkeypatch):
    for line in ("backup bk.db", "backup T.db", "backup campaigns/old.db", "recover rescued.db"):
        campaign(line)
    Path("bk.db").rename("january.db")
    assert journals_here() == [begun]
    monkeypatch.chdir(shutil.copytree(tmp_path, tmp_path / "moved"))
    assert journals_here() == [begun]


def test_a_backup_is_not_played_on_in_silence_where_its_journal_has_gone(campaign, begun, monkeypatch):
    campaign("backup bk.db")
    campaign("backup laptop/bk.db")
    begun.unlink()
    assert "restore FILE" in campaign("note Hello", expect=3).err
    monkeypatch.chdir("laptop")
    assert campaign("note Hello --json").json["entry"] == 2


def test_other_programs_files_are_no_journals(campaign):
    Path("Thumbs.db").write_bytes(b"\xd0\xcf\x11\xe0" + bytes(600))
    Path("actors.db").write_text('{"name": "Bran"}\n')
    Path("empty.db").touch()
    with closing(sqlite3.connect("music.sqlite")) as database:
        database.execute("CREATE TABLE song (name)")
    assert journals_here() == []
    assert "no journal here" in campaign("show", expect=3).err


def test_a_campaign_begun_in_the_download_outlives_it(campaign, tmp_path, monkeypatch):
    Path("download").mkdir()
    shutil.copy(ROOT / "pyproject.toml", "download")
    monkeypatch.chdir("download")
    campaign("init Aleath")
    assert journals_here() == [tmp_path / "home/Aleath.db"]
    monkeypatch.chdir(tmp_path)
    shutil.rmtree("download")
    assert campaign("show --json").json["campaign"] == "Aleath"
    campaign("backup bk.db")
    assert journals_here() == [tmp_path / "home/Aleath.db"]
    campaign("init Own")
    assert journals_here() == [Path("campaigns/Own.db")]


def test_the_shells_history_is_private_and_each_campaigns_own(begun, tmp_path):
    ShellHistory(begun).store_string("note The duke did it --secret")
    assert list(ShellHistory(begun).load_history_strings()) == ["note The duke did it --secret"]
    assert list(ShellHistory(Path("other.db")).load_history_strings()) == []
    assert {path.stat().st_mode & 0o777 for path in (tmp_path / "cache").iterdir()} == {0o600}


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="no /dev/full")
@pytest.mark.parametrize(
    ("line", "code"),
    [("note Hello", 0), ("backup bk.db", 0), ("export --out a.csv", 0), ("show", 2), ("--help", 2)],
)
def test_output_that_cannot_be_written_exits_0_only_if_something_else_was(
    campaign, begun, monkeypatch, line, code
):
    with (
        io.TextIOWrapper(io.FileIO("/dev/full", "w"), write_through=True) as full,
        monkeypatch.context() as patch,
    ):
        patch.setattr("sys.stdout", full)
        assert "No space left" in campaign(line, expect=code).err
