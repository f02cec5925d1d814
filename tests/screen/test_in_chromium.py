"""What the screen's scripts do: boxes, drafts, the keyboard, pickers and keeping up to date."""

import pytest
from playwright.sync_api import expect

from cli.web.gm.fields import form_params
from cli.web.urls import line_of
from tests.screen.browsing import answer, fill, in_terminal, keys, press, put, settled, told
from tests.screen.visiting import ALEATH
from tests.support import play


@pytest.mark.long
def test_a_new_campaign_goes_through_a_session_a_correction_and_a_players_page(opened):
    page = opened()
    page.get_by_text("Start a campaign").click()
    fill(page, name="Aleath", date="10 Kelen 720")
    page.get_by_label("HârnMaster").check()
    press(page, "Begin")
    settled(page).locator(".sky").wait_for()
    in_terminal("character add Ylsa --npc")
    in_terminal("harn sheet Ylsa --skill astrology=84 --skill drawing=52 --skill mathematics=66")
    press(page, "Sheets")
    press(page, "Add a character")
    fill(page, name="Bran")
    press(page, "Record")
    press(page, "Make a HârnMaster sheet")
    expect(page.locator("#field-attr-keys option")).to_have_count(12)
    fill(page, sunsign="Hirin", fp="2")
    for place, (skill, ml) in enumerate([("dodge", "53"), ("stealth", "40")]):
        page.get_by_label("Skill: which").nth(place).fill(skill)
        page.get_by_label("Skill: value").nth(place).fill(ml)
    press(page, "Record")
    told(page, "Bran's Hârn sheet")

    press(page, "Players")
    phone = opened.new_page(live=True, viewport={"width": 360, "height": 740}, is_mobile=True)
    phone.goto(page.get_by_label("The link of Bran").input_value())
    points = phone.locator(".line", has_text="FP").locator(".figure")
    expect(points).to_have_text("2")

    in_terminal("session start")
    press(page, "Readings")
    settled(page).locator(".pairing.open").click()
    press(page, "Roll at the table")
    answer(page, ("Ylsa rolls 1d100", "37"), ("Ylsa rolls 1d10", "8"), ("Ylsa rolls 4d10", "10 9 2 1"))
    expect(page.locator("#done")).to_contain_text("FP 2 → 4")
    expect(page.locator(".pairing")).to_contain_text("from 10 Nolus 720")
    expect(points).to_have_text("4")

    in_terminal("session end --dice 4")  # it does not beat 4 FP, and would beat 3
    page.goto("/sessions/1/mend")
    press(page, "Add something after: #6")
    expect(settled(page).get_by_label("Find a command")).to_be_focused()
    page.keyboard.type("diary")
    expect(page.locator(".chosen")).to_contain_text("Write something down")
    page.keyboard.press("Enter")
    fill(page, text="The stars were kind")
    press(page, "Record")
    press(page, "Amend: #7")
    fill(page, **{"dice:fp": "10,2,2,1"})
    press(page, "Record")
    expect(page.locator(".contrast")).to_contain_text("Session 1 ends")
    settled(page).locator("button", has_text="Recompute").click()
    expect(page.locator("#done")).to_contain_text("1 later entry differs")
    assert [each["kind"] for each in in_terminal("log --session 1")] == [
        "session start",
        "note",
        "harn astromancy",
        "session end",
    ]
    assert [each["after"] for each in in_terminal("why Bran harn.fp")] == [2, 3, 4]
    expect(phone.locator("#story")).to_contain_text("The stars were kind")

    in_terminal("note 'The reeve is a spy' --known-to Bran")
    expect(phone.locator("#secrets")).to_contain_text("The reeve is a spy")
    press(page, "Players")
    page.once("dialog", lambda dialog: dialog.accept())
    press(page, "Revoke")
    expect(phone.locator("h1")).to_have_text("This link opens nothing")


@pytest.mark.long
def test_a_draft_outlasts_its_tab_until_it_is_recorded_or_cancelled(opened):
    first = opened(ALEATH, live=True)
    first.get_by_label("A note").fill("Half written")
    first.goto("/characters/4")
    press(first, "Edit: HârnMaster")
    fill(first, **{"skill.key": "Stealth", "psyche_stress": "1"})
    first.get_by_label("Skill: value").first.fill("40")
    in_terminal("harn fp gain Bran 5")
    (page := first.context.new_page()).goto("/characters/4")
    first.close()
    press(page, "Edit: HârnMaster")
    expect(page.locator("[data-restored]")).to_be_visible()
    press(page, "Save")
    told(page, "Stealth")
    sheet = in_terminal("show Bran")["harn"]
    assert (sheet["fp"], sheet["psyche_stress"], sheet["skills"]) == (9, 1, {"Dodge": 53, "Stealth": 40})
    for _ in range(2):
        press(page, "Edit: HârnMaster")
        expect(page.locator("[name=fp]")).to_have_value("9")
        expect(page.locator("[data-restored]")).to_be_hidden()
        fill(page, fp="1")
        page.keyboard.press("Escape")
    page.goto("/")
    expect(page.get_by_label("A note")).to_have_value("Half written")


