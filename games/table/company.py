"""The people at the table: their name plates, whose turn it is, what that player may do, and who is ready."""

from collections.abc import Sequence
from datetime import UTC, datetime
from html import escape
from typing import Any

from django.utils.formats import date_format
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe

from games.models import Pace, Seat
from games.play.table import Table
from games.rules import standing
from games.rules.view import SeatView
from games.table.fragments import SLOT, Piece, composed, fragment
from games.table.viewpoint import marked, shortened
from games.wording.cards import special_hand_name
from games.wording.lists import all_of

Context = dict[str, Any]

NOT_OWN_TURN = ("waiting", "holiday", "asked", "paused", "shuffling", "hand_over", "over", "")


def names_in_a_row(names: Sequence[str]) -> SafeString:
    return mark_safe(all_of(map(marked, names)))


def local_time(moment: datetime) -> SafeString:
    """A socket does not know its reader's time zone, so the page writes the time anew."""
    in_utc = moment.astimezone(UTC)
    return format_html('<time datetime="{}" data-utc>{}</time>', in_utc.isoformat(), date_format(in_utc))


@fragment("plate")
def plate(number: int, names: tuple[str, ...], level: str = "", presence: str = "") -> Context:
    return {
        "number": number,
        "name": names[number],
        "short": shortened(names)[number],
        "level": level,
        "presence": presence,
    }


def plate_of(table: Table, seat: Seat, names: tuple[str, ...], now: datetime) -> Piece:
    if seat.bot or seat.via_api:
        return plate(seat.number, names, seat.bot)
    if seat.stand_in and table.people:
        return plate(seat.number, names, "", "stand-in")
    if table.on_holiday_until(seat, now):
        return plate(seat.number, names, "", "holiday")
    return plate(seat.number, names, "", "here" if seat.present else "away")


@fragment("turn")
def turn_line(what: str, offer: str = "", match_id: str = "", until: datetime | None = None) -> Context:
    context = {"what": what, "name": SLOT, "offer": offer, "match_id": match_id, "until": until and local_time(until)}
    return context | {"mine": what not in NOT_OWN_TURN}


@composed
def _waiting_for(language: str, name: str, line: Piece) -> str:
    return line.html(language).replace(SLOT, escape(name))


def _own_turn(view: SeatView, solving: bool, cards_drawn: int) -> Piece:
    if view["phase"] == "answer":
        return turn_line("answer")
    if view["permission"] == "yes":
        return turn_line("go_out")
    if view["phase"] == "play":
        return turn_line("refused" if view["permission"] == "no" else "play")
    kinds = {move["type"] for move in view["moves"]}
    if not solving and "draw" in kinds:
        kinds.add("take")  # Whether the pile can be taken may be the puzzle.
    what = "_or_".join(kind for kind in ("draw", "take", "pass") if kind in kinds)
    return turn_line("draw_two" if what == "draw" and min(cards_drawn, view["stock"]) > 1 else what)


def status(table: Table, view: SeatView, names: Sequence[str], now: datetime) -> Piece:
    match, turn = table.match, view["turn"]
    if match.is_over:
        return turn_line("over" if match.allows.counting else "hand_over", "sheet")
    if match.pause:
        return turn_line("paused")
    if view["phase"] == "deal":
        return turn_line("hand_over", "sheet") if view["last_hand"] else turn_line("shuffling")
    if view["moves"] and not table.seats[turn].stand_in:
        return _own_turn(view, match.allows.solving, table.game.ruleset.cards_drawn)
    if not match.allows.bots_move:
        return turn_line("")
    what = "asked" if view["phase"] == "answer" else "waiting"
    if match.pace != Pace.CORRESPONDENCE:
        return _waiting_for(names[turn], turn_line(what))
    until = table.on_holiday_until(table.seats[turn], now)
    offer = "" if view["seat"] is None else "next_game"
    return _waiting_for(names[turn], turn_line("holiday" if until else what, offer, match.id, until))


@fragment("offers")
def _offers(special: str, points: int, lay_three: bool, may_pass: bool) -> Context:
    name = special and special_hand_name(special)
    return {"special": name, "points": points, "lay_three": lay_three, "may_pass": may_pass}


NO_OFFERS = _offers("", 0, False, False)


def offers(view: SeatView, solving: bool) -> Piece:
    """The moves that no card or place stands for. A pass that is the only move plays itself."""
    kinds = {move["type"] for move in view["moves"]}
    special, points = (solving and standing.special_hand(view)) or ("", 0)
    return _offers(special, points, "lay_three" in kinds, "pass" in kinds and len(kinds) > 1)


@fragment("readiness")
def _readiness(dealing: bool, to_say: bool, awaited: tuple[str, ...], rematch: bool) -> Context:
    return {"dealing": dealing, "to_say": to_say, "awaited": names_in_a_row(awaited), "rematch": rematch}


def readiness(table: Table, seat: Seat | None, names: Sequence[str]) -> Piece:
    """The foot of the score sheet."""
    match = table.match
    if not match.deal_at or match.is_over:
        return _readiness(False, False, (), seat is not None and seat.user_id in match.rematch_for)
    awaited = [other for other in table.people if not (other.ready or other.via_api)]
    others = tuple([names[other.number] for other in awaited if other is not seat])
    return _readiness(True, seat in awaited, others, False)


@fragment("salts")
def salts(sent: tuple[tuple[str, str], ...]) -> Context:
    return {"salts": sent}
