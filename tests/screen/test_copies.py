"""Another copy of the campaign, and the GM's vault."""

import io
import shutil
import zipfile

from ledger import Campaign
from tests.screen.test_files import upload
from tests.screen.visiting import code_in


def parted(tmp_path, name, script):
    with Campaign(copy := shutil.copy(tmp_path / "a.db", tmp_path / name)) as campaign:
        campaign.run(script)
    return copy


def test_a_conflicted_copy_is_offered_and_its_questions_are_buttons(aleath, tmp_path):
    parted(tmp_path, "a (conflicted copy).db", 'character add Odo --npc\namend 6 --note "A clerk"')
    aleath.record("character add Odo --npc")
    aleath.record('amend 6 --note "A thief"')
    before, page, asked = aleath.entries, aleath.open("/").press("Preview a merge"), []
    while page.soup.select(".asking"):
        asked.append(page.text(".asking"))
        page = page.press("They are one" if "added Odo" in asked[-1] else "Take the other's")
    assert len(asked) == 2 and any("A thief" in each and "A clerk" in each for each in asked)
    assert code_in(" ".join([*asked, page.text()])) == [] and aleath.entries == before

    page = page.press("Record this")
    assert "Preview a merge" not in page.text() and "A clerk" in aleath.open("/world/6").text(".heading")
    assert "Preview a merge" in page.press("Undo").text()


def test_a_copy_that_is_only_ahead_is_taken_whole_and_a_backup_of_this_one_adds_nothing(aleath, tmp_path):
    def merged(data):
        return upload(aleath.open("/files").follow("Merge it"), "laptop.db", data)

    preview = merged(parted(tmp_path, "b.db", "note One\nnote Two").read_bytes())
    assert "2 entries behind, and would become the same" in preview.text()
    assert "Undo" not in preview.press("Record this").text("#done")  # it would take back only the second
    assert aleath.entries == 8
    again = merged(aleath.open("/files").press("Download: a backup").response.content)
    assert "nothing that is not here" in again.text() and "Record this" not in again.text()


def test_only_a_listed_copy_or_vault_can_be_named(aleath, tmp_path):
    parted(tmp_path, "other.db", "note One")
    (tmp_path / "plain").mkdir()
    assert aleath.gm.post("/do/merge", data={"_listed": "other.db"}).status_code == 404
    assert aleath.gm.post("/files/vault", data={"vault": str(tmp_path / "plain")}).status_code == 404
    assert not list((tmp_path / "plain").iterdir())


def test_a_campaign_starts_from_a_vault_whose_folders_are_ticked(serve):
    with zipfile.ZipFile(data := io.BytesIO(), "w") as vault:
        vault.writestr("Places/Mill.md", "It is burnt out.")
        vault.writestr("NPCs/Odo.md", "He set the fire at the [[Mill]].")
    form = (served := serve()).open("/start").follow("Start from a vault").press("Begin", name="Aleath")
    choosing = upload(form, "vault.zip", data.getvalue()).follow("Choose folders")
    assert [each["value"] for each in choosing.soup.select("[name=shown]")] == ["NPCs", "Places"]
    choosing.press("Preview", shown="Places").press("Record this")
    assert served.open("/world").follow("Mill").text(".facts > p") == "Everyone."
    assert served.open("/world").follow("Odo").text(".facts > p") == "Only you."


def test_a_vault_beside_the_journal_is_kept_up_to_date(aleath, tmp_path):
    (tmp_path / "Notes/.obsidian").mkdir(parents=True)
    (note := tmp_path / "Notes/Bran.md").write_text("My own words.\n")
    aleath.record("tie Bran Maude --as betrays --secret")
    assert "brought up to date" in aleath.open("/files").press("Write the players': Notes").text()
    text = note.read_text("utf-8")
    assert text.startswith("My own words.\n") and "Hirin" in text and "betrays" not in text
    assert "Nothing was written" in aleath.open("/files").press("Write yours: Notes").text()
    assert note.read_text("utf-8") == text
