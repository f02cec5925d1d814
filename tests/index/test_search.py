"""Finding entries by their words."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ledger import BadInput, Campaign
from tests.support import Playing, play

STORY = """
init T --game harn --date "1 Kelen 720"                                  # 1
character add Brán                                                       # 2
harn sheet Bran --fp 1                                                   # 3
character add Morgath --npc --secret                                     # 4
session start                                                            # 5
note "We meet the Ferryman at O'Neil's ford" --on "3 Kelen"              # 6
harn fp spend Bran 2 --force "The toll is owed" --note "Paid the ferry"  # 7
note "The ferryman is a spy" --secret                                    # 8
note "A grey rider watches" --about Morgath                              # 9
session end --dice Bran=1                                                # 10
note 'AND "NEAR" (title:x) 3*4'                                          # 11
"""


@pytest.fixture(params=["on file", "in memory"])
def game(request, tmp_path):
    with Campaign.create(tmp_path / "a.db" if request.param == "on file" else None, STORY) as campaign:
        yield Playing(campaign)


def found(game, line):
    return [each["entry"] for each in game.ask(f"search {line}")]


@pytest.mark.parametrize(
    ("line", "numbers"),
    [
        ("FERRYMAN", [6, 8]),
        ("ferry", [6, 7, 8]),
        ("erryman", []),
        ("meet the ferryman?", [6]),
        ("oneil", [6]),
        ("bran ferry", [7]),
        ("brá", [2, 3, 7, 10]),
        ("toll", [7]),
        ("ferry --last 1", [8]),
        ("ferry --character Bran", [7]),
        ("ferry --kind note", [6, 8]),
        ("ferry --as-of entry:7", [6, 7]),
        ("ferry --from entry:7 --session 1", [7, 8]),
        ("ferry --player", [6, 7]),
        *((f"{word} --player", []) for word in ("spy", "morgath", "rider", "toll", "someone")),
        ("""'"NEAR" AND title:x'""", [11]),
        ("ferry OR ford", []),
    ],
)
def test_what_is_found(game, line, numbers):
    assert found(game, line) == numbers


def test_it_gives_entries_as_the_log_does(game):
    assert game.ask("search ford") == game.ask("log --from entry:6 --to entry:6")


def test_it_follows_corrections_and_new_names(game):
    assert found(game, "ferryman --player") == [6]
    game.run('amend 6 --secret\nnote "An early ferryman" --before 5\ncharacter rename Bran Wulf\nvoid 8')
    assert (found(game, "ferryman"), found(game, "ferryman --player")) == ([13, 6], [13])
    assert found(game, "wulf ferry") == [7]
    assert found(game, "ferryman --as-recorded 11") == [6, 8]
    assert found(game, "ferryman --as-recorded 11 --player") == []


def test_what_is_typed_is_never_query_syntax(tmp_path):
    plain, indexed = play(STORY), Campaign.create(tmp_path / "a.db", STORY)

    @given(st.text('fery "*^:()+-§_4éAND\u0301', min_size=1))
    def agrees(text):
        try:
            expected = plain.ask(["search", "--", text])
        except BadInput:
            return
        assert [each["entry"] for each in indexed.ask(["search", "--", text])] == [
            each["entry"] for each in expected
        ]

    agrees()
    indexed.close()


def test_it_prints_the_session_the_date_and_the_words_marked(campaign, tmp_path):
    play(STORY).save_as(tmp_path / "a.db")
    assert campaign("search oneil ferry").out == (
        "Session 1\n #6  3 Kelen 720  Note: We meet the «Ferryman» at «O'Neil's» ford\n"
    )
    assert "Try fewer" in campaign("search when did we meet the ferryman").out
    assert "search ferryman" in campaign("log ferryman", expect=2).err
    assert "letters or digits" in campaign("search '?!'", expect=2).err


def test_words_in_any_script(game):
    notes = {
        "我们在酒馆遇见了老巫师Odo。": ["巫师", "酒馆 老", "odo", "老巫师odo"],
        "酒場で魔法使いのガンダルフに会った": ["魔法使い", "ガンダルフ", "ｶﾞﾝﾀﾞﾙﾌ"],
        "เราพบพ่อมดที่โรงเตี๊ยม": ["พ่อมด"],
        "늙은마법사를 만났다": ["마법사"],
        "قابلنا السَّاحر": ["ساحر"],
        "हम जादूगर से मिले": ["जादूगर"],
        "Встретили Колдуна": ["колдун"],
        "l'épée d’Arthur": ["epee", "arthur", "l'epee"],
    }
    numbers = [game.do(["note", text])["entry"] for text in notes]
    for number, searches in zip(numbers, notes.values(), strict=True):
        assert [found(game, f'"{words}"') for words in searches] == [[number]] * len(searches)
    assert [found(game, words) for words in ("师巫", "カンタルフ", "मिली", "rthur")] == [[]] * 4


def test_of_a_long_note_it_prints_the_passage(campaign, tmp_path):
    long = "Rain fell. " * 200 + "我们遇见了老巫师. " + "Wind blew. " * 200
    game = play(STORY + f"note {long}\npurse gain Bran 1 --note 'Morgath {long}'")
    game.save_as(tmp_path / "a.db")
    printed = campaign("search 巫师").out
    assert printed.count("老«巫师»") == 2 and printed.count("…") == 4 and len(printed) < 800
    assert printed.endswith("(secret)\n")
    assert long.strip() in game.ask("search 巫师")[0]["title"]
