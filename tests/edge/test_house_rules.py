"""Each house rule, by default and the other way."""

import pytest

ROLL = "edge roll Kael wits craft --dice"
SYMBOL = "edge symbol add Kael Mab --free; "
RITUAL = "edge ritual Kael Mab --unrolled"
PUSH = "edge sing Kael Hush --push --result pool=clean; "
OWE = "edge obligation mark Kael"

# The rule and its other value; a script; a path on Kael's sheet; what is there by default, and otherwise.
ON_THE_SHEET = [
    ("ten 1", f"{ROLL} 10,7,2,2", "boons", 0, 1),
    ("partials-capped off", f"{ROLL} 2,2,2,2; {ROLL} 7,2,2,2", "boons", 2, 3),
    ("short-rest 1", "edge fatigue gain Kael 2; edge rest Kael", "fatigue", 0, 1),
    ("capacity patron", f"{OWE} Mab 4; {OWE} Ikasha 2", "fatigue", 1, 0),
    ("intrusion at-double", f"{OWE} Mab 10", "harm", 1, 2),
    ("terrestrial-counts off", f"edge patron add Kael Guild --terrestrial; {OWE} Guild 6", "fatigue", 1, 0),
    ("ritual-obligation off", SYMBOL + RITUAL, "obligation", {"Mab": 1}, {}),
    ("neglected-symbol dv", f"{SYMBOL}edge state Kael Mab wary; {RITUAL}", "obligation.Mab", 2, 1),
    ("gift-cost beat", "edge patron add Kael Mab; edge boon gain Kael; edge gift Kael", "boons", 0, 1),
    ("grace-obligation off", f"{SYMBOL}edge grace Kael Mab --pay fatigue", "obligation", {"Mab": 1}, {}),
    ("corruption-reset zero", "edge corruption mark Kael 3", "corruption", 1, 0),
    ("pushes-per-segment 2", f"edge song add Kael Hush; {PUSH * 2}", "corruption", 2, 1),
    ("leash command", "edge spirit bind Kael Imp --pay fatigue", "spirits.Imp.leash", 3, 1),
    (
        "most-starting-xp 36",
        "edge sheet Kael --complications 2; edge bond add Kael A; edge bond add Kael B; edge build Kael",
        "xp",
        34,
        36,
    ),
    ("tier-xp spent", "edge sheet Kael --xp 50 --xp-spent 40", "tier", 2, 1),
    (
        "upkeep-rounding down",
        "edge xp gain Kael 6; edge asset add Kael Inn; edge downtime start; edge upkeep Kael Inn",
        "xp_unspent",
        0,
        1,
    ),
]
# The same, with a key of the last entry in place of a path.
IN_THE_ENTRY = [
    ("spell-dv-cap on", "edge weave Kael a b c d e f --dice 7,7", "dv", 7, 6),
    ("harm-casting off", "edge damage Kael 1; edge weave Kael a --dice 7,7", "dv", 3, 2),
    ("backlash-ones 1", "edge cast Kael Burning --push --dice 10,1", "backlash", None, "minor"),
    (
        "complication-beats character",
        "edge sheet Kael --complications 2; scene end",
        "working",
        ["Starting complications open the scene: 2 Story Beats"],
        ["Starting complications open the scene: 1 Story Beat"],
    ),
    (
        "harm-suit clubs",
        "edge deck draw --dice 2S",
        "working",
        ["2 of Spades: a subtle physical complication"],
        ["2 of Spades: a subtle arcane complication"],
    ),
]
# A line that only the other value accepts.
ACCEPTED = [
    ("desperate-tens on", "", f'{ROLL} "pool=10,2,2,2 position=3" --position desperate'),
    ("fatigue-dice off", "edge fatigue gain Kael 2", f"{ROLL} 2,2,2,2"),
    ("jokers on", "", "edge deck draw --dice RJ"),
]


def run(game, rule, script):
    lines = [f"rules set edge.{rule}"] * bool(rule) + script.split("; ")
    return [game.do(line) for line in lines if line]


@pytest.mark.parametrize("changed", [False, True])
@pytest.mark.parametrize(("rule", "script", "path", "default", "other"), ON_THE_SHEET)
def test_on_the_sheet(game, kael, changed, rule, script, path, default, other):
    run(game, rule * changed, script)
    assert kael(path) == (other if changed else default)


@pytest.mark.parametrize("changed", [False, True])
@pytest.mark.parametrize(("rule", "script", "key", "default", "other"), IN_THE_ENTRY)
def test_in_the_entry(game, changed, rule, script, key, default, other):
    assert run(game, rule * changed, script)[-1][key] == (other if changed else default)


@pytest.mark.parametrize(("rule", "script", "line"), ACCEPTED)
def test_accepted_only_the_other_way(game, rule, script, line):
    run(game, "", script)
    game.rejected(line)
    assert run(game, rule, line)[-1]["working"]


def test_conversion_limit(game, kael):
    game.run("edge boon gain Kael 4\nrules set edge.conversion-xp 1")
    assert game.refused("edge boon convert Kael 2").rule == "edge.conversion-limit"
    game.run("rules set edge.conversion-xp 2\nedge boon convert Kael 2")
    assert kael("xp") == 2


def test_no_rule_is_left_out(game):
    tested = {f"edge.{case[0].split()[0]}" for case in ON_THE_SHEET + IN_THE_ENTRY + ACCEPTED}
    keys = {rule["key"] for rule in game.ask("rules list")}
    assert tested | {"edge.conversion-xp"} == {key for key in keys if key.startswith("edge.")}


def test_a_neglected_symbol_adds_one_to_the_dv(game):
    script = f"{SYMBOL}edge state Kael Mab wary; edge ritual Kael Mab --dice 7,7"
    entry = run(game, "neglected-symbol dv", script)[-1]
    assert entry["dv"] == 3 and entry["working"][0].endswith("then +1 for the Symbol")
