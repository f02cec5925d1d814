"""Who stays near whom, so that a failed Infection Roll exposes them without being told each time."""

from ledger.game import BadInput, Command, Event, State, Table, Who, argument, listed, option
from ledger.games.kismet.afflictions import Contact
from ledger.games.kismet.sheet import KismetSheet


class ContactChanged(Event, name="kismet.contact-changed"):
    who: int
    other: int
    tiles: int | None = None  # None once they keep apart

    def apply(self, state: State) -> None:
        sheet = KismetSheet.of(state, self.who)
        sheet.contacts = [each for each in sheet.contacts if each.other != self.other]
        if self.tiles is not None:
            sheet.contacts.append(Contact(origin=state.origin, other=self.other, tiles=self.tiles))


class StartContact(Command, name="kismet contact start"):
    """Say who stays near each other, so that diseases spread among them.

    A failed Infection Roll then exposes all within 6 tiles, or 12 for Howling Cough.
    """

    example = "kismet contact start Azag Giles"
    title = "Staying close[: {characters}]"
    characters: list[Who] = argument("Two or more; the party if none is named.", [])
    tiles: int = option("How far apart they stay.", 1, ge=0, le=12)

    def decide(self, t: Table) -> None:
        sheets = [each for each in KismetSheet.named_or_party(t.state, self.characters) if not each.dead]
        if len(sheets) < 2:
            raise BadInput("Contact takes two living creatures. Name all who stay near each other.")
        for sheet in sheets:
            for other in sheets:
                if other is not sheet:
                    t.emit(ContactChanged(who=sheet.who, other=other.who, tiles=self.tiles))


class EndContact(Command, name="kismet contact end"):
    """Keep some apart from everyone else, as in a quarantine.

    Those named together stay near each other. An Infection Roll that is already owed is still made.
    """

    example = "kismet contact end Azag"
    title = "Keeping apart: {characters}"
    characters: list[Who] = argument("Those who leave the rest.", min_length=1)

    def decide(self, t: Table) -> None:
        pairs = [
            (sheet.who, contact.other)
            for sheet in KismetSheet.each(t.state, self.characters)
            for contact in sheet.contacts
            if contact.other not in self.characters
        ]
        if not pairs:
            names = listed(map(t.state.name, self.characters))
            raise BadInput(f"Nobody else stays near {names}. To part them from each other, name one.")
        for who, other in pairs:
            t.emit(ContactChanged(who=who, other=other))
            if KismetSheet.if_any(t.state, other):
                t.emit(ContactChanged(who=other, other=who))
