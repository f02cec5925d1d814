"""Which rows of a spreadsheet were imported before, which have been edited since, and which are new."""

import json
from collections import Counter, defaultdict
from collections.abc import Collection, Hashable, Iterator
from dataclasses import dataclass, field
from difflib import SequenceMatcher
from itertools import islice

from ledger.app.imports.earlier import Earlier
from ledger.app.imports.row_lines import ImportRow
from ledger.app.imports.values import COMMAND, Values, differing, meanings, params_by_name, values_of_entry
from ledger.base.names import fold
from ledger.model.commands import Typed
from ledger.story.chain import to_json
from ledger.story.entry import Entry

# Earlier rows for each cell, so that a long sheet's rows are not all held against each other.
_MOST_TRIED = 50
_DATES = {"on", "date", "at"}
_UNSEEN = {"secret", "known_to", "gm_note", "thread", "force", "session", "before"}


@dataclass
class OldRow:
    """What a journal row's `source` keeps after its fingerprint. One that has only a fingerprint has no `file`."""

    fingerprint: str
    entry: int
    sheet: int  # the batch of the sheet's first import
    values: Values
    file: str = ""
    when: str = ""
    left: list[int] = field(default_factory=list)  # entries whose rows the sheet had lost by this import


def _folded(values: Values, key: str) -> str:
    return fold(" ".join(values.get(key, ())))


