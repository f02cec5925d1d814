"""Finding the earlier version of a script in the journal, line by line."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from difflib import SequenceMatcher
from itertools import count, takewhile

from ledger.base.errors import BadInput, LedgerError
from ledger.journal.chain import to_json
from ledger.journal.store import checked_rows
from ledger.model.commands import Command
from ledger.queries.viewpoint import StoryPoint, Viewpoint
from ledger.recording.rewriting import SOURCE, Draft
from ledger.recording.transaction import Transaction
from ledger.recording.troubles import Where
from ledger.story.entry import Entry
from ledger.story.revision import Revision
from ledger.syntax.script import Script, ScriptLine

MOST_LOOKED_AT = 20  # of the latest scripts
Key = tuple[str, str]  # a command's name and its fields


@dataclass
class EarlierRun:
    batch: int
    entries: list[Entry]  # in story order, with those of its updates
    apart: set[Key]  # its corrections and backdated lines, which have no place among the rest


def _key(command: Command) -> Key:
    return command.stored_name, to_json(dict(sorted(command.stored_fields().items())))


class Versions:
    def __init__(self, work: Transaction, script: Script) -> None:
        self._work, self._viewpoint = work, Viewpoint(work.snapshot)
        self._lines = [each for each in script.lines if issubclass(each.line.model, Command)]
        self._batches: dict[int, list[int]] = defaultdict(list)
        for source, first in work.sources().items():
            if source.startswith("script:"):
                self._batches[first].append(first)
            elif source.startswith(f"{SOURCE} "):
                self._batches[int(source.split()[1])].append(first)
        self._keys = [self._key_of(each) for each in self._lines] if self._batches else []

    def _key_of(self, each: ScriptLine) -> Key:
        with suppress(LedgerError):
            command = self._work.read(each.line).command
            with suppress(LedgerError):
                command = command.resolve(self._work.names)
            return _key(command)
        return each.line.model.stored_name, each.place

    def _run(self, batch: int) -> EarlierRun | None:
        history, numbers, apart = self._viewpoint.history, [], set()
        for first in self._batches[batch]:
            rows = checked_rows(
                history.store, first - 1, min(history.order.upto, first + 20 * len(self._lines))
            )
            for row in takewhile(lambda each, first=first: each.batch == first, rows):  # type: ignore[misc]
                if row.revises and first == batch:
                    apart.add(_key(Entry.of(row).command))
                elif (
                    not row.revises or Revision.read(row.revises).place == row.number
                ) and row.number not in history.order.voided:
                    numbers.append(row.number)
        numbers.sort(key=self._position)
        return EarlierRun(batch, history.order.numbered(numbers), apart) if numbers else None

    def _position(self, number: int) -> int:
        return self._viewpoint.span_of(StoryPoint(entry=number)).start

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
        dated = any(getattr(each.line.model, "played_field", "") in each.line.texts for each in self._lines)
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

    def drafts(self, run: EarlierRun) -> tuple[range, list[Draft]]:
        """Entries that the script did not write stay, and so do the rolls that its --roll made."""
        kept = [index for index, key in enumerate(self._keys) if key not in run.apart]
        lines, keys = [self._lines[index] for index in kept], [self._keys[index] for index in kept]
        paired = _paired([_key(each.command) for each in run.entries], keys)
        entry_of = {line: run.entries[index] for line, index in paired.items()}
        history, own = self._viewpoint.history, {each.number for each in run.entries}
        positions = range(self._position(run.entries[0].number), self._position(run.entries[-1].number) + 1)
        line_of = {entry.number: line for line, entry in entry_of.items()}
        leading: dict[int, list[Entry]] = defaultdict(list)
        following, rolls = len(lines), False
        for entry in reversed(
            history.order.numbered([each.number for each in history.placed_over(positions)])
        ):
            if entry.number in line_of:
                following = line_of[entry.number]
                rolls = "roll" in lines[following].line.texts and lines[following].line.switch("roll")
            elif entry.number not in own or (rolls := rolls and bool(entry.answers or entry.inside)):
                leading[following].insert(0, entry)
        drafts = []
        for index, each in zip(count(), [*lines, None]):
            where = Where(each.order, each.place) if each else Where(0, "")
            drafts += [Draft(where, None, entry) for entry in leading[index]]
            drafts += [Draft(where, each.line, entry_of.get(index))] if each else []
        return positions, drafts


def _paired(old: list[Key], new: list[Key]) -> dict[int, int]:
    """For each line, the entry that it stands for: the same command, else one that moved, else one of its kind."""
    steps = SequenceMatcher(None, old, new, autojunk=False).get_opcodes()
    paired = {
        line + at: index + at
        for tag, index, stop, line, _ in steps
        if tag == "equal"
        for at in range(stop - index)
    }
    for line, key in enumerate(new):
        if line not in paired:
            taken = set(paired.values())
            paired |= next(
                ({line: index} for index, each in enumerate(old) if each == key and index not in taken), {}
            )
    for _, start, stop, first, last in steps:
        free = [index for index in range(start, stop) if index not in paired.values()]
        for line in (each for each in range(first, last) if each not in paired):
            if (index := next((each for each in free if old[each][0] == new[line][0]), None)) is not None:
                paired[line], free = index, free[free.index(index) + 1 :]
    return paired
