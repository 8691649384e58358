"""Dealing a hand from a deck, and drawing from the stock."""

from typing import NamedTuple

from games.rules.cards import JOKER, PACK, RED_THREES, Cards
from games.rules.fields import as_cards, as_list
from games.rules.refusals import BadFormat
from games.rules.rulesets import Ruleset
from games.rules.state import Melds
from games.rules.taking import FREEZING


class Layout(NamedTuple):
    """Where the cards lie at the start of a turn."""

    player: int
    hands: tuple[Cards, ...]
    melds: tuple[Melds, ...]
    red_threes: tuple[Cards, ...]
    pile: Cards
    stock: Cards
    melded: tuple[int, ...]


def draw_cards(stock: Cards, count: int) -> tuple[Cards, Cards, Cards]:
    """Draw `count` cards, replacing red threes while the stock lasts: the cards, the red threes, and the stock left."""
    cards: Cards = ()
    threes: Cards = ()
    for card in stock:
        if len(cards) == count:
            break
        if card in RED_THREES:
            threes += (card,)
        else:
            cards += (card,)
    return cards, threes, stock[len(cards) + len(threes) :]


def check_copies(cards: Cards) -> None:
    for card in dict.fromkeys(cards):
        if cards.count(card) > (copies := 4 if card == JOKER else 2):
            raise BadFormat(
                "There are more copies of %(card)s than the %(copies)s in the pack.", card=card, copies=copies
            )


def parse_deck(data: object) -> Cards:
    deck = as_cards(as_list(data, "deck", len(PACK)), "deck")
    check_copies(deck)
    return deck


def deal_deck(ruleset: Ruleset, deck: Cards, first: int) -> Layout:
    players = ruleset.players
    dealt = players * ruleset.cards_dealt
    turned = dealt + 1
    while ruleset.covers_upcard and deck[turned - 1] in FREEZING:
        turned += 1
    stock = deck[turned:]
    hands: list[Cards] = [()] * players
    red_threes: list[Cards] = [(), ()]
    for place in range(players):
        seat = (first + place) % players
        cards = deck[place:dealt:players]
        threes = tuple(card for card in cards if card in RED_THREES)
        replacements, more_threes, stock = draw_cards(stock, len(threes))
        hands[seat] = tuple(card for card in cards if card not in RED_THREES) + replacements
        red_threes[seat % 2] += threes + more_threes
    return Layout(first, tuple(hands), ({}, {}), tuple(red_threes), deck[dealt:turned], stock, ())
