"""The audience of an entry: what the GM said, cut down by the secrets that it names."""

from collections.abc import Container, Iterable, Iterator, Sequence
from dataclasses import replace
from typing import Any

from ledger.base.names import dotted, fold, match
from ledger.base.nested import leaves
from ledger.model import registry
from ledger.model.audience import EVERYONE, Secret
from ledger.model.commands import Command, Typed
from ledger.model.holdings import Holdings
from ledger.model.params import subjects_of, values_of
from ledger.model.records import Record, ThingOwner
from ledger.model.state import Character, State
from ledger.model.views import HOLDINGS
from ledger.story.entry import Entry, Said

SecretThing = tuple[str, int | None, str]  # the event that made it, its owner and its name


def secret_of(entry: Entry, state: State) -> Secret | None:
    """Before the entry is applied."""
    said, refs = entry.said, [who for who in entry.cast if state.character(who).secret]
    if said.secret is False:
        return None
    if refs and entry.traits.public and entry.traits.crosses_groups:
        refs = []  # one who is absent, or is told something, is not what it is about
    refs += entry.refs or ()
    return Secret(list(said.known_to) if said.secret else None, refs) if refs or said.secret else None


def references(
    command: Command,
    cast: Sequence[int],
    state: State,
    thread: str | None = None,
    guesses: Container[str] = (),
) -> list[int] | None:
    """The secret entries that a command refers to, by a number or by what they made. None if there are no secrets."""
    if not state.knowledge.secrets:
        return None
    if command.public:
        return []
    words = {fold(word) for word in _words(command)}
    found = {*mentions(prose_of(command), state, guesses), *_thread_refs(thread, state)}
    subjects = state.world.subjects
    made = (subjects[each].entry for each in subjects_of(command) if each in subjects)
    found.update(number for number in values_of(command, Typed.ENTRY) if number in state.knowledge.secrets)
    found.update(
        each for each in (*made, *command.stands_on(state)) if not state.knowledge.knows_of(EVERYONE, each)
    )
    for owners in _namespaces(command, cast, state) if words else ():
        found.update(_made_by(words, owners))
    return sorted(found)


def prose_of(command: Command) -> str:
    """All of the GM's own words in it, but for a name that it gives to a character."""
    is_exempt = (command.claims_name and not command.of_the_world) or command.public
    return "" if is_exempt else "\n".join(values_of(command, str, Typed.TEXT))


def mentions(prose: str | None, state: State, guesses: Container[str] = ()) -> dict[int, str]:
    """The secret names that stand whole in a text, by the entry that gave each."""
    if not (prose and state.knowledge.secrets):
        return {}
    found = [name for _, name in state.world.named_in(prose)]
    public = {fold(name) for name, entry in found if state.knowledge.knows_of(EVERYONE, entry)}
    return {entry: name for name, entry in found if fold(name) not in public and name not in guesses}


def knows_names(who: int, refs: Sequence[int], state: State) -> bool:
    """Whether a viewer knows the names that these entries gave. One that the story lacks stays secret."""

    def in_story(ref: int) -> bool:
        if ref in state.knowledge.secrets or -ref in state.world.subjects:
            return True
        return any(entry == ref for each in state.world.everything for _, entry in state.world.names(each))

    return all(state.knowledge.knows_of(who, ref) and in_story(ref) for ref in refs)


def _thread_refs(thread: str | None, state: State) -> list[int]:
    tied = state.threads.get(match(thread, state.threads) or "") if thread else None
    return [tied.origin.entry] if tied and tied.origin.secret else []


def _made_by(words: Container[str], owners: Sequence[ThingOwner]) -> list[int]:
    """The entries that made secret things of these names, unless something public is called so too."""
    secrets = (pair for owner in owners for pair in owner.secret_names())
    if not (named := [(fold(name), origin.entry) for name, origin in secrets if fold(name) in words]):
        return []
    public = {fold(word) for owner in owners for word in _strings(owner.without_secrets())}
    return [entry for name, entry in named if name not in public]


