"""The news that events must hear."""

from typing import Any

from django.dispatch import receiver

from accounts.models import User
from games.clubs.signals import member_left
from games.events import personal
from games.models.clubs import Club


@receiver(member_left)
def leave_its_events(club: Club, user: User, **rest: Any) -> None:
    personal.left_club(club, user)
