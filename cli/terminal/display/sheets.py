"""The party at a glance, one character's sheets, and what is due."""

from collections.abc import Iterable

from rich.console import RenderableType
from rich.rule import Rule
from rich.text import Text

from cli import terminal
from cli.terminal import UNBROKEN_SPACE
from cli.terminal.display import display
from cli.terminal.display.due import due_list
from cli.terminal.display.parts import Grid, indented, row_value, text
from ledger.model.sheets import SheetLine
from ledger.model.state import Character, State
from ledger.model.views import roles, sections
from ledger.read.sheets import CharacterList, DueList, RuleList, Shown


def _banner(name: str, state: State) -> Rule:
    session = (
        f"session {state.session}"
        if state.in_session
        else f"after session {state.session}"
        if state.session > 0
        else ""
    )
    group = state.timeline.group if state.timeline.others else ""
    words = " · ".join(
        filter(
            None, (group, state.calendar.when(state.now), state.calendar.moon_in_words(state.now), session)
        )
    )
    return Rule(text((name, "bold"), f" · {words}"), align="left", style="dim")


def role(character: Character) -> str:
    marks = roles(character)
    return f" ({', '.join(marks)})" if marks else ""


def _sections(found: Iterable[tuple[str, list[SheetLine]]]) -> list[RenderableType]:
    return [
        part
        for title, rows in found
        for part in (
            "",
            text((title, "bold")),
            indented(Grid((text((row.label, "dim")), row_value(row)) for row in rows)),
        )
    ]


def _sheet(state: State, character: Character) -> list[RenderableType]:
    body = [] if character.unseen else _sections(sections(state, character))
    empty = (
        "This viewer cannot see this sheet."
        if character.unseen
        else "No sheet yet. Make one with: campaign GAME sheet NAME"
    )
    return [
        _banner(
            character.name + role(character), state if character.unseen else state.by_clock_of(character.id)
        ),
        *(body or [text(empty)]),
    ]


def _party(state: State) -> list[RenderableType]:
    rows = []
    seen = [each for each in state.characters.values() if not each.unseen]
    for character in sorted((each for each in seen if not each.retired), key=lambda each: each.npc):
        name = text((character.name, "bold"), (role(character), "dim"))
        if (own := state.by_clock_of(character.id)) is not state:
            name += text((f"\n{own.timeline.group}, {own.calendar.when(own.now)}", "dim"))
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
    for word, dead in (("Retired", False), ("Dead", True)):
        if gone := [each.name for each in seen if each.retired and each.dead == dead]:
            parts.append(text((f"{word}: {', '.join(gone)}", "dim")))
    return parts + _sections(sections(state, None))


def _headline(row: SheetLine) -> Text:
    """A line of headlines should wrap between them, or failing that in a long one's text."""
    item = text((f"{row.label} ", "dim")) + row_value(row)
    whole = len(item) if item.cell_len < 40 else len(item) - len(row.text) - 1
    item.plain = item.plain[:whole].replace(" ", UNBROKEN_SPACE) + item.plain[whole:]
    return item


@display.register
def _shown(shown: Shown) -> None:
    terminal.show(*(_party(shown.state) if shown.character is None else _sheet(shown.state, shown.character)))
    if shown.notes:
        rows = ((f"#{each.entry}", each.date, each.marked) for each in shown.notes)
        terminal.show("", text(("Noted", "bold")), indented(Grid(rows)))


@display.register
def _due(found: DueList) -> None:
    terminal.show(
        text(f"It is {found.today}." + " Nothing is due or running." * (not found.due)), *due_list(found.due)
    )


@display.register
def _characters(found: CharacterList) -> None:
    rows = [
        (each.name + role(each), f"#{each.id}", "" if each.unseen else ", ".join(each.sheets))
        for each in found.characters
    ]
    terminal.show(Grid(rows, ["name", "added", "sheets"]) if rows else text("No characters yet."))


@display.register
def _rules(found: RuleList) -> None:
    parts: list[RenderableType] = []
    for rule in found.rules:
        others = f"  ({', '.join(rule.options)}{'' if rule.value == rule.default else f'; default {rule.default}'})"
        parts += [text((rule.key, "bold"), f" = {rule.value}", (others, "dim")), indented(text(rule.help), 4)]
    terminal.show(*parts or [text("The games played have no house rules.")])
