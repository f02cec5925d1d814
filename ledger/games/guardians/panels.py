"""A Guardian's sheet on the screen."""

from ledger.game import Action, Figures, Panel, Row

_CHI = [
    Action("Spend", "guardians chi spend", {"amount": 1}, key="aspect", at_once=True),
    Action("Gain", "guardians chi gain", {"amount": 1}, key="aspect", at_once=True),
]

SHEET = (
    Panel(
        "Chi",
        [Figures(["yin", "yang"], _CHI, ["Chi"], boxed=True), "Chi slots", "Disciplines"],
        [Action("Meditate", "guardians meditate"), Action("Use a skill", "guardians use")],
    ),
    Panel(
        "Attack",
        [Figures(["hit", "damage", "speed"], instead_of=["Attack"], boxed=True), "Next action", "Move"],
        [
            Action("Attack", "guardians attack"),
            Action("Try a physical action", "guardians act", {"physical": True}),
            Action("Try a mental action", "guardians act", {"mental": True}),
            Action("Focus", "guardians focus"),
        ],
    ),
    Panel(
        "Guard",
        [
            Figures(["evasion", "defence", "protection", "resilience"], instead_of=["Guard"], boxed=True),
            Row("Injuries", actions=[Action("Heal", "guardians heal")]),
            "Enhanced",
            "Hindered by",
        ],
        [Action("Take damage", "guardians damage")],
    ),
    Panel(
        "Deck",
        ["Deck", "Face up", "In play", "Set aside"],
        [Action("Draw a card", "guardians draw"), Action("Shuffle", "guardians shuffle", who="characters")],
    ),
    Panel(
        "This round",
        ["Declared", "This round"],
        [Action("Declare an action", "guardians declare"), Action("Only defend", "guardians forgo")],
    ),
    Panel(
        "Items",
        ["In hand", "Worn", "Carried"],
        [Action("Add an item", "guardians item add"), Action("Use one", "guardians item use")],
    ),
)
TABLE = (
    Panel(
        "The battle",
        [
            Row(
                "Battle",
                "round",
                [Action("Next turn", "guardians turn", at_once=True), Action("End", "guardians battle end")],
            )
        ],
        [Action("Begin a round", "guardians round start")],
    ),
)
