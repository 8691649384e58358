"""A table before its first deal: opening it, filling its seats, and starting or closing it."""

import secrets
from collections.abc import Sequence
from datetime import datetime
from typing import Any

from django.db import transaction
from django.utils import timezone

from accounts.models import User
from games.models import Hand, Match, Presence, Seat, Status
from games.play import dealing, signals, stand_ins
from games.play.ending import end
from games.play.errors import (
    AlreadyStarted,
    NoSuchSeat,
    NotHost,
    NotSeated,
    RatedTable,
    SeatsOpen,
    SeatTaken,
    TableClosed,
    TableFull,
)
from games.play.options import ME, OPEN, check_level, check_options
from games.play.table import LockedTable, Visitor
from games.play.writing import locked


def open_table(
    host: User,
    seats: Sequence[str],
    *,
    hands: Sequence[dict[str, Any]] = (),
    via_api: bool = False,
    now: datetime | None = None,
    **options: Any,
) -> LockedTable:
    """Each seat is "me", "open" or a bot's level, and `options` are fields of `Match`.

    `hands` are set starts, as in a record, that are dealt in place of the shuffle's.
    """
    match = Match(host=host, set_hands=bool(hands), created_at=now or timezone.now(), **options)
    check_options(match, seats)
    if "first" not in options:
        match.first = secrets.randbelow(len(seats))
    match.score_0, match.score_1 = match.start_score_0, match.start_score_1
    with transaction.atomic():
        match.save(force_insert=True)
        Seat.objects.bulk_create(
            Seat(match=match, number=number, bot="" if kind in (ME, OPEN) else kind)
            for number, kind in enumerate(seats)
        )
        Hand.objects.bulk_create(Hand(match=match, number=number, start=start) for number, start in enumerate(hands))
        with locked(match.id, now) as table:
            if ME in seats:
                _occupy(table, table.seats[seats.index(ME)], host, via_api=via_api)
            _reseated(table)
    return table


def sit(
    match_id: str,
    user: User,
    number: int | None = None,
    *,
    salt: str | None = None,
    via_api: bool = False,
    now: datetime | None = None,
) -> LockedTable:
    """Takes a seat, the first open one by default, or moves to another.

    Asking for one's own seat takes it back from a stand-in. The caller has checked the invitation to a private table.
    """
    with locked(match_id, now) as table:
        if via_api and table.match.rated:
            raise RatedTable
        seat = own = table.seat_of(user)
        moving = own is None or number not in (None, own.number)
        if moving:
            _check_open(table)
            seat = _open_seat(table, number)
            if own is None:
                _occupy(table, seat, user, via_api=via_api)
            else:
                _change_seats(table, own, seat)
        assert seat is not None
        if salt is not None:
            dealing.add_salt(table, seat, salt)
        if moving:
            _reseated(table)
        elif table.match.status == Status.PLAYING:
            stand_ins.welcome_back(table, seat)
    return table


def leave(match_id: str, user: Visitor, now: datetime | None = None) -> LockedTable:
    """If the host leaves, the next person becomes host. The last person to leave closes the table."""
    with locked(match_id, now) as table:
        _check_open(table)
        seat = table.seat_of(user)
        if seat is None:
            raise NotSeated
        _vacate(table, seat)
    return table


def clear_seat(match_id: str, host: Visitor, number: int, now: datetime | None = None) -> LockedTable:
    """The host removes a person or a bot."""
    with locked(match_id, now) as table:
        _check_host(table, host)
        _vacate(table, _numbered(table, number))
    return table


def add_bots(
    match_id: str, host: Visitor, level: str, number: int | None = None, now: datetime | None = None
) -> LockedTable:
    """Gives one open seat to a bot, or all of them."""
    check_level(level)
    with locked(match_id, now) as table:
        _check_host(table, host)
        if table.match.rated:
            raise RatedTable
        for seat in table.seats if number is None else [_open_seat(table, number)]:
            if seat.is_open:
                seat.bot = level
        _reseated(table)
    return table


def start(match_id: str, host: Visitor, now: datetime | None = None) -> LockedTable:
    with locked(match_id, now) as table:
        _check_host(table, host)
        if any(seat.is_open for seat in table.seats):
            raise SeatsOpen
        table.advance()
        _start(table)
    return table


def cancel(match_id: str, host: Visitor, now: datetime | None = None) -> LockedTable:
    with locked(match_id, now) as table:
        _check_host(table, host)
        close(table)
    return table


def close(table: LockedTable) -> None:
    """Closes a table that never started. It is left abandoned, with no `started_at`."""
    _check_open(table)
    table.advance()
    end(table, None)


def _check_open(table: LockedTable) -> None:
    if table.match.status != Status.OPEN:
        raise AlreadyStarted if table.match.started_at else TableClosed


def _check_host(table: LockedTable, user: Visitor) -> None:
    if table.match.host_id != user.pk:
        raise NotHost
    _check_open(table)


def _numbered(table: LockedTable, number: int) -> Seat:
    if not 0 <= number < len(table.seats):
        raise NoSuchSeat
    return table.seats[number]


def _open_seat(table: LockedTable, number: int | None) -> Seat:
    candidates = table.seats if number is None else [_numbered(table, number)]
    for seat in candidates:
        if seat.is_open:
            return seat
    raise TableFull if number is None else SeatTaken


def _occupy(table: LockedTable, seat: Seat, user: User, *, via_api: bool) -> None:
    if table.match.rated and user.is_guest:
        raise RatedTable
    signals.sitting_down.send(None, table=table, user=user)
    seat.user, seat.via_api = user, via_api
    seat.present = Presence.objects.filter(match=table.match, user=user).exists()


def _change_seats(table: LockedTable, old: Seat, new: Seat) -> None:
    new.user, new.salt, new.via_api, new.present = old.user, old.salt, old.via_api, old.present
    _empty(old)
    # Written at once, since no account may hold two seats even between two statements.
    old.save()


def _empty(seat: Seat) -> None:
    seat.user, seat.bot, seat.salt, seat.via_api, seat.present = None, "", "", False, False


def _vacate(table: LockedTable, seat: Seat) -> None:
    was_host = seat.user_id == table.match.host_id
    _empty(seat)
    heir = next((other.user for other in table.seats if other.user), None)
    if was_host and heir is None:
        close(table)
        return
    if was_host and heir:
        table.match.host = heir
    _reseated(table)


def _reseated(table: LockedTable) -> None:
    table.advance()
    table.match.attended_at = table.now
    if table.match.auto_start and not any(seat.is_open for seat in table.seats):
        _start(table)


def _start(table: LockedTable) -> None:
    table.match.status = Status.PLAYING
    table.match.started_at = table.match.attended_at = table.now
    dealing.await_deal(table)
