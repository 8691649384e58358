"""Remakes the screenshots in docs/images from a throwaway site. Run as `python -m tools.screenshots [FOLDER]`."""

import argparse
import os
import tempfile
from pathlib import Path
from typing import TYPE_CHECKING, Any

import django
from django.core.management import call_command

from tests.support.machine import ROOT

if TYPE_CHECKING:
    from accounts.models import User
    from games.play.table import Table

WIDE = {"viewport": {"width": 1280, "height": 720}}
PHONE = {"phone": True, "device_scale_factor": 2}


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m tools.screenshots", description=__doc__)
    parser.add_argument("folder", nargs="?", type=Path, default=ROOT / "docs/images")
    parser.add_argument("--matches", type=int, default=30, help="how many matches the profile is made from")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as data:
        env = {"DJANGO_SETTINGS_MODULE": "canasta_site.settings", "CANASTA_DATA_DIR": data, "DATABASE_URL": ""}
        os.environ.update(env, REDIS_URL="", CANASTA_URL="")
        django.setup()
        call_command("demo", matches=options.matches)
        take_all(options.folder, env)


def take_all(folder: Path, env: dict[str, str]) -> None:
    from accounts.models import User
    from tests.support.browser import Chromium, Visitors
    from tests.support.server import Server
    from tests.support.table_page import TablePage

    player, reader_of_arabic = User.objects.get(username="player1"), User.objects.create_guest()
    chromium = Chromium()
    with Server(env) as server:
        visit = Visitors(chromium.start(), server)

        def table(name: str, user: User, **options: Any) -> None:
            page = visit(user=user, reduced_motion="reduce", **options)
            TablePage(page).open(well_into_a_hand(user))
            page.keyboard.press("Escape")  # Closes the account of what happened while the player was away.
            page.screenshot(path=folder / name)

        table("table.png", player, **WIDE)
        table("phone.png", player, **PHONE)
        table("phone-arabic.png", reader_of_arabic, locale="ar", **PHONE)
        visit("/players/player1/", player, **WIDE).screenshot(path=folder / "profile.png")
        visit.close()
        chromium.stop()


def well_into_a_hand(user: "User") -> "Table":
    """A real match against bots, at the first turn of the player's with plenty to look at."""
    from tests.support.matches import play_until, start_match

    def is_worth_showing(table: "Table") -> bool:
        view = table.view(0)
        ours, theirs = view["melds"]
        busy = min(len(ours), len(theirs)) >= 3 and any(len(meld) >= 7 for meld in ours.values())
        return (
            busy
            and view["hand_number"] > 0
            and view["phase"] == "draw"
            and bool(view["moves"])
            and len(view["hand"]) >= 9
        )

    dealt = start_match(user, "normal", "normal", "normal", secret="17" * 32)
    table: Table = play_until(dealt, is_worth_showing)
    return table


if __name__ == "__main__":
    main()
