"""The audience of an entry: what the GM said, cut down by the secrets that it names."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from ledger.base.names import dotted, fold
from ledger.model import registry
from ledger.model.audience import Secret
from ledger.model.commands import Command, Typed
from ledger.model.holdings import Holdings
from ledger.model.params import params_of
from ledger.model.records import Origin, Record
from ledger.model.state import Character, State
from ledger.model.views import HOLDINGS
from ledger.story.entry import Entry

SecretThing = tuple[str, int | None, str]  # the event that made it, its owner and its name


def secret_of(entry: Entry, state: State) -> Secret | None:
    """Before the entry is applied. A secret character makes it secret only if it is about them."""
    said, characters = entry.said, state.characters
    refs = [
        who for who in entry.cast if (characters[who] if who in characters else state.character(who)).secret
    ]
    if refs and entry.traits.crosses_groups:
        refs = []
    if entry.refs and said.secret is not False:
        refs += entry.refs
    return Secret(list(said.known_to) if said.secret else None, refs) if refs or said.secret else None


def references(command: Command, cast: Sequence[int], state: State) -> list[int] | None:
    """The entries that made the secret things and characters which a command names. None if there are no secrets."""
    if not state.knowledge.secrets:
        return None
    words = {fold(word) for word in _words(command)}
    found = {
        origin.entry
        for character in state.characters.values()
        if words and not command.claims_name
        for name, origin in character.names
        if origin.secret and fold(name) in words
    }
    for owners in _namespaces(command, cast, state) if words else ():
        named = [(fold(name), origin) for name, origin in _secret_names(owners) if fold(name) in words]
        if named:
            public = {fold(word) for owner in owners for word in _strings(owner.without_secrets())}
            found.update(origin.entry for name, origin in named if name not in public)
    return sorted(found)


def _words(command: Command) -> Iterator[str]:
    for param in params_of(type(command)):
        value = getattr(command, param.name)
        if command.asserts and param.kind is Typed.TEXT:
            # A path names things between its dots, and a name may hold dots of its own.
            steps = value.split(".")[:20]
            yield from (
                ".".join(steps[start:stop]) for stop in range(len(steps) + 1) for start in range(stop)
            )
        elif value and str in (param.kind, param.key):
            yield from _strings(value)


def _namespaces(command: Command, cast: Sequence[int], state: State) -> Iterator[list[Any]]:
    """For the table and for each character whom it may concern, the owners of the things that it can mean."""
    game = registry.game_of(command.stored_name)
    games = state.games if command.asserts else [game] if game else []
    fields = HOLDINGS if command.asserts else ("clocks",) if game else command.holdings
    people = [state.characters[who] for who in cast] or (state.active() if game else [])
    for owner in people if command.holdings and cast else (state, *people):
        parts = owner.sheets if isinstance(owner, Character) else state.games
        holdings = Holdings(**{name: getattr(owner, name) for name in fields})
        yield [holdings, *filter(None, map(parts.get, games))]


def _secret_names(owners: Iterable[Any]) -> Iterator[tuple[str, Origin]]:
    for owner in owners:
        yield from owner.secret_names()


def _strings(value: Any) -> Iterator[str]:
    if type(value) is str:
        yield value
    elif isinstance(value, Record):
        yield from _strings(list(vars(value).values()))
    elif type(value) in (dict, list):
        for each in (*value, *value.values()) if type(value) is dict else value:
            yield from _strings(each)


class NamedSecrets:
    """Stands in for the references of entries that have none stored, by following the story and matching names."""

    def __init__(self, things: Iterable[tuple[SecretThing, Sequence[int]]] = ()) -> None:
        self.things = dict(things)

    def secret_of(self, entry: Entry, involved: Sequence[int], state: State) -> Secret | None:
        secret = secret_of(entry, state)
        if secret is None and not self.things:
            return None
        made = [(name, fields.get("who"), dotted(fields["name"])) for name, _, fields in entry.creations]
        for thing in made:
            self.things.pop(thing, None)
        if secret is not None:
            self.things |= dict.fromkeys(made, (entry.number,))
        elif entry.refs is None and entry.said.secret is None:
            typed = [dotted(value) for value in entry.request.fields.values() if isinstance(value, str)]
            refs = [
                ref
                for (_, who, name), made_by in self.things.items()
                if (who is None or who in involved) and any(name in value for value in typed)
                for ref in made_by
            ]
            return Secret(None, refs) if refs else None
        return secret
