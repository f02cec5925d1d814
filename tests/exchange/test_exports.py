"""The export command, and the json and csv formats."""

import csv
import io
import json
import re
from pathlib import Path

import pytest

from ledger.app.exports.json_export import export_model, export_schema
from tests.support import GAMES, play

ROOT = Path(__file__).parents[2]
STORY = """
init Aleath --game harn --date "1 Kelen 720"
character add Bran
character add Sefa
harn sheet Bran --fp 4
harn sheet Sefa --fp 2
session start
harn fp gain Bran 3 --note "For the ferryman"
harn fp spend Sefa 1 --note "On the cliff"
time advance 2d
harn fp spend Bran 2
"""
# Every secret has a name with "zz" in it, or a number that nothing else has.
SECRETS = """
character add Ylsa --npc
harn sheet Ylsa --skill astrology=187
counter add Zzpurse 918273 --of Ylsa
timer add Zzerrand --in 4d --of Ylsa
character add Zzspy --secret
harn sheet Zzspy --fp 3
note "Zzmeeting at the ford" --about Zzspy --about Bran
note Zzwhisper --secret
clock add Zzdoom 2 --secret
clock tick Zzdoom 2 --note Zzticking
check campaign clocks.Zzdoom.filled 2
timer add Zzambush --in 3d --of Bran --secret
counter add Zzbribe 5 --of Bran --secret
harn fp gain Bran 1 --secret --note Zzblessing
roll 1d1000000 --dice 918273 --secret
note "Everyone saw the comet"
"""


@pytest.fixture
def campaign(campaign):
    """Gives only the output, or only the error."""

    def run(line, code=0):
        printed = campaign(line, expect=code)
        return printed.err if code else printed.out

    return run


def journal(script=STORY):
    play(script).save_as(Path("game.db"))


def rows(text):
    return list(csv.DictReader(io.StringIO(text)))


def test_json_holds_what_show_and_log_print(campaign):
    journal()
    document = json.loads(campaign("export --format json"))
    assert (document["format"], document["version"]) == ("campaign-ledger", 1)
    assert json.loads(campaign("show --json")).items() <= document.items()
    assert document["log"] == json.loads(campaign("log --json"))
    assert [each["harn"]["fp"] for each in document["characters"]] == [5, 1]


def test_one_character_has_only_their_own_sheet_entries_and_notes(campaign):
    journal()
    document = json.loads(campaign("export --format json --character bran"))
    assert [each["name"] for each in document["characters"]] == ["Bran"]
    assert [each["entry"] for each in document["log"]] == [2, 4, 7, 10]
    assert [each["text"] for each in document["sessions"][0]["notes"]] == ["For the ferryman"]
    assert "Sefa" not in json.dumps(document)


def test_an_export_can_look_back(campaign):
    journal(STORY + "void 7 --keep")

    def fp(option):
        return json.loads(campaign(f"export --format json {option}"))["characters"][0]["harn"]["fp"]

    assert [fp(""), fp("--as-of entry:8"), fp("--as-recorded 8")] == [2, 4, 7]


@pytest.mark.parametrize("script", sorted((ROOT / "campaigns").glob("*.play")), ids=lambda path: path.stem)
def test_every_example_fits_the_model_behind_the_schema(script):
    text = json.dumps(play(script.read_text("utf-8")).ask("export"))
    read = export_model().validate_json(text, strict=True)
    # Validation drops keys that the model lacks, and only the log's entries may have any.
    assert json.loads(export_model().dump_json(read)) | {"log": None} == json.loads(text) | {"log": None}


def test_the_schema_needs_no_journal_and_describes_every_game(campaign):
    schema = json.loads(campaign("export --format json --schema"))
    assert schema == export_schema()
    assert {"version", "date", "characters", "log"} <= set(schema["required"])
    character = schema["$defs"]["Character"]
    assert set(character["properties"]) - set(character["required"]) == {*GAMES, "purse", "dead", "loot"}
    harn = character["properties"]["harn"]["$ref"].rpartition("/")[2]
    assert schema["$defs"][harn]["properties"]["fp"] == {"type": "integer"}


def test_csv_has_a_row_for_each_change(campaign):
    journal()
    columns = ("entry", "session", "date", "character", "before", "after", "change", "note")
    found = [tuple(row[key] for key in columns) for row in rows(campaign("export --format csv"))]
    assert found[-3:] == [
        ("7", "1", "1 Kelen 720", "Bran", "4", "7", "3", "For the ferryman"),
        ("8", "1", "1 Kelen 720", "Sefa", "2", "1", "-1", "On the cliff"),
        ("10", "1", "3 Kelen 720", "Bran", "7", "5", "-2", ""),
    ]


