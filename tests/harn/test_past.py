import pytest

WOLF = 'harn past incanting Torvald --date "1 Kelen" --card "the wolf"'


@pytest.mark.parametrize(("level", "dice"), [("CF", 0), ("F", 0), ("S", 1), ("CS", 2)])
def test_an_attunement_stands_for_thirty_days_from_its_own_date(game, level, dice):
    game.run(f'harn past attunement Ylsa --date "1 Kelen" --level {level}\ntime set "30 Kelen"')
    assert game.value("Ylsa", "harn.star_attunement") == dice
    assert "on 1 Kelen 720" in str(game.refused("harn attune Ylsa"))
    game.do("time advance 1d")
    assert game.value("Ylsa", "harn.star_attunement") == 0
    assert game.do("harn attune Ylsa --dice 11")["level"] == "S"


def test_an_attunement_adds_its_dice_to_an_increase_roll(game):
    game.run('harn past attunement Bran --date "1 Kelen" --level cs\nharn fp roll Bran --dice 1,9,2')
    assert game.value("Bran", "harn.fp") == 5


@pytest.mark.parametrize("older", ["20 Peonu", "1 Nuzyael"])
def test_an_older_attempt_does_not_displace_a_later_one(game, older):
    game.do('harn past attunement Ylsa --date "1 Kelen" --level cs')
    game.do(f'harn past attunement Ylsa --date "{older}" --level s')
    assert game.value("Ylsa", "harn.star_attunement") == 2


def test_the_books_wolf_less_what_has_been_used(game):
    game.do(f"{WOLF} --used fatigue=3")
    assert game.value("Torvald", "harn.incanting") == {"resistance": 5, "fatigue": 4 - 3}
    assert "1 Nolus 720" in str(game.refused("harn incant Torvald"))


def test_a_failed_incanting_only_bars_a_new_try(game):
    game.do('harn past incanting Torvald --date "1 Kelen"')
    assert game.value("Torvald", "harn.incanting") == {}
    assert game.refused("harn incant Torvald").rule == "harn.incanting-limit"


def test_a_card_whose_raise_is_spent(game):
    game.do('harn past tarot Torvald Bran --date "1 Kelen" --card "The Wolf" --raised')
    assert (game.value("Bran", "harn.tarot"), game.value("Bran", "harn.tarot_raises")) == ("The Wolf", 0)


@pytest.mark.parametrize(
    ("date", "level", "persuasion", "true_forms"),
    [
        ("1 Kelen", "CS", {"Bran": 10}, ["Bran"]),
        ("1 Kelen", "F", {"Bran": 0}, []),
        ("1 Nuzyael", "S", {}, ["Bran"]),
        ("1 Nuzyael", "CF", {"Bran": -10}, []),
    ],
)
def test_a_perceptions_true_form_and_unease_outlast_its_bonus(game, date, level, persuasion, true_forms):
    game.do(f'harn past perception Ylsa Bran --date "{date}" --level {level}')
    assert game.value("Ylsa", "harn.persuasion") == persuasion
    assert game.value("Ylsa", "harn.true_forms") == true_forms


@pytest.mark.parametrize(
    ("words", "remedy"),
    [
        ("attunement Ylsa", "--level"),
        ("attunement Ylsa Bran --level s", "Leave out the second name"),
        ("attunement Ylsa --level s --increase 1", "Leave out --increase"),
        ("runecast Torvald Bran --level s", "--scale"),
        ("runecast Torvald Bran --level s --scale near --spent 21", "gave +20"),
        ("astromancy Ylsa", "two names"),
        ("perception Ylsa Ylsa --level s", "someone else"),
        ("incanting Torvald --level s", "--card"),
        ("incanting Torvald --card 'The Wolf' --used fatigue=5", "Fatigue ×4"),
        ("incanting Torvald --card 'The Wolf' --used cant=1", "Cant ×0"),
        ("incanting Torvald --card 'The Wolf' --level f", "no significator"),
        ("tarot Torvald Bran --card 'Ace of Cups' --raised", "Major Arcana"),
    ],
)
def test_details_that_do_not_fit(game, words, remedy):
    assert remedy in str(game.rejected(f"harn past {words} --date today"))


def test_a_distant_runecasting_runs_for_index_days_from_its_own_date(game):
    game.do('harn past runecast Torvald Bran --date "5 Kelen" --scale distant --level cs --spent 10')
    game.do('time set "11 Kelen 23:59"')  # Runecraft 71 is Index 7
    assert game.value("Bran", "harn.rune_bonus") == 30 - 10
    game.refused("harn runecast Torvald Bran --scale close")
    game.do("time advance 1m")
    assert game.value("Bran", "harn.rune_bonus") == 0


def test_a_runecasting_that_has_ended_leaves_only_the_true_form(game):
    game.do('harn past runecast Torvald Bran --date "5 Kelen" --scale near --level s')
    assert (game.value("Bran", "harn.rune_bonus"), game.value("Torvald", "harn.true_forms")) == (0, ["Bran"])


def test_a_past_tarot_success_points_out_the_true_form(game):
    past = "harn past tarot Orsin Bran --date today --dry-run"
    assert "True Form" in game.do(f"{past} --level S")["working"][-1]
    assert "True Form" not in game.do(f"{past} --level F")["working"][-1]
