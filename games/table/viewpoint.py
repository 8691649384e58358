"""The table as it lies before one viewer: who sits where, and which side is "ours"."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from django.utils.html import escape, format_html
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import gettext, pgettext

from games.rules.view import SeatView
from games.table.fragments import Piece, fragment

# Clockwise from the viewer, in every language.
PLACES = {4: ("bottom", "left", "top", "right"), 2: ("bottom", "top")}


class Viewpoint(NamedTuple):
    """A spectator has no `seat`, and looks over the shoulder of the seat at the `bottom`."""

    names: tuple[str, ...]
    seat: int | None
    bottom: int

    @property
    def sides(self) -> tuple[int, int]:
        """Ours, then theirs."""
        return self.bottom % 2, 1 - self.bottom % 2

    def name(self, seat: int) -> SafeString:
        return format_html("<bdi>{}</bdi>", self.names[seat])

    def players_of(self, side: int) -> SafeString:
        names = [self.name(seat) for seat in range(side, len(self.names), 2)]
        if len(names) == 1:
            return names[0]
        return mark_safe(escape(gettext("%(one)s and %(other)s")) % {"one": names[0], "other": names[1]})

    def label(self, side: int) -> str:
        """What heads a side's score."""
        ours, pairs = side == self.sides[0], len(self.names) > 2
        if self.seat is None or not (pairs or ours):
            return self.players_of(side)
        if not pairs:
            return pgettext("a side", "You")
        return pgettext("a side", "Us") if ours else pgettext("a side", "Them")

    def title(self, side: int) -> str:
        """What heads a side's melds."""
        if self.seat is None:
            return self.players_of(side)
        if side != self.sides[0]:
            return gettext("Their table")
        return gettext("Our table") if len(self.names) > 2 else gettext("Your table")

    def arrange(self, parts: Mapping[str, SafeString]) -> dict[str, Any]:
        """The context of `table/table.html`: the rendered pieces, each in its place."""
        count = len(self.names)
        seats = {
            place: {kind: parts[f"{kind}{(self.bottom + step) % count}"] for kind in ("plate", "cards")}
            for step, place in enumerate(PLACES[count])
        }
        ours, theirs = (
            {kind: parts[f"{kind}{side}"] for kind in ("melds", "threes", "standing")} | {"title": self.title(side)}
            for side in self.sides
        )
        return {"parts": parts, "players": count, "seats": seats, "ours": ours, "theirs": theirs}


@fragment("scores")
def _scores(viewpoint: Viewpoint, scores: tuple[int, ...], target: int, hand: int, limit: int | None) -> dict[str, Any]:
    totals = [(viewpoint.label(side), scores[side]) for side in viewpoint.sides]
    return {"totals": totals, "target": target, "hand": hand, "limit": limit}


def scores(view: SeatView, viewpoint: Viewpoint) -> Piece:
    last = view["last_hand"]
    # Between hands the cards on the table are still those of the hand that has ended.
    number = last["hand_number"] if last and view["phase"] == "deal" else view["hand_number"]
    return _scores(viewpoint, tuple(view["scores"]), view["target"], number + 1, view["hand_limit"])
