"""Storing a notice in the transaction of the change that it tells of. This runs with every turn, so it does little."""

from collections.abc import Sequence

from games.models import Kind, Pace, Seat
from games.models.notices import Notice, Topic
from games.play.table import LockedTable


def tell(table: LockedTable, seats: Sequence[Seat], topic: Topic) -> None:
    """One query if any of these people is away, and none otherwise."""
    away = [seat.user_id for seat in seats if seat.user_id and not seat.present and not seat.via_api]
    if away and _goes_on_without_them(table):
        match = table.match
        store(
            [
                Notice(user_id=user, match=match, topic=topic, version=match.version, created_at=table.now)
                for user in away
            ]
        )


def store(notices: list[Notice]) -> None:
    Notice.objects.bulk_create(
        notices,
        update_conflicts=True,
        unique_fields=["user", "match", "topic"],
        update_fields=["version", "sender", "path", "created_at", "read", "fresh"],
    )


def _goes_on_without_them(table: LockedTable) -> bool:
    """A lesson waits for its one player, and so does a game with bots unless it is by correspondence."""
    if table.match.kind != Kind.ORDINARY:
        return False
    return table.match.pace == Pace.CORRESPONDENCE or sum(seat.user_id is not None for seat in table.seats) > 1
