import pytest

READING = 'harn astromancy Ylsa Bran --dice "test=37 sr=8 fp=10,9,4,5 hours=2,3,3"'


def test_the_books_reading_in_aleath(game):
    entry = game.do(READING)
    facts = {key: entry[key] for key in ("eml", "level", "sv", "stars", "increase", "hours", "fee")}
    assert facts == {"eml": 79, "level": "S", "sv": 8, "stars": 4, "increase": 3, "hours": 8, "fee": 180}
    assert game.value("Bran", "harn.fp") == 7
    assert game.value("Ylsa", "harn.true_forms") == ["Bran"]


@pytest.mark.parametrize(
    ("start", "again"), [("10 Kelen 720 23:00", "10 Nolus 720"), ("20 Morgat 720", "20 Nuzyael 721")]
)
def test_the_reader_waits_thirty_dates(game, start, again):
    if "Morgat" in start:
        game.do("time advance 200d")
    game.do(f'harn astromancy Ylsa Bran --on "{start}" --result fp=0')
    game.do("time advance 29d")
    refusal = game.refused("harn astromancy Ylsa Bran")
    assert (refusal.rule, f"may again on {again}, in 1 day" in str(refusal)) == ("harn.reader-limit", True)
    assert game.do(f'harn astromancy Ylsa Bran --on "{again}" --result fp=1')["fp_gained"] == 1


def test_the_refusal_names_the_reading_and_the_day(game):
    number = game.do(READING)["entry"]
    game.do("time advance 18d")
    assert str(game.refused("harn astromancy Ylsa Bran")) == (
        f"Ylsa read for Bran on 10 Kelen 720 (#{number}) and may again on 10 Nolus 720, in 12 days. "
        "Overrule with --force REASON."
    )


def test_a_forced_reading_restarts_the_wait(game):
    game.run(f"{READING}\ntime advance 10d\nharn astromancy Ylsa Bran --result fp=1 --force Urgent")
    assert "may again on 20 Nolus 720" in str(game.refused("harn astromancy Ylsa Bran"))
    assert ["may read" in due["text"] for due in game.due()] == [False, True]


def test_later_readings_compare_with_the_whole_increase_even_if_it_is_spent(game):
    game.run("harn astromancy Ylsa Bran --result fp=2\nharn fp spend Bran 6\ntime advance 10d")
    assert game.do("harn astromancy Orsin Bran --result fp=3")["fp_gained"] == 1
    game.do("time advance 20d")
    assert game.do("harn astromancy Ylsa Bran --result fp=3")["fp_gained"] == 0


@pytest.mark.parametrize(("days", "gained"), [(29, 0), (30, 2)])
def test_the_querent_limit_ends_on_day_thirty(game, days, gained):
    game.run(f"{READING}\ntime advance {days}d")
    assert game.do("harn astromancy Orsin Bran --result fp=2")["fp_gained"] == gained


def test_due_says_who_may_read_and_what_to_beat(game):
    game.run(f"{READING}\ntime advance 10d\nharn astromancy Orsin Bran --result fp=2")
    first, second = game.due()
    assert (first["date"], second["date"]) == ("10 Nolus 720", "20 Nolus 720")
    assert first["text"].startswith("Ylsa may read the stars for Bran again")
    assert first["text"].endswith("must beat an increase of 3, and after that 2")


@pytest.mark.parametrize(
    ("options", "eml"),
    [
        ("--language 2", 69),
        ("--language 6 --translator", 64),
        ("--telepathy", 95),
        ("--mod -9 --language 9", 80),
    ],
)
def test_communication(game, options, eml):
    assert game.do(f"harn astromancy Ylsa Bran {options}")["eml"] == eml


@pytest.mark.parametrize(
    ("dice", "sv"),
    [
        ("test=37 sr=6 fp=1,1,1,1,1", 9),
        ("test=37 sr=7 fp=1,1,1,1", 8),
        ("test=35 sr=6 fp=1,1,1,1,1", 10),
        ("test=81 sr=1 fp=1,1,1", 7),
        ("test=80 sr=1 will=69 fp=1,1", 6),
    ],
)
def test_mathematics_helps_only_a_success(game, dice, sv):
    assert game.do(f'harn astromancy Ylsa Bran --dice "{dice}"')["sv"] == sv
    assert game.value("Ylsa", "harn.true_forms") == (["Bran"] if sv > 7 else [])


def test_the_secondary_rolls_worth_is_a_house_rule(game):
    game.run("rules set harn.sr-bonus 2\nharn sheet Ylsa --skill astrology=64 --skill drawing=71")
    entry = game.do('harn astromancy Ylsa Bran --dice "test=37 sr=1 fp=1,1,1,1"')
    assert (entry["eml"], entry["sv"]) == (64 + 10 - 5, 8)


