"""The count on the bell."""

from django import template

from games.notices.queries import unread_count

register = template.Library()
register.filter("unread_notices", unread_count)
