import socket
from types import SimpleNamespace

import psutil

from gunsmith.web.hosting import network


def test_the_home_network_comes_before_bridges_and_tunnels(monkeypatch):
    interfaces = {
        "lo": "127.0.0.1",
        "virbr0": "192.168.122.1",
        "tun0": "10.8.0.2",
        "eth0": "192.168.0.5",
        "usb0": "169.254.1.1",
        "wlan0": "10.0.0.12",
    }
    addresses = {
        name: [SimpleNamespace(family=socket.AF_INET, address=address)]
        for name, address in interfaces.items()
    }
    states = {name: SimpleNamespace(isup=name != "eth0") for name in interfaces}
    monkeypatch.setattr(psutil, "net_if_addrs", lambda: addresses)
    monkeypatch.setattr(psutil, "net_if_stats", lambda: states)
    assert network.lan_addresses() == ["10.0.0.12", "169.254.1.1", "192.168.122.1", "10.8.0.2"]
