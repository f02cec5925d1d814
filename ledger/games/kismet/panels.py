"""A Kismet sheet on the screen."""

from ledger.game import Action, Figures, Panel, Row

SHEET = (
    Panel(
        "Vitals",
        [
            "Status",
            Row("HP", "hp", [Action("Damage", "kismet damage"), Action("Heal", "kismet heal")]),
            Row(
                "Exhaustion",
                "exhaustion",
                [Action("Gain", "kismet exhaustion gain"), Action("Resist", "kismet exhaustion resist")],
            ),
            Row("Resisting", "resist_dl"),
            Figures(["speed", "armor"], instead_of=["Speed", "Armor"], boxed=True),
            "Size",
            "Initiative",
        ],
        [
            Action("Draw Initiative", "kismet initiative", who="characters"),
            Action("Draw a Circumstance", "kismet draw"),
            Action("Rest", "kismet rest", who="characters"),
        ],
    ),
    Panel(
        "Skills",
        [Figures(["skills"], [Action("Roll", "kismet roll", key="skill")], ["Skills"])],
        [Action("Roll a skill", "kismet roll"), Action("Roll for the encounter", "kismet encounter roll")],
    ),
    Panel(
        "Defenses",
        [Figures(["defenses"], [Action("Roll", "kismet defense", key="defense")], ["Defenses"], boxed=True)],
        [
            Action("Roll a Defense", "kismet defense"),
            Action("Resist a disease", "kismet disease expose"),
            Action("Resist a poison", "kismet poison expose"),
            Action("Resist a curse", "kismet curse trigger"),
        ],
    ),
    Panel(
        "Load",
        [Row("Load", "load"), "Items", "Carrying", "Riding"],
        [Action("Add an item", "kismet item add"), Action("Remove one", "kismet item remove")],
    ),
    Panel(
        "Afflictions",
        [
            Row("Conditions", actions=[Action("Remove", "kismet condition remove")]),
            Row("Wounds", actions=[Action("Treat", "kismet wound treat")]),
            Row("Disease", actions=[Action("Cure", "kismet disease cure")]),
            Row("Poisons", actions=[Action("Treat", "kismet poison treat")]),
            Row("Curse", actions=[Action("Counter", "kismet curse counter")]),
        ],
        [Action("Add a Condition", "kismet condition add"), Action("Add a wound", "kismet wound add")],
    ),
)
TABLE = (
    Panel(
        "Encounters and journeys",
        actions=[
            Action("Begin an encounter", "kismet encounter start"),
            Action("Set out on a journey", "kismet journey start"),
            Action("Travel a Pace", "kismet pace"),
        ],
    ),
)
