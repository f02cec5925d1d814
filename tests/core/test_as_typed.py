"""What the GM typed is what is recorded."""

import shlex
from contextlib import suppress

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from ledger import BadInput, Campaign, Refused
from ledger.syntax.words import join
from tests.support import play

HARN = """
init T --game harn --date "1 Kelen 720"
character add Ann
character add Bo
character add Cy
harn sheet Ann --sunsign Hirin --skill physician=54 --skill riding=40 --fp 4
"""
TEXTS = st.text(st.sampled_from("ab '\"#\\$-=“”‘’—\n\t`!é巫"), min_size=1, max_size=12).filter(str.strip)


def last(game):
    return game.ask("log")[-1]


@pytest.mark.parametrize(
    "text",
    [
        "The ferryman is the killer, see #3",
        "he won't, but doesn't",
        "a #clue for the boys' dog",
        "'tis a 6\" nail",
        'she said "run, now" and left',
        "it was -- odd",
    ],
)
def test_a_scripts_note_is_as_typed_and_keeps_its_options(text):
    game = play(f"init T\nnote {text} --secret  # a comment")
    assert (last(game)["title"], last(game)["secret"]) == (f"Note: {text}", True)


@pytest.mark.parametrize("line", ["note see # 3 --secret", "note Hello --gm-note he is the spy"])
def test_words_that_would_go_astray_are_refused(line):
    assert "quotes" in str(play("init T").rejected(line))


def test_quotes_still_hold_a_name_together():
    game = play("init T\ncharacter add 'Old Tom'\ncharacter add 'Tom's Son'\ncharacter add O'Neil")
    assert [each["name"] for each in game.ask("character list")] == ["Old Tom", "Tom's Son", "O'Neil"]


@settings(max_examples=40)
@given(TEXTS)
@example("--secret")
@example("# \\")
def test_any_text_survives_a_script_an_edit_and_an_export(text):
    def words_of(game):
        return [(each["title"], each["note"]) for each in game.ask("log --kind note")]

    words, wanted = ["note", f"--note={text}", "--", text], [(f"Note: {text}", text)]
    game = play(f"init T\nsession start\n{join(words)}")
    assert words_of(game) == words_of(play(game.ask("export --format play")["text"])) == wanted
    printed = game.ask("edit --print")["text"].partition("\n3: ")[2]
    assert words_of(play(f"init T\n{printed}")) == wanted
    if text.isprintable():
        assert words_of(play(f"init T\n{shlex.join(words)}")) == wanted


def test_any_text_survives_a_form(serve):
    served = serve("init T")

    @settings(max_examples=15)
    @given(TEXTS.map(str.strip))
    def typed_in(text):
        served.open("/do/note").press("Record", text=text)
        with Campaign("a.db") as campaign:
            assert campaign.log()[-1]["title"] == f"Note: {text}"

    typed_in()


class TestUpdate:
    SCRIPT = "session start\nnote The duke lies\ncounter add Gold 5\ncounter gain Gold 2\nnote A tpyo\nsession end\n"

    @pytest.fixture
    def game(self, tmp_path):
        game = play("init T")
        game.run(self.SCRIPT)

        def update(script, options=""):
            (tmp_path / "s.play").write_text(script)
            return game.do(["run", str(tmp_path / "s.play"), "--update", *options.split()])

        game.update = update
        return game

    @pytest.mark.parametrize(
        "correction",
        [
            "amend 3 --secret",
            "void 5",
            "amend 5 --with 'counter gain Gold 7'",
            "amend 3 --before 7",
            "rename Gold Tin",
        ],
    )
    def test_only_the_line_that_changed_changes(self, game, correction):
        game.do(correction)
        for before, word in (("tpyo", "typo"), ("typo", "slip")):
            story = [
                (each["entry"], each["title"].replace(before, word), each["secret"])
                for each in game.ask("log")
            ]
            game.update(self.SCRIPT.replace("tpyo", word))
            assert [(each["entry"], each["title"], each["secret"]) for each in game.ask("log")] == story

    @pytest.mark.parametrize(("side", "gold"), [("journal", 12), ("file", 8)])
    def test_a_line_that_was_also_corrected_is_a_question(self, game, side, gold):
        game.do("amend 5 --with 'counter gain Gold 7'")
        for mended in (
            self.SCRIPT.replace("counter gain Gold 2\n", each) for each in ("", "counter gain Gold 3\n")
        ):
            with pytest.raises(Refused, match="#5 was corrected"):
                game.update(mended)
        game.update(mended, f"--prefer {side}")
        assert game.value("campaign", "counters.Gold") == gold


