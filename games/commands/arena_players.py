"""Who can sit in the arena: a level, a random player, or another program over a pipe."""

import json
import os
import random
import select
import shlex
import signal
import subprocess
import tempfile
import time
from contextlib import suppress
from typing import Protocol

from games.bots.levels import LEVELS, choose
from games.rules.view import SeatView

LONGEST_ANSWER = 65_536


class BotFailed(Exception):
    """Its text completes a sentence that begins with the bot's name."""


class Player(Protocol):
    def move(self, view: SeatView) -> object: ...

    def close(self) -> None: ...


def check_name(name: str) -> str:
    """Raises ValueError unless the name says who is to play."""
    if name.startswith("cmd:"):
        if not shlex.split(name.removeprefix("cmd:")):
            raise ValueError("cmd: needs a command after it")
    elif name not in (*LEVELS, "random"):
        raise ValueError(f"choose from {', '.join(LEVELS)}, random or cmd:COMMAND")
    return name


def new_player(name: str, seed: int, patience: float) -> Player:
    if name.startswith("cmd:"):
        return Program(shlex.split(name.removeprefix("cmd:")), patience)
    return RandomPlayer(seed) if name == "random" else Level(name, seed)


class Level:
    def __init__(self, level: str, seed: int) -> None:
        self.level, self.seed = level, seed

    def move(self, view: SeatView) -> object:
        return choose(self.level, view, self.seed)

    def close(self) -> None:
        pass


class RandomPlayer:
    def __init__(self, seed: int) -> None:
        self.random = random.Random(seed)

    def move(self, view: SeatView) -> object:
        return self.random.choice(view["moves"])

    def close(self) -> None:
        pass


class Program:
    """Another program, which reads one view a line and answers each with one move a line."""

    def __init__(self, command: list[str], patience: float) -> None:
        self.patience = patience
        self.unread = b""
        self.complaints = tempfile.TemporaryFile()  # noqa: SIM115
        try:
            self.process = subprocess.Popen(
                command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=self.complaints, start_new_session=True
            )
        except OSError as error:
            self.complaints.close()
            raise BotFailed(f"could not be started: {error.strerror}.") from None
        assert self.process.stdin is not None
        assert self.process.stdout is not None
        self.input, self.output = self.process.stdin, self.process.stdout
        os.set_blocking(self.input.fileno(), False)  # A bot that stops reading must not hang the arena.

    def move(self, view: SeatView) -> object:
        deadline = time.monotonic() + self.patience
        self._send(json.dumps(view, separators=(",", ":"), check_circular=False).encode() + b"\n", deadline)
        line = self._receive(deadline)
        try:
            return json.loads(line)
        except (ValueError, RecursionError):
            raise BotFailed(f"answered with a line that is not JSON: {line[:200].decode(errors='replace')!r}") from None

    def close(self) -> None:
        self.input.close()
        with suppress(subprocess.TimeoutExpired):
            self.process.wait(0.5)
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(self.process.pid, signal.SIGKILL)  # With whatever it started.
        self.process.wait()
        self.output.close()
        self.complaints.close()

    def _send(self, data: bytes, deadline: float) -> None:
        while data:
            try:
                data = data[os.write(self.input.fileno(), data) :]
            except BlockingIOError:
                self._wait([], [self.input.fileno()], deadline)
            except BrokenPipeError:
                raise self._stopped() from None

    def _receive(self, deadline: float) -> bytes:
        while b"\n" not in self.unread:
            self._wait([self.output.fileno()], [], deadline)
            more = os.read(self.output.fileno(), LONGEST_ANSWER)
            if not more:
                raise self._stopped()
            self.unread += more
            if len(self.unread) > LONGEST_ANSWER:
                raise BotFailed(f"answered with more than {LONGEST_ANSWER:,} bytes.")
        line, _, self.unread = self.unread.partition(b"\n")
        return line

    def _wait(self, reading: list[int], writing: list[int], deadline: float) -> None:
        if not any(select.select(reading, writing, [], max(0, deadline - time.monotonic()))):
            advice = "It must end each move with a newline and flush its output."
            raise BotFailed(f"gave no answer within {self.patience:g} s. {advice}{self._last_words()}")

    def _stopped(self) -> BotFailed:
        try:
            return BotFailed(f"exited with status {self.process.wait(2)} before it answered.{self._last_words()}")
        except subprocess.TimeoutExpired:
            return BotFailed(f"closed its pipe before it answered.{self._last_words()}")

    def _last_words(self) -> str:
        self.complaints.seek(max(0, self.complaints.seek(0, os.SEEK_END) - 2000))
        text = self.complaints.read().decode(errors="replace").strip()
        return f"\nIts error output ends:\n{text}" if text else ""
