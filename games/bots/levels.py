"""The site's bots. Each gets a seat view and nothing else, and the same view and seed give the same move."""

from games.bots.beginner import by_beginner
from games.bots.going_out import way_out
from games.bots.habits import by_habit
from games.bots.reading import read_memory, read_sight
from games.bots.tuned_styles import TUNED_STYLES
from games.bots.writing import MoveJson, write_move
from games.rules.cards import POINTS
from games.rules.view import SeatView

LEVELS = ("easy", "normal", "expert")
SLOW_LEVELS = frozenset({"expert"})


def choose(level: str, view: SeatView, seed: int, *, partner_is_person: bool = False) -> MoveJson:
    """The move of a bot of this level, for a seat that is to move."""
    if level not in LEVELS:
        raise ValueError(f"There is no level {level!r}. Choose from {', '.join(LEVELS)}.")
    forced = forced_move(view)
    if forced is not None:
        return forced
    sight = read_sight(view)
    if level == "expert":
        from games.bots.expert import by_judgement  # Only the expert needs numpy, which is slow to load.

        return write_move(view, sight, by_judgement(sight, read_memory(view)), partner_is_person)
    luck = (seed * 31 + view["hand_number"] * 7907 + len(view["log"]) * 104_723) % 1_000_003
    option = by_beginner(sight, luck) if level == "easy" else by_habit(sight, TUNED_STYLES[view["rules"]], luck)
    return write_move(view, sight, option, partner_is_person)


def forced_move(view: SeatView) -> MoveJson | None:
    """The move when there is nothing to weigh: it is the only one, or the seat is bound to go out."""
    moves = view["moves"]
    if not moves:
        raise ValueError("This seat is not to move.")
    if len(moves) == 1 and view["phase"] == "draw":
        return moves[0]
    offered = {move["type"] for move in moves}
    if view["phase"] == "draw":
        return safe_move(view) if offered.isdisjoint(("draw", "pass")) else None
    if view["phase"] == "play" and (view["permission"] == "yes" or "discard" not in offered):
        sight = read_sight(view)
        out = way_out(sight)
        return safe_move(view) if out is None else write_move(view, sight, out, partner_is_person=False)
    return None


def safe_move(view: SeatView) -> MoveJson:
    """One of the view's ready-made moves that brings the turn nearer its end. It is played if a bot fails."""
    for wanted in ("answer", "draw", "pass", "take", "discard", "meld"):
        moves = [move for move in view["moves"] if move["type"] == wanted]
        if moves and wanted == "discard":
            return min(moves, key=lambda move: POINTS[move["card"]])
        if moves and wanted == "meld":
            return max(moves, key=lambda move: sum(map(len, move["melds"].values())))
        if moves:
            return moves[0]
    raise ValueError("This seat is not to move.")
