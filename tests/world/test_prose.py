import pytest

from ledger.base.prose import links_in, split_secrets


def test_every_note_that_names_someone_is_theirs_even_from_before_they_were_added(game):
    game.run("""
        note "Kneepo's boat is gone"
        character add Kneepo --npc --alias "the Gnome"
        note Asleep --about Kneepo
        note "Ask [[People/Kneepo#Debts|him]]"
        note "A gnome! No: the gnome."
        item lose Ring --note "KNEEPO has it"
        note "Kneepolis is another matter"
        note Rain --gm-note "Kneepo made it"
    """)
    assert game.show("Kneepo")["mentions"] == [10, 12, 13, 14, 15, 17]
    assert game.show("Kneepo", player=True)["mentions"] == [10, 12, 13, 14, 15]
    assert [each["entry"] for each in game.ask("log --character Kneepo")] == [11, 12, 13]


def test_a_link_to_a_new_name_is_a_stub_until_something_takes_the_name(game):
    done = game.do("note 'Off to [[Aleth]] with [[Bran]], see ![[map.png]]'")
    assert (done["stubs"], done["characters"]) == (["Aleth"], ["Bran"])
    assert "Did you mean Aleath?" in done["working"][0]
    assert (game.show("Aleth")["kind"], game.show("Aleth")["mentions"]) == ("stub", [10])
    game.do("lore alias Aleath Aleth")
    assert game.ask("lore list --kind stub") == []
    assert 10 in game.show("Aleath")["mentions"]


def test_a_link_to_what_the_viewer_does_not_know_leads_nowhere(game):
    game.run("place add Lair --secret --note 'Under the mill'\nnote 'Talk of [[Lair]]' --no-secret")
    assert game.show("Lair", player=True)["kind"] == "stub"
    assert "mill" not in str(game.show("Lair", player=True))


@pytest.mark.parametrize(
    ("note", "told", "aside"),
    [
        ("Met Zed %%the spy%% at noon", "Met Zed at noon", "the spy"),
        ("Met Zed %%never closed\nat all", "Met Zed", "never closed\nat all"),
        (
            "Met Zed\n> [!Secret]- He\n> spies\nlazily\n\nThen home",
            "Met Zed\n\n\nThen home",
            "He\nspies\nlazily",
        ),
        ("- a\r\n  > [!secret]\r\n  > spies\r\n\r\nb", "- a\r\n\n\r\nb", "spies"),
        ("> [!note] 100% sure", "> [!note] 100% sure", ""),
    ],
)
def test_comments_and_secret_callouts_are_split_off(note, told, aside):
    assert split_secrets(note) == (told, aside)


def test_they_are_the_gms_alone_however_the_note_is_given(game):
    game.run("""
        note "Met Zed %%spy one%%" --gm-note "spy two"
        item lose Ring --note "%%spy three%%"
        note "%%spy four%%"
        note Plain
        amend 13 --note "Plain %%spy five%%"
    """)
    assert str(game.ask("log")).count("spy ") >= 5
    assert [each["title"] for each in game.ask("log --from entry:10 --player")] == [
        "Note: Met Zed",
        "Gone: Ring",
        "Note: Plain",
    ]
    assert "spy" not in str(game.ask("export --format json --player"))


def test_links_are_read_as_obsidian_writes_them():
    text = r"[[A.md]] [[x/B#h]] [[#h]] | [[C\|c]] | ![[d.png|200]] `[[E]]` ![[F]]" + "\n```\n[[G]]\n```"
    assert list(links_in(text)) == ["A", "B", "C", "F"]


def test_a_note_may_be_as_long_as_a_write_up(game):
    assert len(game.do(["note", "word " * 39_999 + "Odo"])["title"]) > 199_000
    assert "200,000" in str(game.rejected(["note", "x" * 200_001]))


def test_mentions_are_found_all_through_a_long_story(game, short_blocks):
    game.run("\n".join(f"note {'Kneepo' if number % 300 == 20 else 'Rain'}" for number in range(10, 700)))
    game.do("lore add Kneepo")
    assert game.show("Kneepo")["mentions"] == [20, 320, 620, 700]
