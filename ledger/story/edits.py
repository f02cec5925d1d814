"""What a backdated command, a `void` or an `amend` asks to have done to the story."""

from dataclasses import replace
from typing import NamedTuple

from ledger.calendars.dates import Stated
from ledger.core.corrections import Amend, Revising, Void
from ledger.errors import BadInput
from ledger.kernel.command import Command
from ledger.kernel.events import Answer, Chosen
from ledger.kernel.state import State
from ledger.kernel.supply import Supply
from ledger.story.correction import Edit
from ledger.story.deciding import Intent
from ledger.story.entry import Entry
from ledger.story.order import Story
from ledger.story.placing import Outline, Place
from ledger.story.request import Conversation, Request, read_request
from ledger.syntax.line import Line
from ledger.syntax.params import RECORDING
from ledger.syntax.words import split

_IDLE = {
    "number",
    "keep",
    "shift",
    "dry_run",
    "json",
    "file",
}  # in an amend, these change nothing by themselves
_COMMON = {param.name for param in RECORDING}


def supply_for(
    request: Request, command: Command, state: State, talk: Conversation, earlier: list[Answer] | None = None
) -> Supply:
    """The answers for a new entry, or for an amended one that had `earlier` ones."""
    given = request.given(command, state)
    was_played = given.was_played or request.ask
    given = talk.amend(given)
    rolls = {*given.dice, *given.results}
    if "" in rolls and earlier:
        rolls.add(next((each.label for each in earlier if not isinstance(each, Chosen)), ""))
    kept = [
        each
        for each in earlier or ()
        if each.label not in (given.choices if isinstance(each, Chosen) else rolls)
    ]
    was_played |= any(
        getattr(each, "source", "typed") == "typed" for each in kept if not isinstance(each, Chosen)
    )
    return Supply(
        given,
        [*kept, *talk.rolled],
        roll_missing=request.roll_rest or not was_played,
        roll_labels=frozenset(talk.left_to_ledger),
        ask_choices=talk.interactive,
    )


class Plan(NamedTuple):
    edit: Edit
    number: int
    recorded: str
    intent: Intent | None = None
    supply: Supply | None = None
    reworded: Entry | None = None  # a new note or secrecy alone, which decides nothing again


