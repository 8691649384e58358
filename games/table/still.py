"""A table that is looked at and not played, drawn from any seat view. The replay steps through these."""

import json
from collections.abc import Sequence

from django.template.loader import render_to_string
from django.utils.safestring import SafeString

from games.rules import standing
from games.rules.rulesets import ruleset_of
from games.rules.view import SeatView
from games.table import board, company
from games.table.commentary import Teller
from games.table.fragments import active_language, rendered
from games.table.melds import side_pieces
from games.table.story import Story
from games.table.viewpoint import Viewpoint, scores


def still_table(
    view: SeatView,
    names: Sequence[str],
    *,
    bottom: int | None = None,
    open_hands: Sequence[Sequence[str]] | None = None,
) -> SafeString:
    """`bottom` is the seat nearest the viewer, by default the view's own. `open_hands` shows everybody's cards."""
    bottom = (view["seat"] or 0) if bottom is None else bottom
    ruleset, language, dead = ruleset_of(view), active_language(), tuple(standing.dead_ranks(view))
    viewpoint = Viewpoint.of(ruleset, tuple(names), None, bottom)
    story = Story(Teller(ruleset, names, None), language)
    story.follow(view)
    pieces = {
        **board.held_pieces(view),
        **board.heap_pieces(view, ruleset, playable=False),
        **story.pieces(view),
        "scores": scores(view, viewpoint, view["target"]),
    }
    for side in range(ruleset.sides):
        pieces |= side_pieces(view, ruleset, side, dead)
    for number in range(ruleset.players):
        pieces[f"plate{number}"] = company.plate(number, viewpoint.names)
        if open_hands and number != bottom:
            pieces[f"cards{number}"] = board.seat_cards(view, number, tuple(open_hands[number]))
    if open_hands or view["seat"] == bottom:
        own = open_hands[bottom] if open_hands else view["hand"]
        pieces["hand"] = board.hand(tuple(own), board.fresh_cards(view) if view["seat"] == bottom else (), dead, False)
    moves = len(view["log"])
    position = {"hand": view["hand_number"], "moves": moves, "last": story.flight(-1) if moves else None}
    context = viewpoint.arrange(rendered(pieces, language))
    return render_to_string(
        "table/table.html", context | {"position": json.dumps(position), "is_open": bool(open_hands)}
    )
