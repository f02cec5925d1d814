"""Listening, saying where, and stopping."""

import gc
import json
import signal
import webbrowser
from contextlib import ExitStack, closing, suppress
from functools import partial
from threading import Thread

import uvicorn

from cli import terminal
from cli.context import CliContext, journals_here
from cli.web.app import application
from cli.web.gm.palette import shelves
from cli.web.network import LOOPBACK, Address, Phones, host_on, listening
from cli.web.player.links import Links
from cli.web.screen import Screen
from cli.web.templating import TEMPLATES
from ledger.base.errors import BadInput, LedgerError
from ledger.model.commands import Report
from ledger.syntax.advice import advised


def server_of(screen: Screen) -> uvicorn.Server:
    screen.phones = Phones(screen.own.port, partial(_server, screen))
    return _server(screen)


def _server(screen: Screen) -> uvicorn.Server:
    # An access log would hold the links' tokens.
    return uvicorn.Server(
        uvicorn.Config(
            application(screen),
            log_level="error",
            access_log=False,
            proxy_headers=False,
            server_header=False,
            lifespan="off",
            ws="none",
            timeout_graceful_shutdown=2,
        )
    )


def warm_up(screen: Screen) -> None:
    """Do at start-up what would make the first pages slow."""
    for name in TEMPLATES.list_templates():
        TEMPLATES.get_template(name)
    with suppress(LedgerError):  # a page will say it
        shelves(screen.workspace.campaign().latest.state.games)


def _announce(screen: Screen, as_json: bool) -> None:
    try:
        players = screen.desk.submit(screen.player_urls).result()
    except LedgerError as error:
        players, screen.first_page = {}, "/start"
        terminal.complain(advised(error))
    if as_json:
        terminal.write(json.dumps({"url": screen.url, "players": players}) + "\n")
    else:
        terminal.write(
            f"The screen is at {screen.url}\nKeep this window open while you play. Ctrl-C closes it.\n"
        )
    if screen.lan:
        terminal.complain(
            f"The players' pages, and no others, are open to the local network at {screen.lan.origin}. "
            "That traffic is not encrypted, so use a network that you trust. The Players page can pick another."
        )
    terminal.flush()


def players_links(
    context: CliContext, port: int, *, lan: bool, network: str | None, revoked: str | None
) -> Report:
    """As a screen with these options would give them. One that is open follows at once."""
    if not port:
        raise BadInput("A link holds its port. Give the one that the screen is on, with --port N.")
    address, links, done = Address(host_on(network) if lan else LOOPBACK, port), Links(context.campaign()), []
    if revoked is not None:
        links.revoke(character := context.campaign().latest.state.called(revoked))
        done.append(f"The old link of {character.name} is revoked. Give the player the new one.")
    players = {character.name: address.link(token) for character, token in links.issued()}
    rows = [f"{name}: {link}" for name, link in players.items()] or ["There are no player characters."]
    return Report("The players' links", {"players": players}, done, picture=rows)


def serve(
    context: CliContext, port: int, *, lan: bool, network: str | None, opens: bool, as_json: bool
) -> None:
    here = journals_here()
    journal = context.named or (here[0] if len(here) == 1 else None)
    with ExitStack() as stack:
        door = stack.enter_context(listening(LOOPBACK, port))
        screen = stack.enter_context(closing(Screen(journal, context.chance, Address(*door.getsockname()))))
        # Being stopped is how it ends, so that is no failure, and what it has put aside is cleared away.
        stack.enter_context(suppress(KeyboardInterrupt))
        for name in ("SIGTERM", "SIGHUP"):
            if number := getattr(signal, name, None):
                stack.callback(signal.signal, number, signal.signal(number, signal.default_int_handler))
        server = server_of(screen)
        if lan:
            screen.open_to(network)
        _announce(screen, as_json)
        screen.desk.submit(warm_up, screen).add_done_callback(lambda _: gc.freeze())
        if opens:
            # Some browsers do not return until they are closed.
            Thread(target=webbrowser.open, args=[screen.url], daemon=True).start()
        server.run([door])
