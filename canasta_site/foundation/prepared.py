"""Queries that the ORM builds once. On a page that everyone loads, building a query costs far more than running it."""

from dataclasses import dataclass
from datetime import datetime
from typing import Any, Generic, TypeVar

from django.db import DEFAULT_DB_ALIAS, connection, models

M = TypeVar("M", bound=models.Model)


@dataclass(frozen=True)
class _Name:
    name: str


class Given(models.Expression):
    """Stands for a value that is given, under this name, each time the query is run."""

    def __init__(self, name: str) -> None:
        super().__init__(models.Field())
        self.name = name

    def as_sql(self, compiler: Any, connection: Any) -> tuple[str, tuple[Any, ...]]:
        return "%s", (_Name(self.name),)


class Prepared(Generic[M]):
    """Make it in a function under `functools.cache`, since the database must be known by then."""

    def __init__(self, query: models.QuerySet[M, Any]) -> None:
        self.model = query.model
        self._compiler: Any = query.query.get_compiler(query.db)
        self.sql, self.values = self._compiler.as_sql()
        self._columns = [column for column, _, _ in self._compiler.select]
        self._converters = self._compiler.get_converters(self._columns)

    def objects(self, **given: object) -> list[M]:
        """With their annotations, but no related rows."""
        fields, found = self._compiler.klass_info["select_fields"], []
        for row in self._compiler.apply_converters(self.rows(**given), self._converters):
            names = [self._columns[at].target.attname for at in fields]
            found.append(self.model.from_db(DEFAULT_DB_ALIAS, names, [row[at] for at in fields]))
            for name, at in self._compiler.annotation_col_map.items():
                setattr(found[-1], name, row[at])
        return found

    def rows(self, **given: object) -> list[tuple[Any, ...]]:
        """For `values_list` of numbers and text."""
        with connection.cursor() as cursor:
            cursor.execute(self.sql, self._filled(given))
            return list(cursor.fetchall())

    def _filled(self, given: dict[str, object]) -> list[Any]:
        adapt = connection.ops.adapt_datetimefield_value
        ready = {name: adapt(value) if isinstance(value, datetime) else value for name, value in given.items()}
        return [ready[value.name] if isinstance(value, _Name) else value for value in self.values]
