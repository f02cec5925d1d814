import json
import unicodedata
import zipfile

import pytest

from ledger import BadInput, Campaign
from tests.support import Playing, play

VAULT = {
    "People/PC/Bran.md": "A farmer's son.",
    "People/PC/Maude.md": "",
    "People/Odo.md": '---\naliases: [the Ferryman]\nlocation: "[[Old Mill]]"\nfaction: [[Red Hand]]\n---\n'
    "Rows by night. %%He is the spy.\n# Paid in silver%%\n\n## Looks\nOne eye.\n\n"
    "## Secrets\nA werewolf.\n### Since\nMidwinter.",
    "Places/Aleath.md": "A port.",
    "Places/Aleath/Old Mill.md": "Burnt out. [Odo](../../People/Odo.md) sleeps here.",
    "Factions/Red Hand.md": "Smugglers, led by [[Nobody Yet]].",
    "Items/Ring.md": "Gold.",
    "Story/1 - The Traitor.md": '---\nplayers: ["[[Bran]]"]\ndate: 2026-01-10\n---\nThey paid the Ferryman.',
    "Story/Session 03.md": "# Ashes\nThe mill burnt.",
    "Templates/NPC.md": "<% tp.file.title %>",
}


def write(folder, notes):
    for place, text in notes.items():
        (folder / place).parent.mkdir(parents=True, exist_ok=True)
        (folder / place).write_bytes(text if isinstance(text, bytes) else text.encode())
    return folder


@pytest.fixture
def vault(tmp_path):
    return write(tmp_path / "vault", VAULT)


@pytest.fixture
def game():
    return play("init Test")


def bring(game, vault, *words):
    return game.do(["import", "obsidian", str(vault), *words])


def recorded(done):
    first, last = done["entries"]
    return last - first + 1


def log(game, viewer=""):
    return json.dumps(game.ask(f"log {viewer}"), ensure_ascii=False)


def test_a_vault_comes_in_as_subjects_sessions_and_text(game, vault):
    done = bring(game, vault)
    odo = game.show("the Ferryman")
    assert (odo["name"], odo["npc"], odo["where"]) == ("Odo", True, ["Old Mill", "Aleath"])
    assert ("member of", "Red Hand") in [(tie["verb"], tie["b"]) for tie in odo["ties"]]
    assert [game.show(name)["kind"] for name in ("Aleath", "Red Hand", "Ring")] == [
        "place",
        "faction",
        "item",
    ]
    assert game.ask("item list") == [] and not game.show("Bran")["npc"]
    told = json.dumps([each for each in game.ask("log") if each["entry"] in odo["mentions"]])
    assert "sleeps here" in told and "They paid" in told
    assert [each["title"] for each in game.ask("session list")] == ["The Traitor", None, "Ashes"]
    first = game.ask("recap 1")
    assert (first["played"], first["absent"]) == ("2026-01-10", ["Maude (secret)"])
    assert "Nobody Yet (in Red Hand)" in done["warnings"][0] and "Templates/" in done["left_out"][0]


def test_players_learn_nothing_by_default(game, vault):
    bring(game, vault)
    seen = log(game, "--player") + json.dumps(game.ask("export --format html --player"))
    assert not [word for word in ("Odo", "Traitor", "Ashes", "Maude", "Aleath", "Smugglers") if word in seen]


@pytest.mark.parametrize("at_first", [True, False])
def test_a_public_folder_keeps_its_secrets(game, vault, at_first):
    if not at_first:
        bring(game, vault)
    bring(game, vault, "--public", "people", "--public", "Story")
    seen = log(game, "--player")
    assert all(words in seen for words in ("Rows by night", "One eye", "The Traitor", "Ferryman"))
    assert not [
        word for word in ("spy", "silver", "werewolf", "Midwinter", "Red Hand", "Old Mill") if word in seen
    ]
    assert recorded(bring(game, vault)) == 0


def test_a_preview_records_nothing_and_one_undo_takes_all_back(game, vault):
    preview = bring(game, vault, "--dry-run", "--only", "Places")
    assert game.latest == 1 and preview["taken"][0] == "New: 2 places."
    assert "People/: 3 notes." in preview["left_out"]
    whole = recorded(bring(game, vault))
    game.do("undo")
    assert "Odo" not in log(game)
    assert recorded(bring(game, vault)) == whole


def test_a_changed_section_replaces_its_entry_and_is_secret_again(game, vault):
    bring(game, vault)
    looks, rows = (game.ask(["search", word]) for word in ("eye", "rows"))
    for found in (looks, rows):
        game.do(f"reveal {found[-1]['entry']}")
    write(vault, {"People/Odo.md": VAULT["People/Odo.md"].replace("One eye", "One glass eye")})
    done = bring(game, vault)
    assert game.ask("search glass")[-1]["entry"] == looks[-1]["entry"] and "now secret" in done["warnings"][0]
    assert "eye" not in log(game, "--player") and "Rows by night" in log(game, "--player")
    assert recorded(bring(game, vault)) == 0


