"""The GM's notes."""

from ledger.model.commands import Command, Text, Who, argument, option
from ledger.model.table import Table


class Note(Command, name="note"):
    """Write something down."""

    example = 'note "The ferryman knows Bran by sight" --about Bran'
    title = "Note[ on {about}]: {text}"
    narrative_field = "text"
    reveals_no_sheet = True
    text: Text = argument("Your words.")
    about: list[Who] = option("A character in whose log it belongs.", [])

    def decide(self, t: Table) -> None:
        pass
