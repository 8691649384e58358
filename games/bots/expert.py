"""The expert: it remembers the hand, describes each option in numbers, and plays the one its network likes best."""

import base64
from dataclasses import dataclass

import numpy as np

from games.bots.endgame import laid_down, sensible_options
from games.bots.features import option_features
from games.bots.memory import Guess, Memory, guess_hands
from games.bots.network import Floats, Network, activations
from games.bots.sight import MELD, Lay, Option, Sight
from games.bots.situation import situation_features
from games.bots.tuned_network import LAYERS

NETWORK = Network(
    **{
        name: np.frombuffer(base64.b64decode(text), "<f2").astype(np.float32).reshape(-1, outputs)
        for name, (outputs, text) in LAYERS.items()
    }
)


@dataclass(frozen=True, slots=True)
class Weighing:
    """The expert's whole evaluation of one choice. The coach reads its reasons from this."""

    sight: Sight
    memory: Memory
    guess: Guess
    options: list[Option]
    situation: Floats
    features: Floats  # A row for each option.
    scores: Floats

    @property
    def best(self) -> int:
        return int(self.scores.argmax())


def score(situation: Floats, features: Floats) -> Floats:
    return activations(NETWORK, situation, features, np.array([len(features)]))[-1]


def weigh(sight: Sight, memory: Memory, choice: list[Option]) -> Weighing:
    guess = guess_hands(sight, memory)
    situation = np.array([situation_features(sight, guess)], np.float32)
    features = np.array([option_features(sight, guess, option) for option in choice], np.float32)
    return Weighing(sight, memory, guess, choice, situation, features, score(situation, features))


def by_judgement(sight: Sight, memory: Memory) -> Option:
    """Melds are weighed a step at a time, and the steps then go down as one move."""
    option = _best(sight, memory)
    if option.action != MELD:
        return option
    lays: dict[int, Lay] = {}
    while option.action == MELD:
        for step in option.lays:
            lay = lays.setdefault(step.rank, Lay(step.rank, 0, 0))
            lay.naturals += step.naturals
            lay.wilds += step.wilds
        sight = laid_down(sight, option)
        option = _best(sight, memory)
    return Option(MELD, -1, list(lays.values()))


def _best(sight: Sight, memory: Memory) -> Option:
    choice = sensible_options(sight)
    return choice[weigh(sight, memory, choice).best] if len(choice) > 1 else choice[0]
