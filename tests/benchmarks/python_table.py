"""Times a 1000 x 1000 table from Python and from C++, on the same points, in turns."""

import argparse
import io
import json
import statistics
import subprocess
import time

import numpy as np

import waymark

SIZE = 1000
ROUNDS = 7
CALLS = 20


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("benchmarks", help="the program waymark_benchmarks")
    parser.add_argument("dataset")
    parser.add_argument("--cores", type=int, choices=(1, 2), default=2)
    arguments = parser.parse_args()

    def run(*options: str) -> str:
        return subprocess.check_output([arguments.benchmarks, arguments.dataset, *options], text=True)

    points = np.loadtxt(io.StringIO(run("--points")), delimiter=",")[: 2 * SIZE]
    sources, destinations = range(0, 2 * SIZE, 2), range(1, 2 * SIZE, 2)
    router = waymark.Router(arguments.dataset, threads=arguments.cores, save_traffic=False)

    def python_ms() -> float:
        start = time.perf_counter()
        for _ in range(CALLS):
            router.table(points, sources=sources, destinations=destinations)
        return 1000 * (time.perf_counter() - start) / CALLS

    def cpp_ms() -> float:
        name = f"^plain/table/durations/size:{SIZE}/cores:{arguments.cores}"
        report = json.loads(run(f"--benchmark_filter={name}", "--benchmark_format=json"))
        return float(report["benchmarks"][0]["real_time"])

    rounds = [(cpp_ms(), python_ms()) for _ in range(ROUNDS)]
    cpp, python = map(statistics.median, zip(*rounds, strict=True))
    print(f"C++ {cpp:.2f} ms, Python {python:.2f} ms: {python / cpp - 1:+.1%}")


if __name__ == "__main__":
    main()
