"""The count on a moderator's menu."""

from django import template

from games.chat.reports import reports_to_judge

register = template.Library()
register.filter(reports_to_judge)
