"""Getting the database and the static files ready. Any number of servers may do so at once."""

import hashlib
import logging
import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import psycopg
from django.conf import settings
from django.contrib.staticfiles import finders
from django.contrib.staticfiles.storage import ManifestFilesMixin, staticfiles_storage
from django.core.files import locks
from django.core.management import call_command
from django.db import connection
from django.db.migrations.executor import MigrationExecutor

from canasta_site.settings.environment import DATA_DIR

logger = logging.getLogger(__name__)

MIGRATION_LOCK = int.from_bytes(b"canasta")


def prepare() -> None:
    with (DATA_DIR / "start.lock").open("w") as lock:
        locks.lock(lock, locks.LOCK_EX)
        with database_to_ourselves():
            migrate()
        collect_static()
    connection.close()


@contextmanager
def database_to_ourselves() -> Iterator[None]:
    """Machines share PostgreSQL but no files. Connecting outside the pool also fails at once, with the real cause."""
    if connection.vendor != "postgresql":
        yield
        return
    with psycopg.connect(**connection.get_connection_params(), autocommit=True) as holder:
        holder.execute("SELECT pg_advisory_lock(%s)", [MIGRATION_LOCK])
        yield


def migrate() -> None:
    executor = MigrationExecutor(connection)
    if plan := executor.migration_plan(executor.loader.graph.leaf_nodes()):
        logger.info("Applying %d database migrations.", len(plan))
        call_command("migrate", interactive=False, verbosity=0)


def collect_static() -> None:
    if not isinstance(staticfiles_storage, ManifestFilesMixin):
        return
    stamp, sources = Path(settings.STATIC_ROOT) / ".sources", fingerprint_of_sources()
    if not stamp.exists() or stamp.read_text() != sources:
        logger.info("Collecting static files.")
        call_command("collectstatic", interactive=False, verbosity=0)
        stamp.write_text(sources)


def fingerprint_of_sources() -> str:
    paths = sorted(storage.path(name) for finder in finders.get_finders() for name, storage in finder.list([]))
    states = [(path, (stat := os.stat(path)).st_size, stat.st_mtime_ns) for path in paths]
    return hashlib.sha256(ascii(states).encode()).hexdigest()
