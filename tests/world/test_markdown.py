"""Notes as Markdown, in the terminal and on a page."""

import pytest
from bs4 import BeautifulSoup

from ledger.app.drawing.notes import Pages, drawn
from ledger.base import markdown
from ledger.base.markdown import plain_words

WRITE_UP = (
    "## The night\n\n" + "We rowed **all** night, and the fog never lifted.\n\n" * 725 + "Then Bran woke."
)


@pytest.mark.parametrize(
    ("note", "words"),
    [
        ("**Odo** at [[Old Mill|the *mill*]], `[[x]]`", "Odo at the *mill*, [[x]]"),
        ("# Loot\n- a\n  - b\n- c\n\n3. d\n4. e", "Loot\n\n• a\n  • b\n• c\n\n3. d\n4. e"),
        ("> one\n> two", "│ one\n│ two"),
        ("a|b\n-|-\n1|2", "a | b\n1 | 2"),
        ("[map](https://example.org/m) ![a wolf](x.png)", "map (https://example.org/m) a wolf"),
        ("[Bran]: dead", "[Bran]: dead"),
        ("2 * 3 * 4 <b>x</b>", "2 * 3 * 4 <b>x</b>"),
    ],
)
def test_markdown_as_text(note, words):
    assert plain_words(note) == words


def test_a_plain_line_needs_no_parser(monkeypatch):
    monkeypatch.delattr(markdown, "parser")
    assert (
        plain_words("Bran's #2 oar & 3 < 4, at [[Old Mill|the mill]]") == "Bran's #2 oar & 3 < 4, at the mill"
    )


@pytest.mark.parametrize(
    "note",
    [
        "<script>x</script> <img src=x>",
        "![x](https://example.org/x.png) ![[x.png]]",
        "[x](javascript:x) [x](data:text/html,x) [x](//example.org) [x](/do/undo) <file:///x>",
        "[[Bran|<img src=x>]] `<img>` &lt;img&gt;\n\n```<img>\n<img>\n```",
    ],
)
def test_a_note_is_never_html_and_loads_nothing(game, note):
    page = BeautifulSoup("".join(drawn(note, Pages(game.state, lambda _: None))), "html.parser")
    assert {each.name for each in page.find_all()} <= {"div", "code", "pre"}


def test_only_names_that_the_viewer_knows_are_links(game):
    game.do("place add Crypt --secret")
    game.do(
        "note 'Old Oar’s boat, by the öld mill, not Brandon; [[Aleath|home]], [[Nowhere]], [Bran](https://example.org)'"
    )
    game.do("note 'The Crypt, or [[Crypt|below]]' --secret")

    def links(viewer):
        page = BeautifulSoup(game.ask(f"export --format html {viewer}")["text"], "html.parser")
        return [each.text for each in page.select("#log [data-kind=note] .mention")]

    assert links("--player") == ["Old Oar", "öld mill", "home"]
    assert links("") == ["Old Oar", "öld mill", "home", "Crypt", "below"]


def test_a_write_up_is_cut_short_in_lists_and_whole_in_its_entry(campaign, game, tmp_path):
    game.run("session start\nthread open Fog\ncharacter add Spy --npc --secret")
    number = game.do(["note", WRITE_UP, "--thread", "Fog"])["entry"]
    game.do(["counter", "add", "oars", "--note", f"Spy rowed. {WRITE_UP}"])
    game.save_as(tmp_path / "a.db")
    for line in ("log --last 2", "tonight", "recap"):
        out = " ".join(campaign(line).out.split())
        assert len(out) < 3_000 and f"(log {number} has the rest)" in out and "**" not in out
        assert "(secret) Spy rowed." in out
    assert campaign(f"log {number}").out.count("We rowed all night") == 725
    assert "Then Bran woke." in (out := " ".join(campaign("show Bran").out.split())) and len(out) < 1_500
    assert "\\u202e" in (out := campaign("note '*a* &#x202e; &#27;[2J'").out) and "\x1b" not in out
