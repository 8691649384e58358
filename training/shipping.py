"""Writes tuned numbers as Python modules, since the bots read no files."""

import base64
import textwrap
from collections.abc import Mapping
from dataclasses import asdict
from pathlib import Path

from games.bots.habits import Style
from games.bots.network import Network

BOTS = Path(__file__).parent.parent / "games" / "bots"
MADE_BY = "Written by `python -m training`: do not edit."


def ship_styles(styles: Mapping[str, Style]) -> None:
    lines = [f'"""The normal level\'s style in each ruleset. {MADE_BY}"""', ""]
    lines += ["from games.bots.habits import Style", "", "TUNED_STYLES = {"]
    for name, style in styles.items():
        lines += [
            f'    "{name}": Style(',
            *(f"        {key}={value}," for key, value in asdict(style).items()),
            "    ),",
        ]
    (BOTS / "tuned_styles.py").write_text("\n".join([*lines, "}", ""]))


def ship_network(network: Network) -> None:
    lines = [f'"""The expert\'s network. {MADE_BY}"""', ""]
    lines += ["# For each layer: its number of outputs, and its weights as little-endian 16-bit floats in base 64."]
    lines += ["LAYERS = {"]
    for name, layer in network._asdict().items():
        text = textwrap.wrap(base64.b64encode(layer.astype("<f2").tobytes()).decode(), 108)
        lines += [f'    "{name}": (', f"        {layer.shape[1]},", '        """', *text, '""",', "    ),"]
    (BOTS / "tuned_network.py").write_text("\n".join([*lines, "}", ""]))
