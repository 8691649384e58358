"""Plays one match against the site's bots through the API, with nothing but the standard library.

Usage: CANASTA_TOKEN=... python examples/play_a_match.py [ADDRESS] [HANDS]
"""

import json
import os
import secrets
import sys
import time
from typing import Any
from urllib.request import Request, urlopen

ADDRESS = sys.argv[1] if len(sys.argv) > 1 else "http://127.0.0.1:8000"
HANDS = int(sys.argv[2]) if len(sys.argv) > 2 else None
PREFERENCE = ["answer", "ask", "take", "draw", "pass", "meld", "discard"]


def call(path: str, body: dict[str, Any] | None = None) -> Any:
    headers = {"Authorization": f"Bearer {os.environ['CANASTA_TOKEN']}", "Content-Type": "application/json"}
    data = None if body is None else json.dumps(body).encode()
    with urlopen(Request(f"{ADDRESS}/api/v1{path}", data, headers)) as answer:
        return json.load(answer)


def choose(view: dict[str, Any]) -> Any:
    """The view lists legal moves, so a client needs no rules of its own. Put your own ideas here."""
    return min(view["moves"], key=lambda move: PREFERENCE.index(move["type"]))


def main() -> None:
    match = call("/matches", {"seats": ["open", "normal", "normal", "normal"], "hand_limit": HANDS, "private": True})
    path = f"/matches/{match['id']}"
    # The server has committed to its secret by now, so this salt keeps it from choosing the deals.
    match = call(f"{path}/join", {"salt": secrets.token_hex(16)})
    while match["status"] == "playing":
        if match["view"]["moves"]:
            moves = [choose(match["view"])]
            match = call(f"{path}/moves", {"version": match["version"], "id": secrets.token_hex(8), "moves": moves})
        else:
            time.sleep(0.05)  # The stream would save this polling.
            match = call(path)
    print("We won:" if match["winner"] == 0 else "We lost:", "{} to {}".format(*match["scores"]))


if __name__ == "__main__":
    main()