def test_renamed_moved_and_deleted_notes_are_followed(game, vault):
    bring(game, vault)
    (vault / "Places/Aleath/Old Mill.md").rename(vault / "Places/Aleath/Miller's Rest.md")
    (vault / "Items/Ring.md").rename(vault / "Ring.md")
    (vault / "Factions/Red Hand.md").unlink()
    assert recorded(bring(game, vault, "--only", "Story")) == 0
    assert recorded(bring(game, vault)) == 2  # a rename, and a void
    assert game.show("Old Mill")["name"] == "Miller's Rest" and "Smugglers" not in log(game)
    assert recorded(bring(game, vault)) == 0


def test_changed_properties_are_followed(game, vault):
    bring(game, vault)
    story = VAULT["Story/1 - The Traitor.md"].replace("Bran", "Maude").replace("date:", "title: Dusk\ndate:")
    write(vault, {"People/Odo.md": "---\nlocation: Aleath\n---\nGone.", "Story/1 - The Traitor.md": story})
    bring(game, vault)
    odo, first = game.show("Odo"), game.ask("recap 1")
    assert (odo["aliases"], [tie["b"] for tie in odo["ties"] if tie["current"]]) == ([], ["Aleath"])
    assert (first["title"], first["absent"]) == ("Dusk", ["Bran (secret)"]) and "Dusk" not in log(
        game, "--player"
    )
    assert recorded(bring(game, vault)) == 0


def test_another_vault_deletes_nothing(game, vault, tmp_path):
    bring(game, vault)
    bring(game, write(tmp_path / "other", {"NPCs/Zed.md": "A spy."}))
    assert "Smugglers" in log(game) and recorded(bring(game, vault)) == 0


def test_a_note_that_two_merged_copies_each_imported_is_not_gone(game, vault, tmp_path):
    game.save_as(desk := tmp_path / "desk.db")
    bring(game, vault)
    game.save_as(laptop := tmp_path / "laptop.db")
    with Campaign(desk) as opened:
        ours = Playing(opened)
        bring(ours, write(vault, {"People/Zed.md": "A spy."}))
        opened.record(["merge", str(laptop)])
        again = bring(ours, vault)
        assert "Gone" not in json.dumps(again) and recorded(again) == 0
        assert log(ours).count("Rows by night") == log(game).count("Rows by night")


def test_a_campaign_keeps_its_own_names_sessions_and_numbers(vault):
    game = play(
        "init Test --game harn\ncharacter add Bran\nharn sheet Bran --fp 4\nplace add Aleath\n"
        "session start\nsession end --absent Bran"
    )
    bring(game, vault)
    assert game.value("Bran", "harn.fp") == 4 and game.show("Aleath")["secret"] is False
    first = game.ask("recap 1")
    assert (first["title"], first["absent"]) == ("The Traitor", ["Bran"])
    assert "They paid the Ferryman." in [note["text"] for note in first["notes"]]
    assert "farmer" not in log(game, "--player") and recorded(bring(game, vault)) == 0


def test_later_sessions_wait_for_the_one_under_way(game, vault):
    game.do("session start")
    assert "Session 1 is under way" in bring(game, vault)["left_out"][0]
    game.do("session end")
    bring(game, vault)
    assert len(game.ask("session list")) == 3


def test_sessions_may_share_a_file(game, tmp_path):
    write(tmp_path, {"Log.md": "## Session 1: Dusk\nRain.\n### Later\nHail.\n## Session 2\nSun."})
    bring(game, tmp_path)
    assert [(each["title"], len(each["notes"])) for each in game.ask("session list")] == [
        ("Dusk", 2),
        (None, 1),
    ]


def test_two_notes_of_one_name_are_two_subjects(game, tmp_path):
    write(tmp_path, {"NPCs/Raven.md": "Drinks at [[Places/The Raven]].", "Places/The Raven.md": "An inn."})
    assert "same name as NPCs/Raven.md" in bring(game, tmp_path)["warnings"][0]
    inn = game.show("The Raven (Places)")
    assert "Drinks" in json.dumps(inn["story"]) and recorded(bring(game, tmp_path)) == 0


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("---\naliases: [a\n---\nx", "broken at line 3"),
        ("---\nsecret: true\nx", "no closing"),
        ("---\na: " + "[" * 100_000 + "\n---\n", "more than 1,000 parts"),
        (b"Caf\xe9", "not UTF-8"),
        ("word " * 50_000, "headings"),
    ],
    ids=range(5),
)
def test_a_note_that_cannot_be_read_is_named_and_stays_as_it_was(game, tmp_path, text, cause):
    bring(game, write(tmp_path, {"Ring.md": "Gold.", "Cup.md": "Tin."}))
    done = bring(game, write(tmp_path, {"Ring.md": text}))
    assert (
        recorded(done) == 0 and done["left_out"][0].startswith("Ring.md: ") and cause in done["left_out"][0]
    )


