"""Modules that have moved since a release can still be imported by their old paths."""

import sys
from collections.abc import Sequence
from importlib import import_module
from importlib.abc import Loader, MetaPathFinder
from importlib.machinery import ModuleSpec
from types import ModuleType

MOVED = {
    "canasta_site.limits": "canasta_site.foundation.limits",
    "canasta_site.migrating": "canasta_site.foundation.migrating",
    "canasta_site.page_urls": "games.pages.urls",
    "canasta_site.pages": "games.pages.views",
    "canasta_site.shared": "canasta_site.foundation.shared",
    "canasta_site.socket_cap": "games.realtime.socket_cap",
    "games.bots.reading": "games.bots.from_view",
    "games.bots.tuned_network": "games.bots.network",
    "games.bots.tuned_styles": "games.bots.weights",
    "games.bots.writing": "games.bots.as_move",
    "games.chat.hooks": "games.players.hooks",
    "games.coach.hints": "games.coach.views.hints",
    "games.coach.hooks": "games.background.chores",
    "games.history.hooks": "games.players.hooks",
    "games.learn.hooks": "games.background.chores",
    "games.lobby.hooks": "games.players.hooks",
    "games.models.prepared": "canasta_site.foundation.prepared",
    "games.history.counting": "games.play.counting",
    "games.history.ratings": "games.play.ratings",
    "games.history.results": "games.play.results",
    "games.history.sharing": "games.play.sharing",
    "games.history.totals": "games.play.totals",
    "games.lobby.opening": "games.lobby.new_tables",
    "games.notices.failures": "accounts.outbox",
    "games.play.chores": "games.background.chores",
    "games.play.due": "games.background.due",
    "games.play.handshake": "games.realtime.handshake",
    "games.play.heartbeat": "games.background.heartbeat",
    "games.play.hub": "games.realtime.hub",
    "games.play.loop": "games.background.loop",
    "games.play.match_socket": "games.realtime.match_socket",
    "games.play.messages": "games.realtime.messages",
    "games.play.presence": "games.realtime.presence",
    "games.play.relay": "games.realtime.relay",
    "games.play.sockets": "games.realtime.sockets",
    "games.play.thinking": "games.background.bot_processes",
    "games.play.threads": "games.realtime.threads",
}


class OldPaths(MetaPathFinder, Loader):
    def find_spec(self, name: str, path: Sequence[str] | None, target: ModuleType | None = None) -> ModuleSpec | None:
        return ModuleSpec(name, self) if name in MOVED else None

    def exec_module(self, module: ModuleType) -> None:
        """Both paths lead to one module, so there is no second copy of its state."""
        sys.modules[module.__name__] = import_module(MOVED[module.__name__])


def install() -> None:
    if not any(isinstance(finder, OldPaths) for finder in sys.meta_path):
        sys.meta_path.insert(0, OldPaths())
