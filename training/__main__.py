"""`python -m training`: make the bots' shipped weights again. It can be stopped, and goes on where it left off."""

import argparse
from pathlib import Path

from games.bots import weights
from games.rules.rulesets import RULESETS
from training.compiler import BUILD
from training.course import Course
from training.recipes import RECIPES


def main() -> None:
    parser = argparse.ArgumentParser(
        prog="python -m training",
        description="Train the bots. Stop it when you like: run again, it goes on where it left off. Needs Numba.",
    )
    parser.add_argument("--rules", choices=RULESETS, action="append", help="only this ruleset; may be repeated")
    parser.add_argument("--only", choices=("styles", "network"), help="keep the other as it is")
    parser.add_argument("--out", type=Path, default=Path(weights.__file__).parent, help="default: games/bots/weights")
    parser.add_argument("--progress", type=Path, default=BUILD / "progress", help="default: training/build/progress")
    options = parser.parse_args()
    for name in options.rules or RULESETS:
        course = Course(RULESETS[name], RECIPES[name], options.progress, options.out)
        if options.only != "network":
            course.tune_style()
        if options.only != "styles":
            for report in course.train_expert():
                print(report, flush=True)


if __name__ == "__main__":
    try:
        main()
    except KeyboardInterrupt:
        raise SystemExit("Stopped. Run the same command to go on.") from None
