"""One run of a proof: what it is given, what it counts, and how it fails."""

import os
import subprocess
from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path
from random import Random

PATIENCE_SECONDS = 120  # Whatever takes longer counts as a hang.
MODES = ("loaded", "mapped")


class Violation(Exception):
    """A promise is broken."""


class Unavailable(Exception):
    """This machine cannot run the proof."""


def require(holds: object, otherwise: str) -> None:
    if not holds:
        raise Violation(otherwise)


def environment(**settings: str) -> dict[str, str]:
    """Ours, with `settings` in place of any that the user has made for waymark."""
    return {name: value for name, value in os.environ.items() if not name.startswith("WAYMARK_")} | settings


@dataclass(frozen=True)
class Trial:
    program: Path
    map: Path
    folder: Path  # Empty at first, and removed afterwards.
    random: Random
    mode: str = "both"  # How servers open their datasets: "loaded", "mapped", or by turns.
    rounds: int = 0
    seconds: int = 0
    connections: int = 0
    rate: int = 0  # Requests a second.
    counts: Counter[str] = field(default_factory=Counter)  # Printed at the end.

    def next_mode(self) -> str:
        """For the next server."""
        mode = self.mode if self.mode != "both" else min(MODES, key=lambda each: self.counts[f"servers {each}"])
        self.counts[f"servers {mode}"] += 1
        return mode

    def attempt(self, *arguments: str | Path) -> subprocess.CompletedProcess[str]:
        """Runs waymark, which may fail with an error, but neither hang nor crash."""
        command = [str(word) for word in (self.program, *arguments)]
        try:
            result = subprocess.run(
                command, capture_output=True, text=True, errors="replace", env=environment(), timeout=PATIENCE_SECONDS
            )
        except subprocess.TimeoutExpired:
            raise Violation(f"`{' '.join(command)}` hangs") from None
        require(result.returncode in (0, 1), f"`{' '.join(command)}` ends with {result.returncode}: {result.stderr}")
        return result

    def run(self, *arguments: str | Path) -> str:
        """Runs waymark, which must succeed, and returns its output."""
        result = self.attempt(*arguments)
        require(result.returncode == 0, f"`{' '.join(result.args)}` fails: {result.stderr}")
        return result.stdout

    def build(self, dataset: Path, *options: str | Path) -> Path:
        self.run("build", self.map, "-o", dataset, *options)
        return dataset
