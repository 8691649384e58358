"""A WebSocket that watches one match, and counts as its player's presence there."""

from collections.abc import Awaitable
from contextlib import AbstractContextManager
from typing import Any

from django.utils import timezone

from games.models import Seat
from games.play import schedule
from games.play.errors import NoSuchMatch
from games.play.table import Table
from games.realtime import presence, waits
from games.realtime.hub import hub
from games.realtime.sockets import ACCESS_ENDED, TRY_AGAIN, Socket
from games.realtime.threads import in_database


class MatchSocket(Socket):
    """Watches the match in the route's `match_id`, and sends `render`'s text on connecting and after each change."""

    table: Table
    seat: Seat | None  # The user's, at that table.
    # Whether a player with this socket open is at the table, and so is not notified or paused for.
    counts_as_presence = True

    def __init__(self) -> None:
        super().__init__()
        self._shown: Table | None = None
        self._open = self._looking = self._answering = False
        self._counted: int | None = None

    def render(self, table: Table) -> str | None:
        """Runs on the event loop in the viewer's language, so it makes no query. Changes may be skipped over."""
        raise NotImplementedError

    def may_see(self, table: Table) -> bool:
        """Asked of the newest table, on connecting and after each change."""
        return self.seat is not None or table.is_visible_to(self.user)

    @property
    def match_id(self) -> str:
        match_id: str = self.scope["url_route"]["kwargs"]["match_id"]
        return match_id

    async def admit(self) -> bool:
        try:
            self.see(await hub.watch(self.match_id, self))
        except NoSuchMatch:
            return False
        return self.may_see(self.table)

    async def opened(self) -> None:
        """The first push shows the player as present, and the table as no longer paused for them."""
        self._looking = self.handshake.parameter("here") != "no"
        await self._count_presence()
        self._open = True
        await self.push()

    def handling(self, request: dict[str, Any]) -> AbstractContextManager[object]:
        if "version" in request and self.seat:
            return waits.for_a_move(self.match_id, self.table.match.deadline)
        return super().handling(request)

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        await super().receive(text_data)
        deadline, seat = self.table.match.deadline, self.seat
        time_is_up = deadline and not self.table.match.pause and timezone.now() > deadline - schedule.LAST_MOMENT
        if time_is_up and seat and self._looking and schedule.needs_a_sign_of_life(self.table, seat):
            self.spawn(in_database(presence.confirm, self.match_id, self.user))

    async def set_looking(self, looking: bool) -> None:
        """The page has been hidden, or is in view again."""
        self._looking = looking
        await self._count_presence()

    def see(self, table: Table) -> None:
        self.table, self.seat = table, table.seat_of(self.user)
        if self._open and not self._answering:
            self.spawn(self._after_change())

    async def answer(self, work: Awaitable[object], reply: str) -> None:
        """A change that comes during the work goes in one message with the reply. If it fails, `refuse` must push."""
        self._answering = True
        try:
            await work
        finally:
            self._answering = False
        await self.push(reply=reply)
        await self._count_presence()

    async def push(self, *, again: bool = False, reply: str = "") -> None:
        """Sends the table if it has changed since it was last sent, and in the same message any reply."""
        table, text = self.table, None
        if again or table is not self._shown:
            self._shown = table
            if not self.may_see(table):
                await self.end(ACCESS_ENDED)
                return
            try:
                text = self.render(table)
            except Exception:
                await self.close(TRY_AGAIN)  # What the page shows is no longer known.
                raise
        if text or reply:
            await self.send((text or "") + reply)

    async def end(self, code: int) -> None:
        self.seat = None
        await super().end(code)

    async def closed(self) -> None:
        self._open = self._looking = False
        hub.unwatch(self.match_id, self)
        await self._count_presence()

    async def _after_change(self) -> None:
        await self.push()
        await self._count_presence()

    async def _count_presence(self) -> None:
        here = self.user.pk if self.counts_as_presence and self._looking and self.seat else None
        if here != self._counted:
            was, self._counted = self._counted, here
            if was is not None:
                await presence.count_page(self.match_id, was, -1)
            if here is not None:
                await presence.count_page(self.match_id, here, 1)
