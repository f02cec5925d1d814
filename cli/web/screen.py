"""All that one running screen holds."""

import secrets
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from typing import NamedTuple

from cli.web.aside import Aside
from cli.web.gm.attempts import Attempts
from cli.web.player.links import Links
from cli.web.workspace import ScreenWorkspace
from ledger.base.errors import LedgerError
from ledger.store.index.folder import clear_away

LOOPBACK = "127.0.0.1"


class Address(NamedTuple):
    host: str
    port: int

    @property
    def origin(self) -> str:
        return f"http://{self.host}:{self.port}"

    def link(self, token: str) -> str:
        return f"{self.origin}/p/{token}"

    @property
    def names(self) -> set[str]:
        """What a browser may give as the Host."""
        hosts = [self.host, *["localhost"] * (self.host == LOOPBACK)]
        return {f"{host}:{self.port}" for host in hosts} | set(hosts if self.port == 80 else ())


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
        self.attempts = Attempts()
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
        self.aside.close()
        self.desk.submit(self.workspace.close).result()
        self.desk.shutdown()
        self._scratch.cleanup()
        clear_away()
