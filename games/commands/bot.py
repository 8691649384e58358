"""`canasta bot`: one of the site's bots over a pipe."""

import argparse
import json
import sys
from collections.abc import Sequence

from games.bots.levels import LEVELS, choose


def main(argv: Sequence[str]) -> int:
    parser = argparse.ArgumentParser(
        prog="canasta bot", description="Read one seat view a line, and answer each with one move a line."
    )
    parser.add_argument("level", choices=LEVELS)
    parser.add_argument("--seed", type=int, default=0, metavar="S", help="settles ties and lapses; default: 0")
    options = parser.parse_args(argv)

    for number, line in enumerate(sys.stdin.buffer, 1):
        if not line.strip():
            continue
        try:
            # Nothing on the pipe says who the partner is, so it gets the manners due to a person.
            move = choose(options.level, json.loads(line), options.seed, partner_is_person=True)
        except (ValueError, LookupError, TypeError, AttributeError, ArithmeticError, RecursionError) as error:
            print(f"Line {number} is not the view of a seat that is to move: {_cause(error)}", file=sys.stderr)
            return 1
        print(json.dumps(move), flush=True)
    return 0


def _cause(error: Exception) -> str:
    if isinstance(error, json.JSONDecodeError):
        return f"it is not JSON ({error.msg} at column {error.colno})."
    return f"{error} is missing or unknown." if isinstance(error, KeyError) else str(error)
