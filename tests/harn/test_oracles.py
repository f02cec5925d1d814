import pytest


@pytest.fixture
def sefa(game):
    game.run("character add Sefa\nharn sheet Sefa --skill prescience=74 --skill spirit=40 --fp 2")
    return game


def fp(game):
    return game.value("Sefa", "harn.fp"), game.value("Bran", "harn.fp")


def test_the_books_vision_of_three_after_a_reading_of_two_adds_one(sefa):
    sefa.run("harn astromancy Ylsa Bran --result fp=2\nharn fp spend Bran 2")
    assert sefa.refused("harn vision Sefa Bran").rule == "harn.true-form"
    sefa.run('harn true-form Sefa Bran\nharn vision Sefa Bran --dice "test=11 Bran=9,9,9"')
    assert fp(sefa) == (2, 5)


@pytest.mark.parametrize(
    ("answers", "after"),
    [
        ('--dice "test=11 Sefa=3,3 Bran=5"', (4, 5)),
        ('--dice "test=11 Sefa=3 Bran=5,5" --choose Sefa=1', (3, 6)),
        ("--result Sefa=0 --result Bran=2", (2, 6)),
        ("--dice 100", (2, 4)),
    ],
)
def test_a_visions_dice_are_shared_out(sefa, answers, after):
    sefa.run(f"harn true-form Sefa Bran\nharn vision Sefa Sefa Bran {answers}")
    assert fp(sefa) == after


@pytest.mark.parametrize("line", ["harn vision Sefa", "harn rite Torvald Bran"])
def test_once_in_thirty_days(sefa, line):
    sefa.run(f"{line} --result test=F --roll-rest\ntime advance 29d")
    assert sefa.refused(line).rule == "harn.reader-limit"
    sefa.do("time advance 1d")
    assert sefa.do(f"{line} --result test=S --roll-rest")["stars"] == 3


def test_a_past_vision_binds_the_invoker_whoever_it_was_for(sefa):
    sefa.do('harn past vision Sefa Bran --date "1 Kelen" --increase 1')
    assert sefa.refused("harn vision Sefa").rule == "harn.reader-limit"


def test_a_rite_gives_everyone_the_dice_but_an_outsider_must_earn_them(sefa):
    sefa.do('harn rite Torvald Bran --outsider Sefa --dice "test=11 Bran=5,4,9 Sefa-spirit=4,5,9 Sefa=3"')
    assert fp(sefa) == (3, 6)


@pytest.mark.parametrize(("will", "shock"), [(49, 0), (51, 2), (55, 3)])
def test_a_rites_cf_endangers_the_shaman(game, will, shock):
    game.do(f'harn rite Torvald Bran --dice "test=75 will={will} Bran=1"')
    assert game.value("Torvald", "harn.aural_shock") == shock


def test_aural_shock_hides_a_querent_from_a_vision(sefa):
    sefa.run("harn true-form Sefa Bran\nharn sheet Bran --aural-shock 1")
    assert sefa.refused("harn vision Sefa Bran").rule == "harn.aural-shock"


def test_the_odds_of_a_vision_say_whom_it_cannot_reach(sefa):
    assert "True Form" in sefa.ask("harn odds vision Sefa Bran")["barred"][0]


def test_due_gives_the_increase_to_beat_only_beside_the_reading_that_set_it(sefa):
    sefa.run("harn astromancy Ylsa Sefa --result fp=3\nharn vision Sefa --result Sefa=1")
    assert ["must beat" in due["text"] for due in sefa.due()] == [True, False]


def test_due_says_once_when_a_rite_may_be_held_again(game):
    game.run("harn rite Torvald Bran --result Bran=2\nharn past vision Orsin Bran --date today")
    texts = " ".join(each["text"] for each in game.due())
    assert (texts.count("Torvald may hold"), texts.count("Orsin may seek")) == (1, 1)
