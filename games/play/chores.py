"""Work that every process repeats in the background, such as sending e-mail or dropping stale tables."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime

Work = Callable[[datetime], object]


@dataclass(frozen=True)
class Chore:
    work: Work
    every: float


CHORES: list[Chore] = []


def chore(*, every: float) -> Callable[[Work], Work]:
    """Has the function called with the time, in a thread of its own, `every` seconds after it last returned.

    Other processes call it too, so it must claim its rows.
    """

    def register(work: Work) -> Work:
        CHORES.append(Chore(work, every))
        return work

    return register
