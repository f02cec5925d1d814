"""The commands that revise the story. `ledger.write` carries them out, since they act on entries, not state."""

from typing import ClassVar

from ledger.model.commands import Command, EntryNumber, Text, Who, argument, option

_PLACING = ("on", "before", "session", "in_group")


class Revising(Command):
    """Its entry is in the journal but not in the story."""

    refused_options: ClassVar[tuple[str, ...]] = ()


class Void(Revising, name="void"):
    """Take entries out of the story, and recheck all that followed."""

    example = 'void 12 --note "The gift never happened"'
    title = "#{number} is voided"
    refused_options = _PLACING
    idle_options = (*refused_options, "force")
    number: EntryNumber = argument("The entry, or a range such as 31-35.", ge=1)
    more: list[Text] = argument("More of them.", [], metavar="N", exclude=True)


class Rename(Revising, name="rename"):
    """Give a clock, counter, thread, item, patron or any other thing a new name, as if it had always had it."""

    example = "rename Ikasa Ikasha --of Vessa"
    title = "{old} is renamed {new}"
    refused_options = _PLACING
    idle_options = (*refused_options, "force", "shift")
    old: str = argument("The name that it has.")
    new: str = argument("The name that it takes.")
    of: Who | None = option("Only this character's.", None)
    kind: str | None = option(
        "Which, if several kinds of thing have the name: clock, thread, or a game's name.",
        None,
        metavar="KIND",
    )


class Amend(Revising, name="amend"):
    """Replace an entry, and recheck all that followed it.

    It keeps its number, and its date, note, secrecy and dice unless you give new ones.
    --dice replaces only the labels given. On a note, --note corrects its words.
    """

    example = "amend 8 --dice fp=10,9,4,3 --recompute"
    title = "#{number} is amended"
    asks_as_another = True
    number: EntryNumber = argument("The entry.", ge=1)
    replacement: Text | None = option("The command as it should have been, in quotes.", None, flag="with")
    change: Text | None = option('Only the options to change, in quotes: "--fp 2".', None, metavar="OPTIONS")
    clear: list[str] = option(
        "What to take off it: note, gm-note, thread, force, or the dice with a label.", [], metavar="WHAT"
    )
    no_note: bool = option("Take its notes off.", False)


class Merged(Revising, name="core.merge"):
    """The last row of a merge. The task of that name writes it, and nobody types it."""

    example = "merge laptop.db"
    title = "Another copy is merged"


class Retracing(Revising):
    """Acts on whole batches, and decides nothing again."""

    in_scripts = False
    refused_options = idle_options = (*_PLACING, "force", "keep", "recompute", "shift")


class Undo(Retracing, name="undo"):
    """Take back the latest command, script or import."""

    example = "undo"
    title = "Undo"


class Redo(Retracing, name="redo"):
    """Restore what the latest undo took back."""

    example = "redo"
    title = "Redo"
