"""A Hârn sheet on the screen."""

from ledger.game import Action, Figures, Panel, Row

_TEST = Action("Test", "harn test", key="skill")
_FATE = Action("Fate Roll", "harn fate", key="skill")
_AS_READER = [
    Action("Astromancy", "harn astromancy", who="reader"),
    Action("Runecasting", "harn runecast", who="reader"),
    Action("Tarot Reading", "harn tarot", who="reader"),
]

SHEET = (
    Panel(
        "Fate",
        [
            Row(
                "FP",
                "fp",
                [
                    Action("Fate Roll", "harn fate"),
                    Action("Gain", "harn fp gain", {"points": 1}),
                    Action("Spend", "harn fp spend", {"points": 1}),
                ],
            ),
            Figures(["pools"], [Action("Spend", "harn pool spend", {"points": 1}, key="pool")], ["Pools"]),
            "Sunsign",
            "Born",
            "Fate by group",
        ],
    ),
    Panel("Attributes", [Figures(["attributes"], [_TEST], ["Attributes"], boxed=True)]),
    Panel("Skills", [Figures(["skills"], [_TEST, _FATE], ["Skills"])]),
    Panel(
        "Divination",
        [
            Row("Diviner", actions=_AS_READER),
            "Fee",
            "Reading",
            "Tarot",
            "Running",
            "Incanting",
            "Kinstones",
            "True Forms",
            "True Form",
            "Unsettled",
        ],
        [
            Action("Receive Astromancy", "harn astromancy", who="querent"),
            Action("Receive a Runecasting", "harn runecast", who="querent"),
            Action("Receive a Tarot Reading", "harn tarot", who="querent"),
        ],
    ),
    Panel(
        "Condition",
        [
            Row("Fatigue", "fatigue", [Action("Clear", "harn fatigue clear")]),
            Row("Aural Shock", "aural_shock", [Action("Recover", "harn recover shock", at_once=True)]),
            Row("Psyche Stress", "psyche_stress"),
            Row("Sight", actions=[Action("Recover", "harn recover sight", at_once=True)]),
            "Injury",
        ],
        [Action("Add fatigue", "harn fatigue gain"), Action("Add an injury", "harn injury add")],
    ),
    Panel("Rune objects"),
)
TABLE = (Panel("Rune objects"),)
