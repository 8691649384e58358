"""Reading a table from the database."""

import re
from weakref import WeakValueDictionary

from games.models import Match, Seat
from games.play.errors import NoSuchMatch
from games.play.table import Table, Visitor
from games.rules.engine import new_game
from games.rules.snapshot import load_game
from games.rules.state import Game

# The newest committed revision of each table that a socket of this process holds. It saves a move from reloading
# its match, and is believed only once the database has confirmed the revision.
_held: WeakValueDictionary[str, Table] = WeakValueDictionary()


def load(match_id: str) -> Table:
    """One query, so that the match and its seats are of the same moment."""
    check_id(match_id)
    seats = list(Seat.objects.filter(match_id=match_id).select_related("match", "user"))
    if not seats:
        raise NoSuchMatch
    match = seats[0].match
    for seat in seats:
        seat.match = match
    return Table(match, seats, load_game(match.snapshot) if match.snapshot else unplayed_game(match))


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
    scores = (match.start_score_0, match.start_score_1)
    return new_game(match.ruleset, target=match.target, hand_limit=match.hand_limit, scores=scores, first=match.first)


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
