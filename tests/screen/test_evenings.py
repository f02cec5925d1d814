"""A short evening of each game, played in a browser from Play alone, and a proposal from a phone."""

import pytest
from playwright.sync_api import expect

from tests.screen.browsing import answer, fill, in_terminal, press, settled, told
from tests.screen.visiting import ALEATH, GOODS, code_in


def roll(page, button, *replies, **fields):
    press(page, button)
    fill(page, **fields)
    press(page, "Roll at the table")
    answer(page, *replies)


def do(page, button, **fields):
    press(page, button)
    fill(page, **fields)
    press(page, "Record")


def is_still_on_play(page):
    return page.locator(".sky").is_visible() and not code_in(settled(page).inner_text())


def test_harn(opened):
    page = opened(f"{ALEATH}session start")
    do(page, "Go somewhere", place="Shostim")
    do(page, "Add it as a place")
    press(page, "Record")
    expect(page.locator(".sky")).to_contain_text("Shostim")
    page.get_by_label("A note").press_sequentially("In sho")
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    told(page, "Note: In Shostim")
    roll(page, "Test: Dodge 53", ("Bran rolls 1d100", "61"))
    told(page, "Rolled 61: F.")
    roll(page, "Fate Roll: FP", ("Bran rolls 1d100", "12"), skill="Dodge")
    told(page, "FP 4 → 3")
    do(page, "Add loot", name="Silver cup")
    do(page, "Give: Silver cup", holder="Bran")
    told(page, "Silver cup")
    assert [each["holder"] for each in in_terminal("item list")] == ["Bran"] and is_still_on_play(page)


@pytest.mark.long
def test_fates_edge(opened):
    page = opened("init E --game edge\ncharacter add Vessa\nedge sheet Vessa --attr body=2 --skill melee=1")
    press(page, "Start session 1")
    # No die shows 6 or more: a Miss earns two Boons, and the 1 a Story Beat.
    roll(page, "Roll: Melee 1", ("Vessa rolls 3d10", "1 3 4"), attribute="body", dv="2")
    told(page, "Miss")
    do(page, "Spend: Story Beats", reason="The rope frays")
    told(page, "The rope frays")
    press(page, "Spend: Boons")
    told(page, "Boons 2 → 1")
    assert is_still_on_play(page)


@pytest.mark.long
def test_kismet(opened):
    page = opened(
        "init K --game kismet\ncharacter add Ash\ncharacter add Wolf --npc\n"
        "kismet sheet Ash --hp 10 --skill Brawn=3\nkismet sheet Wolf --hp 8\nsession start"
    )
    press(page, "Begin a fight")
    settled(page).get_by_role("checkbox", name="Wolf").check()
    press(page, "Roll at the table")
    answer(page, ("Ash draws a card", "Tower"), ("Wolf draws a card", "Magician"))
    expect(page.locator(".fight h2")).to_have_text("Ash's turn")
    roll(page, "Roll: Brawn 3", ("Ash rolls 1d10", "6"), dl="7")
    do(page, "Take damage: Wolf", points="3")
    expect(page.locator(".fight li").last).to_contain_text("5/8")
    press(page, "Next turn")
    expect(page.locator(".fight h2")).to_have_text("Wolf's turn")
    assert is_still_on_play(page)


@pytest.mark.long
def test_dice_magic(opened):
    page = opened(
        "init M --game magic\ncharacter add Harvald\ncharacter add Ogre --npc\n"
        "magic sheet Harvald --hp 4 --dex 12\nmagic sheet Ogre --hp 6\nsession start"
    )
    do(page, "Begin a battle")
    roll(page, "Attack: Harvald", ("Harvald rolls 1d8", "4"), sides="d8", target="Ogre")
    told(page, "HP 6 → 2")
    roll(page, "Roll a save: DEX 12", ("Harvald rolls 1d20", "13"))
    told(page, "fail")
    press(page, "End the battle")
    expect(page.locator(".fight")).to_have_count(0)
    assert is_still_on_play(page)


@pytest.mark.long
def test_interesting_times(opened):
    page = opened(
        "init G --game guardians\ncharacter add Mei\nguardians sheet Mei --aspect yin --level warrior=1 --yin 1"
    )
    do(page, "Begin a battle")
    roll(page, "Draw for initiative", ("Mei draws a card", "fire-6"))
    expect(page.locator(".fight h2")).to_have_text("Mei's turn")
    press(page, "Spend: Yin")
    told(page, "yin 1 → 0")
    press(page, "Next round")
    expect(page.locator(".fight")).to_contain_text("Round 2")
    assert is_still_on_play(page)


def test_a_proposal_is_played_from_a_phone(opened):
    page = opened(ALEATH + GOODS, "/players", live=True)
    phone = opened.new_page(live=True, viewport={"width": 360, "height": 740}, is_mobile=True)
    phone.goto(page.get_by_label("The link of Bran").input_value())
    phone.get_by_label("Test: Dodge").click()
    phone.get_by_label("Test", exact=True).fill("37")
    phone.get_by_text("Send to the GM").click()
    page.get_by_label("Accept: Bran, Test: Dodge").click()
    told(page, "EML 53. Rolled 37: S")
    expect(phone.locator("#sent .new")).to_contain_text("Accepted")

    phone.get_by_role("link", name="Items").click()
    phone.get_by_label("Hand over: Silver arrow").click()
    fill(phone, holder="Maude")
    phone.get_by_text("Send to the GM").click()
    page.get_by_label("Decline: Bran").click()
    expect(phone.locator("#sent .new")).to_contain_text("Declined")

    in_terminal("note 'The bell tolls'")
    expect(phone.locator("#story .new")).to_have_count(2)
    phone.locator(".tabs .new", has_text="Story").click()
    expect(phone.locator("#story .new").first).to_contain_text("The bell tolls")
    phone.get_by_role("link", name="World").click()
    expect(phone.locator("#story .new, .tabs .new")).to_have_count(0)
    assert phone.evaluate("document.documentElement.scrollWidth") == 360
