import pytest

from tests.screen.test_every_form import script


@pytest.fixture
def demo(serve, journal):
    """#9 is the reading in session 1 that takes Bran from 4 FP to 7."""
    return serve(journal=journal)


def changed(tab, column, line, text):
    cells = [each.get("value", each.text) for each in tab.soup.select(f"tbody [name={column}]")]
    return {column: [text if place == line else each for place, each in enumerate(cells, 1)]}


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


def test_no_entry_is_changed_by_sending_its_form_or_its_session_back_untouched(serve):
    served = serve(script("core", "harn", "party"))
    before = served.entries
    for number in range(1, before + 1, 2):
        assert "Nothing has been changed" in served.open(f"/entries/{number}/amend").press("Record").text(
            ".stopped"
        ), number
    for each in served.ask("session list"):
        assert "Nothing has changed" in served.open(f"/sessions/{each['session']}/mend").press(
            "Record the changes"
        ).text("#done")
    assert served.entries == before


def test_a_session_is_mended_as_a_table_and_one_undo_takes_it_back(demo):
    table = demo.open("/sessions/1").follow("Mend")
    cells = (
        changed(table, "dice", 2, "test=37 sr=8 fp=10,9,4,3")
        | changed(table, "note", 3, "Two\r\nlines")
        | changed(table, "removed", 6, "yes")
    )
    done = table.press("Record the changes", **cells).press("Recompute")
    assert (
        fate_points(demo, 1) == 6
        and demo.ask("log 10")["note"] == "Two\nlines"
        and demo.ask("show")["timers"] == {}
    )
    done.press("Undo")
    assert fate_points(demo, 1) == 7 and demo.ask("show")["timers"]


@pytest.mark.parametrize(
    "text", ["Bran's horse ate Maude's hat", "The oxen's yoke", "Barge #3 was late", "Tell 'em to get 'em"]
)
def test_apostrophes_and_hashes_are_kept_in_the_table_and_the_palette(serve, text):
    served = serve("init Ferry\nsession start\nnote First")
    assert served.form(f"note {text}").value("text") == [text]
    table = served.open("/sessions/1/mend")
    table.press("Record the changes", **changed(table, "what", 2, f"note {text}"))
    assert served.ask("log 3")["title"] == f"Note: {text}"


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


def test_a_fault_in_the_table_is_named_by_its_line_and_the_table_is_kept(demo):
    table = demo.open("/sessions/1/mend")
    for text, said in (
        ("counter ad silver", "line 3: There is no command"),
        ('note "Open', 'line 3: The " at'),
        ("", "line 3: It has no command"),
        ("# gone", "line 3: There is no command"),
    ):
        refused = table.press(
            "Record the changes", **changed(table, "what", 3, text) | changed(table, "note", 1, "Kept")
        )
        assert said in refused.text(".stopped") and refused.value("note")[0] == "Kept"
    assert demo.entries == 29


def test_a_table_does_not_replace_what_was_changed_meanwhile(demo):
    table = demo.open("/sessions/1/mend")
    demo.record("amend 10 --note Elsewhere")
    assert "has changed since" in table.press("Record the changes", **changed(table, "note", 1, "Here")).text(
        ".stopped"
    )
    assert demo.entries == 30


def test_voiding_is_previewed(demo):
    preview = demo.open("/entries/13").press("Void")
    assert "The salt barge sails" in preview.text() and demo.entries == 29
    assert "voided by #30" in preview.press("Record this").text("main > div")


def test_emptying_a_field_unties_a_thread_and_asks_for_a_die_again(serve):
    served = serve("init T\nthread open Stars\nroll d6 --dice 4 --thread Stars")
    served.open("/entries/3/amend").press("Record", thread="")
    assert served.ask("log 3")["thread"] is None
    assert "1d6" in served.open("/entries/3/amend").press("Record", **{"dice:roll": ""}).text()
