"""What follows a total party kill, where the campaign goes on (§35.7)."""

from typing import Literal

from ledger.game import Action, BadInput, Command, Table, Who, argument, find_clock, option, tick_clock
from ledger.games.edge.conditions import inflict
from ledger.games.edge.crown import CAMPAIGN, PLACES, foreshadow
from ledger.games.edge.obligation import mark_obligation
from ledger.games.edge.records import LAST_STAND, MOST_HARM
from ledger.games.edge.sheet import EdgeSheet

OBLIGATION = 2
TICKS = {"capture": 2, "reprieve": 1}


class Defeat(Command, name="edge defeat"):
    """Play on after a total party kill.

    Capture ticks the clocks that you name by 2. A patron's claim marks 2 Obligation each. So does a
    reprieve, which also ticks the scene's clocks by 1. A last-stand ignores Harm until the scene ends.
    """

    example = "edge defeat reprieve --patron Ikasha"
    title = "The party falls: {way}[ for {characters}]"

    way: Literal["capture", "claim", "reprieve", "last-stand"] = argument("What comes of it.")
    characters: list[Who] = argument("Those who fell; the party if none is named.", [])
    patron: str | None = option("Who is owed, if not each character's own patron.", None)
    clock: list[str] = option("A clock that ticks. A reprieve otherwise takes all of the scene's.", [])

    def decide(self, t: Table) -> None:
        fallen, owes = EdgeSheet.named_or_party(t.state, self.characters), self.way in ("claim", "reprieve")
        if self.patron and not owes:
            raise BadInput("Only a claim or a reprieve is owed to a patron. Leave out --patron.")
        if self.clock and self.way not in TICKS:
            raise BadInput("Only a capture or a reprieve ticks clocks. Leave out --clock.")
        if self.way == "last-stand":
            t.say("Until the scene ends: +1 Effect, no new Harm, and a Story Beat for each roll")
            for sheet in fallen:
                inflict(t, sheet, LAST_STAND, scene=True)
            return
        for sheet in fallen if owes else ():
            t.say(f"{t.state.name(sheet.who)}:")
            mark_obligation(t, sheet, self._creditor(t, sheet), OBLIGATION)
        for name in self._clocks(t):
            tick_clock(t, name, TICKS[self.way])
        if owes:
            t.say("The price opens a new front.", Action("Record it", "thread open"))
        else:
            t.say(
                "One or two assets are lost, and one or two PCs take a lasting condition.",
                Action("Strip an asset", "edge asset remove"),
                Action("Give a condition", "edge condition add"),
            )
        if any(sheet.harm >= MOST_HARM for sheet in fallen):
            t.say("They live, and keep their Harm until it is healed.", Action("Heal one", "edge heal"))

    def _creditor(self, t: Table, sheet: EdgeSheet) -> str:
        """Players may read the entry, so a secret patron counts only when named."""
        if not (patron := self.patron or sheet.without_secrets().patron):
            raise BadInput(f"Who is owed for {t.state.name(sheet.who)}'s life? Name a patron with --patron.")
        return sheet.patron_called(patron)

    def _clocks(self, t: Table) -> list[str]:
        if self.clock or self.way != "reprieve":
            return list(dict.fromkeys(find_clock(t.state, name).name for name in self.clock))
        lasting, clocks = (CAMPAIGN, *map(foreshadow, PLACES)), t.state.without_secrets().clocks
        return [name for name, each in clocks.items() if name not in lasting and each.filled < each.segments]
