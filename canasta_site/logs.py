"""Log lines that are safe to share: routes in place of paths, and no tokens or cards."""

import logging
import re

from django.urls import resolve

# Django and Daphne name a request by its path, and a path can hold an invitation code or a reset key.
NAMES_PATHS = ("django.request", "django.security", "django.channels.server", "daphne")
PATH = re.compile(r"(?<![\w/:])/[^\s'\"]*")

CARD = r"(?:[2-9TJQKA][SHDC]|JK)"
HIDDEN = (
    (re.compile(r"(?m)^(DETAIL|CONTEXT|LINE \d+):.*"), r"\1: [hidden]"),  # PostgreSQL quotes the failing row.
    (re.compile(r"(://[^/\s:@]*):\S+@"), r"\1:[hidden]@"),
    (re.compile(rf"\b{CARD}(?:['\", ]*{CARD})*\b"), "[cards]"),
    (re.compile(r"(?<![\w/.-])(?=[\w-]*\d|canasta_[\w-]{43})[\w-]{20,}"), "[hidden]"),
)


def route_of(path: str) -> str:
    try:
        return "/" + resolve(path.partition("?")[0]).route
    except Exception:  # Usually no such route. A broken URLconf must not cost us the line that reports it.
        return "/static/…" if path.startswith("/static/") else "/…"


class DiscreetFormatter(logging.Formatter):
    def formatMessage(self, record: logging.LogRecord) -> str:
        if record.name.startswith(NAMES_PATHS):
            if path := getattr(getattr(record, "request", None), "path", None):
                record.message = record.message.replace(ascii(path)[1:-1], route_of(path))
            else:
                record.message = PATH.sub(lambda found: route_of(found[0]), record.message)
        return super().formatMessage(record)

    def format(self, record: logging.LogRecord) -> str:
        text = super().format(record)
        for pattern, replacement in HIDDEN:
            text = pattern.sub(replacement, text)
        return text
