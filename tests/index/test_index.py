"""The index may save time, and may never change an answer."""

import os
import shutil
import sqlite3
import stat
import subprocess
import sys
from contextlib import closing, suppress
from random import Random

import pytest

from ledger import BadInput, Campaign, Refused
from ledger.store.index import folder, history
from ledger.story.order import StoryOrder
from ledger.testing.plain_replay import check_index
from tests import random_play
from tests.support import ROOT, Playing, play

QUESTIONS = [
    f"{line}{viewer}"
    for line in ("show", "log", "why Bran harn.fp", "recap 2", "show --as-of entry:17", "search bra fate")
    for viewer in ("", " --player")
]
DEMO = (ROOT / "tests" / "data" / "salt-road.play").read_text("utf-8")


def answers(path):
    with Campaign(path) as campaign:
        return [campaign.ask(line) for line in QUESTIONS]


@pytest.fixture(scope="module")
def unindexed(demo_bytes, tmp_path_factory):
    """The answers of a campaign that has no index."""
    (path := tmp_path_factory.mktemp("plain") / "demo.db").write_bytes(demo_bytes)
    in_memory = play(DEMO)
    with Campaign(path) as opened:
        in_memory.opened.store.added[:] = Playing(opened).rows()
    return [in_memory.ask(line) for line in QUESTIONS]


@pytest.fixture
def indexed(journal, short_blocks, unindexed):
    """The demonstration's index with every piece in place, and the answers that it should give."""
    assert answers(journal) == unindexed and all(unindexed)
    return folder.index_path(journal), unindexed


def altered(index, *statements):
    with closing(sqlite3.connect(index, isolation_level=None)) as database:
        for statement in statements:
            database.execute(statement)


def test_with_the_index_in_place_nothing_is_replayed(journal, indexed, monkeypatch):
    monkeypatch.setattr("ledger.store.index.books.DeltaTracker", None)
    monkeypatch.setattr("ledger.store.index.history.heading_of", None)
    monkeypatch.setattr("ledger.store.index.blocks.apply", None)
    assert answers(journal) == indexed[1]


def test_a_correction_near_the_end_reads_only_the_end(journal, indexed, monkeypatch):
    starts, between = [], StoryOrder.between
    monkeypatch.setattr(
        StoryOrder, "between", lambda self, *rows: starts.append(rows[0]) or between(self, *rows)
    )
    monkeypatch.setattr(StoryOrder, "rows", None)
    with Campaign(journal) as campaign:
        for line in ("amend 28 --note Mended", "undo", "note Late --before 27", "void 27 --keep"):
            campaign.record(line)
    assert min(starts) == 24  # the last multiple of 8 rows before #27


SPOILERS = {
    "missing": lambda index: shutil.rmtree(index.parent),
    "empty": lambda index: index.write_bytes(b""),
    "cut": lambda index: index.write_bytes(index.read_bytes()[:-5000]),
    "not a database": lambda index: index.write_text("some notes\n" * 999),
    "a folder": lambda index: (index.unlink(), index.mkdir()),
    "no folder for it": lambda index: (shutil.rmtree(index.parent), index.parent.write_text("a file")),
    "another table": lambda index: altered(index, "DROP TABLE piece", "CREATE TABLE piece (x)"),
    "no checkpoints": lambda index: altered(index, "DELETE FROM piece WHERE name = 'checkpoint'"),
    "only an outline": lambda index: altered(index, "DELETE FROM piece WHERE name != 'outline'"),
    "text for bytes": lambda index: altered(index, "UPDATE piece SET data = 'x' WHERE rowid % 2"),
    "pieces swapped": lambda index: altered(
        index, "UPDATE piece SET data = (SELECT data FROM piece p WHERE p.name = piece.name LIMIT 1)"
    ),
    "words lost": lambda index: altered(index, "DELETE FROM piece WHERE name = 'words'"),
}


@pytest.mark.parametrize("spoil", SPOILERS.values(), ids=SPOILERS)
def test_a_spoiled_index_changes_no_answer_and_reading_never_writes_the_journal(journal, indexed, spoil):
    index, expected = indexed
    before = journal.read_bytes()
    spoil(index)
    assert [answers(journal), answers(journal)] == [expected] * 2
    assert journal.read_bytes() == before


def test_no_flipped_bits_change_an_answer(journal, indexed):
    index, expected = indexed
    sound, rng = index.read_bytes(), Random(0)
    used = [place for place, byte in enumerate(sound) if byte]
    for _ in range(40):
        damaged = bytearray(sound)
        for place in rng.sample(used, 3):
            damaged[place] ^= 1 << rng.randrange(8)
        index.write_bytes(damaged)
        assert answers(journal) == expected


