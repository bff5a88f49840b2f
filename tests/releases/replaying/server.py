"""One `waymark serve`, and a connection to it."""

import gzip
import http.client
import re
import signal
import subprocess
import time
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import TypeVar

PATIENCE_S = 60

_Found = TypeVar("_Found")


class Server:
    def __init__(self, command: list[str], folder: Path, environment: Mapping[str, str]) -> None:
        """Returns once it listens. The command must ask for any free port."""
        self.log = folder / "server.log"
        with self.log.open("wb") as log:
            self._process = subprocess.Popen(command, cwd=folder, env=environment, stdout=log, stderr=log)
        address = self._wait_for(lambda: re.search(r"http://([\w.]+):(\d+)\D", self.log.read_text()))
        self.host, self.port = address[1], int(address[2])
        # On one connection, a request is counted and logged before the next is read.
        self._connection = http.client.HTTPConnection(self.host, self.port, timeout=PATIENCE_S)

    def ask(self, method: str, target: str, body: bytes, headers: dict[str, str]) -> tuple[int, dict[str, str], bytes]:
        """The status, the headers by their names in lower case, and the uncompressed body."""
        self._connection.request(method, target, body or None, headers)
        response = self._connection.getresponse()
        data = response.read()
        received = {name.lower(): value for name, value in response.getheaders()}
        if response.status >= 400:
            self._connection.close()  # The server may do so too, without a word.
        return response.status, received, gzip.decompress(data) if "content-encoding" in received else data

    def hang_up(self) -> None:
        """Sends SIGHUP, and waits until a reload is counted."""

        def reloads() -> list[bytes]:
            return re.findall(rb"waymark_reloads_total\{.*", self.ask("GET", "/metrics", b"", {})[2])

        before = reloads()
        self._process.send_signal(signal.SIGHUP)
        self._wait_for(lambda: reloads() != before)

    def stop(self) -> int:
        """Sends SIGTERM, and returns the exit status."""
        self._connection.close()
        self._process.terminate()
        try:
            return self._process.wait(PATIENCE_S)
        finally:
            self._process.kill()

    def _wait_for(self, find: Callable[[], _Found | None]) -> _Found:
        deadline = time.monotonic() + PATIENCE_S
        while not (found := find()):
            if self._process.poll() is not None or time.monotonic() > deadline:
                self._process.kill()
                raise RuntimeError(f"{self._process.args!r} has ended or hangs:\n{self.log.read_text()}")
            time.sleep(0.005)
        return found
