"""The commands that revise the story. `ledger.recording` carries them out, since they act on entries, not state."""

from typing import ClassVar

from ledger.model.commands import Command, EntryNumber, Text, argument, option


class Revising(Command):
    """Its entry is in the journal but not in the story."""

    refused_options: ClassVar[tuple[str, ...]] = ()


class Void(Revising, name="void"):
    """Take an entry out of the story, and recheck all that followed it."""

    example = 'void 12 --note "The gift never happened"'
    title = "#{number} is voided"
    refused_options = ("on", "before", "session", "in_group")
    idle_options = (*refused_options, "force")
    number: EntryNumber = argument("The entry.", ge=1)


class Amend(Revising, name="amend"):
    """Replace an entry, and recheck all that followed it.

    It keeps its number, and its date, note, secrecy and dice unless you give new ones.
    --dice replaces only the labels given.
    """

    example = "amend 8 --dice fp=10,9,4,3 --recompute"
    title = "#{number} is amended"
    asks_as_another = True
    number: EntryNumber = argument("The entry.", ge=1)
    replacement: Text | None = option("The command as it should have been, in quotes.", None, flag="with")


class Retracing(Revising):
    """Acts on whole batches, and decides nothing again."""

    in_scripts = False
    refused_options = idle_options = (
        "in_group",
        "on",
        "before",
        "session",
        "force",
        "keep",
        "recompute",
        "shift",
    )


class Undo(Retracing, name="undo"):
    """Take back the latest command, script or import."""

    example = "undo"
    title = "Undo"


class Redo(Retracing, name="redo"):
    """Restore what the latest undo took back."""

    example = "redo"
    title = "Redo"
