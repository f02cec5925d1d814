"""Deciding a command against a state: for the first time, or again from its recorded answers."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from random import Random

from ledger.base.actions import Action
from ledger.base.errors import BadInput, LedgerError, Refused
from ledger.base.names import match, suggestion
from ledger.base.prose import links_in
from ledger.base.wording import listed
from ledger.core.threads import thread_called
from ledger.model import registry
from ledger.model.answers import AnswerSource, NeedsAnswer
from ledger.model.commands import Adjusting, Command
from ledger.model.events import label_text
from ledger.model.params import cast_of, subjects_of
from ledger.model.sheets import require_game
from ledger.model.state import Character, State
from ledger.model.subjects import answering_to
from ledger.model.table import Table
from ledger.model.timeline import MAIN
from ledger.story.entry import NO_REMARKS, UNSAID, Entry, Remarks, Said, StoredRequest, Working, asides
from ledger.story.replay import begin, finish, stamp
from ledger.story.secrecy import mentions, prose_of, references

_MOST_STUBS = 3  # to look for a likely name for each
FAR_AHEAD = "core.far-ahead"  # checked as an entry is typed, and never again


@dataclass(frozen=True, slots=True)
class Intent:
    """All that the GM says of an entry, dice aside."""

    command: Command
    remarks: Remarks = NO_REMARKS
    said: Said = UNSAID
    # Secret names that a player hit on by chance. They hide nothing, since that would tell the player so.
    guesses: Sequence[str] = ()
    pin: int | None = None
    inside: bool = False
    group: str = MAIN
    overruled: Mapping[str, str] = field(default_factory=dict)

    @classmethod
    def of(cls, entry: Entry) -> "Intent":
        version, fields, remarks = entry.request
        leap = entry.working.overruled.get(FAR_AHEAD) if remarks.force else None
        command, overruled = entry.traits.restore(version, fields), {FAR_AHEAD: leap} if leap else {}
        guesses = entry.working.guesses if entry.refs is not None else ()
        return cls(command, remarks, entry.said, guesses, entry.pin, entry.inside, entry.group, overruled)

    @property
    def caption(self) -> str | None:
        return vars(self.command).get(self.command.caption_field)

    def blank(self, number: int, recorded: str) -> Entry:
        """Its entry before anything is decided."""
        command = self.command
        placing = cast_of(command), self.pin, command.time_taken(), self.inside, self.group, self.said
        events = [each.stored() for each in command.foreseen()]
        return Entry(number, recorded, command.stored_name, "", "", events, *placing)


@registry.blaming_games()
def decide(state: State, number: int, recorded: str, intent: Intent, answers: AnswerSource) -> Entry:
    """The state is changed as events are emitted, and must be thrown away if this raises."""
    entry = intent.blank(number, recorded)
    if game := registry.game_of(entry.kind):
        require_game(state, game)
    for who in (*entry.cast, *subjects_of(intent.command)):
        state.name(who)
    begin(state, entry)
    command = intent.command.resolve(state)
    remarks = _resolved(intent.remarks, state)
    entry.refs = references(command, entry.cast, state, remarks.thread, intent.guesses)
    entry.note_refs = _note_refs(intent, state)
    secret = stamp(state, entry)
    table = Table(state, answers, forced=remarks.force is not None)
    if (entry.refs or entry.note_refs) and intent.said.secret is None:
        _say_what_is_hidden(replace(intent, command=command), table)
    entry.about, stubs = _about(entry, intent, state)
    if stubs:
        _point_out_stubs(stubs, table)
    for who in dict.fromkeys(entry.cast) if game else ():
        _point_out(state.characters[who], table)
    try:
        (command.outright(state) if isinstance(command, Adjusting) else command).decide(table)
        spare = [each.stored() for each in answers.finish(state)]
    except NeedsAnswer as question:
        question.rolled, question.so_far = answers.fresh, table.lines
        if question.kind == "dice" and table.lines:
            question.message += "".join(f"\n  {line}" for line in ["So far:", *table.lines])
        raise
    if answers.idle_choices:
        table.say(f"No choice of {listed(label_text(each, state) for each in answers.idle_choices)} came up.")
    overruled = {**intent.overruled, **table.overruled}
    offers = [(each.label, each.command, each.given) for each in table.remedies]
    working = Working(table.lines, table.warnings, table.facts, overruled, spare, offers, intent.guesses)
    entry.working_text = working.text()
    entry.request_text = StoredRequest.of(command, remarks).text()
    entry.events = [event.stored() for event in table.events]
    finish(state, entry, secret)
    return entry


def reworded(entry: Entry, intent: Intent, state: State) -> Entry:
    """With other remarks, and the same result. `state` is the one before it."""
    was, now = entry.remarks, _resolved(intent.remarks, state)._replace(force=entry.remarks.force)
    entry = replace(entry.asking(remarks=now), said=intent.said)
    if now.thread != was.thread and state.knowledge.secrets:
        entry.refs = references(entry.command, entry.cast, state, now.thread, intent.guesses)
    if now.note != was.note or intent.said.secret is False:
        entry.note_refs = _note_refs(intent, state)
        entry.about = _about(entry, intent, state)[0]
    return entry


def _resolved(remarks: Remarks, state: State) -> Remarks:
    return remarks._replace(thread=thread_called(state, remarks.thread).name) if remarks.thread else remarks


def _note_refs(intent: Intent, state: State) -> list[int]:
    if vars(intent.command).get("secret_title"):
        return [0]  # no entry has this number, so nobody ever learns of it
    words = asides(intent.caption, intent.remarks.note)
    return [] if intent.said.secret is False else sorted(mentions(words, state, intent.guesses))


def _about(entry: Entry, intent: Intent, state: State) -> tuple[list[int], list[str]]:
    """Its subjects, and the links that lead to none. A link that some who see the entry cannot read ties nothing."""
    command, remarks, is_open = intent.command, intent.remarks, intent.said.secret is False
    about, stubs = {each for each in subjects_of(command) if each < 0}, []
    texts = vars(command).get(command.narrative_field), remarks.note, remarks.gm_note
    for text, ties in zip(texts, (True, not entry.note_refs, False), strict=True):
        for name in links_in(text) if text else ():
            if not (found := answering_to(name, state)):
                stubs.append(name)
            elif ties and not (
                (is_open and mentions(name, state)) or match(name, intent.guesses)
            ):  # nor does a secret alias
                about.update(found)
    return sorted(about), list(dict.fromkeys(stubs))


def _point_out_stubs(stubs: list[str], table: Table) -> None:
    state = table.state
    table.report(stubs=stubs)
    if len(stubs) > _MOST_STUBS:
        table.say(f"Stubs, which are only names so far: {listed(stubs)}.")
        return
    for stub in stubs:
        near = suggestion(stub, map(state.name, state.world.everything))
        table.say(f"{stub} is a stub: only a name so far.{near * near.endswith('?')}")


def _say_what_is_hidden(intent: Intent, table: Table) -> None:
    caption, note = intent.caption, intent.remarks.note
    aside = "its " + " or ".join(["title"] * bool(caption) + ["note"] * bool(note))
    for words, prose in (("it", prose_of(intent.command)), (aside, asides(caption, note))):
        if names := mentions(prose, table.state, intent.guesses):
            table.warn(
                f"Players do not see {words}, since it names a secret: {listed(names.values())}. --no-secret opens it."
            )
            return


def _point_out(character: Character, table: Table) -> None:
    name, state = character.name, table.state
    back = Action("If they are back", "character restore", {"name": name})
    if character.dead:
        table.refuse("core.dead", f"{name} is dead.", back)
    elif character.retired:
        table.warn(f"{name} has left play.", back)
    if character.met_at is not None and character.met_at > state.now:
        later = state.calendar.when(character.met_at)
        table.warn(
            f"Another group met {name} later, on {later}. What has no date on their sheet is as it was left then."
        )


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
