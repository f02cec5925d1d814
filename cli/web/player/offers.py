"""What a player may propose: those of the GM's buttons on their sheet that roll, spend or hand over."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from hashlib import sha256

from cli.web.gm.fields import Texts
from cli.web.gm.forms import Form
from ledger.base.actions import Action
from ledger.model.commands import ANY_LABEL, Command, Typed
from ledger.model.loot import held_by
from ledger.model.params import Param, params_of
from ledger.model.state import Character, State
from ledger.read.panels import LOOT, FiguresView, sheet_views
from ledger.syntax.catalogue import CATALOGUE
from ledger.syntax.line import Line

NAMES = (Typed.WHO, Typed.OWNER, Typed.SUBJECT)
# No date, span, entry or file.
_KINDS = (int, str, bool, Typed.TEXT, Typed.MONEY, Typed.DIE, *NAMES)
# Besides rolls, by a command's last word.
_VERBS = ("spend", "lose", "pay", "give", "note")
_OTHERS_DICE = ("defender", "defence", "opposing", "rival", "fortitude")


def key_of(action: Action) -> str:
    """Without the character's name, so that a form outlasts a rename."""
    given = sorted((name, str(value)) for name, value in action.given.items() if name != action.who)
    return sha256(repr((action.label, action.command, given)).encode()).hexdigest()[:12]


def _may_fill(param: Param) -> bool:
    return param.key is None and (isinstance(param.kind, tuple) or param.kind in _KINDS)


@dataclass
class Offer:
    action: Action
    about: str  # what its button stands beside
    model: type[Command]

    @property
    def heading(self) -> str:
        return f"{self.action.label}: {self.about}" if self.about else self.action.label

    @cached_property
    def given(self) -> Texts:
        return Line.of(self.model, self.action.given).texts

    @cached_property
    def asked(self) -> list[Param]:
        """The fields of the GM's own short form. A player can fill in no other."""
        params = {each.name: each for each in params_of(self.model)}
        needed = [name for name, each in params.items() if each.required and name not in self.given]
        names = dict.fromkeys([*needed, *(self.action.asks or Form(self.model, self.given).lacking())])
        asked = (params[name] for name in names if name in params and name != self.action.who)
        return list(filter(_may_fill, asked))

    @property
    def dice(self) -> dict[str, str]:
        """The labels of the character's own rolls, with their help."""
        own = self.model.dice.items()
        return {label: help for label, help in own if not label.startswith((ANY_LABEL, *_OTHERS_DICE))}

    @property
    def takes_note(self) -> bool:
        return all(each.kind is not Typed.TEXT or self.model.dice for each in self.asked)

    def is_theirs(self, character: Character) -> bool:
        """A reading or a cure is rolled by whoever it names first, though its button be on another's sheet."""
        model, action = self.model, self.action
        people = (each.name for each in params_of(model) if not each.flag and each.kind in NAMES[:2])
        return (
            bool(model.dice or action.command.split()[-1] in _VERBS)
            and not model.public
            and action.given.get(action.who) == character.name
            and next(people, action.who) == action.who
            and all(_may_fill(each) for each in params_of(model) if each.required)
        )


def anyones(character: Character) -> list[Action]:
    return [
        Action("Write a note", "note", {"about": character.name}, who="about"),
        Action("Roll any dice", "roll", {"by": character.name}, who="by"),
    ]


def for_item(name: str, character: Character) -> list[Action]:
    """A game's own gear has them too, though its sheet has no row for each piece."""
    return [replace(each, given={each.who: character.name, each.key: name}) for each in LOOT]


def _actions(state: State, character: Character) -> Iterator[tuple[list[Action], str]]:
    yield anyones(character), ""
    for panel in (panel for sheet in sheet_views(state, character) for panel in sheet.panels):
        yield panel.actions, ""
        for part in panel.parts:
            if isinstance(part, FiguresView):
                yield from ((each.actions, each.name) for each in part.figures)
            else:
                yield part.actions, part.line.label
    for each in held_by(character.id, state):
        yield for_item(each.name, character), each.name


def offers(state: State, character: Character) -> dict[str, Offer]:
    """By the character's own books. One who is out of play has none."""
    found = (
        Offer(action, about, model)
        for actions, about in (() if character.retired else _actions(state, character))
        for action in actions
        if (model := CATALOGUE.named(action.command)) and issubclass(model, Command)
    )
    return {key_of(each.action): each for each in found if each.is_theirs(character)}
