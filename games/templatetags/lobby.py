"""What the lobby's templates and the header need to say about matches."""

from datetime import datetime, timedelta

from django import template
from django.utils import timezone

from games.lobby import defaults, forms, my_games
from games.models import Match, Seat
from games.play.table import Visitor

register = template.Library()


@register.filter
def games_waiting(user: Visitor) -> int:
    return my_games.count_waiting(user) if user.is_authenticated else 0


@register.filter
def match_length(match: Match) -> str:
    return forms.length_in_words(match.target, match.hand_limit)


@register.filter
def likely_duration(match: Match) -> timedelta:
    return defaults.likely_duration(match.rules, match.target, match.hand_limit, match.turn_seconds)


@register.filter
def sides(match: Match) -> list[tuple[list[Seat], int]]:
    """Each side's seats and score. Prefetch the seats."""
    seats = match.seats.all()
    return [([seat for seat in seats if seat.side == side], score) for side, score in enumerate(match.scores)]


@register.filter
def time_left(deadline: datetime) -> timedelta:
    return deadline - timezone.now()
