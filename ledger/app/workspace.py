"""Where commands find their journal, and the commands that work on files."""

from contextlib import AbstractContextManager
from pathlib import Path
from random import Random
from typing import TYPE_CHECKING

from ledger.base.actions import Action
from ledger.base.errors import BadInput, LedgerError
from ledger.base.results import Result
from ledger.base.wording import entries
from ledger.model.commands import CommandModel
from ledger.read.asking import viewpoint_of
from ledger.read.viewpoint import Viewpoint
from ledger.store.index.open_campaign import OpenCampaign
from ledger.store.index.opening import open_file, save_as
from ledger.store.journal.conflicts import conflicted_copies
from ledger.store.journal.copies import has_backup_today, wants_backups
from ledger.story.chain import RESTORE
from ledger.story.origins import Origins
from ledger.syntax.line import Line
from ledger.write.call import Call

if TYPE_CHECKING:
    from ledger.store.journal.backups import Backup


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
        if path and campaign.backup_due == "session-end":
            self._back_up(campaign, path)
        return path

    def warn(self, message: str) -> None:
        """Of trouble that does not stop a command."""
        import logging

        logging.getLogger("ledger").warning(message)

    def back_up(self) -> None:
        """After a command, if it has ended a session or made the day's first entry."""
        if self._open and self._open.path:
            self._back_up(self._open, self._open.path)

    def _back_up(self, campaign: OpenCampaign, path: Path) -> None:
        reason, campaign.backup_due = campaign.backup_due, None
        if reason and wants_backups() and not (reason == "daily" and has_backup_today(path)):
            from ledger.store.journal.backups import back_up

            back_up(path, reason, self.warn)

    def backups(self) -> list["Backup"]:
        """The automatic ones of the journal that is meant, even if it has gone."""
        from ledger.store.journal.backups import backups_of

        return backups_of(self.named)

    def merges_due(self) -> list[Action]:
        """For each conflicted copy beside the open journal that has something which it lacks."""
        if not (self._open and self._open.path and (copies := list(conflicted_copies(self._open.path)))):
            return []
        origins = Origins(self._open.latest.history.order)
        ahead = (file for file, number, digest in copies if not origins.has(number, digest))
        label = "has entries from another computer. Merge it"
        return [
            Action(f"{file.name} {label}", "merge", {"source": file, "file": self.named}) for file in ahead
        ]

    def offer_backup(self, error: LedgerError) -> None:
        """Where an error advises going back, name the latest backup."""
        if RESTORE not in error.remedies or not (found := self.backups()):
            return
        try:
            journal = self.path().resolve()
            meant = [each for each in found if each.journal == journal]
        except LedgerError:
            meant = [each for each in found if not each.journal.exists()]
        offers = [Action("See the backups", "backups", {"file": self.named})]
        if len({each.journal for each in meant}) == 1:
            latest = meant[0]
            made = f"{latest.when}, {entries(latest.entries)}"
            given = {"source": latest.file, "file": latest.journal}
            offers.insert(
                0, Action(f"Go back to the backup of {latest.journal.stem} ({made})", "restore", given)
            )
        place = error.remedies.index(RESTORE)
        error.remedies[place : place + 1] = offers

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
