"""What ended matches add up to: a result for each person, running totals and ratings."""

from django.conf import settings
from django.db import models
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from games.models.match import Match, new_code

# OpenSkill starts a player at 25 ± 25/3. People know ratings that start at 1,500.
FIRST_MU = 25.0
FIRST_SIGMA = FIRST_MU / 3
FIRST_POINTS = 1500
POINTS_PER_MU = 20
PROVISIONAL_MATCHES = 10


class Outcome(models.TextChoices):
    WON = "won", pgettext_lazy("a match's result", "Won")
    LOST = "lost", pgettext_lazy("a match's result", "Lost")
    ABANDONED = "abandoned", _("Abandoned")


class Group(models.TextChoices):
    ALL = "all"
    RULES = "rules"
    PARTNER = "partner"
    OPPONENT = "opponent"


class Counts(models.Model):
    """Points and canastas are the side's; the rest is the player's own. All but luck is from scored hands."""

    SUMMED = ("hands", "points", "naturals", "mixed", "piles", "outs", "cards", "wilds", "red_threes")

    hands = models.PositiveIntegerField(default=0)
    points = models.IntegerField(default=0)
    naturals = models.PositiveIntegerField(default=0, help_text="Natural canastas.")
    mixed = models.PositiveIntegerField(default=0, help_text="Mixed canastas.")
    piles = models.PositiveIntegerField(default=0, help_text="Whole piles taken.")
    outs = models.PositiveIntegerField(default=0, help_text="Times gone out.")
    best_hand = models.IntegerField(null=True, blank=True)
    cards = models.PositiveIntegerField(default=0, help_text="Cards dealt and drawn, so received by chance.")
    wilds = models.PositiveIntegerField(default=0, help_text="Wild cards among those.")
    red_threes = models.PositiveIntegerField(default=0, help_text="Red threes among those.")

    class Meta:
        abstract = True

    @property
    def points_a_hand(self) -> float | None:
        return self.points / self.hands if self.hands else None


class Result(Counts):
    """One person's part in one ended match. A player's results are numbered in the order that they ended."""

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="results", db_index=False)
    match = models.ForeignKey(Match, models.CASCADE, related_name="results", db_index=False)
    seat = models.PositiveSmallIntegerField()
    rules = models.CharField(max_length=20)
    pace = models.CharField(max_length=14)
    outcome = models.CharField(max_length=9, choices=Outcome)
    with_bots = models.BooleanField()
    left = models.BooleanField(default=False, help_text="Did not see the match to its end.")

    # Empty for a bot, and where the ruleset has no such seat.
    partner = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, null=True, related_name="+", db_index=False)
    next_opponent = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.PROTECT, null=True, related_name="+", db_index=False
    )
    previous_opponent = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.PROTECT, null=True, related_name="+", db_index=False
    )

    rating = models.IntegerField(null=True, blank=True, help_text="After the match, if it was rated.")
    rating_change = models.IntegerField(null=True, blank=True)
    spared = models.BooleanField(default=False, help_text="The partner left while the side was ahead.")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["match", "user"], name="one_result_for_each_player")]
        # One for each way that a player's newest results are asked for, so that none reads further than a page.
        indexes = [
            models.Index(fields=["user", "id"], name="result_newest"),
            *(
                models.Index(fields=["user", field, "id"], name=f"result_by_{field}")
                for field in ("rules", "pace", "outcome", "with_bots", "partner", "next_opponent", "previous_opponent")
            ),
            models.Index(fields=["user", "rules", "id"], name="result_rated", condition=Q(rating__isnull=False)),
        ]

    def __str__(self) -> str:
        return f"User {self.user_id} in {self.match_id}: {self.outcome}"

    @property
    def scores(self) -> tuple[int, int]:
        """The player's side first."""
        return self.match.scores[self.seat % 2], self.match.scores[1 - self.seat % 2]


class Total(Counts):
    """The sum of a player's results: all of them, or those of one ruleset, partner or opponent."""

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="totals", db_index=False)
    with_bots = models.BooleanField()
    group = models.CharField(max_length=8, choices=Group)
    key = models.CharField(max_length=20, blank=True, help_text="The ruleset's name, or the other player's id.")
    other = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, null=True, related_name="+", db_index=False)

    matches = models.PositiveIntegerField(default=0, help_text="Won or lost.")
    wins = models.PositiveIntegerField(default=0)
    finished = models.PositiveIntegerField(default=0)
    left = models.PositiveIntegerField(default=0)
    streak = models.IntegerField(default=0, help_text="The latest run of wins, or below zero of losses.")
    best_streak = models.PositiveIntegerField(default=0)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["user", "with_bots", "group", "key"], name="one_total_a_group")]
        indexes = [models.Index(fields=["user", "with_bots", "group", "-matches", "key"], name="total_most_played")]

    def __str__(self) -> str:
        return f"User {self.user_id}, {self.group} {self.key}"

    @property
    def win_percent(self) -> float | None:
        return 100 * self.wins / self.matches if self.matches else None

    @property
    def streak_length(self) -> int:
        return abs(self.streak)

    @property
    def begun(self) -> int:
        """The matches that the player finished or left. One that somebody else abandoned is neither."""
        return self.finished + self.left

    def add(self, result: Result) -> None:
        for name in self.SUMMED:
            setattr(self, name, getattr(self, name) + getattr(result, name))
        self.best_hand = max((best for best in (self.best_hand, result.best_hand) if best is not None), default=None)
        self.left += result.left
        if result.outcome == Outcome.ABANDONED:
            return
        won = result.outcome == Outcome.WON
        self.matches += 1
        self.wins += won
        self.finished += not result.left
        self.streak = max(self.streak, 0) + 1 if won else min(self.streak, 0) - 1
        self.best_streak = max(self.best_streak, self.streak)


class Rating(models.Model):
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="ratings", db_index=False)
    rules = models.CharField(max_length=20)
    mu = models.FloatField(default=FIRST_MU)
    sigma = models.FloatField(default=FIRST_SIGMA)
    matches = models.PositiveIntegerField(default=0)
    provisional = models.BooleanField(default=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["user", "rules"], name="one_rating_for_each_ruleset")]
        indexes = [
            models.Index(fields=["rules", "-mu", "id"], name="rating_ranked", condition=Q(provisional=False)),
            models.Index(fields=["rules", "-mu", "id"], name="rating_provisional", condition=Q(provisional=True)),
        ]

    def __str__(self) -> str:
        return f"User {self.user_id} at {self.rules}: {self.points}"

    @property
    def points(self) -> int:
        return round(FIRST_POINTS + POINTS_PER_MU * (self.mu - FIRST_MU))


class OpenedRecord(models.Model):
    """A record that somebody opened from a file. It is kept for a while to be replayed, and counts for nothing."""

    id = models.CharField(primary_key=True, max_length=14, default=new_code, editable=False)
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, null=True, blank=True, related_name="+")
    record = models.JSONField(editable=False)
    opened_at = models.DateTimeField(default=timezone.now, db_index=True)

    def __str__(self) -> str:
        return self.id
