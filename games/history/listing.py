"""A player's matches, filtered and paged."""

from dataclasses import dataclass
from typing import Any

from django.db.models import Prefetch, Q, QuerySet, prefetch_related_objects

from accounts.models import User
from games.models import Match, Seat
from games.models.results import Result

PAGE_SIZE = 20


@dataclass(frozen=True)
class Page:
    """Pages are marked by a result and not by a number, so nothing is counted and the last is as quick as the first."""

    results: list[Result]
    newer: int | None
    older: int | None


def matching(user: User, filters: dict[str, Any]) -> list[QuerySet[Result]]:
    """The results that pass the filters, as queries that each follow an index: an opponent has two possible seats."""
    fields = {"rules": "rules", "pace": "pace", "result": "outcome", "partner": "partner"}
    results = Result.objects.filter(user=user, **{fields[name]: filters[name] for name in fields if filters.get(name)})
    if players := filters.get("players"):
        results = results.filter(with_bots__in=[players == "bots"])  # SQLite uses no index for a bare boolean.
    if opponent := filters.get("opponent"):
        return [results.filter(next_opponent=opponent), results.filter(previous_opponent=opponent)]
    return [results]


def page_of(user: User, filters: dict[str, Any]) -> Page:
    before, after = filters.get("before"), filters.get("after")
    beyond = Q(pk__gt=after) if after else Q(pk__lt=before) if before else Q()
    found = [
        result
        for results in matching(user, filters)
        for result in results.filter(beyond).order_by("pk" if after else "-pk")[: PAGE_SIZE + 1]
    ]
    found.sort(key=lambda result: result.pk, reverse=not after)
    more, shown = len(found) > PAGE_SIZE, found[:PAGE_SIZE]
    if not shown:
        return Page([], None, None)
    if after:
        shown.reverse()
    has_newer, has_older = (more, True) if after else (bool(before), more)
    return Page(with_tables(shown), shown[0].pk if has_newer else None, shown[-1].pk if has_older else None)


def with_tables(results: list[Result]) -> list[Result]:
    """Loads each result's match and seats, in two queries."""
    prefetch_related_objects(
        results,
        Prefetch("match", Match.objects.defer("snapshot")),
        Prefetch("match__seats", Seat.objects.select_related("user")),
    )
    return results


@dataclass(frozen=True)
class Line:
    """A result with the people around it."""

    result: Result
    partner: Seat | None
    opponents: list[Seat]

    @classmethod
    def of(cls, result: Result) -> "Line":
        seats, side = list(result.match.seats.all()), result.seat % 2
        partner = next((seat for seat in seats[side::2] if seat.number != result.seat), None)
        return cls(result, partner, seats[1 - side :: 2])
