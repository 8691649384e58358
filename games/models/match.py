"""A table and its seats, from the lobby to the last hand."""

import json
import secrets
from datetime import datetime, timedelta
from typing import Any, cast

from django.conf import settings
from django.db import models
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from pydantic_core import to_json

from games.models.kinds import ALLOWS, Allows
from games.models.kinds import Kind as Kind
from games.rules.rulesets import STANDARD, Ruleset, ruleset_of
from games.rules.shuffle import commitment

# No vowels, so an id spells no word, and nothing that is misread when typed from another screen.
ID_ALPHABET = "23456789bcdfghjkmnpqrstvwxyz"
CORRESPONDENCE_FROM = 3600
SHORTEST_TURN = 10
LONGEST_TURN = 14 * 24 * 3600


def new_code() -> str:
    return "".join(secrets.choice(ID_ALPHABET) for _ in range(14))


def new_secret() -> str:
    return secrets.token_hex(32)


class QuickEncoder(json.JSONEncoder):
    """Every move rewrites the snapshot, and the standard encoder takes more than twice as long over it."""

    def encode(self, o: object) -> str:
        return to_json(o).decode()


class Status(models.TextChoices):
    OPEN = "open", _("Waiting for players")
    PLAYING = "playing", _("In play")
    FINISHED = "finished", _("Finished")
    ABANDONED = "abandoned", _("Abandoned")


OVER = frozenset({Status.FINISHED, Status.ABANDONED})


class Pace(models.TextChoices):
    LIVE = "live", _("Live")
    CORRESPONDENCE = "correspondence", _("By correspondence")
    UNTIMED = "untimed", _("No clock")

    @classmethod
    def of(cls, turn_seconds: int | None) -> "Pace":
        if turn_seconds is None:
            return cls.UNTIMED
        return cls.CORRESPONDENCE if turn_seconds >= CORRESPONDENCE_FROM else cls.LIVE


class OnTimeout(models.TextChoices):
    LOSE = "lose", _("The match is lost")
    BOT = "bot", _("A bot stands in")


class Ending(models.TextChoices):
    SCORE = "score"
    RESIGN = "resign"
    TIMEOUT = "timeout"


class Pause(models.TextChoices):
    """Why a match stands still."""

    ASKED = "asked"
    AWAY = "away"  # Nobody is looking. It ends when somebody is.
    WAITING = "waiting"  # No person is left playing. It ends when one takes their seat back.


class Proposal(models.TextChoices):
    """What the people at a table are being asked to agree to."""

    PAUSE = "pause"
    RESUME = "resume"
    PACE = "pace"


class StandIn(models.TextChoices):
    """Why a bot is playing a person's seat."""

    TIMEOUT = "timeout"
    LEFT = "left"


def _of_side(field: str, side: int) -> Any:
    """One side's item of a list, under the name of the column that it had in release 1.0."""

    def read(match: "Match") -> int:
        return int([*getattr(match, field), 0, 0][side])

    def write(match: "Match", score: int) -> None:
        scores = list(getattr(match, field) or (0, 0))
        scores[side] = score
        setattr(match, field, scores)

    return property(read, write)


