"""The addresses that the server listens on: loopback, and the home network once the host opens it."""

import ipaddress
import os
import socket
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass, field

import ifaddr

LOOPBACK = "127.0.0.1"

_VIRTUAL_ADAPTERS = ("docker", "br-", "veth", "virbr", "vmnet", "vbox", "tun", "utun", "virtual", "vethernet", "wsl")


def home_addresses() -> list[str]:
    """This computer's private IPv4 addresses, the likeliest to be the Wi-Fi's first."""
    ranked = []
    for adapter in ifaddr.get_adapters():
        virtual = any(word in adapter.nice_name.lower() for word in _VIRTUAL_ADAPTERS)
        for address in (ipaddress.ip_address(each.ip) for each in adapter.ips if isinstance(each.ip, str)):
            if address.is_private and not address.is_loopback and not address.is_link_local:
                ranked.append((virtual, not str(address).startswith("192.168."), str(address)))
    return [address for *_rank, address in sorted(ranked)]


def bind(address: str, port: int) -> socket.socket:
    listener = socket.socket(socket.AF_INET6 if ":" in address else socket.AF_INET, proto=socket.IPPROTO_TCP)
    if os.name != "nt":  # on Windows the option would let two servers share a port
        listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
    try:
        listener.bind((address, port))
        listener.listen(2048)
    except OSError:
        listener.close()
        raise
    return listener


@dataclass
class Network:
    port: int = 0
    public_url: str = ""
    """Set when the server stands behind a proxy."""
    find_addresses: Callable[[], list[str]] = home_addresses
    serve_on: Callable[[socket.socket], Awaitable[None]] | None = None
    """Set by the running server."""
    open_addresses: list[str] = field(default_factory=list)

    async def open_to_home(self) -> None:
        for address in self.find_addresses():
            if self.serve_on and address not in self.open_addresses:
                with suppress(OSError):
                    await self.serve_on(bind(address, self.port))
                    self.open_addresses.append(address)

    @property
    def origins(self) -> list[str]:
        """Where phones can reach the server."""
        return (
            [self.public_url]
            if self.public_url
            else [f"http://{address}:{self.port}" for address in self.open_addresses]
        )