class Versions:
    def __init__(self, earlier: Earlier, commands: Collection[str], file: str, fed: Collection[str]) -> None:
        """`fed` has the values that the file can give. A column that it lacks has not been emptied."""
        self._earlier, self._file, self._fed = earlier, file, fed
        found = [old for old in self._read() if old.values[COMMAND][0] in commands]
        self._left = {entry for old in found for entry in old.left}
        self._olds = {old.entry: old for old in found}
        self._latest = found[-1].sheet if found else None
        self._named = next((old.sheet for old in reversed(found) if old.file == file), None)
        self._names = {(old.sheet, old.file) for old in found}
        self.known: list[tuple[ImportRow, OldRow]] = []  # edited or not
        self.new: list[ImportRow] = []
        self.gone: list[OldRow] = []
        self._replaced: list[int] = []

    def _read(self) -> Iterator[OldRow]:
        earlier, state = self._earlier, self._earlier.state
        bare = [number for number, source in earlier.sources.items() if " " not in source]
        for row in earlier.order.store.picked(bare):
            values = {"on": [state.calendar.when(row.moment)]} | values_of_entry(Entry.of(row), state)
            yield OldRow(row.source, row.number, row.batch, values)
        for number, source in earlier.sources.items():
            fingerprint, _, kept = source.partition(" ")
            if kept:
                yield OldRow(fingerprint, **{"entry": number} | json.loads(kept))

    def sources(self, batch: int, rows: list[tuple[ImportRow, OldRow | None]]) -> Iterator[str]:
        """For rows that are recorded, each with the one that it corrects."""
        sheet = next((old.sheet for _, old in self.known), batch)
        left = {"left": lost} if (lost := [*self._replaced, *(old.entry for old in self.gone)]) else {}
        for row, old in rows:
            kept = {"sheet": sheet, "file": self._file, "when": row.when, "values": row.values, **left}
            yield f"{row.fingerprint} {to_json(kept | ({'entry': old.entry} if old else {}))}"
            left = {}

    def sort(self, rows: list[ImportRow], *, pairs: bool) -> None:
        """With `pairs`, a row that is like one which the sheet has lost is taken for an edit of it."""
        ranked = sorted(self._olds.values(), key=lambda old: (old.file == self._file, old.entry))
        by_fingerprint = {old.fingerprint: old for old in ranked}
        unknown, reset = [], set()
        for row in rows:
            old = by_fingerprint.get(row.fingerprint)
            if not old and (bare := by_fingerprint.get(row.bare_fingerprint)) and not bare.file:
                old = by_fingerprint.pop(row.bare_fingerprint)
            sheet = self._earlier.sheet(row.line) if row.sets_sheet else None
            if sheet and (not old or old.entry != sheet.entry) and self._earlier.changes(row.line, sheet):
                self.new.append(row)
                reset.add(sheet.entry)
            elif old:
                self.known.append((row, old))
            else:
                unknown.append(row)
        sharing, taken = {old.sheet for _, old in self.known}, {old.entry for _, old in self.known}
        unnamed = any(not old.file for _, old in self.known)
        spoken_for, sheets = taken | self._left | reset, {*sharing, self._named, self._latest}
        lost = {
            entry: old
            for entry, old in self._olds.items()
            if entry not in spoken_for and (old.sheet in sheets or (unnamed and not old.file))
        }
        self.new += self._pair(unknown, lost, sharing) if pairs and unknown and lost else unknown
        self.known.sort(key=lambda pair: pair[0].number)
        self._replaced, voided = sorted(reset), self._earlier.order.voided
        self.gone = [old for old in lost.values() if old.sheet in sharing and old.entry not in voided]

    def _pair(self, rows: list[ImportRow], lost: dict[int, OldRow], sharing: set[int]) -> list[ImportRow]:
        """The likest are paired first. What is paired leaves `lost` and joins `sharing`. The other rows come back."""
        meant = {entry: self._meanings(old.values) for entry, old in lost.items()}
        said = {row.number: self._meanings(row.values) for row in rows}
        having: dict[Hashable, dict[int, None]] = defaultdict(dict)
        for entry, cells in meant.items():
            for cell in cells.items():
                having[cell][entry] = None
        for most in (0, 1, len(self._fed)):
            unpaired = []
            for row in rows:
                ours = said[row.number]
                near = Counter(entry for cell in ours.items() for entry in islice(having[cell], _MOST_TRIED))
                for entry, _ in near.most_common(5):
                    keys = differing(ours, meant[entry]) - {COMMAND}
                    if len(keys) <= most and self._is_edit(row, lost[entry], keys, ours, sharing):
                        sharing.add(lost[entry].sheet)
                        self.known.append((row, lost.pop(entry)))
                        for cell in meant[entry].items():
                            del having[cell][entry]
                        break
                else:
                    unpaired.append(row)
            rows = unpaired
        return rows

    def _is_edit(
        self, row: ImportRow, old: OldRow, keys: set[str], cells: Collection[str], sharing: set[int]
    ) -> bool:
        """The less there is to say that this is the same sheet, the liker the rows must be."""
        alike = len({*cells} - keys - {COMMAND})
        if old.sheet in sharing:
            return alike > 0 or len(keys) == 1
        if not row.dated and row.values.get("session") != old.values.get("session"):
            return False
        if old.file in ("", self._file):
            return len(keys) <= 1 or alike > len(keys) or (row.dated and not keys & _DATES and alike > 1)
        if len(keys) != 1:
            return not keys
        key = min(keys)
        param = params_by_name(row.line.model).get(key)
        if param and param.kind in (Typed.WHO, Typed.OWNER, Typed.WHEN):
            return False
        was, now = (" ".join(side.values.get(key, ()))[:500] for side in (old, row))
        return row.dated or key == "secret" or SequenceMatcher(None, was, now).ratio() >= 0.8

    def _meanings(self, values: Values) -> dict[str, Hashable]:
        given = {key: texts for key, texts in values.items() if key in self._fed}
        return meanings(given, self._earlier.state)

    def edited(self, row: ImportRow, old: OldRow) -> set[str]:
        """The values that the file has changed."""
        if row.values == old.values:
            return set()
        keys = differing(self._meanings(row.values), self._meanings(old.values))
        if old.fingerprint in (row.fingerprint, row.bare_fingerprint):
            # Only what a fingerprint cannot see may differ. An entry may spell the rest otherwise: 1d6 for d6.
            keys = {
                key for key in keys if key in _UNSEEN or _folded(row.values, key) == _folded(old.values, key)
            }
        return keys if old.file else keys - {"session", "before"}

    def may_be_new(self, row: ImportRow, old: OldRow, *, has_news: bool) -> bool:
        """Whether a row that repeats an earlier one may have happened a second time."""
        moved_on = old.when not in ("", row.when)
        elsewhere = bool(old.file) and (old.sheet, self._file) not in self._names
        if row.line.model.claims_name or not row.when:
            return False
        if row.dated:
            return elsewhere and moved_on  # "3 Kelen", a year later
        if row.sets_sheet:
            return elsewhere and not has_news
        return elsewhere or bool(self.gone) or (moved_on and not has_news)