class Match(models.Model):
    """Only `games.play` writes to a match, its seats, hands, moves and scores."""

    id = models.CharField(primary_key=True, max_length=14, default=new_code, editable=False)
    kind = models.CharField(max_length=8, choices=Kind, default=Kind.ORDINARY)
    status = models.CharField(max_length=9, choices=Status, default=Status.OPEN)

    # What the table chose.
    rules = models.CharField(max_length=20, default="standard")
    house = models.JSONField(default=dict, blank=True, help_text="The house rules that differ from the usual.")
    target = models.PositiveIntegerField(null=True, blank=True, default=5000)
    hand_limit = models.PositiveSmallIntegerField(null=True, blank=True)
    turn_seconds = models.PositiveIntegerField(null=True, blank=True, default=90)
    on_timeout = models.CharField(max_length=4, choices=OnTimeout, default=OnTimeout.LOSE)
    private = models.BooleanField(default=False)
    rated = models.BooleanField(default=False)
    accounts_only = models.BooleanField(default=False, help_text="No guest may sit.")
    spectators = models.BooleanField(default=True)
    pile_browsing = models.BooleanField(default=True)
    quick = models.BooleanField(default=False, help_text="Made by quick match.")
    auto_start = models.BooleanField(default=False, help_text="Starts by itself when no seat is open.")
    shared = models.BooleanField(default=False, help_text="A player has opened a private match's replay to all.")

    host = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="+")
    invitation = models.CharField(max_length=14, default=new_code, unique=True)
    source = models.ForeignKey("self", models.SET_NULL, null=True, blank=True, related_name="practices")
    source_hand = models.PositiveSmallIntegerField(null=True, blank=True, help_text="The deal that a practice repeats.")
    rematch = models.ForeignKey("self", models.SET_NULL, null=True, blank=True, related_name="+")
    rematch_for = models.JSONField(default=list, blank=True, help_text="The ids of users whom it still waits for.")
    deal_set = models.ForeignKey("DealSet", models.PROTECT, null=True, blank=True, related_name="matches")
    sealed = models.BooleanField(default=False, help_text="Its deal set is open, so only its players may see it.")
    barred = models.JSONField(default=list, blank=True, help_text="The ids of users whom a player has blocked.")

    # Where play starts. With the hands and their moves, this is the whole match.
    secret = models.CharField(max_length=64, default=new_secret, editable=False)
    set_hands = models.BooleanField(default=False, help_text="Its hands were stored beforehand, not shuffled.")
    first = models.PositiveSmallIntegerField(default=0)
    start_scores = models.JSONField(default=list, help_text="By side.")

    # Where play stands. The snapshot is a cache that a replay rebuilds, and queries read the columns after it.
    version = models.PositiveIntegerField(default=0, help_text="Grows with every seating, deal and move.")
    revision = models.PositiveIntegerField(default=0, help_text="Grows with every change that a screen shows.")
    snapshot = models.JSONField(null=True, editable=False, encoder=QuickEncoder)
    turn = models.PositiveSmallIntegerField(null=True, blank=True, help_text="The seat to move, if any is.")
    hand_number = models.PositiveSmallIntegerField(default=0)
    side_scores = models.JSONField("scores", default=list)
    hinted = models.BooleanField(default=False, help_text="A player has had a hint.")
    chat_lines = models.PositiveIntegerField(default=0, help_text="Grows when there is new chat to fetch.")

    # Time.
    due_at = models.DateTimeField(null=True, blank=True, help_text="When the server next has something to do here.")
    unhurried = models.BooleanField(default=False, help_text="Only bots are playing, so other work goes first.")
    deal_at = models.DateTimeField(null=True, blank=True, help_text="When the deal stops waiting for people.")
    deadline = models.DateTimeField(null=True, blank=True)
    held = models.DurationField(null=True, blank=True, help_text="The asker's time, while the partner answers.")
    reminded = models.BooleanField(default=False)
    pause = models.CharField(max_length=7, choices=Pause, blank=True)
    paused_at = models.DateTimeField(null=True, blank=True)
    paused_until = models.DateTimeField(null=True, blank=True, help_text="The agreed end of the pause.")
    proposal = models.CharField(max_length=6, choices=Proposal, blank=True)
    proposed_seconds = models.PositiveIntegerField(null=True, blank=True, help_text="Of a turn, or of the pause.")
    proposed_by = models.PositiveSmallIntegerField(null=True, blank=True, help_text="The last proposal's seat.")
    proposed_at = models.DateTimeField(null=True, blank=True)
    declined = models.CharField(max_length=6, choices=Proposal, blank=True, help_text="Until its maker next moves.")
    declined_by = models.PositiveSmallIntegerField(null=True, blank=True)
    created_at = models.DateTimeField(default=timezone.now)
    started_at = models.DateTimeField(null=True, blank=True)
    moved_at = models.DateTimeField(default=timezone.now, help_text="The last seating, deal, move or new pace.")
    attended_at = models.DateTimeField(default=timezone.now, help_text="When a person was last known to be here.")
    ended_at = models.DateTimeField(null=True, blank=True)

    # How it ended.
    winner = models.PositiveSmallIntegerField(null=True, blank=True)
    ended = models.CharField(max_length=8, choices=Ending, blank=True)
    forfeited_by = models.PositiveSmallIntegerField(null=True, blank=True)

    score_0, score_1 = _of_side("side_scores", 0), _of_side("side_scores", 1)
    start_score_0, start_score_1 = _of_side("start_scores", 0), _of_side("start_scores", 1)

    class Meta:
        verbose_name_plural = "matches"
        indexes = [
            models.Index(fields=["due_at"], name="match_due", condition=Q(due_at__isnull=False)),
            models.Index(fields=["status", "-created_at"], name="match_listing"),
        ]

    def __str__(self) -> str:
        return self.id

    @property
    def ruleset(self) -> Ruleset:
        return ruleset_of({"rules": self.rules, "house": self.house})

    @property
    def allows(self) -> Allows:
        return ALLOWS[cast(Kind, self.kind)]

    @property
    def pace(self) -> Pace:
        return Pace.of(self.turn_seconds)

    @property
    def turn_time(self) -> timedelta | None:
        return None if self.turn_seconds is None else timedelta(seconds=self.turn_seconds)

    @property
    def commitment(self) -> str:
        return commitment(bytes.fromhex(self.secret))

    @property
    def scores(self) -> tuple[int, ...]:
        """By side."""
        return tuple(self.side_scores) or (0,) * self.ruleset.sides

    @property
    def shown_target(self) -> int | None:
        """A match that lasts exactly its hands has a target only for form's sake."""
        return None if self.allows.ties else self.target

    @property
    def proposed_end(self) -> datetime | None:
        """When the pause that is being proposed would end."""
        if self.proposal == Proposal.PAUSE and self.proposed_at and self.proposed_seconds:
            return self.proposed_at + timedelta(seconds=self.proposed_seconds)
        return None

    @property
    def is_over(self) -> bool:
        return self.status in OVER

    @property
    def reveals_cards(self) -> bool:
        """Whether its secret, its record and the cards of every seat may be shown."""
        return self.is_over and not self.sealed


