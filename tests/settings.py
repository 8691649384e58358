"""The site's own settings, in a throwaway data folder, with bots that do not pause.

TEST_STORAGE=postgres puts the run on a throwaway PostgreSQL and Redis, which tests/conftest.py starts.
"""

import atexit
import os
import shutil
import tempfile

from tests.support.services import POSTGRES, REDIS

_data = tempfile.mkdtemp(prefix="canasta-tests-")
atexit.register(shutil.rmtree, _data, ignore_errors=True)
os.makedirs(f"{_data}/static")

# A developer's own settings must never point the tests at a real database or mail server.
for _name in list(os.environ):
    if _name.startswith(("CANASTA_", "EMAIL_")) or _name in ("DATABASE_URL", "REDIS_URL", "SECRET_KEY", "DEBUG"):
        del os.environ[_name]
os.environ.update(
    CANASTA_DATA_DIR=_data, CANASTA_BOT_DELAY="0", CANASTA_CATCH_UP_INTERVAL="0.25", CANASTA_RATE_LIMITS="off"
)

ON_POSTGRES = os.environ.get("TEST_STORAGE") == "postgres"
if ON_POSTGRES:
    os.environ.update(DATABASE_URL=POSTGRES.url(), REDIS_URL=REDIS.url)

from tests.support.server_settings import *  # noqa: E402, F403
from tests.support.server_settings import DATABASES  # noqa: E402

if not ON_POSTGRES:
    # A file, so that threads and the servers that tests start can share it.
    DATABASES["default"]["TEST"] = {"NAME": f"{_data}/test.sqlite3"}
