"""Hands and odd positions for the bots' tests."""

import random

from games.bots.levels import choose
from games.rules.cards import NATURAL_RANKS, PACK, RANK, RED_THREES, WILDS
from games.rules.engine import apply, deal, new_game
from games.rules.moves import parse_move
from games.rules.rulesets import RULESETS
from games.rules.view import seat_view

LONG_STOCK = " ".join(rank + suit for rank in "67TJ" for suit in "CDHS" * 2)
BIG_PILE = "AS AH QS QH 8S 8H 8D 9C 5S 5H 4S 4H"


def bot_move(level, game, seed=0, **options):
    return choose(level, seat_view(game, game.turn), seed, **options)


def after(game, move):
    return apply(game, game.turn, parse_move(move))


def dealt(rules, seed):
    rng = random.Random(seed)
    scores = [rng.choice([-300, 0, 1600, 3200, 4700]) for _ in range(2)]
    return deal(new_game(RULESETS[rules], scores=scores), {"deck": rng.sample(PACK, len(PACK))})


def odd_position(rules, seed):
    """Short hands, long melds and a stock near its end: where the rules about going out bite."""
    rng, ruleset = random.Random(seed), RULESETS[rules]
    ranks = rng.sample(NATURAL_RANKS, rng.randint(5, 9))
    cards = [card for card in PACK if RANK[card] in (*ranks, "2", "3", "JK")]
    rng.shuffle(cards)

    def pull(count, wanted=lambda card: card not in RED_THREES):
        pulled = [card for card in cards if wanted(card)][:count]
        for card in pulled:
            cards.remove(card)
        return pulled

    hands = [pull(rng.choice([1, 1, 2, 2, 3, 4, 6])) for _ in range(ruleset.players)]
    melds = [{}, {}]
    for side in melds:
        for rank in rng.sample(ranks, rng.choice([0, 1, 2, 3])):
            naturals = pull(rng.randint(3, 7), lambda card, rank=rank: RANK[card] == rank)
            if len(naturals) >= 3:
                side[rank] = naturals + pull(rng.randint(0, ruleset.max_wilds), WILDS.__contains__)
            else:
                cards.extend(naturals)
    pile = pull(rng.choice([1, 1, 2, 3, 6]), lambda card: True)
    stock = cards[: rng.choice([0 if ruleset.plays_on_without_stock else 1, 1, 2, 5, 12])]
    position = {"turn": 0, "hands": hands, "melds": melds, "pile": pile, "stock": stock}
    if not (pile and (stock or ruleset.plays_on_without_stock)):
        return odd_position(rules, seed + 1_000_000)
    game = new_game(ruleset, scores=[rng.choice([-300, 0, 3200, 4900]) for _ in range(2)])
    return deal(game, {"position": position})


def positions(game, player):
    """Each position of the hand, as `player(game)` plays it to its end."""
    for _ in range(1000):
        if not game.in_play:
            return
        yield game
        game = after(game, player(game))
    raise AssertionError("The hand does not end.")


def with_unseen_cards_exchanged(game, seat, seed):
    """The same position to this seat, with the other hands and the stock dealt again."""
    others = [card for number, hand in enumerate(game.hands) if number != seat for card in hand]
    cards = others + [card for card in game.stock if card not in RED_THREES]
    random.Random(seed).shuffle(cards)
    hands = [hand if n == seat else tuple(cards.pop() for _ in hand) for n, hand in enumerate(game.hands)]
    return game._replace(hands=tuple(hands), stock=(*cards, *(card for card in game.stock if card in RED_THREES)))
