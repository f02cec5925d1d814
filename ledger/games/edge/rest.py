"""Rest, which clears Fatigue and sees to arms and armor (§33, §33.8)."""

from typing import Literal

from ledger.game import Command, Table, Who, argument, option
from ledger.games.edge import house_rules
from ledger.games.edge.conditions import ConditionRemoved
from ledger.games.edge.fatigue import clear_fatigue
from ledger.games.edge.records import MAINTAINED, NEGLECTED, WAKES_SHAKEN
from ledger.games.edge.sheet import EdgeSheet
from ledger.games.edge.upkeep import set_wear


class Rest(Command, name="edge rest"):
    """Rest, which clears Fatigue.

    A short rest clears 2, and a night's clears all. Neither heals Harm. Both mend Neglected arms and
    armor, unless they are enchanted.
    """

    example = "edge rest Kael Vessa --kind night"
    title = "Rest ({kind})[ for {characters}]"

    characters: list[Who] = argument("Those who rest; the party if none is named.", [])
    kind: Literal["short", "night"] = option("How long.", "short")

    def decide(self, t: Table) -> None:
        short, most = self.kind == "short", house_rules.SHORT_REST.of(t.state)
        t.say(f"A short rest clears up to {most} Fatigue" if short else "A full night clears all Fatigue")
        for sheet in EdgeSheet.named_or_party(t.state, self.characters):
            clear_fatigue(t, sheet, most if short else sheet.fatigue)
            if not short and WAKES_SHAKEN in sheet.conditions:
                t.emit(ConditionRemoved(who=sheet.who, name=WAKES_SHAKEN))
                t.change(sheet, "fear", int(not sheet.fear))
            for item in sheet.possessions.values():
                if (
                    (item.weapon or item.armor or item.shield)
                    and item.wear == NEGLECTED
                    and not item.enchantments
                ):
                    set_wear(t, sheet.who, item, MAINTAINED)
