"""What the tests need from the machine: programs and loopback ports."""

import os
import random
import shutil
import socket
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]

_handed_out = set()


def missing(what, package):
    """Skip a test that this machine cannot run. CI must run everything, so there it fails."""
    reason = f"{what} is not installed. On Debian or Ubuntu: sudo apt-get install {package}"
    if os.environ.get("CI", "").lower() in ("true", "1"):
        pytest.fail(reason, pytrace=False)
    pytest.skip(reason)


def find_program(name):
    postgres = sorted(map(str, Path("/usr/lib/postgresql").glob("*/bin")), reverse=True)
    return shutil.which(name, path=os.pathsep.join([*postgres, os.environ["PATH"], "/usr/sbin"]))


def program(name, package=None):
    return find_program(name) or missing(name, package or name)


def free_port():
    """A port below the range that outgoing connections draw from, so it stays free while its server restarts."""
    worker = int(os.environ.get("PYTEST_XDIST_WORKER", "gw0").removeprefix("gw"))
    lowest = 16000 + worker % 8 * 2000  # Each test process has a range of its own.
    while True:
        port = lowest + random.SystemRandom().randrange(2000)
        with socket.socket() as probe:
            try:
                probe.bind(("127.0.0.1", port))
            except OSError:
                continue
        if port not in _handed_out:
            _handed_out.add(port)
            return port
