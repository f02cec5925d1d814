"""What the GM says of a downtime."""

from ledger.game import BadInput, CommandModel, Owner, Price, State, When, Who, option
from ledger.games.harn.sheet import HarnSheet


class Terms(CommandModel):
    until: When = option("The last day.")
    pcs: list[Who] = option("A PC to plan for; by default all in the group.", [], flag="for")
    budget: Price | None = option("The most that each PC may spend; by default their purse.", None, ge=0)
    worth: Price | None = option("The most that one FP is worth paying for.", None, gt=0)
    paid_by: Owner | None = option("Whose purse pays for all, in even shares. party is the party fund.", None)
    reader: list[Who] = option("A reader who is at hand; by default all are.", [])
    outsider: list[Who] = option("A PC from outside the shamans' tradition.", [])
    engraver: dict[Who, Price] = option("An NPC to engrave, and what the party fund pays an object.", {})
    rune: str | None = option("The rune to engrave; by default that of the party's best skill.", None)
    position: int | None = option("The astrological position, if not the date's.", None, ge=1, le=6)

    def party(self, state: State) -> list[int]:
        sheets = HarnSheet.named_or_party(state, self.pcs)
        return [sheet.who for sheet in sheets if not state.character(sheet.who).unseen]

    def readers(self, state: State) -> list[HarnSheet]:
        """A viewer's plan has only those whose sheets they see, since even its dates would tell of a skill."""
        at_hand = [each for each in HarnSheet.active(state) if not state.character(each.who).unseen]
        return [each for each in at_hand if not self.reader or each.who in self.reader]

    def allowances(self, state: State) -> dict[int, int | None]:
        """What may be spent for each PC, and on each hired engraver. None is no limit."""

        def share(owner: int, among: int) -> int | None:
            purse = state.holdings(owner or None).purse
            return None if purse is None else max(0, int(purse // among))

        if self.paid_by and (payer := state.character(self.paid_by)).unseen:
            raise BadInput(f"This viewer cannot see {payer.name}'s purse. Leave out --player or --seen-by.")
        party, sums = self.party(state), {}
        for who in party:
            purse = share(who, 1) if self.paid_by is None else share(self.paid_by, len(party))
            sums[who] = min((each for each in (purse, self.budget) if each is not None), default=None)
        promised, fund = sum(each or 0 for each in sums.values()) * (self.paid_by == 0), share(0, 1)
        hired = (who for who in self.engraver if who not in party)
        return sums | {who: fund and (fund - promised) // len(self.engraver) for who in hired}
