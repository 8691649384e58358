"""Deleting an account. Its seats stay, under an anonymous name, so that everyone else's matches are whole."""

from contextlib import suppress

from django.db import transaction

from accounts.models import User
from games.chat.export import forget_chat
from games.history.results import lock_players
from games.models import Match, StandIn, Status
from games.models.invitations import Invitation
from games.models.results import OpenedRecord, Rating, Result, Total
from games.play import moving, seating, stand_ins
from games.play.errors import AlreadyOver, AlreadyStarted, NotSeated, TableClosed
from games.play.writing import locked
from games.rules.moves import Resign


def delete_account(user: User) -> None:
    # Each table has a transaction of its own, since a match is always locked before its players.
    for match_id in list(user.seats.filter(active=True).values_list("match", flat=True)):
        with suppress(AlreadyOver, NotSeated, TableClosed):
            _withdraw(match_id, user)
    for match_id in list(Match.objects.filter(host=user, status=Status.OPEN).values_list("pk", flat=True)):
        with suppress(AlreadyStarted, TableClosed):
            seating.cancel(match_id, user)
    with transaction.atomic():
        lock_players([user.pk])
        for model in (Result, Total, Rating, OpenedRecord, Invitation):
            model.objects.filter(user=user).delete()
        forget_chat(user)
        user.anonymise()


def _withdraw(match_id: str, user: User) -> None:
    """The others play on with a bot where they can. Where they cannot, the player resigns."""
    with suppress(AlreadyStarted):
        seating.leave(match_id, user)
        return
    with locked(match_id) as table:
        seat = table.player(user)
        others = [other for other in table.seats if other is not seat and other.user and not other.user.is_deleted]
        if others and not table.match.rated:
            stand_ins.appoint(table, seat, StandIn.LEFT)
        else:
            moving.apply_moves(table, seat, [Resign()])
