"""How things stand."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

from ledger.base.results import Listing, Result, present
from ledger.core.setup import house_rules
from ledger.model.commands import CharacterName, argument, option
from ledger.model.due import all_due
from ledger.model.state import Character, State
from ledger.model.views import campaign_view, name_plate, own_view, secret_things
from ledger.model.visibility import known_to
from ledger.read.dossier import Dossier
from ledger.read.due import DueView, due_views
from ledger.read.sessions import NoteView
from ledger.read.viewpoint import Reading, Viewpoint

MOST_NOTES = 12


@dataclass(frozen=True)
class SecretView(Result):
    character: str | None
    name: str
    known_to: list[str]


@dataclass(frozen=True)
class Revealable(SecretView):
    entry: int  # that made it, and that reveal takes

    not_in_json = ("entry",)  # so that a sheet's JSON is the same however its history was written


def secrets_of(state: State, owners: Iterable[Character | None]) -> list[SecretView]:
    """For the GM: the secret things, and who knows of each."""
    return [
        Revealable(owner.name if owner else None, name, known_to(origin.entry, state) or [], origin.entry)
        for owner in (() if state.screened else owners)
        for name, origin in secret_things(state, owner)
    ]


@dataclass(frozen=True)
class Shown(Result):
    """One character's sheets, any other subject, or with neither the whole campaign."""

    state: State
    character: Character | None
    dossier: Dossier | None = None
    most: int | None = None  # entries of its story

    @cached_property
    def notes(self) -> list[NoteView]:
        return self.dossier.story(self.most) if self.dossier else []

    def data(self) -> object:
        state, character = self.state, self.character
        if self.dossier is None:
            secrets = secrets_of(state, (None, *state.characters.values()))
            return campaign_view(state) | present(secrets=secrets)
        if character is None:
            return self.dossier
        seen = name_plate(character) if character.unseen else own_view(state, character)
        return seen | present(secrets=secrets_of(state, [character]), notes=self.notes) | self.dossier.data()


class Show(Reading, name="show"):
    """Show the party, or all that is known of a character, place, faction or thing."""

    example = "show Bran --as-of session:2"

    name: CharacterName | None = argument("Anything with a name; otherwise the party.", None)
    everything: bool = option(
        "Under a sheet, the whole story and not only the latest of it.", False, flag="all"
    )

    def read(self, viewpoint: Viewpoint) -> Result:
        state = viewpoint.state
        if self.name is None:
            return Shown(state, None)
        dossier = Dossier.called(viewpoint, self.name)
        character = state.characters.get(dossier.id or 0)
        brief = character and character.sheets and not (character.unseen or self.everything)
        return Shown(state, character, dossier, MOST_NOTES if brief else None)


@dataclass(frozen=True)
class DueList(Listing):
    today: str
    due: list[DueView]


class ListDue(Reading, name="due"):
    """List the rolls to make, and when each limit, effect and timer ends."""

    example = "due --character Bran"
    character: CharacterName | None = option("Only this character.", None)

    def read(self, viewpoint: Viewpoint) -> Result:
        state, who = viewpoint.state, viewpoint.character(self.character).id if self.character else None
        found = (each for each in all_due(state) if who in (None, each.who))
        return DueList(state.calendar.when(state.now), due_views(found, state))


@dataclass(frozen=True)
class CharacterList(Result):
    characters: list[Character]

    def data(self) -> object:
        return [
            name_plate(each)
            | {"entry": each.id, "secret": each.secret, "games": [] if each.unseen else list(each.sheets)}
            for each in self.characters
        ]


class ListCharacters(Reading, name="character list"):
    """List the characters, retired ones too."""

    example = "character list"

    def read(self, viewpoint: Viewpoint) -> Result:
        return CharacterList(list(viewpoint.state.characters.values()))


@dataclass(frozen=True)
class RuleView(Result):
    key: str
    value: str
    default: str
    options: list[str]
    help: str


@dataclass(frozen=True)
class RuleList(Listing):
    rules: list[RuleView]


class ListRules(Reading, name="rules list"):
    """List the house rules of the games played, with the values in force."""

    example = "rules list"

    def read(self, viewpoint: Viewpoint) -> Result:
        found = []
        for rule in house_rules(viewpoint.state).values():
            options = rule.options
            words = [f"{options[0]} to {options[-1]}"] if isinstance(options, range) else list(options)
            found.append(RuleView(rule.key, rule.text(viewpoint.state), rule.default_text, words, rule.help))
        return RuleList(found)
