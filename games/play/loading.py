"""Reading a table from the database."""

import re
from collections.abc import Iterable
from weakref import WeakValueDictionary

from games.models import Match, Seat
from games.play.errors import NoSuchMatch
from games.play.rows import copy_of
from games.play.table import Table, Visitor
from games.rules.engine import new_game
from games.rules.snapshot import load_game
from games.rules.state import Game
from games.rules.view import SeatView

# The newest committed revision of each table that a socket of this process holds. It saves a move from reloading
# its match, and is believed only once the database has confirmed the revision.
_held: WeakValueDictionary[str, Table] = WeakValueDictionary()


def load(match_id: str) -> Table:
    check_id(match_id)
    for table in tables_of(Match.objects.filter(pk=match_id)):
        return table
    raise NoSuchMatch


def tables_of(matches: Iterable[Match]) -> list[Table]:
    """Seats are read after their matches, so no table holds anything older than its revision."""
    tables = {m.pk: Table(m, [], load_game(m.snapshot) if m.snapshot else unplayed_game(m)) for m in matches}
    for seat in Seat.objects.filter(match__in=tables).select_related("user"):
        seat.match = tables[seat.match_id].match
        tables[seat.match_id].seats.append(seat)
    return list(tables.values())


def after_a_move(earlier: Table) -> Table:
    """The table's next revision, which is known to have changed no seat. It takes one query, if that is the newest."""
    match = Match.objects.filter(pk=earlier.match.id).first()
    if match is None or match.revision != earlier.match.revision + 1 or not match.snapshot:
        return load(earlier.match.id)
    seats = [copy_of(seat) for seat in earlier.seats]
    for seat in seats:
        seat.match = match
    return Table(match, seats, load_game(match.snapshot))


def load_for(user: Visitor, match_id: str) -> Table:
    """A table that the user may not see is, to them, no table."""
    table = load(match_id)
    if not table.is_visible_to(user):
        raise NoSuchMatch
    return table


def check_id(match_id: str) -> None:
    if not re.fullmatch(r"\w{1,32}", match_id, re.ASCII):
        raise NoSuchMatch


def unplayed_game(match: Match) -> Game:
    return new_game(
        match.ruleset,
        target=match.target,
        hand_limit=match.hand_limit,
        scores=tuple(match.start_scores) or None,
        first=match.first,
        ties_stand=match.allows.ties,
        hands_before=(match.source_hand or 0) if match.ruleset.minimums_by_hand else 0,
    )


def hand_limit_for_bots(match: Match) -> int | None:
    """A deal played again is one hand long, but bots and the coach must not play it as a match's last."""
    source = Match.objects.filter(pk=match.source_id).first() if match.source_id else None
    if source is None or match.source_hand is None:
        return match.hand_limit
    limit = hand_limit_for_bots(source)
    return limit and max(1, limit - match.source_hand)


def view_for_bots(table: Table, seat: int) -> SeatView:
    view = table.view(seat)
    return {**view, "hand_limit": hand_limit_for_bots(table.match)} if table.match.source_id else view


# Their names in release 1.0.
hand_limit_in_mind, view_in_mind = hand_limit_for_bots, view_for_bots


def current(match_id: str) -> Table:
    """Like `load`, but cheaper for a table that this process holds already."""
    table = _held.get(match_id)
    if table is not None and Match.objects.filter(pk=match_id, revision=table.match.revision).exists():
        return table
    return load(match_id)


def at_revision(match_id: str, revision: int) -> Table:
    """The table, given the revision that the database has just reported."""
    table = _held.get(match_id)
    return table if table is not None and table.match.revision == revision else load(match_id)


def remember(table: Table) -> None:
    _held[table.match.id] = table
