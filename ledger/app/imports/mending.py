"""An edited row as an amendment of its entry, which leaves alone what the GM has corrected since."""

from ledger.app.imports.cells import LABELLED
from ledger.app.imports.earlier import Earlier
from ledger.app.imports.importing import Importing
from ledger.app.imports.row_lines import ImportRow
from ledger.app.imports.values import COMMAND, differing, field_of, line_with, meanings, values_of_entry
from ledger.app.imports.versions import OldRow
from ledger.base.names import quoted
from ledger.base.wording import listed
from ledger.core.corrections import Amend
from ledger.model.params import params_of
from ledger.story.entry import Entry
from ledger.write.reading import read_request
from ledger.write.requests import Request
from ledger.write.transaction import Transaction
from ledger.write.troubles import Where

_NOTES, _AUDIENCE, _PLACE = {"note", "gm_note"}, {"secret", "known_to"}, {"on", "session", "before"}
_CALLED = {COMMAND: "command", "on": "date", "gm_note": "GM note"}


class Mend:
    def __init__(self, row: ImportRow, old: OldRow, edited: set[str], earlier: Earlier) -> None:
        self.row, self.old, state = row, old, earlier.state
        self._entry = earlier.order.numbered([old.entry])[0]
        self._now = values_of_entry(self._entry, state)
        fields = {COMMAND, *(param.name for param in params_of(row.line.model))}
        self._own = {key for key in (*self._now, *row.values) if field_of(key) in fields}
        keys = edited & differing(meanings(self._now, state), meanings(row.values, state))
        keys -= self._own if row.sets_sheet else set()
        corrected = _corrected(old.entry, earlier) if keys else set()
        if corrected & _AUDIENCE:
            corrected |= _AUDIENCE
        if COMMAND in corrected or (COMMAND in keys and corrected & self._own):
            corrected |= self._own
        # An empty cell must not give a secret away, and amend takes off nothing else but notes.
        emptied = keys - row.values.keys() - self._own - _NOTES
        emptied -= {"known_to"} if "secret" in row.values and "secret" not in keys else set()
        self._held = keys & (corrected | emptied)
        self.keys = keys - self._held
        self.is_voided = old.entry in earlier.order.voided

    def left_out(self, *, made: bool) -> str:
        """What of the edit does not reach the entry, if anything."""
        row, entry = self.row.number, self.old.entry
        if self.is_voided:
            return f"Row {row}, since you voided #{entry}"
        held = self._held if made else self._held | self.keys
        return f"Row {row}'s change of {self.changes(held)}. To make it: amend {entry}" if held else ""

    def changes(self, keys: set[str]) -> str:
        said = []
        for key in sorted(keys):
            both = self._now.get(key) or self.old.values.get(key), self.row.values.get(key)
            was, now = (quoted(", ".join(texts)) if texts else "nothing" for texts in both)
            said.append(f"the {_CALLED.get(key, field_of(key).replace('_', ' '))} from {was} to {now}")
        return listed(said)

    def request(self, work: Transaction, source: str) -> Request:
        keys, row = set(self.keys), self.row
        for group in (_AUDIENCE, _PLACE):
            keys |= group if keys & group else set()
        values = {key: texts for key, texts in self._now.items() if key not in self.keys | _PLACE}
        values |= {key: row.values[key] for key in keys if key in row.values}
        if keys & _AUDIENCE and "known_to" not in row.values:
            values.pop("known_to", None)
        model = row.line.model if COMMAND in keys else self._entry.traits
        own = {param.name for param in params_of(model)}
        line = line_with(model, values, (key for key in values if key in keys or field_of(key) in own))
        # A remark alone decides nothing again.
        decides = bool(keys & {*self._own, *_PLACE, *LABELLED, "force"})
        manner = ("keep", "recompute", "roll_rest", "ask") if decides else ("keep",)
        line.texts |= {name: row.line.texts[name] for name in manner if name in row.line.texts}
        if "on" in line.texts:
            line.texts["on"] = row.line.texts["on"]
        names = work.names.looking_back()
        request = read_request(line, names, work.entry_numbered, source)
        amend = Amend(number=self.old.entry, clear=sorted((keys & _NOTES) - row.values.keys()))
        return request.amending(amend, replaces=bool(keys & self._own))


def amend_all(work: Importing, mends: list[tuple[Mend, str]]) -> None:
    """Each comes with its source."""
    requests = []
    for mend, source in mends:
        where = Where(mend.row.number, f"row {mend.row.number}")
        with work.at(where.text, where.order):
            requests.append((mend.request(work.transaction, source), where))
    if requests:
        requests.sort(key=lambda pair: pair[0].mode is None)
        work.correct(requests, where.text if len(requests) == 1 else "the edited rows")
        work.take_stock()


def _corrected(number: int, earlier: Earlier) -> set[str]:
    """The values of an entry that something other than an import has changed."""
    state, keys = earlier.state, set()
    before = meanings(values_of_entry(Entry.of(*earlier.order.store.picked([number])), state), state)
    for by, version in earlier.order.later_versions(number):
        after = meanings(values_of_entry(version, state), state)
        keys |= set() if by in earlier.sources else differing(before, after)
        before = after
    return keys
