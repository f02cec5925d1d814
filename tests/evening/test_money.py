"""Money as people count it."""

import pytest

from ledger import BadInput
from ledger.model.money import read_money
from tests.support import play

GOLD = {"pp": 1000, "gp": 100, "ep": 50, "sp": 10, "cp": 1}
HARN = {"£": 240, "s": 12, "d": 1, "f": 0.25}
TABLE = "init T\npurse coins pp=1000 gp=100 ep=50 sp=10 cp=1\ncharacter add Ann\ncharacter add Bo\n"
SUMS = [
    (
        GOLD,
        {
            "2.25gp": 225,
            "2,5 GP": 250,
            "1,200gp": 120_000,
            ".5gp": 50,
            "½gp": 50,
            "1gp,3sp": 130,
            "0.07gp": 7,
        },
    ),
    (
        HARN,
        {"3/6": 42, "1/-": 12, "-/6": 6, "3/6d": 42, "3/11½": 47.5, "£1/2/6": 270, "£1 2/6": 270, "1½d": 1.5},
    ),
    (HARN, {"¾d": 0.75, "3s. 6d.": 42, "£1,5s": 300, "£2.50": 600, "2£": 480, "£1 15/-": 420}),
    ({"crown": 10, "bit": 1}, {"2 crowns 1 bit": 21}),
]


@pytest.mark.parametrize(("coins", "sums"), SUMS)
def test_ways_of_writing_a_sum(coins, sums):
    assert {text: read_money(text, coins) for text in sums} == sums


def test_a_sum_in_doubt_is_refused():
    for coins, texts in (
        (GOLD, ("1.250gp", "0.5cp", "3/6", "1/2gp", "1 200gp", "1gp 5", "1.2.3gp", "")),
        (HARN, ("3/14", "1 1/2d", "1.1d", "£1.250", "1/2/6", "-/-")),
    ):
        for text in texts:
            with pytest.raises(BadInput):
                read_money(text, coins)


def told(entry):
    return entry["title"], entry["changes"][-1]["text"]


def test_an_entry_repeats_the_sum_and_a_total_is_in_the_coins_in_use():
    game = play(TABLE)
    assert told(game.do("purse gain Bo 25gp")) == ("Bo gains 25gp", "purse 0cp → 25gp")
    assert told(game.do("purse spend Bo 1gp 3sp")) == ("Bo spends 1gp 3sp", "purse 25gp → 23gp 7sp")
    assert told(game.do("pay Bo Ann 2.75gp")) == ("Bo pays Ann 2.75gp", "purse 23gp 7sp → 20gp 9sp 5cp")
    assert told(game.do("purse gain Bo 1ep")) == ("Bo gains 1ep", "purse 20gp 1ep 4sp 5cp → 21gp 4sp 5cp")
    assert "pay Bo Ann 2.75gp" in game.ask("export --format play")["text"]


def test_a_secret_coin_does_not_show_in_the_players_totals():
    game = play(TABLE + "purse gain Bo 25gp\npurse gain Ann 1pp --secret")
    assert told(game.ask("log --player")[-1])[1] == "purse 0cp → 25gp"


def test_words_that_amended_coins_have_outdated_are_not_repeated():
    game = play(
        "init T\npurse coins gp=100 cp=1\npurse gain party 2gp\namend 2 --with 'purse coins gp=20 cp=1' --keep"
    )
    assert game.ask("log")[-1]["title"] == "The party gains 10gp"


def purses(game, *names):
    return [game.value(name, "purse") for name in names]


def test_even_shares():
    game = play(
        TABLE + "character add Cy\ncharacter add Di\ncharacter add Odo --npc\npurse gain party 1gp 4sp"
    )
    assert game.do("purse split party")["working"] == ["3sp 5cp each."]
    assert purses(game, "campaign", "Ann", "Di") == [0, 35, 35]
    assert game.do("purse split Ann Ann Bo Odo")["working"] == ["1sp 1cp each, and 2cp stays."]
    assert purses(game, "Ann", "Bo", "Odo") == [13, 46, 11]
    game.do("purse split Bo Cy Di --amount 2sp")
    assert purses(game, "Bo", "Cy") == [26, 45]
    assert "too little" in str(game.rejected("purse split party"))
    assert game.refused("purse split Ann --amount 1gp").rule == "core.purse-short"


def test_a_share_goes_to_those_who_are_there():
    game = play(
        TABLE + "character add Spy --secret\nparty split north Bo\npurse gain party 9cp\npurse split party"
    )
    assert purses(game, "campaign", "Ann") == [0, 9]


@pytest.fixture
def sheet(tmp_path):
    def bring_in(text, *options, command="purse gain|spend"):
        (path := tmp_path / "money.csv").write_text(text.replace(" / ", "\n"))
        game = play(TABLE)
        return game, game.do(["import", "rows", str(path), "--as", command, *options])

    return bring_in


@pytest.mark.parametrize(
    ("text", "options", "copper"),
    [
        ("Name,GP / Ann,46 / Ann,180", ["--map", "GP=amount"], 22_600),
        ("Name,Amount / Ann,200 / Ann,-50 / Ann,(20) / Ann,+1sp", [], 140),
        ("Name,In,Out,Balance (gp) / Ann,2gp,,2 / Ann,-,5sp,1.5 / Ann,1gp,3sp,2.2", [], 220),
        ("Name,Gold in,Gold out / Ann,2.5, / Ann,,-1", [], 150),
        ("Name,GP,SP,CP / Ann,3,0,4 / Ann,-1,-2, / Ann,-1,5,", [], 134),
        ("Name,Amount in gp / Ann,2.00", [], 200),
        ("Name,Amount,Coin / Ann,2,gp / Ann,-3,Silver", [], 170),
        ("Name,Amount,GP / Ann,250,2.5", [], 250),
        ("Name,Loot,Upkeep / Ann,2gp,5sp", ["--map", "Loot=in", "--map", "Upkeep=out"], 150),
    ],
)
def test_a_money_sheet_comes_in_in_one_run(sheet, text, options, copper):
    assert purses(sheet(text, *options)[0], "Ann") == [copper]


def test_what_a_money_sheet_leaves_in_doubt(sheet):
    assert "are read as cp" in sheet("Name,Amount / Ann,200")[1]["warnings"][0]
    with pytest.raises(BadInput, match="refund"):
        sheet("Name,In,Out / Ann,9,2 / Ann,,-1")
    with pytest.raises(BadInput, match=r"gain\|spend"):
        sheet("Name,In,Out / Ann,,2", command="purse gain")


def test_a_column_that_can_mean_one_thing_is_taken(tmp_path):
    (path := tmp_path / "party.csv").write_text("Name,Aura,Dodge,Hobby\nAnn,14,53,7")
    game = play("init T --game harn")
    (left_out,) = game.do(["import", "rows", str(path), "--as", "harn sheet"])["left_out"]
    assert "Hobby" in left_out
    assert (game.value("Ann", "harn.attributes.aura"), game.value("Ann", "harn.skills.dodge")) == (14, 53)
