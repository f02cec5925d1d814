"""More than one campaign on a screen: copies, the demo, and one that is damaged."""

import shutil
from pathlib import Path

import pytest

from ledger import Campaign
from tests.screen.visiting import ALEATH
from tests.support import play


def entries(file):
    with Campaign(file) as campaign:
        return campaign.ask("verify")["entries"]


STALE = {
    "a form": lambda served: (served.form("note Mine"), "Record", {}),
    "a question": lambda served: (served.form("roll d6").press("Roll at the table"), "Next", {"reply": "4"}),
    "a preview": lambda served: (served.open("/entries/5").press("Void"), "Record this", {}),
    "an amendment": lambda served: (served.open("/entries/5/amend"), "Record", {"fp": "9"}),
    "undo": lambda served: (served.form("note Mine").press("Record"), "Undo", {}),
}


@pytest.mark.parametrize("stale", STALE)
def test_a_form_belongs_to_its_campaign_though_the_other_is_its_copy(aleath, stale):
    tab, button, typed = STALE[stale](aleath)
    before = entries(shutil.copy("a.db", "b.db"))
    aleath.open("/start").press("b")
    stopped = tab.press(button, **typed)
    assert "belongs to a ," in stopped.text() and entries("a.db") == entries("b.db") == before
    assert stopped.press("Open a and carry on").text("#done")
    assert (entries("a.db"), entries("b.db")) == (before + 1, before)


def test_revoke_a_download_and_a_kept_form_belong_to_their_campaign_too(aleath):
    players, files = aleath.open("/players"), aleath.open("/files")
    refused = aleath.form("harn fp spend Bran 9").press("Record")
    shutil.copy("a.db", "b.db")
    aleath.open("/start").press("b")
    link = aleath.link("Bran")
    assert players.press("Revoke").status == files.press("Download: a backup").status == 409
    assert aleath.link("Bran") == link
    assert refused.reload().press("Open a and carry on").value("points") == ["9"]


def test_a_form_is_not_sent_to_another_campaign_in_the_same_file(aleath):
    form = aleath.form("note 'The ferryman lied'")
    play(ALEATH.replace("Aleath", "Other")).save_as(Path("b.db"))
    Path("b.db").replace("a.db")
    assert "The ferryman lied" in form.press("Record").text() and entries("a.db") == 6


def test_a_campaign_can_be_started_whichever_is_open(aleath):
    form = aleath.form("init Third")
    shutil.copy("a.db", "b.db")
    aleath.open("/start").press("b")
    assert form.press("Begin").text(".campaign") == "Third"


def test_the_demo_is_kept_until_it_is_started_afresh(serve):
    serve(journal=None).open("/").press("Open the demo").press("Note it", text="Meddled")
    later = serve(journal=None)
    assert "Meddled" in later.open("/").press("Open the demo").text()
    afresh = later.open("/start").press("Start the demo afresh")
    assert afresh.text(".campaign") == "The Salt Road" and "Meddled" not in afresh.text()


def test_a_damaged_journal_gives_the_start_page_where_it_can_be_recovered(serve, tmp_path):
    play(ALEATH + "note Lost").save_as(journal := tmp_path / "a.db")
    journal.write_bytes(journal.read_bytes().replace(b"Lost", b"Lust"))
    start = serve().open("/")
    assert "Start a campaign" in start.text() and "Restore a backup" in start.text(".stopped")
    Path("saved.db").write_bytes(start.follow("Save what can be read").press("Download").response.content)
    assert entries("saved.db") == 6


def previewed(form, backup):
    return form.press("Preview", files={"source": ("backup.db", backup)})


def test_a_backup_replaces_a_ruined_journal_but_never_the_demo(serve):
    backup = serve(ALEATH).open("/files").press("Download: a backup").response.content
    Path("a.db").write_text("Ruined." * 100)
    served = serve()
    done = previewed(served.open("/").follow("Restore a backup"), backup).press("Record this")
    assert "Bran" in done.text(".party") and "Undo" not in done.text("#done")
    served.open("/start").press("Open the demo")
    done = previewed(served.open("/start").follow("Restore a campaign"), backup).press("Record this")
    assert done.text(".campaign") == "Aleath" and entries("data/demo.db") == 159


def test_restoring_takes_out_no_more_than_its_preview_said(aleath):
    backup = aleath.open("/files").press("Download: a backup").response.content
    aleath.record("note One")
    preview = previewed(aleath.open("/files").follow("Restore one"), backup)
    assert "would take out 1 entry" in preview.text(".warning")
    aleath.record("note Two")
    assert "Note: Two" in preview.press("Record this").text(".stopped") and aleath.entries == 8
