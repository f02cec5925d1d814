"""Requests become journal rows that are written together or not at all."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager, nullcontext
from dataclasses import replace
from datetime import UTC, datetime
from random import Random
from typing import TYPE_CHECKING, TypeVar

from ledger.base import limits
from ledger.base.actions import Action
from ledger.base.errors import BadInput, LedgerError, Refused
from ledger.core.corrections import Retracing, Revising, Undo, Void
from ledger.model.answers import AnswerSource
from ledger.model.due import scheduled
from ledger.model.params import cast_of
from ledger.model.state import State
from ledger.store.index.history import History
from ledger.store.index.open_campaign import OpenCampaign, Snapshot
from ledger.story.chain import JournalRow, link, to_json
from ledger.story.decide import Intent, decide
from ledger.story.deltas import DeltaTracker
from ledger.story.entry import Entry, Json, Said
from ledger.story.pending import PendingRows
from ledger.story.revision import Revision
from ledger.story.rows import row_at
from ledger.story.secrecy import references
from ledger.story.trial import TrialState
from ledger.syntax.line import Line
from ledger.write.call import Call
from ledger.write.corrections import Correcting, own_entry
from ledger.write.placing import by_own_clock, is_correction, overruled_leap
from ledger.write.reading import read_request
from ledger.write.recorded import Moved, NeedsDecision, Recorded
from ledger.write.replies import PromptReplies
from ledger.write.requests import Request
from ledger.write.troubles import Trouble, Where

if TYPE_CHECKING:
    from ledger.write.merging import Merging

AnyCorrecting = TypeVar("AnyCorrecting", bound=Correcting)


class Transaction:
    def __init__(self, latest: Snapshot, chance: Random, *, tracks: bool = False, salt: str = "") -> None:
        """With `tracks` it works out what each entry changes, which a long script does without."""
        self.before, self.first = latest.state, latest.head.number + 1
        self.pending = PendingRows(latest.store, latest.head)
        self.recorded: list[Recorded] = []  # for the caller to take
        self.troubles: list[Trouble] = []  # of backdated lines, found after they were added
        self.chance, self._tracks, self._basis = chance, tracks, latest.basis
        self._trial = TrialState(latest.state)
        # Dice that a preview shows come from this, so that they come up again until the journal moves.
        self._seed = f"{salt} {latest.head.number}" if salt else latest.head.hash
        self._tracker: DeltaTracker | None = None
        self._correcting: Correcting | None = None
        self._waiting: list[Where] = []
        self.ends_session = False
        # pendulum reads these stamps, but importing it would slow every entry by a tenth.
        self._stamp = datetime.now(UTC).strftime("%Y-%m-%dT%H:%M:%SZ")

    @property
    def names(self) -> State:
        """The present, without the backdated lines that wait. Its characters and its clock are right."""
        return self._trial.state

    @property
    def snapshot(self) -> Snapshot:
        """The campaign with all that has been added. It is good until more is."""
        self.settle()
        return Snapshot(self.pending, self.pending.head(), self._basis, self._trial.state)

    def _history(self) -> History:
        self._basis = self._basis.at(self.pending, self.pending.head())
        return self._basis

    def read(self, line: Line, source: str = "") -> Request:
        return read_request(line, self.names, self.entry_numbered, source)

    def entry_numbered(self, number: int) -> Entry:
        self.settle()
        order = self._history().order
        if absence := order.absence(number):
            raise BadInput(absence)
        return order.numbered([number])[0]

    def sources(self) -> dict[str, int]:
        """The scripts and imported rows that are in the story, each with its first entry."""
        found = list(self.pending.sources())
        undone = self._history().order.undone if found else {}
        return {source: number for number, batch, source in reversed(found) if batch not in undone}

    def add(self, request: Request, replies: PromptReplies | None = None, where: Where | None = None) -> None:
        """After an error the transaction is as it was, unless the request was a `--roll`.

        A backdated line that says `where` it is may wait, to be rechecked with those after it. See `troubles`.
        """
        replies = replies or PromptReplies()
        if replies.mode or replies.shift:
            request = replace(
                request, mode=request.mode or replies.mode, shift=request.shift or replies.shift
            )
        corrects = is_correction(request, self.names)
        waits = where is not None and corrects and not isinstance(request.command, Revising)
        if self._correcting and not (waits and self._correcting.edits[0].request.mode == request.mode):
            self.settle()
        if isinstance(request.command, Retracing):
            self._retrace(request)
        elif not corrects:
            self._append(request, replies)
        elif where is None or not waits:
            correcting = self.correction(Correcting, of_a_file=where is not None)
            self.write_correction(self._corrected(correcting, request, replies), replies)
        else:
            correcting = self._correcting or self.correction(Correcting, of_a_file=True)
            self._correcting = self._corrected(correcting, request, replies)
            self._waiting.append(where)
            # The next line is read against the present, which these would change.
            if request.command.claims_name or (
                self._correcting.moves_the_present and not self._correcting.awaits_join
            ):
                self.settle()

    def settle(self) -> None:
        """Decide the backdated lines that wait. Those that fail go to `troubles`, and the rest are tried again."""
        while self._correcting:
            correcting, waiting, self._correcting, self._waiting = self._correcting, self._waiting, None, []
            try:
                if self.write_correction(correcting, PromptReplies()):
                    for recorded, where in zip(self.recorded[-len(waiting) :], waiting, strict=True):
                        recorded.where = where
                    return
            except (BadInput, Refused) as error:
                self.troubles.append((waiting[-1], error))
                return
            for edit, where in zip(correcting.edits, waiting, strict=True):
                try:
                    if edit.error:
                        raise edit.error
                    self.add(edit.request, where=where)
                except (BadInput, Refused) as error:
                    self.troubles.append((where, error))

    def adopt(self, rows: Iterable[JournalRow]) -> None:
        """Take the rows with which another copy of this journal has gone on."""
        self.pending.append(rows)
        history = self._history()
        self._become(history.state_at(len(history)))

    def write_merge(self, merging: "Merging", replies: PromptReplies) -> None:
        try:
            *rows, (last, revision) = merging.settle(replies.mode, replies) or []
        except NeedsDecision as preview:
            del preview.rows[:-1]  # the last tells of them all
            raise
        for edit, (recorded, placing) in zip(merging.edits, rows, strict=False):
            is_last = placing == Revision(place=recorded.number)
            self._write(recorded.entry, recorded, edit.request.source, "" if is_last else placing.text())
        revision, effects = merging.concluded(revision)
        self._write(last.entry, last, "", revision.text(), effects)
        assert last.correction
        self._become(last.correction.state)

    def _become(self, state: State) -> None:
        self._trial, self._tracker = TrialState(state), None

    def correction(self, kind: type[AnyCorrecting], *, of_a_file: bool) -> AnyCorrecting:
        made = kind(self._history(), self.names, self._stamp, self.chance, self._seed, tracks=self._tracks)
        made.of_a_file = of_a_file
        return made

    @staticmethod
    def _corrected(correcting: Correcting, request: Request, replies: PromptReplies) -> Correcting:
        for each in [replace(request, command=Void(number=number)) for number in request.voids] or [request]:
            correcting.add(each, replies)
        return correcting

    def write_correction(self, correcting: Correcting, replies: PromptReplies) -> bool:
        rows = correcting.settle(correcting.edits[0].request.mode, replies)
        for edit, (recorded, revision) in zip(correcting.edits, rows or (), strict=False):
            revising = isinstance(edit.request.command, Revising)
            entry = own_entry(edit.request, edit.number, self._stamp) if revising else recorded.entry
            recorded.where = edit.where
            self._write(entry, recorded, edit.request.source, revision.text())
            if recorded.correction:
                self._become(recorded.correction.state)
        return rows is not None

    def _append(self, request: Request, replies: PromptReplies) -> None:
        state, command = self._trial.state, request.command
        timeline = state.timeline
        may_differ = timeline.others or request.in_group
        group = request.whose(command).group_at(timeline) if may_differ else timeline.group
        pin = request.on.seen_from(by_own_clock(request, state).now) if request.on else None
        intent = replace(request.intent(), pin=pin, group=group, overruled=overruled_leap(request, state))
        try:
            if command.makes_due_rolls():
                self._make_due_rolls(intent)
            self._decide(intent, replies.answer_source(request, self.chance), request.source)
        except LedgerError:
            self._trial.discard()
            raise

    def _make_due_rolls(self, moving: Intent) -> None:
        span, state = moving.command.time_taken(), self._trial.state
        if span is not None and moving.pin is not None:
            raise BadInput("--roll cannot be used with --on.").offering(
                Action("First set the clock", "time set", {"date": "DATE"})
            )
        group, end = moving.command.catches_up(state.timeline) or (moving.group, None)
        state.enter(group)
        end, made = state.timeline.asked(moving.pin, span) if end is None else end, 0
        while waiting := [due for due in scheduled(state) if due.roll and (due.at is None or due.at <= end)]:
            if (made := made + 1) > limits.DUE_ROLLS:
                raise BadInput(
                    f"More than {limits.DUE_ROLLS:,} rolls fall due. Move time on in shorter steps."
                )
            due = min(waiting, key=lambda each: state.now if each.at is None else each.at)
            assert due.roll is not None
            pin = due.at if due.at is not None and due.at > state.now else None
            # A roll for a secret thing that it does not name is hidden like the thing.
            said = Said(True) if due.secret and not references(due.roll, cast_of(due.roll), state) else Said()
            intent = Intent(
                due.roll, said=said, pin=pin, inside=pin is not None and span is not None, group=group
            )
            self._decide(intent, AnswerSource(chance=self.chance, roll_missing=True), "")

    def _decide(self, intent: Intent, answers: AnswerSource, source: str) -> None:
        state = self._trial.state
        under_way = state.timeline.under_way
        entry = decide(state, self.pending.head().number + 1, self._stamp, intent, answers)
        recorded = Recorded(entry.number, entry, state.now, state.timeline.session_of_entry(under_way))
        if self._tracks:
            self._tracker = self._tracker or DeltaTracker(self._trial.settled())
            recorded.deltas = self._tracker.follow(entry)
        self._trial.accept(entry)
        self._write(entry, recorded, source)

    def _retrace(self, request: Request) -> None:
        order, before = self._history().order, self.names
        own = own_entry(request, order.upto + 1, self._stamp)
        recorded = Recorded(own.number, own, before.now)
        if isinstance(request.command, Undo):
            rows = order.latest_batch()
            if rows is None or rows.start == 1:
                raise BadInput("There is nothing to undo: what began the campaign stays.").offering(
                    Action("Take an entry out", "void"), Action("Or change one", "amend")
                )
            self._write(own, recorded, "", Revision(undo=rows.start).text())
        elif order.redoable:
            self._write(own, recorded, "", Revision(redo=order.redoable[-1]).text())
            rows = self._history().order.latest_batch()
        else:
            raise BadInput(
                "There is nothing to redo. Only an undo can be redone, before anything new is recorded."
            )
        history = self._history()
        self._become(after := history.state_at(len(history)))
        merges = (row for row in history.order.merges if rows and row.batch == rows.start)
        first = next(merges, row_at(self.pending, rows.start) if rows else None)
        recorded.net, recorded.rows, recorded.subject = (before, after), rows, first and Entry.of(first)
        recorded.moment = after.now

    def _write(
        self, entry: Entry, recorded: Recorded, source: str, revises: str = "", more: Json | None = None
    ) -> None:
        texts = entry.request_text, entry.working_text, to_json(entry.effects() | (more or {})), revises
        row = JournalRow(
            entry.number, self.first, entry.recorded, recorded.moment, entry.kind, source, *texts
        )
        self.pending.append([JournalRow(*row[:-1], link(self.pending.head().hash, row))])
        self.recorded.append(recorded)
        self.ends_session |= entry.session_edge == "end"


@contextmanager
def transaction(
    campaign: OpenCampaign, call: Call, *, dry_run: bool = False, tracks: bool = False
) -> Iterator[Transaction]:
    """Lock, load, decide, append. Nothing is written unless the block ends well."""
    campaign.latest.state  # noqa: B018 (a long replay is done before other writers are made to wait)
    with nullcontext() if dry_run else campaign.store.writing():
        # A campaign that is only beginning has nothing to do with the one that was open.
        if (latest := campaign.latest).head.number and call.expected not in (None, latest.head.hash):
            raise Moved
        yield (work := Transaction(latest, call.chance or campaign.chance, tracks=tracks, salt=campaign.salt))
        if dry_run:
            return
        after = work.snapshot
        campaign.store.append(work.pending.added)
    if work.pending.added:
        campaign.written(after, ends_session=work.ends_session)