def test_a_link_out_of_the_vault_is_not_followed(game, vault, tmp_path):
    write(tmp_path, {"private/Diary.md": "Dear diary"})
    (vault / "Diary.md").symlink_to(tmp_path / "private/Diary.md")
    (vault / "More").symlink_to(tmp_path / "private")
    assert sum("out of the vault" in line for line in bring(game, vault)["left_out"]) == 2
    assert "diary" not in log(game)


def zipped(path, notes):
    with zipfile.ZipFile(path, "w") as archive:
        for place, text in notes.items():
            archive.writestr(place, text)
    return path


def test_a_zip_from_another_system_is_the_same_vault(game, vault, tmp_path):
    bring(game, write(vault, {"People/Zoë.md": "Hm."}))
    notes = {
        unicodedata.normalize("NFD", f"Mine/{place}"): "\ufeff" + text.replace("\n", "\r\n")
        for place, text in (VAULT | {"People/Zoë.md": "Hm.", ".obsidian/app.json": "{}"}).items()
    }
    assert recorded(bring(game, zipped(tmp_path / "a.zip", notes))) == 0


@pytest.mark.parametrize("place", ["../x.md", "/x.md", "a\\..\\..\\x.md", "C:/x.md"])
def test_a_zip_with_a_path_outside_it_is_refused(game, tmp_path, place):
    with pytest.raises(BadInput, match="outside the zip"):
        bring(game, zipped(tmp_path / "a.zip", {"Ring.md": "Gold.", place: "x"}))
    assert game.latest == 1


def test_a_mistyped_folder_is_refused(game, vault):
    with pytest.raises(BadInput, match="Did you mean Places"):
        bring(game, vault, "--public", "Plces")


def test_an_empty_note_is_followed_by_the_links_to_it(game, tmp_path):
    bring(game, write(tmp_path, {"NPCs/Zed.md": "", "NPCs/Yon.md": "", "Ring.md": "It was [[Zed]]'s."}))
    (tmp_path / "NPCs/Zed.md").rename(tmp_path / "NPCs/Zedek.md")
    (tmp_path / "NPCs/Yon.md").rename(tmp_path / "NPCs/Ann.md")
    bring(game, write(tmp_path, {"Ring.md": "It was [[Zedek]]'s."}))
    assert [game.show(name)["name"] for name in ("Zed", "Yon", "Ann")] == ["Zedek", "Yon", "Ann"]


def test_a_planned_session_is_recorded_once_it_is_played(game, tmp_path):
    bring(game, write(tmp_path, {"Session 1.md": "---\nstatus: planned\n---\nRain."}))
    assert game.ask("session list") == []
    bring(game, write(tmp_path, {"Session 1.md": "Rain."}))
    (tmp_path / "Session 1.md").unlink()
    bring(game, write(tmp_path, {"Session 1 - Hail.md": "It hailed."}))
    (session,) = game.ask("session list")
    assert (session["title"], [note["text"] for note in session["notes"]]) == ("Hail", ["It hailed."])
    assert "Rain" not in log(game)
    game.do(f"amend {session['first_entry']} --change=--secret-title=no")
    assert game.ask("recap 1 --player")["title"] == "Hail"


def test_what_is_called_secret_is_so_in_a_public_folder(game, vault):
    game.do("place add Aleath --secret")
    bring(game, vault, "--public", ".")
    assert "A port" not in log(game, "--player") and "Gold" in log(game, "--player")
    bring(game, write(vault, {"Items/Ring.md": "---\nsecret: true\n---\nGold."}))
    assert "Gold" not in log(game, "--player") and "Ring" not in log(game, "--player")


@pytest.mark.parametrize("code", ["`%%`", "```mermaid\n%% a chart\n```"])
def test_a_mark_in_code_does_not_turn_a_comment_inside_out(game, tmp_path, code):
    bring(
        game, write(tmp_path, {"Ring.md": f"{code}\nGold. %%A spy's\n# and cursed%% Plain."}), "--public", "."
    )
    seen = log(game, "--player")
    assert "Gold. Plain." in seen and "spy" not in seen and "cursed" not in seen
