"""A routing server on loopback, and the ways of timing it."""

import json
import os
import re
import secrets
import socket
import subprocess
import tempfile
import time
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

LOAD_SECONDS = 4
ADMIN_TOKEN = secrets.token_hex()

# Connections and headers. Each server is credited with the mode that suits it best.
CLIENT_MODES = [(16, "keep-alive"), (16, "close"), (512, "keep-alive")]

WRK_SCRIPT = """
local requests, position = {}, 0
function init(arguments)
  for target in io.lines(arguments[1]) do requests[#requests + 1] = wrk.format("GET", target) end
end
function request()
  position = position % #requests + 1
  return requests[position]
end
"""


class Service:
    """Runs from its construction to the end of its `with` block."""

    def __init__(self, port: int, command: Sequence[object], variables: Mapping[str, str] | None = None) -> None:
        self.port = port
        start = time.monotonic()
        self.process = subprocess.Popen(
            list(map(str, command)),
            env={**os.environ, **(variables or {})},
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
        )
        while not self._accepts():
            if self.process.poll() is not None or time.monotonic() > start + 300:
                self.process.kill()
                raise SystemExit(f"{command[0]} did not start")
            time.sleep(0.001)
        self.ready_seconds = time.monotonic() - start

    def __enter__(self) -> "Service":
        return self

    def __exit__(self, *_: object) -> None:
        self.process.kill()
        self.process.wait()

    def _accepts(self) -> bool:
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", self.port)) == 0

    def _send(self, target: str, method: str = "GET", body: str = "") -> socket.socket:
        connection = socket.create_connection(("127.0.0.1", self.port), timeout=600)
        admin = "" if method == "GET" else f"Authorization: Bearer {ADMIN_TOKEN}\r\nContent-Length: {len(body)}\r\n"
        connection.sendall(
            f"{method} {target} HTTP/1.1\r\nHost: localhost\r\nConnection: close\r\n{admin}\r\n{body}".encode()
        )
        return connection

    def get(self, target: str) -> Any:
        with self._send(target) as connection, connection.makefile("rb") as reply:
            return json.loads(reply.read().partition(b"\r\n\r\n")[2])

    def seconds_for(self, target: str, method: str = "GET", body: str = "", allow_refusal: bool = False) -> float:
        """From connecting to the reply's last byte."""
        buffer = bytearray(1 << 20)
        start = time.monotonic()
        with self._send(target, method, body) as connection:
            status = connection.recv(12, socket.MSG_WAITALL)
            while connection.recv_into(buffer):
                pass
        if not status.endswith(b" 200") and not allow_refusal:
            raise SystemExit(f"{target[:60]}... was answered with {status!r}")
        return time.monotonic() - start

    def requests_per_second(self, targets: Sequence[str], quick: bool = False) -> float:
        """Counts only replies with status 200. If `quick`, only the first of the client's modes is tried."""
        with tempfile.TemporaryDirectory() as folder:
            Path(folder, "load.lua").write_text(WRK_SCRIPT)
            Path(folder, "targets").write_text("\n".join(targets))
            return max(self._load(folder, *mode) for mode in CLIENT_MODES[: 1 if quick else None])

    def _load(self, folder: str, connections: int, reuse: str) -> float:
        options = ["-t1", f"-c{connections}", f"-d{LOAD_SECONDS}s", "-H", f"Connection: {reuse}", "-s", "load.lua"]
        report = subprocess.check_output(
            ["wrk", *options, f"http://127.0.0.1:{self.port}", "--", "targets"], cwd=folder, text=True
        )

        def figure(pattern: str) -> float:
            return sum(map(float, re.findall(pattern, report)))

        failed_share = figure(r"3xx responses: (\d+)") / max(1, figure(r"(\d+) requests in"))
        return figure(r"Requests/sec: +([\d.]+)") * (1 - failed_share)

    def memory_mb(self, field: str = "VmRSS") -> float:
        status = Path(f"/proc/{self.process.pid}/status").read_text()
        return int(re.findall(rf"{field}:\s+(\d+)", status)[0]) * 1024 / 1e6
