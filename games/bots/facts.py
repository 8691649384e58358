"""What lies behind a bot's choice, in ranks and moves, for those who put it into words."""

from collections import Counter
from dataclasses import dataclass

from games.bots.as_move import MoveJson, write_move
from games.bots.endgame import verdict
from games.bots.expert import weigh
from games.bots.from_view import RANK_OF_KIND, read_memory, read_sight
from games.bots.going_out import ways_out
from games.bots.levels import forced_move
from games.bots.manners import sensible_options
from games.bots.memory import guess_hands
from games.bots.mind import tuned_mind
from games.bots.sight import ANSWERING, NATURALS, PLAYING, YES, plain, turns_left
from games.rules.view import SeatView

LATELY = 0.5  # How fresh a clue has to be.
SHORT_HAND = 3


@dataclass(frozen=True, slots=True)
class Facts:
    known: list[Counter[str]]  # For each seat, the ranks that it was seen to pick up and still holds.
    unseen: dict[str, int]  # For each rank, the copies whose place is unknown. Red threes are left out.
    risk: dict[str, float]  # For each natural rank, the chance that the next seat could take the pile with it on top,
    pair_chance: dict[str, float]  # and that it holds a pair.
    declined: set[str]  # The ranks that the next seat has lately left on the pile,
    thrown: set[str]  # and discarded.
    turns_left: int  # The draws that this seat can expect from the stock.
    hand_may_end: bool  # The stock is all but gone, or another side has its canastas and a short hand.
    out_settles_match: int  # 1 if going out now, or a yes, all but surely wins the match, -1 if it loses it, else 0.


def facts(view: SeatView) -> Facts:
    sight, memory = read_sight(view), read_memory(view)
    guess = guess_hands(sight, memory)
    naturals = list(enumerate(RANK_OF_KIND[:NATURALS]))
    outs = [plain(YES, -1)] if sight.phase == ANSWERING else ways_out(sight) if sight.phase == PLAYING else []
    ready = [side for side in (sight.them, sight.others) if not side.lacking and not side.feet]
    return Facts(
        known=[+Counter(dict(zip(RANK_OF_KIND, clues.known, strict=False))) for clues in memory[:-1]],
        unseen=dict(zip(RANK_OF_KIND, guess.unseen, strict=False)),
        risk={rank: guess.risk[kind] for kind, rank in naturals},
        pair_chance={rank: guess.left_pair[kind] for kind, rank in naturals},
        declined={rank for kind, rank in naturals if guess.left.declined[kind] > LATELY},
        thrown={rank for kind, rank in naturals if guess.left.thrown[kind] > LATELY},
        turns_left=turns_left(sight),
        hand_may_end=turns_left(sight) < 2 or any(side.shortest <= SHORT_HAND for side in ready),
        out_settles_match=verdict(sight, outs[0]) if outs else 0,
    )


def weighed_moves(view: SeatView) -> list[tuple[MoveJson, float]]:
    """The expert's candidates, best first, with its scores. A meld is one step here, where a bot may join several."""
    if (forced := forced_move(view)) is not None:
        return [(forced, 0.0)]
    sight = read_sight(view)
    choice = sensible_options(sight)
    scores = weigh(tuned_mind(view["rules"]), sight, read_memory(view), choice)
    moves = [write_move(view, sight, option, partner_is_person=False) for option in choice]
    return sorted(zip(moves, map(float, scores), strict=True), key=lambda weighed: -weighed[1])
