"""The listening socket, and the addresses at which people will find it."""

import contextlib
import errno
import resource
import socket

from django.conf import settings
from django.core.management import CommandError

EVERYWHERE = ("0.0.0.0", "::")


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


def local_url(listener: socket.socket) -> str:
    """The best address to give other people, for a site that has no public one."""
    host, port = listener.getsockname()[:2]
    if host in EVERYWHERE:
        host = f"{socket.gethostname().partition('.')[0]}.local"
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def announcement(listener: socket.socket) -> str:
    host, port = listener.getsockname()[:2]
    here = f"http://127.0.0.1:{port}" if host in EVERYWHERE else local_url(listener)
    text = f"Canasta is at {here}/"
    if settings.CANASTA_URL:
        return f"{text} (public address: {settings.CANASTA_URL}/)"
    if host in EVERYWHERE:
        return f"{text} (from other devices: {local_url(listener)}/ or this machine's IP address with :{port})"
    return text
