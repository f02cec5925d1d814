import pytest

from ledger.read.panels import sheet_views
from tests.support import play


def test_a_pc_starts_with_five_fp_and_an_npc_with_none(game):
    game.run('character add Sefa\nharn sheet Sefa --born "4 Halane 700"\nharn sheet Sefa --attr AUR=14')
    sheet = game.show("Sefa")["harn"]
    assert (sheet["fp"], sheet["sunsign"], sheet["attributes"]) == (5, "Hirin-Tarael", {"Aura": 14})
    assert game.value("Ylsa", "harn.fp") == 0
    assert game.refused("harn fp gain Ylsa 1").rule == "harn.npc-fate"


def test_a_stated_sign_stands_against_the_birth_date(game):
    entry = game.do('harn sheet Bran --sunsign Tai --born "15 Azura 700"')
    assert "Hirin" in entry["warnings"][0]
    assert game.value("Bran", "harn.sunsign") == "Tai"


@pytest.mark.parametrize(
    ("line", "advice"),
    [
        ("harn sheet Bran --sunsign Hiren", "Did you mean Hirin?"),
        ("harn sheet Bran --sunsign Hirin-Lado", "no cusp"),
        ("harn sheet Bran --skill dodg=50", "Did you mean Dodge?"),
        ("harn sheet Bran --skill will=50", "--attr"),
        ("harn sheet Bran --attr aurra=12", "Did you mean Aura?"),
        ("harn sheet Bran --attr aura=0", "1"),
        ("harn test Bran climbing", "no Climbing ML"),
        ("harn astromancy Bran Bran", "no Astrology ML"),
        ("harn astromancy Ylsa Orsin", "no sunsign"),
        ("harn fatigue gain Bran 7", "5"),
    ],
)
def test_bad_input_says_what_to_do(game, line, advice):
    assert advice in str(game.rejected(line))


def test_a_campaigns_own_skill_needs_a_group_only_for_fate(game):
    assert game.do("harn sheet Bran --skill falconry=40")["warnings"]
    assert game.do("harn test Bran falconry --dice 41")["level"] == "F"
    assert "harn group" in str(game.rejected("harn fate Bran falconry"))
    game.do("harn group falconry nature")
    assert game.do("harn fate Bran falconry --dice 41")["eml"] == 50 + 5 - 15


def test_a_skill_belongs_to_its_family(game):
    game.do('harn sheet Bran --skill "language: Ivinian=62" --skill melee=48')
    assert game.do('harn test Bran "Language: ivinian" --dice 1')["eml"] == 62
    assert game.do('harn fate Bran "language: Ivinian" --dice 99')["eml"] == 50 + 5 - 5
    assert game.do("harn test Bran block --dice 1")["eml"] == 48


def test_an_attribute_never_entered_counts_as_ten(game):
    entry = game.do("harn test Bran will --dice 50")
    assert (entry["eml"], entry["level"]) == (50, "CS")
    assert "not entered" in entry["working"][0]


def test_fatigue_comes_off_tests_but_not_fate_rolls(game):
    game.run("harn fatigue gain Bran 10\nharn fatigue gain Bran 5 --kind windedness")
    assert game.do("harn test Bran dodge --dice 39")["eml"] == 38
    assert game.do("harn fate Bran dodge --dice 99")["eml"] == 60
    game.do("harn fatigue clear Bran 10")
    assert game.state.called("Bran").sheets["harn"].fatigue == {
        "windedness": 0,
        "weariness": 5,
        "weakness": 0,
    }


def test_the_sky_follows_the_date(game):
    assert game.ask("time show").items() >= {"sunsign": "Feneri", "position": 2}.items()


def test_another_calendar_needs_the_position_stated():
    game = play(
        "init Elsewhere --game harn --calendar days\ncharacter add Sefa\n"
        "harn sheet Sefa --sunsign Tai --skill astrology=60 --skill drawing=50"
    )
    assert "sunsign" not in game.ask("time show")
    assert "--position" in str(game.rejected("harn astromancy Sefa Sefa"))
    assert game.do("harn astromancy Sefa Sefa --position 5")["eml"] == 75


def test_an_astrologers_own_sheet_offers_astromancy_with_her_as_the_reader(game):
    sheet, _ = sheet_views(game.state, game.state.called("Ylsa"))
    (art,) = next(each for each in sheet.panels if each.title == "Divination").parts
    assert (art.actions[0].label, art.actions[0].given) == ("Astromancy", {"reader": "Ylsa"})
