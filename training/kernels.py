"""The two loops that training spends its time in, over arrays of practice tables. `compiler` makes them native."""

from typing import Any, NamedTuple

import numpy as np

from games.bots.features import option_aim, option_features
from games.bots.memory import guess_again
from games.bots.ranks import rank_features
from games.bots.sight import NATURALS, Addition, Option
from games.bots.situation import Numbers, situation_features
from training.open_hands import open_hands, open_rank
from training.practice import ELDER, Practice, advance, below, new_hand, new_match, settle
from training.simulator import play

Array = Any  # Of records or of numbers.


class Sheets(NamedTuple):
    """Where the choice at each table is written down. The open hands follow the numbers that the seat itself sees."""

    news: Array
    situations: Array
    ranks: Array
    options: Array  # Each one's numbers, and then its aim.
    plans: Array  # Each option's action, card and count of additions, and then those.


def duel(tables: Array, pool: Array, seeds: Array) -> float:
    """Side 0's mean reward with the pool's first style against its second, over one hand for each seed."""
    table, reward = tables[0], 0.0
    rules, span = table.deal.rules, min(table.deal.target, 9000)
    for seed in seeds:
        table.dice = seed
        new_match(table, 1)
        stage = below(table, span * 9 // 10)  # How far the match has come.
        table.hand_number = stage * min(table.hand_limit, 4) // span
        for seat in range(rules.players):
            table.players[seat] = min(seat % rules.sides, 1)
            table.deal.sides[seat % rules.sides].score = stage * (60 + below(table, 50)) // 100
        new_hand(table)
        advance(table, pool)
        settle(table)
        reward += table.rewards[0]
    return reward / len(seeds)


def step(tables: Array, pool: Array, numbers: Array, picks: Array, sheets: Sheets) -> None:
    """At the tables of these numbers, plays the option picked, or deals for -1, and writes down the next choice."""
    for at in range(len(numbers)):
        number = numbers[at]
        table, told = tables[number], sheets.news[number]
        if picks[at] < 0:
            new_match(table, len(pool))
            new_hand(table)
        else:
            play(table.deal, table.sight, _recalled(sheets.plans[number, picks[at]]))
        choice = advance(table, pool)
        while not choice:
            if settle(table):
                new_match(table, len(pool))
            if not told.ended:
                told.ended = True
                for side in range(table.deal.rules.sides):
                    told.rewards[side] = table.rewards[side]
            new_hand(table)
            choice = advance(table, pool)
        told.seat, told.players, told.sides = table.sight.seat, table.deal.rules.players, table.deal.rules.sides
        told.elder = table.players[told.seat] == ELDER
        told.options = len(choice)
        _describe(table, choice, sheets, number)


def _describe(table: Practice, choice: list[Option], sheets: Sheets, number: int) -> None:
    sight, guess, options, plans = table.sight, table.guess, sheets.options[number], sheets.plans[number]
    guess_again(guess, sight, table.deal.memory)
    for at, option in enumerate(choice):
        write(options[at], option_features(sight, guess, option) + option_aim(sight, option))
        _note(plans[at], option)
    situation = situation_features(sight, guess)
    write(sheets.situations[number], situation)
    if table.players[sight.seat] != ELDER:
        write(sheets.situations[number, len(situation) :], open_hands(table))
        for rank in range(NATURALS):
            write(sheets.ranks[number, rank], rank_features(sight, guess, rank) + open_rank(table.deal, sight, rank))


def write(row: Array, numbers: Numbers) -> None:
    row[: len(numbers)] = numbers


def _note(plan: Array, option: Option) -> None:
    plan[0] = option.action, option.card, len(option.additions)
    for at, (rank, naturals, wilds) in enumerate(option.additions):
        plan[at + 1] = rank, naturals, wilds


def _recalled(plan: Array) -> Option:
    whole = plan[: plan[0, 2] + 1].astype(np.int64)
    return Option(whole[0, 0], whole[0, 1], [Addition(row[0], row[1], row[2]) for row in whole[1:]])
