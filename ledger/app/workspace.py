"""Where commands find their journal, and the commands that work on files."""

from contextlib import AbstractContextManager
from pathlib import Path
from random import Random

from ledger.base.errors import BadInput
from ledger.base.results import Result
from ledger.model.commands import CommandModel
from ledger.read.asking import viewpoint_of
from ledger.read.viewpoint import Viewpoint
from ledger.store.index.open_campaign import OpenCampaign
from ledger.store.index.opening import open_file, save_as
from ledger.syntax.line import Line
from ledger.write.call import Call


class Workspace:
    """One journal, kept open from command to command. With no path, a campaign lives in memory."""

    def __init__(self, path: Path | None = None, chance: Random | None = None) -> None:
        self._path, self.chance = path, chance
        self._open: OpenCampaign | None = None
        self.has_changed_files = False  # other than by recording in the open journal

    @property
    def named(self) -> Path | None:
        return self._path

    @property
    def has_journal(self) -> bool:
        return self.named.exists() if self.named else self._open is not None

    def path(self) -> Path:
        if self.named is None:
            raise BadInput("This campaign is in memory, and has no file. Give Campaign.create a path.")
        return self.named

    def campaign(self) -> OpenCampaign:
        if self._open and self._open.path is None and self.named is None:
            return self._open
        path = self.path()
        if self._open is None or self._open.path != path:
            self.close()
            self._open = open_file(path, self.chance)
        return self._open

    def blank(self) -> OpenCampaign:
        """A campaign in memory, for `init`. `create` gives it its file once it has begun."""
        return OpenCampaign(chance=self.chance)

    def new_path(self, campaign: OpenCampaign) -> Path | None:
        return self.named

    def restoring_to(self, copy: OpenCampaign) -> Path:
        """The journal that a copy is to replace, which may be missing."""
        return self.named or self.new_path(copy) or self.path()

    def restored(self, path: Path) -> None:
        self._path, self.has_changed_files = path, True

    def agrees(self, question: str) -> bool:
        """Where nobody can be asked, the command is taken at its word."""
        return True

    def create(self, campaign: OpenCampaign) -> Path | None:
        if path := self.new_path(campaign):
            save_as(campaign, path)
        elif self._open:
            raise BadInput("This campaign has begun already. To start another, use Campaign.create.")
        else:
            self._open = campaign
        self.has_changed_files = True
        return path

    def viewpoint(self, line: Line) -> Viewpoint:
        return viewpoint_of(line, self.campaign().latest)

    def edited(self, text: str, session: int, call: Call) -> AbstractContextManager[tuple[str, str]]:
        """The name of the place where the GM has changed a text, and what it holds now."""
        raise BadInput("There is no editor here. Use edit --print, and then edit --from FILE.")

    @property
    def has_recorded(self) -> bool:
        return self.has_changed_files or (self._open is not None and self._open.has_written)

    def close(self) -> None:
        if self._open and self._open.path:
            self._open.close()
            self._open = None


class Task(CommandModel):
    """A command that works on files, or on the journal as a file."""

    def perform(self, workspace: Workspace, line: Line, call: Call) -> Result | None:
        raise NotImplementedError