@pytest.mark.parametrize("pragma", ["query_only=ON", "max_page_count=3"], ids=["read-only", "out of space"])
def test_an_index_that_cannot_be_written_changes_no_answer(journal, indexed, monkeypatch, pragma):
    from ledger.store.index import file

    connected = file.connected
    monkeypatch.setattr(file, "connected", lambda path, wait, _: connected(path, wait, f"PRAGMA {pragma}"))
    indexed[0].unlink()
    assert answers(journal) == indexed[1]
    with Campaign(journal) as campaign:
        campaign.record("harn fp gain Bran 1")
    assert answers(journal)[0]["characters"][1]["harn"]["fp"] == 5


def test_an_index_that_another_program_holds_is_done_without(journal, indexed, monkeypatch):
    monkeypatch.setattr("ledger.store.index.file.PATIENCE_SECONDS", 0)
    with closing(sqlite3.connect(indexed[0], isolation_level=None)) as other:
        other.execute("BEGIN EXCLUSIVE")
        assert answers(journal) == indexed[1]
    assert indexed[0].exists()


def test_a_process_killed_at_any_write_to_the_index_leaves_every_answer(journal, indexed, tmp_path):
    words = [sys.executable, "-m", "tests.journal.killed", str(journal), str(tmp_path / "tries"), "log"]
    subprocess.run(words, cwd=ROOT, check=True, capture_output=True)
    copies = list((tmp_path / "tries").glob("*/journal.db"))
    assert len(copies) > 5
    for copy in copies:
        assert answers(copy) == indexed[1]


@pytest.mark.parametrize("lines", [[], ["note a"], ["note a", "note b"]])
def test_the_index_of_a_journal_that_was_swapped_for_another_copy_is_not_used(campaign, journal, lines):
    shutil.copy(journal, "older")
    campaign("harn fp gain Bran 3 --note Swapped")
    assert campaign("search swapped --json").json
    for line in lines:
        campaign(f"-f older {line}")
    shutil.copy("older", journal)
    assert campaign("show Bran --json").json["harn"]["fp"] == 4
    assert campaign("search swapped --json").json == []


def test_an_index_written_by_other_code_is_not_used(journal, monkeypatch):
    with monkeypatch.context() as older:
        older.setattr(history, "code_fingerprint", lambda games: ["an older projection"])
        older.setattr("ledger.core.characters.CharacterAdded.characters", lambda fields, entry: ())
        assert answers(journal)[2][1]["characters"] == []
    assert answers(journal)[2][1]["characters"] == ["Ylsa"]


def test_programs_that_share_an_index_each_agree_with_a_plain_replay(tmp_path, short_blocks):
    rng, path, games = Random(9), tmp_path / "a.db", ["harn", "edge"]
    play(random_play.setup(games)).save_as(path)
    programs = [Campaign(path, dice=rng) for _ in range(3)]
    first = Playing(programs[0]).latest
    for _ in range(60):
        turn = rng.randrange(3)
        number = rng.randint(first, Playing(programs[turn]).latest)
        moves = [random_play.move(rng, games)] * 6 + [f"void {number + 1} --recompute", "undo", "redo"]
        with suppress(BadInput, Refused):
            programs[turn].record(rng.choice(moves))
        programs[turn].ask(rng.choice(["log --last 9", "search hakon", "why Hakon harn.fp --player"]))
        if rng.random() < 0.3:
            programs[turn].close()
            programs[turn] = Campaign(path, dice=rng)
    for program in programs:
        check_index(Playing(program).opened.latest.history, first)
        found = [each["entry"] for each in program.ask("search hakon")]
        assert found == [each["entry"] for each in program.log(character="Hakon")]
        program.close()


def test_many_small_commands_leave_few_pieces(journal, short_blocks):
    for _ in range(40):
        with Campaign(journal) as campaign:
            campaign.record("note again")
    with closing(sqlite3.connect(folder.index_path(journal))) as database:
        ((checkpoints,),) = database.execute("SELECT count(*) FROM piece WHERE name = 'checkpoint'")
    assert checkpoints <= 69 // 8 + 5  # full blocks, and the short ones that wait to be told again


@pytest.mark.skipif(os.name != "posix", reason="Windows has no modes")
def test_only_its_owner_can_read_it(indexed):
    files = [*indexed[0].parent.iterdir()]
    assert {stat.S_IMODE(path.stat().st_mode) for path in files} == {0o600}
    assert stat.S_IMODE(indexed[0].parent.stat().st_mode) == 0o700


def test_the_index_of_a_vanished_journal_is_cleared_away(journal, indexed, tmp_path):
    other, cache = shutil.copy(journal, tmp_path / "other.db"), indexed[0].parent
    foreign = {f"{'0' * 32}.{suffix}" for suffix in ("state", "index", "label", "history")} | {
        f"{'1' * 32}.index"
    }
    for name in foreign:
        (cache / name).write_text("another program's")
    folder.claim(folder.history_path(journal), journal)
    answers(other)
    assert indexed[0].exists()
    journal.unlink()
    answers(other)
    assert {path.name for path in cache.iterdir() if path.stem != folder.index_path(other).stem} == foreign
