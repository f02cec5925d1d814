from pathlib import Path

import pytest

from ledger import BadInput
from tests.exchange.test_obsidian import VAULT, bring, log, recorded, write
from tests.support import play

STORY = """
init Aleath --game harn
character add Bran
harn sheet Bran --fp 4
purse gain Bran 6d
item add "Ring: gold/tin" --to Bran
"""
OWN = "\ufeff---\r\nmood: grim\r\n---\r\nA farmer's son.  \r\nNo line end".encode()


@pytest.fixture
def game():
    return play(STORY)


@pytest.fixture
def vault(tmp_path):
    return write(tmp_path, {"Cast/Bran.md": OWN})


def into(game, vault, *words):
    return game.ask(["export", "--format", "markdown", "--into", str(vault), *words])


def files(vault):
    return {
        path.relative_to(vault).as_posix(): path.read_bytes() for path in vault.rglob("*") if path.is_file()
    }


def test_a_block_is_kept_in_the_subjects_own_note_and_the_rest_is_untouched(game, vault):
    assert sorted(into(game, vault)["written"]) == ["Cast/Bran.md", "Items/Ring gold tin.md", "The party.md"]
    note = vault / "Cast/Bran.md"
    note.write_bytes(note.read_bytes() + b"More of mine\n")
    game.do("harn fp gain Bran 3")
    assert into(game, vault)["written"] == ["Cast/Bran.md"]
    text = note.read_bytes()
    assert text.startswith(OWN + b"\r\n\r\n%% ledger begins") and text.endswith(b"ends %%\r\nMore of mine\n")
    assert "●".encode() * 7 in text and b"6d" in text and b"[[Items/Ring gold tin|" in text
    assert text.count(b"\n") == text.count(b"\r\n") + 1
    assert into(game, vault)["written"] == []


def test_import_after_export_records_nothing(game, tmp_path):
    bring(game, write(tmp_path, VAULT))
    game.run(
        "character add 'A|b%%' --npc\nlore add Heron --kind ship\ncharacter rename Odo Oda\npurse gain Oda 1d"
    )
    assert "People/Odo.md" in into(game, tmp_path)["written"]
    game.ask(["export", "--format", "markdown", "--out", str(tmp_path / "Whole")])
    assert recorded(bring(game, tmp_path)) == 0 and into(game, tmp_path)["written"] == []
    ring = tmp_path / "Items/Ring gold tin.md"
    ring.write_bytes(b"Cursed.\n" + ring.read_bytes())
    assert recorded(bring(game, tmp_path)) == 1 and "Note on Ring: gold/tin: Cursed." in log(game)


def test_a_renamed_subject_keeps_its_note(game, vault):
    into(game, vault)
    game.do("character rename Bran Brandon")
    assert "Cast/Bran.md" in into(game, vault)["written"] and len(files(vault)) == 3


@pytest.mark.parametrize(
    ("place", "change", "cause"),
    [
        ("Cast/Bran.md", lambda text: text.replace(b"6d", b"9d"), "block was changed"),
        ("Cast/Bran.md", lambda text: text.replace(b"%% ledger ends %%", b""), "lost a mark"),
        ("Cast/.Bran.md.swp", lambda text: b"", "being edited"),
        ("Cast/Bran.md", lambda text: text.decode().encode("utf-16"), "not UTF-8"),
    ],
)
def test_a_note_in_doubt_is_left_and_named(game, vault, place, change, cause):
    into(game, vault)
    before = files(write(vault, {place: change(files(vault)["Cast/Bran.md"])}))
    game.do("harn fp gain Bran 3")
    assert cause in into(game, vault)["why"]["Cast/Bran.md"] and files(vault) == before


def test_a_note_that_is_saved_during_the_export_is_left(game, vault, monkeypatch):
    def save_too(path, data, write=Path.write_bytes):
        write(vault / "Cast/Bran.md", b"Typed just now")
        return write(path, data)

    monkeypatch.setattr(Path, "write_bytes", save_too)
    assert into(game, vault)["left_alone"] == ["Cast/Bran.md"]
    assert files(vault)["Cast/Bran.md"] == b"Typed just now" and len(files(vault)) == 3


def test_a_full_disk_leaves_the_vault_as_it_was(game, vault, monkeypatch):
    def fill(path, data, write=Path.write_bytes):
        if path.parent.name == "Items":
            raise OSError(28, "No space left on device")
        return write(path, data)

    monkeypatch.setattr(Path, "write_bytes", fill)
    with pytest.raises(BadInput, match="No space left"):
        into(game, vault)
    assert files(vault) == {"Cast/Bran.md": OWN}


def test_a_vaults_blocks_are_one_viewers(game, vault):
    game.do("character add Zed --npc --secret")
    into(game, vault, "--player")
    before = files(vault)
    with pytest.raises(BadInput, match="a vault of their own"):
        into(game, vault)
    assert files(vault) == before and "Zed" not in str(before)


def test_nothing_is_written_through_a_link_out_of_the_vault(game, tmp_path):
    write(tmp_path, {"vault/Index.md": "", "outside/Bran.md": "Mine"})
    (tmp_path / "vault/Bran.md").symlink_to(tmp_path / "outside/Bran.md")
    (tmp_path / "vault/Items").symlink_to(tmp_path / "outside")
    assert into(game, tmp_path / "vault")["left_alone"] == ["Bran.md", "Items/Ring gold tin.md"]
    assert files(tmp_path / "outside") == {"Bran.md": b"Mine"}
