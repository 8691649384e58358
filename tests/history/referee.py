"""A count of a record's figures that shares no code with the site's: it moves the cards about by itself."""

from collections import Counter

from games.rules.replay import replay, replay_json

RED_THREES = ("3D", "3H")


def is_wild(card):
    return card == "JK" or card[0] == "2"


def count_hand(rules, first, hand):
    """For each seat: what it received, the piles it took, and its side's canastas."""
    players, dealt, drawn = (2, 15, 2) if rules == "two-player" else (4, 11, 1)
    stock, order = list(hand["deck"]), [(first + place) % players for place in range(players)]
    got, melds, piles = {seat: [] for seat in order}, [{}, {}], Counter()

    def draw(seat, count):
        while count and stock:
            got[seat].append(stock.pop(0))
            count -= got[seat][-1] not in RED_THREES

    for seat in order * dealt:
        got[seat].append(stock.pop(0))
    pile = [stock.pop(0)]
    while rules != "standard" and (is_wild(pile[-1]) or pile[-1] in RED_THREES):
        pile.append(stock.pop(0))
    for seat in order:
        draw(seat, sum(card in RED_THREES for card in got[seat]))
    for move in hand["moves"]:
        seat, ours = move["seat"], melds[move["seat"] % 2]
        for rank, cards in move.get("melds", {}).items():
            ours.setdefault(rank, []).extend(cards)
        if move["type"] == "draw":
            draw(seat, drawn)
        elif move["type"] == "discard":
            pile.append(move["card"])
        elif move["type"] == "take":
            ours.setdefault(pile[-1][0], []).append(pile.pop())
            if not move.get("top_only"):
                pile.clear()
                piles[seat] += 1
    return got, piles, [[meld for meld in side.values() if len(meld) >= 7] for side in melds]


def count_match(record, seat):
    """The seat's figures, its side's score in each hand, and whether it won. Scores are the replay's."""
    answer, figures, scores = replay_json(replay(record)), Counter(), []
    for number, (hand, sheet) in enumerate(zip(record["hands"], answer["hands"], strict=True)):
        got, piles, canastas = count_hand(record["rules"], record["first"] + number, hand)
        figures["cards"] += len(got[seat])
        figures["wilds"] += sum(map(is_wild, got[seat]))
        figures["red_threes"] += sum(card in RED_THREES for card in got[seat])
        if sheet["sides"]:
            scores.append(sheet["sides"][seat % 2]["total"])
            figures.update("mixed" if any(map(is_wild, meld)) else "naturals" for meld in canastas[seat % 2])
            figures["piles"] += piles[seat]
            figures["outs"] += sheet["ended"] == "out" and hand["moves"][-1]["seat"] == seat
    return figures, scores, answer["winner"] == seat % 2
