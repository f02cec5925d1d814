"""A recording command's line, read against the campaign as it stands."""

import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Any

from ledger.base import limits
from ledger.base.calendars import DAY
from ledger.base.calendars.builtin import BUILT_IN
from ledger.base.calendars.calendar import Calendar
from ledger.base.calendars.dates import Stated, parse_date
from ledger.base.calendars.files import read_calendar
from ledger.base.errors import BadInput, no_campaign
from ledger.base.names import fold, match, quoted
from ledger.core.corrections import Amend, Revising, Void
from ledger.model import registry
from ledger.model.answers import TypedAnswers
from ledger.model.commands import Command, Typed
from ledger.model.dates import read_date
from ledger.model.params import cast_of, params_of, values_of
from ledger.model.state import State
from ledger.story.decide import Intent
from ledger.story.entry import UNSAID, Entry, Said
from ledger.story.placing import Whose
from ledger.story.splice import Mode
from ledger.syntax.answers import read_answers
from ledger.syntax.catalogue import CATALOGUE
from ledger.syntax.line import Line
from ledger.syntax.options import ANSWERING, RECORDING
from ledger.syntax.values import read_param, read_path, read_value
from ledger.syntax.words import split
from ledger.syntax.writing import command_words, line_words

_OPTIONS = {param.name: param for param in RECORDING}
_REMARKS = {"note", "gm note", "thread"}
_PLAIN = (
    "gm_note",
    "thread",
    "known_to",
    "in_group",
    "before",
    "session",
    "shift",
    "note",
    "secret",
    "force",
    "roll_rest",
    "ask",
    "dry_run",
    "keep",
    "recompute",
)


@dataclass(frozen=True)
class Request:
    command: Command
    answers: TypedAnswers = field(default_factory=TypedAnswers)
    replacement: Command | None = None  # what an amended entry is to become
    on: Stated | None = None
    before: int | None = None
    session: int | None = None
    mode: Mode | None = None
    shift: bool = False
    note: str | None = None
    gm_note: str | None = None
    thread: str | None = None
    secret: bool | None = None
    known_to: Sequence[int] = ()
    in_group: str | None = None
    force: str | None = None
    roll_rest: bool = False
    ask: bool = False
    dry_run: bool = False
    voids: Sequence[int] = ()  # all the entries of a void, the latest first
    source: str = ""  # the script or imported row that it came from

    @property
    def is_placed(self) -> bool:
        return (self.on, self.before, self.session) != (None, None, None)

    @property
    def decides_anew(self) -> bool:
        """Whether an amendment changes more than remarks."""
        given = (
            self.replacement,
            self.force,
            self.roll_rest,
            self.ask,
            self.in_group,
            self.mode == "recompute",
        )
        return any(given) or self.is_placed or self.answers != TypedAnswers() or bool(self.cleared - _REMARKS)

    @property
    def cleared(self) -> set[str]:
        """What an amendment takes off its entry: remarks, `force`, and dice by their label."""
        if not isinstance(amend := self.command, Amend):
            return set()
        return {*map(fold, amend.clear), *(("note", "gm note") if amend.no_note else ())}

    @property
    def said(self) -> Said:
        known_to = list(dict.fromkeys([*self.known_to, *(self.replacement or self.command).confidants()]))
        return Said(True, known_to) if known_to else Said(self.secret)

    def whose(self, command: Command) -> Whose:
        return Whose(() if command.crosses_groups else cast_of(command), self.in_group)

    def amending(self, was: Intent) -> Intent:
        """Each remark is set, cleared or left."""
        kept = {
            name: None if fold(name) in self.cleared else getattr(was, name)
            for name in ("note", "gm_note", "thread", "force")
        }
        said = was.said if self.said == UNSAID else self.said
        remarks: dict[str, Any] = {name: getattr(self, name) or text for name, text in kept.items()}
        return Intent(self.replacement or was.command, said=said, **remarks)

    def intent(self) -> Intent:
        return Intent(
            self.command,
            note=self.note,
            said=self.said,
            force=self.force,
            gm_note=self.gm_note,
            thread=self.thread,
        )


