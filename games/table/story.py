"""The hand so far, as one viewer follows it: the log, the latest line, and all that is new since their last turn."""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from django.utils.safestring import SafeString
from django.utils.translation import pgettext

from games.rules import standing
from games.rules.melds import count_canastas, rank_of
from games.rules.rulesets import Ruleset
from games.rules.state import LogEntry
from games.rules.view import SeatView
from games.table.commentary import MOMENTS, WEIGHTS, Deed, Line, Teller, as_markup, as_text
from games.table.fragments import SLOT, Piece, composed, fragment
from games.table.melds import book_id, meld_id


class Doings(NamedTuple):
    """What one player has done in their latest turn."""

    got: str = ""
    taken: int = 0
    melded: tuple[tuple[str, str], ...] = ()  # Each rank, and the kind of canasta that it became, if any.
    word: str = ""
    threw: str = ""

    def then(self, entry: LogEntry) -> "Doings":
        got, taken, melded, word, threw = self
        match entry["type"]:
            case "draw":
                got = "draw"
            case "take":
                got = "top" if entry.get("top_only") else "take"
                taken = len(entry["pile"]) + len(entry["red_threes"]) + 1
            case "discard":
                threw = entry["card"]
            case "answer":
                word = "yes" if entry["yes"] else "no"
            case "ask" | "pass":
                word = entry["type"]
        if "melds" in entry:
            melded = tuple((dict.fromkeys(_laid(entry), "") | dict(melded) | entry.get("canastas", {})).items())
        return Doings(got, taken, melded, word, threw)


NOTHING = Doings()


@fragment("doings")
def _chips(done: Doings) -> dict[str, Any]:
    words = {
        "ask": pgettext("a player, about going out", "asked"),
        "yes": pgettext("a player", "said yes"),
        "no": pgettext("a player", "said no"),
        "pass": pgettext("a player", "passed"),
    }
    canastas_first = sorted(done.melded, key=lambda item: not item[1])
    return done._asdict() | {"melded": canastas_first, "word": words.get(done.word)}


@composed
def _doings(language: str, seat: int, done: Doings) -> str:
    steps = Doings(done.got, done.taken), Doings(melded=done.melded), Doings(word=done.word, threw=done.threw)
    return f'<p id="doings-{seat}" class="doings">{" ".join([_chips(step).html(language) for step in steps])}</p>'


@fragment("said")
def _said_frame(has_lead: bool, has_line: bool) -> dict[str, Any]:
    return {"lead": SLOT * has_lead, "line": SLOT * has_line}


@composed
def _said(language: str, lead: Line, line: Line) -> str:
    frame = _said_frame(bool(lead), bool(line)).html(language)
    return frame.replace(SLOT, "{}").format(*[as_markup(words, language) for words in (lead, line) if words])


def _laid(entry: LogEntry) -> dict[str, list[str]]:
    """By rank, the cards that a move put on the table, a taken top card included."""
    melds: dict[str, list[str]] = entry.get("melds", {})
    top = entry.get("top")
    return {**melds, top[0]: [*melds.get(top[0], ()), top]} if top else melds


def _with_first_canastas(ruleset: Ruleset, view: SeatView, start: int) -> list[tuple[LogEntry, bool]]:
    """The log from there on, each entry with its canastas, and whether its side had none before."""
    entries = view["log"][start:]
    if all("melds" not in entry for entry in entries):
        return [(entry, False) for entry in entries]
    canastas, found = list(map(count_canastas, view["melds"])), []
    for entry in reversed(standing.with_canastas(ruleset, {"log": entries, "melds": view["melds"]})):
        side = ruleset.side_of(entry["seat"])
        canastas[side] -= len(entry.get("canastas", ()))
        found.append((entry, not canastas[side]))
    return found[::-1]


class Recent:
    """What the moves from `start` until `end` add up to. Each move is added as it comes."""

    def __init__(self, players: int, start: int) -> None:
        self.start = self.end = start
        self.done = [NOTHING] * players
        self.pieces = {f"doings{seat}": _doings(seat, NOTHING) for seat in range(players)}
        self.lead: Line = ()  # The weightiest deed before the last move.
        self.fresh: dict[str, list[str]] = {}


