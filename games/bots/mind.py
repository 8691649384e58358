"""The expert's two networks, and the file that holds them."""

from functools import cache
from typing import IO, Any, NamedTuple

import numpy as np

from games.bots.insight import Insight
from games.bots.network import Network
from games.bots.weights import FOLDER


class Mind(NamedTuple):
    insight: Insight
    network: Network


def read_mind(file: IO[bytes]) -> Mind:
    with np.load(file) as layers:
        insight, network = ([layers[name].astype(np.float32) for name in part._fields] for part in (Insight, Network))
    return Mind(Insight(*insight), Network(*network))


def write_mind(file: IO[bytes], mind: Mind) -> None:
    layers: dict[str, Any] = mind.insight._asdict() | mind.network._asdict()
    np.savez_compressed(file, **{name: layer.astype(np.float16) for name, layer in layers.items()})


@cache
def tuned_mind(rules: str) -> Mind:
    with (FOLDER / f"{rules}.npz").open("rb") as file:
        return read_mind(file)
