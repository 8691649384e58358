"""Tables set up for the page's tests."""

import random

from games.play.writing import locked
from games.rules.cards import NATURAL_RANKS, PACK, RED_THREES
from tests.support.matches import start_match

LONG_NAMES = ("Wilhelmina Wolfeschlegelstein", "Maximiliana Montgomery-Smythe", "عبد الرحمن بن محمد الأندلسي", "W" * 30)
STOCK = "7S QD 4D 5H 6D 8S TD JD 6S 5S 4H 7D"


def melds(text):
    """Reads "9S 9H 2C, KS KH KD"."""
    return {meld.split()[0][0]: meld.split() for meld in text.split(",") if meld}


def position(players, *, holds, ours="", theirs="", pile="8C 4S", stock=STOCK, turn=0, threes=("", "")):
    """The start of a turn, in which seat 0 holds these cards."""
    others = ["3C 6C TC", "3S 6H TH", "3C 7C JC"][: players - 1]
    return {
        "turn": turn,
        "hands": [hand.split() for hand in [holds, *others]],
        "melds": [melds(ours), melds(theirs)],
        "red_threes": [cards.split() for cards in threes],
        "pile": pile.split(),
        "stock": stock.split(),
    }


def scene(*players, **options):
    """A match that starts from a position. The options are those of `position` and of the match."""
    cards = {name: options.pop(name) for name in ("holds", *position.__kwdefaults__) if name in options}
    return start_match(*players, position=position(len(players), **cards), **options)


def short_hand(*players, **options):
    """A whole hand that is over in a few rounds, as the stock is small. Every seat is dealt an opening."""
    openings = [[rank + suit for suit in "CDH"] + ["2" + suit] for rank, suit in zip("KQJT", "CDHS", strict=True)]
    rest = [card for card in PACK if card[0] in "456789A"]
    random.Random(1).shuffle(rest)
    hands = [opening + [rest.pop() for _ in range(7)] for opening in openings[: len(players)]]
    start = {"turn": 0, "hands": hands, "pile": rest[:1], "stock": rest[1:7]}
    return start_match(*players, position=start, **options)


def crowded(*players, **options):
    """40 cards in hand, 11 melds a side and a pile of 50. That is more cards than there are, so no game gets here."""
    cards = [card for card in PACK if card not in RED_THREES]
    lengths = (3, 7, 6, 4, 8, 5, 6, 7, 3, 6, 9)
    laid = {
        rank: (*(rank + "SHDC"[index % 4] for index in range(length - wilds)), *("2C", "JK")[:wilds])
        for number, (rank, length) in enumerate(zip(NATURAL_RANKS, lengths, strict=True))
        for wilds in [number % 3 if length > 3 else 0]
    }
    with locked(start_match(*players, **options).match.id) as table:
        hands = (tuple(cards[-40:]), *(tuple(cards[:count]) for count in (30, 11, 24)))
        table.game = table.game._replace(
            hands=hands[: len(players)],
            melds=(laid, laid),
            red_threes=(("3H", "3D"), ("3H", "3D")),
            pile=(*cards[:49], "KD"),
            scores=(4385, -1260),
        )
        table.advance()
    return table
