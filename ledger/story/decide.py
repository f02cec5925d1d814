"""Deciding a command against a state: for the first time, or again from its recorded answers."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from random import Random

from ledger.base.errors import BadInput, LedgerError, Refused
from ledger.base.wording import listed
from ledger.model import registry
from ledger.model.answers import AnswerSource, NeedsAnswer
from ledger.model.commands import Command
from ledger.model.events import label_text
from ledger.model.params import cast_of
from ledger.model.sheets import require_game
from ledger.model.state import State
from ledger.model.table import Table
from ledger.story.entry import Entry, StoredRequest, Working
from ledger.story.replay import begin

FAR_AHEAD = "core.far-ahead"  # checked as an entry is typed, and never again


@dataclass(frozen=True, slots=True)
class Intent:
    """All that the GM says of an entry, dice aside."""

    command: Command
    pin: int | None = None
    inside: bool = False
    note: str | None = None
    secret: bool = False
    force: str | None = None
    overruled: Mapping[str, str] = field(default_factory=dict)

    @classmethod
    def of(cls, entry: Entry) -> "Intent":
        version, fields, note, force = entry.request
        leap = entry.working.overruled.get(FAR_AHEAD) if force else None
        command = entry.traits.restore(version, fields)
        return cls(
            command, entry.pin, entry.inside, note, entry.secret, force, {FAR_AHEAD: leap} if leap else {}
        )

    def blank(self, number: int, recorded: str) -> Entry:
        """Its entry before anything is decided."""
        command = self.command
        placing = cast_of(command), self.pin, command.time_taken(), self.inside, self.secret
        return Entry(number, recorded, command.stored_name, "", "", (), *placing)


def decide(state: State, number: int, recorded: str, intent: Intent, answers: AnswerSource) -> Entry:
    """The state is changed as events are emitted, and must be thrown away if this raises."""
    entry = intent.blank(number, recorded)
    if game := registry.game_of(entry.kind):
        require_game(state, game)
    for who in entry.cast:
        state.character(who)
    begin(state, entry)
    command = intent.command.resolve(state)
    table = Table(state, answers, forced=intent.force is not None)
    for who in dict.fromkeys(entry.cast) if game else ():
        if state.characters[who].retired:
            table.warn(
                f'{state.name(who)} has left play. If they are back: character restore "{state.name(who)}"'
            )
    try:
        command.decide(table)
        spare = answers.finish(state)
    except NeedsAnswer as question:
        question.rolled = answers.fresh
        if question.kind == "dice" and table.lines:
            question.message += "".join(f"\n  {line}" for line in ["So far:", *table.lines])
        raise
    if answers.idle_choices:
        table.say(f"No choice of {listed(label_text(each, state) for each in answers.idle_choices)} came up.")
    overruled = {**intent.overruled, **table.overruled}
    entry.working_text = Working(
        table.lines, table.warnings, table.facts, overruled, [each.stored() for each in spare]
    ).text()
    entry.request_text = StoredRequest.of(command, intent.note, intent.force).text()
    entry.events = [event.stored() for event in table.events]
    return entry


Outcome = Entry | LedgerError


def decide_again(state: State, entry: Entry, chance: Random | None = None) -> Outcome:
    """With `chance`, the dice that it now lacks are rolled."""
    try:
        answers = AnswerSource(recorded=entry.all_answers, chance=chance, roll_missing=True)
        return decide(state, entry.number, entry.recorded, Intent.of(entry), answers)
    except (BadInput, Refused) as error:
        return error


def same_outcome(one: Outcome, other: Outcome) -> bool:
    if isinstance(one, Entry) and isinstance(other, Entry):
        return one.has_effects_of(other) and one.has_verdict_of(other)
    if isinstance(one, Refused) and isinstance(other, Refused):
        return one.rule == other.rule
    if isinstance(one, NeedsAnswer) and isinstance(other, NeedsAnswer):
        return one.question == other.question
    return type(one) is type(other)
