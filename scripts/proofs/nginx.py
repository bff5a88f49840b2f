"""An nginx of our own on loopback, run from the shipped configuration with other addresses and paths."""

import os
import shutil
import socket
import subprocess
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from proofs.trial import PATIENCE_SECONDS, Unavailable, require

ROOT = Path(__file__).resolve().parents[2]
MAIN = """
daemon off;
user root;  # Counts only for root, whose workers could not enter the folder otherwise.
worker_processes 2;
pid nginx.pid;
events {}
http {
    access_log off;
    client_body_temp_path temp; proxy_temp_path temp; fastcgi_temp_path temp; uwsgi_temp_path temp; scgi_temp_path temp;
    include waymark.conf;
}
"""


def find_nginx() -> str:
    folders = [os.environ.get("PATH", ""), "/usr/sbin", str(ROOT / "build/nginx/usr/sbin")]
    if program := shutil.which("nginx", path=os.pathsep.join(folders)):
        return program
    raise Unavailable("nginx is missing; scripts/test fetches it")


@contextmanager
def balancer(program: str, folder: Path, replica_ports: list[int]) -> Iterator[int]:
    """Gives its port. It keeps its logs in `folder`."""
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    changes = {"listen 8080": f"listen 127.0.0.1:{port}", "/var/log/nginx": str(folder)}
    changes |= {f"192.0.2.{i}:5000": f"127.0.0.1:{each}" for i, each in enumerate(replica_ports, 1)}
    text = (ROOT / "scripts/deploy/nginx.conf").read_text()
    for shipped, ours in changes.items():
        require(shipped in text, f"the shipped configuration lacks '{shipped}'")
        text = text.replace(shipped, ours)
    folder.mkdir()
    (folder / "waymark.conf").write_text(text)
    (folder / "nginx.conf").write_text(MAIN)
    with subprocess.Popen([program, "-p", folder, "-c", "nginx.conf", "-e", "stderr"]) as process:
        try:
            end = time.monotonic() + PATIENCE_SECONDS
            while not (folder / "nginx.pid").exists():  # It listens by then.
                require(process.poll() is None and time.monotonic() < end, "nginx does not start")
                time.sleep(0.01)
            yield port
        finally:
            process.terminate()
