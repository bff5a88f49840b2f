"""Prints figures as a Markdown table, and plots them."""

import statistics
import subprocess
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

# Okabe and Ito's colours, which colour-blind readers can tell apart.
STYLES = {
    "dijkstra": ("Dijkstra", "#000000"),
    "astar": ("A*", "#E69F00"),
    "alt": ("ALT", "#0072B2"),
    "ch": ("CH", "#009E73"),
}

PLOT = """
set terminal svg size 720,420 font "sans-serif,13" background "white" noenhanced
set title "Query time by Dijkstra rank on {name}"
set xlabel "Dijkstra rank of the target"
set ylabel "median time, microseconds"
set logscale x 2
set logscale y
set xtics 16, 4
set grid
set key top left
plot {curves}
"""


def print_header() -> None:
    print(
        "| map | measure | threads | waymark | rival | better by |\n| --- | --- | --: | --: | --: | --: |", flush=True
    )


def _amount(value: float, unit: str) -> str:
    return f"{value:,.0f} {unit}" if value >= 99.95 else f"{value:#.3g} {unit}"


def is_more_better(unit: str) -> bool:
    return unit in ("/s", "%")


class Row(NamedTuple):
    name: str
    measure: str
    threads: int | None
    unit: str
    ours: float
    theirs: float | None

    def __str__(self) -> str:
        rival = ["", ""]
        if self.theirs:
            ratio = self.ours / self.theirs if is_more_better(self.unit) else self.theirs / self.ours
            rival = [_amount(self.theirs, self.unit), f"{ratio:,.2f}x" if ratio >= 0.5 else f"1/{1 / ratio:,.1f}"]
        cells = [self.name, self.measure, str(self.threads or ""), _amount(self.ours, self.unit), *rival]
        return f"| {' | '.join(cells)} |"


_printed: list[Row] = []


def print_row(
    name: str, measure: str, threads: int | None, unit: str, ours: float, theirs: float | None = None
) -> None:
    _printed.append(Row(name, measure, threads, unit, ours, theirs))
    print(_printed[-1], flush=True)


def print_medians(runs: int) -> None:
    """Of the rows so far, which must be from so many runs of the same measures."""
    print(f"\nMedians of {runs} runs:\n")
    print_header()
    size = len(_printed) // runs
    for rows in (_printed[first::size] for first in range(size)):
        ours, theirs = statistics.median(row.ours for row in rows), statistics.median(row.theirs or 0 for row in rows)
        print(rows[0]._replace(ours=ours, theirs=theirs))


def plot_ranks(name: str, algorithms: Sequence[Any], file: Path) -> None:
    curve = '"-" with linespoints title "{}" linecolor "{}" linewidth 2 pointsize 0.7'
    curves = ", ".join(curve.format(*STYLES[algorithm["name"]]) for algorithm in algorithms)
    script = PLOT.format(name="".join(letter for letter in name if letter.isalnum() or letter in " .-_"), curves=curves)
    for algorithm in algorithms:
        script += "".join(f"{point['rank']} {point['median_us']}\n" for point in algorithm["ranks"]) + "e\n"
    file.write_bytes(subprocess.check_output(["gnuplot"], input=script.encode()))
