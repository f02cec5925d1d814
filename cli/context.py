"""Finding the journal, and keeping it open for one command or for a whole shell."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from random import Random
from typing import TYPE_CHECKING

from cli import terminal
from cli.finding import backups_meant, journals_meant, own_journals, usual_path
from cli.terminal.editor import new_draft, open_editor
from ledger.app.workspace import Workspace
from ledger.base.actions import Action
from ledger.base.errors import BadInput, JournalError
from ledger.base.files import read_text
from ledger.store.index.open_campaign import OpenCampaign
from ledger.story.chain import RESTORE
from ledger.syntax.values import read_path
from ledger.write.call import Call

if TYPE_CHECKING:
    from ledger.store.journal.backups import Backup

__all__ = ["CliContext", "journals_here", "usual_path"]


def journals_here() -> list[Path]:
    return [journal for journal in journals_meant() if journal.exists()]


class CliContext(Workspace):
    def __init__(self, file: str | None = None, chance: Random | None = None) -> None:
        super().__init__(None, chance)
        self.file = file
        self._draft: tuple[Call, Path] | None = None

    @property
    def named(self) -> Path | None:
        name = self.file or os.environ.get("CAMPAIGN_FILE")
        return read_path(name) if name else None

    @property
    def has_journal(self) -> bool:
        return self.named.exists() if self.named else any(journal.exists() for journal in own_journals())

    def path(self) -> Path:
        if named := self.named:
            return named
        found = journals_meant()
        if not found:
            raise JournalError(
                "There is no journal here. Name one with -f FILE, or use a browser: campaign screen"
            ).offering(Action("Start one", "init"), RESTORE)
        if len(found) > 1:
            names = ", ".join(map(str, found))
            raise BadInput(
                f"There are several journals here: {names}. Choose one with -f FILE or CAMPAIGN_FILE."
            )
        return found[0]

    def new_path(self, campaign: OpenCampaign) -> Path:
        return self.named or usual_path(campaign)

    def restoring_to(self, copy: OpenCampaign) -> Path:
        return self.path() if self.named or journals_meant() else usual_path(copy)

    def warn(self, message: str) -> None:
        terminal.complain(message)

    def backups(self) -> list["Backup"]:
        found = super().backups()
        return found if self.named else backups_meant(found)

    def agrees(self, question: str) -> bool:
        try:
            return not terminal.is_interactive() or terminal.ask(f"{question} [y/N]:").lower().startswith("y")
        except EOFError:
            return False

    @contextmanager
    def edited(self, text: str, session: int, call: Call) -> Iterator[tuple[str, str]]:
        # After a question the command is tried again, on the same text.
        again = self._draft[1] if self._draft and self._draft[0] is call else None
        path = again or new_draft(self.path(), session, text)
        self._draft, before = (call, path), None
        try:
            if not again:
                open_editor(path)
            before = self.campaign().latest.head
            yield str(path), read_text(path)
        finally:
            if not sys.exception() and self.has_recorded and self.campaign().latest.head != before:
                path.unlink(missing_ok=True)
            elif not again and path.exists():
                # Even if it is unchanged: an editor may return at once, and go on in a window of its own.
                journal = ["-f", self.file] if self.file else []
                words = ["campaign", *journal, "edit", f"session:{session}", "--from", str(path)]
                terminal.complain(
                    f"Your text is in {path}. When you have saved it, take it up with: {terminal.command_line(words)}"
                )
