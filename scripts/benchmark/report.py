"""Prints figures as a Markdown table, and plots them."""

import subprocess
from collections.abc import Sequence
from pathlib import Path
from typing import Any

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


def print_row(
    name: str, measure: str, threads: int | None, unit: str, ours: float, theirs: float | None = None
) -> None:
    """Less is better, except in rates and shares."""
    rival = ["", ""]
    if theirs:
        ratio = ours / theirs if unit in ("/s", "%") else theirs / ours
        rival = [_amount(theirs, unit), f"{ratio:,.1f}x" if ratio >= 0.5 else f"1/{1 / ratio:,.1f}"]
    print("|", " | ".join([name, measure, str(threads or ""), _amount(ours, unit), *rival]), "|", flush=True)


def plot_ranks(name: str, algorithms: Sequence[Any], file: Path) -> None:
    curve = '"-" with linespoints title "{}" linecolor "{}" linewidth 2 pointsize 0.7'
    curves = ", ".join(curve.format(*STYLES[algorithm["name"]]) for algorithm in algorithms)
    script = PLOT.format(name="".join(letter for letter in name if letter.isalnum() or letter in " .-_"), curves=curves)
    for algorithm in algorithms:
        script += "".join(f"{point['rank']} {point['median_us']}\n" for point in algorithm["ranks"]) + "e\n"
    file.write_bytes(subprocess.check_output(["gnuplot"], input=script.encode()))
