"""The party at a glance, one character's sheets, and what is due."""

from rich.console import RenderableType
from rich.rule import Rule
from rich.text import Text

from cli.terminal import UNBROKEN_SPACE
from cli.terminal.display import display
from cli.terminal.display.due import due_list
from cli.terminal.display.parts import Grid, Parts, indented, inset, row_value, section, text
from cli.terminal.display.world import known_of
from ledger.model.sheets import SheetLine
from ledger.model.state import Character, State
from ledger.model.views import roles, sections, with_mark
from ledger.model.world import PARTY
from ledger.read.sheets import CharacterList, DueList, RuleList, Shown

MOST_EXTRAS = 8


def _banner(name: str, state: State) -> Rule:
    session = "after " * (not state.in_session) + f"session {state.session}"
    facts = (
        state.timeline.others and state.timeline.group,
        state.calendar.when(state.now),
        state.calendar.moon_in_words(state.now),
        (state.in_session or state.session > 0) and session,
    )
    return Rule(text((name, "bold"), *(f" · {fact}" for fact in facts if fact)), align="left", style="dim")


def role(character: Character) -> str:
    marks = roles(character)
    return f" ({', '.join(marks)})" if marks else ""


def _sections(state: State, character: Character | None) -> Parts:
    for title, rows in sections(state, character):
        yield from section(title, indented(Grid((text((row.label, "dim")), row_value(row)) for row in rows)))


def _sheet(state: State, character: Character) -> list[RenderableType]:
    name = character.name + role(character)
    if character.unseen:
        return [_banner(name, state), *[text("This viewer cannot see this sheet.")] * (not character.npc)]
    lacking = [text("No sheet yet. Make one with: campaign GAME sheet NAME")] * (not character.npc)
    body = list(_sections(state, character)) or lacking
    return [_banner(name, state.by_clock_of(character.id)), *body]


def _party(state: State) -> Parts:
    rows = []
    seen = [each for each in state.characters.values() if not each.unseen]
    extras = [
        each
        for each in seen
        if each.npc and not (each.retired or each.sheets or each.purse or each.counters or each.clocks)
    ]
    extras *= len(extras) > MOST_EXTRAS
    left_out = {each.id for each in extras}
    for character in sorted(
        (each for each in seen if not (each.retired or each.id in left_out)), key=lambda each: each.npc
    ):
        name = text((character.name, "bold"), (role(character), "dim"))
        if (own := state.by_clock_of(character.id)) is not state:
            name += text((f"\n{own.timeline.group}, {own.calendar.when(own.now)}", "dim"))
        lines = [
            Text("   ").join(_headline(row) for row in headlines)
            for _, found in sections(state, character)
            if (headlines := [row for row in found if row.headline])
        ]
        rows += [(Text() if index else name, line) for index, line in enumerate(lines or [Text()])]
    yield _banner(state.title, state)
    yield Grid(rows) if rows else text("No characters yet. Add one with: campaign character add NAME")
    if extras:
        yield text((f"And {len(extras):,} NPCs with no sheet, whom character list names.", "dim"))
    for word, dead in (("Retired", False), ("Dead", True)):
        if gone := [each.name for each in seen if each.retired and each.dead == dead]:
            yield text((f"{word}: {', '.join(gone)}", "dim"))
    yield from _sections(state, None)


def _headline(row: SheetLine) -> Text:
    """A line of headlines should wrap between them, or failing that in a long one's text."""
    item = text((f"{row.label} ", "dim")) + row_value(row)
    whole = len(item) if item.cell_len < 40 else len(item) - len(row.text) - 1
    item.plain = item.plain[:whole].replace(" ", UNBROKEN_SPACE) + item.plain[whole:]
    return item


@display.register
def _shown(shown: Shown) -> Parts:
    state, dossier = shown.state, shown.dossier
    if dossier is None:
        yield from _party(state)
        return
    if shown.character:
        yield from _sheet(state, shown.character)
    else:
        name = "The party" if dossier.id == PARTY else f"{dossier.subject.name} ({dossier.subject.kind})"
        yield _banner(with_mark(name, dossier.subject.known_to), state)
    yield from known_of(dossier, shown.notes)
    if shown.most and len({note.entry for note in shown.notes}) == shown.most:
        yield inset("That is the latest of it. --all tells the whole.", "dim")


@display.register
def _due(found: DueList) -> Parts:
    yield text(f"It is {found.today}." + " Nothing is due or running." * (not found.due))
    yield from due_list(found.due)


@display.register
def _characters(found: CharacterList) -> Parts:
    rows = [
        (each.name + role(each), f"#{each.id}", "" if each.unseen else ", ".join(each.sheets))
        for each in found.characters
    ]
    yield Grid(rows, ["name", "added", "sheets"]) if rows else text("No characters yet.")


@display.register
def _rules(found: RuleList) -> Parts:
    for rule in found.rules:
        others = f"  ({', '.join(rule.options)}{'' if rule.value == rule.default else f'; default {rule.default}'})"
        yield from (text((rule.key, "bold"), f" = {rule.value}", (others, "dim")), inset(rule.help, by=4))
    if not found.rules:
        yield text("The games played have no house rules.")
