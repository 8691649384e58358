"""Playing through the API of a real server, to show that an installation works."""

from games.bots import levels
from tests.support.waiting import wait_until


def play_a_hand(server, token):
    """Plays a match of one hand against a bot, and returns the ended match."""
    with server.http(headers={"Authorization": f"Bearer {token}"}) as api:
        table = {"rules": "two-player", "seats": ["me", "normal"], "hand_limit": 1}
        match = api.post("/api/v1/matches", json=table).raise_for_status().json()
        path = f"/api/v1/matches/{match['id']}"

        def needs_us(match):
            return match if match["status"] == "finished" or (match["view"] and match["view"]["moves"]) else None

        while match["status"] != "finished":
            match = needs_us(match) or wait_until(lambda: needs_us(api.get(path).json()), "the bot to move")
            if match["status"] == "playing":
                version = match["version"]
                call = {"version": version, "id": str(version), "moves": [levels.choose("normal", match["view"], 0)]}
                match = api.post(f"{path}/moves", json=call).raise_for_status().json()
        return match
