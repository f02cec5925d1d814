"""Text comes in as it was written, or not at all."""

import json
from pathlib import Path

import pytest

from ledger import BadInput
from ledger.base.files import decode
from tests.support import play


@pytest.mark.parametrize(
    ("name", "encoding"),
    [("Zoë", "windows-1252"), ("Иван", "windows-1251"), ("Łucja", "windows-1250"), ("Éowyn", "mac-roman")],
)
def test_a_code_page_is_refused_until_it_is_named(name, encoding):
    data = f"note a\ncharacter add {name}".encode(encoding)
    with pytest.raises(BadInput, match=r"line 2.*--encoding"):
        decode(data, "s.play")
    assert decode(data, "s.play", encoding) == f"note a\ncharacter add {name}"


def test_one_stray_byte_is_found_and_garbles_nothing():
    with pytest.raises(BadInput, match=r"line 3.*--encoding"):
        decode("note Zoë\n\nnote caf".encode("utf-8-sig") + b"\xe9", "s.play")


@pytest.mark.parametrize("saved", ["utf-8", "utf-8-sig"])
@pytest.mark.parametrize("named", ["utf-8", "utf-8-sig"])
def test_utf_8_may_be_named_with_or_without_its_mark(saved, named):
    assert decode("Hârn".encode(saved), "s.play", named) == "Hârn"


@pytest.mark.parametrize("encoding", ["nonsense", "hex", "a\0"])
def test_an_encoding_that_is_none_is_refused(encoding):
    with pytest.raises(BadInput, match="no encoding"):
        decode(b"note a", "s.play", encoding)


ACTOR = {"name": "Иван", "type": "character", "system": {"abilities": {"aura": {"base": 9}}}}
CALENDAR = {"id": "a", "months": [{"name": "Иван", "days": 30}]}


@pytest.mark.parametrize(
    ("command", "text"),
    [
        ("run FILE", "character add Иван"),
        ("edit --from FILE", "session start\nnote Иван"),
        ("import rows FILE --as 'character add'", "Name\nИван"),
        ("import foundry FILE", json.dumps(ACTOR, ensure_ascii=False)),
        ("import edge FILE", "name: Иван\nbody: 2"),
    ],
)
def test_every_reader_takes_the_encoding(tmp_path, command, text):
    game = play("init A --game harn --game edge\nsession start")
    (path := tmp_path / "file").write_bytes(text.encode("cp1251"))
    words = command.replace("FILE", f'"{path}"')
    assert "--encoding" in str(game.rejected(words))
    game.do(f"{words} --encoding windows-1251")
    assert "Иван" in str(game.ask("log"))


def test_a_calendar_and_a_journal_take_it_too(campaign):
    Path("c.json").write_bytes(json.dumps(CALENDAR, ensure_ascii=False).encode("cp1251"))
    assert "--encoding" in campaign("init A --calendar c.json", 2).err
    campaign("init A --calendar c.json --encoding cp1251")
    Path("a.jsonl").write_bytes(campaign("export --format jsonl").out.encode("cp1251"))
    campaign("import journal a.jsonl -f copy.sqlite --encoding cp1251")
    assert "Иван" in campaign("show -f copy.sqlite").out
