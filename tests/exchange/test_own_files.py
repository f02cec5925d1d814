"""What an export may replace, and what it says of itself."""

import csv
import json
import re
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from ledger import BadInput
from tests.support import ROOT, play

FORMATS = ["html", "csv", "json", "jsonl", "play", "sqlite"]


@pytest.fixture
def game(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return play("init T\ncharacter add Bran\ncounter add silver 4 --of Bran --note Ferry")


def is_refused(game, line, path):
    before = path.read_bytes()
    with pytest.raises(BadInput, match="left as it is"):
        game.ask(line)
    return path.read_bytes() == before


@pytest.mark.parametrize("format", FORMATS)
def test_only_an_untouched_export_is_replaced(game, tmp_path, format):
    line, path = f"export --out party.{format}", Path(f"party.{format}")
    path.write_text("init Mine\n")
    assert is_refused(game, line, path)
    path.write_text("")
    game.ask(line)
    game.do("counter gain silver --of Bran --note Toll")
    shutil.rmtree(tmp_path / "cache")
    game.ask(line)
    assert b"Toll" in path.read_bytes()
    path.write_bytes(path.read_bytes().replace(b"Ferry", b"Barge"))
    assert is_refused(game, line, path)


def test_a_script_is_known_on_another_machine_unless_a_line_was_added(game):
    script, path = game.ask("export --format play")["text"], Path("s8.play")
    path.write_text(script + "note Mine\n")
    assert is_refused(game, "export --out s8.play", path)
    path.write_text(script, newline="\r\n")
    game.ask("export --out s8.play")
    assert path.read_bytes() == script.encode()


def test_a_handout_replaces_no_file_of_the_gms(game):
    Path("Bran.html").write_text("<!doctype html><p>His family tree")
    assert is_refused(game, "handouts .", Path("Bran.html"))


def test_an_export_keeps_the_permissions_and_the_link_of_what_it_replaces(game):
    game.ask("export --schema --out real.json")
    Path("real.json").chmod(0o600)
    Path("link.json").symlink_to("real.json")
    game.ask("export --out link.json")
    assert json.loads(Path("real.json").read_text("utf-8"))["campaign"] == "T"
    assert Path("real.json").stat().st_mode & 0o777 == 0o600


@pytest.mark.parametrize("format", [*FORMATS, "markdown"])
def test_the_gms_copy_says_so_and_a_players_does_not(game, format):
    def says_so(name, options):
        game.ask(f"export --format {format} --out {name}/out {options}")
        files = [path for path in Path(name).rglob("*") if path.is_file()]
        return {bool(re.search("GM['’]s copy", path.read_text("utf-8", "replace"))) for path in files}

    whole = format in ("jsonl", "play")
    assert says_so("gm", "" if whole else "--character Bran") == {True}
    assert whole or says_so("bran", "--seen-by Bran") == {False}


def test_a_sqlite_export_that_the_gm_added_to_is_theirs(game):
    game.ask("export --out party.sqlite")
    with closing(sqlite3.connect("party.sqlite")) as database:
        database.execute("CREATE VIEW mine AS SELECT 1")
    assert is_refused(game, "export --out party.sqlite", Path("party.sqlite"))


def test_the_manual_lists_the_columns_of_the_csv(game):
    section = (ROOT / "docs/export.md").read_text("utf-8").partition("## csv")[2].partition("## sqlite")[0]
    listed = re.findall(r"`(\w+)`", "".join(re.findall(r"^\|[^|]+", section, re.MULTILINE)))
    assert listed == next(csv.reader(game.ask("export --format csv")["text"].splitlines()))


def test_no_control_character_is_printed_and_data_comes_back_whole(campaign):
    note = "a\x1b[2Jb\x9bc\x07"
    script = "init T\nsession start\ncounter add silver 4 --note $'a\\u001b[2Jb\\u009bc\\u0007'"
    play(script).save_as(Path("a.db"))
    for line in ("edit --print", *(f"export --format {format}" for format in FORMATS[:-1])):
        assert not set(campaign(line).out) & set("\x1b\x9b\x07"), line
    Path("a.jsonl").write_text(campaign("export --format jsonl").out, "utf-8")
    campaign("-f b.db restore a.jsonl")
    assert campaign("-f b.db log 3 --json").json["note"] == note
