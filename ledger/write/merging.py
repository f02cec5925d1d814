"""Bringing another copy's story into this one, as one correction."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from textwrap import shorten

from ledger.base.calendars.spans import long_span
from ledger.base.wording import counted, listed
from ledger.core.corrections import Amend, Merged, Void
from ledger.model.state import State
from ledger.story.entry import Entry, Json, Working
from ledger.story.origins import merged
from ledger.story.placing import Stretch
from ledger.story.revision import Revision
from ledger.story.rows import row_at
from ledger.story.splice import in_order
from ledger.story.titles import title_of
from ledger.write.corrections import Correcting, Edit
from ledger.write.doubts import Doubts
from ledger.write.kinship import Kinship
from ledger.write.reconciling import Reconciling
from ledger.write.recorded import Recorded
from ledger.write.requests import Request

_MOST_TOLD = 30


def _source(source: str) -> str:
    """An imported row is still known. A script is known to have been run, but its lines are no batch of their own."""
    if source.startswith(("script:", "rewrite ")):
        return f"merged {source}"
    return "" if source == "rewrite" else source


class Merging(Correcting):
    _there: Mapping[int, int] = {}  # the other copy's number for each entry

    def lay_out(self, kin: Kinship, doubts: Doubts, *, shift: bool) -> None:
        history = self._history
        block = 0 if kin.our_renames or kin.their_renames else history.block_of_row(kin.first_difference)
        self._reach(block := history.block_before_span(min(block, len(history.blocks) - 1)))
        start, played = history.state_before(block), self._splice.stretch
        both = Reconciling(kin, start, history.blocks[block - 1].row if block else 0, played, doubts)
        doubts.require_none()
        story, theirs, their_state = both.stories(self._present, shift=shift)
        self._kin, self._numbers, self._other_names = kin, both.numbers, [their_state]
        self._there = {number: old for old, number in both.numbers.items()}
        self.edits = list(self._edits(story, played.entries))
        for row, edit in enumerate(self.edits, kin.ours.upto + 1):
            edit.number = row
        self._splice.merge(story, self.edits, Stretch.of(played.calendar, start.timeline, theirs))
        self._summary = self._working(both, played, their_state)
        # What either kept secret stays so, even if the other has voided the reason.
        self._present = self._present.clone()
        self._present.knowledge.secrets |= their_state.knowledge.secrets | self._present.knowledge.secrets

    def _edits(self, story: Sequence[Entry], played: Sequence[Entry]) -> Iterator[Edit]:
        """A row for each entry that comes, moves or goes, and one for the merge."""
        index = {entry.number: place for place, entry in enumerate(played)}
        staying = in_order([index[each.number] for each in story if each.number in index])
        for entry in (each for each in story if each.number not in index):
            row = row_at(self._kin.theirs.store, self._there[entry.number])
            request = Request(entry.command, source=_source(row.source if row else ""))
            yield Edit(request, 0, new=entry, moves=True)
        for entry in (each for each in story if each.number in index and index[each.number] not in staying):
            request = Request(Amend(number=entry.number))
            yield Edit(request, 0, old=entry.number, new=entry, moves=True, afresh=False)
        for number in sorted(index.keys() - {each.number for each in story}):
            yield Edit(Request(Void(number=number)), 0, old=number)
        yield Edit(Request(Merged()), 0)

    def _working(self, both: Reconciling, played: Stretch, theirs: State) -> Working:
        """What comes in, for the GM to read."""
        told = {
            entry.number: (entry, timeline.session)
            for stretch in (played, self._splice.stretch)
            for entry, timeline in zip(stretch.entries, stretch.readings[1:], strict=True)
        }
        added = [edit.new.number for edit in self.edits if edit.new and not edit.old]
        moved = (edit.old for edit in self.edits if edit.old and edit.new)
        changed = sorted({*both.changed, *moved} & told.keys())
        removed = [edit.old for edit in self.edits if edit.old and not edit.new]
        lines = [f"Renamed: {each.old} to {each.new}" for each in self._kin.their_renames]
        for word, numbers in (("Added", added), ("Changed", changed), ("Taken out", removed)):
            for number in numbers[:_MOST_TOLD]:
                there, title = self._there.get(number, number), title_of(*told[number], theirs, self._present)
                known_as = f"#{number}" + f" (there #{there})" * (there != number)
                lines.append(f"{word} {known_as}: {shorten(title, 100, placeholder='…')}")
            if (more := len(numbers) - _MOST_TOLD) > 0:
                lines.append(f"{word}: {counted(more, 'more entry', 'more entries')}")
        spans = f"Both copies moved the clock on, by {listed(map(long_span, both.spans))}, and these add up."
        warnings = [f"{spans} If they were the same days, take one out."] * bool(both.spans)
        renumbered = {str(self._there[each]): each for each in added}
        facts = {"added": added, "changed": changed, "removed": removed, "numbers": renumbered}
        return Working(lines or ["Its story is this one's already."], warnings, facts)

    def glossary(self, numbers: Sequence[int]) -> str:
        """An entry that cannot come in has to be mended in the other copy, by its number there."""
        named = sorted(self._there.keys() & numbers)
        pairs = [f"#{each} is #{self._there[each]}" for each in named if each > self._kin.ours.upto]
        return f"\nIn the other copy, {listed(pairs, most=20)}." * bool(pairs)

    def _rows(self) -> list[Recorded]:
        rows, stretch = super()._rows(), self._splice.stretch
        for entry, timeline in zip(stretch.entries, stretch.readings[1:], strict=True):
            if entry.number > self._kin.ours.upto:
                rows[entry.number - self._kin.ours.upto - 1] = Recorded(entry.number, entry, timeline.now)
        rows[-1].entry = replace(rows[-1].entry, working_text=self._summary.text())
        return rows

    def concluded(self, revision: Revision) -> tuple[Revision, Json]:
        """The last row's revision, and what it has among its effects."""
        kin, told = self._kin, {entry.number for entry in self._splice.stretch.entries}
        kept = {self._numbers.get(number) for number in kin.theirs.accepted}
        accepted = told & kept - {*kin.ours.accepted, *revision.mended}
        new = {
            old: here for old, here in self._numbers.items() if here in told and here != kin.number_of(old)
        }
        origins = {origin: number for old, number in new.items() for origin in kin.there.of(old)}
        revision = revision._replace(accepted=sorted({*revision.accepted, *accepted}), merges=True)
        return revision, merged(kin.unheld(), origins, kin.theirs.merges)
