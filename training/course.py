"""Follows one ruleset's recipe, saving its progress as it goes, and writes the weights that the site ships."""

import hashlib
import json
import pickle
from collections.abc import Generator, Iterator
from dataclasses import asdict, dataclass, replace
from io import BytesIO
from pathlib import Path

import numpy as np

from games.bots.insight import Insight
from games.bots.mind import Mind, write_mind
from games.bots.styles import Style
from games.bots.weights import tuned_style
from games.rules.rulesets import RULESETS, Ruleset
from training.compiler import fingerprint
from training.learning import first_mind, new_critic
from training.recipes import RECIPES, Recipe
from training.self_play import Lesson
from training.tune_styles import tune_style, varied_pool

SAVE_EVERY = 20  # Rounds.


@dataclass(frozen=True)
class Course:
    ruleset: Ruleset
    recipe: Recipe
    progress: Path
    out: Path

    def tune_style(self) -> None:
        piece = self._piece("style", self.recipe.generations, self.recipe.hands)
        if not piece.exists():
            _save(piece, tune_style(self.ruleset, self.recipe.generations, self.recipe.hands, self._random(0)))
        style: Style = pickle.loads(piece.read_bytes())
        styles = self.shipped_styles() | {self.ruleset.name: asdict(style)}
        ordered = {name: styles[name] for name in RULESETS if name in styles}
        _replace(self.out / "styles.json", (json.dumps(ordered, indent=2) + "\n").encode())

    def shipped_styles(self) -> dict[str, dict[str, float]]:
        path = self.out / "styles.json"
        return dict(json.loads(path.read_text(encoding="utf-8"))) if path.exists() else {}

    def train_expert(self) -> Iterator[str]:
        """Yields a line of news after each save."""
        mind, _, _ = yield from self._lessons()
        file = BytesIO()
        write_mind(file, mind)
        _replace(self.out / f"{self.ruleset.name}.npz", file.getvalue())

    def _lessons(self) -> Generator[str, None, tuple[Mind, Insight, str]]:
        """Returns the mind, its critic, and the name of the piece that holds them."""
        name, after, stages = self.ruleset.name, self.recipe.after, self.recipe.stages
        if after:
            mind, critic, origin = yield from replace(self, ruleset=RULESETS[after], recipe=RECIPES[after])._lessons()
        else:
            random = self._random(0)
            mind, critic, origin = first_mind(random), new_critic(random), ""
        styles = self.shipped_styles()
        style = Style(**styles[name]) if name in styles else tuned_style(name)
        for number, stage in enumerate(stages, 1):
            piece = self._piece(f"stage{number}", style, origin, stage)
            if piece.exists():
                lesson: Lesson = pickle.loads(piece.read_bytes())
            else:
                random = self._random(number)
                lesson = Lesson(self.ruleset, stage, mind, critic, varied_pool(style, random), random)
            while lesson.rounds_done < stage.rounds:
                lesson.play_round()
                if lesson.rounds_done % SAVE_EVERY == 0 or lesson.rounds_done == stage.rounds:
                    _save(piece, lesson)
                    yield f"{name}: stage {number} of {len(stages)}, round {lesson.rounds_done} of {stage.rounds}"
            mind, critic, origin = lesson.mind, lesson.critic, piece.name
        return mind, critic, origin

    def _random(self, piece: int) -> np.random.Generator:
        return np.random.default_rng([*self.ruleset.name.encode(), piece])

    def _piece(self, name: str, *inputs: object) -> Path:
        """Progress is filed under what it came from, so a changed recipe or bot starts that piece again."""
        key = hashlib.sha256(repr((fingerprint(), inputs)).encode()).hexdigest()[:12]
        return self.progress / f"{self.ruleset.name}-{name}-{key}.pickle"


def _save(path: Path, value: object) -> None:
    _replace(path, pickle.dumps(value))


def _replace(path: Path, content: bytes) -> None:
    """A stop in the middle leaves the old file whole."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_suffix(".draft")
    draft.write_bytes(content)
    draft.replace(path)