def test_a_rename_means_one_kind_of_thing():
    game = play(
        HARN + "clock add Riding 6\nclock tick Riding\ncheck Ann harn.skills.Riding 40\nharn test Ann riding"
    )
    game.do('rename Riding "The Chase"')
    assert (list(game.show()["clocks"]), game.value("Ann", "harn.skills.Riding")) == (["The Chase"], 40)
    game.run('thread open "The Chase"\nnote On --thread "The Chase"')
    assert "--kind clock or --kind thread" in str(game.rejected('rename "The Chase" Hunt'))
    game.do('rename "The Chase" Hunt --kind thread')
    assert (list(game.show()["clocks"]), last(game)["thread"]) == (["The Chase"], "Hunt")
    assert game.campaign.audit()["ok"]


@pytest.mark.parametrize("making", ["thread open Body", "edge item add Vessa Body --free"])
def test_a_rename_leaves_an_attribute_alone(making):
    game = play(f"init T --game edge\ncharacter add Vessa\nedge sheet Vessa --attr body=4\n{making}")
    game.do("rename Body Corpse")
    assert game.value("Vessa", "edge.attributes.body") == 4


@pytest.mark.parametrize(
    ("sheet", "change", "path", "value"),
    [
        ("harn sheet Bo --skill physician=54", "--skill physician=+2", "harn.skills.Physician", 56),
        ("harn sheet Bo --fp 4", "--fp -1", "harn.fp", 3),
        ("edge sheet Bo --attr body=3", "--attr body=+1", "edge.attributes.body", 4),
        ("kismet sheet Bo --skill brawn=5", "--skill brawn=+2", "kismet.skills.Brawn", 2),
        ("kismet sheet Bo --speed 4", "--speed +1", "kismet.speed", 5),
        ("magic sheet Bo --str 12", "--str -2", "magic.str", 10),
        ("guardians sheet Bo --aspect yin --level seer=2", "--level seer=+1", "guardians.levels.seer", 3),
    ],
)
def test_a_sign_changes_a_value_unless_it_is_part_of_it(sheet, change, path, value):
    game = play(f"init T --game {sheet.split()[0]}\ncharacter add Bo\n{sheet}")
    game.do(f"{sheet.split()[0]} sheet Bo {change}")
    assert game.value("Bo", path) == play(game.ask("export --format play")["text"]).value("Bo", path) == value


def test_a_change_follows_a_correction_and_needs_something_to_change():
    game = play(HARN + "harn sheet Ann --skill physician=+2")
    game.do("amend 5 --change '--skill physician=60' --recompute")
    assert game.value("Ann", "harn.skills.Physician") == 62
    assert "no dodge to change" in str(game.rejected("harn sheet Ann --skill dodge=+2"))
    assert "cannot go to -1" in str(game.rejected("harn sheet Ann --fp -5"))


@pytest.mark.parametrize("remark", ["--thread Stars", "--note Hm", "--secret", "edit"])
def test_a_remark_never_changes_a_result(remark, tmp_path):
    game = play(HARN + "thread open Stars\nsession start\nsession end --dice Ann=6")  # 6 beats 4 FP
    game.do("amend 5 --change '--fp 9' --keep")
    if remark == "edit":
        (tmp_path / "e").write_text(game.ask("edit --print")["text"].replace("Ann=6", "Ann=6 --note Hm"))
        game.do(["edit", "--from", str(tmp_path / "e")])
    with suppress(BadInput):  # a session's end cannot be secret
        game.do(f"amend 8 {remark}")
    assert game.value("Ann", "harn.fp") == 10


