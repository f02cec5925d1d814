"""Taking Harm: resisting it, and armor that turns it into Fatigue (§33.1, §33.7)."""

from ledger.game import BadInput, Table, argument, option
from ledger.games.edge.fatigue import mark_fatigue, take_harm
from ledger.games.edge.pools import DEFAULT_DV
from ledger.games.edge.possessions import count_use, owned
from ledger.games.edge.records import COMPROMISED, Attribute, Possession
from ledger.games.edge.rolls import Rolling
from ledger.games.edge.sheet import EdgeSheet
from ledger.games.edge.talent_list import listed_talent

ARMOR = {"light": 1, "medium": 2, "heavy": 3}  # the levels of Harm that each converts


def protection(item: Possession) -> int:
    """Neglected armor is a step worse, and Compromised armor converts nothing."""
    return ARMOR[item.armor] - item.wear if item.armor and item.wear < COMPROMISED else 0


def fatigue_for(converted: int) -> int:
    """One or two levels of Harm become 1 Fatigue, and three become 2."""
    return (converted + 1) // 2


def soften(t: Table, sheet: EdgeSheet, name: str, harm: int) -> tuple[int, int]:
    """The Harm that a talent or shield leaves of a blow, and the Fatigue that it makes."""
    thing = owned(sheet, name)
    talent = listed_talent(thing.name) if thing.kind == "talent" else None
    converts, ignores = (talent.converts, talent.ignores) if talent else (int(thing.shield == "heater"), 0)
    if not (converts or ignores):
        raise BadInput(
            f"The ledger has no rule by which {thing.name} lessens Harm. Give the levels that remain."
        )
    if not (lessened := harm if harm <= ignores else min(harm, converts)):
        t.say(f"{thing.name} does nothing for Harm {harm}, and is not used")
        return harm, 0
    count_use(t, sheet, thing)
    fatigue = 0 if ignores else fatigue_for(lessened)
    t.say(f"{thing.name} turns {lessened} Harm into {f'{fatigue} Fatigue' if fatigue else 'nothing'}")
    return harm - lessened, fatigue


class Damage(Rolling, name="edge damage"):
    """Deal Harm, after resistance and armor.

    Armor turns Harm into Fatigue. The options of a roll apply to the roll that --resist asks for.
    """

    example = "edge damage Kael 2 --resist body"
    title = "{who} is dealt {levels} Harm"

    levels: int = argument("How many levels.", 1, ge=1, le=10)
    resist: Attribute | None = option("Roll this attribute against DV 3 to take a level less.", None)
    armor: bool | None = option("Whether the best armor on the sheet applies. By default it does.", None)
    convert: bool = option("An effect turns one level into 2 Fatigue.", False)
    using: list[str] = option("A talent or heater shield that lessens what armor lets through.", [])

    def decide(self, t: Table) -> None:
        sheet = EdgeSheet.of(t.state, self.who)
        harm, fatigue = self.levels, 0
        if self.resist and self.attempt(t, [self.resist], DEFAULT_DV).succeeded:
            harm -= 1
            t.say(f"Resisted: Harm {self.levels} becomes {harm}")
        worn = max(sheet.possessions.values(), key=protection, default=None)
        if worn and self.armor is not False and (converted := min(harm, protection(worn))):
            harm, fatigue = harm - converted, fatigue_for(converted)
            neglected = " (Neglected)" if worn.wear else ""
            t.say(f"{worn.name}{neglected} turns {converted} Harm into {fatigue} Fatigue")
        for name in self.using:
            harm, tiring = soften(t, sheet, name, harm)
            fatigue += tiring
        if self.convert and harm:
            harm, fatigue = harm - 1, fatigue + 2
            t.say("1 Harm is turned into 2 Fatigue")
        take_harm(t, sheet, harm)
        if fatigue:
            mark_fatigue(t, sheet, fatigue)
