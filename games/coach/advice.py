"""What the coach has to say, as codes and facts. Words come later, in the reader's language."""

from typing import Any, TypedDict


class Reason(TypedDict, total=False):
    code: str
    rank: str
    count: int


class Advice(TypedDict):
    move: dict[str, Any]
    reason: Reason


class Mark(Advice):
    """A decision that the expert would have made otherwise. `hand` and `number` count from 0."""

    hand: int
    number: int
    played: dict[str, Any]
    gap: float  # How much lower the expert's network scores the move that was played.
