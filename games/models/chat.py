"""What is said at tables, and what people do about those they would rather not hear."""

from django.conf import settings
from django.db import models
from django.db.models import F, Q
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from games.models.match import Match

LINE_LENGTH = 200
DETAILS_LENGTH = 1000


class Phrase(models.TextChoices):
    """Each reader sees these in their own language. None says anything about cards."""

    HELLO = "hello", _("Hello!")
    LUCK = "luck", _("Good luck!")
    WELL_PLAYED = "well_played", _("Well played!")
    THANKS = "thanks", _("Thank you!")
    SORRY = "sorry", _("Sorry!")
    MOMENT = "moment", _("One moment, please.")
    GOOD_GAME = "good_game", _("Good game!")
    AGAIN = "again", _("Shall we play another?")


class Reason(models.TextChoices):
    ABUSE = "abuse", _("Insults or harassment")
    CHEATING = "cheating", _("Cheating")
    SPOILING = "spoiling", _("Spoiling games on purpose")
    NAME = "name", _("An offensive name")
    OTHER = "other", _("Something else")


class Verdict(models.TextChoices):
    OPEN = "open"
    DISMISSED = "dismissed"
    BANNED = "banned"


class ChatLine(models.Model):
    match = models.ForeignKey(Match, models.CASCADE, related_name="+")
    author = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    text = models.CharField(max_length=LINE_LENGTH, blank=True)
    phrase = models.CharField(max_length=12, choices=Phrase, blank=True)
    said_at = models.DateTimeField(default=timezone.now, db_index=True)

    def __str__(self) -> str:
        return self.text or self.get_phrase_display()


class Mute(models.Model):
    """Hides one person's lines from another, at one table."""

    match = models.ForeignKey(Match, models.CASCADE, related_name="+", db_index=False)
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    muted = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["match", "user", "muted"], name="muted_once")]

    def __str__(self) -> str:
        return f"User {self.user_id} mutes user {self.muted_id}"


class Block(models.Model):
    """The blocked person is not heard by the user, cannot invite them, and cannot join a table of theirs."""

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+", db_index=False)
    blocked = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["user", "blocked"], name="blocked_once"),
            models.CheckConstraint(condition=~Q(user=F("blocked")), name="nobody_blocks_themselves"),
        ]

    def __str__(self) -> str:
        return f"User {self.user_id} blocks user {self.blocked_id}"


class Report(models.Model):
    reporter = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    accused = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    match = models.ForeignKey(Match, models.SET_NULL, null=True, blank=True, related_name="+")
    reason = models.CharField(max_length=8, choices=Reason)
    details = models.TextField(blank=True)
    transcript = models.TextField(blank=True, help_text="The table's chat when the report was made.")
    created_at = models.DateTimeField(default=timezone.now)
    verdict = models.CharField(max_length=9, choices=Verdict, default=Verdict.OPEN)
    judged_by = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, blank=True, related_name="+")

    def __str__(self) -> str:
        return f"Report {self.pk}"
