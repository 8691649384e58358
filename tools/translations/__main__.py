"""`python -m tools.translations [LANGUAGE…]` extracts and compiles, then lists what is left to translate or mend."""

import argparse
import sys

from canasta_site.settings import LANGUAGE_CODE, LANGUAGES
from tools.translations import catalogues, checks, sources


def main() -> int:
    offered = [code for code, _name in LANGUAGES if code != LANGUAGE_CODE]
    parser = argparse.ArgumentParser(prog="python -m tools.translations", description=__doc__)
    parser.add_argument("languages", nargs="*", help=f"by default all of {', '.join(offered)}")
    languages = parser.parse_args().languages or offered
    if unknown := set(languages) - set(offered):
        parser.error(f"add {', '.join(sorted(unknown))} to LANGUAGES in the settings first")
    ours, faults = list(sources.our_messages()), 0
    for language in languages:
        wanted, path = [*ours, *sources.library_gaps(language)], catalogues.po_path(language)
        catalogues.write(catalogues.merged(language, wanted, catalogues.read(path)), path)
        for problem in checks.problems(language, wanted, path):
            print(language, problem)
            faults += 1
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