@pytest.mark.parametrize("name", ["=1+1", "+1+1", "@SUM(A1)", "＝1+1"])
def test_csv_keeps_a_formula_as_text(name):
    game = play(
        f"init T\ncharacter add '{name}'\ncounter add '{name}' 3 --of '{name}' --note='-2, \"or\" so'"
    )
    row = rows(game.ask("export --format csv")["text"])[-1]
    assert (row["character"], row["note"], row["after"]) == (f"'{name}", '\'-2, "or" so', "3")
    assert row["text"].startswith(f"'{name}")


def test_a_csv_file_tells_excel_its_encoding(campaign):
    journal()
    assert json.loads(campaign("export --out sheets/fp.csv --json"))["format"] == "csv"
    assert Path("sheets/fp.csv").read_bytes() == b"\xef\xbb\xbf" + campaign("export --format CSV").encode()


@pytest.mark.parametrize("format", ["json", "csv", "markdown", "html"])
@pytest.mark.parametrize("options", ["", "--character Bran", "--as-of session:1"])
def test_a_player_export_holds_no_trace_of_a_secret(campaign, format, options):
    journal(STORY + SECRETS + "session end --absent Bran --absent Sefa --absent Zzspy")

    def everything(folder):
        files = [path for path in Path(folder).rglob("*") if path.is_file()]
        text = "".join(f"{path.relative_to(folder)}\n{path.read_text('utf-8')}" for path in files)
        return re.sub(r"sha256-[\w+/=]+|v1-\w+", "", text)

    secret = re.compile(r"zz[a-z]+|918,?273|astrology\W+187", re.IGNORECASE)
    campaign(f"export --format {format} {options} --out gm/export")
    assert secret.search(everything("gm"))
    campaign(f"export --format {format} {options} --out table/export --player")
    assert secret.findall(everything("table")) == []
    assert "For the ferryman" in everything("table")
    if format == "markdown":
        return  # the GM's folder is refused
    # Over the GM's copy too, none of which may be left behind.
    campaign(f"export --format {format} {options} --out gm/export --player")
    assert everything("gm") == everything("table")


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("--format jsonl --player", "secrets included"),
        ("--format play --player", "For players"),
        ("--format jsonl --character Bran", "no --character"),
        ("--format jsonl --as-of session:1", "--as-recorded"),
        ("--format html --player --character Ylsa", "cannot see"),
        ("--format csv --player --character Zzspy", "no character"),
        ("--format csv --as-of session:9", "no session 9"),
        ("--format htlm", "Did you mean html?"),
        ("--format csv --schema", "--format json"),
        ("--format markdown", "Name a folder"),
        ("html", "--format"),
        ("", "--format"),
    ],
)
def test_a_refused_export_leaves_the_earlier_file(campaign, tmp_path, options, cause):
    journal(STORY + SECRETS)
    Path("earlier").write_text("as it was")
    assert cause in campaign(f"export {options} --out earlier", 2)
    assert Path("earlier").read_text() == "as it was"
    assert not list(tmp_path.glob(".*.draft"))


@pytest.mark.parametrize("format", ["json", "csv", "markdown", "html", "jsonl", "play"])
def test_no_export_overwrites_a_journal(campaign, format):
    journal()
    before = Path("game.db").read_bytes()
    assert "left as it is" in campaign(f"export --format {format} --out game.db", 2)
    assert Path("game.db").read_bytes() == before


def test_jsonl_and_play_come_back_as_the_same_campaign(campaign):
    journal()
    campaign("export --out game.jsonl")
    campaign("export --out game.play")
    campaign("-f restored import journal game.jsonl")
    campaign("-f replayed run game.play")
    assert campaign("-f restored export --format jsonl") == Path("game.jsonl").read_text("utf-8")
    assert campaign("-f replayed show --json") == campaign("show --json")


def test_a_refused_script_lists_only_the_first_twenty_differences(campaign):
    journal(STORY + "check Bran harn.fp 5\n" * 25 + "void 7 --keep")
    refusal = campaign("export --format play", 1)
    assert "#30" in refusal and "#31" not in refusal and "and 5 more" in refusal


def test_force_works_with_or_without_a_reason(campaign):
    journal(STORY + "check Bran harn.fp 5\nvoid 7 --keep")
    assert "#11" in campaign("export --format play", 1)
    script = campaign("export --format play --force")
    assert script.startswith("init Aleath")
    assert campaign("export --force agreed --format play") == script
