"""From a form to the journal: dice one by one, refusals, and all that a browser may do twice."""

import re

import pytest

from cli.web.gm import attempts
from tests.screen.visiting import ALEATH

READING = "harn astromancy Ylsa Bran"


def fate_points(served):
    return served.ask("show Bran")["harn"]["fp"]


def read_the_stars(served):
    """37 against EML 79 is an S, which with the SR earns four d10. Three of them beat 4 FP."""
    tab = served.form(READING).press("Roll at the table")
    for wanted, reply in (
        ("Ylsa rolls 1d100", "37"),
        ("1d10 For the Mathematics SR", "8"),
        ("4d10", "10 9 4 5"),
    ):
        assert wanted in tab.text() and served.entries == 6
        last, tab = tab, tab.press("Next", reply=reply)
    return last, tab


def test_dice_are_asked_for_one_by_one_and_the_result_shows_its_working_with_undo(aleath):
    last, done = read_the_stars(aleath)
    assert "EML 79. Rolled 37: S." in last.text()
    assert "EML 79. Rolled 37: S." in done.text("#done") and "FP 4 → 7" in done.text("#done")
    undone = done.press("Undo")
    assert "Took back #7" in undone.text("#done") and fate_points(aleath) == 4
    undone.press("Redo")
    assert fate_points(aleath) == 7
    assert "Undo" not in done.reload().text("#done")


@pytest.mark.parametrize(
    ("reply", "said"),
    [("101", "A d100 cannot show 101"), ("3 7", "That is 2 numbers, and this roll has 1 die")],
)
def test_dice_that_cannot_be_are_asked_for_again_at_once(aleath, reply, said):
    tab = aleath.form(READING).press("Roll at the table").press("Next", reply=reply)
    assert said in tab.text(".warning") and tab.text(".die") == ""
    after = tab.press("Next", reply="37")
    assert (after.text(".die"), after.text(".wanted"), after.text(".warning")) == ("37", "1d10", "")


def test_an_earlier_answer_can_be_given_again_after_going_back(aleath):
    second = aleath.form(READING).press("Roll at the table").press("Next", reply="73")
    again = second.follow("Back").press("Next", reply="37")
    assert "Rolled 37: S." in again.text() and "73" not in again.text()


def test_a_choice_is_asked_for_after_the_dice(serve, journal):
    served = serve(journal=journal)
    served.record("harn test Bran dodge --dice 55")
    before = fate_points(served)
    choice = served.form("harn fate Bran dodge").press("Roll at the table").press("Next", reply="5")
    assert "Rolled 5: CS" in choice.text()
    choice.press("Two levels")
    assert fate_points(served) == before - 1


@pytest.mark.parametrize("seed", range(3))
def test_no_refresh_second_click_or_going_back_rerolls(serve, seed):
    served = serve(ALEATH.replace("astrology=84", "astrology=150"), seed=seed)
    form = served.form(READING)
    first = form.press("Roll at the table")
    second = first.press("Roll it for me")
    (rolled,) = re.findall(r"Rolled (\d+):", second.text())
    for again in (
        second.reload(),
        first.press("Roll it for me"),
        form.press("Roll at the table").press("Roll it for me"),
    ):
        assert f"Rolled {rolled}:" in again.text()
    if served.entries == 6:
        second.press("Roll this and the rest")
    assert served.entries == 7
    assert served.ask("log 7")["dice"][0] == {
        "label": "test",
        "kind": "roll",
        "source": "ledger",
        "sides": 100,
        "values": [int(rolled)],
    }


def test_dice_rolled_one_at_a_time_do_not_repeat_one_another(serve):
    served = serve(
        "init T --game harn\n" + "".join(f"character add P{n}\nharn sheet P{n} --fp 0\n" for n in range(12))
    )
    served.record("session start")
    tab = served.form("session end").press("Roll at the table")
    while "Roll it for me" in tab.text():
        tab = tab.press("Roll it for me")
    faces = [each["values"][0] for each in served.ask("log --last 1")[0]["dice"]]
    assert len(faces) == 12 and len(set(faces)) > 3


def test_a_double_click_records_once_and_shows_the_same_roll(aleath):
    form = aleath.form("roll 10d100")
    one, other = form.press("Let the ledger roll"), form.press("Let the ledger roll")
    assert aleath.entries == 7 and one.text("#done") == other.text("#done") == one.reload().text("#done")
    last, _ = read_the_stars_after_undo(aleath)
    last.press("Next", reply="10 9 4 5")
    assert aleath.entries == 9 and "will not be recorded again" in last.reload().text()


def read_the_stars_after_undo(served):
    served.record("undo")
    last = served.form(f"{READING} --dice 'test=37 sr=8'").press("Roll at the table")
    return last, last.press("Next", reply="10 9 4 5")


def test_a_used_form_that_is_changed_is_a_new_entry_with_new_dice(aleath):
    form = aleath.form("roll 10d100")
    form.press("Let the ledger roll")
    form.press("Let the ledger roll", note="Again").press("Record mine all the same")
    first, second = (each["dice"] for each in aleath.ask("log --last 2"))
    assert first != second


def test_a_form_sent_again_after_a_restart_is_not_recorded_twice(serve):
    form = (served := serve(ALEATH)).form("harn fp gain Bran 1")
    form.press("Record")
    form.client = (restarted := serve()).gm
    assert "#7 Bran gains 1" in form.press("Record").text(".stopped")
    assert restarted.entries == served.entries == 7


