"""Ties to patrons: a Runekeeper's one, terrestrial ones, and rivalries between them (§56.1, §59)."""

from collections.abc import Iterator

from ledger.game import (
    Action,
    BadInput,
    Command,
    Due,
    Event,
    State,
    Table,
    argument,
    find,
    fold,
    lists_due,
    option,
)
from ledger.games.edge.obligation import (
    TERRESTRIAL_ACTS,
    WithPatron,
    clear_obligation,
    perhaps_meant,
    query_new_patron,
)
from ledger.games.edge.overdrawn import MovesBar
from ledger.games.edge.records import Rivalry
from ledger.games.edge.sheet import EdgeSheet, EdgeTable

AFTER_COLLECTING = 3
FAVOR = 2


class PatronTaken(MovesBar, name="edge.patron-taken"):
    who: int
    patron: str
    terrestrial: bool = False

    def apply(self, state: State) -> None:
        sheet = EdgeSheet.of(state, self.who)
        patron = sheet.meet(state, self.patron)
        sheet.obligation.setdefault(patron, 0)
        if not self.terrestrial:
            sheet.patron = patron
        elif patron not in sheet.terrestrial:
            sheet.terrestrial.append(patron)
        self.review_bar(state, sheet)


class PatronLeft(MovesBar, name="edge.patron-left"):
    who: int
    patron: str

    def apply(self, state: State) -> None:
        sheet = EdgeSheet.of(state, self.who)
        sheet.patron = None if sheet.patron == self.patron else sheet.patron
        sheet.terrestrial = [each for each in sheet.terrestrial if each != self.patron]
        self.review_bar(state, sheet)


class RivalrySet(Event, name="edge.rivalry-set"):
    one: str
    other: str
    rivals: bool

    def apply(self, state: State) -> None:
        shared = EdgeTable.of(state)
        shared.rivalries = [each for each in shared.rivalries if not _between(each, self.one, self.other)]
        if self.rivals:
            shared.rivalries.append(Rivalry(origin=state.origin, one=self.one, other=self.other))


def _between(rivalry: Rivalry, one: str, other: str) -> bool:
    return {fold(rivalry.one), fold(rivalry.other)} == {fold(one), fold(other)}


def rivals(state: State, one: str, other: str) -> bool:
    return any(_between(each, one, other) for each in EdgeTable.of(state).rivalries)


def grants_magic(t: Table, sheet: EdgeSheet, patron: str) -> None:
    if patron in sheet.terrestrial:
        t.refuse("edge.terrestrial-magic", f"{patron} is a terrestrial patron, and grants no magic.")


def one_patron(t: Table, sheet: EdgeSheet, patron: str) -> None:
    if sheet.patron and sheet.patron != patron:
        name, hint = t.state.name(sheet.who), perhaps_meant(patron, [sheet.patron])
        message = f"{name} is bound to {sheet.patron}, and a Runekeeper has one patron.{hint}"
        ritual = Action(
            "Another's Rites take a Symbol and a ritual", "edge ritual", {"who": name, "patron": patron}
        )
        t.refuse("edge.one-patron", message, *([] if hint else [ritual]))


class AddPatron(WithPatron, name="edge patron add"):
    """Take a patron.

    A Runekeeper has one, and anyone may have terrestrial patrons. A terrestrial patron's perks and refused
    demands are 1 Obligation each: edge obligation mark.
    """

    example = 'edge patron add Rellan "The Black Ledger" --terrestrial'
    title = "{who} takes {patron} as a patron"

    terrestrial: bool = option("A mortal power, which acts when owed 6.", False)

    def decide(self, t: Table) -> None:
        sheet, patron = self.parties(t)
        if patron in (sheet.patron, *sheet.terrestrial):
            raise BadInput(f"{patron} is already {t.state.name(self.who)}'s patron.")
        if not self.terrestrial:
            one_patron(t, sheet, patron)
        query_new_patron(t, sheet, patron)
        t.emit(PatronTaken(who=self.who, patron=patron, terrestrial=self.terrestrial))


