"""The cache may save time, and may never change an answer."""

import shutil
from contextlib import closing
from random import Random

import pytest

from ledger.book import Book
from ledger.errors import BadInput, Refused
from ledger.games import GAMES
from ledger.kernel import supply
from ledger.story import cache
from ledger.story.replay import replay
from ledger.syntax.line import Line
from ledger.syntax.words import split
from tests import random_play
from tests.support import play


def test_cache_plus_tail_equals_a_full_replay_through_corrections(tmp_path, monkeypatch):
    rng = Random(9)
    monkeypatch.setattr(supply, "chance", rng)
    path = tmp_path / "a.db"
    play(random_play.setup(GAMES)).book.save_as(path)
    tails = 0
    for _ in range(40):
        writer = Book.open(path)
        for _ in range(4):
            number = rng.randint(60, max(60, writer.head.number))
            line = rng.choice(
                [random_play.move(rng, list(GAMES))] * 12 + [f"void {number} --recompute", "undo", "redo"]
            )
            try:
                writer.record(Line.parse(split(line)))
            except (BadInput, Refused):
                continue
        writer.store.close()  # as if killed before it saved the cache
        with closing(Book.open(path)) as reader:
            tails += cache.load(path)[0].number < reader.head.number
            assert reader.state.model_dump() == replay(reader.story()).model_dump()
    assert tails > 30


def test_the_cache_spares_the_replay(campaign, journal, monkeypatch):
    monkeypatch.setattr("ledger.book.Story", None)
    campaign("harn fp gain Bran 1")
    assert campaign("show Bran --json").json["harn"]["fp"] == 5


def cache_file():
    (file,) = cache.folder().glob("*.state")
    return file


SPOILERS = {
    "missing": lambda: shutil.rmtree(cache.folder()),
    "empty": lambda: cache_file().write_bytes(b""),
    "cut": lambda: cache_file().write_bytes(cache_file().read_bytes()[:-50]),
    "edited": lambda: cache_file().write_bytes(cache_file().read_bytes().replace(b'"fp":4', b'"fp":9')),
    "unwritable": lambda: (shutil.rmtree(cache.folder()), cache.folder().write_text("a file")),
}


@pytest.mark.parametrize("spoil", SPOILERS.values(), ids=SPOILERS)
def test_a_spoiled_cache_changes_no_answer(campaign, journal, spoil):
    spoil()
    assert campaign("show Bran --json").json["harn"]["fp"] == 4


def test_a_cache_written_by_other_code_is_ignored(campaign, journal, monkeypatch):
    head, state = cache.load(journal)
    state.called("Bran").sheets["harn"].fp = 9
    with monkeypatch.context() as older:
        older.setattr(cache, "code_fingerprint", lambda: b"an older projection")
        cache.save(journal, head, state)
    assert campaign("show Bran --json").json["harn"]["fp"] == 4


@pytest.mark.parametrize("lines", [[], ["note a"], ["note a", "note b"]])
def test_a_cache_of_another_history_is_ignored(campaign, journal, lines):
    shutil.copy(journal, "older")
    campaign("harn fp gain Bran 3")
    for line in lines:
        campaign(f"-f older {line}")
    shutil.copy("older", journal)
    assert campaign("show Bran --json").json["harn"]["fp"] == 4
