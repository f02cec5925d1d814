"""The story as a script, with every die, that `run` turns into the same state."""

from ledger import limits
from ledger.calendars import DAY
from ledger.calendars.builtin import BUILT_IN
from ledger.calendars.calendar import Calendar
from ledger.core.setup import Init
from ledger.errors import BadInput, LedgerError, Overrulable, Refused
from ledger.journal.chain import Head
from ledger.journal.store import Draft
from ledger.kernel.command import Command, Typed
from ledger.kernel.state import State
from ledger.story.batch import Batch
from ledger.story.deciding import Outcome
from ledger.story.entry import Entry
from ledger.syntax.answers import write_answers
from ledger.syntax.line import Line
from ledger.syntax.params import params_of
from ledger.syntax.words import join
from ledger.syntax.writing import command_words, line_words, option_words
from ledger.views.audit import decided_again
from ledger.views.differences import heading
from ledger.views.vantage import Vantage


def export_play(vantage: Vantage, *, force: bool, character: str | None) -> str:
    if vantage.player or character:
        raise BadInput(
            "A script needs every entry and every sheet to come out the same. "
            "For players or one character, use html, markdown, json or csv."
        )
    writer, differing = _Writer(), []
    for entry, outcome, differs, state in decided_again(vantage):
        if differs:
            differing.append(f"  #{entry.number} {heading(entry, state.session, state)}")
            writer.rehearse()
        writer.write(entry, outcome, state)
    if differing and not force:
        intro = "These entries stand as played, and a script would decide them otherwise (see audit):"
        raise Refused(
            "\n".join([intro, *differing, "Add --force to export it all the same."]), "core.differences"
        )
    return "\n".join(writer.lines) + "\n"


def _calendar_option(calendar: Calendar) -> str:
    for name, make in BUILT_IN.items():
        if make().model_copy(update={"opening_day": calendar.opening_day}) == calendar:
            return name
    return calendar.model_dump_json(exclude_defaults=True)


class _Writer:
    def __init__(self) -> None:
        self.lines: list[str] = []
        self._written: list[list[str]] = []
        self._numbers: dict[int, int] = {}  # a script numbers its entries afresh
        self._now = 0
        self._names: dict[int, str] = {}
        self._rehearsal: Batch | None = None

    def rehearse(self) -> None:
        """From here the script's state parts from the story's, so each line is tried before it is written."""
        if self._rehearsal is None:
            self._rehearsal = Batch(Draft(), Head(), State(), watch=False)
            for words in self._written:
                self._rehearsal.add(Line.parse(words))

    def write(self, entry: Entry, outcome: Outcome, state: State) -> None:
        command, order = self._portable(entry, state), entry.order
        arguments, options = command_words(command, state)
        if entry.kind == "character rename":
            arguments[0] = self._names[entry.effects["cast"][0]]
        date = state.calendar.when(entry.pin or 0)
        if isinstance(command, Init):
            options += ["--calendar", _calendar_option(state.calendar), "--date", date]
        elif command.pins_date:
            arguments = [state.calendar.when(state.now)]
        elif entry.pin is not None and entry.span is None:
            if entry.pin // DAY - self._now // DAY > limits.DAYS_AHEAD:
                self._add(["time", "set", date])
            options += ["--on", date]
        options += write_answers((outcome if isinstance(outcome, Entry) else entry).answers, state)
        force = order.get("force", "it stood as played" if isinstance(outcome, Overrulable) else None)
        for flag, text in (("--note", order.get("note")), ("--force", force)):
            options += option_words(flag, text) if text else []
        self.lines += [""] * (entry.kind == "session start")
        self._add(line_words(command, arguments, options + ["--secret"] * entry.secret))
        self._numbers[entry.number], self._now = len(self._written), state.now
        if entry.kind.startswith("character "):
            self._names = {who: each.name for who, each in state.characters.items()}

    def _portable(self, entry: Entry, state: State) -> Command:
        command = entry.command
        update: dict[str, object] = {}
        for param in params_of(type(command)):
            if param.kind is Typed.ENTRY and (value := getattr(command, param.name)):
                renumbered = [self._numbers.get(each, each) for each in param.members(value, Typed.ENTRY)]
                update[param.name] = renumbered if param.many else renumbered[0]
        if entry.span is not None:
            # Entries inside the span have moved the clock part of the way.
            update["span"] = state.now - self._now
        return command.model_copy(update=update)

    def _add(self, words: list[str]) -> None:
        try:
            if self._rehearsal:
                self._rehearsal.add(Line.parse(words))
        except LedgerError as error:
            self.lines += [f"# This no longer runs: {' '.join(error.message.split())}", f"# {join(words)}"]
        else:
            self.lines.append(join(words))
            self._written.append(words)
