"""A player's form, and the proposal that it comes to.

Nothing here decides or tries it, since a refusal or a line of working would quote the true state.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from cli.web.gm.controls import Control, Controls, Option
from cli.web.gm.fields import Field, Texts, sections, texts_of
from cli.web.gm.labels import label_of, roll_name
from cli.web.player.inbox import Proposal
from cli.web.player.offers import NAMES, Offer
from ledger.base.dice.notation import parse_dice
from ledger.base.errors import BadInput
from ledger.base.prose import split_secrets
from ledger.base.results import present
from ledger.base.texts import read_text
from ledger.core.rolls import Roll
from ledger.model.commands import CAMPAIGN, Typed
from ledger.model.params import Kind, Param, params_of
from ledger.model.state import Character
from ledger.model.world import FACTION, PLACE
from ledger.read.viewpoint import Viewpoint
from ledger.syntax.answers import split_values
from ledger.syntax.line import Line
from ledger.syntax.suggestions import campaign_words, own_words, rulebook_words
from ledger.syntax.values import write_field

MOST_LETTERS, MOST_FACES = 2_000, 40
_FACE = re.compile(r"[\w' -]{1,40}")


class _OwnControls(Controls):
    """The GM's would suggest words from everyone's sheets, and say who has one."""

    @property
    def _own(self) -> Character:
        return self._state.character(self._state.viewer or 0)

    def characters(self) -> list[Option]:
        others = sorted(
            (each for each in self._state.active() if each.id != self._own.id), key=lambda each: each.npc
        )
        return [Option(each.name, group="Others" if each.npc else "The party") for each in others]

    def _names(self, param: Param) -> list[Option]:
        model, state = self._model, self._state
        own = own_words(model, param, state, self._own)
        shared = [*campaign_words(model, param, state), *rulebook_words(model, param, state)]
        # A sheet's words end in its skills, whatever is asked for.
        return list(map(Option, dict.fromkeys([*own, *shared] if param.name == "skill" else [*shared, *own])))

    def of(self, param: Param, kind: Kind) -> Control:
        if kind is not Typed.SUBJECT:
            return super().of(param, kind)
        places = (each.name for each in self._state.world.subjects.values() if each.kind in (PLACE, FACTION))
        common = Option("party", "In common", "The party")
        return Control(
            "select",
            [common, *self.characters(), *(Option(each, group="Places and factions") for each in places)],
        )


@dataclass
class Draft:
    offer: Offer
    viewpoint: Viewpoint
    posted: Sequence[tuple[str, str]] | None = None

    def typed(self, name: str) -> str:
        return dict(self.posted or ()).get(name, "").replace("\r\n", "\n").strip()

    @property
    def _texts(self) -> Texts:
        offer, asked = self.offer, {each.name for each in self.offer.asked}
        if self.posted is None:
            return offer.given
        typed = {name: texts for name, texts in texts_of(offer.model, self.posted).items() if name in asked}
        return {name: texts for name, texts in offer.given.items() if name not in asked} | typed

    def fields(self) -> list[Field]:
        model, texts = self.offer.model, self._texts
        own = {
            each.param.name: each
            for each in sections(model, _OwnControls(model, self.viewpoint, texts), texts)[""]
        }
        return [replace(own[each.name], label=self._label(each)) for each in self.offer.asked]

    def _label(self, param: Param) -> str:
        return "To" if param.name in ("holder", "payee", "ally") else label_of(self.offer.model, param)

    def _dice(self) -> dict[str, list[str]]:
        typed = {label: split_values(self.typed(f"dice:{label}")) for label in self.offer.dice}
        if not all(len(faces) <= MOST_FACES and all(map(_FACE.fullmatch, faces)) for faces in typed.values()):
            raise BadInput(
                f"Give what each die shows, as in 6 3 4, or the card's name. {MOST_FACES} is the most."
            )
        return {label: faces for label, faces in typed.items() if faces}

    def proposal(self, link: str, key: str) -> Proposal:
        offer, own, texts, dice = self.offer, self.viewpoint.state, self._texts, self._dice()
        if note := self.typed("note") if offer.takes_note else "":
            texts["note"] = [read_text(note, "The note")]
        _check_words([text for name, each in texts.items() if name != offer.action.who for text in each])
        (line := Line(offer.model, texts)).require_all()
        command = line.build(own)  # by their own books, since a near miss suggests names
        if isinstance(command, Roll):
            parse_dice(command.expression)
        named = [each for each in params_of(offer.model) if each.kind in NAMES and each.name in texts]
        theirs, true = (
            texts | present(**{each.name: write_field(command, each, books) for each in named})
            for books in (own, self.viewpoint.true_state)
        )
        return Proposal(
            id=key,
            link=link,
            command=offer.action.command,
            actor=offer.action.who,
            texts=true,
            dice=dice,
            rolls=bool(offer.model.dice),
            heading=offer.heading.replace("Write a note", "A note"),
            details=[
                (self._label(each), _in_words(each, theirs[each.name]))
                for each in offer.asked
                if each.name in theirs and each.name != offer.model.narrative_field
            ],
            words=texts.get(offer.model.narrative_field, [note])[-1],
        )


def die_name(label: str) -> str:
    return roll_name(label.removeprefix("NAME").lstrip("-") or "roll")


def _in_words(param: Param, texts: list[str]) -> str:
    """Of a field that takes one value, the last is the one that counts."""
    if param.kind is Typed.OWNER and texts == [CAMPAIGN]:
        return "the party fund"
    return ", ".join(texts if param.many else texts[-1:])


def _check_words(texts: list[str]) -> None:
    if sum(map(len, texts)) > MOST_LETTERS:
        raise BadInput(f"That is over {MOST_LETTERS:,} characters. Send it in parts.")
    if any(split_secrets(text)[0] != text for text in texts):
        raise BadInput("Only the GM can hide words. Take out the %% or the [!secret], and send it again.")
