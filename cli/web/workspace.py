"""The journal that the screen has open, which the GM may swap for another."""

from contextlib import suppress
from pathlib import Path
from random import Random, SystemRandom

from cli.context import journals_here, usual_path
from cli.demo import demo_campaign, demo_path
from cli.web.gm.marks import Mark, place_of
from ledger.app.workspace import Workspace
from ledger.base.actions import Action
from ledger.base.errors import BadInput, JournalError, LedgerError, Missing
from ledger.store.index.open_campaign import OpenCampaign
from ledger.store.index.opening import save_as
from ledger.store.journal.backups import Backup, backups_of


class ScreenWorkspace(Workspace):
    def __init__(self, journal: Path | None, chance: Random | None) -> None:
        super().__init__(journal, chance or SystemRandom())
        self.first, self.demo = journal, demo_path()
        self._opened = [journal] if journal else []
        self.warning = ""  # of the latest command

    def path(self) -> Path:
        if self.named is None:
            raise JournalError("No campaign is open.").offering(Action("Start one", "init"))
        return self.named

    def twin(self) -> "ScreenWorkspace":
        """On the same journal, for another thread."""
        made = ScreenWorkspace(self.named, self.chance)
        made._opened = list(self._opened)
        return made

    def mark(self) -> Mark:
        place = place_of(self.named)
        with suppress(LedgerError):
            latest = self.campaign().latest
            (first,) = latest.store.picked([1])
            return Mark(str(latest.head.number), latest.head.hash, place, first.hash[:16])
        return Mark(place=place)

    def journals(self) -> list[Path]:
        """Those that the GM may choose among, the demo aside."""
        found = {each.resolve(): each for each in (*self._opened, *journals_here()) if each.exists()}
        return [each for each in found.values() if each != self.demo]

    def choose_listed(self, name: str) -> None:
        """A browser picks among the journals that were listed, and can name no other."""
        if (journal := {str(each): each for each in (*self.journals(), self.demo)}.get(name)) is None:
            raise Missing("That journal is no longer here. Choose another.")
        self._path = journal
        self._opened.append(journal)

    def open_demo(self, afresh: bool) -> None:
        if afresh:
            self.close()
            try:
                for ending in ("", "-journal", ".links", ".inbox"):
                    Path(f"{self.demo}{ending}").unlink(missing_ok=True)
            except OSError as error:
                raise BadInput(
                    f"{self.demo} cannot be removed: {error.strerror}. Close what has it open."
                ) from None
        if not self.demo.exists():
            save_as(demo_campaign(self), self.demo)
        self._path = self.demo

    def new_path(self, campaign: OpenCampaign) -> Path:
        return self.first if self.first and not self.first.exists() else usual_path(campaign)

    def restoring_to(self, copy: OpenCampaign) -> Path:
        """Never the demo, which is there to be thrown away."""
        return self.named if self.named and self.named != self.demo else self.new_path(copy)

    def warn(self, message: str) -> None:
        self.warning = message

    def back_up(self) -> None:
        if self.named != self.demo:
            super().back_up()

    def backups(self) -> list[Backup]:
        return backups_of(None if self.named == self.demo else self.named)

    def create(self, campaign: OpenCampaign) -> Path | None:
        self._path = super().create(campaign)
        self._opened += filter(None, [self._path])
        return self._path
