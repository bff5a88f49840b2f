"""Spreads a very large table, or learning from GPS logs, over a Dask cluster.

Every worker must see the dataset, the logs and the output's folder at the same paths. Each task writes its own part,
and gives the same result when it is run again, so a worker may be lost at any time.
"""

import argparse
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
from distributed import Client, as_completed
from numpy.typing import NDArray

import waymark

ROWS_IN_A_TASK = 1000


def table_rows(router: waymark.Router, stops: NDArray[np.float64], rows: range, output: Path) -> None:
    durations = router.table(stops, sources=rows).durations.astype(np.float32)
    # A plain write, since machines that map one file would overwrite the edges of each other's pages.
    with output.open("r+b") as file:
        file.seek(-(len(stops) - rows.start) * durations[0].nbytes, 2)
        file.write(durations.tobytes())


def spread_table(
    client: Any,
    router: waymark.Router,
    stops: NDArray[np.float64],
    output: Path,
    rows_in_a_task: int = ROWS_IN_A_TASK,
    on_progress: Callable[[int, int], object] = lambda done, total: None,
) -> None:
    """Writes the durations between all stops as a NumPy file, which no process ever holds whole."""
    draft = output.absolute().with_name(output.name + ".partial")
    np.lib.format.open_memmap(draft, "w+", np.float32, (len(stops), len(stops))).flush()  # type: ignore[no-untyped-call, unused-ignore]
    # As tasks, these reach each worker once, and the scheduler can hand them out again after a loss.
    shared_router, shared_stops = (client.submit(lambda value=value: value, pure=False) for value in (router, stops))
    parts = [range(len(stops))[first : first + rows_in_a_task] for first in range(0, len(stops), rows_in_a_task)]
    tasks = [client.submit(table_rows, shared_router, shared_stops, rows, draft) for rows in parts]
    try:
        for done, task in enumerate(as_completed(tasks), start=1):  # type: ignore[no-untyped-call]
            task.result()
            on_progress(done, len(tasks))
        draft.replace(output)
    finally:
        draft.unlink(missing_ok=True)


def totals_of(router: waymark.Router, log: Path) -> bytes:
    with tempfile.TemporaryDirectory() as folder:
        router.learn(log, Path(folder, "speeds.csv"), save_totals=Path(folder, "totals"))
        return Path(folder, "totals").read_bytes()


def spread_learning(
    client: Any,
    router: waymark.Router,
    logs: list[Path],
    output: Path,
    on_progress: Callable[[int, int], object] = lambda done, total: None,
) -> waymark.results.LearnReport:
    """The workers match the logs, which is nearly all of the work. Their totals are added up here."""
    tasks = [client.submit(totals_of, router, log.absolute()) for log in logs]
    with tempfile.TemporaryDirectory() as folder:
        totals = [Path(folder, str(number)) for number in range(len(tasks))]
        for done, (file, task) in enumerate(zip(totals, tasks, strict=True), start=1):
            file.write_bytes(task.result())
            on_progress(done, len(tasks))
        return router.learn([], output, totals=totals)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("job", choices=["table", "learn"])
    parser.add_argument("dataset", type=Path)
    parser.add_argument("inputs", type=Path, nargs="+", help="a NumPy file of longitudes and latitudes, or GPS logs")
    parser.add_argument("-o", "--output", type=Path, required=True)
    parser.add_argument("--scheduler", help="the cluster's address (default: processes on this machine)")
    arguments = parser.parse_args()

    def show(done: int, total: int) -> None:
        print(f"{done} of {total} parts")

    router = waymark.Router(arguments.dataset, threads=1, mmap=True)
    local = {} if arguments.scheduler else {"dashboard_address": "127.0.0.1:0"}
    with Client(arguments.scheduler, **local) as client:  # type: ignore[no-untyped-call]
        if arguments.job == "table":
            spread_table(client, router, np.load(arguments.inputs[0]), arguments.output, on_progress=show)
        else:
            report = spread_learning(client, router, arguments.inputs, arguments.output, show)
            print(f"Learned from {report.trips} trips")


if __name__ == "__main__":
    main()
