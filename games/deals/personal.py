"""A person's own part in deal sets: for their home page, their download, and forgetting."""

from dataclasses import dataclass
from datetime import datetime
from functools import cache
from typing import Any

from django.db.models import Q

from accounts.models import User
from canasta_site.foundation.prepared import Given, Prepared
from games.deals import sets, weeks
from games.models.deals import DailyReminder, DealSet, Purpose, Try, WeekScore
from games.play.table import Visitor

MOST_CHALLENGES = 30


@dataclass(frozen=True)
class Today:
    rules: str  # Of the daily deal that they played today, or else last.
    own: Try | None  # Today's try at it.
    streak: int


def today_for(viewer: Visitor, now: datetime, otherwise: str = "standard") -> Today:
    """Two queries at most, and nothing is written."""
    day = sets.day_at(now)
    played = _daily_tries().rows(user=viewer.pk) if viewer.pk else []
    if not played:
        return Today(otherwise, None, 0)
    last_id, last_day, rules, *_ = next((row for row in played if row[1] == day), played[0])
    finished = {when for _id, when, _rules, ranked, margin in played if ranked and margin is not None}
    own = _one_try().objects(id=last_id)[0] if last_day == day else None
    return Today(rules, own, weeks.streak(finished, day))


@cache
def _daily_tries() -> Prepared[Try]:
    tries = Try.objects.filter(user=Given("user"), deal_set__day__isnull=False).order_by("-pk")
    return Prepared(tries.values_list("pk", "deal_set__day", "deal_set__rules", "ranked", "margin"))


@cache
def _one_try() -> Prepared[Try]:
    return Prepared(Try.objects.filter(pk=Given("id")))


def challenges_of(viewer: Visitor) -> list[DealSet]:
    if viewer.pk is None:
        return []
    own = Q(maker=viewer.pk) | Q(pk__in=Try.objects.filter(user=viewer.pk).values("deal_set"))
    found = DealSet.objects.filter(own, purpose=Purpose.CHALLENGE).select_related("maker").defer("par_hands")
    return list(found.order_by("closed", "-created_at")[:MOST_CHALLENGES])


def deals_data(user: User) -> dict[str, Any]:
    """No card and no secret: a set may still be open."""
    tries = Try.objects.filter(user=user).order_by("pk")
    columns = ("deal_set", "deal_set__purpose", "deal_set__rules", "match", "begun_at", "ranked", "margin")
    return {
        "tries": [
            {"deal": deal, "kind": kind, "rules": rules, "match": match, "at": at.isoformat()}
            | {"ranked": ranked, "margin": margin}
            for deal, kind, rules, match, at, ranked, margin in tries.values_list(*columns)
        ],
        "challenges_made": list(DealSet.objects.filter(maker=user).values_list("pk", flat=True)),
        "reminder": DailyReminder.objects.filter(user=user).values("rules", "hour").first(),
    }


def forget(user: User) -> None:
    """Tries stay, under the anonymous name, since others' percents were measured against them."""
    DailyReminder.objects.filter(user=user).delete()
    WeekScore.objects.filter(user=user).delete()
    DealSet.objects.filter(maker=user).update(maker=None)
