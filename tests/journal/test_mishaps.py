"""Real processes and real files: rival writers, kills, full disks, locks and closed pipes."""

import json
import os
import pty
import resource
import signal
import sqlite3
import subprocess
import sys
from contextlib import closing
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest

from ledger.store.journal import connection, upkeep
from tests.journal import next_format
from tests.support import CAMPAIGN, ROOT

PIPES = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
# Forked, which spares each the start-up. They open the journal, and then all begin at once.
WRITERS = """
import json, multiprocessing
from ledger import Campaign, Refused

def write(_):
    with Campaign("demo.db") as campaign:
        ready.wait(60)
        try:
            spent = bool(campaign.record("harn fp spend Bran 1"))
        except Refused:
            spent = False
        return spent, [campaign.record("counter gain silver --of Bran")["entry"] for _ in range(5)]

with Campaign("demo.db") as rehearsal:
    rehearsal.record("harn fp spend Bran 1 --dry-run")
forking = multiprocessing.get_context("fork")
ready = forking.Barrier(8)
with forking.Pool(8) as pool:
    print(json.dumps(pool.map(write, range(8), 1)))
"""


def test_eight_writers_lose_nothing_and_spend_a_last_fate_point_once(campaign, journal):
    campaign("harn sheet Bran --fp 1")
    results = json.loads(subprocess.check_output([sys.executable, "-c", WRITERS]))
    assert sum(spent for spent, _ in results) == 1
    acknowledged = sorted(number for _, numbers in results for number in numbers)
    assert acknowledged == [each["entry"] for each in campaign("log --json --kind 'counter gain'").json]
    assert campaign("show Bran --json").json["counters"]["silver"] == 60 + 40
    campaign("verify")


@pytest.mark.parametrize(
    ("words", "added"),
    [
        (["note", "x" * 9000], 1),
        (["run", "night.play"], 3),
        (["amend", "9", "--dice", "fp=10,9,4,3", "--recompute"], 1),
        (["import", "rows", "gifts.csv", "--as", "harn fp gain"], 2),
        (["migrate"], 0),
    ],
    ids=["write", "script", "correction", "import", "migration"],
)
def test_killed_at_any_point_the_journal_holds_all_of_the_work_or_none(
    campaign, journal, tmp_path, words, added
):
    Path("night.play").write_text(f"note {'x' * 9000}\n" * 3)
    Path("gifts.csv").write_text("who,points\nBran,1\nBran,2\n")
    environment = os.environ | {"PYTHONPATH": str(ROOT)}
    subprocess.run(
        [sys.executable, "-m", "tests.journal.killed", journal, "tries", *words],
        check=True,
        env=environment,
        **PIPES,
    )
    outcomes = []
    for copy in sorted(tmp_path.glob("tries/*/journal.db"), key=lambda path: int(path.parent.name)):
        with closing(sqlite3.connect(copy)) as database:
            (version,) = database.execute("PRAGMA user_version").fetchone()
            (later,) = database.execute("SELECT count(*) FROM sqlite_master WHERE name = 'later'").fetchone()
            database.execute("PRAGMA user_version = 1")
        outcomes.append((upkeep.verify(copy)[0].number - 29, version, later))
    untouched, whole = (0, 1, 0), (added, 1, 0) if added else (0, 2, 1)
    assert len(outcomes) > 3
    assert outcomes == [untouched] * (len(outcomes) - 1) + [whole]


def test_a_migration_makes_a_backup_first_and_keeps_every_hash(campaign, journal, tmp_path, monkeypatch):
    monkeypatch.delenv("CAMPAIGN_BACKUPS")
    before = campaign("verify --json").json
    next_format.pretend(tmp_path / "scripts", monkeypatch.setattr)
    campaign("show")
    assert campaign("verify --json").json == before
    (backup,) = campaign("backups --json").json
    assert backup["reason"] == "before-migration"
    assert campaign(f"-f {backup['file']} verify --json").json == before


def test_a_failed_migration_changes_nothing(campaign, journal, tmp_path, monkeypatch):
    before = journal.read_bytes()
    next_format.pretend(
        tmp_path / "scripts", monkeypatch.setattr, '    op.execute("SELECT * FROM nowhere")\n'
    )
    campaign("show", expect=3)
    assert journal.read_bytes() == before


