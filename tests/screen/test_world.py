"""The world on the GM's screen."""

WORLD = """
init Test --date 1
character add Bran
character add Maude
place add "The Old Mill"
item add Arrows --count 20 --to Bran
note "We slept **badly** at [[Old Mill|the mill]]."
"""


def test_a_name_in_a_note_leads_to_its_page(serve):
    story = (served := serve(WORLD)).open("/story")
    assert story.text(".told strong") == "badly"
    assert "We slept badly at the mill" in story.follow("the mill").text("main")
    assert served.gm.get("/world/-99").status_code == 404
    assert "Bran (20)" in served.form("show Arrows").press("Show").text(".answer")
    assert "The Old Mill place" in served.form("search mill").press("Show").text(".answer .known")


def test_loot_is_handed_over_from_a_sheet(serve):
    form = (served := serve(WORLD)).open("/characters/2").follow("Hand over: Arrows")
    assert form.soup.select('option[value="The Old Mill"]')
    form.press("Record", holder="Maude", count="5")
    assert [(each["holder"], each["count"]) for each in served.ask("item list")] == [
        ("Bran", 15),
        ("Maude", 5),
    ]