class Story:
    """Follows one hand. Each entry of the log is put into words once."""

    def __init__(self, teller: Teller, language: str) -> None:
        self.teller, self.language = teller, language
        self.entries: list[LogEntry] = []
        self.lines: list[Line] = []
        self._recent = Recent(len(teller.names), 0)

    def follow(self, view: SeatView) -> None:
        for entry, is_first in _with_first_canastas(self.teller.ruleset, view, len(self.entries)):
            self.entries.append(entry)
            self.lines.append(self.teller.line(entry, is_first))
        if self._recent.end < len(self.entries):
            self._sum_up(view)

    def _sum_up(self, view: SeatView) -> None:
        moves, recent, has_melds = self.recent(view), self._recent, False
        if moves.start != recent.start:
            recent = self._recent = Recent(len(recent.done), moves.start)
        for index in range(recent.end, moves.stop):
            entry, seat = self.entries[index], self.entries[index]["seat"]
            has_melds |= "melds" in entry
            if seat != self.teller.reader:
                recent.done[seat] = recent.done[seat].then(entry)
                recent.pieces[f"doings{seat}"] = _doings(seat, recent.done[seat])
            for deed in self.lines[index - 1][:1] if index > moves.start else ():
                if WEIGHTS.get(deed.kind, 0) > (WEIGHTS[recent.lead[0].kind] if recent.lead else 0):
                    recent.lead = (deed,)
        recent.end = moves.stop
        if has_melds:
            recent.fresh = self._find_fresh(view, moves)

    def recent(self, view: SeatView) -> range:
        """The moves since the viewer's last discard. One who only watches follows the player whose turn it is."""
        seat, entries = view["turn"] if self.teller.reader is None else self.teller.reader, self.entries
        start = len(entries)
        while start and not (entries[start - 1]["seat"] == seat and entries[start - 1]["type"] == "discard"):
            start -= 1
        return range(start, len(entries))

    def by_others(self, view: SeatView) -> list[int]:
        return [index for index in self.recent(view) if self.entries[index]["seat"] != self.teller.reader]

    def pieces(self, view: SeatView) -> dict[str, Piece]:
        """What each player has done, and the last move after the weightiest deed before it."""
        last = self._with_cards_drawn(-1, view) if self.lines else ()
        return {**self._recent.pieces, "said": _said(self._recent.lead if view["phase"] != "over" else (), last)}

    @property
    def fresh(self) -> dict[str, list[str]]:
        """By the id of a meld or a book, the cards that others have put on it since the viewer's last turn."""
        return self._recent.fresh

    def _find_fresh(self, view: SeatView, moves: range) -> dict[str, list[str]]:
        found: dict[str, list[str]] = {}
        spare: dict[tuple[int, str], list[str]] = {}
        for index in reversed(moves):
            entry = self.entries[index]
            side = self.teller.ruleset.side_of(entry["seat"])
            for rank, cards in _laid(entry).items():
                # Taken back from the newest, each card is the last one left on its rank's meld, or else on a book.
                places = spare.setdefault((side, rank), _places_of_cards(view, side, rank))
                for card in reversed(cards):
                    place = places.pop()
                    if entry["seat"] != self.teller.reader:
                        found.setdefault(place, []).append(card)
        return found

    def news(self, view: SeatView, start: int) -> list[dict[str, Any]]:
        """For each move from this one on: what the page needs to show it, its words, and its moments."""
        return [
            self.flight(index)
            | {
                "text": as_text(self._with_cards_drawn(index, view), self.language),
                "moments": [self._moment(deed, index, view) for deed in self.lines[index] if deed.kind in MOMENTS],
            }
            for index in range(start, len(self.entries))
        ]

    def flight(self, index: int) -> dict[str, Any]:
        """The cards of a pile that was taken are not shown again."""
        entry, ruleset = self.entries[index], self.teller.ruleset
        shown = {**entry, "side": ruleset.side_of(entry["seat"])}
        if entry["type"] in ("draw", "take"):
            shown["count"] = len(shown.pop("pile")) if "pile" in entry else ruleset.cards_drawn
        return shown

    def log(self, indices: Iterable[int], names_discards: bool) -> list[SafeString]:
        """These moves, but for plain draws. Where the pile may not be looked through, the log does not list it."""
        lines = [[deed for deed in self.lines[index] if deed.kind != "draw"] for index in indices]
        if not names_discards:
            lines = [
                [Deed("forgotten", deed.name) if deed.kind == "discard" else deed for deed in line] for line in lines
            ]
        return [as_markup(tuple(line), self.language) for line in lines if line]

    def _with_cards_drawn(self, index: int, view: SeatView) -> Line:
        line = self.lines[index]
        if view["drawn"] and line and line[0] == ("draw", None, *line[0][2:]):
            return (Deed("drew", None, cards=tuple(view["drawn"])), *line[1:])
        return line

    def _moment(self, deed: Deed, index: int, view: SeatView) -> dict[str, Any]:
        entry, kind = self.entries[index], MOMENTS[deed.kind]
        side, stirred = self.teller.ruleset.side_of(entry["seat"]), [f"plate-{entry['seat']}"]
        if kind == "freeze":
            stirred = ["pile"]
        elif deed.kind == "book":
            stirred = [book_id(side, len(view["books"][side]) - 1 - back) for back in range(deed.number)]
        elif "canastas" in entry and kind == "canasta":
            stirred = [meld_id(side, rank) for rank in entry["canastas"]]
        return {"kind": kind, "text": as_text((deed,), self.language), "at": stirred}


def _places_of_cards(view: SeatView, side: int, rank: str) -> list[str]:
    """For each card of this rank on a side's table, oldest first, the id of its book or meld."""
    books = enumerate(view["books"][side]) if "books" in view else ()
    in_books = [book_id(side, index) for index, book in books if rank_of(book) == rank for _ in book]
    return in_books + [meld_id(side, rank)] * len(view["melds"][side].get(rank, ()))


def log_markup(lines: Sequence[SafeString], *, whole: bool) -> SafeString:
    """The whole log, or lines for the page to add to it."""
    where = 'id="log"' if whole else 'hx-swap-oob="beforeend:#log"'
    return SafeString(f"<ol {where}>{''.join([f'<li>{line}</li>' for line in lines])}</ol>" if whole or lines else "")
