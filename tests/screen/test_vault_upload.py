from tests.exchange.test_obsidian import zipped
from tests.screen.test_files import upload


def test_a_zipped_vault_is_previewed_and_then_recorded(aleath, tmp_path):
    data = zipped(tmp_path / "a.zip", {"Mine/NPCs/Zed.md": "A spy.", "Mine/map.png": ""}).read_bytes()
    preview = upload(aleath.open("/do/import/obsidian"), "Mine.zip", data)
    assert "New: 1 NPC." in preview.text() and aleath.entries == 6
    preview.press("Record this")
    assert aleath.ask("show Zed")["npc"]


def test_the_export_form_names_no_vault(aleath):
    assert 'name="into"' not in aleath.open("/do/export").response.text
