"""Racing functions against each other, each on a database connection of its own."""

from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

from django.db import connection


def race(*functions):
    """What each returned or raised."""
    start = Barrier(len(functions))

    def run(function):
        try:
            connection.ensure_connection()
            start.wait()
            return function()
        except Exception as error:
            return error
        finally:
            connection.close()

    with ThreadPoolExecutor(len(functions)) as pool:
        return list(pool.map(run, functions))