def test_the_keyboard_alone_finds_a_command_fills_it_in_undoes_it_and_rolls(opened):
    page = opened(ALEATH)
    page.keyboard.press("/")
    page.keyboard.type("fp gai")
    expect(page.locator(".chosen small")).to_have_text("harn fp gain")
    page.keyboard.press("Enter")
    expect(page.locator("[name=who]")).to_be_focused()
    keys(page, "B Tab 2 Enter")
    expect(page.locator("#done")).to_be_focused()
    told(page, "FP 4 → 6")
    keys(page, "Tab " * (page.locator("#done article a").count() + 1) + "Enter")
    told(page, "Took back #7")
    (dodge := page.get_by_label("Test: Dodge 53")).focus()
    page.keyboard.press("Enter")
    expect(page.locator("[name=mod]")).to_be_focused()
    page.keyboard.type("-20\n")
    answer(page, ("Bran rolls 1d100", "37"))
    told(page, "EML 33. Rolled 37: F.")
    expect(dodge).to_be_focused()


def test_what_is_typed_before_the_scripts_arrive_is_kept(opened):
    page = opened(ALEATH, "/do/roll?expression=2d20")

    def late(route):
        page.locator("#reply").fill("1")
        route.continue_()

    page.route("**/screen.js", late, times=1)
    press(page, "Roll at the table")
    answer(page, ("Roll 2d20", "2 9"))
    told(page, "2d20")
    assert in_terminal("log --last 1")[0]["dice"][0]["values"] == [12, 9]


def test_a_double_click_records_once_and_open_pages_learn_of_the_terminal(opened):
    page = opened(ALEATH, live=True)
    in_terminal("harn fp gain Bran 5")
    expect(page.locator(".member .figure")).to_have_text("9")
    in_terminal("clock add Doom 4")
    page.get_by_label("Tick: Doom").dblclick()
    told(page, "Doom")
    assert in_terminal("show")["clocks"]["Doom"]["filled"] == 1


def test_dates_are_picked_from_the_campaigns_own_calendar(opened):
    page = opened(ALEATH, "/do/time/set")
    page.get_by_label("Pick a day for Date").click()
    page.get_by_label("The month after").click()
    page.get_by_label("3 Nolus 720", exact=True).click()
    press(page, "Record")
    expect(settled(page).locator("h1")).to_have_text("3 Nolus 720")
    page.locator(".when summary").click()
    page.get_by_label("1 Nolus 720", exact=True).click()
    expect(page.locator(".ribbon:visible")).to_contain_text("as of 1 Nolus 720")


TWO_GAMES = """
init All --game guardians --game magic
character add Bran
character add Maude
magic sheet Bran --hp 5 --fd 2
"""
# Between them: boxes to tick, lists that grow, boxes by key, choices, prose and a real date.
EACH_KIND = [
    "guardians sheet Bran --aspect yin --level warrior=1 --level seer=2 --gm-note 'Two\nlines'",
    "magic devote Bran Sun --domain light --domain fire --known-to Bran --known-to Maude",
    "session start --played 2026-01-10",
]


def enter(page, param, texts):
    """By whatever its field offers."""
    name = param.name
    for place, text in enumerate(texts):
        key, _, value = text.partition("=")
        if value and (boxed := page.locator(f'[name="{name}:{key}"]')).count():
            parts = [(boxed, value)]
        elif page.locator(f'[name="{name}.key"]').count():
            parts = [
                (page.locator(f'[name="{name}.{part}"]').nth(place), each)
                for part, each in (("key", key), ("value", value))
            ]
        elif page.locator(f'[name="{name}"][type=checkbox]').count():
            parts = [(page.locator(f'[name="{name}"][value="{text}"]'), None)]
        else:
            parts = [(page.locator(f'main [name="{name}"]').nth(place), text)]
        for control, each in parts:
            control.check() if each is None else put(control, each)


def test_each_kind_of_field_is_submitted(opened, tmp_path):
    page, expected = opened(TWO_GAMES, "/head"), play(TWO_GAMES)

    def send(text):
        line = line_of(text)
        page.goto(f"/do/{line.model.stored_name.replace(' ', '/')}")
        page.evaluate("document.querySelectorAll('.more').forEach((each) => (each.open = true))")
        for param in (each for each in form_params(line.model) if each.name in line.texts):
            if param.name in ("source", "script"):
                page.set_input_files("[type=file]", line.text(param.name))
            else:
                enter(page, param, line.texts[param.name])
        page.locator("footer .main").click()

    for text in EACH_KIND:
        send(text)
        expect(page.locator("#done")).to_be_visible()
        wanted, got = expected.do(text), in_terminal("log --last 1")[0]
        assert [got[key] for key in ("command", "known_to", "gm_note", "thread")] == [
            wanted[key] for key in ("command", "known_to", "gm_note", "thread")
        ]
    (tmp_path / "evening.play").write_text("note Uploaded")
    send("run evening.play")
    press(page, "Record this")
    expect(page.locator(".beats").first).to_contain_text("Uploaded")
    press(page, "Files")
    with page.expect_download() as started:
        press(page, "Download: a backup")
    assert started.value.path().read_bytes().startswith(b"SQLite format 3")
