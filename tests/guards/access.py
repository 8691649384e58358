"""Who gets through at each route and socket. A new one fails the walk until it is listed here.

To read is to have a GET answered with some content. To act is to have a POST of `data` change the database. The host
owns the match, token or key that a route names, and `on` says what state that match is in. It is public here: that a
private one shows nothing to outsiders is checked for every route, whatever this table says.
"""

from dataclasses import dataclass, field

NOBODY = frozenset()
HOST = frozenset({"host"})
PLAYERS = HOST | {"partner", "opponent"}
MEMBERS = PLAYERS | {"spectator"}
SIGNED_IN = MEMBERS | {"guest"}
EVERYONE = SIGNED_IN | {"stranger"}
OUTSIDERS = EVERYONE - PLAYERS
VISITORS = EVERYONE - MEMBERS


@dataclass(frozen=True)
class Access:
    reads: frozenset = NOBODY
    acts: frozenset = NOBODY
    data: dict = field(default_factory=dict)
    on: str = "playing"
    suffix: str = ""


PUBLIC = Access(EVERYONE)
REDIRECTS = Access()
NEW_PASSWORD = {"password1": "a quite new phrase", "password2": "a quite new phrase"}
REPORT = {"reason": "other", "details": "Rude"}
DEVICE = {"endpoint": "https://fcm.googleapis.com/x"}

