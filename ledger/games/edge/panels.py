"""A Fate's Edge sheet on the screen."""

from ledger.game import Action, Figures, Panel, Row

SHEET = (
    Panel(
        "Attributes",
        [
            Figures(
                ["attributes"],
                [Action("Roll", "edge roll", key="attribute", asks=["skill", "dv", "position"])],
                ["Attributes"],
                boxed=True,
            )
        ],
    ),
    Panel(
        "Tracks",
        [
            Row(
                "Boons",
                "boons",
                [
                    Action("Spend", "edge boon spend", at_once=True),
                    Action("Gain", "edge boon gain", at_once=True),
                ],
            ),
            Row(
                "Fatigue",
                "fatigue",
                [
                    Action("Mark", "edge fatigue gain", at_once=True),
                    Action("Clear", "edge fatigue clear", asks=["points"]),
                ],
            ),
            Row(
                "Harm",
                "harm",
                [
                    Action("Take", "edge damage", asks=["levels", "resist"]),
                    Action("Heal", "edge heal", asks=["levels"]),
                ],
            ),
            Row(
                "Conditions",
                actions=[Action("Remove", "edge condition remove"), Action("Calm", "edge fear clear")],
            ),
        ],
        [
            Action("Rest", "edge rest", who="characters", asks=["kind"]),
            Action("Add a condition", "edge condition add"),
            Action("Frighten", "edge fear mark"),
            Action("Give a Boon", "edge boon give"),
        ],
    ),
    Panel(
        "Skills",
        [
            Figures(
                ["skills"],
                [Action("Roll", "edge roll", key="skill", asks=["attribute", "dv", "position"])],
                ["Skills"],
            )
        ],
        [
            Action("Attack", "edge roll", {"attribute": "body", "skill": "melee"}, asks=["dv", "position"]),
            Action("Roll against someone", "edge contest", asks=["attribute", "skill", "defender"]),
            Action("Persuade", "edge persuade"),
            Action("Work at a challenge", "edge challenge roll", asks=["task", "attribute", "skill"]),
            Action("Add a skill", "edge sheet", asks=["skill"]),
        ],
    ),
    Panel(
        "Patrons",
        [
            Row("Obligation", "obligation", [Action("Mark", "edge obligation mark")]),
            Figures(
                ["obligation"],
                [
                    Action("Mark", "edge obligation mark", key="patron", asks=["segments"]),
                    Action("Clear", "edge obligation clear", key="patron", asks=["segments"]),
                ],
            ),
            Row("Patron", actions=[Action("Call on the Gift", "edge gift")]),
            Row("Terrestrial", actions=[Action("Win a Favor", "edge patron favor")]),
            "Patron's Gift",
            "Rites",
            Row("Sustained", actions=[Action("Let go", "edge rites release")]),
            Row(
                "Symbols",
                actions=[
                    Action("Perform a ritual", "edge ritual", asks=["patron", "rite", "crack"]),
                    Action("Borrow Grace", "edge grace"),
                ],
            ),
        ],
        [
            Action("Invoke a Rite", "edge rite", asks=["patron", "rite", "push"]),
            Action("Add a patron", "edge patron add", asks=["patron", "terrestrial"]),
            Action("Add a Rite", "edge rites add", asks=["patron", "rite", "cost"]),
            Action("Add a Symbol", "edge symbol add", asks=["name", "free"]),
        ],
    ),
    Panel(
        "Magic",
        [
            Row("Woven", actions=[Action("Cast", "edge cast")]),
            Row(
                "Corruption",
                "corruption",
                [Action("Mark", "edge corruption mark"), Action("Clear", "edge corruption clear")],
            ),
            Row("Traits", actions=[Action("Cleanse", "edge corruption cleanse")]),
            Row(
                "Repertoire",
                "repertoire",
                [Action("Sing", "edge sing"), Action("Found a Chorus", "edge chorus found")],
            ),
            Row("Chorus", actions=[Action("Lean on it", "edge chorus use")]),
            Row(
                "Leash", actions=[Action("Tick", "edge leash tick"), Action("Dismiss", "edge spirit dismiss")]
            ),
            Row("Spirit Bond", actions=[Action("Mark", "edge spirit bond")]),
        ],
        [
            Action("Weave a spell", "edge weave"),
            Action("Universal ritual", "edge universal", asks=["ritual", "push"]),
            Action("Bind a spirit", "edge spirit bind", asks=["spirit", "cap", "pay"]),
            Action("Add a Song", "edge song add", asks=["song", "patron"]),
            Action("Suffer Backlash", "edge backlash", asks=["element", "major", "escalate"]),
        ],
    ),
    Panel(
        "Possessions",
        [
            Row("Talents", actions=[Action("Use", "edge use")]),
            Row("Items", actions=[Action("Repair", "edge repair")]),
            Row("Assets", actions=[Action("Pay upkeep", "edge upkeep")]),
            Row("Followers", actions=[Action("Pay upkeep", "edge upkeep")]),
        ],
        [
            Action("Add a talent", "edge talent add", asks=["name", "xp", "free"]),
            Action("Add gear", "edge item add"),
            Action("Add an asset", "edge asset add", asks=["name", "size", "free"]),
            Action("Add a follower", "edge follower add", asks=["name", "cap", "free"]),
        ],
    ),
    Panel(
        "Experience",
        [
            Row("XP", "xp"),
            Row("Bonds", actions=[Action("Assist", "edge bond assist")]),
            Row("Complications", "complications"),
        ],
        [
            Action("Gain XP", "edge xp gain"),
            Action("Raise a rating", "edge raise"),
            Action("Turn Boons into XP", "edge boon convert"),
            Action("Add a Bond", "edge bond add"),
        ],
    ),
)
TABLE = (
    Panel(
        "The GM's bank",
        [
            Row(
                "Story Beats",
                "story_beats",
                [
                    Action("Spend", "edge beats spend", {"beats": 1}, asks=["beats", "reason"]),
                    Action("Gain", "edge beats gain", {"beats": 1}, asks=["beats", "reason"]),
                ],
            ),
            Row("Deck", actions=[Action("Shuffle", "edge deck shuffle")]),
        ],
        [Action("Draw from the Deck", "edge deck draw")],
    ),
    Panel(
        "The scene",
        actions=[
            Action("Start a challenge", "edge challenge start", asks=["task", "segments"]),
            Action("Start a persuasion", "edge persuasion start", asks=["goal", "difficulty"]),
            Action("Set out on a journey", "edge travel start"),
            Action("Travel on", "edge travel tick", asks=["leg", "segments"]),
            Action("The party rests", "edge rest", asks=["kind"]),
            Action("The party falls", "edge defeat", asks=["way", "patron", "clock"]),
        ],
    ),
    Panel(
        "The campaign",
        [
            Row("Downtime", actions=[Action("End it", "edge downtime end")]),
            Row("Rivalries", actions=[Action("End one", "edge rivalry remove")]),
            Row(
                "Crown Spread",
                actions=[Action("Tick an omen", "edge crown tick"), Action("Put away", "edge crown end")],
            ),
        ],
        [
            Action("Award XP", "edge xp award", asks=["xp", "reason"]),
            Action("Begin a downtime", "edge downtime start"),
            Action("Lay out the Crown Spread", "edge crown start"),
            Action("Make two patrons rivals", "edge rivalry add"),
        ],
    ),
)
