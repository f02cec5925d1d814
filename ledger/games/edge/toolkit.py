"""Recording the Fate's Edge toolkit's characters, clocks and Story Beats."""

from ledger.game import BadInput, Import, Importer, Node, PlainCommand, fold, listed, match, quoted
from ledger.games.edge.sheet import EdgeTable
from ledger.games.edge.toolkit_account import Account
from ledger.games.edge.toolkit_characters import (
    UNNAMED_PATRON,
    Character,
    Patrons,
    characters_in,
    read_character,
)
from ledger.games.edge.toolkit_holdings import Holding

# The rest are possessions, with a `name`.
_NAMED_BY = {"bond": "other", "song": "song", "patron": "patron", "rites": "rite"}


class ImportToolkit(Importer, name="import edge"):
    """Bring in characters, clocks and Story Beats from the Fate's Edge toolkit.

    It reads a backup, a data file or a character, in JSON or YAML. Values come as they stand, and
    what is not read is listed. A backup's passwords, chat and safety notes never reach the journal.
    """

    example = "import edge fates-edge-backup.json"

    def bring_in(self, document: Node, work: Import) -> None:
        nodes = characters_in(document)
        is_backup = isinstance(document.value, dict) and document["characters"].is_given
        table = document if is_backup else Node(None)
        account = Account()
        patrons = Patrons(table, len(nodes), account)
        for number, node in enumerate(nodes, 1):
            with work.at(node.label(f"character {number}")):
                _record(work, read_character(node, patrons, account), self.npc)
        account.take(table["characters"])
        for who, owed in patrons.unclaimed.items():
            account.take(owed)
            work.left_out.append(f"Obligation kept under {quoted(who)}, which is no one character's id")
        with work.at(""):
            _record_clocks(work, table, account)
            _record_beats(work, account.number(table["gm"]["sbBank"]))
        if rest := account.rest(table):
            work.left_out.append(f"The backup's {listed(rest)}")


def _record(work: Import, character: Character, npc: bool) -> None:
    name, values = character.name, character.values
    work.claim_name(name)
    numbers = (character.attributes, character.skills, values, character.obligation)
    for what, value in (pair for each in numbers for pair in each.items()):
        if value < 0:  # on a sheet's line it would be a change
            raise BadInput(f"{what} cannot be {value}. Mend it in the toolkit, and export the file again.")
    source = work.source(fold(name), *numbers, of=fold(name))
    if work.is_new(source):
        work.ensure_character(name, npc)
        line = PlainCommand(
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
    for note in character.notes:
        if not work.has(source := work.source(fold(name), "note", note)):
            work.attempt(f"A note on {name}", PlainCommand("note", text=note, about=name), source)
    for holding in character.holdings:
        _record_holding(work, name, holding)


def _record_holding(work: Import, who: str, holding: Holding) -> None:
    """Each has a source of its own, so that a later backup adds only what is new."""
    kind, name, details, state = holding
    what, source = (
        f"{who}'s {'Rite' if kind == 'rites' else kind} {quoted(name)}",
        work.source(fold(who), kind, fold(name)),
    )
    fields = {_NAMED_BY[kind]: name} if kind in _NAMED_BY else {"name": name, "free": True}
    if not work.has(source):
        work.attempt(what, PlainCommand(f"edge {kind} add", who=who, **fields, **details), source)
    if state and not work.has(source := work.source(fold(who), kind, fold(name), state, of=source)):
        work.attempt(
            f"The state of {what}", PlainCommand("edge state", who=who, name=name, state=state), source
        )


def _record_clocks(work: Import, table: Node, account: Account) -> None:
    campaign, seen = table["campaign"], set()
    lists = (
        table["timers"],
        campaign["state"]["campaignTimers"],
        table["kanban"]["clocks"],
        campaign["kanban"]["clocks"],
    )
    for clock in (each for clocks in lists for each in clocks.each()):
        name = account.first(clock["name"], clock["title"]).text()
        size = account.first(clock["segments"], clock["max"]).number()
        filled = account.first(clock["current"], clock["filled"]).number()
        what = f"The clock {quoted(name)}"
        source = work.source("clock", fold(name), size, filled, of=("clock", fold(name)))
        if not name or fold(name) in seen:
            work.left_out.append(f"A second clock called {quoted(name)}" if name else "A clock with no name")
            continue
        seen.add(fold(name))
        if work.has(source):
            continue
        held = match(name, work.state.clocks)
        if held and work.state.clocks[held].segments != size:
            work.left_out.append(f"{what}: the campaign has one of another size.")
        elif held and work.state.clocks[held].filled == filled:
            _note_unchanged(work, f"The toolkit has the clock {held} at {filled}.", source)
        elif not held and any(
            work.has(work.source("clock", fold(name), size, n)) for n in range(min(size, 99) + 1)
        ):
            work.left_out.append(f"{what}, which you have since renamed or removed")
        elif held or work.attempt(what, PlainCommand("clock add", name=name, segments=size), source):
            by = filled - (work.state.clocks[held].filled if held else 0)
            if by:
                work.attempt(
                    what,
                    PlainCommand(f"clock {'tick' if by > 0 else 'clear'}", name=name, segments=abs(by)),
                    source,
                )


def _record_beats(work: Import, bank: int) -> None:
    source = work.source("story beats", bank, of=("story beats",))
    if not bank or work.has(source):
        return
    held = EdgeTable.of(work.state).story_beats
    if bank > held:
        work.attempt(
            "The Story Beats",
            PlainCommand("edge beats gain", beats=bank - held, reason="From the toolkit"),
            source,
        )
    else:
        _note_unchanged(work, f"The toolkit's bank of Story Beats is at {bank}.", source)
    if bank < held:
        work.left_out.append(f"The file's bank of {bank} Story Beats, since the campaign holds {held}")


def _note_unchanged(work: Import, text: str, source: str) -> None:
    """With no entry to hold its source, the value would look new to the next import, and undo the play between."""
    work.add(PlainCommand("note", text=text, secret=True), source)
