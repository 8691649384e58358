"""The waiting room's socket."""

import asyncio
from typing import Any

from django.template.loader import render_to_string
from django.utils import timezone
from django.utils.crypto import constant_time_compare

from games.lobby.invitations import GuestList, guest_list
from games.lobby.quick import BOTS_OFFERED_AFTER
from games.lobby.room import room_context
from games.models import Pace, Status
from games.play import dealing
from games.play.errors import Malformed
from games.play.table import Table
from games.realtime.match_socket import MatchSocket
from games.realtime.messages import yes_or_no
from games.realtime.threads import in_database

# The page asks for itself again, and its view knows where this person belongs now.
NO_LONGER_OPEN = "reload"
PONG = "pong"


class RoomSocket(MatchSocket):
    """Sends the room whenever it looks different, and takes a seated person's salt."""

    def __init__(self) -> None:
        super().__init__()
        self._guests = GuestList()
        self._pushing = asyncio.Lock()
        self._sent = ""

    def may_see(self, table: Table) -> bool:
        invited = constant_time_compare(self.handshake.parameter("invitation").lower(), table.match.invitation)
        return invited or super().may_see(table)

    async def opened(self) -> None:
        await super().opened()
        if self.table.match.quick:
            self.spawn(self._offer_bots())

    async def push(self, *, again: bool = False, reply: str = "") -> None:
        async with self._pushing:
            table = None
            while table is not self.table:
                table = self.table
                self._guests = await in_database(guest_list, table)
            await super().push(again=again, reply=reply)

    def render(self, table: Table) -> str | None:
        if table.match.status != Status.OPEN:
            text = NO_LONGER_OPEN
        else:
            text = render_to_string("lobby/room/live.html", room_context(table, self._guests, self.user))
        before, self._sent = self._sent, text
        return None if text == before else text

    async def handle(self, request: dict[str, Any]) -> None:
        match request.get("type"):
            case "salt":
                await in_database(dealing.send_salt, self.match_id, self.user, request.get("salt"))
            case "presence":
                # People wait for a live quick match in a tab behind others, and would lose their seat for it.
                waits_anyway = self.table.match.quick and self.table.match.pace == Pace.LIVE
                await self.set_looking(yes_or_no(request, "here") or waits_anyway)
            case "ping":
                await self.send(PONG)
            case _:
                raise Malformed

    async def _offer_bots(self) -> None:
        while (wait := self.table.match.created_at + BOTS_OFFERED_AFTER - timezone.now()).total_seconds() > 0:
            await asyncio.sleep(wait.total_seconds())
        await self.push(again=True)
