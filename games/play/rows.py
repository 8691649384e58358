"""The statements that every move makes, in plain SQL: building them with the ORM costs more than the rest of a move.

Where the connection `is_batching`, the lock goes with the BEGIN and the writes with the COMMIT. So a write's error may
be raised by a later statement of its transaction.
"""

from collections.abc import Callable, Mapping
from datetime import datetime
from functools import cache, lru_cache
from itertools import compress
from operator import itemgetter, ne
from typing import Any, TypeVar

from django.db import DEFAULT_DB_ALIAS, connections, models
from django.db.models.base import ModelState

from games.models import Match

M = TypeVar("M", bound=models.Model)


def lock_match(match_id: str) -> int | None:
    """Locks a match until the transaction ends, and gives its revision. SQLite has locked the whole file already."""
    connection: Any = connections[DEFAULT_DB_ALIAS]
    lock = "FOR NO KEY UPDATE" if connection.features.has_select_for_no_key_update else ""
    sql = f"SELECT revision FROM {Match._meta.db_table} WHERE id = %s {lock}"
    if getattr(connection, "is_batching", False):
        row = connection.read_row(sql, [match_id])
    else:
        with connection.cursor() as cursor:
            row = cursor.execute(sql, [match_id]).fetchone()
    return row[0] if row else None


def claim(match_id: str, now: datetime, until: datetime) -> int | None:
    """Puts off a due match so that no other process takes it up, and gives its revision. None if not due, or locked."""
    connection, table = connections[DEFAULT_DB_ALIAS], Match._meta.db_table
    adapt = connection.ops.adapt_datetimefield_value
    skip = "FOR NO KEY UPDATE SKIP LOCKED" if connection.features.has_select_for_update_skip_locked else ""
    update = f"UPDATE {table} SET due_at = %s WHERE id = (SELECT id FROM {table} WHERE id = %s AND due_at <= %s {skip})"
    with connection.cursor() as cursor:
        cursor.execute(update, [adapt(until), match_id, adapt(now)])
        if not cursor.rowcount:
            return None
        cursor.execute(f"SELECT revision FROM {table} WHERE id = %s", [match_id])  # SQLite 3.34 has no RETURNING.
        row = cursor.fetchone()
    return row[0] if row else None


def check_writable(*tables: type[models.Model]) -> None:
    """Fails as a write would if a whole table is locked, missing or read-only. It changes no row."""
    with connections[DEFAULT_DB_ALIAS].cursor() as cursor:
        for model in tables:
            cursor.execute(f"DELETE FROM {model._meta.db_table} WHERE 1 = 0")


def insert(model: type[models.Model], values: Mapping[str, object]) -> None:
    _write(model, _insert_sql(model, *values), values)


def update(model: type[models.Model], pk: object, values: Mapping[str, object]) -> None:
    _write(model, _update_sql(model, *values), values, pk)


@cache
def _insert_sql(model: type[models.Model], *names: str) -> str:
    columns = ", ".join(f'"{name}"' for name in names)
    return f"INSERT INTO {model._meta.db_table} ({columns}) VALUES ({', '.join(['%s'] * len(names))})"


@lru_cache(maxsize=256)
def _update_sql(model: type[models.Model], *names: str) -> str:
    assignments = ", ".join(f'"{name}" = %s' for name in names)
    return f"UPDATE {model._meta.db_table} SET {assignments} WHERE id = %s"


def copy_of(row: M) -> M:
    """As `copy.copy`, which goes the long way through pickling's machinery."""
    twin, state = object.__new__(type(row)), ModelState()
    state.db, state.adding, state.fields_cache = row._state.db, False, dict(row._state.fields_cache)
    vars(twin).update(vars(row), _state=state)
    return twin


def differences(row: models.Model, before: models.Model) -> dict[str, object]:
    """The columns in which `row` differs from an earlier copy of itself."""
    columns, read = _columns(type(row)), _reader(type(row))
    new, old = read(vars(row)), read(vars(before))
    return dict(compress(zip(columns, new, strict=True), map(ne, new, old))) if new != old else {}


@cache
def _columns(model: type[models.Model]) -> dict[str, "models.Field[Any, Any]"]:
    return {field.attname: field for field in model._meta.concrete_fields}


@cache
def _reader(model: type[models.Model]) -> Callable[[dict[str, object]], tuple[object, ...]]:
    return itemgetter(*_columns(model))


def _write(model: type[models.Model], sql: str, values: Mapping[str, object], *more: Any) -> None:
    connection: Any = connections[DEFAULT_DB_ALIAS]
    fields, adapt = _columns(model), connection.ops.adapt_datetimefield_value
    prepared = []
    for name, value in values.items():
        if type(value) is datetime:
            prepared.append(adapt(value))
        else:
            prepared.append(value if type(value) is int else fields[name].get_db_prep_save(value, connection))
    if getattr(connection, "is_batching", False):
        connection.write_later(sql, [*prepared, *more])
    else:
        with connection.cursor() as cursor:
            cursor.execute(sql, [*prepared, *more])
