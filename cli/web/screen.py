"""All that one running screen holds."""

import secrets
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from cli.web.aside import Aside
from cli.web.gm.attempts import Attempts
from cli.web.network import Address, Phones
from cli.web.player.inbox import Inbox
from cli.web.player.links import Links
from cli.web.workspace import ScreenWorkspace
from ledger.base.errors import LedgerError
from ledger.store.index.folder import clear_away


def _new_scratch() -> "TemporaryDirectory[str]":
    return TemporaryDirectory(prefix="campaign-screen-", ignore_cleanup_errors=True)


class Screen:
    def __init__(
        self, journal: Path | None, chance: Random | None, own: Address, lan: Address | None = None
    ) -> None:
        self.own, self.lan, self.token = own, lan, secrets.token_urlsafe(24)
        self._scratch = _new_scratch()
        # The one thread that touches the open journal, so requests take their turns.
        self.desk = ThreadPoolExecutor(1, "desk")
        self.aside = Aside()
        self.workspace = ScreenWorkspace(journal, chance)
        self.attempts, self.inbox = Attempts(), Inbox(self.workspace)
        self.phones: Phones | None = None  # once it is being served
        self.first_page = "/"

    @property
    def scratch(self) -> Path:
        if not Path(self._scratch.name).exists():  # the system cleans its temporary folder
            self._scratch.cleanup()
            self._scratch = _new_scratch()
        return Path(self._scratch.name)

    @property
    def url(self) -> str:
        return f"{self.own.origin}/?token={self.token}"

    @property
    def links(self) -> Links:
        return Links(self.workspace.campaign())

    def open_to(self, network: str | None) -> None:
        """Let in the phones on one network, by default the likeliest."""
        if self.phones and not (self.lan and self.lan.host == network):
            self.lan = self.phones.let_in(network)

    def close_to_phones(self) -> None:
        self.lan = None
        if self.phones:
            self.phones.shut_out()

    def player_url(self, token: str) -> str:
        return (self.lan or self.own).link(token)

    def player_urls(self) -> dict[str, str]:
        issued = self.links.issued() if self.workspace.has_journal else []
        return {character.name: self.player_url(token) for character, token in issued}

    def trouble(self) -> LedgerError | None:
        """What stops the journal or its links from being used."""
        try:
            self.player_urls()
        except LedgerError as error:
            return error
        return None

    def close(self) -> None:
        if self.phones:
            self.phones.close()
        self.aside.close()
        self.desk.submit(self.workspace.close).result()
        self.desk.shutdown()
        self._scratch.cleanup()
        clear_away()
