"""The lobby and “My games”. Both ask again every few seconds, and are sent nothing if nothing has changed."""

import hashlib
from typing import Any

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.template.loader import render_to_string
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.lobby import listings, my_games
from games.lobby.forms import BotsForm, FilterForm, QuickForm

PAGE_SIZE = 20


@require_safe
@never_cache
def index(request: HttpRequest, watching: bool = False) -> HttpResponse:
    filters = FilterForm(request.GET, auto_id="filter_%s")
    if watching:
        matches = listings.games_to_watch(filters.chosen())
    else:
        matches = listings.open_tables(request.user, filters.chosen(), timezone.now())
    context = {
        "page": Paginator(matches, PAGE_SIZE).get_page(request.GET.get("page")),
        "watching": watching,
        "filters": filters,
        "quick_form": QuickForm(auto_id="quick_%s"),
        "bots_form": BotsForm(auto_id="bots_%s"),
    }
    return _page_or_list(request, "lobby/index.html", "lobby/tables.html", context)


@require_safe
@never_cache
def games(request: HttpRequest) -> HttpResponse:
    context: dict[str, Any] = {}
    if request.user.is_authenticated:
        context["page"] = Paginator(my_games.seats_of(request.user), PAGE_SIZE).get_page(request.GET.get("page"))
        context["invitations"] = my_games.invitations_of(request.user)[:PAGE_SIZE]
    return _page_or_list(request, "lobby/my_games.html", "lobby/games.html", context)


@require_safe
@never_cache
def next_game(request: HttpRequest) -> HttpResponse:
    if request.user.is_authenticated and (found := my_games.next_waiting(request.user, request.GET.get("after", ""))):
        return redirect("table:play", found)
    messages.info(request, _("No other game is waiting for you."))
    return redirect("lobby:my_games")


@require_safe
@never_cache
def waiting_count(request: HttpRequest) -> HttpResponse:
    return render(request, "lobby/count.html")


def _page_or_list(request: HttpRequest, page: str, part: str, context: dict[str, Any]) -> HttpResponse:
    """An unchanged list is left alone, so that a finger or a screen reader keeps its place."""
    listing = render_to_string(part, context, request)
    context |= {"listing": listing, "digest": hashlib.sha256(listing.encode()).hexdigest()[:16]}
    if not request.headers.get("HX-Request"):
        return render(request, page, context)
    if request.headers.get("X-Shown") == context["digest"]:
        return HttpResponse(status=204)
    return render(request, "lobby/refreshing.html", context)
