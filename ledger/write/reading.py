"""A recording command's line, read against the campaign as it stands."""

import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any

from ledger.base import limits
from ledger.base.calendars import DAY
from ledger.base.calendars.builtin import BUILT_IN
from ledger.base.calendars.calendar import Calendar
from ledger.base.calendars.dates import Stated, parse_date
from ledger.base.calendars.files import read_calendar
from ledger.base.errors import BadInput, no_campaign, refuse_together
from ledger.base.names import fold, match, quoted
from ledger.base.prose import split_secrets
from ledger.core.corrections import Amend, Revising, Void
from ledger.model import registry
from ledger.model.commands import Command, Typed
from ledger.model.dates import read_date
from ledger.model.params import cast_of, params_of, values_of
from ledger.model.state import State
from ledger.story.entry import Entry, Remarks
from ledger.story.placing import Whose
from ledger.syntax.answers import read_answers
from ledger.syntax.catalogue import CATALOGUE
from ledger.syntax.line import Line
from ledger.syntax.options import ANSWERING, CORRECTING, PLACING, RECORDING, REMARKING
from ledger.syntax.values import read_param, read_path, read_value
from ledger.syntax.words import split
from ledger.syntax.writing import line_of
from ledger.write.requests import Patch, Request

_OPTIONS = {param.name: param for param in RECORDING}
_PLAIN = {param.name for param in (*PLACING, *CORRECTING, *REMARKING)} - {"on"} | {"roll_rest", "ask"}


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
        state = state.looking_back()
    if model is Void:
        voids = _entries_listed([*line.texts.get("number", ()), *line.texts.get("more", ())], entry_numbered)
        one = Line(Void, line.texts | {"number": [str(number) for number in voids[:1]], "more": []})
        return replace(_read(one, model, model, state, source), voids=voids)
    if model is Amend:
        return _read_patch(line, state, entry_numbered, source)
    request = _read(line, model, model, state, source)
    _refuse_unkept_secret(request, request.command, state)
    if not registry.game_of(model.stored_name) and not issubclass(model, Revising):
        for number in values_of(request.command, Typed.ENTRY):
            entry_numbered(number)  # refuses one that is not in the story
    return request


def _read_patch(line: Line, state: State, entry_numbered: Callable[[int], Entry], source: str) -> Patch:
    amend: Amend = line.build(state)
    old = entry_numbered(amend.number)
    if (inner := _becomes(line, amend, old, state)) is None:
        request = _read(line, Amend, old.traits, state, source)
        if request.secret or request.known_to:
            _refuse_unkept_secret(request, old.command, state)
    else:
        assert issubclass(inner.model, Command)
        request = _read(inner, inner.model, inner.model, state, source)
        _refuse_unkept_secret(request, request.command, state)
    return request.amending(amend, replaces=inner is not None)


def _becomes(line: Line, amend: Amend, old: Entry, state: State) -> Line | None:
    """The line that an entry is to have, unless it keeps its command."""
    refuse_together(with_=amend.replacement, change=amend.change)
    if line.becomes:
        return _replacement(line.becomes, line)
    if amend.replacement:
        return _replacement(CATALOGUE.parse(split(amend.replacement, comments=False)), line)
    prose = not registry.game_of(old.kind) and old.traits.narrative_field
    if not amend.change and not (prose and "note" in line.texts):
        return None
    inner = _replacement(_changed(old, amend.change or "", state), line)
    if prose and "note" in inner.texts:
        inner.texts[prose] = inner.texts.pop("note")
    return inner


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
    answers = () if model.asks_as_another else (each.name for each in ANSWERING if each.many)
    for name in line.texts.keys() & {*model.refused_options, *answers}:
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
    line = line_of(old.command, state)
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
    return Line(
        line.model, line.texts | {name: texts for name, texts in outer.texts.items() if name in _OPTIONS}
    )


def _read(line: Line, model: type[Command], asking: type[Command], state: State, source: str) -> Request:
    line = _secrets_apart(line, model.narrative_field)
    options = {
        name: read_param(_OPTIONS[name], texts, state) for name, texts in line.texts.items() if name in _PLAIN
    }
    if len(options) > 1:
        refuse_together(keep="keep" in options, recompute="recompute" in options)
        refuse_together(before="before" in options, session="session" in options)
        refuse_together(known_to=options.get("known_to"), no_secret=options.get("secret") is False)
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
        remarks=Remarks._make(options.pop(name, None) for name in Remarks._fields),
        on=on,
        answers=read_answers(line.texts, asking, state),
        mode="keep" if keep else "recompute" if recompute else None,
        source=source,
        **options,
    )


def _secrets_apart(line: Line, narrative: str) -> Line:
    """A note's comments and secret callouts become its GM's note, so that they never share a field with open words."""
    texts = dict(line.texts)
    for name in filter(line.text, (narrative, "note")):
        words, aside = split_secrets(line.texts[name][-1])
        if name == narrative and aside and not words:
            texts |= {name: [aside], "secret": ["yes"]}
        elif aside:
            gm_note = "\n\n".join([*texts.get("gm_note", ())[-1:], aside])
            texts |= {name: [words] * bool(words), "gm_note": [gm_note]}
    return Line(line.model, {name: given for name, given in texts.items() if given or name != "note"})


def _by_own_clock(line: Line, model: type[Command], state: State, group: str | None) -> State:
    """`today` and a date without a year go by the clock of the entry's group."""
    if not state.timeline.others:
        return state
    cast = () if model.crosses_groups or model.starts_campaign else cast_of(line.build(state))
    return state.by_clock_of(Whose(cast, group).pc(state.timeline))


def _calendar(line: Line) -> Calendar:
    name = line.text("calendar")
    if name is None:
        played = filter(None, (match(each, registry.names()) for each in line.texts.get("game", ())))
        name = next(filter(None, (registry.game(game).calendar for game in played)), "days")
    if fold(name) in BUILT_IN:
        return BUILT_IN[fold(name)]()
    if name.lstrip().startswith("{"):
        return read_calendar(name)
    if not read_path(name[:250]).exists():
        raise BadInput(
            f"The calendar {quoted(name)} is neither tuzyn, gregorian nor days, nor a file that exists."
        )
    return read_calendar(str(read_path(name)), line.text("encoding"))
