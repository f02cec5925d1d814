"""The story as a script, with every die, that `run` turns into the same state."""

from ledger.base import limits
from ledger.base.calendars import DAY
from ledger.base.calendars.builtin import BUILT_IN
from ledger.base.calendars.calendar import Calendar
from ledger.base.errors import BadInput, LedgerError, Overrulable, Refused
from ledger.base.wording import first_few
from ledger.core.secrets import Reveal
from ledger.model.commands import Command, Typed
from ledger.model.params import renumbered
from ledger.model.state import State
from ledger.model.timeline import Timeline
from ledger.read.audit import decided_again
from ledger.read.viewpoint import Viewpoint
from ledger.store.index.open_campaign import OpenCampaign
from ledger.story.decide import Outcome
from ledger.story.entry import Entry
from ledger.story.regrouping import whose
from ledger.story.titles import title_of
from ledger.syntax.answers import write_answers
from ledger.syntax.catalogue import CATALOGUE
from ledger.syntax.line import Line
from ledger.syntax.words import join
from ledger.syntax.writing import line_of, words_of_line
from ledger.write.transaction import Transaction


def export_play(viewpoint: Viewpoint, character: str | None, *, force: bool) -> str:
    if viewpoint.player or character:
        raise BadInput(
            "A script needs every entry and every sheet to come out the same. "
            "For players or one character, use html, markdown, json or csv."
        )
    writer, differing = _Writer(), []
    for entry, _, outcome, before, state in decided_again(viewpoint):
        if before and not (isinstance(outcome, Entry) and outcome.has_effects_of(entry)):
            differing.append(f"#{entry.number} {title_of(entry, state.session, state)}")
            writer.rehearse()
        writer.write(entry, outcome, state)
    if differing and not force:
        intro = "These entries stand as played, and a script would decide them otherwise (see audit):"
        lines = [intro, *first_few(differing), "Add --force to export it all the same."]
        raise Refused("\n".join(lines), "core.differences")
    return "\n".join(writer.lines) + "\n"


def _calendar_option(calendar: Calendar) -> str:
    for name, make in BUILT_IN.items():
        if make().model_copy(update={"opening_day": calendar.opening_day}) == calendar:
            return name
    return calendar.model_dump_json(exclude_defaults=True)


def _remarks(entry: Entry, outcome: Outcome, state: State) -> dict[str, list[str]]:
    """What the GM said. What was inferred will be again, unless a correction has since taken the reason away."""
    secret, texts = entry.said.secret, entry.remarked(state)
    if secret is None and state.secret and entry.refs and not (isinstance(outcome, Entry) and outcome.refs):
        secret = True
    could_hold_secrets = state.secret or entry.note_refs or entry.consequences
    if secret is None and not could_hold_secrets and entry.working.guesses:
        secret = False  # in a script the player's words would be the GM's, and hide it
    if secret and entry.traits.public and not entry.command.confidants():
        # It can no longer be recorded as a secret, so its note is kept from players instead.
        notes = " ".join([*texts.pop("note", ()), *texts.get("gm_note", ())])
        secret, texts = None, texts | {"gm_note": [notes] * bool(notes), "known_to": []}
    texts["secret"] = [] if secret is None or texts.get("known_to") else ["yes" if secret else "no"]
    return {"force": ["it stood as played"] * isinstance(outcome, Overrulable)} | texts


def entry_words(
    entry: Entry, command: Command, outcome: Outcome, before: Timeline, state: State
) -> list[str]:
    """The line that would record an entry again. `state` is the one after it."""
    if entry.span is not None:
        # Entries inside the span have moved the clock part of the way.
        command = command.model_copy(update={"span": state.now - before.now_of(entry.group)})
    texts, date = line_of(command, state).texts, state.calendar.when(entry.pin or 0)
    if command.claims_name and (renamed := vars(command).get("old")):
        texts["old"] = [(state.characters.get(renamed) or state.world.subjects[renamed]).names[-2][0]]
    if before.others and not before.group_of(whose(entry).cast):
        texts["in_group"] = [entry.group]
    if command.starts_campaign:
        texts |= {"calendar": [_calendar_option(state.calendar)], "date": [date]}
    elif command.pins_date:
        texts["date"] = [state.calendar.when(state.now)]
    elif entry.pin is not None and entry.span is None:
        texts["on"] = [date]
    texts |= write_answers((outcome if isinstance(outcome, Entry) else entry).answers, state)
    return words_of_line(Line(type(command), texts | _remarks(entry, outcome, state)))


class _Writer:
    def __init__(self) -> None:
        self.lines: list[str] = []
        self._written: list[list[str]] = []
        self._numbers: dict[int, int] = {}  # a script numbers its entries afresh
        self._before = Timeline()
        self._rehearsal: Transaction | None = None

    def rehearse(self) -> None:
        """From here the script's state parts from the story's, so each line is tried before it is written."""
        if self._rehearsal is None:
            self._rehearsal = Transaction((blank := OpenCampaign()).latest, blank.chance)
            for words in self._written:
                self._rehearsal.add(self._rehearsal.read(CATALOGUE.parse(words)))

    def write(self, entry: Entry, outcome: Outcome, state: State) -> None:
        pin = None if entry.span is not None or entry.traits.pins_date else entry.pin
        if pin is not None and pin // DAY - self._before.now_of(entry.group) // DAY > limits.DAYS_AHEAD:
            group = ["--group", entry.group] if self._before.others else []
            self._add(["time", "set", state.calendar.when(pin), *group])
        self.lines += [""] * (entry.session_edge == "start")
        self._add(entry_words(entry, self._renumbered(entry.command), outcome, self._before, state))
        self._numbers[entry.number], self._before = len(self._written), state.timeline.model_copy()

    def _renumbered(self, command: Command) -> Command:
        if isinstance(command, Reveal) and command.entry not in self._numbers:
            return command.model_copy(update={"entry": 1})  # its own number would be another secret's by now
        return renumbered(command, lambda number: self._numbers.get(number, number), [Typed.ENTRY])

    def _add(self, words: list[str]) -> None:
        try:
            if self._rehearsal:
                self._rehearsal.add(self._rehearsal.read(CATALOGUE.parse(words)))
        except LedgerError as error:
            self.lines += [f"# This no longer runs: {' '.join(error.message.split())}", f"# {join(words)}"]
        else:
            self.lines.append(join(words))
            self._written.append(words)
