"""Who the client is, when a reverse proxy may stand in between."""

import ipaddress
from typing import Any

from django.conf import settings


def client_address(peer: str, forwarded_for: str) -> str:
    """Walk back through X-Forwarded-For for as long as the speaker is a trusted proxy. The rest is hearsay."""
    hops = forwarded_for.split(",")
    client = peer
    try:
        while hops and _is_trusted(client):
            client = str(ipaddress.ip_address(hops.pop().strip()))
    except ValueError:
        pass
    return client


def _is_trusted(address: str) -> bool:
    parsed = ipaddress.ip_address(address)
    parsed = getattr(parsed, "ipv4_mapped", None) or parsed
    return any(parsed in network for network in settings.TRUSTED_PROXIES)


class BehindProxy:
    """The outermost ASGI middleware. After it, REMOTE_ADDR and `scope["client"]` are the client's own address."""

    def __init__(self, inner: Any) -> None:
        self.inner = inner

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        # Daphne takes root_path from a header that any client can send.
        scope = {**scope, "root_path": ""}
        if settings.TRUSTED_PROXIES and scope.get("client"):
            forwarded = b",".join(value for name, value in scope["headers"] if name == b"x-forwarded-for")
            scope["client"] = [client_address(scope["client"][0], forwarded.decode("latin-1")), 0]
        await self.inner(scope, receive, send)