def test_a_full_disk(campaign, journal):
    def fill_disk():
        signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
        resource.setrlimit(resource.RLIMIT_FSIZE, (journal.stat().st_size,) * 2)

    before = journal.read_bytes()
    done = subprocess.run([CAMPAIGN, "note", "x" * 9000], preexec_fn=fill_disk, **PIPES)
    assert (done.returncode, done.stdout) == (3, "")
    assert "disk is full" in done.stderr
    campaign("verify")
    assert journal.read_bytes() == before


UNPRIVILEGED = """
import os, sys
from cli.terminal.execute import execute
from cli.context import CliContext
for warm in (["show"], ["note", "x", "--dry-run"]):  # the code may lie where only root can read it
    execute(warm, CliContext())
if os.getuid() == 0:
    os.setuid(65534)
sys.exit(execute(["show"], CliContext()) or execute(["note", "x"], CliContext()))
"""


def test_a_read_only_folder_can_be_read_and_says_why_it_cannot_be_written(journal, monkeypatch):

    with TemporaryDirectory() as folder:
        Path(folder, "demo.db").write_bytes(journal.read_bytes())
        Path(folder, "demo.db").chmod(0o666)
        Path(folder).chmod(0o555)
        done = subprocess.run([sys.executable, "-c", UNPRIVILEGED], cwd=folder, **PIPES)
        assert Path(folder, "demo.db").read_bytes() == journal.read_bytes()
    assert done.returncode == 3
    assert "cannot be opened for writing" in done.stderr and done.stdout.count("The Salt Road") == 2


def test_a_locked_file(campaign, journal, monkeypatch):
    assert connection.PATIENCE_SECONDS >= 10
    monkeypatch.setattr(connection, "PATIENCE_SECONDS", 0.05)
    with closing(sqlite3.connect(journal, isolation_level=None)) as other:
        other.execute("BEGIN IMMEDIATE")
        campaign("show")
        assert "locked" in campaign("note x", expect=3).err


def test_a_closed_pipe_is_no_error_and_the_entry_is_recorded(campaign, journal):
    reader, writer = os.pipe()
    os.close(reader)
    for words in (["note", "unheard"], ["log"]):
        done = subprocess.run([CAMPAIGN, *words], stdout=writer, stderr=subprocess.PIPE)
        assert (done.returncode, done.stderr) == (0, b"")
    os.close(writer)
    assert campaign("log --json --last 1").json[0]["title"] == "Note: unheard"


def at_a_terminal(*words):
    keyboard, screen = pty.openpty()
    # A test run that was started in the background hands on an ignored Ctrl-C.
    heed_ctrl_c = partial(signal.signal, signal.SIGINT, signal.SIG_DFL)
    process = subprocess.Popen(
        [CAMPAIGN, *words], stdin=screen, stdout=screen, stderr=screen, preexec_fn=heed_ctrl_c
    )
    os.close(screen)

    def wait_for(text):
        seen = b""
        while text not in seen:
            seen += os.read(keyboard, 1000)

    return process, keyboard, wait_for


def test_ctrl_c_at_a_prompt_records_nothing_and_the_journal_was_never_locked(campaign, journal):
    process, keyboard, wait_for = at_a_terminal("roll", "d6+d8", "--dice", "3")
    wait_for(b"roll (1d8)")
    campaign("note 'Written while the prompt waits'")
    process.send_signal(signal.SIGINT)
    wait_for(b"Nothing was recorded")
    assert process.wait() == 130
    os.close(keyboard)
    assert campaign("log --json --last 1").json[0]["kind"] == "note"


def test_at_a_terminal_a_correction_asks_what_to_do(campaign, journal):
    process, keyboard, wait_for = at_a_terminal("amend", "9", "--dice", "fp=10,9,4,3")
    wait_for(b"(r)ecompute")
    os.write(keyboard, b"k\n")
    wait_for(b"stands as played")
    assert process.wait() == 0
    os.close(keyboard)
    assert campaign("show Bran --json").json["harn"]["fp"] == 3


@pytest.mark.parametrize(
    "words", [["roll", "9" * 17 + "d6"], ["run", "/dev/zero"], ["time", "advance", "9" * 14 + "d"]]
)
def test_a_refusal_past_a_limit_needs_little_memory_or_time(journal, words):
    def cap():
        resource.setrlimit(resource.RLIMIT_DATA, (400_000_000,) * 2)
        resource.setrlimit(resource.RLIMIT_CPU, (20, 20))

    done = subprocess.run([CAMPAIGN, *words], preexec_fn=cap, **PIPES)
    assert done.returncode == 2 and "limit" in done.stderr
