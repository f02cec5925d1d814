"""A dice magic sheet on the screen."""

from ledger.game import Action, Panel, Row

SHEET = (
    Panel(
        "Abilities",
        [
            Row(each.upper(), each, [Action("Roll a save", "magic save", {"ability": each})])
            for each in ("str", "dex", "wil")
        ],
    ),
    Panel(
        "Body",
        [
            Row("HP", "hp", [Action("Damage", "magic damage"), Action("Heal", "magic heal")]),
            Row("Critical Damage", actions=[Action("Give aid", "magic critical end")]),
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
            Action("Save against Critical Damage", "magic critical save"),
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
            Row(
                "MD",
                "md",
                [Action("Cast a spell", "magic cast"), Action("Counterspell", "magic counterspell")],
            ),
            Row("Cantrips", actions=[Action("Use", "magic cantrip")]),
        ],
    ),
    Panel(
        "Songs",
        [
            Row("Songs", actions=[Action("Sing a song", "magic sing")]),
            Row("Studying", actions=[Action("Study", "magic study day")]),
        ],
    ),
    Panel(
        "Faith",
        [
            Row("FD", "fd", [Action("Work a miracle", "magic miracle cast")]),
            Row("Serves", actions=[Action("Pray", "magic pray")]),
        ],
    ),
)
