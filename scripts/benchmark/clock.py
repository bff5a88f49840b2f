"""Requests with a time, on two threads."""

import random
import statistics
import threading
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from benchmark.fleet import BOTH, THREADS, TRUCK, FleetBench
from benchmark.service import Service
from benchmark.valhalla import Valhalla

TUESDAY = "2030-05-07"
RUSH_HOUR = f"{TUESDAY}T08:10"
DEPARTURES = ["02:10", "08:10", "12:10", "17:10"]

# Invented: the share of its free speed that a main road has in each hour. Side streets lose half as much.
DAY = [
    1,
    1,
    1,
    1,
    1,
    0.95,
    0.85,
    0.7,
    0.6,
    0.7,
    0.78,
    0.77,
    0.75,
    0.76,
    0.74,
    0.72,
    0.68,
    0.6,
    0.62,
    0.72,
    0.82,
    0.88,
    0.92,
    0.96,
]
MAIN_ROADS = ["motorway", "trunk", "primary", "secondary"]
PEAKS = ["Mo-Fr 07:30-09:15", "Mo-Fr 16:45-19:00"]


def write_speeds(file: Path, ways: Sequence[str]) -> None:
    """Every road follows the day's curve, and each way slows by up to 40% more in each peak."""
    chance = random.Random(1)
    rows = ["class,way,hours,factor"]
    for hour, share in enumerate(DAY):
        side = (1 + share) / 2
        rows.append(f"all,,{hour:02}:00-{hour + 1:02}:00,{side:.3f}")
        rows += (f"{name},,{hour:02}:00-{hour + 1:02}:00,{share / side:.3f}" for name in MAIN_ROADS)
    rows += (f",{way},{peak},{chance.randint(12, 20) / 20}" for way in ways for peak in PEAKS)
    file.write_text("\n".join(rows))


@dataclass
class ClockBench(FleetBench):
    source: Path

    def build_with_speeds(self, profile: str) -> None:
        self.waymark.build(self.source, THREADS, profile)
        speeds = self.waymark.dataset.with_name("speeds.csv")
        write_speeds(speeds, self.waymark.benchmarks("--ways").split())
        self.waymark.build(self.source, THREADS, profile, "--speeds", speeds)

    def route_us(self, algorithm: str, queries: int, *options: str) -> float:
        found = self.waymark.command("compare", "--algorithms", algorithm, "--queries", queries, *options)
        if found["algorithms"][0]["mismatches"]:
            raise SystemExit(f"{algorithm} disagrees with Dijkstra")
        return float(found["algorithms"][0]["mean_path_us"])

    def run(self) -> None:
        """Leaves the dataset as it found it."""
        timed = ("--depart-at", RUSH_HOUR)
        self.row(
            "route, timed bans alone, against plain CH",
            "us",
            self.route_us("ch", 5000, *timed),
            self.route_us("ch", 5000),
        )
        self.build_with_speeds("car")
        for time in DEPARTURES:
            timed = ("--depart-at", f"{TUESDAY}T{time}")
            self.row(
                f"route at {time}, typical speeds, against Dijkstra",
                "us",
                self.route_us("ch", 1000, *timed),
                self.route_us("dijkstra", 100, *timed),
            )
        with self.waymark.serve(THREADS) as service:
            self.frozen_tables(service)
        with self.waymark.serve(THREADS) as service:
            self.flood(service)
        self.waymark.build(self.source, THREADS)

    def frozen_tables(self, service: Service) -> None:
        plain = self.table_ms(service, "car", 1000, "")
        frozen = self.table_ms(service, "car", 1000, f"depart_at={RUSH_HOUR}")
        self.row("frozen table, 1000 x 1000, against plain CH", "ms", frozen, plain)
        table = f"/table/v1/car/{';'.join(self.points[:1000])}?{BOTH}"
        firsts = (service.seconds_for(f"{table}&depart_at={TUESDAY}T{hour}:00") for hour in range(10, 17))
        self.row("what the first for a new hour adds", "ms", 1000 * statistics.median(firsts) - frozen)

    def flood(self, service: Service) -> None:
        """Eight clients ask for tables at ever other times and sizes of vehicle, while a ninth asks for routes."""
        table = f"/table/v1/car/{';'.join(self.points[:10])}?depart_at={TUESDAY}T"

        def ask(client: int) -> None:
            for hour in range(24):
                service.seconds_for(f"{table}{hour:02}:{7 * client:02}&weight={2 + 5 * client}", allow_refusal=True)

        routes = self.routes("overview=full")
        service.seconds_for(routes[0])
        idle = service.memory_mb()
        clients = [threading.Thread(target=ask, args=(client,)) for client in range(8)]
        for client in clients:
            client.start()
        waits: list[float] = []
        while any(client.is_alive() for client in clients):
            waits.append(1000 * service.seconds_for(routes[len(waits) % len(routes)]))
        self.row("a flood of times: peak memory beyond the dataset", "MB", service.memory_mb("VmHWM") - idle)
        self.row("a route without a time meanwhile, 99th percentile", "ms", statistics.quantiles(waits, n=100)[-1])

    def truck_tables(self, valhalla: Valhalla) -> None:
        """Leaves a dataset of the truck alone."""
        self.build_with_speeds("truck")
        self.points = self.waymark.benchmarks("--points").split()
        with self.waymark.serve(THREADS) as service:
            settings = [("frozen", "08:10"), *(("running", time) for time in DEPARTURES)]
            ours = {
                f"{clock} at {time}": self.table_ms(
                    service, "truck", 100, f"{TRUCK}&depart_at={TUESDAY}T{time}&clock={clock}"
                )
                for clock, time in settings
            }
        theirs = valhalla.truck_table_ms(self.source, self.points[:100], RUSH_HOUR)
        for setting, ms in ours.items():
            self.row(f"truck table, 100 x 100, {setting}", "ms", ms, theirs)
