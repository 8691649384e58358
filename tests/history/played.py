"""Ended matches for the tests of history."""

import random

from games.history import demo
from games.models.results import Result
from games.play.writing import locked
from tests.support.matches import play, start_match

RESIGN = {"type": "resign"}


def played(*players, seed=0, **options):
    """A match that is played to its end, by default of one hand."""
    table = start_match(*players, **{"hand_limit": 1, "secret": f"{seed:064x}"} | options)
    with locked(table.match.id) as table:
        demo.play_out(table, random.Random(seed))
    return table


def resigned(*players, by, **options):
    return play(start_match(*players, **options), by, RESIGN)


def result_of(user, table):
    return Result.objects.get(user=user, match=table.match)
