"""What `python -m training` writes: the normal level's styles, and the expert's mind for each ruleset."""

import json
from functools import cache
from importlib.resources import files

from games.bots.styles import Style

FOLDER = files(__name__)


@cache
def tuned_style(rules: str) -> Style:
    return Style(**json.loads((FOLDER / "styles.json").read_text(encoding="utf-8"))[rules])