def test_a_thread_or_a_die_can_be_taken_off():
    game = play(HARN + "thread open Stars\nroll d6 --dice 4 --thread Stars")
    assert game.do("amend 7 --clear thread")["thread"] is None
    assert "call for roll" in str(game.rejected("amend 7 --clear roll"))
    assert game.do("amend 7 --clear roll --result 2")["total"] == 2


def test_a_recap_has_those_who_played():
    game = play(HARN + "session start\nnote Ann and Bo open the door\nsession end --absent Cy")
    for recap in (game.ask("recap"), game.ask("export")["sessions"][0]):
        assert (recap["present"], recap["absent"]) == (["Ann", "Bo"], ["Cy"])
    assert "With Ann and Bo; Cy was absent." in game.ask("export --format html")["text"]


def test_a_recap_knows_a_renamed_character_as_one_person():
    game = play(HARN + "session start\ntimer add Rent --in 9d --of Ann\nsession end")
    game.ask("recap")
    game.do("character rename Ann Anne")
    assert [each["character"] for each in game.ask("recap 1 --character Anne")["due"]] == ["Anne"]


def test_a_day_before_the_leading_groups_new_pc_has_an_answer():
    game = play(HARN + "session start\nparty split north Ann\nharn fp gain Ann 1 --on '5 Kelen'")
    game.run("character add Di --group north\nharn sheet Di\nnote Waiting --on '2 Kelen'\nsession end")
    assert game.ask("recap", as_of="3 Kelen")["changes"] == []
    assert all("Di" not in str(game.ask(each, as_of="3 Kelen")).split("'") for each in ("tonight", "export"))


def test_a_session_that_has_ended_twice_is_told_the_same_with_or_without_the_index(tmp_path):
    game = play("init T\nsession start\nnote One\nsession end")
    game.do("session end --before 3 --keep")
    game.ask("log")
    game.do("session start")
    game.save_as(tmp_path / "a.db")
    with Campaign(tmp_path / "a.db") as afresh:
        assert [each.log()[4]["title"] for each in (game.campaign, afresh)] == ["Session 1 ends"] * 2


def test_a_session_with_a_reveal_of_nothing_can_be_fed_back(tmp_path):
    game = play("init T\nsession start\nnote One --secret\nreveal 3\nvoid 3")
    (tmp_path / "e").write_text(game.ask("edit --print")["text"])
    assert game.do(["edit", "--from", str(tmp_path / "e")]) == {"changed": False}


def test_an_overruled_payment_is_owed():
    game = play(HARN + "purse gain Ann 5d\npay Ann Bo 20d --force credit")
    assert [game.value(name, "purse") for name in ("Ann", "Bo")] == [-15, 20]
    game.do("purse gain Ann 10d")
    assert game.value("Ann", "purse") == -5 and "5d owed" in str(game.refused("purse spend Ann 1d"))


def test_a_deferred_reading_that_lapses_is_reported_until_the_gm_has_seen_it():
    game = play(HARN + "harn sheet Bo --skill astrology=80 --skill drawing=50 --skill mathematics=50")
    game.do("harn astromancy Bo Ann --defer")
    assert "lapsed, never formulated" in str(game.do("time advance 3 months --roll")["changes"])
    (due,) = game.due()
    assert (due["date"], game.ask("tonight")["due"]) == ("1 Nolus 720", [due])
    game.do(due["done"])
    assert game.due() == []


def test_a_secret_thing_is_called_in_words():
    game = play(
        HARN + "harn sheet Ann --skill astrology=80\nharn attune Ann --secret --dice 5 --roll-rest --force x"
    )
    assert [each["name"][:15] for each in game.ask("tonight")["secrets"]] == ["Star Attunement"]
