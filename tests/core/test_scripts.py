import pytest
from hypothesis import given
from hypothesis import strategies as st

from ledger import BadInput, LedgerError, Refused
from ledger.base.files import decode
from ledger.syntax.words import join, split
from tests.support import play


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("note 'a b' # why", ["note", "a b"]),
        ('note "say \\"hi\\"" C#', ["note", 'say "hi"', "C#"]),
        ("note “10 Kelen” ‘a b’ Ra’en", ["note", "10 Kelen", "a b", "Ra’en"]),
        ("note $'a\\nb' ''", ["note", "a\nb", ""]),
    ],
)
def test_splitting(line, words):
    assert split(line) == words


@given(st.lists(st.text()))
def test_quoting_then_splitting_is_the_identity(words):
    line = join(words)
    assert "\n" not in line
    assert split(line) == words


fragments = [
    "note",
    "roll",
    "counter add",
    "time advance",
    "check",
    "void",
    "amend",
    "character add",
    "--on",
    "--dice",
    "--with",
    "--",
    "'",
    '"',
    "1",
    "-3",
    "d6",
    "=",
    "x",
    "\n",
    "#",
]


@given(st.text() | st.lists(st.sampled_from(fragments)).map(" ".join))
def test_any_text_runs_or_is_refused_cleanly(text):
    game = play("init T")
    try:
        game.run(text)
    except LedgerError:
        assert game.latest == 1
    else:
        assert game.latest > 1


def test_a_script_is_recorded_whole_or_not_at_all_and_an_error_gives_the_line():
    game = play("init T")
    with pytest.raises(Refused, match="line 3"):
        game.run("counter add silver 1\n\ncounter spend silver 2")
    assert game.show()["counters"] == {}


def test_all_unreadable_lines_are_listed_at_once():
    with pytest.raises(BadInput, match=r"(?s)line 1.*line 3.*line 4"):
        play("init T").run("nonsense\nnote fine\nnote “open\nundo")


def test_the_same_script_a_second_time_needs_again_unless_it_was_undone():
    game = play("init T")
    game.campaign.run("note 'a'\n")
    with pytest.raises(Refused, match="--again"):
        game.campaign.run("# reworded\nnote a")
    game.do("undo")
    assert game.campaign.run("note a")["entry"] == 4


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"])
def test_a_script_reads_the_same_however_it_was_saved(encoding):
    assert decode("note “Hârn”\r\nnote b\r\n".encode(encoding), "script") == "note “Hârn”\nnote b\n"


@pytest.mark.parametrize(
    "line",
    [
        f"character add {'x' * 101}",
        f"note {'x' * 200_001}",
        f"note {'x' * 1_000_001}",
        "counter add x 1000000001",
        f"counter add x {'9' * 5000}",
        "roll d1000001",
        "time advance 3650001d",
        "note x" + " --about Bran" * 1001,
    ],
    ids=lambda line: line[:20],
)
def test_input_past_a_limit_is_refused(line):
    with pytest.raises(BadInput, match=r"limit|sides|whole number"):
        play(f"init T\ncharacter add Bran\n{line}")
