"""Other machines' paths, consoles, code pages and habits, simulated."""

import errno
import io
import os
import shutil
import subprocess
import sys
from pathlib import Path, PureWindowsPath

import pytest

from cli import terminal
from ledger import Campaign
from ledger.store.journal.connection import uri_of
from ledger.syntax.words import join, split
from tests.support import CAMPAIGN, ROOT, play


@pytest.mark.parametrize(
    ("line", "words"),
    [
        (r"backup backups\a.db", ["backup", r"backups\a.db"]),
        (
            r'--out C:\Users\Ann\t.html "\\nas\my games\a.db"',
            ["--out", r"C:\Users\Ann\t.html", r"\\nas\my games\a.db"],
        ),
        (r"Old\ Tom O\'Neil 'it'\''s'", ["Old Tom", "O'Neil", "it's"]),
    ],
)
def test_a_backslash_stays_but_before_a_quote_or_a_space(line, words):
    assert split(line) == words == split(join(words))


def test_a_tilde_is_home(campaign, journal, tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path / "home"))
    campaign("backup ~/a.db")
    assert (tmp_path / "home" / "a.db").exists()


def test_a_shared_drive_is_no_host_to_sqlite():
    assert uri_of(PureWindowsPath(r"\\nas\games\a b.db")) == "file:////nas/games/a%20b.db?mode=rw"
    assert uri_of(PureWindowsPath(r"C:\a#1.db")) == "file:///C:/a%231.db?mode=rw"


def test_a_host_programs_migrations_and_tables_are_left_alone(tmp_path):
    (tmp_path / "migrations").mkdir()
    for name in ("__init__", "env"):
        (tmp_path / "migrations" / f"{name}.py").write_text(
            "raise SystemExit('the host ran')" * (name == "env")
        )
    program = """
import migrations
from sqlmodel import Field, SQLModel
class Entry(SQLModel, table=True):
    id: int = Field(primary_key=True)
from ledger import Campaign
print(Campaign.create("a.db", "init A").show()["campaign"], *SQLModel.metadata.tables)
"""
    done = subprocess.run([sys.executable, "-c", program], cwd=tmp_path, capture_output=True, text=True)
    assert done.stdout == "A entry\n", done.stderr


def test_piped_input_is_read_as_a_file_is(journal):
    environment = os.environ | {"PYTHONIOENCODING": "cp1252", "TZ": "JST-9"}
    lines = "\ufeffnote Áine\nlog --last 1 --since yesterday\n".encode()
    done = subprocess.run(
        [CAMPAIGN, "-f", journal, "shell"], input=lines, env=environment, capture_output=True
    )
    assert done.stdout.decode().count("Note: Áine") == 2, done.stderr


def test_the_local_day_is_the_systems():
    program = "from ledger.base.calendars.real import local_day; print(local_day('2026-01-10T20:00:00Z'))"
    done = subprocess.run(
        [sys.executable, "-c", program], env=os.environ | {"TZ": "JST-9"}, cwd=ROOT, capture_output=True
    )
    assert done.stdout.strip() == b"2026-01-11"


def test_a_copy_that_a_sync_tool_puts_in_place_is_the_one_used(tmp_path):
    play("init A").save_as(path := tmp_path / "a.db")
    with Campaign(path) as opened:
        opened.show()
        shutil.copy(path, tmp_path / "b.db")
        with Campaign(tmp_path / "b.db") as other:
            other.record("note Elsewhere")
        (tmp_path / "b.db").replace(path)
        assert opened.record("note Here")["entry"] == 3


def test_a_windows_pipe_that_closes_is_no_error(campaign, journal, monkeypatch):
    class Closed(io.StringIO):
        def write(self, text):
            raise OSError(errno.EINVAL, "Invalid argument")

    monkeypatch.setattr("sys.stdout", Closed())
    assert campaign("log").err == ""


def test_an_old_windows_console_gets_no_escapes(monkeypatch):
    monkeypatch.setenv("FORCE_COLOR", "1")
    monkeypatch.setattr("rich.console.detect_legacy_windows", lambda: True)
    assert terminal.console(io.StringIO()).color_system is None


def test_on_windows_hints_suit_cmd_and_devices_are_refused(campaign, monkeypatch):
    campaign("init A -f a.db")
    monkeypatch.setattr("sys.platform", "win32")
    assert terminal.command_line(["note", "Stop!", r"C:\a b"]) == r'note Stop! "C:\a b"'
    assert "device" in campaign("backup Aux.db", 2).err


def test_a_file_that_is_open_elsewhere_says_to_close_it(campaign, journal, monkeypatch):
    def held(*_):
        raise PermissionError(errno.EACCES, "Access is denied")

    Path("a.csv").touch()
    monkeypatch.setattr(Path, "replace", held)
    assert "close it" in campaign("export --out a.csv", 2).err
