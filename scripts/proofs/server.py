"""A waymark server on a free port of loopback, and requests to it."""

import http.client
import json
import re
import secrets
import signal
import subprocess
import threading
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self

from proofs.trial import PATIENCE_SECONDS, Trial, Violation, environment, require

ADMIN_TOKEN = secrets.token_hex()


class DidNotStart(Violation):
    """The server ended with an error, which is this exception's text."""


class NoReply(Violation):
    """The connection failed before a whole reply came."""


@dataclass(frozen=True)
class Reply:
    status: int
    body: bytes

    def json(self) -> Any:
        return json.loads(self.body)


def request(port: int, method: str, target: str, body: str | None = None) -> Reply:
    """On a connection of its own. All but GET carry the admin token."""
    headers = {} if method == "GET" else {"Authorization": f"Bearer {ADMIN_TOKEN}"}
    connection = http.client.HTTPConnection("127.0.0.1", port, timeout=PATIENCE_SECONDS)
    try:
        if body and body.startswith("{"):
            headers["Content-Type"] = "application/json"
        connection.request(method, target, body, headers)
        response = connection.getresponse()
        return Reply(response.status, response.read())
    except (OSError, http.client.HTTPException) as error:
        raise NoReply(f"{method} {target[:200]} gets no reply: {error!r}") from None
    finally:
        connection.close()


class Server:
    """Ready once it is made. Leaving its `with` block stops it."""

    def __init__(self, trial: Trial, dataset: Path, *options: str | Path, port: int = 0) -> None:
        self.log: list[str] = []  # The lines of its standard error so far.
        self.port = 0
        self.process = subprocess.Popen(
            [trial.program, "serve", dataset, "--host", "127.0.0.1", "--port", str(port), *options],
            stderr=subprocess.PIPE,
            text=True,
            errors="replace",
            env=environment(WAYMARK_ADMIN_TOKEN=ADMIN_TOKEN, WAYMARK_MMAP=str(int(trial.next_mode() == "mapped"))),
        )
        self._ready_or_gone = threading.Event()
        self._reader = threading.Thread(target=self._read_log, daemon=True)
        self._reader.start()
        if not self._ready_or_gone.wait(PATIENCE_SECONDS):
            self.kill()
            raise Violation("the server hangs at its start")
        if not self.port:
            self._expect_exit(1)
            raise DidNotStart("".join(self.log))

    def __enter__(self) -> Self:
        return self

    def __exit__(self, failure: type[BaseException] | None, *_: object) -> None:
        if failure:
            self.kill()
        elif self.process.returncode is None:
            self.stop()

    def request(self, method: str, target: str, body: str | None = None) -> Reply:
        return request(self.port, method, target, body)

    def get(self, target: str) -> Any:
        """The JSON of a request that must succeed."""
        reply = self.request("GET", target)
        require(reply.status == 200, f"GET {target[:200]} gets {reply}")
        return reply.json()

    def stop(self) -> None:
        """Sends SIGTERM, after which it must exit cleanly."""
        self.process.send_signal(signal.SIGTERM)
        self._expect_exit(0)

    def kill(self) -> None:
        self.process.kill()
        self.process.wait()

    def _expect_exit(self, expected: int) -> None:
        try:
            status = self.process.wait(PATIENCE_SECONDS)
        except subprocess.TimeoutExpired:
            self.kill()
            raise Violation("the server hangs at its end") from None
        self._reader.join()
        require(status == expected, f"the server ends with {status}: {''.join(self.log[-20:])}")

    def _read_log(self) -> None:
        assert self.process.stderr
        with self.process.stderr as lines:
            for line in lines:
                self.log.append(line)
                if not self.port and (address := re.search(r"http://127\.0\.0\.1:(\d+)", line)):
                    self.port = int(address[1])
                    self._ready_or_gone.set()
        self._ready_or_gone.set()
