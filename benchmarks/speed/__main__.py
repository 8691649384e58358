"""Sets up a throwaway site on loopback, and prints the figures of docs/performance.md."""

import argparse
import asyncio
import os
import resource
import tempfile
from contextlib import ExitStack
from typing import TYPE_CHECKING

import django
from django.core.management import call_command

from tests.support.services import Postgres, Redis

if TYPE_CHECKING:
    from benchmarks.speed.scenes import Bench


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.speed", description=__doc__)
    parser.add_argument("scene", choices=["cost", "load", "soak"])
    parser.add_argument("--postgres", action="store_true", help="on PostgreSQL and Redis, not SQLite")
    parser.add_argument("--workers", type=int, default=1)
    parser.add_argument("--tables", type=int, nargs="+", default=[50, 500], help="soak takes the last number")
    parser.add_argument("--every", type=float, default=5, help="seconds between a table's moves, for load and soak")
    parser.add_argument("--seconds", type=int, default=30, help="for each figure")
    parser.add_argument("--minutes", type=float, default=10, help="for soak")
    options = parser.parse_args()
    hard = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(hard, 65536), hard))

    with ExitStack() as stack:
        env = {
            "DJANGO_SETTINGS_MODULE": "canasta_site.settings",
            "CANASTA_DATA_DIR": stack.enter_context(tempfile.TemporaryDirectory()),
            "CANASTA_RATE_LIMITS": "off",
            "DATABASE_URL": "",
            "REDIS_URL": "",
        }
        services = []
        if options.postgres:
            postgres, redis = stack.enter_context(Postgres(durable=True)), stack.enter_context(Redis())
            env |= {"DATABASE_URL": postgres.new_database(), "REDIS_URL": redis.url}
            services = [postgres.process.pid, redis.process.pid]
        os.environ.update(env)
        django.setup()
        call_command("migrate", verbosity=0)
        from benchmarks.speed.scenes import Bench

        bench = Bench(env, services, options.seconds, options.workers)
        asyncio.run({"cost": cost, "load": load, "soak": soak}[options.scene](bench, options))


async def cost(bench: "Bench", options: argparse.Namespace) -> None:
    """All at 100 moves a second, so that the server's idle work is spread alike."""
    floor = await bench.floor()
    print(f"Floor: {floor}", flush=True)
    first, (fewest, *more) = None, options.tables
    for tables, hand in [(fewest, 0), (fewest, 9), *((tables, 0) for tables in more)]:
        result, _ = await bench.steady(tables, tables / 100, hand)
        first = first or result
        ratios = f"{result.cost / floor.cost:.2f} times the floor, {result.cost / first.cost:.2f} times the first"
        print(f"{tables} tables, hand {hand + 1}: {result}\n  {ratios}", flush=True)


async def load(bench: "Bench", options: argparse.Namespace) -> None:
    for tables in options.tables:
        result, memory = await bench.steady(tables, options.every)
        print(f"{tables} tables: {result}; {memory:.0f} KB a socket", flush=True)


async def soak(bench: "Bench", options: argparse.Namespace) -> None:
    async for result, memory in bench.soak(options.tables[-1], options.every, options.minutes):
        print(f"{memory:.1f} MB; {result}", flush=True)


if __name__ == "__main__":
    main()
