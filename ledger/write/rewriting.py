"""A stretch of the story written anew as lines, and recorded as one correction."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from random import Random

from ledger.base.actions import Action
from ledger.base.errors import BadInput, LedgerError, Missing, Refused
from ledger.base.names import fold
from ledger.core.corrections import Amend, Revising, Void
from ledger.model.answers import AnswerSource, TypedAnswers
from ledger.model.commands import Command
from ledger.model.events import Answer, Chosen, Recalled
from ledger.model.params import cast_of
from ledger.model.state import State
from ledger.story.decide import decide
from ledger.story.entry import Entry, Remarks, Said
from ledger.story.placing import Place
from ledger.story.replay import apply
from ledger.story.splice import in_order
from ledger.syntax.answers import answer_values
from ledger.syntax.line import Line
from ledger.write.corrections import Correcting, Edit
from ledger.write.reading import read_request
from ledger.write.replies import PromptReplies
from ledger.write.requests import Request
from ledger.write.troubles import Trouble, Where

SOURCE = "rewrite"  # begins the source of each row of such a correction


@dataclass(frozen=True)
class Draft:
    """A line and the entry that it stands for. A new line has no entry, and an entry that is left alone no line."""

    where: Where
    line: Line | None
    entry: Entry | None
    untouched: bool = False  # the line is as the ledger printed it


def _answers_apart(given: TypedAnswers, entry: Entry) -> tuple[TypedAnswers, list[Answer]]:
    """What a line says that its entry does not, and the entry's answers that still hold.

    The ledger's own dice hold unless the line gives others, so that mending a script rolls nothing again.
    """
    dice, results, choices = dict(given.dice), dict(given.results), dict(given.choices)
    by_label: dict[tuple[type, str], list[Answer]] = {}
    for answer in entry.all_answers:
        by_label.setdefault(
            (type(answer) if isinstance(answer, Chosen | Recalled) else Answer, answer.label), []
        ).append(answer)
    holding = []
    for (kind, label), answers in by_label.items():
        typed: dict[str, list[str]] | dict[str, str] = (
            results if kind is Recalled else choices if kind is Chosen else dice
        )
        key = "" if "" in typed and label not in typed and kind is Answer else label
        said, values = typed.get(key), [value.lower() for each in answers for value in answer_values(each)]
        if said is None:
            holding += [each for each in answers if getattr(each, "source", "typed") == "ledger"]
        elif [each.lower() for each in ([said] if isinstance(said, str) else said)] == values:
            holding += answers
            del typed[key]
    return replace(given, dice=dice, results=results, choices=choices), holding


def plays_the_same(request: Request, command: Command, entry: Entry, state: State) -> bool:
    """Whether a line has an entry's command and dice."""
    if command.stored_name != entry.kind or request.remarks.force != entry.remarks.force:
        return False
    other, holding = _answers_apart(request.answers, entry)
    with suppress(LedgerError):
        command = command if command == entry.command else command.resolve(state)
    same_dice = not (other.dice or other.results or other.choices) and len(holding) == len(entry.all_answers)
    return same_dice and command.meant_fields() == entry.command.meant_fields()


def remarks_the_same(request: Request, entry: Entry) -> bool:
    def meant(remarks: Remarks, said: Said) -> object:
        return remarks.note, remarks.gm_note, fold(remarks.thread or ""), said.secret, [*said.known_to]

    return meant(request.remarks, request.said) == meant(entry.remarks, entry.said)


