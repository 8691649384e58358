"""The table's socket: requests come in as JSON, and the fragments that have changed go out."""

from html import escape

from django.template.loader import render_to_string
from django.utils import translation

from games.play.errors import Malformed, Rejected
from games.play.moving import LONGEST_REQUEST_ID
from games.play.table import Table
from games.realtime.match_socket import MatchSocket
from games.realtime.messages import yes_or_no
from games.realtime.threads import in_database
from games.rules.cards import RANK
from games.rules.refusals import NeedsPermission, Refusal
from games.table.refusals import in_words
from games.table.requests import HANDLERS, Request
from games.table.risks import Risky
from games.table.screen import Screen


def _id_of(request: Request) -> str:
    given = request.get("id")
    return given[:LONGEST_REQUEST_ID] if isinstance(given, str) and given.isprintable() else ""


def _rank_taken(request: Request, table: Table) -> str | None:
    match request.get("moves"), table.view(None)["pile"]:
        case [{"type": "take"}, *_], [*_, top]:
            return RANK[top]
    return None


class TableSocket(MatchSocket):
    screen: Screen | None = None

    def may_see(self, table: Table) -> bool:
        return table.match.started_at is not None and super().may_see(table)

    def render(self, table: Table) -> str:
        number = None if self.seat is None else self.seat.number
        if self.screen is None or self.screen.seat_number != number:
            self.screen = Screen(number, self.language)
        return self.screen.push(table)

    async def handle(self, request: Request) -> None:
        kind = request.get("type")
        if kind == "ping":
            await self._answer_ping(request.get("revision"), wants_clock=request.get("clock") is True)
        elif kind == "presence":
            await self.set_looking(yes_or_no(request, "here"))
        elif isinstance(kind, str) and kind in HANDLERS:
            request_id = escape(_id_of(request))
            reply = request_id and f'<div id="reply" data-id="{request_id}" data-code=""></div>'
            await self.answer(in_database(HANDLERS[kind], self.match_id, self.user, request), reply)
        else:
            raise Malformed

    async def refuse(self, error: Rejected | Refusal, request: Request) -> None:
        await self.push()
        may_ask = self.seat is not None and {"type": "ask"} in self.table.view(self.seat.number)["moves"]
        taking = _rank_taken(request, self.table)
        with translation.override(self.language):
            context = {
                "id": _id_of(request),
                "code": error.code,
                "reason": in_words(error, taking=taking) if isinstance(error, Refusal) else str(error),
                "risk": error.question() if isinstance(error, Risky) else None,
                "offers_to_ask": may_ask and isinstance(error, NeedsPermission),
            }
            reply = render_to_string("table/parts/reply.html", context)
        await self.send(reply.strip())

    async def _answer_ping(self, revision: object, *, wants_clock: bool) -> None:
        """A page that is behind gets the whole table, and one that has slept the time that is left."""
        is_behind = revision != self.table.match.revision
        if self.screen is None or not (is_behind or wants_clock):
            await self.send("pong")
            return
        if is_behind:
            self.screen.forget()
        await self.push(again=True)
