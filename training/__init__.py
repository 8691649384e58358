"""How the bots' numbers are made. Nothing here is installed with the site: see docs/bots.md."""
