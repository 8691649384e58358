"""Matches as lines in a list: their terms, scores and players, and none of their cards."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

from accounts.models import User
from canasta_site.foundation.prepared import Given, Prepared
from games.models import Match, Seat

TERMS = ("kind", "rules", "house", "target", "hand_limit", "turn_seconds", "rated", "accounts_only", "side_scores")
STATE = ("invitation", "started_at", "turn", "deadline", "pause", "paused_until", "proposal")
OF_A_SEAT = ("match", "number", "user", "bot", "stand_in", "agreed", "holiday_until")
OF_A_NAME = ("username", "guest_name", "is_guest", "is_deleted")


@dataclass
class Line:
    match: Match
    seats: list[Seat]
    is_marked: bool  # In the lobby, the viewer sits there. In My games, it waits for them.

    @property
    def id(self) -> str:
        return self.match.id

    @property
    def sides(self) -> list[tuple[list[Seat], int]]:
        """Each side's seats and score."""
        seats_of = self.match.ruleset.seats_of
        return [([self.seats[n] for n in seats_of(side)], score) for side, score in enumerate(self.match.scores)]

    @property
    def looks(self) -> str:
        """All that lobby/line.html shows, so that a drawing can be kept for as long as this stays the same."""
        players = [(seat.bot, seat.user and [getattr(seat.user, name) for name in OF_A_NAME]) for seat in self.seats]
        terms = [getattr(self.match, name) for name in TERMS]
        return repr((self.id, terms, self.match.started_at, players, [seat.user_id for seat in self.seats]))


def lines_of(found: Sequence[tuple[str, object]]) -> list[Line]:
    """`found` are ids of matches, each with its mark. Three queries, or none."""
    if not found:
        return []
    ids = {f"match{index}": match_id for index, (match_id, _mark) in enumerate(found)}
    marks, (matches, seats, people) = dict(found), _queries(len(ids))
    lines = {match.pk: Line(match, [], bool(marks[match.pk])) for match in matches.objects(**ids)}
    seated, users = seats.objects(**ids), {user.pk: user for user in people.objects(**ids)}
    for seat in seated:
        if line := lines.get(seat.match_id):
            seat.user = users.get(seat.user_id) if seat.user_id else None
            line.seats.append(seat)
    return [lines[match_id] for match_id in marks if match_id in lines and lines[match_id].seats]


@cache
def _queries(count: int) -> tuple[Prepared[Match], Prepared[Seat], Prepared[User]]:
    ids = [Given(f"match{index}") for index in range(count)]
    seats = Seat.objects.filter(match__id__in=ids)
    return (
        Prepared(Match.objects.filter(pk__in=ids).only(*TERMS, *STATE)),
        Prepared(seats.only(*OF_A_SEAT)),
        Prepared(User.objects.filter(pk__in=seats.values("user")).only(*OF_A_NAME)),
    )
