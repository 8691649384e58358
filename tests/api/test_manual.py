import re
import subprocess
import sys
from pathlib import Path

import pytest

from games.models import Match
from tests.support.machine import ROOT, program
from tests.support.server import environment


@pytest.mark.once
def test_the_commands_of_the_api_page_run_and_its_example_client_plays_a_match(server):
    script = "".join(re.findall(r"```sh\n(.*?)```", (ROOT / "docs/api.md").read_text(), re.S))
    path = f"{Path(sys.executable).parent}:{Path(program('curl')).parent}"
    env = environment(server.env | {"PATH": path, "no_proxy": "127.0.0.1"})
    command = [program("bash"), "-ec", script.replace("http://127.0.0.1:8000", server.url)]
    played = subprocess.run(command, env=env, cwd=ROOT, capture_output=True, text=True, check=True)
    match = Match.objects.get(status="finished")
    assert played.stdout.endswith(f"{match.score_0} to {match.score_1}\n")
