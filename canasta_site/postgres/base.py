"""Django's PostgreSQL backend, with the time limits and the reserved connections of the lanes, and fewer round trips.

Nothing is set on a session, since PgBouncer in transaction mode would hand that on to another client.
"""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any

import psycopg
from django.db.backends.postgresql import base
from django.db.backends.utils import debug_transaction
from psycopg.pq import TransactionStatus

from canasta_site.foundation import lanes
from canasta_site.postgres.batch import Batch

LIMITS = (
    "SET LOCAL lock_timeout = {:.0f}; SET LOCAL statement_timeout = {:.0f};"
    " SET LOCAL idle_in_transaction_session_timeout = {:.0f}"
)


class ImpatientConnection(psycopg.Connection[Any]):
    """Keeps the time itself, since a server that hangs enforces no limit."""

    def wait(self, gen: Any, interval: float = 0.1, timeout: float | None = None) -> Any:
        lane = lanes.current()
        if lane is None or timeout is not None:
            return super().wait(gen, interval, timeout)
        try:
            return super().wait(gen, interval, lane.statement_limit + 0.5)
        except psycopg.OperationalError:
            if self.pgconn.transaction_status != TransactionStatus.ACTIVE:
                raise
        with suppress(psycopg.Error):
            self.cancel_safe(timeout=0.5)
        self.pgconn.finish()
        raise psycopg.OperationalError(f"PostgreSQL gave no answer in {lane.statement_limit} s.")


class DatabaseWrapper(base.DatabaseWrapper):
    def __init__(self, settings_dict: dict[str, Any], *args: Any, **kwargs: Any) -> None:
        super().__init__(settings_dict, *args, **kwargs)
        self.lane = lanes.current()  # Django makes a wrapper for each thread.
        self.batch: Batch | None = None  # Only a reserved connection has one.
        self.reserved = self.lane is not None and self.lane.reserved
        if isinstance(pool := settings_dict["OPTIONS"].get("pool"), dict):
            pool["connection_class"] = ImpatientConnection

    @property
    def pool(self) -> Any:
        return None if self.reserved else super().pool

    def connect(self) -> None:
        self.batch = None
        super().connect()
        if self.reserved:
            self.close_at, self.health_check_enabled = None, True
            self.batch = Batch(self.connection)

    def get_new_connection(self, conn_params: Any) -> Any:
        """One dead connection means that all are. The pool's own check tries each, with ever longer pauses."""
        if self.reserved:
            return ImpatientConnection.connect(**conn_params)
        connection = super().get_new_connection(conn_params)
        if not self.pool:
            return connection
        try:
            self.pool.check_connection(connection)
        except psycopg.OperationalError:
            self.pool.putconn(connection)
            self.pool.drain()
            return super().get_new_connection(conn_params)
        return connection

    def _start_transaction_under_autocommit(self) -> None:
        """Django calls this to begin an atomic block. The limits travel with the BEGIN, so they cost no round trip."""
        with debug_transaction(self, "BEGIN"), self.wrap_database_errors:
            if lane := self.lane:
                seconds = lane.lock_wait, lane.statement_limit, lanes.IDLE_TRANSACTION_LIMIT
                run = self.batch.add if self.batch else self.connection.execute
                run("BEGIN; " + LIMITS.format(*(1000 * limit for limit in seconds)))
            else:
                self.connection.autocommit = False

    @property
    def is_batching(self) -> bool:
        return self.batch is not None and self.in_atomic_block

    def write_later(self, sql: str, values: Sequence[object]) -> None:
        """While batching: it goes with the next statement or with the commit, which raises if this one fails."""
        assert self.batch is not None
        self.validate_no_broken_transaction()
        with self.wrap_database_errors:
            self.batch.add(sql, values)

    def read_row(self, sql: str, values: Sequence[object]) -> tuple[Any, ...] | None:
        """While batching: it takes along the statements that wait."""
        assert self.batch is not None
        self.write_later(sql, values)
        with self.wrap_database_errors:
            self.batch.send()
            return self.batch.last_row()

    def create_cursor(self, name: str | None = None) -> Any:
        """Any other statement comes after those that wait."""
        if self.batch:
            self.batch.send()
        return super().create_cursor(name)

    def _commit(self) -> None:
        if self.batch is None or self.connection is None:
            return super()._commit()  # type: ignore[misc,no-any-return]
        with self.wrap_database_errors:
            self.batch.add("COMMIT")
            return self.batch.send()

    def _savepoint_rollback(self, sid: str) -> None:
        """What waits is all of the block that is being undone, since its savepoint took the rest along."""
        if self.batch:
            self.batch.drop()
        super()._savepoint_rollback(sid)  # type: ignore[misc]

    def _rollback(self) -> None:
        if self.batch:
            self.batch.drop()
        super()._rollback()  # type: ignore[misc]
