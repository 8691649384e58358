"""Statements that travel together. A round trip costs the server more than playing the move does."""

from collections.abc import Sequence
from typing import Any

import psycopg


class Batch:
    """The statements of a transaction that are not yet sent, because nobody needs their answers yet."""

    def __init__(self, connection: psycopg.Connection[Any]) -> None:
        self._cursor = psycopg.ClientCursor(connection)
        self._waiting: list[str] = []

    def add(self, sql: str, values: Sequence[object] | None = None) -> None:
        self._waiting.append(sql if values is None else self._cursor.mogrify(sql, values))

    def send(self) -> None:
        """The first statement that fails raises, and those after it are not run."""
        waiting, self._waiting = self._waiting, []
        if waiting:
            self._cursor.execute("; ".join(waiting))

    def last_row(self) -> tuple[Any, ...] | None:
        """The first row of the last statement that was sent."""
        return self._cursor.set_result(-1).fetchone()

    def drop(self) -> None:
        self._waiting = []
