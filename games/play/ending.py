"""The one way that a match ends."""

from games.models import Ending, Status
from games.play.table import LockedTable


def end(table: LockedTable, how: Ending | None, forfeited_by: int | None = None) -> None:
    """With no `how`, the match is abandoned, or the table closed before it started."""
    match = table.match
    match.status = Status.FINISHED if how else Status.ABANDONED
    match.ended, match.ended_at = how or "", table.now
    match.winner, match.forfeited_by = table.game.winner, forfeited_by
    match.turn = match.deadline = match.deal_at = match.held = match.paused_at = None
    match.proposed_seconds = match.proposed_at = None
    match.pause = match.proposal = ""
    for seat in table.seats:
        seat.active = False
