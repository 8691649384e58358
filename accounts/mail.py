"""Links in mail."""

from collections.abc import Sequence
from typing import Any

from django.conf import settings
from django.core import checks

LONGEST_ADDRESS = 254


def link_to(path: str) -> str:
    return f"{settings.MAIL_LINK_BASE}{path}"


def mail_is_set_up() -> bool:
    """Without SMTP, mail is written to the server's console."""
    return bool(settings.EMAIL_BACKEND != "django.core.mail.backends.console.EmailBackend")


def check_links(**options: Any) -> Sequence[checks.CheckMessage]:
    if settings.EMAIL_HOST and not settings.CANASTA_URL:
        problem = f"EMAIL_URL is set and CANASTA_URL is not, so links in mail lead to {settings.MAIL_LINK_BASE}."
        return [checks.Warning(problem, id="accounts.W001")]
    return []
