"""Uploads and downloads."""

import io
import zipfile
from concurrent.futures import ThreadPoolExecutor
from threading import Event
from urllib.parse import unquote

import pytest

from cli.web import app
from ledger import Campaign
from ledger.app.imports.rows import ImportRows
from ledger.base import limits
from ledger.base.progress import tracked
from tests.screen.visiting import ALEATH

ROWS = "Who,Points,Note\r\nBran,2,Hârn\r\nBran,3,\r\n"


def upload(tab, name, data, field="source", **typed):
    return tab.press("Preview", files={field: (name, data)}, **typed)


def name_of(download):
    return unquote(download.headers["content-disposition"].partition("utf-8''")[2])


def test_an_import_is_previewed_and_then_recorded_once(aleath):
    form = aleath.open("/files").follow("Upload: rows")
    refused = upload(form, "fate.csv", ROWS.encode("cp1252"), command="harn fp gain")
    assert (
        "fate.csv is not UTF-8" in refused.text() and str(aleath.screen.scratch) not in refused.response.text
    )
    preview = refused.press("Preview", encoding="windows-1252")
    assert (
        "This would record 2 entries" in preview.text()
        and "FP 4 → 9" in preview.text()
        and aleath.entries == 6
    )
    done, _ = preview.press("Record this"), preview.press("Record this")
    assert aleath.entries == 8 and aleath.ask("log 7")["note"] == "Hârn"
    assert not list(aleath.screen.scratch.iterdir())
    assert "Took back #7 to #8" in done.press("Undo").text()


def test_an_apostrophe_is_kept_in_the_words_that_all_rows_share(aleath):
    rows, command = b"Who,Points\nBran,2\n", "harn fp gain --note Maude's"
    upload(aleath.open("/do/import/rows"), "fate.csv", rows, command=command).press("Record this")
    assert aleath.ask("log 7")["note"] == "Maude's"


def test_a_refused_upload_is_kept_for_the_next_try(aleath):
    refused = upload(
        aleath.open("/do/import/rows"),
        "C:\\notes\\fate.csv",
        ROWS.replace("Points", "Luck").encode(),
        command="harn fp gain",
    )
    assert "Luck" in refused.text(".stopped") and "fate.csv is kept" in refused.text()
    assert "FP 4 → 9" in refused.press("Preview", mappings="Luck=points").text()


def test_a_script_records_the_dice_of_its_preview(aleath):
    preview = upload(
        aleath.open("/do/run"), "evening.play", b"roll 10d100\nshow Bran", "script", verbose="yes"
    )
    assert preview.press("Record this").text("#done .dice") == preview.text(".dice") != ""


def test_a_script_that_changes_the_past_asks_what_to_do(serve, journal):
    served = serve(journal=journal)
    decision = upload(served.open("/do/run"), "late.play", b"harn fp spend Bran 3 --before 9", "script")
    assert "As played" in decision.text()
    decision.press("Recompute").press("Record this")
    # At 1 FP all four dice of the reading count.
    assert served.ask("show Bran --as-of session:1")["harn"]["fp"] == 5


def test_an_upload_has_the_limits_of_the_command_line(aleath, serve, monkeypatch):
    big = b"#" * (limits.FILE_BYTES + 1)
    assert "big.play is larger than the limit of 50 MB" in upload(
        aleath.open("/do/run"), "big.play", big, "script"
    ).text(".stopped")
    monkeypatch.setattr(app, "MOST_BYTES", 1000)
    assert upload(serve().open("/do/run"), "big.play", big[:1001], "script").status == 413


def test_a_backup_is_a_journal_and_an_exported_journal_restores_it(serve, tmp_path):
    files = serve(ALEATH).open("/files")
    backup = files.press("Download: a backup").response
    assert name_of(backup) == "Aleath (GM's copy).db"
    (copy := tmp_path / "copy.db").write_bytes(backup.content)
    with Campaign(copy) as opened:
        assert opened.ask("verify")["entries"] == 6
    lines = files.press("Download: the journal").response.content
    fresh = serve(journal=tmp_path / "fresh.db")
    restored = upload(fresh.open("/start").follow("Restore a campaign"), "Aleath.jsonl", lines).press(
        "Record this"
    )
    assert "Bran" in restored.text(".party") and fresh.entries == 6


