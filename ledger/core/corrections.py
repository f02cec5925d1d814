"""The commands that revise the story. `ledger.story` carries them out, since they act on entries, not state."""

from ledger.kernel.command import Command, EntryNumber, Text, argument, option


class Revising(Command):
    """Its entry is in the journal but not in the story."""


class Void(Revising, name="void"):
    """Take an entry out of the story, and recheck all that followed it."""

    example = 'void 12 --note "The gift never happened"'
    title = "#{number} is voided"
    number: EntryNumber = argument("The entry.", ge=1)


class Amend(Revising, name="amend"):
    """Replace an entry, and recheck all that followed it.

    It keeps its number, and its date, note, secrecy and dice unless you give new ones.
    --dice replaces only the labels given.
    """

    example = "amend 8 --dice fp=10,9,4,3 --recompute"
    title = "#{number} is amended"
    number: EntryNumber = argument("The entry.", ge=1)
    replacement: Text | None = option("The command as it should have been, in quotes.", None, flag="with")


class Undo(Revising, name="undo"):
    """Take back the latest command, script or import."""

    example = "undo"
    title = "Undo"


class Redo(Revising, name="redo"):
    """Restore what the latest undo took back."""

    example = "redo"
    title = "Redo"
