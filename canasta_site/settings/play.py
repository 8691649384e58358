"""The pace of play. Times are in seconds."""

from canasta_site.settings.environment import env

# A bot's pause before each move, so that people can follow it.
BOT_DELAY: float = env.float("CANASTA_BOT_DELAY", 1.2)
# How long a live table shows the score sheet to people who have not said that they are ready.
SCORE_SHEET_WAIT: float = env.float("CANASTA_SCORE_SHEET_WAIT", 45)
# How often a process looks for broadcasts that it missed.
CATCH_UP_INTERVAL: float = env.float("CANASTA_CATCH_UP_INTERVAL", 2)
# The processes, for each server process, in which the expert thinks.
THINKING_PROCESSES: int = max(1, env.int("CANASTA_THINKING_PROCESSES", 1))
