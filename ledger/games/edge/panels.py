"""A Fate's Edge sheet on the screen."""

from ledger.game import Action, Figures, Panel, Row

SHEET = (
    Panel(
        "Attributes",
        [Figures(["attributes"], [Action("Roll", "edge roll", key="attribute")], ["Attributes"], boxed=True)],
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
                [Action("Mark", "edge fatigue gain", at_once=True), Action("Clear", "edge fatigue clear")],
            ),
            Row("Harm", "harm", [Action("Take", "edge damage"), Action("Heal", "edge heal")]),
            Row("Conditions", actions=[Action("Remove", "edge condition remove")]),
        ],
        [Action("Rest", "edge rest", who="characters"), Action("Add a Condition", "edge condition add")],
    ),
    Panel("Skills", [Figures(["skills"], [Action("Roll", "edge roll", key="skill")], ["Skills"])]),
    Panel(
        "Patrons",
        [
            Row("Obligation", "obligation", [Action("Mark", "edge obligation mark")]),
            Figures(
                ["obligation"],
                [
                    Action("Mark", "edge obligation mark", key="patron"),
                    Action("Clear", "edge obligation clear", key="patron"),
                ],
            ),
            "Patron",
            "Terrestrial",
            "Patron's Gift",
            "Rites",
            "Sustained",
            "Symbols",
        ],
        [Action("Invoke a Rite", "edge rite")],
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
            "Traits",
            Row("Repertoire", "repertoire", [Action("Sing", "edge sing")]),
            "Chorus",
            Row("Leash", actions=[Action("Tick", "edge leash tick")]),
            "Spirit Bond",
        ],
    ),
    Panel("Possessions", ["Talents", "Items", "Assets", "Followers"]),
    Panel(
        "Experience",
        [Row("XP", "xp"), "Bonds", Row("Complications", "complications")],
        [Action("Gain XP", "edge xp gain"), Action("Raise a rating", "edge raise")],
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
                    Action("Spend", "edge beats spend", {"beats": 1}),
                    Action("Gain", "edge beats gain", {"beats": 1}),
                ],
            )
        ],
        [Action("Draw from the Deck", "edge deck draw")],
    ),
)
