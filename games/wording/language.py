"""The reader's language, as Babel names it."""

from functools import cache

from babel import Locale
from django.conf import settings
from django.utils.translation import get_language, to_locale


def readers_locale() -> Locale:
    return _locale(get_language() or settings.LANGUAGE_CODE)


@cache
def _locale(language: str) -> Locale:
    return Locale.parse(to_locale(language))
