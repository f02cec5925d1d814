"""Who knows whose True Form, and whose is concealed."""

from collections.abc import Iterator

from ledger.game import Action, Command, Event, State, Table, Who, argument
from ledger.games.harn.records import Acquaintance
from ledger.games.harn.rolls import Restriction
from ledger.games.harn.sheet import HarnSheet
from ledger.games.harn.trauma import shock_restrictions


class TrueFormSeen(Event, name="harn.true-form-seen"):
    """Recorded even if it is known already, so that it outlives a correction to the first sight of it."""

    who: int
    other: int

    def apply(self, state: State) -> None:
        sheet = HarnSheet.of(state, self.who)
        state.character(self.other)
        if not sheet.knows_true_form(self.other):
            sheet.true_forms.append(Acquaintance(origin=state.origin, other=self.other))


def concealment_restrictions(state: State, sheet: HarnSheet, ability: str) -> Iterator[Restriction]:
    yield from shock_restrictions(state, sheet, f"{ability} by concealing the True Form")
    if sheet.concealed:
        name = state.name(sheet.who)
        yield Restriction(
            "harn.concealed",
            f"{name}'s True Form is concealed, which bars {ability}.",
            [Action("End that", "harn sheet", {"who": name, "concealed": "no"})],
        )


def see_true_form(t: Table, seer: HarnSheet, other: int) -> None:
    if not seer.knows_true_form(other):
        t.say(f"{t.state.name(seer.who)} perceives {t.state.name(other)}'s True Form.")
    if other != seer.who:
        t.emit(TrueFormSeen(who=seer.who, other=other))


class LearnTrueForm(Command, name="harn true-form"):
    """Record a True Form learned outside a reading."""

    example = "harn true-form Ylsa Bran"
    title = "{who} knows {other}'s True Form"

    who: Who = argument("Who knows it.")
    other: Who = argument("Whose it is.")

    def decide(self, t: Table) -> None:
        see_true_form(t, HarnSheet.of(t.state, self.who), self.other)
