import pytest

SHEETS = "rules set harn.languages sheets"
ORSIN = 'harn sheet Orsin --skill "Language: Hârnic=95" --skill "Language: Ivinian=25"'
CAST = "harn runecast Orsin Bran --scale near --dice 11"


def speak(game, *skills):
    game.run("\n".join([ORSIN, *(f'harn sheet Bran --skill "Language{each}"' for each in skills)]))


@pytest.mark.parametrize(
    ("skills", "modifier"),
    [([], 0), ([": Ivinian=90"], -10), ([": Ivinian=90", " (Harnic)=64"], 5), ([": Hârnic=90"], 10)],
)
def test_the_weaker_speaker_of_the_best_shared_language_sets_the_modifier(game, skills, modifier):
    speak(game, *skills)
    assert game.do(f"{CAST} --dry-run")["eml"] == 60
    game.do(SHEETS)
    assert game.do(f"{CAST} --language 4 --dry-run")["eml"] == 60
    assert game.do(CAST)["eml"] == 60 + modifier


@pytest.mark.parametrize("deed", ["astromancy", "tarot", "perceive", "runecast --scale near"])
def test_two_who_share_no_language_need_a_translator(game, deed):
    speak(game, ": Jarin=70")
    game.do(SHEETS)
    assert game.refused(f"harn {deed} Orsin Bran").rule == "harn.no-language"
    assert "translator -20" in game.do(f"harn {deed} Orsin Bran --translator")["working"][0]
