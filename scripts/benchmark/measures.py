"""What is measured on one map."""

import contextlib
import json
import statistics
import subprocess
from collections.abc import Sequence
from functools import cached_property
from pathlib import Path

from benchmark.clock import ClockBench
from benchmark.engines import Osrm, Waymark, coordinates_of, is_dimacs
from benchmark.family import measure_family
from benchmark.fleet import FleetBench
from benchmark.guidance import GuidanceBench
from benchmark.report import plot_ranks, print_row
from benchmark.scale import ScaleBench
from benchmark.service import Service
from benchmark.valhalla import Valhalla

SECTIONS = [
    "queries",
    "algorithms",
    "http",
    "durations",
    "big-table",
    "customization",
    "guidance",
    "fleet",
    "oracle",
    "scale",
    "clock",
    "family",
]
CH_QUERIES = 20_000
SLOW_QUERIES = 200
REPEATS = 5
BOTH = "?annotations=duration,distance"


def name_of(source: Path) -> str:
    return source.name.removesuffix(".gz").removesuffix(".gr").split(".osm")[0]


class Bench:
    def __init__(
        self, source: Path, waymark: Waymark, osrm: Osrm | None, routingkit: Path | None, threads: Sequence[int]
    ) -> None:
        self.source = source
        self.name = name_of(source)
        self.waymark = waymark
        self.osrm = None if is_dimacs(source) else osrm
        self.routingkit_program = routingkit if is_dimacs(source) else None
        self.threads = threads

    def run(self, sections: Sequence[str]) -> None:
        peak_mb = max(self.build(threads) for threads in self.threads)
        self.sizes()
        if "queries" in sections:
            self.queries()
        if "algorithms" in sections:
            self.algorithms()
        if "customization" in sections:
            self.customization()
        if is_dimacs(self.source):
            return
        for threads in self.threads if "http" in sections else ():
            self.http(threads)
        if "durations" in sections and self.osrm:
            self.durations(self.osrm)
        if "big-table" in sections:
            self.big_table()
        if "guidance" in sections:
            self.guidance()
        if "fleet" in sections:
            fleet = FleetBench(self.name, self.waymark, self.points)
            fleet.vehicles()
            fleet.queries()
            fleet.updates(self.osrm)
            fleet.events()
            fleet.pairs()
        if "oracle" in sections:
            self.oracle()
        if "scale" in sections:
            ScaleBench(self.name, self.waymark, self.points).run(peak_mb)
        if "clock" in sections:
            ClockBench(self.name, self.waymark, self.points, self.source).run()
        if "family" in sections:
            measure_family(self.name, self.waymark)

    def guidance(self) -> None:
        threads = max(self.threads)
        with self.waymark.serve(threads) as ours, contextlib.ExitStack() as peers:
            theirs = peers.enter_context(self.osrm.serve(threads)) if self.osrm else None
            GuidanceBench(self.name, self.points, ours, theirs).run()

    def truck_table(self, valhalla: Valhalla) -> None:
        if not is_dimacs(self.source):
            FleetBench(self.name, self.waymark, self.points).truck_table(self.source, valhalla)
            ClockBench(self.name, self.waymark, self.points, self.source).truck_tables(valhalla)

    @cached_property
    def points(self) -> list[str]:
        return self.waymark.benchmarks("--points").split()

    @cached_property
    def routingkit(self) -> dict[str, float]:
        if not self.routingkit_program:
            return {}
        # Not through this process: a child's peak memory counts that of its parent.
        unpack = ["gzip", "--decompress", "--stdout", "--force", str(self.source), str(coordinates_of(self.source))]
        with subprocess.Popen(unpack, stdout=subprocess.PIPE) as graph:
            command = [str(self.routingkit_program.resolve()), str(CH_QUERIES), "1000"]
            return dict(json.loads(subprocess.check_output(command, stdin=graph.stdout)))

    def table_target(self, size: int, suffix: str, first: int = 0) -> str:
        return f"/table/v1/car/{';'.join(self.points[first : first + size])}{suffix}"

    def build(self, threads: int) -> float:
        """Returns its peak memory in MB."""
        ours = self.waymark.build(self.source, threads)
        theirs = self.osrm.build(self.source, threads) if self.osrm else None
        print_row(self.name, "map to dataset", threads, "s", ours.seconds, theirs.seconds if theirs else None)
        print_row(self.name, "its peak memory", threads, "MB", ours.peak_mb, theirs.peak_mb if theirs else None)
        ch_seconds = self.waymark.command("info")["profiles"][0]["build_seconds"]["ch"]
        print_row(self.name, "CH build", threads, "s", ch_seconds, self.routingkit.get("build_s"))
        return ours.peak_mb

    def sizes(self) -> None:
        profile = self.waymark.command("info")["profiles"][0]
        print_row(self.name, "graph", None, "vertices", profile["vertices"])
        print_row(self.name, "dataset on disk", None, "MB", sum(profile["bytes"].values()) / 1e6)

    def queries(self) -> None:
        runs = [self.waymark.command("compare", "--algorithms", "ch", "--queries", CH_QUERIES) for _ in range(REPEATS)]
        for measure, key, peer_key in (
            ("CH query", "mean_us", "query_us"),
            ("CH query with path", "mean_path_us", "path_us"),
        ):
            print_row(
                self.name,
                measure,
                1,
                "us",
                min(run["algorithms"][0][key] for run in runs),
                self.routingkit.get(peer_key),
            )
        for threads in self.threads:
            best = self.best_time(f"plain/table/durations/size:1000/cores:{threads}")
            print_row(self.name, "1000 x 1000 table, library", threads, "ms", best, self.routingkit.get("table_ms"))

    def best_time(self, benchmark: str) -> float:
        options = (f"--benchmark_filter={benchmark}", f"--benchmark_repetitions={REPEATS}", "--benchmark_format=json")
        results = json.loads(self.waymark.benchmarks(*options))["benchmarks"]
        return float(min(result["real_time"] for result in results if result["run_type"] == "iteration"))

    def customization(self) -> None:
        for threads in self.threads:
            ours = self.best_time(f"customization/cores:{threads}")
            print_row(self.name, "customization", threads, "ms", ours, self.routingkit.get(f"customize_{threads}_ms"))

    def oracle(self) -> None:
        report = json.loads(self.waymark.benchmarks("--benchmark_filter=/oracle/", "--benchmark_format=json"))
        for result in report["benchmarks"]:
            setting, _, measure, _ = result["name"].split("/")
            print_row(self.name, f"cost oracle, {setting}: {measure}", None, result["time_unit"], result["real_time"])
            if "bytes_a_stop" in result:
                print_row(self.name, f"cost oracle, {setting}: a stop", None, "B", result["bytes_a_stop"])

    def algorithms(self) -> None:
        options = ("--algorithms", "dijkstra,astar,alt,ch", "--queries", SLOW_QUERIES)
        figures = {each["name"]: each for each in self.waymark.command("compare", *options)["algorithms"]}
        for name, rival in (("ch", "dijkstra"), ("alt", "astar")):
            ours, theirs = figures[name], figures[rival]
            print_row(self.name, f"{name} against {rival}, time", 1, "us", ours["mean_us"], theirs["mean_us"])
            print_row(
                self.name,
                f"{name} against {rival}, settled",
                1,
                "vertices",
                ours["mean_settled"],
                theirs["mean_settled"],
            )

    def http(self, threads: int) -> None:
        with self.waymark.serve(threads) as service:
            ours = self.http_figures(service)
        theirs = {}
        if self.osrm:
            with self.osrm.serve(threads) as service:
                theirs = self.http_figures(service)
        for (measure, unit), value in ours.items():
            print_row(self.name, measure, threads, unit, value, theirs.get((measure, unit)))

    def http_figures(self, service: Service) -> dict[tuple[str, str], float]:
        figures = {("ready to serve", "s"): service.ready_seconds}
        for overview in ("false", "full"):
            trips = zip(self.points[::2], self.points[1::2], strict=True)
            targets = [f"/route/v1/car/{start};{end}?overview={overview}&generate_hints=false" for start, end in trips]
            figures[f"HTTP routes, `overview={overview}`", "/s"] = service.requests_per_second(targets)
        figures["memory while serving routes", "MB"] = service.memory_mb()
        for size, repeats in ((100, 41), (1000, 11)):
            targets = [self.table_target(size, f"{BOTH}&generate_hints=false", i * size) for i in range(repeats)]
            figures[f"HTTP table, {size} x {size}", "ms"] = 1000 * statistics.median(map(service.seconds_for, targets))
        return figures

    def durations(self, osrm: Osrm) -> None:
        tables = []
        for is_ours in (True, False):
            with self.waymark.serve(1) if is_ours else osrm.serve(1) as service:
                tables.append([cell for row in service.get(self.table_target(100, ""))["durations"] for cell in row])
        ratios = [ours / theirs for ours, theirs in zip(*tables, strict=True) if ours and theirs]
        print_row(self.name, "median duration, of OSRM's", None, "%", 100 * statistics.median(ratios))

    def big_table(self) -> None:
        threads = max(self.threads)
        for form, suffix in (("JSON", ""), ("`.npy`", ".npy")):
            with self.waymark.serve(threads) as service:
                idle = service.memory_mb()
                seconds = service.seconds_for(self.table_target(10_000, suffix + BOTH))
                print_row(self.name, f"HTTP table, 10,000 x 10,000, {form}", threads, "s", seconds)
                print_row(self.name, "its memory beyond the dataset", threads, "MB", service.memory_mb("VmHWM") - idle)

    def plot_ranks(self, file: Path) -> None:
        comparison = self.waymark.command(
            "compare", "--algorithms", "dijkstra,astar,alt,ch", "--by-rank", "--queries", 500
        )
        plot_ranks(self.name, comparison["algorithms"], file)
