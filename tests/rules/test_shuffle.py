"""The shuffle is uniform, and the manual's own check of it works."""

import json
import re
import subprocess
import sys
from collections import Counter
from pathlib import Path

from games.rules.cards import PACK
from games.rules.shuffle import shuffled

ROOT = Path(__file__).parent.parent.parent
SECRET = bytes(range(32))


def test_secret_salts_their_order_and_the_hand_all_change_the_deck():
    inputs = [(SECRET, [], 0), (SECRET[::-1], [], 0), (SECRET, [], 1), (SECRET, ["a", "b"], 0), (SECRET, ["b", "a"], 0)]
    decks = {tuple(shuffled(*given)) for given in inputs}
    assert len(decks) == len(inputs)
    assert all(sorted(deck) == sorted(PACK) for deck in decks)


def test_every_card_is_equally_likely_in_every_place():
    decks = 2000
    seen = Counter(pair for number in range(decks) for pair in enumerate(shuffled(SECRET, ["5a17"], number)))
    expected = {card: decks * copies / len(PACK) for card, copies in Counter(PACK).items()}
    chi_square = sum((seen[place, card] - mean) ** 2 / mean for place in range(108) for card, mean in expected.items())
    # For a uniform shuffle each of the 108 places contributes 52 on average, with a variance of twice that.
    mean = 108 * 52
    assert abs(chi_square - mean) < 3 * (2 * mean) ** 0.5


def test_the_manual_checks_a_proof_with_standard_python_alone(tmp_path):
    script = re.search(r"```python\n(.*?)```", (ROOT / "docs/formats.md").read_text(), re.DOTALL)[1]
    assert script == (ROOT / "templates/history/check_deal.txt").read_text()
    record = json.loads((ROOT / "tests/cases/matches.json").read_text())[0]["record"]

    def check():
        (tmp_path / "record.json").write_text(json.dumps(record))
        command = [sys.executable, "-I", "-S", "-c", script]
        return subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=False)

    assert check().stdout.startswith("Fair")
    record["hands"][-1]["deck"].reverse()
    assert check().returncode == 1
