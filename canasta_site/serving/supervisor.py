"""Several workers on one listening socket, each replaced when it dies."""

import logging
import signal
import socket
import subprocess
import sys
import time

logger = logging.getLogger(__name__)

STOP_SECONDS = 15
# A worker that cannot start is tried again at this pace, and not in a tight loop.
RESTART_SECONDS = 1.0


class Supervisor:
    def __init__(self, listener: socket.socket, count: int) -> None:
        self.descriptor = listener.fileno()
        self.stopping = False
        for number in (signal.SIGTERM, signal.SIGINT):
            signal.signal(number, self.stop)
        self.workers = [self.spawn() for _ in range(count)]

    def spawn(self) -> subprocess.Popen[bytes]:
        # A worker stops when its standard input ends, so none outlives this process.
        command = [sys.executable, sys.argv[0], "serve", "--worker-of", str(self.descriptor)]
        return subprocess.Popen(command, stdin=subprocess.PIPE, pass_fds=[self.descriptor])

    def stop(self, *signal_details: object) -> None:
        self.stopping = True

    def run(self) -> None:
        while not self.stopping:
            self.workers = [self.alive_or_new(worker) for worker in self.workers]
            time.sleep(RESTART_SECONDS / 4)
        for worker in self.workers:
            worker.terminate()
        deadline = time.monotonic() + STOP_SECONDS
        for worker in self.workers:
            try:
                worker.wait(max(0, deadline - time.monotonic()))
            except subprocess.TimeoutExpired:
                logger.error("Worker %d did not stop in time and was killed.", worker.pid)
                worker.kill()

    def alive_or_new(self, worker: subprocess.Popen[bytes]) -> subprocess.Popen[bytes]:
        if worker.poll() is None or self.stopping:
            return worker
        worker.communicate()
        logger.error("Worker %d ended with status %d. Starting another.", worker.pid, worker.returncode)
        time.sleep(RESTART_SECONDS)
        return self.spawn()
