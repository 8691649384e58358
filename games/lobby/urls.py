"""Routes of the lobby."""

from django.urls import include, path

from games.lobby.views import lists, seats, starting, waiting

room = [
    path("", waiting.room, name="room"),
    path("sit/", seats.sit, name="sit"),
    path("leave/", seats.leave, name="leave"),
    path("start/", seats.start, name="start"),
    path("start-with-bots/", seats.start_with_bots, name="start_with_bots"),
    path("cancel/", seats.cancel, name="cancel"),
    path("invite/", waiting.invite, name="invite"),
    path("seats/<int:number>/sit/", seats.sit, name="sit"),
    path("seats/<int:number>/bot/", seats.add_bot, name="add_bot"),
    path("seats/<int:number>/remove/", seats.remove, name="remove"),
    path("seats/<int:number>/remove/<int:user_id>/", seats.remove, name="remove"),
    path("people/<int:user_id>/withdraw/", seats.withdraw, name="withdraw"),
    path("people/<int:user_id>/allow/", seats.allow_back, name="allow_back"),
]

app_name = "lobby"
urlpatterns = [
    path("lobby/", lists.index, name="index"),
    path("lobby/watch/", lists.index, {"watching": True}, name="watch"),
    path("play/", starting.play_now, name="play_now"),
    path("quick/", starting.quick_match, name="quick"),
    path("tables/new/", starting.create, name="create"),
    path("tables/new/estimate/", starting.estimate, name="estimate"),
    path("tables/<slug:match_id>/", include(room)),
    path("join/<slug:code>/", waiting.invitation, name="invitation"),
    path("join/<slug:code>/qr.svg", waiting.qr_code, name="qr_code"),
    path("games/", lists.games, name="my_games"),
    path("games/next/", lists.next_game, name="next_game"),
    path("games/count/", lists.waiting_count, name="waiting_count"),
    path("match/<slug:match_id>/rematch/", starting.rematch, name="rematch"),
]
