"""Going out: whether a player may, whether the cards allow it, and how."""

from collections.abc import Sequence
from typing import NamedTuple

from games.rules.cards import points
from games.rules.melds import CANASTA_SIZE, MELD_SIZE, THREES, by_rank, count_canastas, is_natural, room_for_wilds
from games.rules.moves import Lay
from games.rules.opening import points_needed
from games.rules.refusals import MustGoOut, NeedsCanasta, NeedsPermission
from games.rules.rulesets import Ruleset
from games.rules.scoring import canasta_bonus
from games.rules.state import Game, Melds, Turn


class WayOut(NamedTuple):
    melds: Lay
    discard: str | None


def has_leave(turn: Turn) -> bool:
    """Whether the partner's word, or the lack of it, lets the player go out."""
    return turn.permission == "yes" or (turn.permission is None and turn.ruleset.permission != "required")


def check_no_dead_end(turn: Turn) -> None:
    """Refuse to leave the player, after a meld, a take or the last discard, in a turn that cannot be finished."""
    if len(turn.hand) >= 2:
        if turn.permission == "yes" and find_way_out(turn) is None:
            raise MustGoOut
    elif find_way_out(turn) is None:
        raise NeedsCanasta(canastas=count_canastas(turn.melds), needed=turn.ruleset.canastas_to_go_out)
    elif not has_leave(turn):
        raise NeedsPermission(permission=turn.permission)


def is_concealed(game: Game) -> bool:
    """Of a player who has just gone out."""
    if not game.ruleset.concealed_bonus or game.player in game.melded or game.added_to_old:
        return False
    melds = game.melds[game.player % 2]
    return count_canastas({rank: melds[rank] for rank in game.new_ranks}) >= game.ruleset.canastas_to_go_out


def find_way_out(turn: Turn) -> WayOut | None:
    """How to be rid of the whole hand in one meld and at most one discard, permission aside."""
    groups, wilds = by_rank(turn.hand)
    stranded = [rank for rank in groups if not _can_go_down(turn.ruleset, turn.melds, rank, len(groups[rank]))]
    if stranded:
        if len(stranded) > 1 or len(groups[stranded[0]]) > 1:
            return None
        choices: list[tuple[list[str], str | None]] = [(wilds, groups.pop(stranded[0])[0])]
    else:
        # Keeping back a card that could be melded helps only if it is wild: there may be no good place for it.
        choices = [(wilds, None), (wilds[:-1], wilds[-1])] if wilds else [(wilds, None)]

    ways = []
    for laid_wilds, discard in choices:
        lay = _spread(turn.ruleset, turn.melds, groups, laid_wilds)
        if lay is not None and sum(map(points, lay.values())) >= points_needed(turn, cards_left=0):
            ways.append(WayOut(lay, discard))
    return max(ways, key=lambda way: _worth(turn.melds, way.melds), default=None)


def lay_everything(ruleset: Ruleset, melds: Melds, cards: Sequence[str]) -> dict[str, list[str]] | None:
    """A place for every one of these cards that gives the side its canastas."""
    groups, wilds = by_rank(cards)
    if all(_can_go_down(ruleset, melds, rank, len(group)) for rank, group in groups.items()):
        return _spread(ruleset, melds, groups, wilds)
    return None


def _can_go_down(ruleset: Ruleset, melds: Melds, rank: str, count: int) -> bool:
    if rank in melds:
        return True
    return ruleset.black_threes_meld and count >= MELD_SIZE if rank == THREES else count >= 2


def _spread(
    ruleset: Ruleset, melds: Melds, groups: dict[str, list[str]], wilds: list[str]
) -> dict[str, list[str]] | None:
    """Lay the groups and share out the wild cards: first to pairs, then to the cheapest canastas, then anywhere."""
    size = {rank: len(melds.get(rank, ())) + len(groups.get(rank, ())) for rank in (*melds, *groups)}
    if max(size.values(), default=0) + len(wilds) < CANASTA_SIZE:
        return None
    room = {rank: room_for_wilds(ruleset, rank, melds.get(rank, ())) for rank in size}
    if len(wilds) > sum(room.values()) or len(wilds) < sum([count < MELD_SIZE for count in size.values()]):
        return None
    lay = {rank: list(cards) for rank, cards in groups.items()}
    spare = list(wilds)

    def give(rank: str, count: int) -> None:
        for _ in range(count):
            lay.setdefault(rank, []).append(spare.pop())
        size[rank] += count
        room[rank] -= count

    for rank in size:
        give(rank, max(0, MELD_SIZE - size[rank]))
    for rank in sorted(size, key=size.__getitem__, reverse=True):
        if 0 < CANASTA_SIZE - size[rank] <= min(room[rank], len(spare)):
            give(rank, CANASTA_SIZE - size[rank])
    if sum([count >= CANASTA_SIZE for count in size.values()]) < ruleset.canastas_to_go_out:
        return None
    # A natural canasta is spoiled only when nothing else has room.
    for rank in sorted(size, key=lambda rank: size[rank] >= CANASTA_SIZE and _stays_natural(melds, lay, rank)):
        give(rank, min(room[rank], len(spare)))
    return lay


def _stays_natural(melds: Melds, lay: Lay, rank: str) -> bool:
    return is_natural(melds.get(rank, ())) and is_natural(lay.get(rank, ()))


def _worth(melds: Melds, lay: Lay) -> int:
    """What laying these cards adds to the side's score."""
    return sum(
        points(cards) + canasta_bonus((*melds.get(rank, ()), *cards)) - canasta_bonus(melds.get(rank, ()))
        for rank, cards in lay.items()
    )
