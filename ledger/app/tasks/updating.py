"""Finding the earlier version of a script in the journal, line by line."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from difflib import SequenceMatcher
from itertools import count, product, takewhile
from typing import Literal

from ledger.base.errors import BadInput, LedgerError, Refused
from ledger.base.names import fold
from ledger.core.corrections import Amend
from ledger.model.commands import Command
from ledger.read.viewpoint import Viewpoint
from ledger.story.chain import to_json
from ledger.story.entry import Entry
from ledger.story.revision import Revision
from ledger.story.rows import checked_rows
from ledger.story.three_way import Parts
from ledger.syntax.line import Line
from ledger.syntax.script import Script, ScriptLine
from ledger.write.reading import read_request
from ledger.write.rewriting import SOURCE, Draft, plays_the_same, remarks_the_same
from ledger.write.transaction import Transaction
from ledger.write.troubles import Where

MOST_LOOKED_AT = 20  # of the latest scripts
Side = Literal["file", "journal"]
Key = tuple[str, str, str]  # a command's name, the name that it gives to someone or something, and its fields


@dataclass
class EarlierRun:
    batch: int
    entries: list[Entry]  # as it and its updates wrote them, whatever has become of them since
    apart: set[Key]  # its corrections and backdated lines, which have no place among the rest


def _key(command: Command) -> Key:
    given = vars(command).get("name", "") if command.claims_name else ""
    return command.stored_name, fold(given), to_json(dict(sorted(command.meant_fields().items())))


class Versions:
    def __init__(self, work: Transaction, script: Script) -> None:
        self._work, self._viewpoint = work, Viewpoint(work.snapshot)
        self._names = work.names.looking_back()  # a character may have been renamed
        self._lines = [each for each in script.lines if issubclass(each.line.model, Command)]
        self._placed_by: dict[int, int] = {}  # the row by which an update put an entry where it is
        self._clashes: list[str] = []
        self._batches: dict[int, list[int]] = defaultdict(list)
        for source, first in work.sources().items():
            if source.startswith("script:"):
                self._batches[first].append(first)
            elif source.startswith(f"{SOURCE} "):
                self._batches[int(source.split()[1])].append(first)
        self._keys = [self._key_of(each) for each in self._lines] if self._batches else []

    def _key_of(self, each: ScriptLine) -> Key:
        with suppress(LedgerError):
            command = read_request(each.line, self._names, self._work.entry_numbered).command
            with suppress(LedgerError):
                command = command.resolve(self._work.names)
            return _key(command)
        given = each.line.texts.get("name", ()) if each.line.model.claims_name else ()
        return each.line.model.stored_name, fold("".join(given)), each.place

    def _run(self, batch: int) -> EarlierRun | None:
        history, apart = self._viewpoint.history, set()
        written: dict[int, Entry] = {}
        for first in sorted(self._batches[batch]):
            rows = checked_rows(
                history.store, first - 1, min(history.order.upto, first + 20 * len(self._lines))
            )
            own = list(takewhile(lambda each, first=first: each.batch == first, rows))  # type: ignore[misc]
            for row in own:
                entry, revision = Entry.of(row), Revision.read(row.revises or "{}")
                if row.revises and first == batch:
                    apart.add(_key(entry.command))
                elif isinstance(command := entry.command, Amend):
                    versions = history.order.later_versions(command.number)
                    written[command.number] = [each for by, each in versions if by <= own[-1].number][-1]
                elif revision.void:
                    written.pop(revision.void, None)
                else:
                    written[row.number] = entry
                if revision.place and first != batch:
                    self._placed_by[revision.place] = row.number
        if not (standing := [number for number in written if number not in history.order.voided]):
            return None
        # One that is voided, or that the GM has moved, is where the script had it: after the one before.
        places, place = {}, 0
        for number in written:
            places[number] = place = (
                self._position(number) if number in standing and not self._moved(number) else place
            )
        return EarlierRun(batch, sorted(written.values(), key=lambda each: places[each.number]), apart)

    def _moved(self, number: int) -> bool:
        return self._viewpoint.history.order.placed_by(number) != self._placed_by.get(number, number)

    def _since(self, written: Entry) -> Entry | None:
        """The entry as it is now, or None if it has been voided."""
        order = self._viewpoint.history.order
        return None if written.number in order.voided else order.numbered([written.number])[0]

    def _is_corrected(self, written: Entry) -> bool:
        now = self._since(written)
        return now is None or Parts.of(now) != Parts.of(written) or self._moved(written.number)

    def _says(self, line: Line, entry: Entry) -> bool:
        history = self._viewpoint.history
        voided = entry.number in history.order.voided
        position = (
            history.blocks[history.block_of_row(entry.number)].stop
            if voided
            else self._position(entry.number)
        )
        state = history.state_at(position).looking_back()
        try:
            request = read_request(line, state, lambda _: entry)
        except BadInput:
            return False
        on = request.on
        pin = entry.pin
        dated = on.moment <= pin <= on.last if on and pin is not None else (on, pin) == (None, None)
        return (
            dated
            and plays_the_same(request, request.command, entry, state)
            and remarks_the_same(request, entry)
        )

    def _stands(self, written: Entry, line: ScriptLine | None, prefer: Side | None) -> bool:
        """Whether the GM's correction of an entry stands against its line, which may be changed or gone."""
        now = self._since(written)
        if (self._says(line.line, written) or (now and self._says(line.line, now))) if line else now is None:
            return True
        if prefer is None:
            change = f"{line.place} is changed" if line else "its line is gone from the file"
            self._clashes.append(f"  #{written.number} was {'corrected' if now else 'voided'}, and {change}.")
        return prefer != "file"

    def _position(self, number: int) -> int:
        return self._viewpoint.history.position_of(number)

    def _runs(self) -> Iterator[tuple[EarlierRun, list[Key], float]]:
        """The latest first, each with the share of the script's lines that it has."""
        for batch in sorted(self._batches, reverse=True)[:MOST_LOOKED_AT]:
            if run := self._run(batch):
                theirs = [_key(each.command) for each in run.entries]
                matched = SequenceMatcher(None, theirs, self._keys, autojunk=False).get_matching_blocks()
                yield run, theirs, sum(each.size for each in matched) / max(1, len(self._keys))

    def _same_evening(self, run: EarlierRun, theirs: list[Key], share: float) -> bool:
        """Two evenings may have the same commands, but not the same real date, nor the same words in their notes."""
        shared = [entry for entry, key in zip(run.entries, theirs, strict=True) if key in self._keys]
        if any(each.request.fields.get(each.traits.played_field) for each in shared):
            return share >= 0.5
        dated = any(each.line.model.played_field in each.line.texts for each in self._lines)
        noted = any(each.traits.narrative_field for each in shared)
        return not dated and noted and share >= 0.75 and len(theirs) <= 2 * len(self._keys)

    def copied(self) -> EarlierRun | None:
        """The run of which this script looks like a mended copy."""
        return next((found[0] for found in self._runs() if self._same_evening(*found)), None)

    def updated(self) -> EarlierRun:
        def likeness(found: tuple[EarlierRun, list[Key], float]) -> tuple[bool, float]:
            kinds = SequenceMatcher(
                None, [key[0] for key in found[1]], [key[0] for key in self._keys], autojunk=False
            )
            return self._same_evening(*found), 2 * found[2] + kinds.ratio()

        best = max(self._runs(), key=likeness, default=None)
        if best is None or likeness(best) < (False, 0.75):
            raise BadInput(
                "No script like this one has been run lately. To record it as new, leave out --update."
            )
        return best[0]

    def drafts(self, run: EarlierRun, prefer: Side | None) -> tuple[range, list[Draft]]:
        """Only the lines that have changed in the file change.

        Entries that the script did not write stay, and so do corrections and the rolls that its --roll made.
        """
        kept = [index for index, key in enumerate(self._keys) if key not in run.apart]
        lines, keys = [self._lines[index] for index in kept], [self._keys[index] for index in kept]
        paired = _paired([_key(each.command) for each in run.entries], keys)
        line_of = {run.entries[index].number: line for line, index in paired.items()}
        history = self._viewpoint.history
        left = {
            each.number
            for each in run.entries
            if self._is_corrected(each)
            and self._stands(each, lines[line_of[each.number]] if each.number in line_of else None, prefer)
        }
        if self._clashes:
            question = "Which is right? Add --prefer journal to keep your corrections, or --prefer file to take its lines."
            raise Refused(
                "\n".join(["Both the file and the journal have changed:", *self._clashes, question]),
                "core.both-changed",
            )
        own = {each.number for each in run.entries if each.number not in history.order.voided}
        places = [self._position(number) for number in own]
        positions = range(min(places), max(places) + 1)
        entry_of: dict[int, Entry] = {}
        leading: dict[int, list[Entry]] = defaultdict(list)
        following, rolls = len(lines), False
        for entry in reversed(history.entries_at(positions)):
            if entry.number in line_of and not (entry.number in left and self._moved(entry.number)):
                entry_of[following := line_of[entry.number]] = entry
                rolls = "roll" in lines[following].line.texts and lines[following].line.switch("roll")
            elif entry.number not in own - left or (rolls := rolls and bool(entry.answers or entry.inside)):
                leading[following].insert(0, entry)
        passed_over = {line_of.get(number) for number in left}
        drafts = []
        for index, each in zip(count(), [*lines, None]):
            where = Where(each.order, each.place) if each else Where(0, "")
            drafts += [Draft(where, None, entry) for entry in leading[index]]
            if each and index not in passed_over:
                drafts.append(Draft(where, each.line, entry_of.get(index)))
            elif index in entry_of:
                drafts.append(Draft(where, None, entry_of[index]))
        return positions, drafts


def _paired(old: list[Key], new: list[Key]) -> dict[int, int]:
    """For each line, its entry: the same command, wherever it is, else one that gave that name, else one of its kind."""
    steps = SequenceMatcher(None, old, new, autojunk=False).get_opcodes()
    equal = (step[1:4] for step in steps if step[0] == "equal")
    paired = {line + at: index + at for index, stop, line in equal for at in range(stop - index)}
    for parts, (line, key) in product((3, 2), enumerate(new)):
        if line not in paired and key[parts - 1]:
            taken = set(paired.values())
            alike = (index for index, each in enumerate(old) if each[:parts] == key[:parts])
            paired |= next(({line: index} for index in alike if index not in taken), {})
    for _, start, stop, first, last in steps:
        free = [index for index in range(start, stop) if index not in paired.values()]
        for line in (each for each in range(first, last) if each not in paired):
            if (index := next((each for each in free if old[each][0] == new[line][0]), None)) is not None:
                paired[line], free = index, free[free.index(index) + 1 :]
    return paired
