"""What the screen's scripts do: boxes, drafts, the keyboard, pickers and keeping up to date."""

from playwright.sync_api import expect

from cli.web.gm.fields import form_params
from cli.web.urls import line_of
from tests.screen.browsing import answer, fill, in_terminal, keys, press, told
from tests.screen.visiting import ALEATH
from tests.support import ROOT, play


def add_character(page, name, *, npc, sunsign="", fp="", **skills):
    press(page, "Sheets")
    press(page, "Add an NPC" if npc else "Add a character")
    fill(page, name=name)
    press(page, "Record")
    press(page, "Make a HârnMaster sheet")
    expect(page.locator("#field-attr-keys option")).to_have_count(12)
    fill(page, sunsign=sunsign, fp=fp)
    for place, (skill, ml) in enumerate(skills.items()):
        page.get_by_label("Skill: which").nth(place).fill(skill)
        page.get_by_label("Skill: value").nth(place).fill(str(ml))
    press(page, "Record")
    expect(page.locator("#done")).to_contain_text(f"{name}'s Hârn sheet")


def test_a_new_campaign_goes_through_a_session_a_correction_and_a_players_page(opened):
    page = opened()
    page.get_by_text("Start a campaign").click()
    fill(page, name="Aleath", date="10 Kelen 720")
    page.get_by_label("HârnMaster").check()
    press(page, "Begin")
    add_character(page, "Ylsa", npc=True, astrology=84, drawing=52, mathematics=66)
    add_character(page, "Bran", npc=False, sunsign="Hirin", fp="2", dodge=53)

    press(page, "Players")
    phone = opened.new_page(viewport={"width": 360, "height": 740}, is_mobile=True)
    phone.goto(page.get_by_label("The link of Bran").input_value())
    points = phone.locator(".line", has_text="FP").locator(".figure")
    expect(points).to_have_text("2")

    press(page, "Play")
    press(page, "Start session 1")
    press(page, "Readings")
    page.locator(".pairing.open").click()
    press(page, "Roll at the table")
    answer(page, ("Ylsa rolls 1d100", "37"), ("Ylsa rolls 1d10", "8"), ("Ylsa rolls 4d10", "10 9 2 1"))
    expect(page.locator("#done")).to_contain_text("FP 2 → 4")
    expect(page.locator(".pairing")).to_contain_text("from 10 Nolus 720")
    expect(points).to_have_text("4")

    press(page, "Play")
    press(page, "End the session")
    press(page, "Roll at the table")
    page.locator("#reply").fill("4")  # it does not beat 4 FP, and would beat 3
    press(page, "Next")
    expect(page.locator("#done")).to_contain_text("Session 1 ends")

    press(page, "Sessions")
    press(page, "Mend session 1")
    press(page, "Add something after: #6")
    page.keyboard.type("diary")
    expect(page.locator(".chosen")).to_contain_text("Write something down")
    page.keyboard.press("Enter")
    fill(page, text="The stars were kind")
    press(page, "Record")
    press(page, "Amend: #7")
    fill(page, **{"dice:fp": "10,2,2,1"})
    press(page, "Record")
    expect(page.locator(".contrast")).to_contain_text("Session 1 ends")
    page.get_by_role("button", name="Recompute").click()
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


def test_a_draft_outlasts_its_tab_until_it_is_recorded_or_cancelled(opened):
    first = opened(ALEATH)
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


def test_a_double_click_records_once_and_open_pages_learn_of_the_terminal(opened):
    page = opened(ALEATH)
    in_terminal("harn fp gain Bran 5")
    expect(page.locator(".member .figure")).to_have_text("9")
    in_terminal("clock add Doom 4")
    page.get_by_label("Tick: Doom").dblclick()
    told(page, "Doom")
    assert in_terminal("show")["clocks"]["Doom"]["filled"] == 1


def test_dates_are_picked_from_the_campaigns_own_calendar(opened):
    page = opened(ALEATH)
    page.goto("/do/time/set")
    page.get_by_label("Pick a day for Date").click()
    page.get_by_label("The month after").click()
    page.get_by_label("3 Nolus 720", exact=True).click()
    press(page, "Record")
    expect(page.locator("h1")).to_have_text("3 Nolus 720")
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
            is_select = control.evaluate("each => each.matches('select')")
            control.check() if each is None else control.select_option(each) if is_select else control.fill(
                each
            )


def test_each_kind_of_field_is_submitted(opened, tmp_path):
    page, expected = opened(TWO_GAMES), play(TWO_GAMES)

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


def test_no_page_is_wider_than_a_phone_and_every_control_has_a_name(opened):
    page = opened(
        (ROOT / "campaigns" / "diviners-year.play").read_text("utf-8"),
        viewport={"width": 360, "height": 740},
        color_scheme="dark",
    )
    paths = """/ /characters /characters/2 /characters/2/history?path=harn.fp /readings /story /entries/60 /entries/60/amend
        /sessions /sessions/4/mend /calendar /players /players/2 /files /commands /do/harn/sheet /start"""
    nameless = """[...document.querySelectorAll("input:not([type=hidden]), select, textarea, button")]
        .filter((each) => !each.ariaLabel && !each.labels.length && !(each.matches("button") && each.textContent.trim()))"""
    for path in paths.split():
        assert page.goto(path).ok
        assert page.evaluate(
            f"[document.documentElement.scrollWidth, {nameless}.map((each) => each.outerHTML)]"
        ) == [360, []], path
    assert page.evaluate("document.fonts.load('1em Vollkorn').then((faces) => faces.length)") == 1
    press(page, "Light or dark")
    page.reload()
    expect(page.locator("html")).to_have_css("color-scheme", "light")
