"""The networks that this computer is on, and the second socket, by which phones on one of them come in."""

import errno
import re
import socket
from collections.abc import Callable
from ipaddress import IPv4Address
from threading import Thread
from typing import TYPE_CHECKING, NamedTuple

from ledger.base.errors import BadInput

if TYPE_CHECKING:
    import uvicorn

LOOPBACK = "127.0.0.1"
_VIRTUAL = re.compile(
    r"^(u?tun|tap|wg|ppp|zt|br-|veth)|vpn|tailscale|wireguard|docker|virbr|vmnet|vmware|v(irtual)?box|hyper-v",
    re.I,
)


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


class Network(NamedTuple):
    host: str
    name: str

    @property
    def is_likely(self) -> bool:
        """To be a home's or a hotspot's, and not a VPN's or a virtual machine's."""
        address = IPv4Address(self.host)
        return address.is_private and not (address.is_link_local or _VIRTUAL.search(self.name))


def _adapters() -> list[Network]:
    import ifaddr

    found = ((each.ip, adapter.nice_name) for adapter in ifaddr.get_adapters() for each in adapter.ips)
    return [
        Network(ip, name) for ip, name in found if isinstance(ip, str) and not IPv4Address(ip).is_loopback
    ]


def networks() -> list[Network]:
    """The likeliest first."""
    return sorted(_adapters(), key=lambda each: (not each.is_likely, not each.host.startswith("192.168.")))


def host_on(network: str | None) -> str:
    """This computer's address on a network, which is given by that address or by its name."""
    if not (found := networks()):
        raise BadInput("This computer is on no network. Join the players' one, or start a hotspot.")
    if host := next((each.host for each in found if network in (None, *each)), None):
        return host
    choices = ", ".join(f"{each.host} ({each.name})" for each in found)
    raise BadInput(f"This computer is not on that network. Choose among {choices}.")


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


class Phones:
    """They have a server of their own, so that it can be started and stopped while the GM's goes on."""

    def __init__(self, port: int, new_server: "Callable[[], uvicorn.Server]") -> None:
        self._port, self._new_server = port, new_server
        self._running: list[tuple[uvicorn.Server, Thread]] = []

    def let_in(self, network: str | None) -> Address:
        address = Address(host_on(network), self._port)
        try:
            door, server = listening(*address), self._new_server()
        except BadInput:  # its remedy is another port, which a running screen cannot take
            raise BadInput(
                f"Another program has port {self._port} on that network. Close it, or choose another network."
            ) from None
        self.shut_out()
        (thread := Thread(target=server.run, args=[[door]], daemon=True)).start()
        self._running.append((server, thread))
        return address

    def shut_out(self) -> None:
        """It does not wait, since a phone's last request may be waiting for the caller's thread."""
        for server, _ in self._running:
            server.should_exit = True

    def close(self) -> None:
        self.shut_out()
        for _, thread in self._running:
            thread.join()
