"""Fixtures for every test: the cast of users, services, servers and the browser."""

import random
from contextlib import suppress
from types import SimpleNamespace

import pytest
from django.conf import settings
from django.core.cache import cache
from django.db import OperationalError
from django.utils import translation

from tests.support.browser import Chromium, Visitors, chromium_path
from tests.support.machine import find_program
from tests.support.server import Server
from tests.support.services import POSTGRES, REDIS

PASSWORD = "seven cards make one"
SHARED_SERVER = pytest.StashKey[Server]()


def pytest_configure(config):
    config.addinivalue_line("markers", "postgres: runs only with TEST_STORAGE=postgres")
    config.addinivalue_line("markers", "once: uses the database, but need not run again on PostgreSQL")


def uses(item, *fixtures):
    return any(name in item.fixturenames for name in fixtures)


def belongs_in_this_run(item):
    """The run on PostgreSQL and Redis repeats the tests that touch storage, and leaves out the browser."""
    if item.get_closest_marker("postgres"):
        return settings.ON_POSTGRES
    stores = item.get_closest_marker("django_db") or uses(item, "db", "transactional_db")
    return not settings.ON_POSTGRES or (stores and not uses(item, "browser") and not item.get_closest_marker("once"))


@pytest.hookimpl(wrapper=True)
def pytest_collection_modifyitems(config, items):
    for item in items:
        if uses(item, "browser"):
            item.add_marker("browser")
    config.hook.pytest_deselected(items=[item for item in items if not belongs_in_this_run(item)])
    items[:] = filter(belongs_in_this_run, items)
    if settings.ON_POSTGRES and not (find_program("postgres") and find_program("redis-server")):
        del items[1:]  # One skip says what to install.
    yield
    # Neighbours share one Chromium and one server.
    items.sort(key=lambda item: (uses(item, "browser"), uses(item, "server")))


@pytest.fixture(scope="session", autouse=True)
def _services():
    if settings.ON_POSTGRES:
        POSTGRES.start()
        REDIS.start()
    yield
    POSTGRES.close()
    REDIS.close()


@pytest.fixture(scope="session")
def django_db_modify_db_settings(_services):
    """Each pytest process has a data folder and services of its own, so database names need no suffix."""


@pytest.fixture(scope="session", autouse=True)
def _patient_flush():
    """On PostgreSQL, emptying the tables can deadlock with the shared server's own work."""
    from django.db.backends.postgresql.operations import DatabaseOperations  # Importable only once Django is set up.

    flush = DatabaseOperations.execute_sql_flush

    def flush_again_if_need_be(self, statements):
        for _ in range(5):
            with suppress(OperationalError):
                return flush(self, statements)
        return flush(self, statements)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(DatabaseOperations, "execute_sql_flush", flush_again_if_need_be)
        yield


@pytest.fixture(scope="session")
def _chromium():
    yield (chromium := Chromium())
    chromium.stop()


@pytest.fixture(autouse=True)
def _clean_slate(request, _chromium):
    if not uses(request, "browser"):
        _chromium.stop()
    cache.clear()
    translation.deactivate()  # A request leaves its language active.


@pytest.fixture(autouse=True)
def _same_luck_every_run(request, monkeypatch):
    """A match's secret deals its cards and its id seeds its bots, so each test draws them from a seed of its own."""
    chance = random.Random(request.node.nodeid)
    seeded = SimpleNamespace(
        choice=chance.choice, randbelow=chance.randrange, token_hex=lambda size: chance.randbytes(size).hex()
    )
    monkeypatch.setattr("games.models.match.secrets", seeded)
    monkeypatch.setattr("games.play.seating.secrets", seeded)


@pytest.hookimpl(tryfirst=True)
def pytest_runtest_teardown(item, nextitem):
    """Left running, the shared server would play in another test's matches. It goes before the tables are emptied."""
    if SHARED_SERVER in item.config.stash and not (nextitem and uses(nextitem, "server")):
        item.config.stash[SHARED_SERVER].kill()


def cast_member(name, **fields):
    @pytest.fixture(name=name)
    def fixture(db, django_user_model):
        details = {"email": f"{name}@example.org", "password": PASSWORD} | fields
        return django_user_model.objects.create_user(name, **details)

    return fixture


alice, bob, carol, dave, eve = map(cast_member, ["alice", "bob", "carol", "dave", "eve"])
guest = cast_member("guest", is_guest=True, email="", password=None)


@pytest.fixture
def four(alice, bob, carol, dave):
    """People in the other seats stay still until the test moves them."""
    return alice, bob, carol, dave


@pytest.fixture
def postgres():
    yield POSTGRES.start()
    POSTGRES.start()


@pytest.fixture
def redis():
    with REDIS.start().client() as client:
        client.flushall()
    yield REDIS
    REDIS.start()


@pytest.fixture(scope="session")
def _shared_server(django_db_setup, pytestconfig):
    shared = pytestconfig.stash[SHARED_SERVER] = Server()
    yield shared
    shared.kill()


@pytest.fixture
def server(transactional_db, _shared_server):
    """One server on the test's database, shared with the neighbouring tests. To stop or set one up, use `serve`."""
    seen = len(_shared_server.log)
    yield _shared_server.start()
    print(_shared_server.log[seen:])


@pytest.fixture
def serve(transactional_db):
    """Starts servers of the test's own: `serve(env, workers=2)`."""
    servers = []

    def start(env=None, *, wait=True, **options):
        servers.append(Server(env, **options))
        return servers[-1].start() if wait else servers[-1].launch()

    yield start
    for started in servers:
        started.kill()
        print(started.log)


@pytest.fixture
def browser(transactional_db, _chromium):
    return _chromium.start()


@pytest.fixture
def visit(server, browser):
    """Opens pages of the shared server: `visit("/", alice, phone=True, locale="ar")`."""
    visitors = Visitors(browser, server)
    yield visitors
    visitors.close()


@pytest.fixture
def visit_in_whole_browser(server, browser, _chromium):
    """Like `visit`, for notifications, which the headless shell does not have."""
    with _chromium.launch(chromium_path(whole=True)) as whole:
        visitors = Visitors(whole, server)
        yield visitors
        visitors.close()


@pytest.fixture
def visit_own(serve, browser):
    """Like `visit`, for servers from `serve`: `visit_own("/", alice, server=mine)`."""
    visitors = Visitors(browser)
    yield visitors
    visitors.close()
