"""A match as an immutable value. Named tuples, because every move copies them and they copy fastest."""

from collections.abc import Mapping
from typing import Any, Literal, NamedTuple, TypedDict

from games.rules.cards import Cards
from games.rules.rulesets import Ruleset

Melds = Mapping[str, Cards]
Phase = Literal["draw", "play", "answer", "deal", "over"]
Permission = Literal["asked", "yes", "no"] | None
Ending = Literal["out", "stock", "resign", "timeout"]
LogEntry = dict[str, Any]


class SideScore(NamedTuple):
    """One side's column of the score sheet. Deductions are negative."""

    melds: int
    canastas: int
    red_threes: int
    going_out: int
    in_hand: int
    total: int


class Result(NamedTuple):
    ended: Ending
    sides: tuple[SideScore, SideScore] | None  # None unless the hand was scored.
    seat: int  # Whose move ended the hand.
    concealed: bool = False


class LastHand(TypedDict):
    """How the last scored hand ended. All of it is public."""

    ended: str
    sides: list[dict[str, int]]
    hands: list[list[str]]
    melds: list[dict[str, list[str]]]
    log: list[LogEntry]
    red_threes: list[list[str]]
    seat: int
    concealed: bool
    hand_number: int


class Turn(NamedTuple):
    """All that the legality of a move depends on. The player knows every part of it."""

    ruleset: Ruleset
    hand: Cards
    melds: Melds  # The side's own. It has opened if there are any.
    pile: Cards
    stock_size: int
    minimum: int
    permission: Permission
    has_drawn: bool  # Or has taken the pile.


class Game(NamedTuple):
    ruleset: Ruleset
    target: int
    hand_limit: int | None
    first: int  # The seat that plays first in the match's first hand.
    scores: tuple[int, int]
    hand_number: int
    winner: int | None
    result: Result | None
    last_hand: LastHand | None

    # The hand in play. Between hands, the one that has just ended.
    hands: tuple[Cards, ...]
    player: int  # Whose turn it is, also while the partner is answering.
    melds: tuple[Melds, ...] = ({}, {})
    red_threes: tuple[Cards, ...] = ((), ())
    pile: Cards = ()
    stock: Cards = ()
    melded: tuple[int, ...] = ()  # The seats that melded in earlier turns.
    log: tuple[LogEntry, ...] = ()
    in_play: bool = False

    # This turn.
    has_drawn: bool = False
    drawn: Cards = ()
    permission: Permission = None
    new_ranks: tuple[str, ...] = ()  # The melds begun in it.
    added_to_old: bool = False  # Whether a card has joined a meld from an earlier turn.

    @property
    def phase(self) -> Phase:
        if not self.in_play:
            return "deal" if self.winner is None else "over"
        if self.permission == "asked":
            return "answer"
        return "play" if self.has_drawn else "draw"

    @property
    def turn(self) -> int:
        """The seat to move."""
        return (self.player + 2) % 4 if self.permission == "asked" else self.player

    @property
    def stock_size(self) -> int:
        return len(self.stock)

    def this_turn(self) -> Turn:
        side = self.player % 2
        return Turn(
            self.ruleset,
            self.hands[self.player],
            self.melds[side],
            self.pile,
            len(self.stock),
            self.ruleset.minimum(self.scores[side]),
            self.permission,
            self.has_drawn,
        )
