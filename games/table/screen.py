"""One viewer's screen. It is built from the seat view and the public columns of the match, and from nothing else."""

from datetime import datetime
from typing import Any

from django.utils import timezone
from django.utils.safestring import SafeString
from pydantic_core import to_json

from games.models import Seat
from games.play.table import Table
from games.rules.rulesets import Ruleset
from games.rules.view import SeatView
from games.table import agreements, board, company, guidance, sheet
from games.table.commentary import Teller
from games.table.common import Common, common_to_all
from games.table.fragments import Piece, rendered
from games.table.melds import has_opened
from games.table.story import Story, log_markup
from games.table.viewpoint import Viewpoint, scores

Groups = dict[str, dict[str, Piece]]  # A group that is the very one shown before is not looked into.


def _company(table: Table, view: SeatView, seat: Seat | None, at: Viewpoint, now: datetime) -> dict[str, Piece]:
    """The pieces that an ordinary move leaves as they are."""
    match, names = table.match, at.names
    return {
        **{f"plate{other.number}": company.plate_of(table, other, names, now) for other in table.seats},
        **sheet.sheet_pieces(match, view, at),
        **({} if seat is None else {"paces": agreements.paces(match.turn_seconds)}),
        "salts": company.salts(tuple([(names[other.number], other.salt) for other in table.seats if other.salt])),
        "scores": scores(view, at, match.shown_target),
        "notice": agreements.notice(table, view, seat, names, now),
        "controls": agreements.controls(table, seat),
        "readiness": company.readiness(table, seat, names),
    }


class Screen:
    """Remembers what it has shown, so that a push holds only what has changed. The language must be active."""

    def __init__(self, seat_number: int | None, language: str) -> None:
        self.seat_number = seat_number
        self.language = language
        self._shown: Groups = {}
        self._common: Common | None = None
        self._company: dict[str, Piece] = {}
        self._places: tuple[object, dict[str, Any]] | None = None
        self._viewpoint: Viewpoint | None = None
        self._story: Story | None = None
        self._heard: tuple[int, int] | None = None  # The hand, and how many of its moves have been told.
        self._logged: int | None = None  # How many of them the page's log holds.

    def page(self, table: Table) -> dict[str, Any]:
        """The context of the whole page."""
        viewpoint, groups, parts = self._look(table)
        for pieces in groups.values():
            parts |= rendered(pieces, self.language)
        return viewpoint.arrange(parts)

    def push(self, table: Table) -> str:
        _, groups, parts = self._look(table)
        before, self._shown = self._shown, groups
        changed, language = [], self.language
        for name, pieces in groups.items():
            if (shown := before.get(name, {})) is not pieces:
                changed += [new.render(language, *new.values) for key, new in pieces.items() if shown.get(key) != new]
        return "".join([*changed, *parts.values()])

    def forget(self) -> None:
        """The next push holds the whole table."""
        self._shown, self._logged = {}, None

    def _look(self, table: Table) -> tuple[Viewpoint, Groups, dict[str, SafeString]]:
        number, match, now = self.seat_number, table.match, timezone.now()
        view, seat, ruleset = table.view(number), None if number is None else table.seats[number], table.game.ruleset
        earlier = self._common
        common = self._common = common_to_all(table, self.language, now, earlier)
        names, dead = common.names, common.dead
        if self._viewpoint is None or self._viewpoint.names != names:
            self._viewpoint, self._story = Viewpoint.of(ruleset, names, number, number or 0), None
        viewpoint = self._viewpoint
        if earlier is None or common.circumstances is None or common.circumstances != earlier.circumstances:
            self._company = _company(table, view, seat, viewpoint, now)
        story, unheard = self._follow(view, ruleset, names, match.hand_number)
        mine = bool(seat and view["moves"] and not (match.pause or match.is_over or seat.stand_in))
        play = story.pieces(view) | board.heap_pieces(view, ruleset, playable=seat is not None)
        play["turn"] = company.status(table, view, names, now)
        play["offers"] = company.offers(view, match.allows.solving) if mine else company.NO_OFFERS
        state = common.state | {
            "seat": number,
            "mine": mine,
            "clock": common.clock and common.clock.at(now),
            "fresh": story.fresh,
        }
        state["news"] = story.news(view, unheard)
        state["sheet"], state["greets"] = sheet.sheet_to_show(match, view)
        if seat is not None:
            play["hand"] = board.hand(tuple(view["hand"]), board.fresh_cards(view), dead, True)
            play["notes"] = board.notes(view, ruleset, seat.number, dead)
            state |= self._choices(table, view, seat, mine, dead)
        groups = common.groups | {"company": self._company, "play": play}
        quoted = to_json(state).decode().replace("&", "&amp;").replace("'", "&#39;").replace("<", "&lt;")
        state_markup = SafeString(f"<div id=\"state\" hidden data-state='{quoted}'></div>")
        return viewpoint, groups, {"log": self._log(story, match.pile_browsing), "state": state_markup}

    def _follow(self, view: SeatView, ruleset: Ruleset, names: tuple[str, ...], hand_number: int) -> tuple[Story, int]:
        """The story up to now, and the first of its moves that this viewer has not been told."""
        moves = len(view["log"])
        (hand, heard), self._heard = self._heard or (hand_number, moves), (hand_number, moves)
        if self._story is None or hand != hand_number:
            self._story, self._logged = Story(Teller(ruleset, names, self.seat_number), self.language), None
        self._story.follow(view)
        return self._story, heard if hand == hand_number else 0

    def _log(self, story: Story, names_discards: bool) -> SafeString:
        """The log ends before the last move, which stands under it."""
        logged, self._logged = self._logged, max(len(story.lines) - 1, 0)
        if logged == self._logged:
            return SafeString()
        return log_markup(story.log(range(logged or 0, self._logged), names_discards), whole=logged is None)

    def _choices(self, table: Table, view: SeatView, seat: Seat, mine: bool, dead: tuple[str, ...]) -> dict[str, Any]:
        side = table.game.ruleset.side_of(seat.number)
        choices = {
            "side": side,
            "places": self._places_for(view, side, dead),
            "minimum": 0 if has_opened(view, side) else view["minimums"][side],
            "needsSalt": table.awaits_first_deal and not seat.salt,
        }
        if mine:
            choices |= {"canDraw": {"type": "draw"} in view["moves"], "keeps": guidance.must_keep(view)}
            solved = table.match.allows.solving
            choices |= guidance.solutions(view) if solved else guidance.without_solutions(view)
        return choices

    def _places_for(self, view: SeatView, side: int, dead: tuple[str, ...]) -> dict[str, Any]:
        """Most moves of the other players change nothing that the places depend on."""
        may_take = view["phase"] == "draw" and any(move["type"] == "take" for move in view["moves"])
        books = len(view["books"][side]) if "books" in view else 0
        basis = view["hand"], view["melds"][side], books, dead, may_take
        if self._places is None or self._places[0] != basis:
            self._places = basis, guidance.places(view if may_take else {**view, "pile": []})
        return self._places[1]
