"""Plays options in a Deal, and trusts that they are legal. A test holds it to the real rules, move by move."""

from games.bots.american import pairs_gap, straight_gap
from games.bots.going_out import asks_first, ways_out
from games.bots.limits import TALON_STOCK
from games.bots.memory import note_discard, note_draw, note_played
from games.bots.sight import (
    ANSWERING,
    CANASTA,
    DISCARD,
    DRAW,
    DRAWING,
    FOOT,
    JOKER,
    KINDS,
    LAY_THREE,
    MELD,
    NO,
    OUT,
    PASS,
    PLAYING,
    POINTS,
    RED_THREE,
    SPECIAL,
    TAKE,
    THREE,
    TWO,
    WILD_MELD,
    YES,
    Option,
    Sight,
    wilds_held,
)
from training.deal import Deal, clear, count_canasta, look, recount


def begin(deal: Deal, first: int) -> None:
    """Deals from the stock, which holds the shuffled pack."""
    rules = deal.rules
    clear(deal)
    for dealt in range(deal.cards_dealt * rules.players):
        deal.seats[(first + dealt) % rules.players].hand[_next_card(deal)] += 1
    for dealt in range(deal.cards_dealt * rules.players * rules.has_feet):
        deal.seats[(first + dealt) % rules.players].waiting[_next_card(deal)] += 1
    if not rules.american:
        _add_to_pile(deal, _next_card(deal))
        while deal.covers_upcard and deal.pile[deal.pile_size - 1] >= TWO:
            _add_to_pile(deal, _next_card(deal))
        for offset in range(rules.players):
            _replace_red_threes(deal, (first + offset) % rules.players)
    _begin_turn(deal, first)


def play(deal: Deal, sight: Sight, option: Option) -> None:
    """`sight` is the mover's, and is spoiled."""
    action = option.action
    if action == DRAW:
        _draw(deal)
    elif action == PASS:
        deal.over = True
    elif action in (MELD, FOOT):
        _meld(deal, option, -1)
        _pick_up_foot(deal, 2)
    elif action == DISCARD:
        _discard(deal, option.card)
    elif action == OUT and asks_first(sight, False):
        deal.phase = ANSWERING
    elif action == NO:
        deal.phase = PLAYING
        deal.refused = True
    elif action in (OUT, YES):
        deal.phase = PLAYING
        look(deal, sight)
        _go_out(deal, ways_out(sight)[0])
    elif action == LAY_THREE:
        _lay_threes(deal, 0)
    elif action == SPECIAL:
        hand = list(sight.hand)
        pairs = not pairs_gap(hand) and not wilds_held(sight)
        deal.specials[deal.turn % deal.rules.sides] = 2500 if pairs else 2000 if straight_gap(hand) else 3000
        deal.over = True
    else:
        _take(deal, option)


def _next_card(deal: Deal) -> int:
    deal.stock_size -= 1
    return deal.stock[deal.stock_size]


def _add_to_pile(deal: Deal, kind: int) -> None:
    deal.pile[deal.pile_size] = kind
    deal.pile_size += 1
    deal.pile_counts[kind] += 1


def _receive(deal: Deal, seat: int, kind: int) -> bool:
    """Whether the card joins the hand, and is not a red three that goes straight to the table."""
    if kind == RED_THREE and not deal.rules.red_three_cost:
        _put_down_three(deal, seat, kind)
        return False
    deal.seats[seat].hand[kind] += 1
    return True


def _put_down_three(deal: Deal, seat: int, kind: int) -> None:
    side = deal.sides[seat % deal.rules.sides]
    side.red_threes += kind == RED_THREE
    side.black_threes += kind == THREE
    deal.off_table[kind] -= 1
    recount(deal, seat % deal.rules.sides)


def _draw_cards(deal: Deal, seat: int, count: int) -> int:
    drawn = 0
    while drawn < count and deal.stock_size:
        drawn += _receive(deal, seat, _next_card(deal))
    return drawn


def _replace_red_threes(deal: Deal, seat: int) -> None:
    count = 0 if deal.rules.red_three_cost else deal.seats[seat].hand[RED_THREE]
    deal.seats[seat].hand[RED_THREE] -= count
    for _ in range(count):
        _put_down_three(deal, seat, RED_THREE)
    _draw_cards(deal, seat, count)


def _lay_threes(deal: Deal, kept: int) -> None:
    """Modern American's threes: down to `kept` of them, and then to the one that an unopened side may keep."""
    hand = deal.seats[deal.turn].hand
    while hand[THREE] + hand[RED_THREE] > kept and not deal.over:
        deal.over = not deal.stock_size
        if deal.stock_size:
            kind = RED_THREE if hand[RED_THREE] else THREE
            hand[kind] -= 1
            _put_down_three(deal, deal.turn, kind)
            hand[_next_card(deal)] += 1
            kept = _threes_kept(deal)


def _threes_kept(deal: Deal) -> int:
    return int(not deal.sides[deal.turn % deal.rules.sides].opened)