def test_a_stale_tab_is_told_what_it_missed_and_keeps_its_dice(aleath):
    last = (
        aleath.form(f"{READING} --note Midnight")
        .press("Roll at the table")
        .press("Next", reply="37")
        .press("Next", reply="8")
    )
    aleath.record("harn fp gain Bran 1")
    stale = last.press("Next", reply="10 9 4 5")
    assert "#7 Bran gains 1" in stale.text(".stopped") and aleath.entries == 7
    assert stale.value("note") == ["Midnight"]
    assert "FP 5 → 7" in stale.press("Record mine all the same").text("#done")  # only 10 and 9 beat 5


@pytest.mark.parametrize(
    ("mine", "theirs", "is_stale"),
    [
        ("harn fp gain Bran 1", "note Meanwhile --about Bran", False),
        ("harn fp gain Bran 1", "harn sheet Maude", False),
        ("harn fp gain Bran 1", "clock add Doom 4", False),
        ("harn fp gain Bran 1", "harn fp spend Bran 1", True),
        ("harn fp gain Bran 1", "time advance 1d", True),
        ("harn fp gain Bran 1", "undo", True),
        ("time advance 1d", "harn fp spend Bran 1", True),
        ("note Mine", "time advance 1d", False),
        ("note Mine", "note Mine", True),
    ],
)
def test_a_form_is_stale_only_if_what_it_touches_has_changed(aleath, mine, theirs, is_stale):
    aleath.record("note First")
    form = aleath.form(mine)
    aleath.record(theirs)
    assert bool(form.press("Record").text(".stopped")) == is_stale
    assert aleath.entries == 9 - is_stale


def test_a_stale_undo_takes_back_nothing(aleath):
    done = aleath.form("note Mine").press("Record")
    aleath.record("note Theirs")
    assert "out of date" in done.press("Undo").text(".stopped") and aleath.entries == 8


def test_the_head_is_checked_under_the_lock(aleath, monkeypatch):
    form = aleath.form("note Mine")
    journal = aleath.screen.workspace._open.store
    writing = journal.writing

    def overtaken():
        aleath.record("note Theirs")
        return writing()

    monkeypatch.setattr(journal, "writing", overtaken)
    assert "Theirs" in form.press("Record").text(".stopped") and aleath.entries == 7


def test_a_refusal_says_why_keeps_the_form_and_can_be_overruled(aleath):
    read_the_stars(aleath)
    refused = aleath.form(READING).press(
        "Let the ledger roll", note="A <second> look", mod="-5", translator="yes"
    )
    assert "harn." not in refused.text(".stopped") and "10 Nolus 720" in refused.text(".stopped")
    assert [refused.value(each) for each in ("reader", "note", "mod", "translator")] == [
        ["Ylsa"],
        ["A <second> look"],
        ["-5"],
        ["yes"],
    ]
    assert "Give a reason first" in refused.press("Overrule").text(".stopped")
    assert "Overruled (An omen)" in refused.press("Overrule", force="An omen").text("#done")
    assert aleath.ask("log 8")["note"] == "A <second> look"


def test_bad_input_keeps_the_form_and_its_advice_is_a_link(aleath):
    refused = aleath.form("harn fp gain Maude 2 --note Kept").press("Record")
    assert refused.value("note") == ["Kept"] and "Overrule" not in refused.text(".stopped")
    assert refused.follow("Make one").value("who") == ["Maude"]


def test_a_preview_records_the_dice_that_it_showed(aleath):
    preview = aleath.form("roll 10d100 --dry-run").press("Let the ledger roll")
    assert aleath.entries == 6
    assert preview.press("Record this").text("#done .dice") == preview.text(".dice") != ""


def test_a_result_is_shown_on_the_page_that_it_came_from(aleath):
    done = aleath.open("/characters/4").follow("Gain: FP").press("Record")
    assert done.response.url.path == "/characters/4" and "FP 4 → 5" in done.text("#done")


def test_only_the_latest_attempts_are_kept(aleath, monkeypatch):
    monkeypatch.setattr(attempts, "MOST_KEPT", 2)
    first, *_ = (aleath.form(READING).press("Roll at the table") for _ in range(3))
    assert "no longer has that form" in first.reload().text()
    assert len(list(aleath.screen.scratch.iterdir())) == 2


def test_a_runecastings_pool_is_offered_with_the_eml_that_each_amount_gives(serve):
    served = serve(
        f"{ALEATH}harn sheet Ylsa --skill runecraft=60\n"
        "harn past runecast Ylsa Bran --date '10 Kelen 720' --level CS --scale distant"
    )
    offer = served.form("harn fate Bran dodge --test-was F").press("Roll at the table")
    plain = int(re.search(r"EML (\d+)\. How much", offer.text())[1])
    assert f"+20 EML {plain + 20}" in offer.text(".choices")
    assert f"EML {plain + 20}." in offer.press("+20").press("Next", reply="99").text("#done")
    assert served.ask("show Bran")["harn"]["rune_bonus"] == 10 and served.ask("audit")["differences"] == []


def test_a_field_that_a_refusal_names_is_brought_out_and_a_remedy_leads_back_to_the_form(aleath):
    refused = aleath.open("/characters/4").follow("Fate Roll: Dodge").press("Roll at the table")
    assert refused.soup.select("form > .fields [name=test_was]") and "“Test was”" in refused.text(
        ".stopped a"
    )
    lacking = aleath.form("harn fp gain Maude 2").press("Record")
    assert "FP 5 → 7" in lacking.follow("Make one").press("Record").press("Record").text("#done")
