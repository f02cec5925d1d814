import pytest

from tests.screen.test_every_form import script


@pytest.fixture
def demo(serve, journal):
    """#9 is the reading in session 1 that takes Bran from 4 FP to 7."""
    return serve(journal=journal)


def fate_points(served, session):
    return served.ask(f"show Bran --as-of session:{session}")["harn"]["fp"]


def test_an_entry_is_amended_in_its_own_form_and_the_gm_chooses_between_played_and_recomputed(demo):
    form = demo.open("/entries/9").follow("Amend")
    assert (form.value("reader"), form.value("dice:fp")) == (["Ylsa"], ["10,9,4,5"])
    decision = form.press("Record", **{"dice:fp": "10,9,4,3"})
    assert "As played" in decision.text() and "Recomputed" in decision.text() and demo.entries == 29
    assert "#30 amends #9" in decision.press("Recompute").text("#done")
    assert fate_points(demo, 1) == 6 and demo.ask("audit")["differences"] == []
    assert "10 9 4 5" in demo.open("/entries/9").text("h2 + section .dice")


def test_keeping_leaves_later_results_as_played(demo):
    demo.open("/entries/9/amend").press("Record", **{"dice:fp": "10,9,4,3"}).press("Keep as played")
    assert demo.ask("audit")["accepted"] and demo.ask("log 9")["increase"] == 2


def test_an_amendment_changes_only_what_was_changed(demo):
    number = demo.record("note 'The ferry' --about Bran --note Late --gm-note Bribed --known-to Bran")[
        "entry"
    ]

    def amended(**fields):
        done = demo.open(f"/entries/{number}/amend").press("Record", **fields)
        assert done.text("#done"), done.text()
        entry = demo.ask(f"log {number}")
        return entry["title"], entry["note"], entry["gm_note"], entry["known_to"]

    assert amended(note="Early") == ("Note on Bran: The ferry", "Early", "Bribed", ["Bran"])
    assert amended(text="--The ford") == ("Note on Bran: --The ford", "Early", "Bribed", ["Bran"])
    assert amended(note="") == ("Note on Bran: --The ford", None, "Bribed", ["Bran"])
    assert amended(known_to=[]) == ("Note on Bran: --The ford", None, "Bribed", [])
    assert amended(secret="no") == ("Note on Bran: --The ford", None, "Bribed", None)


def test_no_entry_is_changed_by_sending_its_form_back_untouched(serve, one_in):
    served = serve(script("core", "harn", "party"))
    before = served.entries
    for number in range(1, before + 1, 2 * one_in - 1):
        assert "Nothing has been changed" in served.open(f"/entries/{number}/amend").press("Record").text(
            ".stopped"
        ), number
    assert served.entries == before


@pytest.mark.parametrize(
    "text", ["Bran's horse ate Maude's hat", "The oxen's yoke", "Barge #3 was late", "Tell 'em to get 'em"]
)
def test_apostrophes_and_hashes_are_kept_in_the_palette(serve, text):
    served = serve("init Ferry\nsession start\nnote First")
    assert served.form(f"note {text}").value("text") == [text]


@pytest.mark.parametrize(
    ("typed", "title"),
    [
        ({"replacement": "note Bran's horse ate Maude's hat"}, "Note: Bran's horse ate Maude's hat"),
        ({"replacement": "note Barge #3 was late"}, "Note: Barge #3 was late"),
        ({"change": "--note Bran's"}, "Note: Bran's"),
    ],
)
def test_apostrophes_and_hashes_are_kept_in_the_form_of_amend(serve, typed, title):
    served = serve("init Ferry\nsession start\nnote First")
    served.open("/do/amend").press("Record", number="3", **typed)
    assert served.ask("log 3")["title"] == title


def test_a_sessions_entries_are_told_in_words_and_each_is_amended_moved_taken_out_or_followed(serve):
    served = serve("init T\nsession start\nnote One\nnote Two\nnote Three\nsession end")
    page = served.open("/sessions/1").follow("Mend")
    page = page.follow("Amend: #3").press("Record", text="First")
    page = page.press("Move later: #3").press("Take out: #5").press("Record this")
    page = page.follow("Add something after: #4").follow("note").press("Record", text="New")
    assert page.response.url.path == "/sessions/1/mend"
    assert page.text(".mending .words") == "Session 1 starts Note: Two Note: New Note: First Session 1 ends"


def test_an_amendment_does_not_replace_what_was_changed_meanwhile(demo):
    form = demo.open("/entries/10/amend")
    demo.record("amend 10 --note Elsewhere")
    assert "out of date" in form.press("Record", note="Here").text(".stopped") and demo.entries == 30


def test_voiding_is_previewed(demo):
    preview = demo.open("/entries/13").press("Void")
    assert "The salt barge sails" in preview.text() and demo.entries == 29
    assert "voided by #30" in preview.press("Record this").text("main > div")


def test_emptying_a_field_unties_a_thread_and_asks_for_a_die_again(serve):
    served = serve("init T\nthread open Stars\nroll d6 --dice 4 --thread Stars")
    served.open("/entries/3/amend").press("Record", thread="")
    assert served.ask("log 3")["thread"] is None
    assert "1d6" in served.open("/entries/3/amend").press("Record", **{"dice:roll": ""}).text()
