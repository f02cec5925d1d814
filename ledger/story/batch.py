"""Turning command lines into journal rows that will be written together or not at all."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from ledger import limits
from ledger.calendars import DAY
from ledger.core.corrections import Amend, Revising, Void
from ledger.errors import BadInput, LedgerError, Overrulable
from ledger.journal.chain import Head, Row, link, to_json
from ledger.journal.store import Draft, Store, row_at
from ledger.kernel.state import State
from ledger.kernel.supply import Supply
from ledger.story.correction import Correction, correct
from ledger.story.deciding import Intent, decide, order_text, real_time
from ledger.story.edits import Editor, supply_for
from ledger.story.entry import Entry, Json, present
from ledger.story.order import Story
from ledger.story.replay import Desk, apply, replay
from ledger.story.request import Conversation, Request, read_request
from ledger.syntax.line import Line
from ledger.views.changes import Change, Watch, changes, snapshot
from ledger.views.differences import NeedsDecision, refuse_orphans
from ledger.views.due import scheduled


@dataclass
class Recorded:
    """One journal row, with what the GM should be told of it."""

    number: int
    entry: Entry  # for an amendment, the new version
    moment: int
    session: int | None
    changes: list[Change]
    correction: Correction | None = None
    net: list[Change] | None = None  # what a correction, undo or redo did to the present
    rows: range | None = None  # what an undo or redo acted on
    subject: Entry | None = None  # the first of those rows


def session_of(entry: Entry, state: State) -> int | None:
    """The session of an entry that has just been applied."""
    return state.session if state.in_session or entry.kind == "session end" else None


class Batch:
    def __init__(self, store: Store, head: Head, state: State, *, watch: bool = True) -> None:
        self.draft = Draft(store, head)
        self.number = head.number + 1
        self._desk = Desk(state)
        self._watch = watch  # a long script does without each entry's changes
        self._recorded = real_time()

    @property
    def state(self) -> State:
        return self._desk.state

    def story(self) -> Story:
        return Story(self.draft, self.draft.head().number)

    def add(self, line: Line, source: str = "", talk: Conversation | None = None) -> list[Recorded]:
        """After an error the batch is as it was, unless the line was a `--roll`."""
        talk = talk or Conversation()
        try:
            request = read_request(line, self.state)
            if not self.state.title and request.command.stored_name != "init":
                raise BadInput("There is no campaign yet. Start one with: init NAME")
            if isinstance(request.command, Revising) and not isinstance(request.command, Void | Amend):
                return [self._undo_or_redo(request)]
            if self._is_correction(request):
                return [self._correct(request, source, talk)]
            return self._append(request, source, talk)
        except LedgerError:
            self._desk.discard()
            raise

    def adopt(self, rows: Iterable[Row], state: State) -> None:
        """Take rows that another copy of this journal wrote, with the state that they lead to."""
        self.draft.append(rows)
        self._desk = Desk(state)

    def _is_correction(self, request: Request) -> bool:
        state, on = self.state, request.on
        if request.command.stored_name == "init":
            return False
        if isinstance(request.command, Revising) or request.before is not None:
            return True
        past = on is not None and on.last < state.now
        if past and request.command.pins_date and request.session is None:
            raise BadInput(
                f"It is already {state.calendar.when(state.now)}, and time only runs forward. "
                "To mend a wrong date, amend the entry that set it: amend N --on DATE"
            )
        return past or (
            request.session is not None and not (state.in_session and request.session == state.session)
        )

    def _overruled_leap(self, request: Request) -> Json:
        if request.on is None or request.command.pins_date:
            return {}
        days = request.on.moment // DAY - self.state.now // DAY
        if days <= limits.DAYS_AHEAD:
            return {}
        date = self.state.calendar.date(request.on.moment)
        message = (
            f"{date} is {days:,} days ahead, which looks like a slip. If it is right, use time set first."
        )
        if request.force is None:
            raise Overrulable(message, "core.far-ahead")
        return {"core.far-ahead": message}

    def _append(self, request: Request, source: str, talk: Conversation) -> list[Recorded]:
        pin = request.on.seen_from(self.state.now) if request.on else None
        intent = Intent(
            request.command, pin, False, request.note, request.is_secret(self.state), request.force
        )
        supply = supply_for(request, request.command, self.state, talk)
        overruled = self._overruled_leap(request)
        done = self._make_due_rolls(intent) if request.command.makes_due_rolls() else []
        return [*done, self._record(intent, supply, source, overruled)]

    def _make_due_rolls(self, moving: Intent) -> list[Recorded]:
        span = moving.command.time_taken()
        if span is not None and moving.pin is not None:
            raise BadInput("--roll cannot be used with --on. Use time set first.")
        end = self.state.time.after(moving.pin, span)
        done: list[Recorded] = []
        while waiting := [
            due for due in scheduled(self.state) if due.roll and (due.at is None or due.at <= end)
        ]:
            if len(done) == limits.DUE_ROLLS:
                raise BadInput(
                    f"More than {limits.DUE_ROLLS:,} rolls fall due. Move time on in shorter steps."
                )
            now = self.state.now
            due = min(waiting, key=lambda each: now if each.at is None else each.at)
            assert due.roll is not None
            pin = due.at if due.at is not None and due.at > now else None
            intent = Intent(
                due.roll, pin, pin is not None and span is not None, secret=due.secret or moving.secret
            )
            done.append(self._record(intent, Supply(roll_missing=True), ""))
        return done

    def _record(self, intent: Intent, supply: Supply, source: str, overruled: Json | None = None) -> Recorded:
        state = self.state
        watch = Watch(state, self._watch, None if intent.command.moves_time() else intent.pin, intent.inside)
        entry = decide(state, self.draft.head().number + 1, self._recorded, intent, supply, overruled)
        self._desk.accept(entry)
        self._write(entry, state.now, source, {})
        return Recorded(entry.number, entry, state.now, session_of(entry, state), watch.changes())

    def _write(self, entry: Entry, moment: int, source: str, revision: Json) -> None:
        texts = (
            entry.command_text,
            entry.working_text,
            to_json(entry.effects),
            to_json(revision) if revision else "",
        )
        row = Row(entry.number, self.number, self._recorded, moment, entry.kind, source, *texts)
        self.draft.append([row._replace(hash=link(self.draft.head().hash, row))])

    def _own_entry(self, request: Request) -> Entry:
        """The row of a void, amend, undo or redo, which is no part of the story."""
        note = None if isinstance(request.command, Amend) else request.note
        effects: Json = present(secret=request.secret) | {"events": []}
        number, command = self.draft.head().number + 1, request.command
        return Entry(number, self._recorded, command.stored_name, order_text(command, note), "{}", effects)

    def _correct(self, request: Request, source: str, talk: Conversation) -> Recorded:
        request = replace(request, mode=request.mode or talk.mode, shift=request.shift or talk.shift)
        if request.command.makes_due_rolls():
            raise BadInput(
                "--roll cannot be used in the past. Record this first, then each roll with --on DATE."
            )
        story, own = self.story(), self._own_entry(request)
        editor = Editor(story, self.state, request, talk)
        edit, number, recorded, intent, supply, reworded = editor.plan(own.number, self._recorded)
        overruled = self._overruled_leap(request) if intent else {}
        told: list[Recorded] = []

        def decide_there(state: State) -> Entry:
            watch = Watch(
                state,
                self._watch,
                intent.pin if intent and edit.span is None else None,
                bool(intent and intent.inside),
            )
            if reworded:
                apply(state, entry := reworded)
            else:
                assert intent is not None and supply is not None
                entry = decide(state, number, recorded, intent, supply, overruled)
            told.append(Recorded(own.number, entry, state.now, session_of(entry, state), watch.changes()))
            return entry

        may_roll = request.mode == "recompute" and not request.dry_run
        edit.decide = decide_there if edit.place else None
        done = correct(editor.outline, edit, request.mode, shift=request.shift, may_roll=may_roll)
        result = told[0] if told else Recorded(own.number, own, self.state.now, None, [])
        result.correction, result.net = done, changes(snapshot(self.state), snapshot(done.state))
        refuse_orphans(done, self.state)
        if done.differences and request.mode is None:
            raise NeedsDecision(result, self.state, [*talk.rolled, *(supply.fresh if supply else ())])
        mended = [each for each in done.revision.pop("mended", ()) if each in story.accepted]
        row_entry = own if isinstance(request.command, Revising) else result.entry
        self._write(row_entry, result.moment, source, done.revision | present(mended=mended))
        self._desk = Desk(done.state)
        return result

    def _undo_or_redo(self, request: Request) -> Recorded:
        allowed = {"note", "secret", "dry_run", "json", "file"}
        for name in request.line.texts.keys() - allowed:
            raise BadInput(
                f"{request.command.stored_name} takes no --{name.replace('_', '-')}. Leave it out."
            )
        story, own = self.story(), self._own_entry(request)
        if own.kind == "undo":
            rows = story.latest_batch()
            if rows is None or rows.start == 1:
                raise BadInput(
                    "There is nothing to undo: what began the campaign stays. Use void N or amend N."
                )
            self._write(own, self.state.now, "", {"undo": rows.start})
        else:
            if not story.redoable:
                raise BadInput(
                    "There is nothing to redo. Only an undo can be redone, before anything new is recorded."
                )
            self._write(own, self.state.now, "", {"redo": story.redoable[-1]})
            rows = self.story().latest_batch()
        before = snapshot(self.state)
        self._desk = Desk(replay(self.story()))
        first = row_at(self.draft, rows.start) if rows else None
        net = changes(before, snapshot(self.state))
        return Recorded(own.number, own, self.state.now, None, [], None, net, rows, first and Entry.of(first))