class Rewriting(Correcting):
    """Each line is read as a script would read it at that place. Only the story as it ends up is checked."""

    def lay_out(
        self,
        positions: range,
        drafts: Sequence[Draft],
        entry_numbered: Callable[[int], Entry],
        *,
        printed: bool,
        shift: bool,
    ) -> list[Trouble]:
        """In `printed` lines a `time advance` is what is left of its span after the entries inside it."""
        history = self._history
        block = history.block_before_span(min(history.block_at(positions.start), len(history.blocks) - 1))
        self._reach(block)
        start, stop = (each - history.start_of(block) for each in (positions.start, positions.stop))
        old = self._splice.stretch
        self._index = {entry.number: index for index, entry in enumerate(old.entries[start:stop], start)}
        self._staying = in_order([self._index[each.entry.number] for each in drafts if each.entry])
        self._names = history.state_at(positions.start)
        self._printed, self._entry_numbered = printed, entry_numbered
        self._added: list[Edit] = []
        self._amended: list[Edit] = []
        laid: list[Entry] = []
        troubles: list[Trouble] = []
        for draft in drafts:
            try:
                laid.append(self._lay(draft))
            except (BadInput, Refused) as error:
                troubles.append((draft.where, error))
                if draft.entry:
                    laid.append(self._follow(draft.entry))
        gone = self._index.keys() - {entry.number for entry in laid}
        if 1 in gone or (1 in self._index and laid[0].number != 1):
            raise BadInput("The script must still begin with its init.")
        voided = (Edit(Request(Void(number=number)), 0, old=number) for number in sorted(gone))
        self.edits = [*self._added, *self._amended, *voided]
        for row, edit in enumerate(self.edits, history.outline.head.number + 1):
            edit.number = row
        try:
            self._splice.rewrite(range(start, stop), laid, self.edits, shift=shift)
        except Refused:
            if not troubles:
                raise
            self.edits = []
        return troubles

    def _lay(self, draft: Draft) -> Entry:
        names, entry = self._names, draft.entry
        if draft.line is None:
            assert entry is not None
            return self._follow(entry)
        try:
            request = read_request(draft.line, names, self._entry_numbered)
        except BadInput:
            if entry and draft.untouched and self._index[entry.number] in self._staying:
                return self._follow(entry)  # it stands as played, though what it names has gone
            raise
        command = request.command
        if isinstance(command, Revising) or (request.before, request.session) != (None, None):
            raise BadInput(
                "Here a line goes where it stands. Move, change or delete lines, or record this by itself."
            )
        group = request.whose(command).group_at(names.timeline)
        clock = names.timeline.clocks[group]
        if request.on and request.on.last < clock.now:
            when = names.calendar.when
            raise BadInput(
                f"By this line it is {when(clock.now)}, so it cannot be {when(request.on.moment)}. "
                "Move it up, or mend a date."
            )
        pin, span = request.on.seen_from(clock.now) if request.on else None, command.time_taken()
        if self._printed and span is not None and pin is None and clock.span_start is not None:
            command = command.model_copy(update={"span": span + clock.now - clock.span_start})
        names_no_more = entry and set(cast_of(command)) <= {*entry.involved, *cast_of(entry.command)}
        if entry and names_no_more and self._index[entry.number] in self._staying:
            was = self._splice.stretch.readings[self._index[entry.number]].clocks.get(entry.group)
            if draft.untouched and was and (was[:2], entry.group) == (clock[:2], group):
                return self._follow(entry)
            placed_alike = (entry.pin, entry.span, entry.group) == (pin, command.time_taken(), group)
            placed_alike &= not entry.inside
            if placed_alike and (draft.untouched or plays_the_same(request, command, entry, names)):
                if not (draft.untouched or remarks_the_same(request, entry)):
                    patch = request.amending(Amend(number=entry.number), replaces=False)
                    self._amended.append(
                        edit := Edit(patch, entry.number, where=draft.where, old=entry.number)
                    )
                    self._rewording(edit, entry, request.intent())
                    entry = edit.new or entry
                return self._follow(entry)
        return self._write(draft, replace(request, command=command), Place(0, pin, False, group))

    def _follow(self, entry: Entry) -> Entry:
        with suppress(Missing):
            apply(self._names, entry)
        return entry

    def _write(self, draft: Draft, request: Request, place: Place) -> Entry:
        command, old = request.command, draft.entry
        if command.makes_due_rolls():
            raise BadInput(
                "--roll cannot be used in the past. Leave it out, and write each roll with --on DATE."
            )
        if command.starts_campaign:
            raise BadInput("An init cannot be written anew here.").offering(
                Action("Change it", "amend", {"number": 1})
            )
        holding: list[Answer] = []
        if old and old.kind == command.stored_name:
            answers, holding = _answers_apart(request.answers, old)
            request = replace(request, answers=answers)
        number = old.number if old else self._history.outline.head.number + len(self._added) + 1
        asked = request.amending(Amend(number=number), replaces=True) if old else request
        moves = old is None or self._index[number] not in self._staying
        edit = Edit(asked, number, where=draft.where, old=number if old else None, moves=moves)
        edit.answers = PromptReplies().answer_source(request, Random(f"{self._seed} row {number}"), holding)
        self._deciding(edit, number, old.recorded if old else self._stamp, request.intent(), place)
        assert edit.new
        # Later lines need only the names and the clocks.
        if command.claims_name:
            intent = replace(request.intent(), pin=place.pin, group=place.group)
            decide(self._names, number, "", intent, AnswerSource(chance=Random(0)))
        else:
            self._follow(edit.new)
        (self._amended if old else self._added).append(edit)
        return edit.new
