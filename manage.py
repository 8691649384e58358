#!/usr/bin/env python
"""The `canasta` command, under the name that Django developers expect."""

from canasta_site.cli import main

if __name__ == "__main__":
    raise SystemExit(main())
