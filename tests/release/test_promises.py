"""A program written against a release keeps working, and its journals keep opening."""

import json
import shutil
from contextlib import closing

import pytest

from ledger import Campaign, JournalError
from ledger.book import Book
from ledger.core.counters import CounterAdded
from ledger.journal import upkeep
from ledger.kernel import events
from ledger.story import replay
from ledger.views.audit import audit
from ledger.views.vantage import Vantage
from tests.release import freeze
from tests.support import play


@pytest.fixture
def frozen(tmp_path):
    return shutil.copy(freeze.PINNED / "everything.db", tmp_path / "everything.db")


def holds(actual, expected):
    """Later releases may add keys, and may change nothing else."""
    if isinstance(expected, dict):
        return isinstance(actual, dict) and all(
            key in actual and holds(actual[key], each) for key, each in expected.items()
        )
    if isinstance(expected, list):
        return len(actual) == len(expected) and all(map(holds, actual, expected))
    return actual == expected


def test_the_format_1_journal_opens_verifies_and_replays(frozen):
    with closing(Book.open(frozen)) as book:
        assert holds(json.loads(json.dumps(freeze.expected(book))), freeze.read("everything.json"))
        assert audit(Vantage(book))["differences"] == []
    assert upkeep.verify(frozen)[0].hash == freeze.read("everything.json")["hash"]


def test_the_format_1_journal_answers_as_its_release_did(campaign, frozen):
    """Changes, why, recaps and the players' views."""
    answers = freeze.read("answers.json")
    assert [
        line for line, answer in answers.items() if not holds(campaign(f"{line} --json").json, answer)
    ] == []


def kinds_in(book):
    rows = list(book.story().rows())
    stored = {f"event {name}" for row in rows for name, _, _ in json.loads(row.effects)["events"]}
    return stored | {f"command {row.kind}" for row in rows}


def test_the_scripts_behind_it_use_every_command_event_and_correction():
    book = freeze.play_everything()
    assert kinds_in(book) == freeze.stored_kinds().keys()
    revisions = {key for row in book.store.corrections(book.head.number) for key in json.loads(row.revises)}
    assert revisions >= {"place", "before", "void", "replace", "accepted", "undo", "redo"}


def test_no_stored_schema_changes_without_a_new_version_and_an_upcaster():
    pinned, current, kinds = freeze.read("schemas.json"), freeze.schemas(), freeze.stored_kinds()
    assert sorted(current.keys() - pinned.keys()) == [], "Pin what is new: python -m tests.release.freeze"
    assert [key for key in current if current[key] != pinned[key]] == [], (
        "Raise stored_version, and add an upcaster."
    )
    for key in pinned.keys() - current.keys():
        name, _, version = key.rpartition(" v")
        assert int(version) in kinds[name].upcasters


def test_an_old_event_is_upcast_in_memory_and_a_newer_one_is_refused(monkeypatch):
    old = play("init T\ncounter add silver 3").book
    for name in ("_plain", "_kinds"):
        monkeypatch.setattr(replay, name, {})
    monkeypatch.setitem(events.EVENTS, "core.counter-added", CounterAdded)

    class InPence(CounterAdded, name="core.counter-added"):
        stored_version = 2
        upcasters = {1: lambda fields: fields | {"value": fields["value"] * 12}}

    assert replay.replay(old.story()).counters["silver"].value == 36
    with pytest.raises(JournalError, match="newer"):
        InPence.restore(3, {})


def test_no_command_option_label_or_python_name_is_taken_away():
    pinned, current = freeze.read("interface.json"), freeze.interface()
    assert [
        (name, each) for name in pinned for each in pinned[name] if each not in current.get(name, ())
    ] == []
    new = [(name, each) for name in current for each in current[name] if each not in pinned.get(name, ())]
    assert new == [], "Pin what is new: python -m tests.release.freeze"


def test_the_python_api_returns_what_the_command_line_prints(campaign, journal):
    with Campaign(journal) as opened:
        assert opened.record(["harn", "fp", "gain", "Bran", "1"])["entry"] == 30
        assert opened.run("note a\nnote b")["entries"] == [31, 32]
        answers = {
            "show Bran --as-of session:1": opened.show("Bran", as_of="session:1"),
            "show --player": opened.show(player=True),
            "log --character Vessa": opened.log(character="Vessa"),
            "why Bran harn.fp": opened.why("Bran", "harn.fp"),
            "due": opened.due(),
            "audit": opened.audit(),
            "time show": opened.ask("time show"),
        }
    for line, answer in answers.items():
        assert campaign(f"{line} --json").json == answer


@pytest.mark.parametrize(
    ("line", "keys"),
    [
        (
            "note x",
            "entry date time session kind title command characters working warnings dice changes",
        ),
        ("log 9", "note secret force overruled recorded eml level status hash earlier_versions"),
        ("void 13", "entry differences unshifted net_changes"),
        ("undo --dry-run", "entry entries net_changes dry_run"),
        ("show", "campaign date time session in_session games characters counters clocks timers"),
        ("recap", "session played start end open first_entry last_entry entries notes changes due"),
        ("audit", "ok entries differences accepted failed_checks overruled"),
        ("verify", "ok entries seal sealed_entry"),
        ("due", "date time when now character text roll"),
        ("why Bran harn.fp", "entry before after"),
        ("audit --dice", "character sides source rolls mean counts p_value verdict"),
    ],
)
def test_json_keys(campaign, journal, line, keys):
    campaign("note first")
    printed = campaign(f"{line} --json").json
    assert set(keys.split()) <= (printed[0] if isinstance(printed, list) else printed).keys()
