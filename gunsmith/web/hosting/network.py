"""Where a server listens, and the address at which other devices find it."""

import socket
from ipaddress import IPv4Address

import psutil

# The usual names of bridges and tunnels, which a phone on the Wi-Fi cannot reach.
_VIRTUAL = ("docker", "br-", "bridge", "veth", "virbr", "vmnet", "vmware", "vbox", "virtualbox")
_TUNNELS = ("tun", "tap", "utun", "wg", "tailscale", "zt")


def listen(host: str, port: int) -> socket.socket:
    if ":" not in host:
        return socket.create_server((host, port))
    host = host.strip("[]")
    return socket.create_server((host, port), family=socket.AF_INET6, dualstack_ipv6=host == "::")


def lan_addresses() -> list[str]:
    """This machine's addresses, the likeliest for a home network first. Sends nothing."""
    running = {name for name, state in psutil.net_if_stats().items() if state.isup}
    found = [
        (name.lower().startswith(_VIRTUAL + _TUNNELS), IPv4Address(each.address))
        for name, addresses in psutil.net_if_addrs().items()
        for each in addresses
        if name in running and each.family == socket.AF_INET
    ]
    ranked = sorted(
        (is_virtual, address.is_link_local, not str(address).startswith("192.168."), address)
        for is_virtual, address in found
        if not address.is_loopback
    )
    return [str(address) for *_, address in ranked]


def http_origin(host: str, port: int) -> str:
    name = f"[{host}]" if ":" in host else host
    return f"http://{name}" if port == 80 else f"http://{name}:{port}"
