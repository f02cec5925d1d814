"""A sheet is changed where its values stand, and each panel adds to itself."""

import pytest

from cli.web.gm.sheet_edits import present_texts, sheet_command
from ledger.syntax.line import Line
from ledger.syntax.words import join
from ledger.syntax.writing import words_of_line
from tests.screen.test_every_form import script
from tests.support import GAMES, play


def test_a_value_opens_with_what_it_is_and_only_the_change_is_recorded(aleath):
    form = aleath.open("/characters/2").follow("Change Drawing: 52")
    assert form.text("form > .fields .keyed span") == "Drawing" and form.value("skill:Drawing") == ["52"]
    assert "Nothing has been changed" in form.press("Save").text(".stopped")
    aleath.open("/characters/2").follow("Edit: HârnMaster").press("Save", **{"skill:Drawing": "+3"})
    assert aleath.ask("log 7")["command"] == "harn sheet Ylsa --skill Drawing=+3"
    assert aleath.ask("show Ylsa")["harn"]["skills"] == {"Astrology": 84, "Drawing": 55, "Mathematics": 66}


def test_a_stale_sheet_does_not_put_back_what_it_did_not_change(aleath):
    form = aleath.open("/characters/4").follow("Edit: HârnMaster")
    aleath.record("harn fp gain Bran 2")
    form.press("Save", psyche_stress="1").press("Record mine all the same")
    assert [aleath.ask("show Bran")["harn"][key] for key in ("fp", "psyche_stress")] == [6, 1]


def test_a_maximum_does_not_pass_for_the_present_value(serve):
    served = serve("init K --game kismet\ncharacter add Ada\nkismet sheet Ada --hp 10\nkismet damage Ada 4")
    form = served.open("/characters/2").follow("Change HP: 6/10")
    assert (form.text("form > .fields label"), form.value("hp")) == ("Maximum HP", ["10"])


def test_a_panel_adds_to_itself(aleath):
    sheet = aleath.open("/characters/4").follow("Add a skill")
    done = sheet.press("Save", **{"skill.key": "Stealth", "skill.value": "40"})
    assert "Stealth 40" in done.text(".figures")


@pytest.mark.parametrize("game", GAMES)
def test_the_values_that_a_sheets_form_opens_with_are_those_that_it_has(game):
    playing = play(script("core", game))
    for character in [each for each in playing.state.active() if game in each.sheets]:
        model, before = sheet_command(game), playing.ask(f"show {character.name!r}")[game]
        texts = present_texts(model, playing.state, character)
        playing.do(join(words_of_line(Line(model, texts | {"who": [character.name]}))))
        after = playing.ask(f"show {character.name!r}")[game]
        assert len(texts) > 2 and after == before
