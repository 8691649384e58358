"""The home page: a welcome for a newcomer, and their own page for someone who has played."""

from functools import cache

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from canasta_site.foundation.prepared import Given, Prepared
from games.deals.personal import today_for
from games.events import listing
from games.lobby import my_games, new_tables, preferences
from games.lobby.forms import read_clock
from games.lobby.lines import lines_of
from games.models import Seat
from games.puzzles.today import todays_for
from games.rules.rulesets import RULESETS, ruleset_of

MOST_SHOWN = 4


@require_safe
@never_cache
def home(request: HttpRequest) -> HttpResponse:
    user, now = request.user, timezone.now()
    games = my_games.games_of(user) if user.is_authenticated else []
    events = listing.next_for(user, now) if user.is_authenticated else []
    if not (user.is_authenticated and (games or events or _any_seat().rows(user=user.pk))):
        return render(request, "site/home.html", {"rulesets": list(RULESETS)})
    remembered = preferences.last_choices(user).bots
    again = new_tables.FIRST_GAME_WITH_BOTS | remembered
    context = {
        "lines": lines_of(games[:MOST_SHOWN]),
        "has_more": len(games) > MOST_SHOWN,
        "invitations": my_games.invitations_of(user, MOST_SHOWN),
        "events": events,
        "today": today_for(user, now, otherwise=again["rules"]),
        "puzzle": todays_for(user, again["rules"]),
        "again": again,
        "is_again": bool(remembered),
        "ruleset": ruleset_of(again),
        "turn_seconds": read_clock(again["clock"]),
    }
    return render(request, "lobby/home.html", context)


@cache
def _any_seat() -> Prepared[Seat]:
    return Prepared(Seat.objects.filter(user=Given("user")).order_by().values_list("pk")[:1])
