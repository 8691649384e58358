"""What a table gets unless it chooses otherwise, and how long its match is likely to take."""

from datetime import timedelta
from typing import Any

from games.models import OnTimeout, Pace

MINUTE, HOUR, DAY = 60, 3600, 86400

TARGET = 5000
TURN_SECONDS = {Pace.LIVE: 90, Pace.CORRESPONDENCE: DAY, Pace.UNTIMED: None}
# A whole match is too many turns to play a day apart.
CORRESPONDENCE_HANDS = 2
# Remembering the pile is part of these games, which is not fair to ask over days.
PLAYED_FROM_MEMORY = {"classic"}

TURNS_A_HAND = {"standard": 43, "classic": 28, "two-player": 28}
POINTS_A_HAND = 1000
LIVE_TURN = 18
LONGEST_USUAL_REPLY = 12 * HOUR


def usual_options(rules: str, pace: Pace) -> dict[str, Any]:
    """Fields of `Match`."""
    slow = pace == Pace.CORRESPONDENCE
    return {
        "rules": rules,
        "turn_seconds": TURN_SECONDS[pace],
        "target": TARGET,
        "hand_limit": CORRESPONDENCE_HANDS if slow else None,
        "on_timeout": OnTimeout.BOT if slow else OnTimeout.LOSE,
        "pile_browsing": not (pace == Pace.LIVE and rules in PLAYED_FROM_MEMORY),
    }


def likely_duration(rules: str, target: int, hand_limit: int | None, turn_seconds: int | None) -> timedelta:
    """A guess for a table of people, rounded so that it does not look exact. Few use all of their clock."""
    hands = max(1, target / POINTS_A_HAND)
    turns = TURNS_A_HAND.get(rules, TURNS_A_HAND["standard"]) * min(hands, hand_limit or hands)
    if turn_seconds and Pace.of(turn_seconds) == Pace.CORRESPONDENCE:
        turn, step = min(turn_seconds / 6, LONGEST_USUAL_REPLY), DAY
    else:
        turn, step = min((turn_seconds or HOUR) / 2, LIVE_TURN), 5 * MINUTE
    return timedelta(seconds=max(1, round(turns * turn / step)) * step)
