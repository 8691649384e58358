from ipaddress import ip_network

import pytest

from canasta_site.proxy import BehindProxy


@pytest.mark.parametrize("kind", ["http", "websocket"])
@pytest.mark.parametrize(
    ("trusted", "peer", "forwarded", "client"),
    [
        ("", "127.0.0.1", ["203.0.113.9"], "127.0.0.1"),
        ("127.0.0.1", "198.51.100.7", ["203.0.113.9"], "198.51.100.7"),
        ("127.0.0.1", "127.0.0.1", ["203.0.113.9"], "203.0.113.9"),
        ("127.0.0.1", "::ffff:127.0.0.1", ["203.0.113.9"], "203.0.113.9"),
        ("127.0.0.1", "127.0.0.1", ["192.0.2.1, 203.0.113.9"], "203.0.113.9"),
        ("127.0.0.1", "127.0.0.1", ["192.0.2.1", "203.0.113.9"], "203.0.113.9"),
        ("127.0.0.1 10.0.0.0/8", "127.0.0.1", ["192.0.2.1, 203.0.113.9, 10.1.2.3"], "203.0.113.9"),
        ("127.0.0.1", "127.0.0.1", ["not \xff an address"], "127.0.0.1"),
        ("127.0.0.1", "127.0.0.1", [], "127.0.0.1"),
    ],
)
async def test_forwarded_addresses_count_only_from_a_trusted_proxy(settings, kind, trusted, peer, forwarded, client):
    settings.TRUSTED_PROXIES = [ip_network(text) for text in trusted.split()]
    seen = {}

    async def inner(scope, receive, send):
        seen.update(scope)

    headers = [(b"x-forwarded-for", value.encode("latin-1")) for value in forwarded]
    await BehindProxy(inner)({"type": kind, "client": [peer, 50000], "headers": headers}, None, None)
    assert seen["client"][0] == client
