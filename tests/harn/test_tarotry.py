import pytest

WOLF = 'harn tarot Torvald Bran --dice "test=10 d12=2,8 d6=1,1" --choose card=2'


def fate_eml(game, skill):
    return game.ask(f"harn odds fate Bran {skill}")["eml"]


def test_the_books_page_of_pentacles(game):
    assert game.do('harn tarot Torvald Bran --dice "test=11 d12=4 d6=3"')["card"] == "Page of Pentacles"
    game.do("time advance 29d")
    assert (fate_eml(game, "climbing"), fate_eml(game, "dodge")) == (50 + 5 + 15 + 3, 60)
    assert game.refused("harn tarot Torvald Bran").rule == "harn.reader-limit"
    game.do("time advance 1d")
    assert fate_eml(game, "climbing") == 70
    assert game.do("harn tarot Torvald Bran --dice 99")["card"] is None


def test_the_books_choice_of_the_wolf_over_the_ace_of_swords(game):
    entry = game.do(WOLF)
    assert "Ace of Swords: Craft +1" in entry["working"][1]
    assert (fate_eml(game, "masonry"), fate_eml(game, "tracking")) == (55 - 5 + 5, 55 - 15 + 4)


def test_a_major_card_raises_one_fate_roll_when_chosen(game):
    game.do(WOLF)
    fate = "harn fate Bran awareness --test-was F --dice"
    rolls = ["99", "5 --choose raise=yes", "99 --choose raise=yes", "99 --choose raise=yes"]
    assert [game.do(f"{fate} {roll}")["level"] for roll in rolls] == ["F", "CS", "S", "F"]


@pytest.mark.parametrize(
    ("second", "card"), [("31", "Ace of Wands"), ("32", "Ace of Wands"), ("33", "The Eye"), ("5", "The Eye")]
)
def test_the_best_reading_counts_then_the_higher_roll_then_the_earlier(game, second, card):
    game.do('harn tarot Torvald Bran --dice "test=32 d12=1 d6=1"')
    game.do(f'harn tarot Orsin Bran --dice {second} --result "card=the eye"')
    assert game.value("Bran", "harn.tarot") == card


def test_a_past_reading_brings_its_card(game):
    game.do('harn past tarot Torvald Bran --date "1 Kelen" --card "king of flames"')
    assert fate_eml(game, "dodge") == 66
    assert "1 Nolus 720" in str(game.refused("harn tarot Torvald Bran"))


def test_the_books_incanting_of_the_wolf(game):
    assert game.do('harn incant Torvald --dice "test=11 d12=8 d6=1"')["eml"] == 70 - 15
    assert game.value("Torvald", "harn.incanting") == {"resistance": 5, "fatigue": 4}
    assert game.refused("harn benefit Torvald fatigue fatigue").rule == "harn.benefit-once"
    game.run("harn benefit Torvald fatigue resistance\n" * 4)
    assert game.value("Torvald", "harn.incanting") == {"resistance": 1, "fatigue": 0}
    assert game.refused("harn benefit Torvald fatigue").rule == "harn.no-benefit"


def test_incanting_has_its_own_thirty_days(game):
    game.run("harn incant Torvald --dice 99\nharn tarot Torvald Torvald --dice 99\ntime advance 29d")
    assert game.refused("harn incant Torvald").rule == "harn.incanting-limit"
    game.do("time advance 1d")
    assert game.do('harn incant Torvald --dice "test=1 d12=6 d6=2"')["card"] == "Deuce of Cups"


@pytest.mark.parametrize("line", ["harn tarot Torvald Bran", "harn incant Torvald"])
def test_a_card_from_a_real_deck_is_enough(game, line):
    entry = game.do(f'{line} --result "card=The Wolf"')
    assert (entry["level"], entry["card"]) == ("S", "The Wolf")
