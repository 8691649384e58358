"""From a seat view to the counts that bots think in."""

from games.bots.memory import Memory, blank_memory
from games.bots.sight import ANSWERING, CANASTA, DRAWING, KINDS, PLAYING, RED_THREE, Side, Sight
from games.rules.cards import JOKER, NATURAL_RANKS, PACK, RANK, RED_THREES, WILDS, count_wilds
from games.rules.rulesets import RULESETS
from games.rules.scoring import MOST_HANDS
from games.rules.view import SeatView

RANK_OF_KIND = (*NATURAL_RANKS, "3", "2", JOKER)
KIND_OF_RANK = {rank: kind for kind, rank in enumerate(RANK_OF_KIND)}
KIND = {card: RED_THREE if card in RED_THREES else KIND_OF_RANK[RANK[card]] for card in PACK}
PHASES = {"draw": DRAWING, "play": PLAYING, "answer": ANSWERING}


def read_sight(view: SeatView) -> Sight:
    seat = view["seat"]
    if seat is None:
        raise ValueError("A spectator has no move to make.")
    sizes = view["hand_sizes"]
    pile = view["pile"]
    four = len(sizes) == 4
    return Sight(
        RULESETS[view["rules"]],
        seat,
        PHASES[view["phase"]],
        view["permission"] == "no",
        _count(view["hand"]),
        sizes[seat],
        sizes[(seat + 1) % len(sizes)],
        sizes[seat - 2] if four else 0,
        sizes[seat - 1] if four else 0,
        _side(view, seat % 2),
        _side(view, 1 - seat % 2),
        _count(pile),
        len(pile),
        KIND[pile[-1]] if pile else RED_THREE,
        view["stock"],
        view["target"],
        (view["hand_limit"] or MOST_HANDS) - view["hand_number"] - 1,
    )


def read_memory(view: SeatView) -> Memory:
    """Goes through the hand's log, as a player with a perfect memory would have watched it."""
    memory = blank_memory()
    opened = [False, False]
    top = RED_THREE
    for entry in view["log"]:
        seat = entry["seat"]
        if entry["type"] == "draw":
            memory.drew(seat, top, opened[seat % 2])
        elif entry["type"] == "discard":
            top = KIND[entry["card"]]
            memory.discarded(seat, top)
        elif entry["type"] in ("take", "meld"):
            opened[seat % 2] = True
            for cards in entry["melds"].values():
                for card in cards:
                    memory.played(seat, KIND[card], 1)
            for card in entry.get("pile", ()):
                memory.picked_up(seat, KIND[card], 1)
    return memory


def _count(cards: list[str]) -> list[int]:
    counts = [0] * KINDS
    for card in cards:
        counts[KIND[card]] += 1
    return counts


def _side(view: SeatView, side: int) -> Side:
    sizes, wilds = [0] * KINDS, [0] * KINDS
    jokers = canastas = 0
    melds = view["melds"][side]
    for rank, cards in melds.items():
        kind = KIND_OF_RANK[rank]
        sizes[kind] = len(cards)
        canastas += len(cards) >= CANASTA
        if not WILDS.isdisjoint(cards):
            wilds[kind] = count_wilds(cards)
            jokers += cards.count(JOKER)
    red_threes = len(view["red_threes"][side])
    return Side(sizes, wilds, jokers, canastas, bool(melds), red_threes, view["scores"][side], view["minimums"][side])