class Editor:
    def __init__(self, story: Story, state: State, request: Request, talk: Conversation) -> None:
        self._story, self._state, self._request, self._talk = story, state, request, talk
        self.outline = Outline(list(story), state.calendar)

    def plan(self, number: int, recorded: str) -> Plan:
        request, command = self._request, self._request.command
        if isinstance(command, Amend):
            return self._amend(command)
        if isinstance(command, Void):
            for name in request.line.texts.keys() & {"on", "before", "session", "dice", "result", "choose"}:
                raise BadInput(f"void takes no --{name}. To change an entry, use amend.")
            if command.number == 1:
                raise BadInput("#1 starts the campaign and cannot be voided. To change it, use amend 1.")
            return Plan(Edit(self._index(self.outline, command.number)), number, recorded)
        place = self._asked_place(self.outline, request)
        intent = Intent(
            command, place.pin, place.inside, request.note, request.is_secret(self._state), request.force
        )
        return self._plan(
            None, place, number, recorded, intent, supply_for(request, command, self._state, self._talk)
        )

    def _plan(
        self, remove: int | None, place: Place, number: int, recorded: str, intent: Intent, supply: Supply
    ) -> Plan:
        span = intent.command.time_taken()
        if span is not None:
            place = place._replace(inside=False)
        intent = replace(intent, pin=place.pin, inside=place.inside)
        return Plan(Edit(remove, place, span), number, recorded, intent, supply)

    def _index(self, outline: Outline, number: int) -> int:
        index = outline.index_of(number)
        if index is None:
            raise BadInput(self._story.why_absent(number))
        return index

    def _asked_place(self, outline: Outline, request: Request) -> Place:
        before = None if request.before is None else self._index(outline, request.before)
        return outline.place(request.on, before, request.session)

    def _amend(self, amend: Amend) -> Plan:
        index = self._index(self.outline, amend.number)
        old = self.outline.entries[index]
        was, request = Intent.of(old), self._with_replacement(amend)
        command = was.command if amend.replacement is None else request.command
        if not request.line.texts.keys() - _IDLE and request.mode != "keep":
            raise BadInput(
                f'Say what to change in #{amend.number}: --dice, --on, --note, or --with "COMMAND".'
            )
        if (command.stored_name == "init") != (index == 0):
            raise BadInput("#1, and only #1, is an init.")
        if index == 0 and getattr(command, "definition", None) != self._state.calendar:
            raise BadInput("A campaign's calendar cannot be changed, since every date is counted in it.")
        secret = was.secret if request.secret is None else request.secret
        if not request.line.texts.keys() - _IDLE - {"note", "secret"}:
            entry = old.reworded(request.note or was.note, secret)
            edit = Edit(index, Place(index, old.pin, old.inside), old.span, decided=False)
            edit.accepts = request.mode == "keep" and not request.line.texts.keys() - _IDLE
            return Plan(edit, old.number, old.recorded, reworded=entry)
        intent = Intent(command, None, False, request.note or was.note, secret, request.force or was.force)
        supply = supply_for(request, command, self._state, self._talk, old.all_answers)
        return self._plan(
            index, self._new_place(index, old, request, command), old.number, old.recorded, intent, supply
        )

    def _with_replacement(self, amend: Amend) -> Request:
        """Options may stand inside `--with` or beside it."""
        if amend.replacement is None:
            return self._request
        line = Line.parse(split(amend.replacement))
        if not issubclass(line.form, Command) or issubclass(line.form, Revising):
            raise BadInput(
                f"An entry cannot become {line.form.stored_name}. Give --with a command that records play."
            )
        for name in line.texts.keys() & {"keep", "recompute", "shift", "dry_run", "file"}:
            raise BadInput(f"Put --{name.replace('_', '-')} outside the quotes of --with.")
        line.texts |= {name: texts for name, texts in self._request.line.texts.items() if name in _COMMON}
        request = read_request(line, self._state)
        line.texts["replacement"] = [amend.replacement]
        return replace(request, mode=self._request.mode, shift=self._request.shift)

    def _new_place(self, index: int, old: Entry, request: Request, command: Command) -> Place:
        on = request.on
        if index == 0:
            if request.before is not None or request.session is not None:
                raise BadInput("#1 starts the campaign and cannot be moved.")
            return Place(0, on.moment if on else old.pin, False)
        if request.before == old.number:
            raise BadInput(f"#{old.number} cannot go before itself.")
        entries = self.outline.entries
        without = Outline([*entries[:index], *entries[index + 1 :]], self._state.calendar)
        if request.before is not None or request.session is not None:
            place = self._asked_place(without, request)
            # A pinned entry keeps its date if the new place allows it.
            clock, following = (
                without.moments[place.index - 1],
                without.moments[place.index : place.index + 1],
            )
            fits = on is None and old.pin is not None and clock <= old.pin <= (following or [old.pin])[0]
            return without.at(place.index, Stated(old.pin or 0, True)) if fits else place
        if on is None:
            return Place(index, old.pin, old.inside)
        next_pin = next((each.pin for each in entries[index + 1 :] if each.pin is not None), None)
        carries = request.shift or command.moves_time()
        outruns = next_pin is not None and on.moment > next_pin
        if old.inside:
            outruns |= not without.at(index, Stated(max(on.moment, without.moments[index - 1]), True)).inside
        if on.last >= without.moments[index - 1] and (carries or not outruns):
            place = without.at(index, on)
            # An entry that set the clock goes on setting it: the advance after it still counts from it.
            return place._replace(inside=place.inside and (old.inside or (old.pin is None and not carries)))
        return without.place(on, None, None)
