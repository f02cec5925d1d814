"""A dice magic sheet on the screen."""

from ledger.game import Action, Figures, Panel, Row

SHEET = (
    Panel(
        "Abilities",
        [
            Figures(["str", "dex", "wil"], [Action("Save", "magic save", key="ability")], boxed=True),
            Row("STR", "str"),
            Row("DEX", "dex"),
            Row("WIL", "wil"),
        ],
    ),
    Panel(
        "Body",
        [
            Row("HP", "hp", [Action("Damage", "magic damage"), Action("Heal", "magic heal")]),
            Row("Critical Damage", actions=[Action("End", "magic critical end")]),
            "Armor",
            Row(
                "Fatigue",
                "fatigue",
                [Action("Gain", "magic fatigue gain", at_once=True), Action("Clear", "magic fatigue clear")],
            ),
            "Wounds",
            "Deprived",
            "Last meal",
            "Last sleep",
            "Effect",
        ],
        [
            Action("Attack", "magic attack"),
            Action("Eat", "magic meal", who="characters"),
            Action("Rest", "magic rest", who="characters"),
        ],
    ),
    Panel(
        "Inventory",
        [Row("Slots", "free_slots"), "Carries"],
        [Action("Add an item", "magic item add"), Action("Remove one", "magic item remove")],
    ),
    Panel(
        "Arcane",
        [
            Row("MD", "md", [Action("Cast", "magic cast"), Action("Counterspell", "magic counterspell")]),
            Row("Cantrips", actions=[Action("Use", "magic cantrip")]),
        ],
    ),
    Panel(
        "Songs",
        [
            Row("Songs", actions=[Action("Sing", "magic sing")]),
            Row("Studying", actions=[Action("Study", "magic study day")]),
        ],
    ),
    Panel(
        "Faith",
        [
            Row("FD", "fd", [Action("Miracle", "magic miracle cast")]),
            Row("Serves", actions=[Action("Pray", "magic pray")]),
        ],
    ),
)
