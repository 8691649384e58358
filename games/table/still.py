"""A table that is looked at and not played, drawn from any seat view. The replay steps through these."""

import json
from collections.abc import Sequence

from django.template.loader import render_to_string
from django.utils.safestring import SafeString

from games.rules.view import SeatView
from games.table import board, commentary, company
from games.table.fragments import active_language, rendered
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
    viewpoint, language = Viewpoint(tuple(names), None, bottom), active_language()
    pieces = {
        **board.common_pieces(view),
        **board.heap_pieces(view, playable=False),
        "scores": scores(view, viewpoint),
        "said": commentary.said(view, names, None, language),
    }
    for number, name in enumerate(names):
        pieces[f"plate{number}"] = company.plate(number, name)
        if open_hands and number != bottom:
            cards = tuple(open_hands[number])
            pieces[f"cards{number}"] = board.seat_cards(number, len(cards), number == board.seat_to_move(view), cards)
    if open_hands or view["seat"] == bottom:
        own = open_hands[bottom] if open_hands else view["hand"]
        pieces["hand"] = board.hand(tuple(own), board.fresh_cards(view) if view["seat"] == bottom else (), False)
    log = view["log"]
    moment = {"hand": view["hand_number"], "moves": len(log), "last": commentary.flight(log[-1], view) if log else None}
    context = viewpoint.arrange(rendered(pieces, language))
    return render_to_string("table/table.html", context | {"moment": json.dumps(moment), "is_open": bool(open_hands)})
