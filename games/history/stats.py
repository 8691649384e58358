"""Everything on a profile, from a fixed number of short queries."""

import math
from dataclasses import dataclass

from accounts.models import User
from games.history.listing import Line, with_tables
from games.models.results import Group, Rating, Result, Total
from games.play.table import Visitor
from games.rules.cards import PACK, RED_THREES, WILDS
from games.rules.rulesets import RULESETS

MOST_PEOPLE = 10
RECENT_MATCHES = 5
MATCHES_IN_FORM = 30
MATCHES_IN_RATING = 100
USUAL_DEVIATIONS = 2


@dataclass(frozen=True)
class Luck:
    """How many cards of a kind came among those dealt and drawn, and how many chance would give."""

    received: int
    cards: int
    share: float

    @classmethod
    def of(cls, kind: frozenset[str], received: int, cards: int) -> "Luck":
        return cls(received, cards, sum(card in kind for card in PACK) / len(PACK))

    @property
    def expected(self) -> float:
        return self.cards * self.share

    @property
    def scale(self) -> int:
        """The full length of the bars that compare the two."""
        return max(self.received, self.usual[1])

    @property
    def usual(self) -> tuple[int, int]:
        """Chance stays within this at least 19 times in 20. Dealing from one pack varies less than this allows."""
        spread = USUAL_DEVIATIONS * math.sqrt(self.expected * (1 - self.share))
        return max(0, math.floor(self.expected - spread)), math.ceil(self.expected + spread)


@dataclass(frozen=True)
class Profile:
    with_bots: bool
    total: Total | None
    with_people: Total | None
    by_rules: list[Total]
    partners: list[Total]
    opponents: list[Total]
    form: list[Result]  # Oldest first, as are the results beside each rating.
    ratings: list[tuple[Rating, list[Result]]]
    recent: list[Line]

    @property
    def wild_luck(self) -> Luck | None:
        return Luck.of(WILDS, self.total.wilds, self.total.cards) if self.total else None

    @property
    def red_three_luck(self) -> Luck | None:
        return Luck.of(RED_THREES, self.total.red_threes, self.total.cards) if self.total else None


def profile_of(user: User, viewer: Visitor, with_bots: bool | None = None) -> Profile:
    """Unless told which, it shows the matches with people if there are any."""
    sums = Total.objects.filter(user=user, with_bots__in=[False, True], group__in=[Group.ALL, Group.RULES])
    totals = {(total.with_bots, total.key): total for total in sums}
    if with_bots is None:
        with_bots = bool(totals) and (False, "") not in totals
    # `in`, because SQLite uses no index for a bare boolean column.
    newest = list(Result.objects.filter(user=user, with_bots__in=[with_bots]).order_by("-pk")[:MATCHES_IN_FORM])
    shown = [result for result in with_tables(newest) if _may_see(viewer, result)]
    return Profile(
        with_bots=with_bots,
        total=totals.get((with_bots, "")),
        with_people=totals.get((False, "")),
        by_rules=[totals[with_bots, rules] for rules in RULESETS if (with_bots, rules) in totals],
        partners=_people(user, viewer, with_bots, Group.PARTNER),
        opponents=_people(user, viewer, with_bots, Group.OPPONENT),
        form=[result for result in reversed(newest) if result.hands],
        ratings=_ratings(user),
        recent=[Line.of(result) for result in shown[:RECENT_MATCHES]],
    )


def _people(user: User, viewer: Visitor, with_bots: bool, group: Group) -> list[Total]:
    """Who plays with whom may be private, so others see only their own line."""
    totals = Total.objects.filter(user=user, with_bots__in=[with_bots], group=group, matches__gt=0)
    if viewer.pk != user.pk:
        totals = totals.filter(key=str(viewer.pk))
    return list(totals.select_related("other").order_by("-matches", "key")[:MOST_PEOPLE])


def _ratings(user: User) -> list[tuple[Rating, list[Result]]]:
    ratings = {rating.rules: rating for rating in Rating.objects.filter(user=user)}
    rated = Result.objects.filter(user=user, rating__isnull=False).only("rating_change", "spared").order_by("-pk")
    histories = {rules: list(rated.filter(rules=rules)[:MATCHES_IN_RATING]) for rules in RULESETS}
    return [(ratings[rules], history[::-1]) for rules, history in histories.items() if rules in ratings]


def _may_see(viewer: Visitor, result: Result) -> bool:
    match = result.match
    return not match.private or match.shared or any(seat.user == viewer for seat in match.seats.all())