def read_request(
    line: Line, state: State, entry_numbered: Callable[[int], Entry], source: str = ""
) -> Request:
    model = line.model
    assert issubclass(model, Command)
    if not state.title and not model.starts_campaign:
        raise no_campaign()
    if issubclass(model, Revising):
        _refuse_idle(line, model)
    if model is Amend or line.texts.keys() & {"on", "before", "session"}:
        state = state.model_copy(update={"looks_back": True})
    if model is Void:
        voids = _entries_listed([*line.texts.get("number", ()), *line.texts.get("more", ())], entry_numbered)
        one = Line(Void, line.texts | {"number": [str(number) for number in voids[:1]], "more": []})
        return replace(_read(one, model, model, state, source), voids=voids)
    if model is not Amend:
        request = _read(line, model, model, state, source)
        _refuse_unkept_secret(request, request.command, state)
        if not registry.game_of(model.stored_name) and not issubclass(model, Revising):
            for number in values_of(request.command, Typed.ENTRY):
                entry_numbered(number)  # refuses one that is not in the story
        return request
    amend: Amend = line.build(state)
    old = entry_numbered(amend.number)
    prose = not registry.game_of(old.kind) and old.traits.narrative_field
    if amend.replacement and amend.change:
        raise BadInput("--with and --change cannot be used together. Choose one.")
    if amend.replacement:
        inner = _replacement(CATALOGUE.parse(split(amend.replacement, comments=False)), line)
    elif amend.change or (prose and "note" in line.texts):
        inner = _replacement(_changed(old, amend.change or "", state), line)
        if prose and "note" in inner.texts:
            inner.texts[prose] = inner.texts.pop("note")
    else:
        request = _read(line, model, old.traits, state, source)
        if request.secret or request.known_to:
            _refuse_unkept_secret(request, old.command, state)
        return request
    assert issubclass(inner.model, Command)
    request = _read(inner, inner.model, inner.model, state, source)
    _refuse_unkept_secret(request, request.command, state)
    return replace(request, command=amend, replacement=request.command)


def _refuse_unkept_secret(request: Request, command: Command, state: State) -> None:
    if not command.public:
        return
    if (request.secret or request.known_to) and not (
        command.confidants() and {*request.known_to} <= {*command.confidants()}
    ):
        raise BadInput(
            f"Everyone sees what {command.stored_name} does, so it cannot be secret. "
            "Leave out --secret and --known-to, and put words for you alone in --gm-note."
        )
    hidden = [each.name for each in map(state.character, request.whose(command).cast) if each.secret]
    if hidden and request.secret is None:
        raise BadInput(
            f"Everyone sees what {command.stored_name} does, and {hidden[0]} is secret. "
            'Reveal them first, or add --no-secret for players to read "someone".'
        )


def _refuse_idle(line: Line, model: type[Revising]) -> None:
    if not model.asks_as_another:
        for name in line.texts.keys() & {
            *model.refused_options,
            *(each.name for each in ANSWERING if each.many),
        }:
            raise BadInput(f"{model.stored_name} takes no {_OPTIONS[name].flag}. Leave it out.")


def _entries_listed(texts: Sequence[str], entry_numbered: Callable[[int], Entry]) -> list[int]:
    """A range passes over the numbers that are not in the story."""
    numbers: set[int] = set()
    for text in texts:
        if not (ends := re.fullmatch(r"#?(\d{1,12})[-–]#?(\d{1,12})", text)):
            numbers.add(read_value(Typed.ENTRY, text.rstrip(","), "NUMBER", None))
            continue
        wanted, found = range(int(ends[1]), int(ends[2]) + 1), set()
        if not 0 < len(wanted) <= limits.COUNT:
            raise BadInput(f"{text} is no range of 1 to {limits.COUNT:,} entries. Write it like 31-35.")
        for number in wanted:
            with suppress(BadInput):
                found.add(entry_numbered(number).number)
        numbers |= found or {wanted[0]}
    return sorted(numbers, reverse=True)


