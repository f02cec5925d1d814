"""What the GM has filled in, and the line that it comes to."""

import re
import shutil
from dataclasses import dataclass, field
from hashlib import file_digest
from pathlib import Path

from starlette.datastructures import UploadFile

from cli.web.gm.controls import Controls
from cli.web.gm.fields import Field, Texts, sections
from cli.web.gm.labels import about
from cli.web.gm.vaults import with_folders
from cli.web.urls import form_url
from ledger.app.exports.vault import NoteNames
from ledger.base.errors import BadInput
from ledger.base.names import match
from ledger.model import registry
from ledger.model.commands import CommandModel, Typed
from ledger.model.params import params_of
from ledger.model.state import Character, State
from ledger.read.viewpoint import Viewpoint
from ledger.syntax.line import Line
from ledger.write.call import NOT_PROPOSED, Proposed

CALENDAR = "calendar"  # a word or a file
MOST_ASKED = 3
_USUAL = ("target", "dv", "dl", "difficulty", "mod")


def file_name(stem: str, suffix: str) -> str:
    """One that any system allows."""
    return NoteNames().new(stem) + (suffix if re.fullmatch(r"\.[a-zA-Z0-9]{1,10}", suffix) else "")


@dataclass
class Form:
    """A command's own. Two that are equal ask for the same thing."""

    model: type[CommandModel]
    texts: Texts
    digests: dict[str, str] = field(default_factory=dict)  # of what was uploaded, by field
    uploads: dict[str, Path] = field(default_factory=dict, compare=False)
    # The form of an action has its words, and shows only what that asks for.
    heading: str = field(default="", compare=False)
    asks: list[str] = field(default_factory=list, compare=False)
    mends: list[str] = field(default_factory=list, compare=False)  # the fields that a refusal named
    proposed: Proposed = NOT_PROPOSED

    @property
    def action(self) -> str:
        return form_url(self.model.stored_name)

    @property
    def title(self) -> str:
        return self.heading or about(self.model)[0].removesuffix(".")

    @property
    def shown(self) -> list[str]:
        return [each.partition(":")[0] for each in self.asks]

    @property
    def hidden(self) -> dict[str, list[str]]:
        return {"_title": [self.heading], "_asks": self.asks} if self.heading else {}

    def cast(self, state: State) -> list[Character]:
        """The characters whom it names, the one who acts first."""
        known = {each.name: each for each in state.characters.values()}
        names = (
            match(text.rpartition("=")[0] if param.key is Typed.WHO else text, known)
            for param in sorted(params_of(self.model), key=lambda each: bool(each.flag))
            if {param.kind, param.key} & {Typed.WHO, Typed.OWNER}
            for text in self.texts.get(param.name, ())
        )
        return [known[name] for name in dict.fromkeys(names) if name]

    def subject(self, state: State | None) -> str:
        """What stands over its title."""
        if self.heading and state and (cast := self.cast(state)):
            return ", ".join(each.name for each in cast)
        game = registry.game_of(self.model.stored_name)
        return registry.game(game).title if game else ""

    def lacking(self) -> list[str]:
        """What an action asks for if it does not say: what is needed, its other arguments, a roll's aim and odds."""
        own = [each for each in params_of(self.model) if each.name not in self.texts or each.kind is int]
        needed = [each.name for each in own if each.required]
        usual = [each.name for each in own if self.model.dice and each.name in _USUAL]
        usual = [each.name for each in own if not each.flag] + usual
        return needed + [name for name in usual if name not in needed][: max(0, MOST_ASKED - len(needed))]

    @property
    def records(self) -> bool:
        return self.model.records or Line(self.model, self.texts).plays_routine

    @property
    def offers_dice(self) -> bool:
        return bool(self.model.dice)

    @property
    def starts_campaign(self) -> bool:
        return self.model.starts_campaign

    @property
    def verb(self) -> str:
        """On its button."""
        if self.starts_campaign:
            return "Begin"
        if not self.records:
            return "Download" if self.model.writes else "Show"
        return "Preview" if self.file_fields else "Record"

    @property
    def file_fields(self) -> list[str]:
        own = params_of(self.model)
        files = [each.name for each in own if each.kind is Typed.PATH and each.name != self.model.writes]
        return files + [CALENDAR] * self.starts_campaign

    def take(self, name: str, upload: UploadFile, folder: Path) -> None:
        given = Path(re.split(r"[/\\]", upload.filename or "")[-1])
        self.uploads[name] = folder / file_name(given.stem, given.suffix)
        with self.uploads[name].open("w+b") as kept:
            shutil.copyfileobj(upload.file, kept)
            kept.seek(0)
            self.digests[name] = file_digest(kept, "sha256").hexdigest()

    def fields(self, viewpoint: Viewpoint | None) -> dict[str, list[Field]]:
        found = sections(self.model, Controls(self.model, viewpoint, self.texts), self.texts)
        if self.verb == "Preview":  # it always is, so there is no box to ask for one
            found[""] = [each for each in found[""] if each.param.name != "dry_run"]
        if self.model.stored_name == "import obsidian":
            found[""] = with_folders(found[""], self.uploads.get("source"))
        return found

    def laid_out(self, viewpoint: Viewpoint | None) -> tuple[list[Field], dict[str, list[Field]]]:
        """The fields in plain sight, and the others under their headings."""
        found = self.fields(viewpoint)
        every = {each.param.name: each for fields in found.values() for each in fields}
        names = dict.fromkeys([*(self.shown or (each.param.name for each in found[""])), *self.mends])
        rest = {
            title: [each for each in fields if each.param.name not in names]
            for title, fields in found.items()
        }
        return [every[name] for name in names if name in every], {
            title: each for title, each in rest.items() if each
        }

    def line(self) -> Line:
        for param in params_of(self.model):
            if param.required and param.name in self.file_fields and param.name not in self.uploads:
                raise BadInput("Choose a file to upload.")
        paths = {name: [str(path)] for name, path in self.uploads.items()}
        return Line(self.model, self.texts | paths)
