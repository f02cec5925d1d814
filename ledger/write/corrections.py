"""Voids, amendments and backdated entries, as edits of one splice."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from random import Random

from ledger.base.actions import Action
from ledger.base.errors import BadInput, LedgerError, Refused
from ledger.base.names import fold, pick
from ledger.base.wording import first_few
from ledger.core.corrections import Amend, Rename, Void
from ledger.core.secrets import Reveal
from ledger.model.answers import AnswerSource
from ledger.model.events import label_text
from ledger.model.state import State
from ledger.store.index.history import History
from ledger.story.decide import Intent, decide, reworded
from ledger.story.deltas import DeltaTracker
from ledger.story.entry import NO_REMARKS, UNSAID, Entry, Said, StoredRequest
from ledger.story.placing import Place, Stretch
from ledger.story.regrouping import torn
from ledger.story.replay import apply
from ledger.story.revision import Revision
from ledger.story.secrecy import kept_secret, mentions, references
from ledger.story.splice import Change, Correction, Mode, Splice
from ledger.story.titles import title_of
from ledger.story.trial import TrialState
from ledger.write.placing import amended_place, first_block_touched, overruled_leap
from ledger.write.recorded import NeedsDecision, Recorded
from ledger.write.renaming import renamed
from ledger.write.replies import PromptReplies
from ledger.write.requests import Patch, Request
from ledger.write.troubles import Trouble, Where


def own_entry(request: Request, number: int, recorded: str) -> Entry:
    """The row of a void, amend, undo or redo, which is no part of the story."""
    remarks = NO_REMARKS if isinstance(request, Patch) else request.remarks._replace(force=None, thread=None)
    text = StoredRequest.of(request.command, remarks).text()
    return Entry(number, recorded, request.command.stored_name, text, said=Said(request.secret or None))


@dataclass
class Edit(Change):
    """A change, with what asked for it and what came of it."""

    request: Request
    number: int  # of its row
    answers: AnswerSource | None = None
    recorded: Recorded | None = None
    error: LedgerError | None = None
    where: Where | None = None


class Correcting:
    """Edits that are rechecked together. Backdated entries, voids, or the lines of a rewriting."""

    def __init__(
        self, history: History, present: State, stamp: str, chance: Random, seed: str, *, tracks: bool
    ) -> None:
        self._history, self._present, self._stamp, self._chance = history, present, stamp, chance
        self._seed, self._tracks, self.of_a_file = seed, tracks, False
        self._first_block = len(history.blocks)
        self._splice = Splice(present, Stretch.of(present.calendar, present.timeline, ()), ())
        self.edits: list[Edit] = []
        self._other_names: list[State] = []  # for the titles of entries that were never here

    @property
    def moves_the_present(self) -> bool:
        then, now = self._splice.stretch.readings[-1], self._present.timeline
        return (then.clocks, then.under_way, then.in_play) != (now.clocks, now.under_way, now.in_play)

    @property
    def awaits_join(self) -> bool:
        return bool(torn(self._splice.stretch))

    @property
    def troubles(self) -> list[Trouble]:
        return [(edit.where, edit.error) for edit in self.edits if edit.error and edit.where]

    def add(self, request: Request, replies: PromptReplies) -> None:
        """After an error, it is as it was."""
        command = request.command
        if command.makes_due_rolls():
            raise BadInput(
                "--roll cannot be used in the past. Record this first, then each roll with --on DATE."
            )
        if isinstance(command, Rename):
            self._reach(0)
            story = self._splice.stretch.entries
            self.edits.append(Edit(request, self._history.outline.head.number + 1))
            self._splice.rewrite(range(len(story)), renamed(story, command), self.edits, shift=False)
            return
        subject = command.number if isinstance(command, Void | Amend) else None
        self._reach(
            first_block_touched(request, subject, self._history, {each.number for each in self.edits})
        )
        if isinstance(command, Amend) and (request.secret or request.known_to):
            # Its audience is said anew, so what has revealed it since no longer holds.
            for entry in self._splice.stretch.entries:
                if entry.kind == Reveal.stored_name and entry.request.fields["entry"] == subject:
                    self.add(Request(Void(number=entry.number), mode=request.mode), replies)
        stretch = self._splice.stretch
        edit = Edit(request, self._history.outline.head.number + len(self.edits) + 1, old=subject)
        index = 0 if subject is None else stretch.index_of(subject)
        if subject is None:
            place = stretch.place(request.on, request.before, request.session, request.whose(command))
            _refuse_second_session(request, stretch, place)
            edit.answers, index = replies.answer_source(request, self._own_chance(edit)), place.index
            self._deciding(edit, edit.number, self._stamp, request.intent(), place)
        elif isinstance(request, Patch):
            index = self._amending(edit, request, index, replies)
        elif subject == 1:
            raise BadInput("#1 starts the campaign and cannot be voided.").offering(
                Action("Change it", "amend", {"number": 1})
            )
        self._splice.edit(edit, index, shift=request.shift)
        self.edits.append(edit)

    def _reach(self, block: int) -> None:
        if block < self._first_block:
            history = self._history
            entries = list(history.entries_of(block, self._first_block))
            self._splice.reach_back(history.state_before(block), entries, _entries_before(history, block))
            self._first_block = block

    def _amending(self, edit: Edit, request: Patch, index: int, replies: PromptReplies) -> int:
        """Returns the new version's index."""
        old = self._splice.stretch.entries[index]
        intent = request.applied_to(Intent.of(old))
        if intent.command.starts_campaign != (old.number == 1):
            raise BadInput("#1, and only #1, is an init.")
        if old.number == 1 and getattr(intent.command, "definition", None) != self._present.calendar:
            raise BadInput("A campaign's calendar cannot be changed, since every date is counted in it.")
        answers = old.all_answers if request.cleared else ()
        labels = {fold(label_text(answer.label, self._present)): answer.label for answer in answers}
        for word in request.cleared:
            pick(word, ["note", "gm-note", "thread", "force", *labels], "value for --clear")
        if request.decides_anew:
            dropped = {labels.get(word) for word in request.cleared}
            kept = [each for each in old.all_answers if each.label not in dropped]
            # Dice that are taken off are asked for again, and not invented.
            asking = replace(request, ask=request.ask or len(kept) < len(old.all_answers))
            edit.answers = replies.answer_source(asking, self._own_chance(edit), kept)
            place = amended_place(self._splice.stretch, index, request)
            self._deciding(edit, old.number, old.recorded, intent, place)
            return place.index
        edit.accepted = (request.remarks, request.said) == (NO_REMARKS, UNSAID) and not request.cleared
        if edit.accepted and request.mode != "keep":
            raise BadInput(f'Say what to change in #{old.number}: --dice, --on, --note, or --with "COMMAND".')
        self._rewording(edit, old, intent)
        return index

    def _rewording(self, edit: Edit, old: Entry, intent: Intent) -> None:
        """A remark never changes a result, so nothing is decided again."""

        def reword(trial: TrialState, entry: Entry) -> Entry:
            session, entry = trial.state.timeline.under_way, reworded(entry, intent, trial.state)
            if intent.remarks.note != old.remarks.note:
                entry = replace(entry, note_refs=self._as_secret_as_now(entry, trial.state).note_refs)
            apply(trial.state, entry)
            return self._note(edit, entry, trial, session)

        edit.new, edit.decide, edit.afresh = replace(old, said=intent.said), reword, False

    def _as_secret_as_now(self, entry: Entry, there: State) -> Entry:
        """Words that are put into the past must not give away what has been made secret since."""
        present, own = self._present, {entry.number}
        if entry.said.secret is False or not present.knowledge.secrets:
            return entry
        note_refs = {*entry.note_refs, *mentions(entry.asides, present)} - own
        cast = [who for who in entry.cast if who in present.characters]
        later = {*(references(entry.command, cast, present) or ())}.difference(there.knowledge.secrets) - own
        return kept_secret(replace(entry, note_refs=sorted(note_refs)), sorted(later), present)

    def _own_chance(self, edit: Edit) -> Random:
        """One command's dice are handed back with its preview. A file's must come up the same again."""
        return Random(f"{self._seed} row {edit.number}") if self.of_a_file else self._chance

    def _deciding(self, edit: Edit, number: int, stamp: str, intent: Intent, place: Place) -> None:
        intent = replace(intent, overruled=overruled_leap(edit.request, self._present))
        blank = intent.blank(number, stamp)
        blank.request_text = StoredRequest.of(intent.command).text()

        def decide_there(trial: TrialState, pinned: Entry) -> Entry | None:
            assert edit.answers is not None
            session = trial.state.timeline.under_way
            try:
                placed = replace(intent, pin=pinned.pin, inside=pinned.inside, group=pinned.group)
                decided = decide(trial.state, number, stamp, placed, edit.answers)
                entry = self._as_secret_as_now(decided, trial.state)
                if entry.said != decided.said:
                    trial.discard()
                    apply(trial.state, entry)
                return self._note(edit, entry, trial, session)
            except (BadInput, Refused) as error:
                if len(self.edits) == 1 and not edit.where:
                    raise
                edit.error = error
                trial.discard()
                return None

        inside = place.inside and blank.span is None
        edit.new, edit.decide = replace(blank, pin=place.pin, inside=inside, group=place.group), decide_there

    def _note(self, edit: Edit, entry: Entry, trial: TrialState, session: int | None) -> Entry:
        deltas = DeltaTracker(trial.settled()).follow(entry) if self._tracks else ()
        timeline = trial.state.timeline
        edit.recorded = Recorded(edit.number, entry, timeline.now, timeline.session_of_entry(session), deltas)
        return entry

    def _rows(self) -> list[Recorded]:
        return [
            edit.recorded
            or Recorded(edit.number, own_entry(edit.request, edit.number, self._stamp), self._present.now)
            for edit in self.edits
        ]

    def settle(self, mode: Mode | None, replies: PromptReplies) -> list[tuple[Recorded, Revision]] | None:
        """Each edit's row, or None if some have an `error`."""
        last = self.edits[-1]
        _refuse_early_reveals(self._splice.stretch)
        done = self._splice.settle(mode, self._seed, self._history.order.accepted, self._present)
        if any(edit.error for edit in self.edits):
            return None
        rows = self._rows()
        rows[-1].correction, rows[-1].net = done, (self._present, done.state)
        _refuse_orphans(done, self._present, *self._other_names)
        if done.differences and mode is None:
            raise NeedsDecision(rows, done, [*replies.rolled, *(last.answers.fresh if last.answers else ())])
        return list(zip(rows, done.revisions, strict=True))


