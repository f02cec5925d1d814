"""Recording the parts of notes, each with a source by which the next import knows it."""

from dataclasses import replace

from ledger.app.imports.importing import Importing
from ledger.app.imports.obsidian.notes import Note
from ledger.app.imports.obsidian.recorded import Part, Record
from ledger.base.errors import BadInput, Refused
from ledger.model import registry
from ledger.syntax.line import Line
from ledger.write.troubles import Where


def told(command: str, public: bool | None, /, **values: object) -> Line:
    """Where `public` is None, it is as secret as what it names."""
    secret = None if public is None else "no" if public else "yes"
    return Line.of(registry.command_class(command), {"secret": secret, **values})


class Writer:
    """Changes to the past wait until the end, so that later entries are rechecked once."""

    def __init__(self, work: Importing, public: set[Note]) -> None:
        self.public = public
        self.work, self.order, self._transaction = work, work.earlier.order, work.transaction
        self.touched: set[Record] = set()
        self._corrections: list[tuple[Line, str, Record]] = []

    def said_of(self, note: Note) -> bool | None:
        """Whether it is public, if the GM has said."""
        return True if note in self.public else False if note.is_secret else None

    def append(self, record: Record, line: Line, source: str, what: str = "") -> int | None:
        """The new entry's number. If the ledger will not have `what` it is, that alone is left out."""
        try:
            self._transaction.add(self._transaction.read(line, source))
        except (BadInput, Refused) as error:
            if what:
                self.work.left_out.append(f"{record.place}, {what}: {error.message}")
            else:
                self._transaction.troubles.append((Where(0, record.place), error))
            return None
        self.touched.add(record)
        return self._transaction.recorded.pop().number

    def correct(self, record: Record, line: Line, source: str) -> None:
        self.touched.add(record)
        self._corrections.append((line, source, record))

    def stands(self, record: Record, part: Part) -> bool:
        """What the GM has voided stays out until the vault changes it."""
        return record.parts[part].entry not in self.order.voided

    def show_or_hide(self, record: Record, part: Part, public: bool | None) -> None:
        """An unchanged part keeps its audience, unless this import says otherwise than the last."""
        held = record.parts[part]
        if public not in (None, held.public) and self.stands(record, part):
            self.correct(
                record, told("amend", public, number=held.entry), record.source(part, part, bool(public))
            )

    def void(self, record: Record, part: Part) -> None:
        if self.stands(record, part):
            self.correct(
                record, told("void", None, number=record.parts[part].entry), record.source(None, part)
            )

    def settle(self) -> None:
        """Prose decides no result, so later entries stand as played."""
        requests = []
        for line, source, record in self._corrections:
            with self.work.at(record.place):
                request = replace(self._transaction.read(line, source), mode="keep", voids=())
                requests.append((request, Where(0, record.place)))
        if requests and not self._transaction.troubles:
            self.work.correct(requests, "the changed notes")
            self._transaction.recorded.clear()
