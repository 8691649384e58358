"""`canasta replay`: play records through the rules and print their score sheets."""

import argparse
import json
import sys
from collections.abc import Sequence
from contextlib import nullcontext
from pathlib import Path

from rich import box
from rich.console import Console
from rich.table import Table

from games.rules.reading import MAX_BYTES, read_record
from games.rules.refusals import BadFormat, Refusal
from games.rules.replay import RecordError, Replay, error_json, replay, replay_json

COLUMNS = ("Side", "Melds", "Canastas", "Red 3s", "Out", "In hand", "Total")


def main(argv: Sequence[str]) -> int:
    parser = argparse.ArgumentParser(
        prog="canasta replay",
        description="Play match records through the rules. Exits with 0 if all are legal, otherwise 1.",
    )
    parser.add_argument("files", nargs="+", metavar="FILE", help="a match record, or - for standard input")
    parser.add_argument("--json", action="store_true", help="print one line of JSON for each file")
    options = parser.parse_intermixed_args(argv)

    console = Console(markup=False, highlight=False, emoji=False)
    all_legal = True
    for name in options.files:
        try:
            played = replay(_read(name))
        except RecordError as error:
            all_legal = False
            _say(json.dumps(error_json(error)) if options.json else f"{name}: {error} ({error.refusal.code})")
            continue
        if options.json:
            _say(json.dumps(replay_json(played)))
        else:
            _say(f"{name}: {played.game.ruleset.name}, to {played.game.target:,}")
            console.print(_score_sheet(played))
            _say(_outcome(played))
    return 0 if all_legal else 1


def _read(name: str) -> object:
    try:
        with nullcontext(sys.stdin.buffer) if name == "-" else Path(name).open("rb") as file:
            return read_record(file.read(MAX_BYTES + 1))
    except OSError as error:
        raise RecordError(BadFormat("The file cannot be read: %(cause)s.", cause=error.strerror)) from None
    except Refusal as refusal:
        raise RecordError(refusal) from None


def _say(line: str) -> None:
    """Print, whatever the terminal's encoding and whatever a file is called."""
    encoding = sys.stdout.encoding or "utf-8"
    print(line.encode(encoding, "backslashreplace").decode(encoding))


def _score_sheet(played: Replay) -> Table:
    sheet = Table("Hand", "Ended", box=box.SIMPLE_HEAD, pad_edge=False, collapse_padding=True)
    for column in COLUMNS:
        sheet.add_column(column, justify="right")
    for number, result in enumerate(played.results, 1):
        heading = (str(number), result.ended if result else "unfinished")
        if result is None or result.sides is None:
            sheet.add_row(*heading)
            continue
        for side, score in enumerate(result.sides):
            sheet.add_row(*(("", "") if side else heading), str(side), *(f"{line:,}" for line in score))
    return sheet


def _outcome(played: Replay) -> str:
    game = played.game
    scores = f"Side 0: {game.scores[0]:,}. Side 1: {game.scores[1]:,}."
    return f"{scores} The match is unfinished." if game.winner is None else f"{scores} Side {game.winner} wins."
