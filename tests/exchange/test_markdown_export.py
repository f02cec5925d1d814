import posixpath
import re
from datetime import date
from itertools import permutations
from pathlib import Path

import pytest
import yaml
from markdown_it import MarkdownIt

from ledger import BadInput
from ledger.app.exports.note_parts import disarmed, escaped
from ledger.app.exports.vault import NoteNames
from tests.support import play

STORY = """
init Aleath --game harn --date "1 Kelen 720"
character add Bran
harn sheet Bran --fp 4
session start --played 2026-01-10
harn fp gain Bran 3 --note "For the ferryman"
session end --absent Bran
note "A quiet week" --about Bran
"""
NOTES = ["Aleath.md", "Characters/Bran.md", "Sessions/Session 1.md"]


@pytest.fixture
def vault(tmp_path):
    return tmp_path / "vault"


def export(game, folder):
    return game.ask(["export", "--format", "markdown", "--out", str(folder)])


def contents(folder):
    files = sorted(path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_text("utf-8") for path in files}


def properties(text):
    return yaml.safe_load(text.split("---\n")[1])


def test_a_note_for_the_campaign_each_character_and_each_session(vault):
    assert export(play(STORY), vault)["written"] == NOTES
    _, bran, session = contents(vault).values()
    assert properties(bran)["harn-fp"] == 7
    assert properties(session)["played"] == date(2026, 1, 10)
    assert properties(session)["world-date"] == "1 Kelen 720"
    assert properties(session)["characters"] == [] and "Bran was absent." in session
    assert "[[../Characters/Bran|Bran]]: FP 4 → 7" in session
    assert "A quiet week" in session.partition("## Afterwards")[2]


def test_awkward_names_stay_inside_the_folder_and_every_link_leads_somewhere(vault):
    names = ['Odo "Ash" Venn', "../x", "x", "CON", "a|b]] #c", "yes", "Session 1", "???", "é" * 100]
    export(play(STORY + "".join(f"character add '{name}'\n" for name in names)), vault)
    notes = contents(vault)
    assert {path for path in vault.parent.rglob("*.md") if vault not in path.parents} == set()
    found = [properties(text) for place, text in notes.items() if place.startswith("Characters/")]
    assert sorted(each["aliases"][0] for each in found) == sorted(["Bran", *names])
    assert not any(isinstance(value, dict) for each in found for value in each.values())
    links = [
        (posixpath.normpath(f"{note}/../{place}.md"), place, block)
        for note, text in notes.items()
        for place, block in re.findall(r"(?<!\\)\[\[([^#|\]]+)(?:#(\^e\d+))?", text)
    ]
    assert len(links) > 20
    assert all(block in notes[target] and place.startswith(("./", "../")) for target, place, block in links)


def test_file_names_are_safe_on_every_system():
    names = NoteNames()
    given = ['Odo "Ash" Venn', "../x", "X", "con", "aux.txt", "...", "a:b/c"]
    expected = ["Odo 'Ash' Venn", "x", "X (2)", "_con", "_aux.txt", "Unnamed", "a b c"]
    assert [names.new(each) for each in given] == expected


@pytest.mark.parametrize(
    "text",
    ["<b>x</b> &amp;", "![a](b) [[c]]", "*a* _b_ `c` ~~d~~", "# a", "- a", "1. a", "> a", "---", "a\\"],
)
def test_text_is_not_read_as_markdown(text):
    [_, inline, _] = MarkdownIt().enable("strikethrough").parse(escaped(text))
    assert [(token.type, token.content) for token in inline.children] == [("text", text)]


def test_text_is_not_read_as_obsidian_markup():
    assert escaped("#tag $x$ %%y%% ==z==\nkey:: 1 ^e1") == r"\#tag \$x\$ \%\%y\%\% \=\=z\=\= key:\: 1 \^e1"


def test_exporting_again_renews_and_removes_only_our_notes(vault):
    game = play(STORY)
    export(game, vault)
    assert export(game, vault)["unchanged"] == NOTES
    (vault / "Characters/Ferryman.md").write_text("Mine")
    (vault / "Characters/Bran 1.md").write_text(contents(vault)["Characters/Bran.md"], "utf-8")
    game.do("character rename Bran Brandon")
    assert export(game, vault)["removed"] == ["Characters/Bran.md"]
    names = sorted(path.stem for path in (vault / "Characters").iterdir())
    assert names == ["Bran 1", "Brandon", "Ferryman"]


def test_a_note_that_the_gm_wrote_or_edited_is_left_alone(vault):
    game = play(STORY)
    export(game, vault)
    (vault / NOTES[0]).write_bytes(b"Caf\xe9")
    with (vault / NOTES[1]).open("a") as note:
        note.write("He owes the ferryman.\n")
    game.do("harn fp gain Bran 1")
    filed = export(game, vault)
    assert (filed["left_alone"], filed["written"]) == (NOTES[:2], NOTES[2:])
    assert (vault / NOTES[0]).read_bytes() == b"Caf\xe9"
    assert (vault / NOTES[1]).read_text("utf-8").endswith("ferryman.\n")


