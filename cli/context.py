"""Finding the journal, and keeping it open for one command or for a whole shell."""

import os
import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from random import Random

from cli import terminal
from cli.editor import new_draft, open_editor
from ledger.base.errors import BadInput, JournalError
from ledger.base.files import read_text
from ledger.base.output import is_export, is_journal
from ledger.index.open_campaign import OpenCampaign
from ledger.recording.replies import PromptReplies
from ledger.syntax.values import read_path
from ledger.workspace import Workspace

FOLDERS = (Path(), Path("campaigns"))
SUFFIXES = (".db", ".sqlite", ".sqlite3")


def journals_here() -> list[Path]:
    found = sorted(each for folder in FOLDERS for suffix in SUFFIXES for each in folder.glob(f"*{suffix}"))
    return [each for each in found if is_journal(each)] or [each for each in found if not is_export(each)]


def usual_path(campaign: OpenCampaign) -> Path:
    name = re.sub(r"[^\w' -]+", "-", campaign.latest.state.title).strip("- ") or "campaign"
    return FOLDERS[1] / f"{name[:60]}.db"


class CliContext(Workspace):
    def __init__(self, file: str | None = None, chance: Random | None = None) -> None:
        super().__init__(None, chance)
        self.file = file
        self._draft: tuple[PromptReplies, Path] | None = None

    @property
    def named(self) -> Path | None:
        name = self.file or os.environ.get("CAMPAIGN_FILE")
        return read_path(name) if name else None

    @property
    def has_journal(self) -> bool:
        return self.named.exists() if self.named else bool(journals_here())

    def path(self) -> Path:
        if named := self.named:
            return named
        found = journals_here()
        if not found:
            raise JournalError(
                "There is no journal here. Start one with: campaign init NAME, or name one with -f FILE. "
                "In a browser: campaign screen"
            )
        if len(found) > 1:
            names = ", ".join(map(str, found))
            raise BadInput(
                f"There are several journals here: {names}. Choose one with -f FILE or CAMPAIGN_FILE."
            )
        return found[0]

    def new_path(self, campaign: OpenCampaign) -> Path:
        return self.named or usual_path(campaign)

    @contextmanager
    def edited(self, text: str, session: int) -> Iterator[tuple[str, str]]:
        # After a question the command is tried again, on the same text.
        again = self._draft[1] if self._draft and self._draft[0] is self.replies else None
        path = again or new_draft(self.path(), session, text)
        self._draft, before = (self.replies, path), self.campaign().latest.head
        try:
            if not again:
                open_editor(path)
            yield str(path), read_text(path)
        finally:
            recorded = not sys.exception() and self.campaign().latest.head != before
            if recorded or (path.exists() and path.read_bytes().replace(b"\r", b"") == text.encode()):
                path.unlink()
            elif not again:
                terminal.complain(
                    f"Your text is in {path}. To take it up: "
                    + terminal.command_line(["campaign", "edit", f"session:{session}", "--from", str(path)])
                )