ROUTES = {
    "home": PUBLIC,
    "favicon": REDIRECTS,
    "healthz": PUBLIC,
    "manifest": PUBLIC,
    "offline": PUBLIC,
    "robots": PUBLIC,
    "service_worker": PUBLIC,
    # Accounts
    "account_signup": Access(VISITORS, VISITORS, {"username": "newcomer", **NEW_PASSWORD}),
    "account_login": Access(VISITORS),
    "account_logout": Access(SIGNED_IN),
    "account_inactive": PUBLIC,
    "account_email": Access(MEMBERS, MEMBERS, {"action_add": "", "email": "new@example.org"}),
    "account_confirm_email": PUBLIC,
    "account_change_password": Access(MEMBERS, NOBODY, {"oldpassword": "a wrong guess", **NEW_PASSWORD}),
    "account_set_password": Access(NOBODY, NOBODY, NEW_PASSWORD),
    "account_reset_password": PUBLIC,
    "account_reset_password_done": PUBLIC,
    "account_reset_password_from_key": Access(EVERYONE, NOBODY, NEW_PASSWORD),
    "accounts:settings": Access(SIGNED_IN),
    "accounts:preferences": Access(NOBODY, SIGNED_IN, {"speed": "fast"}),
    "accounts:language": Access(NOBODY, SIGNED_IN, {"language": "es"}),
    "accounts:tokens": Access(MEMBERS, MEMBERS, {"label": "My bot"}),
    "accounts:revoke_token": Access(NOBODY, HOST),
    # Notices
    "notices:index": Access(SIGNED_IN, PLAYERS),
    "notices:bell": Access(SIGNED_IN),
    "notices:settings": Access(SIGNED_IN, SIGNED_IN),
    "notices:add_device": Access(NOBODY, NOBODY, DEVICE),
    "notices:remove_device": Access(NOBODY, HOST, DEVICE),
    "notices:unsubscribe": Access(EVERYONE, EVERYONE),  # The signed key is the proof.
    # The lobby
    "lobby:index": PUBLIC,
    "lobby:watch": PUBLIC,
    "lobby:estimate": PUBLIC,
    "lobby:my_games": PUBLIC,
    "lobby:waiting_count": PUBLIC,
    "lobby:next_game": REDIRECTS,
    "lobby:create": PUBLIC,
    "lobby:play_now": Access(EVERYONE, EVERYONE, {"level": "easy"}),
    "lobby:quick": PUBLIC,
    "lobby:room": Access(EVERYONE, on="open"),
    "lobby:invitation": Access(EVERYONE, on="open"),  # The code is the proof.
    "lobby:qr_code": Access(EVERYONE, on="open"),
    "lobby:sit": Access(NOBODY, OUTSIDERS, on="open"),
    "lobby:sit number": Access(NOBODY, EVERYONE, on="open"),
    "lobby:leave": Access(NOBODY, PLAYERS, on="open"),
    "lobby:invite": Access(NOBODY, PLAYERS, {"name": "eve"}, on="open"),
    "lobby:withdraw": Access(NOBODY, HOST, on="open"),
    "lobby:allow_back": Access(NOBODY, HOST, on="open"),
    "lobby:add_bot": Access(NOBODY, HOST, on="open"),
    "lobby:start_with_bots": Access(NOBODY, HOST, on="open"),
    "lobby:cancel": Access(NOBODY, HOST, on="open"),
    "lobby:remove": Access(NOBODY, HOST, on="filled by a bot"),
    "lobby:remove user_id": Access(NOBODY, HOST, on="full"),
    "lobby:start": Access(NOBODY, HOST, on="full"),
    "lobby:rematch": Access(NOBODY, PLAYERS, on="ended"),
    # The table
    "table:play": PUBLIC,
    "table:pile": PUBLIC,
    "table:recap": Access(EVERYONE, suffix="?always"),
    "coach:hint": Access(HOST, on="against bots"),
    "coach:review": Access(PLAYERS, PLAYERS, on="ended"),
    "chat:panel": Access(PLAYERS),
    "chat:lines": Access(PLAYERS),
    "chat:people": Access(PLAYERS),
    "chat:say": Access(NOBODY, PLAYERS, {"text": "Hello"}),
    "chat:silence": Access(NOBODY, PLAYERS, {"mute": "on"}),
    "chat:report_at_table": Access(PLAYERS, PLAYERS, REPORT),
    "chat:report": Access(SIGNED_IN, SIGNED_IN, REPORT),
    "chat:block": Access(SIGNED_IN, SIGNED_IN, {"block": "on"}),
    "chat:blocked": Access(SIGNED_IN),
    # Learning
    "learn:index": PUBLIC,
    "learn:rules": PUBLIC,
    "learn:lesson": PUBLIC,
    "learn:begin": Access(NOBODY, EVERYONE),
    "learn:guide": Access(HOST, on="lesson"),
    # History
    "history:index": PUBLIC,
    "history:leaderboard": PUBLIC,
    "history:profile": PUBLIC,
    "history:stats": Access(SIGNED_IN),
    "history:data": Access(SIGNED_IN),
    "history:csv": Access(SIGNED_IN),
    "history:everything": Access(SIGNED_IN),
    "history:delete": Access(SIGNED_IN, frozenset({"guest"}), {"sure": "on", "password": "a wrong guess"}),
    "history:open_record": PUBLIC,
    "history:opened": PUBLIC,  # Its id is the proof.
    "history:fair": PUBLIC,
    "history:match": Access(EVERYONE, on="ended"),
    "history:replay": Access(EVERYONE, on="ended"),
    "history:record": Access(EVERYONE, on="ended"),
    "history:share": Access(NOBODY, PLAYERS, {"shared": "yes"}, on="ended"),
    "history:again": Access(NOBODY, EVERYONE, on="ended"),
    # The API. Everyone but the stranger sends a token.
    "api/v1/": PUBLIC,
    "api_reference": PUBLIC,
    "api:openapi-json": PUBLIC,
    "api:api-root": Access(EVERYONE),
    "api:matches": Access(SIGNED_IN, SIGNED_IN, {"seats": ["me", "open", "open", "open"]}),
    "api:match": Access(SIGNED_IN),
    "api:cancel": Access(NOBODY, HOST, on="open"),
    "api:join": Access(NOBODY, SIGNED_IN - PLAYERS, on="open"),
    "api:moves": Access(NOBODY, PLAYERS, {"version": 0, "id": "walk", "moves": [{"type": "resign"}]}),
    "api:record": Access(SIGNED_IN, on="ended"),
    "api/v1/ again": Access(suffix="no-such-call"),
}

# Notices are marked as read, and allauth copies the user's address into its own table.
WRITE_WHEN_READ = {"notices:index", "account_email"}
WITHOUT_CSRF = {"notices:unsubscribe"}

SOCKETS = {
    "match/<slug:match_id>/socket": Access(EVERYONE),
    "tables/<slug:match_id>/socket": Access(EVERYONE, on="open"),
    "api/v1/matches/<slug:match_id>/stream": Access(SIGNED_IN),
}
