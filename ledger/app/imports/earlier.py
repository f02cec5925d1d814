"""What earlier imports of one kind brought in, as they first recorded it."""

from collections import defaultdict
from collections.abc import Hashable
from dataclasses import dataclass, field
from functools import cached_property

from ledger.app.imports.values import (
    character_of,
    differing,
    field_of,
    line_with,
    meanings,
    values_of_entry,
    values_of_line,
)
from ledger.base.names import fold
from ledger.model import registry
from ledger.model.commands import CommandModel
from ledger.model.params import params_of
from ledger.store.index.open_campaign import Snapshot
from ledger.story.entry import Entry
from ledger.syntax.line import Line


@dataclass
class ImportedSheet:
    """A character's values as the files last gave them, whatever play has done since."""

    values: dict[str, Hashable] = field(default_factory=dict)
    entry: int = 0  # the latest that set some


def _sheet_fields(model: type[CommandModel]) -> set[str]:
    """All but the first, which says whose sheet it is."""
    return {param.name for param in params_of(model)[1:]}


class Earlier:
    def __init__(self, latest: Snapshot, kind: str) -> None:
        # A file goes on using the name that a character had.
        self.state = latest.state.looking_back()
        self.order = latest.history.order
        self.sources = {  # by journal row
            number: source
            for number, batch, source in sorted(self.order.store.sources())
            if source.startswith(f"{kind}:") and batch not in self.order.undone
        }

    @cached_property
    def _sheets(self) -> dict[int, dict[str, ImportedSheet]]:
        sheets: dict[int, dict[str, ImportedSheet]] = defaultdict(dict)
        for row in self.order.store.picked(list(self.sources)):
            if registry.command_class(row.kind).opens_sheet and (entry := Entry.of(row)).cast:
                sheet = sheets[entry.cast[0]].setdefault(row.kind, ImportedSheet())
                given = meanings(values_of_entry(entry, self.state), self.state)
                own = _sheet_fields(entry.traits)
                sheet.values |= {key: value for key, value in given.items() if field_of(key) in own}
                sheet.entry = row.number
        return sheets

    @cached_property
    def names(self) -> dict[str, int]:
        """Imported characters, by each name that they have had and that nobody else has now."""
        people = self.state.characters.values()
        former = {fold(name): who.id for who in people if who.id in self._sheets for name, _ in who.names}
        return former | {fold(who.name): who.id for who in people}

    def sheet(self, line: Line) -> ImportedSheet | None:
        if not line.model.opens_sheet:
            return None
        who = self.names.get(fold(character_of(line)), 0)
        return self._sheets.get(who, {}).get(line.model.stored_name)

    def changes(self, line: Line, sheet: ImportedSheet) -> set[str]:
        """The values that a sheet's line gives anew."""
        values, names = values_of_line(line), _sheet_fields(line.model)
        changed = differing(sheet.values, meanings(values, self.state))
        return {key for key in changed if key in values and field_of(key) in names}

    def only_changes(self, line: Line, sheet: ImportedSheet) -> Line:
        """The line without the values that it repeats, and as secret as the GM has made the last one."""
        values, changed = values_of_line(line), self.changes(line, sheet)
        if changed & set(together := line.model.set_together):
            changed.update(together)
        own = _sheet_fields(line.model)
        texts = {name: texts for name, texts in line.texts.items() if name not in own}
        texts |= line_with(line.model, values, (key for key in values if key in changed)).texts
        if "known_to" not in texts:
            last = values_of_entry(self.order.numbered([sheet.entry])[0], self.state)
            texts |= line_with(line.model, last, ("secret", "known_to")).texts
        return Line(line.model, texts)
