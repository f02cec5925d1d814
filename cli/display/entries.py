"""Entries: in brief for the log, and in full with the working that a GM can check against the book."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from rich.console import RenderableType
from rich.text import Text

from cli.display.parts import Grid, indented, text
from ledger.kernel.state import State
from ledger.views.changes import Change, by_owner
from ledger.views.entries import EntryView, outcome, when
from ledger.wording import counted, listed

_SOURCES = {"ledger": "Rolled by the ledger", "typed": "Dice", "result": "Known by result"}
_STANDINGS = {
    "kept": "stands as played",
    "refused": "now refused; stands as played",
    "lacks dice": "lacks a die",
}


def _marks(view: EntryView) -> str:
    marks = ["secret"] * view["secret"] + ["overruled"] * bool(view["overruled"])
    if view.get("status", "standing") != "standing":
        marks.append(view["status"] + (f" by #{view['corrected_by']}" if view["corrected_by"] else ""))
    return f"  ({', '.join(marks)})" if marks else ""


def answer_lines(view: EntryView) -> Iterator[str]:
    by_heading: dict[str, dict[str, list[str]]] = {}
    for answer in view["dice"]:
        heading = _SOURCES[answer["source"]]
        if answer["kind"] == "choice":
            heading = "Chosen" if answer["source"] == "typed" else "By default"
        elif answer["kind"] == "draw":
            heading = "Cards" if answer["source"] == "typed" else "Drawn by the ledger"
        by_heading.setdefault(heading, {}).setdefault(answer["label"], []).extend(map(str, answer["values"]))
    for heading, labels in by_heading.items():
        yield f"{heading}: {' '.join(label + '=' + ','.join(values) for label, values in labels.items())}"


def change_lines(changes: Iterable[Change]) -> list[RenderableType]:
    return [indented(text((line, "green"))) for line in by_owner(changes)]


def in_full(view: EntryView) -> list[RenderableType]:
    number = f"#{view['entry']} amends #{view['amends']}" if "amends" in view else f"#{view['entry']}"
    lines = [text(line) for line in view["working"]] + [text((line, "dim")) for line in answer_lines(view)]
    lines += [text((f"! {line}", "yellow")) for line in view["warnings"]]
    lines += [
        text((f"Overruled ({view['force']}): {message}", "yellow")) for message in view["overruled"].values()
    ]
    lines += [text((f"Note: {view['note']}", "italic"))] if view["note"] else []
    head = text((number, "bold"), f"  {when(view)}  ", (view["title"], "bold"), (_marks(view), "yellow"))
    return [head, *map(indented, lines), *change_lines(view["changes"])]


def in_brief(view: EntryView, number_width: int, date_width: int) -> Iterator[tuple[str, Text]]:
    """Lines as a margin and the text beside it."""
    margin = f"{'#' + str(view['entry']):>{number_width}}  {when(view):<{date_width}}  "
    title = ": ".join(filter(None, (view["title"], outcome(view))))
    style = "" if view.get("status", "standing") == "standing" else "dim"
    yield margin, text((title, style), (_marks(view), "yellow"))
    details = [(line, "green") for line in by_owner(view["changes"])]
    for detail in details + [(f"Note: {view['note']}", "italic")] * bool(view["note"]):
        yield " " * (len(margin) + 2), text(detail)


def contrasts(heading: str, played: list[str], now: list[str]) -> list[RenderableType]:
    rows = [
        (text((word if not index else "", "dim")), line)
        for word, lines in (("played", played), ("now", now))
        for index, line in enumerate(lines)
    ]
    return [indented(text(heading)), *([indented(Grid(rows), 4)] if rows else [])]


def _consequences(view: EntryView) -> list[RenderableType]:
    parts: list[RenderableType] = []
    preview = view.get("preview", False)
    if "differences" in view:
        count = sum(len(each["entries"]) for each in view["differences"])
        verb = "would differ" if preview or view.get("dry_run") else "differ" + "s" * (count == 1)
        parts += [
            "",
            text(
                (
                    f"{counted(count, 'later entry', 'later entries')} {verb}:"
                    if count
                    else "No later entry differs.",
                    "bold",
                )
            ),
        ]
        for each in view["differences"]:
            first, last = each["entries"][0], each["entries"][-1]
            standing = (
                f" ({_STANDINGS[each['standing']]})" if each["standing"] in _STANDINGS and not preview else ""
            )
            parts += contrasts(
                f"#{first}{'' if first == last else f' to #{last}'}, {each['title']}{standing}",
                each["played"],
                each["now"],
            )
    if view.get("unshifted"):
        numbers = listed(f"#{number}" for number in view["unshifted"])
        parts.append(
            text(
                (
                    f"! --shift does not move the dates given inside {numbers}. Amend any that should move.",
                    "yellow",
                )
            )
        )
    if "net_changes" in view:
        heading = "Net change with --recompute:" if preview else "Net change:"
        parts += (
            [text((heading, "bold")), *change_lines(view["net_changes"])]
            if view["net_changes"]
            else [text(f"No sheet changes{' with --recompute' * preview}.")]
        )
    return parts


def receipt(view: EntryView, state: State | None) -> list[RenderableType]:
    """What a recording command prints. `state` is the present, if the entry was recorded."""
    parts = [part for each in (*view.get("rolls", ()), view) for part in in_full(each)]
    if "entries" in view:
        first, last = view["entries"]
        verb = "Took back" if view["kind"] == "undo" else "Restored"
        parts.append(
            indented(text(f"{verb} #{first}{'' if first == last else f' to #{last}'}: {view['subject']}"))
        )
    if "differences" in view and view["kind"] != "void":
        parts.append(
            indented(
                text(
                    "It falls between sessions."
                    if view["session"] is None
                    else f"It falls in session {view['session']}."
                )
            )
        )
    parts += _consequences(view)
    if "seal" in view:
        parts.append(
            indented(text("Seal: ", (view["seal"], "bold"), " (players can keep it, for verify --seal)"))
        )
    if "file" in view:
        parts.append(indented(text(f"The journal is {view['file']}. Next: campaign character add NAME")))
    if view.get("dry_run"):
        parts.append(text(("Dry run: nothing was recorded.", "yellow")))
    elif state and view["kind"] in ("time advance", "time set"):
        from cli.display.sheets import due_now

        parts += due_now(state)
    return parts


def batch_summary(done: Mapping[str, Any]) -> list[RenderableType]:
    """What a script or an import came to."""
    first, last = done["entries"]
    verb = "Would record" if done["dry_run"] else "Recorded"
    numbers = f" (#{first}{'' if first == last else f' to #{last}'})" if last >= first else ""
    place = f" in {done['file']}" if "file" in done else ""
    head = f"{verb} {counted(last - first + 1, 'entry', 'entries')}{numbers}{place}. It is {done['date']}."
    warnings = [indented(text((f"! {line}", "yellow"))) for line in done["warnings"]]
    # A whole new campaign is better read with show than as one long list of changes.
    changes = (
        change_lines(done["net_changes"])
        if first > 1
        else [text("See it with: campaign show")] * ("file" in done)
    )
    return [text((head, "bold")), *warnings, *changes]
