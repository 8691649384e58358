"""Doing what has fallen due. Any process may claim any match, and a claim that is dropped lapses."""

import hashlib
import logging
from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from functools import partial
from typing import Any

from games.bots import levels
from games.models import Match, OnTimeout, Pause, Seat, StandIn
from games.play import clock, dealing, heartbeat, loading, rows, schedule, signals, stand_ins
from games.play.ending import end
from games.play.moving import answer_by_standing_yes, apply_moves
from games.play.schedule import Task
from games.play.table import LockedTable, Table
from games.play.writing import locked
from games.rules.moves import Pass, Timeout, parse_move
from games.rules.refusals import Refusal
from games.rules.view import SeatView

logger = logging.getLogger(__name__)

CLAIM_LASTS = timedelta(seconds=5)


@dataclass(frozen=True)
class BotTurn:
    """All that a bot gets, and where its move belongs."""

    match_id: str
    version: int
    level: str
    view: SeatView = field(repr=False)
    partner_is_person: bool

    @property
    def thought(self) -> Callable[[], dict[str, Any]]:
        """The bot's work, in a form that another process can do. Its seed owes nothing to the shuffle."""
        seed = int.from_bytes(hashlib.sha256(f"{self.match_id}:{self.version}".encode()).digest()[:4])
        return partial(levels.choose, self.level, self.view, seed, partner_is_person=self.partner_is_person)

    def move_from(self, thought: Callable[[], dict[str, Any]]) -> dict[str, Any] | None:
        try:
            return thought()
        except Exception:
            logger.exception("The %s bot failed in %s", self.level, self.match_id)
            return None


def bot_turn(table: Table, seat: Seat, version: int) -> BotTurn:
    partner = table.partner_of(seat)
    with_person = partner is not None and partner.played_by_person
    view = loading.view_in_mind(table, seat.number)
    return BotTurn(table.match.id, version, seat.bot or stand_ins.LEVEL, view, with_person)


def upcoming(until: datetime, limit: int) -> list[tuple[str, datetime]]:
    """The matches with something to do by then, and when, earliest first."""
    matches = Match.objects.filter(due_at__lte=until).order_by("due_at").values_list("id", "due_at")[:limit]
    return [(match_id, due_at) for match_id, due_at in matches if due_at]


def attend_to(match_id: str, now: datetime) -> BotTurn | None:
    """Does the match's next task. A bot's turn is handed back, to be thought about outside any transaction."""
    revision = rows.claim(match_id, now, now + CLAIM_LASTS)
    if revision is None:
        return None
    table: Table = loading.at_revision(match_id, revision)
    task, seat = _task_due(table, now), table.to_move
    if task == Task.THINK and seat:
        return bot_turn(table, seat, table.match.version)
    if task == Task.TIME_OUT and seat and _may_be_cut_off(table, seat, now):
        rows.update(Match, match_id, {"due_at": now + heartbeat.EVERY / 2})
        return None
    with locked(match_id, now) as table:
        _do(table, _task_due(table, now))
    return None


def play_bot_move(turn: BotTurn, move: dict[str, Any] | None, now: datetime | None = None) -> None:
    """With no move, or an illegal one, a safe move is played. If the table has moved on, nothing is."""
    with locked(turn.match_id, now) as table:
        seat = table.to_move
        if table.match.version != turn.version or table.match.pause or seat is None or not seat.played_by_bot:
            return
        if move is not None:
            try:
                apply_moves(table, seat, [parse_move(move)])
            except Refusal as refusal:
                logger.error("The %s bot's move in %s was refused: %s", turn.level, turn.match_id, refusal.code)
            else:
                return
        apply_moves(table, seat, [parse_move(levels.safe_move(turn.view))])


def _task_due(table: Table, now: datetime) -> Task | None:
    entry = schedule.next_task(table)
    return entry[1] if entry and entry[0] <= now else None


def _do(table: LockedTable, task: Task | None) -> None:
    match, seat = table.match, table.to_move
    match task:
        case Task.DEAL:
            dealing.deal(table)
        case Task.PAUSE:
            clock.pause(table, Pause.AWAY, since=max(match.attended_at, match.moved_at))
        case Task.ABANDON:
            end(table, None)
        case Task.PASS if seat:
            apply_moves(table, seat, [Pass()])
        case Task.ANSWER:
            answer_by_standing_yes(table)
        case Task.WARN if seat:
            match.reminded = True
            signals.time_is_short.send(None, table=table, seat=seat)
        case Task.TIME_OUT if seat:
            _time_out(table, seat)


def _may_be_cut_off(table: Table, seat: Seat, now: datetime) -> bool:
    """The player's process has not run since the deadline, and it is too soon to say that it has died."""
    heard = heartbeat.last_heard_elsewhere(seat)
    return bool(heard and table.match.deadline and now - heartbeat.GAP <= heard < table.match.deadline)


def _time_out(table: LockedTable, seat: Seat) -> None:
    heard = heartbeat.last_heard_elsewhere(seat)
    if heard and heard < table.now - heartbeat.GAP:
        table.match.deadline = table.now + clock.TIME_TO_RETURN
    elif table.match.on_timeout == OnTimeout.BOT:
        stand_ins.appoint(table, seat, StandIn.TIMEOUT)
        signals.stood_in.send(None, table=table, seat=seat)
    else:
        apply_moves(table, seat, [Timeout()])
