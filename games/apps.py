"""The games app."""

from importlib import import_module
from importlib.util import find_spec

from django.apps import AppConfig

PARTS = ("play", "chat", "coach", "history", "learn", "lobby", "notices", "table")


class GamesConfig(AppConfig):
    name = "games"

    def ready(self) -> None:
        """Each part of the site listens to play, and asks for chores, in its `hooks` module."""
        for part in PARTS:
            if find_spec(name := f"games.{part}.hooks"):
                import_module(name)
