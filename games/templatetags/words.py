"""Rulesets, bots, players, numbers and lengths of time, in the reader's language."""

from datetime import timedelta

from django import template
from django.utils.formats import number_format
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.translation import get_language_bidi, gettext, gettext_lazy, ngettext, pgettext_lazy

from games.models import Seat
from games.templatetags.icons import icon

register = template.Library()

RULESET_NAMES = {
    "standard": pgettext_lazy("ruleset", "Standard"),
    "classic": pgettext_lazy("ruleset", "Classic"),
    "two-player": pgettext_lazy("ruleset", "Two-player"),
}
RULESET_SUMMARIES = {
    "standard": gettext_lazy("Four players in pairs, with an easier pile to take. The best place to start."),
    "classic": gettext_lazy("Four players in pairs, by tournament rules."),
    "two-player": gettext_lazy("One against one: draw two cards, and make two canastas to go out."),
}
LEVEL_NAMES = {
    "easy": pgettext_lazy("bot level", "Easy"),
    "normal": pgettext_lazy("bot level", "Normal"),
    "expert": pgettext_lazy("bot level", "Expert"),
}
# A bot is named for its seat, so that three at one table can be told apart.
BOT_NAMES = (
    pgettext_lazy("a bot's name", "Amber"),
    pgettext_lazy("a bot's name", "Ruby"),
    pgettext_lazy("a bot's name", "Pearl"),
    pgettext_lazy("a bot's name", "Jade"),
)
LEFT_TO_RIGHT_MARK = "\u200e"


@register.filter
def ruleset_name(name: str) -> str:
    return str(RULESET_NAMES[name])


@register.filter
def ruleset_summary(name: str) -> str:
    return str(RULESET_SUMMARIES[name])


@register.filter
def level_name(level: str) -> str:
    return str(LEVEL_NAMES[level])


@register.filter
def number(value: float, places: int = 0) -> str:
    """A number for reading, with its thousands grouped. Never for an attribute or an address."""
    value = round(value, places)
    digits = number_format(abs(value), places, force_grouping=True)
    return _with_sign("−", digits) if value < 0 else digits


@register.filter
def signed(value: float, places: int = 0) -> str:
    """As `number`, with a plus before a gain."""
    return _with_sign("+", number(value, places)) if round(value, places) > 0 else number(value, places)


def _with_sign(sign: str, digits: str) -> str:
    """Without the mark, right-to-left text would put the sign after the digits."""
    return (LEFT_TO_RIGHT_MARK if get_language_bidi() else "") + sign + digits


@register.filter
def duration(length: timedelta | float) -> str:
    """A timedelta or seconds, in the largest unit that is exact or fits twice: "90 seconds", "1 day", "3 hours"."""
    seconds = max(0, round(length.total_seconds() if isinstance(length, timedelta) else length))

    def count_of(unit: int) -> int:
        return round(seconds / unit) if seconds == unit or seconds >= 2 * unit else 0

    if count := count_of(86400):
        return ngettext("%(count)d day", "%(count)d days", count) % {"count": count}
    if count := count_of(3600):
        return ngettext("%(count)d hour", "%(count)d hours", count) % {"count": count}
    if count := count_of(60):
        return ngettext("%(count)d minute", "%(count)d minutes", count) % {"count": count}
    return ngettext("%(count)d second", "%(count)d seconds", seconds) % {"count": seconds}


@register.filter
def player_name(seat: Seat) -> str:
    """Who sits here, as plain text. Load the seat with its user."""
    if seat.user is not None:
        return str(seat.user.display_name)
    return str(BOT_NAMES[seat.number]) if seat.bot else gettext("Open seat")


@register.simple_tag
def player(seat: Seat) -> SafeString:
    """Who sits here, with a bot marked as one."""
    name = player_name(seat)
    if seat.bot:
        label = gettext("Bot (%(level)s)") % {"level": level_name(seat.bot)}
        return format_html(
            '<span class="player"><span role="img" aria-label="{0}" title="{0}">{1}</span><bdi>{2}</bdi></span>',
            label,
            icon("bot"),
            name,
        )
    return format_html('<span class="player{}"><bdi>{}</bdi></span>', " open" if seat.is_open else "", name)
