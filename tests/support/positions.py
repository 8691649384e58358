"""Positions and moves written as text, so that a test reads like a line of the rule book."""

import random

from games.rules.cards import PACK, RED_THREES
from games.rules.engine import apply, deal, new_game
from games.rules.melds import without
from games.rules.moves import Answer, Ask, Meld, Take, parse_move
from games.rules.rulesets import RULESETS
from games.rules.view import seat_view

KINGS = "KS KS KH KH KD KD KC"
QUEENS = "QS QS QH QH QD 2S 2H"


def lay(text):
    """ "KS KH 2C, 9: JK": groups between commas, each of its first card's rank unless it names one."""
    groups = [group.strip() for group in text.split(",") if group.strip()]
    return {group[0]: tuple(group.split(":")[-1].split()) for group in groups}


def meld(text):
    return Meld(lay(text))


def take(text="", top_only=False):
    return Take(lay(text), top_only)


def start(rules="standard", *, holds, ours="", theirs="", pile="8C", stock="4D 5D 6D 7D", next_holds="", **more):
    """Seat 0 is to draw. Each other seat holds one five-point card, unless `next_holds` gives seat 1 its hand."""
    used = " ".join([holds, ours, theirs, pile, stock, next_holds]).replace(",", " ").split()
    spare = [card for card in without(PACK, [used]) if card[0] in "4567"]
    hands = [holds.split(), next_holds.split() or [spare[0]], [spare[1]], [spare[2]]][: RULESETS[rules].players]
    melds = [{rank: list(cards) for rank, cards in lay(side).items()} for side in (ours, theirs)]
    fields = {"turn": 0, "hands": hands, "melds": melds, "pile": pile.split(), "stock": stock.split()}
    return {"position": fields | more}


def position(rules="standard", *, scores=(0, 0), hand_limit=None, **layout):
    return deal(new_game(RULESETS[rules], scores=scores, hand_limit=hand_limit), start(rules, **layout))


def play(game, *moves):
    """Each move is made by the seat to move."""
    for move in moves:
        game = apply(game, game.turn, move)
    return game


def asked(game, yes=True):
    return play(game, Ask(), Answer(yes))


def offered(game, kind):
    return [move for move in seat_view(game, game.turn)["moves"] if move["type"] == kind]


def random_hand(rules, seed):
    """A deck, and each (game, move, game after) of a hand played at random from the offered moves and small melds."""
    rng = random.Random(seed)
    deck = rng.sample(PACK, len(PACK))
    game = deal(new_game(RULESETS[rules]), {"deck": deck})
    steps = []
    while game.in_play:
        moves = [parse_move(move) for move in seat_view(game, game.turn)["moves"]]
        kind = rng.choice(sorted({move.type for move in moves}))
        move = _small_meld(game, rng) or rng.choice([move for move in moves if move.type == kind])
        steps.append((game, move, game := play(game, move)))
    return deck, steps


def _small_meld(game, rng):
    hand, melds = game.hands[game.player], game.melds[game.player % 2]
    if game.phase != "play" or not melds or game.permission == "yes" or rng.random() < 0.2:
        return None
    for rank in "456789TJQKA":
        cards = [card for card in hand if card[0] == rank and card != "JK"]
        if len(cards) >= (1 if rank in melds else 3) and len(hand) - len(cards) >= 2:
            return Meld({rank: tuple(cards)})
    return None


def stacked_deck(placed):
    """A whole pack with the given cards at the given places, and no other red three or wild card near the top."""
    rest = sorted(
        without(PACK, [placed.values()]), key=lambda card: card in RED_THREES or card[0] == "2" or card == "JK"
    )
    return [placed[index] if index in placed else rest.pop(0) for index in range(len(PACK))]
