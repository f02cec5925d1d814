"""What a player proposes, and the GM's answer. tests/party looks for leaks in the forms."""

import stat

import pytest

from cli.web.player.offers import offers
from ledger.model.visibility import Viewer
from ledger.read.viewpoint import Viewpoint
from tests import random_play
from tests.screen.phones import every_page
from tests.screen.visiting import ALEATH, GOODS, LAN, Tab, code_in
from tests.support import play


@pytest.fixture
def table(serve):
    """Bran has Dodge 53, 4 FP, 20d and 12 arrows, in eight entries."""
    served = serve(ALEATH + GOODS)
    served.phone = served.visit(served.link("Bran"))
    served.phone.client.headers["origin"] = LAN.origin
    return served


def send(table, button, **typed):
    return table.phone.follow(button).press("Send to the GM", **typed)


def waiting(table):
    return table.open("/proposals")


def sent(table):
    return table.phone.reload().text("#sent .rows")


def last(table):
    return table.ask("log --last 1")[0]


def test_a_roll_waits_outside_the_journal_and_an_undo_puts_it_back(table, tmp_path):
    assert "Waiting" in send(table, "Test: Dodge", mod="-10", **{"dice:test": "44"}).text("#sent")
    assert table.entries == 8 and stat.S_IMODE((tmp_path / "a.db.inbox").stat().st_mode) == 0o600
    tray = waiting(table)
    assert "Bran Test: Dodge Modifier -10 Test 44" in tray.text("details")
    done = tray.press("Accept")
    assert "EML 43. Rolled 44: F" in done.text("#done")
    assert "Accepted Bran tests Dodge F Test · d100 44" in sent(table) and not waiting(table).text("details")
    assert "answered already" in tray.press("Accept").text() and table.entries == 9
    done.press("Undo")
    assert "Waiting" in sent(table)
    waiting(table).press("Decline")
    assert "Declined" in sent(table) and table.entries == 10


def test_the_ledger_rolls_on_acceptance_even_after_a_rename_and_a_restart(table, serve):
    send(table, "Test: Dodge")
    table.record("character rename Bran Brand")
    waiting(serve()).press("Accept")
    assert (last(table)["title"], last(table)["dice"][0]["source"]) == ("Brand tests Dodge", "ledger")


def test_a_change_is_told_but_not_words_that_are_the_gms_own(table):
    send(table, "Hand over: Silver arrow", holder="Maude", count="4")
    waiting(table).follow("Change").press("Accept", count="3")
    assert "Accepted with changes Maude gets 3 × Silver arrow from Bran" in sent(table)
    send(table, "Spend: Purse", amount="6d", note="The ferry")
    waiting(table).follow("Change").press("Accept", gm_note="Too much")
    assert "Spend: Purse Accepted Bran spends 6d" in sent(table) and "Too much" not in sent(table)


def test_two_forms_of_the_gms_record_it_once(table):
    send(table, "Test: Dodge")
    asking = waiting(table).follow("Change").press("Roll at the table")
    waiting(table).press("Accept")
    again = asking.press("Next", reply="5").press("Record mine all the same")
    assert "answered already" in again.text() and table.entries == 9


def test_only_the_gm_meets_a_refusal(table):
    table.record("purse spend Bran 19d --secret")
    assert "Waiting" in send(table, "Spend: Purse", amount="6d").text("#sent")
    refused = waiting(table).press("Accept")
    assert "Waiting" in sent(table) and table.entries == 9
    refused.press("Overrule", force="On credit")
    assert "Accepted Bran spends 6d" in sent(table)


def test_names_are_read_as_the_player_knows_them(table):
    table.record("character add Zedrick --npc --secret")
    table.record("character rename Maude Princess --secret")
    for guess in ("Zedrik", "Princes"):
        refused = send(table, "Pay: Purse", payee=guess, amount="1d")
        assert refused.status == 400 and "Zedrick" not in refused.response.text
        assert "Princess" not in refused.response.text
    assert "To Maude" in send(table, "Pay: Purse", payee="Maude", amount="1d").text("#sent")
    waiting(table).press("Accept")
    assert last(table)["title"] == "Bran pays Princess 1d" and "Bran pays Maude 1d" in sent(table)


def test_no_field_but_those_on_the_form_is_taken(table):
    extra = {
        "name": "party",
        "secret": "yes",
        "known_to": "Maude",
        "gm_note": "x",
        "force": "x",
        "before": "5",
    }
    send(table, "Spend: Purse", amount="6d", on="1 Nolus 720", dry_run="yes", **extra)
    waiting(table).press("Accept")
    entry = last(table)
    assert (entry["command"], entry["date"]) == ("purse spend Bran 6d", "10 Kelen 720")
    assert not (entry["secret"] or entry["gm_note"] or entry["force"])
    assert send(table, "Test: Dodge", **{"dice:test": "5 sr=9"}).status == 400
    assert table.phone.client.post(f"{table.phone.response.url}/propose?what=undo").status_code == 409