def kept_secret(entry: Entry, refs: Sequence[int], present: State) -> Entry:
    """For an entry that names secrets which the story no longer has before it: it is now the secret itself."""
    secret = Secret(None, list(refs))
    if entry.said.secret is not None or present.knowledge.knows(EVERYONE, entry.number, secret):
        return entry
    knowers = (who for who in present.characters if present.knowledge.knows(who, entry.number, secret))
    return replace(entry, said=Said(True, [who for who in knowers if who not in refs]))


def _words(command: Command) -> Iterator[str]:
    yield from values_of(command, str)
    for path in values_of(command, Typed.TEXT) if command.asserts else ():
        # A path names things between its dots, and a name may hold dots of its own.
        steps = path.split(".")[:20]
        yield from (".".join(steps[start:stop]) for stop in range(len(steps) + 1) for start in range(stop))


def _namespaces(command: Command, cast: Sequence[int], state: State) -> Iterator[list[Any]]:
    """For the table and for each character whom it may concern, the owners of the things that it can mean."""
    if "items" in command.holdings:  # a game's gear, wherever it is
        sheets = (*(each.sheets for each in state.characters.values()), *state.stashes.values())
        yield [sheet for each in sheets for sheet in each.values()]
        return
    game = registry.game_of(command.stored_name)
    games = state.games if command.asserts else [game] if game else []
    fields = HOLDINGS if command.asserts else ("clocks",) if game else command.holdings
    people = [state.characters[who] for who in cast] or (state.active() if game else [])
    owners: list[State | Character] = [*people] if command.holdings and cast else [state, *people]
    for owner in owners:
        yield _parts_of(owner, fields, games)


def _strings(value: Any) -> Iterator[str]:
    for each in leaves(value):
        if type(each) is str:
            yield each
        elif isinstance(each, Record):
            yield from _strings(list(vars(each).values()))


def _parts_of(owner: State | Character, fields: Iterable[str], games: Iterable[str]) -> list[ThingOwner]:
    """Some of the counters, clocks and timers, and some of the sheets."""
    holdings = Holdings(**{name: getattr(owner, name) for name in fields})
    return [holdings, *filter(None, map(owner.sheets.get, games))]


def _names_in(fields: dict[str, Any], who: int) -> Iterator[str]:
    """What an event may call one owner's things. Whole records can be copied from the table to anyone."""
    is_theirs = fields.get("who", who) == who
    for value in fields.values():
        if type(value) is str and is_theirs:
            yield value
        elif type(value) is list and (is_theirs or not who):
            yield from (each["name"] for each in value if type(each) is dict and "name" in each)


class NamedSecrets:
    """Follows the story and matches names, for the references that an entry has not stored."""

    def __init__(
        self,
        things: Iterable[tuple[SecretThing, Sequence[int]]] = (),
        words: Iterable[tuple[int, list[str]]] = (),
    ) -> None:
        self.things = dict(things)
        # The names of each owner's secret things, so that few entries need a closer look.
        self.words = dict(words)

    def note(self, entry: Entry, involved: Sequence[int], state: State) -> None:
        """After a secret entry is applied."""
        for who in (0, *involved) if entry.consequences else ():
            if owner := state.characters.get(who) if who else state:
                parts = (owner, *filter(None, owner.sheets.values()))
                self.words[who] = sorted({fold(name) for part in parts for name, _ in part.secret_names()})

    def veils(self, entry: Entry, involved: Sequence[int], state: State) -> Iterator[tuple[int, list[int]]]:
        """The events in which the rules, and not the GM, named a secret thing, with the entries that made it."""
        for who in filter(self.words.get, (0, *involved)) if entry.said.secret is not False else ():
            words, owner = self.words[who], state.characters[who] if who else state
            for index, (_, _, fields) in enumerate(entry.events):
                named = [name for name in map(fold, _names_in(fields, who)) if name in words]
                if named and (refs := _made_by(named, _parts_of(owner, HOLDINGS, state.games))):
                    yield index, refs

    def secret_of(
        self, entry: Entry, involved: Sequence[int], thread: str | None, state: State
    ) -> Secret | None:
        secret = secret_of(entry, state)
        tied = thread and entry.said.secret is not False and _thread_refs(thread, state)
        if tied and not entry.traits.public:
            secret = Secret(secret and secret.known_to, [*(secret.refs if secret else ()), *tied])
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
