"""The party at a glance, one character's sheets, and what is due."""

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

from rich.console import RenderableType
from rich.rule import Rule
from rich.text import Text

from cli.display.parts import Grid, indented, row_value, text
from cli.terminal import UNBROKEN_SPACE
from ledger.kernel.state import Character, Row, State
from ledger.views.sheets import sections

if TYPE_CHECKING:
    from ledger.views.due import DueView


def _banner(name: str, state: State) -> Rule:
    session = (
        f"session {state.session}"
        if state.in_session
        else f"after session {state.session}"
        if state.session > 0
        else ""
    )
    words = " · ".join(filter(None, (state.calendar.when(state.now), session)))
    return Rule(text((name, "bold"), f" · {words}"), align="left", style="dim")


def role(character: Character) -> str:
    marks = [
        word
        for word, holds in (
            ("NPC", character.npc),
            ("secret", character.secret),
            ("retired", character.retired),
        )
        if holds
    ]
    return f" ({', '.join(marks)})" if marks else ""


def _sections(found: Iterable[tuple[str, list[Row]]]) -> list[RenderableType]:
    return [
        part
        for title, rows in found
        for part in (
            "",
            text((title, "bold")),
            indented(Grid((text((row.label, "dim")), row_value(row)) for row in rows)),
        )
    ]


def sheet(state: State, character: Character) -> list[RenderableType]:
    body = [] if character.unseen else _sections(sections(state, character))
    empty = (
        "Players cannot see this sheet."
        if character.unseen
        else "No sheet yet. Make one with: campaign GAME sheet NAME"
    )
    return [_banner(character.name + role(character), state), *(body or [text(empty)])]


def party(state: State) -> list[RenderableType]:
    rows = []
    seen = [each for each in state.characters.values() if not each.unseen]
    for character in sorted((each for each in seen if not each.retired), key=lambda each: each.npc):
        name = text((character.name, "bold"), (role(character), "dim"))
        lines = [
            Text("   ").join(_headline(row) for row in headlines)
            for _, found in sections(state, character)
            if (headlines := [row for row in found if row.headline])
        ]
        rows += [(Text() if index else name, line) for index, line in enumerate(lines or [Text()])]
    parts = [
        _banner(state.title, state),
        Grid(rows) if rows else text("No characters yet. Add one with: campaign character add NAME"),
    ]
    if retired := [each.name for each in seen if each.retired]:
        parts.append(text((f"Retired: {', '.join(retired)}", "dim")))
    return parts + _sections(sections(state, None))


def _headline(row: Row) -> Text:
    """A line of headlines should wrap between them, or failing that in a long one's text."""
    item = text((f"{row.label} ", "dim")) + row_value(row)
    whole = len(item) if item.cell_len < 40 else len(item) - len(row.text) - 1
    item.plain = item.plain[:whole].replace(" ", UNBROKEN_SPACE) + item.plain[whole:]
    return item


def due_list(found: Sequence["DueView"]) -> list[RenderableType]:
    from ledger.views.entries import when

    parts: list[RenderableType] = []
    for title, now in (("Due now", True), ("Coming", False)):
        rows = []
        for each in (each for each in found if each["now"] == now):
            named = each["character"] and each["character"] not in each["text"]
            what = text(f"{each['character']}: " if named else "", each["text"])
            if each["roll"] and now:
                what += text((f"\ncampaign {each['roll']}", "dim"))
            rows.append(
                (
                    text(
                        when(each) if each["date"] else "now",
                        (f"\n{each['when']}" if each["date"] else "", "dim"),
                    ),
                    what,
                )
            )
        if rows:
            parts += [text((title, "bold")), indented(Grid(rows))]
    if any(each["roll"] and each["now"] for each in found):
        parts.append(
            text(("The ledger makes all rolls that are due with: campaign time advance 0d --roll", "dim"))
        )
    return parts


def due_now(state: State) -> list[RenderableType]:
    from ledger.views.due import all_due, due_view

    return due_list(
        [due_view(each, state) for each in all_due(state) if each.at is not None and each.at <= state.now]
    )