def test_a_note_is_still_ours_with_windows_line_ends(vault):
    export(play(STORY), vault)
    (vault / NOTES[1]).write_bytes((vault / NOTES[1]).read_bytes().replace(b"\n", b"\r\n"))
    assert export(play(STORY), vault)["unchanged"] == NOTES


def test_another_campaigns_notes_are_left_alone(vault):
    export(play(STORY), vault)
    before = contents(vault)
    export(play("init Other\ncharacter add Bran"), vault)
    assert before.items() < contents(vault).items()


def test_a_full_disk_leaves_the_folder_as_it_was(vault, monkeypatch):
    game = play(STORY)
    export(game, vault)
    before, write = contents(vault), Path.write_bytes

    def fill(path, data):
        if path.parent.name == "Sessions":
            raise OSError(28, "No space left on device")
        return write(path, data)

    game.do("character rename Bran Brandon")
    monkeypatch.setattr(Path, "write_bytes", fill)
    with pytest.raises(BadInput, match="No space left"):
        export(game, vault)
    assert contents(vault) == before


def export_for(game, viewer, folder):
    return game.ask(["export", "--format", "markdown", "--out", str(folder), *viewer.split()])


@pytest.mark.parametrize(("first", "second"), [*permutations(["", "--player", "--seen-by Bran"], 2)])
def test_a_folder_is_one_viewers_even_when_its_notes_were_edited(vault, first, second):
    export_for(game := play(STORY), first, vault)
    for place, text in contents(vault).items():
        (vault / place).write_text(text.replace("---\n", "---\nmood: grim\n", 1), "utf-8")
    before = contents(vault)
    with pytest.raises(BadInput, match="a folder of their own"):
        export_for(game, second, vault)
    assert contents(vault) == before


def test_the_gms_notes_never_lie_inside_the_players_folder(vault):
    game = play(STORY)
    export_for(game, "", vault / "GM")
    export_for(game, "--player", vault / "GM/Table")
    for viewer, folder in (("--player", vault), ("", vault / "GM/Table/Mine")):
        with pytest.raises(BadInput, match="a folder of their own"):
            export_for(game, viewer, folder)


def test_notes_that_name_no_viewer_are_known_by_the_campaigns_note(vault):
    export(game := play(STORY), vault)
    for place, text in contents(vault).items():
        (vault / place).write_text(text.replace("ledger-copy: GM's copy\n", ""), "utf-8")
    with pytest.raises(BadInput, match="part of the GM's copy"):
        export_for(game, "--player", vault)


def test_a_renamed_character_keeps_their_folder(vault):
    export_for(game := play(STORY), "--seen-by Bran", vault)
    game.do("character rename Bran Brandon")
    assert export_for(game, "--seen-by Brandon", vault)["removed"] == ["Characters/Bran.md"]


WORLD = """
init Aleath
character add Ann
character add Odo --npc --note "Rows by night" --gm-note "The spy"
place add "Old Mill"
faction add Cult --secret
tie Odo "Old Mill" --as in
item add Ring --to Odo
note "Met [[Old Mill|the mill]] and **[[Ann]]** #clue, [[Cult|some folk]] and [[Nobody]]" --no-secret
character rename Ann Anna
"""


def test_each_subject_has_a_note_with_what_its_reader_may_know(tmp_path):
    for viewer in ("", "--player"):
        export_for(play(WORLD), viewer, tmp_path / f"copy{viewer}")
    gms, players = contents(tmp_path / "copy"), contents(tmp_path / "copy--player")
    assert set(gms) - set(players) == {"Factions/Cult.md"}
    assert "The spy" in gms["Characters/Odo.md"] and "spy" not in str(players) and "Cult" not in str(players)
    for words in ("Rows by night", "- in [[../Places/Old Mill|Old Mill]]", "[[../Items/Ring|Ring]]"):
        assert words in players["Characters/Odo.md"]
    met = "Met [[../Places/Old Mill|the mill]] and **[[../Characters/Anna|Ann]]** #clue, "
    assert met + "some folk and Nobody" in players["Places/Old Mill.md"]
    assert met + "[[../Factions/Cult|some folk]] and [[Nobody]]" in gms["Places/Old Mill.md"]
    assert properties(gms["Characters/Anna.md"])["aliases"] == ["Anna", "Ann"]


@pytest.mark.parametrize(
    "text",
    [
        "<script>x</script> \\<b>",
        "<% tp.system.x %>",
        "[a](javascript:x) [b](obsidian://x) [[c]](file:///x)",
        "[a]\n\n[a]: javascript:x",
        "![a](https://x.invalid/a.png) ![[a] b](https://x.invalid)",
        "```dataviewjs\nx\n```",
        "> - ~~~ dataviewjs\n>   x",
        "`$= x` and ``= x``\n```\n$= x\n```",
    ],
)
def test_prose_has_no_html_and_nothing_that_runs_or_loads(text):
    parser = MarkdownIt()
    parser.validateLink = lambda _: True
    blocks = parser.parse(safe := disarmed(text))
    for token in [*blocks, *(child for each in blocks for child in each.children or ())]:
        assert not token.type.startswith(("html", "image")) and not (token.tag == "code" and token.info)
        assert token.attrs.get("href", "https://").startswith("https://")
        assert token.tag != "code" or not token.content.strip().startswith(("=", "$="))
    assert "<%" not in safe
