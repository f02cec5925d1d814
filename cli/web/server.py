"""Listening, saying where, and stopping."""

import errno
import gc
import json
import signal
import socket
import webbrowser
from contextlib import ExitStack, closing, suppress
from threading import Thread

import uvicorn

from cli import terminal
from cli.context import CliContext, journals_here
from cli.web.app import application
from cli.web.gm.palette import shelves
from cli.web.player.links import Links
from cli.web.screen import LOOPBACK, Address, Screen
from cli.web.templating import TEMPLATES
from ledger.base.errors import BadInput, LedgerError
from ledger.model.commands import Report
from ledger.syntax.advice import advised

_ELSEWHERE = ("203.0.113.1", 9)  # kept for documentation, and nobody's


def lan_host() -> str:
    """This computer's address on its network. Connecting a datagram socket picks a route, and sends nothing."""
    with socket.socket(type=socket.SOCK_DGRAM) as probe:
        try:
            probe.connect(_ELSEWHERE)
        except OSError:
            raise BadInput(
                "This computer is on no network. Join the players' one, or leave out --lan."
            ) from None
        return str(probe.getsockname()[0])


def listening(host: str, port: int) -> socket.socket:
    try:
        made = socket.create_server((host, port))
    except OSError as error:
        in_use = error.errno == errno.EADDRINUSE
        cause = "is in use. If that is the screen, use its window" if in_use else "is not allowed"
        raise BadInput(f"Port {port} {cause}. For another, add --port N, or --port 0 for any.") from None
    # Connections take it from here. Without it, a page's body waits 40 ms behind its headers.
    made.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return made


def server_of(screen: Screen) -> uvicorn.Server:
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
            "That traffic is not encrypted, so use a network that you trust."
        )
    terminal.flush()


def players_links(context: CliContext, port: int, *, lan: bool, revoked: str | None) -> Report:
    """As a screen with these options would give them. One that is open follows at once."""
    if not port:
        raise BadInput("A link holds its port. Give the one that the screen is on, with --port N.")
    address, links, done = Address(lan_host() if lan else LOOPBACK, port), Links(context.campaign()), []
    if revoked is not None:
        links.revoke(character := context.campaign().latest.state.called(revoked))
        done.append(f"The old link of {character.name} is revoked. Give the player the new one.")
    players = {character.name: address.link(token) for character, token in links.issued()}
    rows = [f"{name}: {link}" for name, link in players.items()] or ["There are no player characters."]
    return Report("The players' links", {"players": players}, done, picture=rows)


def serve(context: CliContext, port: int, *, lan: bool, opens: bool, as_json: bool) -> None:
    here = journals_here()
    journal = context.named or (here[0] if len(here) == 1 else None)
    with ExitStack() as stack:
        sockets = [stack.enter_context(listening(LOOPBACK, port))]
        port = sockets[0].getsockname()[1]
        sockets += [stack.enter_context(listening(lan_host(), port))] if lan else []
        addresses = (Address(*each.getsockname()) for each in sockets)
        screen = stack.enter_context(closing(Screen(journal, context.chance, *addresses)))
        # Being stopped is how it ends, so that is no failure, and what it has put aside is cleared away.
        stack.enter_context(suppress(KeyboardInterrupt))
        for name in ("SIGTERM", "SIGHUP"):
            if number := getattr(signal, name, None):
                stack.callback(signal.signal, number, signal.signal(number, signal.default_int_handler))
        server = server_of(screen)
        _announce(screen, as_json)
        screen.desk.submit(warm_up, screen).add_done_callback(lambda _: gc.freeze())
        if opens:
            # Some browsers do not return until they are closed.
            Thread(target=webbrowser.open, args=[screen.url], daemon=True).start()
        server.run(sockets)
