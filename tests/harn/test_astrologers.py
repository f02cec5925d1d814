import pytest


@pytest.fixture
def sefa(game):
    game.run("character add Sefa")
    game.do("harn sheet Sefa --sunsign Lado --skill astrology=81 --skill charm=50 --fp 3")
    return game


def test_the_books_star_attunement(sefa):
    first = sefa.do('harn attune Sefa --on "12 Halane 720" --dice 92')
    assert (first["eml"], first["level"]) == (81, "F")
    sefa.do("time advance 29d")
    assert sefa.refused("harn attune Sefa").rule == "harn.attunement-limit"
    second = sefa.do('harn attune Sefa --on "12 Savor 720" --sky cloudy --dice 25')
    assert (second["eml"], second["level"], sefa.value("Sefa", "harn.star_attunement")) == (61, "CS", 2)


def test_attunement_adds_dice_and_drops_the_lowest(sefa):
    assert sefa.refused("harn attune Sefa --sky overcast").rule == "harn.overcast"
    sefa.run("harn attune Sefa --dice 25\nsession start\nsession end --dice Sefa=1,9,8 --absent Bran")
    assert sefa.value("Sefa", "harn.fp") == 4
    assert sefa.do('harn astromancy Ylsa Sefa --dice "test=37 sr=8 fp=9,1,9,9,9,9"')["increase"] == 4


def test_attunement_adds_nothing_where_no_die_is_due(sefa):
    sefa.run("harn attune Sefa --dice 25\nharn sheet Ylsa --skill astrology=20")
    assert sefa.do('harn astromancy Ylsa Sefa --dice "test=11 sr=8"')["increase"] == 0


def test_the_books_sunsign_perception(sefa):
    entry = sefa.do("harn perceive Sefa Torvald --brief --dice 42")
    assert (entry["eml"], entry["level"], "(Tai)" in entry["working"][1]) == (61, "S", True)
    sefa.do("time advance 29d")
    assert sefa.do("harn test Sefa charm --persuade Torvald")["eml"] == 55
    assert sefa.refused("harn perceive Sefa Torvald").rule == "harn.perception-limit"
    sefa.do("time advance 1d")
    assert sefa.do("harn test Sefa charm --persuade Torvald")["eml"] == 50
    assert sefa.value("Sefa", "harn.true_forms") == ["Torvald"]
    sefa.do("harn perceive Sefa Torvald --dice 45")
    assert sefa.value("Sefa", "harn.persuasion.Torvald") == 10


@pytest.mark.parametrize(
    "success",
    [
        "harn test Sefa charm --persuade Torvald --dice 39",
        "harn fate Sefa charm --result fate=S",
        'harn opposed Sefa charm Torvald will --persuade --dice "test=39 rival=99"',
        "harn persuaded Sefa Torvald",
    ],
)
def test_an_unsettled_target_stays_so_until_persuaded(sefa, success):
    sefa.run("harn perceive Sefa Torvald --dice 85\ntime advance 100d")
    assert sefa.do("harn test Sefa charm --persuade Torvald --dice 41")["eml"] == 40
    assert sefa.value("Sefa", "harn.persuasion") == {"Torvald": -10}
    sefa.do(success)
    assert sefa.value("Sefa", "harn.persuasion") == {}


def test_a_concealed_true_form_cannot_be_perceived(sefa):
    sefa.do("harn sheet Torvald --concealed")
    assert sefa.refused("harn perceive Sefa Torvald").rule == "harn.concealed"