class Seat(models.Model):
    """A place at a table: a person's, a bot's, or open."""

    match = models.ForeignKey(Match, models.CASCADE, related_name="seats", db_index=False)
    number = models.PositiveSmallIntegerField()
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, null=True, blank=True, related_name="seats")
    bot = models.CharField(max_length=8, blank=True, help_text="A bot's level.")
    active = models.BooleanField(default=True, help_text="The match has not ended. Keeps “my games” quick.")
    via_api = models.BooleanField(default=False)
    used_token = models.BooleanField(default=False, help_text="A move of this seat has come through the API.")
    salt = models.CharField(max_length=64, blank=True)
    stand_in = models.CharField(max_length=7, choices=StandIn, blank=True)
    present = models.BooleanField(default=False)
    ready = models.BooleanField(default=False, help_text="Has read the score sheet.")
    standing_yes = models.BooleanField(default=False)
    agreed = models.BooleanField(default=False, help_text="To the match's proposal.")
    holiday_until = models.DateTimeField(null=True, blank=True)

    class Meta:
        ordering = ["number"]
        constraints = [
            models.UniqueConstraint(fields=["match", "number"], name="one_seat_for_each_number"),
            models.UniqueConstraint(fields=["match", "user"], name="one_seat_for_each_account"),
            models.CheckConstraint(condition=Q(user=None) | Q(bot=""), name="seat_is_person_or_bot"),
        ]
        indexes = [models.Index(fields=["user"], name="seat_active", condition=Q(active=True))]

    def __str__(self) -> str:
        return f"Seat {self.number} of {self.match_id}"

    @property
    def side(self) -> int:
        return (self.match.ruleset if self.match_id else STANDARD).side_of(self.number)

    @property
    def name_in_records(self) -> str:
        return str(self.user.display_name) if self.user else "Bot"

    @property
    def is_open(self) -> bool:
        return self.user_id is None and not self.bot

    @property
    def played_by_bot(self) -> bool:
        return bool(self.bot or self.stand_in)

    @property
    def played_by_person(self) -> bool:
        return self.user_id is not None and not self.stand_in
