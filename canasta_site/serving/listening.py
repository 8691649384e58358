"""The listening socket, and the addresses at which people will find it."""

import contextlib
import errno
import resource
import socket

from django.conf import settings
from django.core.management import CommandError


def listen(host: str, port: int) -> socket.socket:
    _allow_many_sockets()
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        return socket.create_server((host, port), family=family, backlog=2048, dualstack_ipv6=host == "::")
    except (OSError, ValueError, TypeError) as error:
        if getattr(error, "errno", None) == errno.EADDRINUSE:
            raise CommandError(
                f"Port {port} is in use. Stop what is using it, or choose another with --port."
            ) from None
        raise CommandError(f"Cannot listen on {host} port {port}: {getattr(error, 'strerror', error)}.") from None


def _allow_many_sockets() -> None:
    """The usual soft limit of 1,024 open files would stop at about 250 tables."""
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    with contextlib.suppress(ValueError, OSError):
        wanted = 65536 if hard == resource.RLIM_INFINITY else hard
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))


def announcement(listener: socket.socket) -> str:
    host, port = listener.getsockname()[:2]
    everywhere = host in ("0.0.0.0", "::")
    shown = "127.0.0.1" if everywhere else f"[{host}]" if ":" in host else host
    text = f"Canasta is at http://{shown}:{port}/"
    if settings.CANASTA_URL:
        return f"{text} (public address: {settings.CANASTA_URL}/)"
    if everywhere:
        name = socket.gethostname().partition(".")[0]
        return f"{text} (from other devices: http://{name}.local:{port}/, or this machine's IP address and port {port})"
    return text
