"""Deciding a command against a state: for the first time, or again from its recorded answers."""

from dataclasses import dataclass
from datetime import UTC, datetime

from ledger import games
from ledger.errors import BadInput, LedgerError, Missing, Refused
from ledger.journal.chain import to_json
from ledger.kernel.command import Command, Typed
from ledger.kernel.state import State
from ledger.kernel.supply import NeedsAnswer, Supply, label_text
from ledger.kernel.table import Table
from ledger.story.entry import Entry, Json, present
from ledger.story.replay import Desk, begin
from ledger.syntax.params import values_of
from ledger.wording import listed


@dataclass(frozen=True, slots=True)
class Intent:
    """All that the GM says of an entry, dice aside."""

    command: Command
    pin: int | None = None
    inside: bool = False
    note: str | None = None
    secret: bool = False
    force: str | None = None

    @classmethod
    def of(cls, entry: Entry) -> "Intent":
        order = entry.order
        return cls(
            entry.command, entry.pin, entry.inside, order.get("note"), entry.secret, order.get("force")
        )


def real_time() -> str:
    # pendulum reads these stamps, but importing it would slow every entry by a tenth.
    return datetime.now(UTC).strftime("%Y-%m-%dT%H:%M:%SZ")


def order_text(command: Command, note: str | None, force: str | None = None) -> str:
    order = {"version": command.stored_version, "fields": command.stored_fields()}
    return to_json(order | present(note=note, force=force))


def decide(
    state: State, number: int, recorded: str, intent: Intent, supply: Supply, overruled: Json | None = None
) -> Entry:
    """The state is changed as events are emitted, and must be thrown away if this raises."""
    command = intent.command
    game = command.stored_name.partition(" ")[0]
    if game in games.GAMES and game not in state.games:
        raise Missing(f"This campaign does not play {game}. Add it with: game add {game}")
    cast = values_of(command, Typed.WHO) + [who for who in values_of(command, Typed.OWNER) if who]
    effects = present(
        pin=intent.pin, inside=intent.inside, span=command.time_taken(), secret=intent.secret, cast=cast
    )
    for who in cast:
        state.character(who)
    begin(state, number, effects)
    command = command.resolve(state)
    table = Table(state, supply, forced=intent.force is not None)
    for who in dict.fromkeys(cast if game in games.GAMES else ()):
        if state.characters[who].retired:
            table.warn(
                f'{state.name(who)} has left play. If they are back: character restore "{state.name(who)}"'
            )
    try:
        command.decide(table)
        spare = supply.finish(state)
    except NeedsAnswer as question:
        question.rolled = supply.fresh
        if question.kind == "dice" and table.lines:
            question.message += "".join(f"\n  {line}" for line in ["So far:", *table.lines])
        raise
    if supply.idle_choices:
        table.say(f"No choice of {listed(label_text(each, state) for each in supply.idle_choices)} came up.")
    working = present(
        lines=table.lines,
        warnings=table.warnings,
        facts=table.facts,
        overruled=(overruled or {}) | table.overruled,
        spare=[each.stored() for each in spare],
    )
    effects["events"] = [event.stored() for event in table.events]
    text = order_text(command, intent.note, intent.force)
    return Entry(number, recorded, command.stored_name, text, to_json(working), effects)


Outcome = Entry | LedgerError


def decide_again(desk: Desk, entry: Entry, *, roll_missing: bool = False) -> Outcome:
    """The caller must then `accept` or `discard`."""
    try:
        supply = Supply(recorded=entry.all_answers, roll_missing=roll_missing)
        return decide(desk.state, entry.number, entry.recorded, Intent.of(entry), supply)
    except (BadInput, Refused) as error:
        return error


def same_outcome(one: Outcome, other: Outcome) -> bool:
    if isinstance(one, Entry) or isinstance(other, Entry):
        return isinstance(one, Entry) and isinstance(other, Entry) and one.does_the_same(other)
    if isinstance(one, Refused) and isinstance(other, Refused):
        return one.rule == other.rule
    if isinstance(one, NeedsAnswer) and isinstance(other, NeedsAnswer):
        return one.question == other.question
    return type(one) is type(other)