class RemovePatron(WithPatron, name="edge patron remove"):
    """Cut the tie to a patron.

    What is owed stays until it is cleared.
    """

    example = 'edge patron remove Rellan "The Black Ledger"'
    title = "{who} cuts ties with {patron}"

    def decide(self, t: Table) -> None:
        sheet, patron = self.parties(t)
        ties = {each: each for each in (sheet.patron, *sheet.terrestrial) if each}
        t.emit(PatronLeft(who=self.who, patron=find(ties, patron, "patron")))
        if owed := sheet.obligation.get(patron):
            t.say(f"{patron} is still owed {owed}")


class WithTerrestrial(WithPatron):
    def debt(self, t: Table) -> tuple[EdgeSheet, str, int]:
        sheet, patron = self.parties(t)
        debts = {each: sheet.obligation[each] for each in sheet.terrestrial}
        given = {"who": t.state.name(self.who), "patron": patron, "terrestrial": True}
        return (
            sheet,
            patron,
            find(debts, patron, "terrestrial patron", Action("Add them", "edge patron add", given)),
        )


class Collect(WithTerrestrial, name="edge patron collect"):
    """Record that a terrestrial patron has acted.

    It acts when owed 6, and the debt drops to 3.
    """

    example = 'edge patron collect Rellan "The Black Ledger"'
    title = "{patron} collects from {who}"

    def decide(self, t: Table) -> None:
        sheet, patron, owed = self.debt(t)
        if owed < TERRESTRIAL_ACTS:
            t.refuse("edge.collect-early", f"{patron} is owed {owed}, and acts at {TERRESTRIAL_ACTS}.")
        clear_obligation(t, sheet, patron, max(0, owed - AFTER_COLLECTING))


class Favor(WithTerrestrial, name="edge patron favor"):
    """Win a terrestrial patron's Favor by a great deed.

    This clears 2 Obligation.
    """

    example = 'edge patron favor Rellan "The Black Ledger"'
    title = "{who} wins a Favor from {patron}"

    def decide(self, t: Table) -> None:
        sheet, patron, owed = self.debt(t)
        clear_obligation(t, sheet, patron, min(FAVOR, owed))


class WithRivals(Command):
    one: str = argument("A patron.")
    other: str = argument("Its rival.")


class AddRivalry(WithRivals, name="edge rivalry add"):
    """Make two patrons rivals.

    Carrying one's Symbol then hinders the other's Rites.
    """

    example = 'edge rivalry add Ikasha "The Witness"'
    title = "{one} and {other} are rivals"

    def decide(self, t: Table) -> None:
        if fold(self.one) == fold(self.other):
            raise BadInput("A rivalry takes two patrons. Name another.")
        if rivals(t.state, self.one, self.other):
            raise BadInput(f"{self.one} and {self.other} are rivals already.")
        t.emit(RivalrySet(one=self.one, other=self.other, rivals=True))


class RemoveRivalry(WithRivals, name="edge rivalry remove"):
    """End a rivalry between patrons."""

    example = 'edge rivalry remove Ikasha "The Witness"'
    title = "{one} and {other} are rivals no longer"

    def decide(self, t: Table) -> None:
        if not rivals(t.state, self.one, self.other):
            raise BadInput(f"{self.one} and {self.other} are not rivals.").offering(
                Action("See the rivalries", "show")
            )
        t.emit(RivalrySet(one=self.one, other=self.other, rivals=False))


@lists_due
def terrestrial_patrons(state: State) -> Iterator[Due]:
    for sheet in EdgeSheet.active(state):
        for patron in sheet.terrestrial:
            if (owed := sheet.obligation[patron]) >= TERRESTRIAL_ACTS:
                text, done = f"{patron} is owed {owed}, and acts", Collect(who=sheet.who, patron=patron)
                yield Due(None, text, sheet.who, secret=patron in sheet.secret_patrons, done=done)
