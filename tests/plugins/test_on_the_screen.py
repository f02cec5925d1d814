"""Lantern has no web code and no panels."""

DEEPS = "init Deeps --game lantern\ncharacter add Mara\n"


def test_a_plug_in_gets_its_forms_its_sheet_and_its_players_page(serve):
    served = serve(DEEPS)
    assert served.open("/commands").text('a[href^="/do/lantern/delve"]').startswith("Roll a d6")
    sheet = served.open("/characters/2").follow("Make a Lantern sheet").press("Record", oil="1")
    assert "Oil 1" in sheet.text(".panel") and sheet.follow("Change Oil: 1").value("oil") == ["1"]
    asked = sheet.follow("Anything else they can do").follow("lantern delve").press("Roll at the table")
    assert "Mara rolls 1d6 Delve" in asked.text() and "for 2 against 4: lost" in asked.press(
        "Next", reply="2"
    ).text("#done")
    served.form("lantern light Mara").press("Record")
    assert "Mara has no oil" in served.form("lantern light Mara").press("Record").text(".stopped")
    assert "Dread 1" in served.visit(served.link("Mara")).text("#sheet") and "Readings" not in served.open(
        "/"
    ).text("nav")
