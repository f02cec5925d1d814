"""What the GM has filled in, and the line that it comes to."""

import re
import shutil
from dataclasses import dataclass, field
from hashlib import file_digest
from pathlib import Path
from typing import ClassVar

from starlette.datastructures import UploadFile

from cli.web.gm.controls import Controls
from cli.web.gm.fields import Texts, sections
from cli.web.gm.labels import about
from cli.web.urls import form_url
from cli.web.workspace import ScreenWorkspace
from ledger.app.exports.vault import NoteNames
from ledger.base.errors import BadInput
from ledger.model.commands import CommandModel, Typed
from ledger.model.params import params_of
from ledger.read.viewpoint import Viewpoint
from ledger.syntax.line import Line
from ledger.syntax.script import Written

CALENDAR = "calendar"  # a word or a file


def file_name(stem: str, suffix: str) -> str:
    """One that any system allows."""
    return NoteNames().new(stem) + (suffix if re.fullmatch(r"\.[a-zA-Z0-9]{1,10}", suffix) else "")


@dataclass
class Form:
    """A command's own. Two that are equal ask for the same thing."""

    template: ClassVar[str] = "command.html"

    model: type[CommandModel]
    texts: Texts
    digests: dict[str, str] = field(default_factory=dict)  # of what was uploaded, by field
    uploads: dict[str, Path] = field(default_factory=dict, compare=False)

    @property
    def action(self) -> str:
        return form_url(self.model.stored_name)

    @property
    def title(self) -> str:
        return about(self.model)[0].removesuffix(".")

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
        if not self.model.records:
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

    def context(self, viewpoint: Viewpoint | None) -> dict[str, object]:
        fields = sections(self.model, Controls(self.model, viewpoint), self.texts)
        return {"sections": fields, "remarks": about(self.model)[1]}

    def edited(self, workspace: ScreenWorkspace) -> list[Written] | None:
        return None

    def line(self) -> Line:
        for param in params_of(self.model):
            if param.required and param.name in self.file_fields and param.name not in self.uploads:
                raise BadInput("Choose a file to upload.")
        paths = {name: [str(path)] for name, path in self.uploads.items()}
        return Line(self.model, self.texts | paths)
