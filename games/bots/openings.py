"""The cheapest ways to reach a side's opening minimum. Portable: see docs/bots.md."""

from games.bots.sight import MELD, NATURALS, POINTS, TAKE, Lay, Option, Sight

MOST_MELDS = 5
LEAST_COST = 2.5  # No opening from the hand costs less.


def openings(sight: Sight, top: int) -> list[Option]:
    """Openings from the hand alone (`top` is -1) or with the pile's top card. Each leaves two cards or more."""
    found: list[Option] = []
    hand = sight.hand
    wilds = sight.wilds()
    ranks = [rank for rank in range(NATURALS) if rank != top and hand[rank] >= (2 if wilds else 3)]
    most = sight.wild_points(wilds) + sum([hand[rank] * POINTS[rank] for rank in ranks])
    chosen: list[int] = []
    if top >= 0:
        most += (hand[top] + 1) * POINTS[top]
        chosen.append(top)
    if most >= sight.us.minimum:
        _search(sight, top, ranks, 0, chosen, found)
    return found


def opening_cost(sight: Sight, option: Option) -> float:
    """Cards spent, wild ones counting extra, and less for ranks that are on their way to a canasta."""
    cost = 0.0
    for lay in option.lays:
        cost += lay.naturals + 1.6 * lay.wilds - 0.15 * min(sight.hand[lay.rank], 6) + 0.5
    return cost


def cheapest(sight: Sight, options: list[Option], count: int) -> list[Option]:
    costs = [opening_cost(sight, option) for option in options]
    kept: list[Option] = []
    for _ in range(min(count, len(options))):
        best = costs.index(min(costs))
        kept.append(options[best])
        costs[best] = 1000.0
    return kept


def _search(sight: Sight, top: int, ranks: list[int], start: int, chosen: list[int], found: list[Option]) -> None:
    if chosen:
        bare = _bare_melds(sight, top, chosen)
        wilds = bare.wilds()
        if wilds > sight.wilds():
            return
        points = sight.wild_points(wilds) + sum([lay.naturals * POINTS[lay.rank] for lay in bare.lays])
        short = sight.us.minimum - points - (POINTS[top] if top >= 0 else 0)
        _top_up(sight, bare, short, found)
        if short <= 0 or len(chosen) == MOST_MELDS:
            return
    for index in range(start, len(ranks)):
        chosen.append(ranks[index])
        _search(sight, top, ranks, index + 1, chosen, found)
        chosen.pop()


def _bare_melds(sight: Sight, top: int, chosen: list[int]) -> Option:
    lays: list[Lay] = []
    for rank in chosen:
        needed = 2 if rank == top else 3
        naturals = min(needed, sight.hand[rank])
        lays.append(Lay(rank, naturals, needed - naturals))
    return Option(TAKE if top >= 0 else MELD, top, lays)


def _top_up(sight: Sight, bare: Option, short: int, found: list[Option]) -> None:
    """Makes up the points with each number of further wild cards, and as few further naturals as will do."""
    used = bare.wilds()
    room = min(sight.wilds(), sight.rules.max_wilds * len(bare.lays)) - used
    keeps = sight.held - 2 + (sight.pile_gain() if bare.card >= 0 else 0)
    spare = sum([(sight.hand[lay.rank] - lay.naturals) * POINTS[lay.rank] for lay in bare.lays])
    for extra in range(room + 1):
        missing = short - sight.wild_points(used + extra) + sight.wild_points(used)
        if missing > spare:
            continue
        plan = Option(bare.action, bare.card, [Lay(lay.rank, lay.naturals, lay.wilds) for lay in bare.lays])
        _add_naturals(sight, plan, missing)
        _add_wilds(sight, plan, extra)
        if plan.cards() <= keeps:
            found.append(plan)
        if missing <= 0:
            return


def _add_naturals(sight: Sight, plan: Option, missing: int) -> None:
    while missing > 0:
        worth = [POINTS[lay.rank] if lay.naturals < sight.hand[lay.rank] else 0 for lay in plan.lays]
        plan.lays[worth.index(max(worth))].naturals += 1
        missing -= max(worth)


def _add_wilds(sight: Sight, plan: Option, extra: int) -> None:
    """Wild cards go to melds that are mixed already, then to those least likely to become natural canastas."""
    for _ in range(extra):
        harm = [
            99 if lay.wilds == sight.rules.max_wilds else 0 if lay.wilds else sight.hand[lay.rank] for lay in plan.lays
        ]
        plan.lays[harm.index(min(harm))].wilds += 1
