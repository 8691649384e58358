"""The benchmarks that the manual shows still run. They are shrunk, and their figures are not judged."""

import re
import subprocess
import sys

import pytest

from tests.support.machine import ROOT

pytestmark = pytest.mark.postgres

MANUAL = (ROOT / "docs/performance.md").read_text() + (ROOT / "docs/history.md").read_text()
SHOWN = re.findall(r"python -m (benchmarks\.[^`\n]*)", MANUAL)


@pytest.mark.parametrize(
    ("start", "smaller", "figure", "times"),
    [
        ("benchmarks.speed cost", "--tables 2 3 --seconds 1", "times the floor", 3),
        ("benchmarks.speed load", "--tables 2 --every 0.1 --seconds 1", "KB a socket", 1),
        ("benchmarks.speed soak", "--tables 2 --every 0.1 --minutes 0.02", " MB; ", 1),
        ("benchmarks.history", "--matches 500 600 --rounds 1", " ms |", 14),
    ],
    ids=["cost", "load", "soak", "history"],
)
def test_a_benchmark_runs_as_it_is_shown(start, smaller, figure, times):
    command = [line for line in SHOWN if line.startswith(start)][-1]
    run = subprocess.run([sys.executable, "-m", *command.split(), *smaller.split()], cwd=ROOT, capture_output=True)
    assert b"Traceback" not in run.stderr, run.stderr.decode()
    assert run.stdout.decode().count(figure) == times
