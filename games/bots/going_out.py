"""The best way to meld a whole hand, if there is one. Portable: see docs/bots.md."""

from games.bots.sight import CANASTA, NATURALS, OUT, POINTS, THREE, TWO, Lay, Option, Sight


def way_out(sight: Sight) -> Option | None:
    """Melds for every card, or for all but the one to discard."""
    if sight.refused:
        return None
    stray = -1
    for rank in range(THREE + 1):
        if sight.hand[rank] and not sight.us.sizes[rank] and _is_stray(sight, rank):
            if stray >= 0 or sight.hand[rank] > 1:
                return None
            stray = rank
    plan = _meld_all(sight, stray)
    if stray < 0 and sight.wilds():
        # Throwing the last wild card away may save a natural canasta, or be the only way.
        other = _meld_all(sight, TWO)
        if other is not None and (plan is None or natural_canastas(sight, other) > natural_canastas(sight, plan)):
            return other
    return plan


def asks_first(sight: Sight, partner_is_person: bool) -> bool:
    """A person is always asked. Another bot is not, where the rules allow it and the hand is all but over."""
    if sight.rules.permission == "none" or sight.held < 2:
        return False
    return sight.rules.permission == "required" or partner_is_person or sight.turns_left() > 0


def natural_canastas(sight: Sight, option: Option) -> int:
    """How many natural canastas the option makes, less those it spoils."""
    change = 0
    for lay in option.lays:
        size = sight.us.sizes[lay.rank]
        if not sight.us.wilds[lay.rank]:
            change += int(size + lay.naturals >= CANASTA and not lay.wilds) - int(size >= CANASTA)
    return change


def _is_stray(sight: Sight, rank: int) -> bool:
    if rank == THREE:
        return sight.hand[rank] < 3 or not sight.rules.black_threes_meld
    return sight.hand[rank] == 1


def _meld_all(sight: Sight, discard: int) -> Option | None:
    us = sight.us
    lays = [
        Lay(rank, sight.hand[rank], int(sight.hand[rank] == 2 and not us.sizes[rank]))
        for rank in range(NATURALS)
        if us.sizes[rank] or sight.hand[rank] >= 2
    ]
    wilds = sight.wilds() - int(discard == TWO) - sum([lay.wilds for lay in lays])
    if wilds < 0 or not _place_wilds(sight, lays, wilds):
        return None
    if len([lay for lay in lays if _length(sight, lay) >= CANASTA]) < sight.rules.canastas_to_go_out:
        return None
    if sight.hand[THREE] >= 3:
        lays.append(Lay(THREE, sight.hand[THREE], 0))
    plan = Option(OUT, discard, [lay for lay in lays if lay.naturals + lay.wilds])
    if not us.opened and not sight.rules.concealed_bonus:
        points = sight.wild_points(plan.wilds()) + sum([lay.naturals * POINTS[lay.rank] for lay in plan.lays])
        if points < us.minimum:
            return None
    return plan


def _length(sight: Sight, lay: Lay) -> int:
    return sight.us.sizes[lay.rank] + lay.naturals + lay.wilds


def _place_wilds(sight: Sight, lays: list[Lay], wilds: int) -> bool:
    """One at a time: where it finishes a canasta soonest, otherwise where it spoils none."""
    for placed in range(wilds):
        harm = [_harm(sight, lay, wilds - placed) for lay in lays]
        if not harm or min(harm) == 99:
            return False
        lays[harm.index(min(harm))].wilds += 1
    return True


def _harm(sight: Sight, lay: Lay, wilds: int) -> int:
    inside = sight.us.wilds[lay.rank] + lay.wilds
    short = CANASTA - _length(sight, lay)
    if inside == sight.rules.max_wilds:
        return 99
    if short <= 0:
        return 10 if inside else 20
    return short if short <= min(wilds, sight.rules.max_wilds - inside) else 10