def _changed(old: Entry, options: str, state: State) -> Line:
    """An entry's own line with some options replaced. Of `KEY=VALUE` options, only the keys given are."""
    line = CATALOGUE.parse(line_words(old.command, *command_words(old.command, state)), partial=True)
    keyed = {param.name for param in params_of(line.model) if param.key}
    if any(word and not word.startswith("-") for word in split(options, comments=False)[:1]):
        raise BadInput(
            '--change takes options, such as "--fp 2". To change an argument, give the whole command with --with.'
        )
    for name, texts in Line.parse(line.model, split(options, comments=False), partial=True).texts.items():
        line.texts[name] = [*line.texts.get(name, ()), *texts] if name in keyed else texts
    return line


def _replacement(line: Line, outer: Line) -> Line:
    """Options may stand inside `--with` or beside it."""
    if not issubclass(line.model, Command) or issubclass(line.model, Revising):
        raise BadInput(
            f"An entry cannot become {line.model.stored_name}. Give --with a command that records play."
        )
    for name in line.texts.keys() & {"keep", "recompute", "shift", "dry_run", "file"}:
        raise BadInput(f"Put {_OPTIONS[name].flag} outside the quotes of --with.")
    line.texts |= {name: texts for name, texts in outer.texts.items() if name in _OPTIONS}
    return line


def _read(line: Line, model: type[Command], asking: type[Command], state: State, source: str) -> Request:
    options = {
        name: read_param(_OPTIONS[name], texts, state) for name, texts in line.texts.items() if name in _PLAIN
    }
    for one, other in (("keep", "recompute"), ("before", "session")):
        if one in options and other in options:
            raise BadInput(f"--{one} and --{other} cannot be used together. Choose one.")
    if options.get("known_to") and options.get("secret") is False:
        raise BadInput("--known-to and --no-secret cannot be used together. Choose one.")
    state = _by_own_clock(line, model, state, options.get("in_group"))
    keep, recompute = options.pop("keep", False), options.pop("recompute", False)
    state = state.model_copy(update={"looks_ahead": True}) if model.looks_ahead else state
    date, calendar, now = line.text("on"), state.calendar, state.now
    filled: dict[str, Any] = {}
    if model.starts_campaign:
        calendar = state.calendar if state.title and "calendar" not in line.texts else _calendar(line)
        now = state.now if state.title else calendar.opening_day * DAY
        filled = {"definition": calendar, "calendar": None, "encoding": None}
    if model.pins_date:
        if date and "date" in line.texts:
            raise BadInput(f"{model.stored_name} has a date of its own. Leave out --on.")
        date = line.text("date") or date or (None if state.title else f"today {calendar.opening_time}")
        if date is None and not model.starts_campaign:
            raise BadInput(f"{model.stored_name} needs a DATE. For example: {model.example}")
        filled["date"] = None
    if date is not None and (model.starts_campaign or asking.starts_campaign):
        on: Stated | None = parse_date(date, calendar, now, opening=True)
    else:
        on = None if date is None else read_date(date, state, ahead=model.looks_ahead and model.pins_date)
    return Request(
        line.build(state, **filled),
        on=on,
        answers=read_answers(line.texts, asking, state),
        mode="keep" if keep else "recompute" if recompute else None,
        source=source,
        **options,
    )


def _by_own_clock(line: Line, model: type[Command], state: State, group: str | None) -> State:
    """`today` and a date without a year go by the clock of the entry's group."""
    if not state.timeline.others:
        return state
    cast = () if model.crosses_groups or model.starts_campaign else cast_of(line.build(state))
    return state.by_clock_of(Whose(cast, group).pc(state.timeline))


def _calendar(line: Line) -> Calendar:
    name = line.text("calendar")
    if name is None:
        played = (
            registry.game(game)
            for each in line.texts.get("game", ())
            if (game := match(each, registry.names()))
        )
        name = next((game.calendar for game in played if game.calendar), "days")
    if fold(name) in BUILT_IN:
        return BUILT_IN[fold(name)]()
    if not name.lstrip().startswith("{") and not read_path(name[:250]).exists():
        raise BadInput(
            f"The calendar {quoted(name)} is neither tuzyn, gregorian nor days, nor a file that exists."
        )
    return read_calendar(
        name if name.lstrip().startswith("{") else str(read_path(name)), line.text("encoding")
    )
