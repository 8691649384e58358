"""Extracts, checks and compiles translations with Babel, so that nothing needs the gettext programs."""
