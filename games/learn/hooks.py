"""The lesson's chore."""

from games.learn import lesson
from games.play.chores import chore

chore(every=3600)(lesson.delete_old_lessons)