def _refuse_second_session(request: Request, stretch: Stretch, place: Place) -> None:
    """This is how a GM finds out that the party should have split."""
    session = stretch.readings[place.index].under_way
    if request.command.session_edge == "start" and request.on and session is not None:
        raise BadInput(
            f"{stretch.calendar.date(request.on.moment)} falls inside session {session}, which has been played. "
            "If other characters played those days, they need their own clock."
        ).offering(
            Action("Split the party before the first entry of the time apart", "party split", {"before": "N"})
        )


def _refuse_early_reveals(stretch: Stretch) -> None:
    revealed: dict[int, int] = {}
    for entry in stretch.entries:
        if entry.number in revealed:
            raise BadInput(
                f"#{entry.number} would be revealed before it happens, by #{revealed[entry.number]}. Put the reveal later."
            ).blaming(entry.number, revealed[entry.number])
        if entry.kind == Reveal.stored_name:
            revealed[entry.request.fields["entry"]] = entry.number


def _entries_before(history: History, block: int) -> Iterator[Entry]:
    """Latest first, since most things are made shortly before they are used."""
    for index in reversed(range(block)):
        yield from history.entries_of(index)


def _refuse_orphans(correction: Correction, *names: State) -> None:
    if orphans := [each for each in correction.differences if each.standing == "orphaned"]:
        lines = [f"#{each.entry.number} {title_of(each.entry, each.session, *names)}" for each in orphans]
        intro = "These entries would name a character, sheet or thing that never existed, or repeat a character's name:"
        message = "\n".join([intro, *first_few(lines), "Void or amend them first, latest first."])
        raise Refused(message, "core.orphans").blaming(*(each.entry.number for each in orphans))
