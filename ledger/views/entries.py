"""One entry as JSON."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from ledger.calendars.calendar import time_of_day
from ledger.errors import Missing
from ledger.kernel.events import Answer, Chosen, Drawn, Recalled, Rolled
from ledger.kernel.state import State
from ledger.kernel.supply import label_text
from ledger.story.entry import Entry
from ledger.syntax.answers import answer_values
from ledger.syntax.words import join
from ledger.syntax.writing import command_words, line_words
from ledger.views.changes import Change
from ledger.views.differences import difference_views, heading

if TYPE_CHECKING:
    from ledger.story.batch import Recorded

EntryView = dict[str, Any]
_PUBLIC_FACTS = ("level", "outcome", "total", "successes")
_KINDS = {Rolled: "roll", Drawn: "draw", Chosen: "choice", Recalled: "result"}


def when(view: Mapping[str, Any]) -> str:
    """The date of an entry or of something due, with its time unless that is midnight."""
    return str(view["date"] if view["time"] in ("00:00", None) else f"{view['date']} {view['time']}")


def outcome(view: EntryView) -> str:
    """What came of an entry's roll, if it had one."""
    return next((str(view[key]) for key in ("level", "outcome", "total") if view.get(key) is not None), "")


def _answer(answer: Answer, names: State) -> Mapping[str, object]:
    try:
        label = label_text(answer.label, names)
    except Missing:
        label = answer.label
    view = {"label": label, "kind": _KINDS[type(answer)], "source": getattr(answer, "source", "result")}
    if isinstance(answer, Rolled):
        return view | {"sides": answer.sides, "values": answer.faces}
    return view | {"values": answer_values(answer)}


def _line(entry: Entry, names: State) -> str:
    command = entry.command
    try:
        return join(line_words(command, *command_words(command, names)))
    except Missing:
        return entry.kind


def entry_view(
    entry: Entry,
    moment: int,
    session: int | None,
    changes: list[Change],
    names: State,
    *,
    player: bool = False,
) -> EntryView:
    """Players get no working and no command line: either may quote an NPC's sheet or a secret."""
    order, working = entry.order, {} if player else entry.working
    facts = entry.working.get("facts", {})
    view = {
        "entry": entry.number,
        "date": names.calendar.date(moment),
        "time": time_of_day(moment),
        "session": session,
        "kind": entry.kind,
        "title": heading(entry, session or names.session, names),
        "command": None if player else _line(entry, names),
        "characters": [
            names.characters[who].name for who in sorted(entry.involved) if who in names.characters
        ],
        "working": working.get("lines", []),
        "warnings": working.get("warnings", []),
        "dice": [_answer(answer, names) for answer in entry.answers],
        "changes": changes,
        "note": order.get("note"),
        "secret": entry.secret,
        "force": None if player else order.get("force"),
        "overruled": working.get("overruled", {}),
        "recorded": entry.recorded,
    }
    return view | {
        key: value for key, value in facts.items() if key not in view and (key in _PUBLIC_FACTS or not player)
    }


def recorded_view(recorded: "Recorded", before: State, after: State) -> EntryView:
    """What a recording command prints."""
    view = entry_view(recorded.entry, recorded.moment, recorded.session, recorded.changes, after)
    if recorded.number != recorded.entry.number:
        view |= {"entry": recorded.number, "amends": recorded.entry.number}
    if recorded.correction:
        view["differences"] = difference_views(recorded.correction, before)
        view["unshifted"] = recorded.correction.unshifted
    if recorded.net is not None:
        view["net_changes"] = recorded.net
    if recorded.rows:
        view["entries"] = [recorded.rows[0], recorded.rows[-1]]
        view["subject"] = heading(
            recorded.subject or recorded.entry, max(before.session, after.session), before, after
        )
    return view
