"""What an error or a warning advises is a button, which opens its form filled in."""

from cli.web.urls import filled_in
from ledger.base.actions import Action


def test_a_switch_is_ticked_and_a_placeholder_is_left_empty():
    assert filled_in(Action("Add", "character add", {"name": "ZED", "npc": True})) == {
        "name": ["ZED"],
        "npc": ["yes"],
    }
    assert filled_in(Action("End", "session end", {"before": "N"})) == {}
    assert filled_in(Action("Set", "time set", {"date": "DATE"})) == {}
    assert filled_in(Action("Mend", "amend", {"number": 1, "on": "DATE"})) == {"number": ["1"]}


def test_warnings_and_errors_offer_their_remedies_to_the_gm_alone(aleath):
    remedy = "For a table read with two d6"
    done = aleath.form("roll d66 --dice 40").press("Let the ledger roll")
    script = aleath.open("/do/run").press("Preview", files={"script": ("a.play", b"roll d66 --dice 40")})
    for tab in (done, aleath.open("/entries/7"), script):
        assert "d6*10" not in tab.text(".warning")
        assert tab.follow(remedy).value("expression") == ["d6*10 + d6"]
    assert remedy not in aleath.visit(aleath.link("Bran")).text()
    for tab in (aleath.open("/sessions/9"), aleath.form("recap 9"), aleath.open("/story", end="session:9")):
        assert tab.follow("See the sessions").text(".answer") == "No session has been played yet."
