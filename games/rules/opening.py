"""A side's first melds: the minimum, and finding cards that reach it."""

from itertools import accumulate

from games.rules.cards import POINTS, RANK_POINTS, points
from games.rules.melds import MELD_NATURALS, MELD_SIZE, THREES, by_rank
from games.rules.moves import Lay
from games.rules.refusals import BelowMinimum
from games.rules.state import Turn

# For each rank used: how many natural cards and how many wild cards come from the hand.
Plan = tuple[tuple[str, int, int], ...]


def points_needed(turn: Turn, cards_left: int) -> int:
    """What a move that leaves this many cards must be worth."""
    if turn.melds:
        return 0
    # A take opens, so a side that is still unopened after the turn's start has drawn from the stock.
    waived = turn.ruleset.concealed_bonus and turn.has_drawn and cards_left <= 1
    return 0 if waived else turn.minimum


def check_minimum(turn: Turn, lay: Lay, cards_left: int) -> None:
    needed = points_needed(turn, cards_left)
    if needed and (laid := sum(map(points, lay.values()))) < needed:
        raise BelowMinimum(points=laid, minimum=needed)


def find_opening(turn: Turn, most_cards: int, top: str | None = None, frozen: bool = False) -> Lay | None:
    """Melds of at most `most_cards` from the hand that reach the minimum, sparing wild cards first.

    With `top`, that card of the pile is part of them. Black threes are left to the search for a way out.
    """
    groups, wilds = by_rank(turn.hand)
    top_rank = top[0] if top else ""
    ranks = [rank for rank, cards in groups.items() if len(cards) >= MELD_NATURALS and rank not in (THREES, top_rank)]
    if top:
        if top_rank not in groups:
            return None
        ranks.insert(0, top_rank)
    needed = turn.minimum - (POINTS[top] if top else 0)
    wild_points = [0, *accumulate(map(POINTS.__getitem__, wilds))]
    # Most hands fall short even if every pair could be laid.
    if not ranks or wild_points[-1] + sum([RANK_POINTS[rank] * len(groups[rank]) for rank in ranks]) < needed:
        return None

    # For each count of wild cards and of cards: the most points in natural cards that still fall short.
    short: dict[tuple[int, int], tuple[int, Plan]] = {(0, 0): (0, ())}
    best: tuple[tuple[int, int], Plan] | None = None
    for rank in ranks:
        from_pile = int(rank == top_rank)
        fewest = MELD_NATURALS if frozen else MELD_NATURALS - from_pile
        grown = {} if from_pile else dict(short)
        for (wilds_used, cards_used), (worth, plan) in short.items():
            most_wilds = min(turn.ruleset.max_wilds, len(wilds) - wilds_used)
            for naturals in range(fewest, len(groups[rank]) + 1):
                total = worth + naturals * RANK_POINTS[rank]
                for extra in range(max(0, MELD_SIZE - naturals - from_pile), most_wilds + 1):
                    cost = (wilds_used + extra, cards_used + naturals + extra)
                    if cost[1] > most_cards or (best and cost >= best[0]):
                        break
                    if total + wild_points[cost[0]] >= needed:
                        best = (cost, (*plan, (rank, naturals, extra)))
                    elif cost not in grown or total > grown[cost][0]:
                        grown[cost] = (total, (*plan, (rank, naturals, extra)))
        short = grown
    if best is None:
        return None
    return {rank: groups[rank][:naturals] + [wilds.pop(0) for _ in range(extra)] for rank, naturals, extra in best[1]}
