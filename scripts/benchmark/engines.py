"""Builds and starts waymark and OSRM."""

import json
import os
import socket
import subprocess
import time
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from benchmark.service import ADMIN_TOKEN, Service

ROOT = Path(__file__).resolve().parents[2]

# Each exclude class would cost OSRM one more hierarchy, and waymark builds none for them.
PROFILE_WITHOUT_EXCLUDES = """
package.path = {folder} .. "/?.lua;" .. package.path
local car = dofile({file})
local with_excludes = car.setup
function car.setup()
  local settings = with_excludes()
  settings.excludable = {{}}
  return settings
end
return car
"""


@dataclass
class BuildCost:
    seconds: float = 0
    peak_mb: float = 0

    def add_step(self, *command: object) -> "BuildCost":
        start = time.monotonic()
        with subprocess.Popen(list(map(str, command)), stdout=subprocess.PIPE, stderr=subprocess.STDOUT) as step:
            assert step.stdout
            log = step.stdout.read()
            _, status, usage = os.wait4(step.pid, 0)
        if status != 0:
            raise SystemExit(f"{command[0]} failed:\n{log.decode(errors='replace')[-2000:]}")
        self.seconds += time.monotonic() - start
        self.peak_mb = max(self.peak_mb, usage.ru_maxrss * 1024 / 1e6)
        return self


def is_dimacs(source: Path) -> bool:
    return ".gr" in source.suffixes


def coordinates_of(graph: Path) -> Path:
    return graph.with_name(".co".join(graph.name.rsplit(".gr", 1)))


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return int(listener.getsockname()[1])


class Waymark:
    def __init__(self, folder: Path, programs: Path = ROOT / "build") -> None:
        self.dataset = folder / "waymark"
        self.program = programs.resolve() / "waymark"

    def build(self, source: Path, threads: int, profile: str = "car", *options: object) -> BuildCost:
        more: list[object] = [coordinates_of(source)] if is_dimacs(source) else ["--profile", profile, *options]
        return BuildCost().add_step(self.program, "build", source, *more, "-o", self.dataset, "--threads", threads)

    def serve(self, threads: int, *options: object) -> Service:
        port = free_port()
        return Service(
            port,
            [self.program, "serve", self.dataset, "--port", port, "--threads", threads, "--host=127.0.0.1", *options],
            {"WAYMARK_ADMIN_TOKEN": ADMIN_TOKEN, "WAYMARK_ROUTE_CACHE": "0", "WAYMARK_LOG_REQUESTS": "false"},
        )

    def command(self, name: str, *options: object) -> Any:
        return json.loads(subprocess.check_output([self.program, name, self.dataset, "--json", *map(str, options)]))

    def benchmarks(self, *options: str) -> str:
        command = [f"{self.program}_benchmarks", str(self.dataset), *options]
        return subprocess.check_output(command, text=True, stderr=subprocess.DEVNULL)


class Osrm:
    def __init__(self, folder: Path, programs: Path, profile: Path) -> None:
        self.folder = folder
        self.programs = programs.resolve()
        self.profile = folder / "profile.lua"
        paths = {"folder": profile.resolve().parent, "file": profile.resolve()}
        self.profile.write_text(PROFILE_WITHOUT_EXCLUDES.format_map({k: json.dumps(str(v)) for k, v in paths.items()}))

    def build(self, source: Path, threads: int) -> BuildCost:
        link = self.folder / f"map.osm{'' if source.suffix == '.osm' else source.suffix}"
        link.unlink(missing_ok=True)
        link.symlink_to(source.resolve())
        cost = BuildCost().add_step(
            self.programs / "osrm-extract", link, "--profile", self.profile, "--threads", threads
        )
        return cost.add_step(self.programs / "osrm-contract", self._dataset(), "--threads", threads)

    def customize_ms(self, speeds: str, threads: int) -> float:
        """Its quick-update mode, without the reload that must follow. The dataset is unfit for `serve` afterwards."""
        file = self.folder / "speeds.csv"
        file.write_text(speeds)
        BuildCost().add_step(self.programs / "osrm-partition", self._dataset(), "--threads", threads)
        command = (
            self.programs / "osrm-customize",
            self._dataset(),
            "--segment-speed-file",
            file,
            "--threads",
            threads,
        )
        return 1000 * min(BuildCost().add_step(*command).seconds for _ in range(3))

    def _dataset(self) -> Path:
        """What OSRM calls it depends on the map's suffix."""
        return next(self.folder.glob("*.osrm.properties")).with_suffix("")

    def serve(self, threads: int) -> Service:
        port = free_port()
        options = f"--ip 127.0.0.1 --port {port} --threads {threads} --verbosity ERROR".split()
        options += [f"--max-{name}-size=10000" for name in ("table", "matching", "trip")]
        return Service(
            port, [self.programs / "osrm-routed", self._dataset(), *options], {"DISABLE_ACCESS_LOGGING": "1"}
        )
