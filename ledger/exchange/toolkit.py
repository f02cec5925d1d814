"""Recording the Fate's Edge toolkit's characters, clocks and Story Beats."""

import json
from pathlib import Path

from ledger.book import Book
from ledger.errors import BadInput
from ledger.exchange.documents import Node, read_document
from ledger.exchange.importing import Import, Imported, line_of, run_import
from ledger.exchange.toolkit_characters import (
    UNNAMED_PATRON,
    Character,
    Holding,
    Patrons,
    characters_in,
    read_character,
)
from ledger.names import fold, match, quoted
from ledger.progress import tracked
from ledger.syntax.files import fingerprint
from ledger.views.paths import value_at
from ledger.wording import listed

_NAMED_BY = {"bond": "other", "song": "song", "patron": "patron"}  # the rest are possessions, with a `name`
# Reported by name alone: a backup also holds passwords, chat and players' safety notes.
_SECTIONS = {
    "npcs": "NPCs",
    "encounters": "encounters",
    "rollHistory": "past rolls",
    "diceHistory": "past rolls",
    "wiki": "wiki",
    "wikiEntries": "wiki",
}


def import_edge(
    book: Book, path: Path, *, npc: bool = False, dry_run: bool = False, again: bool = False
) -> Imported:
    document = read_document(path)
    try:
        nodes = characters_in(document)
        is_backup = isinstance(document.value, dict) and document["characters"].is_given
        table = document if is_backup else Node(None)
        patrons = Patrons(table, len(nodes))
    except BadInput as error:
        error.locate(str(path))
        raise

    def bring_in(work: Import) -> None:
        work.require_game("edge")
        for number, node in enumerate(tracked(nodes, "Importing", len(nodes)), 1):
            with work.at(f"{path}, {node.label(f'character {number}')}"):
                _record(work, read_character(node, patrons), npc)
        work.left_out += [
            f"Obligation kept under {quoted(who)}, which is no one character's id"
            for who in patrons.unclaimed
        ]
        with work.at(str(path)):
            _record_clocks(work, table)
            _record_beats(work, table["gm"]["sbBank"].number())
        if is_backup:
            sections = [words for key, words in _SECTIONS.items() if table[key]]
            work.left_out.append(f"The backup's {listed([*sections, 'notes', 'chat', 'settings'])}")

    return run_import(book, "fault", bring_in, dry_run=dry_run, again=again)


def _source(*values: object) -> str:
    return fingerprint("edge", json.dumps(values, sort_keys=True))


def _record(work: Import, character: Character, npc: bool) -> None:
    name, values = character.name, character.values
    work.claim_name(name)
    source = _source(fold(name), character.attributes, character.skills, values, character.obligation)
    if work.is_new(source):
        work.ensure_character(name, npc)
        line = line_of(
            "edge sheet",
            who=name,
            attr=character.attributes,
            skill=character.skills,
            obligation=character.obligation,
            **values,
        )
        work.add(line, source)
        if values.get("xp") and not values.get("xp_spent"):
            work.warnings.append(
                f"The file has none of {name}'s {values['xp']} XP as spent. Set it with: edge sheet NAME --xp-spent N"
            )
        if UNNAMED_PATRON in character.obligation:
            work.warnings.append(
                f'The file names no patron for {name}, so the debt is to "{UNNAMED_PATRON}".'
            )
        if character.left_out:
            work.left_out.append(f"{name}: {listed(character.left_out)}")
    for holding in character.holdings:
        _record_holding(work, name, holding)


def _record_holding(work: Import, who: str, holding: Holding) -> None:
    """Each has a source of its own, so that a later backup adds only what is new."""
    kind, name, details, state = holding
    what, source = f"{who}'s {kind} {quoted(name)}", _source(fold(who), kind, fold(name))
    fields = {_NAMED_BY[kind]: name} if kind in _NAMED_BY else {"name": name, "free": True}
    if not work.has(source):
        work.attempt(what, line_of(f"edge {kind} add", who=who, **fields, **details), source)
    if state and not work.has(source := _source(fold(who), kind, fold(name), state)):
        work.attempt(f"The state of {what}", line_of("edge state", who=who, name=name, state=state), source)


def _record_clocks(work: Import, table: Node) -> None:
    campaign, seen = table["campaign"], set()
    lists = (
        table["timers"],
        campaign["state"]["campaignTimers"],
        table["kanban"]["clocks"],
        campaign["kanban"]["clocks"],
    )
    for clock in (each for clocks in lists for each in clocks.each()):
        name = clock.first("name", "title").text()
        size, filled = clock.first("segments", "max").number(), clock.first("current", "filled").number()
        what, source = f"The clock {quoted(name)}", _source("clock", fold(name), size, filled)
        if fold(name) in seen:
            work.left_out.append(f"A second clock called {quoted(name)}")
            continue
        seen.add(fold(name))
        if work.has(source):
            continue
        held = match(name, work.state.clocks)
        if held and work.state.clocks[held].segments != size:
            work.left_out.append(f"{what}: the campaign has one of another size.")
        elif held or work.attempt(what, line_of("clock add", name=name, segments=size), source):
            by = filled - (work.state.clocks[held].filled if held else 0)
            if by:
                work.attempt(
                    what,
                    line_of(f"clock {'tick' if by > 0 else 'clear'}", name=name, segments=abs(by)),
                    source,
                )


def _record_beats(work: Import, bank: int) -> None:
    source = _source("story beats", bank)
    if not bank or work.has(source):
        return
    held = value_at(work.state, None, "edge.story_beats")
    if bank > held:
        work.attempt(
            "The Story Beats",
            line_of("edge beats gain", beats=bank - held, reason="From the toolkit"),
            source,
        )
    elif bank < held:
        work.left_out.append(f"The file's bank of {bank} Story Beats, since the campaign holds {held}")
