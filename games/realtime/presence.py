"""Who is looking at their table. Each process counts its own pages and stores the result."""

from asyncio import CancelledError, gather
from collections import Counter
from contextlib import suppress
from datetime import datetime

from django.db import Error, OperationalError

from games.models import Presence, Worker
from games.play import attendance, clock
from games.play.errors import NoSuchMatch
from games.play.table import LockedTable, Visitor
from games.play.writing import locked
from games.realtime import waits
from games.realtime.process import DEAD_AFTER, WORKER_ID
from games.realtime.threads import in_database

# All at once, they would keep every move waiting behind them.
STORED_AT_ONCE = 4

_pages: dict[str, Counter[int]] = {}
_unstored: set[str] = set()


async def count_page(match_id: str, user_id: int, change: int) -> None:
    """A page of this user's has come into view (1) or left it (-1)."""
    before = _pages.get(match_id, Counter())
    # Replaced and never changed, as the database threads read it.
    after = _pages[match_id] = before + Counter({user_id: change})
    if not after:
        del _pages[match_id]
    if after.keys() != before.keys():
        await _store(match_id)


def tables_in_view() -> list[str]:
    """Safe from any thread."""
    return list(_pages)


async def store_again(*, everything: bool) -> None:
    """Stores what could not be stored before, or everything after this process may have been taken for dead."""
    if everything:
        _unstored.update(_pages)
    waiting = list(_unstored)

    async def store_in_turn() -> None:
        while waiting:
            await _store(waiting.pop())

    await gather(*(store_in_turn() for _ in range(min(len(waiting), STORED_AT_ONCE))))


def record(match_id: str, user_ids: set[int] | None = None, now: datetime | None = None) -> None:
    """Stores who is looking through this process: by default, whoever is once the lock is held."""
    with locked(match_id, now) as table:
        here = set(_pages.get(match_id, ())) if user_ids is None else user_ids
        Worker.objects.bulk_create([Worker(pk=WORKER_ID, seen_at=table.now)], ignore_conflicts=True)
        Presence.objects.filter(match=match_id, worker=WORKER_ID).exclude(user__in=here).delete()
        mine = [Presence(match_id=match_id, worker_id=WORKER_ID, user_id=user_id) for user_id in here]
        Presence.objects.bulk_create(mine, ignore_conflicts=True)
        _mark_seats(table)


def confirm(match_id: str, user: Visitor, now: datetime | None = None) -> None:
    """The player's page has just been heard from."""
    with locked(match_id, now) as table:
        if seat := table.seat_of(user):
            clock.attend(table, seat)


def drop_the_dead(now: datetime) -> None:
    """Forgets processes that have died, and the pages that were connected to them."""
    dead = list(Worker.objects.filter(seen_at__lt=now - DEAD_AFTER).values_list("pk", flat=True))
    if not dead:
        return
    lapsed = Presence.objects.filter(worker__in=dead, worker__seen_at__lt=now - DEAD_AFTER)
    for match_id, last_seen in dict(lapsed.values_list("match", "worker__seen_at")).items():
        # A match that is stuck is left for the next time.
        with suppress(OperationalError, NoSuchMatch), locked(match_id, now) as table:
            lapsed.filter(match=match_id).delete()
            was_here = table.to_move and table.to_move.present
            _mark_seats(table)
            if was_here and table.to_move and not table.to_move.present:
                waits.lose(match_id, last_seen)
    Worker.objects.filter(pk__in=dead, seen_at__lt=now - DEAD_AFTER, presences=None).delete()


async def _store(match_id: str) -> None:
    _unstored.discard(match_id)
    try:
        await in_database(record, match_id)
    except NoSuchMatch:
        pass
    except Error:
        _unstored.add(match_id)
    except CancelledError:  # Daphne gives a closed socket ten seconds, and an outage can take longer.
        _unstored.add(match_id)
        raise


def _mark_seats(table: LockedTable) -> None:
    attendance.mark_present(table, set(Presence.objects.filter(match=table.match).values_list("user", flat=True)))
