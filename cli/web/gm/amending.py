"""An entry in its own command's form, which records what is changed there as an amendment."""

from dataclasses import dataclass, field
from textwrap import shorten

from cli.web.gm.fields import LABELLED, Field, Texts, form_params
from cli.web.gm.forms import Form
from ledger.base.errors import BadInput
from ledger.core.corrections import Amend
from ledger.model.params import params_of
from ledger.model.state import State
from ledger.read.entries import EntryView
from ledger.read.viewpoint import Viewpoint
from ledger.story.entry import Remarks
from ledger.syntax.answers import write_answers
from ledger.syntax.line import Line
from ledger.syntax.writing import line_of


def entry_texts(view: EntryView) -> Texts:
    """What the form would have held when the entry was made."""
    entry, names = view.entry, view.teller.names
    texts = line_of(entry.command, names).texts | write_answers(entry.answers, names, apart=True)
    return texts | entry.remarked(names) | ({"date": [view.dated]} if entry.traits.pins_date else {})


def _labels(texts: Texts) -> set[str]:
    return {text.rpartition("=")[0] for name in LABELLED for text in texts.get(name, ())}


@dataclass
class Amendment(Form):
    number: int = 0
    told: str = ""
    was: Texts = field(default_factory=dict, compare=False)

    @property
    def action(self) -> str:
        return f"/entries/{self.number}/amend"

    @property
    def title(self) -> str:
        return shorten(self.told, 90, placeholder="…")

    def subject(self, state: State | None) -> str:
        return f"Amend #{self.number}"

    def laid_out(self, viewpoint: Viewpoint | None) -> tuple[list[Field], dict[str, list[Field]]]:
        """In plain sight is what the entry has."""
        self.asks = [each.name for each in form_params(self.model) if each.name in self.was]
        front, folded = super().laid_out(viewpoint)
        for each in front:
            if each.param.name in LABELLED:  # any other roll is asked for if it comes up
                each.fixed = [
                    (key, value) for key, value in each.fixed if value or key.value in _labels(self.was)
                ]
        return front, folded

    @property
    def offers_dice(self) -> bool:
        return False  # its own stay, and any that it now lacks are asked for

    @property
    def verb(self) -> str:
        return "Record"

    def _changed(self, name: str) -> bool:
        return sorted(self.texts.get(name, ())) != sorted(self.was.get(name, ()))

    def line(self) -> Line:
        own = [each.name for each in params_of(self.model)]
        common = [
            each.name for each in form_params(self.model) if each.name not in own and self._changed(each.name)
        ]
        texts = {name: self.texts[name] for name in common if name in self.texts}
        for name in texts.keys() & LABELLED.keys():
            texts[name] = [each for each in texts[name] if each not in self.was.get(name, ())]
        becomes = None
        # Without a command beside it, amend takes --note for a note's own words.
        if any(map(self._changed, own)) or ("note" in texts and self.model.narrative_field):
            becomes = Line(self.model, {name: self.texts[name] for name in own if name in self.texts})
            becomes.require_all()
        texts["clear"] = [name for name in Remarks._fields if name in common and name not in self.texts]
        texts["clear"] += sorted(_labels(self.was) - _labels(self.texts))
        if {"secret", "known_to"} & set(common):
            texts |= self._secrecy()
        if not (texts := {name: each for name, each in texts.items() if each}) and not becomes:
            raise BadInput("Nothing has been changed. Change a field, or go back.")
        return Line(Amend, texts | {"number": [str(self.number)]}, becomes)

    def _secrecy(self) -> Texts:
        """An amendment says the whole of it anew."""
        known_to, secret = self.texts.get("known_to", []), self.texts.get("secret", ["no"])
        if self._changed("secret") and secret == ["no"] and not self._changed("known_to"):
            known_to = []
        return {"known_to": known_to, "secret": [] if known_to else secret}
