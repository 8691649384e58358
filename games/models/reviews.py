"""The coach's reviews of ended matches."""

from django.db import models
from django.db.models import Q
from django.utils import timezone

from games.models.match import Match


class Review(models.Model):
    """The review of one seat's play. It waits, until it has marks or has failed."""

    match = models.ForeignKey(Match, models.CASCADE, related_name="reviews", db_index=False)
    seat = models.PositiveSmallIntegerField()
    due_at = models.DateTimeField(null=True, default=timezone.now, help_text="When a process may next take it up.")
    marks = models.JSONField(null=True, editable=False, help_text="Codes and facts, so any language can show them.")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["match", "seat"], name="one_review_for_each_seat")]
        indexes = [models.Index(fields=["due_at"], name="review_due", condition=Q(due_at__isnull=False))]

    def __str__(self) -> str:
        return f"Review of seat {self.seat} in {self.match_id}"

    @property
    def is_waiting(self) -> bool:
        return self.due_at is not None

    @property
    def has_failed(self) -> bool:
        return self.due_at is None and self.marks is None
