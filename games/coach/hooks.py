"""The coach's background work."""

from games.coach.reviews import write_due_reviews
from games.play.chores import chore

chore(every=2)(write_due_reviews)
