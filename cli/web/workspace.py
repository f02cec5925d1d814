"""The journal that the screen has open, which the GM may swap for another."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from random import Random, SystemRandom

from cli.context import usual_path
from cli.demo import demo_campaign
from ledger.base.errors import JournalError
from ledger.base.files import only_within
from ledger.index.open_campaign import OpenCampaign
from ledger.index.opening import save_as
from ledger.workspace import Workspace


class ScreenWorkspace(Workspace):
    def __init__(self, journal: Path | None, chance: Random | None, scratch: Path) -> None:
        super().__init__(journal, chance or SystemRandom())
        self.first, self.demo = journal, scratch / "demo.db"
        self.table = ""  # the session that is being mended, as text
        self._expected: str | None = None

    def path(self) -> Path:
        if self.named is None:
            raise JournalError("No campaign is open. Choose one, or start one with: init")
        return self.named

    def campaign(self) -> OpenCampaign:
        campaign = super().campaign()
        campaign.chance, campaign.expected = self.chance or campaign.chance, self._expected
        return campaign

    @contextmanager
    def for_browser(self, chance: Random, head: str, uploads: Path) -> Iterator[None]:
        """Commands roll with this chance, record only after the head with this hash, and read only uploads."""
        usual, confined = self.chance, only_within.set(uploads)
        self.chance, self._expected = chance, head
        try:
            yield
        finally:
            only_within.reset(confined)
            self.chance, self._expected = usual, None

    def choose(self, journal: Path) -> None:
        self._path = journal

    def open_demo(self) -> None:
        if not self.demo.exists():
            save_as(demo_campaign(self), self.demo)
        self.choose(self.demo)

    def new_path(self, campaign: OpenCampaign) -> Path:
        return self.first if self.first and not self.first.exists() else usual_path(campaign)

    def create(self, campaign: OpenCampaign) -> Path | None:
        self._path = super().create(campaign)
        return self._path

    @contextmanager
    def edited(self, text: str, session: int) -> Iterator[tuple[str, str]]:
        yield "The table", self.table
