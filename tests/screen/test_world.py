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


def test_a_stub_becomes_a_place_and_keeps_its_story(serve):
    served = serve(WORLD + 'note "Smoke over [[Crow <Hill>]]"')
    stub = served.open("/world").follow("Only named").follow("Crow <Hill>")
    place = stub.follow("A place").press("Record", within="The Old Mill")
    assert place.response.url.path == "/world/-8"
    assert "In The Old Mill" in place.text(".heading") and "Smoke over" in place.text(".beats")
    assert "The party is here" in place.press("Go here").text(".heading")
    assert served.open("/world", words="crow").text(".tiles a") == "Crow <Hill>"


def test_a_secret_tie_is_made_revealed_and_ended_from_the_page(serve):
    page = serve(WORLD).open("/world/2").follow("Add a tie: Bran")
    page = page.press("Record", verb="owes", b="Maude", secret="yes")
    assert page.text(".across .tie.hidden text") == "owes"
    page = page.follow("Reveal: Bran owes Maude").press("Record")
    assert not page.soup.select(".tie.hidden")
    page = page.press("Untie: Bran owes Maude")
    assert page.text(".across .node text") == "Bran Arrows"
    assert "owes Maude" in page.text(".facts details")


def test_the_picture_is_of_any_day_and_reaches_two_ties_out(serve):
    served = serve(WORLD + "time set 9\ntie Maude Bran --as owes --since 3 --until 6\ntie Maude Mill --as in")

    def drawn(page):
        return [each["href"].partition("?")[0] for each in page.soup.select(".across a[href]")]

    assert drawn(today := served.open("/world/3")) == ["/world/-4"]
    assert drawn(sixth := today.follow("Earlier")) == []
    assert drawn(sixth.follow("Earlier")) == ["/world/2", "/world/-5"]  # Bran, and his arrows
    assert served.open("/world/3", day="soon").text(".web [role=alert]")


def test_the_inventory_has_each_holder_and_stashes_on_request(serve):
    page = serve(WORLD).open("/world").follow("Inventory")
    page = page.follow("Hand over: Arrows").press("Record", holder="The Old Mill", count="8")
    assert page.text(".panel .rows div") == "Arrows × 12 since Day 1"
    assert "The Old Mill Arrows × 8" in page.follow("Stashes and NPCs too").text(".panels")


def test_a_name_from_secret_notes_alone_becomes_a_secret(serve):
    stub = serve(WORLD + 'note "He serves [[The Eye]]" --secret').open("/world/named", name="The Eye")
    assert stub.follow("A faction").press("Record").text(".facts > p") == "Only you."