def _draw(deal: Deal) -> None:
    opened = deal.sides[deal.turn % deal.rules.sides].opened
    note_draw(deal.memory[deal.turn], deal.last_discard, deal.discards, opened)
    deal.over = not _draw_cards(deal, deal.turn, deal.rules.cards_drawn)
    deal.phase = PLAYING
    if deal.rules.american:
        _lay_threes(deal, _threes_kept(deal))


def _meld(deal: Deal, option: Option, top: int) -> None:
    """`top` is the pile's card that goes down too, or -1."""
    number = deal.turn % deal.rules.sides
    hand = deal.seats[deal.turn].hand
    if deal.rules.talon and top < 0 and not deal.sides[number].opened and deal.stock_size >= TALON_STOCK:
        deal.talon_due = 3 if deal.sides[1 - number].opened else 4
    for rank, naturals, wilds in option.additions:
        jokers = min(wilds, hand[JOKER])
        for kind, count in ((rank, naturals), (JOKER, jokers), (TWO, wilds - jokers)):
            hand[kind] -= count
            note_played(deal.memory[deal.turn], kind, count)
        _add_to_meld(deal, rank, naturals + int(rank == top), wilds, jokers)
    if top >= 0 and top not in [addition.rank for addition in option.additions]:
        _add_to_meld(deal, top, 1, 0, 0)
    recount(deal, number)


def _add_to_meld(deal: Deal, rank: int, naturals: int, wilds: int, jokers: int) -> None:
    number = deal.turn % deal.rules.sides
    side = deal.sides[number]
    side.opened = True
    for kind, count in ((rank, naturals), (JOKER, jokers), (TWO, wilds - jokers)):
        deal.off_table[kind] -= count
        deal.melded_points[number] += count * POINTS[kind]
    deal.wild_meld_jokers[number] += jokers * (rank == WILD_MELD)
    if side.sizes[rank] or not side.books[rank] or naturals + wilds >= 3:  # Otherwise they join a book.
        side.sizes[rank] += naturals + wilds
        side.wilds[rank] += wilds
    if deal.rules.has_feet and side.sizes[rank] >= CANASTA:
        count_canasta(side, rank)
        side.books[rank] += 1
        side.sizes[rank] = side.wilds[rank] = 0


def _take(deal: Deal, option: Option) -> None:
    _meld(deal, option, option.card)
    deal.discards = 0
    for taken in range(min(deal.pile_size, deal.rules.cards_taken if option.action == TAKE else 1)):
        deal.pile_size -= 1
        kind = deal.pile[deal.pile_size]
        deal.pile_counts[kind] -= 1
        if taken and _receive(deal, deal.turn, kind):
            deal.memory[deal.turn].known[kind] += 1
    deal.phase = PLAYING
    _pick_up_foot(deal, 2)


def _pick_up_waiting(deal: Deal) -> None:
    seat = deal.seats[deal.turn]
    for kind in range(KINDS):
        seat.hand[kind] += seat.waiting[kind]
        seat.waiting[kind] = 0


def _pick_up_foot(deal: Deal, needed: int) -> None:
    """If the hand is empty. With fewer than `needed` cards then, play ends."""
    if deal.rules.has_feet and not sum(deal.seats[deal.turn].hand):
        _pick_up_waiting(deal)
        _replace_red_threes(deal, deal.turn)
        deal.over = sum(deal.seats[deal.turn].hand) < needed


def _discard(deal: Deal, kind: int) -> None:
    seat = deal.seats[deal.turn]
    seat.hand[kind] -= 1
    note_discard(deal.memory[deal.turn], kind)
    _add_to_pile(deal, kind)
    deal.last_discard = seat.thrown = kind
    deal.discards += 1
    seat.melded = seat.melded or sum(deal.sides[deal.turn % deal.rules.sides].sizes) > sum(deal.before)
    for _ in range(deal.talon_due):
        seat.waiting[_next_card(deal)] += 1
    _pick_up_foot(deal, 0)
    deal.over = not deal.stock_size and not deal.plays_on_without_stock
    _begin_turn(deal, (deal.turn + 1) % deal.rules.players)


def _begin_turn(deal: Deal, seat: int) -> None:
    side = deal.sides[seat % deal.rules.sides]
    deal.turn = seat
    deal.phase = DRAWING
    deal.refused = False
    deal.talon_due = 0
    deal.canastas_before = side.canastas
    for rank in range(KINDS):
        deal.before[rank] = side.sizes[rank]
    if deal.rules.american:
        _pick_up_waiting(deal)
        _lay_threes(deal, _threes_kept(deal))


def _go_out(deal: Deal, plan: Option) -> None:
    _meld(deal, plan, -1)
    seat, side = deal.seats[deal.turn], deal.sides[deal.turn % deal.rules.sides]
    concealed = not seat.melded and side.canastas - deal.canastas_before >= deal.rules.canastas_to_go_out
    for kind in range(KINDS):
        seat.hand[kind] = 0
        concealed = concealed and not 0 < deal.before[kind] < side.sizes[kind]
    deal.bonuses[deal.turn % deal.rules.sides] = 100 + deal.rules.concealed_bonus * concealed
    deal.over = True