@pytest.mark.parametrize(
    ("ml", "dice", "fp"),
    [(44, "test=11 empathy=60 fp=5", 5), (44, "test=41 empathy=61", 4), (34, "test=41", 4)],
)
def test_ambiguity_and_obscurity(game, ml, dice, fp):
    game.run(f'harn sheet Ylsa --skill astrology={ml}\nharn astromancy Ylsa Bran --dice "{dice} sr=9"')
    assert game.value("Bran", "harn.fp") == fp


def test_a_cf_and_a_failed_will_lose_the_reading_and_shock_the_reader(game):
    game.do('harn astromancy Ylsa Bran --dice "test=80 sr=1 will=71 blindness=76"')
    assert (game.value("Bran", "harn.fp"), game.value("Ylsa", "harn.aural_shock")) == (4, 3)
    assert game.refused("harn astromancy Ylsa Torvald").rule == "harn.aural-shock"


def test_an_increase_alone_is_enough_and_invents_no_dice(game):
    entry = game.do("harn astromancy Ylsa Bran --result fp=3 --roll-rest")
    assert (entry["eml"], entry["level"], game.value("Bran", "harn.fp")) == (79, None, 7)
    assert game.do("harn astromancy Torvald Bran --result fp=4")["eml"] is None


def test_an_increase_with_some_of_its_dice(game):
    entry = game.do('harn astromancy Ylsa Bran --dice "test=37 sr=8" --result fp=5')
    assert (entry["level"], entry["fp_gained"]) == ("S", 5)
    assert "at most 4" in entry["warnings"][0]


def test_an_npc_is_read_for_without_fp_dice(game):
    assert game.do('harn astromancy Ylsa Torvald --dice "test=37 sr=8"')["increase"] == 0


@pytest.mark.parametrize("who", ["Ylsa", "Bran"])
def test_a_concealed_true_form_bars_either_side(game, who):
    game.do(f"harn sheet {who} --concealed")
    assert game.refused("harn astromancy Ylsa Bran").rule == "harn.concealed"


def test_a_deferred_reading_keeps_its_date_and_meets_the_fp_of_the_day(game):
    game.run("harn astromancy Orsin Bran --result fp=1\ntime advance 25d\nharn astromancy Ylsa Bran --defer")
    game.run("time advance 29d\nharn fp spend Bran 3")
    entry = game.do('harn formulate Ylsa Bran --dice "test=37 sr=8 fp=3,3,3,2"')
    assert (entry["eml"], entry["increase"], entry["fp_gained"]) == (79, 3, 2)
    game.do("time advance 1d")
    assert game.due() == []


def test_a_deferred_reading_fails_on_day_thirty(game):
    game.do("harn astromancy Ylsa Bran --defer")
    assert "waits to be formulated" in game.due()[0]["text"]
    game.do("time advance 30d")
    assert "no reading" in str(game.rejected("harn formulate Ylsa Bran"))


def test_a_past_reading_starts_both_limits_and_changes_no_fp(game):
    game.do('harn past astromancy Ylsa Bran --date "11 Peonu 720" --increase 2')
    game.do('harn past astromancy Orsin Bran --date "10 Peonu 720" --increase 5')
    assert "on 11 Peonu 720" in str(game.refused("harn astromancy Ylsa Bran"))
    game.do("harn astromancy Orsin Bran --result fp=3")
    assert game.value("Bran", "harn.fp") == 5
    assert "still to come" in str(game.rejected('harn past rite Ylsa Bran --date "11 Kelen 720"'))


def test_mending_a_reading_shows_what_it_changes_later(game):
    first = game.do(READING)["entry"]
    game.do('harn astromancy Orsin Bran --dice "test=21 sr=3 fp=10,8,7,2,1"')
    assert "1 later entry" in str(game.refused(f"amend {first} --dice fp=10,1,1,1"))
    game.do(f"amend {first} --dice fp=10,1,1,1 --recompute")
    assert game.value("Bran", "harn.increase_to_beat") == 3
    # 4 FP and 1 make 5; then 10, 8 and 7 beat 5, which is 2 more than the first increase.
    assert game.value("Bran", "harn.fp") == 7


@pytest.mark.parametrize(
    ("dice", "fp"),
    [("test=97 fp=9,9,9", 7), ("test=100 will=99 blindness=1", 4), ("test=100 will=1 fp=9,9", 6)],
)
@pytest.mark.parametrize("spare", ["", " sr=1"])
def test_a_failed_test_calls_for_no_secondary_roll_and_a_spare_one_counts_for_nothing(game, dice, fp, spare):
    entry = game.do(f'harn astromancy Ylsa Bran --dice "{dice}{spare}"')
    assert game.value("Bran", "harn.fp") == fp
    assert any("counts for nothing" in line for line in entry["working"]) == bool(spare)
    assert not any("succeeds" in line for line in entry["working"])