def test_words_that_would_be_hidden_or_are_too_many_are_given_back(table):
    note, roll = map(table.phone.follow, ("Write a note", "Test: Dodge"))
    for words in ("%%all of it%%", "open %% hidden", "Look\n> [!secret] here", "x" * 2001):
        for refused in (note.press("Send to the GM", text=words), roll.press("Send to the GM", note=words)):
            assert (
                refused.status == 400 and refused.text("[role=alert]") and refused.soup.textarea.text == words
            )
    assert not waiting(table).text("details")


def test_words_stay_text_and_a_lucky_guess_hides_nothing(table):
    table.record("character add Zed --npc --secret")
    table.record("character add Wat --npc --known-to Bran")
    send(table, "Write a note", text=(words := "<img src=x> Zed did it --secret"))
    assert words in waiting(table).text("details")
    waiting(table).press("Accept")
    assert (last(table)["title"], last(table)["secret"]) == (f"Note on Bran: {words}", False)
    assert not table.phone.reload().soup.select("img[src=x], a[href*=Zed]")
    assert not play(table.ask("export --format play")["text"]).ask("log")[-1]["secret"]
    send(table, "Write a note", text="Wat did it")
    waiting(table).press("Accept")
    assert "Wat did it" in sent(table) and "Wat" not in table.visit(table.link("Maude")).text()


def test_a_guess_beside_a_known_secret_has_that_secrets_audience_even_after_a_correction(table):
    early = table.record("counter add rations 3")["entry"]
    table.record("character add Zed --npc --secret")
    wat = table.record("character add Wat --npc --known-to Bran")["entry"]
    send(table, "Write a note", text="Wat and [[Zed]] did it")
    waiting(table).press("Accept")
    table.record(f"void {early}")
    assert last(table)["known_to"] == ["Bran"]
    assert "did it" not in table.visit(table.link("Maude")).text()
    table.record(f"reveal {wat}")
    assert "Wat and Zed did it" in table.visit(table.link("Maude")).text()


def test_a_script_opens_no_known_secret_for_the_sake_of_a_guess(table):
    table.record("character add Zed --npc --secret")
    table.record("character add Wat --npc --known-to Bran")
    send(table, "Test: Dodge", note="Wat and Zed did it")
    waiting(table).press("Accept")
    assert "did it" in last(table)["note"]
    assert "did it" not in str(play(table.ask("export --format play")["text"]).ask("log", player=True))


def test_a_link_has_ten_waiting_at_most_and_a_form_counts_once(table):
    form = table.phone.follow("Write a note")
    action = form.soup.form["action"]
    for key in (0, *range(10)):
        assert form.client.post(
            action, data={"text": "Hi", "_key": f"k{key}"}, follow_redirects=False
        ).is_redirect
    assert "10 of yours are waiting" in form.press("Send to the GM", text="More").text("[role=alert]")
    table.phone.reload().press("Take back")
    assert "9 proposals" in waiting(table).text("summary")
    assert form.client.post(action, data={"text": "x" * 40_000}).status_code == 413


def test_a_revoked_link_sends_nothing_and_takes_what_it_sent_with_it(table):
    form = table.phone.follow("Write a note")
    key = form.press("Send to the GM", text="Before").soup.select_one("[name=id]")["value"]
    other = Tab(form.client, form.client.post(f"{table.link('Maude')}/withdraw", data={"id": key}))
    tray = waiting(table)
    assert other.status == 200 and "Before" in tray.text("details")
    table.open("/players").press("Revoke")
    assert form.press("Send to the GM", text="After").status == tray.press("Accept").status == 404
    assert not waiting(table).text("details") and table.entries == 8


def test_a_damaged_inbox_stops_nothing(table, tmp_path):
    (tmp_path / "a.db.inbox").write_text("[{")
    assert "Waiting" in send(table, "Write a note", text="Hi").text("#sent")


@pytest.mark.parametrize(
    ("game", "offered", "kept"),
    [
        (
            "harn",
            {"harn test", "harn fate", "harn fp spend"},
            {"harn fp gain", "harn injury add", "harn sheet"},
        ),
        ("edge", {"edge roll", "edge boon spend", "edge boon give"}, {"edge boon gain", "edge xp gain"}),
        ("kismet", {"kismet roll", "kismet defense"}, {"kismet heal", "kismet wound treat"}),
        ("magic", {"magic save", "magic attack"}, {"magic heal", "magic item add"}),
        ("guardians", {"guardians attack", "guardians chi spend"}, {"guardians chi gain", "guardians heal"}),
    ],
)
def test_each_game_offers_its_rolls_and_spends_in_plain_words(game, offered, kept):
    latest = play(random_play.setup([game])).opened.latest
    own = next(each for each in latest.state.active() if not each.npc)
    state = Viewpoint(latest, viewer=Viewer(own.id)).state
    commands = {each.action.command for each in offers(state, state.character(own.id)).values()}
    assert offered <= commands and not commands & {*kept, "purse gain", "clock tick"}
    pages = every_page(latest, own.name, [own.name], ["a"])
    assert {page: code for page, html in pages if (code := code_in(html, is_page=True))} == {}
