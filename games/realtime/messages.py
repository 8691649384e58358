"""Reading the JSON that a socket or an API call is sent. The server has already bounded its size."""

import json
from typing import Any

from canasta_site.foundation.limits import MESSAGE_DEPTH
from games.play.errors import Malformed, TooDeep


def read_message(text: str | bytes | None) -> dict[str, Any]:
    try:
        message = json.loads(text or "")
    except RecursionError:
        raise TooDeep from None
    except ValueError:
        raise Malformed from None
    if not isinstance(message, dict):
        raise Malformed
    if _is_deeper_than(message, MESSAGE_DEPTH):
        raise TooDeep
    return message


def yes_or_no(message: dict[str, Any], field: str) -> bool:
    value = message.get(field)
    if not isinstance(value, bool):
        raise Malformed
    return value


def _is_deeper_than(value: dict[str, Any] | list[Any], levels: int) -> bool:
    if levels == 0:
        return True
    inner = value.values() if isinstance(value, dict) else value
    return any(_is_deeper_than(item, levels - 1) for item in inner if isinstance(item, (dict, list)))