@pytest.mark.parametrize("title", ["One page", "Notes", "Spreadsheet", "Database", "JSON"])
def test_exports_for_the_gm_and_for_players(serve, title):
    served = serve(ALEATH + "counter add Hush 3 --of Bran --secret")

    def contents(label):
        data = served.open("/files").press(f"{label}: {title}").response.content
        return (
            b"".join(map((packed := zipfile.ZipFile(io.BytesIO(data))).read, packed.namelist()))
            if data[:2] == b"PK"
            else data
        )

    assert (
        b"Hush" in contents("Yours")
        and b"Bran" in (theirs := contents("For players"))
        and b"Hush" not in theirs
    )
    assert not list(served.screen.scratch.iterdir())


def test_a_downloads_name_says_who_may_read_it(aleath):
    names = {
        "export --format html": "Aleath (GM's copy).html",
        "export --format markdown": "Aleath (GM's copy).zip",
        "export --format play": "Aleath (GM's copy).play",
        "export --format csv --character Bran": "Aleath Bran (GM's copy).csv",
        "export --format csv --seen-by Bran": "Aleath for Bran.csv",
        "export --format csv --player --character Bran": "Aleath Bran for players.csv",
        "handouts --format csv": "Aleath handouts (GM's copy).zip",
    }
    assert {line: name_of(aleath.form(line).press("Download").response) for line in names} == names


def test_a_long_title_does_not_push_out_whose_copy_it_is(serve):
    files = serve(f"init {'ж' * 70}").open("/files")
    assert name_of(files.press("Yours: JSON").response).endswith("ж (GM's copy).json")
    assert name_of(files.press("For players: JSON").response).endswith("ж for players.json")


def test_handouts_verify_and_audit(aleath):
    files = aleath.open("/files")
    assert sorted(
        zipfile.ZipFile(io.BytesIO(files.press("Download: handouts").response.content)).namelist()
    ) == ["Bran.html", "Maude.html"]
    assert "a.db is sound: 6 entries" in files.press("Verify: the journal").text("#done")
    assert "Nothing is unaccounted for" in files.follow("Audit").text(".answer")
    assert "HârnMaster" in aleath.open("/do/game/list").press("Show").text("#done")


def test_a_campaign_begins_with_an_uploaded_calendar(serve):
    calendar = (
        b'{"id": "two", "months": [{"name": "Wet", "days": 50}, {"name": "Dry", "days": 9}], "weekdays": []}'
    )
    served = serve(journal=None)
    served.open("/do/init").press(
        "Begin", files={"calendar": ("two.json", calendar)}, name="Rains", date="45 Wet 3"
    )
    assert served.open("/calendar").text(".month b").split() == [str(day) for day in range(43, 51)]


def test_rows_of_one_name_are_told_of_and_nothing_new_offers_no_button(aleath):
    def previewed():
        form = aleath.open("/files").follow("Upload: rows")
        return form.press(
            "Preview", files={"source": ("a.csv", b"name,fp\nZed,1\nzed,2")}, command="harn sheet"
        )

    first = previewed()
    assert "Rows 2 and 3 have one name, Zed" in first.text(".warning")
    first.press("Record this")
    again = previewed()
    assert "Nothing new" in again.text() and "Record this" not in again.text()


def test_long_work_shows_its_progress_and_holds_up_no_page(aleath, monkeypatch):
    halfway, let_go = Event(), Event()

    def slowly(importing, *given, **options):
        for step in tracked(range(128), "Importing"):
            if step == 64:
                halfway.set()
                assert let_go.wait(30)
        return perform(importing, *given, **options)

    perform = ImportRows.perform
    monkeypatch.setattr(ImportRows, "perform", slowly)
    monkeypatch.setattr("cli.web.aside.PATIENCE_SECONDS", 0)
    form = aleath.open("/do/import/rows")
    with ThreadPoolExecutor() as other_tab:
        sent = other_tab.submit(form.press, "Preview", {"source": ("a.csv", b"text\nHi")}, command="note")
        assert halfway.wait(30)
        progress, meanwhile = aleath.gm.get("/head").headers["progress"], aleath.open("/")
        refused = meanwhile.press("Note it", text="Mine")
        let_go.set()
    assert (progress, meanwhile.text("h1")) == ("Importing;0.50", "10 Kelen 720")
    assert "An import is still at work" in refused.text(".stopped") and refused.value("text") == ["Mine"]
    assert "Recorded 1 entry" in sent.result().press("Record this").text("#done")
