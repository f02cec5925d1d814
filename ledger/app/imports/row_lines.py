"""A spreadsheet's rows as lines, each with a fingerprint of what it means."""

import json
from collections import Counter
from contextlib import suppress
from typing import NamedTuple

from ledger.app.imports.columns import Target, row_texts
from ledger.app.imports.importing import Importing
from ledger.app.imports.spreadsheets import Cells
from ledger.app.imports.sums import unsigned
from ledger.app.imports.values import COMMAND, Values, params_by_name, values_of_line
from ledger.base.calendars import DAY
from ledger.base.calendars.dates import parse_date
from ledger.base.errors import BadInput
from ledger.base.files import fingerprint
from ledger.base.names import fold, quoted
from ledger.base.texts import read_number
from ledger.model.commands import Typed
from ledger.model.dates import DATE_ORDER, read_date
from ledger.model.params import Param, params_of
from ledger.model.state import State
from ledger.read.viewpoint import StoryPoint, Viewpoint
from ledger.syntax.line import Line
from ledger.syntax.values import read_value

# How a row is recorded, as against what it says. These may differ between two runs of one file.
_MANNER = ("keep", "recompute", "shift", "roll_rest", "force", "secret", "before")
_SECRECY = ("gm_note", "thread", "known_to")


class ImportRow(NamedTuple):
    moment: int
    number: int
    line: Line
    values: Values  # with dates as the file has them
    fingerprint: str
    bare_fingerprint: str  # as a journal has it whose import could not read the _SECRECY columns
    dated: bool  # other than by "today" and its like
    when: str  # the day and session that it would be recorded in; empty if it names its session
    sets_sheet: bool = False  # it says how a character stands, and not what happened


def amount_of(line: Line) -> Param | None:
    return next(
        (each for each in params_of(line.model) if each.kind in (int, Typed.MONEY) and not each.flag), None
    )


class RowReader:
    """Turns rows into lines, against the campaign as it stands before the import."""

    def __init__(
        self,
        work: Importing,
        template: Line,
        negative: Line | None,
        targets: list[Target | None],
        own_date: Param | None,
        session: int | None,
    ) -> None:
        self._state, self._template, self._negative, self._targets = work.state, template, negative, targets
        self._dates = ["on", *([own_date.name] if own_date else [])]
        self._has_date_column = any(target and target.param.name == "on" for target in targets)
        self._seen: Counter[tuple[bool, str]] = Counter()
        self.fed = {COMMAND, *values_of_line(template), *(["session"] if session is not None else [])}
        self.fed |= {
            f"{param.name}.{fold(key)}" if param.key else param.name
            for param, key, _ in filter(None, targets)
        }
        self.fed |= {"secret"} if "known_to" in self.fed else set()
        self._session, self._session_days = session, set()
        if session is not None:
            viewpoint = Viewpoint(work.transaction.snapshot)
            span = viewpoint.span_of(StoryPoint(session=session))
            edges = [span[0]] if work.state.timeline.under_way == session else [span[0], span[-1]]
            self._session_days = {viewpoint.history.placed_at(edge).moment // DAY for edge in edges}

    def read(self, cells: Cells) -> ImportRow:
        if len(cells.texts) > len(self._targets):
            raise BadInput(
                f"{quoted(cells.texts[-1])} stands past the last column. "
                "Give it a header, or put quotes round a cell that holds the separator."
            )
        verb = self._template.model.stored_name.split()[-1]
        line = self._line(row_texts(self._targets, cells.texts, self._state, verb))
        line.require_all()
        if self._has_date_column and "on" not in line.texts:
            raise BadInput('Its date is empty. Fill it in, or write "today".')
        state, values = self._state, values_of_line(line)
        bare = {name: texts for name, texts in line.texts.items() if name not in _SECRECY}
        bare |= {name: texts for name, texts in self._template.texts.items() if name in _SECRECY}
        said = [_meaning(line, state)]
        said.append(said[0] if bare == line.texts else _meaning(Line(line.model, bare), state))
        moment, dated = self._fix_dates(line)
        placed = line.texts.keys() & {"session", "before"}
        if self._session is not None and not placed:
            if "on" not in line.texts:
                said = [f"{meaning} in session {self._session}" for meaning in said]
            if "on" not in line.texts or moment // DAY in self._session_days:
                line.texts["session"] = values["session"] = [str(self._session)]
        whole, without = self._fingerprint(said[0], bare=False), self._fingerprint(said[1], bare=True)
        when = f"{moment // DAY} {'' if dated else state.session}"
        when = "" if line.texts.keys() & {"session", "before"} else when
        return ImportRow(moment, cells.number, line, values, whole, without, dated, when)

    def _fingerprint(self, meaning: str, *, bare: bool) -> str:
        """Two identical rows are two entries."""
        self._seen[bare, meaning] += 1
        return fingerprint("row", f"{meaning} {self._seen[bare, meaning]}")

    def _line(self, texts: dict[str, list[str]]) -> Line:
        template, amount = self._template, amount_of(self._template)
        if amount and amount.name in texts:
            text = texts[amount.name][0]
            text = str(read_number(text, amount.spelling)) if amount.kind is int else text
            negative, size = unsigned(text)
            if self._negative:
                template, texts[amount.name] = self._negative if negative else template, [size]
            elif negative and (name := template.model.stored_name).endswith(" gain"):
                raise BadInput(f'{text} is not a gain. To spend on such rows, use --as "{name}|spend".')
        params = params_by_name(template.model)
        for name in texts.keys() - params.keys():
            raise BadInput(f"{template.model.stored_name} takes no {name}. Empty that cell.")
        for name in texts:
            if params[name].many:
                texts[name] = template.texts.get(name, []) + texts[name]
        return Line(template.model, template.texts | texts)

    def _fix_dates(self, line: Line) -> tuple[int, bool]:
        """Spell dates out, since one without a year would change its meaning as the clock moves.

        It gives the row's moment, and whether any of its dates would mean the same tomorrow.
        """
        state, calendar, moments, dated = self._state, self._state.calendar, [], False
        for name in self._dates:
            if text := line.text(name):
                moment, timed = read_date(text, state)
                line.texts[name] = [calendar.date(moment) + f" {calendar.time(moment)}" * timed]
                moments.append(moment)
                tomorrow = parse_date(text, calendar, state.now + DAY, order=DATE_ORDER.of(state))
                dated |= tomorrow.moment == moment
        return moments[0] if moments else state.now, dated


def _meaning(line: Line, state: State) -> str:
    """The same for a row however its file was saved, sorted or spelled."""
    params, dated = params_by_name(line.model), "on" in line.texts
    said = {
        name: sorted(_plain(params[name], text, state) for text in texts)
        for name, texts in line.texts.items()
        if name not in _MANNER and not (name == "session" and dated)
    }
    return json.dumps([line.model.stored_name, said], sort_keys=True)


def _plain(param: Param, text: str, state: State) -> str:
    with suppress(BadInput):
        if param.kind in (int, bool):
            key, _, value = text.rpartition("=")
            return f"{fold(key)}={read_value(param.kind, value, '', state)}"
        if param.kind is Typed.WHEN:
            # A date that leans on the present would differ from run to run.
            here, far = (parse_date(text, state.calendar, now) for now in (0, 10**8 * DAY))
            if here == far:
                return f"{here.moment}{'T' if here.timed else ''}"
    return fold(text)
