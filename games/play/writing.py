"""The transaction in which every change to a match is made."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from functools import partial

from django.db import transaction
from django.utils import timezone

from games.models import Match, Seat, Status
from games.play import loading, rows, schedule, signals
from games.play.errors import NoSuchMatch
from games.play.table import LockedTable, Table
from games.rules.snapshot import dump_game


@contextmanager
def locked(match_id: str, now: datetime | None = None) -> Iterator[LockedTable]:
    """Locks a match, saves what the block changes along with the next due time, and publishes it after the commit.

    If the block raises, nothing is kept. Blocks for one match do not nest: pass the locked table on.
    """
    loading.check_id(match_id)
    with transaction.atomic():
        revision = rows.lock_match(match_id)
        if revision is None:
            raise NoSuchMatch
        before = loading.at_revision(match_id, revision)
        seats = [rows.copy_of(seat) for seat in before.seats]
        table = LockedTable(rows.copy_of(before.match), seats, before.game, now or timezone.now())
        for seat in table.seats:
            seat.match = table.match
        yield table
        _save(table, before)


def touch(match_id: str) -> None:
    """Has every screen draw the table again, after a change that is stored elsewhere, such as a player's name."""
    with locked(match_id) as table:
        table.redraw()
        users = {seat.pk: seat.user for seat in loading.load(match_id).seats}
        for seat in table.seats:
            seat.user = users[seat.pk]


def _save(table: LockedTable, before: Table) -> None:
    match = table.match
    if table.game is not before.game:
        match.snapshot = dump_game(table.game)
    match.due_at, match.unhurried = schedule.next_due(table), schedule.is_unhurried(table)
    columns = rows.differences(match, before.match)
    changed = bool(columns.keys() - {"due_at"})
    only_moved = match.version != before.match.version
    for seat, earlier in zip(table.seats, before.seats, strict=True):
        if values := rows.differences(seat, earlier):
            rows.update(Seat, seat.pk, values)
            changed, only_moved = True, False
    if changed:
        match.revision = columns["revision"] = before.match.revision + 1
    # A claim moves `due_at` without a new revision, so it is always written.
    rows.update(Match, match.pk, columns | {"due_at": match.due_at})
    _send_signals(table, before)
    transaction.on_commit(partial(_publish, Table(match, table.seats, table.game), changed, only_moved))


def _send_signals(table: LockedTable, before: Table) -> None:
    match, seat = table.match, table.to_move
    if before.match.status == Status.OPEN and match.version != before.match.version:
        signals.seating_changed.send(None, table=table)
    if table.turn_is_new and seat and seat.played_by_person and not match.pause:
        signals.turn_started.send(None, table=table, seat=seat)
    if match.is_over and not before.match.is_over and match.started_at:
        signals.match_ended.send(None, table=table)


def _publish(table: Table, changed: bool, only_moved: bool) -> None:
    if changed:
        loading.remember(table)
    signals.committed.send(None, table=table, changed=changed, only_moved=only_moved)
