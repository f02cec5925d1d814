"""The GM's notes."""

from ledger.model.commands import Command, Subject, Text, argument, option
from ledger.model.table import Table


class Note(Command, name="note"):
    """Write something down, in Markdown. What is between %% and %% is for you alone."""

    example = 'note "The ferryman knows Bran by sight" --about Bran'
    title = "Note[ on {about}]: {text}"
    narrative_field = "text"
    reveals_no_sheet = True
    text: Text = argument("Your words.")
    about: list[Subject] = option(
        "A character, place or thing in whose story it belongs. So does [[Name]].", []
    )

    def decide(self, t: Table) -> None:
        pass
