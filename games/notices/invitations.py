"""Telling someone that they are invited."""

from accounts.models import User
from games.models import Match


def send_invitation(match: Match, *, sender: User, recipient: User, path: str) -> None:
    """Queue the notice. `path` is where on the site the invitation is taken up."""


def withdraw_invitation(match: Match, recipient: User) -> None:
    """Drop the notice of an invitation that was declined or taken back."""
